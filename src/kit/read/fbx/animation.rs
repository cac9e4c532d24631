//! Samples a file's animations, to find a closed pose and an open pose for each node that moves.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Affine3A, Vec3};

use super::affine;
use crate::kit::model::Movement;
use crate::kit::read::action::Action;

/// A door has a few animated properties. A character has thousands, and is ignored.
const MAX_PROPERTIES: usize = 256;
/// How many equal steps an animation is sampled in.
const STEPS: u32 = 64;
/// Poses that differ by less than this are the same.
const STILL: f32 = 1e-3;

/// The movement of each animated node, by its element's id.
pub(super) fn movements(scene: &ufbx::Scene) -> BTreeMap<u32, Movement> {
    let mut stacks: Vec<_> = scene.anim_stacks.iter().collect();
    stacks.sort_by_key(|stack| Action::named(&stack.element.name));
    let properties = stacks.iter().flat_map(|stack| &stack.layers).map(|own| own.anim_props.len());
    let mut movements = BTreeMap::new();
    if properties.sum::<usize>() > MAX_PROPERTIES {
        return movements;
    }
    for stack in stacks.into_iter().take(MAX_PROPERTIES) {
        let properties = stack.layers.iter().flat_map(|layer| &layer.anim_props);
        let animated: BTreeSet<_> = properties.map(|own| own.element.element_id).collect();
        for node in scene.nodes.iter().filter(|node| animated.contains(&node.element.element_id)) {
            if let Some(movement) = movement(stack, node) {
                movements.entry(node.element.element_id).or_insert(movement);
            }
        }
    }
    movements
}

fn movement(stack: &ufbx::AnimStack, node: &ufbx::Node) -> Option<Movement> {
    let parent = affine(&node.parent.as_ref()?.node_to_world);
    let from_rest = affine(&node.node_to_world).inverse();
    let pose = |step: u32| {
        let share = f64::from(step) / f64::from(STEPS);
        let time = stack.time_begin + (stack.time_end - stack.time_begin) * share;
        let local = ufbx::transform_to_matrix(&ufbx::evaluate_transform(&stack.anim, node, time));
        parent * affine(&local) * from_rest
    };
    let mut poses: Vec<_> = (0..=STEPS).map(pose).collect();
    if Action::named(&stack.element.name) == Action::Close {
        poses.reverse();
    }
    let (closed, last) = (*poses.first()?, *poses.last()?);
    let farthest = poses.iter().max_by(|a, b| gap(closed, **a).total_cmp(&gap(closed, **b)))?;
    let open = if gap(closed, last) < STILL { *farthest } else { last };
    // Blender writes every action for every animated object. A node's own passes its rest pose.
    let is_its_own = gap(closed, Affine3A::IDENTITY).min(gap(open, Affine3A::IDENTITY)) < STILL;
    let moves = closed.is_finite() && open.is_finite() && gap(closed, open) >= STILL;
    (is_its_own && moves).then_some(Movement { closed, open })
}

/// How much two poses differ.
fn gap(a: Affine3A, b: Affine3A) -> f32 {
    let turned = |axis| a.transform_vector3(axis).distance(b.transform_vector3(axis));
    a.translation.distance(b.translation) + Vec3::AXES.map(turned).iter().sum::<f32>()
}
