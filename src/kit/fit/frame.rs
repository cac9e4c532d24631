//! Measures the opening in a gate's frame.

use glam::{Vec2, Vec3};

use super::first_max;
use crate::kit::shape::{Shape, Span};
use crate::kit::{Bounds, cut};

/// The hole in a frame that runs along X.
#[derive(Clone, Copy, Debug)]
pub(in crate::kit) struct Opening {
    pub x: Span,
    pub y: Span,
}

impl Opening {
    /// The widest gap that reaches down to about the floor, if it is large enough to be a doorway.
    pub fn of(frame: &Shape) -> Option<Self> {
        /// Fractions of the frame's size: the height to search at, and the limits on the opening.
        const SEARCH_AT: f32 = 0.25;
        const MIN_WIDTH: f32 = 0.12;
        const MIN_HEIGHT: f32 = 0.33;
        const MAX_SILL: f32 = 0.16;
        let (foot, size) = (frame.bounds.min.y, frame.size());
        Self::at(frame, foot + size.y * SEARCH_AT).filter(|Self { x, y }| {
            x.length() > size.x.min(size.y) * MIN_WIDTH
                && y.length() > size.y * MIN_HEIGHT
                && y.from < foot + size.y * MAX_SILL
        })
    }

    /// The widest hole at this height.
    pub fn at(frame: &Shape, height: f32) -> Option<Self> {
        let widest = first_max(gaps(&frame.row(height)), |gap| gap.length())?;
        let headroom = |x: f32| {
            let column = frame.column(x);
            let below = column.iter().rfind(|span| span.to <= height);
            let above = column.iter().find(|span| span.to > height);
            Span {
                from: below.map_or(frame.bounds.min.y, |span| span.to),
                to: above.map_or(frame.bounds.max.y, |span| span.from),
            }
        };
        let y = widest.steps(7).map(headroom).reduce(Span::union)?;
        let width_at = |y: f32| gaps(&frame.row(y)).find(|gap| gap.contains(widest.middle()));
        Some(Self { x: y.steps(12).filter_map(width_at).fold(widest, Span::union), y })
    }

    pub fn through(self, depth: Span) -> Bounds {
        Bounds {
            min: Vec3::new(self.x.from, self.y.from, depth.from),
            max: Vec3::new(self.x.to, self.y.to, depth.to),
        }
    }

    /// The corners, anticlockwise.
    pub fn corners(self) -> [Vec2; 4] {
        let (x, y) = (self.x, self.y);
        [(x.from, y.from), (x.to, y.from), (x.to, y.to), (x.from, y.to)].map(Vec2::from)
    }

    /// An anticlockwise outline around the opening that runs within the frame, halfway to its edge.
    pub fn surround(self, frame: &Shape) -> Vec<Vec2> {
        let within = |spans: Vec<Span>, beyond: f32, sign: f32| {
            let ahead = spans.into_iter().map(Span::middle).filter(|at| (at - beyond) * sign > 0.0);
            first_max(ahead, |at| -at * sign)
        };
        let middle = self.x.middle();
        let heights = [0.3, 0.6, 0.8, 0.95].map(|share| self.y.from + self.y.length() * share);
        let side = |sign: f32| {
            let mut side: Vec<_> = heights
                .iter()
                .filter_map(|&y| Some(Vec2::new(within(frame.row(y), middle, sign)?, y)))
                .collect();
            let foot =
                side.first().map_or(middle + sign * self.x.length() / 2.0, |lowest| lowest.x);
            side.push(Vec2::new(foot, frame.bounds.min.y - self.y.length()));
            side
        };
        let lintel = self.x.steps(5).map(|x| {
            Vec2::new(x, within(frame.column(x), self.y.middle(), 1.0).unwrap_or(self.y.to))
        });
        cut::hull(side(-1.0).into_iter().chain(side(1.0)).chain(lintel).collect())
    }
}

fn gaps(spans: &[Span]) -> impl Iterator<Item = Span> {
    spans.array_windows().map(|[left, right]| Span { from: left.to, to: right.from })
}
