//! Draws walls and pillars from above: dressed stones where they are built, and boulders in a cave. Lengths are
//! in cells.

use super::SHADE;
use super::ground::draw_stone;
use crate::canvas::{Canvas, Color, Path, Pen, mixed};
use crate::export::furniture::Symbol;
use crate::export::plan::{Plan, rolls};
use crate::layout::Cell;

pub(super) const PLAIN_STONE: Color = [128, 126, 130];
const THICKNESS: f32 = 0.19;
const JOINT: f32 = 0.016;
const STONES_TO_A_SLAB: i32 = 3;
/// Below this many pixels to a cell, a wall is one dark line.
const MIN_SCALE: f32 = 20.0;

pub(super) fn draw(canvas: &mut Canvas, plan: &Plan, color: Color) {
    canvas.stroke(plan.walls(), Pen::new(THICKNESS * plan.scale, mixed(color, SHADE, 0.8)));
    // This shows at the corners and the free ends, which no slab covers.
    canvas.stroke(
        plan.walls(),
        Pen::new(
            (THICKNESS - 2.0 * JOINT) * plan.scale,
            mixed(color, SHADE, if plan.scale < MIN_SCALE { 0.8 } else { 0.4 }),
        ),
    );
    let (joint, depth) = (JOINT * plan.scale, (THICKNESS / 2.0 - JOINT) * plan.scale);
    for pillar in plan.things.iter().filter(|thing| thing.kind.symbol == Symbol::Pillar) {
        let shape =
            Path::rect(pillar.middle, pillar.right, pillar.front).mapped(|point| plan.pixel(point));
        if !plan.level.is_cave(plan.outline.cell_at(pillar.middle)) {
            canvas.outlined(
                shape.clone(),
                mixed(color, SHADE, 0.3),
                Pen::new(1.5 * joint, mixed(color, SHADE, 0.8)),
            );
            canvas.fill(shape.mapped(|point| point.lerp(plan.pixel(pillar.middle), 0.3)), color);
        }
    }
    for wall in plan.level.wall_edges().into_iter().filter(|_| plan.scale >= MIN_SCALE) {
        let (slab, is_rough) = (
            plan.opening(wall),
            plan.level.is_cave(wall.cell) && !plan.level.is_floor(wall.beyond()),
        );
        let length = 2.0 * slab.half / STONES_TO_A_SLAB as f32;
        for nth in 0..STONES_TO_A_SLAB {
            // A stone depends only on where it is in the picture, so that no wall looks unlike another.
            let from = nth as f32 * length - slab.half;
            let dice = Cell::under(slab.at(from + length / 2.0, 0.0) / plan.scale * 7.3);
            let [tone, size, ..] = rolls(dice);
            if is_rough {
                let (radius, color) =
                    ((0.15 + 0.09 * size) * plan.scale, mixed(color, SHADE, 0.2 + 0.25 * tone));
                draw_stone(
                    canvas,
                    slab.at(from + length / 2.0, -0.55 * radius),
                    radius,
                    dice,
                    color,
                );
            } else {
                canvas.fill(
                    slab.bar(from + joint / 2.0, from + length - joint / 2.0, depth),
                    mixed(color, SHADE, 0.22 * tone),
                );
            }
        }
    }
}
