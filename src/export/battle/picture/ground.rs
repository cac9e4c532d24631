//! Draws what a dungeon stands in: rock, earth, grass or sand. Lengths are in cells.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{UVec2, Vec2};

use super::SHADE;
use crate::canvas::{Canvas, Color, Path, Pen, mixed};
use crate::export::plan::{Plan, WHITE, rolls};
use crate::layout::{Cell, Region};
use crate::recipe::Ground;

/// The pattern repeats after this many cells, or fewer if those would be more pixels than this.
const REPEAT: u32 = 7;
const LARGEST_TILE: u32 = 1400;
/// A few cells that have floor all round them are the core of a wall, where nothing grows.
const LARGEST_CORE: i32 = 6;
const CORE: Color = [52, 50, 56];
/// The widths of the bands of shadow that the dungeon casts on it, and the opacity of each.
const SHADOWS: [f32; 8] = [0.34, 0.42, 0.5, 0.6, 0.7, 0.82, 0.95, 1.1];
const SHADOW_OPACITY: f32 = 0.06;

struct Look {
    base: Color,
    patch: Color,
    stone: Color,
    /// The share of places that have a stone, and the radius of the largest.
    stones: [f32; 2],
    /// The share of places that have a tuft of grass.
    tufts: f32,
}

fn look(ground: Ground) -> Look {
    match ground {
        Ground::Rock => Look {
            base: [50, 49, 56],
            patch: [62, 60, 66],
            stone: [68, 67, 75],
            stones: [1.0, 0.4],
            tufts: 0.0,
        },
        Ground::Earth => Look {
            base: [66, 52, 42],
            patch: [82, 65, 49],
            stone: [98, 90, 82],
            stones: [0.3, 0.13],
            tufts: 0.0,
        },
        Ground::Grass => Look {
            base: [74, 102, 56],
            patch: [98, 122, 62],
            stone: [132, 132, 124],
            stones: [0.04, 0.1],
            tufts: 0.55,
        },
        Ground::Sand => Look {
            base: [160, 136, 98],
            patch: [182, 158, 116],
            stone: [146, 128, 104],
            stones: [0.14, 0.11],
            tufts: 0.03,
        },
    }
}

pub(super) fn draw(canvas: &mut Canvas, plan: &Plan, ground: Ground) {
    let cells = (LARGEST_TILE / plan.scale as u32).clamp(1, REPEAT);
    let tile = Arc::new(tile(&look(ground), cells as i32, plan.scale).pixels(1.0));
    let side = tile.width() as f32;
    for place in
        (Region { min: Cell::default(), max: Cell::under((canvas.size() - 1.0) / side) }).cells()
    {
        canvas.image(place.centre().floor() * side, tile.clone());
    }
    if matches!(ground, Ground::Grass | Ground::Sand) {
        canvas.fill(plan.pockets(LARGEST_CORE), CORE);
    }
    let floor = plan.floor();
    for width in SHADOWS {
        canvas.stroke(
            floor.clone(),
            Pen { opacity: SHADOW_OPACITY, ..Pen::new(width * plan.scale, SHADE) },
        );
    }
}

/// A square of so many `cells` whose edges match.
fn tile(look: &Look, cells: i32, scale: f32) -> Canvas {
    let mut canvas = Canvas::new(UVec2::splat((cells as f32 * scale) as u32), look.base);
    // Each place on a lattice of so many to a cell, with its pixel and a cell to roll dice with.
    let scattered = |layer: i32, density: i32| {
        let count = cells * density;
        Region::between(Cell::default(), Cell::new(count - 1, count - 1))
            .grown(density)
            .cells()
            .map(move |place| {
                let dice =
                    Cell::new(place.x.rem_euclid(count), place.y.rem_euclid(count) + 1000 * layer);
                let [x, y, ..] = rolls(dice);
                ((place.centre() + Vec2::new(x, y) * 0.8 - 0.4) / density as f32 * scale, dice)
            })
    };
    for (at, dice) in scattered(0, 2) {
        let [.., size, tone] = rolls(dice);
        let color = if tone < 0.6 { look.patch } else { mixed(look.base, SHADE, 0.25) };
        canvas.shade(lump(at, (0.25 + 0.4 * size) * scale, dice, 11), color, 0.28);
    }
    for (layer, density) in [(1, 2), (2, 3)] {
        let [share, largest] =
            if layer == 1 { look.stones } else { [look.stones[0].min(0.2), 0.07] };
        for (at, dice) in scattered(layer, density).filter(|&(_, dice)| rolls(dice)[2] <= share) {
            let [.., size, tone] = rolls(dice.offset(500, 0));
            let color = mixed(look.stone, SHADE, 0.25 * tone);
            draw_stone(&mut canvas, at, (0.6 + 0.4 * size) * largest * scale, dice, color);
        }
    }
    for (at, dice) in scattered(3, 4).filter(|&(_, dice)| rolls(dice)[2] < look.tufts) {
        let (tone, blades) = (rolls(dice)[3], [[-0.035, -0.05], [0.0, -0.075], [0.04, -0.055]]);
        let blades = blades
            .map(|[x, y]| [Vec2::new(0.3 * x, 0.0), Vec2::new(x, y)].map(|end| at + end * scale));
        canvas.stroke(
            Path::lines(blades),
            Pen::new(0.011 * scale, mixed([48, 76, 42], [136, 158, 82], tone)),
        );
    }
    canvas
}

/// An uneven polygon with so many `corners`.
fn lump(middle: Vec2, radius: f32, dice: Cell, corners: i32) -> Path {
    Path::polygon((0..corners).map(|nth| {
        let [turn, reach, ..] = rolls(dice.offset(7919 * (nth + 1), 0));
        middle
            + Vec2::from_angle((nth as f32 + 0.8 * turn) / corners as f32 * TAU)
                * radius
                * (0.78 + 0.3 * reach)
    }))
}

/// A stone that is lit from the north-west.
pub(super) fn draw_stone(canvas: &mut Canvas, middle: Vec2, radius: f32, dice: Cell, color: Color) {
    let shape = lump(middle, radius, dice, 7);
    canvas.shade(shape.mapped(|point| point + 0.14 * radius), SHADE, 0.35);
    canvas.fill(shape.clone(), color);
    canvas.fill(
        shape.mapped(|point| point.lerp(middle - 0.45 * radius, 0.3)),
        mixed(color, WHITE, 0.055),
    );
}
