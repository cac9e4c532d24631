//! The `flow` generator.

mod features;
mod graphs;
mod locks;
mod oracle;
mod planar;
mod player;
mod refusals;
mod shapes;
#[cfg(feature = "cli")]
mod tutorial;

use undercroft::generate::generate;
use undercroft::{Layout, Recipe};

/// Generates the recipe in `text`, and holds the result to it.
pub fn laid_out(text: &str, seed: u64) -> Layout {
    let mut recipe =
        Recipe::from_toml(text.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{text}"));
    recipe.seed = seed;
    let layout = generate(&recipe).unwrap_or_else(|error| panic!("seed {seed}: {error}\n{text}"));
    let checked = std::panic::catch_unwind(|| {
        oracle::assert_exact(text, &layout);
        assert_eq!(layout.problems(), []);
    });
    assert!(checked.is_ok(), "with the seed {seed} of\n{text}");
    layout
}

/// The share of the floor that is rooms, in percent.
pub fn room_share(layout: &Layout) -> usize {
    let rooms: usize =
        layout.iter().flat_map(|level| level.rooms()).map(|room| room.cells.len()).sum();
    100 * rooms / layout.iter().map(|level| level.floor_cells().count()).sum::<usize>()
}
