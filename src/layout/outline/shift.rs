//! How far a vertex or a column is from its place on the grid.

use glam::{I8Vec2, IVec2, Vec2};

/// An offset of at most half a cell each way. It is a whole number of steps, so that it is saved
/// exactly, and so that equal cuts of a floor can share a mesh.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shift(I8Vec2);

impl Shift {
    /// How many steps a cell is across.
    pub const STEPS: i32 = 32;
    /// The greatest shift along either axis, in cells.
    pub const MAX: f32 = 0.5;
    pub const NONE: Self = Self(I8Vec2::ZERO);

    /// The shift that is nearest to an offset in cells.
    pub fn nearest(offset: Vec2) -> Self {
        let offset = offset.clamp(Vec2::splat(-Self::MAX), Vec2::splat(Self::MAX));
        Self((offset * Self::STEPS as f32).round().as_i8vec2())
    }

    #[inline]
    pub fn in_cells(self) -> Vec2 {
        self.0.as_vec2() / Self::STEPS as f32
    }

    #[inline]
    pub fn in_steps(self) -> IVec2 {
        self.0.as_ivec2()
    }
}
