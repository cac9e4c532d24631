//! What secret doors hide: the floor behind them, and the dead ends that lead only to them.

use std::collections::{BTreeMap, BTreeSet};

use super::{Cell, Facing, Flight, Gate, Grid, Layout, Level, Place, Side};

const NO_PART: u32 = u32::MAX;

/// The secrets of one dungeon.
pub(super) struct Secrets<'a> {
    layout: &'a Layout,
    start: Option<Place>,
    /// For each level, each floor cell's part. Within a part one walks without a secret door.
    part_of: Vec<Grid<u32>>,
    /// For each part, the fewest secret doors between it and where the players begin.
    depths: Vec<u32>,
    /// The cells of corridor that lead to nothing but a secret door, each with that door. Left on a
    /// map, such a dead end would point at it.
    stubs: BTreeMap<Place, Gate>,
}

impl<'a> Secrets<'a> {
    /// A dead end runs on up or down the stairs that `may_hide` allows at both of their ends.
    pub fn of(layout: &'a Layout, may_hide: fn(&Level, Flight) -> bool) -> Self {
        let (part_of, sizes) = parts(layout);
        let mut secrets = Self {
            layout,
            start: layout.start(),
            part_of,
            depths: Vec::new(),
            stubs: BTreeMap::new(),
        };
        secrets.depths = secrets.depths_of_parts(&sizes);
        for (level, side, gate) in Vec::from_iter(secret_sides(layout)) {
            if secrets.is_approach(level, side) {
                secrets.follow_stub(side.cell.on(level), gate, may_hide);
            }
        }
        secrets
    }

    /// Whether the players know of this floor cell.
    pub fn is_known(&self, place: Place) -> bool {
        self.depth(place) == 0 && !self.stubs.contains_key(&place)
    }

    /// Each side of `level` at which a secret begins, facing into it, with the door that hides it.
    /// That is the door's own side or, if a dead end leads to the door, the mouth of the dead end.
    pub fn entrances(&self, level: usize) -> Vec<(Side, Gate)> {
        let is_stub = |cell: Cell| self.stubs.contains_key(&cell.on(level));
        let doors = secret_sides(self.layout)
            .filter(|&(on, side, _)| on == level && self.is_approach(level, side))
            .map(|(_, side, gate)| (side, gate));
        let stubs = self.stubs.iter().filter(|(place, _)| place.level == level);
        let mouths = stubs.flat_map(|(place, &gate)| {
            self.layout[level].plain_ways_from(place.cell).map(move |way| (way.flipped(), gate))
        });
        doors.chain(mouths).filter(|(side, _)| !is_stub(side.cell)).collect()
    }

    fn part(&self, Place { level, cell }: Place) -> usize {
        self.part_of[level][cell] as usize
    }

    fn depth(&self, place: Place) -> u32 {
        self.depths[self.part(place)]
    }

    /// Whether one may come upon the secret door on `side` from its cell, before finding it.
    fn is_approach(&self, level: usize, side: Side) -> bool {
        self.depth(side.cell.on(level)) <= self.depth(side.beyond().on(level))
    }

    /// Of the parts that secret doors join, the players begin in the start's, or else the largest.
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
                reached.iter().for_each(|&part| depths[part] = Some(depth));
                let next = BTreeSet::from_iter(reached.iter().flat_map(|&part| &beyond[part]));
                (depth, reached) = (depth + 1, next.into_iter().copied().collect());
            }
        }
        depths.into_iter().flatten().collect()
    }

    /// Takes the dead end before `gate` back, row by row, to the room or the fork that it leaves.
    fn follow_stub(&mut self, first: Place, gate: Gate, may_hide: fn(&Level, Flight) -> bool) {
        let (layout, mut pending) = (self.layout, vec![first]);
        while let Some(place @ Place { level, cell }) = pending.pop() {
            if self.stubs.contains_key(&place) {
                continue;
            }
            if let Some(flight) = layout[level].flight_at(cell) {
                let other = flight.leads_to(level).filter(|_| flight.is_joined);
                let Some(other) = other else { continue };
                let ends = [(level, flight), (other, flight.other_end())];
                if ends.iter().all(|&(level, flight)| may_hide(&layout[level], flight)) {
                    let cells = ends.map(|(level, it)| it.cells().map(move |cell| cell.on(level)));
                    self.stubs.extend(cells.into_iter().flatten().map(|place| (place, gate)));
                    pending.push(flight.end().on(other));
                }
                continue;
            }
            let last_row = |back| self.last_row(level, cell.side(back), gate.width(), may_hide);
            for way in Facing::ALL.into_iter().find_map(last_row).unwrap_or_default() {
                self.stubs.insert(way.cell.on(level), gate);
                pending.push(way.beyond().on(level));
            }
        }
    }

    /// If the cell of `back` is in the last row of a dead end, which is at most `widest` cells wide
    /// and is left across `back`: that side of each cell of the row.
    fn last_row(
        &self,
        index: usize,
        back: Side,
        widest: u8,
        may_hide: fn(&Level, Flight) -> bool,
    ) -> Option<Vec<Side>> {
        let level = &self.layout[index];
        let is_open = |side: Side| {
            level.is_plain_way(side) && !self.stubs.contains_key(&side.beyond().on(index))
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
                && flights.all(|&flight| self.can_go_with_its_landing(index, flight, may_hide))
                && level.keys.iter().all(|key| key.cell != cell)
                && self.start != Some(cell.on(index))
        };
        let is_last = |way: &Side| {
            is_open(*way) && !is_open(way.cell.side(way.facing.opposite())) && is_bare(way.cell)
        };
        // If the cells that it leads to were not side by side, it would be the way between them.
        let leads_to_a_row =
            || row[..row.len() - 1].iter().all(|it| is_open(it.beyond().side(it.onward())));
        (row.len() <= widest.into() && row.iter().all(is_last) && leads_to_a_row()).then_some(row)
    }

    fn can_go_with_its_landing(
        &self,
        level: usize,
        flight: Flight,
        may_hide: fn(&Level, Flight) -> bool,
    ) -> bool {
        let other = flight.leads_to(level).filter(|_| flight.is_joined);
        !self.layout[level].is_plain_way(flight.entry())
            || other.is_some_and(|other| {
                may_hide(&self.layout[level], flight)
                    && may_hide(&self.layout[other], flight.other_end())
            })
    }
}

/// Each secret door from each of its two cells, with its level.
fn secret_sides(layout: &Layout) -> impl Iterator<Item = (usize, Side, Gate)> {
    layout.iter().enumerate().flat_map(|(index, level)| {
        let secret = level.gates.iter().filter(|gate| gate.is_secret());
        secret
            .flat_map(move |&gate| [gate.side(), gate.side().flipped()].map(|it| (index, it, gate)))
    })
}

/// Each floor cell's part, and the size of each part.
fn parts(layout: &Layout) -> (Vec<Grid<u32>>, Vec<usize>) {
    let blank = Grid::new(layout[0].width(), layout[0].height(), NO_PART);
    let (mut part_of, mut sizes) = (vec![blank; layout.count()], Vec::new());
    let floor = layout.iter().enumerate();
    for first in floor.flat_map(|(index, it)| it.floor_cells().map(move |cell| cell.on(index))) {
        if part_of[first.level][first.cell] != NO_PART {
            continue;
        }
        let (part, mut size, mut pending) = (sizes.len() as u32, 0, vec![first]);
        while let Some(Place { level: index, cell }) = pending.pop() {
            if std::mem::replace(&mut part_of[index][cell], part) == part {
                continue;
            }
            size += 1;
            let level = &layout[index];
            let stairs = level.flight_at(cell).filter(|flight| flight.is_joined);
            pending.extend(stairs.and_then(|flight| Some(cell.on(flight.leads_to(index)?))));
            pending.extend(level.plain_ways_from(cell).map(|side| side.beyond().on(index)));
        }
        sizes.push(size);
    }
    (part_of, sizes)
}

impl Level {
    /// Whether one could walk across `side` without finding a secret door.
    fn is_plain_way(&self, side: Side) -> bool {
        self.is_way(side) && !self.gate_on(side).is_some_and(Gate::is_secret)
    }

    fn plain_ways_from(&self, cell: Cell) -> impl Iterator<Item = Side> {
        let sides = Facing::ALL.map(|facing| cell.side(facing)).into_iter();
        sides.filter(|&side| self.is_plain_way(side))
    }
}
