//! Reads a glTF file into nodes with world-space meshes. Every index and length in it is checked.

mod accessor;
mod animation;
mod cost;
mod document;
mod material;
mod pose;
mod primitive;
mod tree;

use std::cell::RefCell;
use std::collections::BTreeMap;

use base64::Engine;

use super::{Problem, Store};
use crate::kit::folder::{Folder, confine};
use crate::kit::limits::MAX_FILE_BYTES;
use crate::kit::model::{Contents, Node};
pub(super) use cost::cost;
use document::{Document, RawFile};

/// Reads the nodes of a file's scene, with warnings about what was skipped.
pub(super) fn contents(folder: &Folder, store: &Store, path: &str) -> Result<Contents, Problem> {
    let text = RawFile::read(folder, path)?;
    let document = text.parse()?;
    let tree = document.tree()?;
    document.triangles(&tree)?;
    document.buffer_files(folder, path)?;
    let mut file = File {
        folder,
        store,
        path,
        document: &document,
        buffers: Vec::new(),
        materials: RefCell::default(),
        notes: RefCell::new(document.notes.clone()),
    };
    file.buffers = file.read_buffers(text.binary()?)?;

    let transforms = tree.iter().map(|placed| (placed.index, placed.transform())).collect();
    let movements = file.movements(&tree);
    let mut nodes = Vec::new();
    for placed in &tree {
        nodes.push(Node {
            name: placed.name.clone(),
            pivot: placed.transform().translation.into(),
            meshes: file.meshes(placed, &transforms)?,
            movement: movements.get(&placed.index).copied(),
            descendants: placed.descendants,
        });
    }
    let mut notes = file.notes.into_inner();
    notes.extend(document.other_scenes(&tree));
    Ok(Contents { nodes, notes })
}

/// A file that is being decoded.
struct File<'a> {
    folder: &'a Folder<'a>,
    store: &'a Store,
    path: &'a str,
    document: &'a Document,
    buffers: Vec<Vec<u8>>,
    materials: RefCell<BTreeMap<usize, material::MappedMaterial>>,
    notes: RefCell<Vec<String>>,
}

impl File<'_> {
    fn read_buffers(&self, mut binary: Vec<u8>) -> Result<Vec<Vec<u8>>, Problem> {
        let read = |buffer: &gltf::json::Buffer| match &buffer.uri {
            Some(uri) => self.fetch(uri, MAX_FILE_BYTES).map_err(|problem| match name_of(uri) {
                Some(name) => format!("cannot use its buffer {name}: {problem}"),
                None => format!("cannot use its embedded buffer: {problem}"),
            }),
            // If the bytes are missing, the buffer view that needs them reports it.
            None => Ok(std::mem::take(&mut binary)),
        };
        self.document.root.buffers.iter().map(read).collect()
    }

    /// The bytes that a URI holds, or names within the kit.
    fn fetch(&self, uri: &str, limit: u64) -> Result<Vec<u8>, Problem> {
        if let Some(data) = uri.strip_prefix("data:") {
            let (_, data) = data.split_once(";base64,").ok_or("it is not base64")?;
            let decoded = base64::prelude::BASE64_STANDARD.decode(data);
            return decoded.map_err(|error| format!("it is damaged ({error})"));
        }
        self.folder.read(&path_of(self.path, uri)?, limit).map_err(|error| error.to_string())
    }
}

/// The file name in a URI, percent-decoded. `None` for embedded data.
fn name_of(uri: &str) -> Option<String> {
    let name = || percent_encoding::percent_decode_str(uri).decode_utf8_lossy().into();
    (!uri.starts_with("data:")).then(name)
}

/// Resolves a URI in the file `from` to a path within the kit.
fn path_of(from: &str, uri: &str) -> Result<String, &'static str> {
    confine(from, &name_of(uri).unwrap_or_default())
}
