//! Reads the tilesets and templates that a Tiled map refers to. A missing one is not an error.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use super::is_json;
use crate::files;
use crate::import::error::{Fault, from_json, malformed};

const MAX_BYTES: u64 = 16 << 20;
/// The limit for all of one map's external files together.
const MAX_TOTAL_BYTES: u64 = 64 << 20;

/// The folder that a map is in.
pub(super) struct Folder<'a> {
    /// `None` for a map in memory.
    path: Option<&'a Path>,
    pub bytes_read: u64,
    /// The files that were read.
    pub files: Vec<PathBuf>,
    /// A warning for each file that could not be read.
    pub failures: Vec<String>,
}

impl<'a> Folder<'a> {
    pub fn new(path: Option<&'a Path>) -> Self {
        Self { path, bytes_read: 0, files: Vec::new(), failures: Vec::new() }
    }

    /// Reads the file `source`, as JSON or XML. `kind` is "tileset" or "template", for warnings.
    pub fn read<T: DeserializeOwned>(
        &mut self,
        kind: &str,
        source: &str,
        from_xml: fn(&str) -> Result<T, Fault>,
    ) -> Option<T> {
        let parsed = self.bytes(source).and_then(|bytes| {
            let text = files::decode(&bytes);
            if is_json(&text) { from_json(&text) } else { from_xml(&text) }
        });
        let fail = |fault| self.failures.push(format!("the {kind} {source} is not used: {fault}"));
        parsed.map_err(fail).ok()
    }

    fn bytes(&mut self, source: &str) -> Result<Vec<u8>, Fault> {
        let folder = self.path.ok_or_else(|| malformed!("the map was not read from a folder"))?;
        let path = folder.join(source.replace('\\', "/"));
        // A pipe or a device might never end.
        if !files::is_file(&path) {
            return Err(malformed!("there is no such file"));
        }
        if self.bytes_read > MAX_TOTAL_BYTES {
            let limit = MAX_TOTAL_BYTES >> 20;
            return Err(malformed!("the map's other files are past the limit of {limit} MiB"));
        }
        self.files.push(path.clone());
        let bytes = files::read_at_most(&path, MAX_BYTES)?;
        self.bytes_read += bytes.len() as u64;
        Ok(bytes)
    }
}

/// The name of the file that `source` leads to.
pub(super) fn file_name(source: &str) -> &str {
    source.rsplit(['/', '\\']).next().unwrap_or(source)
}
