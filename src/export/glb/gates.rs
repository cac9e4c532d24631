//! The nodes of gates' leaves (their moving parts), and the animations that open and close them.

use std::collections::BTreeMap;

use glam::{Quat, Vec3};
use heck::ToSnakeCase;
use serde::Serialize;

use super::GlbWriter;
use super::models::{Part, PartId};
use super::node::Node;
use crate::assembly::Placed;
use crate::export::tidy;
use crate::kit::{Leaf, Motion};
use crate::play::gate_motion::eased;

/// How many equal steps a motion has. Several are needed to ease in and out, and to turn past 180°.
const STEPS: u8 = 8;
/// How long a leaf waits before it moves, in seconds. Blender shows a file's first animation at
/// frame 1, which is a twenty-fourth of a second in.
const WAIT: f32 = 0.05;

/// The keyframes stored so far. Leaves move in their gate's space, so gates of one piece share them.
#[derive(Default)]
pub(super) struct Keyframes {
    times: Option<u32>,
    /// Accessors, by leaf, animated property, and whether the motion opens the leaf.
    poses: BTreeMap<(PartId, &'static str, bool), u32>,
}

#[derive(Serialize)]
struct Animation {
    name: String,
    samplers: Vec<Sampler>,
    channels: Vec<Channel>,
}

#[derive(Serialize)]
struct Sampler {
    input: u32,
    output: u32,
}

#[derive(Serialize)]
struct Channel {
    sampler: usize,
    target: Property,
}

#[derive(Serialize)]
struct Property {
    node: u32,
    path: &'static str,
}

impl GlbWriter<'_> {
    /// Adds the leaves of the gate called `name`, with its two animations, and returns their nodes.
    pub(super) fn leaves(&mut self, name: &str, gate: &Placed, is_open: bool) -> Vec<u32> {
        let count = self.kit.piece(gate.piece).leaves.len();
        let nodes: Vec<_> = (0..count).map(|leaf| self.leaf(name, gate, leaf, is_open)).collect();
        if !nodes.is_empty() {
            // Programs show the start of the first animation, so that must be the state at rest.
            for opens in [!is_open, is_open] {
                let verb = if opens { "open" } else { "close" };
                self.animate(format!("{name}_{verb}"), gate, &nodes, opens);
            }
        }
        nodes
    }

    fn leaf(&mut self, owner: &str, gate: &Placed, index: usize, is_open: bool) -> u32 {
        let piece = self.kit.piece(gate.piece);
        let leaf = &piece.leaves[index];
        let id = PartId { piece: piece.id, leaf: Some(index), cut: None };
        let part = Part { id, meshes: &leaf.meshes, origin: origin(leaf), tint: None };
        // Godot gives every node of such a mesh a convex body, which then moves with the leaf.
        let hint = if self.is_for_godot() { "-convcol" } else { "" };
        let name = || format!("{}_leaf{hint}", piece.name.to_snake_case());
        let mesh = self.models.mesh(&mut self.file, part, name);
        let (translation, rotation) = pose(gate, leaf, is_open.into());
        let name = &format!("{owner}_leaf_{index}");
        self.file.node(Node { name, mesh, translation, rotation, ..Node::default() })
    }

    fn animate(&mut self, name: String, gate: &Placed, nodes: &[u32], opens: bool) {
        let (file, stored) = (&mut self.file, &mut self.keyframes);
        let times = || Vec::from_iter(timeline().map(|(time, _)| time));
        let input = *stored.times.get_or_insert_with(|| file.times(&times()));
        let (mut samplers, mut channels) = (Vec::new(), Vec::new());
        for (index, (leaf, &node)) in
            self.kit.piece(gate.piece).leaves.iter().zip(nodes).enumerate()
        {
            let swings = matches!(gate.motion(leaf), Motion::Swing { .. });
            let path = if swings { "rotation" } else { "translation" };
            let id = PartId { piece: gate.piece, leaf: Some(index), cut: None };
            let output = *stored.poses.entry((id, path, opens)).or_insert_with(|| {
                let openness = timeline().map(|(_, done)| if opens { done } else { 1.0 - done });
                let poses: Vec<_> = openness.map(|openness| pose(gate, leaf, openness)).collect();
                if swings {
                    file.poses(poses.iter().map(|(_, turn)| turn.to_array()))
                } else {
                    file.poses(poses.iter().map(|(place, _)| place.to_array()))
                }
            });
            samplers.push(Sampler { input, output });
            channels.push(Channel { sampler: index, target: Property { node, path } });
        }
        file.animations.push(Animation { name, samplers, channels });
    }
}

/// The time of each keyframe, and how much of the motion is done by then.
fn timeline() -> impl Iterator<Item = (f32, f32)> {
    let shares = (0..=STEPS).map(|step| f32::from(step) / f32::from(STEPS));
    let moving = shares.map(|t| (WAIT + (1.0 - WAIT) * t, eased(t, false)));
    std::iter::once((0.0, 0.0)).chain(moving)
}

/// The origin of a leaf's mesh, in its gate's space: the hinge, if it has one.
fn origin(leaf: &Leaf) -> Vec3 {
    match leaf.motion {
        Motion::Swing { hinge, .. } => hinge,
        Motion::Slide { .. } => Vec3::ZERO,
    }
}

/// The translation and rotation of a leaf's node, in its gate's space.
fn pose(gate: &Placed, leaf: &Leaf, openness: f32) -> (Vec3, Quat) {
    match gate.motion(leaf) {
        Motion::Swing { hinge, angle } => (hinge, tidy(Quat::from_rotation_y(angle * openness))),
        Motion::Slide { travel } => (origin(leaf) + travel * openness, Quat::IDENTITY),
    }
}
