//! The straight pieces of a drawing, and how they lie on its grid.

use glam::Vec2;

use crate::layout::Cell;

/// A line that is within this many cells of a grid line is on it.
const ON_GRID: f32 = 0.05;
/// The enlargements that are tried go up from 1 by this step, this many times.
const ENLARGEMENT_STEP: f32 = 0.0002;
const ENLARGEMENTS: u16 = 500;
/// This many walls are enough to tell by.
const MOST_MEASURED: usize = 4096;

/// Its two ends, in cells. Whole numbers are their corners.
#[derive(Clone, Copy)]
pub(super) struct Stroke(pub Vec2, pub Vec2);

impl Stroke {
    pub fn length(self) -> f32 {
        self.0.distance(self.1)
    }

    pub fn middle(self) -> Vec2 {
        self.0.midpoint(self.1)
    }

    /// The cell that its middle is in.
    pub fn cell(self) -> Cell {
        cell_under(self.middle())
    }

    /// A point `apart` from its middle on one side of it, and one on the other.
    pub fn flanks(self, apart: f32) -> [Vec2; 2] {
        let across = (self.1 - self.0).normalize_or_zero().perp() * apart;
        [self.middle() - across, self.middle() + across]
    }

    pub fn is_on_grid(self) -> bool {
        self.off_grid() < ON_GRID
    }

    /// How far its further end is from the nearest grid line.
    fn off_grid(self) -> f32 {
        let line = self.middle().round();
        (self.0 - line).abs().max((self.1 - line).abs()).min_element()
    }

    pub fn shrunk(self, by: f32, toward: Vec2) -> Self {
        let shrunk = |end: Vec2| toward + (end - toward) / by;
        Self(shrunk(self.0), shrunk(self.1))
    }
}

pub(super) fn cell_under(point: Vec2) -> Cell {
    point.floor().as_ivec2().to_array().into()
}

/// Dungeon Alchemist enlarges its walls about the map's `middle`, to match the perspective of its
/// picture. This is by how much: the factor that puts the most of them back on the grid, if that
/// is far more than are on it now.
pub(super) fn enlargement(walls: &[Stroke], middle: Vec2) -> f32 {
    let is_square =
        |wall: &&Stroke| (wall.1 - wall.0).abs().min_element() < ON_GRID * wall.length();
    let square = Vec::from_iter(walls.iter().filter(is_square).take(MOST_MEASURED));
    let fit = |factor: f32| -> f32 {
        let nearness = |wall: &Stroke| 1.0 - wall.shrunk(factor, middle).off_grid() / ON_GRID;
        square.iter().map(|wall| wall.length() * nearness(wall).max(0.0)).sum()
    };
    let factors = (1..=ENLARGEMENTS).map(|steps| 1.0 + f32::from(steps) * ENLARGEMENT_STEP);
    let best = factors.map(|it| (fit(it), it)).max_by(|a, b| a.0.total_cmp(&b.0));
    let half = square.iter().map(|wall| wall.length()).sum::<f32>() / 2.0;
    best.filter(|best| best.0 > half.max(2.0 * fit(1.0))).map_or(1.0, |best| best.1)
}
