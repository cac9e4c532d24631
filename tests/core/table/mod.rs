//! A game master's table: battle maps, the players' view, the key and print.

mod battle;
#[cfg(feature = "cli")]
mod command;
mod key;
mod players;
mod print;
mod reading;
mod secrets;
mod shapes;

use serde_json::Value;
use undercroft::export::{self, Format, Options};
use undercroft::generate::generate;
use undercroft::recipe::{Generator, Setting};
use undercroft::{Kit, Layout, Recipe};

/// A start, a library with a key, a secret vault with a cellar below it, and a locked arena.
const CRYPT: &str = r#"
    version = 2
    generator = "flow"
    levels = 2
    room = [
        { name = "gatehouse", role = "start", note = "NOTE-rats" },
        { name = "stacks", purpose = "library", key = "NAME-iron" },
        { name = "NAME-vault", role = "treasure", note = "NOTE-gold" },
        { name = "NAME-cellar", level = 1 },
        { name = "arena", role = "boss" },
    ]
    link = [
        { from = "gatehouse", to = "stacks", gate = "door" },
        { from = "stacks", to = "NAME-vault", gate = "secret" },
        { from = "NAME-vault", to = "NAME-cellar" },
        { from = "gatehouse", to = "arena", key = "NAME-iron", width = 2 },
    ]
"#;

fn crypt(seed: u64) -> Layout {
    let mut recipe = Recipe::from_toml(CRYPT.as_bytes()).unwrap();
    recipe.seed = seed;
    generate(&recipe).unwrap()
}

/// With locks and, on odd seeds, two levels and relief.
fn dungeon(generator: Generator, seed: u64) -> Layout {
    let mut recipe = Recipe::new(generator);
    recipe.seed = seed;
    let odd = (seed % 2) as u32;
    for (setting, value) in
        [(Setting::Locks, 1), (Setting::Levels, 1 + odd), (Setting::Relief, 50 * odd)]
    {
        recipe.set(setting, Some(value)).unwrap();
    }
    generate(&recipe).unwrap()
}

/// For the top level, with pictures that are quick to draw.
fn small() -> Options {
    let mut options = Options::default();
    (options.pixels_per_cell, options.level) = (Some(16), Some(0));
    options
}

fn for_players() -> Options {
    let mut options = small();
    (options.player, options.level) = (true, None);
    options
}

fn bytes(format: Format, layout: &Layout, options: &Options) -> Vec<u8> {
    let kit = format.uses_a_kit().then(|| Kit::built_in("stone").unwrap());
    export::to_bytes(format, layout, kit.as_ref(), options).unwrap()
}

fn json(format: Format, layout: &Layout, options: &Options) -> Value {
    serde_json::from_slice(&bytes(format, layout, options)).unwrap()
}

/// The crypt, with `words` as its title, its story, and the name and the note of its first room.
fn crypt_saying(words: &str) -> Layout {
    let mut file: Value = serde_json::from_str(&crypt(1).to_json()).unwrap();
    let top = &mut file["levels"][0];
    for key in ["title", "story"] {
        top[key] = words.into();
    }
    (top["rooms"][0]["name"], top["notes"][0]["text"]) = (words.into(), words.into());
    Layout::from_json(file.to_string()).unwrap()
}

/// Words that mean something in Markdown, HTML, JSON or PDF.
const AWKWARD: &str = r#"1. <b>"It's"</b> [a](b) *c* _d_ `e` \ &amp; (Tj) | #"#;
