//! Why a layout does not take a part.

use super::{Cell, HEIGHTS, KeyId, MAX_FLIGHT_LENGTH, MAX_FLIGHTS, MAX_GATE_WIDTH, RoomRole, Side};

/// Why a part cannot be added to a layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// Floor outside the map.
    #[error("{0} is off the map")]
    OffMap(Cell),
    /// A layout has some floor.
    #[error("there is no floor")]
    NoFloor,
    /// Rooms, partitions, gates, keys and columns stand on floor.
    #[error("{0} is not floor")]
    NotFloor(Cell),
    /// A room has at least one cell.
    #[error("the room has no cells")]
    EmptyRoom,
    /// Rooms do not overlap.
    #[error("{0} is already in a room")]
    InRoom(Cell),
    /// A room's centre is one of its cells.
    #[error("{0} is not among the room's cells")]
    OutsideRoom(Cell),
    /// There is at most one start room, and one boss room.
    #[error("another room has the role `{0}`, and only one may")]
    SecondRoom(RoomRole),
    /// A gate or a partition stands where one could otherwise walk.
    #[error("there is a wall {} of {}", .0.facing, .0.cell)]
    Wall(Side),
    /// A side holds one gate, or else a partition.
    #[error("another gate stands {} of {}", .0.facing, .0.cell)]
    SecondGate(Side),
    /// A gate's key lies somewhere.
    #[error("there is no key with the id {}", .0.0)]
    NoSuchKey(KeyId),
    /// Each key has an id of its own.
    #[error("another key has the id {}", .0.0)]
    SecondKey(KeyId),
    /// A gate spans from 1 to [`MAX_GATE_WIDTH`] sides.
    #[error("a gate is from 1 to {MAX_GATE_WIDTH} cells wide, not {0}")]
    GateWidth(u8),
    /// A wide gate has all its sides, and no wall or gate ends between two of them.
    #[error("the wide gate at {0} lacks one of its sides, or something ends in the middle of it")]
    BrokenGate(Side),
    /// A floor's height is one of [`HEIGHTS`].
    #[error("a height is from {} to {}, not {}", HEIGHTS.start(), HEIGHTS.end(), .0)]
    Height(i8),
    /// One walks through a gate, and a wide one has one sill.
    #[error("the gate {} of {} would stand on a ledge or on stairs, or its sides would differ in height", .0.facing, .0.cell)]
    GateOnLedge(Side),
    /// A flight covers from 1 to [`MAX_FLIGHT_LENGTH`] cells.
    #[error("a flight covers from 1 to {MAX_FLIGHT_LENGTH} cells between its landings, not {0}")]
    FlightLength(u8),
    /// A level has at most [`MAX_FLIGHTS`].
    #[error("a level has at most {MAX_FLIGHTS} flights")]
    TooManyFlights,
    /// A flight and its landing have the height 0.
    #[error("{0} is raised or sunk, but a flight and its landing must have the height 0")]
    NotLevel(Cell),
    /// Nothing else is on the cells of a flight.
    #[error("a flight covers {0}")]
    OnFlight(Cell),
    /// Nor can a flight be put where something else is.
    #[error("a gate, a key, a column, a landing or a whole room at {0} is in the flight's way")]
    InTheWay(Cell),
}
