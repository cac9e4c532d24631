//! The one flood, on which reach, distance and the finding of rooms are all built.

use std::collections::VecDeque;

use super::{Cell, Facing, Level, Side};

/// Spreads from the cells `from`, nearest first. `enter` is offered every side of each cell that
/// is reached, and says whether to go on across it. It keeps the record of where the flood has
/// been, and must accept no cell twice.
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
        flood(from, |side| self.is_way(side) && enter(side));
    }
}
