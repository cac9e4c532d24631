//! Counts a file's triangles and bytes from its JSON alone, so that a kit over a limit is refused
//! before any of it is decoded.

use std::collections::BTreeMap;

use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index};

use super::document::{Document, RawFile};
use super::tree::SceneNode;
use super::{Problem, path_of};
use crate::kit::folder::Folder;
use crate::kit::limits::{MAX_FILE_BYTES, MAX_IMAGE_BYTES, MAX_KIT_BYTES, MIB};
use crate::kit::read::{FileCost, check_triangles};

/// `None` for a dungeon that Undercroft exported.
pub(in crate::kit::read) fn cost(folder: &Folder, path: &str) -> Result<Option<FileCost>, Problem> {
    let text = RawFile::read(folder, path)?;
    if text.is_export() {
        return Ok(None);
    }
    let document = text.parse()?;
    let triangles = document.triangles(&document.tree()?)?;
    let mut files = BTreeMap::from([(path.to_owned(), text.bytes)]);
    files.extend(document.buffer_files(folder, path)?);
    let images = document.root.images.iter().map(|image| &image.uri);
    files.extend(images.filter_map(|uri| sized(folder, path, uri, MAX_IMAGE_BYTES)));
    Ok(Some(FileCost { triangles, files }))
}

/// The path and size of the file that a URI names. Any error is reported later, when it is read.
fn sized(folder: &Folder, from: &str, uri: &Option<String>, limit: u64) -> Option<(String, u64)> {
    let path = path_of(from, uri.as_ref().filter(|uri| !uri.starts_with("data:"))?).ok()?;
    let (_, bytes) = folder.open(&path, limit).ok()?;
    Some((path, bytes))
}

impl Document {
    /// The paths and sizes of its buffer files, or an error if their total is over the limit.
    pub(super) fn buffer_files(
        &self,
        folder: &Folder,
        path: &str,
    ) -> Result<Vec<(String, u64)>, Problem> {
        let uris = self.root.buffers.iter().map(|buffer| &buffer.uri);
        let files: Vec<_> =
            uris.filter_map(|uri| sized(folder, path, uri, MAX_FILE_BYTES)).collect();
        if files.iter().map(|(_, bytes)| bytes).sum::<u64>() > MAX_KIT_BYTES {
            let limit = MAX_KIT_BYTES / MIB;
            return Err(format!("its buffers are over the limit of {limit} MiB"));
        }
        Ok(files)
    }

    /// The number of triangles that `tree` draws, or an error if that is over the limit.
    pub(super) fn triangles(&self, tree: &[SceneNode]) -> Result<u64, Problem> {
        let mut triangles = 0u64;
        for placed in tree {
            let copies = placed.instancing().map(|(_, index)| self.count(index)).max();
            for primitive in placed.mesh.iter().flat_map(|mesh| &mesh.primitives) {
                let all = self.triangles_of(primitive).saturating_mul(copies.unwrap_or(1));
                triangles = check_triangles(triangles.saturating_add(all))?;
            }
        }
        Ok(triangles)
    }

    /// Unused vertices are decoded too, so every three vertices count as at least one triangle.
    fn triangles_of(&self, primitive: &Primitive) -> u64 {
        let positions = primitive.attributes.get(&Valid(Semantic::Positions));
        let vertices = positions.map_or(0, |&index| self.count(index));
        let corners = primitive.indices.map_or(vertices, |index| self.count(index));
        let triangles = match primitive.mode {
            Valid(Mode::Triangles) => corners / 3,
            Valid(Mode::TriangleStrip | Mode::TriangleFan) => corners.saturating_sub(2),
            _ => return 0,
        };
        triangles.max(vertices / 3).max(1)
    }

    fn count(&self, accessor: Index<Accessor>) -> u64 {
        self.root.get(accessor).map_or(0, |accessor| accessor.count.0)
    }
}
