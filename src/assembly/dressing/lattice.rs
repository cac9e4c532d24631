//! A set of points on a fine grid over a plot. A row is one number with a bit for each point, so
//! a flood takes a whole row at a step.

use std::ops::Range;

use glam::UVec2;

/// Points along each side of a cell.
pub(super) const POINTS: u32 = 5;
/// The most cells that a row can span.
pub(super) const MOST_CELLS: u32 = (u128::BITS - 1) / POINTS;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Lattice {
    rows: Vec<u128>,
}

/// The points from `from` up to `to`, which is left out. It may reach past a lattice.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub from: UVec2,
    pub to: UVec2,
}

impl Lattice {
    /// No points, over this many rows of cells.
    pub fn empty(cell_rows: u32) -> Self {
        Self { rows: vec![0; (cell_rows * POINTS) as usize] }
    }

    pub fn contains(&self, point: UVec2) -> bool {
        self.rows[point.y as usize] >> point.x & 1 == 1
    }

    pub fn insert(&mut self, point: UVec2) {
        self.rows[point.y as usize] |= 1 << point.x;
    }

    pub fn fill(&mut self, block: Block) {
        let (rows, bits) = self.rows_and_bits(block);
        self.rows[rows].iter_mut().for_each(|row| *row |= bits);
    }

    pub fn clear(&mut self, block: Block) {
        let (rows, bits) = self.rows_and_bits(block);
        self.rows[rows].iter_mut().for_each(|row| *row &= !bits);
    }

    pub fn meets(&self, block: Block) -> bool {
        let (rows, bits) = self.rows_and_bits(block);
        self.rows[rows].iter().any(|row| row & bits != 0)
    }

    /// The points that are joined to one of `seeds` by steps along rows and columns.
    pub fn reached_from(&self, seeds: &[UVec2]) -> Self {
        let (free, mut reached) = (&self.rows, vec![0; self.rows.len()]);
        for seed in seeds.iter().filter(|&&seed| self.contains(seed)) {
            reached[seed.y as usize] |= runs_holding(1 << seed.x, free[seed.y as usize]);
        }
        // Sweep down and up until a sweep gains nothing.
        let mut gained = true;
        while std::mem::take(&mut gained) {
            let down = (1..free.len()).map(|row| (row - 1, row));
            for (from, to) in down.clone().chain(down.rev().map(|(above, below)| (below, above))) {
                let new = reached[from] & free[to] & !reached[to];
                if new != 0 {
                    reached[to] |= runs_holding(new, free[to]);
                    gained = true;
                }
            }
        }
        Self { rows: reached }
    }

    /// Whether the two have points in the same cells.
    pub fn enters_same_cells(&self, other: &Self) -> bool {
        self.cells_entered().eq(other.cells_entered())
    }

    /// For each row of cells, the first bit of each cell that holds a point.
    fn cells_entered(&self) -> impl Iterator<Item = u128> {
        const FIRST_BITS: u128 = ((1 << (MOST_CELLS * POINTS)) - 1) / ((1 << POINTS) - 1);
        self.rows.chunks(POINTS as usize).map(|rows| {
            let any = rows.iter().fold(0, |any, row| any | row);
            (0..POINTS).fold(0, |folded, shift| folded | any >> shift) & FIRST_BITS
        })
    }

    fn rows_and_bits(&self, block: Block) -> (Range<usize>, u128) {
        let limit = UVec2::new(MOST_CELLS * POINTS, self.rows.len() as u32);
        let (from, to) = (block.from.min(limit), block.to.min(limit));
        (from.y as usize..to.y as usize, (1 << to.x) - (1 << from.x))
    }
}

/// The runs of `free` bits that hold one of `seeds`.
fn runs_holding(seeds: u128, free: u128) -> u128 {
    if seeds == free {
        return seeds;
    }
    // Adding a seed carries along the rest of its run, which clears those bits.
    let upward = |seeds: u128, free: u128| free & !free.wrapping_add(seeds) | seeds;
    upward(seeds, free) | upward(seeds.reverse_bits(), free.reverse_bits()).reverse_bits()
}

#[cfg(test)]
mod tests {
    use glam::IVec2;
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    const SIZE: UVec2 = UVec2::new(MOST_CELLS * POINTS, 3 * POINTS);

    fn of(points: impl IntoIterator<Item = UVec2>) -> Lattice {
        let mut lattice = Lattice::empty(SIZE.y / POINTS);
        points.into_iter().for_each(|point| lattice.insert(point));
        lattice
    }

    fn everywhere() -> impl Iterator<Item = UVec2> {
        (0..SIZE.y).flat_map(|y| (0..SIZE.x).map(move |x| UVec2::new(x, y)))
    }

    #[test]
    fn a_flood_reaches_what_one_of_single_steps_does() {
        for seed in 0..20 {
            let mut rng = ChaCha8Rng::seed_from_u64(seed);
            let free = of(everywhere().filter(|_| rng.random_ratio(7, 10)));
            let seeds = [UVec2::ZERO, SIZE / 2, SIZE - 1];
            let (mut expected, mut pending) = (of([]), seeds.to_vec());
            while let Some(point) = pending.pop() {
                if point.cmplt(SIZE).all() && free.contains(point) && !expected.contains(point) {
                    expected.insert(point);
                    let steps = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
                    pending.extend(steps.map(|step| point.wrapping_add_signed(step)));
                }
            }
            assert_eq!(free.reached_from(&seeds), expected);
        }
    }

    #[test]
    fn a_block_is_cut_off_at_the_edges() {
        let block = Block { from: SIZE - 2, to: SIZE + 900 };
        let mut lattice = of([SIZE - 3]);
        assert!(!lattice.meets(block));
        lattice.fill(block);
        assert!(lattice.meets(block));
        assert_eq!(everywhere().filter(|&point| lattice.contains(point)).count(), 5);
        lattice.clear(block);
        assert_eq!(lattice, of([SIZE - 3]));
    }

    #[test]
    fn any_point_of_a_cell_enters_it_and_no_other() {
        let last_cell = of([SIZE - 1]);
        for point in everywhere() {
            let is_in_it = point.cmpge(SIZE - POINTS).all();
            assert_eq!(of([point]).enters_same_cells(&last_cell), is_in_it, "{point}");
        }
    }
}
