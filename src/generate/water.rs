//! Puts water in a room, on floor that is sunk by one height: a pool with a dry rim, or a flood.
//! A cave has no steps, so there the floor stays level, and the water has a natural shore.

use std::collections::BTreeSet;

use super::relief;
use crate::layout::{Cell, Level, Region, Room, RoomId, RoomRole, Vertex, most_central};

/// The fewest cells of a pool.
const MIN_POOL_CELLS: usize = 4;
/// A pool in a cave takes at most so many hundredths of its floor.
const CAVE_POOL_PERCENT: usize = 35;
/// The height of the floor under water.
const BED: i8 = -1;

pub(super) fn is_wet(level: &Level, room: &Room) -> bool {
    !level.water.is_empty() && room.cells.iter().any(|cell| level.water.binary_search(cell).is_ok())
}

/// The cells of a pool in `room`, sorted. There are none if it has no space for one.
pub(super) fn pool(level: &Level, room: &Room) -> Vec<Cell> {
    let free = free_cells(level, room);
    let (is_cave, inner) = (level.is_cave(room.center), relief::interior(&room.cells));
    let basin = in_squares(level, inner.into_iter().filter(|cell| free.contains(cell)).collect());
    if !is_cave && !basin.is_empty() {
        return basin;
    }
    let mut cells = off_the_doors(level, room, free);
    if is_cave && let Some(middle) = most_central(&cells) {
        cells.sort_by_key(|cell| (cell.x - middle.x).pow(2) + (cell.y - middle.y).pow(2));
        cells.truncate((room.cells.len() * CAVE_POOL_PERCENT / 100).max(MIN_POOL_CELLS));
        cells.sort_unstable();
    }
    in_squares(level, cells)
}

/// The cells of a flood in `room`: all its floor, with the doorways that the steps are in. Where
/// stairs, curves or things on the floor forbid that, the cells round those and the doors stay dry.
pub(super) fn flood(level: &Level, room: &Room) -> Vec<Cell> {
    let free = free_cells(level, room);
    let whole = (free.len() == room.cells.len()).then(|| match level.is_cave(room.center) {
        true => Some(room.cells.clone()),
        false => relief::sunken_cells(level, room),
    });
    whole.flatten().unwrap_or_else(|| in_squares(level, off_the_doors(level, room, free)))
}

/// Levels the floor of a room, and sinks `cells`. The caller must then call [`settle`].
pub(super) fn pour(level: &mut Level, room: RoomId, cells: Vec<Cell>, wet: &mut Vec<Cell>) {
    if !cells.is_empty() {
        for cell in level[room].cells.clone() {
            level.set_floor_height(cell, 0);
        }
        if !level.is_cave(level[room].center) {
            cells.iter().for_each(|&cell| _ = level.set_floor_height(cell, BED));
        }
        wet.extend(cells);
    }
}

/// Adds the cells that have been poured to the level's water, all at once.
pub(super) fn settle(level: &mut Level, wet: Vec<Cell>) {
    level.water.extend(wet);
    level.water.sort_unstable();
    level.water.dedup();
}

/// `cells`, which are sorted, without those whose steps would meet a wall that is not straight.
pub(super) fn off_curves(level: &Level, mut cells: Vec<Cell>) -> Vec<Cell> {
    let is_bent = |at: &Vertex| level.outline().is_bent(*at);
    let mut wet = BTreeSet::from_iter(cells.iter().copied());
    let mut pending = Vec::from_iter(cells.iter().copied().filter(|&cell| !level.is_cave(cell)));
    while let Some(cell) = pending.pop() {
        let touched = || Vertex::around(cell).into_iter().filter(is_bent).flat_map(Vertex::cells);
        if touched().any(|next| level.is_floor(next) && !wet.contains(&next)) && wet.remove(&cell) {
            pending.extend(touched());
        }
    }
    cells.retain(|cell| wet.contains(cell));
    cells
}

/// The cells of `room` that may be wet: none has anything on it, or is by the entrance or stairs.
/// There are none if the room's floor cannot be levelled.
fn free_cells(level: &Level, room: &Room) -> BTreeSet<Cell> {
    let is_level = |cell: Cell| level.floor_height(cell) == 0;
    let may_level = room.cells.iter().all(|&cell| is_level(cell))
        || level.ways_into(room).all(|way| is_level(way.cell));
    let mut free = BTreeSet::from_iter(room.cells.iter().copied().filter(|_| may_level));
    let landings = level.flights().iter().flat_map(|flight| flight.cells().chain([flight.landing]));
    let start = (room.role == RoomRole::Start).then_some(room.center);
    let entrance = start.and_then(|_| Some(level.entrance()?.cell));
    let around = landings.chain(entrance).flat_map(|cell| Region::from(cell).grown(1).cells());
    let things = (level.keys().iter().map(|key| key.cell))
        .chain(level.props().iter().map(|prop| prop.cell))
        .chain(start);
    for cell in around.chain(things) {
        free.remove(&cell);
    }
    free
}

fn off_the_doors(level: &Level, room: &Room, mut free: BTreeSet<Cell>) -> Vec<Cell> {
    for cell in level.ways_into(room).flat_map(|way| Region::from(way.beyond()).grown(1).cells()) {
        free.remove(&cell);
    }
    free.into_iter().collect()
}

/// Those of the sorted `cells` that are in a 2x2 square of them, and off the curves.
fn in_squares(level: &Level, mut cells: Vec<Cell>) -> Vec<Cell> {
    loop {
        let before = cells.len();
        let all = off_curves(level, cells);
        let square = |&min: &Cell| Region { min, max: min.offset(1, 1) };
        let is_wet = |square: &Region| square.cells().all(|cell| all.binary_search(&cell).is_ok());
        let kept =
            BTreeSet::from_iter(all.iter().map(square).filter(is_wet).flat_map(Region::cells));
        cells = kept.into_iter().collect();
        if cells.len() == before {
            return cells;
        }
    }
}
