//! A grid for what most maps have none of.

use super::{Cell, Grid};

/// One value for each cell. Memory is allocated only while any value is not the default.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct SparseGrid<T> {
    grid: Option<Grid<T>>,
    count: usize,
}

impl<T: Copy + Default + PartialEq> SparseGrid<T> {
    /// The value of `cell`, which may be off the map.
    #[inline]
    pub fn at(&self, cell: Cell) -> T {
        self.grid.as_ref().and_then(|grid| grid.get(cell)).unwrap_or_default()
    }

    /// How many values are not the default.
    #[inline]
    pub fn count(&self) -> usize {
        self.count
    }

    /// Sets the value of a cell of a map of this width and height, and returns the previous one.
    #[inline]
    pub fn set(&mut self, cell: Cell, value: T, [width, height]: [u32; 2]) -> T {
        let (old, none) = (self.at(cell), T::default());
        if old != value {
            self.grid.get_or_insert_with(|| Grid::new(width, height, none))[cell] = value;
            self.count = self.count + usize::from(value != none) - usize::from(old != none);
            self.grid.take_if(|_| self.count == 0);
        }
        old
    }

    /// The values that are not the default, with their cells, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, T)> {
        let all = self.grid.iter().flat_map(|grid| grid.region().cells().zip(grid.values()));
        all.map(|(cell, &value)| (cell, value)).filter(|&(_, value)| value != T::default())
    }
}
