//! The node of a gate: its leaves or the game's own door, its barrier and its navigation.

use godot::classes::animation_mixer::AnimationCallbackModeProcess;
use godot::classes::node::ProcessMode;
use godot::classes::{AnimatableBody3D, AnimationPlayer, Engine, StaticBody3D};
use godot::prelude::*;
use undercroft::layout::LevelSide;
use undercroft::scene::{Scene, SceneGate};

use super::animation::name_of;
use super::level::region_of;
use super::physics::box_shape;
use super::{Builder, Folder, Models, instance, join, labelled, named};
use crate::convert::{transform, vector};

#[derive(Clone)]
pub struct GateNode {
    pub at: LevelSide,
    pub node: Gd<Node3D>,
    starts_open: bool,
    player: Gd<AnimationPlayer>,
    /// The game's own scene, in place of the leaves.
    door: Option<Gd<Node>>,
}

impl GateNode {
    /// Starts to open or close it. One that is half way turns back from there.
    pub fn start_moving(&mut self, opens: bool) {
        if self.player.is_instance_valid() {
            let player = &mut self.player;
            let left = player.is_playing().then(|| {
                player.get_current_animation_length() - player.get_current_animation_position()
            });
            player.play_ex().name(name_of(opens)).done();
            player.advance(left.unwrap_or(0.0));
        }
        self.move_door(opens, false);
    }

    /// Puts the game's own door in the gate's first state, once that door is ready.
    pub fn settle(&mut self) {
        if self.starts_open {
            self.move_door(true, true);
        }
    }

    /// A door is told by its `set_open` method, or else by its `open` animation. With neither, it
    /// is simply gone while the gate is open.
    fn move_door(&mut self, opens: bool, at_once: bool) {
        let Some(door) = self.door.as_mut().filter(|door| door.is_instance_valid()) else { return };
        let players = door.find_children_ex("*").type_("AnimationPlayer").owned(false).done();
        let mut players = players.iter_shared().map(Gd::cast::<AnimationPlayer>);
        if door.has_method("set_open") {
            // The game's scripts do not run in the editor.
            if !Engine::singleton().is_editor_hint() {
                door.call("set_open", &[opens.to_variant()]);
            }
        } else if let Some(mut player) = players.find(|player| player.has_animation("open")) {
            match player.has_animation(name_of(opens)) {
                true => player.play_ex().name(name_of(opens)).done(),
                false => player.play_backwards_ex().name("open").done(),
            }
            if at_once {
                let length = player.get_current_animation_length();
                player.advance(length);
            }
        } else {
            door.set("visible", &(!opens).to_variant());
            door.set_process_mode(if opens { ProcessMode::DISABLED } else { ProcessMode::INHERIT });
        }
    }
}

impl Builder {
    pub(super) fn plan_gates(&mut self, scene: &Scene) {
        for nth in 0..scene.gates.len() {
            self.plan(move |builder, scene, models| {
                builder.add_gate(scene, &scene.gates[nth], models)
            });
        }
    }

    fn add_gate(&mut self, scene: &Scene, gate: &SceneGate, models: &mut Models) {
        let mut node = labelled::<Node3D>(&gate.label);
        node.set_transform(transform(gate.pose));
        node.set_meta(
            "opening",
            &Aabb::new(vector(gate.barrier.min), vector(gate.barrier.size())).to_variant(),
        );
        join(&mut node, "undercroft_gates");

        let mut barrier = box_shape(gate.barrier);
        barrier.set_disabled(gate.is_open);
        node.add_child(&self.body::<StaticBody3D>("barrier", barrier));
        let mut navigation = region_of("navigation", &gate.navmesh);
        navigation.set_transform(transform(gate.pose.inverse()));
        navigation.set_enabled(gate.is_open);
        node.add_child(&navigation);

        let door = instance(&self.nodes.style.gates, &gate.kind.to_string());
        let leaves = if door.is_some() { &[] } else { &gate.leaves[..] };
        for (nth, (leaf, model)) in
            leaves.iter().zip(&scene.kit.piece(gate.piece).leaves).enumerate()
        {
            let mut body =
                self.body::<AnimatableBody3D>(&format!("leaf_{nth}"), box_shape(leaf.bounds));
            // Otherwise it would stay behind when the dungeon is moved.
            body.set_sync_to_physics(false);
            body.set_transform(transform(leaf.motion.at(gate.is_open.into())));
            self.add_meshes(&mut body, (&model.meshes, gate.scale), (gate.square, None), models);
            node.add_child(&body);
        }
        if let Some(door) = &door {
            let mut foot = named::<Node3D>("door");
            foot.set_position(vector(gate.barrier.center().with_y(0.0)));
            foot.add_child(door);
            node.add_child(&foot);
        }

        let mut player = named::<AnimationPlayer>("AnimationPlayer");
        player.set_callback_mode_process(AnimationCallbackModeProcess::PHYSICS);
        player.add_animation_library("", &self.animations.of(gate, leaves));
        node.add_child(&player);
        self.nodes.gates.push(GateNode {
            at: gate.at,
            node: node.clone(),
            starts_open: gate.is_open,
            player,
            door,
        });
        self.add(gate.at.level, Folder::Gates, node);
    }
}
