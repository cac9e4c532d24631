//! A game master's table: battle maps, the players' view, the key and print.

mod battle;
#[cfg(feature = "cli")]
mod command;
mod key;
mod page;
mod players;
mod preview;
mod print;
mod reading;
mod scene;
mod secrets;
mod shapes;

use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;
use undercroft::export::{self, Format, Options};
use undercroft::generate::generate;
use undercroft::glam::Vec2;
use undercroft::layout::Region;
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

fn stone() -> &'static Kit {
    static KIT: LazyLock<Kit> = LazyLock::new(|| Kit::built_in("stone").unwrap());
    &KIT
}

fn bytes(format: Format, layout: &Layout, options: &Options) -> Vec<u8> {
    export::to_bytes(format, layout, format.uses_a_kit().then(stone), options).unwrap()
}

fn json(format: Format, layout: &Layout, options: &Options) -> Value {
    serde_json::from_slice(&bytes(format, layout, options)).unwrap()
}

/// Where the battle map of `level` alone begins, in cells: one outside its floor.
fn crop_of(level: &undercroft::Level) -> Vec2 {
    let corner = Region::around(level.floor_cells()).unwrap().min;
    Vec2::new(corner.x as f32, corner.y as f32) - 1.0
}

/// The Universal VTT file of one `level`, at a square to a cell, with its points moved back to
/// where they are on that level.
fn uncropped(mut file: Value, level: &undercroft::Level) -> Value {
    fn shift(value: &mut Value, by: Vec2) {
        if let Some([x, y]) = value["x"].as_f64().zip(value["y"].as_f64()).map(<[f64; 2]>::from) {
            *value = serde_json::json!({ "x": x + f64::from(by.x), "y": y + f64::from(by.y) });
        } else if let Some(items) = value.as_array_mut() {
            items.iter_mut().for_each(|item| shift(item, by));
        } else if let Some(fields) = value.as_object_mut() {
            fields.values_mut().for_each(|field| shift(field, by));
        }
    }
    for key in ["line_of_sight", "portals", "lights"] {
        shift(&mut file[key], crop_of(level));
    }
    file["resolution"]["map_size"] = serde_json::json!({ "x": level.width(), "y": level.height() });
    file
}

/// What one of Poppler's programs prints about `pdf`, which it knows as `a.pdf`.
fn poppler(command: &str, pdf: &[u8]) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.pdf"), pdf).unwrap();
    let mut words = command.split(' ');
    let run =
        Command::new(words.next().unwrap()).args(words).current_dir(&folder).output().unwrap();
    assert!(
        run.status.success() && run.stderr.is_empty(),
        "{}",
        String::from_utf8_lossy(&run.stderr)
    );
    run.stdout
}

/// The words on each page of `pdf`.
fn pages(pdf: &[u8]) -> Vec<String> {
    let text = String::from_utf8(poppler("pdftotext -raw a.pdf -", pdf)).unwrap();
    text.split_terminator('\u{c}').map(|page| page.replace('\n', " ")).collect()
}

fn themed(theme: &str, seed: u64) -> Layout {
    let mut recipe = Recipe::themed(undercroft::recipe::Theme::named(theme).unwrap());
    recipe.seed = seed;
    generate(&recipe).unwrap()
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
