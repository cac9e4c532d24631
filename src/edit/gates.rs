//! Adding and removing gates, and moving the start and boss roles.

use std::collections::BTreeSet;

use super::EditError;
use super::change::{Change, Changes};
use crate::layout::{Cell, Facing, Gate, GateKind, KeyId, Layout, RoomId, RoomRole, Side};

/// A gate on one of the sides of `cell`: its own before a neighbour's.
pub(super) fn at(layout: &Layout, cell: Cell) -> Option<Gate> {
    let gates = Facing::ALL.into_iter().filter_map(|facing| layout.gate_on(cell.side(facing)));
    gates.min_by_key(|gate| gate.cell != cell).copied()
}

/// Whether floor runs through `cell` in the direction `along`, with a wall on both flanks.
pub(super) fn is_passage(layout: &Layout, cell: Cell, along: Facing) -> bool {
    [along, along.opposite()].into_iter().all(|to| layout.is_way(cell.side(to)))
        && [along.left(), along.right()].into_iter().all(|to| layout.has_wall(cell.side(to)))
}

pub(super) fn toggle(changes: &mut Changes, cell: Cell) -> Result<(), EditError> {
    match at(changes.layout(), cell) {
        Some(gate) => remove(changes, gate),
        None => put(changes, fitting(changes.layout(), cell)?),
    }
    Ok(())
}

pub(super) fn toggle_secret(changes: &mut Changes, cell: Cell) -> Result<(), EditError> {
    let gate = at(changes.layout(), cell).map_or_else(|| fitting(changes.layout(), cell), Ok)?;
    let kind = match (gate.kind, gate.key) {
        (GateKind::Boss, _) => return Err(EditError::BossGate(gate.cell)),
        (GateKind::Secret, Some(_)) => GateKind::Locked,
        (GateKind::Secret, None) => GateKind::Door,
        _ => GateKind::Secret,
    };
    put(changes, Gate::new(gate.side(), kind, gate.key));
    Ok(())
}

/// The gate that suits `cell`, which has none.
fn fitting(layout: &Layout, cell: Cell) -> Result<Gate, EditError> {
    let role = |cell| layout.room_at(cell).map(|room| room.role);
    let worth_guarding = |side: &Side| match role(side.beyond()) {
        Some(RoomRole::Boss) => 4,
        Some(RoomRole::Treasure) => 3,
        Some(RoomRole::Plain) => 2,
        Some(RoomRole::Start) => 1,
        None => 0,
    };
    let side = Facing::ALL
        .into_iter()
        .filter(|&along| is_passage(layout, cell, along))
        .map(|along| cell.side(along))
        .max_by_key(worth_guarding)
        .ok_or(EditError::NotAPassage(cell))?;
    let has_gate = |&next: &Cell| at(layout, next).is_some_and(|gate| gate.cell == next);
    if let Some(next) = cell.neighbours().into_iter().find(has_gate) {
        return Err(EditError::NextToGate(next));
    }
    let boss = Some(RoomRole::Boss);
    Ok(if role(side.beyond()) == boss && role(cell) != boss {
        Gate::new(side, GateKind::Boss, boss_key(layout))
    } else {
        Gate::new(side, GateKind::Door, None)
    })
}

/// Removes `gate`, and its key if that opens nothing else.
pub(super) fn remove(changes: &mut Changes, gate: Gate) {
    changes.make(Change::Gate(gate.side(), None));
    if let Some(id) = gate.key {
        remove_if_unused(changes, id);
    }
}

/// Removes a key, and unlocks its gates.
pub(super) fn remove_lock(changes: &mut Changes, id: KeyId) {
    for gate in select(changes, |gate| gate.key == Some(id)) {
        let kind = if gate.kind == GateKind::Locked { GateKind::Door } else { gate.kind };
        put(changes, Gate::new(gate.side(), kind, None));
    }
    changes.make(Change::Key(id, None));
}

pub(super) fn set_start(changes: &mut Changes, id: RoomId) {
    let layout = changes.layout();
    let old = layout.start_room().map(|room| room.id);
    match (layout.rooms()[id.index()].role, old) {
        (RoomRole::Start, _) => return,
        (RoomRole::Boss, Some(old)) => return set_boss(changes, old),
        (RoomRole::Boss, None) => move_boss_gates(changes, None),
        (_, Some(old)) => changes.make(Change::Role(old, RoomRole::Plain)),
        (_, None) => {}
    }
    changes.make(Change::Role(id, RoomRole::Start));
}

/// On the boss room itself, this mends its gates.
pub(super) fn set_boss(changes: &mut Changes, id: RoomId) {
    let layout = changes.layout();
    let role = layout.rooms()[id.index()].role;
    if role != RoomRole::Boss {
        if let Some(old) = layout.boss_room().map(|room| room.id) {
            let left = if role == RoomRole::Start { role } else { RoomRole::Plain };
            changes.make(Change::Role(old, left));
        }
        changes.make(Change::Role(id, RoomRole::Boss));
    }
    move_boss_gates(changes, Some(id));
}

/// Puts a boss gate on each way into `room`, and turns all other boss gates into doors. The boss
/// key goes on working, unless it would be shut in.
fn move_boss_gates(changes: &mut Changes, room: Option<RoomId>) {
    let layout = changes.layout();
    let old_key = boss_key(layout);
    let guarded = room.and_then(|id| layout.room(id));
    let ways_in: BTreeSet<Side> = guarded.into_iter().flat_map(|it| layout.ways_into(it)).collect();
    let shut_in = |id: KeyId| {
        let lies = layout.keys().iter().find(|key| key.id == id);
        lies.is_none_or(|key| layout.room_at(key.cell).map(|room| room.id) == room)
    };
    let key = old_key.filter(|&id| !shut_in(id));
    for gate in
        select(changes, |gate| gate.kind == GateKind::Boss && !ways_in.contains(&gate.side()))
    {
        put(changes, Gate::new(gate.side(), GateKind::Door, None));
    }
    let mut freed = Vec::from_iter(old_key);
    for &side in &ways_in {
        // No second gate in a doorway, nor back to back with it.
        let cells = [side.beyond(), side.cell, side.cell.step(side.facing.opposite())];
        for near in cells.into_iter().flat_map(|cell| Facing::ALL.map(|facing| cell.side(facing))) {
            let standing = changes.layout().gate_on(near).filter(|gate| gate.side() == near);
            if let Some(&gate) = standing
                && (gate.kind, gate.key) != (GateKind::Boss, key)
            {
                freed.extend(gate.key);
                changes.make(Change::Gate(near, None));
            }
        }
        if changes.layout().gate_on(side).is_none() {
            put(changes, Gate::new(side, GateKind::Boss, key));
        }
    }
    freed.into_iter().for_each(|id| remove_if_unused(changes, id));
}

fn boss_key(layout: &Layout) -> Option<KeyId> {
    layout.gates().iter().filter(|gate| gate.kind == GateKind::Boss).find_map(|gate| gate.key)
}

fn remove_if_unused(changes: &mut Changes, id: KeyId) {
    if changes.layout().gates().iter().all(|gate| gate.key != Some(id)) {
        changes.make(Change::Key(id, None));
    }
}

fn select(changes: &Changes, wanted: impl Fn(&Gate) -> bool) -> Vec<Gate> {
    changes.layout().gates().iter().copied().filter(wanted).collect()
}

fn put(changes: &mut Changes, gate: Gate) {
    changes.make(Change::Gate(gate.side(), Some(gate)));
}
