//! Fits a Universal VTT map back onto its grid, if all its walls are scaled or shifted off it.

use glam::Vec2;

use super::strokes::{ON_GRID, Stroke};

/// The scales that are tried go up from 1 by this step, this many times.
const ENLARGEMENT_STEP: f32 = 0.0002;
const ENLARGEMENTS: u16 = 500;
/// The number of shifts that are tried per cell.
const SHIFTS: i16 = 100;
/// Only this many walls are measured.
const MAX_MEASURED: usize = 4096;
/// The share of all wall length that a shift must align, since a cave aligns some by chance.
const MIN_SHARE: f32 = 0.125;

/// A correction: the drawing is shrunk about `middle`, and then shifted.
#[derive(Clone, Copy)]
pub(super) struct Fit {
    middle: Vec2,
    enlargement: f32,
    pub shift: Vec2,
}

impl Fit {
    /// Dungeon Alchemist enlarges its walls about the map's `middle`, to match the perspective of
    /// its picture, and cropping a map within a cell shifts them all. Returns the correction, of
    /// either kind, that puts the most wall on the grid.
    pub fn of(walls: &[Stroke], middle: Vec2) -> Self {
        let measured = &walls[..walls.len().min(MAX_MEASURED)];
        let min_score = MIN_SHARE * length(measured);
        let square = Vec::from_iter(measured.iter().copied().filter(|wall| wall.is_axis_aligned()));
        let identity = Self { middle, enlargement: 1.0, shift: Vec2::ZERO };

        let factors = (1..=ENLARGEMENTS).map(|steps| 1.0 + f32::from(steps) * ENLARGEMENT_STEP);
        let scalings = factors.map(|enlargement| Self { enlargement, ..identity });
        let shrunk = identity.or_better(scalings, &square, 0.0);
        let [x, y] = [Vec2::X, Vec2::Y].map(|axis| {
            let is_across = |wall: &Stroke| wall.is_vertical() == (axis == Vec2::X);
            let across = Vec::from_iter(square.iter().copied().filter(is_across));
            let shifts =
                (1 - SHIFTS / 2..=SHIFTS / 2).map(|steps| f32::from(steps) / f32::from(SHIFTS));
            let shifts = shifts.map(|shift| Self { shift: axis * shift, ..identity });
            identity.or_better(shifts, &across, min_score).shift
        });
        let shifted = Self { shift: x + y, ..identity };
        if shrunk.score(&square) > shifted.score(&square) { shrunk } else { shifted }
    }

    pub fn applied_to(self, stroke: Stroke) -> Stroke {
        let moved = |end: Vec2| self.middle + (end - self.middle) / self.enlargement + self.shift;
        Stroke(moved(stroke.0), moved(stroke.1))
    }

    /// The best of `others` if it aligns most of `walls`, and far more than `self` does; else
    /// `self`.
    fn or_better(
        self,
        others: impl Iterator<Item = Self>,
        walls: &[Stroke],
        min_score: f32,
    ) -> Self {
        let threshold = min_score.max(length(walls) / 2.0).max(2.0 * self.score(walls));
        let best = others.map(|fit| (fit.score(walls), fit)).max_by(|a, b| a.0.total_cmp(&b.0));
        best.filter(|best| best.0 > threshold).map_or(self, |best| best.1)
    }

    /// The length of wall that this puts on the grid. A wall that is only near counts for less.
    fn score(self, walls: &[Stroke]) -> f32 {
        let nearness = |wall: Stroke| 1.0 - self.applied_to(wall).off_grid() / ON_GRID;
        walls.iter().map(|&wall| wall.length() * nearness(wall).max(0.0)).sum()
    }
}

fn length(walls: &[Stroke]) -> f32 {
    walls.iter().map(|wall| wall.length()).sum()
}
