//! Links: which rooms each passage joins, and the gates that stand in it.

use std::collections::BTreeSet;

use super::{Facing, Gate, Levels, Place, Side};

/// One passage: a gap or a gate in a wall that two rooms share, or a stretch of corridor with any
/// stairs in it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// The centre of each room that it joins. There are at least two. If it is one-way, the room
    /// that it leads from is first.
    pub rooms: Vec<Place>,
    /// The gates that stand in it, each wide one once.
    pub gates: Vec<Gate>,
    /// Each side across which it enters a room, with its level.
    pub(crate) ways: Vec<(usize, Side)>,
}

impl Levels {
    /// Every passage that joins rooms.
    pub fn links(&self) -> Vec<Link> {
        let mut links = self.passages();
        links.retain(|link| link.rooms.len() > 1);
        links
    }

    /// Those, and the ones that lead from one room to no other.
    pub(crate) fn passages(&self) -> Vec<Link> {
        let (mut links, mut seen) = (Vec::new(), BTreeSet::new());
        for (level, layout) in self.iter().enumerate() {
            for way in layout.rooms().iter().flat_map(|room| layout.ways_into(room)) {
                if layout.room_at(way.cell).is_none() {
                    links.push(self.corridor_from(way.cell.on(level), &mut seen));
                } else if way == way.canonical() && !self.continues_gap(level, way) {
                    let mut link = Link::default();
                    self.enter(&mut link, level, way.flipped());
                    self.enter(&mut link, level, way);
                    links.push(link);
                }
            }
        }
        links.retain(|link| !link.rooms.is_empty());
        links.iter_mut().for_each(|link| self.put_in_order(link));
        links
    }

    /// A one-way gate at the door of a room says whether the link leads from it, or to it.
    fn put_in_order(&self, link: &mut Link) {
        if let Some(gate) = link.gates.iter().find(|gate| gate.is_one_way) {
            link.rooms.sort_by_key(|center| {
                let layout = &self[center.level];
                let has = |cell| {
                    layout.gate_on(gate.side()) == Some(gate)
                        && layout.room_at(cell).is_some_and(|room| room.center == center.cell)
                };
                (has(gate.side().beyond()), !has(gate.cell))
            });
        }
    }

    /// Whether `way` is more of the opening that the side before it is in.
    fn continues_gap(&self, level: usize, way: Side) -> bool {
        let (layout, before) = (&self[level], way.along(-1));
        let rooms = |side: Side| [side.cell, side.beyond()].map(|it| layout.room_of.get(it));
        let gate = |side: Side| layout.gate_on(side).map(Gate::first_side);
        layout.is_way(before) && rooms(before) == rooms(way) && gate(before) == gate(way)
    }

    /// The link of the corridor at `first`. It is empty if that has been `seen`.
    fn corridor_from(&self, first: Place, seen: &mut BTreeSet<Place>) -> Link {
        let (mut link, mut pending) = (Link::default(), vec![first]);
        while let Some(place @ Place { level, cell }) = pending.pop() {
            if !seen.insert(place) {
                continue;
            }
            let layout = &self[level];
            let stairs = layout.flight_at(cell).filter(|flight| flight.is_joined);
            pending.extend(stairs.and_then(|flight| Some(cell.on(flight.leads_to(level)?))));
            for side in
                Facing::ALL.map(|to| cell.side(to)).into_iter().filter(|&it| layout.is_way(it))
            {
                self.enter(&mut link, level, side);
                let is_corridor = layout.room_at(side.beyond()).is_none();
                pending.extend(is_corridor.then_some(side.beyond().on(level)));
            }
        }
        link
    }

    /// Adds to `link` the gate on `side`, and the room beyond it.
    fn enter(&self, link: &mut Link, level: usize, side: Side) {
        let layout = &self[level];
        let gate = layout.gate_on(side).and_then(|gate| layout.gate_on(gate.first_side()));
        link.gates.extend(gate.filter(|gate| !link.gates.contains(gate)));
        let room = layout.room_at(side.beyond()).map(|room| room.center.on(level));
        link.ways.extend(room.map(|_| (level, side)));
        link.rooms.extend(room.filter(|room| !link.rooms.contains(room)));
    }
}
