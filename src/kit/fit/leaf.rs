//! Places a gate's leaves (the parts that move) so that they fill its opening. Splits double doors.

use glam::{Affine3A, Vec2, Vec3};

use super::StatedFit;
use super::facing::{front_on, half_turn};
use super::motion::{Doorway, handle};
use super::parts::{Part, pair};
use crate::kit::manifest::LeafEntry;
use crate::kit::names::Words;
use crate::kit::shape::Shape;
use crate::kit::{Bounds, Fit, Leaf, Mesh, cut};

/// Whether a leaf is made of bars.
pub(in crate::kit) fn is_barred(leaf: &Shape) -> bool {
    const SEE_THROUGH: f32 = 0.75;
    const MIN_BARS: usize = 3;
    leaf.scan().cover() < SEE_THROUGH
        && leaf.bounds.y().steps(7).any(|y| leaf.row(y).len() >= MIN_BARS)
}

/// A leaf that is still in its model's space, with its name and its manifest entry.
pub(super) struct UnplacedLeaf {
    /// One for each node of its model.
    pub parts: Vec<Part>,
    pub words: Words,
    pub entry: LeafEntry,
}

impl UnplacedLeaf {
    pub fn shape(&self) -> Shape {
        Shape::of(self.parts.iter().flat_map(|part| &part.meshes))
    }
}

/// Places `leaves` in the opening and gives each a motion. `frame` is the fit of the gate's model.
pub(super) fn hang(leaves: Vec<UnplacedLeaf>, frame: Affine3A, doorway: Doorway) -> Vec<Leaf> {
    let (opening, count) = (doorway.opening, leaves.len());
    let together = leaves.iter().map(|leaf| leaf.shape().moved(frame).bounds).reduce(Bounds::union);
    let in_place = together.filter(|&together| shuts(together, opening));
    let mut hung = Vec::new();
    for (index, leaf) in leaves.into_iter().enumerate() {
        let stated = StatedFit::from(&leaf.entry);
        let transform = match in_place {
            Some(together) if stated.rotation.or(stated.scale).or(stated.offset).is_none() => {
                stretch(together, opening) * frame
            }
            _ => fit(stated, &leaf.shape(), section(opening, index, count), index > 0).transform(),
        };
        let UnplacedLeaf { parts, words, entry } = leaf;
        let parts: Vec<_> = parts.into_iter().map(|part| part.moved(transform)).collect();
        // A motion in the manifest applies to the whole leaf, so such a leaf is not split.
        let may_split =
            count == 1 && entry.slide.or(entry.hinge).is_none() && entry.swing.is_none();
        let halves = may_split.then(|| halves(&parts, &words)).flatten();
        for part in halves.unwrap_or_else(|| vec![Part::joined(&parts)]) {
            let motion = doorway.motion(&part, &words, &entry, transform);
            hung.push(Leaf { meshes: Mesh::merged(part.meshes, Affine3A::IDENTITY), motion });
        }
    }
    hung
}

/// Raises a leaf a little if it has a face in the floor's plane that is drawn from above, where the
/// two would z-fight.
pub(super) fn lift_off_floor(leaf: &mut Leaf, cell: f32) {
    /// In cells.
    const IN_PLANE: f32 = 4e-4;
    const LIFT: f32 = 0.0013;
    let from_above = Shape::seen_from(&leaf.meshes, Vec3::Y).triangles;
    if from_above.iter().any(|face| face.iter().all(|corner| corner.y.abs() < IN_PLANE * cell)) {
        *leaf = leaf.transformed(Affine3A::from_translation(Vec3::Y * LIFT * cell));
    }
}

/// Splits a double door that is one model: by its animation, or at the seam in its middle, or by
/// cutting it in two if only its name says that it is double.
fn halves(parts: &[Part], words: &Words) -> Option<Vec<Part>> {
    if parts.iter().any(|part| part.motion.is_some()) {
        return (parts.len() > 1 && parts.iter().all(|part| part.motion.is_some()))
            .then(|| parts.to_vec());
    }
    let whole = Part::joined(parts);
    let shape = Shape::of(&whole.meshes);
    let (span, Bounds { min, max }) = (shape.bounds.x(), shape.bounds.grown(shape.size()));
    let at_seam = || {
        pair(&Vec::from_iter(whole.islands()), Vec3::ZERO, span)
            .filter(|_| words.any("double") || !(is_barred(&shape) || is_single(&shape)))
    };
    let cut = || {
        let middle = span.middle();
        let left = [(min.x, min.y), (middle, min.y), (middle, max.y), (min.x, max.y)];
        let (mut right, mut left) = cut::punch(&whole.meshes, &left.map(Vec2::from));
        left.extend(cut::cap(&left, Vec3::X, middle));
        right.extend(cut::cap(&right, Vec3::NEG_X, -middle));
        [left, right].map(Part::of)
    };
    pair(parts, Vec3::ZERO, span)
        .or_else(at_seam)
        .or_else(|| words.any("double").then(cut))
        .map(Vec::from)
}

/// Whether a leaf's handle is near one edge, so that a seam in its middle is only between planks.
fn is_single(leaf: &Shape) -> bool {
    const NEAR_EDGE: f32 = 0.25;
    handle(leaf).abs() > leaf.size().x * NEAR_EDGE
}

/// Whether the leaves were modelled closed in their frame, allowing for a small gap.
fn shuts(leaves: Bounds, opening: Bounds) -> bool {
    /// Fractions of the opening's size: how far the leaves may fall short of it or overlap it, how
    /// thick they may be, and how far in front of it they may stand.
    const MAX_GAP: f32 = 0.2;
    const MAX_OVERLAP: f32 = 0.35;
    const MAX_DEPTH: f32 = 0.6;
    const MAX_OFFSET: f32 = 0.15;
    let size = opening.size();
    let short = (leaves.min - opening.min).max(opening.max - leaves.max) / size;
    let over = (opening.min - leaves.min).max(leaves.max - opening.max) / size;
    let near = (leaves.center().z - opening.center().z).abs() < size.z / 2.0 + size.x * MAX_OFFSET;
    short.x.max(short.y) < MAX_GAP
        && over.x.max(over.y) < MAX_OVERLAP
        && leaves.size().z < size.x * MAX_DEPTH
        && near
}

/// Grows leaves just enough to close any gap at the sides and the top.
fn stretch(leaves: Bounds, opening: Bounds) -> Affine3A {
    let wanted = leaves.union(opening);
    let scale = (wanted.size() / leaves.size()).with_z(1.0);
    Affine3A::from_translation((wanted.min - leaves.min * scale).with_z(0.0))
        * Affine3A::from_scale(scale)
}

/// The part of the opening that leaf number `index` of `count` fills.
fn section(opening: Bounds, index: usize, count: usize) -> Bounds {
    // Each leaf is made a little too wide, so leave a margin or the two would z-fight.
    let margin =
        if count > 1 { opening.size().x / count as f32 * (OVERLAP.x - 1.0) / 2.0 } else { 0.0 };
    let edge = |index: usize| opening.min.x + opening.size().x * index as f32 / count as f32;
    let (from, to) = (
        edge(index) + if index > 0 { margin } else { 0.0 },
        edge(index + 1) - if index + 1 < count { margin } else { 0.0 },
    );
    Bounds { min: opening.min.with_x(from), max: opening.max.with_x(to) }
}

/// A leaf reaches a little into its frame, so that no light shows around it.
const OVERLAP: Vec3 = Vec3::new(1.02, 1.01, 1.0);

/// Fits a leaf that was modelled apart from its frame. The second of a pair is turned around.
fn fit(stated: StatedFit, shape: &Shape, opening: Bounds, second: bool) -> Fit {
    let turn = |shape: &Shape| {
        let rotation = front_on(shape);
        let hinged_left = handle(&shape.turned(rotation)) >= 0.0;
        if second && hinged_left { half_turn(rotation) } else { rotation }
    };
    let scale = |shape: &Shape| {
        let scale = opening.size() * OVERLAP / shape.size();
        scale.with_z(scale.x.min(scale.y))
    };
    stated.turn(shape, turn).scale(scale).offset(|shape| {
        let middle =
            shape.bounds.center().with_y(shape.bounds.min.y).with_z(shape.scan().body().middle());
        opening.center().with_y(opening.min.y) - middle
    })
}
