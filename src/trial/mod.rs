//! Uses `check` to test a kit's pieces before choosing them, and fixes before suggesting them.

mod adviser;
mod fixes;
mod validate;

use std::path::Path;

use crate::kit::{Draft, Kit, KitError};
pub use adviser::Adviser;
use validate::validate;

impl Kit {
    /// Loads a built-in name, a manifest, or a folder or zip file with or without a `kit.toml`. The
    /// rest is worked out from the models. For a folder called `stone`, write `./stone`.
    pub fn open(kit: impl AsRef<Path>) -> Result<Self, KitError> {
        Self::open_with(kit.as_ref(), validate)
    }
}

impl Draft {
    /// Opens a manifest, a folder or a zip file for editing. With no `kit.toml`, the manifest
    /// begins empty, and comes to state only what is changed.
    pub fn open(kit: impl AsRef<Path>) -> Result<Self, KitError> {
        Self::open_with(kit.as_ref(), validate)
    }

    /// A new, commented manifest for the models below `folder`, to be saved at `manifest_path`. For
    /// `pack.zip`, that path must be `pack.zip.kit.toml`.
    pub fn for_folder(
        folder: impl AsRef<Path>,
        manifest_path: impl AsRef<Path>,
    ) -> Result<Self, KitError> {
        Self::for_folder_with(folder.as_ref(), manifest_path.as_ref(), validate)
    }
}
