//! The graph of a dungeon, worked out from its cells alone, and compared with its recipe's text.

use std::collections::{BTreeMap, BTreeSet};

use undercroft::layout::Place;
use undercroft::{Facing, Layout};

/// Each room is there once, each link is one passage, and there is nothing else.
pub fn assert_exact(text: &str, layout: &Layout) {
    let recipe: toml::Table = text.parse().unwrap();
    let tables = |key| recipe.get(key).map_or(&[][..], |list| list.as_array().unwrap()).iter();
    let word = |table: &toml::Value, key| table[key].as_str().unwrap().to_owned();
    let names =
        layout.iter().flat_map(|level| level.rooms()).map(|room| room.name().unwrap().to_owned());
    assert_eq!(sorted(names), sorted(tables("room").map(|room| word(room, "name"))));
    let links = tables("link").map(|link| sorted([word(link, "from"), word(link, "to")]));
    assert_eq!(sorted(passages(layout)), sorted(links));
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort();
    items
}

/// For each stretch of corridor and each gap in a shared wall, the names of the rooms that it joins.
fn passages(layout: &Layout) -> Vec<Vec<String>> {
    let mut open = layout.clone();
    open.set_all_gates_open(true);
    let name = |at: Place| Some(open[at.level].room_at(at.cell)?.name()?.to_owned());
    let mut stairs = BTreeMap::new();
    for flight in open.stairs() {
        let toward = Facing::ALL.into_iter().find(|toward| {
            let (top, bottom) = (flight.top.cell, flight.bottom.cell);
            toward.delta() == ((bottom.x - top.x).signum(), (bottom.y - top.y).signum())
        });
        let tread = flight.top.cell.step(toward.unwrap());
        let ends = [flight.top.level, flight.bottom.level].map(|index| tread.on(index));
        stairs.extend([(ends[0], ends[1]), (ends[1], ends[0])]);
    }
    let (mut passages, mut seen) = (Vec::new(), BTreeSet::new());
    for (index, level) in open.iter().enumerate() {
        for first in level.floor_cells().map(|cell| cell.on(index)) {
            let Some(own) = name(first) else {
                let (mut ends, mut pending) = (BTreeSet::new(), vec![first]);
                while let Some(at) = pending.pop() {
                    if let Some(room) = name(at) {
                        ends.insert(room);
                    } else if seen.insert(at) {
                        let ways = Facing::ALL
                            .into_iter()
                            .filter(|&to| open[at.level].can_cross(at.cell.side(to)));
                        pending.extend(
                            ways.map(|to| at.cell.step(to).on(at.level))
                                .chain(stairs.get(&at).copied()),
                        );
                    }
                }
                passages.extend((!ends.is_empty()).then(|| sorted(ends)));
                continue;
            };
            for (facing, back) in [(Facing::East, Facing::North), (Facing::South, Facing::West)] {
                let gap = |at: Place| {
                    let is_gap =
                        level.can_cross(at.cell.side(facing)) && name(at).as_ref() == Some(&own);
                    name(at.cell.step(facing).on(index)).filter(|other| is_gap && *other != own)
                };
                let other = gap(first)
                    .filter(|found| gap(first.cell.step(back).on(index)).as_ref() != Some(found));
                passages.extend(other.map(|other| sorted([own.clone(), other])));
            }
        }
    }
    passages
}
