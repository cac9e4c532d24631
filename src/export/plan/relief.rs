//! Draws floor heights, water and stairs on a plan.

use glam::Vec2;

use super::colors::{INK, RAIL, RIPPLE, STEP, WATER, flight_color};
use super::floor::{DETAILED, Plan, direction, letter};
use crate::canvas::{Canvas, Color};
use crate::layout::{Cell, Flight, HEIGHTS, Side, Slope};

/// `color` shaded for floor at `height`: lighter if raised, and darker if sunken.
pub(super) fn shaded(color: Color, height: i8) -> Color {
    let (toward, share) = if height > 0 { (255.0, 0.42) } else { (70.0, 0.11) };
    let share = share * f32::from(height.abs());
    color.map(|part| (f32::from(part) + (toward - f32::from(part)) * share) as u8)
}

impl Plan<'_> {
    /// Fills the cells that pass `test`, each in the shade of its height.
    pub(super) fn fill(&self, canvas: &mut Canvas, color: Color, test: impl Fn(Cell) -> bool) {
        for height in if self.level.has_relief() { HEIGHTS } else { 0..=0 } {
            let is_here = |cell| test(cell) && self.level.floor_height(cell) == height;
            canvas.rects(self.runs(is_here), shaded(color, height));
        }
    }

    pub(super) fn draw_water(&self, canvas: &mut Canvas) {
        let water = self.level.water();
        if water.is_empty() {
            return;
        }
        self.fill(canvas, WATER, |cell| water.binary_search(&cell).is_ok());
        if self.scale >= DETAILED {
            let ripples = water.iter().flat_map(|&cell| ripple(self.center(cell), self.scale));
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
