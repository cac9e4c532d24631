//! Sorts the files of one drag-and-drop, or of one file dialog, into kits and maps.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::IgnoredAny;
use undercroft::{files, import};

use super::platform;
use crate::program::has_extension;

pub const MODELS: &[&str] = &["glb", "gltf", "fbx", "obj"];
/// The buffers, materials and textures that a model refers to.
pub const MODEL_PARTS: &[&str] = &["bin", "mtl", "png", "jpg", "jpeg", "webp"];
pub const TILED_MAPS: &[&str] = &["tmx", "tmj"];
/// The tilesets and templates that a Tiled map refers to. In JSON they may also end in `.json`.
pub const TILED_PARTS: &[&str] = &["tsx", "tsj", "tx", "tj"];
const TILED_PROJECTS: &[&str] = &["tiled-project", "tiled-session", "world"];
/// Name prefixes of the documentation files in an asset pack.
const DOCUMENTS: [&str; 4] = ["readme", "license", "licence", "credits"];

/// A folder with this many files is assumed to be a kit.
const MAX_FILES: usize = 10_000;
/// A larger JSON file is not parsed to see whether it is Tiled's.
const MAX_JSON_BYTES: u64 = 16 << 20;

#[derive(Debug, Default, PartialEq)]
pub struct Dropped {
    pub kits: Vec<PathBuf>,
    /// A recipe, a map, or the levels of one dungeon in the order of their names.
    pub maps: Vec<PathBuf>,
    /// Whether `maps` were found in a folder, and the user is to choose one of them.
    pub is_choice: bool,
}

impl Dropped {
    /// Companion files, such as textures and tilesets, are left out unless there is nothing else.
    pub fn sort(paths: &[PathBuf]) -> Self {
        let (folders, loose): (Vec<_>, Vec<_>) =
            paths.iter().cloned().partition(|path| files::is_folder(path));
        let is_kit = |path: &PathBuf| is_kit_file(path) || has_extension(path, &["zip"]);
        let (mut kits, mut maps): (Vec<_>, Vec<_>) = loose.iter().cloned().partition(is_kit);
        let mut found = Vec::new();
        for folder in &folders {
            let inside = Vec::from_iter(platform::files_below(folder).take(MAX_FILES));
            if inside.len() == MAX_FILES || inside.iter().any(|path| is_kit_file(path)) {
                kits.push(folder.clone());
            } else {
                found.extend(inside.into_iter().filter(|path| is_tiled_map(path)));
            }
        }
        let is_named_as_a_map =
            |path: &Path| has_extension(path, import::EXTENSIONS) || has_extension(path, &["toml"]);
        maps.retain(|path| {
            paths.len() == 1 || !is_companion(path) && (kits.is_empty() || is_named_as_a_map(path))
        });
        let is_choice = maps.is_empty() && found.len() > 1;
        if maps.is_empty() {
            maps = found;
        }
        if kits.is_empty() && maps.is_empty() {
            // Pass them all on, so that the loaders report what is wrong with them.
            (kits, maps) = (folders, loose);
        }
        maps.sort();
        Self { kits, maps, is_choice }
    }
}

fn is_kit_file(file: &Path) -> bool {
    has_extension(file, MODELS) || manifest_name(file).is_some()
}

/// The name that a manifest was saved under, if `file` is one. A browser numbers a second download,
/// as in `pack.zip.kit (1).toml`.
pub fn manifest_name(file: &Path) -> Option<String> {
    let stem = file.file_stem().filter(|_| has_extension(file, &["toml"]))?.to_str()?;
    let stem =
        stem.trim_end_matches(|letter: char| letter.is_ascii_digit() || " ()-".contains(letter));
    stem.to_lowercase().ends_with("kit").then(|| format!("{stem}.toml"))
}

fn is_companion(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    [MODEL_PARTS, TILED_PARTS, TILED_PROJECTS].iter().any(|kind| has_extension(file, kind))
        || DOCUMENTS.iter().any(|prefix| name.starts_with(prefix))
        || TiledJson::of(file).is_some_and(|json| json.is_a_part())
}

fn is_tiled_map(file: &Path) -> bool {
    has_extension(file, TILED_MAPS)
        || TiledJson::of(file).is_some_and(|json| json.tilesets.is_some())
}

/// The keys that tell Tiled's JSON files apart.
#[derive(Deserialize)]
struct TiledJson {
    #[serde(rename = "type")]
    kind: Option<String>,
    tilecount: Option<IgnoredAny>,
    tilesets: Option<IgnoredAny>,
}

impl TiledJson {
    fn of(file: &Path) -> Option<Self> {
        has_extension(file, &["json"]).then_some(())?;
        serde_json::from_slice(&files::read_at_most(file, MAX_JSON_BYTES).ok()?).ok()
    }

    fn is_a_part(&self) -> bool {
        self.tilecount.is_some() || matches!(self.kind.as_deref(), Some("tileset" | "template"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_file_of_a_drop_goes_to_its_own_loader() {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in [
            ("tiles.json", r#"{"type": "tileset", "tilecount": 4}"#),
            ("tilesets/stone.tsx", ""),
            ("one/maps/cave.json", r#"{"type": "map", "tilesets": []}"#),
            ("one/tiles.json", r#"{"type": "tileset"}"#),
            ("two/a.tmx", ""),
            ("two/b.tmj", ""),
            ("pack/models/wall.glb", ""),
            ("pack/sample.tmx", ""),
        ] {
            let path = root.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        let paths = |names: &str| {
            Vec::from_iter(names.split_terminator(',').map(|name| root.path().join(name)))
        };
        for (dropped, kits, maps, is_choice) in [
            ("map.tmx,tiles.json,stone.tsx,stone.png,tilesets", "", "map.tmx", false),
            ("2.txt,1.txt", "", "1.txt,2.txt", false),
            ("one", "", "one/maps/cave.json", false),
            ("two", "", "two/a.tmx,two/b.tmj", true),
            ("pack,map.txt,License.txt,Visit.url", "pack", "map.txt", false),
            ("x.kit (1).toml", "x.kit (1).toml", "", false),
            ("kit(2).toml,keep (1).toml", "kit(2).toml", "keep (1).toml", false),
            ("tilesets", "tilesets", "", false),
            ("tiles.json", "", "tiles.json", false),
        ] {
            let expected = Dropped { kits: paths(kits), maps: paths(maps), is_choice };
            assert_eq!(Dropped::sort(&paths(dropped)), expected, "{dropped}");
        }
    }
}
