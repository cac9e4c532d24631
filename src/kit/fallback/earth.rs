//! The earth floor that a cave gets in a kit that has none.

use std::sync::Arc;

use glam::{Vec3, Vec4};

use super::paint;
use crate::kit::{Form, Material, Mesh, Piece, Role};

/// In linear RGB.
const COLOR: Vec3 = Vec3::new(0.2, 0.135, 0.085);
/// The corners of the tile, and the points within it that its facets meet at. X and Z are in cells,
/// and Y is the depth of a hollow.
const POINTS: [[f32; 3]; 8] = [
    [-0.5, 0.0, -0.5],
    [0.5, 0.0, -0.5],
    [0.5, 0.0, 0.5],
    [-0.5, 0.0, 0.5],
    [-0.13, -0.011, -0.27],
    [0.29, -0.004, -0.08],
    [0.09, -0.013, 0.24],
    [-0.26, -0.003, 0.15],
];
/// The corners of each facet, and how light it is.
const FACETS: [([u32; 3], f32); 10] = [
    ([0, 4, 1], 0.94),
    ([1, 4, 5], 1.0),
    ([1, 5, 2], 0.91),
    ([2, 5, 6], 0.97),
    ([2, 6, 3], 0.93),
    ([3, 6, 7], 0.88),
    ([3, 7, 0], 0.95),
    ([0, 7, 4], 0.9),
    ([4, 7, 5], 0.96),
    ([5, 7, 6], 0.92),
];

/// It is not in the role of floor, or it would be laid in built rooms too.
pub(super) fn tile(cell_size: f32) -> Piece {
    let mesh = Mesh {
        positions: POINTS.map(|point| Vec3::from(point) * cell_size).into(),
        indices: FACETS.iter().flat_map(|(corners, _)| *corners).collect(),
        material: Arc::new(Material { roughness: 1.0, ..paint("earth", COLOR) }),
        ..Mesh::default()
    };
    let colors = FACETS.iter().flat_map(|&(_, light)| [Vec4::splat(light).with_w(1.0); 3]);
    let mesh = Mesh { colors: colors.collect(), ..mesh.faceted() };
    Piece { form: Form::Earth, ..Piece::new("fallback earth", Role::Riser, vec![mesh]) }
}
