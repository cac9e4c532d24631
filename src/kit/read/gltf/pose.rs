//! Transforms a node's meshes into the file's space: by the node's transform, once for each of its
//! instances, or by the joints of its skin.

use std::collections::BTreeMap;

use glam::{Affine3A, Mat3, Mat4, Quat, Vec3, Vec4};
use gltf::json::mesh::{Primitive, Semantic};
use gltf::json::{self, Accessor, Index};

use super::document::INSTANCING;
use super::tree::{SceneNode, local_transform};
use super::{File, Problem};
use crate::kit::Mesh;
use crate::kit::read::geometry::{are_near_origin, moved};

/// Each set has four joints for a vertex. Exporters write one or two.
const JOINT_SETS: u32 = 2;

/// From each node's space to the file's, by the node's index.
pub(super) type Transforms = BTreeMap<usize, Affine3A>;

impl SceneNode<'_> {
    /// The attributes of its instances, if it has any.
    pub fn instancing(&self) -> impl Iterator<Item = (&str, Index<Accessor>)> {
        let extension = self.node.extensions.as_ref().and_then(|all| all.others.get(INSTANCING));
        let attributes = extension.and_then(|json| json["attributes"].as_object());
        attributes.into_iter().flatten().filter_map(|(name, index)| {
            Some((name.as_str(), Index::new(index.as_u64()?.try_into().ok()?)))
        })
    }
}

impl File<'_> {
    /// What a node draws, in the file's space.
    pub(super) fn meshes(
        &self,
        placed: &SceneNode,
        all: &Transforms,
    ) -> Result<Vec<Mesh>, Problem> {
        let Some(source) = placed.mesh else { return Ok(Vec::new()) };
        let joints = placed.node.skin.map(|skin| self.joints(skin, all)).transpose()?;
        let instances = self.instances(placed)?;
        let mut meshes = Vec::new();
        for primitive in &source.primitives {
            let skin = joints.as_ref().map(|joints| self.skin(primitive, joints)).transpose()?;
            let skin = skin.unwrap_or_default();
            let Some(mesh) = self.primitive(primitive, &skin)? else { continue };
            // glTF says that a skinned mesh ignores its own node's transform.
            let transform = if skin.is_empty() { placed.transform() } else { Affine3A::IDENTITY };
            let copies = instances.iter().filter_map(|&copy| moved(mesh.clone(), transform * copy));
            meshes.extend(copies.reduce(|mut all, copy| {
                all.append(copy);
                all
            }));
        }
        if !are_near_origin(&meshes) {
            let index = placed.index;
            return Err(format!("node {index} has positions that are huge, or not numbers"));
        }
        Ok(meshes)
    }

    /// The transform of each copy within its node. A plain node has one.
    fn instances(&self, placed: &SceneNode) -> Result<Vec<Affine3A>, Problem> {
        let values = |wanted: &str| match placed.instancing().find(|(name, _)| *name == wanted) {
            Some((_, index)) => self.floats::<4>(index),
            None => Ok(Vec::new()),
        };
        let (moves, turns, scales) =
            (values("TRANSLATION")?, values("ROTATION")?, values("SCALE")?);
        let instance = |i: usize| {
            Affine3A::from_scale_rotation_translation(
                scales.get(i).map_or(Vec3::ONE, |scale| Vec3::from_slice(scale)),
                turns.get(i).map_or(Quat::IDENTITY, |&turn| Quat::from_array(turn).normalize()),
                moves.get(i).map_or(Vec3::ZERO, |to| Vec3::from_slice(to)),
            )
        };
        Ok((0..moves.len().max(turns.len()).max(scales.len()).max(1)).map(instance).collect())
    }

    /// How each joint of a skin moves the vertices that are bound to it.
    fn joints(&self, skin: Index<json::Skin>, all: &Transforms) -> Result<Vec<Mat4>, Problem> {
        let skin = self.document.get("skin", skin)?;
        let unbind =
            skin.inverse_bind_matrices.map(|index| self.floats::<16>(index)).transpose()?;
        let unbind = unbind.unwrap_or_default();
        let joint = |(i, &index): (usize, &Index<json::Node>)| {
            let loose = local_transform(self.document.get("node", index)?);
            let transform = Mat4::from(*all.get(&index.value()).unwrap_or(&loose));
            Ok(transform * unbind.get(i).map_or(Mat4::IDENTITY, Mat4::from_cols_array))
        };
        skin.joints.iter().enumerate().map(joint).collect()
    }

    /// The transform of each vertex. Empty if they are bound to no joints.
    fn skin(&self, primitive: &Primitive, joints: &[Mat4]) -> Result<Vec<Affine3A>, Problem> {
        let mut sums: Vec<(Mat4, f32)> = Vec::new();
        for set in 0..JOINT_SETS {
            let bound: Vec<Vec4> = self.attribute(primitive, Semantic::Joints(set))?;
            let weights: Vec<Vec4> = self.attribute(primitive, Semantic::Weights(set))?;
            sums.resize(sums.len().max(bound.len()), (Mat4::ZERO, 0.0));
            for ((sum, total), (bound, weights)) in sums.iter_mut().zip(bound.iter().zip(weights)) {
                for i in (0..4).filter(|&i| weights[i] > 0.0) {
                    let joint = joints.get(bound[i] as usize);
                    *sum += *joint.ok_or("a vertex uses a joint that its skin lacks")? * weights[i];
                    *total += weights[i];
                }
            }
        }
        let mean = |(sum, total): (Mat4, f32)| match total > 0.0 {
            true => Affine3A::from_mat4(sum / total),
            false => Affine3A::IDENTITY,
        };
        Ok(sums.into_iter().map(mean).collect())
    }
}

/// Applies skinning: moves each vertex by its own transform.
pub(super) fn apply_skin(mesh: &mut Mesh, skin: &[Affine3A]) {
    for (position, transform) in mesh.positions.iter_mut().zip(skin) {
        *position = transform.transform_point3(*position);
    }
    for (normal, transform) in mesh.normals.iter_mut().zip(skin) {
        *normal =
            (Mat3::from(transform.matrix3).inverse().transpose() * *normal).normalize_or(Vec3::Y);
    }
}
