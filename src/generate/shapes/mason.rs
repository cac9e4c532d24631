//! Gives a room of a level its shape, unless that would harm a door, stairs or a neighbour.

use glam::IVec2;

use super::corner::{Corner, Curve};
use crate::layout::{
    Cell, Level, NO_ROOM, PartitionKind, Room, RoomId, RoomRole, Side, Vertex, most_central,
};

/// How far a thin wall may move toward the centre of a neighbour's cell, along each axis.
const MAX_OUTWARD: f32 = 0.32;

/// What lies outside a corner, and takes the cells that the room loses there.
#[derive(Clone, Copy)]
enum Outside {
    Rock,
    /// A room or a corridor that wraps round the corner, by its value in `room_of`.
    Floor(u32),
}

pub(in crate::generate) struct Mason<'a> {
    pub level: &'a mut Level,
    /// The cells that must stay as they are, sorted.
    kept: Vec<Cell>,
    /// The rooms whose floor a designer has stated, sorted.
    fixed: &'a [RoomId],
}

impl<'a> Mason<'a> {
    pub fn new(level: &'a mut Level, fixed: &'a [RoomId]) -> Self {
        let kept = (level.rooms().iter().map(|room| room.center))
            .chain(level.keys().iter().map(|key| key.cell))
            .chain(level.markers().iter().map(|marker| marker.cell))
            .chain(level.flights().iter().map(|flight| flight.landing));
        let mut kept = Vec::from_iter(kept);
        kept.sort_unstable();
        Self { level, kept, fixed }
    }

    pub fn may_change(&self, room: RoomId) -> bool {
        self.fixed.binary_search(&room).is_err()
    }

    /// Builds all of `corners` or none, and returns whether it did.
    pub fn build(&mut self, room: RoomId, corners: &[Corner]) -> bool {
        let checked = corners.iter().map(|&corner| {
            let is_free = self.has_cells_for(room, corner) && self.may_bend(corner);
            is_free.then(|| Some((corner, self.outside(room, corner)?)))?
        });
        let Some(checked) = checked.collect::<Option<Vec<_>>>() else { return false };
        for &(corner, outside) in &checked {
            corner.lost_cells().for_each(|cell| self.give_up(room, cell, outside));
            for (vertex, shift) in corner.shifts() {
                self.level.set_shift(vertex, shift);
            }
        }
        let heirs = checked.iter().filter_map(|&(_, outside)| match outside {
            Outside::Floor(heir) if heir != NO_ROOM => Some(RoomId(heir)),
            _ => None,
        });
        for id in heirs.chain([room]) {
            let Room { cells, center, .. } = self.level.room_mut(id);
            *center = most_central(cells).unwrap_or(*center);
        }
        !checked.is_empty()
    }

    fn has(&self, room: RoomId, cell: Cell) -> bool {
        self.level.room_of.get(cell) == Some(room.0)
    }

    /// Whether the room has every cell that the corner keeps, and can spare the others.
    fn has_cells_for(&self, room: RoomId, corner: Corner) -> bool {
        let is_door = |side: Side| self.level.is_passable(side) && !self.has(room, side.beyond());
        let is_spare = |cell: Cell| {
            self.kept.binary_search(&cell).is_err() && !cell.sides().into_iter().any(is_door)
        };
        let along_walls = [IVec2::X, IVec2::Y].map(|along| corner.cell_at(along * corner.size));
        along_walls.iter().all(|&cell| self.has(room, cell))
            && corner.cells().all(|(cell, is_kept)| match self.has(room, cell) {
                true => is_kept || is_spare(cell),
                false => !is_kept && !self.level.is_floor(cell),
            })
    }

    /// Whether the outline's rules will let the corner's vertices move.
    fn may_bend(&self, corner: Corner) -> bool {
        let (level, bends) = (&*self.level, Vec::from_iter(corner.bends()));
        let is_clear = |vertex: Vertex, gate_matters: &dyn Fn(Side) -> bool| {
            !level.outline().is_shifted(vertex)
                && !vertex.cells().into_iter().any(|cell| level.is_flight(cell))
                && !vertex
                    .arms()
                    .into_iter()
                    .any(|arm| gate_matters(arm) && level.gate_on(arm).is_some())
        };
        // At an end, a gate may stand in line with the first slab, but not across it.
        let end_is_clear = |(end, next): (Vertex, Vertex)| {
            let along = next.on_grid() - end.on_grid();
            is_clear(end, &|arm| along.dot(arm.facing.delta().into()) != 0)
        };
        let beside_ends = [bends[0].0, bends[bends.len() - 1].0];
        bends.iter().all(|&(vertex, _)| is_clear(vertex, &|_| true))
            && corner.ends().into_iter().zip(beside_ends).all(end_is_clear)
    }

    /// `None` if the corner would bend a wall that is not the room's own.
    fn outside(&self, room: RoomId, corner: Corner) -> Option<Outside> {
        let level = &*self.level;
        let mut touched = corner.bends().flat_map(|(vertex, _)| vertex.cells());
        let Some(other) = touched.find(|&cell| level.is_floor(cell) && !self.has(room, cell))
        else {
            // A cut between an outer wall and an inner one would be a notch in the building.
            let is_thin = |arm: Side| {
                level.partition_on(arm).is_some()
                    && (self.has(room, arm.cell) || self.has(room, arm.beyond()))
            };
            let [first, second] = corner.ends().map(|end| end.arms().into_iter().any(is_thin));
            return (first == second || corner.curve != Curve::Diagonal).then_some(Outside::Rock);
        };
        let heir = level.room_of[other];
        let is_willing = level
            .room_at(other)
            .is_none_or(|heir| heir.role != RoomRole::Boss && self.may_change(heir.id));
        let wraps = |(along, across): (IVec2, IVec2)| {
            (0..corner.size).all(|steps| {
                let cell = corner.cell_at(along * steps - across);
                let toward = |place: IVec2| {
                    let next = corner.cell_at(place);
                    cell.sides().into_iter().find(|side| side.beyond() == next)
                };
                let back = toward(along * (steps - 1) - across);
                back.is_some_and(|back| {
                    level.is_passable(back) && level.room_of[back.beyond()] == heir
                }) && level.room_of[cell] == heir
                    && toward(along * steps).is_some_and(|wall| level.partition_on(wall).is_some())
            })
        };
        let suits = is_willing
            && corner.bends().all(|(_, inward)| inward >= -MAX_OUTWARD)
            && [(IVec2::X, IVec2::Y), (IVec2::Y, IVec2::X)].into_iter().all(wraps);
        suits.then_some(Outside::Floor(heir))
    }

    fn give_up(&mut self, room: RoomId, cell: Cell, outside: Outside) {
        let level = &mut *self.level;
        level.room_mut(room).cells.retain(|&own| own != cell);
        (level.floor[cell], level.room_of[cell]) = match outside {
            Outside::Rock => (false, NO_ROOM),
            Outside::Floor(heir) => (true, heir),
        };
        if level.room_of[cell] != NO_ROOM {
            let cells = &mut level.room_mut(RoomId(level.room_of[cell])).cells;
            cells.insert(cells.partition_point(|&own| own < cell), cell);
        }
        for side in cell.sides() {
            let is_walled = level.floor[cell] && level.room_of[side.beyond()] == room.0;
            level.set_partition(side, is_walled.then_some(PartitionKind::Wall));
        }
    }
}
