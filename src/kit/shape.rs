//! Measuring triangles. A bounding box is misled by any trim, so the fitter asks instead what a
//! model covers, and how deep it lies, when seen along Z.

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use super::{Bounds, Fit, Mesh};

/// Samples along each side of a [`Scan`].
const SAMPLES: usize = 32;

/// From one coordinate to another along an axis.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Span {
    pub from: f32,
    pub to: f32,
}

impl Span {
    pub fn length(self) -> f32 {
        self.to - self.from
    }

    pub fn middle(self) -> f32 {
        self.from.midpoint(self.to)
    }

    pub fn union(self, other: Self) -> Self {
        Self { from: self.from.min(other.from), to: self.to.max(other.to) }
    }

    pub fn mirrored(self) -> Self {
        Self { from: -self.to, to: -self.from }
    }

    /// How far it reaches from `at`, to either side.
    pub fn reach_from(self, at: f32) -> f32 {
        (self.to - at).max(at - self.from)
    }

    pub fn contains(self, at: f32) -> bool {
        (self.from..=self.to).contains(&at)
    }

    /// The middles of `count` equal parts.
    pub fn steps(self, count: usize) -> impl DoubleEndedIterator<Item = f32> + Clone {
        (0..count).map(move |i| self.from + self.length() * (i as f32 + 0.5) / count as f32)
    }
}

impl Bounds {
    pub(super) fn x(self) -> Span {
        Span { from: self.min.x, to: self.max.x }
    }

    pub(super) fn y(self) -> Span {
        Span { from: self.min.y, to: self.max.y }
    }
}

pub(crate) fn median(values: impl IntoIterator<Item = f32>) -> Option<f32> {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_unstable_by(f32::total_cmp);
    values.get(values.len() / 2).copied()
}

/// Bare triangles.
#[derive(Clone, Default)]
pub(super) struct Shape {
    pub triangles: Vec<[Vec3; 3]>,
    pub bounds: Bounds,
}

impl Shape {
    pub fn of<'a>(meshes: impl IntoIterator<Item = &'a Mesh>) -> Self {
        Self::new(meshes.into_iter().flat_map(Mesh::triangles).collect())
    }

    pub fn new(triangles: Vec<[Vec3; 3]>) -> Self {
        let bounds = Bounds::around(triangles.as_flattened().iter().copied()).unwrap_or_default();
        Self { triangles, bounds }
    }

    pub fn moved(&self, transform: Affine3A) -> Self {
        let moved = |corners: &[Vec3; 3]| corners.map(|corner| transform.transform_point3(corner));
        Self::new(self.triangles.iter().map(moved).collect())
    }

    /// After a [`Fit`]'s rotation.
    pub fn turned(&self, rotation: Vec3) -> Self {
        self.moved(Fit { rotation, ..Fit::default() }.transform())
    }

    /// Tipped forward, so that its height is along Z and its Z is along -Y.
    pub fn tipped(&self) -> Self {
        self.turned(Vec3::X * 90.0)
    }

    pub fn size(&self) -> Vec3 {
        self.bounds.size()
    }

    /// What it covers of the level line at height `y`, from left to right.
    pub fn row(&self, y: f32) -> Vec<Span> {
        self.slice(y, |point| point.yx())
    }

    /// What it covers of the upright line at `x`, from the bottom.
    pub fn column(&self, x: f32) -> Vec<Span> {
        self.slice(x, |point| point.xy())
    }

    /// `project` gives a point's place across the line, then along it.
    fn slice(&self, at: f32, project: impl Fn(Vec3) -> Vec2) -> Vec<Span> {
        let crossing = |p: Vec2, q: Vec2| {
            ((p.x <= at) != (q.x <= at)).then(|| p.y + (q.y - p.y) * (at - p.x) / (q.x - p.x))
        };
        let crossed = |corners: &[Vec3; 3]| {
            let [a, b, c] = corners.map(&project);
            let mut ends = [crossing(a, b), crossing(b, c), crossing(c, a)].into_iter().flatten();
            let (first, second) = ends.next().zip(ends.next())?;
            Some(Span { from: first.min(second), to: first.max(second) })
        };
        let mut spans: Vec<_> = self.triangles.iter().filter_map(crossed).collect();
        spans.sort_unstable_by(|a, b| a.from.total_cmp(&b.from));
        let hairline = self.size().max_element() * 1e-4;
        spans.dedup_by(|next, span| {
            let joined = next.from <= span.to + hairline;
            if joined {
                span.to = span.to.max(next.to);
            }
            joined
        });
        spans
    }

    /// Its extent along X, leaving out ends that cover under half as much as its fullest part:
    /// a cap that overhangs, or a stone that sticks out.
    pub fn length(&self) -> Span {
        let whole = self.bounds.x();
        let cover = |x: f32| self.column(x).into_iter().map(Span::length).sum::<f32>();
        let enough = whole.steps(16).map(cover).fold(0.0, f32::max) / 2.0;
        let end = |edge: f32, inside: Option<f32>| {
            let Some(mut inside) = inside else { return edge };
            let mut outside = edge;
            for _ in 0..18 {
                let between = inside.midpoint(outside);
                *(if cover(between) >= enough { &mut inside } else { &mut outside }) = between;
            }
            if (inside - edge).abs() < whole.length() * 1e-3 { edge } else { inside }
        };
        let full = |x: &f32| cover(*x) >= enough;
        Span {
            from: end(whole.from, whole.steps(16).find(full)),
            to: end(whole.to, whole.steps(16).rfind(full)),
        }
    }

    /// Its extent along Z, measured as [`length`](Self::length) is, but from above.
    pub fn breadth(&self) -> Span {
        self.turned(Vec3::Y * 90.0).tipped().length()
    }

    /// From its foot to where most of its top is.
    pub fn height(&self) -> Span {
        let tops = self.bounds.x().steps(15).filter_map(|x| Some(self.column(x).last()?.to));
        Span { from: self.bounds.min.y, to: median(tops).unwrap_or(self.bounds.max.y) }
    }

    /// The box around what lies between two heights.
    pub fn between(&self, heights: Span) -> Option<Bounds> {
        let edges = self.triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]);
        let within =
            edges.filter(|(p, q)| p.y.max(q.y) >= heights.from && p.y.min(q.y) <= heights.to);
        Bounds::around(within.flat_map(|(p, q)| {
            let at = |y: f32| {
                if p.y == q.y { p } else { p.lerp(q, ((y - p.y) / (q.y - p.y)).clamp(0.0, 1.0)) }
            };
            [at(heights.from), at(heights.to)]
        }))
    }

    /// Rays along Z through the whole of it.
    pub fn scan(&self) -> Scan {
        self.scan_within(self.bounds.x(), self.bounds.y())
    }

    /// Rays along Z through a rectangle.
    pub fn scan_within(&self, x: Span, y: Span) -> Scan {
        let mut rays = vec![None; SAMPLES * SAMPLES];
        let origin = Vec2::new(x.from, y.from);
        let step = Vec2::new(x.length(), y.length()).max(Vec2::splat(1e-12)) / SAMPLES as f32;
        for (triangle, corners) in self.triangles.iter().enumerate() {
            let [a, b, c] = corners.map(|corner| (corner.xy() - origin) / step - 0.5);
            let area = (b - a).perp_dot(c - a);
            if area.abs() < 1e-6 {
                continue;
            }
            let from = (a.min(b).min(c) - 1e-3).ceil().as_usizevec2();
            let to = (a.max(b).max(c) + 1.001).min(Vec2::splat(SAMPLES as f32)).as_usizevec2();
            for (i, j) in (from.y..to.y).flat_map(|j| (from.x..to.x).map(move |i| (i, j))) {
                let ray = Vec2::new(i as f32, j as f32);
                let share = |p: Vec2, q: Vec2| (p - ray).perp_dot(q - ray) / area;
                let weights = Vec3::new(share(b, c), share(c, a), share(a, b));
                if weights.min_element() >= -1e-4 {
                    let hit =
                        Hit { z: weights.dot(corners.map(|corner| corner.z).into()), triangle };
                    let [back, front] = rays[j * SAMPLES + i].get_or_insert([hit; 2]);
                    *back = if hit.z < back.z { hit } else { *back };
                    *front = if hit.z > front.z { hit } else { *front };
                }
            }
        }
        Scan { rays }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub z: f32,
    pub triangle: usize,
}

/// A grid of rays along Z, row by row from the bottom.
pub(super) struct Scan {
    /// The hindmost and the foremost hit of each.
    pub rays: Vec<Option<[Hit; 2]>>,
}

impl Scan {
    pub fn hits(&self) -> impl Iterator<Item = [Hit; 2]> + Clone {
        self.rays.iter().flatten().copied()
    }

    /// The share of rays that hit.
    pub fn cover(&self) -> f32 {
        self.hits().count() as f32 / self.rays.len() as f32
    }

    /// Where most of the back and most of the front are.
    pub fn body(&self) -> Span {
        let depth = |side: usize| median(self.hits().map(|hits| hits[side].z)).unwrap_or_default();
        Span { from: depth(0), to: depth(1) }
    }

    /// The depths that lie within it nearly everywhere. Backward, if there are none.
    pub fn core(&self) -> Span {
        let innermost = |side: usize, sign: f32| {
            let mut depths: Vec<_> = self.hits().map(|hits| hits[side].z * sign).collect();
            depths.sort_unstable_by(f32::total_cmp);
            depths.get(depths.len() / 100).map_or(0.0, |depth| depth * sign)
        };
        Span { from: innermost(0, -1.0), to: innermost(1, 1.0) }
    }

    /// Only the rays at the left and right ends, where a wall meets its neighbours.
    pub fn ends(&self) -> Self {
        Self {
            rays: self.rays.chunks(SAMPLES).flat_map(|row| [row[0], row[SAMPLES - 1]]).collect(),
        }
    }
}
