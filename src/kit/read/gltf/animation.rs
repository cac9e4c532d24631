//! Reads a file's animations, to find a closed pose and an open pose for each node that moves.

use std::collections::BTreeMap;

use glam::{Affine3A, Quat, Vec3};
use gltf::json::{Accessor, Index};
use serde_json::Value;

use super::File;
use super::tree::{SceneNode, local_transform};
use crate::kit::model::Movement;
use crate::kit::read::action::Action;

/// A door has a few channels of a few keys. A character has thousands, and is ignored.
const MAX_CHANNELS: usize = 256;
const MAX_KEYS: u64 = 4096;
/// Values that differ by less than this are the same.
const STILL: f32 = 1e-4;

/// The keyframes of one node's translation or rotation, starting from the closed pose.
struct Track {
    node: usize,
    turns: bool,
    keys: Vec<[f32; 4]>,
}

impl File<'_> {
    /// The movement of each animated node, by its index. Invalid animations are ignored.
    pub(super) fn movements(&self, tree: &[SceneNode]) -> BTreeMap<usize, Movement> {
        let mut animations: Vec<_> = list(&self.document.animations).collect();
        animations.sort_by_key(|animation| action(animation));
        let channels = animations.iter().map(|animation| list(&animation["channels"]).count());
        if channels.sum::<usize>() > MAX_CHANNELS {
            return BTreeMap::new();
        }
        // Blender writes one animation for each leaf. Take each track from the first that has it.
        let mut ends = BTreeMap::new();
        for animation in animations {
            let channels = list(&animation["channels"]);
            let tracks: Vec<_> =
                channels.filter_map(|channel| self.track(animation, channel)).collect();
            let loops = tracks.iter().all(|track| track.distance(track.last()) < STILL);
            for track in
                tracks.into_iter().filter(|track| track.distance(track.farthest()) >= STILL)
            {
                let open = if loops { track.farthest() } else { track.last() };
                ends.entry((track.node, track.turns)).or_insert([track.keys[0], open]);
            }
        }
        let movement = |placed: &SceneNode| {
            let [moves, turns] = [false, true].map(|turns| ends.get(&(placed.index, turns)));
            moves.or(turns)?;
            let [closed, open] = [0, 1]
                .map(|end| posed(placed, moves.map(|keys| keys[end]), turns.map(|keys| keys[end])));
            let differs =
                closed.is_finite() && open.is_finite() && !closed.abs_diff_eq(open, STILL);
            differs.then_some((placed.index, Movement { closed, open }))
        };
        tree.iter().filter_map(movement).collect()
    }

    fn track(&self, animation: &Value, channel: &Value) -> Option<Track> {
        let turns = match channel["target"]["path"].as_str()? {
            "rotation" => true,
            "translation" => false,
            _ => return None,
        };
        let sampler = &animation["samplers"][channel["sampler"].as_u64()? as usize];
        let output: Index<Accessor> = Index::new(sampler["output"].as_u64()?.try_into().ok()?);
        self.document.root.get(output).filter(|accessor| accessor.count.0 <= MAX_KEYS)?;
        let mut keys = self.floats(output).ok()?;
        if sampler["interpolation"] == "CUBICSPLINE" {
            // Each value lies between its two tangents.
            keys = keys.into_iter().skip(1).step_by(3).collect();
        }
        if action(animation) == Action::Close {
            keys.reverse();
        }
        let node = channel["target"]["node"].as_u64()? as usize;
        (!keys.is_empty()).then_some(Track { node, turns, keys })
    }
}

impl Track {
    fn last(&self) -> [f32; 4] {
        self.keys[self.keys.len() - 1]
    }

    fn farthest(&self) -> [f32; 4] {
        let farther = |a: &[f32; 4], b: &[f32; 4]| self.distance(*a).total_cmp(&self.distance(*b));
        self.keys.iter().copied().max_by(farther).unwrap_or(self.keys[0])
    }

    /// How far a key is from the first. A quaternion and its negative are one rotation.
    fn distance(&self, key: [f32; 4]) -> f32 {
        let [first, key] = [self.keys[0], key].map(glam::Vec4::from);
        let negated = if self.turns { first.distance(-key) } else { f32::INFINITY };
        first.distance(key).min(negated)
    }
}

/// The transform, in the file's space, from a node's rest pose to the pose of these keyframes.
fn posed(placed: &SceneNode, moved: Option<[f32; 4]>, turned: Option<[f32; 4]>) -> Affine3A {
    let (scale, rotation, translation) =
        local_transform(placed.node).to_scale_rotation_translation();
    let local = Affine3A::from_scale_rotation_translation(
        placed.node.scale.map_or(scale, Vec3::from),
        turned
            .or(placed.node.rotation.map(|turn| turn.0))
            .map_or(rotation, Quat::from_array)
            .normalize(),
        moved.map_or(translation, |to| Vec3::from_slice(&to)),
    );
    placed.parent * local * placed.transform().inverse()
}

fn action(animation: &Value) -> Action {
    Action::named(animation["name"].as_str().unwrap_or_default())
}

fn list(json: &Value) -> impl Iterator<Item = &Value> {
    json.as_array().into_iter().flatten()
}
