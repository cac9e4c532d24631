//! A bitmask of cells, and the best rectangle within it.

use crate::layout::{Cell, Region};

pub(super) struct CellMask {
    bounds: Region,
    rows: Vec<u32>,
}

impl CellMask {
    /// The most cells that a row can hold.
    pub const WIDEST: u32 = u32::BITS - 1;

    /// A mask of `cells`, which must lie in `bounds`.
    pub fn new(bounds: Region, cells: impl Iterator<Item = Cell>) -> Self {
        let mut rows = vec![0; bounds.height() as usize];
        for cell in cells {
            rows[(cell.y - bounds.min.y) as usize] |= 1 << (cell.x - bounds.min.x);
        }
        Self { bounds, rows }
    }

    pub fn contains(&self, cell: Cell) -> bool {
        let min = self.bounds.min;
        self.bounds.contains(cell)
            && self.rows[(cell.y - min.y) as usize] >> (cell.x - min.x) & 1 == 1
    }

    /// The best rectangle, scored by its area times its shorter side.
    pub fn best_rectangle(&self) -> Option<Region> {
        let score = |part: &Region| part.width() * part.height() * part.width().min(part.height());
        let candidates = (0..self.rows.len()).flat_map(|top| self.widest_below(top));
        let Region { min, max } = candidates.max_by_key(score)?;
        let origin = self.bounds.min;
        Some(Region { min: origin.offset(min.x, min.y), max: origin.offset(max.x, max.y) })
    }

    /// The widest rectangle of each height that begins in row `top`, relative to the mask's corner.
    fn widest_below(&self, top: usize) -> impl Iterator<Item = Region> {
        let common = self.rows[top..].iter().scan(u32::MAX, |common, row| {
            *common &= row;
            longest_ones(*common)
        });
        common.zip(0..).map(move |((left, width), down)| {
            let min = Cell::new(left, top as i32);
            Region { min, max: min.offset(width - 1, down) }
        })
    }
}

/// Where the first of the longest runs of set bits begins, and its length.
fn longest_ones(mut bits: u32) -> Option<(i32, i32)> {
    let (mut longest, mut length) = (None, 0);
    while bits != 0 {
        length += 1;
        longest = Some((bits.trailing_zeros() as i32, length));
        // This takes the last bit off every run.
        bits &= bits >> 1;
    }
    longest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_of_the_longest_runs_is_found() {
        assert_eq!(longest_ones(0), None);
        assert_eq!(longest_ones(0b111_0111_0011), Some((4, 3)));
        assert_eq!(longest_ones(u32::MAX), Some((0, 32)));
    }

    #[test]
    fn a_square_hall_comes_before_a_longer_wing_of_more_cells() {
        let hall = Region::between(Cell::new(-2, 5), Cell::new(1, 8));
        let wing = Region::between(Cell::new(2, 6), Cell::new(28, 6));
        let mask = CellMask::new(hall.union(wing), hall.cells().chain(wing.cells()));
        assert!(mask.contains(wing.max) && !mask.contains(wing.max.offset(0, 1)));
        assert_eq!(mask.best_rectangle(), Some(hall));
    }
}
