//! A dungeon as its players may see it.

use std::sync::Arc;

use petgraph::unionfind::UnionFind;

use super::{
    Cell, Design, Facing, Gate, GateKind, Grid, Layout, Levels, NO_ROOM, PartitionKind, Place,
    RoomDetails, RoomId, RoomRole, Side, most_central,
};
use crate::terms::Purpose;

const NO_PART: u32 = u32::MAX;

impl Levels {
    /// The dungeon without its secret doors, what lies only behind them, or its keys, locks, notes,
    /// story, markers, names and roles. Rooms keep their purposes, and so their furniture.
    ///
    /// Cells keep their places. The lowest levels are left out if nothing of them is seen.
    pub fn for_players(&self) -> Self {
        let parts = Parts::of(self);
        let is_known = parts.known(self);
        let seen = self.iter().zip(&parts.part_of).map(|(layout, part_of)| {
            let mut seen = layout.clone();
            seen.keep_floor(|cell| is_known[part_of[cell] as usize] && !layout.is_niche(cell));
            seen.wall_up_secrets();
            seen.forget_the_plot();
            seen
        });
        let mut layouts = Vec::from_iter(seen);
        while layouts.len() > 1 && layouts.last().is_some_and(|it| it.floor_count() == 0) {
            layouts.pop();
        }
        Self { layouts: layouts.into_iter().map(Arc::new).collect() }
    }
}

/// The parts of a dungeon within which one can walk without finding a secret door.
struct Parts {
    /// For each level, each floor cell's part.
    part_of: Vec<Grid<u32>>,
    sizes: Vec<usize>,
}

impl Parts {
    fn of(levels: &Levels) -> Self {
        let blank = Grid::new(levels[0].width(), levels[0].height(), NO_PART);
        let mut parts = Self { part_of: vec![blank; levels.count()], sizes: Vec::new() };
        for (level, layout) in levels.iter().enumerate() {
            for cell in layout.floor_cells() {
                if parts.part_of[level][cell] == NO_PART {
                    parts.add(levels, cell.on(level));
                }
            }
        }
        parts
    }

    fn add(&mut self, levels: &Levels, first: Place) {
        let (part, mut size, mut pending) = (self.sizes.len() as u32, 0, vec![first]);
        while let Some(Place { level, cell }) = pending.pop() {
            if std::mem::replace(&mut self.part_of[level][cell], part) == part {
                continue;
            }
            size += 1;
            let layout = &levels[level];
            let stairs = layout.flight_at(cell).filter(|flight| flight.is_joined);
            pending.extend(stairs.and_then(|flight| Some(cell.on(flight.leads_to(level)?))));
            pending.extend(layout.plain_ways_from(cell).map(|side| side.beyond().on(level)));
        }
        self.sizes.push(size);
    }

    /// Of the parts that secret doors join, the players know the start's, or else the largest.
    fn known(&self, levels: &Levels) -> Vec<bool> {
        let part_at = |Place { level, cell }: Place| self.part_of[level][cell] as usize;
        let mut joined = UnionFind::new(self.sizes.len());
        for (level, layout) in levels.iter().enumerate() {
            for gate in layout.gates.iter().filter(|gate| gate.is_secret()) {
                joined.union(part_at(gate.cell.on(level)), part_at(gate.side().beyond().on(level)));
            }
        }
        let (group_of, start) = (joined.into_labeling(), levels.start().map(part_at));
        let rank = |part: usize| (Some(part) == start, self.sizes[part]);
        let mut best = Vec::from_iter(0..self.sizes.len());
        for (part, &group) in group_of.iter().enumerate() {
            best[group] = std::cmp::max_by_key(part, best[group], |&it| rank(it));
        }
        group_of.iter().enumerate().map(|(part, &group)| best[group] == part).collect()
    }
}

impl Layout {
    /// Puts a wall in the place of each secret door.
    pub(crate) fn wall_up_secrets(&mut self) {
        let (secrets, others): (Vec<_>, _) = self.gates.iter().copied().partition(Gate::is_secret);
        self.set_gates(others);
        for gate in secrets {
            self.set_partition(gate.side(), Some(PartitionKind::Wall));
        }
    }

    /// Takes away all that says what will happen here. Every gate becomes a plain door.
    pub(crate) fn forget_the_plot(&mut self) {
        for gate in self.gates.iter_mut() {
            *gate = Gate { is_one_way: false, ..*gate }.changed_to(GateKind::Door, None);
        }
        let has_level_above = self.has_level_above();
        for room in &mut self.rooms {
            let implied = match std::mem::replace(&mut room.role, RoomRole::Plain) {
                RoomRole::Start if !has_level_above => Some(Purpose::Entrance),
                RoomRole::Boss => Some(Purpose::BossHall),
                RoomRole::Treasure => Some(Purpose::Treasury),
                _ => None,
            };
            let old = room.details().clone();
            let purpose = old.purpose.clone().or(implied.map(|it| it.to_string()));
            room.set_details(RoomDetails {
                name: None,
                purpose,
                is_pinned: false,
                leads_on: false,
                ..old
            });
        }
        let Design { props, by_hand, decor, .. } = std::mem::take(&mut self.design);
        self.design = Design { props, by_hand, decor, ..Design::default() };
        (self.keys, self.notes, self.recipe) = Default::default();
        self.kit.0.iter_mut().for_each(|kit| kit.path = None);
    }

    /// Takes away the rooms, and the seed and the rules that furnish them.
    pub(crate) fn forget_rooms(&mut self) {
        self.room_of.values_mut().fill(NO_ROOM);
        (self.rooms, self.dressing_seed, self.design.decor) = Default::default();
    }

    fn is_secret(&self, side: Side) -> bool {
        self.gate_on(side).is_some_and(Gate::is_secret)
    }

    fn plain_ways_from(&self, cell: Cell) -> impl Iterator<Item = Side> {
        let sides = Facing::ALL.map(|facing| cell.side(facing)).into_iter();
        sides.filter(|&side| self.is_way(side) && !self.is_secret(side))
    }

    /// Whether `cell` is only the doorway of a secret door. A notch in the wall would give that away.
    fn is_niche(&self, cell: Cell) -> bool {
        let is_bare = || {
            self.room_at(cell).is_none()
                && !self.is_flight(cell)
                && !self.is_landing(cell)
                && self.start() != Some(cell)
        };
        Facing::ALL.iter().any(|&facing| self.is_secret(cell.side(facing)))
            && is_bare()
            && matches!(Vec::from_iter(self.plain_ways_from(cell))[..],
                [way] if self.gate_on(way).is_none() && self.plain_ways_from(way.beyond()).count() > 1)
    }

    /// Makes rock of the floor that does not pass `stays`, with all that is on it.
    fn keep_floor(&mut self, stays: impl Fn(Cell) -> bool) {
        for cell in Vec::from_iter(self.floor_cells().filter(|&cell| !stays(cell))) {
            Facing::ALL.into_iter().for_each(|to| _ = self.set_partition(cell.side(to), None));
            self.set_floor_height(cell, 0);
            (self.floor[cell], self.room_of[cell]) = (false, NO_ROOM);
        }
        let floor = &self.floor;
        self.flights.retain(|flight| floor[flight.cell(1)] && floor[flight.landing]);
        let stands = |gate: &Gate| floor[gate.cell] && floor[gate.side().beyond()];
        self.gates = super::GateList::new(self.gates.iter().copied().filter(stands).collect());
        self.design.props.retain(|prop| floor[prop.cell]);
        for cells in [&mut self.water, &mut self.columns, &mut self.design.by_hand] {
            cells.retain(|&cell| floor[cell]);
        }
        self.rooms.retain_mut(|room| {
            room.cells.retain(|&cell| floor[cell]);
            if !floor[room.center] {
                room.center = most_central(&room.cells).unwrap_or(room.center);
            }
            !room.cells.is_empty()
        });
        for (id, room) in (0..).zip(&mut self.rooms) {
            room.id = RoomId(id);
            room.cells.iter().for_each(|&cell| self.room_of[cell] = id);
        }
    }
}
