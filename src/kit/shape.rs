//! Measures a model's triangles. Any trim would distort a bounding box, so fitting measures instead
//! what a model covers, and where its surfaces are, when seen along Z.

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use super::{Bounds, Fit, Mesh};

/// An interval along one axis.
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

    /// The distance from `at` to the farther end.
    pub fn reach_from(self, at: f32) -> f32 {
        (self.to - at).max(at - self.from)
    }

    pub fn contains(self, at: f32) -> bool {
        (self.from..=self.to).contains(&at)
    }

    pub fn holds(self, other: Self) -> bool {
        self.from <= other.from && other.to <= self.to
    }

    /// The part between two fractions of its length.
    pub fn part(self, shares: Self) -> Self {
        let at = |share: f32| self.from + self.length() * share;
        Self { from: at(shares.from), to: at(shares.to) }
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

    pub(super) fn z(self) -> Span {
        Span { from: self.min.z, to: self.max.z }
    }
}

pub(crate) fn median(values: impl IntoIterator<Item = f32>) -> Option<f32> {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_unstable_by(f32::total_cmp);
    values.get(values.len() / 2).copied()
}

/// The size of a cell and the height of a wall, in the models' own units.
#[derive(Clone, Copy)]
pub(super) struct Dimensions {
    pub cell: f32,
    pub height: f32,
    /// Whether walls fill whole cells.
    pub blocks: bool,
}

/// A triangle soup (positions only, with no materials) and its bounding box.
#[derive(Clone, Default)]
pub(super) struct Shape {
    pub triangles: Vec<[Vec3; 3]>,
    pub bounds: Bounds,
}

impl Shape {
    pub fn of<'a>(meshes: impl IntoIterator<Item = &'a Mesh>) -> Self {
        Self::new(meshes.into_iter().flat_map(Mesh::triangles).collect())
    }

    /// Only the faces that are drawn when seen from this direction.
    pub fn seen_from(meshes: &[Mesh], direction: Vec3) -> Self {
        let drawn = meshes.iter().flat_map(|mesh| {
            mesh.triangles().filter(|&[a, b, c]| {
                mesh.material.double_sided || (b - a).cross(c - a).dot(direction) > 0.0
            })
        });
        Self::new(drawn.collect())
    }

    pub fn new(triangles: Vec<[Vec3; 3]>) -> Self {
        let bounds = Bounds::around(triangles.as_flattened().iter().copied()).unwrap_or_default();
        Self { triangles, bounds }
    }

    pub fn moved(&self, transform: Affine3A) -> Self {
        let moved = |corners: &[Vec3; 3]| corners.map(|corner| transform.transform_point3(corner));
        Self::new(self.triangles.iter().map(moved).collect())
    }

    /// A copy that is turned by a [`Fit`]'s rotation.
    pub fn turned(&self, rotation: Vec3) -> Self {
        self.moved(Fit::turn(rotation))
    }

    /// A copy that is tipped forward, so that its height is along Z and its Z is along -Y.
    pub fn tipped(&self) -> Self {
        self.turned(Vec3::X * 90.0)
    }

    pub fn size(&self) -> Vec3 {
        self.bounds.size()
    }

    /// The intervals that it covers on the horizontal line at height `y`, from left to right.
    pub fn row(&self, y: f32) -> Vec<Span> {
        self.slice(y, |point| point.yx())
    }

    /// The intervals that it covers on the vertical line at `x`, from the bottom.
    pub fn column(&self, x: f32) -> Vec<Span> {
        self.slice(x, |point| point.xy())
    }

    /// The interval that each triangle covers on a line. `project` gives (across, along) that line.
    fn crossings(&self, at: f32, project: impl Fn(Vec3) -> Vec2) -> impl Iterator<Item = Span> {
        let crossing = move |p: Vec2, q: Vec2| {
            ((p.x <= at) != (q.x <= at)).then(|| p.y + (q.y - p.y) * (at - p.x) / (q.x - p.x))
        };
        let crossed = move |corners: &[Vec3; 3]| {
            let [a, b, c] = [project(corners[0]), project(corners[1]), project(corners[2])];
            if ((a.x <= at) == (b.x <= at)) & ((a.x <= at) == (c.x <= at)) {
                return None;
            }
            let mut ends = [crossing(a, b), crossing(b, c), crossing(c, a)].into_iter().flatten();
            let (first, second) = ends.next().zip(ends.next())?;
            Some(Span { from: first.min(second), to: first.max(second) })
        };
        self.triangles.iter().filter_map(crossed)
    }

    /// The [`crossings`](Self::crossings), sorted, with those that touch merged.
    fn slice(&self, at: f32, project: impl Fn(Vec3) -> Vec2) -> Vec<Span> {
        let mut spans: Vec<_> = self.crossings(at, project).collect();
        spans.sort_unstable_by(|a, b| a.from.total_cmp(&b.from));
        let epsilon = self.size().max_element() * 1e-4;
        spans.dedup_by(|next, span| {
            let joined = next.from <= span.to + epsilon;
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
        let covers = Vec::from_iter(whole.steps(16).map(|x| (x, cover(x))));
        let enough = covers.iter().map(|&(_, cover)| cover).fold(0.0, f32::max) / 2.0;
        let end = |edge: f32, inside: Option<f32>| {
            let Some(mut inside) = inside else { return edge };
            let (mut outside, is_at) = (edge, |x: f32| (x - edge).abs() < whole.length() * 1e-3);
            for _ in 0..18 {
                if is_at(inside) {
                    break;
                }
                let between = inside.midpoint(outside);
                *(if cover(between) >= enough { &mut inside } else { &mut outside }) = between;
            }
            if is_at(inside) { edge } else { inside }
        };
        let full = || covers.iter().filter(|&&(_, cover)| cover >= enough).map(|&(x, _)| x);
        Span { from: end(whole.from, full().next()), to: end(whole.to, full().next_back()) }
    }

    /// Its extent along Z, measured as [`length`](Self::length) is, but from above.
    pub fn breadth(&self) -> Span {
        self.turned(Vec3::Y * 90.0).tipped().length()
    }

    /// The Y range from its bottom to the median height of its top.
    pub fn height(&self) -> Span {
        Span { from: self.bounds.min.y, to: median(self.tops()).unwrap_or(self.bounds.max.y) }
    }

    /// Its [`height`](Self::height) or, if it has battlements, that of the gaps between them.
    pub fn closed_height(&self) -> Span {
        /// Fractions of its height. A shallower gap is a ragged edge, and a deeper one is a hole.
        const CRENEL: Span = Span { from: 0.7, to: 0.92 };
        self.height_to_dip(CRENEL)
    }

    /// Its height or, if its top dips to between two fractions of that, the height of the lowest dip.
    pub fn height_to_dip(&self, shares: Span) -> Span {
        let whole = self.height();
        let dips = self.tops().filter(|&top| whole.part(shares).contains(top));
        Span { to: dips.fold(whole.to, f32::min), ..whole }
    }

    fn tops(&self) -> impl Iterator<Item = f32> {
        let top = |x| self.crossings(x, |point| point.xy()).map(|span| span.to).reduce(f32::max);
        self.bounds.x().steps(15).filter_map(top)
    }

    /// Its Z range, leaving out its base and its cap.
    pub fn above_plinth(&self) -> Span {
        const SHAFT: Span = Span { from: 0.35, to: 0.8 };
        self.between(self.bounds.y().part(SHAFT)).unwrap_or(self.bounds).z()
    }

    /// The bounding box of the part between two heights.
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
}
