//! One value for each cell of a map.

use std::ops::{Index, IndexMut};

use super::{Cell, Region};

/// A dense map from cells to values. Indexing off the map is a bug; [`Grid::get`] allows it.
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
        Region {
            min: Cell::new(0, 0),
            max: Cell::new(self.width as i32 - 1, self.height as i32 - 1),
        }
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> Option<T> {
        let inside = (cell.x as u32) < self.width && (cell.y as u32) < self.height;
        inside.then(|| self[cell])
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
