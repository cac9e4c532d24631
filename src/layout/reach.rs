//! What can be walked to, on one level or across several.

use std::collections::{BTreeMap, BTreeSet};

use super::{Cell, Facing, Gate, Grid, Layout, Levels, Place, Side};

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

    fn insert(&mut self, cell: Cell) -> bool {
        let is_new = !std::mem::replace(&mut self.members[cell], true);
        self.len += usize::from(is_new);
        is_new
    }
}

impl Layout {
    /// The floor that can be walked to from `from`, with the gates as they are now.
    pub fn reachable_from(&self, from: Cell) -> CellSet {
        Reach::of(&[self], from.on(0), |gate| !gate.open).cells.remove(0)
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

impl Levels {
    /// For each level, the floor that can be walked to from `from`, with the gates as they are now.
    pub fn reachable_from(&self, from: Place) -> Vec<CellSet> {
        Reach::of(&self.all(), from, |gate| !gate.open).cells
    }
}

/// A flood that goes up and down stairs, and can go on when a gate opens.
pub(super) struct Reach<'a> {
    levels: &'a [&'a Layout],
    /// For each cell of each level, a bit for each of its sides that may not be crossed.
    blocked: Vec<Grid<u8>>,
    pub cells: Vec<CellSet>,
}

impl<'a> Reach<'a> {
    /// All that can be walked to from `from`, without passing a gate that `blocks`.
    pub fn of(levels: &'a [&'a Layout], from: Place, blocks: impl Fn(&Gate) -> bool) -> Self {
        let mut reach = Self::new(levels, blocks);
        reach.flood(from, |_| ());
        reach
    }

    /// Nothing, so far.
    pub fn new(levels: &'a [&'a Layout], blocks: impl Fn(&Gate) -> bool) -> Self {
        let blocked = levels.iter().map(|layout| {
            let mut blocked = Grid::new(layout.width(), layout.height(), 0);
            let sides = layout.gates.iter().filter(|gate| blocks(gate)).map(Gate::side);
            for side in sides.flat_map(|side| [side, side.flipped()]) {
                if layout.region().contains(side.cell) {
                    blocked[side.cell] |= bit(side.facing);
                }
            }
            blocked
        });
        let empty = |layout: &&Layout| CellSet {
            members: Grid::new(layout.width(), layout.height(), false),
            len: 0,
        };
        Self { levels, blocked: blocked.collect(), cells: levels.iter().map(empty).collect() }
    }

    pub fn contains(&self, place: Place) -> bool {
        self.cells[place.level].contains(place.cell)
    }

    /// Keeps floods from going against any one-way gate or, if they are to run `backward`, with it.
    pub fn keep_to_one_ways(mut self, backward: bool) -> Self {
        for (layout, blocked) in self.levels.iter().zip(&mut self.blocked) {
            for gate in layout.gates.iter().filter(|gate| gate.is_one_way) {
                let side = if backward { gate.side() } else { gate.side().flipped() };
                blocked[side.cell] |= bit(side.facing);
            }
        }
        self
    }

    /// Lets the next flood cross `side` from its own cell.
    pub fn unblock(&mut self, level: usize, side: Side) {
        self.blocked[level][side.cell] &= !bit(side.facing);
    }

    /// Numbers each of `places`, from 0, so that two have the same number if one can walk between them.
    pub fn areas_of(mut self, mut places: BTreeSet<Place>) -> BTreeMap<Place, usize> {
        let mut areas = BTreeMap::new();
        while let Some(first) = places.pop_first() {
            let area = areas.len();
            areas.insert(first, area);
            self.flood(first, |place| areas.extend(places.take(&place).map(|it| (it, area))));
        }
        areas
    }

    /// Adds all the floor that can be walked to from `from`, and tells `found` of each new cell.
    pub fn flood(&mut self, from: Place, mut found: impl FnMut(Place)) {
        let mut pending = vec![from];
        while let Some(Place { level, cell: first }) = pending.pop() {
            let Some(layout) = self.levels.get(level) else { continue };
            let (cells, blocked) = (&mut self.cells[level], &self.blocked[level]);
            let mut visit = |cell: Cell| {
                let is_new = cells.insert(cell);
                if is_new {
                    found(cell.on(level));
                    // Both levels have the cells of their stairs.
                    let stairs = layout.flight_at(cell).filter(|flight| flight.is_joined);
                    pending.extend(stairs.and_then(|it| Some(cell.on(it.leads_to(level)?))));
                }
                is_new
            };
            if layout.is_floor(first) && visit(first) {
                layout.flood([first], |side| {
                    blocked[side.cell] & bit(side.facing) == 0 && visit(side.beyond())
                });
            }
        }
    }
}

fn bit(facing: Facing) -> u8 {
    1 << facing as u8
}
