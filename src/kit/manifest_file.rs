//! Finds a kit's manifest and its root folder, from whatever path the user gave.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::archive::Archive;
use super::folder::{Folder, beside, extension, read_manifest};
use super::limits::MAX_MANIFEST_BYTES;
use super::manifest::FILE_NAME;
use super::{KitError, Manifest};
use crate::files;

/// A kit's manifest file: its path, its bytes, and the zip file that it belongs to, if any.
#[derive(Clone, Debug)]
pub(super) struct ManifestFile {
    /// Where its manifest is, or would be. For `pack.zip` that is `pack.zip.kit.toml`, beside it.
    pub manifest: PathBuf,
    /// Empty if there is no manifest. A zip file with none beside it uses the one inside it.
    pub bytes: Vec<u8>,
    pub archive: Option<Arc<Archive>>,
}

impl ManifestFile {
    pub fn find(kit: &Path) -> Result<Self, KitError> {
        let manifest = match extension(kit).as_str() {
            _ if files::is_folder(kit) => kit.join(FILE_NAME),
            _ if !files::exists(kit) => return Err(KitError::NotFound(kit.into())),
            "toml" => kit.into(),
            "zip" => kit.with_added_extension(FILE_NAME),
            "7z" | "rar" | "tar" | "gz" | "tgz" => return Err(KitError::Archive(kit.into())),
            _ => return Err(KitError::NotAKit(kit.into())),
        };
        Self::at(manifest)
    }

    pub fn at(manifest: PathBuf) -> Result<Self, KitError> {
        let archive = zip_of(&manifest).map(|zip| Archive::open(&zip)).transpose()?.map(Arc::new);
        let mut file = Self { manifest, bytes: Vec::new(), archive };
        let zipped = file.archive.as_ref().filter(|_| !files::exists(&file.manifest));
        let read = match zipped {
            Some(archive) => {
                Folder::zipped(archive, String::new()).read(FILE_NAME, MAX_MANIFEST_BYTES)
            }
            None => read_manifest(&file.manifest),
        };
        match read {
            Ok(bytes) => file.bytes = bytes,
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(KitError::file(file.source(), error)),
        }
        Ok(file)
    }

    /// The manifest's path, as messages show it.
    fn source(&self) -> PathBuf {
        match &self.archive {
            Some(archive) if !files::exists(&self.manifest) => archive.path_of(FILE_NAME),
            _ => self.manifest.clone(),
        }
    }

    /// Parses the manifest.
    pub fn stated(&self) -> Result<Manifest, KitError> {
        parse(&self.source(), &self.bytes)
    }

    /// Parses `text` as if it were the manifest.
    pub fn parse(&self, text: &str) -> Result<Manifest, KitError> {
        parse(&self.source(), text.as_bytes())
    }

    /// The folder or zip file that holds the models.
    pub fn root(&self, manifest: &Manifest) -> PathBuf {
        if let Some(archive) = &self.archive {
            return archive.path.clone();
        }
        let folder = self.manifest.parent().filter(|folder| folder != &Path::new(""));
        let folder = folder.unwrap_or(Path::new("."));
        let root = manifest.root.as_ref();
        root.map_or_else(|| folder.into(), |root| folder.join(root.replace('\\', "/")))
    }

    pub fn folder(&self, manifest: &Manifest) -> Result<Folder<'static>, KitError> {
        let no_folder = |root: PathBuf| {
            let problem = format!("`root` leads to {}, which is not a folder", root.display());
            Err(KitError::file(self.source(), problem))
        };
        let Some(archive) = &self.archive else {
            let root = self.root(manifest);
            return if files::is_folder(&root) { Folder::on_disk(&root) } else { no_folder(root) };
        };
        let root = beside("", manifest.root.as_deref().unwrap_or_default());
        if !root.is_empty() && archive.files_below(&root).is_empty() {
            return no_folder(archive.path_of(&root));
        }
        Ok(Folder::zipped(archive, root))
    }

    pub fn name(&self) -> String {
        if let Some(archive) = &self.archive {
            return archive.name().into();
        }
        let folder = files::canonical(&self.root(&Manifest::default())).unwrap_or_default();
        name_after(&folder.join(self.manifest.file_name().unwrap_or_default()))
    }

    /// The paths of the manifest and the zip file, if they exist.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let manifest = files::exists(&self.manifest).then(|| self.manifest.clone());
        manifest.into_iter().chain(self.archive.as_ref().map(|zip| zip.path.clone()))
    }
}

/// For a manifest called `pack.zip.kit.toml`, the `pack.zip` beside it.
fn zip_of(manifest: &Path) -> Option<PathBuf> {
    let zip = manifest.with_extension("").with_extension("");
    let is_named_after =
        extension(&zip) == "zip" && zip.with_added_extension(FILE_NAME) == manifest;
    (is_named_after && files::exists(&zip)).then_some(zip)
}

/// A kit is called after its manifest, or after its folder if that is just `kit.toml`.
pub(super) fn name_after(manifest: &Path) -> String {
    let folder =
        manifest.parent().and_then(Path::file_name).filter(|_| manifest.ends_with(FILE_NAME));
    folder.or(manifest.file_stem()).unwrap_or_default().to_string_lossy().into()
}

pub(super) fn parse(path: &Path, bytes: &[u8]) -> Result<Manifest, KitError> {
    Manifest::parse(bytes).map_err(|problem| KitError::Manifest { path: path.into(), problem })
}
