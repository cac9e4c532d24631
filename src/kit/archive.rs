//! Reads a zip file as if it were the folder that it unpacks to.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use unicode_normalization::UnicodeNormalization;
use zip::{CompressionMethod, ZipArchive};

use super::KitError;
use super::folder::{Opened, beside, is_hidden, regular_file};
use super::limits::{MAX_LISTED, MAX_UNPACKED_BYTES, MIB};
use super::read::Format;
use crate::files;

const ADVICE: &str = "extract it, and give the kit's own folder";
const METHODS: [CompressionMethod; 3] =
    [CompressionMethod::STORE, CompressionMethod::DEFLATE, CompressionMethod::DEFLATE64];

#[derive(Debug)]
pub(super) struct Archive {
    pub path: PathBuf,
    /// The name of the single top folder if there is one, or else of the zip file.
    name: String,
    /// Keyed by path, relative to that top folder.
    files: BTreeMap<String, Entry>,
    zip: Mutex<ZipArchive<files::Reader>>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    index: usize,
    length: u64,
    /// Whether its compression method is supported.
    can_unpack: bool,
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self, KitError> {
        let refusal = |why: String| KitError::file(path, why);
        let damaged = |error| refusal(format!("it cannot be read as a zip file ({error})"));
        let opened = regular_file(path).and_then(files::open);
        let (reader, _) = opened.map_err(|error| refusal(error.to_string()))?;
        let mut zip = ZipArchive::new(reader).map_err(damaged)?;
        if zip.len() > MAX_LISTED {
            return Err(refusal(format!("it holds over {MAX_LISTED} files; {ADVICE}")));
        }
        let (mut files, mut total) = (BTreeMap::new(), 0_u64);
        for index in 0..zip.len() {
            let file = zip.by_index_raw(index).map_err(damaged)?;
            // macOS writes UTF-8 names without the flag, and some Windows programs use `\`.
            let name = beside("", str::from_utf8(file.name_raw()).unwrap_or(file.name()));
            if file.encrypted() {
                return Err(refusal(format!("it needs a password; {ADVICE}")));
            }
            if file.is_file() && !name.split('/').any(is_hidden) {
                let can_unpack = METHODS.contains(&file.compression());
                files.insert(name, Entry { index, length: file.size(), can_unpack });
                total = total.saturating_add(file.size());
            }
        }
        if total > MAX_UNPACKED_BYTES {
            let limit = MAX_UNPACKED_BYTES / MIB;
            return Err(refusal(format!("it unpacks to over {limit} MiB; {ADVICE}")));
        }
        if files.iter().any(|(name, entry)| Format::of(name).is_some() && !entry.can_unpack) {
            return Err(refusal(unsupported_method()));
        }
        let top = top_folder(&files);
        if let Some(top) = &top {
            let within = |(name, entry): (String, _)| (name[top.len() + 1..].to_owned(), entry);
            files = files.into_iter().map(within).collect();
        }
        let name = top.unwrap_or(path.file_stem().unwrap_or_default().to_string_lossy().into());
        Ok(Self { path: path.into(), name, files, zip: Mutex::new(zip) })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The path that messages show for a file or folder in the archive.
    pub fn path_of(&self, file: &str) -> PathBuf {
        if file.is_empty() { self.path.clone() } else { self.path.join(file) }
    }

    /// Every file below `folder`, as a path relative to `folder`.
    pub fn files_below(&self, folder: &str) -> Vec<String> {
        let start = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        self.files.keys().filter_map(|file| Some(file.strip_prefix(&start)?.into())).collect()
    }

    /// Opens a file. As on the disk, the name may differ in case or in Unicode normalisation (macOS
    /// stores accents decomposed).
    pub fn open_file(self: &Arc<Self>, file: &str) -> io::Result<Opened> {
        let file = beside("", file);
        let alike = || Some(self.files.iter().find(|(name, _)| is_same_file_name(name, &file))?.1);
        let missing = || io::Error::new(io::ErrorKind::NotFound, "it is not in the zip file");
        let &entry = self.files.get(&file).or_else(alike).ok_or_else(missing)?;
        Ok((Box::new(LazyFile { archive: self.clone(), entry, unpacked: None }), entry.length))
    }

    fn unpack(&self, entry: Entry) -> io::Result<Vec<u8>> {
        if !entry.can_unpack {
            return Err(io::Error::other(unsupported_method()));
        }
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(entry.length as usize)?;
        // Asking for one byte more reaches the end, where the checksum is compared.
        zip.by_index(entry.index)?.take(entry.length + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 != entry.length {
            return Err(io::Error::other("the zip file is damaged"));
        }
        Ok(bytes)
    }
}

fn unsupported_method() -> String {
    format!("the zip file is packed by a method other than Deflate, such as LZMA; {ADVICE}")
}

/// Whether two names differ only in case or in Unicode normalisation.
pub(super) fn is_same_file_name(a: &str, b: &str) -> bool {
    a.nfd().flat_map(char::to_lowercase).eq(b.nfd().flat_map(char::to_lowercase))
}

/// The folder that holds all of `files`, if there is one.
fn top_folder(files: &BTreeMap<String, Entry>) -> Option<String> {
    let mut folders = files.keys().map(|file| file.split_once('/').map(|(folder, _)| folder));
    let first = folders.next()??;
    folders.all(|folder| folder == Some(first)).then(|| first.into())
}

/// A file that is decompressed on its first read, after its size has passed the limit check.
struct LazyFile {
    archive: Arc<Archive>,
    entry: Entry,
    unpacked: Option<Cursor<Vec<u8>>>,
}

impl Read for LazyFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match &mut self.unpacked {
            Some(bytes) => bytes.read(buffer),
            None => {
                self.unpacked.insert(Cursor::new(self.archive.unpack(self.entry)?)).read(buffer)
            }
        }
    }
}
