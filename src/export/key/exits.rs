//! The ways out of each room, in words.

use std::collections::{BTreeMap, BTreeSet};

use super::{Block, Index, capital};
use crate::layout::{Gate, GateKind, Link, RoomId, Side};

/// By level and room, clockwise from the north.
pub(super) fn of(index: &Index) -> BTreeMap<(usize, RoomId), Vec<Block>> {
    let mut exits = BTreeMap::<_, BTreeSet<_>>::new();
    for link in index.levels.passages() {
        for &(level, way) in &link.ways {
            let Some(room) = index.levels[level].room_at(way.beyond()) else { continue };
            let exit = (way.facing.opposite(), describe(index, &link, level, way));
            exits.entry((level, room.id)).or_default().insert(exit);
        }
    }
    let facts = |exits: BTreeSet<_>| {
        let fact = |(facing, words)| Block::Fact(capital(&format!("{facing}")), words);
        exits.into_iter().map(fact).collect()
    };
    exits.into_iter().map(|(room, exits)| (room, facts(exits))).collect()
}

/// What one meets who leaves a room against `way`, which is one of those of `link`.
fn describe(index: &Index, link: &Link, level: usize, way: Side) -> String {
    let layout = &index.levels[level];
    let own = layout.gate_on(way).map(|it| it.first_side());
    let is_own = |gate: &&Gate| Some(gate.first_side()) == own;
    let words = |gate: &Gate| gate_words(index, gate, level);
    let mut steps = Vec::from_iter(link.gates.iter().find(is_own).map(words));
    let here = layout.room_at(way.beyond()).map(|room| room.center.on(level));
    let others = link.rooms.iter().filter(|&&room| Some(room) != here);
    let flight = layout.flight_at(way.cell);
    match flight {
        Some(flight) => steps.push(format!("stairs {}", flight.slope)),
        None if layout.room_at(way.cell).is_none() => steps.push("a passage".into()),
        None if steps.is_empty() => steps.push("an opening".into()),
        None => {}
    }
    // In a passage that forks, the other gates are not all on one's way.
    if link.rooms.len() == 2 {
        steps.extend(link.gates.iter().filter(|gate| !is_own(gate)).map(words));
    }
    let end = match link.rooms.len() - 1 {
        0 if flight.is_some() => "out of the dungeon".into(),
        0 => "to no other room".into(),
        count => format!("to {}", index.places(others.copied(), count, level)),
    };
    format!("{} {end}", steps.join(", then "))
}

fn gate_words(index: &Index, gate: &Gate, level: usize) -> String {
    let kind = match gate.kind {
        GateKind::Door if gate.width() > 1 => "wide door",
        GateKind::Door => "door",
        GateKind::Locked => "locked door",
        GateKind::Boss if gate.is_secret() => "secret boss gate",
        GateKind::Boss => "boss gate",
        GateKind::Secret => "secret door",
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
