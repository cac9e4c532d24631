//! Turns an imported map's doors, each on a cell or a side, into gates that face what they guard.

use std::collections::BTreeSet;

use super::parsed::{Depth, ParsedMap};
use crate::layout::{Cell, Gate, GateKind, KeyId, Level, Side};

#[derive(Clone, Copy)]
pub(super) struct Door {
    pub kind: GateKind,
    pub key: Option<KeyId>,
}

/// Resolves a door that a file gives two kinds: the more special kind wins.
pub(super) fn more_special(a: GateKind, b: GateKind) -> GateKind {
    std::cmp::max_by_key(a, b, |kind| match kind {
        GateKind::Door => 0,
        GateKind::Portcullis => 1,
        GateKind::Locked => 2,
        GateKind::Boss => 3,
        GateKind::Secret => 4,
    })
}

/// The gates that the file gives, then one for each entrance to the boss room, then one for every
/// other door. `level` already has the map's floor and rooms.
pub(super) fn place(level: &Level, map: &ParsedMap, depth: Depth) -> Vec<Gate> {
    let mut gates = map.gates.clone();
    if let Some(room) = level.boss_room().filter(|_| !map.is_finished && depth == Depth::Lowest) {
        let door = |way: Side| map.side_doors.get(&way.canonical()).or(map.doors.get(&way.cell));
        gates.extend(level.ways_into(room).map(|way| boss_gate(way, door(way))));
    }
    let gated: BTreeSet<Cell> = gates.iter().map(|gate| gate.cell).collect();
    let mut taken: BTreeSet<Side> = gates.iter().map(|gate| gate.side().flipped()).collect();
    let steps = level.steps_from_start();
    let mut turned = BTreeSet::new();
    for (&side, door) in &map.side_doors {
        if !taken.contains(&side) && !taken.contains(&side.flipped()) {
            // Face away from the start. The halves of a double door must agree, so the first
            // decides.
            let before = Some(side.along(-1)).filter(|before| map.side_doors.contains_key(before));
            let is_turned = before
                .map_or(steps[side.beyond()] < steps[side.cell], |before| turned.contains(&before));
            if is_turned {
                turned.insert(side);
            }
            taken.extend([side, side.flipped()]);
            let side = if is_turned { side.flipped() } else { side };
            gates.push(Gate::new(side, door.kind, door.key));
        }
    }
    for (&cell, door) in map.doors.iter().filter(|(cell, _)| !gated.contains(cell)) {
        let is_shut = |side: &Side| level.has_wall(*side) || map.doors.contains_key(&side.beyond());
        let flanks = |side: Side| [side.facing.left(), side.facing.right()].map(|to| cell.side(to));
        let free = cell
            .sides()
            .into_iter()
            .filter(|side| level.is_passable(*side) && !taken.contains(side));
        // A gate keeps the walls that run from it straight, which would dent a round room.
        let dents_a_room = |side: Side| {
            let [[.., left], [.., right]] = side.meeting();
            map.shapes.mouths.contains(&side.beyond())
                && (level.has_wall(left) || level.has_wall(right))
        };
        // Prefer a side across the passage, then one toward a room, then one away from the start.
        let best = free.max_by_key(|&side| {
            let walls = flanks(side).into_iter().filter(is_shut).count();
            (
                walls,
                !dents_a_room(side),
                level.room_at(side.beyond()).is_some(),
                steps[side.beyond()],
            )
        });
        if let Some(side) = best {
            taken.insert(side.flipped());
            gates.push(Gate::new(side, door.kind, door.key));
        }
    }
    gates
}

/// A boss gate keeps the lock or the secret of the door whose place it takes.
fn boss_gate(way: Side, door: Option<&Door>) -> Gate {
    let door = door.filter(|door| door.kind != GateKind::Portcullis || door.key.is_some());
    let gate = door.map_or(Gate::new(way, GateKind::Boss, None), |d| Gate::new(way, d.kind, d.key));
    Gate { kind: GateKind::Boss, was_secret: gate.is_secret(), ..gate }
}
