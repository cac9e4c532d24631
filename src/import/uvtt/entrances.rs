//! The ways into a map from outside.

use std::cmp::Reverse;

use super::snap::{Mark, Snapped};
use super::strokes::{Stroke, cell_under};
use crate::layout::{Cell, Facing, MAX_GATE_WIDTH, Side};

/// The cells of each, best first: the doorsteps of outer doors, then mouths, and then passages that
/// run off the picture. Among doors, and among mouths, the widest is the main one.
pub(super) fn find(snapped: &Snapped) -> Vec<Vec<Cell>> {
    let areas = snapped.areas;
    let mut doors = Vec::from_iter(snapped.doorsteps.iter().map(|&side| across(snapped, side)));
    doors.sort_by_key(|cells| Reverse(cells.len()));

    let mut mouths = areas.mouths.clone();
    mouths.sort_by(|a, b| b.length().total_cmp(&a.length()));
    let mouths = mouths.into_iter().filter_map(|mouth| side_at(snapped, mouth));

    let runs_on = |side: &Side| {
        let beyond = areas.floor_at(areas.raster.middle_of(side.beyond()));
        !snapped.map.contains(side.beyond())
            && beyond.is_some()
            && beyond == snapped.area_of(side.cell)
            && !areas.is_open_ground()
    };
    let sides = snapped.map.cells().flat_map(|cell| Facing::ALL.map(|facing| cell.side(facing)));
    let others = mouths.chain(sides.filter(runs_on)).map(|side| across(snapped, side));
    doors.into_iter().chain(others).collect()
}

/// The side of the floor that looks out through the middle of `mouth`.
fn side_at(snapped: &Snapped, mouth: Stroke) -> Option<Side> {
    let ways = match mouth.is_upright() {
        true => [Facing::West, Facing::East],
        false => [Facing::North, Facing::South],
    };
    let cells = [0.5, 1.0].into_iter().flat_map(|apart| mouth.flanks(apart)).map(cell_under);
    cells
        .flat_map(|cell| ways.map(|way| cell.side(way)))
        .find(|side| snapped.is_floor(side.cell) && !snapped.is_floor(side.beyond()))
}

/// The whole width of the way that ends at `side` or, if it is wider than a gate, just that cell.
fn across(snapped: &Snapped, side: Side) -> Vec<Cell> {
    let most = usize::from(MAX_GATE_WIDTH);
    let mut cells = vec![side.cell];
    for hand in [side.facing.left(), side.facing.right()] {
        let next = |cell: &Cell| {
            (snapped.mark(cell.side(hand)) == Some(Mark::Open)).then(|| cell.step(hand))
        };
        cells.extend(std::iter::successors(next(&side.cell), next).take(most));
    }
    if cells.len() > most { vec![side.cell] } else { cells }
}
