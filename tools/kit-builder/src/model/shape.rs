//! A heap of coloured triangles, and the ways to move, repeat and shade it.

use std::iter::Sum;
use std::ops::Add;

use glam::{Mat3, Vec2, Vec3};

use super::{Finish, Paint, each};

#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub color: Vec3,
}

/// Its corners wind anticlockwise, seen from the front.
#[derive(Clone, Copy, Debug)]
pub struct Triangle {
    pub corners: [Vertex; 3],
    pub finish: Finish,
}

impl Triangle {
    fn normal(&self) -> Vec3 {
        let [a, b, c] = self.corners.map(|corner| corner.position);
        (b - a).cross(c - a).normalize_or_zero()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Shape {
    pub triangles: Vec<Triangle>,
}

/// The unit vector at an angle from +X. It is rounded, because platforms differ in the last bits
/// of sines, and the kits must come out the same everywhere.
pub fn direction(degrees: f32) -> Vec2 {
    let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
    Vec2::from([cos, sin].map(|value| ((value * 1e6).round() / 1e6) as f32))
}

impl Shape {
    /// A polygon, all of which can be seen from its first corner, with a normal at each corner.
    pub fn smooth_face(corners: &[(Vec3, Vec3)], paint: Paint) -> Self {
        let vertex = |i: usize| {
            let (position, normal) = corners[i];
            Vertex { position, normal, color: paint.color() }
        };
        let triangles = (2..corners.len())
            .map(|i| Triangle { corners: [0, i - 1, i].map(vertex), finish: paint.finish })
            .filter(|triangle| triangle.normal() != Vec3::ZERO);
        Self { triangles: triangles.collect() }
    }

    /// A flat polygon, all of which can be seen from its first corner.
    pub fn face(corners: &[Vec3], paint: Paint) -> Self {
        let corners: Vec<_> = corners.iter().map(|&corner| (corner, Vec3::ZERO)).collect();
        Self::smooth_face(&corners, paint).faceted()
    }

    /// Changes every vertex.
    pub fn map(mut self, change: impl FnMut(&mut Vertex)) -> Self {
        self.triangles.iter_mut().flat_map(|triangle| &mut triangle.corners).for_each(change);
        self
    }

    /// Moves it.
    pub fn at(self, x: f32, y: f32, z: f32) -> Self {
        self.map(|vertex| vertex.position += Vec3::new(x, y, z))
    }

    /// Raises it.
    pub fn up(self, y: f32) -> Self {
        self.at(0.0, y, 0.0)
    }

    /// Turns it about Y, taking +Z toward +X.
    pub fn turn(self, degrees: f32) -> Self {
        let Vec2 { x: cos, y: sin } = direction(degrees);
        self.transform(Mat3::from_cols_array(&[cos, 0.0, -sin, 0.0, 1.0, 0.0, sin, 0.0, cos]))
    }

    /// Turns it about X, taking its top toward +Z.
    pub fn tilt(self, degrees: f32) -> Self {
        let Vec2 { x: cos, y: sin } = direction(degrees);
        self.transform(Mat3::from_cols_array(&[1.0, 0.0, 0.0, 0.0, cos, sin, 0.0, -sin, cos]))
    }

    /// Turns it about Z, taking its top toward -X.
    pub fn roll(self, degrees: f32) -> Self {
        let Vec2 { x: cos, y: sin } = direction(degrees);
        self.transform(Mat3::from_cols_array(&[cos, sin, 0.0, -sin, cos, 0.0, 0.0, 0.0, 1.0]))
    }

    pub fn stretch(self, x: f32, y: f32, z: f32) -> Self {
        self.transform(Mat3::from_diagonal(Vec3::new(x, y, z)))
    }

    pub fn scale(self, by: f32) -> Self {
        self.stretch(by, by, by)
    }

    pub fn transform(mut self, matrix: Mat3) -> Self {
        if matrix.determinant() < 0.0 {
            self.triangles.iter_mut().for_each(|triangle| triangle.corners.swap(1, 2));
        }
        let for_normals = matrix.inverse().transpose();
        self.map(|vertex| {
            vertex.position = matrix * vertex.position;
            vertex.normal = (for_normals * vertex.normal).normalize();
        })
    }

    /// It and its mirror image, left and right.
    pub fn mirrored(self) -> Self {
        self.clone() + self.stretch(-1.0, 1.0, 1.0)
    }

    /// It and its mirror image, front and back.
    pub fn two_faced(self) -> Self {
        self.clone() + self.stretch(1.0, 1.0, -1.0)
    }

    /// `count` copies, evenly turned about Y.
    pub fn around(self, count: u32) -> Self {
        each(0..count, |i| self.clone().turn(360.0 * i as f32 / count as f32))
    }

    /// Gives each triangle its own flat normal.
    pub fn faceted(mut self) -> Self {
        for triangle in &mut self.triangles {
            let normal = triangle.normal();
            triangle.corners.iter_mut().for_each(|corner| corner.normal = normal);
        }
        self
    }

    /// Drops the triangles that face straight along `hidden`.
    pub fn without(mut self, hidden: Vec3) -> Self {
        self.triangles.retain(|triangle| triangle.normal().dot(hidden) < 0.99);
        self
    }

    /// Drops the triangles that lie face down on the floor.
    pub fn without_soles(mut self) -> Self {
        self.triangles.retain(|triangle| {
            triangle.normal().y > -0.99 || triangle.corners[0].position.y.abs() > 1e-4
        });
        self
    }

    /// Paints over the triangles that face upward by more than `level`, as moss grows.
    pub fn topped(mut self, paint: Paint, level: f32) -> Self {
        for triangle in self.triangles.iter_mut().filter(|triangle| triangle.normal().y > level) {
            triangle.corners.iter_mut().for_each(|corner| corner.color = paint.color());
        }
        self
    }

    /// Multiplies its brightness by `shade` at height `from`, fading to no change at height `to`.
    pub fn fade(self, shade: f32, from: f32, to: f32) -> Self {
        self.map(|vertex| {
            let along = ((vertex.position.y - from) / (to - from)).clamp(0.0, 1.0);
            vertex.color *= shade + (1.0 - shade) * along;
        })
    }
}

impl Add for Shape {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self.triangles.extend(other.triangles);
        self
    }
}

impl Sum for Shape {
    fn sum<I: Iterator<Item = Self>>(shapes: I) -> Self {
        shapes.fold(Self::default(), Add::add)
    }
}
