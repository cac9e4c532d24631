//! A streaming GLB writer. Nodes go straight to the output, and all else waits in temporary files.

use std::collections::BTreeSet;
use std::io::Write;

use glam::Vec3;
use serde::Serialize;
use serde_json::{Value, json};
use tempfile::SpooledTempFile;

use super::float_cache::FloatCache;
use super::node::Node;
use crate::export::ExportError;
use crate::files::{Sink, Stream};
use crate::kit::Bounds;

// glTF takes these numbers from OpenGL.
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

// Sizes in bytes.
const FILE_HEADER: usize = 12;
const CHUNK_HEADER: usize = 8;
const ALIGNMENT: usize = 4;

pub(super) const LIGHTS: &str = "KHR_lights_punctual";
pub(super) const INSTANCING: &str = "EXT_mesh_gpu_instancing";

/// One of glTF's top-level arrays.
pub(super) struct List<W = SpooledTempFile> {
    json: Stream<W>,
    len: u32,
}

impl<W: Write> List<W> {
    fn new(to: W) -> Self {
        Self { json: Stream::new(to), len: 0 }
    }

    /// Adds an item, and returns its index.
    pub fn push(&mut self, item: impl Serialize) -> u32 {
        self.push_with(|json| json.add_json(item))
    }

    fn push_with(&mut self, write: impl FnOnce(&mut Stream<W>)) -> u32 {
        if self.len > 0 {
            self.json.add(b",");
        }
        write(&mut self.json);
        self.len += 1;
        self.len - 1
    }
}

/// A glTF document and its one buffer.
pub(super) struct File<'a> {
    nodes: List<&'a mut dyn Sink>,
    float_cache: FloatCache,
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
    buffer: Stream<SpooledTempFile>,
}

impl<'a> File<'a> {
    /// Begins a document at the start of `out`.
    pub fn new(out: &'a mut dyn Sink) -> Self {
        let list = || List::new(out.scratch());
        let mut file = Self {
            float_cache: FloatCache::default(),
            meshes: list(),
            materials: list(),
            textures: list(),
            images: list(),
            samplers: list(),
            animations: list(),
            lights: Vec::new(),
            extensions: BTreeSet::new(),
            accessors: list(),
            views: list(),
            buffer: Stream::new(out.scratch()),
            nodes: List::new(out),
        };
        // The headers hold lengths, and so are filled in last.
        file.nodes.json.add(&[0; FILE_HEADER + CHUNK_HEADER]);
        file.nodes.json.add(br#"{"nodes":["#);
        file
    }

    /// Adds a node, and returns its index.
    #[inline]
    pub fn node(&mut self, node: Node) -> u32 {
        self.nodes.push_with(|json| node.write(json.end(), &mut self.float_cache))
    }

    /// The bytes of JSON so far in the lists that grow with the number of pieces.
    pub fn text_length(&self) -> usize {
        self.nodes.json.length() + self.animations.json.length()
    }

    /// Fails if a write has failed, or if the file is already too large for the format.
    pub fn check(&mut self) -> Result<(), ExportError> {
        self.nodes.json.check()?;
        self.buffer.check()?;
        length(self.text_length().saturating_add(self.buffer.length())).map(drop)
    }

    /// Stores bytes that no accessor reads, and returns their buffer view.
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

    /// Stores colours from 0 to 1 as 16-bit integers, in half the space of floats.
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

    /// Stores keyframe times, in seconds and in ascending order.
    pub fn times(&mut self, times: &[f32]) -> u32 {
        let range = json!({ "min": [times.first()], "max": [times.last()] });
        self.floats(None, times.iter().map(|&time| [time]), range)
    }

    /// Stores values that are not vertex attributes: keyframes, or the transforms of instances.
    pub fn poses<const N: usize>(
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
        let offset = self.buffer.length();
        self.buffer.end().extend(bytes);
        let length = self.buffer.length() - offset;
        let mut view = json!({ "buffer": 0, "byteOffset": offset, "byteLength": length });
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.buffer.add(&[0; ALIGNMENT][..padding(length)]);
        self.views.push(view)
    }

    /// Writes the rest of the file, whose one scene holds the node `root`.
    pub fn finish(mut self, root: u32) -> Result<(), ExportError> {
        let preamble = self.preamble(root).to_string();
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
        let out = self.nodes.json.finish()?;
        // glTF forbids empty arrays.
        for (name, list) in lists.into_iter().filter(|(_, list)| list.len > 0) {
            write!(out, r#"],"{name}":["#)?;
            list.json.copy_into(out)?;
        }
        write!(out, "],{}", preamble.trim_start_matches('{'))?;
        let unpadded = out.stream_position()? as usize;
        out.write_all(&[b' '; ALIGNMENT][..padding(unpadded)])?;
        let json_length = length(out.stream_position()? - (FILE_HEADER + CHUNK_HEADER) as u64)?;
        if self.buffer.length() > 0 {
            out.write_all([length(self.buffer.length())?, *b"BIN\0"].as_flattened())?;
            self.buffer.copy_into(out)?;
        }
        let header = [*b"glTF", length(2)?, length(out.stream_position()?)?, json_length, *b"JSON"];
        out.rewind()?;
        Ok(out.write_all(header.as_flattened())?)
    }

    fn preamble(&mut self, root: u32) -> Value {
        let generator = concat!("Undercroft ", env!("CARGO_PKG_VERSION"));
        let mut gltf = json!({
            "asset": { "version": "2.0", "generator": generator },
            "scene": 0,
            "scenes": [{ "name": "Dungeon", "nodes": [root] }],
        });
        if self.buffer.length() > 0 {
            gltf["buffers"] = json!([{ "byteLength": self.buffer.length() }]);
        }
        if !self.lights.is_empty() {
            self.extensions.insert(LIGHTS);
            gltf["extensions"] = json!({ LIGHTS: { "lights": self.lights } });
        }
        if !self.extensions.is_empty() {
            gltf["extensionsUsed"] = json!(self.extensions);
        }
        // A program that ignored this extension would show only one of each model.
        if self.extensions.contains(INSTANCING) {
            gltf["extensionsRequired"] = json!([INSTANCING]);
        }
        gltf
    }
}

fn padding(length: usize) -> usize {
    length.next_multiple_of(ALIGNMENT) - length
}

fn length(bytes: impl TryInto<u32>) -> Result<[u8; 4], ExportError> {
    bytes.try_into().map(u32::to_le_bytes).map_err(|_| ExportError::TooLarge)
}
