//! Corner pieces, which replace the post at a joint of walls if the kit has one of the right shape.
//!
//! Most are thick enough to hide the ends of the wall slabs and gates that run into them, as a post
//! does. One that is too rounded for that joins only slabs, which are shortened to meet its arms.

use glam::Vec3;

use super::dice::{self, Dice};
use super::{Anchor, Placed, Shell};
use crate::kit::profile::CornerProfile;
use crate::kit::{CornerShape, Kit, Piece, Role, Walls};
use crate::layout::{Boundary, Facing, Level, Side, Vertex};

/// A kit's corner pieces, and the random rolls that choose among those of one shape.
pub(super) struct Corners<'a> {
    pieces: Vec<(&'a Piece, CornerProfile)>,
    dice: Dice<'a>,
}

impl<'a> Corners<'a> {
    pub fn new(level: &'a Level, kit: &'a Kit) -> Self {
        let profiles = kit.profile().corners.iter().filter(|_| kit.walls() != Walls::Blocks);
        Self {
            pieces: profiles.map(|(&id, &profile)| (kit.piece(id), profile)).collect(),
            dice: Dice::new(level, Role::Corner),
        }
    }

    fn at(&self, vertex: Vertex, shape: CornerShape) -> Option<(&'a Piece, CornerProfile)> {
        let alike = self.pieces.iter().filter(|(piece, _)| piece.shape == Some(shape));
        if alike.clone().nth(1).is_none() {
            return alike.copied().next();
        }
        let roll = self.dice.roll(vertex.south_east(), Facing::North);
        let chosen = dice::pick(alike.clone().map(|(piece, _)| *piece), roll)?;
        alike.copied().find(|(piece, _)| piece.id == chosen.id)
    }
}

impl Shell<'_> {
    /// The piece that covers the joint on `vertex`, if any: a corner piece, or else a post.
    pub fn joint(&self, vertex: Vertex) -> Option<Placed> {
        if self.outline.is_bent(vertex) {
            return self.mitred_at(vertex).is_none().then(|| self.post(vertex))?;
        } else if self.is_plain(vertex) {
            return None;
        }
        self.corner(vertex).map(|(placed, _)| placed).or_else(|| self.post(vertex))
    }

    /// Whether `vertex` is in open floor or on a straight wall against rock, as most are.
    fn is_plain(&self, vertex: Vertex) -> bool {
        let (level, arms) = (self.level, vertex.arms());
        let floor = arms.map(|arm| level.is_floor(arm.cell));
        let is_straight = floor[0] != floor[2] && floor[1] != floor[3];
        let is_bare = |nth: usize| {
            !(floor[nth] && floor[(nth + 1) % 4])
                || level.partition_on(arms[nth]).is_none() && level.gate_on(arms[nth]).is_none()
        };
        (is_straight || floor == [true; 4]) && (0..4).all(is_bare)
    }

    /// How much the slab on `edge` is shortened for the corner pieces at its left and right ends.
    pub(super) fn taken_by_corners(&self, edge: Side) -> [f32; 2] {
        if self.corners.pieces.iter().all(|(_, profile)| profile.cover.is_some()) {
            return [0.0; 2];
        }
        Vertex::at_ends_of(edge).map(|end| {
            let rounded = self.corner(end).filter(|(_, profile)| profile.cover.is_none());
            rounded.map_or(0.0, |(_, profile)| profile.arm)
        })
    }

    /// Whether corner pieces may be used at `vertex`. The walls of a room kit or of another family
    /// would not match them, and nor would slanted walls. Those meet in posts.
    pub(super) fn has_corners_at(&self, vertex: Vertex) -> bool {
        !self.corners.pieces.is_empty()
            && !self.outline.is_bent(vertex)
            && self.room_kit_at(vertex.cells()).is_none()
            && self.wall_families.at(vertex.cells()) == 0
    }

    fn corner(&self, vertex: Vertex) -> Option<(Placed, CornerProfile)> {
        // The post of an upper course would overhang a corner piece.
        if !self.has_corners_at(vertex) || vertex.cells().into_iter().any(|cell| self.is_tall(cell))
        {
            return None;
        }
        let sides = vertex.arms();
        let boundaries = sides.map(|side| self.level.boundary(side));
        let is_arm = boundaries
            .map(|boundary| !matches!(boundary, Boundary::Rock | Boundary::Open | Boundary::Ledge));
        // The sides go round clockwise, and a piece's +X is anticlockwise of its +Z.
        let (first, shape) =
            (0..4).find_map(|first| match [0, 1, 2, 3].map(|arm| is_arm[(first + arm) % 4]) {
                [true, false, false, true] => Some((first, CornerShape::Bend)),
                [true, true, false, true] => Some((first, CornerShape::Tee)),
                [true, true, true, true] => Some((first, CornerShape::Cross)),
                _ => None,
            })?;
        let is_of_rock = shape == CornerShape::Bend
            && boundaries[first] == Boundary::Wall
            && boundaries[(first + 3) % 4] == Boundary::Wall;
        let way = if self.level.is_floor(sides[first].cell) {
            CornerShape::Inner
        } else {
            CornerShape::Outer
        };
        let one_way = is_of_rock.then(|| self.corners.at(vertex, way)).flatten();
        let (piece, profile) = one_way.or_else(|| self.corners.at(vertex, shape))?;

        let suits = |boundary: &Boundary| match boundary {
            Boundary::Gate(gate) => self.gate_profile(gate).is_some_and(|frame| {
                profile.cover.is_some() && self.is_flush(gate) && frame.jamb > profile.arm
            }),
            _ => true,
        };
        let placed = Placed {
            anchor: Anchor::Vertex(vertex.south_east()),
            yaw: sides[first].facing.left().yaw(),
            scale: profile.cover.unwrap_or(Vec3::ONE),
            ..Placed::new(piece, vertex.0.cell, vertex.to_world(self.kit.cell_size()))
        };
        boundaries.iter().all(suits).then_some((placed, profile))
    }
}
