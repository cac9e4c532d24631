//! Divides a map into parts that can be assembled one at a time.

use crate::layout::{Cell, Region};

/// `region` as strips of `rows` rows each, from north to south. The last may have fewer.
pub(crate) fn strips(region: Region, rows: i32) -> Vec<Region> {
    let Region { min, max } = region;
    let strip = |top: i32| Region {
        min: Cell::new(min.x, top),
        max: Cell::new(max.x, max.y.min(top + rows - 1)),
    };
    (min.y..=max.y).step_by(rows as usize).map(strip).collect()
}

/// The square that holds `cell`, when the map is divided into squares of `side` cells.
pub(crate) fn square_around(cell: Cell, side: i32) -> Region {
    let min = cell.offset(-(cell.x % side), -(cell.y % side));
    Region { min, max: min.offset(side - 1, side - 1) }
}
