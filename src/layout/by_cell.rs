//! Things that are sorted by cell once, and then looked up by rows of cells.

use super::{Cell, Region};

pub(crate) struct ByCell<T> {
    region: Region,
    items: Vec<T>,
    /// For each cell of the region, and one more, how many items come before its own.
    starts: Vec<u32>,
}

impl<T: Copy + Default> ByCell<T> {
    /// Has an `item` in each cell of each of `places`, which lie in `region`. That is made from the
    /// number of its place, and the cell. Those of one cell keep their order.
    pub fn new(region: Region, places: &[Region], item: impl Fn(usize, Cell) -> T) -> Self {
        let mut starts = vec![0; slot(region, region.max) + 2];
        places.iter().for_each(|it| it.cells().for_each(|cell| starts[slot(region, cell)] += 1));
        (1..starts.len()).for_each(|slot| starts[slot] += starts[slot - 1]);
        // Each count is now the end of its cell's items, and is brought back to their start.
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

    /// The items from the cell `first` to the column `last`, if those cells are all in the region.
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
