//! Links: which rooms each passage joins, and the gates that stand in it.

use std::collections::BTreeSet;

use super::{Gate, Layout, Place, Side};

/// One passage: an opening in a wall between two rooms, or a stretch of corridor and stairs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// The centre of each room that it joins, of which there are at least two. In a one-way link
    /// the room that it leads from is first.
    pub rooms: Vec<Place>,
    /// The gates that stand in it, each wide one once.
    pub gates: Vec<Gate>,
    /// Each side across which it enters a room, with its level.
    pub(crate) ways: Vec<(usize, Side)>,
}

impl Layout {
    /// Every passage that joins rooms.
    pub fn links(&self) -> Vec<Link> {
        let mut links = self.passages();
        links.retain(|link| link.rooms.len() > 1);
        links
    }

    /// Every passage, including dead ends that touch only one room.
    pub(crate) fn passages(&self) -> Vec<Link> {
        let (mut links, mut seen) = (Vec::new(), BTreeSet::new());
        for (index, level) in self.iter().enumerate() {
            for way in level.rooms().iter().flat_map(|room| level.ways_into(room)) {
                if level.room_at(way.cell).is_none() {
                    links.push(self.corridor_from(way.cell.on(index), &mut seen));
                } else if way == way.canonical() && !self.continues_gap(index, way) {
                    let mut link = Link::default();
                    self.enter(&mut link, index, way.flipped());
                    self.enter(&mut link, index, way);
                    links.push(link);
                }
            }
        }
        links.retain(|link| !link.rooms.is_empty());
        for link in &mut links {
            self.put_in_order(link);
        }
        links
    }

    /// Sorts the rooms of a link with a one-way gate into the direction of travel.
    fn put_in_order(&self, link: &mut Link) {
        if let Some(gate) = link.gates.iter().find(|gate| gate.is_one_way) {
            link.rooms.sort_by_key(|center| {
                let level = &self[center.level];
                let has = |cell| {
                    level.gate_on(gate.side()) == Some(gate)
                        && level.room_at(cell).is_some_and(|room| room.center == center.cell)
                };
                (has(gate.side().beyond()), !has(gate.cell))
            });
        }
    }

    /// Whether `way` is part of the same wide opening as the side before it.
    fn continues_gap(&self, index: usize, way: Side) -> bool {
        let (level, before) = (&self[index], way.along(-1));
        let rooms = |side: Side| [side.cell, side.beyond()].map(|cell| level.room_of.get(cell));
        let gate = |side: Side| level.gate_on(side).map(Gate::first_side);
        level.is_passable(before) && rooms(before) == rooms(way) && gate(before) == gate(way)
    }

    /// Flood-fills the corridor at `first`. The link is empty if that corridor is already `seen`.
    fn corridor_from(&self, first: Place, seen: &mut BTreeSet<Place>) -> Link {
        let (mut link, mut pending) = (Link::default(), vec![first]);
        while let Some(place @ Place { level: index, cell }) = pending.pop() {
            if !seen.insert(place) {
                continue;
            }
            let level = &self[index];
            pending.extend(self.across_stairs(place));
            for side in cell.sides().into_iter().filter(|&side| level.is_passable(side)) {
                self.enter(&mut link, index, side);
                if level.room_at(side.beyond()).is_none() {
                    pending.push(side.beyond().on(index));
                }
            }
        }
        link
    }

    /// Adds to `link` the gate on `side`, and the room beyond it.
    fn enter(&self, link: &mut Link, index: usize, side: Side) {
        let level = &self[index];
        let gate = level.gate_on(side).and_then(|gate| level.gate_on(gate.first_side()));
        link.gates.extend(gate.filter(|gate| !link.gates.contains(gate)));
        let room = level.room_at(side.beyond()).map(|room| room.center.on(index));
        link.ways.extend(room.map(|_| (index, side)));
        link.rooms.extend(room.filter(|room| !link.rooms.contains(room)));
    }
}
