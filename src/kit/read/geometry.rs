//! Checks and tidies the meshes that any format gives.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use glam::{Affine3A, Vec3};

use super::Problem;
use crate::kit::Mesh;

/// A position farther from the origin means a damaged file, and would overflow when measured.
const MAX_COORDINATE: f32 = 1e7;

/// The mesh with normals and with no duplicate triangles. `None` if no triangle has any area.
pub(super) fn tidy(mut mesh: Mesh) -> Result<Option<Mesh>, Problem> {
    let mut uvs = [&mesh.uvs].into_iter().chain(&mesh.more_uvs).flatten();
    if !(uvs.all(|uv| uv.is_finite()) && mesh.colors.iter().all(|color| color.is_finite())) {
        return Err("a mesh has texture coordinates or colours that are not numbers".into());
    }
    mesh.indices = distinct(&mesh).into_flattened();
    let mesh =
        if mesh.normals.is_empty() { mesh.faceted() } else { mesh.with_triangles(&mesh.indices) };
    Ok((!mesh.indices.is_empty()).then_some(mesh))
}

pub(super) fn are_near_origin(meshes: &[Mesh]) -> bool {
    let mut positions = meshes.iter().flat_map(|mesh| &mesh.positions);
    positions.all(|position| position.abs().cmplt(Vec3::splat(MAX_COORDINATE)).all())
}

/// Transforms a mesh. A scale of 0 may flatten it, or hide it, in which case this returns `None`.
pub(super) fn moved(mut mesh: Mesh, transform: Affine3A) -> Option<Mesh> {
    mesh.transform(transform);
    if transform.matrix3.determinant() != 0.0 {
        return Some(mesh);
    }
    let has_area = mesh.triangles().any(|[a, b, c]| (b - a).cross(c - a) != Vec3::ZERO);
    has_area.then(|| mesh.faceted())
}

/// Drops triangles with no area, and duplicates, which would z-fight. A duplicate that faces the
/// other way is kept if the material is one-sided.
fn distinct(mesh: &Mesh) -> Vec<[u32; 3]> {
    let triangles = mesh.indices.as_chunks().0;
    let mut kept: Vec<[u32; 3]> = Vec::with_capacity(triangles.len());
    let mut places = HashMap::with_capacity(triangles.len());
    for &triangle in triangles {
        let [a, b, c] = triangle.map(|corner| mesh.positions[corner as usize]);
        let facing = (b - a).cross(c - a);
        if facing == Vec3::ZERO {
            continue;
        }
        // Adding zero makes the bits of -0 those of 0.
        let mut key = [a, b, c].map(|corner| (corner + 0.0).to_array().map(f32::to_bits));
        let ascents = (0..3).filter(|&i| key[i] < key[(i + 1) % 3]).count();
        key.sort_unstable();
        match places.entry((key, ascents == 1 && !mesh.material.double_sided)) {
            Entry::Vacant(place) => {
                place.insert(kept.len());
                kept.push(triangle);
            }
            Entry::Occupied(place) => {
                // Of two windings, keep the one that the normals were made for.
                let first = &mut kept[*place.get()];
                let [a, b, c] = first.map(|corner| mesh.positions[corner as usize]);
                let normal = mesh.normals.get(first[0] as usize);
                if normal.is_some_and(|normal| normal.dot((b - a).cross(c - a)) < 0.0) {
                    *first = triangle;
                }
            }
        }
    }
    kept
}
