//! Puts vertices on the corners of the lines, so that those stay sharp. Corners are found where
//! segments meet, so the lines may come in any pieces and in any order.

use glam::Vec2;

use super::Fit;
use super::mover::{Mover, distance};
use crate::layout::Cell;

/// Lines that turn by more than the angle of this sine, 25 degrees, make a corner. So does a slighter
/// turn between longer ones, which parts them by this many cells.
const SHARP: f32 = 0.42;
/// Segments that miss each other by up to this many cells are taken to meet.
const NEAR_MISS: f32 = 0.15;
/// A vertex that is this near to a corner has it.
const AT_CORNER: f32 = 0.05;
/// The least distance between two vertices that cannot slide apart.
const MIN_GAP: f32 = 0.45;
/// The least area between walls and lines, in square cells, that is worth a move to a corner, and a
/// jump to another line.
const MIN_GAIN: f32 = 0.002;
const MIN_GAIN_OF_A_JUMP: f32 = 0.05;
/// Where along a slab its distance from the lines is measured.
const SAMPLES: [f32; 4] = [0.125, 0.375, 0.625, 0.875];

impl Fit<'_> {
    /// Near a corner, the nearest line may not be the one that a vertex's walls run along.
    pub(super) fn on_the_best_line(&self, mover: &Mover) -> Vec2 {
        let goal = self.misfit(mover, mover.at) - MIN_GAIN_OF_A_JUMP;
        if goal <= 0.0 {
            return mover.at;
        }
        let points = mover.segments.iter().map(|&segment| mover.settled_on(segment));
        let better = points.map(|at| (self.misfit(mover, at), at)).filter(|it| it.0 < goal);
        better.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(mover.at, |(_, at)| at)
    }

    /// A corner goes first to a vertex that can reach it. One that none can is cut off.
    pub(super) fn take_corners(&mut self) {
        for most_missed in [AT_CORNER, f32::MAX] {
            for cell in Vec::from_iter(self.movers.keys().copied()) {
                if let Some(corner) = self.best_corner(&self.movers[&cell], most_missed) {
                    let take = |mover: &mut Mover| (mover.at, mover.is_corner) = (corner, true);
                    self.movers.entry(cell).and_modify(take);
                }
            }
        }
    }

    fn best_corner(&self, mover: &Mover, most_missed: f32) -> Option<Vec2> {
        let is_fixed = |end: &&Cell| self.movers.get(end).is_none_or(|other| other.is_corner);
        let has_room = |at: &Vec2| {
            mover
                .ends
                .iter()
                .filter(is_fixed)
                .all(|&end| self.position(end).distance(*at) >= MIN_GAP)
        };
        let reached = |corner: Vec2| {
            Some(mover.toward(corner)).filter(|at| at.distance(corner) <= most_missed)
        };
        if mover.is_corner {
            return None;
        }
        let is_loose = mover.ends.len() == 1;
        let corners = if is_loose { loose_ends(&mover.segments) } else { bends(&mover.segments) };
        let corners = corners.into_iter().filter_map(reached).filter(has_room);
        let misfits = corners.map(|at| (self.misfit(mover, at), at));
        let (misfit, at) = misfits.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let gain = self.misfit(mover, mover.at) - misfit;
        let is_free = is_loose && gain > -AT_CORNER || at.distance(mover.at) < AT_CORNER;
        (is_free || gain > MIN_GAIN).then_some(at)
    }

    /// The area between the lines and the walls of `mover`, if it were `at` this point.
    fn misfit(&self, mover: &Mover, at: Vec2) -> f32 {
        let area = |end: &Cell| {
            let (far, other) = (self.position(*end), self.movers.get(end));
            let gap = |point: Vec2| {
                let gaps = [Some(mover), other].into_iter().flatten();
                gaps.map(|mover| mover.on_lines(point).distance(point)).fold(f32::MAX, f32::min)
            };
            let gaps = SAMPLES.map(|share| gap(at.lerp(far, share)));
            gaps.iter().sum::<f32>() / SAMPLES.len() as f32 * at.distance(far)
        };
        mover.ends.iter().map(area).sum()
    }
}

/// The points at which two of `segments` meet at an angle.
fn bends(segments: &[[Vec2; 2]]) -> Vec<Vec2> {
    let bend = |first @ [a, b]: [Vec2; 2], second @ [c, d]: [Vec2; 2]| {
        let (lengths, cross) = ([a.distance(b), c.distance(d)], (b - a).perp_dot(d - c));
        let sine = cross.abs() / (lengths[0] * lengths[1]);
        (sine * lengths[0].min(lengths[1]).max(1.0) > SHARP).then_some(())?;
        let shared = [a, b].into_iter().find(|end| second.contains(end));
        let point = shared.unwrap_or(a + (b - a) * (c - a).perp_dot(d - c) / cross);
        (distance(first, point).max(distance(second, point)) <= NEAR_MISS).then_some(point)
    };
    let pairs = (0..segments.len()).flat_map(|first| (0..first).map(move |second| (first, second)));
    pairs.filter_map(|(first, second)| bend(segments[first], segments[second])).collect()
}

/// The ends of `segments` from which no other goes on.
fn loose_ends(segments: &[[Vec2; 2]]) -> Vec<Vec2> {
    let touching =
        |end: Vec2| segments.iter().filter(move |&&other| distance(other, end) < AT_CORNER);
    segments.iter().flatten().copied().filter(|&end| touching(end).count() == 1).collect()
}
