//! Finds the entrances from outside into a Universal VTT map.

use std::cmp::Reverse;

use super::snap::{Mark, Snapped};
use super::strokes::{Stroke, cell_under};
use crate::layout::{Cell, Facing, MAX_GATE_WIDTH, Side};

/// The cells of each entrance, best first: outer doors, then gaps in the outer wall ("mouths"),
/// then passages that run off the picture. Wider doors and mouths come before narrower ones.
pub(super) fn find(snapped: &Snapped) -> Vec<Vec<Cell>> {
    let areas = snapped.areas;
    let mut doors = snapped.doorsteps.clone();
    doors.sort_by_cached_key(|&side| Reverse(across(snapped, side).len()));

    let mut mouths = areas.mouths.clone();
    mouths.sort_by(|a, b| b.length().total_cmp(&a.length()));
    let mouths = mouths.into_iter().filter_map(|mouth| side_at(snapped, mouth));

    let cuts = snapped.cut_by_the_edge().filter(|_| !areas.is_open_ground());
    let ways = doors.into_iter().chain(mouths).chain(cuts);
    ways.map(|side| across(snapped, side)).collect()
}

/// The side of the floor that looks out through the middle of `mouth`.
fn side_at(snapped: &Snapped, mouth: Stroke) -> Option<Side> {
    let ways = match mouth.is_vertical() {
        true => [Facing::West, Facing::East],
        false => [Facing::North, Facing::South],
    };
    let cells = [0.5, 1.0].into_iter().flat_map(|apart| mouth.flanks(apart)).map(cell_under);
    cells
        .flat_map(|cell| ways.map(|way| cell.side(way)))
        .find(|side| snapped.is_floor(side.cell) && !snapped.is_floor(side.beyond()))
}

/// The cells along the wall at `side`, up to the width of a gate. They run from left to right,
/// looking out, so that the start takes the first and leaves the next for the entrance steps.
fn across(snapped: &Snapped, side: Side) -> Vec<Cell> {
    let max_width = usize::from(MAX_GATE_WIDTH);
    let [left, right] = [side.facing.left(), side.facing.right()].map(|hand| {
        let next = |cell: &Cell| {
            let is_open = snapped.mark(cell.side(hand)) == Some(Mark::Open);
            Some(cell.step(hand))
                .filter(|next| is_open && !snapped.is_floor(next.step(side.facing)))
        };
        Vec::from_iter(std::iter::successors(next(&side.cell), next).take(max_width - 1))
    });
    let on_the_left = (max_width / 2).max(max_width - 1 - right.len());
    let left = left.into_iter().take(on_the_left).rev();
    left.chain([side.cell]).chain(right).take(max_width).collect()
}
