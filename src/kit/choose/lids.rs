//! Puts a container together from its parts: a chest's base, its lid and what lies in it.

use glam::{Vec3, Vec3Swizzles};

use super::{Candidate, best, mismatch};
use crate::kit::manifest::PartEntry;
use crate::kit::props::{BASE, LID};
use crate::kit::shape::{Shape, Span};
use crate::kit::{Bounds, ModelId};

/// The largest mismatch between the sides of a shut lid and those of its base.
const SAME_SIZE: f32 = 0.2;
/// A lid is open if its middle is further than this from its base's, as a fraction of the base.
const OPEN_LID: f32 = 0.4;

/// The models that complete `base`, if it is open and a lid is named after it.
pub(super) fn parts_of(base: &Candidate, all: &[&Candidate]) -> Vec<PartEntry> {
    let stem = base.words.without(BASE);
    let parts = all.iter().copied().filter(|other| other.why_part.is_some());
    let lids = parts.clone().filter(|lid| lid.words.any(LID) && lid.words.without(LID) == stem);
    let misfit = |lid: &&Candidate| {
        let [ours, theirs] = [lid, base].map(|model| model.shape.size());
        mismatch(ours.x, theirs.x).max(mismatch(ours.z, theirs.z))
    };
    if lids.clone().next().is_none() || !(base.words.any(BASE) || is_open(&base.shape)) {
        return Vec::new();
    }
    let is_in_place = |part: &&Candidate| {
        let near = base.shape.bounds.grown(base.shape.size() * SAME_SIZE);
        part.model.id.file == base.model.id.file && part.shape.bounds.touches(near)
    };
    let is_swung_back = |lid: &&Candidate| {
        let aside = (lid.shape.bounds.center() - base.shape.bounds.center()).xz().abs();
        aside.cmpgt(base.shape.size().xz() * OPEN_LID).any()
    };
    // A lid that was modelled open stays where it is, and so does what it reveals.
    if let Some(lid) = lids.clone().filter(is_in_place).find(is_swung_back) {
        let contents = parts.filter(is_in_place).filter(|part| {
            part.words.noun() == base.words.noun() && !part.words.any(LID) && !part.words.any(BASE)
        });
        return [lid].into_iter().chain(contents).map(|part| entry(part, None)).collect();
    }
    let shut = best(lids, misfit).filter(|lid| misfit(lid) < SAME_SIZE).map(|lid| {
        let [below, above] = [base, lid].map(|model| body(&model.shape));
        entry(lid, Some(below.center().with_y(below.max.y) - above.center().with_y(above.min.y)))
    });
    shut.into_iter().collect()
}

fn entry(part: &Candidate, offset: Option<Vec3>) -> PartEntry {
    let ModelId { file, node } = part.model.id.clone();
    PartEntry { file, node, offset }
}

/// Whether most of what is seen from above is well below the rim.
fn is_open(shape: &Shape) -> bool {
    const DEEP: f32 = 0.3;
    shape.tipped().scan().body().to < shape.bounds.max.y - shape.size().y * DEEP
}

/// The box around a base or a lid, without a hasp or a hinge that sticks out above or below it.
fn body(shape: &Shape) -> Bounds {
    const LAYERS: usize = 64;
    const BROAD: f32 = 0.7;
    let half = shape.size().y / LAYERS as f32 / 2.0;
    let layers = shape.bounds.y().steps(LAYERS);
    let layers = layers.filter_map(|y| shape.between(Span { from: y - half, to: y + half }));
    let broad = layers.filter(|layer| layer.size().xz().cmpge(shape.size().xz() * BROAD).all());
    broad.reduce(Bounds::union).unwrap_or(shape.bounds)
}
