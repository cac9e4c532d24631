//! What a piece is used for: its role and, for corners and stairs, its exact form.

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
    /// A thin wall along X, centred on the middle of a cell side, with the floor cell at +Z. Or a
    /// block, centred on its cell.
    Wall,
    /// A pillar that covers the joint of two thin walls. It is centred on its own axis.
    Post,
    /// A frame and a moving leaf, placed like a wall, with the room that it guards at +Z. A door
    /// with no room to open may be turned around. A wide gate is centred on all its cell sides.
    Gate,
    /// One cell of roof, around the cell's centre, with its underside at the top of the walls.
    Ceiling,
    /// A light that hangs on a wall. The wall's face is at Z = 0.
    Torch,
    /// A key, around its own centre, flat in the XY plane.
    Key,
    /// Furniture, centred on its footprint. A [`Hanging`](super::Tag::Hanging) hangs like a torch.
    Prop,
    /// A thin wall with two faces, centred on a side that two floor cells share. A kit whose walls
    /// have two faces needs none. It is placed in the role [`Wall`](Self::Wall).
    Partition,
    /// A partition with a window in it.
    Window,
    /// Replaces a post, centred on the grid vertex where thin walls meet. See [`CornerShape`].
    Corner,
    /// Part of a flight, around the middle of its footprint. Its treads fill one cell, and rise by
    /// the height of a wall toward -Z. It is scaled to its share of a flight.
    Stairs,
    /// A railing that guards a drop. It lies along X, around the middle of a cell side.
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

/// Which kind of generated piece this is, beyond its role.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Form {
    #[default]
    Plain,
    /// Stairs. `balustrade` is how far their own sides rise above the treads, in wall heights.
    Flight { treads: u8, balustrade: f32 },
    /// A rail that climbs along X, by this many wall heights per cell.
    Sloping(f32),
    /// Steps against the cell side at -Z.
    Straight,
    /// Steps against the sides at -Z and -X.
    Inner,
    /// Steps around the corner at -X, -Z.
    Outer,
    /// A block of one cell and one wall height, which is closed at its sides.
    Plinth,
    /// A block of the same size, seen from inside.
    Shaft,
    /// A post of the same size, which is scaled down to cover the joints of rails.
    Newel,
    /// An exit doorway with light behind it.
    Daylight,
    /// An exit doorway with darkness behind it.
    Darkness,
    /// The floor of a cave, for a kit that has no natural one.
    Earth,
    /// A partition whose faces are of these two [families](super::Kit::wall_families) of walls.
    Between { front: u8, back: u8 },
    /// A copy of a tall gate that fits below the floor of the next level.
    LowGate { original: super::PieceId },
}

impl Role {
    /// Whether a kit can have models for it. Undercroft makes the pieces of the others.
    pub fn takes_models(self) -> bool {
        !matches!(self, Self::Steps | Self::Riser | Self::Portal | Self::Water)
    }

    /// Whether this role is part of the shell: the structure, as opposed to its furnishings.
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
    /// Two walls, along +X and +Z, with the floor on either side.
    Bend,
    /// Two walls, along +X and +Z, with the floor between them: the corner of a room.
    Inner,
    /// Two walls, along +X and +Z, with the rock between them.
    Outer,
    /// Three walls, along -X, +X and +Z.
    Tee,
    /// Four walls.
    Cross,
}
