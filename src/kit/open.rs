//! The ways to load a kit: by built-in name, from the disk, or from bytes that the caller supplies.

use std::io;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::folder::{Folder, Sources, beside};
use super::library::Library;
use super::manifest::FILE_NAME;
use super::manifest_file::{ManifestFile, name_after, parse};
use super::{Kit, KitError, Manifest, Validator, choose};

// `build.rs` triggers a rebuild when this folder changes.
static EMBEDDED: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/kits");

impl Kit {
    /// The names of the kits in the binary. The first is the default.
    pub const BUILT_IN: &[&str] = &["stone", "mine", "outpost", "cave"];

    /// The [`BUILT_IN`](Self::BUILT_IN) kit that [`open`](Self::open) would load for `kit`. Case is
    /// ignored, unless a file or a folder has that name.
    pub fn built_in_name(kit: impl AsRef<Path>) -> Option<&'static str> {
        let kit = kit.as_ref();
        let name = Self::BUILT_IN.iter().find(|name| kit.as_os_str().eq_ignore_ascii_case(name))?;
        (kit.as_os_str() == *name || !crate::files::exists(kit)).then_some(name)
    }

    /// Loads one of [`BUILT_IN`](Self::BUILT_IN), ignoring case.
    pub fn built_in(name: &str) -> Result<Self, KitError> {
        let own = Self::BUILT_IN.iter().find(|own| own.eq_ignore_ascii_case(name));
        let name = own.copied().unwrap_or(name);
        let (manifest, folder) = embedded(name)?;
        load(manifest, folder, name)
    }

    /// [`open`](Self::open), with `validator` to check the candidate pieces.
    pub(crate) fn open_with(kit: &Path, validator: Validator) -> Result<Self, KitError> {
        if let Some(name) = Self::built_in_name(kit) {
            return Self::built_in(name);
        }
        let place = ManifestFile::find(kit)?;
        let manifest = place.stated()?;
        let mut library = Library::new(place.folder(&manifest)?);
        let (_, kit) = choose::kit(&manifest, &mut library, &place.name(), validator)?;
        let sources = Sources(place.files().chain(library.sources()).collect());
        Ok(Self { sources, ..kit })
    }

    /// Loads a kit from a manifest where folders cannot be listed, as in an asset server.
    ///
    /// `read` is asked for `manifest_path`, then for paths that are relative to the same place and
    /// use `/`. Roles that the manifest leaves out get fallbacks.
    pub fn from_files(
        manifest_path: &str,
        read: impl Fn(&str) -> io::Result<Vec<u8>> + Sync,
    ) -> Result<Self, KitError> {
        let bytes = read(manifest_path).map_err(|error| KitError::file(manifest_path, error))?;
        let manifest = parse(manifest_path.as_ref(), &bytes)?;
        let root = beside(manifest_path, manifest.root.as_deref().unwrap_or_default());
        load(manifest, Folder::supplied(root, &read), &name_after(manifest_path.as_ref()))
    }
}

/// Where a kit's files are on the disk: what to watch in order to reload it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// Where its manifest is, or would be.
    pub manifest: PathBuf,
    /// The folder below which all its models and textures are, or the zip file that holds them.
    pub root: PathBuf,
}

impl Location {
    /// The location of any path that [`Kit::open`] takes. `None` for a built-in kit.
    pub fn of(kit: impl AsRef<Path>) -> Result<Option<Self>, KitError> {
        if Kit::built_in_name(&kit).is_some() {
            return Ok(None);
        }
        let place = ManifestFile::find(kit.as_ref())?;
        let root = place.root(&place.stated()?);
        Ok(Some(Self { manifest: place.manifest, root }))
    }
}

/// Loads a kit on the disk again with other manifests, and reads its models only once.
pub(crate) struct Reloader {
    place: ManifestFile,
    library: Library<'static>,
}

impl Reloader {
    /// For any path that [`Kit::open`] takes. `None` for a built-in kit.
    pub fn of(kit: &Path) -> Result<Option<Self>, KitError> {
        if Kit::built_in_name(kit).is_some() {
            return Ok(None);
        }
        let place = ManifestFile::find(kit)?;
        let library = Library::new(place.folder(&place.stated()?)?);
        Ok(Some(Self { place, library }))
    }

    /// The text of the kit's own manifest, which may be empty.
    pub fn text(&self) -> String {
        crate::files::decode(&self.place.bytes).into_owned()
    }

    /// Loads the kit with the text `manifest`, which must have the same root.
    pub fn load(&mut self, manifest: &str, validator: Validator) -> Result<Kit, KitError> {
        let stated = self.place.parse(manifest)?;
        Ok(choose::kit(&stated, &mut self.library, &self.place.name(), validator)?.1)
    }
}

/// The manifest and the files of a built-in kit.
pub(super) fn embedded(name: &str) -> Result<(Manifest, Folder<'static>), KitError> {
    let path = format!("{name}/{FILE_NAME}");
    let file = EMBEDDED.get_file(&path).ok_or_else(|| KitError::NotFound(name.into()))?;
    let manifest = parse(path.as_ref(), file.contents())?;
    let root = beside(&path, manifest.root.as_deref().unwrap_or_default());
    Ok((manifest, Folder::embedded(&EMBEDDED, root)))
}

/// Loads a kit without a trial of its pieces, for folders that leave nothing to choose from.
fn load(stated: Manifest, folder: Folder, name: &str) -> Result<Kit, KitError> {
    Ok(choose::kit(&stated, &mut Library::new(folder), name, |_| Vec::new())?.1)
}
