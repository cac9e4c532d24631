//! Changing a layout by hand, with undo and redo.
//!
//! An edit keeps the layout valid, but may spoil it in play: [`Layout::problems`](crate::Layout::problems) says how.

mod change;
mod design;
mod floor;
mod gates;
mod graft;
mod hangings;
mod history;
mod relief;
mod reroll;
mod rooms;
mod stairs;
mod transaction;
mod walls;

pub use history::History;
pub use reroll::{RerollError, reroll};

use crate::layout::{
    BuildError, Cell, Gate, KeyId, LevelError, PartitionKind, Prop, Region, RoomDetails, RoomId,
    Side, SizeError,
};

/// For each level that an edit has changed, regions that cover every cell whose placed pieces may
/// now differ, with any kit.
pub type DirtyRegions = Vec<(usize, Region)>;

/// An edit, and the level that it is made on. [`Edit::on`] makes one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelEdit {
    level: usize,
    edit: Edit,
}

impl From<Edit> for LevelEdit {
    fn from(edit: Edit) -> Self {
        edit.on(0)
    }
}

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
    /// Every room that is left keeps its id.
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
    /// numbers: [`History::origin`] says how far they moved. Every room keeps its purpose and its
    /// furniture. All levels grow together.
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
    /// Adds a level at the bottom: one small room, with stairs down to it if there is a place.
    AddLevel,
    /// Takes away the lowest level, and the stairs down to it.
    RemoveLevel,
    /// Builds stairs that go down across this side of a floor cell. A landing in rock is dug out,
    /// and below the lowest level a new one is added.
    AddStairs(Side),
    /// Takes away the stairs on this cell, and leaves floor.
    RemoveStairs(Cell),
}

impl Edit {
    /// This edit, made on `level` and not on the top one.
    pub fn on(self, level: usize) -> LevelEdit {
        LevelEdit { level, edit: self }
    }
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
    Layout(#[from] LevelError),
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
