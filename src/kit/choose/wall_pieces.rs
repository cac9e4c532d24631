//! Ranks the pieces that must match the main wall: corners, windows and wide doorways.

use glam::{Affine3A, Vec3};

use super::reasons::{Reasons, reject_if, reject_named};
use super::walls::is_straight;
use super::{Candidate, Dimensions, mismatch, penalty, shortlist};
use crate::kit::fit::Grid;
use crate::kit::fit::corner::Arms;
use crate::kit::fit::facing::{front_on, through_z};
use crate::kit::fit::frame::Opening;
use crate::kit::fit::shell::Panel;
use crate::kit::manifest::Entry;
use crate::kit::names::{ACCENT, CORNER, GATE, MATERIAL, WALL, WINDOW};
use crate::kit::shape::{Shape, Span};
use crate::kit::{Alpha, CornerShape, Role};
use crate::layout::MAX_GATE_WIDTH;

const NOT_CORNER: &str = "door doorway gated window sloped half low floor roof stair stairs";
const NOT_WINDOW: &str = "door doorway gate corner closed half low";
/// The largest mismatch at which a piece counts as being as long, or as high, as the walls.
const SAME_SIZE: f32 = 0.08;

/// The corner pieces that are worth a trial, best first, for each shape.
pub(super) fn corners<'a>(
    all: &'a [Candidate],
    grid: Grid,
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
    const OPEN: Span = Span { from: 0.04, to: 0.6 };
    /// This much more open area, as a fraction of the wall, offsets one more word in the name.
    const AREA_PER_WORD: f32 = 0.06;
    let named = all.iter().filter(|model| model.words.any(WINDOW));
    let open = reasons.measure_all(Role::Window, named, |model| {
        reject_named(model, NOT_WINDOW)?;
        let rotation = front_on(&model.shape);
        let shape = model.shape.turned(rotation);
        let panel = Panel::of_wall(&shape);
        matches_wall(model, shape.size().y, dims, wall)?;
        reject_if(
            mismatch(panel.length.length(), dims.cell) > SAME_SIZE,
            "it is not as long as the walls",
        )?;
        reject_if(panel.is_block() || !is_straight(&shape, panel), "it is no straight slab")?;
        let opaque = model.model.meshes().filter(|mesh| mesh.material.alpha != Alpha::Blend);
        let open = 1.0
            - Shape::of(opaque).turned(rotation).scan_within(panel.length, panel.height).cover();
        reject_if(!OPEN.contains(open), "it is not a wall with an opening to see through")?;
        Ok((model, open))
    });
    let ranked = shortlist(open, |&(model, open)| cost(model) - open / AREA_PER_WORD);
    ranked.into_iter().map(|(model, _)| model).collect()
}

/// For each width, the doorways that open across that many cells, best first.
pub(super) fn wide_doorways(all: &[Candidate], dims: Dimensions) -> Vec<Vec<Entry>> {
    /// The maximum length of wall at each end, in cells.
    const MAX_JAMB: f32 = 0.5;
    let width_of = |model: &Candidate| {
        let shape = model.shape.turned(through_z(&model.shape));
        let (length, opening) = (shape.length().length(), Opening::of(&shape)?);
        let width = (length / dims.cell).round();
        let fits = mismatch(length, width * dims.cell) < SAME_SIZE
            && mismatch(shape.size().y, dims.height) < SAME_SIZE
            && opening.x.length() > (width - 2.0 * MAX_JAMB) * dims.cell;
        fits.then_some(width as u8)
    };
    let is_long = |model: &Candidate| model.shape.size().max_element() > 1.5 * dims.cell;
    let gates = all.iter().filter(|model| model.words.any(GATE) && is_long(model));
    let measured: Vec<_> = gates.filter_map(|model| Some((model, width_of(model)?))).collect();
    let of_width = |width: u8| {
        let matching = measured.iter().filter(|(_, cells)| *cells == width);
        let ranked = shortlist(matching, |(model, _)| cost(model));
        ranked.iter().map(|(model, _)| Entry { width: Some(width), ..model.entry() }).collect()
    };
    (2..=MAX_GATE_WIDTH).map(of_width).collect()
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
        wall.is_some_and(|wall| material(wall) != material(model)),
        "it is named for another material than the walls",
    )
}

fn cost(model: &Candidate) -> f32 {
    model.complexity() + penalty(model.words.any(ACCENT), 1.0)
}
