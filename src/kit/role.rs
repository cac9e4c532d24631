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
    strum::IntoStaticStr,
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
    /// Furniture, around the middle of its footprint. A [`Tag::Hanging`](super::Tag::Hanging) hangs like a torch.
    Prop,
    /// A slab with two faces, centred on a side that two floor cells share. A kit whose walls are
    /// like that needs none. Like every slab, it is placed in the role [`Wall`](Self::Wall).
    Partition,
    /// A partition with a window in it.
    Window,
    /// Takes the place of a post, around the vertex at which slabs meet. See [`CornerShape`].
    Corner,
    /// Part of a flight, around the middle of its footprint. Its treads fill one cell, and rise by
    /// the height of a wall toward -Z. It is scaled to its share of a flight.
    Stairs,
    /// It guards a drop. It lies along X, around the middle of a cell side.
    Rail,
    /// The steps between two floors that are one height apart, on a quarter of a cell.
    Steps,
    /// What closes the face between two heights, such as a wall's footing or a dais's plinth.
    Riser,
    /// The arch at the end of stairs that lead out of the dungeon.
    Portal,
    /// One cell of water, around the cell's centre.
    Water,
}

/// What Undercroft has to know of a piece for stairs or relief, beyond its role.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Form {
    #[default]
    Plain,
    /// Stairs with this many treads, whose own balustrades stand this many wall heights above those.
    Flight {
        treads: u8,
        balustrade: f32,
    },
    /// A rail that climbs along X, by this many wall heights to a cell.
    Sloping(f32),
    /// Steps against the side at -Z; against that and the one at -X; and round the corner of the two.
    Straight,
    Inner,
    Outer,
    /// A block of one cell and one wall height, which is closed at its sides.
    Plinth,
    /// The same, seen from within.
    Shaft,
    /// A post of that size for the joints of rails, to be scaled down.
    Newel,
    /// A portal with light behind it, and one with darkness.
    Daylight,
    Darkness,
}

impl Role {
    /// Whether a kit can have models for it. Undercroft makes the pieces of the others.
    pub fn takes_models(self) -> bool {
        !matches!(self, Self::Steps | Self::Riser | Self::Portal | Self::Water)
    }

    /// Whether pieces of this role stand on the grid, as torches, keys and props do not.
    pub(crate) fn is_shell(self) -> bool {
        !matches!(self, Self::Torch | Self::Key | Self::Prop | Self::Portal | Self::Water)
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
