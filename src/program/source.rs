//! Where a layout comes from: a recipe or a map file.

use std::path::{Path, PathBuf};

use undercroft::generate::generate;
use undercroft::import::{self, Imported};
use undercroft::recipe::{self, Recipe};

use super::Failure;

/// Where a layout comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// A generator.
    Recipe(Recipe),
    /// A file, and how to read it.
    Map(PathBuf, import::Options),
}

impl Source {
    /// What a file stands for: a `.toml` is a recipe, and anything else a map.
    pub fn of_file(path: &Path, options: import::Options) -> Result<Self, Failure> {
        if is_recipe(path) {
            let recipe = read_recipe(path)?;
            recipe.validate().map_err(|error| Failure::in_file(path, error))?;
            return Ok(Self::Recipe(recipe));
        }
        Ok(Self::Map(path.to_owned(), options))
    }

    /// Generates or reads the layout. Prints nothing.
    pub fn load(&self) -> Result<Imported, Failure> {
        match self {
            Self::Recipe(recipe) => Ok(generate(recipe)?.into()),
            Self::Map(path, options) => Ok(import::open(path, options)?),
        }
    }
}

/// Whether `path` names a recipe file.
pub fn is_recipe(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

/// Reads a recipe file, but does not ask whether any seed could satisfy it.
pub fn read_recipe(path: &Path) -> Result<Recipe, Failure> {
    let bytes = undercroft::files::read_at_most(path, recipe::MAX_BYTES);
    let bytes = bytes.map_err(|error| Failure::in_file(path, error))?;
    Recipe::from_toml(&bytes).map_err(|error| Failure::in_file(path, error))
}
