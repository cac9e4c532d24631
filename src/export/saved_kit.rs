//! From a kit to what a saved dungeon knows of it, and back.

use std::path::{Path, PathBuf};

use crate::files;
use crate::kit::{Kit, Location};
use crate::layout::SavedKit;

impl SavedKit {
    /// Of `kit`, which [`Kit::open`] was given `source` for.
    pub fn of(kit: &Kit, source: &Path) -> Self {
        let is_built_in = Kit::built_in_name(source).is_some();
        let path = (!is_built_in).then(|| source.into());
        Self { name: kit.name().into(), path, cell_size: Some(kit.cell_size()) }
    }

    /// The cell size to give `kit`, if it is this one and was saved at another size than its own.
    pub fn cell_size_for(&self, kit: &Kit) -> Option<f32> {
        self.cell_size.filter(|&metres| self.name == kit.name() && metres != kit.cell_size())
    }

    /// What to give to [`Kit::open`], if the kit is built in or is still in its place.
    pub fn find(&self) -> Option<PathBuf> {
        let Some(path) = &self.path else {
            return Kit::BUILT_IN.contains(&&*self.name).then(|| self.name.clone().into());
        };
        let path = files::canonical(path).ok()?;
        // A folder with no manifest gives the kit its name. Any other may be a whole disk, which
        // is not to be searched for models on a file's word.
        let is_a_kit = files::is_file(&path)
            || path.file_name().is_some_and(|folder| *folder == *self.name)
            || Location::of(&path)
                .map_or(true, |it| it.is_some_and(|it| files::exists(&it.manifest)));
        self.path.clone().filter(|_| is_a_kit)
    }
}
