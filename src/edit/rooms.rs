//! Keeps rooms up to date as floor is painted and walls are drawn: widens, creates and splits them.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::change::{Change, Changes};
use crate::layout::{Boundary, Cell, Facing, Level, Region, Room, RoomId, RoomRole, most_central};

/// Grows rooms into the `painted` cells, which are still rock. Returns the room of each cell taken.
pub(super) fn widen(level: &Level, painted: &BTreeSet<Cell>) -> BTreeMap<Cell, RoomId> {
    let mut joined = BTreeMap::new();
    let mut waiting: VecDeque<Cell> = painted.iter().copied().collect();
    while let Some(cell) = waiting.pop_front() {
        let owner = |cell| joined.get(&cell).copied().or_else(|| Some(level.room_at(cell)?.id));
        let broad_side = |facing: Facing| {
            let next = cell.step(facing);
            let beside = [facing.left(), facing.right()].map(|along| owner(next.step(along)));
            owner(next).filter(|&id| beside.contains(&Some(id)))
        };
        let keeps_clear = |id: &RoomId| {
            let mut around = square(cell).cells();
            around.all(|near| owner(near).map_or(!level.is_floor(near), |owner| owner == *id))
        };
        if !joined.contains_key(&cell)
            && let Some(id) = Facing::ALL.into_iter().find_map(broad_side).filter(keeps_clear)
        {
            joined.insert(cell, id);
            let around = square(cell).cells();
            waiting.extend(around.filter(|near| painted.contains(near)));
        }
    }
    joined
}

/// Floor that is three cells wide is a room, as in a text map. Each 3x3 square of floor with a
/// `painted` cell in it joins the room that it overlaps, or else starts a new one.
pub(super) fn claim_broad_floor(changes: &mut Changes, painted: &BTreeSet<Cell>) {
    let near = painted.iter().flat_map(|&cell| square(cell).cells());
    let level = changes.level();
    let mut middles: BTreeSet<Cell> = near.filter(|&cell| is_unclaimed(level, cell)).collect();
    // Existing rooms grow before new ones are made.
    let is_in_room =
        |middle: &Cell| square(*middle).cells().any(|cell| level.room_at(cell).is_some());
    let (overlapping, apart): (Vec<_>, Vec<_>) = middles.iter().copied().partition(is_in_room);
    for first in overlapping.into_iter().chain(apart) {
        if !middles.remove(&first) {
            continue;
        }
        let level = changes.level();
        let owner = square(first).cells().find_map(|cell| Some(level.room_at(cell)?.id));
        let cells = spread(level, first, owner, &mut middles);
        let Some(center) = most_central(&cells) else { continue };
        let id = owner.unwrap_or(level.next_room_id());
        if owner.is_none() {
            let room = Room::new(id, RoomRole::Plain, center, Vec::new());
            changes.make(Change::AddRoom(room));
        }
        changes.make(Change::Join(id, cells));
    }
}

/// Splits the rooms that hold these cells where walls and gates divide them. The part with the
/// centre keeps the id. Each other part becomes a plain room or, if one cell wide, corridor.
/// Returns those strips of corridor.
pub(super) fn divide(
    changes: &mut Changes,
    cells: impl IntoIterator<Item = Cell>,
) -> Vec<Vec<Cell>> {
    let (level, mut strips) = (changes.level(), Vec::new());
    let ids = cells.into_iter().filter_map(|cell| Some(level.room_at(cell)?.id));
    for id in BTreeSet::from_iter(ids) {
        for part in parts_of(changes.level(), id).into_iter().skip(1) {
            let level = changes.level();
            let is_broad = part.iter().any(|&cell| level.is_open_floor(cell));
            let new = level.next_room_id();
            changes.make(Change::Leave(id, part.clone()));
            if let Some(center) = most_central(&part).filter(|_| is_broad) {
                let room = Room::new(new, RoomRole::Plain, center, Vec::new());
                changes.make(Change::AddRoom(room));
                changes.make(Change::Join(new, part));
            } else {
                strips.push(part);
            }
        }
    }
    strips
}

/// The connected parts of a room, beginning with the one that has its centre.
fn parts_of(level: &Level, id: RoomId) -> Vec<Vec<Cell>> {
    let room = &level[id];
    let mut left = BTreeSet::from_iter(room.cells.iter().copied());
    let mut parts = Vec::new();
    while let Some(first) = left.take(&room.center).or_else(|| left.pop_first()) {
        let mut part = vec![first];
        level.flood([first], |side| {
            let joins = level.gate_on(side).is_none() && left.remove(&side.beyond());
            part.extend(joins.then_some(side.beyond()));
            joins
        });
        part.sort_unstable();
        parts.push(part);
    }
    parts
}

/// Flood-fills overlapping 3x3 squares from the one around `first`, and returns their corridor
/// cells in reading order. The middles of the squares are removed from `unseen`.
fn spread(
    level: &Level,
    first: Cell,
    owner: Option<RoomId>,
    unseen: &mut BTreeSet<Cell>,
) -> Vec<Cell> {
    let is_other = |cell| level.room_at(cell).is_some_and(|room| Some(room.id) != owner);
    // A cell of corridor is left between two rooms, where a gate can stand.
    let is_free =
        |&cell: &Cell| level.room_at(cell).is_none() && !square(cell).cells().any(is_other);
    let mut cells = BTreeSet::new();
    let mut waiting = vec![first];
    while let Some(middle) = waiting.pop() {
        if !square(middle).cells().any(is_other) {
            cells.extend(square(middle).cells().filter(is_free));
            waiting.extend(square(middle).grown(1).cells().filter(|next| unseen.remove(next)));
        }
    }
    cells.into_iter().collect()
}

/// The three by three cells around `middle`.
fn square(middle: Cell) -> Region {
    Region::from(middle).grown(1)
}

/// Whether the square around `middle` is all floor, with nothing across it and some corridor in it.
fn is_unclaimed(level: &Level, middle: Cell) -> bool {
    let square = square(middle);
    let sides = square.cells().flat_map(|cell| [cell.side(Facing::East), cell.side(Facing::South)]);
    let mut inner = sides.filter(|side| square.contains(side.beyond()));
    square.cells().any(|cell| level.room_at(cell).is_none())
        && inner.all(|side| level.boundary(side) == Boundary::Open)
}
