//! The symbols for furniture. Each is drawn in the square from -1 to 1, with its front at the bottom,
//! and is stretched over the real thing.

use glam::Vec2;

use super::colors::{CLOTH, FLAME, GOLD, HEM, INK, STONE, WATER, WHITE, WOOD};
use super::{Plan, relief};
use crate::canvas::{Canvas, Color, Path, Pen};
use crate::export::furniture::{Symbol, Thing};

/// How far a shadow falls from a thing, and the least that a thing reaches from its middle, in units.
const SHADOW: f32 = 0.1;
const SMALLEST_HALF: f32 = 0.13;
const SHALLOWEST_STAIRS: f32 = 0.65;

enum Part {
    /// Its left, top, right and bottom.
    Rect([f32; 4], Color),
    /// Its middle and its radius.
    Disc([f32; 3], Color),
    Polygon(&'static [[f32; 2]], Color),
    Lines(&'static [[f32; 4]]),
}

const WHOLE: [f32; 4] = [-1.0, -1.0, 1.0, 1.0];
const ROUND: [f32; 3] = [0.0, 0.0, 1.0];
const STAR: &[[f32; 2]] = &[
    [0.0, -0.85],
    [0.2, -0.27],
    [0.81, -0.26],
    [0.32, 0.1],
    [0.5, 0.69],
    [0.0, 0.34],
    [-0.5, 0.69],
    [-0.32, 0.1],
    [-0.81, -0.26],
    [-0.2, -0.27],
];

/// The first part is the whole shape, and casts the shadow.
#[rustfmt::skip]
fn parts(symbol: Symbol) -> &'static [Part] {
    use Part::{Disc, Lines, Polygon, Rect};
    match symbol {
        Symbol::Throne => &[Rect(WHOLE, STONE), Rect([-0.6, -0.7, 0.6, 0.6], GOLD), Rect([-0.32, -0.35, 0.32, 0.6], WHITE)],
        Symbol::Altar => &[Rect(WHOLE, STONE), Rect([-0.78, -0.62, 0.78, 0.62], WHITE), Disc([-0.42, 0.0, 0.1], INK), Disc([0.42, 0.0, 0.1], INK)],
        Symbol::Statue => &[Disc(ROUND, WHITE), Polygon(STAR, INK)],
        Symbol::Tomb => &[
            Polygon(&[[-0.6, -1.0], [0.6, -1.0], [1.0, -0.5], [0.6, 1.0], [-0.6, 1.0], [-1.0, -0.5]], STONE),
            Lines(&[[0.0, -0.7, 0.0, 0.5], [-0.45, -0.4, 0.45, -0.4]]),
        ],
        Symbol::Well => &[Disc(ROUND, STONE), Disc([0.0, 0.0, 0.58], INK)],
        Symbol::Fountain => &[Disc(ROUND, STONE), Disc([0.0, 0.0, 0.76], WATER), Disc([0.0, 0.0, 0.2], WHITE)],
        Symbol::Hearth => &[Rect(WHOLE, STONE), Rect([-0.6, -0.45, 0.6, 1.0], INK), Disc([0.0, 0.3, 0.42], FLAME)],
        Symbol::Cage => &[Rect(WHOLE, WHITE), Lines(&[[-0.5, -1.0, -0.5, 1.0], [0.0, -1.0, 0.0, 1.0], [0.5, -1.0, 0.5, 1.0], [-1.0, 0.0, 1.0, 0.0]])],
        Symbol::Bed => &[Rect(WHOLE, WHITE), Rect([-1.0, -0.35, 1.0, 1.0], CLOTH), Rect([-0.6, -0.84, 0.6, -0.54], WHITE)],
        Symbol::Table | Symbol::Bench => &[Rect(WHOLE, WOOD)],
        Symbol::Shelves => &[Rect(WHOLE, WOOD), Lines(&[[-0.66, -1.0, -0.66, 0.3], [-0.33, -1.0, -0.33, 0.3], [0.0, -1.0, 0.0, 0.3], [0.33, -1.0, 0.33, 0.3], [0.66, -1.0, 0.66, 0.3]])],
        Symbol::Rack => &[Rect(WHOLE, WHITE), Lines(&[[-0.8, 1.0, -0.4, -1.0], [-0.2, 1.0, 0.2, -1.0], [0.4, 1.0, 0.8, -1.0]])],
        Symbol::Chest => &[Rect(WHOLE, GOLD), Lines(&[[-0.5, -1.0, -0.5, 1.0], [0.5, -1.0, 0.5, 1.0]])],
        Symbol::Coins => &[Disc([-0.4, 0.3, 0.45], GOLD), Disc([0.45, 0.25, 0.4], GOLD), Disc([0.0, -0.35, 0.45], GOLD)],
        Symbol::Barrel => &[Disc(ROUND, WOOD), Disc([0.0, 0.0, 0.55], WOOD)],
        Symbol::Crate => &[Rect(WHOLE, WOOD), Lines(&[WHOLE, [1.0, -1.0, -1.0, 1.0]])],
        Symbol::Sack => &[Disc([-0.25, -0.15, 0.72], WOOD), Disc([0.4, 0.35, 0.58], WOOD)],
        Symbol::Seat => &[Rect([-0.85, -0.85, 0.85, 0.85], WOOD), Lines(&[[-0.85, -0.45, 0.85, -0.45]])],
        Symbol::Stool => &[Disc([0.0, 0.0, 0.85], WOOD)],
        Symbol::Fire => &[Disc(ROUND, WHITE), Disc([0.0, 0.0, 0.55], FLAME)],
        Symbol::Pillar => &[Disc(ROUND, INK), Disc([0.0, 0.0, 0.58], STONE)],
        Symbol::Block => &[Rect(WHOLE, STONE)],
        Symbol::Bones => &[
            Polygon(&[[-0.9, 0.5], [-0.7, 0.3], [-0.55, 0.5], [0.5, 0.66], [0.7, 0.5], [0.85, 0.78], [0.6, 0.98], [0.47, 0.82], [-0.58, 0.66], [-0.78, 0.8]], WHITE),
            Rect([-0.22, -0.1, 0.22, 0.24], WHITE), Disc([0.0, -0.4, 0.46], WHITE), Disc([-0.18, -0.32, 0.12], INK), Disc([0.18, -0.32, 0.12], INK),
        ],
        Symbol::Rubble => &[
            Polygon(&[[-0.9, -0.3], [-0.4, -0.85], [0.2, -0.6], [0.25, 0.05], [-0.45, 0.3]], WHITE),
            Polygon(&[[0.3, 0.3], [0.75, 0.1], [0.95, 0.55], [0.5, 0.8]], WHITE),
            Disc([-0.35, 0.7, 0.08], INK),
        ],
        Symbol::Growth => &[Disc([-0.25, -0.2, 0.5], WHITE), Disc([-0.25, -0.2, 0.08], INK), Disc([0.55, 0.5, 0.28], WHITE)],
        Symbol::Rug => &[],
        Symbol::Stairs => &[Rect(WHOLE, WHITE)],
    }
}

impl Plan<'_> {
    pub fn draw_furniture(&self, canvas: &mut Canvas) {
        // Carpets that touch are drawn as one.
        let rugs = self.things.iter().filter(|thing| thing.kind.symbol == Symbol::Rug);
        let rugs = Path::from_iter(
            rugs.map(|rug| Path::rect(rug.middle, 1.03 * rug.right, 1.03 * rug.front)),
        );
        let rugs = rugs.mapped(|point| self.pixel(point));
        canvas.stroke(
            rugs.clone(),
            Pen { color: HEM, width: 3.0 * self.fine().width, ..self.fine() },
        );
        canvas.fill(rugs, CLOTH);
        for thing in self.things {
            let [right, front] = [thing.right, thing.front]
                .map(|to| (to * self.scale).clamp_length_min(SMALLEST_HALF * self.unit()));
            let placed = Thing { middle: self.pixel(thing.middle), right, front, ..*thing };
            if placed.right.is_finite() && placed.front.is_finite() {
                draw_thing(canvas, placed, self.unit());
            }
        }
    }
}

/// Draws a thing whose lengths are in pixels.
pub(super) fn draw_thing(
    canvas: &mut Canvas,
    Thing { kind, mut middle, mut right, mut front }: Thing,
    unit: f32,
) {
    let (symbol, (width, depth)) = (kind.symbol, (right.length(), front.length()));
    match symbol {
        Symbol::Tomb if width > depth => (right, front) = (-front, right),
        Symbol::Statue
        | Symbol::Pillar
        | Symbol::Bones
        | Symbol::Well
        | Symbol::Fountain
        | Symbol::Fire => {
            [right, front] = [Vec2::X, Vec2::Y].map(|way| way * width.midpoint(depth));
        }
        // A few steps against a wall would be too shallow to tell.
        Symbol::Stairs => {
            let deeper = front.clamp_length_min(SHALLOWEST_STAIRS * unit);
            (middle, front) = (middle + deeper - front, deeper);
        }
        _ => {}
    }
    let at = |x: f32, y: f32| middle + right * x + front * y;
    let lies_flat = matches!(symbol, Symbol::Bones | Symbol::Coins | Symbol::Stairs);
    let pen = Pen::new(super::FINE * unit, INK);
    for (nth, part) in parts(symbol).iter().enumerate() {
        let (path, color) = match *part {
            Part::Rect([x, y, far_x, far_y], color) => {
                (Path::polygon([at(x, y), at(far_x, y), at(far_x, far_y), at(x, far_y)]), color)
            }
            Part::Disc([x, y, radius], color) => {
                (Path::oval(at(x, y), right * radius, front * radius), color)
            }
            Part::Polygon(corners, color) => {
                (Path::polygon(corners.iter().map(|&[x, y]| at(x, y))), color)
            }
            Part::Lines(lines) => {
                canvas.stroke(
                    Path::lines(lines.iter().map(|&[x, y, to_x, to_y]| [at(x, y), at(to_x, to_y)])),
                    pen,
                );
                continue;
            }
        };
        if nth == 0 && !lies_flat {
            canvas.shade(path.mapped(|point| point + SHADOW * unit), INK, super::SHADOW_OPACITY);
        }
        if nth > 0 && color == INK {
            canvas.fill(path, color)
        } else {
            canvas.outlined(path, color, pen)
        }
    }
    if symbol == Symbol::Stairs {
        canvas.stroke(
            relief::treads([at(0.0, -1.0), at(0.0, 1.0)], right, 5),
            Pen { width: 1.5 * pen.width, ..pen },
        );
    }
}
