//! The ways to load a kit: by built-in name, from the disk, or from bytes that the caller supplies.

use std::io;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::folder::{Folder, Sources, beside};
use super::library::Library;
use super::manifest::FILE_NAME;
use super::place::{Place, name_after, parse};
use super::{Fault, Judge, Kit, KitError, Manifest, choose};

// `build.rs` has this compiled again when the folder changes.
static EMBEDDED: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/kits");

impl Kit {
    /// The names of the kits in the binary. The first is the default.
    pub const BUILT_IN: &[&str] = &["stone", "mine", "outpost"];

    /// The one of [`BUILT_IN`](Self::BUILT_IN) that [`open`](Self::open) takes `kit` for. Its name
    /// may be in another case, unless a file or a folder is called that.
    pub fn built_in_name(kit: impl AsRef<Path>) -> Option<&'static str> {
        let kit = kit.as_ref();
        let name = Self::BUILT_IN.iter().find(|name| kit.as_os_str().eq_ignore_ascii_case(name))?;
        (kit.as_os_str() == *name || !crate::files::exists(kit)).then_some(name)
    }

    /// One of [`BUILT_IN`](Self::BUILT_IN), in any case.
    pub fn built_in(name: &str) -> Result<Self, KitError> {
        let own = Self::BUILT_IN.iter().find(|own| own.eq_ignore_ascii_case(name));
        let name = own.copied().unwrap_or(name);
        let path = format!("{name}/{FILE_NAME}");
        let file = EMBEDDED.get_file(&path).ok_or_else(|| KitError::NotFound(name.into()))?;
        let manifest = parse(path.as_ref(), file.contents())?;
        let root = beside(&path, manifest.root.as_deref().unwrap_or_default());
        load(manifest, Folder::embedded(&EMBEDDED, root), name, untried)
    }

    /// [`open`](Self::open), with `judge` to try the pieces.
    pub(crate) fn open_with(kit: &Path, judge: Judge) -> Result<Self, KitError> {
        if let Some(name) = Self::built_in_name(kit) {
            return Self::built_in(name);
        }
        let place = Place::find(kit)?;
        let manifest = place.stated()?;
        let mut library = Library::new(place.folder(&manifest)?);
        let (_, kit) = choose::kit(&manifest, &mut library, &place.name(), judge)?;
        let sources = Sources(place.files().chain(library.sources()).collect());
        Ok(Self { sources, ..kit })
    }

    /// The kit of a manifest, where folders cannot be listed, as in an asset server.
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
        load(manifest, Folder::supplied(root, &read), &name_after(manifest_path.as_ref()), untried)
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
    /// Of whatever [`Kit::open`] takes. A built-in kit has none.
    pub fn of(kit: impl AsRef<Path>) -> Result<Option<Self>, KitError> {
        if Kit::built_in_name(&kit).is_some() {
            return Ok(None);
        }
        let place = Place::find(kit.as_ref())?;
        let root = place.root(&place.stated()?);
        Ok(Some(Self { manifest: place.manifest, root }))
    }
}

/// A kit on the disk, to be loaded again with other manifests. Its models are read once.
pub(crate) struct Reloader {
    place: Place,
    library: Library<'static>,
}

impl Reloader {
    /// Of whatever [`Kit::open`] takes. A built-in kit has none.
    pub fn of(kit: &Path) -> Result<Option<Self>, KitError> {
        if Kit::built_in_name(kit).is_some() {
            return Ok(None);
        }
        let place = Place::find(kit)?;
        let library = Library::new(place.folder(&place.stated()?)?);
        Ok(Some(Self { place, library }))
    }

    /// Its own manifest, which may be empty.
    pub fn text(&self) -> String {
        crate::files::decode(&self.place.bytes).into_owned()
    }

    /// The kit of another manifest with the same root.
    pub fn load(&mut self, manifest: &str, judge: Judge) -> Result<Kit, KitError> {
        let stated = self.place.parse(manifest)?;
        Ok(choose::kit(&stated, &mut self.library, &self.place.name(), judge)?.1)
    }
}

fn load(stated: Manifest, folder: Folder, name: &str, judge: Judge) -> Result<Kit, KitError> {
    Ok(choose::kit(&stated, &mut Library::new(folder), name, judge)?.1)
}

/// The judge where there is no choice to make.
fn untried(_: &Kit) -> Vec<Fault> {
    Vec::new()
}
