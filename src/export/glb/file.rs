//! The GLB container. Each list is serialised as it grows, so a million nodes cost only their text.

use std::collections::BTreeSet;

use glam::Vec3;
use serde::Serialize;
use serde_json::{Value, json};

use crate::export::ExportError;
use crate::kit::Bounds;

// glTF takes these numbers from OpenGL.
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

// In bytes.
const FILE_HEADER: usize = 12;
const CHUNK_HEADER: usize = 8;

pub(super) const LIGHTS: &str = "KHR_lights_punctual";

/// One of glTF's top-level arrays.
#[derive(Default)]
pub(super) struct List {
    json: Vec<u8>,
    len: u32,
}

impl List {
    /// Makes room for this much more text.
    pub fn reserve(&mut self, bytes: usize) {
        self.json.reserve_exact(bytes);
    }

    /// Adds an item, and gives its index.
    pub fn push(&mut self, item: impl Serialize) -> u32 {
        self.json.extend((self.len > 0).then_some(b','));
        serde_json::to_writer(&mut self.json, &item).expect("plain data can be written to memory");
        self.len += 1;
        self.len - 1
    }
}

/// A glTF document and its one buffer.
#[derive(Default)]
pub(super) struct File {
    pub nodes: List,
    pub meshes: List,
    pub materials: List,
    pub textures: List,
    pub images: List,
    pub samplers: List,
    pub animations: List,
    pub lights: Vec<Value>,
    pub extensions: BTreeSet<&'static str>,
    accessors: List,
    views: List,
    buffer: Vec<u8>,
}

impl File {
    /// How much text there is so far in the lists that grow with the dungeon.
    pub fn text_length(&self) -> usize {
        self.nodes.json.len() + self.animations.json.len()
    }

    /// Makes room in the buffer for this many more bytes.
    pub fn reserve_buffer(&mut self, bytes: usize) {
        self.buffer.reserve_exact(bytes);
    }

    /// Stores bytes that no accessor reads, and gives their buffer view.
    pub fn view(&mut self, bytes: &[u8]) -> u32 {
        self.view_for(None, bytes.iter().copied())
    }

    pub fn positions(&mut self, positions: &[Vec3]) -> u32 {
        let Bounds { min, max } = Bounds::around(positions.iter().copied()).unwrap_or_default();
        let values = positions.iter().map(Vec3::to_array);
        self.floats(Some(ARRAY_BUFFER), values, json!({ "min": min, "max": max }))
    }

    pub fn attribute<const N: usize>(
        &mut self,
        values: impl ExactSizeIterator<Item = [f32; N]>,
    ) -> u32 {
        self.floats(Some(ARRAY_BUFFER), values, json!({}))
    }

    /// Colours from 0 to 1, in half the room of floats.
    pub fn colors(&mut self, colors: impl ExactSizeIterator<Item = [f32; 4]>) -> u32 {
        let count = colors.len();
        let shorts = colors.flatten().map(|part| (part * 65535.0).round() as u16);
        let view = self.view_for(Some(ARRAY_BUFFER), shorts.flat_map(u16::to_le_bytes));
        self.accessor(view, UNSIGNED_SHORT, 4, count, json!({ "normalized": true }))
    }

    pub fn indices(&mut self, indices: &[u32]) -> u32 {
        // The largest value of either type is reserved.
        let is_short = indices.iter().all(|&index| index < u16::MAX.into());
        let (component, width) = if is_short { (UNSIGNED_SHORT, 2) } else { (UNSIGNED_INT, 4) };
        let bytes = indices.iter().flat_map(|index| index.to_le_bytes().into_iter().take(width));
        let view = self.view_for(Some(ELEMENT_ARRAY_BUFFER), bytes);
        self.accessor(view, component, 1, indices.len(), json!({}))
    }

    /// Rising times, in seconds.
    pub fn times(&mut self, times: &[f32]) -> u32 {
        let range = json!({ "min": [times.first()], "max": [times.last()] });
        self.floats(None, times.iter().map(|&time| [time]), range)
    }

    pub fn keyframes<const N: usize>(
        &mut self,
        values: impl ExactSizeIterator<Item = [f32; N]>,
    ) -> u32 {
        self.floats(None, values, json!({}))
    }

    fn floats<const N: usize>(
        &mut self,
        target: Option<u32>,
        values: impl ExactSizeIterator<Item = [f32; N]>,
        more: Value,
    ) -> u32 {
        let count = values.len();
        let view = self.view_for(target, values.flatten().flat_map(f32::to_le_bytes));
        self.accessor(view, FLOAT, N, count, more)
    }

    fn accessor(
        &mut self,
        view: u32,
        component: u32,
        parts: usize,
        count: usize,
        mut more: Value,
    ) -> u32 {
        more["bufferView"] = view.into();
        more["componentType"] = component.into();
        more["count"] = count.into();
        more["type"] = ["SCALAR", "VEC2", "VEC3", "VEC4"][parts - 1].into();
        self.accessors.push(more)
    }

    fn view_for(&mut self, target: Option<u32>, bytes: impl Iterator<Item = u8>) -> u32 {
        let offset = self.buffer.len();
        self.buffer.extend(bytes);
        let mut view =
            json!({ "buffer": 0, "byteOffset": offset, "byteLength": self.buffer.len() - offset });
        target.inspect(|&target| view["target"] = target.into());
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.views.push(view)
    }

    /// The whole file, whose one scene holds the node `root`.
    pub fn finish(mut self, root: u32) -> Result<Vec<u8>, ExportError> {
        let mut head = self.preamble(root).to_string().into_bytes();
        head.pop();
        let lists = [
            ("accessors", self.accessors),
            ("animations", self.animations),
            ("bufferViews", self.views),
            ("images", self.images),
            ("materials", self.materials),
            ("meshes", self.meshes),
            ("samplers", self.samplers),
            ("textures", self.textures),
        ];
        // glTF forbids empty arrays.
        for (name, list) in lists.into_iter().filter(|(_, list)| list.len > 0) {
            head.extend([format!(r#","{name}":["#).as_bytes(), &list.json, b"]"].concat());
        }
        head.extend(br#","nodes":["#);

        // The nodes are most of the file, so the rest is built around them.
        let mut glb = std::mem::take(&mut self.nodes.json);
        let json_length = (head.len() + glb.len() + "]}".len()).next_multiple_of(4);
        let binary_length =
            if self.buffer.is_empty() { 0 } else { CHUNK_HEADER + self.buffer.len() };
        let total = FILE_HEADER + CHUNK_HEADER + json_length + binary_length;
        let header = [*b"glTF", length(2)?, length(total)?, length(json_length)?, *b"JSON"];
        glb.reserve_exact(total - glb.len());
        glb.splice(..0, [header.as_flattened(), &head].concat());
        glb.extend(b"]}");
        glb.resize(total - binary_length, b' ');
        if !self.buffer.is_empty() {
            glb.extend([length(self.buffer.len())?, *b"BIN\0"].as_flattened());
            glb.extend(&self.buffer);
        }
        Ok(glb)
    }

    fn preamble(&mut self, root: u32) -> Value {
        let generator = concat!("Undercroft ", env!("CARGO_PKG_VERSION"));
        let mut gltf = json!({
            "asset": { "version": "2.0", "generator": generator },
            "scene": 0,
            "scenes": [{ "name": "Dungeon", "nodes": [root] }],
        });
        if !self.buffer.is_empty() {
            gltf["buffers"] = json!([{ "byteLength": self.buffer.len() }]);
        }
        if !self.lights.is_empty() {
            self.extensions.insert(LIGHTS);
            gltf["extensions"] = json!({ LIGHTS: { "lights": self.lights } });
        }
        if !self.extensions.is_empty() {
            gltf["extensionsUsed"] = json!(self.extensions);
        }
        gltf
    }
}

fn length(bytes: usize) -> Result<[u8; 4], ExportError> {
    u32::try_from(bytes).map(u32::to_le_bytes).map_err(|_| ExportError::TooLarge)
}
