//! Converts a glTF primitive to a mesh that has normals and no duplicate triangles.

use glam::{Affine3A, Vec2, Vec3, Vec4};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;

use super::material::{MappedMaterial, Mapping};
use super::{File, Problem, pose};
use crate::kit::Mesh;
use crate::kit::read::geometry;

impl File<'_> {
    /// `None` for points and lines. `skin` has a transform for each vertex, or is empty.
    pub(super) fn primitive(
        &self,
        primitive: &Primitive,
        skin: &[Affine3A],
    ) -> Result<Option<Mesh>, Problem> {
        use Mode::{TriangleFan, TriangleStrip, Triangles};
        if !matches!(primitive.mode, Valid(Triangles | TriangleStrip | TriangleFan)) {
            return Ok(None);
        }
        let positions: Vec<Vec3> = self.attribute(primitive, Semantic::Positions)?;
        let count = positions.len();
        let corners: Vec<u32> = match primitive.indices {
            Some(index) => self.floats(index)?.into_iter().map(|[corner]| corner as u32).collect(),
            None => (0..count as u32).collect(),
        };
        let triangles = triangles(primitive, &corners);
        if count == 0 || triangles.is_empty() {
            return Ok(None);
        }
        let MappedMaterial { material, mappings } = self.material(primitive.material)?;
        let mut uv_sets = mappings.into_iter().map(|mapping| self.uvs(primitive, mapping));
        let mut mesh = Mesh {
            positions,
            normals: self.attribute(primitive, Semantic::Normals)?,
            uvs: uv_sets.next().transpose()?.unwrap_or_default(),
            more_uvs: uv_sets.collect::<Result<_, _>>()?,
            colors: self.attribute::<4, Vec4>(primitive, Semantic::Colors(0))?,
            indices: triangles.into_flattened(),
            material,
        };
        let uv_sets = || [&mesh.uvs].into_iter().chain(&mesh.more_uvs);
        let lengths = [mesh.normals.len(), mesh.colors.len(), skin.len()];
        if uv_sets().map(Vec::len).chain(lengths).any(|length| length != 0 && length != count) {
            return Err("a mesh's attributes differ in length".into());
        }
        if let Some(corner) = corners.iter().find(|&&corner| corner as usize >= count) {
            return Err(format!(
                "a triangle uses vertex {corner}, out of range of its mesh's {count}"
            ));
        }
        pose::apply_skin(&mut mesh, skin);
        geometry::tidy(mesh)
    }

    fn uvs(&self, primitive: &Primitive, mapping: Mapping) -> Result<Vec<Vec2>, Problem> {
        let uvs: Vec<Vec2> = self.attribute(primitive, Semantic::TexCoords(mapping.set))?;
        Ok(uvs.into_iter().map(|uv| mapping.transform.transform_point2(uv)).collect())
    }

    /// The values of one vertex attribute. Empty if the primitive lacks it.
    pub(super) fn attribute<const N: usize, T: From<[f32; N]>>(
        &self,
        primitive: &Primitive,
        semantic: Semantic,
    ) -> Result<Vec<T>, Problem> {
        let Some(&index) = primitive.attributes.get(&Valid(semantic)) else {
            return Ok(Vec::new());
        };
        Ok(self.floats(index)?.into_iter().map(T::from).collect())
    }
}

fn triangles(primitive: &Primitive, corners: &[u32]) -> Vec<[u32; 3]> {
    let runs = corners.array_windows().copied();
    match primitive.mode {
        Valid(Mode::Triangles) => corners.as_chunks().0.to_vec(),
        Valid(Mode::TriangleStrip) => runs
            .enumerate()
            .map(|(i, [a, b, c])| if i % 2 == 0 { [a, b, c] } else { [a, c, b] })
            .collect(),
        Valid(Mode::TriangleFan) => runs.map(|[_, b, c]| [corners[0], b, c]).collect(),
        _ => Vec::new(),
    }
}
