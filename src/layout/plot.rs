//! Plots: the rectangles of a room that are furnished independently. They limit how much must be
//! reassembled for one region, or after one edit.

use super::{Cell, Level, Region, Room};

/// A room that fits a square of this many cells is one plot.
pub(crate) const MAX_PLOT_SIDE: i32 = 20;

/// Larger rooms are cut on a fixed grid of this pitch, so their plots stay put as they grow.
const PLOT_SIDE: i32 = 8;

impl Room {
    /// The rectangle around this room, if it is small enough to be one plot.
    pub(crate) fn single_plot(&self) -> Option<Region> {
        let few = self.cells.len() <= (MAX_PLOT_SIDE * MAX_PLOT_SIDE) as usize;
        let bounds = few.then(|| Region::around(self.cells.iter().copied()))??;
        (bounds.width().max(bounds.height()) <= MAX_PLOT_SIDE).then_some(bounds)
    }
}

impl Level {
    /// Each plot that has floor in `region`, as its room and its rectangle.
    pub(crate) fn plots_in(&self, region: Region) -> Vec<(&Room, Region)> {
        let mut squares: Vec<_> = self
            .floor_in(region)
            .filter_map(|cell| Some((self.room_at(cell)?.id, self.square_of(cell).min)))
            .collect();
        squares.dedup();
        squares.sort_unstable();
        squares.dedup();
        let mut plots = Vec::new();
        for squares in squares.chunk_by(|a, b| a.0 == b.0) {
            let room = &self[squares[0].0];
            match room.single_plot() {
                Some(plot) => plots.push((room, plot)),
                None => plots.extend(squares.iter().map(|&(_, cell)| (room, self.square_of(cell)))),
            }
        }
        plots
    }

    fn square_of(&self, cell: Cell) -> Region {
        let Cell { x, y } = self.dressing_cell(cell);
        let min = cell.offset(-x.rem_euclid(PLOT_SIDE), -y.rem_euclid(PLOT_SIDE));
        Region { min, max: min.offset(PLOT_SIDE - 1, PLOT_SIDE - 1) }
    }
}
