//! Connected groups of cells.

use crate::layout::{Cell, Grid};

/// Takes out of `set` every cell that is connected to `from`, and gives them, nearest first.
pub(super) fn flood(set: &mut Grid<bool>, from: Cell) -> Vec<Cell> {
    let mut take = |cell: Cell| set.get(cell) == Some(true) && std::mem::take(&mut set[cell]);
    let mut cells = Vec::from_iter(take(from).then_some(from));
    let mut next = 0;
    while let Some(cell) = cells.get(next) {
        cells.extend(cell.neighbours().into_iter().filter(|&cell| take(cell)));
        next += 1;
    }
    cells
}

/// The connected groups of `set`, in the reading order of their first cells.
pub(super) fn groups(mut set: Grid<bool>) -> impl Iterator<Item = Vec<Cell>> {
    set.region().cells().map(move |cell| flood(&mut set, cell)).filter(|group| !group.is_empty())
}
