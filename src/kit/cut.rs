//! Mesh cutting: punching holes, splitting by a plane, capping cuts and finding connected parts.

use std::collections::{BTreeMap, HashMap, HashSet};

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use petgraph::unionfind::UnionFind;

use super::{Bounds, Mesh, TextureSlot};

#[derive(Clone, Copy)]
struct Vertex {
    position: Vec3,
    normal: Vec3,
    /// One for each UV set that a material can have.
    uvs: [Vec2; TextureSlot::ALL.len()],
    color: Vec4,
}

/// Cuts along Z through a convex, anticlockwise outline. Returns the outside, then the inside.
pub(super) fn punch(meshes: &[Mesh], outline: &[Vec2]) -> (Vec<Mesh>, Vec<Mesh>) {
    let cut = |mesh: &Mesh| {
        let empty = Mesh { material: mesh.material.clone(), ..Mesh::default() };
        let (mut outside, mut inside) = (empty.clone(), empty);
        for corners in mesh.indices.as_chunks::<3>().0 {
            let mut rest = corners.map(|i| vertex(mesh, i as usize)).to_vec();
            for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
                let inward = |vertex: &Vertex| (to - from).perp_dot(vertex.position.xy() - from);
                add(&mut outside, &clip(&rest, |vertex| -inward(vertex) - f32::MIN_POSITIVE), mesh);
                rest = clip(&rest, inward);
            }
            add(&mut inside, &rest, mesh);
        }
        (outside, inside)
    };
    meshes.iter().map(cut).unzip()
}

/// The outside of a [`punch`], with faces on the sides of the hole.
pub(super) fn pierced(meshes: &[Mesh], outline: &[Vec2]) -> Vec<Mesh> {
    let (mut outside, hole) = punch(meshes, outline);
    for (from, to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let inward = (to - from).perp().normalize().extend(0.0);
        outside.extend(cap(&hole, inward, inward.dot(from.extend(0.0))));
    }
    outside
}

/// Cuts with the plane at `distance` along `normal`. Returns the back part, then the front part.
pub(super) fn split(meshes: &[Mesh], normal: Vec3, distance: f32) -> (Vec<Mesh>, Vec<Mesh>) {
    let height = |vertex: &Vertex| vertex.position.dot(normal) - distance;
    let cut = |mesh: &Mesh| {
        let empty = Mesh { material: mesh.material.clone(), ..Mesh::default() };
        let (mut behind, mut front) = (empty.clone(), empty);
        for corners in mesh.indices.as_chunks::<3>().0 {
            let triangle = corners.map(|i| vertex(mesh, i as usize));
            add(&mut behind, &clip(&triangle, |point| -height(point) - f32::MIN_POSITIVE), mesh);
            add(&mut front, &clip(&triangle, height), mesh);
        }
        (behind, front)
    };
    meshes.iter().map(cut).unzip()
}

/// Cuts a solid off at a plane. The front part is flattened onto the plane, which closes the cut.
pub(super) fn shortened(meshes: &[Mesh], normal: Vec3, distance: f32) -> Vec<Mesh> {
    let (mut kept, front) = split(meshes, normal, distance);
    for mut mesh in front {
        for position in &mut mesh.positions {
            *position -= normal * (position.dot(normal) - distance);
        }
        let faces_out = |corners: &&[u32; 3]| {
            let [a, b, c] = corners.map(|i| mesh.positions[i as usize]);
            (b - a).cross(c - a).dot(normal) > distance * distance * 1e-6
        };
        let lid = mesh.indices.as_chunks::<3>().0.iter().filter(faces_out);
        kept.push(mesh.with_triangles(&Vec::from_iter(lid.flatten().copied())));
    }
    kept
}

fn vertex(mesh: &Mesh, i: usize) -> Vertex {
    Vertex {
        position: mesh.positions[i],
        normal: mesh.normals[i],
        uvs: std::array::from_fn(|set| mesh.uv_set(set).get(i).copied().unwrap_or_default()),
        color: mesh.colors.get(i).copied().unwrap_or_default(),
    }
}

/// The part of a polygon where `height` is not negative.
fn clip(polygon: &[Vertex], height: impl Fn(&Vertex) -> f32) -> Vec<Vertex> {
    let mut kept = Vec::new();
    for (a, b) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (here, there) = (height(a), height(b));
        if here >= 0.0 {
            kept.push(*a);
        }
        if (here >= 0.0) != (there >= 0.0) {
            let t = here / (here - there);
            kept.push(Vertex {
                position: a.position.lerp(b.position, t),
                normal: a.normal.lerp(b.normal, t).normalize_or(a.normal),
                uvs: std::array::from_fn(|set| a.uvs[set].lerp(b.uvs[set], t)),
                color: a.color.lerp(b.color, t),
            });
        }
    }
    kept
}

/// Adds a convex polygon, with the attributes that `source` has.
fn add(mesh: &mut Mesh, polygon: &[Vertex], source: &Mesh) {
    if polygon.len() < 3 {
        return;
    }
    let first = mesh.positions.len() as u32;
    mesh.more_uvs.resize(source.more_uvs.len(), Vec::new());
    for vertex in polygon {
        mesh.positions.push(vertex.position);
        mesh.normals.push(vertex.normal);
        mesh.uvs.extend((!source.uvs.is_empty()).then_some(vertex.uvs[0]));
        for (set, &uv) in mesh.more_uvs.iter_mut().zip(&vertex.uvs[1..]) {
            set.push(uv);
        }
        mesh.colors.extend((!source.colors.is_empty()).then_some(vertex.color));
    }
    mesh.indices.extend((2..polygon.len() as u32).flat_map(|i| [first, first + i - 1, first + i]));
}

/// Removes the faces that lie in the floor's plane, where they would z-fight with it.
pub(super) fn without_ground(meshes: Vec<Mesh>, cell_size: f32) -> Vec<Mesh> {
    filtered(meshes, |corner| corner.y.abs() > cell_size * 1e-4)
}

/// Removes a tile's faces on the sides of its cell, where they would z-fight with the next tile's.
pub(super) fn without_cell_sides(meshes: Vec<Mesh>, cell_size: f32) -> Vec<Mesh> {
    let inside = cell_size * 0.4995;
    let sides = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].into_iter();
    sides.fold(meshes, |meshes, outward| filtered(meshes, |corner| corner.dot(outward) < inside))
}

/// Keeps only the triangles that have a corner for which `keep` is true.
pub(super) fn filtered(meshes: Vec<Mesh>, keep: impl Fn(Vec3) -> bool) -> Vec<Mesh> {
    let filter = |mesh: Mesh| {
        let triangles = mesh.indices.chunks_exact(3);
        let kept =
            triangles.filter(|corners| corners.iter().any(|&i| keep(mesh.positions[i as usize])));
        mesh.with_triangles(&kept.flatten().copied().collect::<Vec<_>>())
    };
    meshes.into_iter().map(filter).filter(|mesh| !mesh.indices.is_empty()).collect()
}

/// The connected components of a mesh. Vertices at the same position count as connected.
pub(super) fn islands(mesh: &Mesh) -> Vec<Mesh> {
    let mut joined = UnionFind::new(mesh.positions.len());
    let mut first_at = HashMap::new();
    for (i, position) in (0u32..).zip(&mesh.positions) {
        joined
            .union(i, *first_at.entry((position + 0.0).to_array().map(f32::to_bits)).or_insert(i));
    }
    let triangles = mesh.indices.as_chunks::<3>().0;
    for &[a, b, c] in triangles {
        joined.union(a, b);
        joined.union(a, c);
    }
    let mut islands = BTreeMap::<u32, Vec<u32>>::new();
    for corners in triangles {
        islands.entry(joined.find_mut(corners[0])).or_default().extend(corners);
    }
    islands.values().map(|indices| mesh.with_triangles(indices)).collect()
}

/// The convex hull, anticlockwise.
pub(super) fn hull(mut points: Vec<Vec2>) -> Vec<Vec2> {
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

/// A face toward `normal` that covers all the vertices in the plane at `distance` along it. It
/// takes its colour from one of those vertices.
pub(super) fn cap(meshes: &[Mesh], normal: Vec3, distance: f32) -> Option<Mesh> {
    let points = meshes.iter().flat_map(|mesh| mesh.positions.iter().copied());
    let epsilon = Bounds::around(points.clone())?.size().length() * 1e-4;
    let in_plane = |point: &Vec3| (point.dot(normal) - distance).abs() < epsilon;
    let count = |mesh: &&Mesh| mesh.positions.iter().copied().filter(in_plane).count();
    let source = meshes.iter().max_by_key(count)?;
    let template = vertex(source, source.positions.iter().position(in_plane)?);
    let u = normal.any_orthonormal_vector();
    let v = normal.cross(u);
    let points = points.filter(in_plane);
    let outline = hull(points.map(|point| Vec2::new(point.dot(u), point.dot(v))).collect());
    let mut corners = vec![template; outline.len()];
    for (corner, at) in corners.iter_mut().zip(outline) {
        (corner.position, corner.normal) = (u * at.x + v * at.y + normal * distance, normal);
    }
    let mut mesh = Mesh { material: source.material.clone(), ..Mesh::default() };
    add(&mut mesh, &corners, source);
    Some(mesh).filter(|mesh| !mesh.indices.is_empty())
}

/// Repairs a mesh that lost one triangle of each quad, which shows as mostly unshared edges. The
/// fourth corner of each quad still exists in a neighbouring face.
pub(super) fn with_whole_quads(mut mesh: Mesh) -> Mesh {
    /// Beyond this many triangles the search would be slow.
    const MAX_TRIANGLES: usize = 2000;
    /// How far the fourth corner may be from a parallelogram's, and from the triangle's plane, as
    /// fractions of the diagonal.
    const MAX_SKEW: f32 = 0.3;
    const MAX_WARP: f32 = 0.04;
    let key = |a: Vec3, b: Vec3| [a, b].map(|end| (end + 0.0).to_array().map(f32::to_bits));
    let edges: HashSet<_> =
        mesh.triangles().flat_map(|[a, b, c]| [key(a, b), key(b, c), key(c, a)]).collect();
    let loose = edges.iter().filter(|&&[a, b]| !edges.contains(&[b, a])).count();
    if mesh.indices.len() / 3 > MAX_TRIANGLES || loose * 2 < edges.len() {
        return mesh;
    }
    let source = mesh.clone();
    for &[i, j, k] in source.indices.as_chunks::<3>().0 {
        let fourths = [[i, j, k], [j, k, i], [k, i, j]].into_iter().filter_map(|corners| {
            let [a, b, c] = corners.map(|i| vertex(&source, i as usize));
            let (from, to) = (a.position, b.position);
            let (normal, length) =
                ((to - from).cross(c.position - from).try_normalize()?, from.distance(to));
            let wanted = from + to - c.position;
            let beyond =
                |point: Vec3| (to - from).cross(point - from).dot(normal) < -length * length * 0.01;
            let in_plane = |point: Vec3| (point - from).dot(normal).abs() < length * MAX_WARP;
            let points = source.positions.iter().filter(|&&point| in_plane(point) && beyond(point));
            let errors = points.map(|&point| (point.distance(wanted) / length, point));
            let (off, position) = errors.min_by(|a, b| a.0.total_cmp(&b.0))?;
            (off < MAX_SKEW && !edges.contains(&key(to, from)))
                .then_some((off, [b, a, Vertex { position, ..a }]))
        });
        if let Some((_, half)) = fourths.min_by(|a, b| a.0.total_cmp(&b.0)) {
            add(&mut mesh, &half, &source);
        }
    }
    mesh
}
