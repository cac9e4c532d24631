//! Puts back on the grid a drawing whose walls are all off it in one way.

use glam::Vec2;

use super::strokes::{ON_GRID, Stroke};

/// The enlargements that are tried go up from 1 by this step, this many times.
const ENLARGEMENT_STEP: f32 = 0.0002;
const ENLARGEMENTS: u16 = 500;
/// The shifts that are tried are this many to a cell.
const SHIFTS: i16 = 100;
/// This many walls are enough to tell by.
const MOST_MEASURED: usize = 4096;
/// Walls that share a grid must be this share of all, since a cave has a few by chance.
const LEAST_SHARE: f32 = 0.125;

/// A drawing is shrunk about `middle`, and then shifted.
#[derive(Clone, Copy)]
pub(super) struct Fit {
    middle: Vec2,
    enlargement: f32,
    pub shift: Vec2,
}

impl Fit {
    /// Dungeon Alchemist enlarges its walls about the map's `middle`, to match the perspective of
    /// its picture. A map that was cropped within a cell has them all shifted. This undoes
    /// whichever puts the most of them on the grid.
    pub fn of(walls: &[Stroke], middle: Vec2) -> Self {
        let measured = &walls[..walls.len().min(MOST_MEASURED)];
        let least = LEAST_SHARE * length(measured);
        let square = Vec::from_iter(measured.iter().copied().filter(|it| it.is_square()));
        let none = Self { middle, enlargement: 1.0, shift: Vec2::ZERO };

        let factors = (1..=ENLARGEMENTS).map(|steps| 1.0 + f32::from(steps) * ENLARGEMENT_STEP);
        let shrunk =
            none.bettered(factors.map(|it| Self { enlargement: it, ..none }), &square, 0.0);
        let [x, y] = [Vec2::X, Vec2::Y].map(|axis| {
            let is_across = |wall: &Stroke| wall.is_upright() == (axis == Vec2::X);
            let across = Vec::from_iter(square.iter().copied().filter(is_across));
            let shifts = (1 - SHIFTS / 2..=SHIFTS / 2).map(|it| f32::from(it) / f32::from(SHIFTS));
            none.bettered(shifts.map(|it| Self { shift: axis * it, ..none }), &across, least).shift
        });
        let shifted = Self { shift: x + y, ..none };
        if shrunk.score(&square) > shifted.score(&square) { shrunk } else { shifted }
    }

    pub fn applied_to(self, stroke: Stroke) -> Stroke {
        let moved = |end: Vec2| self.middle + (end - self.middle) / self.enlargement + self.shift;
        Stroke(moved(stroke.0), moved(stroke.1))
    }

    /// The best of `others`, if it suits most of the `walls`, and far more than this one does.
    fn bettered(self, others: impl Iterator<Item = Self>, walls: &[Stroke], least: f32) -> Self {
        let bar = least.max(length(walls) / 2.0).max(2.0 * self.score(walls));
        let best = others.map(|it| (it.score(walls), it)).max_by(|a, b| a.0.total_cmp(&b.0));
        best.filter(|best| best.0 > bar).map_or(self, |best| best.1)
    }

    /// The length of wall that it puts on the grid. One that is only near counts for less.
    fn score(self, walls: &[Stroke]) -> f32 {
        let nearness = |wall: Stroke| 1.0 - self.applied_to(wall).off_grid() / ON_GRID;
        walls.iter().map(|&wall| wall.length() * nearness(wall).max(0.0)).sum()
    }
}

fn length(walls: &[Stroke]) -> f32 {
    walls.iter().map(|wall| wall.length()).sum()
}
