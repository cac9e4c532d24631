//! The line segments ("strokes") of a Universal VTT map, and how they lie on its grid.

use glam::Vec2;

use crate::layout::Cell;

/// A line that is within this many cells of a grid line is on it.
pub(super) const ON_GRID: f32 = 0.05;

/// A line segment, in cells. Whole numbers are the corners of cells.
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

    /// The two points at a distance `apart` from its middle, one on each side.
    pub fn flanks(self, apart: f32) -> [Vec2; 2] {
        let across = (self.1 - self.0).normalize_or_zero().perp() * apart;
        [self.middle() - across, self.middle() + across]
    }

    /// Whether it runs more north and south than east and west.
    pub fn is_vertical(self) -> bool {
        (self.1.y - self.0.y).abs() > (self.1.x - self.0.x).abs()
    }

    /// Whether it is parallel to one of the grid's axes.
    pub fn is_axis_aligned(self) -> bool {
        (self.1 - self.0).abs().min_element() < ON_GRID * self.length()
    }

    /// How far its further end is from the nearest grid line.
    pub fn off_grid(self) -> f32 {
        let line = self.middle().round();
        (self.0 - line).abs().max((self.1 - line).abs()).min_element()
    }
}

pub(super) fn cell_under(point: Vec2) -> Cell {
    point.floor().as_ivec2().to_array().into()
}
