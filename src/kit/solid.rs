//! A bounding volume hierarchy (BVH) over a model's triangles, for ray casts and box queries.

use std::ops::Range;

use glam::{Affine3A, Vec3, Vec3A};

use super::{Bounds, Mesh};

/// The maximum number of triangles in a leaf of the tree.
const MAX_LEAF_SIZE: usize = 6;

/// A line segment to cast.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ray {
    pub from: Vec3,
    pub to: Vec3,
}

impl Ray {
    pub fn new(from: Vec3, along: Vec3) -> Self {
        Self { from, to: from + along }
    }

    pub fn transformed(self, by: Affine3A) -> Self {
        Self { from: by.transform_point3(self.from), to: by.transform_point3(self.to) }
    }
}

/// Which faces stop a ray.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Faces {
    /// Those that are drawn when seen from the ray's start.
    Drawn,
    All,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Triangle {
    pub corners: [Vec3; 3],
    pub double_sided: bool,
}

impl Triangle {
    pub fn all_of(mesh: &Mesh) -> impl Iterator<Item = Self> {
        let double_sided = mesh.material.double_sided;
        mesh.triangles().map(move |corners| Self { corners, double_sided })
    }

    pub fn area(&self) -> f32 {
        let [a, b, c] = self.corners;
        (b - a).cross(c - a).length() / 2.0
    }

    pub fn bounds(&self) -> Bounds {
        let [a, b, c] = self.corners;
        Bounds { min: a.min(b).min(c), max: a.max(b).max(c) }
    }

    pub fn transformed(&self, by: Affine3A) -> Self {
        Self { corners: self.corners.map(|corner| by.transform_point3(corner)), ..*self }
    }

    /// The direction that its front faces, unless it has no area.
    pub fn normal(&self) -> Option<Vec3> {
        let [a, b, c] = self.corners;
        (b - a).cross(c - a).try_normalize()
    }

    /// Whether it faces one way or the other along this axis.
    pub fn is_across(&self, axis: usize) -> bool {
        const PARALLEL: f32 = 0.99999;
        self.normal().is_some_and(|normal| normal[axis].abs() > PARALLEL)
    }

    /// How far along `ray`, from 0 to 1, it is hit.
    fn hit(&self, ray: Ray, faces: Faces) -> Option<f32> {
        // Extend the edges a little, so that no ray slips between two triangles of one surface.
        const TOLERANCE: f32 = 1e-4;
        let [a, b, c] = self.corners;
        let (along, normal) = (ray.to - ray.from, (b - a).cross(c - a));
        let toward = -along.dot(normal);
        let grazes = toward * toward <= 1e-8 * along.length_squared() * normal.length_squared();
        if grazes || (toward < 0.0 && faces == Faces::Drawn && !self.double_sided) {
            return None;
        }
        let share =
            Some((ray.from - a).dot(normal) / toward).filter(|t| (0.0..=1.0).contains(t))?;
        let turn = (ray.from - a).cross(along);
        let (u, v) = ((c - a).dot(turn) / toward, -(b - a).dot(turn) / toward);
        ((u >= -TOLERANCE) & (v >= -TOLERANCE) & (u + v <= 1.0 + TOLERANCE)).then_some(share)
    }
}

/// A node of the tree, which is stored depth first. Its descendants follow it, up to `end`.
struct Node {
    /// The minimum and the maximum corner of its box. Testing these takes most of a check's time.
    corners: [Vec3A; 2],
    end: usize,
    /// Empty, unless it is a leaf.
    triangles: Range<usize>,
}

pub(crate) struct Solid {
    triangles: Vec<Triangle>,
    nodes: Vec<Node>,
}

impl Solid {
    pub fn new(meshes: &[Mesh]) -> Self {
        Self::of(meshes.iter().flat_map(Triangle::all_of).collect())
    }

    pub fn of(triangles: Vec<Triangle>) -> Self {
        let mut solid = Self { triangles, nodes: Vec::new() };
        solid.split(0..solid.triangles.len());
        solid
    }

    /// Adds the node for `range`, and below it those for its two halves.
    fn split(&mut self, range: Range<usize>) {
        let triangles = &mut self.triangles[range.clone()];
        let Some(bounds) = triangles.iter().map(Triangle::bounds).reduce(Bounds::union) else {
            return;
        };
        let node = self.nodes.len();
        let corners = [bounds.min.into(), bounds.max.into()];
        self.nodes.push(Node { corners, end: node + 1, triangles: range.clone() });
        if range.len() > MAX_LEAF_SIZE {
            let (axis, half) = (bounds.size().max_position(), range.len() / 2);
            let place = |triangle: &Triangle| triangle.bounds().center()[axis];
            triangles.select_nth_unstable_by(half, |a, b| place(a).total_cmp(&place(b)));
            self.split(range.start..range.start + half);
            self.split(range.start + half..range.end);
            self.nodes[node] = Node { corners, end: self.nodes.len(), triangles: 0..0 };
        }
    }

    /// The bounding box, or `None` if there are no triangles.
    pub fn bounds(&self) -> Option<Bounds> {
        let [min, max] = self.nodes.first()?.corners;
        Some(Bounds { min: min.into(), max: max.into() })
    }

    /// The triangles whose boxes touch `place`.
    pub fn near(&self, place: Bounds) -> impl Iterator<Item = &Triangle> {
        let (from, to) = (Vec3A::from(place.min), Vec3A::from(place.max));
        let touches = move |min: Vec3A, max: Vec3A| (min.cmple(to) & from.cmple(max)).all();
        self.within(touches).filter(move |triangle| {
            let [a, b, c] = triangle.corners.map(Vec3A::from);
            touches(a.min(b).min(c), a.max(b).max(c))
        })
    }

    /// Whether `ray` hits anything.
    pub fn stops(&self, ray: Ray, faces: Faces) -> bool {
        self.hits(ray, faces).next().is_some()
    }

    /// The first point that `ray` hits.
    pub fn first_hit(&self, ray: Ray, faces: Faces) -> Option<Vec3> {
        self.hits(ray, faces).reduce(f32::min).map(|share| ray.from.lerp(ray.to, share))
    }

    fn hits(&self, ray: Ray, faces: Faces) -> impl Iterator<Item = f32> {
        let (from, along) = (Vec3A::from(ray.from), Vec3A::from(ray.to - ray.from));
        let (per_metre, tolerance) =
            (along.recip().clamp(Vec3A::MIN, Vec3A::MAX), along.length() * 1e-4);
        let (before, past) = (from + tolerance, from - tolerance);
        let crosses = move |min: Vec3A, max: Vec3A| {
            let (a, b) = ((min - before) * per_metre, (max - past) * per_metre);
            a.min(b).max_element().max(0.0) <= a.max(b).min_element().min(1.0)
        };
        self.within(crosses).filter_map(move |triangle| triangle.hit(ray, faces))
    }

    /// Walks the tree, entering only the boxes that are `wanted`, and yields the leaves' triangles.
    fn within(&self, wanted: impl Fn(Vec3A, Vec3A) -> bool) -> impl Iterator<Item = &Triangle> {
        let mut next = 0;
        let leaves = std::iter::from_fn(move || {
            loop {
                let node = self.nodes.get(next)?;
                let enter = wanted(node.corners[0], node.corners[1]);
                next = if enter { next + 1 } else { node.end };
                if enter && !node.triangles.is_empty() {
                    return Some(&self.triangles[node.triangles.clone()]);
                }
            }
        });
        leaves.flatten()
    }
}

/// The part of a convex polygon where `depth`, which is linear, is not negative.
pub(crate) fn clip(polygon: &[Vec3], depth: impl Fn(Vec3) -> f32) -> Vec<Vec3> {
    let mut kept = Vec::new();
    for (a, b) in edges(polygon) {
        let (from, to) = (depth(a), depth(b));
        if from >= 0.0 {
            kept.push(a);
        }
        if (from >= 0.0) != (to >= 0.0) {
            kept.push(a.lerp(b, from / (from - to)));
        }
    }
    kept
}

/// The part of a convex polygon between two heights.
pub(crate) fn between_heights(polygon: &[Vec3], heights: Range<f32>) -> Vec<Vec3> {
    clip(&clip(polygon, |point| point.y - heights.start), |point| heights.end - point.y)
}

/// The two ends of each edge of a polygon.
pub(crate) fn edges(polygon: &[Vec3]) -> impl Iterator<Item = (Vec3, Vec3)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

impl Bounds {
    /// This box with `by` more on every side.
    #[inline]
    pub(crate) fn grown(self, by: Vec3) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    /// Whether the two boxes have a point in common.
    #[inline]
    pub(crate) fn touches(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }
}
