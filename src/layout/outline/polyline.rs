//! Simplifies polylines.

use glam::Vec2;

use super::nearest_on;

/// A straight piece stands for at most this many points, which bounds the work.
const MAX_SKIPPED: usize = 256;

/// `points` without those that lie within `tolerance` of the line through the others. The ends stay.
pub(crate) fn simplified(points: &[Vec2], tolerance: f32) -> Vec<Vec2> {
    let Some(last) = points.len().checked_sub(1) else { return Vec::new() };
    let mut kept = vec![points[0]];
    let starts = (0..last).step_by(MAX_SKIPPED).rev();
    let mut pending = Vec::from_iter(starts.map(|from| (from, last.min(from + MAX_SKIPPED))));
    while let Some((from, to)) = pending.pop() {
        let gap =
            |at: usize| nearest_on([points[from], points[to]], points[at]).distance(points[at]);
        let furthest = (from + 1..to).max_by(|&a, &b| gap(a).total_cmp(&gap(b)));
        match furthest.filter(|&at| gap(at) > tolerance) {
            Some(at) => pending.extend([(at, to), (from, at)]),
            None => kept.push(points[to]),
        }
    }
    kept
}
