//! Makes the players' version of a dungeon, with secrets and spoilers removed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::secrets::Secrets;
use super::{
    Cell, Design, Flight, Gate, GateKind, Layout, Level, MAX_GATE_WIDTH, Marker, NO_ROOM,
    PartitionKind, RoomDetails, RoomId, RoomRole, Side, most_central,
};
use crate::terms::Purpose;

impl Layout {
    /// The dungeon without its secret doors, what lies only behind them, the dead ends and the
    /// stairs that lead only to them, or its keys, locks, notes, story, markers, names and roles.
    ///
    /// Cells keep their coordinates and levels their indices, but the lowest levels are left out if
    /// they are wholly secret. The seed is kept, so for a file that players may have, use
    /// [`Options::player`](crate::export::Options::player).
    pub fn for_players(&self) -> Self {
        let mut seen = self.without_secrets();
        seen.levels.iter_mut().map(Arc::make_mut).for_each(Level::remove_spoilers);
        while seen.count() > 1 && seen.levels.last().is_some_and(|level| level.floor_count() == 0) {
            seen.levels.pop();
        }
        seen
    }

    /// The dungeon with its secret doors walled up, and the floor that they hide turned to rock.
    pub(crate) fn without_secrets(&self) -> Self {
        if !self.iter().flat_map(Level::gates).any(Gate::is_secret) {
            return self.clone();
        }
        let secrets = Secrets::of(self, |_, _| true);
        let seen = self.iter().enumerate().map(|(index, level)| {
            let mut seen = level.clone();
            seen.keep_floor(|cell| secrets.is_known(cell.on(index)));
            seen.wall_up_secrets();
            Arc::new(seen)
        });
        Self { levels: seen.collect() }
    }

    /// One level for a virtual tabletop: the floor behind secret doors is kept, but nothing in
    /// front of them gives them away.
    pub(crate) fn concealed(&self, index: usize) -> Concealed {
        // Stairs that stand in a room have no wall to be hidden behind.
        let is_walled_in =
            |level: &Level, flight: Flight| flight.rim().all(|side| level.has_wall(side));
        let entrances = BTreeMap::from_iter(Secrets::of(self, is_walled_in).entrances(index));
        let mut walls = self[index].clone();
        let by_side = |gate: Gate| (gate.side().canonical(), gate);
        let plain = walls.gates.iter().copied().filter(|gate| !gate.is_secret());
        let mut gates = BTreeMap::from_iter(plain.map(by_side));
        gates.extend(entrances.iter().map(|(&side, hidden)| {
            by_side(match walls.gate_on(side) {
                Some(&own) if own.is_secret() => own,
                Some(own) => own.changed_to(GateKind::Secret, own.key.or(hidden.key)),
                None => Gate::new(side, GateKind::Secret, hidden.key),
            })
        }));
        walls.set_gates(gates.into_values().collect());
        walls.straighten_all_faults();

        // A partition across a passage is drawn thinner than the rock beside it, so use rock there.
        let is_in_rock = |entrance: &&Side| {
            [-1, 1].into_iter().all(|way| {
                let mut onward =
                    (1..=i32::from(MAX_GATE_WIDTH)).map(|steps| entrance.along(way * steps));
                let flank = onward.find(|side| !entrances.contains_key(side));
                flank.is_some_and(|side| !walls.is_floor(side.beyond()))
            })
        };
        let plugs =
            BTreeSet::from_iter(entrances.keys().filter(is_in_rock).map(|side| side.beyond()));
        let mut picture = walls.clone();
        picture.keep_floor(|cell| !plugs.contains(&cell));
        picture.wall_up_secrets();
        Concealed { walls, picture }
    }
}

/// See [`Layout::concealed`].
pub(crate) struct Concealed {
    /// The level for walls and doors. Each secret door is moved to the mouth of its dead end.
    pub walls: Level,
    /// The level to draw, with solid wall in place of those doors.
    pub picture: Level,
}

impl Level {
    /// Puts a wall in the place of each secret door.
    fn wall_up_secrets(&mut self) {
        let (secrets, others): (Vec<_>, _) = self.gates.iter().copied().partition(Gate::is_secret);
        self.set_gates(others);
        for gate in secrets {
            self.set_partition(gate.side(), Some(PartitionKind::Wall));
        }
        self.straighten_all_faults();
    }

    /// Removes keys, notes, markers, names, roles and the recipe. The entrance stays, and every gate
    /// but a portcullis becomes a plain door.
    pub(crate) fn remove_spoilers(&mut self) {
        for gate in self.gates.iter_mut() {
            let kind = if gate.kind == GateKind::Portcullis { gate.kind } else { GateKind::Door };
            *gate = Gate { is_one_way: false, ..*gate }.changed_to(kind, None);
        }
        let has_level_above = self.has_level_above();
        for room in &mut self.rooms {
            let implied = match std::mem::replace(&mut room.role, RoomRole::Plain) {
                RoomRole::Start if !has_level_above => Some(Purpose::Entrance),
                RoomRole::Boss => Some(Purpose::BossHall),
                RoomRole::Treasure => Some(Purpose::Treasury),
                _ => None,
            };
            let mut details = room.details().clone();
            details.purpose = details.purpose.or(implied.map(|purpose| purpose.to_string()));
            (details.name, details.is_pinned, details.leads_on) = (None, false, false);
            room.set_details(details);
        }
        let Design { props, by_hand, mut markers, finishes, decor, .. } =
            std::mem::take(&mut self.design);
        markers.retain(|marker| marker.name == Marker::ENTRANCE);
        self.design = Design { props, by_hand, markers, finishes, decor, ..Design::default() };
        (self.keys, self.notes, self.recipe) = Default::default();
        if let Some(kit) = &mut self.kit.0 {
            kit.path = None;
        }
    }

    /// Removes the seeds, from which the whole dungeon could be regenerated, and the custom
    /// purposes, which only hidden rooms may use.
    pub(crate) fn forget_the_dressing(&mut self) {
        (self.dressing_seed, self.dressing_origin, self.design.decor) = Default::default();
        for room in &mut self.rooms {
            room.set_details(RoomDetails {
                dressing_seed: None,
                dressed_as: None,
                ..room.details().clone()
            });
        }
    }

    pub(crate) fn forget_rooms(&mut self) {
        self.room_of.values_mut().fill(NO_ROOM);
        self.rooms.clear();
    }

    /// Turns the floor that `stays` rejects into rock, with all that is on it. Stairs removed from
    /// a room leave its floor whole. Rooms are renumbered, since a gap in ids would reveal a
    /// secret.
    fn keep_floor(&mut self, stays: impl Fn(Cell) -> bool) {
        let mut lost = BTreeSet::from_iter(self.floor_cells().filter(|&cell| !stays(cell)));
        for flight in self.flights.clone() {
            if lost.contains(&flight.landing) || lost.contains(&flight.cell(1)) {
                self.set_flight(flight, false);
                if !lost.contains(&flight.landing) && self.room_around(flight).is_some() {
                    self.remove_flight(flight);
                    for cell in flight.cells() {
                        lost.remove(&cell);
                    }
                    let others =
                        self.gates.iter().filter(|gate| self.gate_on(flight.entry()) != Some(gate));
                    self.set_gates(others.copied().collect());
                }
            }
        }
        for cell in lost {
            for side in cell.sides() {
                self.set_partition(side, None);
            }
            self.set_floor_height(cell, 0);
            self.set_cave(cell, false);
            self.column_shifts.remove(&cell);
            (self.floor[cell], self.room_of[cell]) = (false, NO_ROOM);
        }
        let floor = &self.floor;
        let stands = |side: Side| floor[side.cell] && floor[side.beyond()];
        // The remains of a wide gate become gates of width one.
        let left = self.gates.iter().filter(|gate| stands(gate.side())).map(|&gate| {
            if gate.sides().all(stands) { gate } else { Gate { width: 1, place: 0, ..gate } }
        });
        self.gates = super::GateList::new(left.collect());
        self.keys.retain(|key| floor[key.cell]);
        self.design.props.retain(|prop| floor[prop.cell]);
        self.design.finishes.retain(|finish| floor[finish.cell]);
        self.design.markers.retain(|marker| floor[marker.cell]);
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
            self.room_of.set_each(&room.cells, id);
        }
        self.straighten_all_faults();
    }
}
