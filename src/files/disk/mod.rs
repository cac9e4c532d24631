//! File access on disk, and on a [`Mount`]. `memory` has the same functions, for a browser.

mod mount;
mod write;

use std::fmt::Debug;
use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use mount::Mounted;
pub use mount::{Mount, mount};
pub use write::write_atomically;
pub(crate) use write::{PendingFile, scratch};

pub(crate) trait Readable: Read + Seek + Send + Debug {}
impl<T: Read + Seek + Send + Debug> Readable for T {}

pub(crate) type Reader = Box<dyn Readable>;

/// Opens a file for reading, and returns it with its length.
pub(crate) fn open(path: &Path) -> io::Result<(Reader, u64)> {
    if let Some(mounted) = Mounted::at(path) {
        let bytes = mounted.read()?;
        let length = bytes.len() as u64;
        return Ok((Box::new(Cursor::new(bytes)), length));
    }
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    Ok((Box::new(file), length))
}

pub(crate) fn exists(path: &Path) -> bool {
    Mounted::at(path).map_or_else(|| path.exists(), |_| is_file(path) || is_folder(path))
}

/// Whether `path` is a regular file, and not a pipe or a device.
pub(crate) fn is_file(path: &Path) -> bool {
    Mounted::at(path).map_or_else(|| path.is_file(), |mounted| mounted.is_file())
}

/// Whether `path` names a folder.
pub fn is_folder(path: &Path) -> bool {
    Mounted::at(path).map_or_else(|| path.is_dir(), |mounted| mounted.children().is_some())
}

/// The canonical form of a path that exists.
pub(crate) fn canonical(path: &Path) -> io::Result<PathBuf> {
    match Mounted::at(path) {
        Some(mounted) if exists(path) => Ok(mounted.path.into()),
        Some(_) => Err(io::ErrorKind::NotFound.into()),
        None => path.canonicalize(),
    }
}

/// The files and folders directly in `folder`.
pub(crate) fn children(folder: &Path) -> Vec<PathBuf> {
    match Mounted::at(folder) {
        Some(mounted) => mounted.children().unwrap_or_default(),
        None => folder.read_dir().into_iter().flatten().flatten().map(|at| at.path()).collect(),
    }
}

/// Every file and folder below `root`, skipping each name that `is_hidden` and all below it.
pub(crate) fn below(root: &Path, is_hidden: fn(&str) -> bool) -> Box<dyn Iterator<Item = PathBuf>> {
    if Mounted::at(root).is_some() {
        return Box::new(mount::below(root, is_hidden));
    }
    let entries = WalkDir::new(root).min_depth(1).into_iter();
    let shown = entries.filter_entry(move |entry| !is_hidden(&entry.file_name().to_string_lossy()));
    Box::new(shown.flatten().map(walkdir::DirEntry::into_path))
}
