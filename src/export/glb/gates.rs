//! The leaves of gates, and the animations that open and close them.

use std::collections::BTreeMap;

use glam::{Quat, Vec3};
use heck::ToSnakeCase;
use serde_json::json;

use super::GlbWriter;
use super::file::File;
use super::models::{Part, PartId};
use super::node::Node;
use crate::export::{Target, tidy};
use crate::kit::{Motion, Piece};

/// The times of the keyframes. Several are needed to ease in and out, and to turn past a half.
const TIMES: [f32; 9] = [0.0, 0.125, 0.25, 0.375, 0.5, 0.625, 0.75, 0.875, 1.0];

/// The keyframes stored so far. Leaves move in their gate's space, so gates of one piece share them.
#[derive(Default)]
pub(super) struct Keyframes {
    times: Option<u32>,
    /// By leaf, and whether they open it.
    poses: BTreeMap<(PartId, bool), u32>,
}

impl<'a> GlbWriter<'a> {
    /// Adds the leaves of the gate called `name`, with its two animations, and gives their nodes.
    pub(super) fn leaves(&mut self, name: &str, piece: &'a Piece, is_open: bool) -> Vec<u32> {
        let nodes: Vec<_> =
            (0..piece.leaves.len()).map(|leaf| self.leaf(name, piece, leaf, is_open)).collect();
        if !nodes.is_empty() {
            self.animate(format!("{name}_open"), piece, &nodes, true);
            self.animate(format!("{name}_close"), piece, &nodes, false);
        }
        nodes
    }

    fn leaf(&mut self, gate: &str, piece: &'a Piece, index: usize, is_open: bool) -> u32 {
        let leaf = &piece.leaves[index];
        let id = PartId { piece: piece.id, leaf: Some(index) };
        let part = Part { id, meshes: &leaf.meshes, origin: pose(leaf.motion, 0.0).0, tint: None };
        // Godot gives every node of such a mesh a convex body, which then moves with the leaf.
        let hint = if self.options.target == Target::Godot { "-convcol" } else { "" };
        let name = || format!("{}_leaf{hint}", piece.name.to_snake_case());
        let mesh = self.models.mesh(&mut self.file, part, name);
        let (translation, rotation) = pose(leaf.motion, is_open.into());
        let name = format!("{gate}_leaf_{index}");
        self.file.nodes.push(Node { name, mesh, translation, rotation, ..Node::default() })
    }

    fn animate(&mut self, name: String, piece: &Piece, nodes: &[u32], opens: bool) {
        let (file, stored) = (&mut self.file, &mut self.keyframes);
        let input = *stored.times.get_or_insert_with(|| file.times(&TIMES));
        let (mut samplers, mut channels) = (Vec::new(), Vec::new());
        for (index, (leaf, node)) in piece.leaves.iter().zip(nodes).enumerate() {
            let poses = stored.poses.entry((PartId { piece: piece.id, leaf: Some(index) }, opens));
            let output = *poses.or_insert_with(|| keyframes(file, leaf.motion, opens));
            let path = if matches!(leaf.motion, Motion::Swing { .. }) {
                "rotation"
            } else {
                "translation"
            };
            samplers.push(json!({ "input": input, "output": output }));
            channels.push(json!({ "sampler": index, "target": { "node": node, "path": path } }));
        }
        file.animations.push(json!({ "name": name, "samplers": samplers, "channels": channels }));
    }
}

/// Where a leaf's node is in its gate's space. A swinging leaf has its origin on the hinge.
fn pose(motion: Motion, openness: f32) -> (Vec3, Quat) {
    match motion {
        Motion::Swing { hinge, angle } => (hinge, tidy(Quat::from_rotation_y(angle * openness))),
        Motion::Slide { travel } => (travel * openness, Quat::IDENTITY),
    }
}

fn keyframes(file: &mut File, motion: Motion, opens: bool) -> u32 {
    let eased = TIMES.map(|time| time * time * (3.0 - 2.0 * time));
    let poses = eased.into_iter().map(|done| pose(motion, if opens { done } else { 1.0 - done }));
    match motion {
        Motion::Swing { .. } => file.keyframes(poses.map(|(_, turn)| turn.to_array())),
        Motion::Slide { .. } => file.keyframes(poses.map(|(place, _)| place.to_array())),
    }
}
