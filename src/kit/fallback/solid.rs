//! The primitive meshes that generated pieces are built from.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3};

use crate::kit::fit::frame::Opening;
use crate::kit::{Bounds, Material, Mesh, Span};

pub(in crate::kit) fn cuboid(material: &Arc<Material>, min: Vec3, max: Vec3) -> Mesh {
    let mut mesh = lathe(material, 4, &[(0.0, -0.5), (0.5, -0.5), (0.5, 0.5), (0.0, 0.5)]);
    let size = (max - min).abs();
    mesh.transform(Affine3A::from_translation(min.midpoint(max)) * Affine3A::from_scale(size));
    mesh
}

/// A box that fills a rectangle in X and Y, and `depth` in Z.
pub(super) fn panel(material: &Arc<Material>, rectangle: Opening, depth: Span) -> Mesh {
    let Bounds { min, max } = rectangle.through(depth);
    cuboid(material, min, max)
}

/// Sweeps `profile` around Y. Its points are (distance from the axis to a face, height), bottom up.
pub(super) fn lathe(material: &Arc<Material>, sides: u32, profile: &[(f32, f32)]) -> Mesh {
    let step = TAU / sides as f32;
    let point = |side: u32, (radius, y): (f32, f32)| {
        let level =
            Vec2::from_angle(step * ((side % sides) as f32 + 0.5)) * radius / (step / 2.0).cos();
        Vec3::new(level.x, y, -level.y)
    };
    let mut positions = Vec::new();
    for (&[low, high], side) in
        profile.array_windows().flat_map(|pair| (0..sides).map(move |side| (pair, side)))
    {
        let [a, b, c, d] =
            [point(side, low), point(side + 1, low), point(side + 1, high), point(side, high)];
        positions.extend(
            [[a, b, c], [a, c, d]].into_iter().filter(|[a, b, c]| a != b && b != c).flatten(),
        );
    }
    let indices = (0..positions.len() as u32).collect();
    Mesh { positions, indices, material: material.clone(), ..Mesh::default() }.faceted()
}
