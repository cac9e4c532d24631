//! The order in which a thorough party comes to the rooms. It explores each branch to its end, side
//! rooms before the way on and one level before the next. It passes a lock only with the key, and
//! leaves the boss for last.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, VecDeque};

use crate::layout::{Grid, KeyId, Layout, Place, RoomId, RoomRole, Steps};

/// Each room that can be reached, by its level and its id, with its turn.
pub(super) fn of_play(layout: &Layout) -> BTreeMap<(usize, RoomId), usize> {
    let blank = Grid::new(layout[0].width(), layout[0].height(), false);
    let mut party = Party {
        layout,
        way_on: way_to_the_boss(layout),
        seen: vec![blank; layout.count()],
        ahead: BinaryHeap::new(),
        locked: BTreeMap::new(),
        keys: BTreeSet::new(),
        turns: BTreeMap::new(),
    };
    let mut next = layout.start();
    while let Some(place) = next {
        party.explore(place);
        // A lock whose key is nowhere to be found is forced in the end.
        while party.ahead.is_empty()
            && let Some((key, behind)) = party.locked.pop_first()
        {
            party.keys.insert(key);
            behind.into_iter().for_each(|place| party.notice(place, 0));
        }
        next = party.ahead.pop().map(|Reverse(choice)| choice.place);
    }
    party.turns
}

fn way_to_the_boss(layout: &Layout) -> BTreeSet<(usize, RoomId)> {
    let mut open = layout.clone();
    open.set_all_gates_open(true);
    let ends = layout.start().zip(layout.boss());
    let path = ends.and_then(|(start, boss)| open.shortest_path(start, boss, Steps::Orthogonal));
    path.into_iter()
        .flatten()
        .filter_map(|place| Some((place.level, layout.room_at(place)?.id)))
        .collect()
}

/// A place that the party could go next. It takes the least, by these fields in their order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Choice {
    is_boss: bool,
    level: usize,
    noticed: Reverse<usize>,
    is_way_on: bool,
    distance: usize,
    place: Place,
}

struct Party<'a> {
    layout: &'a Layout,
    way_on: BTreeSet<(usize, RoomId)>,
    seen: Vec<Grid<bool>>,
    ahead: BinaryHeap<Reverse<Choice>>,
    /// The places behind the locks that it has met, by the key that they need.
    locked: BTreeMap<KeyId, Vec<Place>>,
    keys: BTreeSet<KeyId>,
    turns: BTreeMap<(usize, RoomId), usize>,
}

impl Party<'_> {
    fn notice(&mut self, place: Place, distance: usize) {
        let room = self.layout.room_at(place);
        self.ahead.push(Reverse(Choice {
            is_boss: room.is_some_and(|room| room.role == RoomRole::Boss),
            level: place.level,
            noticed: Reverse(self.turns.len()),
            is_way_on: room.is_some_and(|room| self.way_on.contains(&(place.level, room.id))),
            distance,
            place,
        }));
    }

    /// Walks the room at `first` and the passages that leave it, as far as other rooms and levels.
    fn explore(&mut self, first: Place) {
        let (layout, index) = (self.layout, first.level);
        let level = &layout[index];
        if std::mem::replace(&mut self.seen[index][first.cell], true) {
            return;
        }
        let own = level.room_at(first.cell).map(|room| room.id);
        if let Some(id) = own {
            let turn = self.turns.len();
            self.turns.entry((index, id)).or_insert(turn);
        }
        let mut pending = VecDeque::from([(first.cell, 0)]);
        while let Some((cell, distance)) = pending.pop_front() {
            let flight = level.flight_at(cell).filter(|flight| flight.is_joined);
            if let Some((flight, other)) =
                flight.and_then(|flight| Some((flight, flight.leads_to(index)?)))
            {
                self.notice(flight.end().on(other), distance);
            }
            for side in cell.sides().into_iter().filter(|&side| level.is_passable(side)) {
                let (next, gate) = (side.beyond(), level.gate_on(side));
                if self.seen[index][next]
                    || gate.is_some_and(|gate| gate.is_one_way && gate.cell != cell)
                {
                    continue;
                }
                if let Some(key) =
                    gate.and_then(|gate| gate.key).filter(|key| !self.keys.contains(key))
                {
                    self.locked.entry(key).or_default().push(next.on(index));
                } else if level.room_at(next).is_some_and(|room| Some(room.id) != own) {
                    self.notice(next.on(index), distance);
                } else {
                    self.seen[index][next] = true;
                    pending.push_back((next, distance + 1));
                }
            }
        }
        for key in level.keys() {
            if self.seen[index][key.cell] && self.keys.insert(key.id) {
                let behind = self.locked.remove(&key.id).unwrap_or_default();
                behind.into_iter().for_each(|place| self.notice(place, usize::MAX));
            }
        }
    }
}
