//! The animations `open` and `close` of a gate. Besides moving its leaves, they switch its barrier
//! and its navigation, so a gate of a baked scene works too.

use godot::classes::animation::{TrackType, UpdateMode};
use godot::classes::{Animation, AnimationLibrary};
use godot::prelude::*;
use undercroft::layout::GateKind;
use undercroft::scene::{SceneGate, SceneLeaf};

use crate::convert::transform;

/// Leaves move in their gate's space, so gates that are alike share their animations.
#[derive(Default)]
pub struct Animations(Vec<(GateKind, Vec<SceneLeaf>, Gd<AnimationLibrary>)>);

impl Animations {
    /// `leaves` are those of `gate` that have nodes.
    pub fn of(&mut self, gate: &SceneGate, leaves: &[SceneLeaf]) -> Gd<AnimationLibrary> {
        if let Some((.., known)) =
            self.0.iter().find(|(kind, own, _)| *kind == gate.kind && own == leaves)
        {
            return known.clone();
        }
        let mut library = AnimationLibrary::new_gd();
        for opens in [true, false] {
            library.add_animation(name_of(opens), &animation(gate, leaves, opens));
        }
        self.0.push((gate.kind, leaves.to_vec(), library.clone()));
        library
    }
}

pub fn name_of(opens: bool) -> &'static str {
    if opens { "open" } else { "close" }
}

fn animation(gate: &SceneGate, leaves: &[SceneLeaf], opens: bool) -> Gd<Animation> {
    let mut animation = Animation::new_gd();
    let length = gate.keyframes(opens).last().map_or(0.0, |(seconds, _)| seconds);
    animation.set_length(length);
    for (nth, leaf) in leaves.iter().enumerate() {
        let [moves, turns] = [TrackType::POSITION_3D, TrackType::ROTATION_3D]
            .map(|kind| add_track(&mut animation, kind, &format!("leaf_{nth}")));
        for (seconds, openness) in gate.keyframes(opens) {
            let pose = transform(leaf.motion.at(openness));
            animation.position_track_insert_key(moves, seconds.into(), pose.origin);
            animation.rotation_track_insert_key(turns, seconds.into(), pose.basis.get_quaternion());
        }
    }
    // The barrier is solid only once the gate is shut, so that it never closes round a body.
    let switches = [("navigation:enabled", opens), ("barrier/shape:disabled", true)];
    for (path, at_first) in switches {
        let track = add_track(&mut animation, TrackType::VALUE, path);
        animation.value_track_set_update_mode(track, UpdateMode::DISCRETE);
        animation.track_insert_key(track, 0.0, &at_first.to_variant());
        animation.track_insert_key(track, length.into(), &opens.to_variant());
    }
    animation
}

fn add_track(animation: &mut Animation, kind: TrackType, path: &str) -> i32 {
    let track = animation.add_track(kind);
    animation.track_set_path(track, path);
    track
}
