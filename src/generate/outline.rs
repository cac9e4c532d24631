//! The outlines of rooms: rectangles with notches cut out of their corners.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::layout::{Cell, Region, Side};

/// Which corners are notched, clockwise from the north-west.
type Corners = [bool; 4];

const ALL: Corners = [true; 4];

#[derive(Clone, Copy)]
pub(super) struct RoomOutline {
    bounds: Region,
    corners: Corners,
    /// The width and height of each notch.
    notch: (i32, i32),
}

impl RoomOutline {
    /// A rectangle with a square of `notch` cells a side cut out of each corner.
    pub fn notched(bounds: Region, notch: i32) -> Self {
        Self { bounds, corners: ALL, notch: (notch, notch) }
    }

    /// A symmetric hall, fit for a boss.
    pub fn arena(bounds: Region, rng: &mut ChaCha8Rng) -> Self {
        let notch = match bounds.width().min(bounds.height()) {
            ..6 => 0,
            6..9 => 1,
            _ => rng.random_range(1..=2),
        };
        Self::notched(bounds, notch)
    }

    /// An L, T, cross, chamfered hall or plain rectangle that keeps the cell of `entry` and the two
    /// beside it. No arm is narrower than three cells.
    pub fn room(bounds: Region, entry: Side, rng: &mut ChaCha8Rng) -> Self {
        let (spare_x, spare_y) = (bounds.width() - 3, bounds.height() - 3);
        let (half_x, half_y) = (spare_x / 2, spare_y / 2);
        let kind = rng.random_range(0..8_u32);
        let turn = rng.random_range(0..4_u32) as usize;
        let outlines = (turn..turn + 4).map(|turn| {
            let (corners, notch) = match kind {
                0..3 => (
                    [true, false, false, false],
                    (spare_x.min(half_x + 1), spare_y.min(half_y + 1)),
                ),
                3..5 if turn % 2 == 0 => ([true, true, false, false], (half_x, spare_y)),
                3..5 => ([true, true, false, false], (spare_x, half_y)),
                5 => (ALL, (half_x, half_y)),
                6 => (ALL, (half_x.min(1), half_y.min(1))),
                _ => (ALL, (0, 0)),
            };
            let corners = std::array::from_fn(|corner| corners[(corner + 3 * turn) % 4]);
            Self { bounds, corners, notch }
        });
        let Side { cell, facing } = entry;
        let threshold = [cell, cell.step(facing.left()), cell.step(facing.right())];
        let mut fitting = outlines
            .filter(|outline| threshold.iter().all(|&cell| outline.row(cell.y).contains(cell)));
        fitting.next().unwrap_or(Self::notched(bounds, 0))
    }

    /// The floor of each row, from north to south.
    pub fn rows(self) -> impl Iterator<Item = Region> + Clone {
        (self.bounds.min.y..self.bounds.max.y + 1).map(move |y| self.row(y))
    }

    fn row(self, y: i32) -> Region {
        let Region { min, max } = self.bounds;
        let [north_west, north_east, south_east, south_west] = self.corners;
        let (north, south) = (y < min.y + self.notch.1, y > max.y - self.notch.1);
        let inset =
            |upper: bool, lower: bool| self.notch.0 * i32::from(north && upper || south && lower);
        Region {
            min: Cell::new(min.x + inset(north_west, south_west), y),
            max: Cell::new(max.x - inset(north_east, south_east), y),
        }
    }
}
