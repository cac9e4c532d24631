//! Triangles, materials and textures, as read once from a kit's glTF files.

use std::sync::Arc;

use glam::{Affine3A, Mat3, Vec2, Vec3, Vec4};

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    /// The corner with the least coordinates.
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
    pub fn union(self, other: Self) -> Self {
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
    pub fn transformed(self, transform: Affine3A) -> Self {
        Self::around(self.corners().map(|corner| transform.transform_point3(corner)))
            .unwrap_or(self)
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
    /// Each vertex's linear RGBA colour; or empty.
    pub colors: Vec<Vec4>,
    /// Three vertex numbers for each triangle.
    pub indices: Vec<u32>,
    /// Its material. Equal materials of one kit are one allocation.
    pub material: Arc<Material>,
}

impl Mesh {
    /// The corners of each triangle.
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.indices
            .as_chunks::<3>()
            .0
            .iter()
            .map(|corners| corners.map(|i| self.positions[i as usize]))
    }

    /// Moves every vertex. A mirroring transform keeps front faces in front.
    pub(crate) fn transform(&mut self, transform: Affine3A) {
        let linear = Mat3::from(transform.matrix3);
        let for_normals = linear.inverse().transpose();
        self.positions.iter_mut().for_each(|p| *p = transform.transform_point3(*p));
        self.normals.iter_mut().for_each(|n| *n = (for_normals * *n).normalize_or(Vec3::Y));
        if linear.determinant() < 0.0 {
            self.indices.chunks_exact_mut(3).for_each(|corners| corners.swap(1, 2));
        }
    }

    /// Only these triangles, and only the vertices that they use.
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

    fn with_vertices(&self, vertices: &[u32]) -> Self {
        fn pick<T: Copy>(values: &[T], vertices: &[u32]) -> Vec<T> {
            vertices.iter().filter_map(|&i| values.get(i as usize).copied()).collect()
        }
        Self {
            positions: pick(&self.positions, vertices),
            normals: pick(&self.normals, vertices),
            uvs: pick(&self.uvs, vertices),
            colors: pick(&self.colors, vertices),
            indices: Vec::new(),
            material: self.material.clone(),
        }
    }

    /// `meshes` after `transform`, as one mesh for each material.
    pub(crate) fn merged(meshes: impl IntoIterator<Item = Self>, transform: Affine3A) -> Vec<Self> {
        let mut merged: Vec<Self> = Vec::new();
        for mesh in meshes.into_iter().filter(|mesh| !mesh.indices.is_empty()) {
            match merged.iter_mut().find(|other| Arc::ptr_eq(&other.material, &mesh.material)) {
                Some(other) => other.append(mesh),
                None => merged.push(mesh),
            }
        }
        merged.iter_mut().for_each(|mesh| mesh.transform(transform));
        merged
    }

    fn append(&mut self, other: Self) {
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
        join(&mut self.colors, other.colors, counts, Vec4::ONE);
    }
}

/// A glTF metallic-roughness material. Colours are linear.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// Its name in the file.
    pub name: String,
    /// Multiplies the base colour texture and the vertex colours.
    pub base_color: Vec4,
    /// The base colour, in sRGB.
    pub base_color_texture: Option<Arc<Texture>>,
    /// From 0 for stone to 1 for metal.
    pub metallic: f32,
    /// From 0 for a mirror to 1 for chalk.
    pub roughness: f32,
    /// Roughness in green, and metalness in blue.
    pub metallic_roughness_texture: Option<Arc<Texture>>,
    /// A tangent-space normal map.
    pub normal_texture: Option<Arc<Texture>>,
    /// Ambient occlusion, in red.
    pub occlusion_texture: Option<Arc<Texture>>,
    /// The light that it gives off, with its strength multiplied in.
    pub emissive: Vec3,
    /// Multiplies `emissive`; in sRGB.
    pub emissive_texture: Option<Arc<Texture>>,
    /// What its alpha means.
    pub alpha: Alpha,
    /// Whether back faces are drawn.
    pub double_sided: bool,
    /// Whether it ignores lights.
    pub unlit: bool,
}

impl Default for Material {
    /// Matt white.
    fn default() -> Self {
        Self {
            name: String::new(),
            base_color: Vec4::ONE,
            base_color_texture: None,
            metallic: 0.0,
            roughness: 0.9,
            metallic_roughness_texture: None,
            normal_texture: None,
            occlusion_texture: None,
            emissive: Vec3::ZERO,
            emissive_texture: None,
            alpha: Alpha::Opaque,
            double_sided: false,
            unlit: false,
        }
    }
}

/// What a material's alpha means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alpha {
    /// Nothing.
    Opaque,
    /// Less than this much is a hole.
    Mask(f32),
    /// How much it hides what is behind it.
    Blend,
}

/// An image and how to sample it. Equal textures of one kit are one allocation.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Texture {
    /// The PNG or JPEG file, as the kit has it.
    pub encoded: Vec<u8>,
    /// Its width in pixels.
    pub width: u32,
    /// Its height in pixels.
    pub height: u32,
    /// Its pixels, row by row, four bytes each.
    pub rgba: Vec<u8>,
    /// Whether it is magnified without smoothing.
    pub nearest: bool,
    /// What lies past its edges, along U and along V.
    pub wrap: [Wrap; 2],
}

/// What lies past the edge of a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrap {
    /// The texture again.
    Repeat,
    /// Its mirror image.
    Mirror,
    /// Its last pixel.
    Clamp,
}
