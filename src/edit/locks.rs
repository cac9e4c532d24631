//! Locks a gate, and lays its key where a player can fetch it first.

use super::change::Change;
use super::transaction::Transaction;
use super::{EditError, gates};
use crate::layout::{Gate, GateKind, KeyId, Layout, Level, Place, PlaceSet, RoomRole, Side};

pub(super) fn lock(
    transaction: &mut Transaction,
    level: usize,
    side: Side,
) -> Result<(), EditError> {
    let layout = &*transaction.layout;
    let gate = *layout[level].gate_on(side).ok_or(EditError::NoGate(side))?;
    if gate.key.is_some() {
        return Ok(());
    }
    let is_free = |id: &KeyId| !layout.iter().any(|level| level.has_key(*id));
    let id = (0..).map(KeyId).find(is_free).expect("there are fewer keys than ids");
    let place = place_for_key(layout, level, &gate).ok_or(EditError::NoGate(side))?;
    let kind = if gate.kind == GateKind::Door { GateKind::Locked } else { gate.kind };
    let first = Gate { cell: gate.first_side().cell, ..gate.changed_to(kind, Some(id)) };
    transaction.change(place.level, |changes| changes.make(Change::Key(id, Some(place.cell))));
    transaction.change(level, |changes| gates::put(changes, first.row(gate.width())));
    Ok(())
}

/// The middle of the room furthest from `gate` of those that can be reached without it. Rooms with no
/// key yet come first, and the start last.
fn place_for_key(layout: &Layout, level: usize, gate: &Gate) -> Option<Place> {
    let start = layout.start()?;
    let reached = reach_without(layout, start, level, gate);
    let rooms = layout
        .iter()
        .enumerate()
        .flat_map(|(index, own)| own.rooms().iter().map(move |room| (index, room)));
    let within_reach = rooms.filter(|(index, room)| reached.contains(room.center.on(*index)));
    let best = within_reach.max_by_key(|&(index, room)| {
        let has_key =
            layout[index].keys().iter().any(|key| room.cells.binary_search(&key.cell).is_ok());
        let steps = room.center.x.abs_diff(gate.cell.x) + room.center.y.abs_diff(gate.cell.y);
        (room.role != RoomRole::Boss, room.role != RoomRole::Start, !has_key, index == level, steps)
    });
    Some(best.map_or(start, |(index, room)| room.center.on(index)))
}

/// Where a player gets who picks up keys, but opens neither `shut` nor a secret or a boss gate.
fn reach_without(layout: &Layout, start: Place, level: usize, shut: &Gate) -> PlaceSet {
    let (mut played, mut held) = (layout.clone(), Vec::new());
    loop {
        for (index, gate) in layout.gates_with_levels() {
            let is_shut = index == level && gate.first_side() == shut.first_side();
            let is_plain = gate.kind != GateKind::Boss && !gate.is_secret() && !gate.is_one_way;
            played.set_gate_open(
                index,
                gate.side(),
                is_plain && !is_shut && gate.key.is_none_or(|key| held.contains(&key)),
            );
        }
        let reached = played.reachable_from(start);
        let keys_of = |(index, own): (usize, &Level)| {
            Vec::from_iter(
                own.keys()
                    .iter()
                    .filter(|key| reached.contains(key.cell.on(index)))
                    .map(|key| key.id),
            )
        };
        let found = Vec::from_iter(layout.iter().enumerate().flat_map(keys_of));
        if found == held {
            return reached;
        }
        held = found;
    }
}
