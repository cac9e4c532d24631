//! Models: a whole glTF file, or one named node of it with all that hangs below.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use glam::Vec3;

use super::Mesh;
use super::shape::Shape;

/// Names a model that a piece can be made from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct ModelId {
    /// Its file, relative to the kit's root.
    pub file: String,
    /// Its node, if it is not the whole file.
    pub node: Option<String>,
}

impl ModelId {
    /// The node's name, or the file's without its folder and extensions.
    pub fn name(&self) -> &str {
        self.node.as_deref().unwrap_or_else(|| {
            let mut name = self.file.rsplit('/').next().unwrap_or_default();
            while let Some((stem, end)) = name.rsplit_once('.')
                && ["glb", "gltf"].iter().any(|known| end.eq_ignore_ascii_case(known))
            {
                name = stem;
            }
            name
        })
    }
}

impl fmt::Display for ModelId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.node {
            Some(node) => write!(f, "{}, node {node}", self.file),
            None => f.write_str(&self.file),
        }
    }
}

/// One node of a file, in the file's space.
pub(super) struct Node {
    pub name: String,
    pub pivot: Vec3,
    pub meshes: Vec<Mesh>,
    /// How many of the nodes that follow it hang below it.
    pub descendants: usize,
}

#[derive(Clone)]
pub(super) struct Model {
    pub id: ModelId,
    file: Arc<[Node]>,
    range: Range<usize>,
}

impl Model {
    pub fn whole(file: &str, nodes: Arc<[Node]>) -> Self {
        Self { id: ModelId { file: file.into(), node: None }, range: 0..nodes.len(), file: nodes }
    }

    pub fn nodes(&self) -> &[Node] {
        &self.file[self.range.clone()]
    }

    pub fn meshes(&self) -> impl Iterator<Item = &Mesh> {
        self.nodes().iter().flat_map(|node| &node.meshes)
    }

    pub fn shape(&self) -> Shape {
        Shape::of(self.meshes())
    }

    /// Whether `node` is one of its own.
    pub fn holds(&self, node: &Node) -> bool {
        self.nodes().as_ptr_range().contains(&std::ptr::from_ref(node))
    }

    /// The node of this name that has triangles: within this model, or else elsewhere in its file.
    pub fn node(&self, name: &str) -> Result<Self, String> {
        let places = self.range.clone().chain(0..self.file.len());
        let named = places.filter(|&place| self.file[place].name == name);
        named.map(|place| self.at(place)).find(|node| node.meshes().next().is_some()).ok_or_else(
            || {
                let solid = self.file.iter().filter(|node| !node.meshes.is_empty());
                let names: Vec<_> = solid.map(|node| node.name.as_str()).take(20).collect();
                format!(
                    "it has no `node` called \"{name}\" with triangles; it has: {}",
                    names.join(", ")
                )
            },
        )
    }

    /// The models one level down that have triangles. None if its own top node has any.
    pub fn children(&self) -> Vec<Self> {
        let mut place = self.range.start;
        if self.id.node.is_some() {
            if !self.file[place].meshes.is_empty() {
                return Vec::new();
            }
            place += 1;
        }
        let mut children = Vec::new();
        while place < self.range.end {
            children.push(self.at(place));
            place += 1 + self.file[place].descendants;
        }
        children.retain(|child| child.meshes().next().is_some());
        children
    }

    fn at(&self, place: usize) -> Self {
        let node = &self.file[place];
        Self {
            id: ModelId { file: self.id.file.clone(), node: Some(node.name.clone()) },
            file: self.file.clone(),
            range: place..place + 1 + node.descendants,
        }
    }
}
