//! Breadth-first flood fill over cells.

use std::collections::VecDeque;

use super::{Cell, Facing, Level, Side};

/// Flood-fills from the cells `from`, nearest first. `enter` is called for every side of each cell
/// reached, and returns whether to cross it. It must track visited cells, and accept none twice.
pub(crate) fn flood(from: impl IntoIterator<Item = Cell>, mut enter: impl FnMut(Side) -> bool) {
    let mut pending = VecDeque::from_iter(from);
    while let Some(cell) = pending.pop_front() {
        for facing in Facing::ALL {
            if enter(cell.side(facing)) {
                pending.push_back(cell.step(facing));
            }
        }
    }
}

impl Level {
    /// A [`flood`] that stops at walls. Gates are left to `enter`.
    pub(crate) fn flood(
        &self,
        from: impl IntoIterator<Item = Cell>,
        mut enter: impl FnMut(Side) -> bool,
    ) {
        flood(from, |side| self.is_passable(side) && enter(side));
    }
}
