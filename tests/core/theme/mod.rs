//! Themes: their rules and words on many seeds, their files, and what they do to maps and flows.

mod building;
#[cfg(feature = "cli")]
mod command;
mod files;
mod flows;
mod maps;
mod notes;
mod rules;

use std::sync::LazyLock;

use undercroft::generate::generate;
use undercroft::layout::Room;
use undercroft::recipe::Theme;
use undercroft::{Layout, Recipe};

const SEEDS: u64 = 100;

/// The dungeons of one theme, with its file as plain TOML.
struct Sample {
    file: toml::Table,
    dungeons: Vec<Layout>,
}

impl Sample {
    fn of(text: &str, seeds: u64) -> Self {
        let theme = Theme::from_toml(text.as_bytes()).unwrap();
        let dungeons = (0..seeds).map(|seed| dungeon(&theme, seed)).collect();
        Self { file: text.parse().unwrap(), dungeons }
    }

    /// Its `[[room]]` tables.
    fn rules(&self) -> &[toml::Value] {
        self.file["room"].as_array().unwrap()
    }

    /// Runs `check` on each dungeon, and names the one that fails.
    fn each(&self, check: impl Fn(&Layout)) {
        for (seed, layout) in self.dungeons.iter().enumerate() {
            let checked = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| check(layout)));
            assert!(checked.is_ok(), "with --theme {} --seed {seed}", self.file["name"]);
        }
    }
}

static BUILT_IN: LazyLock<Vec<Sample>> =
    LazyLock::new(|| Theme::BUILT_IN.iter().map(|(_, text)| Sample::of(text, SEEDS)).collect());

fn dungeon(theme: &Theme, seed: u64) -> Layout {
    let mut recipe = Recipe::themed(theme.clone());
    recipe.seed = seed;
    generate(&recipe).unwrap_or_else(|error| panic!("{} {seed}: {error}", theme.name()))
}

/// The dungeon of a recipe file.
fn generated(text: &str) -> Layout {
    let recipe = Recipe::from_toml(text.as_bytes()).unwrap();
    generate(&recipe).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn purpose(room: &Room) -> &str {
    room.details().purpose.as_deref().expect("every room has a purpose")
}

/// The words under `key`, which may be one, a list or missing.
fn words<'a>(table: &'a toml::Value, key: &str) -> Vec<&'a str> {
    match table.get(key) {
        Some(toml::Value::Array(all)) => all.iter().map(|one| one.as_str().unwrap()).collect(),
        one => one.map(|one| one.as_str().unwrap()).into_iter().collect(),
    }
}

/// The theme that the manual shows how to write.
fn sixth_theme() -> &'static str {
    let page = include_str!("../../../docs/themes.md");
    page.split("```").find_map(|block| block.strip_prefix("toml")).unwrap()
}
