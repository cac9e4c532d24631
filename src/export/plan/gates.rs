//! Draws what is in the walls: gates, windows and the entrance. Each kind has its customary symbol, so
//! none relies on colour alone.

use glam::Vec2;

use super::colors::{INK, RED, WATER, WHITE};
use super::{FINE, Plan, WALL};
use crate::canvas::{Canvas, Color, Path, Pen};
use crate::export::lines::{span, windows};
use crate::layout::{Gate, GateKind, KeyId, Side};

/// How much of a cell's side the wall takes at each end of a gate, and of a window.
const JAMB: f32 = 0.19;
const WINDOW_JAMB: f32 = 0.22;
/// Half the thickness of a door, in units.
const HALF_DOOR: f32 = 0.25;
/// How far the porch reaches out, in cells.
const PORCH: f32 = 0.85;

/// A gap in a wall, on the canvas.
#[derive(Clone, Copy)]
pub(in crate::export) struct Opening {
    pub middle: Vec2,
    /// The unit vector along the wall.
    pub along: Vec2,
    /// Half its width.
    pub half: f32,
}

impl Opening {
    pub fn between([from, to]: [Vec2; 2]) -> Self {
        Self {
            middle: from.midpoint(to),
            along: (to - from).normalize_or(Vec2::X),
            half: from.distance(to) / 2.0,
        }
    }

    /// The point that is so far along the wall, and so far across it.
    pub fn at(self, along: f32, across: f32) -> Vec2 {
        self.middle + self.along * along + self.along.perp() * across
    }

    /// The rectangle between two places along the wall, that reaches `depth` to each side of it.
    pub fn bar(self, from: f32, to: f32, depth: f32) -> Path {
        Path::rect(
            self.at(from.midpoint(to), 0.0),
            self.along * (to - from) / 2.0,
            self.along.perp() * depth,
        )
    }

    pub fn narrowed(self, by: f32) -> Self {
        Self { half: self.half - by, ..self }
    }
}

impl Plan<'_> {
    /// Each gate once, with the whole of its width.
    pub fn gates(&self) -> impl Iterator<Item = (&Gate, Opening)> {
        let gates = self.level.gates().iter().filter(|gate| gate.is_first());
        gates.map(|gate| (gate, Opening::between(span(gate).map(|end| self.pixel(end.as_vec2())))))
    }

    /// The wall on `side`. Across it is toward the side's own cell.
    pub fn opening(&self, side: Side) -> Opening {
        Opening::between(self.ends(side))
    }

    pub(super) fn draw_openings(&self, canvas: &mut Canvas) {
        let unit = self.unit();
        for side in windows(self.level) {
            draw_window(canvas, self.opening(side).narrowed(WINDOW_JAMB * self.scale), unit);
        }
        for (gate, opening) in self.gates() {
            let kind = if gate.is_secret() { GateKind::Secret } else { gate.kind };
            draw_gate(canvas, opening, JAMB * self.scale, unit, (kind, gate.key));
            if gate.is_one_way {
                let ahead = gate.facing.on_plan() * unit;
                draw_arrow(canvas, [0.35, 1.25].map(|far| opening.middle + ahead * far), INK);
            }
        }
        if let Some(wall) = self.level.entrance() {
            self.draw_entrance(canvas, self.opening(wall).narrowed(0.12 * self.scale));
        }
    }

    /// A gap in the wall, and a porch with an arrow that points in.
    fn draw_entrance(&self, canvas: &mut Canvas, gap: Opening) {
        let (wall, out) = (WALL * self.unit(), -PORCH * self.scale);
        let corners = [(-1.0, wall), (-1.0, out), (1.0, out), (1.0, wall)];
        canvas.fill(
            Path::polygon(corners.map(|(way, across)| gap.at(way * gap.half, across))),
            WHITE,
        );
        let cheeks =
            [-gap.half, gap.half].map(|along| [gap.at(along, 0.0), gap.at(along, 0.7 * out)]);
        canvas.stroke(Path::lines(cheeks), Pen::new(wall, INK));
        draw_arrow(canvas, [gap.at(0.0, out), gap.at(0.0, -0.05 * out)], RED);
    }
}

/// Draws a gate in a gap, of which `jamb` at each end is walled up.
pub(super) fn draw_gate(
    canvas: &mut Canvas,
    gap: Opening,
    jamb: f32,
    unit: f32,
    (kind, key): (GateKind, Option<KeyId>),
) {
    let (wall, fine) = (Pen::new(WALL * unit, INK), Pen::new(1.7 * FINE * unit, INK));
    let (half, depth) = (gap.half - jamb, HALF_DOOR * unit);
    let reach = if kind == GateKind::Secret { 0.0 } else { half + wall.width / 2.0 };
    let stubs = [-1.0, 1.0].map(|way| [gap.at(way * gap.half, 0.0), gap.at(way * reach, 0.0)]);
    canvas.stroke(Path::lines(stubs), wall);
    let leaf = gap.bar(-half, half, depth);
    match kind {
        GateKind::Secret => return draw_secret(canvas, gap, unit),
        GateKind::Portcullis => {
            let count = (half / (0.19 * unit)).round().max(3.0);
            let along = |nth: u8| half * ((2.0 * f32::from(nth) + 1.0) / count - 1.0);
            let bars =
                (0..count as u8).map(|nth| Path::circle(gap.at(along(nth), 0.0), 0.11 * unit));
            return canvas.fill(bars.collect(), INK);
        }
        GateKind::Boss => canvas.outlined(leaf, RED, fine),
        GateKind::Door | GateKind::Locked => {
            canvas.outlined(leaf, key.map_or(WHITE, KeyId::color), fine)
        }
    }
    if kind == GateKind::Locked || key.is_some() {
        canvas.fill(
            Path::circle(gap.middle, 0.14 * unit),
            if kind == GateKind::Boss { WHITE } else { INK },
        );
    } else if half > 4.0 * jamb {
        let color = if kind == GateKind::Boss { WHITE } else { INK };
        canvas.stroke(Path::line([gap.at(0.0, -depth), gap.at(0.0, depth)]), Pen { color, ..fine });
    }
}

/// An S across the wall.
fn draw_secret(canvas: &mut Canvas, wall: Opening, unit: f32) {
    let at = |along: f32, across: f32| wall.at(along * unit, across * unit);
    let mut letter = Path::line([at(0.28, -0.42)]);
    letter.curve_to([at(0.05, -0.72), at(-0.68, -0.36), wall.middle]);
    letter.curve_to([at(0.68, 0.36), at(-0.05, 0.72), at(-0.28, 0.42)]);
    canvas.stroke(letter.clone(), Pen::new(0.34 * unit, WHITE));
    canvas.stroke(letter, Pen::new(0.16 * unit, RED));
}

pub(super) fn draw_window(canvas: &mut Canvas, gap: Opening, unit: f32) {
    let fine = Pen::new(FINE * unit, INK);
    canvas.outlined(gap.bar(-gap.half, gap.half, 0.55 * WALL * unit), WATER, fine);
    let sills =
        [-gap.half, gap.half].map(|end| [-1.0, 1.0].map(|way| gap.at(end, way * WALL * unit)));
    canvas.stroke(Path::lines(sills), fine);
}

pub(in crate::export) fn draw_arrow(canvas: &mut Canvas, [tail, tip]: [Vec2; 2], color: Color) {
    let (ahead, aside) = (tip - tail, (tip - tail).perp());
    let half = [(0.0, 0.08), (0.45, 0.08), (0.45, 0.3)];
    let other = half.into_iter().rev().map(|(on, off)| (on, -off));
    let corners = half.into_iter().chain([(1.0, 0.0)]).chain(other);
    canvas.fill(Path::polygon(corners.map(|(on, off)| tail + ahead * on + aside * off)), color);
}
