//! Where one can walk, and by which way.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::{Cell, Facing, Gate, GateKind, Grid, Layout};

/// The moves that a path may make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Steps {
    /// North, east, south and west.
    #[default]
    Orthogonal,
    /// Diagonals too, at a cost of √2, but only where both ways round the corner are open.
    Diagonal,
}

/// A set of the cells of one layout.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellSet {
    members: Grid<bool>,
    len: usize,
}

impl CellSet {
    /// Whether `cell` is in the set. This takes constant time.
    pub fn contains(&self, cell: Cell) -> bool {
        self.members.get(cell) == Some(true)
    }

    /// The number of cells.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no cells.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The cells, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        self.members.region().cells().filter(|&cell| self.members[cell])
    }

    pub(super) fn empty(layout: &Layout) -> Self {
        Self { members: Grid::new(layout.width(), layout.height(), false), len: 0 }
    }

    /// Adds all the floor that can be walked to from `from`, and tells `found` of each new cell.
    /// `blocked` holds a bit for each side of each cell that may not be crossed.
    pub(super) fn flood(
        &mut self,
        layout: &Layout,
        from: Cell,
        blocked: &Grid<u8>,
        mut found: impl FnMut(Cell),
    ) {
        let mut visit = |cell: Cell| {
            let is_new = !std::mem::replace(&mut self.members[cell], true);
            if is_new {
                self.len += 1;
                found(cell);
            }
            is_new
        };
        if layout.is_floor(from) && visit(from) {
            layout.flood([from], |side| {
                blocked[side.cell] & bit(side.facing) == 0 && visit(side.beyond())
            });
        }
    }
}

pub(super) fn bit(facing: Facing) -> u8 {
    1 << facing as u8
}

/// The costs of the two kinds of step. Whole numbers rank paths the same on every platform.
const STRAIGHT: u64 = 1 << 32;
const SLANTED: u64 = 6_074_001_000;

impl Layout {
    /// The floor that can be walked to from `from`, with the gates as they are now.
    pub fn reachable_from(&self, from: Cell) -> CellSet {
        self.reachable_unless(from, |gate| !gate.open)
    }

    pub(super) fn reachable_unless(&self, from: Cell, blocks: impl Fn(&Gate) -> bool) -> CellSet {
        let mut reached = CellSet::empty(self);
        reached.flood(self, from, &self.sides_blocked_by(blocks), |_| ());
        reached
    }

    /// Whether there are boss gates, and all are closed.
    pub fn is_boss_sealed(&self) -> bool {
        let mut gates = self.gates.iter().filter(|gate| gate.kind == GateKind::Boss).peekable();
        gates.peek().is_some() && gates.all(|gate| !gate.open)
    }

    /// A shortest path with the gates as they are now, from `from` to `to` inclusive.
    pub fn shortest_path(&self, from: Cell, to: Cell, steps: Steps) -> Option<Vec<Cell>> {
        if !self.is_floor(from) || !self.is_floor(to) {
            return None;
        }
        // A*. A map rather than a grid keeps a short path cheap on a large layout.
        let mut best = HashMap::from([(from, (0, from))]);
        let mut open = BinaryHeap::from([(Reverse(least_cost(from, to, steps)), 0, from)]);
        while let Some((_, cost, cell)) = open.pop() {
            if cell == to {
                let back = |cell: &Cell| (*cell != from).then(|| best[cell].1);
                let mut path: Vec<Cell> = std::iter::successors(Some(to), back).collect();
                path.reverse();
                return Some(path);
            }
            if cost > best[&cell].0 {
                continue;
            }
            for next in self.moves(cell, steps) {
                let cost = cost + least_cost(cell, next, steps);
                if best.get(&next).is_none_or(|&(known, _)| cost < known) {
                    best.insert(next, (cost, cell));
                    open.push((Reverse(cost + least_cost(next, to, steps)), cost, next));
                }
            }
        }
        None
    }

    fn moves(&self, cell: Cell, steps: Steps) -> impl Iterator<Item = Cell> {
        let open = Facing::ALL.map(|facing| self.can_cross(cell.side(facing)));
        Facing::ALL.into_iter().filter(move |&facing| open[facing as usize]).flat_map(
            move |facing| {
                let (ahead, turn) = (cell.step(facing), facing.right());
                let slant = steps == Steps::Diagonal
                    && open[turn as usize]
                    && self.can_cross(ahead.side(turn))
                    && self.can_cross(cell.step(turn).side(facing));
                std::iter::once(ahead).chain(slant.then(|| ahead.step(turn)))
            },
        )
    }

    /// For each cell, a bit for each of its sides on which stands a gate that `blocks`.
    pub(super) fn sides_blocked_by(&self, blocks: impl Fn(&Gate) -> bool) -> Grid<u8> {
        let mut blocked = Grid::new(self.width(), self.height(), 0);
        let sides = self.gates.iter().filter(|gate| blocks(gate)).map(|gate| gate.side());
        for side in sides.flat_map(|side| [side, side.flipped()]) {
            if self.region().contains(side.cell) {
                blocked[side.cell] |= bit(side.facing);
            }
        }
        blocked
    }

    /// The steps from the start to each cell with all gates open, or `u32::MAX`.
    pub(crate) fn steps_from_start(&self) -> Grid<u32> {
        let mut steps = Grid::new(self.width(), self.height(), u32::MAX);
        let start = self.start().inspect(|&start| steps[start] = 0);
        self.flood(start, |side| {
            let is_new = steps[side.beyond()] == u32::MAX;
            if is_new {
                steps[side.beyond()] = steps[side.cell] + 1;
            }
            is_new
        });
        steps
    }
}

/// The cost of going from `a` to `b` over open floor.
fn least_cost(a: Cell, b: Cell, steps: Steps) -> u64 {
    let (dx, dy) = (u64::from(a.x.abs_diff(b.x)), u64::from(a.y.abs_diff(b.y)));
    match steps {
        Steps::Orthogonal => (dx + dy) * STRAIGHT,
        Steps::Diagonal => dx.abs_diff(dy) * STRAIGHT + dx.min(dy) * SLANTED,
    }
}
