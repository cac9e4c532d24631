//! Measures a gate's frame: where its opening is, and which of its parts are really the leaf.

use glam::{Vec2, Vec3};

use super::heaviest;
use crate::kit::shape::{Shape, Span};
use crate::kit::{Bounds, Mesh, cut};

/// The hole in a frame that runs along X.
#[derive(Clone, Copy, Debug)]
pub(in crate::kit) struct Opening {
    pub x: Span,
    pub y: Span,
}

impl Opening {
    /// The widest gap that reaches down to about the floor, if it is more than a slot.
    pub fn of(frame: &Shape) -> Option<Self> {
        let (bounds, size) = (frame.bounds, frame.size());
        let knee = bounds.min.y + size.y * 0.25;
        let widest = heaviest(gaps(&frame.row(knee)), |gap| gap.length())?;
        let headroom = |x: f32| {
            let column = frame.column(x);
            Span {
                from: column
                    .iter()
                    .rfind(|span| span.to <= knee)
                    .map_or(bounds.min.y, |span| span.to),
                to: column
                    .iter()
                    .find(|span| span.to > knee)
                    .map_or(bounds.max.y, |span| span.from),
            }
        };
        let y = widest.steps(7).map(headroom).reduce(union)?;
        let width_at = |y: f32| gaps(&frame.row(y)).find(|gap| gap.contains(widest.middle()));
        let x = y.steps(12).filter_map(width_at).fold(widest, union);
        let is_way = widest.length() > size.x * 0.12
            && y.length() > size.y * 0.35
            && y.from < bounds.min.y + size.y * 0.16;
        is_way.then_some(Self { x, y })
    }

    pub fn through(self, depth: Span) -> Bounds {
        Bounds {
            min: Vec3::new(self.x.from, self.y.from, depth.from),
            max: Vec3::new(self.x.to, self.y.to, depth.to),
        }
    }

    /// Its corners, anticlockwise.
    pub fn corners(self) -> [Vec2; 4] {
        let (x, y) = (self.x, self.y);
        [(x.from, y.from), (x.to, y.from), (x.to, y.to), (x.from, y.to)].map(Vec2::from)
    }

    /// An anticlockwise outline around the opening that runs within the frame, halfway to its edge.
    pub fn surround(self, frame: &Shape) -> Vec<Vec2> {
        let within = |spans: Vec<Span>, beyond: f32, sign: f32| {
            let ahead = spans.into_iter().map(Span::middle).filter(|at| (at - beyond) * sign > 0.0);
            heaviest(ahead, |at| -at * sign)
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
        hull(side(-1.0).into_iter().chain(side(1.0)).chain(lintel).collect())
    }
}

fn gaps(spans: &[Span]) -> impl Iterator<Item = Span> {
    spans.array_windows().map(|[left, right]| Span { from: left.to, to: right.from })
}

fn union(a: Span, b: Span) -> Span {
    Span { from: a.from.min(b.from), to: a.to.max(b.to) }
}

/// The convex hull, anticlockwise.
fn hull(mut points: Vec<Vec2>) -> Vec<Vec2> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut hull = Vec::new();
    for _ in 0..2 {
        let mut half: Vec<Vec2> = Vec::new();
        for &point in &points {
            while matches!(half[..], [.., a, b] if (b - a).perp_dot(point - b) <= 0.0) {
                half.pop();
            }
            half.push(point);
        }
        half.pop();
        hull.extend(half);
        points.reverse();
    }
    hull
}

/// Some meshes that move together.
#[derive(Clone, Default)]
pub(in crate::kit) struct Part {
    pub meshes: Vec<Mesh>,
    /// The origin of its node, which its maker may have put on the hinge.
    pub pivot: Option<Vec3>,
}

/// Takes a model apart into a frame and one leaf or two: by its nodes, or else by its islands.
/// `rotation` turns it along X. `None` if no leaf shuts an opening in it.
pub(in crate::kit) fn take_apart(nodes: &[Part], rotation: Vec3) -> Option<(Vec<Mesh>, Vec<Part>)> {
    sort_parts(nodes, rotation).or_else(|| {
        let islands = nodes.iter().flat_map(|node| &node.meshes).flat_map(cut::islands);
        sort_parts(
            &islands.map(|mesh| Part { meshes: vec![mesh], pivot: None }).collect::<Vec<_>>(),
            rotation,
        )
    })
}

/// Sorts parts, which stay whole, into a frame and its leaves.
pub(in crate::kit) fn sort_parts(parts: &[Part], rotation: Vec3) -> Option<(Vec<Mesh>, Vec<Part>)> {
    let shapes: Vec<_> =
        parts.iter().map(|part| Shape::of(&part.meshes).turned(rotation)).collect();
    let whole = shapes.iter().map(|shape| shape.bounds).reduce(Bounds::union)?;
    let largest = heaviest(&shapes, |shape| shape.size().x * shape.size().y)?;
    let way = Opening::of(largest).map_or(whole.x(), |opening| opening.x);
    let way =
        Span { from: way.middle() - way.length() * 0.15, to: way.middle() + way.length() * 0.15 };
    let heights =
        Span { from: whole.min.y + whole.size().y * 0.12, to: whole.min.y + whole.size().y * 0.32 };

    // The leaf is what stands in the way, with whatever is fixed to its face.
    let in_the_way = |shape: &Shape| {
        heights
            .steps(12)
            .flat_map(|y| shape.row(y))
            .any(|span| span.from < way.to && span.to > way.from)
    };
    let blocking: Vec<_> = shapes.iter().map(in_the_way).collect();
    let blockers = shapes.iter().zip(&blocking).filter(|(_, blocks)| **blocks);
    let leaf = blockers.map(|(shape, _)| shape.bounds).reduce(Bounds::union)?;
    let on_leaf = |bounds: Bounds| {
        let spare = leaf.size() * 0.03;
        bounds.min.cmpge(leaf.min - spare).bitmask()
            & bounds.max.cmple(leaf.max + spare).bitmask()
            & 0b11
            == 0b11
    };
    let (moving, fixed): (Vec<usize>, Vec<usize>) = (0..parts.len()).partition(|&i| {
        blocking[i] || (on_leaf(shapes[i].bounds) && Opening::of(&shapes[i]).is_none())
    });
    let opening = Opening::of(&Shape::new(
        fixed.iter().flat_map(|&i| &shapes[i].triangles).copied().collect(),
    ))?;

    let (middle, slack) = (opening.x.middle(), opening.x.length() * 0.06);
    let astride = |&i: &usize| {
        shapes[i].bounds.min.x < middle - slack && shapes[i].bounds.max.x > middle + slack
    };
    let single = moving.iter().any(astride);
    let (left, right): (Vec<usize>, Vec<usize>) =
        moving.iter().partition(|&&i| single || shapes[i].bounds.center().x < middle);
    let meshes = |group: &[usize]| group.iter().flat_map(|&i| parts[i].meshes.clone()).collect();
    let leaves = [left, right].into_iter().filter_map(|group| {
        let main = heaviest(&group, |&&i| shapes[i].size().x * shapes[i].size().y)?;
        Some(Part { meshes: meshes(&group), pivot: parts[*main].pivot })
    });
    Some((meshes(&fixed), leaves.collect()))
}
