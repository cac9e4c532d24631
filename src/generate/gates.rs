//! Gives each passage at most one gate, at the end that is farther from the start. Stairs get none.

use petgraph::visit::EdgeRef;
use rand::RngExt;

use super::Pass;
use super::generation::{Generation, Node};
use super::locks::Locks;
use super::roles::Route;
use crate::layout::{Cell, Gate, GateKind, Level, PartitionKind, RoomRole};
use crate::recipe::{Generator, Setting};

/// The percentage of treasure rooms that are hidden, of those that can be, unless a theme says.
const SECRET_PERCENT: u32 = 30;

pub(super) fn place(work: &mut Generation, route: &Route, locks: &Locks) {
    let mut rng = work.rng(Pass::Gates);
    let has_doors = work.recipe.generator.settings().contains(&Setting::Doors);
    let door_percent = if has_doors { work.recipe.effective(Setting::Doors) } else { 0 };
    let secret_percent = work.theme().and_then(|theme| theme.secrets).unwrap_or(SECRET_PERCENT);
    let mut holds_key = vec![false; work.graph.node_count()];
    locks.key_rooms.iter().for_each(|room| holds_key[room.index()] = true);
    // Nothing that the player needs is ever hidden.
    let may_hide = |room: Node| {
        work.role(room) == RoomRole::Treasure && work.is_dead_end(room) && !holds_key[room.index()]
    };
    let depth =
        |room: Node| if room == route.boss { u32::MAX } else { route.from_start.depth(room) };

    let mut gates = vec![Vec::new(); work.storeys()];
    for edge in work.graph.edge_references() {
        let [first, last] = edge.weight().ends();
        let (from, to) = (edge.source(), edge.target());
        let storey = work.storey_of(from);
        if storey != work.storey_of(to) {
            continue;
        }
        let (room, side) = if depth(from) > depth(to) { (from, first) } else { (to, last) };
        let key = locks.key_into(room).filter(|_| depth(from) != depth(to));
        let roll = rng.random_range(0..100_u32);
        let kind = match key {
            _ if room == route.boss => GateKind::Boss,
            Some(_) => GateKind::Locked,
            None if roll >= 100 - secret_percent && may_hide(room) => GateKind::Secret,
            None if roll < door_percent => GateKind::Door,
            None => continue,
        };
        gates[storey].extend(Gate::new(side, kind, key).row(edge.weight().width));
    }
    let is_keep = work.recipe.generator == Generator::Keep;
    for (storey, gates) in gates.into_iter().enumerate() {
        let level = work.storey_mut(storey);
        for secret in gates.iter().filter(|gate| gate.kind == GateKind::Secret) {
            brick_up_windows(level, secret.side().beyond());
        }
        level.set_gates(gates);
        if is_keep {
            remove_double_gates(level);
        }
    }
    work.finished(Pass::Gates);
}

/// A short passage in a keep may have two gates back to back. Removes one that is not a lock.
fn remove_double_gates(level: &mut Level) {
    let in_rock = level.gates().iter().filter(|gate| !level.is_among_partitions(gate.side()));
    let pairs =
        in_rock.flat_map(|gate| level.gates_against(gate).map(|other| [gate.side(), other]));
    let is_optional = |gate: &&Gate| matches!(gate.kind, GateKind::Door | GateKind::Secret);
    let spare = pairs
        .filter_map(|pair| pair.iter().filter_map(|&side| level.gate_on(side)).find(is_optional));
    let spare = Vec::from_iter(spare.copied());
    if !spare.is_empty() {
        let kept = level.gates().iter().copied().filter(|gate| !spare.contains(gate));
        level.set_gates(kept.collect());
    }
}

/// Walls up the windows of the secret room that holds `cell`, since they would give it away.
fn brick_up_windows(level: &mut Level, cell: Cell) {
    let room = level.room_at(cell).filter(|_| level.has_partitions());
    let cells = room.map(|room| room.cells.clone()).unwrap_or_default();
    for side in cells.into_iter().flat_map(Cell::sides) {
        if level.partition_on(side) == Some(PartitionKind::Window) {
            level.set_partition(side, Some(PartitionKind::Wall));
        }
    }
}
