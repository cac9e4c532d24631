//! Signs of age at the foot of the walls: cracks where they are built, and pebbles in a cave.

use glam::Vec2;

use super::{Plan, rolls};
use crate::canvas::{Canvas, Path, Pen};
use crate::layout::Cell;

/// The share of built walls that have a crack, and of rough ones that have pebbles.
const CRACKED: f32 = 0.045;
const PEBBLY: f32 = 0.4;
/// The corners of a crack and of its branch, along the wall and out from it, in units.
const CRACK: [&[[f32; 2]]; 2] = [
    &[[0.0, 0.0], [0.12, 0.35], [-0.06, 0.58], [0.1, 0.85], [0.04, 1.1]],
    &[[-0.06, 0.58], [-0.3, 0.74]],
];
/// Each pebble's place in the same units, and its radius.
const PEBBLES: [[f32; 3]; 3] = [[0.0, 0.42, 0.075], [0.3, 0.34, 0.045], [-0.2, 0.7, 0.035]];

impl Plan<'_> {
    pub(super) fn draw_wear(&self, canvas: &mut Canvas) {
        let (mut cracks, mut pebbles) = (Vec::new(), Vec::new());
        let entrance = self.level.entrance();
        for wall in self.level.wall_edges().into_iter().filter(|&wall| Some(wall) != entrance) {
            let place = wall.cell.offset(-self.region.min.x, -self.region.min.y);
            let [chance, along, turn, _] =
                rolls(Cell::new(4 * place.x + wall.facing as i32, place.y));
            let (slab, way) = (self.opening(wall), (turn - 0.5).signum());
            let at = |x: f32, y: f32| -> Vec2 {
                slab.at((along - 0.5) * slab.half + way * x * self.unit(), y * self.unit())
            };
            if self.level.is_cave(wall.cell) && chance < PEBBLY {
                pebbles.extend(
                    PEBBLES.map(|[x, y, radius]| Path::circle(at(x, y), radius * self.unit())),
                );
            } else if chance < CRACKED && !self.level.is_flight(wall.cell) {
                cracks.extend(CRACK.map(|line| Path::line(line.iter().map(|&[x, y]| at(x, y)))));
            }
        }
        let faint = Pen { width: 0.7 * self.fine().width, ..self.fine() };
        canvas.stroke(cracks.into_iter().collect(), faint);
        canvas.shade(pebbles.into_iter().collect(), faint.color, 0.55);
    }
}
