//! Reads a model file, in any format, into nodes with meshes in the file's space.

mod action;
#[cfg(not(browser))]
mod fbx;
mod geometry;
mod gltf;
mod image;
mod mapping;
mod node_names;
mod store;

use std::collections::BTreeMap;

use super::folder::{Folder, extension};
use super::limits::MAX_MODEL_TRIANGLES;
use super::model::Contents;
pub(super) use node_names::split_lod;
pub(super) use store::Store;

/// What is wrong with a file, as a clause to follow its name.
type Problem = String;

/// A model's format. Of one model in several formats, the earliest here is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Format {
    Gltf,
    Fbx,
    Obj,
}

impl Format {
    pub const ALL: [Self; 3] = [Self::Gltf, Self::Fbx, Self::Obj];

    /// The format that a file's extension stands for.
    pub fn of(file: &str) -> Option<Self> {
        match extension(file).as_str() {
            "glb" | "gltf" => Some(Self::Gltf),
            "fbx" => Some(Self::Fbx),
            "obj" => Some(Self::Obj),
            _ => None,
        }
    }
}

/// What a file counts toward its kit's limits. It is known before any mesh or image is built.
pub(super) struct FileCost {
    /// A mesh counts once for each time that it is used.
    pub triangles: u64,
    /// The size in bytes of the file itself, and of each file that it uses.
    pub files: BTreeMap<String, u64>,
}

/// A file's cost. `None` for a dungeon that Undercroft exported.
pub(super) fn cost(folder: &Folder, path: &str) -> Result<Option<FileCost>, Problem> {
    match Format::of(path) {
        Some(Format::Gltf) | None => gltf::cost(folder, path),
        #[cfg(not(browser))]
        Some(Format::Fbx | Format::Obj) => fbx::cost(folder, path).map(Some),
        #[cfg(browser)]
        Some(Format::Fbx | Format::Obj) => Err(NOT_IN_A_BROWSER.into()),
    }
}

/// Reads the nodes of a file's scene, with warnings about what was skipped.
pub(super) fn contents(folder: &Folder, store: &Store, path: &str) -> Result<Contents, Problem> {
    let contents = match Format::of(path) {
        Some(Format::Gltf) | None => gltf::contents(folder, store, path),
        #[cfg(not(browser))]
        Some(Format::Fbx | Format::Obj) => fbx::contents(folder, store, path),
        #[cfg(browser)]
        Some(Format::Fbx | Format::Obj) => Err(NOT_IN_A_BROWSER.into()),
    }?;
    if contents.nodes.iter().all(|node| node.meshes.is_empty()) {
        return Err("its scene has no triangles that are meant to be seen".into());
    }
    Ok(contents)
}

#[cfg(browser)]
const NOT_IN_A_BROWSER: &str = "FBX and OBJ cannot be read in a browser; open the kit in the \
                                desktop program, or get its glTF download";

fn check_triangles(triangles: u64) -> Result<u64, Problem> {
    if triangles > MAX_MODEL_TRIANGLES {
        return Err(format!("it is over the limit of {MAX_MODEL_TRIANGLES} triangles"));
    }
    Ok(triangles)
}
