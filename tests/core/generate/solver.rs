//! A player who knows only the floor, the partitions, the gates and the keys. It shares no code with the library.

use std::collections::{HashMap, HashSet};

use undercroft::layout::{Gate, GateKind, KeyId, Side};
use undercroft::{Cell, Layout};

/// The cells that can be walked to from the start without crossing a gate that `is_shut`.
pub fn explore(layout: &Layout, is_shut: impl Fn(&Gate) -> bool) -> HashSet<Cell> {
    let steps = |side: Side| [(side.cell, side.beyond()), (side.beyond(), side.cell)];
    let walls = layout.partitions().map(|partition| partition.side);
    let shut = layout.gates().iter().filter(|gate| is_shut(gate)).map(Gate::side);
    let barred: HashSet<_> = walls.chain(shut).flat_map(steps).collect();
    let mut pending = vec![layout.start_room().unwrap().center];
    let mut seen = HashSet::from([pending[0]]);
    while let Some(cell) = pending.pop() {
        for next in cell.neighbours() {
            if layout.is_floor(next) && !barred.contains(&(cell, next)) && seen.insert(next) {
                pending.push(next);
            }
        }
    }
    seen
}

/// Plays without finding any secret or entering the boss room. Gives the keys, as they are found.
pub fn collect_keys(layout: &Layout) -> Vec<KeyId> {
    let mut lying: HashMap<KeyId, Cell> =
        layout.keys().iter().map(|key| (key.id, key.cell)).collect();
    let mut held = Vec::new();
    loop {
        let seen = explore(layout, |gate| {
            matches!(gate.kind, GateKind::Secret | GateKind::Boss)
                || gate.key.is_some_and(|key| !held.contains(&key))
        });
        let before = held.len();
        held.extend(lying.extract_if(|_, cell| seen.contains(cell)).map(|(key, _)| key));
        if held.len() == before {
            let at_boss_gate =
                |gate: &Gate| gate.kind == GateKind::Boss && seen.contains(&gate.cell);
            assert!(layout.gates().iter().any(at_boss_gate), "the boss room is out of reach");
            return held;
        }
    }
}
