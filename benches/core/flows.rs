//! Laying out a designer's graph. Seeds differ widely, so each is timed by itself.

// The tests' graphs, of which only the random ones are used here.
#[allow(dead_code)]
#[path = "../../tests/core/flow/graphs.rs"]
mod graphs;

use std::time::Instant;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use undercroft::Recipe;
use undercroft::generate::generate;

use crate::Bench;

pub fn run(bench: &mut Bench) {
    // The rooms, the percent of the possible loops that there are, and the number of seeds.
    for (rooms, percent, seeds) in [(41, 5, 1000), (41, 100, 100), (200, 5, 100), (200, 100, 10)] {
        let recipes = (0..seeds).map(|seed| {
            let edges = graphs::planar(rooms, percent, &mut ChaCha8Rng::seed_from_u64(seed));
            let mut recipe =
                Recipe::from_toml(graphs::recipe(&edges).as_bytes()).expect("it is a flow");
            recipe.seed = seed;
            recipe
        });
        let (recipes, topic) =
            (Vec::from_iter(recipes), format!("flow of {rooms} rooms, {percent}% of loops"));
        let lay_out = |recipe: &Recipe| generate(recipe).expect("it is planar").wall_edges();
        if bench.time(&topic, "first seed", || lay_out(&recipes[0])).is_some() {
            let mut times = Vec::from_iter(recipes.iter().map(|recipe| {
                let start = Instant::now();
                std::hint::black_box(lay_out(recipe));
                start.elapsed()
            }));
            times.sort_unstable();
            let (median, worst) = (times[times.len() / 2], times[times.len() - 1]);
            println!("{topic}: median {median:.1?}, worst of {seeds} seeds {worst:.1?}");
        }
    }
}
