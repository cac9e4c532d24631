//! The few solids that fallbacks are made of.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3};

use crate::kit::{Material, Mesh};

pub(in crate::kit) fn cuboid(material: &Arc<Material>, min: Vec3, max: Vec3) -> Mesh {
    let mut mesh = lathe(material, 4, &[(0.0, -0.5), (0.5, -0.5), (0.5, 0.5), (0.0, 0.5)]);
    let size = (max - min).abs();
    mesh.transform(Affine3A::from_translation(min.midpoint(max)) * Affine3A::from_scale(size));
    mesh
}

/// A profile of (distance from the Y axis to a face, height), from the bottom, swept around.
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
