//! Reads a glTF file into nodes with world-space meshes. Every index and length in it is checked.

mod accessor;
mod material;
mod primitive;
mod store;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use base64::Engine;
use glam::{Affine3A, Mat4, Quat, Vec3};
use gltf::json::root::Get;
use gltf::json::{self, Index, Root};

use super::Material;
use super::folder::{Folder, confine};
use super::model::Node;
pub(super) use store::Store;

/// For one file, with each use of a mesh counted.
const MAX_VERTICES: usize = 6_000_000;
const MAX_MATERIALS: usize = 4096;
const MAX_DEPTH: usize = 256;
const SUPPORTED: [&str; 4] = [
    "KHR_texture_transform",
    "KHR_mesh_quantization",
    "KHR_lights_punctual",
    // Any of these can be left out at the cost of some shine.
    "KHR_materials_",
];

/// What is wrong with a file, to follow its name.
type Problem = String;

/// The nodes of a file's default scene, each before its descendants.
pub(super) fn nodes(folder: &Folder, store: &Store, path: &str) -> Result<Vec<Node>, Problem> {
    let bytes = folder.read(path).map_err(|error| format!("cannot be read: {error}"))?;
    let (root, binary) = parse(&bytes)?;
    if root.materials.len().max(root.textures.len()) > MAX_MATERIALS {
        return Err(format!("it is over the limit of {MAX_MATERIALS} materials or textures"));
    }
    let mut file =
        File { folder, store, path, root, buffers: Vec::new(), materials: RefCell::default() };
    file.buffers = file.read_buffers(binary)?;
    let mut scene = Scene {
        file: &file,
        nodes: Vec::new(),
        seen: BTreeSet::new(),
        names: BTreeSet::new(),
        vertices: 0,
    };
    for top in file.top_nodes()? {
        scene.visit(top, Affine3A::IDENTITY, 0)?;
    }
    if scene.nodes.iter().all(|node| node.meshes.is_empty()) {
        return Err("its scene has no triangles".into());
    }
    Ok(scene.nodes)
}

fn parse(bytes: &[u8]) -> Result<(Root, Option<Vec<u8>>), Problem> {
    let (text, binary) = if bytes.starts_with(b"glTF") {
        // The `gltf` crate subtracts the header's size from the stated length, unchecked.
        if matches!(bytes.get(8..12), Some([..12, 0, 0, 0])) {
            return Err("its header is damaged; download or export it again".into());
        }
        let glb = gltf::Glb::from_slice(bytes).map_err(|error| {
            format!("it is cut short or damaged ({error}); download or export it again")
        })?;
        (glb.json, glb.bin.map(Vec::from))
    } else {
        (bytes.into(), None)
    };
    let invalid = |error: &dyn std::fmt::Display| {
        format!("it is not valid glTF 2.0 ({error}); download or export it again")
    };
    let mut json: serde_json::Value =
        serde_json::from_str(crate::files::decode(&text).trim_end_matches('\0'))
            .map_err(|error| invalid(&error))?;
    let required = json["extensionsRequired"].as_array().into_iter().flatten();
    let supported = |name: &&str| SUPPORTED.iter().any(|known| name.starts_with(known));
    if let Some(name) = required.filter_map(|name| name.as_str()).find(|name| !supported(name)) {
        return Err(format!(
            "it needs the glTF extension {name}, which Undercroft does not read; import it into \
             Blender and export it again with compression off and PNG or JPEG images"
        ));
    }
    // glTF lets an empty scene leave out `nodes`, and the `gltf` crate does not.
    let scenes = json.get_mut("scenes").and_then(|scenes| scenes.as_array_mut());
    for scene in scenes.into_iter().flatten().filter_map(|scene| scene.as_object_mut()) {
        scene.entry("nodes").or_insert(serde_json::json!([]));
    }
    Ok((serde_path_to_error::deserialize(json).map_err(|error| invalid(&error))?, binary))
}

struct File<'a> {
    folder: &'a Folder<'a>,
    store: &'a Store,
    path: &'a str,
    root: Root,
    buffers: Vec<Vec<u8>>,
    materials: RefCell<BTreeMap<usize, (Arc<Material>, material::Mapping)>>,
}

impl File<'_> {
    fn get<T>(&self, what: &str, index: Index<T>) -> Result<&T, Problem>
    where
        Root: Get<T>,
    {
        let number = index.value();
        self.root.get(index).ok_or_else(|| format!("it refers to {what} {number}, which it lacks"))
    }

    fn read_buffers(&self, mut binary: Option<Vec<u8>>) -> Result<Vec<Vec<u8>>, Problem> {
        let mut total = 0;
        let read = |buffer: &json::Buffer| {
            let bytes = match &buffer.uri {
                Some(uri) => self.fetch(uri)?,
                // A view that needs the missing bytes will say so.
                None => binary.take().unwrap_or_default(),
            };
            total += bytes.len();
            if total > 1 << 30 {
                Err("its buffers are over the limit of 1 GB".into())
            } else {
                Ok(bytes)
            }
        };
        self.root.buffers.iter().map(read).collect()
    }

    /// The bytes that a URI holds, or names within the kit.
    fn fetch(&self, uri: &str) -> Result<Vec<u8>, Problem> {
        if let Some(data) = uri.strip_prefix("data:") {
            let (_, data) = data.split_once(";base64,").ok_or("its embedded data is not base64")?;
            return base64::prelude::BASE64_STANDARD
                .decode(data)
                .map_err(|error| format!("its embedded data is damaged: {error}"));
        }
        let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
        let path = confine(self.path, &name).map_err(|why| format!("cannot use {name}: {why}"))?;
        self.folder
            .read(&path)
            .map_err(|error| format!("cannot read {name}, which it uses: {error}"))
    }

    fn top_nodes(&self) -> Result<Vec<Index<json::Node>>, Problem> {
        let scene = match self.root.scene {
            Some(index) => Some(self.get("scene", index)?),
            None => self.root.scenes.first(),
        };
        Ok(scene.map_or_else(
            || {
                let children =
                    self.root.nodes.iter().flat_map(|node| node.children.iter().flatten());
                let children: BTreeSet<_> = children.map(Index::value).collect();
                let tops = (0..self.root.nodes.len()).filter(|index| !children.contains(index));
                tops.map(|index| Index::new(index as u32)).collect()
            },
            |scene| scene.nodes.clone(),
        ))
    }
}

/// A walk down the node tree.
struct Scene<'a> {
    file: &'a File<'a>,
    nodes: Vec<Node>,
    seen: BTreeSet<usize>,
    names: BTreeSet<String>,
    vertices: usize,
}

impl Scene<'_> {
    fn visit(
        &mut self,
        index: Index<json::Node>,
        parent: Affine3A,
        depth: usize,
    ) -> Result<(), Problem> {
        let node = self.file.get("node", index)?;
        if !self.seen.insert(index.value()) {
            return Err(format!("node {index} is in a cycle or has two parents; export it again"));
        }
        if depth == MAX_DEPTH {
            return Err(format!("its nodes are nested over the limit of {MAX_DEPTH} deep"));
        }
        let transform = parent * local_transform(node);
        let mesh = node.mesh.map(|index| self.file.get("mesh", index)).transpose()?;
        let name = node.name.clone().or_else(|| mesh?.name.clone()).unwrap_or_default();
        let mut meshes = Vec::new();
        for primitive in
            mesh.iter().filter(|_| !is_collider(&name)).flat_map(|mesh| &mesh.primitives)
        {
            let Some(mut mesh) = self.file.primitive(primitive)? else { continue };
            self.vertices += mesh.positions.len().max(mesh.indices.len());
            if self.vertices > MAX_VERTICES {
                return Err(format!("it is over the limit of {} triangles", MAX_VERTICES / 3));
            }
            mesh.transform(transform);
            if !mesh.positions.iter().all(|position| position.abs().cmplt(Vec3::splat(1e7)).all()) {
                return Err(format!("node {index} has positions that are huge, or not numbers"));
            }
            // A scale of 0 makes a plane of a box, or hides a mesh altogether.
            if transform.matrix3.determinant() != 0.0 {
                meshes.push(mesh);
            } else if mesh.triangles().any(|[a, b, c]| (b - a).cross(c - a) != Vec3::ZERO) {
                meshes.push(mesh.faceted());
            }
        }
        // A manifest finds a node by its name, which glTF lets be missing or repeated.
        let is_own = !name.is_empty() && self.names.insert(name.clone());
        let name = if is_own { name } else { format!("{name}#{index}") };
        let place = self.nodes.len();
        self.nodes.push(Node { name, pivot: transform.translation.into(), meshes, descendants: 0 });
        for &child in node.children.iter().flatten() {
            self.visit(child, transform, depth + 1)?;
        }
        self.nodes[place].descendants = self.nodes.len() - place - 1;
        Ok(())
    }
}

fn local_transform(node: &json::Node) -> Affine3A {
    match &node.matrix {
        Some(matrix) => Affine3A::from_mat4(Mat4::from_cols_array(matrix)),
        None => Affine3A::from_scale_rotation_translation(
            node.scale.map_or(Vec3::ONE, Vec3::from),
            node.rotation.map_or(Quat::IDENTITY, |turn| Quat::from_array(turn.0).normalize()),
            node.translation.map_or(Vec3::ZERO, Vec3::from),
        ),
    }
}

/// Whether a node's name marks it as unseen or redundant, by the customs of Unreal, Godot and Unity.
fn is_collider(name: &str) -> bool {
    let name = name.to_lowercase();
    let coarser =
        name.rsplit_once("_lod").and_then(|(_, level)| level.parse::<u8>().ok()) > Some(0);
    coarser
        || ["ucx_", "ubx_", "ucp_", "usp_"].iter().any(|start| name.starts_with(start))
        || ["colonly", "-navmesh", "collision", "collider"].iter().any(|end| name.ends_with(end))
}
