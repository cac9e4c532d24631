//! Writes small glTF files, and a deliberately lopsided kit of boxes, to fit.

use std::io::Cursor;
use std::path::Path;

use image::{ImageFormat, RgbImage};
use serde_json::{Value, json};
use tempfile::TempDir;
use undercroft::Kit;
use undercroft::glam::{Affine3A, Mat4, Vec3};
use undercroft::kit::{Bounds, Mesh};

#[derive(Clone, Debug, Default)]
pub struct Node {
    pub name: String,
    pub triangles: Vec<[Vec3; 3]>,
    pub transform: Affine3A,
    pub children: Vec<Node>,
}

impl Node {
    /// Each box is its least corner, then its greatest.
    pub fn boxes(name: &str, boxes: &[[f32; 6]]) -> Self {
        const FACES: [[usize; 4]; 6] =
            [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        let triangles = boxes.iter().flat_map(|ends| {
            let corners =
                Bounds { min: Vec3::from_slice(ends), max: Vec3::from_slice(&ends[3..]) }.corners();
            FACES
                .iter()
                .flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]])
                .map(move |face| face.map(|i| corners[i]))
        });
        Self { name: name.into(), triangles: triangles.collect(), ..Self::default() }
    }

    pub fn of_meshes(name: &str, meshes: &[Mesh]) -> Self {
        Self {
            name: name.into(),
            triangles: meshes.iter().flat_map(Mesh::triangles).collect(),
            ..Self::default()
        }
    }

    pub fn named(self, name: &str) -> Self {
        Self { name: name.into(), ..self }
    }

    pub fn with(mut self, child: Self) -> Self {
        self.children.push(child);
        self
    }

    /// Moves its vertices, and its children's.
    pub fn baked(mut self, transform: Affine3A) -> Self {
        for corner in self.triangles.as_flattened_mut() {
            *corner = transform.transform_point3(*corner);
        }
        self.children = self.children.into_iter().map(|child| child.baked(transform)).collect();
        self
    }

    /// Moves it by its node's transform.
    pub fn placed(self, transform: Affine3A) -> Self {
        Self { transform: transform * self.transform, ..self }
    }

    /// Without the triangles that face `direction`.
    pub fn open_toward(mut self, direction: Vec3) -> Self {
        self.triangles.retain(|&[a, b, c]| (b - a).cross(c - a).dot(direction) <= 0.0);
        self
    }
}

/// A file's JSON and its buffer. It has no normals and no indices.
pub fn parts(tops: &[Node]) -> (Value, Vec<u8>) {
    fn add(node: &Node, json: &mut Value, buffer: &mut Vec<u8>) -> usize {
        let mut entry =
            json!({ "name": node.name, "matrix": Mat4::from(node.transform).to_cols_array() });
        entry["children"] = node.children.iter().map(|child| add(child, json, buffer)).collect();
        let mut push = |list: &str, item: Value| {
            let list = json[list].as_array_mut().unwrap();
            list.push(item);
            list.len() - 1
        };
        if !node.triangles.is_empty() {
            let corners = node.triangles.as_flattened();
            let view = push(
                "bufferViews",
                json!({ "buffer": 0, "byteOffset": buffer.len(), "byteLength": corners.len() * 12 }),
            );
            buffer.extend(corners.iter().flat_map(Vec3::to_array).flat_map(f32::to_le_bytes));
            let positions = push(
                "accessors",
                json!({ "bufferView": view, "count": corners.len(), "componentType": 5126, "type": "VEC3" }),
            );
            entry["mesh"] = push("meshes", json!({ "primitives": [{ "attributes": { "POSITION": positions }, "material": 0 }] })).into();
        }
        push("nodes", entry)
    }
    let mut json = json!({
        "asset": { "version": "2.0" }, "nodes": [], "meshes": [], "accessors": [], "bufferViews": [],
        "materials": [{ "pbrMetallicRoughness": { "baseColorFactor": [0.5, 0.4, 0.3, 1] } }],
    });
    let mut buffer = Vec::new();
    let tops: Vec<_> = tops.iter().map(|node| add(node, &mut json, &mut buffer)).collect();
    json["scenes"] = json!([{ "nodes": tops }]);
    json["buffers"] = json!([{ "byteLength": buffer.len() }]);
    (json, buffer)
}

/// A red image, two pixels high.
pub fn image(width: u32, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::from_pixel(width, 2, [200, 0, 0].into()).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// Gives the first material a base colour texture.
pub fn texture(json: &mut Value, uri: &str) {
    json["images"] = json!([{ "uri": uri }]);
    json["textures"] = json!([{ "source": 0 }]);
    json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": 0 });
}

/// Adds an accessor of floats, `width` to an element, and gives its index.
pub fn floats((json, buffer): &mut (Value, Vec<u8>), width: usize, values: &[f32]) -> usize {
    let views = json["bufferViews"].as_array_mut().unwrap();
    views.push(json!({ "buffer": 0, "byteOffset": buffer.len(), "byteLength": values.len() * 4 }));
    let view = views.len() - 1;
    buffer.extend(values.iter().copied().flat_map(f32::to_le_bytes));
    json["buffers"][0]["byteLength"] = buffer.len().into();
    let kind = match width {
        1 => "SCALAR".into(),
        16 => "MAT4".into(),
        _ => format!("VEC{width}"),
    };
    let accessors = json["accessors"].as_array_mut().unwrap();
    accessors.push(json!({ "bufferView": view, "count": values.len() / width, "componentType": 5126, "type": kind }));
    accessors.len() - 1
}

pub fn glb((json, buffer): (Value, Vec<u8>)) -> Vec<u8> {
    let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
    gltf::Glb { header, json: json.to_string().into_bytes().into(), bin: Some(buffer.into()) }
        .to_vec()
        .unwrap()
}

pub fn write(folder: &Path, file: &str, bytes: impl AsRef<[u8]>) {
    let path = folder.join(file);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, bytes).unwrap();
}

/// A folder with a file for each node, called after it.
pub fn folder(nodes: impl IntoIterator<Item = Node>) -> TempDir {
    let folder = TempDir::new().unwrap();
    for node in nodes {
        write(folder.path(), &format!("{}.glb", node.name), glb(parts(&[node])));
    }
    folder
}

pub fn fitted(nodes: impl IntoIterator<Item = Node>) -> Kit {
    Kit::open(folder(nodes).path()).unwrap()
}

// The lopsided kit has cells of 4 and walls 3 high, and is modelled as it should be once fitted.

pub fn floor() -> Node {
    Node::boxes("floor", &[[-2.0, -0.2, -2.0, 2.0, 0.0, 2.0]])
}

/// It has a plinth and a plaque on its front only.
pub fn wall() -> Node {
    let body = [-2.0, 0.0, -0.2, 2.0, 3.0, 0.2];
    Node::boxes(
        "wall",
        &[body, [-2.0, 0.0, 0.2, 2.0, 0.3, 0.35], [0.53, 1.13, 0.2, 1.27, 1.57, 0.28]],
    )
}

pub fn frame() -> Node {
    let sides = [[-2.0, 0.0, -0.2, -0.8, 3.0, 0.2], [0.8, 0.0, -0.2, 2.0, 3.0, 0.2]];
    Node::boxes("wall_doorway", &[sides[0], sides[1], [-0.8, 2.2, -0.2, 0.8, 3.0, 0.2]])
}

/// Its handle is on the right.
pub fn leaf() -> Node {
    Node::boxes("door", &[[-0.8, 0.0, -0.05, 0.8, 2.2, 0.05], [0.55, 1.0, -0.15, 0.65, 1.1, 0.15]])
}

pub fn bars() -> Node {
    let uprights =
        (0..6).map(|i| i as f32 * 0.3 - 0.78).map(|x| [x, 0.0, -0.03, x + 0.06, 2.2, 0.03]);
    let rails = [0.5, 1.6].map(|y| [-0.8, y, -0.04, 0.8, y + 0.08, 0.04]);
    Node::boxes("portcullis", &uprights.chain(rails).collect::<Vec<_>>())
}

pub fn pillar() -> Node {
    Node::boxes("pillar", &[[-0.4, 0.0, -0.4, 0.4, 3.0, 0.4]])
}

pub fn torch() -> Node {
    Node::boxes("torch", &[[-0.1, 1.68, 0.0, 0.1, 1.9, 0.3], [-0.06, 1.8, 0.28, 0.06, 2.28, 0.4]])
}

pub fn lopsided() -> Vec<Node> {
    vec![floor(), wall(), frame().with(leaf()), pillar(), torch()]
}
