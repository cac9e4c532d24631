//! Finds what would spoil a layout in play.

use std::collections::BTreeMap;

use super::levels::start_of;
use super::reach::Reach;
use super::{Boundary, Cell, Gate, GateKind, Key, KeyId, Layout, Levels, Place, RoomRole, Side};

/// Something that would spoil a layout in play. Generated layouts have none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// Floor that cannot be reached from the start, even with all gates open.
    #[error("{} cannot be reached from the start, beginning at {cell}", floor_cells(*count))]
    Unreachable {
        /// The first such cell.
        cell: Cell,
        /// How many there are.
        count: usize,
    },
    /// A way into the boss room with no boss gate on it.
    #[error("the boss room does not seal: the way in at {0} has no boss gate")]
    BossRoomOpen(Side),
    /// Floor outside the boss room that can be reached only through a boss gate.
    #[error("the boss gates cut off {} outside the boss room, beginning at {cell}", floor_cells(*count))]
    BossGatesCutOff {
        /// The first such cell.
        cell: Cell,
        /// How many there are.
        count: usize,
    },
    /// A key that can never be fetched.
    #[error("key {} at {cell} cannot be fetched from the start", key.label())]
    StrandedKey {
        /// The key.
        key: KeyId,
        /// Where it lies.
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
}

fn floor_cells(count: usize) -> String {
    format!("{count} floor cell{}", if count == 1 { "" } else { "s" })
}

impl Problem {
    /// Where to look.
    pub fn cell(&self) -> Cell {
        match *self {
            Self::Unreachable { cell, .. }
            | Self::BossGatesCutOff { cell, .. }
            | Self::StrandedKey { cell, .. } => cell,
            Self::BossRoomOpen(side)
            | Self::GateInOpenFloor(side)
            | Self::HalfOpenGate(side)
            | Self::GatesBackToBack(side, _) => side.cell,
        }
    }
}

impl Levels {
    /// Everything that would spoil the dungeon in play, each with the level that it is on.
    pub fn problems(&self) -> Vec<(usize, Problem)> {
        problems(&self.all())
    }
}

pub(crate) fn problems(levels: &[&Layout]) -> Vec<(usize, Problem)> {
    let Some(start) = start_of(levels) else { return Vec::new() };
    let connected = Reach::of(levels, start, |_| false).cells;
    // Without a boss room, a boss gate is there to cut off whatever lies behind it.
    let has_boss = levels.iter().any(|layout| layout.boss_room().is_some());
    let outside = has_boss.then(|| Reach::of(levels, start, |gate| gate.kind == GateKind::Boss));
    let unlocked = play(levels, start);
    let mut problems = Vec::new();
    for (level, (layout, connected)) in levels.iter().zip(connected).enumerate() {
        let mut report = |problem| problems.push((level, problem));
        let lost = layout.floor_cells().filter(|&cell| !connected.contains(cell));
        if let Some((cell, count)) = first_and_count(lost) {
            report(Problem::Unreachable { cell, count });
        }
        layout.open_ways_to_boss().map(Problem::BossRoomOpen).for_each(&mut report);
        let is_cut_off = |&cell: &Cell| {
            outside.as_ref().is_some_and(|outside| !outside.contains(cell.on(level)))
                && layout.room_at(cell).is_none_or(|room| room.role != RoomRole::Boss)
                && !layout.is_flight(cell)
        };
        if let Some((cell, count)) = first_and_count(connected.iter().filter(is_cut_off)) {
            report(Problem::BossGatesCutOff { cell, count });
        }
        for &Key { id: key, cell } in &layout.keys {
            if unlocked.as_ref().is_some_and(|unlocked| !unlocked.contains(cell.on(level))) {
                report(Problem::StrandedKey { key, cell });
            }
        }
        layout.gates.iter().flat_map(|gate| layout.problems_of(gate)).for_each(report);
    }
    problems
}

/// Floods as far as the keys in hand allow, and on from each gate that opens. There is no need if
/// there are no keys.
fn play<'a>(levels: &'a [&'a Layout], start: Place) -> Option<Reach<'a>> {
    let mut locks = BTreeMap::<KeyId, Vec<(usize, Side)>>::new();
    let mut lying = BTreeMap::<Place, Vec<KeyId>>::new();
    for (level, layout) in levels.iter().enumerate() {
        for key in &layout.keys {
            lying.entry(key.cell.on(level)).or_default().push(key.id);
            locks.insert(key.id, Vec::new());
        }
    }
    locks.first_key_value()?;
    for (level, layout) in levels.iter().enumerate() {
        for gate in &layout.gates {
            let lock = gate.key.and_then(|key| locks.get_mut(&key));
            lock.into_iter().for_each(|lock| lock.push((level, gate.side())));
        }
    }
    // A level that is asked alone takes the keys of the others as found.
    let mut reach = Reach::new(levels, |gate| gate.key.is_some_and(|key| locks.contains_key(&key)));
    let mut pending = vec![start];
    while let Some(from) = pending.pop() {
        let mut found = Vec::new();
        reach.flood(from, |place| found.extend(lying.remove(&place).into_iter().flatten()));
        for (level, gate) in found.into_iter().filter_map(|key| locks.remove(&key)).flatten() {
            for side in [gate, gate.flipped()] {
                reach.unblock(level, side);
                pending
                    .extend(reach.contains(side.cell.on(level)).then_some(side.beyond().on(level)));
            }
        }
    }
    Some(reach)
}

impl Layout {
    /// Everything that would spoil this layout in play, whether its gates are open or closed now.
    /// This takes time proportional to the size of the map.
    pub fn problems(&self) -> Vec<Problem> {
        problems(&[self]).into_iter().map(|(_, problem)| problem).collect()
    }

    fn problems_of(&self, gate: &Gate) -> impl Iterator<Item = Problem> {
        let side = gate.side();
        let differs = |side| self.gate_on(side).is_some_and(|other| other.open != gate.open);
        let is_half_open = gate.is_first() && gate.sides().any(differs);
        ((!self.is_anchored(side)).then_some(Problem::GateInOpenFloor(side)).into_iter())
            .chain(self.gates_against(gate).map(move |other| Problem::GatesBackToBack(side, other)))
            .chain(is_half_open.then_some(Problem::HalfOpenGate(side)))
    }

    fn open_ways_to_boss(&self) -> impl Iterator<Item = Side> {
        let ways = self.boss_room().into_iter().flat_map(|room| self.ways_to_seal(room));
        ways.filter(|&way| self.gate_on(way).is_none_or(|gate| gate.kind != GateKind::Boss))
    }

    /// Whether a wall or another gate meets each end of `side`.
    pub(crate) fn is_anchored(&self, side: Side) -> bool {
        let is_barred = |step: &Side| self.boundary(*step) != Boundary::Open;
        side.meeting().iter().all(|way_round| way_round.iter().any(is_barred))
    }

    /// The later gates in line with `gate` whose doorway is the same cell or the next. Doors
    /// in thin walls may face each other so, across a passage or a small room.
    pub(crate) fn gates_against(&self, gate: &Gate) -> impl Iterator<Item = Side> {
        let (side, axis) = (gate.side(), [gate.facing, gate.facing.opposite()]);
        let cells = [gate.cell, gate.cell.step(axis[0]), gate.cell.step(axis[1])];
        (cells.into_iter().flat_map(move |cell| axis.map(|facing| cell.side(facing)))).filter(
            move |&other| {
                other > side
                    && self.gate_on(other).is_some_and(|gate| gate.side() == other)
                    && ![side, other].into_iter().any(|it| self.is_among_partitions(it))
            },
        )
    }
}

fn first_and_count(mut cells: impl Iterator<Item = Cell>) -> Option<(Cell, usize)> {
    Some((cells.next()?, 1 + cells.count()))
}
