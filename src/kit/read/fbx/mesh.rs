//! Converts a node's polygons to meshes of triangles in the file's space, one for each material.

use std::collections::HashMap;

use glam::{Affine3A, Vec2, Vec3, Vec4};

use super::material::{MappedMaterial, Mapping, Materials, fraction};
use super::{affine, vec3};
use crate::color;
use crate::kit::Mesh;
use crate::kit::read::{Problem, geometry};

pub(super) fn meshes(
    node: &ufbx::Node,
    source: &ufbx::Mesh,
    materials: &mut Materials,
) -> Result<Vec<Mesh>, Problem> {
    let transform = match source.skinned_is_local {
        true => affine(&node.geometry_to_world),
        false => Affine3A::IDENTITY,
    };
    let mut meshes = Vec::new();
    for part in &source.material_parts {
        let corners = corners(source, part);
        if corners.is_empty() {
            continue;
        }
        let material = node.materials.get(part.index as usize).map(|material| &**material);
        let mesh = indexed(source, &corners, materials.get(material, source.vertex_uv.exists));
        meshes.extend(geometry::tidy(mesh)?.and_then(|mesh| geometry::moved(mesh, transform)));
    }
    if !geometry::are_near_origin(&meshes) {
        let name = &node.element.name;
        return Err(format!("node {name} has positions that are huge, or not numbers"));
    }
    Ok(meshes)
}

/// Three polygon corners for each triangle of `part`.
fn corners(source: &ufbx::Mesh, part: &ufbx::MeshPart) -> Vec<usize> {
    let (mut corners, mut of_face) = (Vec::new(), Vec::new());
    for &face in &part.face_indices {
        let count = ufbx::triangulate_face_vec(&mut of_face, source, source.faces[face as usize]);
        corners.extend(of_face[..count as usize * 3].iter().map(|&corner| corner as usize));
    }
    corners
}

/// A mesh in which corners that are alike share a vertex.
fn indexed(source: &ufbx::Mesh, corners: &[usize], mapped: MappedMaterial) -> Mesh {
    let MappedMaterial { material, mappings } = mapped;
    let position = |corner: usize| vec3(source.skinned_position[corner]);
    let normal = |corner: usize| vec3(source.skinned_normal[corner]).normalize_or_zero();
    let has_normals =
        source.skinned_normal.exists && corners.iter().all(|&corner| normal(corner) != Vec3::ZERO);
    let uv_sets: Vec<_> = mappings.iter().filter_map(|mapping| uvs(source, mapping)).collect();
    let color = |corner: usize| {
        let color = fraction(source.vertex_color[corner]);
        color::to_linear(color.truncate()).extend(color.w)
    };
    // Beside a texture, or when all are black, vertex colours are data for an engine's shader.
    let has_colors = source.vertex_color.exists
        && material.base_color_texture.is_none()
        && corners.iter().any(|&corner| color(corner).truncate() != Vec3::ZERO);

    let (mut vertices, mut numbers) = (Vec::new(), HashMap::new());
    let mut vertex = |&corner: &usize| {
        let mut key = Vec::from(position(corner).to_array());
        key.extend(if has_normals { normal(corner) } else { Vec3::ZERO }.to_array());
        key.extend(if has_colors { color(corner) } else { Vec4::ZERO }.to_array());
        key.extend(uv_sets.iter().flat_map(|uv| uv(corner).to_array()));
        *numbers.entry(Vec::from_iter(key.into_iter().map(f32::to_bits))).or_insert_with(|| {
            vertices.push(corner);
            vertices.len() as u32 - 1
        })
    };
    let indices = corners.iter().map(&mut vertex).collect();
    let vertices = || vertices.iter().copied();
    let mut uv_sets = uv_sets.iter().map(|uv| vertices().map(uv).collect());
    Mesh {
        positions: vertices().map(position).collect(),
        normals: vertices().filter(|_| has_normals).map(normal).collect(),
        uvs: uv_sets.next().unwrap_or_default(),
        more_uvs: uv_sets.collect(),
        colors: vertices().filter(|_| has_colors).map(color).collect(),
        indices,
        material,
    }
}

/// Gives each corner's texture coordinates, if the mesh has any.
fn uvs(source: &ufbx::Mesh, mapping: &Mapping) -> Option<impl Fn(usize) -> Vec2> {
    let named = source.uv_sets.iter().find(|set| *set.name == mapping.set);
    let set = named.map_or(&source.vertex_uv, |set| &set.vertex_uv);
    set.exists.then_some(move |corner: usize| {
        let ufbx::Vec2 { x, y } = set[corner];
        mapping.transform.transform_point2(Vec2::new(x as f32, y as f32))
    })
}
