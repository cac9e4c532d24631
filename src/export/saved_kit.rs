//! Converts between a kit and the reference to it that a saved dungeon holds.

use std::path::{Path, PathBuf};

use crate::files;
use crate::kit::{Kit, Location};
use crate::layout::SavedKit;

impl SavedKit {
    /// A reference to `kit`, which was [opened](Kit::open) from `source`.
    pub fn of(kit: &Kit, source: &Path) -> Self {
        let is_built_in = Kit::built_in_name(source).is_some();
        let path = (!is_built_in).then(|| source.into());
        Self { name: kit.name().into(), path, cell_size: Some(kit.cell_size()) }
    }

    /// The cell size to give `kit`, if it is the saved kit and was saved at a different size.
    pub fn cell_size_for(&self, kit: &Kit) -> Option<f32> {
        self.cell_size.filter(|&metres| self.name == kit.name() && metres != kit.cell_size())
    }

    /// What to give to [`Kit::open`], if the kit is built in or is still in its place.
    pub fn find(&self) -> Option<PathBuf> {
        let Some(path) = &self.path else {
            return Kit::BUILT_IN.contains(&&*self.name).then(|| self.name.clone().into());
        };
        let path = files::canonical(path).ok()?;
        // A folder with no manifest is accepted only if it has the kit's name. Any other may be a
        // whole disk, which a saved file must not be able to make us search.
        let is_a_kit = files::is_file(&path)
            || path.file_name().is_some_and(|folder| *folder == *self.name)
            || Location::of(&path).map_or(true, |found| {
                found.is_some_and(|location| files::exists(&location.manifest))
            });
        self.path.clone().filter(|_| is_a_kit)
    }
}
