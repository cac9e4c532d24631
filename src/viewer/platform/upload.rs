//! Chooses in-memory paths for the files that a page is given, since a browser reveals only their names.

use std::path::{Path, PathBuf};

use crate::program::has_extension;
use crate::viewer::dropped::{MODEL_PARTS, MODELS, TILED_MAPS, TILED_PARTS, manifest_name};

/// Models that come in no folder, as from a phone, are put in one of this name.
const LOOSE_KIT: &str = "my-kit";

pub struct Upload {
    /// The top-level files and folders. Each replaces any earlier one of the same name.
    pub top_level: Vec<PathBuf>,
    /// The path for each file, with its index among those given. Of two with one path, the later wins.
    pub files: Vec<(PathBuf, usize)>,
}

impl Upload {
    /// `read` returns the bytes of one of `given`, and `is_folder` finds folders from earlier uploads.
    pub fn of(
        given: &[String],
        read: impl Fn(usize) -> Vec<u8>,
        is_folder: impl Fn(&Path) -> bool,
    ) -> Self {
        let is_loose = |path: &Path| path.iter().count() == 1;
        let mut paths = Vec::from_iter(given.iter().map(PathBuf::from));
        let has_loose_models =
            paths.iter().any(|path| is_loose(path) && has_extension(path, MODELS));
        // Each batch of loose models is a new kit, so that it does not overwrite the last.
        let mut names = (2..).map(|copy| PathBuf::from(format!("{LOOSE_KIT}-{copy}")));
        let mut kit = PathBuf::from(LOOSE_KIT);
        while is_folder(&kit) {
            kit = names.next().unwrap_or_default();
        }
        for path in &mut paths {
            let manifest = manifest_name(path).filter(|_| is_loose(path));
            let is_of_the_kit = manifest.is_some()
                || !is_loose(path)
                || has_extension(path, MODELS)
                || has_extension(path, MODEL_PARTS);
            if has_loose_models && is_of_the_kit {
                *path = kit.join(manifest.map_or(&**path, |_| Path::new("kit.toml")));
            } else if let Some(name) = manifest {
                *path = name.into();
            }
        }
        let mut top_level =
            Vec::from_iter(paths.iter().map(|path| PathBuf::from_iter(path.iter().take(1))));
        top_level.sort();
        top_level.dedup();
        let mut files = tiled_parts(&paths, read);
        files.extend(paths.into_iter().zip(0..));
        Self { top_level, files }
    }
}

/// A copy of each tileset and template at every path by which a Tiled file names it, such as
/// `../tilesets/stone.tsx`.
fn tiled_parts(paths: &[PathBuf], read: impl Fn(usize) -> Vec<u8>) -> Vec<(PathBuf, usize)> {
    let is_part = |path: &Path| has_extension(path, TILED_PARTS) || has_extension(path, &["json"]);
    let parts = Vec::from_iter(paths.iter().zip(0..).filter(|(path, _)| is_part(path)));
    let mut copies = Vec::new();
    for (path, index) in paths.iter().zip(0..) {
        let has_others = parts.iter().any(|&(_, other)| other != index);
        if !has_others || !is_part(path) && !has_extension(path, TILED_MAPS) {
            continue;
        }
        let bytes = read(index);
        for quoted in
            String::from_utf8_lossy(&bytes).split('"').filter(|text| is_part(text.as_ref()))
        {
            // JSON may escape its slashes, and Windows writes them backward.
            let named = PathBuf::from(quoted.replace('\\', "/"));
            let part = parts.iter().find(|(part, _)| part.file_name() == named.file_name());
            copies.extend(part.map(|&(_, part)| (path.with_file_name(&named), part)));
        }
    }
    copies
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The top-level entries, and the path of each file.
    fn uploaded(given: &[(&str, &str)], folders: &[&str]) -> (Vec<PathBuf>, Vec<(PathBuf, usize)>) {
        let names = Vec::from_iter(given.iter().map(|file| file.0.to_owned()));
        let is_folder = |path: &Path| folders.iter().any(|folder| Path::new(folder) == path);
        let Upload { top_level, files } =
            Upload::of(&names, |index| given[index].1.into(), is_folder);
        (top_level, files)
    }

    #[test]
    fn loose_models_are_a_new_kit_and_a_map_among_them_stays_a_map() {
        let given = ["wall.gltf", "wall.bin", "art/stone.png", "kit (1).toml", "cave.txt"];
        let (top_level, files) = uploaded(&given.map(|name| (name, "")), &["my-kit", "my-kit-2"]);
        assert_eq!(top_level, ["cave.txt", "my-kit-3"].map(PathBuf::from));
        let kit = ["wall.gltf", "wall.bin", "art/stone.png", "kit.toml"];
        let expected =
            kit.map(|file| Path::new("my-kit-3").join(file)).into_iter().chain(["cave.txt".into()]);
        assert_eq!(files, Vec::from_iter(expected.zip(0..)));
    }

    #[test]
    fn a_manifest_that_was_downloaded_twice_finds_its_zip() {
        assert_eq!(uploaded(&[("a.zip.kit (1).toml", "")], &[]).0, [Path::new("a.zip.kit.toml")]);
    }

    #[test]
    fn a_tileset_is_put_where_its_map_looks_for_it() {
        let given = [
            ("a.tmx", r#"<tileset firstgid="1" source="../tilesets/stone.tsx"/>"#),
            (
                "b.tmj",
                r#"{"tilesets": [{"source": "..\/art\/moss.json"}, {"source": "gone.tsx"}]}"#,
            ),
            ("stone.tsx", ""),
            ("moss.json", ""),
        ];
        let (top_level, files) = uploaded(&given, &[]);
        assert_eq!(
            files[..2],
            [("../tilesets/stone.tsx".into(), 2), ("../art/moss.json".into(), 3)]
        );
        assert_eq!((top_level.len(), files.len()), (4, 6));
    }
}
