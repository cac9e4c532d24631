//! One value for each cell of a map.

use std::ops::{Index, IndexMut, Range};

use super::{Cell, Facing, Region};

/// A dense 2D array. Indexing off the map is a bug; use [`Grid::get`] where that may happen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid<T> {
    width: u32,
    height: u32,
    values: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn new(width: u32, height: u32, value: T) -> Self {
        Self { width, height, values: vec![value; width as usize * height as usize] }
    }

    pub fn width(&self) -> u32 {
        self.width
    }

    pub fn height(&self) -> u32 {
        self.height
    }

    pub fn region(&self) -> Region {
        let max = Cell::new(self.width as i32 - 1, self.height as i32 - 1);
        Region { min: Cell::new(0, 0), max }
    }

    /// Every value, in reading order.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    /// The values in `region`, which is on the map, row by row.
    #[inline]
    pub fn rows(&self, region: Region) -> impl Iterator<Item = &[T]> {
        (region.min.y..region.max.y + 1).map(move |y| &self.values[self.span(region, y)])
    }

    /// Sets every cell of `region`, which is on the map.
    #[inline]
    pub fn fill(&mut self, region: Region, value: T) {
        for y in region.min.y..region.max.y + 1 {
            let span = self.span(region, y);
            self.values[span].fill(value);
        }
    }

    /// Sets each of `cells`, which are on the map.
    #[inline]
    pub fn set_each(&mut self, cells: &[Cell], value: T) {
        for &cell in cells {
            self[cell] = value;
        }
    }

    #[inline]
    fn span(&self, region: Region, y: i32) -> Range<usize> {
        let start = y as usize * self.width as usize + region.min.x as usize;
        start..start + region.width() as usize
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> Option<T> {
        let inside = (cell.x as u32) < self.width && (cell.y as u32) < self.height;
        inside.then(|| self[cell])
    }

    /// A view of the grid whose origin is `cell` and whose forward axis is `facing`.
    #[inline]
    pub fn seen_from(&self, cell: Cell, facing: Facing) -> Outlook<'_, T> {
        let (width, (dx, dy)) = (self.width as i32, facing.delta());
        let (here, ahead, right) = (cell.y * width + cell.x, dy * width + dx, dx * width - dy);
        Outlook { values: &self.values, cell, facing, here, ahead, right }
    }
}

/// A view of a grid in local coordinates: cells ahead of one cell, and cells to its right.
#[derive(Clone, Copy)]
pub(crate) struct Outlook<'a, T> {
    values: &'a [T],
    cell: Cell,
    facing: Facing,
    /// The index of `cell` in `values`.
    here: i32,
    /// The strides in `values` of one step ahead, and of one to the right.
    ahead: i32,
    right: i32,
}

impl<T: Copy> Outlook<'_, T> {
    /// The value at these local coordinates, which must be on the map.
    #[inline]
    pub fn at(self, ahead: i32, right: i32) -> T {
        self.values[(self.here + ahead * self.ahead + right * self.right) as usize]
    }

    /// The cell at these local coordinates.
    #[inline]
    pub fn cell(self, ahead: i32, right: i32) -> Cell {
        let (dx, dy) = self.facing.delta();
        self.cell.offset(dx * ahead - dy * right, dy * ahead + dx * right)
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        &self.values[cell.y as usize * self.width as usize + cell.x as usize]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.values[cell.y as usize * self.width as usize + cell.x as usize]
    }
}
