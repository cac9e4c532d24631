//! Rooms: sets of floor cells with a role. All other floor is corridor.

use std::ops::Index;

use serde::{Deserialize, Serialize};

use super::{Cell, Level, NO_ROOM, Region, RoomDetails, RoomRole, Slope};

const MAX_ROOM_ID: RoomId = RoomId(1 << 30);

/// Identifies a room of one level. It stays the same through edits, so ids may have gaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RoomId(pub u32);

impl RoomId {
    /// The index in the list of rooms. Only for generation and import, when ids have no gaps.
    pub(crate) fn dense_index(self) -> usize {
        self.0 as usize
    }
}

/// A set of floor cells with a role.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Room {
    /// Its id.
    pub id: RoomId,
    /// What it is for.
    pub role: RoomRole,
    /// One of its cells, near the middle.
    pub center: Cell,
    /// Its cells, in reading order. There is at least one.
    pub cells: Vec<Cell>,
    /// `None` while every detail has its default.
    pub(crate) details: Option<Box<RoomDetails>>,
}

impl Room {
    pub(crate) fn new(id: RoomId, role: RoomRole, center: Cell, cells: Vec<Cell>) -> Self {
        Self { id, role, center, cells, details: None }
    }
}

/// It panics if the level has no such room.
impl Index<RoomId> for Level {
    type Output = Room;

    fn index(&self, id: RoomId) -> &Room {
        self.room(id).expect("the level has this room")
    }
}

impl Level {
    pub(crate) fn room_mut(&mut self, id: RoomId) -> &mut Room {
        let index = self.room_index(id);
        &mut self.rooms[index]
    }

    /// Every room, in the order of their ids.
    pub fn rooms(&self) -> &[Room] {
        &self.rooms
    }

    /// The room with this id, if the level has one.
    pub fn room(&self, id: RoomId) -> Option<&Room> {
        // Ids have no gaps until a room is erased.
        let in_place = self.rooms.get(id.0 as usize).filter(|room| room.id == id);
        in_place.or_else(|| self.rooms.get(self.room_index(id)).filter(|room| room.id == id))
    }

    /// The index in [`rooms`](Self::rooms) of the room with this id.
    pub(crate) fn room_index(&self, id: RoomId) -> usize {
        self.rooms.partition_point(|room| room.id < id)
    }

    pub(crate) fn next_room_id(&self) -> RoomId {
        RoomId(self.rooms.last().map_or(0, |last| last.id.0 + 1))
    }

    /// Gives the rooms, in order, the ids that a file has for them. Ids are ignored unless there is
    /// one for each room, they ascend, and they leave space for new ones.
    pub(crate) fn set_room_ids(&mut self, ids: &[RoomId]) {
        let is_valid = ids.is_sorted_by(|a, b| a < b) && ids.last() <= Some(&MAX_ROOM_ID);
        if is_valid && ids.len() == self.rooms.len() {
            for (room, &id) in self.rooms.iter_mut().zip(ids).filter(|(room, id)| room.id != **id) {
                room.id = id;
                self.room_of.set_each(&room.cells, id.0);
            }
        }
    }

    /// The room that `cell` belongs to. Corridor and rock belong to none.
    pub fn room_at(&self, cell: Cell) -> Option<&Room> {
        self.room(RoomId(self.room_of.get(cell).filter(|&id| id != NO_ROOM)?))
    }

    /// The start room.
    pub fn start_room(&self) -> Option<&Room> {
        self.rooms.iter().find(|room| room.role == RoomRole::Start)
    }

    /// The boss room.
    pub fn boss_room(&self) -> Option<&Room> {
        self.rooms.iter().find(|room| room.role == RoomRole::Boss)
    }

    /// Where play begins: the start room's centre or, without one, the foot of the first stairs
    /// from above, or else the first floor cell.
    pub fn start(&self) -> Option<Cell> {
        let arrival = || {
            self.flights
                .iter()
                .find(|flight| flight.slope == Slope::Up)
                .map(|flight| flight.landing)
        };
        let center = self.start_room().map(|room| room.center);
        center.or_else(arrival).or_else(|| self.floor_cells().next())
    }

    /// Makes `cells`, which are on the map and in no other room, the floor of a new room.
    pub(crate) fn add_room(&mut self, role: RoomRole, mut cells: Vec<Cell>) -> Option<RoomId> {
        cells.sort_unstable();
        let id = self.next_room_id();
        let center = most_central(&cells)?;
        self.floor.set_each(&cells, true);
        self.room_of.set_each(&cells, id.0);
        self.rooms.push(Room::new(id, role, center, cells));
        Some(id)
    }

    /// A faster [`add_room`](Self::add_room) for all the cells of `region`.
    pub(crate) fn add_rectangle(&mut self, role: RoomRole, region: Region) {
        let row = |y| Region { min: Cell::new(region.min.x, y), max: Cell::new(region.max.x, y) };
        self.add_rows(role, (region.min.y..region.max.y + 1).map(row));
    }

    /// A faster [`add_room`](Self::add_room) for one or more horizontal runs, in reading order.
    pub(crate) fn add_rows(&mut self, role: RoomRole, rows: impl Iterator<Item = Region> + Clone) {
        let id = self.next_room_id();
        let mut cells = Vec::with_capacity(rows.clone().map(|row| row.width() as usize).sum());
        for row in rows {
            self.floor.fill(row, true);
            self.room_of.fill(row, id.0);
            cells.extend((row.min.x..row.max.x + 1).map(|x| Cell::new(x, row.min.y)));
        }
        let mean = mean_of(&cells).filter(|&mean| self.room_of[mean] == id.0);
        let center = mean.or_else(|| most_central(&cells)).expect("a room has cells");
        self.rooms.push(Room::new(id, role, center, cells));
    }
}

/// The cell nearest to the mean of `cells`.
pub(crate) fn most_central(cells: &[Cell]) -> Option<Cell> {
    let Cell { x, y } = mean_of(cells)?;
    cells.iter().copied().min_by_key(|cell| (cell.x - x).pow(2) + (cell.y - y).pow(2))
}

fn mean_of(cells: &[Cell]) -> Option<Cell> {
    let add = |(x, y): (i64, i64), cell: &Cell| (x + i64::from(cell.x), y + i64::from(cell.y));
    let ((x, y), count) = (cells.iter().fold((0, 0), add), cells.len() as i64);
    Some(Cell::new(x.checked_div(count)? as i32, (y / count) as i32))
}
