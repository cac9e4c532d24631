//! From doors, which take a cell, to gates, which stand on one side of it.

use std::collections::{BTreeMap, BTreeSet};

use crate::layout::{Cell, Facing, Gate, GateKind, Grid, Layout, Side};

/// Gates every way into the boss room, then every other door. `steps` has each cell's distance
/// from the start.
pub(super) fn place(layout: &mut Layout, doors: &BTreeMap<Cell, GateKind>, steps: &Grid<u32>) {
    let ways = layout.boss_room().into_iter().flat_map(|room| layout.ways_into(room));
    let mut gates: Vec<_> = ways.map(|side| Gate::new(side, GateKind::Boss, None)).collect();
    let gated: BTreeSet<Cell> = gates.iter().map(|gate| gate.cell).collect();
    let mut taken: BTreeSet<Side> = gates.iter().map(|gate| gate.side().flipped()).collect();
    for (&cell, &kind) in doors.iter().filter(|(cell, _)| !gated.contains(cell)) {
        let is_wall = |cell| !layout.is_floor(cell) || doors.contains_key(&cell);
        let flanks = |side: Side| [side.facing.left(), side.facing.right()].map(|to| cell.step(to));
        let sides = Facing::ALL.map(|facing| cell.side(facing)).into_iter();
        let free = sides.filter(|side| layout.is_floor(side.beyond()) && !taken.contains(side));
        // Across the passage; then toward a room; then away from the start.
        let best = free.max_by_key(|&side| {
            let walls = flanks(side).into_iter().filter(|&flank| is_wall(flank)).count();
            (walls, layout.room_at(side.beyond()).is_some(), steps[side.beyond()])
        });
        if let Some(side) = best {
            taken.insert(side.flipped());
            gates.push(Gate::new(side, kind, None));
        }
    }
    layout.set_gates(gates);
}
