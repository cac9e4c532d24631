//! Turns to rock the cells whose centres a slanting wall only grazes. A wall must keep clear of the
//! centre of a floor cell, but may pass right over that of rock, so it can then follow its line.

use std::collections::BTreeSet;

use super::Drawing;
use super::snap::{Mark, Snapped};
use super::strokes::{Stroke, cell_under};
use crate::layout::{Cell, Facing, Region, nearest_on};

/// A wall that comes this near to a centre, in cells, strays less from its line if the cell is rock.
const GRAZING: f32 = 0.045;

pub(super) fn remove(snapped: &mut Snapped, drawing: &Drawing) {
    let slanting = drawing.walls.iter().filter(|wall| !wall.is_axis_aligned());
    for cell in BTreeSet::from_iter(slanting.flat_map(|&wall| grazed_by(wall))) {
        if snapped.map.contains(cell) && can_go(snapped, cell) {
            snapped.remove_floor(cell);
        }
    }
}

fn grazed_by(wall: Stroke) -> impl Iterator<Item = Cell> {
    let steps = (2.0 * wall.length()).ceil();
    let under =
        (0..=steps as u32).map(move |step| cell_under(wall.0.lerp(wall.1, step as f32 / steps)));
    under.filter(move |cell| {
        nearest_on([wall.0, wall.1], cell.centre()).distance(cell.centre()) < GRAZING
    })
}

/// Whether `cell` is floor against rock, with no door near, and a way round it for its neighbours.
fn can_go(snapped: &Snapped, cell: Cell) -> bool {
    let is_open = |from: Cell, to: Facing| snapped.mark(from.side(to)) == Some(Mark::Open);
    let goes_round = |&to: &Facing| {
        let turn = to.right();
        [(cell, to), (cell, turn), (cell.step(to), turn), (cell.step(turn), to)]
            .into_iter()
            .all(|(from, to)| is_open(from, to))
    };
    let open = Facing::ALL.into_iter().filter(|&to| is_open(cell, to)).count();
    let rock = cell.neighbours().into_iter().filter(|&next| !snapped.is_floor(next)).count();
    let mut near = Region::from(cell).grown(1).cells().flat_map(Cell::sides);
    (2..4).contains(&open)
        && open + rock == 4
        && Facing::ALL.into_iter().filter(goes_round).count() == open - 1
        && !near.any(|side| matches!(snapped.mark(side), Some(Mark::Portal(_))))
}
