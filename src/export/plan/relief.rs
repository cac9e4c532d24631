//! Draws floor heights, water and stairs on a plan.

use std::ops::RangeInclusive;

use glam::Vec2;

use super::colors::{INK, RAIL, RIPPLE, STEP, WATER, flight_color};
use super::floor::{DETAILED, Plan, direction, letter};
use crate::canvas::{Canvas, Color};
use crate::layout::{Cell, Flight, HEIGHTS, Side, Slope, Vertex};

/// `color` shaded for floor at `height`: lighter if raised, and darker if sunken.
pub(super) fn shaded(color: Color, height: i8) -> Color {
    let (toward, share) = if height > 0 { (255.0, 0.42) } else { (70.0, 0.11) };
    let share = share * f32::from(height.abs());
    color.map(|part| (f32::from(part) + (toward - f32::from(part)) * share) as u8)
}

impl Plan<'_> {
    /// Fills the cells that pass `test`, each in the shade of its height.
    pub(super) fn fill(&self, canvas: &mut Canvas, color: Color, test: impl Fn(Cell) -> bool) {
        let outline = self.outline;
        for height in self.heights() {
            let is_here = |cell| test(cell) && self.level.floor_height(cell) == height;
            let runs = self.runs(|cell| is_here(cell) && !outline.is_warped(cell));
            if outline.is_square() {
                canvas.rects(runs, shaded(color, height));
                continue;
            }
            let corners = |[at, size]: [Vec2; 2]| {
                [Vec2::X, Vec2::ONE, Vec2::Y, Vec2::ZERO].map(|corner| at + size * corner)
            };
            let warped =
                self.region.cells().filter(|&cell| is_here(cell) && outline.is_warped(cell));
            let warped = warped.map(|cell| outline.corners(cell).map(|corner| self.pixel(corner)));
            canvas.quads(runs.into_iter().map(corners).chain(warped), shaded(color, height));
        }
    }

    fn heights(&self) -> RangeInclusive<i8> {
        if self.level.has_relief() { HEIGHTS } else { 0..=0 }
    }

    pub(super) fn draw_water(&self, canvas: &mut Canvas) {
        let (level, water) = (self.level, self.level.water());
        let point = |vertex| self.pixel(self.outline.shore_point(vertex));
        let corners = |&cell: &Cell| Vertex::around(cell).map(point);
        for height in self.heights() {
            let pools = water.iter().filter(|&&cell| level.floor_height(cell) == height);
            canvas.quads(pools.map(corners), shaded(WATER, height));
        }
        if self.scale >= DETAILED {
            let is_shore = |side: &Side| {
                level.is_passable(*side) && water.binary_search(&side.beyond()).is_err()
            };
            let shore = water.iter().flat_map(|cell| cell.sides()).filter(is_shore);
            canvas.lines(shore.map(|side| Vertex::at_ends_of(side).map(point)), self.pen(), RIPPLE);
            let middles = water.iter().map(|cell| corners(cell).iter().sum::<Vec2>() / 4.0);
            let ripples = middles.flat_map(|middle| ripple(middle, self.scale));
            canvas.lines(ripples, 0.8 * self.pen(), RIPPLE);
        }
    }

    pub(super) fn draw_relief(&self, canvas: &mut Canvas) {
        let level = self.level;
        if level.is_flat() {
            return;
        }
        for &flight in level.flights() {
            self.draw_flight(canvas, flight);
        }
        let sides = level.floor_cells().flat_map(Cell::sides);
        let sides =
            Vec::from_iter(sides.filter(|&side| level.has_steps_up(side) || level.is_ledge(side)));
        let steps =
            sides.iter().filter(|&&side| level.has_steps_up(side) && self.scale >= DETAILED);
        let treads = steps.flat_map(|&side| {
            [0.0, 0.13, 0.26].map(|back| self.line(side, -back, 1.0, self.pen()))
        });
        canvas.rects(treads, STEP);
        let ledges = sides.iter().filter(|&&side| level.is_ledge(side));
        let thickness = (self.scale * 0.09).round().max(1.0);
        canvas.rects(ledges.map(|&side| self.line(side, 0.0, 1.0, thickness)), RAIL);
    }

    /// Draws a flight. Its treads narrow toward the bottom, as they do on a game master's map.
    fn draw_flight(&self, canvas: &mut Canvas, flight: Flight) {
        const TREADS_TO_A_CELL: u8 = 5;
        let [first, last] =
            [flight.region().min, flight.region().max].map(|cell| self.center(cell));
        let color = flight_color(flight.slope);
        canvas.rect(first - self.scale / 2.0, last - first + self.scale, color);
        if self.scale < DETAILED {
            return;
        }
        let count = f32::from(flight.length * TREADS_TO_A_CELL);
        let treads = (0..count as u8).map(|nth| {
            let share = (f32::from(nth) + 0.5) / count;
            let depth = if flight.slope == Slope::Down { share } else { 1.0 - share };
            let ahead = share * f32::from(flight.length);
            self.line(flight.entry(), ahead, 0.86 - 0.6 * depth, 1.5 * self.pen())
        });
        canvas.rects(treads, INK);
        let other =
            self.level_number.and_then(|own| flight.leads_to(own)).filter(|_| flight.is_joined);
        let word = if flight.slope == Slope::Up { "up" } else { "dn" };
        let label = other.map_or(word.to_owned(), |other| format!("{word}{other}"));
        letter(canvas, &label, self.center(flight.landing), self.scale * 0.85, INK);
    }

    /// A line parallel to `side`, `ahead` cells past it and `length` cells long.
    fn line(&self, side: Side, ahead: f32, length: f32, thickness: f32) -> [Vec2; 2] {
        let size = direction(side.onward()) * length * self.scale
            + direction(side.facing).abs() * thickness;
        let middle = self.middle(side) + direction(side.facing) * ahead * self.scale;
        [(middle - size / 2.0 + 0.01).round(), size]
    }
}

/// The strokes of the small wave that marks a cell of water.
pub(super) fn ripple(middle: Vec2, scale: f32) -> [[Vec2; 2]; 4] {
    let point = |nth: i8| {
        middle + Vec2::new(0.12 * f32::from(nth), if nth % 2 == 0 { 0.04 } else { -0.04 }) * scale
    };
    [-2, -1, 0, 1].map(|nth| [point(nth), point(nth + 1)])
}
