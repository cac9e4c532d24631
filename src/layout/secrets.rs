//! What secret doors hide: the floor behind them, and the dead ends that lead only to them.

use std::collections::{BTreeMap, BTreeSet};

use super::{Cell, Facing, Flight, Gate, Grid, Layout, Level, Place, Side};

const NO_PART: u32 = u32::MAX;

/// The secrets of one dungeon.
pub(super) struct Secrets<'a> {
    layout: &'a Layout,
    start: Option<Place>,
    /// For each level, each floor cell's part: its connected component with secret doors shut.
    part_of: Vec<Grid<u32>>,
    /// For each part, the fewest secret doors between it and where the players begin.
    depths: Vec<u32>,
    /// The corridor cells that lead to nothing but a secret door, each with that door. On the
    /// players' map such a dead end would give the door away.
    dead_ends: BTreeMap<Place, Gate>,
    may_hide: fn(&Level, Flight) -> bool,
}

impl<'a> Secrets<'a> {
    /// A dead end continues along stairs if `may_hide` accepts the flights at both of their ends.
    pub fn of(layout: &'a Layout, may_hide: fn(&Level, Flight) -> bool) -> Self {
        let (part_of, sizes) = parts(layout);
        let (start, depths, dead_ends) = (layout.start(), Vec::new(), BTreeMap::new());
        let mut secrets = Self { layout, start, part_of, depths, dead_ends, may_hide };
        secrets.depths = secrets.depths_of_parts(&sizes);
        for (level, side, gate) in Vec::from_iter(secret_sides(layout)) {
            if secrets.is_approach(level, side) {
                secrets.mark_dead_end(side.cell.on(level), gate);
            }
        }
        secrets
    }

    /// Whether the players know of this floor cell.
    pub fn is_known(&self, place: Place) -> bool {
        self.depth(place) == 0 && !self.dead_ends.contains_key(&place)
    }

    /// Each side of `level` at which a secret area begins, facing into it, with the door that hides
    /// it. That is the door's own side, or the mouth of a dead end that leads to the door.
    pub fn entrances(&self, level: usize) -> Vec<(Side, Gate)> {
        let is_dead_end = |cell: Cell| self.dead_ends.contains_key(&cell.on(level));
        let doors = secret_sides(self.layout)
            .filter(|&(on, side, _)| on == level && self.is_approach(level, side))
            .map(|(_, side, gate)| (side, gate));
        let dead_ends = self.dead_ends.iter().filter(|(place, _)| place.level == level);
        let mouths = dead_ends.flat_map(|(place, &gate)| {
            self.layout[level].plain_ways_from(place.cell).map(move |way| (way.flipped(), gate))
        });
        doors.chain(mouths).filter(|(side, _)| !is_dead_end(side.cell)).collect()
    }

    fn part(&self, Place { level, cell }: Place) -> usize {
        self.part_of[level][cell] as usize
    }

    fn depth(&self, place: Place) -> u32 {
        self.depths[self.part(place)]
    }

    /// Whether players can reach the cell of `side` without going through its secret door.
    fn is_approach(&self, level: usize, side: Side) -> bool {
        self.depth(side.cell.on(level)) <= self.depth(side.beyond().on(level))
    }

    /// Breadth-first search across secret doors. Each group of connected parts is searched from the
    /// part with the start, or else from its largest.
    fn depths_of_parts(&self, sizes: &[usize]) -> Vec<u32> {
        let mut beyond = vec![BTreeSet::new(); sizes.len()];
        for (level, side, _) in secret_sides(self.layout) {
            beyond[self.part(side.cell.on(level))].insert(self.part(side.beyond().on(level)));
        }
        let start = self.start.map(|start| self.part(start));
        let mut firsts = Vec::from_iter(0..sizes.len());
        firsts.sort_by_key(|&part| std::cmp::Reverse((Some(part) == start, sizes[part])));
        let mut depths = vec![None; sizes.len()];
        for first in firsts {
            let (mut depth, mut reached) = (0, vec![first]);
            while !reached.is_empty() {
                reached.retain(|&part| depths[part].is_none());
                for &part in &reached {
                    depths[part] = Some(depth);
                }
                let next = BTreeSet::from_iter(reached.iter().flat_map(|&part| &beyond[part]));
                (depth, reached) = (depth + 1, next.into_iter().copied().collect());
            }
        }
        depths.into_iter().flatten().collect()
    }

    /// Marks the dead end in front of `gate`, row by row, back to a room or a junction.
    fn mark_dead_end(&mut self, first: Place, gate: Gate) {
        let (layout, mut pending) = (self.layout, vec![first]);
        while let Some(place @ Place { level, cell }) = pending.pop() {
            if self.dead_ends.contains_key(&place) {
                continue;
            }
            if let Some(flight) = layout[level].flight_at(cell) {
                if let Some(other) = self.hidden_stairs_to(level, flight) {
                    let places = flight.cells().flat_map(|cell| [cell.on(level), cell.on(other)]);
                    self.dead_ends.extend(places.map(|place| (place, gate)));
                    pending.push(flight.end().on(other));
                }
                continue;
            }
            let last_row = |back| self.last_row(level, cell.side(back), gate.width());
            for way in Facing::ALL.into_iter().find_map(last_row).unwrap_or_default() {
                self.dead_ends.insert(way.cell.on(level), gate);
                pending.push(way.beyond().on(level));
            }
        }
    }

    /// If the cell of `back` is in the last row of a dead end that is at most `widest` cells wide
    /// and is left across `back`, returns that side of each cell of the row.
    fn last_row(&self, index: usize, back: Side, widest: u8) -> Option<Vec<Side>> {
        let level = &self.layout[index];
        let is_open = |side: Side| {
            level.is_plain_way(side) && !self.dead_ends.contains_key(&side.beyond().on(index))
        };
        let reach = |to: Facing| {
            let next = move |cell: &Cell| is_open(cell.side(to)).then(|| cell.step(to));
            std::iter::successors(Some(back.cell), next).take(usize::from(widest) + 1).count()
                as i32
        };
        let (before, after) = (reach(back.onward().opposite()), reach(back.onward()));
        let row = Vec::from_iter((1 - before..after).map(|steps| back.along(steps)));
        let is_bare = |cell: Cell| {
            let mut flights = level.flights.iter().filter(|flight| flight.landing == cell);
            level.room_at(cell).is_none()
                && !level.is_flight(cell)
                && flights.all(|&flight| {
                    !level.is_plain_way(flight.entry())
                        || self.hidden_stairs_to(index, flight).is_some()
                })
                && level.keys.iter().all(|key| key.cell != cell)
                && self.start != Some(cell.on(index))
        };
        let is_last = |way: &Side| {
            is_open(*way) && !is_open(way.cell.side(way.facing.opposite())) && is_bare(way.cell)
        };
        // If the cells behind the row are not joined to each other, the row is what links them.
        let leads_to_a_row =
            || row[..row.len() - 1].iter().all(|way| is_open(way.beyond().side(way.onward())));
        (row.len() <= widest.into() && row.iter().all(is_last) && leads_to_a_row()).then_some(row)
    }

    /// The level that `flight` leads to, if `may_hide` accepts both ends of its stairs.
    fn hidden_stairs_to(&self, level: usize, flight: Flight) -> Option<usize> {
        let other = flight.leads_to(level).filter(|_| flight.is_joined)?;
        let may_hide = |level: usize, flight| (self.may_hide)(&self.layout[level], flight);
        (may_hide(level, flight) && may_hide(other, flight.other_end())).then_some(other)
    }
}

/// Each secret door from each of its two cells, with its level.
fn secret_sides(layout: &Layout) -> impl Iterator<Item = (usize, Side, Gate)> {
    let secret = layout.gates_with_levels().filter(|(_, gate)| gate.is_secret());
    secret.flat_map(|(level, &gate)| {
        [gate.side(), gate.side().flipped()].map(|side| (level, side, gate))
    })
}

/// Labels the connected components with secret doors shut, and returns their sizes too.
fn parts(layout: &Layout) -> (Vec<Grid<u32>>, Vec<usize>) {
    let blank = Grid::new(layout[0].width(), layout[0].height(), NO_PART);
    let (mut part_of, mut sizes) = (vec![blank; layout.count()], Vec::new());
    let floor_of = |index: usize| layout[index].floor_cells().map(move |cell| cell.on(index));
    for first in (0..layout.count()).flat_map(floor_of) {
        if part_of[first.level][first.cell] != NO_PART {
            continue;
        }
        let (part, mut size, mut pending) = (sizes.len() as u32, 0, vec![first]);
        while let Some(place @ Place { level: index, cell }) = pending.pop() {
            if std::mem::replace(&mut part_of[index][cell], part) == part {
                continue;
            }
            size += 1;
            pending.extend(layout.across_stairs(place));
            pending.extend(layout[index].plain_ways_from(cell).map(|side| side.beyond().on(index)));
        }
        sizes.push(size);
    }
    (part_of, sizes)
}

impl Level {
    /// Whether one could walk across `side` without finding a secret door.
    fn is_plain_way(&self, side: Side) -> bool {
        self.is_passable(side) && !self.gate_on(side).is_some_and(Gate::is_secret)
    }

    fn plain_ways_from(&self, cell: Cell) -> impl Iterator<Item = Side> {
        cell.sides().into_iter().filter(|&side| self.is_plain_way(side))
    }
}
