//! Changing a layout by hand, with undo and redo.
//!
//! An edit keeps the layout valid, but may make it unplayable: see
//! [`Layout::problems`](crate::Layout::problems).

mod change;
mod design;
mod dirty;
mod floor;
mod gates;
mod graft;
mod hangings;
mod history;
mod locks;
mod passages;
mod placing;
mod relief;
mod reroll;
mod room_copy;
mod rooms;
mod route;
mod stairs;
mod surface;
mod transaction;
mod walls;

pub use history::History;
pub use reroll::{RerollError, reroll};
pub use room_copy::RoomCopy;

pub use crate::generate::RoomShape;
use crate::layout::{
    BuildError, Cell, Gate, KeyId, LevelError, PartitionKind, Prop, Region, RoomDetails, RoomId,
    Side, SizeError,
};

/// The most cells across that a room may have, to be added, moved or reshaped whole.
const MAX_ROOM_SIDE: i32 = 128;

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
    /// Adds a room of this shape and purpose in this rectangle, with a door or a passage to the nearest
    /// floor. It takes its cells from any rooms and corridors there, and joins those that it cuts. The
    /// map grows as by [`Grow`](Self::Grow) if it must, here and for the next three edits.
    AddRoom(Region, RoomShape, Option<String>),
    /// Turns this room clockwise by so many quarters, and moves the north-west corner of its
    /// [rectangle](RoomCopy::bounds) to this cell. Its props, keys, note and doors go with it, and its
    /// passages are dug again. Stairs stay where they are, and get a passage.
    MoveRoom(RoomId, Cell, u8),
    /// Stretches this room to fill this rectangle, in a new shape or in the one that it has.
    ReshapeRoom(RoomId, Region, Option<RoomShape>),
    /// Adds a copy of a room, placed as by [`MoveRoom`](Self::MoveRoom). It has no role and no keys.
    PasteRoom(Box<RoomCopy>, Cell, u8),
    /// Removes this room, its stairs, and the passages that led only to it.
    RemoveRoom(RoomId),
    /// Digs a corridor from the room or the floor at one cell to whatever is at the other.
    Connect(Cell, Cell),
    /// Locks the gate on this side, and lays a new key for it in a room that is reached without it.
    Lock(Side),
    /// Floods these floor cells, or drains them.
    SetWater(Vec<Cell>, bool),
    /// Makes these floor cells cave, with rough walls; or built, with straight ones.
    SetCave(Vec<Cell>, bool),
    /// Gives these cells the floor model of this name, or with `None` their usual ones.
    ChooseFloor(Vec<Cell>, Option<String>),
    /// Gives the walls on these sides the model of this name, or with `None` their usual ones.
    ChooseWall(Vec<Side>, Option<String>),
    /// Hangs a torch on this side of a floor cell, or takes away the one that is there.
    SetTorch(Side, bool),
    /// Sets the dungeon's title. A blank one clears it.
    SetTitle(String),
    /// Sets the dungeon's story. A blank one clears it.
    SetStory(String),
    /// Saves these props, around the middle of cell (0, 0), as the arrangement of this name. It
    /// replaces any of that name, and with no props it is removed.
    SaveArrangement(String, Vec<Prop>),
    /// Makes these cells floor, except on the map's outer ring. Floor that widens a room joins it.
    /// Other floor is a new room where it is three cells wide, and corridor where it is narrower.
    /// Props that hang on a wall move with the wall.
    Paint(Vec<Cell>),
    /// Makes these cells rock, and removes their partitions, gates, stairs, columns, props and
    /// markers. A key or a note moves to the centre of its room, or is removed with the room's last
    /// cell. Every remaining room keeps its id.
    Erase(Vec<Cell>),
    /// Removes the gate at this cell, or adds one if the cell is a doorway or a one-wide passage. A
    /// key is removed with its last gate. Repeating the edit at once restores that gate and key.
    ToggleGate(Cell),
    /// Makes this room the start. If it is the boss room, the two rooms swap roles.
    SetStart(RoomId),
    /// Makes this room the boss room, with a boss gate on every way in, and turns the old boss gates
    /// into doors. If it is the start, the two rooms swap roles.
    SetBoss(RoomId),
    /// Makes the gate at this cell secret, and adds one if there is none. A secret gate becomes an
    /// ordinary one. Either keeps its key.
    ToggleSecret(Cell),
    /// Adds rock to all levels until the map holds this region. Growing west or north shifts all
    /// coordinates: see [`History::origin`]. Every room keeps its purpose and its furniture.
    Grow(Region),
    /// Refurnishes the dungeon from this seed, except rooms that are pinned or furnished by hand.
    Refurnish(u64),
    /// Puts partitions on those of these sides that are between two floor cells, in place of any
    /// gate. If they split a room, each part is a room.
    DrawWalls(Vec<Side>, PartitionKind),
    /// Removes the partitions on these sides.
    EraseWalls(Vec<Side>),
    /// Removes the gate on this side, or puts one there: in a partition, in a gap between walls, or
    /// through one cell of rock. Next to another gate, it widens that gate. Repeating the edit at
    /// once restores a removed gate and its key.
    ToggleGateOn(Side),
    /// Gives these floor cells one of the [`HEIGHTS`](crate::layout::HEIGHTS). Stairs and their
    /// landings stay as they are.
    SetHeight(Vec<Cell>, i8),
    /// Gives this room a name, a purpose or a kit, or pins it. Text that is blank is left out.
    Describe(RoomId, RoomDetails),
    /// Sets the note at this cell or, if the text is blank, removes it.
    WriteNote(Cell, String),
    /// Replaces the props of the room at this cell, or of that corridor cell. Props of the list
    /// that stand elsewhere are added there. [`Furniture`](crate::assembly::Furniture) builds this
    /// edit from what the room has now.
    Furnish(Cell, Vec<Prop>),
    /// Removes this room's props, and furnishes it automatically from this seed.
    Redress(RoomId, u64),
    /// Replaces the gate on this gate's side, in its whole width, with this one's settings.
    SetGate(Gate),
    /// Adds a key on this cell, or moves it there. A name renames it, and a blank one clears that.
    PlaceKey(KeyId, Cell, Option<String>),
    /// Removes a key, and unlocks its gates.
    RemoveKey(KeyId),
    /// Gives this cell markers of these names, and no others.
    SetMarkers(Cell, Vec<String>),
    /// Adds a level at the bottom: one small room, with stairs down to it if they fit.
    AddLevel,
    /// Removes the lowest level, and the stairs down to it.
    RemoveLevel,
    /// Builds stairs that go down across this side of a floor cell. A landing in rock is dug out,
    /// and below the lowest level a new one is added.
    AddStairs(Side),
    /// Removes the stairs on this cell, and leaves floor.
    RemoveStairs(Cell),
}

impl Edit {
    /// This edit, made on `level` and not on the top one.
    pub fn on(self, level: usize) -> LevelEdit {
        LevelEdit { level, edit: self }
    }
}

/// Why an edit failed. The layout is unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// All the rock to be painted is on the outer ring, or off the map.
    #[error("cell {0} stays rock: the map's outer ring holds the walls, so paint inside it")]
    OuterRing(Cell),
    /// No floor would be left.
    #[error("that would erase all the floor: leave at least one cell")]
    NoFloorLeft,
    /// A gate would not block the way there.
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
    /// None of the sides is between two floor cells.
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
    /// There is no such level, there are too many, or the stairs do not fit on the level below.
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
    /// A room is past the limit for being placed whole.
    #[error("a room can be placed whole only if it is at most {MAX_ROOM_SIDE} cells across")]
    RoomTooLarge,
    /// Nothing would be left of another room.
    #[error("it would cover the whole of another room")]
    CoversRoom(RoomId),
    /// A locked gate, or a key in a corridor, would be lost.
    #[error("it would cover a locked door or a key")]
    CoversLock,
    /// A locked gate of the room could not be hung again.
    #[error("there is no way from there for its locked door")]
    NoSpaceForLock,
    /// Both ends of a corridor are in one room, or in rock.
    #[error("a corridor begins on floor, and ends outside its room")]
    NothingToJoin,
    /// Rooms or stairs enclose one end of a corridor.
    #[error("no corridor can get there: other rooms are in the way")]
    NoWay,
    /// The name has no letter, or the props are too many, too far apart or of unknown tags.
    #[error(
        "an arrangement needs a name, and up to 128 props of known tags within 8 cells of the first"
    )]
    BadArrangement,
}
