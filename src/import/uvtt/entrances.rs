//! The ways into a map from outside.

use std::cmp::Reverse;

use super::snap::{Mark, Snapped};
use super::strokes::{Stroke, cell_under};
use crate::layout::{Cell, Facing, MAX_GATE_WIDTH, Side};

/// The cells of each, best first: the doorsteps of outer doors, then mouths, and then passages that
/// run off the picture. Among doors, and among mouths, the widest is the main one.
pub(super) fn find(snapped: &Snapped) -> Vec<Vec<Cell>> {
    let areas = snapped.areas;
    let mut doors = snapped.doorsteps.clone();
    doors.sort_by_cached_key(|&side| Reverse(across(snapped, side).len()));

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
    let ways = doors.into_iter().chain(mouths).chain(sides.filter(runs_on));
    ways.map(|side| across(snapped, side)).collect()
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

/// The cells along the wall at `side`, as many as a gate is wide. They run from left to right as one
/// looks out, so that the start takes the first and leaves the next for the steps that lead in.
fn across(snapped: &Snapped, side: Side) -> Vec<Cell> {
    let most = usize::from(MAX_GATE_WIDTH);
    let [left, right] = [side.facing.left(), side.facing.right()].map(|hand| {
        let next = |cell: &Cell| {
            let is_open = snapped.mark(cell.side(hand)) == Some(Mark::Open);
            Some(cell.step(hand)).filter(|it| is_open && !snapped.is_floor(it.step(side.facing)))
        };
        Vec::from_iter(std::iter::successors(next(&side.cell), next).take(most - 1))
    });
    let on_the_left = (most / 2).max(most - 1 - right.len());
    let left = left.into_iter().take(on_the_left).rev();
    left.chain([side.cell]).chain(right).take(most).collect()
}
