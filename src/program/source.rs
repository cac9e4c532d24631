//! Where a dungeon comes from: a recipe, or map files.

use std::path::{Path, PathBuf};

use undercroft::Layout;
use undercroft::generate::{generate, theme_warnings};
use undercroft::import::{self, Imported};
use undercroft::recipe::Recipe;

use super::{Failure, has_extension};

/// Where a dungeon comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// A generator.
    Recipe(Recipe),
    /// Files, from the top level down, and how to read them.
    Maps(Vec<PathBuf>, import::Options),
    /// One small room, to draw on.
    Blank,
}

impl Source {
    /// Generates or reads the dungeon. Prints nothing.
    pub fn load(&self) -> Result<Imported, Failure> {
        match self {
            Self::Recipe(recipe) => {
                let mut map = Imported::from(generate(recipe)?);
                map.warnings = [recipe.warnings(), theme_warnings(&map.layout)].concat();
                Ok(map)
            }
            Self::Blank => Ok(Layout::blank().into()),
            Self::Maps(paths, options) => Ok(import::stack(paths, options)?),
        }
    }
}

/// Whether `path` names a recipe file.
pub fn is_recipe(path: &Path) -> bool {
    has_extension(path, &["toml"])
}

/// Reads a recipe file, but does not ask whether any seed could satisfy it.
pub fn read_recipe(path: &Path) -> Result<Recipe, Failure> {
    Recipe::open(path).map_err(|error| Failure::in_file(path, error))
}

/// One item of a list of Tiled's tile ids, such as `5` or `12-14`.
pub fn parse_tiles(text: &str) -> Result<std::ops::RangeInclusive<u32>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("expected a tile id such as 5, or a rising range such as 12-14"),
    }
}
