//! Decodes the text of an OBJ file, and gathers the MTL files that hold its materials.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::Path;

use super::search;
use crate::files;
use crate::kit::folder::Folder;
use crate::kit::limits::MAX_MTL_BYTES;
use crate::kit::read::Problem;

/// Exporters name one MTL file. Any past this many are ignored.
const MAX_LIBRARIES: usize = 16;

pub(super) struct Obj<'a> {
    pub text: Cow<'a, str>,
    /// The text of all its MTL files.
    pub materials: String,
    /// The path and the size in bytes of each of those.
    pub files: Vec<(String, u64)>,
    pub notes: Vec<String>,
}

impl<'a> Obj<'a> {
    pub fn read(folder: &Folder, path: &str, bytes: &'a [u8]) -> Result<Self, Problem> {
        let text = decode(bytes);
        if let Some(line) = text.lines().position(has_decimal_comma) {
            return Err(format!(
                "line {} has a comma in a number; export it again with decimal points",
                line + 1
            ));
        }
        let (mut materials, mut files, mut notes) = (String::new(), Vec::new(), Vec::new());
        let named = text.lines().filter_map(|line| line.trim().strip_prefix("mtllib"));
        let named: BTreeSet<_> = named.map(str::trim).take(MAX_LIBRARIES).collect();
        let found = named.iter().flat_map(|names| libraries(folder, path, names));
        let mut found: BTreeSet<_> = found.take(MAX_LIBRARIES).collect();
        if found.is_empty() {
            // A pair that was renamed still has the old name inside.
            let own = Path::new(path).with_extension("mtl");
            let own = own.to_str().filter(|own| search::exists(folder, own));
            found.extend(own.map(str::to_owned));
        }
        if let Some(name) = named.first().filter(|_| found.is_empty()) {
            notes.push(format!("its materials are left out: {name} is not in the kit"));
        }
        for file in found {
            match folder.read(&file, MAX_MTL_BYTES) {
                Ok(bytes) => {
                    let text = decode(&bytes);
                    if let Some(line) = text.lines().position(has_decimal_comma) {
                        let why = format!("line {} has a comma in a number", line + 1);
                        notes.push(format!("the materials in {file} are left out: {why}"));
                    } else {
                        materials.extend([&text, "\n"]);
                    }
                    files.push((file, bytes.len() as u64));
                }
                Err(error) => notes.push(format!("the materials in {file} are left out: {error}")),
            }
        }
        Ok(Self { text, materials, files, notes })
    }

    pub fn is_from_blender(&self) -> bool {
        self.text
            .lines()
            .take_while(|line| line.starts_with('#'))
            .any(|line| line.contains("Blender"))
    }
}

/// The path in the arguments of a map, such as `-bm 0.5 -clamp on old stone.png`.
pub(super) fn after_options(arguments: &str) -> &str {
    let (mut rest, mut has_option) = (arguments.trim(), false);
    while let Some((word, after)) = rest.split_once([' ', '\t']) {
        let is_value = word.parse::<f32>().is_ok() || ["on", "off"].contains(&word);
        if !(word.starts_with('-') || has_option && is_value) {
            break;
        }
        (rest, has_option) = (after.trim_start(), true);
    }
    rest
}

/// The text, with line ends that `ufbx` knows.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let text = files::decode(bytes);
    if text.contains('\n') { text } else { text.replace('\r', "\n").into() }
}

/// Some exporters write numbers as the user's language does.
fn has_decimal_comma(line: &str) -> bool {
    let data = line.trim_start().split('#').next().unwrap_or_default();
    ["v ", "vt ", "vn ", "Kd "].iter().any(|start| data.starts_with(start)) && data.contains(',')
}

/// The files that an `mtllib` line names: one whose name has spaces, or else several.
fn libraries(folder: &Folder, path: &str, names: &str) -> Vec<String> {
    let find = |name| search::file(folder, path, name);
    match find(names) {
        Some(file) => vec![file],
        None => names.split_whitespace().take(MAX_LIBRARIES).filter_map(find).collect(),
    }
}
