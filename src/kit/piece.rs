//! Pieces: a kit's models, already fitted to the grid.

use glam::{Affine3A, EulerRot, Mat3, Vec3};
use serde::{Deserialize, Serialize};

use super::names::Traits;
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

/// One model of a kit, fitted to its role.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Piece {
    /// Its place in the kit.
    pub id: PieceId,
    /// A short name, from its file or node.
    pub name: String,
    /// Its file, relative to the kit's root. A fallback that Undercroft made has none.
    pub file: Option<String>,
    /// The node of that file, if it is not the whole file.
    pub node: Option<String>,
    /// How its model was moved to get its meshes.
    pub fit: Fit,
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
    /// How many cell sides a gate spans. It is 1 for any other piece.
    pub width: u8,
    /// Which walls a corner piece joins.
    pub shape: Option<CornerShape>,
    pub(crate) traits: Traits,
}

/// From a model's space to its piece's: the turn, then the scale, then the offset. These are the
/// manifest's keys of the same names.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fit {
    /// Degrees about X, then about Z, then about Y.
    pub rotation: Vec3,
    /// Along the piece's own axes.
    pub scale: Vec3,
    /// In metres, along the piece's own axes.
    pub offset: Vec3,
}

impl Default for Fit {
    fn default() -> Self {
        Self { rotation: Vec3::ZERO, scale: Vec3::ONE, offset: Vec3::ZERO }
    }
}

impl Fit {
    /// All three as one transform.
    pub fn transform(self) -> Affine3A {
        let [x, y, z] = self.rotation.to_array().map(f32::to_radians);
        // Quarter turns are made exact, so that neighbours meet exactly.
        let exact = |n: f32| if (n - n.round()).abs() < 1e-6 { n.round() } else { n };
        let turn = Mat3::from_euler(EulerRot::YZX, y, z, x).to_cols_array().map(exact);
        let linear = Mat3::from_diagonal(self.scale) * Mat3::from_cols_array(&turn);
        Affine3A::from_mat3_translation(linear, self.offset)
    }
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
    /// A piece from no file, with no id yet.
    pub(crate) fn new(name: &str, role: Role, meshes: Vec<Mesh>) -> Self {
        let mut piece = Self {
            id: PieceId(0),
            name: name.into(),
            file: None,
            node: None,
            fit: Fit::default(),
            role,
            weight: 1.0,
            meshes,
            bounds: Bounds::default(),
            family: String::new(),
            tag: None,
            kinds: Vec::new(),
            leaves: Vec::new(),
            opening: None,
            flame: None,
            width: 1,
            shape: None,
            traits: Traits::of(name),
        };
        piece.measure_bounds();
        piece
    }

    pub(crate) fn measure_bounds(&mut self) {
        let points = self.posed(0.0).flat_map(|(mesh, _)| mesh.positions.iter().copied());
        self.bounds = Bounds::around(points).unwrap_or_default();
    }

    pub(super) fn scaled(mut self, factor: f32) -> Self {
        let leaves = self.leaves.iter_mut().flat_map(|leaf| &mut leaf.meshes);
        let points = self.meshes.iter_mut().chain(leaves).flat_map(|mesh| &mut mesh.positions);
        let boxes = self.opening.iter_mut().chain([&mut self.bounds]);
        points
            .chain(boxes.flat_map(|Bounds { min, max }| [min, max]))
            .chain(&mut self.flame)
            .chain([&mut self.fit.scale, &mut self.fit.offset])
            .for_each(|point| *point *= factor);
        for leaf in &mut self.leaves {
            let (Motion::Swing { hinge: point, .. } | Motion::Slide { travel: point }) =
                &mut leaf.motion;
            *point *= factor;
        }
        self
    }

    /// Its role, with the family, tag or kinds that narrow it: `floor`, `prop: table`, `gate: boss`.
    pub fn usage(&self) -> String {
        let family = Some(self.family.clone()).filter(|family| !family.is_empty());
        let kinds = self.kinds.iter().map(GateKind::to_string);
        let others = [
            family,
            self.tag.map(|tag| tag.to_string()),
            self.shape.map(|shape| shape.to_string()),
            (self.width > 1).then(|| format!("{} wide", self.width)),
        ];
        let narrowed: Vec<_> = kinds.chain(others.into_iter().flatten()).collect();
        match narrowed.join(", ").as_str() {
            "" => self.role.to_string(),
            narrowed => format!("{}: {narrowed}", self.role),
        }
    }

    /// Every mesh with its transform in the piece's space, with any leaves this far open.
    pub fn posed(&self, openness: f32) -> impl Iterator<Item = (&Mesh, Affine3A)> {
        let fixed = self.meshes.iter().map(|mesh| (mesh, Affine3A::IDENTITY));
        let moving = self.leaves.iter().flat_map(move |leaf| {
            leaf.meshes.iter().map(move |mesh| (mesh, leaf.motion.at(openness)))
        });
        fixed.chain(moving)
    }
}
