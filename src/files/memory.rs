//! An in-memory file system, for a browser, which has no disk.
//!
//! [`add`] the files that the user gives the page, and open them by path as on a desktop. Saved
//! files are kept for [`take_written`], so that the page can offer them as downloads.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Cursor};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use tempfile::SpooledTempFile;

use super::Sink;

thread_local! {
    /// A folder exists as long as there is a file below it.
    static FILES: RefCell<BTreeMap<PathBuf, Arc<[u8]>>> = RefCell::default();
    static WRITTEN: RefCell<Vec<(PathBuf, Vec<u8>)>> = RefCell::default();
}

pub(crate) type Reader = Cursor<Arc<[u8]>>;

/// Puts a file at `path`, in place of any that is there.
pub fn add(path: &Path, bytes: Vec<u8>) {
    FILES.with_borrow_mut(|files| files.insert(normal(path), bytes.into()));
}

/// Forgets a file, or a folder with all that is in it.
pub fn remove(path: &Path) {
    let path = normal(path);
    FILES.with_borrow_mut(|files| files.retain(|file, _| !file.starts_with(&path)));
}

/// The files that have been written since this was last called, in order.
pub fn take_written() -> Vec<(PathBuf, Vec<u8>)> {
    WRITTEN.take()
}

/// Keeps a file for [`take_written`]. Files from [`add`] are not changed.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    WRITTEN.with_borrow_mut(|written| written.push((normal(path), bytes.into())));
    Ok(())
}

/// A file that is being written in parts.
pub(crate) struct PendingFile {
    path: PathBuf,
    bytes: Cursor<Vec<u8>>,
}

impl PendingFile {
    pub fn new(path: &Path) -> io::Result<Self> {
        Ok(Self { path: normal(path), bytes: Cursor::default() })
    }

    pub fn sink(&mut self) -> &mut dyn Sink {
        &mut self.bytes
    }

    pub fn save(self) -> io::Result<()> {
        WRITTEN.with_borrow_mut(|written| written.push((self.path, self.bytes.into_inner())));
        Ok(())
    }
}

pub(crate) fn scratch() -> SpooledTempFile {
    Cursor::new(Vec::new()).scratch()
}

/// Whether a file has been added below `path`.
pub fn is_folder(path: &Path) -> bool {
    let path = normal(path);
    FILES.with_borrow(|files| {
        let next = files.range(path.clone()..).next();
        next.is_some_and(|(file, _)| *file != path && file.starts_with(&path))
    })
}

/// Every file that has been added below `folder`.
pub fn files_below(folder: &Path) -> impl Iterator<Item = PathBuf> {
    below(folder, |_| false)
}

pub(crate) fn open(path: &Path) -> io::Result<(Reader, u64)> {
    let bytes = FILES.with_borrow(|files| files.get(&normal(path)).cloned()).ok_or_else(missing)?;
    let length = bytes.len() as u64;
    Ok((Cursor::new(bytes), length))
}

pub(crate) fn exists(path: &Path) -> bool {
    is_file(path) || is_folder(path)
}

pub(crate) fn is_file(path: &Path) -> bool {
    FILES.with_borrow(|files| files.contains_key(&normal(path)))
}

pub(crate) fn canonical(path: &Path) -> io::Result<PathBuf> {
    exists(path).then(|| normal(path)).ok_or_else(missing)
}

pub(crate) fn children(folder: &Path) -> Vec<PathBuf> {
    let depth = normal(folder).iter().count() + 1;
    let mut children =
        Vec::from_iter(files_below(folder).map(|file| PathBuf::from_iter(file.iter().take(depth))));
    children.dedup();
    children
}

pub(crate) fn below(root: &Path, is_hidden: fn(&str) -> bool) -> impl Iterator<Item = PathBuf> {
    let root = normal(root);
    let is_shown = |file: &&PathBuf| {
        let steps = file.strip_prefix(&root);
        steps.is_ok_and(|steps| !steps.iter().any(|step| is_hidden(&step.to_string_lossy())))
    };
    FILES.with_borrow(|files| Vec::from_iter(files.keys().filter(is_shown).cloned())).into_iter()
}

fn missing() -> io::Error {
    io::Error::new(io::ErrorKind::NotFound, "it is not among the files that the page was given")
}

/// Normalizes a path: no `.`, `..` or root.
fn normal(path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for step in path.components() {
        match step {
            Component::Normal(name) => result.push(name),
            Component::ParentDir => _ = result.pop(),
            _ => {}
        }
    }
    result
}
