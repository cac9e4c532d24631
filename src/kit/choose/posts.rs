//! Ranks posts, the pillars that cover wall joints: slim, square, and about as high as the walls.

use super::reasons::{Reasons, reject_if, reject_named};
use super::{Candidate, Dimensions, mismatch, penalty, shortlist};
use crate::kit::Role;
use crate::kit::names::{POST, WALL};

const NOT_POST: &str = "lamp sign fence barrier broken damaged half";
/// The minimum ratio of height to width.
const MIN_ASPECT: f32 = 2.0;
/// The largest mismatch between its two sides, and between its height and the walls'.
const SQUARE: f32 = 0.3;
const SAME_HEIGHT: f32 = 0.25;
/// In wall heights. A short bollard looks wrong when it is stretched to the walls' height.
const MIN_HEIGHT: f32 = 0.5;
/// The fraction of its bounding box that it must fill, seen from the side.
const MIN_COVER: f32 = 0.5;

/// The posts that are worth a trial beside `wall`, best first.
pub(super) fn ranked<'a>(
    all: &'a [Candidate],
    dims: Dimensions,
    wall: Option<&Candidate>,
    reasons: &mut Reasons,
) -> Vec<&'a Candidate> {
    const UNNAMED: f32 = 3.0;
    const NOT_NAMED_POST: f32 = 0.5;
    const PER_HEIGHT: f32 = 4.0;
    // A chimney is as slim as a post. So an unnamed model counts only if the wall was also chosen
    // by shape, or if their names have a word in common.
    let is_related = |model: &Candidate| {
        wall.is_some_and(|wall| {
            !wall.words.any(WALL) || wall.words.details().any(|word| model.words.any(word))
        })
    };
    let is_unnamed = |model: &Candidate| {
        !model.words.has_known_word()
            && is_related(model)
            && mismatch(model.shape.size().y, dims.height) < SAME_HEIGHT
    };
    let likely = all.iter().filter(|model| model.words.any(POST) || is_unnamed(model));
    let posts = reasons.measure_all(Role::Post, likely, |model| {
        let size = model.shape.size();
        reject_if(dims.blocks, "it is not needed, since the walls are blocks")?;
        reject_named(model, NOT_POST)?;
        reject_if(size.y < size.x.max(size.z) * MIN_ASPECT, "it is too squat")?;
        reject_if(size.y < dims.height * MIN_HEIGHT, "it is under half as high as the walls")?;
        reject_if(mismatch(size.x, size.z) > SQUARE, "it is not square")?;
        reject_if(
            model.shape.scan().cover() < MIN_COVER,
            "it fills under half of its box, so it would not cover a corner",
        )?;
        Ok(model)
    });
    shortlist(posts, |model| {
        model.complexity()
            + penalty(!model.words.any(POST), UNNAMED)
            + penalty(!model.words.any("post"), NOT_NAMED_POST)
            + mismatch(model.shape.size().y, dims.height) * PER_HEIGHT
    })
}
