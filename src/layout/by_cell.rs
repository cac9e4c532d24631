//! A spatial index: items are bucketed by cell with a counting sort, and looked up by row.

use super::{Cell, Region};

pub(crate) struct ByCell<T> {
    region: Region,
    items: Vec<T>,
    /// For each cell, the index in `items` of its first item. A last entry holds the total.
    starts: Vec<u32>,
}

impl<T: Copy + Default> ByCell<T> {
    /// Stores `item(index, cell)` for every cell of every one of `places`, which must lie in
    /// `region`. The items of one cell are in the order of `places`.
    pub fn new(region: Region, places: &[Region], item: impl Fn(usize, Cell) -> T) -> Self {
        let mut starts = vec![0; slot(region, region.max) + 2];
        for place in places {
            for cell in place.cells() {
                starts[slot(region, cell)] += 1;
            }
        }
        for slot in 1..starts.len() {
            starts[slot] += starts[slot - 1];
        }
        // Each entry is now the end of its cell's items. Filling backward moves it to their start.
        let mut items = vec![T::default(); starts[starts.len() - 1] as usize];
        for (number, place) in places.iter().enumerate().rev() {
            for cell in place.cells() {
                let start = &mut starts[slot(region, cell)];
                *start -= 1;
                items[*start as usize] = item(number, cell);
            }
        }
        Self { region, items, starts }
    }

    /// The items from the cell `first` to the column `last`, or `None` if that leaves the region.
    #[inline]
    pub fn row(&self, first: Cell, last: i32) -> Option<&[T]> {
        let (region, last) = (self.region, Cell::new(last.max(first.x), first.y));
        (region.contains(first) && region.contains(last)).then(|| {
            let (start, end) =
                (self.starts[slot(region, first)], self.starts[slot(region, last) + 1]);
            &self.items[start as usize..end as usize]
        })
    }
}

#[inline]
fn slot(region: Region, cell: Cell) -> usize {
    ((cell.y - region.min.y) * region.width() + cell.x - region.min.x) as usize
}
