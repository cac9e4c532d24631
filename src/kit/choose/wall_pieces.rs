//! Ranks the pieces that must match the main wall: corners and windows.

use glam::{Affine3A, Vec3};

use super::reasons::{Reasons, reject_if, reject_named};
use super::walls::is_straight;
use super::{Candidate, Dimensions, mismatch, penalty, shortlist};
use crate::kit::fit::GridMetrics;
use crate::kit::fit::corner::Arms;
use crate::kit::fit::facing::front_on;
use crate::kit::fit::shell::Panel;
use crate::kit::names::{ACCENT, CORNER, GATE, MATERIAL, WALL, WINDOW};
use crate::kit::shape::{Shape, Span};
use crate::kit::{Alpha, CornerShape, Role};

const NOT_CORNER: &str = "door doorway gated window sloped half low floor roof stair stairs";
const NOT_WINDOW: &str = "door doorway gate corner closed half low";
/// The largest mismatch at which a piece counts as being as long, or as high, as the walls.
const SAME_SIZE: f32 = 0.08;

/// The corner pieces that are worth a trial, best first, for each shape.
pub(super) fn corners<'a>(
    all: &'a [Candidate],
    grid: GridMetrics,
    dims: Dimensions,
    wall: Option<&Candidate>,
    reasons: &mut Reasons,
) -> [Vec<&'a Candidate>; 3] {
    let is_likely = |model: &&Candidate| model.words.any(CORNER) && model.words.any(WALL);
    let shaped = reasons.measure_all(Role::Corner, all.iter().filter(is_likely), |model| {
        reject_if(dims.blocks, "it is not needed, since the walls are blocks")?;
        reject_named(model, NOT_CORNER)?;
        matches_wall(model, model.shape.size().y, dims, wall)?;
        let arms = Arms::of(&model.shape.moved(Affine3A::from_scale(Vec3::splat(grid.unit))), grid);
        let (shape, _) = arms.shape().ok_or("it has no two arms as thick as the walls")?;
        Ok((model, shape))
    });
    [CornerShape::Bend, CornerShape::Tee, CornerShape::Cross].map(|wanted| {
        let alike = shaped.iter().filter(|(_, shape)| *shape == wanted);
        shortlist(alike.map(|(model, _)| *model), |model| cost(model))
    })
}

/// The windows that are worth a trial, best first.
pub(super) fn windows<'a>(
    all: &'a [Candidate],
    dims: Dimensions,
    wall: Option<&Candidate>,
    reasons: &mut Reasons,
) -> Vec<&'a Candidate> {
    /// The range for the fraction of a window wall that is see-through.
    const OPEN: Span = Span { from: 0.015, to: 0.6 };
    /// This much more open area, as a fraction of the wall, offsets one more word in the name.
    const AREA_PER_WORD: f32 = 0.06;
    /// The cost of a name that lacks the word, and that of being a cell thicker or thinner.
    const UNNAMED: f32 = 4.0;
    const PER_THICKNESS: f32 = 50.0;
    /// A smaller difference in thickness, in cells, is only trim.
    const TRIM: f32 = 0.06;
    let thickness = |model: &Candidate| {
        Panel::of_wall(&model.shape.turned(front_on(&model.shape))).body.length() / dims.cell
    };
    let wall_thickness = wall.map(thickness);
    let may_be_unnamed = |model: &Candidate| {
        let words = &model.words;
        let is_like_wall = wall.is_some_and(|wall| {
            words.any(WALL) || (!wall.words.any(WALL) && !words.has_known_word())
        });
        is_like_wall && !words.any(GATE) && !words.any(ACCENT) && words.tags().is_empty()
    };
    let likely = all.iter().filter(|model| model.words.any(WINDOW) || may_be_unnamed(model));
    let open = reasons.measure_all(Role::Window, likely, |model| {
        reject_named(model, NOT_WINDOW)?;
        matches_wall(model, model.shape.size().y, dims, wall)?;
        let rotation = front_on(&model.shape);
        let shape = model.shape.turned(rotation);
        let panel = Panel::of_wall(&shape);
        reject_if(
            mismatch(panel.length.length(), dims.cell) > SAME_SIZE,
            "it is not as long as the walls",
        )?;
        reject_if(panel.is_block() || !is_straight(&shape, panel), "it is no straight slab")?;
        let opaque = model.model.meshes().filter(|mesh| mesh.material.alpha != Alpha::Blend);
        let open = 1.0
            - Shape::of(opaque).turned(rotation).scan_within(panel.length, panel.height).cover();
        reject_if(!OPEN.contains(open), "it is not a wall with an opening to see through")?;
        let is_named = model.words.any(WINDOW);
        reject_if(!is_named && !has_framed_hole(&shape, panel), "its opening is no window")?;
        let unlike =
            wall_thickness.map_or(0.0, |wall| (panel.body.length() / dims.cell - wall).abs());
        Ok((
            model,
            penalty(!is_named, UNNAMED) + (unlike - TRIM).max(0.0) * PER_THICKNESS
                - open / AREA_PER_WORD,
        ))
    });
    let ranked = shortlist(open, |&(model, extra)| cost(model) + extra);
    ranked.into_iter().map(|(model, _)| model).collect()
}

/// Whether a wall has one wide hole at eye height, and is closed along its four edges.
fn has_framed_hole(shape: &Shape, Panel { length, height, .. }: Panel) -> bool {
    const EDGES: [Span; 2] = [Span { from: 0.03, to: 0.1 }, Span { from: 0.9, to: 0.97 }];
    const EYES: Span = Span { from: 0.45, to: 0.65 };
    const CLOSED: f32 = 0.97;
    const MAX_COVER_AT_EYES: f32 = 0.85;
    let cover = |x, y| shape.scan_within(x, y).cover();
    let least = |edge| cover(length.part(edge), height).min(cover(length, height.part(edge)));
    EDGES.iter().all(|&edge| least(edge) > CLOSED)
        && cover(length, height.part(EYES)) < MAX_COVER_AT_EYES
}

fn matches_wall(
    model: &Candidate,
    height: f32,
    dims: Dimensions,
    wall: Option<&Candidate>,
) -> Result<(), String> {
    let material = |model: &Candidate| model.words.shared(MATERIAL);
    reject_if(mismatch(height, dims.height) > SAME_SIZE, "it is not as high as the walls")?;
    reject_if(
        // A plain `window` goes with a `brick_wall`, though a plain `wall_window` may not.
        wall.is_some_and(|wall| material(wall) != material(model))
            && (model.words.any(WALL) || !material(model).is_empty()),
        "it is named for another material than the walls",
    )
}

fn cost(model: &Candidate) -> f32 {
    model.complexity() + penalty(model.words.any(ACCENT), 1.0)
}
