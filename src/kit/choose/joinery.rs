//! Ranks what is made to match the wall: corner pieces, windows and wide doorways.

use glam::{Affine3A, Vec3};

use super::reasons::{Reasons, unless, unless_called};
use super::walls::is_straight;
use super::{Candidate, Module, mismatch, penalty, shortlist};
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
/// The mismatch within which a piece is as long, or as high, as the walls.
const SAME: f32 = 0.08;

/// The corner pieces that are worth a trial, best first, for each shape.
pub(super) fn corners<'a>(
    all: &'a [Candidate],
    grid: Grid,
    module: Module,
    wall: Option<&Candidate>,
    reasons: &mut Reasons,
) -> [Vec<&'a Candidate>; 3] {
    let is_likely = |model: &&Candidate| model.words.any(CORNER) && model.words.any(WALL);
    let shaped = reasons.sift(Role::Corner, all.iter().filter(is_likely), |model| {
        unless(module.blocks, "it is not needed, since the walls are blocks")?;
        unless_called(model, NOT_CORNER)?;
        goes_with(model, model.shape.size().y, module, wall)?;
        let arms = Arms::of(&model.shape.moved(Affine3A::from_scale(Vec3::splat(grid.unit))), grid);
        let (shape, _) = arms.shape().ok_or("it has no two arms as thick as the walls")?;
        Ok((model, shape))
    });
    [CornerShape::Bend, CornerShape::Tee, CornerShape::Cross].map(|wanted| {
        let alike = shaped.iter().filter(|(_, shape)| *shape == wanted);
        shortlist(alike.map(|(model, _)| *model), |model| plainness(model))
    })
}

/// The windows that are worth a trial, best first.
pub(super) fn windows<'a>(
    all: &'a [Candidate],
    module: Module,
    wall: Option<&Candidate>,
    reasons: &mut Reasons,
) -> Vec<&'a Candidate> {
    /// The least share of it that can be seen through, and the most.
    const OPEN: Span = Span { from: 0.04, to: 0.6 };
    /// An opening that is larger by this share of the wall is worth one more word in a name.
    const WORTH_A_WORD: f32 = 0.06;
    let named = all.iter().filter(|model| model.words.any(WINDOW));
    let open = reasons.sift(Role::Window, named, |model| {
        unless_called(model, NOT_WINDOW)?;
        let rotation = front_on(&model.shape);
        let shape = model.shape.turned(rotation);
        let panel = Panel::of_wall(&shape);
        goes_with(model, shape.size().y, module, wall)?;
        unless(
            mismatch(panel.length.length(), module.cell) > SAME,
            "it is not as long as the walls",
        )?;
        unless(panel.is_block() || !is_straight(&shape, panel), "it is no straight slab")?;
        let opaque = model.model.meshes().filter(|mesh| mesh.material.alpha != Alpha::Blend);
        let open = 1.0
            - Shape::of(opaque).turned(rotation).scan_within(panel.length, panel.height).cover();
        unless(!OPEN.contains(open), "it is not a wall with an opening to see through")?;
        Ok((model, open))
    });
    let ranked = shortlist(open, |&(model, open)| plainness(model) - open / WORTH_A_WORD);
    ranked.into_iter().map(|(model, _)| model).collect()
}

/// For each width, the doorways that open across that many cells, best first.
pub(super) fn wide_doorways(all: &[Candidate], module: Module) -> Vec<Vec<Entry>> {
    /// The most wall that may stand at each end, in cells.
    const JAMB: f32 = 0.5;
    let width_of = |model: &Candidate| {
        let shape = model.shape.turned(through_z(&model.shape));
        let (length, opening) = (shape.length().length(), Opening::of(&shape)?);
        let width = (length / module.cell).round();
        let fits = mismatch(length, width * module.cell) < SAME
            && mismatch(shape.size().y, module.height) < SAME
            && opening.x.length() > (width - 2.0 * JAMB) * module.cell;
        fits.then_some(width as u8)
    };
    let is_long = |model: &Candidate| model.shape.size().max_element() > 1.5 * module.cell;
    let gates = all.iter().filter(|model| model.words.any(GATE) && is_long(model));
    let measured: Vec<_> = gates.filter_map(|model| Some((model, width_of(model)?))).collect();
    let of_width = |width: u8| {
        let ranked = shortlist(measured.iter().filter(|it| it.1 == width), |it| plainness(it.0));
        ranked.iter().map(|(model, _)| Entry { width: Some(width), ..model.entry() }).collect()
    };
    (2..=MAX_GATE_WIDTH).map(of_width).collect()
}

fn goes_with(
    model: &Candidate,
    height: f32,
    module: Module,
    wall: Option<&Candidate>,
) -> Result<(), String> {
    let material = |model: &Candidate| model.words.shared(MATERIAL);
    unless(mismatch(height, module.height) > SAME, "it is not as high as the walls")?;
    unless(
        wall.is_some_and(|wall| material(wall) != material(model)),
        "it is named for another material than the walls",
    )
}

fn plainness(model: &Candidate) -> f32 {
    model.complexity() + penalty(model.words.any(ACCENT), 1.0)
}
