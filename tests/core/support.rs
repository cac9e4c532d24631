//! What several groups of tests share.

use std::env;
use std::path::PathBuf;

use undercroft::recipe::{Generator, Setting};
use undercroft::{Layout, Recipe, assembly};

/// A path under the folder of other people's kits and maps, which `UNDERCROFT_SAMPLES` names.
/// A test that calls this must be ignored under `cfg(not(samples))`: see `build.rs`.
pub fn sample(path: &str) -> PathBuf {
    PathBuf::from(env::var_os("UNDERCROFT_SAMPLES").expect("set UNDERCROFT_SAMPLES")).join(path)
}

/// More inputs for a test that also has built-in ones. Without the samples there are none.
pub fn optional_samples(paths: &[&str]) -> Vec<PathBuf> {
    if cfg!(samples) { paths.iter().copied().map(sample).collect() } else { Vec::new() }
}

/// Where the scripts install the programs that tests use.
pub fn cache() -> PathBuf {
    let in_home = || env::home_dir().unwrap_or_default().join(".cache").join("undercroft");
    env::var_os("UNDERCROFT_CACHE").map_or_else(in_home, PathBuf::from)
}

/// The `undercroft` program.
#[cfg(feature = "cli")]
pub fn undercroft() -> assert_cmd::Command {
    assert_cmd::Command::new(env!("CARGO_BIN_EXE_undercroft"))
}

/// A generator's default dungeon, with two locks.
pub fn locked_dungeon(generator: Generator, seed: u64) -> Layout {
    let mut recipe = Recipe::new(generator);
    recipe.seed = seed;
    recipe.set(Setting::Locks, Some(2)).unwrap();
    undercroft::generate::generate(&recipe).unwrap()
}

/// Options with this density of props.
pub fn with_props(props: f32) -> assembly::Options {
    let mut options = assembly::Options::default();
    options.props = props;
    options
}

/// The generators that choose the rooms themselves. A flow has other rules, and tests of its own.
pub const CHOOSERS: &[Generator] =
    &[Generator::Rooms, Generator::Lines, Generator::Caves, Generator::Keep];
