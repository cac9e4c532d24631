//! Splits a gate's model into its frame and its leaves (the parts that move).

use glam::{Affine3A, Vec3};

use super::first_max;
use super::frame::Opening;
use crate::kit::model::{Model, Node};
use crate::kit::shape::{Shape, Span};
use crate::kit::{Bounds, Mesh, Motion, cut};

/// Some meshes that move together.
#[derive(Clone, Default)]
pub(in crate::kit) struct Part {
    pub meshes: Vec<Mesh>,
    /// The origin of its node, which the artist may have put on the hinge.
    pub pivot: Option<Vec3>,
    /// How its model's animation opens it.
    pub motion: Option<Motion>,
}

impl Part {
    /// A part for each node of `model` that is not in `except`. Nodes that an animation moves
    /// together form one part, in its closed pose.
    pub fn all_of(model: &Model, except: &[Model]) -> Vec<Self> {
        let is_wanted = |node: &Node| !except.iter().any(|other| other.holds(node));
        let mut moving = model.moving_parts();
        moving.retain(|(part, _)| part.nodes().iter().all(is_wanted));
        let is_fixed = |node: &&Node| {
            !node.meshes.is_empty()
                && is_wanted(node)
                && !moving.iter().any(|(part, _)| part.holds(node))
        };
        let fixed = model.nodes().iter().filter(is_fixed).map(|node| Self {
            meshes: node.meshes.clone(),
            pivot: Some(node.pivot),
            motion: None,
        });
        let animated = moving.iter().map(|(part, movement)| Self {
            meshes: Mesh::merged(part.meshes().cloned(), movement.closed),
            pivot: None,
            motion: movement.motion(),
        });
        fixed.chain(animated).collect()
    }

    pub fn of(meshes: Vec<Mesh>) -> Self {
        Self { meshes, ..Self::default() }
    }

    pub fn moved(self, by: Affine3A) -> Self {
        Self {
            meshes: Mesh::merged(self.meshes, by),
            pivot: self.pivot.map(|pivot| by.transform_point3(pivot)),
            motion: self.motion.map(|motion| motion.transformed(by)),
        }
    }

    /// Merges `parts` into one, which has the pivot and the motion of the largest.
    pub fn joined(parts: &[Self]) -> Self {
        let main = first_max(parts, |part| Shape::of(&part.meshes).size().length());
        let meshes = parts.iter().flat_map(|part| part.meshes.clone()).collect();
        let (pivot, motion) = main.map_or((None, None), |part| (part.pivot, part.motion));
        Self { meshes, pivot, motion }
    }

    /// The part's connected components.
    pub fn islands(&self) -> impl Iterator<Item = Self> {
        self.meshes.iter().flat_map(cut::islands).map(|mesh| Self::of(vec![mesh]))
    }
}

pub(in crate::kit) struct GateParts {
    pub frame: Vec<Mesh>,
    pub leaves: Vec<Part>,
}

/// Splits a model by its animation, or else its nodes, or else its connected components. `rotation`
/// lays it along X. `None` if it has no leaf that closes an opening.
pub(in crate::kit) fn take_apart(parts: &[Part], rotation: Vec3) -> Option<GateParts> {
    let (leaves, fixed): (Vec<_>, Vec<_>) =
        parts.iter().cloned().partition(|part| part.motion.is_some());
    let frame = Part::joined(&fixed).meshes;
    if !leaves.is_empty() {
        let is_frame = Opening::of(&Shape::of(&frame).turned(rotation)).is_some();
        return is_frame.then_some(GateParts { frame, leaves });
    }
    sort_parts(parts, rotation)
        .or_else(|| sort_parts(&Vec::from_iter(parts.iter().flat_map(Part::islands)), rotation))
}

/// Sorts whole parts into a frame and one or two leaves.
pub(in crate::kit) fn sort_parts(parts: &[Part], rotation: Vec3) -> Option<GateParts> {
    /// Where a leaf is looked for, as fractions of the opening's width and the model's height.
    const ACROSS: Span = Span { from: 0.35, to: 0.65 };
    const UP: Span = Span { from: 0.12, to: 0.32 };
    /// How far a handle or a strap may overhang its leaf, as a fraction of the leaf's size.
    const OVERHANG: f32 = 0.03;
    let shapes: Vec<_> =
        parts.iter().map(|part| Shape::of(&part.meshes).turned(rotation)).collect();
    let whole = shapes.iter().map(|shape| shape.bounds).reduce(Bounds::union)?;
    let largest = first_max(&shapes, |shape| shape.size().x * shape.size().y)?;
    let way = Opening::of(largest).map_or(whole.x(), |opening| opening.x).part(ACROSS);

    // The leaf is whatever blocks the way, with whatever is fixed to its face.
    let in_the_way = |shape: &Shape| {
        let mut spans = whole.y().part(UP).steps(12).flat_map(|y| shape.row(y));
        spans.any(|span| span.from < way.to && span.to > way.from)
    };
    let blocking: Vec<_> = shapes.iter().map(in_the_way).collect();
    let blockers = shapes.iter().zip(&blocking).filter(|(_, blocks)| **blocks);
    let leaf = blockers.map(|(shape, _)| shape.bounds).reduce(Bounds::union)?;
    let face = leaf.grown(leaf.size() * OVERHANG);
    let on_leaf = |part: Bounds| face.x().holds(part.x()) && face.y().holds(part.y());
    let (moving, fixed): (Vec<usize>, Vec<usize>) = (0..parts.len()).partition(|&i| {
        blocking[i] || (on_leaf(shapes[i].bounds) && Opening::of(&shapes[i]).is_none())
    });
    let opening = Opening::of(&Shape::new(
        fixed.iter().flat_map(|&i| &shapes[i].triangles).copied().collect(),
    ))?;
    let some = |numbers: Vec<usize>| Vec::from_iter(numbers.into_iter().map(|i| parts[i].clone()));
    let moving = some(moving);
    let leaves =
        pair(&moving, rotation, opening.x).map_or_else(|| vec![Part::joined(&moving)], Vec::from);
    Some(GateParts { frame: Part::joined(&some(fixed)).meshes, leaves })
}

/// Groups parts into a left and a right leaf, if none of them crosses the middle of `span`.
pub(super) fn pair(parts: &[Part], rotation: Vec3, span: Span) -> Option<[Part; 2]> {
    const SEAM: Span = Span { from: 0.44, to: 0.56 };
    let across = |part: &Part| Shape::of(&part.meshes).turned(rotation).bounds.x();
    let (left, right): (Vec<_>, Vec<_>) =
        parts.iter().cloned().partition(|part| across(part).middle() < span.middle());
    let is_pair = !left.is_empty()
        && !right.is_empty()
        && !parts.iter().any(|part| across(part).holds(span.part(SEAM)));
    is_pair.then(|| [left, right].map(|parts| Part::joined(&parts)))
}
