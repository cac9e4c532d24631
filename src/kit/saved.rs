//! The reference to its kit that a saved dungeon holds, and which kit a dungeon is built from.

use std::path::{Path, PathBuf};

use super::{Kit, Location};
use crate::files;
use crate::layout::{Layout, SavedKit};

/// The built-in kit of natural rock.
const CAVE_KIT: &str = "cave";

/// Which kit a dungeon is built from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KitChoice {
    /// What to give to [`Kit::open`].
    pub source: PathBuf,
    /// What to tell the user, if this only stands in for a saved kit that is missing.
    pub warning: Option<String>,
}

impl KitChoice {
    /// The kit that the user `asked` for, or else the one that `layout` was saved with, or else the
    /// built-in one that suits it.
    pub fn new(asked: Option<&Path>, layout: Option<&Layout>) -> Self {
        let saved = layout.and_then(|layout| layout.saved_kit());
        if let Some(source) = asked.map(PathBuf::from).or_else(|| saved?.find()) {
            return Self { source, warning: None };
        }
        let warning = saved.map(|kit| {
            let place = kit.path.as_ref().map(|path| format!("is no longer at {}", path.display()));
            format!(
                "the dungeon was saved with the kit `{}`, which {}; give `--kit FOLDER` to use it",
                kit.name,
                place.as_deref().unwrap_or("is not built in")
            )
        });
        let name = if layout.is_some_and(is_all_cave) { CAVE_KIT } else { Kit::BUILT_IN[0] };
        Self { source: name.into(), warning }
    }
}

fn is_all_cave(layout: &Layout) -> bool {
    let cells = layout.iter().flat_map(|level| level.floor_cells().map(|cell| level.is_cave(cell)));
    let mut are_cave = cells.peekable();
    are_cave.peek().is_some() && are_cave.all(|is_cave| is_cave)
}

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
