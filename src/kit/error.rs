//! Why a kit could not be loaded.

use std::path::PathBuf;

use super::{Kit, ManifestError};

/// Why a kit could not be loaded.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum KitError {
    /// The kit is neither a built-in name nor an existing path.
    #[error(
        "no kit at {}: give a folder, a zip file, a kit.toml, or a built-in name ({})",
        .0.display(), Kit::BUILT_IN.join(", ")
    )]
    NotFound(PathBuf),
    /// The path is an archive, but not a zip file.
    #[error("{} is an archive: extract it, and give the extracted folder as the kit", .0.display())]
    Archive(PathBuf),
    /// The path is a file, but not a manifest.
    #[error("{} is not a kit: give the folder that holds the models, or a kit.toml", .0.display())]
    NotAKit(PathBuf),
    /// The manifest is wrong.
    #[error("{}: {problem}", path.display())]
    Manifest {
        /// The manifest.
        path: PathBuf,
        /// What is wrong with it.
        problem: ManifestError,
    },
    /// A file or folder cannot be read, or does not suit its role.
    #[error("{}: {problem}", path.display())]
    File {
        /// The file or folder.
        path: PathBuf,
        /// What is wrong, and what to change.
        problem: String,
    },
    /// Nothing in the kit can be a floor or a wall, so there is nothing to measure a cell by.
    #[error(
        "{}: found no model that can be a floor or a wall; name them in a kit.toml, each as a `file` under [[floor]] or [[wall]]",
        .0.display()
    )]
    NoShell(PathBuf),
    /// The cell size is out of range.
    #[error("the cell size must be from 0.01 to 1000 metres, not {0}")]
    CellSize(f32),
}

impl KitError {
    pub(super) fn file(path: impl Into<PathBuf>, problem: impl ToString) -> Self {
        Self::File { path: path.into(), problem: problem.to_string() }
    }

    /// The message, without the path if it is about one file.
    pub(super) fn problem(&self) -> String {
        match self {
            Self::File { problem, .. } => problem.clone(),
            other => other.to_string(),
        }
    }
}
