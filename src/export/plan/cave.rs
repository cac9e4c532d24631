//! Draws the stones that mark the floor of a cave, so that it does not rely on colour alone.

use glam::{IVec2, Vec2};

use super::colors::STEP;
use super::floor::Plan;
use super::hatching::hash;
use crate::canvas::Canvas;
use crate::layout::Side;

/// How many stones lie at the foot of each wall, and how far from it at most, in cells.
const STONES: i32 = 3;
const SCATTER: f32 = 0.3;
/// The width of the smallest stone, and of the largest, in cells.
const SIZES: [f32; 2] = [0.045, 0.1];

impl Plan<'_> {
    pub(super) fn draw_stones(&self, canvas: &mut Canvas) {
        let level = self.level;
        let is_dry = |side: &Side| level.water().binary_search(&side.cell).is_err();
        let sides = level.cave_cells().flat_map(|cell| cell.sides());
        let walls = Vec::from_iter(sides.filter(|&side| level.has_wall(side)).filter(is_dry));
        for nth in 0..STONES {
            let size = SIZES[usize::from(nth == 0)] * self.scale;
            let stone = |&wall: &Side| {
                let place = IVec2::new(4 * wall.cell.x + wall.facing as i32, 4 * wall.cell.y + nth);
                let [along, out, ..] =
                    hash(place).to_le_bytes().map(|roll| f32::from(roll) / 255.0);
                let [left, right] = self.outline.ends(wall);
                let away = self.outline.inward(wall) * (SIZES[1] + out * out * SCATTER);
                let at = self.pixel(left.lerp(right, along) + away);
                let half = Vec2::from_angle(along * std::f32::consts::TAU) * size * 0.6;
                [at - half, at + half]
            };
            canvas.lines(walls.iter().map(stone), size, STEP);
        }
    }
}
