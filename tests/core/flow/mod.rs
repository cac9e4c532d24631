//! The `flow` generator.

mod features;
mod graphs;
mod locks;
mod oracle;
mod planar;
mod player;
mod refusals;
#[cfg(feature = "cli")]
mod tutorial;

use undercroft::generate::generate;
use undercroft::{Layout, Recipe};

/// Generates the recipe in `text`, and holds the result to it.
pub fn laid_out(text: &str, seed: u64) -> Layout {
    let mut recipe = Recipe::from_toml(text.as_bytes()).unwrap_or_else(|it| panic!("{it}\n{text}"));
    recipe.seed = seed;
    let levels = generate(&recipe).unwrap_or_else(|it| panic!("seed {seed}: {it}\n{text}"));
    let checked = std::panic::catch_unwind(|| {
        oracle::assert_exact(text, &levels);
        assert_eq!(levels.problems(), []);
    });
    assert!(checked.is_ok(), "with the seed {seed} of\n{text}");
    levels
}

/// The share of the floor that is rooms, in percent.
pub fn room_share(levels: &Layout) -> usize {
    let rooms: usize = levels.iter().flat_map(|it| it.rooms()).map(|room| room.cells.len()).sum();
    100 * rooms / levels.iter().map(|it| it.floor_cells().count()).sum::<usize>()
}
