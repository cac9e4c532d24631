//! Draws the grid of a plan. Its lines stay straight, and stop at the outline.

use glam::{IVec2, Vec2};

use super::floor::Plan;
use crate::canvas::{Canvas, Color};
use crate::export::lines;
use crate::layout::{Cell, Side};

impl Plan<'_> {
    /// Draws a grid line between each two squares that can be walked between.
    pub(super) fn draw_grid(&self, canvas: &mut Canvas, color: Color) {
        let origin = self.pixel(Vec2::ZERO) - (self.pen() / 2.0).floor();
        let line = |[from, to]: [IVec2; 2]| {
            let size = ((to - from).as_vec2() * self.scale).max(Vec2::splat(self.pen()));
            [origin + from.as_vec2() * self.scale, size]
        };
        let is_ruled = |side| self.level.is_passable(side) && !self.outline.is_slanted(side);
        canvas.rects(lines::runs(self.region, is_ruled).into_iter().map(line), color);
        let (warped, square): (Vec<_>, Vec<_>) =
            self.level.floor_in(self.region).partition(|&cell| self.outline.is_warped(cell));
        let within =
            (1..self.squares).map(|nth| (nth as f32 * self.scale / self.squares as f32).round());
        for offset in within {
            let lines = square.iter().flat_map(|cell| {
                let corner = origin + Vec2::new(cell.x as f32, cell.y as f32) * self.scale;
                [Vec2::X, Vec2::Y].map(|across| {
                    let along = Vec2::ONE - across;
                    [corner + across * offset, along * self.scale + across * self.pen()]
                })
            });
            canvas.rects(lines, color);
        }
        let pieces = warped.into_iter().flat_map(|cell| self.grid_in(cell)).map(|[from, to]| {
            let size = ((to - from) * self.scale).max(Vec2::splat(self.pen()));
            [origin + from * self.scale, size]
        });
        canvas.rects(pieces, color);
    }

    /// The pieces of the grid's lines that lie in a warped cell, each from its west or north end.
    fn grid_in(&self, cell: Cell) -> Vec<[Vec2; 2]> {
        let (squares, mut pieces) = (self.squares as i32, Vec::new());
        for (across, along) in [(0, 1), (1, 0)] {
            let first = [cell.x, cell.y][across] * squares;
            for line in first - squares / 2..=first + squares + squares / 2 {
                let at = line as f32 / squares as f32;
                let crossing = |side: Side| {
                    let [a, b] = self.outline.ends(side);
                    let share = (at - a[across]) / (b[across] - a[across]);
                    let mut point = a.lerp(b, share);
                    point[across] = at;
                    ((a[across] <= at) != (b[across] <= at)).then_some(point)
                };
                let is_wall = |side: Side| {
                    self.outline.ends(side).iter().all(|end| end[across] == at)
                        && !self.level.is_passable(side)
                };
                if !cell.sides().into_iter().any(is_wall) {
                    let mut ends = Vec::from_iter(cell.sides().into_iter().filter_map(crossing));
                    ends.sort_by(|a, b| a[along].total_cmp(&b[along]));
                    pieces.extend(ends.as_chunks().0.iter().filter(|[from, to]| from != to));
                }
            }
        }
        pieces
    }
}
