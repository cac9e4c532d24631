//! Caves: floor that is natural rock, and not built.

use super::{Cell, Level};

impl Level {
    /// Whether `cell` is the floor of a natural cave. It gets an earth floor, rough walls and boulders.
    #[inline]
    pub fn is_cave(&self, cell: Cell) -> bool {
        self.cave.at(cell)
    }

    /// Whether any floor is cave.
    #[inline]
    pub(crate) fn has_cave(&self) -> bool {
        self.cave.count() > 0
    }

    /// The cells that are cave, in reading order.
    pub(crate) fn cave_cells(&self) -> impl Iterator<Item = Cell> {
        self.cave.iter().map(|(cell, _)| cell)
    }

    /// Makes a floor cell cave or built, and returns which it was.
    pub(crate) fn set_cave(&mut self, cell: Cell, is_cave: bool) -> bool {
        self.cave.set(cell, is_cave, self.size())
    }
}
