//! Where a body can stand in a plot, as a lattice of points with one bit each, so that every prop
//! can be asked whether it would block a path.

use std::ops::Range;

use glam::{Vec2, Vec3Swizzles};

use super::plot::Plot;
use crate::kit::Bounds;
use crate::layout::Cell;

/// Points along each side of a cell. They are closer together than the body is wide, so nothing
/// can stand between two free ones.
const POINTS: usize = 5;

/// The width of the body, in cells.
pub(super) const BODY: f32 = 0.3;

const ONE_CELL: u128 = (1 << POINTS) - 1;

#[derive(Clone)]
pub(super) struct Lanes {
    first_cell: Cell,
    cell_size: f32,
    /// The points that can be reached, a row to each number.
    free: Vec<u128>,
    /// The points that must stay so, as rows and bits.
    anchors: Vec<(usize, u128)>,
    /// One anchor in each part of the plot that its walls keep apart.
    sources: Vec<(usize, u128)>,
    /// For each row of cells, the first bit of each cell that can be entered.
    cells: Vec<u128>,
}

impl Lanes {
    /// The lanes between `walls` and open `leaves`. They must go on joining the exits and `start`.
    pub fn new(
        plot: &Plot,
        cell_size: f32,
        walls: &[Bounds],
        leaves: impl Iterator<Item = Bounds>,
        start: Option<Cell>,
    ) -> Self {
        let mut lanes = Self {
            first_cell: plot.bounds.min,
            cell_size,
            free: vec![0; plot.bounds.height() as usize * POINTS],
            anchors: Vec::new(),
            sources: Vec::new(),
            cells: Vec::new(),
        };
        for cell in plot.cells() {
            let (row, bit) = lanes.point(cell, -2, -2);
            lanes.free[row..row + POINTS].iter_mut().for_each(|free| *free |= bit * ONE_CELL);
        }
        walls.iter().for_each(|&wall| lanes.close(wall));
        let mut ways = Vec::new();
        for exit in &plot.exits {
            let (dx, dy) = exit.facing.delta();
            let way = [2, 1, 0, -1, -2].map(|along| lanes.point(exit.cell, dx * along, dy * along));
            lanes.anchors.push(way[0]);
            ways.extend(way);
        }
        lanes.anchors.extend(start.map(|cell| lanes.point(cell, 0, 0)));
        lanes.survey(plot);
        // A leaf may leave a gap that is narrower than the body, but that way still counts: the
        // one through its gate always, and any other if there is no way round.
        for leaf in leaves {
            let mut beside = lanes.clone();
            beside.close(leaf);
            ways.iter().for_each(|&(row, bit)| beside.free[row] |= bit & lanes.free[row]);
            lanes.narrow_to(&beside.free);
        }
        lanes
    }

    fn close(&mut self, obstacle: Bounds) {
        let (rows, bits) = self.covered_by(obstacle);
        self.free[rows].iter_mut().for_each(|free| *free &= !bits);
    }

    /// Finds the parts of the bare plot. One with no anchor, such as a sealed room, gets one.
    fn survey(&mut self, plot: &Plot) {
        let mut reached = vec![0; self.free.len()];
        let middles: Vec<_> = plot.cells().map(|cell| self.point(cell, 0, 0)).collect();
        for &(row, bit) in self.anchors.iter().chain(&middles) {
            if self.free[row] & !reached[row] & bit != 0 {
                self.sources.push((row, bit));
                reached[row] |= bit;
                flood(&mut reached, &self.free);
            }
        }
        self.anchors.retain(|&(row, bit)| reached[row] & bit != 0);
        self.anchors.extend(&self.sources);
        self.cells = cells_entered(&reached).collect();
        self.free = reached;
    }

    /// Adds an obstacle, unless it would part two anchors or keep the body out of a cell.
    pub fn obstruct(&mut self, obstacle: Bounds) -> bool {
        let (rows, bits) = self.covered_by(obstacle);
        if self.free[rows.clone()].iter().all(|free| free & bits == 0) {
            return true;
        }
        let mut free = self.free.clone();
        free[rows].iter_mut().for_each(|free| *free &= !bits);
        self.narrow_to(&free)
    }

    /// Keeps to the points in `free`, if that parts no anchors and shuts no cell.
    fn narrow_to(&mut self, free: &[u128]) -> bool {
        let mut reached = vec![0; free.len()];
        self.sources.iter().for_each(|&(row, bit)| reached[row] |= bit & free[row]);
        flood(&mut reached, free);
        let harmless = self.anchors.iter().all(|&(row, bit)| reached[row] & bit != 0)
            && cells_entered(&reached).eq(self.cells.iter().copied());
        if harmless {
            self.free = reached;
        }
        harmless
    }

    /// The point `dx` and `dy` points from the middle of `cell`.
    fn point(&self, cell: Cell, dx: i32, dy: i32) -> (usize, u128) {
        let index = |cells: i32, points: i32| cells as usize * POINTS + (2 + points) as usize;
        (index(cell.y - self.first_cell.y, dy), 1 << index(cell.x - self.first_cell.x, dx))
    }

    /// The rows and bits of the points at which the body would touch `obstacle`.
    fn covered_by(&self, obstacle: Bounds) -> (Range<usize>, u128) {
        let origin = self.first_cell.to_world(self.cell_size).xz();
        let index = |at: Vec2, margin: f32| {
            let points = ((at - origin) / self.cell_size + margin) * POINTS as f32 + 2.0;
            points.ceil().as_uvec2().min([u128::BITS - 1, self.free.len() as u32].into())
        };
        let (from, to) =
            (index(obstacle.min.xz(), -BODY / 2.0), index(obstacle.max.xz(), BODY / 2.0));
        (from.y as usize..to.y as usize, (1 << to.x) - (1 << from.x))
    }
}

/// Spreads `reached` through `free`, sweeping down and up until a sweep gains nothing.
fn flood(reached: &mut [u128], free: &[u128]) {
    reached.iter_mut().zip(free).for_each(|(row, &free)| *row = spread(*row, free));
    let mut gained = true;
    while std::mem::take(&mut gained) {
        let down = (1..free.len()).map(|row| (row - 1, row));
        for (from, to) in down.clone().chain(down.rev().map(|(above, below)| (below, above))) {
            let new = reached[from] & free[to] & !reached[to];
            if new != 0 {
                reached[to] |= spread(new, free[to]);
                gained = true;
            }
        }
    }
}

/// The runs of `free` bits that hold one of `seeds`.
fn spread(seeds: u128, free: u128) -> u128 {
    if seeds == 0 || seeds == free {
        return seeds;
    }
    // Adding a seed carries along the rest of its run, which clears those bits.
    let upward = |seeds: u128, free: u128| free & !free.wrapping_add(seeds) | seeds;
    upward(seeds, free) | upward(seeds.reverse_bits(), free.reverse_bits()).reverse_bits()
}

/// For each row of cells, the first bit of each cell that has a point in `reached`.
fn cells_entered(reached: &[u128]) -> impl Iterator<Item = u128> {
    const FIRST_BITS: u128 = ((1 << 125) - 1) / ONE_CELL;
    reached.chunks(POINTS).map(|rows| {
        let any = rows.iter().fold(0, |any, row| any | row);
        (0..POINTS).fold(0, |folded, shift| folded | any >> shift) & FIRST_BITS
    })
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;
    use crate::layout::{Layout, Region, RoomRole};

    /// A room of 3x3 cells, one metre each, with a way out at the middle of its west and east sides.
    fn lanes(leaves: &[Bounds]) -> Lanes {
        let mut layout = Layout::new(5, 5).unwrap();
        let bounds = Region::between(Cell::new(1, 1), Cell::new(3, 3));
        layout.add_room(RoomRole::Plain, bounds.cells().collect());
        layout.floor[Cell::new(0, 2)] = true;
        layout.floor[Cell::new(4, 2)] = true;
        Lanes::new(
            &Plot::of_room(&layout, &layout.rooms()[0], bounds),
            1.0,
            &[],
            leaves.iter().copied(),
            None,
        )
    }

    fn prop([west, north]: [f32; 2], [east, south]: [f32; 2]) -> Bounds {
        Bounds { min: Vec3::new(west, 0.0, north), max: Vec3::new(east, 1.0, south) }
    }

    #[test]
    fn the_last_gap_between_two_exits_stays_open() {
        let mut lanes = lanes(&[]);
        assert!(lanes.obstruct(prop([1.99, 0.5], [2.01, 2.5])));
        assert!(!lanes.obstruct(prop([1.99, 2.75], [2.01, 3.5])));
        assert!(lanes.obstruct(prop([1.99, 3.1], [2.01, 3.5])));
    }

    #[test]
    fn a_door_narrower_than_the_body_still_leads_somewhere() {
        let mut lanes = lanes(&[prop([0.5, 1.85], [1.1, 1.9]), prop([2.9, 1.85], [3.5, 1.9])]);
        assert!(!lanes.obstruct(prop([1.99, 0.5], [2.01, 3.5])));
    }

    #[test]
    fn a_leaf_that_leaves_only_a_slit_does_not_part_the_room() {
        let mut lanes = lanes(&[prop([1.69, 0.5], [1.71, 3.3])]);
        assert!(!lanes.obstruct(prop([2.29, 0.5], [2.31, 3.5])));
    }

    #[test]
    fn no_cell_is_filled() {
        assert!(!lanes(&[]).obstruct(prop([0.5, 0.5], [1.4, 1.4])));
        assert!(lanes(&[]).obstruct(prop([0.5, 0.5], [1.2, 1.2])));
    }
}
