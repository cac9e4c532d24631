//! Rooms: sets of floor cells with a role. All other floor is corridor.

use serde::{Deserialize, Serialize};

use super::{Cell, Layout, Region, RoomDetails, RoomRole, Slope};

/// A room's place in [`Layout::rooms`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RoomId(pub u32);

impl RoomId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A set of floor cells with a role.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Room {
    /// Its place in [`Layout::rooms`].
    pub id: RoomId,
    /// What it is for.
    pub role: RoomRole,
    /// One of its cells, near the middle.
    pub center: Cell,
    /// Its cells, in reading order. There is at least one.
    pub cells: Vec<Cell>,
    /// There are none if nothing has been said.
    pub(crate) details: Option<Box<RoomDetails>>,
}

impl Room {
    pub(crate) fn new(id: RoomId, role: RoomRole, center: Cell, cells: Vec<Cell>) -> Self {
        Self { id, role, center, cells, details: None }
    }
}

impl Layout {
    /// Every room, in the order of their ids.
    pub fn rooms(&self) -> &[Room] {
        &self.rooms
    }

    /// The room with this id, if the layout has one.
    pub fn room(&self, id: RoomId) -> Option<&Room> {
        self.rooms.get(id.index())
    }

    /// The room that `cell` belongs to. Corridor and rock belong to none.
    pub fn room_at(&self, cell: Cell) -> Option<&Room> {
        self.rooms.get(self.room_of.get(cell)? as usize)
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
        let arrival = || self.flights.iter().find(|it| it.slope == Slope::Up).map(|it| it.landing);
        let center = self.start_room().map(|room| room.center);
        center.or_else(arrival).or_else(|| self.floor_cells().next())
    }

    /// Makes `cells`, which are on the map and in no other room, the floor of a new room.
    pub(crate) fn add_room(&mut self, role: RoomRole, mut cells: Vec<Cell>) -> Option<RoomId> {
        cells.sort_unstable();
        let id = RoomId(self.rooms.len() as u32);
        let center = most_central(&cells)?;
        for &cell in &cells {
            self.floor[cell] = true;
            self.room_of[cell] = id.0;
        }
        self.rooms.push(Room::new(id, role, center, cells));
        Some(id)
    }

    /// Likewise all the cells of `region`, and sooner.
    pub(crate) fn add_rectangle(&mut self, role: RoomRole, region: Region) {
        let id = RoomId(self.rooms.len() as u32);
        let center = region.min.offset((region.width() - 1) / 2, (region.height() - 1) / 2);
        self.floor.fill(region, true);
        self.room_of.fill(region, id.0);
        let mut cells = Vec::with_capacity((region.width() * region.height()) as usize);
        region.cells().for_each(|cell| cells.push(cell));
        self.rooms.push(Room::new(id, role, center, cells));
    }
}

/// The cell nearest to the mean of `cells`.
pub(crate) fn most_central(cells: &[Cell]) -> Option<Cell> {
    let count = cells.len() as i64;
    let mean = |of: fn(&Cell) -> i32| {
        cells.iter().map(|cell| i64::from(of(cell))).sum::<i64>().checked_div(count)
    };
    let (x, y) = (mean(|cell| cell.x)? as i32, mean(|cell| cell.y)? as i32);
    cells.iter().copied().min_by_key(|cell| (cell.x - x).pow(2) + (cell.y - y).pow(2))
}
