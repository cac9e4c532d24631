//! Reads a kit's files from the disk, a zip file, the binary, or the caller. Nothing outside the
//! kit's root can be reached through it.

use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use include_dir::{Dir, File};

use super::KitError;
use super::archive::{Archive, is_same_file_name};
use super::limits::{MAX_LISTED, MAX_MANIFEST_BYTES};
use crate::files::{self, check_size, read_at_most};

/// A file that has not been read yet, and its length.
pub(super) type Opened = (Box<dyn Read>, u64);
type Opener<'a> = Box<dyn Fn(&str) -> io::Result<Opened> + Send + Sync + 'a>;
type Lister = Box<dyn Fn() -> Result<Vec<String>, KitError> + Send + Sync>;

/// A kit's root. Paths within it use `/`.
pub(super) struct Folder<'a> {
    /// The path that messages show.
    pub path: PathBuf,
    /// The folder's name, if it is on the disk or in a zip file.
    pub name: String,
    is_on_disk: bool,
    open: Opener<'a>,
    list: Lister,
    listed: OnceLock<Result<Vec<String>, KitError>>,
}

impl<'a> Folder<'a> {
    pub fn on_disk(path: &Path) -> Result<Self, KitError> {
        let root = files::canonical(path).map_err(|error| KitError::file(path, error))?;
        let (shown, listed) = (path.to_owned(), root.clone());
        Ok(Self {
            path: path.to_owned(),
            name: root.file_name().unwrap_or_default().to_string_lossy().into(),
            is_on_disk: true,
            listed: OnceLock::new(),
            open: Box::new(move |file| {
                let target = files::canonical(&as_spelt_on_disk(&root, file))?;
                if !target.starts_with(&root) {
                    return Err(io::Error::other("it is a link to outside the kit's folder"));
                }
                let (reader, bytes) = files::open(regular_file(&target)?)?;
                Ok((Box::new(reader), bytes))
            }),
            list: Box::new(move || walk(&listed).map_err(|error| KitError::file(&shown, error))),
        })
    }

    /// The folder `root` of a zip file, which is empty for the top.
    pub fn zipped(archive: &Arc<Archive>, root: String) -> Self {
        let (opened, listed) = (archive.clone(), archive.files_below(&root));
        let own_name = root.rsplit('/').next().filter(|name| !name.is_empty());
        Self {
            path: archive.path_of(&root),
            name: own_name.unwrap_or(archive.name()).into(),
            is_on_disk: false,
            listed: OnceLock::new(),
            open: Box::new(move |file| opened.open_file(&format!("{root}/{file}"))),
            list: Box::new(move || Ok(listed.clone())),
        }
    }

    pub fn embedded(all: &'static Dir, path: String) -> Self {
        let root = all.get_dir(&path);
        Self {
            path: path.into(),
            name: String::new(),
            is_on_disk: false,
            listed: OnceLock::new(),
            open: Box::new(move |file| {
                let is_wanted = |own: &&File| own.path().file_name() == Some(file.as_ref());
                let file = root.and_then(|root| root.files().find(is_wanted));
                let file = file.ok_or(io::ErrorKind::NotFound)?;
                Ok((Box::new(file.contents()), file.contents().len() as u64))
            }),
            list: Box::new(move || {
                let files = root.into_iter().flat_map(Dir::files);
                Ok(files
                    .filter_map(|file| Some(file.path().file_name()?.to_str()?.into()))
                    .collect())
            }),
        }
    }

    /// A folder that cannot be listed.
    pub fn supplied(
        path: String,
        read: impl Fn(&str) -> io::Result<Vec<u8>> + Send + Sync + 'a,
    ) -> Self {
        Self {
            path: path.clone().into(),
            name: String::new(),
            is_on_disk: false,
            listed: OnceLock::new(),
            open: Box::new(move |file| {
                let bytes = match path.as_str() {
                    "" => read(file)?,
                    root => read(&format!("{root}/{file}"))?,
                };
                let length = bytes.len() as u64;
                Ok((Box::new(Cursor::new(bytes)), length))
            }),
            list: Box::new(|| Ok(Vec::new())),
        }
    }

    /// Opens a path that came from [`confine`] or [`list`](Self::list). Fails if the file has more
    /// than `limit` bytes.
    pub fn open(&self, file: &str, limit: u64) -> io::Result<Opened> {
        let (reader, bytes) = (self.open)(file)?;
        check_size(bytes, limit)?;
        Ok((Box::new(reader.take(bytes)), bytes))
    }

    /// Like [`open`](Self::open), but reads the whole file.
    pub fn read(&self, file: &str, limit: u64) -> io::Result<Vec<u8>> {
        let (mut reader, length) = self.open(file, limit)?;
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(length as usize)?;
        reader.read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// Where a file is, if the folder is on the disk.
    pub fn locate(&self, file: &str) -> Option<PathBuf> {
        self.is_on_disk.then(|| as_spelt_on_disk(&self.path, file))
    }

    /// Every file below the root, sorted. The folder is walked only once.
    pub fn list(&self) -> Result<&[String], KitError> {
        let sorted = |mut files: Vec<String>| {
            files.sort_unstable();
            files
        };
        self.listed.get_or_init(|| (self.list)().map(sorted)).as_deref().map_err(Clone::clone)
    }
}

/// The files on the disk that a kit was made from. They are ignored when kits are compared.
#[derive(Clone, Debug, Default)]
pub(super) struct Sources(pub Arc<[PathBuf]>);

impl PartialEq for Sources {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// Resolves `reference` against the folder that holds `file`. The result may begin with `..`.
pub(super) fn beside(file: &str, reference: &str) -> String {
    let mut steps: Vec<_> = file.split(['/', '\\']).collect();
    steps.pop();
    for step in reference.split(['/', '\\']) {
        match step {
            "" | "." => {}
            ".." if steps.last().is_some_and(|&last| last != "..") => drop(steps.pop()),
            step => steps.push(step),
        }
    }
    steps.join("/")
}

/// Like [`beside`], but fails if the result is outside the root.
pub(super) fn confine(file: &str, reference: &str) -> Result<String, &'static str> {
    if reference.starts_with(['/', '\\']) || reference.contains(':') {
        return Err("it is an absolute path or a URL, and a kit may use only relative paths");
    }
    let path = beside(file, reference);
    if path.split('/').next() == Some("..") {
        return Err("it is outside the kit's root; use a folder that holds it as the root");
    }
    Ok(path)
}

/// A file's extension, in lower case.
pub(super) fn extension(file: impl AsRef<Path>) -> String {
    file.as_ref().extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(super) fn read_manifest(path: &Path) -> io::Result<Vec<u8>> {
    read_at_most(regular_file(path)?, MAX_MANIFEST_BYTES)
}

/// Fails if `path` exists but is not a regular file. Opening a pipe or a device could block.
pub(super) fn regular_file(path: &Path) -> io::Result<&Path> {
    if files::exists(path) && !files::is_file(path) {
        return Err(io::Error::other("it is not a file"));
    }
    Ok(path)
}

/// Whether to skip a file or folder. macOS adds a `._model.glb` for each file of an archive.
pub(super) fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}

/// Finds `file` ignoring case. Kits made on Windows or macOS often spell a path in the wrong case.
fn as_spelt_on_disk(root: &Path, file: &str) -> PathBuf {
    file.split('/').fold(root.to_owned(), |folder, step| {
        let exact = folder.join(step);
        if files::exists(&exact) {
            return exact;
        }
        let is_alike = |path: &PathBuf| {
            path.file_name().is_some_and(|name| is_same_file_name(&name.to_string_lossy(), step))
        };
        files::children(&folder).into_iter().filter(is_alike).min().unwrap_or(exact)
    })
}

fn walk(root: &Path) -> Result<Vec<String>, String> {
    let mut found = Vec::new();
    for (count, entry) in files::below(root, is_hidden).enumerate() {
        if count == MAX_LISTED {
            return Err(format!("it holds over {MAX_LISTED} files; give the kit's own folder"));
        }
        if let Ok(path) = entry.strip_prefix(root)
            && !files::is_folder(&entry)
        {
            found.push(Vec::from_iter(path.iter().map(|step| step.to_string_lossy())).join("/"));
        }
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn references_stay_within_the_root() {
        assert_eq!(confine("a/b/wall.gltf", r"..\textures\.\t.png").unwrap(), "a/textures/t.png");
        for outside in ["../../t.png", "x/../../../t.png", "/t.png", r"C:\t.png", "https://a/t.png"]
        {
            assert!(confine("a/wall.gltf", outside).is_err(), "{outside}");
        }
    }
}
