//! Finds the problems that make a layout unplayable, such as unreachable floor, keys and locks.

use std::collections::{BTreeMap, BTreeSet};
use std::ptr::from_ref;

use super::reach::Reach;
use super::{Boundary, Cell, Gate, GateKind, Key, KeyId, Layout, Level, Place, RoomRole, Side};
use crate::terms::lock_graph::{LockGraph, Passage};

/// A fault that a player would run into. Generated layouts have none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// Floor that cannot be reached from the start, even with all gates open.
    #[error("{} cannot be reached from the start, beginning at {cell}", floor_cells(*count))]
    Unreachable {
        /// The first of those cells, in reading order.
        cell: Cell,
        /// The number of cells.
        count: usize,
    },
    /// A way into the boss room with no boss gate on it.
    #[error("the boss room does not seal: the way in at {0} has no boss gate")]
    BossRoomOpen(Side),
    /// Floor outside the boss room that can be reached only through a boss gate.
    #[error("the boss gates cut off {} outside the boss room, beginning at {cell}", floor_cells(*count))]
    BossGatesCutOff {
        /// The first of those cells, in reading order.
        cell: Cell,
        /// The number of cells.
        count: usize,
    },
    /// A key that the player can never reach.
    #[error("key {} at {cell} cannot be fetched from the start", key.label())]
    StrandedKey {
        /// The key.
        key: KeyId,
        /// The cell that the key is on.
        cell: Cell,
    },
    /// A gate with an end that meets neither a wall nor another gate.
    #[error("the gate at {0} stands in open floor, so one can walk round it")]
    GateInOpenFloor(Side),
    /// Two gates with no space between them in one passage.
    #[error("the gates at {0} and {1} stand back to back")]
    GatesBackToBack(Side, Side),
    /// A wide gate, named by its first side, that is open on some of its sides and closed on others.
    #[error("the wide gate at {0} is half open")]
    HalfOpenGate(Side),
    /// A one-way gate after which the boss room cannot be reached.
    #[error("the one-way gate at {0} is a trap: no way leads on from it to the boss room")]
    OneWayTrap(Side),
    /// A lock whose key can be fetched, but never brought to it.
    #[error("key {} can never open the gate at {gate}: a one-way gate lies between the two", key.label())]
    KeyOutOfReach {
        /// The key.
        key: KeyId,
        /// The gate that it should open.
        gate: Side,
    },
    /// A lock that a player can come to without its key, with no way back for it.
    #[error("key {} can be left behind a one-way gate, and then never opens the gate at {gate}", key.label())]
    KeyLeftBehind {
        /// The key.
        key: KeyId,
        /// The gate that it should open.
        gate: Side,
    },
}

fn floor_cells(count: usize) -> String {
    format!("{count} floor cell{}", if count == 1 { "" } else { "s" })
}

impl Problem {
    /// The cell at which to show the problem.
    pub fn cell(&self) -> Cell {
        match *self {
            Self::Unreachable { cell, .. }
            | Self::BossGatesCutOff { cell, .. }
            | Self::StrandedKey { cell, .. } => cell,
            Self::BossRoomOpen(side)
            | Self::GateInOpenFloor(side)
            | Self::HalfOpenGate(side)
            | Self::OneWayTrap(side)
            | Self::KeyOutOfReach { gate: side, .. }
            | Self::KeyLeftBehind { gate: side, .. }
            | Self::GatesBackToBack(side, _) => side.cell,
        }
    }
}

impl Layout {
    /// Every problem in the dungeon, with the index of its level. The result does not depend on
    /// which gates are open, and takes time proportional to the size of the map.
    pub fn problems(&self) -> Vec<(usize, Problem)> {
        let Some(start) = self.start() else { return Vec::new() };
        let mut connected = Reach::new(self, |_| false).keep_to_one_ways(false);
        connected.flood(start, |_| ());
        let boss =
            self.iter().enumerate().find_map(|(index, level)| Some((index, level.boss_room()?)));
        // Without a boss room, a boss gate is meant to cut off the floor behind it.
        let outside = boss.filter(|(_, room)| !room.details().leads_on);
        let outside = outside.map(|_| Reach::of(self, start, |gate| gate.kind == GateKind::Boss));
        let has_keys = self.iter().any(|level| !level.keys.is_empty());
        let unlocked = has_keys.then(|| reach_with_keys(self, start, |_| false));
        let (mut problems, mut stranded) = (Vec::new(), BTreeSet::new());
        for (index, (level, connected)) in self.iter().zip(connected.cells).enumerate() {
            let mut report = |problem| problems.push((index, problem));
            let lost = level.floor_cells().filter(|&cell| !connected.contains(cell));
            if let Some((cell, count)) = first_and_count(lost) {
                report(Problem::Unreachable { cell, count });
            }
            level.open_ways_to_boss().map(Problem::BossRoomOpen).for_each(&mut report);
            let is_cut_off = |&cell: &Cell| {
                outside.as_ref().is_some_and(|outside| !outside.contains(cell.on(index)))
                    && level.room_at(cell).is_none_or(|room| room.role != RoomRole::Boss)
                    && !level.is_flight(cell)
            };
            if let Some((cell, count)) = first_and_count(connected.iter().filter(is_cut_off)) {
                report(Problem::BossGatesCutOff { cell, count });
            }
            for &Key { id: key, cell } in &level.keys {
                if unlocked.as_ref().is_some_and(|unlocked| !unlocked.contains(cell.on(index))) {
                    report(Problem::StrandedKey { key, cell });
                    stranded.insert(key);
                }
            }
            level.gates.iter().flat_map(|gate| level.problems_of(gate)).for_each(report);
        }
        if let Some((index, room)) = boss {
            problems.extend(traps(self, start, room.center.on(index)));
        }

        problems.extend(broken_locks(self, start, &stranded));
        problems
    }
}

/// The locks that one-way gates separate from their keys. `stranded` keys are already reported.
fn broken_locks(
    layout: &Layout,
    start: Place,
    stranded: &BTreeSet<KeyId>,
) -> Vec<(usize, Problem)> {
    let gates = layout.gates_with_levels();
    if gates.clone().all(|(_, gate)| !gate.is_one_way) {
        return Vec::new();
    }
    let keys = BTreeMap::from_iter(key_places(layout));
    let ids = Vec::from_iter(keys.keys().copied());
    let key_of = |gate: &Gate| ids.binary_search(&gate.key?).ok();
    let divides = |gate: &Gate| gate.is_one_way || key_of(gate).is_some();
    let gates = Vec::from_iter(gates.filter(|(_, gate)| gate.is_first() && divides(gate)));
    let ends = |&(level, gate): &(usize, &Gate)| {
        [gate.cell, gate.side().beyond()].map(|cell| cell.on(level))
    };

    let places = gates.iter().flat_map(ends).chain(keys.values().copied()).chain([start]);
    let area_of = Reach::new(layout, divides).areas_of(places.collect());
    let passages = gates.iter().map(|entry @ (_, gate)| Passage {
        ends: ends(entry).map(|place| area_of[&place]),
        key: key_of(gate),
        is_one_way: gate.is_one_way,
    });
    let key_areas = Vec::from_iter(keys.values().map(|place| area_of[place]));
    let graph = LockGraph::new(area_of.len(), area_of[&start], passages.collect(), &key_areas);
    let broken = graph.broken_locks().into_iter().filter(|lock| !stranded.contains(&ids[lock.key]));
    Vec::from_iter(broken.map(|lock| {
        let (level, gate) = gates[lock.passage];
        let (key, gate) = (ids[lock.key], gate.side());
        match lock.opens_with_care {
            true => (level, Problem::KeyLeftBehind { key, gate }),
            false => (level, Problem::KeyOutOfReach { key, gate }),
        }
    }))
}

/// The one-way gates that can be reached before the boss, and after which the boss is unreachable.
fn traps(layout: &Layout, start: Place, boss: Place) -> Vec<(usize, Problem)> {
    let gates = layout.gates_with_levels();
    let mut one_ways = Vec::from_iter(gates.filter(|(_, gate)| gate.is_one_way && gate.is_first()));
    if !one_ways.is_empty() {
        let level = &layout[boss.level];
        let ways = level.boss_room().into_iter().flat_map(|room| level.ways_into(room));
        // Gates are compared by address, since another level may have an equal gate.
        let guards = BTreeSet::from_iter(ways.filter_map(|way| level.gate_on(way)).map(from_ref));
        let before = reach_with_keys(layout, start, |gate| guards.contains(&from_ref(gate)));
        let mut leads_to_boss = Reach::new(layout, |_| false).keep_to_one_ways(true);
        leads_to_boss.flood(boss, |_| ());
        one_ways.retain(|&(level, gate)| {
            before.contains(gate.cell.on(level))
                && !leads_to_boss.contains(gate.side().beyond().on(level))
        });
    }
    one_ways.into_iter().map(|(level, gate)| (level, Problem::OneWayTrap(gate.side()))).collect()
}

/// The floor that a player can reach, picking up keys and opening any gate unless `stays_shut`.
fn reach_with_keys<'a>(
    layout: &'a Layout,
    start: Place,
    stays_shut: impl Fn(&Gate) -> bool,
) -> Reach<'a> {
    let mut locks = BTreeMap::<KeyId, Vec<(usize, &Gate)>>::new();
    let mut keys_at = BTreeMap::<Place, Vec<KeyId>>::new();
    for (id, place) in key_places(layout) {
        keys_at.entry(place).or_default().push(id);
        locks.insert(id, Vec::new());
    }
    for (index, gate) in layout.gates_with_levels().filter(|(_, gate)| !stays_shut(gate)) {
        if let Some(lock) = gate.key.and_then(|key| locks.get_mut(&key)) {
            lock.push((index, gate));
        }
    }
    let is_locked = |gate: &Gate| gate.key.is_some_and(|key| locks.contains_key(&key));
    let mut reach =
        Reach::new(layout, |gate| is_locked(gate) || stays_shut(gate)).keep_to_one_ways(false);
    let mut pending = vec![start];
    while let Some(from) = pending.pop() {
        let mut found = Vec::new();
        reach.flood(from, |place| found.extend(keys_at.remove(&place).into_iter().flatten()));
        for (index, gate) in found.into_iter().filter_map(|key| locks.remove(&key)).flatten() {
            let back = (!gate.is_one_way).then(|| gate.side().flipped());
            for side in [gate.side()].into_iter().chain(back) {
                reach.unblock(index, side);
                if reach.contains(side.cell.on(index)) {
                    pending.push(side.beyond().on(index));
                }
            }
        }
    }
    reach
}

impl Level {
    fn problems_of(&self, gate: &Gate) -> impl Iterator<Item = Problem> {
        let side = gate.side();
        let differs = |side| self.gate_on(side).is_some_and(|other| other.open != gate.open);
        let is_half_open = gate.is_first() && gate.sides().any(differs);
        ((!self.has_barriers_at_both_ends(side))
            .then_some(Problem::GateInOpenFloor(side))
            .into_iter())
        .chain(self.gates_against(gate).map(move |other| Problem::GatesBackToBack(side, other)))
        .chain(is_half_open.then_some(Problem::HalfOpenGate(side)))
    }

    fn open_ways_to_boss(&self) -> impl Iterator<Item = Side> {
        let ways = self.boss_room().into_iter().flat_map(|room| self.ways_to_seal(room));
        let any_will_do = self.boss_room().is_some_and(|room| room.details().leads_on);
        let seals = move |gate: &Gate| any_will_do || gate.kind == GateKind::Boss;
        ways.filter(move |&way| !self.gate_on(way).is_some_and(seals))
    }

    /// Whether a wall or another gate meets each end of `side`.
    pub(crate) fn has_barriers_at_both_ends(&self, side: Side) -> bool {
        let is_barred = |step: &Side| self.boundary(*step) != Boundary::Open;
        side.meeting().iter().all(|way_round| way_round.iter().any(is_barred))
    }

    /// The gates that are back to back with `gate` and sort after it, so each pair is found once.
    /// Doors in thin walls are exempt: they may face each other across a passage or a small room.
    pub(crate) fn gates_against(&self, gate: &Gate) -> impl Iterator<Item = Side> {
        let (side, axis) = (gate.side(), [gate.facing, gate.facing.opposite()]);
        let cells = [gate.cell, gate.cell.step(axis[0]), gate.cell.step(axis[1])];
        let sides = cells.into_iter().flat_map(move |cell| axis.map(|facing| cell.side(facing)));
        sides.filter(move |&other| {
            other > side
                && self.gate_on(other).is_some_and(|gate| gate.side() == other)
                && ![side, other].into_iter().any(|side| self.is_among_partitions(side))
        })
    }
}

fn key_places(layout: &Layout) -> impl Iterator<Item = (KeyId, Place)> {
    let levels = layout.iter().enumerate();
    levels.flat_map(|(index, level)| level.keys.iter().map(move |key| (key.id, key.cell.on(index))))
}

fn first_and_count(mut cells: impl Iterator<Item = Cell>) -> Option<(Cell, usize)> {
    Some((cells.next()?, 1 + cells.count()))
}
