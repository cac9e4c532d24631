//! Trying things out: a kit's pieces before they are chosen, and a fix before it is suggested.

mod adviser;
mod fixes;
mod judge;

use std::path::Path;

use crate::kit::{Draft, Kit, KitError};
pub use adviser::Adviser;
use judge::judge;

impl Kit {
    /// A built-in name, a manifest, or a folder or zip file with or without a `kit.toml`. What no
    /// manifest states is worked out from the models. For a folder called `stone`, write `./stone`.
    pub fn open(kit: impl AsRef<Path>) -> Result<Self, KitError> {
        Self::open_with(kit.as_ref(), judge)
    }
}

impl Draft {
    /// A manifest, a folder or a zip file. Where there is no `kit.toml`, one is drafted.
    pub fn open(kit: impl AsRef<Path>) -> Result<Self, KitError> {
        Self::open_with(kit.as_ref(), judge)
    }

    /// A new, commented manifest for the models below `folder`, to be saved at `manifest_path`.
    /// That of `pack.zip` can only be `pack.zip.kit.toml`.
    pub fn for_folder(
        folder: impl AsRef<Path>,
        manifest_path: impl AsRef<Path>,
    ) -> Result<Self, KitError> {
        Self::for_folder_with(folder.as_ref(), manifest_path.as_ref(), judge)
    }
}
