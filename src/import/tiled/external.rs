//! The files that a Tiled map refers to. The map opens without them if it can.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use super::is_json;
use crate::files;
use crate::import::error::{Fault, from_json, malformed};

const MOST_BYTES: u64 = 16 << 20;
/// Of all the files of one map together.
const MOST_BYTES_IN_ALL: u64 = 64 << 20;

/// The folder that a map is in.
pub(super) struct Folder<'a> {
    /// A map in memory has none.
    path: Option<&'a Path>,
    pub bytes_read: u64,
    /// Those that were read.
    pub files: Vec<PathBuf>,
    /// A sentence for each that could not be.
    pub failures: Vec<String>,
}

impl<'a> Folder<'a> {
    pub fn new(path: Option<&'a Path>) -> Self {
        Self { path, bytes_read: 0, files: Vec::new(), failures: Vec::new() }
    }

    /// Reads `source`, a tileset or a template as `kind` says, in either of Tiled's notations.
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
        if self.bytes_read > MOST_BYTES_IN_ALL {
            let limit = MOST_BYTES_IN_ALL >> 20;
            return Err(malformed!("the map's other files are past the limit of {limit} MiB"));
        }
        self.files.push(path.clone());
        let bytes = files::read_at_most(&path, MOST_BYTES)?;
        self.bytes_read += bytes.len() as u64;
        Ok(bytes)
    }
}

/// The name of the file that `source` leads to.
pub(super) fn file_name(source: &str) -> &str {
    source.rsplit(['/', '\\']).next().unwrap_or(source)
}
