//! Finds the floor that can be reached from a place, by flood fill across levels.

use std::collections::{BTreeMap, BTreeSet};

use super::{Cell, Facing, Gate, Grid, Layout, Level, Place, Side};

/// A set of the places of one layout.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlaceSet(pub(crate) Vec<CellSet>);

impl PlaceSet {
    /// Whether `place` is in the set. This takes constant time.
    pub fn contains(&self, place: impl Into<Place>) -> bool {
        let Place { level, cell } = place.into();
        self.0.get(level).is_some_and(|cells| cells.contains(cell))
    }

    /// The number of places.
    pub fn len(&self) -> usize {
        self.0.iter().map(|cells| cells.len).sum()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The places, from the top level down and in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Place> {
        let levels = self.0.iter().enumerate();
        levels.flat_map(|(level, cells)| cells.iter().map(move |cell| cell.on(level)))
    }
}

/// A set of the cells of one level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CellSet {
    members: Grid<bool>,
    pub len: usize,
}

impl CellSet {
    pub fn contains(&self, cell: Cell) -> bool {
        self.members.get(cell) == Some(true)
    }

    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        self.members.region().cells().filter(|&cell| self.members[cell])
    }

    fn insert(&mut self, cell: Cell) -> bool {
        let is_new = !std::mem::replace(&mut self.members[cell], true);
        self.len += usize::from(is_new);
        is_new
    }
}

impl Level {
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

impl Layout {
    /// The floor that can be walked to from `from`, with the gates as they are now.
    pub fn reachable_from(&self, from: impl Into<Place>) -> PlaceSet {
        PlaceSet(Reach::of(self, from.into(), |gate| !gate.open).cells)
    }
}

/// A flood fill that follows stairs, and can be resumed after a gate opens.
pub(super) struct Reach<'a> {
    layout: &'a Layout,
    /// For each cell of each level, a bitmask of the sides that may not be crossed.
    blocked: Vec<Grid<u8>>,
    pub cells: Vec<CellSet>,
}

impl<'a> Reach<'a> {
    /// All that can be walked to from `from`, without passing a gate that `blocks`.
    pub fn of(layout: &'a Layout, from: Place, blocks: impl Fn(&Gate) -> bool) -> Self {
        let mut reach = Self::new(layout, blocks);
        reach.flood(from, |_| ());
        reach
    }

    /// An empty fill, which will stop at the gates that `blocks` accepts.
    pub fn new(layout: &'a Layout, blocks: impl Fn(&Gate) -> bool) -> Self {
        let blocked = layout.iter().map(|level| {
            let mut blocked = Grid::new(level.width(), level.height(), 0);
            let sides = level.gates.iter().filter(|gate| blocks(gate)).map(Gate::side);
            for side in sides.flat_map(|side| [side, side.flipped()]) {
                if level.region().contains(side.cell) {
                    blocked[side.cell] |= bit(side.facing);
                }
            }
            blocked
        });
        let members = Grid::new(layout[0].width(), layout[0].height(), false);
        let cells = vec![CellSet { members, len: 0 }; layout.count()];
        Self { layout, blocked: blocked.collect(), cells }
    }

    pub fn contains(&self, place: Place) -> bool {
        self.cells[place.level].contains(place.cell)
    }

    /// Blocks one-way gates against their direction or, for a `backward` search, along it.
    pub fn keep_to_one_ways(mut self, backward: bool) -> Self {
        for (level, blocked) in self.layout.iter().zip(&mut self.blocked) {
            for gate in level.gates.iter().filter(|gate| gate.is_one_way) {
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

    /// Numbers the connected components of `places`, from 0.
    pub fn areas_of(mut self, mut places: BTreeSet<Place>) -> BTreeMap<Place, usize> {
        let mut areas = BTreeMap::new();
        while let Some(first) = places.pop_first() {
            let area = areas.len();
            areas.insert(first, area);
            self.flood(first, |place| areas.extend(places.take(&place).map(|key| (key, area))));
        }
        areas
    }

    /// Adds all the floor that can be reached from `from`, and calls `found` for each new cell.
    pub fn flood(&mut self, from: Place, mut found: impl FnMut(Place)) {
        let mut pending = vec![from];
        while let Some(Place { level: index, cell: first }) = pending.pop() {
            let Some(level) = self.layout.get(index) else { continue };
            let (cells, blocked) = (&mut self.cells[index], &self.blocked[index]);
            let mut visit = |cell: Cell| {
                let is_new = cells.insert(cell);
                if is_new {
                    found(cell.on(index));
                    pending.extend(self.layout.across_stairs(cell.on(index)));
                }
                is_new
            };
            if level.is_floor(first) && visit(first) {
                level.flood([first], |side| {
                    blocked[side.cell] & bit(side.facing) == 0 && visit(side.beyond())
                });
            }
        }
    }
}

fn bit(facing: Facing) -> u8 {
    1 << facing as u8
}
