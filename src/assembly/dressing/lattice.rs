//! A bitmap of points on a fine grid, for flood fills. Each row is one integer with a bit for each
//! point, so a fill covers a whole row in one step.

use std::ops::Range;

use glam::UVec2;

/// Points along each side of a cell.
pub(super) const POINTS: u32 = 5;
/// The most cells that a row can span.
pub(super) const MAX_CELLS: u32 = (u128::BITS - 1) / POINTS;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Lattice {
    rows: Vec<u128>,
}

/// The rectangle of points from `from` up to but excluding `to`. It may reach past a lattice.
#[derive(Clone, Copy)]
pub(super) struct PointRect {
    pub from: UVec2,
    pub to: UVec2,
}

impl PointRect {
    pub fn contains(self, point: UVec2) -> bool {
        self.from.cmple(point).all() && point.cmplt(self.to).all()
    }
}

impl Lattice {
    /// An empty lattice over this many rows of cells.
    pub fn empty(cell_rows: u32) -> Self {
        Self { rows: vec![0; (cell_rows * POINTS) as usize] }
    }

    pub fn contains(&self, point: UVec2) -> bool {
        self.rows[point.y as usize] >> point.x & 1 == 1
    }

    pub fn insert(&mut self, point: UVec2) {
        self.rows[point.y as usize] |= 1 << point.x;
    }

    pub fn fill(&mut self, block: PointRect) {
        let (rows, bits) = self.rows_and_bits(block);
        self.rows[rows].iter_mut().for_each(|row| *row |= bits);
    }

    pub fn clear(&mut self, block: PointRect) {
        let (rows, bits) = self.rows_and_bits(block);
        self.rows[rows].iter_mut().for_each(|row| *row &= !bits);
    }

    pub fn meets(&self, block: PointRect) -> bool {
        let (rows, bits) = self.rows_and_bits(block);
        self.rows[rows].iter().any(|row| row & bits != 0)
    }

    /// Whether the ring of points around `block` is connected, so any path through it has a detour.
    pub fn has_way_round(&self, block: PointRect) -> bool {
        let (inner_rows, inner) = self.rows_and_bits(block);
        let outer = inner | inner << 1 | inner >> 1;
        let (mut pieces, mut links, mut above) = (0, 0, 0);
        for y in inner_rows.start.saturating_sub(1)..(inner_rows.end + 1).min(self.rows.len()) {
            let ring = self.rows[y] & if inner_rows.contains(&y) { outer & !inner } else { outer };
            // Each run of a row is one component, joined to those that it touches in the row above.
            pieces += count_runs(ring);
            links += count_runs(ring & above);
            above = ring;
        }
        pieces <= links + 1
    }

    /// Whether a cell has points in `block`, and none outside it.
    pub fn is_a_cell_within(&self, block: PointRect) -> bool {
        let (rows, bits) = self.rows_and_bits(block);
        let side = POINTS as usize;
        (rows.start / side..rows.end.div_ceil(side)).any(|cell_row| {
            let (mut all, mut outside) = (0, 0);
            for y in cell_row * side..(cell_row + 1) * side {
                all |= self.rows[y];
                outside |= self.rows[y] & if rows.contains(&y) { !bits } else { u128::MAX };
            }
            cells_entered(all) != cells_entered(outside)
        })
    }

    /// Flood fill: the points that are connected to one of `seeds` along rows and columns.
    pub fn reached_from(&self, seeds: &[UVec2]) -> Self {
        let (free, mut reached) = (&self.rows, vec![0; self.rows.len()]);
        for seed in seeds.iter().filter(|&&seed| self.contains(seed)) {
            reached[seed.y as usize] |= runs_holding(1 << seed.x, free[seed.y as usize]);
        }
        // Sweep down and up, until the upward sweep adds nothing.
        loop {
            sweep(reached.iter_mut().zip(free));
            if !sweep(reached.iter_mut().zip(free).rev()) || reached == *free {
                return Self { rows: reached };
            }
        }
    }

    /// Whether both lattices have points in the same cells.
    pub fn enters_same_cells(&self, other: &Self) -> bool {
        let entered = |rows: &[u128]| cells_entered(rows.iter().fold(0, |any, row| any | row));
        let mut pairs = self.rows.chunks(POINTS as usize).zip(other.rows.chunks(POINTS as usize));
        pairs.all(|(ours, theirs)| entered(ours) == entered(theirs))
    }

    fn rows_and_bits(&self, block: PointRect) -> (Range<usize>, u128) {
        let limit = UVec2::new(MAX_CELLS * POINTS, self.rows.len() as u32);
        let (from, to) = (block.from.min(limit), block.to.min(limit));
        (from.y as usize..to.y as usize, (1 << to.x) - (1 << from.x))
    }
}

/// Spreads the fill from each row into the free points of the next. Returns whether it added any.
fn sweep<'a>(rows: impl Iterator<Item = (&'a mut u128, &'a u128)>) -> bool {
    let (mut last, mut gained) = (0, false);
    for (reached, &free) in rows {
        let new = last & free & !*reached;
        if new != 0 {
            *reached |= runs_holding(new, free);
            gained = true;
        }
        last = *reached;
    }
    gained
}

/// The first bit of each cell that holds one of `points`.
fn cells_entered(points: u128) -> u128 {
    const FIRST_BITS: u128 = ((1 << (MAX_CELLS * POINTS)) - 1) / ((1 << POINTS) - 1);
    (0..POINTS).fold(0, |folded, shift| folded | points >> shift) & FIRST_BITS
}

/// The number of runs of set bits. There are seldom more than two, so a loop is quick.
fn count_runs(bits: u128) -> u32 {
    let (mut starts, mut count) = (bits & !(bits << 1), 0);
    while starts != 0 {
        starts &= starts - 1;
        count += 1;
    }
    count
}

/// The runs of `free` bits that hold one of `seeds`.
fn runs_holding(seeds: u128, free: u128) -> u128 {
    if seeds == free {
        return seeds;
    }
    // Adding a seed carries along the rest of its run, which clears those bits.
    let upward = |seeds: u128, free: u128| free & !free.wrapping_add(seeds) | seeds;
    let (mut runs, mut open) = (upward(seeds, free), free);
    // There is no carry downward, so shift by a doubling stride until the runs are complete.
    let mut stride = 1;
    while runs >> 1 & free & !runs != 0 {
        runs |= runs >> stride & open;
        open &= open >> stride;
        stride *= 2;
    }
    runs
}

#[cfg(test)]
mod tests {
    use glam::IVec2;
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    const SIZE: UVec2 = UVec2::new(MAX_CELLS * POINTS, 3 * POINTS);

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
    fn what_is_seen_round_a_block_agrees_with_a_flood() {
        let (mut rng, mut ways_round, mut cells_lost) = (ChaCha8Rng::seed_from_u64(0), 0, 0);
        for _ in 0..300 {
            let free =
                of(everywhere().filter(|_| rng.random_ratio(19, 20))).reached_from(&[SIZE / 2]);
            let from = UVec2::new(rng.random_range(0..SIZE.x), rng.random_range(0..SIZE.y));
            let size = UVec2::new(rng.random_range(1..12), rng.random_range(1..12));
            let (block, mut left) = (PointRect { from, to: from + size }, free.clone());
            left.clear(block);
            assert_eq!(free.is_a_cell_within(block), !left.enters_same_cells(&free));
            cells_lost += usize::from(free.is_a_cell_within(block));
            if free.has_way_round(block) && left.contains(SIZE / 2) {
                assert_eq!(left.reached_from(&[SIZE / 2]), left);
                ways_round += 1;
            }
        }
        assert!(ways_round > 50 && cells_lost > 10, "{ways_round}, {cells_lost}");
    }

    #[test]
    fn a_block_is_cut_off_at_the_edges() {
        let block = PointRect { from: SIZE - 2, to: SIZE + 900 };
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
            let is_inside = point.cmpge(SIZE - POINTS).all();
            assert_eq!(of([point]).enters_same_cells(&last_cell), is_inside, "{point}");
        }
    }
}
