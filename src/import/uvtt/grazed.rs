//! Decides the cells whose centres a slanting wall only grazes. A wall must keep clear of the centre
//! of a floor cell, but may pass right over that of rock, so as rock they let it follow its line.
//! At a sharp corner one is floor all the same, since the corner would otherwise be cut off.

use std::collections::BTreeSet;

use super::Drawing;
use super::snap::{Mark, Snapped};
use super::strokes::{Stroke, cell_under};
use crate::layout::{Cell, Facing, Region, Side, Vertex, nearest_on};

/// A wall that comes this near to a centre, in cells, strays less from its line if the cell is rock.
const GRAZING: f32 = 0.045;

pub(super) fn decide(snapped: &mut Snapped, drawing: &Drawing) {
    let slanting = || drawing.walls.iter().filter(|wall| !wall.is_axis_aligned());
    let mut grazed = BTreeSet::from_iter(slanting().flat_map(|&wall| grazed_by(wall)));
    grazed.retain(|&cell| snapped.map.contains(cell));
    for &cell in &grazed {
        if can_go(snapped, cell) {
            snapped.remove_floor(cell);
        }
    }
    for end in slanting().flat_map(|wall| [wall.0, wall.1]) {
        let around = Vertex::north_west_of(cell_under(end + 0.5)).cells();
        let mut cells = around.into_iter().filter(|cell| grazed.contains(cell));
        if !around.iter().any(|&cell| snapped.is_floor(cell))
            && let Some(way) = cells.find_map(|cell| only_way_out(snapped, cell))
        {
            snapped.add_floor(way.cell);
            snapped.set_mark(way, Mark::Open);
        }
    }
}

/// The side of `cell` that has floor beyond it, if just one does and no line is in between.
fn only_way_out(snapped: &Snapped, cell: Cell) -> Option<Side> {
    let ways = cell.sides().into_iter().filter(|side| snapped.is_floor(side.beyond()));
    let [way] = Vec::from_iter(ways)[..] else { return None };
    let area = snapped.areas.floor_at(snapped.areas.raster.middle_of(cell).step(way.facing));
    (area.is_some() && area == snapped.area_of(way.beyond())).then_some(way)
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
