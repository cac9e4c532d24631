//! A grid whose origin may be anywhere, since a drawing grows in every direction.

use crate::layout::{Cell, Region};

pub(super) struct OffsetGrid<T> {
    pub region: Region,
    values: Vec<T>,
}

impl<T: Copy> OffsetGrid<T> {
    pub fn new(region: Region, value: T) -> Self {
        Self { region, values: vec![value; (region.width() * region.height()) as usize] }
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> Option<T> {
        self.region.contains(cell).then(|| self.values[self.index(cell)])
    }

    /// Ignores a cell that is outside the region.
    #[inline]
    pub fn set(&mut self, cell: Cell, value: T) {
        if self.region.contains(cell) {
            let index = self.index(cell);
            self.values[index] = value;
        }
    }

    #[inline]
    fn index(&self, cell: Cell) -> usize {
        ((cell.y - self.region.min.y) * self.region.width() + cell.x - self.region.min.x) as usize
    }
}
