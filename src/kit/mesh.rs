//! Triangles, as read once from a kit's files.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine3A, Mat3, Vec2, Vec3, Vec4};

use super::Material;

/// An axis-aligned bounding box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    /// The corner with the smallest coordinates.
    pub min: Vec3,
    /// The corner with the greatest coordinates.
    pub max: Vec3,
}

impl Bounds {
    /// The smallest box that holds `points`, if there are any.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    /// The smallest box that holds both.
    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Its middle.
    pub fn center(self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    /// Its extent along each axis.
    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    /// Its eight corners.
    pub fn corners(self) -> [Vec3; 8] {
        std::array::from_fn(|i| {
            Vec3::select([1, 2, 4].map(|bit| i & bit != 0).into(), self.max, self.min)
        })
    }

    /// The smallest box that holds this one after `transform`.
    #[inline]
    pub fn transformed(self, transform: Affine3A) -> Self {
        let reach = |axis: usize| {
            let [a, b] = [self.min, self.max].map(|end| transform.matrix3.col(axis) * end[axis]);
            (a.min(b), a.max(b))
        };
        let (x, y, z, at) = (reach(0), reach(1), reach(2), transform.translation);
        Self { min: (x.0 + y.0 + z.0 + at).into(), max: (x.1 + y.1 + z.1 + at).into() }
    }
}

/// Triangles of one material. Front faces wind anticlockwise.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// Each vertex's position.
    pub positions: Vec<Vec3>,
    /// Each vertex's unit normal.
    pub normals: Vec<Vec3>,
    /// Each vertex's texture coordinates, with any texture transform applied; or empty.
    pub uvs: Vec<Vec2>,
    /// Extra UV sets, for textures that are mapped differently from the base colour. See
    /// [`Material::uv_set`].
    pub more_uvs: Vec<Vec<Vec2>>,
    /// Each vertex's linear RGBA colour; or empty.
    pub colors: Vec<Vec4>,
    /// Three vertex indices for each triangle.
    pub indices: Vec<u32>,
    /// Its material. Equal materials in one kit share one `Arc`.
    pub material: Arc<Material>,
}

impl Mesh {
    /// The corners of each triangle.
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        let triangles = self.indices.as_chunks::<3>().0.iter();
        triangles.map(|corners| corners.map(|i| self.positions[i as usize]))
    }

    /// One set of texture coordinates: `uvs` for 0, then those of `more_uvs`. It may be empty.
    pub fn uv_set(&self, set: usize) -> &[Vec2] {
        set.checked_sub(1).and_then(|more| self.more_uvs.get(more)).unwrap_or(&self.uvs)
    }

    /// Transforms every vertex. A mirroring transform also reverses the winding.
    pub(crate) fn transform(&mut self, transform: Affine3A) {
        let linear = Mat3::from(transform.matrix3);
        let for_normals = linear.inverse().transpose();
        for position in &mut self.positions {
            *position = transform.transform_point3(*position);
        }
        for normal in &mut self.normals {
            *normal = (for_normals * *normal).normalize_or(Vec3::Y);
        }
        if linear.determinant() < 0.0 {
            for corners in self.indices.chunks_exact_mut(3) {
                corners.swap(1, 2);
            }
        }
    }

    /// A copy with only these triangles, and only the vertices that they use.
    pub(crate) fn with_triangles(&self, indices: &[u32]) -> Self {
        let mut used = indices.to_vec();
        used.sort_unstable();
        used.dedup();
        let renumber = |old| used.partition_point(|used| used < old) as u32;
        Self { indices: indices.iter().map(renumber).collect(), ..self.with_vertices(&used) }
    }

    /// The same triangles, each with its own vertices and a flat normal.
    pub(crate) fn faceted(&self) -> Self {
        let normal = |[a, b, c]: [Vec3; 3]| [(b - a).cross(c - a).normalize_or(Vec3::Y); 3];
        Self {
            normals: self.triangles().flat_map(normal).collect(),
            indices: (0..self.indices.len() as u32).collect(),
            ..self.with_vertices(&self.indices)
        }
    }

    /// The same triangles, with one vertex for all that are equal.
    pub(crate) fn welded(&self) -> Self {
        let mut first_of = HashMap::<_, _, foldhash::fast::FixedState>::default();
        let firsts = Vec::from_iter((0..self.positions.len()).map(|nth| {
            let uv = self.uvs.get(nth).copied().unwrap_or_default();
            let color = self.colors.get(nth).copied().unwrap_or_default();
            let (at, normal) = (self.positions[nth].extend(uv.x), self.normals[nth].extend(uv.y));
            let key = [at, normal, color].map(|values| values.to_array().map(f32::to_bits));
            *first_of.entry(key).or_insert(nth as u32)
        }));
        self.with_triangles(&Vec::from_iter(self.indices.iter().map(|&nth| firsts[nth as usize])))
    }

    fn with_vertices(&self, vertices: &[u32]) -> Self {
        fn pick<T: Copy>(values: &[T], vertices: &[u32]) -> Vec<T> {
            vertices.iter().filter_map(|&i| values.get(i as usize).copied()).collect()
        }
        Self {
            positions: pick(&self.positions, vertices),
            normals: pick(&self.normals, vertices),
            uvs: pick(&self.uvs, vertices),
            more_uvs: self.more_uvs.iter().map(|uvs| pick(uvs, vertices)).collect(),
            colors: pick(&self.colors, vertices),
            indices: Vec::new(),
            material: self.material.clone(),
        }
    }

    /// Merges `meshes` into one mesh for each material, and applies `transform`.
    pub(crate) fn merged(meshes: impl IntoIterator<Item = Self>, transform: Affine3A) -> Vec<Self> {
        let mut merged: Vec<Self> = Vec::new();
        for mesh in meshes.into_iter().filter(|mesh| !mesh.indices.is_empty()) {
            match merged.iter_mut().find(|other| Arc::ptr_eq(&other.material, &mesh.material)) {
                Some(other) => other.append(mesh),
                None => merged.push(mesh),
            }
        }
        for mesh in &mut merged {
            mesh.transform(transform);
        }
        merged
    }

    /// Adds the triangles of a mesh of the same material.
    pub(crate) fn append(&mut self, other: Self) {
        fn join<T: Copy>(ours: &mut Vec<T>, theirs: Vec<T>, [first, all]: [usize; 2], absent: T) {
            if !(ours.is_empty() && theirs.is_empty()) {
                ours.resize(first, absent);
                ours.extend(theirs);
                ours.resize(all, absent);
            }
        }
        let counts = [self.positions.len(), self.positions.len() + other.positions.len()];
        self.indices.extend(other.indices.iter().map(|i| i + counts[0] as u32));
        self.positions.extend(other.positions);
        self.normals.extend(other.normals);
        join(&mut self.uvs, other.uvs, counts, Vec2::ZERO);
        self.more_uvs.resize(self.more_uvs.len().max(other.more_uvs.len()), Vec::new());
        let mut theirs = other.more_uvs.into_iter();
        for ours in &mut self.more_uvs {
            join(ours, theirs.next().unwrap_or_default(), counts, Vec2::ZERO);
        }
        join(&mut self.colors, other.colors, counts, Vec4::ONE);
    }
}
