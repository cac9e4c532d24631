//! Adding and removing gates, and moving the start and boss roles.

use std::collections::BTreeSet;
use std::ops::Range;

use super::EditError;
use super::change::{Change, Changes};
use crate::layout::{
    BuildError, Cell, Facing, Gate, GateKind, KeyId, Level, MAX_GATE_WIDTH, RoomId, RoomRole, Side,
    widest_of,
};

/// A gate on one of the sides of `cell`, preferring one whose doorway is `cell`.
pub(super) fn at(level: &Level, cell: Cell) -> Option<Gate> {
    let gates = cell.sides().into_iter().filter_map(|side| level.gate_on(side));
    gates.min_by_key(|gate| gate.cell != cell).copied()
}

/// Whether floor runs through `cell` in the direction `along`, with a wall on both flanks.
pub(super) fn is_passage(level: &Level, cell: Cell, along: Facing) -> bool {
    [along, along.opposite()].into_iter().all(|to| level.is_passable(cell.side(to)))
        && [along.left(), along.right()].into_iter().all(|to| level.has_wall(cell.side(to)))
}

pub(super) fn toggle(changes: &mut Changes, cell: Cell) -> Result<(), EditError> {
    match at(changes.level(), cell) {
        Some(gate) => remove(changes, gate),
        None => put(changes, [for_passage(changes.level(), cell)?]),
    }
    Ok(())
}

pub(super) fn toggle_secret(changes: &mut Changes, cell: Cell) -> Result<(), EditError> {
    let gate = at(changes.level(), cell).map_or_else(|| for_passage(changes.level(), cell), Ok)?;
    let kind = match (gate.kind, gate.key) {
        (GateKind::Boss, _) => return Err(EditError::BossGate(gate.cell)),
        (GateKind::Secret, Some(_)) => GateKind::Locked,
        (GateKind::Secret, None) => GateKind::Door,
        _ => GateKind::Secret,
    };
    let first = Gate { cell: gate.first_side().cell, ..gate.changed_to(kind, gate.key) };
    put(changes, first.row(gate.width()));
    Ok(())
}

pub(super) fn set(changes: &mut Changes, new: Gate) -> Result<(), EditError> {
    let level = changes.level();
    let old = *level.gate_on(new.side()).ok_or(EditError::NoGate(new.side()))?;
    // With stairs to another level, the key may be there.
    let is_alone = level.flights().iter().all(|flight| !flight.is_joined);
    if let Some(id) = new.key.filter(|&id| is_alone && !level.has_key(id)) {
        return Err(BuildError::NoSuchKey(id).into());
    }
    let first =
        if new.facing == old.facing { old.first_side() } else { old.first_side().flipped() };
    let row = Vec::from_iter(Gate { cell: first.cell, ..new }.row(old.width()));
    if !row.contains(&old) {
        clear(changes, old);
        put(changes, row);
    }
    Ok(())
}

/// A new gate for the passage at `cell`, which has none.
fn for_passage(level: &Level, cell: Cell) -> Result<Gate, EditError> {
    let side = Facing::ALL
        .into_iter()
        .filter(|&along| is_passage(level, cell, along))
        .filter(|&along| !level.is_flight(cell) && !level.is_flight(cell.step(along)))
        .map(|along| cell.side(along))
        .max_by_key(|side| importance(level, *side))
        .ok_or(EditError::NotAPassage(cell))?;
    let has_gate = |&next: &Cell| at(level, next).is_some_and(|gate| gate.cell == next);
    match cell
        .sides()
        .into_iter()
        .filter(|&side| level.is_passable(side))
        .map(Side::beyond)
        .find(has_gate)
    {
        Some(next) => Err(EditError::NextToGate(next)),
        None => Ok(guarding(level, side)),
    }
}

/// A new gate for `side`, facing the more important of its two rooms.
pub(super) fn for_side(level: &Level, side: Side) -> Gate {
    let better = std::cmp::max_by_key(side.flipped(), side, |side| importance(level, *side));
    guarding(level, better)
}

/// A new gate on `side`: a boss gate if that leads into the boss room, and otherwise a door.
pub(super) fn guarding(level: &Level, side: Side) -> Gate {
    let is_boss = |cell| level.room_at(cell).is_some_and(|room| room.role == RoomRole::Boss);
    if is_boss(side.beyond()) && !is_boss(side.cell) {
        Gate::new(side, GateKind::Boss, boss_key(level))
    } else {
        Gate::new(side, GateKind::Door, None)
    }
}

fn importance(level: &Level, side: Side) -> u8 {
    match level.room_at(side.beyond()).map(|room| room.role) {
        Some(RoomRole::Boss) => 4,
        Some(RoomRole::Treasure) => 3,
        Some(RoomRole::Plain) => 2,
        Some(RoomRole::Start) => 1,
        None => 0,
    }
}

/// Removes `gate` in its whole width, and its key if that opens nothing else.
pub(super) fn remove(changes: &mut Changes, gate: Gate) {
    clear(changes, gate);
    remove_if_unused(changes, gate.key);
}

/// Removes any gate from `side`. What is left of a wide one stays, narrower.
pub(super) fn cut_out(changes: &mut Changes, side: Side) {
    let Some(&gate) = changes.level().gate_on(side) else { return };
    changes.make(Change::Gate(gate.side(), None));
    put_row(changes, gate, 0..gate.place);
    put_row(changes, gate, gate.place + 1..gate.width);
    remove_if_unused(changes, gate.key);
}

/// Splits any wide gate that a wall on `side` would meet in the middle.
pub(super) fn split_at_ends(changes: &mut Changes, side: Side) {
    for [one, _, other] in side.meeting() {
        let level = changes.level();
        if let Some((&one, &other)) = level.gate_on(one).zip(level.gate_on(other))
            && one.first_side() == other.first_side()
        {
            let seam = one.place.max(other.place);
            put_row(changes, one, 0..seam);
            put_row(changes, one, seam..one.width);
        }
    }
}

/// Makes a separate gate of these `places` of a wide one.
fn put_row(changes: &mut Changes, wide: Gate, places: Range<u8>) {
    let cell = wide.first_side().along(places.start.into()).cell;
    put(changes, Gate { cell, ..wide }.row(places.len() as u8));
}

/// Removes a key, and unlocks its gates.
pub(super) fn remove_lock(changes: &mut Changes, id: KeyId) {
    let locked = select(changes, |gate| gate.key == Some(id));
    put(changes, locked.map(|gate| gate.changed_to(unlocked(gate.kind), None)));
    changes.make(Change::Key(id, None));
}

pub(super) fn unlocked(kind: GateKind) -> GateKind {
    if kind == GateKind::Locked { GateKind::Door } else { kind }
}

pub(super) fn set_start(changes: &mut Changes, id: RoomId) {
    let level = changes.level();
    let old = level.start_room().map(|room| room.id);
    match (level[id].role, old) {
        (RoomRole::Start, _) => return,
        (RoomRole::Boss, Some(old)) => return set_boss(changes, old),
        (RoomRole::Boss, None) => move_boss_gates(changes, None),
        (_, Some(old)) => changes.make(Change::Role(old, RoomRole::Plain)),
        (_, None) => {}
    }
    changes.make(Change::Role(id, RoomRole::Start));
}

/// If the room is already the boss room, this repairs its gates.
pub(super) fn set_boss(changes: &mut Changes, id: RoomId) {
    let level = changes.level();
    let role = level[id].role;
    if role != RoomRole::Boss {
        if let Some(old) = level.boss_room().map(|room| room.id) {
            let left = if role == RoomRole::Start { role } else { RoomRole::Plain };
            changes.make(Change::Role(old, left));
        }
        changes.make(Change::Role(id, RoomRole::Boss));
    }
    move_boss_gates(changes, Some(id));
}

/// Makes the room that has `role` plain, because a room on another level has taken the role.
pub(super) fn clear_role(changes: &mut Changes, role: RoomRole) {
    let Some(room) = changes.level().rooms().iter().find(|room| room.role == role) else { return };
    changes.make(Change::Role(room.id, RoomRole::Plain));
    if role == RoomRole::Boss {
        move_boss_gates(changes, None);
    }
}

/// Puts a boss gate on each way into `room`, and turns all other boss gates into doors. The new
/// gates need the old boss key, unless that key is inside the room.
fn move_boss_gates(changes: &mut Changes, room: Option<RoomId>) {
    let level = changes.level();
    let old_key = boss_key(level);
    let guarded = room.and_then(|id| level.room(id));
    let ways_in = BTreeSet::from_iter(guarded.iter().flat_map(|room| level.ways_to_seal(room)));
    let shut_in = |id: KeyId| {
        let lies = level.keys().iter().find(|key| key.id == id);
        // A key that is not found is on another level.
        lies.is_some_and(|key| level.room_at(key.cell).map(|room| room.id) == room)
    };
    let key = old_key.filter(|&id| !shut_in(id));
    let is_in_place = |gate: &Gate| gate.sides().all(|side| ways_in.contains(&side));
    let misplaced = select(changes, |gate| gate.kind == GateKind::Boss && !is_in_place(gate));
    put(changes, misplaced.map(|gate| gate.changed_to(GateKind::Door, None)));
    let mut freed = Vec::from_iter(old_key);
    let clashing = ways_in.iter().flat_map(|&way| clashing_sides(changes.level(), way));
    for near in Vec::from_iter(clashing) {
        let standing = changes.level().gate_on(near).filter(|gate| gate.side() == near);
        if let Some(&gate) = standing.filter(|gate| (gate.kind, gate.key) != (GateKind::Boss, key))
        {
            freed.extend(gate.key);
            clear(changes, gate);
        }
    }
    for &way in &ways_in {
        let level = changes.level();
        let is_bare = |side: Side| ways_in.contains(&side) && level.gate_on(side).is_none();
        let joins = |steps: &i32| {
            is_bare(way.along(*steps)) && level.can_span_next_side(way.along(steps - 1))
        };
        if is_bare(way) {
            let in_row = 1 + (1..=i32::from(MAX_GATE_WIDTH) + 1).take_while(joins).count() as u8;
            let gate = Gate::new(way, GateKind::Boss, key);
            put(changes, gate.row(widest_of(in_row)));
            split_at_ends(changes, way);
        }
    }
    remove_if_unused(changes, freed);
}

/// The sides where a gate would clash with one on `way`: in its doorway, or back to back with it.
fn clashing_sides(level: &Level, way: Side) -> Vec<Side> {
    if level.is_among_partitions(way) {
        return vec![way, way.flipped()];
    }
    let cells = [way.beyond(), way.cell, way.cell.step(way.facing.opposite())];
    cells.into_iter().flat_map(Cell::sides).collect()
}

fn boss_key(level: &Level) -> Option<KeyId> {
    level.gates().iter().filter(|gate| gate.kind == GateKind::Boss).find_map(|gate| gate.key)
}

fn remove_if_unused(changes: &mut Changes, keys: impl IntoIterator<Item = KeyId>) {
    for id in keys {
        if changes.level().gates().iter().all(|gate| gate.key != Some(id)) {
            changes.make(Change::Key(id, None));
        }
    }
}

fn select(changes: &Changes, wanted: impl Fn(&Gate) -> bool) -> std::vec::IntoIter<Gate> {
    Vec::from_iter(changes.level().gates().iter().copied().filter(wanted)).into_iter()
}

pub(super) fn put(changes: &mut Changes, gates: impl IntoIterator<Item = Gate>) {
    changes.make_all(gates.into_iter().map(|gate| Change::Gate(gate.side(), Some(gate))));
}

fn clear(changes: &mut Changes, gate: Gate) {
    changes.make_all(gate.sides().map(|side| Change::Gate(side, None)));
}
