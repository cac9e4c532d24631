//! The generators: their rules on many seeds, their settings and limits, and the seed catalogue.

mod catalogue;
mod caves;
mod keep;
mod rules;
mod settings;
mod shapes;
mod solver;
pub mod walls;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rayon::prelude::*;
use undercroft::Recipe;
use undercroft::generate::generate;
use undercroft::recipe::{Generator, Setting};

use crate::support::CHOOSERS;

fn recipe(
    generator: Generator,
    size: (u32, u32),
    seed: u64,
    settings: &[(Setting, u32)],
) -> Recipe {
    let mut recipe = Recipe::new(generator);
    (recipe.width, recipe.height, recipe.seed) = (size.0, size.1, seed);
    for &(setting, value) in settings {
        recipe.set(setting, Some(value)).unwrap();
    }
    recipe
}

/// Sizes from 28 to 96 a side, with locks, loops and wide gates. Every such recipe must succeed.
fn varied(generator: Generator, seed: u64) -> Recipe {
    let pick = |prime: u64, choices: u64| (seed.wrapping_mul(prime) / 7 % choices) as u32;
    let size = (28 + pick(7919, 69), 28 + pick(104_729, 69));
    let own = match generator {
        Generator::Rooms | Generator::Keep => (Setting::Loops, pick(613, 5)),
        Generator::Lines => (Setting::Fill, 40 + pick(613, 61)),
        _ => (Setting::Rock, 30 + pick(613, 21)),
    };
    let width = (Setting::BossGateWidth, 1 + pick(211, 4).saturating_sub(1));
    recipe(generator, size, seed, &[own, width, (Setting::Locks, 1 + pick(389, 4))])
}

fn sweep(seeds: std::ops::Range<u64>) {
    for &generator in CHOOSERS {
        seeds
            .clone()
            .into_par_iter()
            .for_each(|seed| rules::generate_and_check(&varied(generator, seed)));
    }
}

#[test]
fn varied_recipes_succeed_and_keep_the_rules() {
    sweep(0..100);
}

#[test]
#[ignore = "takes about a minute"]
fn ten_thousand_seeds_of_each_generator() {
    sweep(0..10_000);
}

/// Any generator, with any of its settings anywhere in a range that is often too much for the size.
fn any_recipe() -> impl Strategy<Value = Recipe> {
    let generator = prop::sample::select(CHOOSERS);
    let values = prop::collection::vec(prop::option::of(0..1000_u32), 5);
    (generator, (4..64_u32, 4..64_u32), any::<u64>(), values).prop_map(
        |(generator, size, seed, values)| {
            let mut recipe = recipe(generator, size, seed, &[]);
            for (&setting, value) in generator.settings().iter().zip(values) {
                let (least, most) = setting.range().into_inner();
                let choices = if most > 100 { 12 } else { most - least + 1 };
                recipe.set(setting, value.map(|value| least + value % choices)).unwrap();
            }
            recipe
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_recipe_keeps_the_rules_or_says_what_to_change(recipe in any_recipe()) {
        match generate(&recipe) {
            Ok(layout) => rules::check(&recipe, &layout),
            Err(error) => prop_assert!(error.to_string().contains('`'), "{error}"),
        }
    }
}
