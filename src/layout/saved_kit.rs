//! The kit that a dungeon was saved with, so that it can be opened with it again.

use std::path::{Component, Path, PathBuf};

use super::{Layout, Level};
use crate::files;

/// A saved dungeon's reference to its kit. [`find`](Self::find) locates the kit.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SavedKit {
    /// The kit's name.
    pub name: String,
    /// The kit's path. It is `None` for a built-in kit, or if the path was not saved.
    pub path: Option<PathBuf>,
    /// The side of its cells, in metres, which the user may have scaled it to.
    pub cell_size: Option<f32>,
}

/// A [`SavedKit`] that `==` ignores, since the kit does not affect the layout.
#[derive(Clone, Debug, Default)]
pub(crate) struct RememberedKit(pub Option<SavedKit>);

impl PartialEq for RememberedKit {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl SavedKit {
    /// Parses the `kit` key. Files are untrusted, so a path from a root or a drive is dropped.
    pub(super) fn read(record: &serde_json::Value) -> Option<Self> {
        let is_relative = |path: &&Path| {
            path.components().all(|part| !matches!(part, Component::Prefix(_) | Component::RootDir))
        };
        let path = record["path"].as_str().map(Path::new).filter(is_relative);
        // Without the dot, a folder called `stone` would be taken for the built-in kit.
        let path = path.map(|path| Path::new(".").join(path));
        let cell_size = record["cell_size"].as_f64().map(|metres| metres as f32);
        Some(Self { name: record["name"].as_str()?.into(), path, cell_size })
    }

    /// The kit's path relative to the folder of `file`, with `/` as the separator on every system.
    pub(crate) fn path_from(&self, file: &Path) -> Option<String> {
        let whole =
            |path: &Path| files::canonical(path).or_else(|_| std::path::absolute(path)).ok();
        let folder = whole(&Path::new(".").join(file.parent().unwrap_or(file)))?;
        let kit = whole(self.path.as_ref()?)?;
        let shared = folder.ancestors().find(|shared| kit.starts_with(shared))?;
        let up = folder.strip_prefix(shared).ok()?.iter().map(|_| Some(".."));
        let down = kit.strip_prefix(shared).ok()?.iter().map(|step| step.to_str());
        let steps: Vec<_> = up.chain(down).collect::<Option<_>>()?;
        Some(if steps.is_empty() { ".".into() } else { steps.join("/") })
    }
}

impl Level {
    /// The kit that the level's JSON names.
    pub fn saved_kit(&self) -> Option<&SavedKit> {
        self.kit.0.as_ref()
    }
}

impl Layout {
    /// Sets the kit that the layout's JSON names.
    pub fn set_saved_kit(&mut self, kit: Option<SavedKit>) {
        self.level_mut(0).kit = RememberedKit(kit);
    }

    /// Resolves the kit's relative path against `folder`, which holds the file that was read.
    pub(crate) fn find_kit_from(&mut self, folder: &Path) {
        if let Some(SavedKit { path: Some(path), .. }) = &mut self.level_mut(0).kit.0 {
            *path = folder.join(&path);
        }
    }
}
