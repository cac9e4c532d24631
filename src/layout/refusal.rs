//! The error for an invalid part of a level.

use super::{Cell, HEIGHTS, KeyId, MAX_FLIGHT_LENGTH, MAX_FLIGHTS, MAX_GATE_WIDTH, RoomRole, Side};

/// Why a part cannot be added to a layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// Floor outside the map.
    #[error("{0} is off the map")]
    OffMap(Cell),
    /// A level must have some floor.
    #[error("there is no floor")]
    NoFloor,
    /// Rooms, partitions, gates, keys and columns must be on floor.
    #[error("{0} is not floor")]
    NotFloor(Cell),
    /// A room must have at least one cell.
    #[error("the room has no cells")]
    EmptyRoom,
    /// Rooms must not overlap.
    #[error("{0} is already in a room")]
    InRoom(Cell),
    /// A room's centre must be one of its cells.
    #[error("{0} is not among the room's cells")]
    OutsideRoom(Cell),
    /// There is at most one start room, and one boss room.
    #[error("another room has the role `{0}`, and only one may")]
    SecondRoom(RoomRole),
    /// A gate or a partition must be on a side that has no wall.
    #[error("there is a wall {} of {}", .0.facing, .0.cell)]
    Wall(Side),
    /// A side holds one gate, or else a partition.
    #[error("another gate stands {} of {}", .0.facing, .0.cell)]
    SecondGate(Side),
    /// A gate's key must exist.
    #[error("there is no key with the id {}", .0.0)]
    NoSuchKey(KeyId),
    /// Key ids must be unique.
    #[error("another key has the id {}", .0.0)]
    SecondKey(KeyId),
    /// The gate spans no sides, or too many.
    #[error("a gate is from 1 to {MAX_GATE_WIDTH} cells wide, not {0}")]
    GateWidth(u8),
    /// A wide gate must have all its sides, and no wall or gate may end between two of them.
    #[error("the wide gate at {0} lacks one of its sides, or something ends in the middle of it")]
    BrokenGate(Side),
    /// A floor's height is one of [`HEIGHTS`].
    #[error("a height is from {} to {}, not {}", HEIGHTS.start(), HEIGHTS.end(), .0)]
    Height(i8),
    /// A gate must not be on a ledge, and all sides of a wide one must be at one height.
    #[error("the gate {} of {} would stand on a ledge or on stairs, or its sides would differ in height", .0.facing, .0.cell)]
    GateOnLedge(Side),
    /// The ends of this wall cannot be where they were put.
    #[error("the wall {} of {}: {}", .0.facing, .0.cell, .1)]
    Outline(Side, super::OutlineError),
    /// The flight covers no cells, or too many.
    #[error("a flight covers from 1 to {MAX_FLIGHT_LENGTH} cells between its landings, not {0}")]
    FlightLength(u8),
    /// The level has as many flights as it may.
    #[error("a level has at most {MAX_FLIGHTS} flights")]
    TooManyFlights,
    /// A flight and its landing have the height 0.
    #[error("{0} is raised or sunk, but a flight and its landing must have the height 0")]
    NotLevel(Cell),
    /// Nothing else may be put on the cells of a flight.
    #[error("a flight covers {0}")]
    OnFlight(Cell),
    /// A flight may not be put where something else is.
    #[error("a gate, a key, a column, a landing or a whole room at {0} is in the flight's way")]
    InTheWay(Cell),
}
