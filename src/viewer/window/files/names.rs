//! The document's file names: what it was read from, and where it is saved and exported.

use std::path::{Path, PathBuf};

use undercroft::export::{self, Format};
use undercroft::import::Imported;

use crate::program::Failure;
use crate::program::inputs::{is_same_file, refuse_to_replace};
use crate::program::source::is_recipe;

/// An export asks before it overwrites one of another kind.
#[derive(Clone, Copy, PartialEq)]
pub struct ExportKind {
    pub format: Format,
    pub is_for_players: bool,
}

#[derive(Clone, Default)]
pub struct FileNames {
    /// The map or recipe that is open, if any.
    opened: Option<PathBuf>,
    /// The files that were imported, which must never be overwritten.
    inputs: Vec<PathBuf>,
    saved_as: Option<PathBuf>,
    /// The exports so far, oldest first.
    exports: Vec<(ExportKind, PathBuf)>,
}

impl FileNames {
    /// For a map that was read from the file `opened`. A saved layout is saved to that file again.
    pub fn of(map: &Imported, opened: Option<PathBuf>) -> Self {
        Self {
            saved_as: opened.clone().filter(|_| map.can_save_over),
            inputs: if map.can_save_over { Vec::new() } else { map.files.clone() },
            opened,
            exports: Vec::new(),
        }
    }

    /// For a dungeon that was generated, from a recipe file if there is one.
    pub fn of_recipe(file: Option<&Path>) -> Self {
        Self { opened: file.map(Path::to_owned), ..Self::default() }
    }

    /// The file that is open, unless the layout was generated.
    pub fn map(&self) -> Option<&Path> {
        self.opened.as_deref().filter(|path| !is_recipe(path))
    }

    /// The name of the document's file without its extension, if it has a file.
    pub fn stem(&self) -> Option<String> {
        let named = self.saved_as.as_deref().or(self.opened.as_deref())?;
        Some(named.file_stem()?.to_string_lossy().into())
    }

    /// For edits that were restored, and had this name.
    pub fn of_draft(draft: &Path) -> Self {
        Self { opened: draft.file_name().map(PathBuf::from), ..Self::default() }
    }

    pub fn has_been_saved(&self) -> bool {
        self.saved_as.is_some()
    }

    /// The file that a save writes. Before the first, it is a new file.
    pub fn save_path(&self, stem: &str) -> PathBuf {
        self.saved_as.clone().unwrap_or_else(|| unused(stem, "json"))
    }

    /// The file that a plain export writes: the same one each time.
    pub fn export_path(&self, stem: &str, kind: ExportKind) -> PathBuf {
        if let Some((_, last)) = self.exports.iter().rfind(|(other, _)| *other == kind) {
            return last.clone();
        }
        let mut options = export::Options::default();
        options.player = kind.is_for_players;
        let (plain, extension) =
            (export::file_name(stem, kind.format, &options), kind.format.extension());
        match plain.to_string_lossy().strip_suffix(&format!(".{extension}")) {
            Some(stem) if self.allow(&plain).is_err() => unused(stem, extension),
            _ => plain.clone(),
        }
    }

    /// Refuses to write over a file that the layout was read from.
    pub fn allow(&self, path: &Path) -> Result<(), Failure> {
        refuse_to_replace(path, &self.inputs)
    }

    /// Whether `path` exists, and is not a save or export of this layout for the same audience.
    pub fn is_unrelated_file(&self, path: &Path, is_for_players: bool) -> bool {
        let exports = self.exports.iter().filter(|(kind, _)| kind.is_for_players == is_for_players);
        let saved = self.saved_as.iter().filter(|_| !is_for_players);
        let mut own = exports.map(|(_, path)| path).chain(saved);
        path.exists() && !own.any(|own| is_same_file(own, path))
    }

    pub fn note_save(&mut self, path: PathBuf) {
        self.saved_as = Some(path);
    }

    pub fn note_export(&mut self, kind: ExportKind, path: PathBuf) {
        self.exports.retain(|(_, old)| *old != path);
        self.exports.push((kind, path));
    }
}

/// A file name that is not taken.
pub fn unused(stem: &str, extension: &str) -> PathBuf {
    let name = |copy: u32| match copy {
        1 => PathBuf::from(format!("{stem}.{extension}")),
        _ => PathBuf::from(format!("{stem}-{copy}.{extension}")),
    };
    (1..u32::MAX).map(name).find(|path| !path.exists()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_export_goes_to_the_same_file_each_time_and_never_over_the_map() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        let stem = path("cellar").display().to_string();
        std::fs::write(path("cellar.txt"), "####\n#..#\n####").unwrap();
        let map = undercroft::import::stack(&[path("cellar.txt")], &Default::default()).unwrap();
        let mut names = FileNames::of(&map, Some(path("cellar.txt")));

        for (format, is_for_players, name) in [
            (Format::Pdf, false, "cellar.pdf"),
            (Format::Pdf, true, "cellar-players.pdf"),
            (Format::Text, false, "cellar-2.txt"),
        ] {
            let kind = ExportKind { format, is_for_players };
            assert_eq!(names.export_path(&stem, kind), path(name));
            std::fs::write(path(name), "").unwrap();
            assert!(names.is_unrelated_file(&path(name), is_for_players));
            names.note_export(kind, path(name));
            assert_eq!(names.export_path(&stem, kind), path(name));
            assert!(!names.is_unrelated_file(&path(name), is_for_players));
            assert!(names.is_unrelated_file(&path(name), !is_for_players));
        }
        assert!(names.allow(&path("cellar.txt")).is_err());
    }
}
