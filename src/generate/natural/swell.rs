//! Smooth noise that pushes the walls of a cave about. Both sides of a tunnel get the same push,
//! so it winds and keeps its width.

use glam::{I8Vec2, Vec2};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::layout::{Cell, Grid, Level};

/// The cells from one random push to the next. It is not whole, so as to hide the grid.
const SPACING: f32 = 2.3;
/// The strongest push along either axis, and the weakest, in cells.
const STRONGEST: f32 = 0.33;
const WEAKEST: f32 = 0.15;
/// The chance in ten that a push is opposite to the last one along a wall.
const ALTERNATES: u32 = 8;

/// Pushes, in hundredths of a cell.
pub(super) struct Swell(Grid<I8Vec2>);

impl Swell {
    pub fn over(level: &Level, rng: &mut ChaCha8Rng) -> Self {
        let knots = |cells: u32| (cells as f32 / SPACING) as u32 + 2;
        let mut pushes = Grid::new(knots(level.width()), knots(level.height()), I8Vec2::ZERO);
        for knot in pushes.region().cells() {
            let mut push = |along_wall: i32| {
                let is_onward = (along_wall % 2 == 0) == rng.random_ratio(ALTERNATES, 10);
                let strength = rng.random_range(WEAKEST..STRONGEST) * 100.0;
                (if is_onward { strength } else { -strength }) as i8
            };
            pushes[knot] = I8Vec2::new(push(knot.y), push(knot.x));
        }
        Self(pushes)
    }

    /// The push at a point of the map, in cells.
    pub fn at(&self, point: Vec2) -> Vec2 {
        let place = point / SPACING;
        let first = Cell::new(place.x as i32, place.y as i32);
        let part = place - Vec2::new(first.x as f32, first.y as f32);
        let eased = part * part * (3.0 - 2.0 * part);
        let push = |dx, dy| self.0[first.offset(dx, dy)].as_vec2();
        let row = |dy| push(0, dy).lerp(push(1, dy), eased.x);
        row(0).lerp(row(1), eased.y) / 100.0
    }
}
