//! Reads FBX and OBJ files through `ufbx`, which gives both as one kind of scene.

mod animation;
mod material;
mod mesh;
mod obj;
mod search;
mod source;

use std::collections::BTreeMap;

use glam::{Affine3A, DVec3, Vec3};

use super::node_names::{Detail, UniqueNames};
use super::{FileCost, Problem, Store, check_triangles};
use crate::kit::folder::Folder;
use crate::kit::limits::MAX_IMAGE_BYTES;
use crate::kit::model::{Contents, Node};
use material::{ImageSource, Materials};
use source::Source;

/// These formats state no counts ahead of their data. So the file is parsed, within a limit on
/// memory, and its triangles are counted before any mesh is built.
pub(super) fn cost(folder: &Folder, path: &str) -> Result<FileCost, Problem> {
    let source = Source::read(folder, path)?;
    let triangles = triangles(&source.tree())?;
    let mut files: BTreeMap<_, _> = source.files.iter().cloned().collect();
    for image in source.scene.materials.iter().flat_map(|material| source.images(material)) {
        if let ImageSource::File(file) | ImageSource::Guessed(file) = image.source
            && let Ok((_, bytes)) = folder.open(&file, MAX_IMAGE_BYTES)
        {
            files.insert(file, bytes);
        }
    }
    Ok(FileCost { triangles, files })
}

pub(super) fn contents(folder: &Folder, store: &Store, path: &str) -> Result<Contents, Problem> {
    let source = Source::read(folder, path)?;
    let tree = source.tree();
    triangles(&tree)?;
    let (mut materials, mut names) = (Materials::new(&source, store), UniqueNames::default());
    let movements = animation::movements(&source.scene);
    let mut nodes = Vec::new();
    for (index, &SceneNode { node, mesh, descendants, .. }) in tree.iter().enumerate() {
        // Maya and 3ds Max keep the point that a node turns about apart from its origin.
        let pivot = property(&node.element, "RotationPivot").unwrap_or_default();
        let meshes = mesh.map(|mesh| mesh::meshes(node, mesh, &mut materials)).transpose()?;
        nodes.push(Node {
            name: names.claim(node.element.name.to_string(), index),
            pivot: affine(&node.node_to_world).transform_point3(pivot),
            meshes: meshes.unwrap_or_default(),
            movement: movements.get(&node.element.element_id).copied(),
            descendants,
        });
    }
    Ok(Contents { nodes, notes: [source.notes.clone(), materials.notes].concat() })
}

/// A node of the scene.
struct SceneNode<'a> {
    node: &'a ufbx::Node,
    /// `None` for hidden meshes, for collision meshes and for LODs other than the finest.
    mesh: Option<&'a ufbx::Mesh>,
    detail: Detail,
    descendants: usize,
}

impl Source<'_> {
    /// The nodes in depth-first order.
    fn tree(&self) -> Vec<SceneNode<'_>> {
        // A batch export may write each piece while it is hidden.
        let shows_any = self.scene.nodes.iter().any(|node| node.mesh.is_some() && node.visible);
        let mut tree = Vec::new();
        add_children(&self.scene.root_node, Detail::FULL, shows_any, &mut tree);
        let meshes = tree.iter().filter(|placed| placed.mesh.is_some());
        let drawn = Detail::drawn(meshes.map(|placed| placed.detail));
        for placed in &mut tree {
            placed.mesh.take_if(|_| placed.detail != drawn);
        }
        tree
    }
}

fn add_children<'a>(
    parent: &'a ufbx::Node,
    parent_detail: Detail,
    skips_hidden: bool,
    tree: &mut Vec<SceneNode<'a>>,
) {
    for (order, node) in parent.children.iter().enumerate() {
        let level = if parent.attrib_type == ufbx::ElementType::LodGroup { order } else { 0 };
        let detail = parent_detail.max(Detail::Level(level)).max(Detail::of(&node.element.name));
        let mesh = node.mesh.as_deref().filter(|_| node.visible || !skips_hidden);
        let place = tree.len();
        tree.push(SceneNode { node, mesh, detail, descendants: 0 });
        add_children(node, detail, skips_hidden, tree);
        tree[place].descendants = tree.len() - place - 1;
    }
}

/// The number of triangles that `tree` draws, or an error if that is over the limit.
fn triangles(tree: &[SceneNode]) -> Result<u64, Problem> {
    check_triangles(
        tree.iter().flat_map(|node| node.mesh).map(|own| own.num_triangles as u64).sum(),
    )
}

/// The first three numbers of a property.
fn property(element: &ufbx::Element, name: &str) -> Option<Vec3> {
    Some(vec4(ufbx::find_prop(&element.props, name)?.value_vec4).truncate())
}

fn vec3(ufbx::Vec3 { x, y, z }: ufbx::Vec3) -> Vec3 {
    DVec3::new(x, y, z).as_vec3()
}

fn vec4(ufbx::Vec4 { x, y, z, w }: ufbx::Vec4) -> glam::Vec4 {
    glam::DVec4::new(x, y, z, w).as_vec4()
}

fn affine(m: &ufbx::Matrix) -> Affine3A {
    let columns =
        [m.m00, m.m10, m.m20, m.m01, m.m11, m.m21, m.m02, m.m12, m.m22, m.m03, m.m13, m.m23];
    Affine3A::from_cols_array(&columns.map(|number| number as f32))
}
