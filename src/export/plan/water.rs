//! Draws water: a pool with a curved shore, paler shallows, and a few ripples.

use glam::Vec2;

use super::colors::{RIPPLE, SHALLOWS, WATER};
use super::contour::loops;
use super::{Plan, rolls};
use crate::canvas::{Canvas, Path, Pen};
use crate::layout::{Cell, Side, Vertex};

/// The width of the shallows, and the length of a ripple, in units.
const SHALLOWS_WIDTH: f32 = 0.4;
const RIPPLE_LENGTH: f32 = 0.9;
/// The share of the cells of water that have a ripple.
const RIPPLED: f32 = 0.4;

impl Plan<'_> {
    pub(super) fn draw_water(&self, canvas: &mut Canvas) {
        let pools = self.pools();
        canvas.fill(pools.clone(), WATER);
        canvas.clipped(pools.clone(), |canvas| {
            canvas.stroke(pools.clone(), Pen::new(2.0 * SHALLOWS_WIDTH * self.unit(), SHALLOWS));
            canvas.stroke(self.ripples(), Pen { color: RIPPLE, ..self.fine() });
        });
        canvas.stroke(pools, Pen::new(1.5 * self.fine().width, RIPPLE));
    }

    /// The outline of all the water.
    pub fn pools(&self) -> Path {
        let water = self.level.water();
        let pools = loops(water.iter().copied(), |cell| water.binary_search(&cell).is_ok());
        pools.iter().map(|sides| self.shore(sides)).collect()
    }

    pub fn ripples(&self) -> Path {
        let ripple_in = |&cell: &Cell| {
            let [x, y, roll, _] = rolls(cell.offset(-self.region.min.x, -self.region.min.y));
            let at = self.center(cell) + (Vec2::new(x, y) - 0.5) * self.scale * 0.4;
            (roll < RIPPLED).then(|| ripple(at, RIPPLE_LENGTH * self.unit()))
        };
        self.level.water().iter().filter_map(ripple_in).collect()
    }

    /// One loop of a pool. Where it runs free of walls and steps, its corners are rounded.
    fn shore(&self, sides: &[Side]) -> Path {
        let ends =
            |side| Vertex::at_ends_of(side).map(|end| self.pixel(self.outline.shore_point(end)));
        let is_free = |side: Side| {
            self.level.is_passable(side)
                && self.level.floor_height(side.cell) == self.level.floor_height(side.beyond())
        };
        let way = |nth: usize| {
            let side = sides[nth % sides.len()];
            is_free(side).then(|| ends(side)[1] - ends(side)[0])
        };
        let mut path = Path::line([ends(sides[0])[0]]);
        for (nth, &side) in sides.iter().enumerate() {
            let Some(own) = way(nth) else {
                self.follow(&mut path, side);
                continue;
            };
            let [before, after] =
                [nth + sides.len() - 1, nth + 1].map(|other| way(other).unwrap_or(own));
            let [from, to] = ends(side);
            path.curve_to([from + (before + own) / 6.0, to - (own + after) / 6.0, to]);
        }
        path.close();
        path
    }
}

/// A small wave of this `length`.
pub(super) fn ripple(middle: Vec2, length: f32) -> Path {
    let at = |x: f32, y: f32| middle + Vec2::new(x, y) * length;
    let mut path = Path::line([at(-0.5, 0.0)]);
    for start in [-0.5, 0.0] {
        path.curve_to([at(start + 0.2, -0.22), at(start + 0.3, 0.22), at(start + 0.5, 0.0)]);
    }
    path
}
