//! Dungeons of several levels, and relief.

#[cfg(feature = "cli")]
mod command;
mod edits;
mod files;
mod generate;
mod kits;
mod walk;

use undercroft::Recipe;
use undercroft::generate::generate;
use undercroft::layout::Layout;
use undercroft::recipe::{Generator, Setting};

/// Three levels, with relief and two locks.
fn recipe(generator: Generator, seed: u64) -> Recipe {
    let mut recipe = Recipe::new(generator);
    recipe.seed = seed;
    for (setting, value) in [(Setting::Levels, 3), (Setting::Relief, 60), (Setting::Locks, 2)] {
        recipe.set(setting, Some(value)).unwrap();
    }
    recipe
}

fn dungeon(generator: Generator, seed: u64) -> Layout {
    generate(&recipe(generator, seed)).unwrap()
}
