//! Describes the exits of each room in words, for the game master's key.

use std::collections::{BTreeMap, BTreeSet};

use super::{Block, Index, capital};
use crate::layout::{Cell, Flight, Gate, GateKind, Link, Place, RoomId, Side};

/// The exits of each room, by level and room id, clockwise from the north.
pub(super) fn of(index: &Index) -> BTreeMap<(usize, RoomId), Vec<Block>> {
    let mut exits = BTreeMap::<_, BTreeSet<_>>::new();
    for link in index.layout.passages() {
        let stairs = stairs_in(index, &link);
        for &(level, way) in &link.ways {
            let Some(room) = index.layout[level].room_at(way.beyond()) else { continue };
            let exit = (way.facing.opposite(), describe(index, &link, &stairs, level, way));
            exits.entry((level, room.id)).or_default().insert(exit);
        }
    }
    let facts = |exits: BTreeSet<_>| {
        let fact = |(facing, words)| Block::Fact(capital(&format!("{facing}")), words);
        exits.into_iter().map(fact).collect()
    };
    exits.into_iter().map(|(room, exits)| (room, facts(exits))).collect()
}

/// The flights in the corridor of `link`, on the levels at which it enters rooms.
fn stairs_in(index: &Index, link: &Link) -> BTreeSet<(usize, Flight)> {
    let (mut stairs, mut seen) = (BTreeSet::new(), BTreeSet::new());
    for &(level_number, way) in &link.ways {
        let level = &index.layout[level_number];
        let mut enter = |cell: Cell| {
            stairs.extend(level.flight_at(cell).map(|flight| (level_number, flight)));
            level.room_at(cell).is_none() && seen.insert(cell.on(level_number))
        };
        if !level.flights().is_empty() && enter(way.cell) {
            level.flood([way.cell], |side| enter(side.beyond()));
        }
    }
    stairs
}

/// Describes the exit from a room at `way`, one of the sides by which `link` enters it.
fn describe(
    index: &Index,
    link: &Link,
    stairs: &BTreeSet<(usize, Flight)>,
    level_number: usize,
    way: Side,
) -> String {
    let level = &index.layout[level_number];
    let own = level.gate_on(way).map(|gate| gate.first_side());
    let is_own = |gate: &&Gate| Some(gate.first_side()) == own;
    let words = |gate: &Gate| gate_words(index, gate, level_number);
    let mut steps = Vec::from_iter(link.gates.iter().find(is_own).map(words));
    let here = level.room_at(way.beyond()).map(|room| room.center.on(level_number));
    let others = link.rooms.iter().filter(|&&room| Some(room) != here);
    let flights = stairs.iter().filter(|(on, _)| *on == level_number).map(|(_, flight)| flight);
    let slopes = BTreeSet::from_iter(flights.clone().map(|flight| flight.slope.to_string()));
    let slopes = Vec::from_iter(slopes).join(" and ");
    let is_at_the_door =
        |flight: &&Flight| flight.landing == way.cell || flight.region().contains(way.cell);
    let flight = flights.clone().find(is_at_the_door);
    match flight {
        Some(flight) => steps.push(format!("stairs {}", flight.slope)),
        None if level.room_at(way.cell).is_some() => {
            steps.extend(steps.is_empty().then(|| "an opening".into()));
        }
        None if slopes.is_empty() => steps.push("a passage".into()),
        None => steps.push(format!("a passage with stairs {slopes}")),
    }
    // In a passage that forks, not all the other gates are on the route.
    if link.rooms.len() == 2 {
        steps.extend(link.gates.iter().filter(|gate| !is_own(gate)).map(words));
    }
    let hidden = behind_secret_doors(index, link, level_number, way);
    let (hidden, open): (Vec<_>, Vec<_>) = others.partition(|room| hidden.contains(room));
    let places = |rooms: &[Place]| index.places(rooms.iter().copied(), rooms.len(), level_number);
    let end = match (&open[..], &hidden[..]) {
        ([], []) if flights.clone().any(|flight| !flight.is_joined) => "out of the dungeon".into(),
        ([], []) => "to no other room".into(),
        (_, []) => format!("to {}", places(&open)),
        ([], _) => format!("by a secret door to {}", places(&hidden)),
        _ => format!("to {}, and by a secret door to {}", places(&open), places(&hidden)),
    };
    format!("{} {end}", steps.join(", then "))
}

/// The rooms on a forking passage that can be reached from `way` only through a secret door.
fn behind_secret_doors(
    index: &Index,
    link: &Link,
    level_number: usize,
    way: Side,
) -> BTreeSet<Place> {
    if link.rooms.len() <= 2 || !link.gates.iter().any(Gate::is_secret) {
        return BTreeSet::new();
    }
    let level = &index.layout[level_number];
    let reached = |finds_secrets: bool| {
        let (mut rooms, mut seen) = (BTreeSet::new(), BTreeSet::from([way.cell]));
        level.flood([way.cell], |side| {
            if !finds_secrets && level.gate_on(side).is_some_and(Gate::is_secret) {
                return false;
            }
            let room = level.room_at(side.beyond());
            rooms.extend(room.map(|room| room.center.on(level_number)));
            room.is_none() && seen.insert(side.beyond())
        });
        rooms
    };
    &reached(true) - &reached(false)
}

fn gate_words(index: &Index, gate: &Gate, level: usize) -> String {
    let kind = match gate.kind {
        GateKind::Door if gate.width() > 1 => "wide door",
        GateKind::Door => "door",
        GateKind::Locked => "locked door",
        GateKind::Boss if gate.is_secret() => "secret boss gate",
        GateKind::Boss => "boss gate",
        GateKind::Secret => "secret door",
        GateKind::Portcullis => "portcullis",
    };
    let one_way =
        gate.is_one_way.then(|| format!("opens only from the {}", gate.facing.opposite()));
    let key = gate.key.map(|id| match index.keys.get(&id) {
        Some(&place) => format!("key {}, from {}", index.key(id), index.place(place, level)),
        None => format!("key {}", index.key(id)),
    });
    match Vec::from_iter(key.into_iter().chain(one_way)).join("; ") {
        remarks if remarks.is_empty() => format!("a {kind}"),
        remarks => format!("a {kind} ({remarks})"),
    }
}
