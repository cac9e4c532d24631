//! Changing a layout by hand, with undo and redo.
//!
//! An edit keeps the layout valid, but may spoil the level: [`Layout::problems`] says how.

mod change;
mod floor;
mod gates;
mod history;

pub use history::History;

use crate::layout::{Cell, Layout, RoomId};
use change::Changes;

/// One thing that a designer does to a layout.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edit {
    /// Makes these cells floor, except on the map's outer ring. Floor that widens a room joins it.
    /// A tunnel, and floor that comes next to another room or a corridor, is corridor.
    Paint(Vec<Cell>),
    /// Makes these cells rock. Gates and columns go with their floor, and a key moves to the centre
    /// of its room. When a room goes altogether, the last room takes its id.
    Erase(Vec<Cell>),
    /// Removes the gate at this cell, or adds one if the cell is a doorway or a one-wide passage.
    /// A key goes with the last of its gates.
    ToggleGate(Cell),
    /// Makes this room the start. If it is the boss room, the two rooms swap roles.
    SetStart(RoomId),
    /// Makes this room the boss room, with a boss gate on every way in, and turns the old boss gates
    /// into doors. If it is the start, the two rooms swap roles.
    SetBoss(RoomId),
}

/// Why an edit was refused. The layout is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// All the rock to be painted is on the outer ring, or off the map.
    #[error("cell {0} stays rock: the map's outer ring holds the walls, so paint inside it")]
    OuterRing(Cell),
    /// No floor would be left.
    #[error("that would erase all the floor: leave at least one cell")]
    NoFloorLeft,
    /// A gate would not close the way there.
    #[error("a gate cannot stand at {0}: choose a doorway or a passage with rock on both sides")]
    NotAPassage(Cell),
    /// The next cell has a gate already.
    #[error("there is a gate at {0} already: remove it, or leave a cell between the two")]
    NextToGate(Cell),
    /// The layout has no such room.
    #[error("there is no room {}", .0.0)]
    NoSuchRoom(RoomId),
}

impl Edit {
    /// Makes the edit, or refuses it before anything has changed.
    fn make(self, changes: &mut Changes) -> Result<(), EditError> {
        let known =
            |layout: &Layout, id| layout.room(id).map(|_| id).ok_or(EditError::NoSuchRoom(id));
        match self {
            Self::Paint(cells) => floor::paint(changes, cells)?,
            Self::Erase(cells) => floor::erase(changes, cells)?,
            Self::ToggleGate(cell) => gates::toggle(changes, cell)?,
            Self::SetStart(id) => gates::set_start(changes, known(changes.layout(), id)?),
            Self::SetBoss(id) => gates::set_boss(changes, known(changes.layout(), id)?),
        }
        Ok(())
    }
}
