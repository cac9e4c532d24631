//! A Tiled map: one layer of tiles, and one of objects for gates, keys, notes, start and boss.

use std::fmt::{self, Write};

use quick_xml::escape::escape;

use super::{TILE, TILES, extent, pixels, tiles};
use crate::canvas::printable;
use crate::layout::{Cell, Layout, Neighbours};

/// A cell, and what a game may want to know about it.
struct Object {
    name: String,
    class: &'static str,
    cell: Cell,
    /// Each is a name, a Tiled type and a value.
    properties: Vec<(&'static str, &'static str, String)>,
}

pub(in crate::export) fn write(
    layout: &Layout,
    rule: Neighbours,
    tileset: &str,
    tmx: &mut impl Write,
) -> fmt::Result {
    let region = extent(layout);
    let size = format!(r#"width="{}" height="{}""#, region.width(), region.height());
    let objects = objects(layout);
    writeln!(tmx, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(
        tmx,
        r##"<map version="1.8" orientation="orthogonal" renderorder="right-down" {size} tilewidth="{TILE}" tileheight="{TILE}" infinite="0" backgroundcolor="#1e1c28" nextlayerid="3" nextobjectid="{}">"##,
        objects.len() + 1
    )?;
    let title = layout.title().map(|title| ("title", "string", title.to_owned()));
    write_properties(title.as_slice(), " ", tmx)?;
    write_tileset(tileset, tmx)?;

    writeln!(tmx, r#" <layer id="1" name="Dungeon" {size}>"#)?;
    writeln!(tmx, r#"  <data encoding="csv">"#)?;
    for (cell, tile) in tiles(layout, region, rule) {
        let end = if cell == region.max {
            "\n"
        } else if cell.x == region.max.x {
            ",\n"
        } else {
            ","
        };
        write!(tmx, "{}{end}", tile.map_or(0, |place| place + 1))?;
    }
    writeln!(tmx, "</data>\n </layer>")?;

    writeln!(tmx, r#" <objectgroup id="2" name="Objects">"#)?;
    for (id, Object { name, class, cell, properties }) in (1..).zip(&objects) {
        let [x, y] = pixels(*cell, region).map(|middle| middle - TILE / 2);
        writeln!(
            tmx,
            r#"  <object id="{id}" name="{name}" type="{class}" x="{x}" y="{y}" width="{TILE}" height="{TILE}">"#
        )?;
        write_properties(properties, "   ", tmx)?;
        writeln!(tmx, "  </object>")?;
    }
    writeln!(tmx, " </objectgroup>\n</map>")
}

fn write_tileset(image: &str, tmx: &mut impl Write) -> fmt::Result {
    let (count, width) = (TILES.len(), TILES.len() as i32 * TILE);
    writeln!(
        tmx,
        r#" <tileset firstgid="1" name="undercroft" tilewidth="{TILE}" tileheight="{TILE}" tilecount="{count}" columns="{count}">"#
    )?;
    writeln!(tmx, r#"  <image source="{image}" width="{width}" height="{TILE}"/>"#)?;
    for (id, tile) in TILES.iter().enumerate() {
        writeln!(tmx, r#"  <tile id="{id}" type="{}"/>"#, tile.class())?;
    }
    writeln!(tmx, " </tileset>")
}

fn write_properties(
    properties: &[(&str, &str, String)],
    indent: &str,
    tmx: &mut impl Write,
) -> fmt::Result {
    if properties.is_empty() {
        return Ok(());
    }
    writeln!(tmx, "{indent}<properties>")?;
    for (name, kind, value) in properties {
        let value = escape(printable(value));
        writeln!(tmx, r#"{indent} <property name="{name}" type="{kind}" value="{value}"/>"#)?;
    }
    writeln!(tmx, "{indent}</properties>")
}

fn objects(layout: &Layout) -> Vec<Object> {
    let object = |name: &str, class, cell, properties| Object {
        name: name.to_owned(),
        class,
        cell,
        properties,
    };
    let start = layout.start_room().map(|room| object("start", "spawn", room.center, Vec::new()));
    let boss = layout.boss_room().map(|room| object("boss", "spawn", room.center, Vec::new()));
    let gates = layout.gates().iter().map(|gate| {
        let mut properties = vec![
            ("facing", "string", gate.facing.to_string()),
            ("kind", "string", gate.kind.to_string()),
            ("open", "bool", gate.open.to_string()),
        ];
        properties.extend(gate.key.map(|key| ("key", "int", key.0.to_string())));
        object("", "gate", gate.cell, properties)
    });
    let keys = (layout.keys().iter()).map(|key| {
        object(&key.id.label(), "key", key.cell, vec![("key", "int", key.id.0.to_string())])
    });
    let notes = (layout.notes().iter())
        .map(|note| object("", "note", note.cell, vec![("text", "string", note.text.clone())]));
    start.into_iter().chain(boss).chain(gates).chain(keys).chain(notes).collect()
}
