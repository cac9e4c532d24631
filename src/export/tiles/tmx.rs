//! Writes a Tiled map: one layer of tiles, one of rooms, and one of all other objects.

use std::collections::BTreeSet;
use std::fmt::{self, Write};

use quick_xml::escape::escape;

use super::{TILE, TILES, TileMap, extent, in_lines, pixels, tiles};
use crate::layout::{Cell, Marker, Neighbours, Region, Room, USUAL_SQUARES_PER_CELL};

/// A Tiled object: a rectangle of cells, with properties.
struct Object {
    name: String,
    class: &'static str,
    bounds: Region,
    /// Each is a name, a Tiled type and a value.
    properties: Vec<(&'static str, &'static str, String)>,
}

pub(in crate::export) fn write(
    map: &TileMap,
    rule: Neighbours,
    tileset: &str,
    tmx: &mut impl Write,
) -> fmt::Result {
    let level = &*map.level;
    let region = extent(level);
    let size = format!(r#"width="{}" height="{}""#, region.width(), region.height());
    let objects = objects(map);
    let rooms = Vec::from_iter((0..).zip(level.rooms()).map(room).chain(level_object(map)));
    writeln!(tmx, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(
        tmx,
        r##"<map version="1.8" orientation="orthogonal" renderorder="right-down" {size} tilewidth="{TILE}" tileheight="{TILE}" infinite="0" backgroundcolor="#1e1c28" nextlayerid="4" nextobjectid="{}">"##,
        objects.len() + rooms.len() + 1
    )?;
    let title = level.title().map(|title| ("title", "string", title.to_owned()));
    // The seed is a string, since Tiled's integers have only 32 bits.
    let seed = ("dressing_seed", "string", level.dressing_seed().to_string());
    let widened = map.is_widened.then(|| ("widened", "bool", "true".to_owned()));
    let level_number = map.level_number.map(|number| ("level", "int", number.to_string()));
    let properties = title.into_iter().chain([seed]).chain(widened).chain(level_number);
    write_properties(&Vec::from_iter(properties), " ", tmx)?;
    write_tileset(tileset, tmx)?;

    writeln!(tmx, r#" <layer id="1" name="Dungeon" {size}>"#)?;
    writeln!(tmx, r#"  <data encoding="csv">"#)?;
    for (cell, tile) in tiles(level, region, rule) {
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
    write_objects(&objects, 1, region, tmx)?;
    writeln!(tmx, " </objectgroup>")?;
    writeln!(tmx, r#" <objectgroup id="3" name="Rooms" visible="0">"#)?;
    write_objects(&rooms, objects.len() + 1, region, tmx)?;
    writeln!(tmx, " </objectgroup>\n</map>")
}

fn write_objects(
    objects: &[Object],
    first_id: usize,
    region: Region,
    tmx: &mut impl Write,
) -> fmt::Result {
    for (id, Object { name, class, bounds, properties }) in (first_id..).zip(objects) {
        let [x, y] = pixels(bounds.min, region).map(|middle| middle - TILE / 2);
        let (width, height) = (bounds.width() * TILE, bounds.height() * TILE);
        let name = attribute(name);
        writeln!(
            tmx,
            r#"  <object id="{id}" name="{name}" type="{class}" x="{x}" y="{y}" width="{width}" height="{height}">"#
        )?;
        write_properties(properties, "   ", tmx)?;
        writeln!(tmx, "  </object>")?;
    }
    Ok(())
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
        let value = attribute(value);
        writeln!(tmx, r#"{indent} <property name="{name}" type="{kind}" value="{value}"/>"#)?;
    }
    writeln!(tmx, "{indent}</properties>")
}

fn attribute(text: &str) -> String {
    // XML reads a bare line break in an attribute as a space.
    escape(in_lines(text)).replace('\n', "&#10;")
}

fn objects(map: &TileMap) -> Vec<Object> {
    let level = &*map.level;
    let object = |name: &str, class, cell: Cell, properties| Object {
        name: name.to_owned(),
        class,
        bounds: cell.into(),
        properties,
    };
    let start = level.start_room().map(|room| object("start", "spawn", room.center, Vec::new()));
    let boss = level.boss_room().map(|room| object("boss", "spawn", room.center, Vec::new()));
    let gates = level.gates().iter().map(|gate| {
        let mut properties = vec![
            ("facing", "string", gate.facing.to_string()),
            ("kind", "string", gate.kind.to_string()),
            ("open", "bool", gate.open.to_string()),
        ];
        properties.extend(gate.key.map(|key| ("key", "int", key.0.to_string())));
        properties.extend((gate.width() > 1).then(|| ("width", "int", gate.width().to_string())));
        properties.extend(gate.is_one_way.then(|| ("one_way", "bool", true.to_string())));
        properties.extend(gate.was_secret.then(|| ("secret", "bool", true.to_string())));
        object("", "gate", gate.cell, properties)
    });
    let keys = (level.keys().iter()).map(|key| {
        let mut properties = vec![("key", "int", key.id.0.to_string())];
        properties.extend(level.key_name(key.id).map(|name| ("key_name", "string", name.into())));
        object(&key.id.label(), "key", key.cell, properties)
    });
    let notes = level.notes().iter().map(|note| {
        let mut properties = vec![("text", "string", note.text.clone())];
        properties.extend(note.number.map(|number| ("number", "int", number.to_string())));
        object("", "note", note.cell, properties)
    });
    let columns = level.columns().iter().map(|&cell| object("", "column", cell, Vec::new()));
    let windows = map.windows.iter().map(|&cell| object("", "window", cell, Vec::new()));
    let marks = start.into_iter().chain(boss).chain(gates).chain(keys).chain(notes);
    let flights = map.flights.iter().map(|&(bounds, flight)| {
        let mut properties = vec![
            ("slope", "string", flight.slope.to_string()),
            ("facing", "string", flight.facing.to_string()),
        ];
        properties.extend(map.beyond(flight).map(|to| ("to_level", "int", to.to_string())));
        Object { name: String::new(), class: "stairs", bounds, properties }
    });
    let water = level.water().iter().map(|&cell| object("", "water", cell, Vec::new()));
    let marker = |marker: &Marker| object(&marker.name, "marker", marker.cell, Vec::new());
    let markers = level.markers().iter().map(marker);
    let props = level.props().iter().map(|prop| {
        let properties =
            vec![("tag", "string", prop.tag.clone()), ("degrees", "int", prop.degrees.to_string())];
        object(prop.model.as_deref().unwrap_or_default(), "prop", prop.cell, properties)
    });
    let structure = columns.chain(windows).chain(flights).chain(water);
    marks.chain(structure).chain(markers).chain(props).collect()
}

/// An object with the data about the whole level that is needed to read it back, if there is any.
fn level_object(map: &TileMap) -> Option<Object> {
    let level = &*map.level;
    let needed = level.gates().iter().filter_map(|gate| gate.key);
    let elsewhere = BTreeSet::from_iter(needed.filter(|&id| !level.has_key(id)));
    let elsewhere = Vec::from_iter(elsewhere.iter().map(|id| id.0.to_string())).join(" ");
    let squares = Some(map.squares_per_cell).filter(|&count| count != USUAL_SQUARES_PER_CELL);
    let properties = [
        map.level_number.map(|number| ("level", "int", number.to_string())),
        level.story().map(|story| ("story", "string", story.to_owned())),
        squares.map(|count| ("squares_per_cell", "int", count.to_string())),
        (!elsewhere.is_empty()).then_some(("keys_elsewhere", "string", elsewhere)),
    ];
    let properties = Vec::from_iter(properties.into_iter().flatten());
    let bounds = Cell::default().into();
    (!properties.is_empty() && !level.rooms().is_empty()).then(|| Object {
        name: String::new(),
        class: "level",
        bounds,
        properties,
    })
}

/// The object for a room: the rectangle round it. Its centre and its `rows` are counted from the
/// corner, so that they move with it.
fn room((index, room): (u32, &Room)) -> Object {
    let bounds = Region::around(room.cells.iter().copied()).unwrap_or(room.center.into());
    let mut properties = vec![
        ("role", "string", room.role.to_string()),
        ("center_x", "int", (room.center.x - bounds.min.x).to_string()),
        ("center_y", "int", (room.center.y - bounds.min.y).to_string()),
    ];
    if room.cells.len() < bounds.cells().count() {
        let mark = |cell| if room.cells.binary_search(&cell).is_ok() { '.' } else { '#' };
        let row =
            |y| String::from_iter((bounds.min.x..=bounds.max.x).map(|x| mark(Cell::new(x, y))));
        let rows = Vec::from_iter((bounds.min.y..=bounds.max.y).map(row));
        properties.push(("rows", "string", rows.join("\n")));
    }
    if room.id.0 != index {
        properties.push(("room_id", "int", room.id.0.to_string()));
    }
    let details = room.details();
    for (name, value) in [("purpose", &details.purpose), ("kit", &details.kit)] {
        properties.extend(value.clone().map(|value| (name, "string", value)));
    }
    properties.extend(details.is_showpiece.then(|| ("showpiece", "bool", true.to_string())));
    properties.extend(details.leads_on.then(|| ("leads_on", "bool", true.to_string())));
    Object { name: details.name.clone().unwrap_or_default(), class: "room", bounds, properties }
}
