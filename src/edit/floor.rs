//! Painting and erasing floor.

use std::collections::{BTreeMap, BTreeSet};

use super::change::{Change, Changes};
use super::{EditError, design, gates, relief, rooms, walls};
use crate::layout::{Cell, Facing, PartitionKind, Region, RoomId, Side, SizeError, most_central};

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
    for (id, cells) in by_room(joined) {
        changes.make(Change::Join(id, cells));
    }
    for side in cells.iter().flat_map(|cell| Facing::ALL.map(|facing| cell.side(facing))) {
        let (level, nook) = (changes.level(), side.beyond());
        // A tunnel's first cell widened the room. Now that it leads on, it is the doorway.
        if let (None, Some(room)) = (level.room_at(side.cell), level.room_at(nook))
            && gates::is_passage(level, nook, side.facing)
            && gates::at(level, nook).is_none()
            && room.center != nook
        {
            changes.make(Change::Leave(room.id, vec![nook]));
        }
    }
    rooms::claim_broad_floor(changes, &cells);
    Ok(())
}

/// Makes corridor of the one cell of rock behind `wall`. Partitions keep it from other floor on its
/// flanks, unless that is a doorway like it.
pub(super) fn dig_doorway(changes: &mut Changes, wall: Side) {
    let doorway = wall.beyond();
    changes.make(Change::Floor(vec![doorway], true));
    for flank in [wall.facing.left(), wall.facing.right()].map(|facing| doorway.side(facing)) {
        let level = changes.level();
        let is_doorway = level.gate_on(flank.beyond().side(wall.facing)).is_some();
        if level.is_way(flank) && !is_doorway {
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
    // The neighbours nearly always answer, which saves searching the map.
    if !cells.iter().flat_map(|cell| cell.neighbours()).chain(level.floor_cells()).any(stays) {
        return Err(EditError::NoFloorLeft);
    }
    relief::clear(changes, &cells);
    let level = changes.level();
    let rooms = by_room(cells.iter().filter_map(|&cell| Some((cell, level.room_at(cell)?.id))));
    for &cell in &cells {
        Facing::ALL.into_iter().for_each(|facing| gates::cut_out(changes, cell.side(facing)));
        walls::erase_around(changes, cell);
        if changes.level().columns().binary_search(&cell).is_ok() {
            changes.make(Change::Column(cell, false));
        }
    }
    // Last first, since removing a room renumbers the last one.
    for (id, lost) in rooms.into_iter().rev() {
        shrink_room(changes, id, lost);
    }
    rescue_keys(changes, &cells, None);
    changes.make(Change::Floor(cells.clone(), false));
    // Those that are left were in corridors.
    design::rescue_notes(changes, &cells, |level, cell| {
        cell.neighbours().into_iter().find(|&next| level.is_floor(next))
    });
    Ok(())
}

fn shrink_room(changes: &mut Changes, id: RoomId, lost: Vec<Cell>) {
    changes.make(Change::Leave(id, lost.clone()));
    let room = &changes.level()[id];
    let mut center = room.center;
    if lost.contains(&center) {
        let Some(new) = most_central(&room.cells) else {
            design::rescue_notes(changes, &lost, |_, _| None);
            return changes.make(Change::RemoveRoom(id));
        };
        center = new;
        changes.make(Change::Center(id, center));
    }
    rescue_keys(changes, &lost, Some(center));
    design::rescue_notes(changes, &lost, |_, _| Some(center));
}

/// Moves the keys on the `lost` cells to `refuge` or, with none, does away with their locks.
fn rescue_keys(changes: &mut Changes, lost: &[Cell], refuge: Option<Cell>) {
    let keys = changes.level().keys().iter().filter(|key| lost.binary_search(&key.cell).is_ok());
    for id in keys.map(|key| key.id).collect::<Vec<_>>() {
        match refuge {
            Some(cell) => changes.make(Change::Key(id, Some(cell))),
            None => gates::remove_lock(changes, id),
        }
    }
}

fn by_room(cells: impl IntoIterator<Item = (Cell, RoomId)>) -> BTreeMap<RoomId, Vec<Cell>> {
    let mut rooms = BTreeMap::<_, Vec<_>>::new();
    cells.into_iter().for_each(|(cell, id)| rooms.entry(id).or_default().push(cell));
    rooms
}
