//! Pieces: a kit's models, already fitted to the grid.

use glam::{Affine3A, Vec3};
use serde::{Deserialize, Serialize};

use super::{Bounds, Mesh};
use crate::layout::GateKind;

/// A piece's place in [`Kit::pieces`](super::Kit::pieces).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PieceId(pub(crate) u32);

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
    /// A frame and a leaf, placed like a wall, with the room that it guards at +Z.
    Gate,
    /// One cell of roof, around the cell's centre, with its underside at the top of the walls.
    Ceiling,
    /// A light that hangs on a wall. The wall's face is at Z = 0.
    Torch,
    /// A key, around its own centre, flat in the XY plane.
    Key,
    /// Furniture, around the middle of its footprint. A [`Tag::Hanging`] hangs like a torch.
    Prop,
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

/// One model of a kit, fitted to its role.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Piece {
    /// Its place in the kit.
    pub id: PieceId,
    /// A short name, from its file or node.
    pub name: String,
    /// Its file, relative to the kit's root. A stand-in that Undercroft made has none.
    pub file: Option<String>,
    /// What it is used for.
    pub role: Role,
    /// How often it is chosen, relative to the others that would do.
    pub weight: f32,
    /// Its triangles, one mesh for each material, with the fit applied. A gate's frame.
    pub meshes: Vec<Mesh>,
    /// The box around its meshes, and around its leaves when closed.
    pub bounds: Bounds,
    /// Floors of one family go together in a room. Empty for the kit's main floor.
    pub family: String,
    /// What a prop is.
    pub tag: Option<Tag>,
    /// The kinds that a gate serves. Empty for any kind that no other gate names.
    pub kinds: Vec<GateKind>,
    /// A gate's moving parts.
    pub leaves: Vec<Leaf>,
    /// The hole in a gate's frame.
    pub opening: Option<Bounds>,
    /// Where its light comes from, if it gives any.
    pub flame: Option<Vec3>,
}

/// A moving part of a gate.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Leaf {
    /// Its triangles when closed, in the gate's space.
    pub meshes: Vec<Mesh>,
    /// How it opens.
    pub motion: Motion,
}

/// How a leaf opens.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Motion {
    /// It turns about an upright hinge.
    Swing {
        /// A point on the hinge.
        hinge: Vec3,
        /// The turn when fully open, in radians, anticlockwise from above.
        angle: f32,
    },
    /// It moves in a straight line.
    Slide {
        /// The move when fully open.
        travel: Vec3,
    },
}

impl Motion {
    /// The leaf's transform in the gate's space, from closed at 0 to open at 1.
    pub fn at(self, openness: f32) -> Affine3A {
        match self {
            Self::Swing { hinge, angle } => {
                Affine3A::from_translation(hinge)
                    * Affine3A::from_rotation_y(angle * openness)
                    * Affine3A::from_translation(-hinge)
            }
            Self::Slide { travel } => Affine3A::from_translation(travel * openness),
        }
    }
}

impl Piece {
    /// Every mesh with its transform in the piece's space, with any leaves this far open.
    pub fn posed(&self, openness: f32) -> impl Iterator<Item = (&Mesh, Affine3A)> {
        let fixed = self.meshes.iter().map(|mesh| (mesh, Affine3A::IDENTITY));
        let moving = self.leaves.iter().flat_map(move |leaf| {
            leaf.meshes.iter().map(move |mesh| (mesh, leaf.motion.at(openness)))
        });
        fixed.chain(moving)
    }
}
