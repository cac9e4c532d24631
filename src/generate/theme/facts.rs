//! Reads off the map what notes can tell of each room.

use std::collections::{BTreeMap, BTreeSet};

use super::figure;
use crate::layout::{
    Facing, Gate, GateKind, KeyId, Layout, Level, Region, Room, RoomId, Side, Slope,
};
use crate::recipe::theme::{Fact, RoomShape};

/// A corridor is followed from a gate for at most so many cells.
const MAX_CORRIDOR: usize = 200;

/// A room of a dungeon: its level and its id.
pub(super) type RoomKey = (usize, RoomId);

/// A fact, with what fills its slots.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Claim {
    pub fact: Fact,
    pub side: Option<Facing>,
    pub key: Option<KeyId>,
    pub place: Option<RoomKey>,
}

impl Claim {
    fn of(fact: Fact) -> Self {
        Self { fact, side: None, key: None, place: None }
    }

    fn at(fact: Fact, side: Facing) -> Self {
        Self { side: Some(side), ..Self::of(fact) }
    }

    /// Whether a game master must be told of it.
    pub fn is_vital(&self) -> bool {
        use Fact::*;
        matches!(self.fact, Entrance | Key | LooseKey | Secret | SecretPassage | SecretExit)
    }
}

/// The claims about the keys, locks, secret doors, stairs and entrance of each room that has any.
pub(super) fn of_ways(layout: &Layout) -> BTreeMap<RoomKey, BTreeSet<Claim>> {
    let mut claims = BTreeMap::<_, BTreeSet<_>>::new();
    let mut add = |room, claim| _ = claims.entry(room).or_default().insert(claim);
    let mut key_rooms = BTreeMap::new();
    for (index, level) in layout.iter().enumerate() {
        let room_at = |cell| Some((index, level.room_at(cell)?.id));
        key_rooms.extend(level.keys().iter().filter_map(|key| Some((key.id, room_at(key.cell)?))));
        for flight in level.flights().iter().filter(|flight| flight.is_joined) {
            let fact = if flight.slope == Slope::Up { Fact::StairsUp } else { Fact::StairsDown };
            room_at(flight.landing).into_iter().for_each(|room| add(room, Claim::of(fact)));
        }
        if let Some((wall, room)) =
            level.entrance().and_then(|wall| Some((wall, room_at(wall.cell)?)))
        {
            add(room, Claim::at(Fact::Entrance, wall.facing));
        }
    }
    let mut opened = BTreeMap::new();
    let matters =
        |gate: &Gate| gate.is_first() && (gate.key.is_some() || gate.kind == GateKind::Secret);
    for (index, gate) in layout.gates_with_levels().filter(|(_, gate)| matters(gate)) {
        let level = &layout[index];
        let room_of = |way: Side| Some((index, level.room_at(way.beyond())?.id));
        let place = ways_from(level, gate.side()).first().and_then(|&way| room_of(way));
        let before = only_way(level, gate.side().flipped());
        let before = before.and_then(|way| Some((room_of(way)?, way.facing.opposite())));
        if let Some((key, place)) = gate.key.zip(place) {
            opened.entry(key).or_insert(place);
        }
        if gate.kind == GateKind::Secret {
            let is_direct = level.room_at(gate.cell).is_some();
            let mut own_walls = [gate.side(), gate.side().flipped()].into_iter();
            if let Some((room, side)) = before.filter(|_| place.is_some()) {
                let fact = if is_direct { Fact::Secret } else { Fact::SecretPassage };
                add(room, Claim { place, ..Claim::at(fact, side) });
            } else if let Some((room, way)) = own_walls.find_map(|way| Some((room_of(way)?, way))) {
                add(room, Claim::at(Fact::SecretExit, way.facing.opposite()));
            }
        } else if let Some(((room, side), &place)) =
            before.zip(gate.key.and_then(|key| key_rooms.get(&key)))
            && place != room
        {
            add(room, Claim { key: gate.key, place: Some(place), ..Claim::at(Fact::Lock, side) });
        }
    }
    for (key, room) in key_rooms {
        let place = opened.get(&key).copied().filter(|&place| place != room);
        let fact = if place.is_some() { Fact::Key } else { Fact::LooseKey };
        add(room, Claim { key: Some(key), place, ..Claim::of(fact) });
    }
    claims
}

/// The sides by which one first enters a room after crossing `side`, nearest first. Only plain doors
/// are passed. There are none if the corridor has stairs, or is too long to follow.
fn ways_from(level: &Level, side: Side) -> Vec<Side> {
    if level.room_at(side.beyond()).is_some() {
        return vec![side];
    }
    let (mut ways, mut seen) = (Vec::new(), BTreeSet::from([side.beyond()]));
    let is_plain = |gate: &Gate| gate.key.is_none() && gate.kind == GateKind::Door;
    level.flood([side.beyond()], |next| {
        if !level.gate_on(next).is_none_or(is_plain) || seen.len() > MAX_CORRIDOR {
            return false;
        }
        let is_in_a_room = level.room_at(next.beyond()).is_some();
        ways.extend(is_in_a_room.then_some(next));
        !is_in_a_room && seen.insert(next.beyond())
    });
    let is_lost = seen.len() > MAX_CORRIDOR || seen.iter().any(|&cell| level.is_flight(cell));
    if is_lost { Vec::new() } else { ways }
}

/// The first of those sides, if they are all in one wall of one room.
fn only_way(level: &Level, side: Side) -> Option<Side> {
    let ways = ways_from(level, side);
    let wall = |way: &Side| (level.room_of[way.beyond()], way.facing);
    ways.first().copied().filter(|first| ways.iter().all(|way| wall(way) == wall(first)))
}

/// The claims about the shape, the floor and the water of `room`.
pub(super) fn of_room(level: &Level, room: &Room) -> impl Iterator<Item = Claim> {
    let shape = figure::of(level, room).map(|(shape, side)| {
        let fact = match shape {
            RoomShape::Round => Fact::Round,
            RoomShape::Octagon => Fact::Octagon,
            RoomShape::Apse => Fact::Apse,
        };
        Claim { side, ..Claim::of(fact) }
    });
    let water =
        match room.cells.iter().filter(|cell| level.water.binary_search(cell).is_ok()).count() {
            0 => None,
            wet if wet == room.cells.len() => Some(Claim::of(Fact::Flooded)),
            _ => Some(Claim::of(Fact::Pool)),
        };
    [shape, raised_end(level, room).map(|end| Claim::at(Fact::Dais, end)), water]
        .into_iter()
        .flatten()
}

/// The end of `room` at which its floor is raised, if it is raised at just one.
fn raised_end(level: &Level, room: &Room) -> Option<Facing> {
    let raised =
        Region::around(room.cells.iter().copied().filter(|&cell| level.floor_height(cell) > 0))?;
    let all = Region::around(room.cells.iter().copied())?;
    let gaps = [
        raised.min.y - all.min.y,
        all.max.x - raised.max.x,
        all.max.y - raised.max.y,
        raised.min.x - all.min.x,
    ];
    let gap = |end: Facing| gaps[end as usize];
    let is_raised = |&end: &Facing| {
        gap(end) == 0 && gap(end.opposite()) > 0 && gap(end.left()) == gap(end.right())
    };
    Facing::ALL.into_iter().find(is_raised)
}
