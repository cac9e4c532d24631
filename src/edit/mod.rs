//! Changing a layout by hand, with undo and redo.
//!
//! An edit keeps the layout valid, but may spoil the level: [`Layout::problems`] says how.

mod change;
mod design;
mod floor;
mod gates;
mod graft;
mod hangings;
mod history;
mod levels;
mod relief;
mod reroll;
mod rooms;
mod stairs;
mod steps;
mod walls;

pub use history::History;
pub use levels::{Disturbed, LevelsEdit, LevelsHistory};
pub use reroll::{RerollError, reroll};

use crate::layout::{
    BuildError, Cell, Gate, KeyId, Layout, LevelsError, PartitionKind, Prop, Region, RoomDetails,
    RoomId, Side, SizeError,
};
use change::Changes;
use hangings::follow_walls;

/// One thing that a designer does to a layout.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edit {
    /// Makes these cells floor, except on the map's outer ring. Floor that widens a room joins it.
    /// Other floor is a new room where it is three cells wide, and corridor where it is narrower.
    /// What hung on a wall that this moves goes with the wall.
    Paint(Vec<Cell>),
    /// Makes these cells rock. Partitions, gates, stairs, columns, props and markers go with their
    /// floor, and a key or a note moves to the centre of its room, or goes with the last of it.
    /// When a room goes altogether, the last room takes its id.
    Erase(Vec<Cell>),
    /// Removes the gate at this cell, or adds one if the cell is a doorway or a one-wide passage.
    /// A key goes with the last of its gates. Twice running, it puts back the gate and key that it
    /// took.
    ToggleGate(Cell),
    /// Makes this room the start. If it is the boss room, the two rooms swap roles.
    SetStart(RoomId),
    /// Makes this room the boss room, with a boss gate on every way in, and turns the old boss gates
    /// into doors. If it is the start, the two rooms swap roles.
    SetBoss(RoomId),
    /// Makes the gate at this cell secret, and adds one if there is none. A secret gate becomes an
    /// ordinary one. Either keeps its key.
    ToggleSecret(Cell),
    /// Adds rock until the map holds this region. Growing west or north gives every cell new
    /// numbers: [`History::origin`] says how far they moved. Rooms keep their purposes, and if that
    /// is a multiple of eight cells, every piece stays as it is.
    Grow(Region),
    /// Furnishes the whole dungeon afresh, with this dressing seed, but for rooms that are pinned
    /// or furnished by hand.
    Refurnish(u64),
    /// Stands partitions on those of these sides that are between two floor cells, in place of any
    /// gate. If they cut a room apart, each part is a room.
    DrawWalls(Vec<Side>, PartitionKind),
    /// Takes away the partitions on these sides.
    EraseWalls(Vec<Side>),
    /// Removes the gate on this side, or puts one there: in a partition, in a gap between walls, or
    /// through one cell of rock. Next to another gate, it makes that one wider. Twice running, it puts
    /// back the gate and key that it took.
    ToggleGateOn(Side),
    /// Gives these floor cells one of the [`HEIGHTS`](crate::layout::HEIGHTS). Stairs and their
    /// landings stay as they are.
    SetHeight(Vec<Cell>, i8),
    /// Gives this room a name, a purpose or a kit, or pins it. Text that is blank is left out.
    Describe(RoomId, RoomDetails),
    /// Writes the note at this cell or, if the text is blank, takes it away.
    WriteNote(Cell, String),
    /// Gives the room at this cell, or that cell of corridor, these props and no others. Any that
    /// stand elsewhere are added there. [`Furniture`](crate::assembly::Furniture) makes one of these
    /// from what the room has now.
    Furnish(Cell, Vec<Prop>),
    /// Takes this room's props away, and furnishes it afresh from this seed.
    Redress(RoomId, u64),
    /// Gives the gate that stands on the side of this one its kind, key, facing and state, and
    /// makes it one-way or not, in its whole width.
    SetGate(Gate),
    /// Lays a key on this cell, or moves it there, under this name if it is given one. A blank
    /// name takes its name away.
    PlaceKey(KeyId, Cell, Option<String>),
    /// Takes a key away, and unlocks its gates.
    RemoveKey(KeyId),
    /// Gives this cell markers of these names, and no others.
    SetMarkers(Cell, Vec<String>),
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
    /// The boss room's gates are always boss gates.
    #[error("the way in at {0} needs a boss gate, so it cannot be secret")]
    BossGate(Cell),
    /// The map would be too large.
    #[error("the map cannot grow so far: {0}")]
    TooLarge(#[from] SizeError),
    /// None of the sides has floor on both hands.
    #[error("a thin wall stands between two floor cells, and {0} has rock beside it")]
    NotBetweenFloor(Side),
    /// One could walk round a gate there.
    #[error("a gate cannot stand at {0}: choose a wall, or a gap in one")]
    NotInAWall(Side),
    /// Behind the wall is more than one cell of rock.
    #[error("a gate at {0} would lead into rock: paint floor behind that wall first")]
    LeadsNowhere(Side),
    /// A height or a flight would not be valid there.
    #[error(transparent)]
    Build(#[from] BuildError),
    /// There is no such level, or no room for another, or for stairs on the one below.
    #[error(transparent)]
    Levels(#[from] LevelsError),
    /// No flight covers that cell.
    #[error("there are no stairs at {0}")]
    NoStairs(Cell),
    /// No gate stands on that side.
    #[error("there is no gate at {0}")]
    NoGate(Side),
    /// A hanging needs a wall.
    #[error("cell {0} has no wall to hang that on")]
    NoWall(Cell),
}

impl Edit {
    /// Makes the edit, or refuses it before anything has changed.
    fn make(self, changes: &mut Changes) -> Result<(), EditError> {
        let known =
            |layout: &Layout, id| layout.room(id).map(|_| id).ok_or(EditError::NoSuchRoom(id));
        match self {
            Self::Paint(cells) => follow_walls(changes, |it| floor::paint(it, cells))?,
            Self::Erase(cells) => floor::erase(changes, cells)?,
            Self::ToggleGate(cell) => gates::toggle(changes, cell)?,
            Self::SetStart(id) => gates::set_start(changes, known(changes.layout(), id)?),
            Self::SetBoss(id) => gates::set_boss(changes, known(changes.layout(), id)?),
            Self::ToggleSecret(cell) => gates::toggle_secret(changes, cell)?,
            Self::Grow(region) => floor::grow(changes, region)?,
            Self::Refurnish(seed) if seed == changes.layout().dressing_seed() => {}
            Self::Refurnish(seed) => design::refurnish(changes, seed),
            Self::DrawWalls(sides, kind) => {
                follow_walls(changes, |it| walls::draw(it, sides, kind))?
            }
            Self::EraseWalls(sides) => follow_walls(changes, |changes| {
                walls::erase(changes, sides);
                Ok(())
            })?,
            Self::SetHeight(cells, height) => relief::set_height(changes, cells, height)?,
            Self::ToggleGateOn(side) => follow_walls(changes, |it| walls::toggle_gate(it, side))?,
            Self::Describe(id, details) => {
                design::describe(changes, known(changes.layout(), id)?, details)
            }
            Self::WriteNote(cell, text) => design::write_note(changes, cell, &text)?,
            Self::Furnish(cell, props) => design::furnish(changes, cell, props)?,
            Self::Redress(id, seed) => design::redress(changes, known(changes.layout(), id)?, seed),
            Self::SetGate(gate) => gates::set(changes, gate)?,
            Self::PlaceKey(id, cell, name) => design::place_key(changes, id, cell, name)?,
            Self::RemoveKey(id) if !changes.layout().has_key(id) => {
                return Err(BuildError::NoSuchKey(id).into());
            }
            Self::RemoveKey(id) => gates::remove_lock(changes, id),
            Self::SetMarkers(cell, names) => design::set_markers(changes, cell, names)?,
        }
        Ok(())
    }
}
