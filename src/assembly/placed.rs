//! One copy of a kit's piece, with its transform and the part of the layout that it belongs to.

use std::borrow::Cow;
use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Quat, Vec3};

use crate::kit::{Bounds, Cut, Kit, Leaf, Mesh, Motion, Piece, PieceId, Role};
use crate::layout::{Cell, Facing, Gate, KeyId, Level, PartitionKind, Room, Side, WallEdge};

/// What in the layout a placed piece is attached to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Anchor {
    /// A floor, a ceiling, a block of wall, stairs, or a prop that stands in this cell. Part of a
    /// floor may lie over a cell of rock, where a slanted wall bulges into that.
    Cell(Cell),
    /// The slab on this wall edge, or something that hangs there; or what stands on this ledge.
    Wall(WallEdge),
    /// A post, a corner piece or steps at the vertex north-west of this cell, which may be rock.
    Vertex(Cell),
    /// The gate with this [`first_side`](crate::layout::Gate::first_side), or the mark of its lock.
    Gate(Side),
    /// This key, where it lies.
    Key(KeyId),
}

/// One piece of a kit, placed in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Placed {
    /// Which piece.
    pub piece: PieceId,
    /// The piece's role, except that every slab is a [`Role::Wall`], partitions and windows too;
    /// and that a wall or a floor that closes the face between two heights is a [`Role::Riser`].
    pub role: Role,
    /// The level that it is on.
    pub level: usize,
    /// The cell of the map that it belongs to. A post belongs to a floor cell at its corner.
    pub cell: Cell,
    /// What it is attached to.
    pub anchor: Anchor,
    /// The side of its cell that it stands or hangs on: for a slab, its wall edge; for a gate,
    /// its gate; for a torch, hanging or lock mark, the wall edge or gate that carries it.
    pub facing: Option<Facing>,
    /// For a key piece, its lock. With a `facing` it is the mark on a gate; without, the key.
    pub key: Option<KeyId>,
    /// Where the piece's origin is.
    pub translation: Vec3,
    /// Its rotation about Y, in radians. A gate has its front toward the room that it guards,
    /// unless its leaves have room to swing only the other way.
    pub yaw: f32,
    /// Its scale, before the rotation. Never negative.
    pub scale: Vec3,
    /// For a floor, a ceiling or water at a slanted wall or a shore, the part of it that is there.
    /// [`Self::meshes`] applies it.
    pub cut: Option<Cut>,
    /// How far a gate's swinging leaves sink instead, if they have no room to swing either way.
    pub(crate) sinks_by: Option<f32>,
    /// The height of the floor that it stands on.
    pub(crate) ground: f32,
    /// Whether it is a prop that a designer placed.
    pub(crate) is_by_hand: bool,
    /// Whether it is part of the second course of wall round a tall room.
    pub(crate) is_upper: bool,
    /// For a slab that may overlap the next, a number that differs from that one's. Otherwise 0.
    pub(crate) rank: u8,
}

impl Placed {
    /// `piece` at `translation`, neither turned nor scaled.
    pub(crate) fn new(piece: &Piece, cell: Cell, translation: Vec3) -> Self {
        Self {
            piece: piece.id,
            role: if piece.role.is_slab() { Role::Wall } else { piece.role },
            level: 0,
            cell,
            anchor: Anchor::Cell(cell),
            facing: None,
            key: None,
            translation,
            yaw: 0.0,
            scale: Vec3::ONE,
            cut: None,
            sinks_by: None,
            ground: 0.0,
            is_by_hand: false,
            is_upper: false,
            rank: 0,
        }
    }

    /// This piece, with the floor that it stands on this much higher.
    pub(crate) fn raised(self, by: f32) -> Self {
        Self { translation: self.translation + Vec3::Y * by, ground: self.ground + by, ..self }
    }

    /// This piece, attached to a wall.
    pub(crate) fn on_wall(self, edge: WallEdge) -> Self {
        Self { cell: edge.cell, facing: Some(edge.facing), anchor: Anchor::Wall(edge), ..self }
    }

    /// This piece, attached to the gate on `side`.
    pub(crate) fn on_gate(self, side: Side) -> Self {
        Self { anchor: Anchor::Gate(side), ..self.on_wall(side) }
    }

    /// The meshes to draw for it, but for a gate's leaves: those of its piece, after any cut.
    pub fn meshes<'k>(&self, kit: &'k Kit) -> Cow<'k, [Mesh]> {
        let whole = &kit.piece(self.piece).meshes;
        match &self.cut {
            Some(cut) => whole.iter().map(|mesh| cut.apply(mesh, kit.cell_size())).collect(),
            None => Cow::Borrowed(whole),
        }
    }

    /// Whether it is turned by something other than right angles.
    #[inline]
    pub(crate) fn is_turned(&self) -> bool {
        self.yaw != 0.0 && (self.yaw / FRAC_PI_2 - (self.yaw / FRAC_PI_2).round()).abs() > 1e-4
    }

    /// The cell side that it stands or hangs on.
    pub fn side(&self) -> Option<Side> {
        self.facing.map(|facing| self.cell.side(facing))
    }

    /// The gate that it is the piece of.
    pub(crate) fn gate<'a>(&self, level: &'a Level) -> Option<&'a Gate> {
        match (self.role, self.anchor) {
            (Role::Gate, Anchor::Gate(side)) => level.gate_on(side),
            _ => None,
        }
    }

    /// The kind of partition that it is the slab of.
    #[inline]
    pub(crate) fn partition(&self, level: &Level) -> Option<PartitionKind> {
        level.partition_on(self.side().filter(|_| self.role == Role::Wall)?)
    }

    /// The room that it goes with. For a gate that is the room which it guards, and for a block of
    /// wall one that it bounds.
    pub fn room<'a>(&self, level: &'a Level) -> Option<&'a Room> {
        let cell = self.cell;
        let around = || cell.neighbours().into_iter().chain(cell.diagonals());
        match self.anchor {
            Anchor::Gate(side) => level.room_at(side.beyond()),
            _ if level.is_floor(cell) => level.room_at(cell),
            _ => around().find_map(|at| level.room_at(at)),
        }
    }

    /// How one of a gate's leaves opens here: as the kit says, except that a leaf with no room to
    /// swing sinks into the floor.
    pub fn motion(&self, leaf: &Leaf) -> Motion {
        match (leaf.motion, self.sinks_by) {
            (Motion::Swing { .. }, Some(depth)) => Motion::Slide { travel: Vec3::NEG_Y * depth },
            (motion, _) => motion,
        }
    }

    /// The position of the piece's flame, if that lights a room. One on top of a wall does not.
    pub(crate) fn light(&self, kit: &Kit) -> Option<Vec3> {
        let is_on_top =
            self.facing.is_some() && self.translation.y - self.ground > kit.wall_height() * 0.9;
        kit.piece(self.piece).flame.filter(|_| !is_on_top)
    }

    /// Its rotation, as a quaternion.
    #[inline]
    pub fn rotation(&self) -> Quat {
        if self.yaw == 0.0 { Quat::IDENTITY } else { Quat::from_rotation_y(self.yaw) }
    }

    /// The world bounding box of its fixed part, without a gate's leaves.
    #[inline]
    pub(crate) fn bounds(&self, kit: &Kit) -> Bounds {
        kit.piece(self.piece).bounds.transformed(self.transform())
    }

    /// The transform from the piece's space to the world.
    #[inline]
    pub fn transform(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation(), self.translation)
    }
}
