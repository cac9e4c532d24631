//! Ranks posts: slim, square, and about as high as the walls.

use super::reasons::{Reasons, unless, unless_called};
use super::{Candidate, Module, mismatch, penalty, shortlist};
use crate::kit::Role;
use crate::kit::names::{POST, WALL};

const NOT_POST: &str = "lamp sign fence barrier broken damaged half";
/// Its least height, for its width.
const SLIM: f32 = 2.0;
/// The mismatch within which its sides are equal, and it is as high as the walls.
const SQUARE: f32 = 0.3;
const AS_HIGH: f32 = 0.25;
/// A bollard that is stretched to the height of the walls looks it.
const LEAST_HEIGHT: f32 = 0.5;
/// The least of its box that it fills, seen from the side.
const LEAST_COVER: f32 = 0.5;

/// The posts that are worth a trial beside `wall`, best first.
pub(super) fn ranked<'a>(
    all: &'a [Candidate],
    module: Module,
    wall: Option<&Candidate>,
    reasons: &mut Reasons,
) -> Vec<&'a Candidate> {
    const UNNAMED: f32 = 3.0;
    const A_COLUMN: f32 = 0.5;
    const PER_HEIGHT: f32 = 4.0;
    // A chimney is as slim as a post. Its shape is trusted only where the wall's was, or if the two
    // are named as one set.
    let is_akin = |model: &Candidate| {
        wall.is_some_and(|wall| {
            !wall.words.any(WALL) || wall.words.details().any(|word| model.words.any(word))
        })
    };
    let is_unnamed = |model: &Candidate| {
        !model.words.mean_something()
            && is_akin(model)
            && mismatch(model.shape.size().y, module.height) < AS_HIGH
    };
    let likely = all.iter().filter(|model| model.words.any(POST) || is_unnamed(model));
    let posts = reasons.sift(Role::Post, likely, |model| {
        let size = model.shape.size();
        unless(module.blocks, "it is not needed, since the walls are blocks")?;
        unless_called(model, NOT_POST)?;
        unless(size.y < size.x.max(size.z) * SLIM, "it is too squat")?;
        unless(size.y < module.height * LEAST_HEIGHT, "it is under half as high as the walls")?;
        unless(mismatch(size.x, size.z) > SQUARE, "it is not square")?;
        unless(
            model.shape.scan().cover() < LEAST_COVER,
            "it fills under half of its box, so it would not cover a corner",
        )?;
        Ok(model)
    });
    shortlist(posts, |model| {
        model.complexity()
            + penalty(!model.words.any(POST), UNNAMED)
            + penalty(!model.words.any("post"), A_COLUMN)
            + mismatch(model.shape.size().y, module.height) * PER_HEIGHT
    })
}
