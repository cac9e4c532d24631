//! Flights of stairs. Stairs between two levels are stored as one flight on each of them.
//!
//! The cells of a flight are corridor, which is entered from the landing alone. Going down they are
//! a hole in the floor, and going up they hold the treads.

use serde::{Deserialize, Serialize};

use super::{
    BuildError, Cell, Facing, Level, NO_ROOM, PartitionKind, Region, RoomId, Side, most_central,
};

/// The most cells that a flight may cover.
pub const MAX_FLIGHT_LENGTH: u8 = 6;
/// The most flights on one level.
pub const MAX_FLIGHTS: usize = 256;
/// The length of a generated flight, in cells.
pub(crate) const USUAL_FLIGHT: u8 = 2;
/// A room with fewer cells is too small to give up any to a flight.
const MIN_ROOM_CELLS: usize = 9;

/// Whether a flight climbs from its landing, or descends.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::Display,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Slope {
    /// Toward the level above.
    Up,
    /// Toward the level below.
    Down,
}

/// A straight flight of stairs, as seen from one level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Flight {
    /// The floor cell from which it begins. Its height is 0.
    pub landing: Cell,
    /// The direction in which it runs from the landing.
    pub facing: Facing,
    /// How many cells it covers.
    pub length: u8,
    /// Whether it climbs or descends.
    pub slope: Slope,
    /// Whether it ends on another level of the [`Layout`](super::Layout). If not, it leads outside.
    #[serde(skip)]
    pub is_joined: bool,
}

impl Flight {
    /// A flight that leads out of the dungeon.
    pub fn new(from: Side, length: u8, slope: Slope) -> Self {
        Self { landing: from.cell, facing: from.facing, length, slope, is_joined: false }
    }

    /// Whether it is the lower end of stairs between two levels.
    pub(crate) fn climbs_to_level_above(self) -> bool {
        self.is_joined && self.slope == Slope::Up
    }

    /// Whether this is a stairwell: a hole in the floor, over the treads of the level below.
    pub(crate) fn is_well(self) -> bool {
        self.is_joined && self.slope == Slope::Down
    }

    /// The side of the landing across which it is entered.
    pub fn entry(self) -> Side {
        self.landing.side(self.facing)
    }

    /// The cells that it covers, from the landing on.
    pub fn cells(self) -> impl DoubleEndedIterator<Item = Cell> + Clone {
        (1..=i32::from(self.length)).map(move |steps| self.cell(steps))
    }

    /// Where its other landing is, on the level that it leads to.
    pub fn end(self) -> Cell {
        self.cell(i32::from(self.length) + 1)
    }

    /// The same stairs, as seen from the level at their other end.
    pub(crate) fn other_end(self) -> Self {
        let slope = if self.slope == Slope::Up { Slope::Down } else { Slope::Up };
        Self { landing: self.end(), facing: self.facing.opposite(), slope, ..self }
    }

    pub(crate) fn joined(self, is_joined: bool) -> Self {
        Self { is_joined, ..self }
    }

    /// The cell that is `steps` from the landing.
    pub(crate) fn cell(self, steps: i32) -> Cell {
        let (dx, dy) = self.facing.delta();
        self.landing.offset(dx * steps, dy * steps)
    }

    pub(crate) fn region(self) -> Region {
        Region::between(self.cell(1), self.cell(self.length.into()))
    }

    /// Whether `side`, of one of the flight's cells, is crossed when walking along the flight.
    pub(crate) fn leads_across(self, side: Side) -> bool {
        side.beyond() == self.landing || self.region().contains(side.beyond())
    }

    /// The flight's perimeter, without the side on its landing.
    pub(crate) fn rim(self) -> impl Iterator<Item = Side> {
        self.cells().flat_map(Cell::sides).filter(move |&side| !self.leads_across(side))
    }
}

impl Level {
    /// Every flight, in the order of their landings.
    pub fn flights(&self) -> &[Flight] {
        &self.flights
    }

    /// The flight that covers `cell`.
    pub fn flight_at(&self, cell: Cell) -> Option<Flight> {
        let flights = if self.is_flight(cell) { &self.flights[..] } else { &[] };
        flights.iter().copied().find(|flight| flight.region().contains(cell))
    }

    /// Whether stairs lead up from this level to another.
    pub(crate) fn has_level_above(&self) -> bool {
        self.flights.iter().any(|flight| flight.climbs_to_level_above())
    }

    pub(crate) fn is_landing(&self, cell: Cell) -> bool {
        self.flights.iter().any(|flight| flight.landing == cell)
    }

    /// Checks that `flight` is valid here. Its cells may be floor or rock.
    pub(crate) fn check_flight(&self, flight: Flight) -> Result<(), BuildError> {
        let refuse = |wrong: bool, error| if wrong { Err(error) } else { Ok(()) };
        let Flight { landing, length, .. } = flight;
        refuse(!(1..=MAX_FLIGHT_LENGTH).contains(&length), BuildError::FlightLength(length))?;
        refuse(self.flights.len() == MAX_FLIGHTS, BuildError::TooManyFlights)?;
        refuse(!self.is_floor(landing), BuildError::NotFloor(landing))?;
        for cell in flight.cells().chain([landing]) {
            refuse(!self.region().contains(cell), BuildError::OffMap(cell))?;
            refuse(self.floor_height(cell) != 0, BuildError::NotLevel(cell))?;
            refuse(self.is_flight(cell), BuildError::OnFlight(cell))?;
        }
        for cell in flight.cells() {
            let back = cell.side(flight.facing.opposite());
            refuse(self.partition_on(back).is_some(), BuildError::Wall(back))?;
            let is_taken = self.is_landing(cell)
                || self.columns.binary_search(&cell).is_ok()
                || self.keys.iter().any(|key| key.cell == cell)
                || flight.rim().any(|side| side.cell == cell && self.gate_on(side).is_some())
                || cell != flight.cell(1) && self.gate_on(back).is_some()
                || self.room_at(cell).is_some_and(|room| {
                    room.cells.iter().all(|&own| flight.region().contains(own))
                });
            refuse(is_taken, BuildError::InTheWay(cell))?;
        }
        Ok(())
    }

    /// Whether `flight` fits here and blocks nothing. Either it is cut into rock, with no floor
    /// beside it unless `may_touch`; or it is in its landing's room, and can be walked around.
    pub(crate) fn has_room_for(&self, flight: Flight, may_touch: bool) -> bool {
        let suits = if self.is_floor(flight.cell(1)) {
            self.has_floor_for(flight)
        } else {
            let inside = self.region().grown(-1);
            flight.cells().all(|cell| inside.contains(cell) && !self.floor[cell])
                && (may_touch || !flight.rim().any(|side| self.is_floor(side.beyond())))
        };
        suits
            && !flight.landing.sides().into_iter().any(|side| self.is_door(side))
            && !flight.region().grown(1).cells().any(|cell| self.is_flight(cell))
            && self.check_flight(flight).is_ok()
    }

    fn has_floor_for(&self, flight: Flight) -> bool {
        let Some(room) = self.room_at(flight.landing) else { return false };
        let is_own = |cell: Cell| self.room_of.get(cell) == Some(room.id.0);
        if room.cells.len() < MIN_ROOM_CELLS || !flight.cells().all(is_own) {
            return false;
        }
        // The room's cells around the flight must be connected, so that one can walk around it.
        let last = i32::from(flight.length) + 1;
        let flank = |hand| (0..=last).map(move |steps| flight.cell(steps).step(hand));
        let ring = (flank(flight.facing.left()).chain([flight.end()]))
            .chain(flank(flight.facing.right()).rev())
            .chain([flight.landing]);
        let mut before = flight.landing;
        let mut breaks = 0;
        for cell in ring {
            let step = Facing::ALL.into_iter().find(|&facing| before.step(facing) == cell);
            let runs_on =
                is_own(cell) && step.is_some_and(|facing| self.is_passable(before.side(facing)));
            breaks += usize::from(is_own(before) && !runs_on);
            before = cell;
        }
        let is_by_a_door = |side: Side| {
            self.is_door(side)
                || is_own(side.beyond()) && self.is_door(side.beyond().side(side.facing))
        };
        breaks <= 1 && !flight.rim().any(is_by_a_door)
    }

    /// Whether `side` has a gate, or leads into or out of a room.
    fn is_door(&self, side: Side) -> bool {
        self.is_passable(side)
            && (self.room_of[side.cell] != self.room_of[side.beyond()]
                || self.gate_on(side).is_some())
    }

    /// Adds a flight that has passed `check_flight`, and makes its cells corridor. Cells that were
    /// rock get partitions toward any floor beside them.
    pub(crate) fn add_flight(&mut self, flight: Flight) {
        let walls = Vec::from_iter(self.walls_to_keep(flight));
        for cell in flight.cells() {
            self.floor[cell] = true;
            self.water.retain(|&wet| wet != cell);
            self.design.props.retain(|prop| prop.cell != cell);
            let id = std::mem::replace(&mut self.room_of[cell], NO_ROOM);
            if id == NO_ROOM {
                continue;
            }
            let room = self.room_mut(RoomId(id));
            room.cells.retain(|&own| own != cell);
            if room.center == cell {
                room.center = most_central(&room.cells).unwrap_or(cell);
            }
        }
        for side in walls {
            self.set_partition(side, Some(PartitionKind::Wall));
        }
        self.set_flight(flight, true);
    }

    /// Removes a flight. Its cells join the room in which it stood, or else become rock.
    pub(crate) fn remove_flight(&mut self, flight: Flight) {
        self.set_flight(flight, false);
        match self.room_around(flight) {
            Some(id) => {
                self.room_of.fill(flight.region(), id.0);
                self.room_mut(id).cells.extend(flight.cells());
                self.room_mut(id).cells.sort_unstable();
            }
            None if self.gate_on(flight.entry()).is_none() => {
                for side in flight.rim() {
                    self.set_partition(side, None);
                }
                self.floor.fill(flight.region(), false);
            }
            None => {}
        }
    }

    /// The room that surrounded `flight`. Call this after the flight has been removed.
    pub(crate) fn room_around(&self, flight: Flight) -> Option<RoomId> {
        let id = self.room_at(flight.landing)?.id;
        let opens_into_room = |side| self.is_passable(side) && self.room_of[side.beyond()] == id.0;
        flight.rim().any(opens_into_room).then_some(id)
    }

    /// The existing walls that cutting `flight` into rock would remove.
    pub(crate) fn walls_to_keep(&self, flight: Flight) -> impl Iterator<Item = Side> {
        flight.rim().filter(|side| !self.is_floor(side.cell) && self.is_floor(side.beyond()))
    }

    /// Adds or removes a flight on corridor cells, and changes nothing else.
    pub(crate) fn set_flight(&mut self, flight: Flight, stands: bool) {
        self.mark_flight(flight, stands);
        self.flights.retain(|other| other.entry() != flight.entry());
        if stands {
            self.flights.insert(self.flights.partition_point(|other| *other < flight), flight);
        }
    }
}
