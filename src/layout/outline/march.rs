//! Follows a straight line from cell to cell, for sight and for light.

use glam::Vec2;

use super::Outline;
use crate::layout::{Cell, Facing, Side};

/// The error that is allowed for in a share of a line.
const ROUNDING: f32 = 1e-4;
/// More sides than a line can cross in one cell of its length.
const SIDES_PER_CELL: u32 = 8;

pub(crate) struct March {
    cell: Cell,
    goal: Cell,
    from: Vec2,
    line: Vec2,
    /// The share of the line that is behind it.
    done: f32,
    /// Bounds a line that passes exactly through a vertex, and might go round and round it.
    sides_left: u32,
}

impl March {
    /// A march between two points of the outline, each with the cell that it is in.
    pub fn new((cell, from): (Cell, Vec2), (goal, to): (Cell, Vec2)) -> Self {
        let sides_left =
            (from.distance(to) as u32).saturating_add(2).saturating_mul(SIDES_PER_CELL);
        Self { cell, goal, from, line: to - from, done: 0.0, sides_left }
    }

    /// The next side that the line crosses, with the share of its length at which it does.
    pub fn next_side(&mut self, outline: Outline) -> Option<(f32, Side)> {
        let Self { cell, from, line, done, .. } = *self;
        self.sides_left = self.sides_left.checked_sub(1).filter(|_| cell != self.goal)?;
        // A corner on the line counts as north-west of it, since a point on a side is in the cell to its south-east.
        let tie = line.perp_dot(Vec2::new(-1.0, -0.7)) > 0.0;
        let corners = outline.corners(cell);
        let is_right = corners.map(|corner| match line.perp_dot(corner - from) {
            0.0 => tie,
            side => side > 0.0,
        });
        let exits = (0..4).filter(|&end| is_right[end] && !is_right[(end + 3) % 4]).map(|end| {
            let along = corners[end] - corners[(end + 3) % 4];
            (
                (corners[end] - from).perp_dot(along) / line.perp_dot(along),
                cell.side(Facing::ALL[end]),
            )
        });
        // A line may leave a concave cell twice.
        let ahead = exits.filter(|(share, _)| (done - ROUNDING..=1.0 + ROUNDING).contains(share));
        let (share, side) = ahead.min_by(|a, b| a.0.total_cmp(&b.0))?;
        (self.cell, self.done) = (side.beyond(), share);
        Some((share, side))
    }
}
