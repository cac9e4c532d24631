//! Tiled maps, as people lay them out.

mod floor;
mod objects;

use std::fs;

use undercroft::import::{self, ImportError, Imported, Options};

/// Layers are drawn with a digit for each tile.
const FLOOR: &str = "00000000000 01110001110 01111111110 01110001110 00000000000";
const WALLS: &str = "22222222222 20002220002 20000000002 20002220002 22222222222";
const BOTH: &str = "22222222222 21112221112 21111111112 21112221112 22222222222";
const FULL: &str = "33333333333 33333333333 33333333333 33333333333 33333333333";
const SPECK: &str = "00000000000 04000000000 00000000000 00000000000 00000000000";

fn layer(name: &str, rows: &str) -> String {
    let (width, height) = (rows.find(' ').unwrap(), rows.split(' ').count());
    let ids = Vec::from_iter(rows.matches(char::is_numeric)).join(",");
    format!(
        r#"<layer name="{name}" width="{width}" height="{height}"><data encoding="csv">{ids}</data></layer>"#
    )
}

fn hidden(layer: String) -> String {
    layer.replacen(" name", r#" visible="0" name"#, 1)
}

fn objects(name: &str, objects: &str) -> String {
    format!(r#"<objectgroup name="{name}">{objects}</objectgroup>"#)
}

/// Its first tile has the global id 1.
fn tileset(tiles: &str) -> String {
    format!(r#"<tileset firstgid="1" name="art">{tiles}</tileset>"#)
}

fn property(name: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#)
}

fn tmx(parts: &[String]) -> String {
    format!(
        r#"<map orientation="orthogonal" tilewidth="16" tileheight="16">{}</map>"#,
        parts.concat()
    )
}

fn read_with(parts: &[String], set: impl Fn(&mut Options)) -> Result<Imported, ImportError> {
    let mut options = Options::default();
    set(&mut options);
    import::read("map", tmx(parts).as_bytes(), &options)
}

/// Opens a map from a folder that also has `others`, each a name and its text.
fn open(parts: &[String], others: &[(&str, &str)]) -> Result<Imported, ImportError> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in others.iter().chain([&("map.tmx", &*tmx(parts))]) {
        fs::write(folder.path().join(name), text).unwrap();
    }
    import::open(&folder.path().join("map.tmx"), &Options::default())
}
