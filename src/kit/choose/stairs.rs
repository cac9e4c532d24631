//! Ranks stairs by their treads, and rails by their proportions.

use super::reasons::{Reasons, unless, unless_called};
use super::{Candidate, Module, best, mismatch, penalty};
use crate::kit::Role;
use crate::kit::fit::facing::lengthwise;
use crate::kit::fit::stairs::Treads;
use crate::kit::manifest::Entry;
use crate::kit::names::{ACCENT, RAIL, STAIRS, WALL};
use crate::kit::props::Build;
use crate::kit::shape::Span;

const NOT_STRAIGHT: &str = "corner spiral curve curved round turn left right";
const NOT_RAIL: &str = "corner half end post column colum pillar gate door stair step sloped curve \
                        curved round broken";
/// What a model costs for standing on nothing, in words of a name.
const HOLLOW: f32 = 2.0;

/// The straight flight that is nearest to a cell in width and a wall in height.
pub(super) fn flight(all: &[Candidate], module: Module, reasons: &mut Reasons) -> Vec<Entry> {
    let named = all.iter().filter(|model| model.words.any(STAIRS));
    let measured = reasons.sift(Role::Stairs, named, |model| {
        unless_called(model, NOT_STRAIGHT)?;
        let meshes = Vec::from_iter(model.model.meshes().cloned());
        let (_, treads) = Treads::find(&meshes).ok_or("it has no three even treads in a line")?;
        let (wide, high) = (treads.width.length(), treads.rise.length());
        let misfit = mismatch(wide, module.cell) + mismatch(high, module.height);
        let is_hollow = !Build::of(&model.shape).stands();
        Ok((model, model.complexity() + 6.0 * misfit + penalty(is_hollow, HOLLOW)))
    });
    best(measured, |&(_, cost)| cost).map(|(model, _)| model.entry()).into_iter().collect()
}

/// The plainest rail or low wall that is about a cell long.
pub(super) fn rail(all: &[Candidate], module: Module, reasons: &mut Reasons) -> Vec<Entry> {
    /// In wall heights; and in cells.
    const HEIGHT: Span = Span { from: 0.15, to: 0.6 };
    const LENGTH: Span = Span { from: 0.7, to: 1.3 };
    const DEEPEST: f32 = 0.3;
    let is_low_wall = |model: &Candidate| model.words.any(WALL) && model.words.any("low");
    let named = all.iter().filter(|model| model.words.any(RAIL) || is_low_wall(model));
    let suited = reasons.sift(Role::Rail, named, |model| {
        unless_called(model, NOT_RAIL)?;
        let size = model.shape.turned(lengthwise(&model.shape)).size();
        unless(!HEIGHT.contains(size.y / module.height), "it is not about as high as a waist")?;
        unless(!LENGTH.contains(size.x / module.cell), "it is not about a cell long")?;
        unless(size.z > DEEPEST * module.cell, "it is too thick")?;
        Ok(model)
    });
    let cost = |model: &&Candidate| model.complexity() + penalty(model.words.any(ACCENT), 1.0);
    best(suited, cost).map(Candidate::entry).into_iter().collect()
}
