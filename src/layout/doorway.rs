//! Doorways: the floor cells through which rooms are entered. They are derived, not stored.

use super::{Cell, Facing, Grid, Level, Room, RoomGraph, RoomId, Side};

/// One way into a room. A cell between two rooms is a doorway of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Doorway {
    /// The floor cell just outside the room.
    pub cell: Cell,
    /// The direction from that cell into the room.
    pub facing: Facing,
    /// The room that it enters.
    pub room: RoomId,
    /// The room on its other side, directly or along a corridor. A corridor that leads to no other
    /// room, or to several, has `None`.
    pub leads_to: Option<RoomId>,
    /// Whether the outside is nearer the start than the inside. If not, this is an exit.
    pub is_entrance: bool,
}

impl Doorway {
    /// The side between the doorway cell and the room, where a gate would stand.
    pub fn side(&self) -> Side {
        self.cell.side(self.facing)
    }
}

impl Level {
    /// Every way into every room, room by room. This reads the whole map; for one room,
    /// [`Level::ways_into`] is quicker.
    pub fn doorways(&self) -> Vec<Doorway> {
        let nodes = self.graph_nodes();
        self.doorways_among(&nodes, &RoomGraph::new(self, &nodes))
    }

    pub(super) fn doorways_among(&self, nodes: &Grid<u32>, graph: &RoomGraph) -> Vec<Doorway> {
        let steps = self.steps_from_start();
        let doorway = |room: &Room, side: Side| Doorway {
            cell: side.cell,
            facing: side.facing,
            room: room.id,
            leads_to: graph.only_room_beyond(room.id, nodes[side.cell]),
            is_entrance: steps[side.cell] < steps[side.beyond()],
        };
        let of_room = |room| self.ways_into(room).map(move |way| doorway(room, way));
        self.rooms.iter().flat_map(of_room).collect()
    }

    /// The entrances of `room` that need a gate if it is the boss room. Stairs that lead out of the
    /// dungeon need none: they are the exit once the boss is beaten.
    pub(crate) fn ways_to_seal<'a>(&'a self, room: &'a Room) -> impl Iterator<Item = Side> + 'a {
        self.ways_into(room)
            .filter(|way| self.flight_at(way.cell).is_none_or(|flight| flight.is_joined))
    }

    /// The sides across which `room` is entered: each is a doorway cell, facing into the room.
    pub fn ways_into<'a>(&'a self, room: &'a Room) -> impl Iterator<Item = Side> + 'a {
        let inward = room.cells.iter().flat_map(|cell| cell.sides()).map(Side::flipped);
        inward.filter(|way| self.room_of.get(way.cell) != Some(room.id.0) && self.is_passable(*way))
    }
}
