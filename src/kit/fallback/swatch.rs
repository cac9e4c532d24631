//! Lets generated pieces wear a kit's own textures. A swatch is a flat patch of one of its models.
//! Every generated face is mapped within that patch, so it works for a texture atlas too.

use std::sync::Arc;

use glam::{Affine2, Mat2, Vec2, Vec3, Vec3Swizzles, Vec4};

use crate::kit::fit::first_max;
use crate::kit::{Alpha, Bounds, Material, Mesh};

/// A material of the kit, and a rectangle of a model on which it is known to look right.
#[derive(Clone)]
pub(super) struct Swatch {
    pub material: Arc<Material>,
    /// The size of the rectangle, in metres.
    size: Vec2,
    /// From metres off the rectangle's middle to the base colour's texture coordinates.
    to_uv: Affine2,
    vertex_color: Option<Vec4>,
}

impl Swatch {
    /// The patch around the largest triangle of `meshes` whose normal passes `is_wanted`.
    pub fn of<'a>(
        meshes: impl IntoIterator<Item = &'a Mesh>,
        is_wanted: impl Fn(Vec3) -> bool,
    ) -> Option<Self> {
        /// Texture coordinates that differ by less than this belong to one mapping.
        const SAME_UV: f32 = 2e-3;
        let is_plain =
            |mesh: &&Mesh| mesh.material.alpha == Alpha::Opaque && mesh.more_uvs.is_empty();
        let faces = meshes.into_iter().filter(is_plain).flat_map(|mesh| {
            let triangles = mesh.indices.as_chunks::<3>().0.iter().zip(mesh.triangles());
            triangles.map(move |(indices, [a, b, c])| (mesh, indices, (b - a).cross(c - a)))
        });
        let faces = faces.filter(|(.., normal)| normal.try_normalize().is_some_and(&is_wanted));
        let (mesh, indices, normal) = first_max(faces, |(.., normal)| normal.length())?;

        let flat = |index: u32| projected(mesh.positions[index as usize], normal);
        let uv = |index: u32| mesh.uvs.get(index as usize).copied().unwrap_or_default();
        let edges = |[a, b, c]: [Vec2; 3]| Mat2::from_cols(b - a, c - a);
        let slope = edges(indices.map(uv)) * edges(indices.map(flat)).inverse();
        let uv_at = |point: Vec2| uv(indices[0]) + slope * (point - flat(indices[0]));
        let agrees = |&index: &u32| uv_at(flat(index)).distance(uv(index)) < SAME_UV;
        let triangles = mesh.indices.as_chunks::<3>().0.iter();
        let patch = triangles.filter(|corners| corners.iter().all(agrees)).flatten();
        let patch = Bounds::around(patch.map(|&index| flat(index).extend(0.0)))?;
        Some(Self {
            material: mesh.material.clone(),
            size: patch.size().xy(),
            to_uv: Affine2::from_mat2_translation(slope, uv_at(patch.center().xy())),
            vertex_color: mesh.colors.get(indices[0] as usize).copied(),
        })
    }

    /// The same patch in a copy of the material, whose colour is multiplied by `factor`.
    pub fn shaded(&self, factor: f32) -> Self {
        let base_color = self.material.base_color * Vec3::splat(factor).extend(1.0);
        let material = Material { base_color, double_sided: false, ..(*self.material).clone() };
        Self { material: material.into(), ..self.clone() }
    }

    /// Whether it is a picture of something, such as bricks, and not one colour of a palette.
    pub fn is_textured(&self) -> bool {
        /// The fewest pixels across a picture, each way.
        const MIN_PIXELS: f32 = 12.0;
        self.material.base_color_texture.as_ref().is_some_and(|texture| {
            let pixels = Vec2::new(texture.width as f32, texture.height as f32);
            let area =
                self.to_uv.matrix2.determinant().abs() * (self.size * pixels).element_product();
            area > MIN_PIXELS * MIN_PIXELS
        })
    }

    /// Gives texture coordinates to a faceted mesh, by box projection. The texture keeps its scale
    /// unless the mesh is larger than the patch.
    pub fn map_onto(&self, mesh: &mut Mesh) {
        /// The edges of the patch are avoided, since they blend with what is beyond them.
        const USED: f32 = 0.96;
        let bounds = Bounds::around(mesh.positions.iter().copied()).unwrap_or_default();
        let uv = |(&position, &normal): (&Vec3, &Vec3)| {
            let scale = (self.size * USED / projected(bounds.size(), normal)).min(Vec2::ONE);
            self.to_uv.transform_point2(projected(position - bounds.center(), normal) * scale)
        };
        mesh.uvs = mesh.positions.iter().zip(&mesh.normals).map(uv).collect();
        mesh.colors = self.vertex_color.map_or(Vec::new(), |color| vec![color; mesh.uvs.len()]);
    }
}

/// The two coordinates of `point` in the axis plane that `normal` is nearest to facing.
fn projected(point: Vec3, normal: Vec3) -> Vec2 {
    match normal.abs().max_position() {
        0 => point.zy(),
        1 => point.xz(),
        _ => point.xy(),
    }
}
