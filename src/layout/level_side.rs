//! A side of a cell, with the level that it is on.

use super::Side;

/// A side of a cell of one level. A [`Side`] by itself converts to one of the top level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LevelSide {
    /// The level. The top one is 0.
    pub level: usize,
    /// The side.
    pub side: Side,
}

impl Side {
    /// This side, on one level.
    pub const fn on(self, level: usize) -> LevelSide {
        LevelSide { level, side: self }
    }
}

impl From<Side> for LevelSide {
    fn from(side: Side) -> Self {
        side.on(0)
    }
}
