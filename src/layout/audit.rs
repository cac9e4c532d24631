//! Finds what would spoil a layout in play.

use std::collections::BTreeMap;

use super::path::bit;
use super::{Boundary, Cell, CellSet, Gate, GateKind, KeyId, Layout, RoomRole, Side};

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

impl Layout {
    /// Everything that would spoil this layout in play, whether its gates are open or closed now.
    /// This takes time proportional to the size of the map.
    pub fn problems(&self) -> Vec<Problem> {
        let Some(start) = self.start() else { return Vec::new() };
        let connected = self.reachable_unless(start, |_| false);
        let lost = first_and_count(self.floor_cells().filter(|&cell| !connected.contains(cell)));
        let mut problems =
            Vec::from_iter(lost.map(|(cell, count)| Problem::Unreachable { cell, count }));
        problems.extend(self.open_ways_to_boss().map(Problem::BossRoomOpen));
        problems.extend(self.floor_behind_boss_gates(start, &connected));
        problems.extend(self.stranded_keys(start));
        for gate in &self.gates {
            let side = gate.side();
            problems.extend((!self.is_anchored(side)).then_some(Problem::GateInOpenFloor(side)));
            problems.extend(
                self.gates_against(gate).map(|other| Problem::GatesBackToBack(side, other)),
            );
            let differs = |side| self.gate_on(side).is_some_and(|other| other.open != gate.open);
            if gate.is_first() && gate.sides().any(differs) {
                problems.push(Problem::HalfOpenGate(side));
            }
        }
        problems
    }

    fn open_ways_to_boss(&self) -> impl Iterator<Item = Side> {
        let ways = self.boss_room().into_iter().flat_map(|room| self.ways_into(room));
        ways.filter(|&way| self.gate_on(way).is_none_or(|gate| gate.kind != GateKind::Boss))
    }

    fn floor_behind_boss_gates(&self, start: Cell, connected: &CellSet) -> Option<Problem> {
        let outside = self.reachable_unless(start, |gate| gate.kind == GateKind::Boss);
        let in_boss_room =
            |cell| self.room_at(cell).is_some_and(|room| room.role == RoomRole::Boss);
        // Without a boss room, a boss gate is there to cut off whatever lies behind it.
        self.boss_room()?;
        let cut_off =
            connected.iter().filter(|&cell| !outside.contains(cell) && !in_boss_room(cell));
        first_and_count(cut_off).map(|(cell, count)| Problem::BossGatesCutOff { cell, count })
    }

    /// Plays the layout: floods as far as the keys in hand allow, and on from each gate that opens.
    fn stranded_keys(&self, start: Cell) -> Vec<Problem> {
        if self.keys.is_empty() {
            return Vec::new();
        }
        let mut locks = BTreeMap::<Option<KeyId>, Vec<Side>>::new();
        self.gates.iter().for_each(|gate| locks.entry(gate.key).or_default().push(gate.side()));
        let mut lying = BTreeMap::<Cell, Vec<KeyId>>::new();
        self.keys.iter().for_each(|key| lying.entry(key.cell).or_default().push(key.id));

        let mut blocked = self.sides_blocked_by(|gate| gate.key.is_some());
        let mut reached = CellSet::empty(self);
        let mut pending = vec![start];
        while let Some(from) = pending.pop() {
            let mut found = Vec::new();
            reached.flood(self, from, &blocked, |cell| {
                found.extend(lying.remove(&cell).into_iter().flatten())
            });
            let opened = found.into_iter().filter_map(|key| locks.remove(&Some(key))).flatten();
            for side in opened.flat_map(|side| [side, side.flipped()]) {
                blocked[side.cell] &= !bit(side.facing);
                pending.extend(reached.contains(side.cell).then_some(side.beyond()));
            }
        }
        let stranded = self.keys.iter().filter(|key| !reached.contains(key.cell));
        stranded.map(|key| Problem::StrandedKey { key: key.id, cell: key.cell }).collect()
    }

    /// Whether a wall or another gate meets each end of `side`.
    pub(crate) fn is_anchored(&self, side: Side) -> bool {
        let is_barred = |step: &Side| self.boundary(*step) != Boundary::Open;
        side.meeting().iter().all(|way_round| way_round.iter().any(is_barred))
    }

    /// The later gates in line with `gate` whose doorway is the same cell or the next. Doors
    /// in thin walls may face each other so, across a passage or a small room.
    fn gates_against(&self, gate: &Gate) -> impl Iterator<Item = Side> {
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
