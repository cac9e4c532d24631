//! A level's gates, sorted by side, with a bitmask index by cell. Assembly, lighting and
//! pathfinding look for a gate on nearly every side, so finding none must be fast.

use std::ops::{Deref, DerefMut};

use super::{Cell, Gate, Region, Side};

/// The number of cells of a row that one bitmask covers.
const RUN: i32 = u64::BITS as i32;

/// Derefs to a slice, through which anything but a gate's side may be changed.
#[derive(Clone, Debug, Default)]
pub(crate) struct GateList {
    gates: Vec<Gate>,
    /// In reading order. They cover the map only up to the last row and column with a gate.
    runs: Vec<Run>,
    runs_in_a_row: usize,
}

#[derive(Clone, Copy, Debug, Default)]
struct Run {
    /// A bit for each cell that is a gate's doorway.
    doorways: u64,
    /// The index in `gates` of the first gate at or after this run.
    first: usize,
}

impl GateList {
    /// The gates must be on the map, and no two may share a side.
    pub fn new(mut gates: Vec<Gate>) -> Self {
        gates.sort_unstable_by_key(Gate::side);
        let last = Region::around(gates.iter().map(|gate| gate.cell)).map(|all| all.max);
        let (runs_in_a_row, rows) = last.map_or((0, 0), |max| (max.x / RUN + 1, max.y + 1));
        let runs = vec![Run::default(); (runs_in_a_row * rows).max(0) as usize];
        let mut list = Self { gates, runs, runs_in_a_row: runs_in_a_row as usize };
        let mut next = 0;
        for run in 0..list.runs.len() {
            list.runs[run].first = next;
            next = list.mark_doorways(run);
        }
        list
    }

    /// The index of the gate whose own side is `side`. The flipped side does not match.
    #[inline]
    pub fn find(&self, side: Side) -> Option<usize> {
        let Run { doorways, first } = self.runs[self.run_of(side.cell)?];
        if doorways >> (side.cell.x % RUN) & 1 == 0 {
            return None;
        }
        let index = first + self.gates[first..].iter().position(|gate| gate.side() >= side)?;
        (self.gates[index].side() == side).then_some(index)
    }

    /// The gates whose doorway is in the row of `first`, from there to the column `last`.
    #[inline]
    pub fn in_row(&self, first: Cell, last: i32) -> impl Iterator<Item = &Gate> {
        let start = self.run_of(first).map_or(self.gates.len(), |run| self.runs[run].first);
        let onward = self.gates[start..].iter().skip_while(move |gate| gate.cell < first);
        onward.take_while(move |gate| gate.cell <= Cell::new(last, first.y))
    }

    /// Sets or clears the gate that has exactly this side, and returns the one that was there.
    pub fn put(&mut self, side: Side, gate: Option<Gate>) -> Option<Gate> {
        let start = self.gates.partition_point(|gate| gate.side() < side);
        let end = start + usize::from(self.find(side).is_some());
        let old = self.gates.splice(start..end, gate).next();
        let Some(run) = self.run_of(side.cell) else {
            *self = Self::new(std::mem::take(&mut self.gates));
            return old;
        };
        let gained = isize::from(gate.is_some()) - isize::from(old.is_some());
        for later in &mut self.runs[run + 1..] {
            later.first = later.first.wrapping_add_signed(gained);
        }
        self.mark_doorways(run);
        old
    }

    #[inline]
    fn run_of(&self, cell: Cell) -> Option<usize> {
        let (column, row) = (cell.x as u32 as usize / RUN as usize, cell.y as u32 as usize);
        let run = row.saturating_mul(self.runs_in_a_row).saturating_add(column);
        (column < self.runs_in_a_row && run < self.runs.len()).then_some(run)
    }

    /// Recomputes the bitmask of a run, and returns the number of gates up to its end.
    fn mark_doorways(&mut self, run: usize) -> usize {
        let (mut next, mut doorways) = (self.runs[run].first, 0);
        while let Some(gate) =
            self.gates.get(next).filter(|gate| self.run_of(gate.cell) == Some(run))
        {
            doorways |= 1 << (gate.cell.x % RUN);
            next += 1;
        }
        self.runs[run].doorways = doorways;
        next
    }
}

impl PartialEq for GateList {
    fn eq(&self, other: &Self) -> bool {
        self.gates == other.gates
    }
}

impl Deref for GateList {
    type Target = [Gate];

    fn deref(&self) -> &[Gate] {
        &self.gates
    }
}

impl DerefMut for GateList {
    fn deref_mut(&mut self) -> &mut [Gate] {
        &mut self.gates
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::layout::{Facing, GateKind};

    #[test]
    fn after_any_changes_it_finds_what_a_map_of_sides_does() {
        let (mut rng, mut list) = (ChaCha8Rng::seed_from_u64(0), GateList::default());
        let mut expected = BTreeMap::new();
        for _ in 0..5000 {
            let mut side = |least: i32| {
                let cell = Cell::new(rng.random_range(least..150), rng.random_range(least..3));
                cell.side(Facing::ALL[rng.random_range(0..4)])
            };
            let (changed, asked) = (side(0), side(-2));
            let gate = rng.random_ratio(1, 3).then(|| Gate::new(changed, GateKind::Door, None));
            assert_eq!(list.put(changed, gate), expected.remove(&changed));
            expected.extend(gate.map(|gate| (changed, gate)));

            assert_eq!(list.find(asked).map(|index| &list[index]), expected.get(&asked));
            let row = Region::between(changed.cell, changed.cell.offset(70, 0));
            let in_row = expected.values().filter(|gate| row.contains(gate.cell));
            assert!(list.in_row(row.min, row.max.x).eq(in_row));
        }
    }
}
