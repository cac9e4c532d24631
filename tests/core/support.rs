//! What several groups of tests share.

use std::env;
use std::io::Write;
use std::path::PathBuf;
use std::process::Command;

use undercroft::recipe::{Generator, Setting};
use undercroft::{Layout, Recipe, assembly};

/// A path under the folder of other people's kits and maps, which `UNDERCROFT_SAMPLES` names.
/// Without that folder, says that the calling test is skipped.
pub fn sample(path: &str) -> Option<PathBuf> {
    let folder = env::var_os("UNDERCROFT_SAMPLES");
    if folder.is_none() {
        // Not `eprintln!`, which the test harness hides when a test passes.
        let _ = writeln!(std::io::stderr(), "skipped: set UNDERCROFT_SAMPLES to test with {path}");
    }
    Some(PathBuf::from(folder?).join(path))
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

/// Whether `probe` succeeds. If not, the calling test is skipped, or fails where tools are required.
pub fn is_installed(tool: &str, probe: &mut Command) -> bool {
    let found = probe.output().is_ok_and(|output| output.status.success());
    if !found {
        let advice = format!("run scripts/checkers to install {tool}");
        assert!(env::var_os("UNDERCROFT_REQUIRE_TOOLS").is_none_or(|set| set != "1"), "{advice}");
        let _ = writeln!(std::io::stderr(), "skipped: {advice}");
    }
    found
}
