//! Writes named shapes as the nodes of one binary glTF file.

use std::collections::{BTreeSet, HashMap};

use glam::Vec3;
use serde_json::{Value, json};

use crate::model::{Finish, Paint, Shape, Vertex};

const UNSIGNED_BYTE: u32 = 5121;
const UNSIGNED_SHORT: u32 = 5123;
const FLOAT: u32 = 5126;
const VERTEX_BUFFER: u32 = 34962;
const INDEX_BUFFER: u32 = 34963;

const VERTEX_VIEW: usize = 0;
const INDEX_VIEW: usize = 1;
const VECTOR_BYTES: usize = 12;
const COLOR_BYTES: usize = 4;

/// Whether a file holds normals. One without them is drawn in facets, and is about half the size.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Shading {
    #[default]
    Smooth,
    Flat,
}

impl Shading {
    /// The vectors that are stored for a vertex, before its colour.
    fn vectors(self, vertex: &Vertex) -> impl Iterator<Item = Vec3> + use<> {
        [vertex.position, vertex.normal].into_iter().take(self.vector_count())
    }

    fn vector_count(self) -> usize {
        if self == Self::Flat { 1 } else { 2 }
    }
}

/// The file's bytes. Each node has one primitive for each finish that it uses.
pub fn encode(nodes: &[(&str, &Shape)], shading: Shading) -> Vec<u8> {
    let triangles = nodes.iter().flat_map(|(_, shape)| &shape.triangles);
    let finishes: BTreeSet<Finish> = triangles.map(|triangle| triangle.finish).collect();
    let mut buffer = Buffer { shading, ..Buffer::default() };
    let mesh = |&(name, shape): &(&str, &Shape)| {
        let primitives = finishes.iter().enumerate().filter_map(|(material, &finish)| {
            let triangles = shape.triangles.iter().filter(|triangle| triangle.finish == finish);
            let corners: Vec<_> = triangles.flat_map(|triangle| triangle.corners).collect();
            (!corners.is_empty()).then(|| buffer.primitive(&corners, material))
        });
        json!({ "name": name, "primitives": primitives.collect::<Value>() })
    };
    let meshes: Value = nodes.iter().map(mesh).collect();
    let node = |i: usize| json!({ "name": nodes[i].0, "mesh": i });
    let bytes = buffer.bytes();
    let mut document = json!({
        "asset": { "version": "2.0", "generator": "kit-builder", "copyright": "CC0-1.0" },
        "scene": 0,
        "scenes": [{ "nodes": (0..nodes.len()).collect::<Value>() }],
        "nodes": (0..nodes.len()).map(node).collect::<Value>(),
        "meshes": meshes,
        "materials": finishes.iter().copied().map(material).collect::<Value>(),
        "accessors": buffer.accessors,
        "bufferViews": buffer.views(),
        "buffers": [{ "byteLength": bytes.len() }],
    });
    if finishes.iter().any(|finish| matches!(finish, Finish::Glow(..))) {
        document["extensionsUsed"] = json!(["KHR_materials_emissive_strength"]);
    }
    // Another crate in the workspace may turn on serde_json's `preserve_order`.
    document.sort_all_objects();
    container(document.to_string().into_bytes(), &bytes)
}

fn container(mut json: Vec<u8>, binary: &[u8]) -> Vec<u8> {
    json.resize(json.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes();
    let header = [*b"glTF", word(2), word(28 + json.len() + binary.len())];
    let (json_header, binary_header) =
        ([word(json.len()), *b"JSON"], [word(binary.len()), *b"BIN\0"]);
    [header.as_flattened(), json_header.as_flattened(), &json, binary_header.as_flattened(), binary]
        .concat()
}

fn material(finish: Finish) -> Value {
    let plain = |name: &str, metallic: f64, roughness: f64| {
        let factors = json!({ "metallicFactor": metallic, "roughnessFactor": roughness });
        json!({ "name": name, "pbrMetallicRoughness": factors })
    };
    match finish {
        Finish::Matt => plain("matt", 0.0, 0.85),
        // Only partly metallic, so that it keeps its colour where there is nothing to reflect.
        Finish::Metal => plain("metal", 0.25, 0.4),
        Finish::Glow(srgb, strength) => {
            let mut material = plain(&format!("glow_{srgb:06x}"), 0.0, 0.85);
            material["emissiveFactor"] = json!(rounded(Paint::matt(srgb).color()).to_array());
            material["extensions"] =
                json!({ "KHR_materials_emissive_strength": { "emissiveStrength": strength } });
            material
        }
    }
}

/// Snaps to a grid of about a quarter of a millimetre, so that equal vertices have equal bits.
/// Adding zero turns -0 into 0.
fn rounded(vector: Vec3) -> Vec3 {
    (vector * 4096.0).round() / 4096.0 + 0.0
}

fn floats(vectors: impl IntoIterator<Item = Vec3>) -> impl Iterator<Item = u8> {
    vectors.into_iter().flat_map(|vector| rounded(vector).to_array()).flat_map(f32::to_le_bytes)
}

fn color(vertex: &Vertex) -> impl Iterator<Item = u8> {
    let channels = vertex.color.extend(1.0).to_array();
    channels.map(|channel| (channel * 255.0).round() as u8).into_iter()
}

/// The binary chunk, and the accessors that describe it. All share two views, which keeps the JSON small.
#[derive(Default)]
struct Buffer {
    shading: Shading,
    /// Each is a position, perhaps a normal, and a colour.
    vertices: Vec<u8>,
    indices: Vec<u8>,
    accessors: Vec<Value>,
}

impl Buffer {
    fn primitive(&mut self, corners: &[Vertex], material: usize) -> Value {
        let (vertices, indices) = weld(corners, self.shading);
        let positions = vertices.iter().map(|vertex| rounded(vertex.position));
        let count = vertices.len();
        let position = json!({
            "type": "VEC3", "componentType": FLOAT, "count": count,
            "min": positions.clone().fold(Vec3::MAX, Vec3::min).to_array(),
            "max": positions.clone().fold(Vec3::MIN, Vec3::max).to_array(),
        });
        let normal = json!({ "type": "VEC3", "componentType": FLOAT, "count": count });
        let rgba = json!({
            "type": "VEC4", "componentType": UNSIGNED_BYTE, "normalized": true, "count": count,
        });
        let index =
            json!({ "type": "SCALAR", "componentType": UNSIGNED_SHORT, "count": indices.len() });
        let (first_vertex, first_index) = (self.vertices.len(), self.indices.len());
        for vertex in &vertices {
            self.vertices.extend(floats(self.shading.vectors(vertex)).chain(color(vertex)));
        }
        self.indices.extend(indices.into_iter().flat_map(u16::to_le_bytes));
        let mut attributes = json!({ "POSITION": self.push(position, VERTEX_VIEW, first_vertex) });
        if self.shading == Shading::Smooth {
            attributes["NORMAL"] =
                self.push(normal, VERTEX_VIEW, first_vertex + VECTOR_BYTES).into();
        }
        attributes["COLOR_0"] =
            self.push(rgba, VERTEX_VIEW, first_vertex + self.vector_bytes()).into();
        json!({
            "attributes": attributes,
            "indices": self.push(index, INDEX_VIEW, first_index),
            "material": material,
        })
    }

    /// Adds an accessor that begins at `offset` in a view, and gives its number.
    fn push(&mut self, mut accessor: Value, view: usize, offset: usize) -> usize {
        accessor["bufferView"] = json!(view);
        if offset > 0 {
            accessor["byteOffset"] = json!(offset);
        }
        self.accessors.push(accessor);
        self.accessors.len() - 1
    }

    fn vector_bytes(&self) -> usize {
        self.shading.vector_count() * VECTOR_BYTES
    }

    fn views(&self) -> Value {
        let stride = self.vector_bytes() + COLOR_BYTES;
        let (vertices, indices) = (self.vertices.len(), self.indices.len());
        json!([
            { "buffer": 0, "byteLength": vertices, "byteStride": stride, "target": VERTEX_BUFFER },
            { "buffer": 0, "byteOffset": vertices, "byteLength": indices, "target": INDEX_BUFFER },
        ])
    }

    fn bytes(&self) -> Vec<u8> {
        let mut bytes = [&self.vertices[..], &self.indices].concat();
        bytes.resize(bytes.len().next_multiple_of(4), 0);
        bytes
    }
}

/// The distinct vertices, and each corner's place among them.
fn weld(corners: &[Vertex], shading: Shading) -> (Vec<Vertex>, Vec<u16>) {
    let mut vertices = Vec::new();
    let mut places = HashMap::new();
    let place = |corner: &Vertex| {
        let key: Vec<u8> = floats(shading.vectors(corner).chain([corner.color])).collect();
        *places.entry(key).or_insert_with(|| {
            vertices.push(*corner);
            u16::try_from(vertices.len() - 1).expect("a piece has far fewer than 65,536 vertices")
        })
    };
    let indices = corners.iter().map(place).collect();
    (vertices, indices)
}
