//! A position and direction for a prop ([`Spot`]), and a prop ready to be placed ([`Item`]).

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Affine3A, Quat, Vec3};

use crate::kit::{Bounds, Piece};
use crate::layout::Facing;

/// A point, and the direction that a prop standing there faces.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub at: Vec3,
    pub ahead: Facing,
    /// How far it is turned from `ahead`, in radians, to be square to a slanted wall or in a ring.
    pub lean: f32,
}

impl Spot {
    pub fn new(at: Vec3, ahead: Facing) -> Self {
        Self { at, ahead, lean: 0.0 }
    }

    /// The spot at which a prop has this rotation about Y.
    pub fn toward(at: Vec3, yaw: f32) -> Self {
        let lean = |ahead: Facing| (yaw - ahead.yaw() + PI).rem_euclid(TAU) - PI;
        let ahead = Facing::ALL.into_iter().find(|&ahead| lean(ahead).abs() <= FRAC_PI_2 / 2.0);
        let ahead = ahead.unwrap_or(Facing::South);
        Self { at, ahead, lean: if yaw == ahead.yaw() { 0.0 } else { lean(ahead) } }
    }

    /// The rotation about Y of a prop that stands here.
    pub fn yaw(self) -> f32 {
        self.ahead.yaw() + self.lean
    }

    /// This spot moved along its own X, which is to the right of someone who faces it, and ahead.
    pub fn moved(self, x: f32, ahead: f32) -> Self {
        if self.lean != 0.0 {
            let by = Quat::from_rotation_y(self.yaw()) * Vec3::new(x, 0.0, ahead);
            return Self { at: self.at + by, ..self };
        }
        let at = self.at + self.ahead.left().to_world() * x + self.ahead.to_world() * ahead;
        Self { at, ..self }
    }

    /// The same point, facing another way.
    pub fn facing(self, ahead: Facing) -> Self {
        Self { ahead, ..self }
    }

    /// The same point, turned anticlockwise by this many radians.
    pub fn turned(self, turn: f32) -> Self {
        let quarters = turn / FRAC_PI_2;
        if (quarters - quarters.round()).abs() > 1e-4 {
            return Self::toward(self.at, self.yaw() + turn);
        }
        let quarters = (quarters.round() as i32).rem_euclid(4);
        self.facing((0..quarters).fold(self.ahead, |ahead, _| ahead.left()))
    }

    /// The same point, facing the opposite way.
    pub fn reversed(self) -> Self {
        self.facing(self.ahead.opposite())
    }
}

/// A piece with its rotation and scale, to be stood on a spot.
#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    pub piece: &'a Piece,
    /// Its rotation from the direction of the spot, in radians.
    pub turn: f32,
    pub scale: Vec3,
}

impl<'a> From<&'a Piece> for Item<'a> {
    fn from(piece: &'a Piece) -> Self {
        Self { piece, turn: 0.0, scale: Vec3::ONE }
    }
}

impl Item<'_> {
    pub fn turned(self, turn: f32) -> Self {
        Self { turn, ..self }
    }

    pub fn scaled(self, by: f32) -> Self {
        Self { scale: self.scale * by, ..self }
    }

    /// Its box, along the axes of the spot.
    pub fn bounds(self) -> Bounds {
        self.bounds_at(self.turn)
    }

    /// Its box along the axes of the world, on a spot at the origin that faces as `spot` does.
    pub fn bounds_toward(self, spot: Spot) -> Bounds {
        self.bounds_at(spot.yaw() + self.turn)
    }

    fn bounds_at(self, yaw: f32) -> Bounds {
        let turn = Quat::from_rotation_y(yaw);
        let transform = Affine3A::from_scale_rotation_translation(self.scale, turn, Vec3::ZERO);
        self.piece.bounds.transformed(transform)
    }

    /// Its width, height and depth, along the axes of the spot.
    pub fn size(self) -> Vec3 {
        self.bounds().size()
    }
}

/// `count` offsets, `pitch` apart, around zero.
pub(super) fn centred(count: i32, pitch: f32) -> impl Iterator<Item = f32> + Clone {
    (0..count).map(move |index| (index as f32 - (count - 1) as f32 / 2.0) * pitch)
}
