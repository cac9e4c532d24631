//! File access on disk. `memory` has the same functions, for a browser.

mod write;

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

pub use write::write_atomically;
pub(crate) use write::{PendingFile, scratch};

pub(crate) type Reader = File;

/// Opens a file for reading, and returns it with its length.
pub(crate) fn open(path: &Path) -> io::Result<(Reader, u64)> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    Ok((file, length))
}

pub(crate) fn exists(path: &Path) -> bool {
    path.exists()
}

/// Whether `path` is a regular file, and not a pipe or a device.
pub(crate) fn is_file(path: &Path) -> bool {
    path.is_file()
}

/// Whether `path` names a folder.
pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// The canonical form of a path that exists.
pub(crate) fn canonical(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize()
}

/// The files and folders directly in `folder`.
pub(crate) fn children(folder: &Path) -> Vec<PathBuf> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

/// Every file and folder below `root`, skipping each name that `is_hidden` and all below it.
pub(crate) fn below(root: &Path, is_hidden: fn(&str) -> bool) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(root).min_depth(1).into_iter();
    let shown = entries.filter_entry(move |entry| !is_hidden(&entry.file_name().to_string_lossy()));
    shown.flatten().map(walkdir::DirEntry::into_path)
}
