//! What a piece is for: its role, and the shape of a corner or the tag of a prop.

use serde::{Deserialize, Serialize};

/// What a piece is used for. The role also says where the piece's origin is, once fitted.
///
/// In a piece's own space Y is up, the floor's top is at height 0, and the front faces +Z.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Role {
    /// One cell of floor, around the cell's centre.
    Floor,
    /// A slab along X, around the middle of a cell side, with the floor cell at +Z. Or a block,
    /// around the centre of its cell.
    Wall,
    /// Covers the joint of two slabs. It stands around its own axis.
    Post,
    /// A frame and a leaf, placed like a wall, with the room that it guards at +Z. A door that
    /// has no room to open may be placed turned half round. A wide one is around the middle of all
    /// its sides.
    Gate,
    /// One cell of roof, around the cell's centre, with its underside at the top of the walls.
    Ceiling,
    /// A light that hangs on a wall. The wall's face is at Z = 0.
    Torch,
    /// A key, around its own centre, flat in the XY plane.
    Key,
    /// Furniture, around the middle of its footprint. A [`Tag::Hanging`] hangs like a torch.
    Prop,
    /// A slab with two faces, centred on a side that two floor cells share. A kit whose walls are
    /// like that needs none. Like every slab, it is placed in the role [`Wall`](Self::Wall).
    Partition,
    /// A partition with a window in it.
    Window,
    /// Takes the place of a post, around the vertex at which slabs meet. See [`CornerShape`].
    Corner,
}

impl Role {
    /// Whether pieces of this role stand on the grid, and so are neither torches, keys nor props.
    pub(crate) fn is_shell(self) -> bool {
        !matches!(self, Self::Torch | Self::Key | Self::Prop)
    }

    /// Whether pieces of this role stand on wall edges.
    pub(crate) fn is_slab(self) -> bool {
        matches!(self, Self::Wall | Self::Partition | Self::Window)
    }
}

/// Which walls a corner piece joins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum CornerShape {
    /// Two, along +X and +Z, whichever side of them the floor is on.
    Bend,
    /// The same two, with the floor between them: the corner of a room.
    Inner,
    /// The same two, with the rock between them.
    Outer,
    /// Three, along -X, +X and +Z.
    Tee,
    /// All four.
    Cross,
}

/// What a prop is, which decides the rooms and places that it goes to.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Tag {
    /// A barrel, crate or sack.
    Storage,
    /// A table, with its long side along X.
    Table,
    /// A chair, stool or bench. Who sits on it looks toward +Z.
    Seat,
    /// A bed, with its head at -Z.
    Bed,
    /// A chest or a heap of coins.
    Treasure,
    /// A banner, shield or wall shelf.
    Hanging,
    /// A free-standing column.
    Pillar,
    /// A bookcase, rack or console that stands with its back to a wall.
    Shelf,
    /// An altar, statue or throne: the one thing that a room looks toward.
    Shrine,
    /// A brazier, lamp or candles. It gives light.
    Light,
    /// A small thing for a table top, or beside larger things.
    Clutter,
    /// Fallen stone or other debris.
    Rubble,
    /// A carpet. It is walked over.
    Rug,
    /// Steps that rise toward -Z: the way in, in the start room.
    Stairs,
}
