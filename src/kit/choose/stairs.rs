//! Ranks stairs by their treads, and rails by their proportions.

use super::reasons::{Reasons, reject_if, reject_named};
use super::{Candidate, Dimensions, best, mismatch, penalty};
use crate::kit::Role;
use crate::kit::fit::facing::lengthwise;
use crate::kit::fit::stairs::Treads;
use crate::kit::manifest::Entry;
use crate::kit::names::{ACCENT, RAIL, STAIRS, WALL};
use crate::kit::props::Proportions;
use crate::kit::shape::Span;

const NOT_STRAIGHT: &str = "corner spiral curve curved round turn left right";
const NOT_RAIL: &str = "corner half end post column colum pillar gate door stair step sloped curve \
                        curved round broken";
/// The ranking cost of stairs that have nothing under their treads.
const HOLLOW: f32 = 2.0;

/// The straight flight whose size is closest to one cell wide and one wall high.
pub(super) fn flight(all: &[Candidate], dims: Dimensions, reasons: &mut Reasons) -> Vec<Entry> {
    let named = all.iter().filter(|model| model.words.any(STAIRS));
    let measured = reasons.measure_all(Role::Stairs, named, |model| {
        reject_named(model, NOT_STRAIGHT)?;
        let meshes = Vec::from_iter(model.model.meshes().cloned());
        let (_, treads) = Treads::find(&meshes).ok_or("it has no three even treads in a line")?;
        let (wide, high) = (treads.width.length(), treads.rise.length());
        let misfit = mismatch(wide, dims.cell) + mismatch(high, dims.height);
        let is_hollow = !Proportions::of(&model.shape).stands();
        Ok((model, model.complexity() + 6.0 * misfit + penalty(is_hollow, HOLLOW)))
    });
    best(measured, |&(_, cost)| cost).map(|(model, _)| model.entry()).into_iter().collect()
}

/// The plainest rail or low wall that is about a cell long.
pub(super) fn rail(all: &[Candidate], dims: Dimensions, reasons: &mut Reasons) -> Vec<Entry> {
    /// `HEIGHT` is in wall heights, and the others are in cells.
    const HEIGHT: Span = Span { from: 0.15, to: 0.6 };
    const LENGTH: Span = Span { from: 0.7, to: 1.3 };
    const MAX_DEPTH: f32 = 0.3;
    let is_low_wall = |model: &Candidate| model.words.any(WALL) && model.words.any("low");
    let named = all.iter().filter(|model| model.words.any(RAIL) || is_low_wall(model));
    let suited = reasons.measure_all(Role::Rail, named, |model| {
        reject_named(model, NOT_RAIL)?;
        let size = model.shape.turned(lengthwise(&model.shape)).size();
        reject_if(!HEIGHT.contains(size.y / dims.height), "it is not about as high as a waist")?;
        reject_if(!LENGTH.contains(size.x / dims.cell), "it is not about a cell long")?;
        reject_if(size.z > MAX_DEPTH * dims.cell, "it is too thick")?;
        Ok(model)
    });
    let cost = |model: &&Candidate| model.complexity() + penalty(model.words.any(ACCENT), 1.0);
    best(suited, cost).map(Candidate::entry).into_iter().collect()
}
