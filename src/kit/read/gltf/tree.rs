//! Flattens the node tree of a file's scene, with each node's transform, from the JSON alone.

use std::collections::BTreeSet;

use glam::{Affine3A, Mat4, Quat, Vec3};
use gltf::json::{self, Index};

use super::Problem;
use super::document::Document;
use crate::kit::limits::MAX_DEPTH;
use crate::kit::read::node_names::{Detail, UniqueNames};

/// A node of the scene.
pub(super) struct SceneNode<'a> {
    pub index: usize,
    pub node: &'a json::Node,
    /// Unique in its file.
    pub name: String,
    /// From its parent's space to the file's.
    pub parent: Affine3A,
    /// `None` for collision meshes and for LODs other than the finest.
    pub mesh: Option<&'a json::Mesh>,
    detail: Detail,
    pub descendants: usize,
}

impl SceneNode<'_> {
    /// From its own space to the file's.
    pub fn transform(&self) -> Affine3A {
        self.parent * local_transform(self.node)
    }
}

impl Document {
    /// The nodes of the scene that is read, in depth-first order.
    pub fn tree(&self) -> Result<Vec<SceneNode<'_>>, Problem> {
        let mut walk = Walk {
            document: self,
            placed: Vec::new(),
            seen: BTreeSet::new(),
            names: UniqueNames::default(),
        };
        for top in self.top_nodes()? {
            walk.visit(top, Affine3A::IDENTITY, 0, Detail::FULL)?;
        }
        let meshes = walk.placed.iter().filter(|placed| placed.mesh.is_some());
        let drawn = Detail::drawn(meshes.map(|placed| placed.detail));
        for placed in &mut walk.placed {
            placed.mesh.take_if(|_| placed.detail != drawn);
        }
        Ok(walk.placed)
    }

    fn top_nodes(&self) -> Result<Vec<Index<json::Node>>, Problem> {
        let stated = self.root.scene.map(|index| self.get("scene", index)).transpose()?;
        let mut scenes = stated.into_iter().chain(&self.root.scenes);
        if !self.root.scenes.is_empty() {
            let scene = scenes.find(|scene| !scene.nodes.is_empty());
            return Ok(scene.map(|scene| scene.nodes.clone()).unwrap_or_default());
        }
        let children = self.root.nodes.iter().flat_map(|node| node.children.iter().flatten());
        let children: BTreeSet<_> = children.map(Index::value).collect();
        let tops = (0..self.root.nodes.len()).filter(|index| !children.contains(index));
        Ok(tops.map(|index| Index::new(index as u32)).collect())
    }

    /// A warning, if other scenes have meshes that `tree` lacks.
    pub fn other_scenes(&self, tree: &[SceneNode]) -> Option<String> {
        let read: BTreeSet<_> = tree.iter().map(|placed| placed.index).collect();
        let mut nodes = self.root.nodes.iter().enumerate();
        let (index, lost) =
            nodes.find(|(index, node)| node.mesh.is_some() && !read.contains(index))?;
        let name = lost.name.clone().unwrap_or_else(|| format!("node {index}"));
        (self.root.scenes.len() > 1).then(|| {
            format!(
                "only one of its {} scenes is read, which leaves out {name}; put all that belongs \
                 to the kit in one scene, or export each scene as a file",
                self.root.scenes.len()
            )
        })
    }
}

/// A walk down the node tree.
struct Walk<'a> {
    document: &'a Document,
    placed: Vec<SceneNode<'a>>,
    seen: BTreeSet<usize>,
    names: UniqueNames,
}

impl Walk<'_> {
    fn visit(
        &mut self,
        index: Index<json::Node>,
        parent: Affine3A,
        depth: usize,
        parent_detail: Detail,
    ) -> Result<(), Problem> {
        let node = self.document.get("node", index)?;
        if !self.seen.insert(index.value()) {
            return Err(format!("node {index} is in a cycle or has two parents; export it again"));
        }
        if depth == MAX_DEPTH {
            return Err(format!("its nodes are nested over the limit of {MAX_DEPTH} deep"));
        }
        let mesh = node.mesh.map(|index| self.document.get("mesh", index)).transpose()?;
        let name = node.name.clone().or_else(|| mesh?.name.clone()).unwrap_or_default();
        let detail = parent_detail.max(Detail::of(&name));
        let name = self.names.claim(name, index.value());
        let place = self.placed.len();
        self.placed.push(SceneNode {
            index: index.value(),
            node,
            name,
            parent,
            mesh,
            detail,
            descendants: 0,
        });
        let transform = self.placed[place].transform();
        for &child in node.children.iter().flatten() {
            self.visit(child, transform, depth + 1, detail)?;
        }
        self.placed[place].descendants = self.placed.len() - place - 1;
        Ok(())
    }
}

pub(super) fn local_transform(node: &json::Node) -> Affine3A {
    match &node.matrix {
        Some(matrix) => Affine3A::from_mat4(Mat4::from_cols_array(matrix)),
        None => Affine3A::from_scale_rotation_translation(
            node.scale.map_or(Vec3::ONE, Vec3::from),
            node.rotation.map_or(Quat::IDENTITY, |turn| Quat::from_array(turn.0).normalize()),
            node.translation.map_or(Vec3::ZERO, Vec3::from),
        ),
    }
}
