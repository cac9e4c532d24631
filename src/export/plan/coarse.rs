//! Draws a plan that is too small for symbols: whole cells, tinted by their rooms' roles.

use glam::Vec2;

use super::Plan;
use super::colors::{INK, RED, WATER, WHITE, room_color};
use crate::canvas::Canvas;
use crate::layout::{Cell, Facing, Neighbours, RoomRole, Side};

/// The side of the square that shows a key, in pixels.
const KEY: f32 = 4.0;

impl Plan<'_> {
    pub(super) fn draw_coarsely(&self, canvas: &mut Canvas) {
        let level = self.level;
        canvas.rects(self.runs(|cell| level.is_wall_tile(cell, Neighbours::Eight)), INK);
        canvas.rects(self.runs(|cell| level.is_floor(cell)), WHITE);
        let square =
            |cell: Cell, side: f32| [self.pixel(cell.centre()) - side / 2.0, Vec2::splat(side)];
        canvas.rects(level.water().iter().map(|&cell| square(cell, self.scale)), WATER);
        self.draw_roles(canvas, |canvas, cells, color| {
            canvas.rects(cells.iter().map(|&cell| square(cell, self.scale)), color);
        });
        let strip = |side: Side| {
            let [a, b] = self.ends(side);
            let half = side.facing.on_plan().abs() * self.scale / 6.0;
            [a.min(b) - half, (a - b).abs() + 2.0 * half]
        };
        canvas.rects(level.partitions().map(|partition| strip(partition.side)), INK);
        canvas.rects(level.gates().iter().map(|gate| strip(gate.side())), RED);
        for key in level.keys() {
            canvas.rects([square(key.cell, KEY.max(self.scale))], key.id.color());
        }
    }

    /// Calls `draw` with the cells and the tint of each room that has a role.
    pub(super) fn draw_roles(
        &self,
        canvas: &mut Canvas,
        draw: impl Fn(&mut Canvas, &[Cell], [u8; 3]),
    ) {
        for room in self.level.rooms().iter().filter(|room| room.role != RoomRole::Plain) {
            draw(canvas, &room.cells, room_color(room.role));
        }
    }

    /// One rectangle for each unbroken row of the cells that pass `test`.
    fn runs(&self, test: impl Fn(Cell) -> bool) -> Vec<[Vec2; 2]> {
        let mut runs: Vec<[Vec2; 2]> = Vec::new();
        let mut last = None;
        for cell in self.region.cells().filter(|&cell| test(cell)) {
            match runs.last_mut() {
                Some([_, size]) if last == Some(cell.step(Facing::West)) => size.x += self.scale,
                _ => runs.push([self.pixel(cell.centre().floor()), Vec2::splat(self.scale)]),
            }
            last = Some(cell);
        }
        runs
    }
}
