//! Painting and erasing floor.

use std::collections::{BTreeMap, BTreeSet};

use super::change::{Change, Changes};
use super::{EditError, design, gates, relief, rooms, walls};
use crate::layout::{Cell, PartitionKind, Region, RoomId, Shift, Side, SizeError, most_central};

pub(super) fn paint(changes: &mut Changes, mut cells: Vec<Cell>) -> Result<(), EditError> {
    let level = changes.level();
    cells.retain(|&cell| !level.is_floor(cell));
    let Some(&first) = cells.first() else { return Ok(()) };
    let inside = level.region().grown(-1);
    let cells: BTreeSet<_> = cells.into_iter().filter(|&cell| inside.contains(cell)).collect();
    if cells.is_empty() {
        return Err(EditError::OuterRing(first));
    }
    let joined = rooms::widen(level, &cells);
    changes.make(Change::Floor(cells.iter().copied().collect(), true));
    changes.make_all(by_room(joined).into_iter().map(|(id, cells)| Change::Join(id, cells)));
    for side in cells.iter().flat_map(|cell| cell.sides()) {
        let (level, nook) = (changes.level(), side.beyond());
        // A tunnel's first cell had joined the room. Now the tunnel goes on, so it is a doorway.
        if let (None, Some(room)) = (level.room_at(side.cell), level.room_at(nook))
            && gates::is_passage(level, nook, side.facing)
            && gates::at(level, nook).is_none()
            && room.center != nook
        {
            changes.make(Change::Leave(room.id, vec![nook]));
        }
    }
    rooms::claim_broad_floor(changes, &cells);
    extend_cave(changes, &cells);
    Ok(())
}

/// Makes cave of the `new` floor that opens onto a cave.
fn extend_cave(changes: &mut Changes, new: &BTreeSet<Cell>) {
    let mut pending = Vec::from_iter(new.iter().copied().filter(|_| changes.level().has_cave()));
    while let Some(cell) = pending.pop() {
        let level = changes.level();
        let leads_to_cave = |side: &Side| level.is_passable(*side) && level.is_cave(side.beyond());
        if !level.is_cave(cell) && cell.sides().iter().any(leads_to_cave) {
            changes.make(Change::Cave(cell, true));
            pending.extend(cell.neighbours().into_iter().filter(|next| new.contains(next)));
        }
    }
}

/// Digs out the one cell of rock behind `wall`. Partitions separate it from floor to its left and
/// right, unless that floor is another doorway.
pub(super) fn dig_doorway(changes: &mut Changes, wall: Side) {
    let doorway = wall.beyond();
    changes.make(Change::Floor(vec![doorway], true));
    for flank in [wall.facing.left(), wall.facing.right()].map(|facing| doorway.side(facing)) {
        let level = changes.level();
        let is_doorway = level.gate_on(flank.beyond().side(wall.facing)).is_some();
        if level.is_passable(flank) && !is_doorway {
            changes.make(Change::Partition(flank, Some(PartitionKind::Wall)));
        }
    }
}

pub(super) fn grow(changes: &mut Changes, wanted: Region) -> Result<(), EditError> {
    let map = changes.level().region();
    let bounds = map.union(wanted);
    let span = |min: i32, max: i32| u64::from(max.abs_diff(min)) + 1;
    SizeError::check(span(bounds.min.x, bounds.max.x), span(bounds.min.y, bounds.max.y))?;
    if bounds != map {
        changes.make(Change::Bounds(bounds));
    }
    Ok(())
}

pub(super) fn erase(changes: &mut Changes, mut cells: Vec<Cell>) -> Result<(), EditError> {
    let level = changes.level();
    cells.retain(|&cell| level.is_floor(cell));
    cells.sort_unstable();
    cells.dedup();
    if cells.is_empty() {
        return Ok(());
    }
    let stays = |cell: Cell| level.is_floor(cell) && cells.binary_search(&cell).is_err();
    // A neighbour nearly always stays, which saves searching the whole map.
    if !cells.iter().flat_map(|cell| cell.neighbours()).chain(level.floor_cells()).any(stays) {
        return Err(EditError::NoFloorLeft);
    }
    fill(changes, cells);
    Ok(())
}

/// Turns these floor cells, which are sorted, to rock.
pub(super) fn fill(changes: &mut Changes, cells: Vec<Cell>) {
    if cells.is_empty() {
        return;
    }
    strip(changes, &cells);
    let level = changes.level();
    let rooms = by_room(cells.iter().filter_map(|&cell| Some((cell, level.room_at(cell)?.id))));
    for (id, lost) in rooms {
        shrink_room(changes, id, lost);
    }
    move_keys(changes, &cells, None);
    changes.make(Change::Floor(cells.clone(), false));
    // The notes that are still on erased cells were in corridors.
    design::move_notes(changes, &cells, |level, cell| {
        cell.neighbours().into_iter().find(|&next| level.is_floor(next))
    });
}

/// Leaves nothing on these floor cells, which are sorted, or on their sides, but keys and notes.
pub(super) fn strip(changes: &mut Changes, cells: &[Cell]) {
    relief::clear(changes, cells);
    for &cell in cells {
        for side in cell.sides() {
            gates::cut_out(changes, side);
        }
        walls::erase(changes, cell.sides());
        if changes.level().columns().binary_search(&cell).is_ok() {
            changes.make_all([Change::ColumnShift(cell, Shift::NONE), Change::Column(cell, false)]);
        }
        if changes.level().is_cave(cell) {
            changes.make(Change::Cave(cell, false));
        }
    }
}

/// Makes a floor cell empty corridor.
pub(super) fn release(changes: &mut Changes, cell: Cell) {
    design::clear(changes, cell);
    if let Some(id) = changes.level().room_at(cell).map(|room| room.id) {
        shrink_room(changes, id, vec![cell]);
    }
}

/// Digs out these cells of rock, which are sorted, and parts them from any floor beside them.
pub(super) fn dig_apart(changes: &mut Changes, cells: &[Cell]) {
    let sides = cells.iter().flat_map(|cell| cell.sides());
    let walls = Vec::from_iter(sides.filter(|side| changes.level().is_floor(side.beyond())));
    changes.make_all((!cells.is_empty()).then(|| Change::Floor(cells.to_vec(), true)));
    changes
        .make_all(walls.into_iter().map(|side| Change::Partition(side, Some(PartitionKind::Wall))));
}

fn shrink_room(changes: &mut Changes, id: RoomId, lost: Vec<Cell>) {
    changes.make(Change::Leave(id, lost.clone()));
    let room = &changes.level()[id];
    let mut center = room.center;
    if lost.contains(&center) {
        let Some(new) = most_central(&room.cells) else {
            design::move_notes(changes, &lost, |_, _| None);
            return changes.make(Change::RemoveRoom(id));
        };
        center = new;
        changes.make(Change::Center(id, center));
    }
    move_keys(changes, &lost, Some(center));
    design::move_notes(changes, &lost, |_, _| Some(center));
}

/// Moves the keys on the `lost` cells to `destination` or, with `None`, removes their locks.
fn move_keys(changes: &mut Changes, lost: &[Cell], destination: Option<Cell>) {
    let keys = changes.level().keys().iter().filter(|key| lost.binary_search(&key.cell).is_ok());
    for id in keys.map(|key| key.id).collect::<Vec<_>>() {
        match destination {
            Some(cell) => changes.make(Change::Key(id, Some(cell))),
            None => gates::remove_lock(changes, id),
        }
    }
}

fn by_room(cells: impl IntoIterator<Item = (Cell, RoomId)>) -> BTreeMap<RoomId, Vec<Cell>> {
    let mut rooms = BTreeMap::<_, Vec<_>>::new();
    for (cell, id) in cells {
        rooms.entry(id).or_default().push(cell);
    }
    rooms
}
