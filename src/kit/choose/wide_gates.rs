//! Ranks the models that are gates across two or three cells.

use super::{Candidate, Dimensions, mismatch, shortlist};
use crate::kit::fit::facing::through_z;
use crate::kit::fit::frame::Opening;
use crate::kit::fit::parts::{Part, take_apart};
use crate::kit::manifest::Entry;
use crate::kit::names::GATE;
use crate::kit::shape::{Shape, Span};
use crate::layout::{GateKind, MAX_GATE_WIDTH};

/// The largest mismatch at which a model counts as being as long as its cells, or as high as a wall.
const SAME_SIZE: f32 = 0.08;
/// The maximum length of wall at each end, in cells.
const MAX_JAMB: f32 = 0.5;
/// The heights of a gate that towers over the walls, in wall heights. It is kept for the boss.
const TOWERING: Span = Span { from: 1.15, to: 3.0 };

/// For each width, the plain gates and then the boss's. Each list is best first.
pub(super) fn ranked(all: &[Candidate], dims: Dimensions) -> Vec<Vec<Entry>> {
    let is_long = |model: &Candidate| model.shape.size().max_element() > 1.5 * dims.cell;
    let gates = all.iter().filter(|model| model.words.any(GATE) && is_long(model));
    let measured = Vec::from_iter(gates.filter_map(|model| Some((model, entry(model, dims)?))));
    let of_sort = |width: u8, is_boss: bool| {
        let alike = measured
            .iter()
            .filter(|(_, entry)| entry.width() == width && entry.kinds.is_empty() != is_boss);
        let ranked = shortlist(alike, |(model, _)| model.complexity());
        ranked.into_iter().map(|(_, entry)| entry.clone()).collect()
    };
    (2..=MAX_GATE_WIDTH)
        .flat_map(|width| [false, true].map(|is_boss| of_sort(width, is_boss)))
        .collect()
}

/// The model's entry, if it is as long as some cells and opens across them all.
fn entry(model: &Candidate, dims: Dimensions) -> Option<Entry> {
    let rotation = through_z(&model.shape);
    let shape = model.shape.turned(rotation);
    let (length, height) = (shape.length().length(), shape.size().y);
    let width = (shape.size().x / dims.cell).round();
    let is_towering = TOWERING.contains(height / dims.height);
    // Beside its towers, the wall at a gate's ends may be too low to count toward its length.
    let misfit = |length| mismatch(length, width * dims.cell);
    if misfit(length).min(misfit(shape.size().x)) > SAME_SIZE
        || !is_towering && mismatch(height, dims.height) > SAME_SIZE
    {
        return None;
    }
    let apart = take_apart(&Part::all_of(&model.model, &[]), rotation);
    let frame = apart.map_or(shape, |apart| Shape::of(&apart.frame).turned(rotation));
    let is_wide_open = Opening::of(&frame)?.x.length() > (width - 2.0 * MAX_JAMB) * dims.cell;
    let kinds = Vec::from_iter((is_towering || model.words.any("boss")).then_some(GateKind::Boss));
    is_wide_open.then(|| Entry { width: Some(width as u8), kinds, ..model.entry() })
}
