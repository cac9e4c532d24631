//! Writes a Godot 4 scene: a `TileMapLayer`, with a marker for each gate, window, flight, key and
//! note, the start and the boss, and all that a designer named or placed.

use std::fmt::{self, Display, Write};

use base64::prelude::{BASE64_STANDARD, Engine};

use super::{TILE, TILES, TileMap, extent, in_lines, pixels, tiles};
use crate::layout::{Cell, Facing, Level, Neighbours, Room, RoomRole};

pub(in crate::export) fn write(
    map: &TileMap,
    rule: Neighbours,
    tileset: &str,
    scene: &mut impl Write,
) -> fmt::Result {
    let level = &*map.level;
    writeln!(scene, "[gd_scene load_steps=5 format=4]\n")?;
    // Godot takes a path with no `res://` to be relative to the scene.
    writeln!(scene, "[ext_resource type=\"Texture2D\" path=\"{tileset}\" id=\"1\"]\n")?;
    write_tileset(scene)?;
    writeln!(scene, "[node name=\"Dungeon\" type=\"TileMapLayer\"]")?;
    writeln!(scene, "texture_filter = 1")?;
    write!(scene, "tile_map_data = PackedByteArray(\"")?;
    write_cells(level, rule, scene)?;
    writeln!(scene, "\")")?;
    writeln!(scene, "tile_set = SubResource(\"tiles\")")?;
    write_text("title", level.title(), scene)?;
    write_text("story", level.story(), scene)?;
    write_value("widened", map.is_widened.then_some(true), scene)?;
    write_value("level", map.level_number, scene)?;
    write_markers(map, scene)
}

/// Walls collide, and all else can be navigated. Each tile has its class as custom data.
fn write_tileset(scene: &mut impl Write) -> fmt::Result {
    let h = TILE / 2;
    let square = format!("PackedVector2Array(-{h}, -{h}, {h}, -{h}, {h}, {h}, -{h}, {h})");
    writeln!(scene, "[sub_resource type=\"NavigationPolygon\" id=\"walkable\"]")?;
    writeln!(scene, "vertices = {square}")?;
    writeln!(scene, "polygons = [PackedInt32Array(0, 1, 2, 3)]")?;
    writeln!(scene, "outlines = [{square}]\n")?;

    writeln!(scene, "[sub_resource type=\"TileSetAtlasSource\" id=\"atlas\"]")?;
    writeln!(scene, "texture = ExtResource(\"1\")")?;
    writeln!(scene, "texture_region_size = Vector2i({TILE}, {TILE})")?;
    for (x, tile) in TILES.iter().enumerate() {
        writeln!(scene, "{x}:0/0 = 0")?;
        match tile.class() {
            "wall" => writeln!(scene, "{x}:0/0/physics_layer_0/polygon_0/points = {square}")?,
            _ => writeln!(scene, "{x}:0/0/navigation_layer_0/polygon = SubResource(\"walkable\")")?,
        }
        writeln!(scene, "{x}:0/0/custom_data_0 = \"{}\"", tile.class())?;
    }

    writeln!(scene, "\n[sub_resource type=\"TileSet\" id=\"tiles\"]")?;
    writeln!(scene, "tile_size = Vector2i({TILE}, {TILE})")?;
    writeln!(scene, "physics_layer_0/collision_layer = 1")?;
    writeln!(scene, "navigation_layer_0/layers = 1")?;
    writeln!(scene, "custom_data_layer_0/name = \"class\"")?;
    writeln!(scene, "custom_data_layer_0/type = 4")?;
    writeln!(scene, "sources/0 = SubResource(\"atlas\")\n")
}

/// A format version, then for each tile its cell, source, place in the atlas and alternative: all
/// of them little-endian 16-bit numbers, in Base64.
fn write_cells(level: &Level, rule: Neighbours, scene: &mut impl Write) -> fmt::Result {
    /// A multiple of three, so that only the last part is padded.
    const PART: usize = 3 << 10;
    let mut bytes = vec![0; 2];
    for (cell, tile) in tiles(level, extent(level), rule) {
        let Some(tile) = tile else { continue };
        let numbers = [cell.x as i16, cell.y as i16, 0, tile as i16, 0, 0];
        bytes.extend(numbers.map(i16::to_le_bytes).as_flattened());
        if bytes.len() >= PART {
            scene.write_str(&BASE64_STANDARD.encode(bytes.drain(..PART)))?;
        }
    }
    scene.write_str(&BASE64_STANDARD.encode(bytes))
}

fn write_markers(map: &TileMap, scene: &mut impl Write) -> fmt::Result {
    let level = &*map.level;
    let marker = |name: &str, group, cell| marker(name, group, cell, level);
    for (name, room) in [("Start", level.start_room()), ("Boss", level.boss_room())] {
        room.map_or(Ok(()), |room| writeln!(scene, "{}", marker(name, "spawns", room.center)))?;
    }
    for (number, gate) in level.gates().iter().enumerate() {
        writeln!(scene, "{}", marker(&format!("Gate{number}"), "gates", gate.cell))?;
        writeln!(scene, "metadata/kind = \"{}\"", gate.kind)?;
        writeln!(scene, "metadata/facing = \"{}\"", gate.facing)?;
        writeln!(scene, "metadata/open = {}", gate.open)?;
        write_value("width", Some(gate.width()).filter(|&width| width > 1), scene)?;
        write_value("key", gate.key.map(|key| key.0), scene)?;
        write_value("secret", gate.was_secret.then_some(true), scene)?;
        write_value("one_way", gate.is_one_way.then_some(true), scene)?;
    }
    for (number, &window) in map.windows.iter().enumerate() {
        writeln!(scene, "{}", marker(&format!("Window{number}"), "windows", window))?;
    }
    for (number, &(tiles, flight)) in map.flights.iter().enumerate() {
        let is_onward = matches!(flight.facing, Facing::East | Facing::South);
        let first = if is_onward { tiles.min } else { tiles.max };
        writeln!(scene, "{}", marker(&format!("Stairs{number}"), "stairs", first))?;
        writeln!(scene, "metadata/slope = \"{}\"", flight.slope)?;
        writeln!(scene, "metadata/facing = \"{}\"", flight.facing)?;
        writeln!(scene, "metadata/length = {}", tiles.width().max(tiles.height()))?;
        write_value("to_level", map.beyond(flight), scene)?;
    }
    for key in level.keys() {
        writeln!(scene, "{}", marker(&format!("Key{}", key.id.label()), "keys", key.cell))?;
        writeln!(scene, "metadata/key = {}", key.id.0)?;
        write_text("key_name", level.key_name(key.id), scene)?;
    }
    for (number, note) in (1..).zip(level.notes()) {
        writeln!(scene, "{}", marker(&format!("Note{number}"), "notes", note.cell))?;
        writeln!(scene, "metadata/text = {}", quoted(&note.text))?;
        write_value("number", note.number, scene)?;
    }
    write_design(level, scene)
}

fn write_design(level: &Level, scene: &mut impl Write) -> fmt::Result {
    let marker = |name: String, group, cell| marker(&name, group, cell, level);
    let is_notable = |room: &&Room| room.details.is_some() || room.role == RoomRole::Treasure;
    for room in level.rooms().iter().filter(is_notable) {
        writeln!(scene, "{}", marker(format!("Room{}", room.id.0), "rooms", room.center))?;
        writeln!(scene, "metadata/role = \"{}\"", room.role)?;
        write_text("room_name", room.name(), scene)?;
        write_text("purpose", room.details().purpose.as_deref(), scene)?;
        write_text("kit", room.details().kit.as_deref(), scene)?;
    }
    for (number, placed) in level.markers().iter().enumerate() {
        writeln!(scene, "{}", marker(format!("Marker{number}"), "markers", placed.cell))?;
        write_text("marker", Some(&placed.name), scene)?;
    }
    for (number, prop) in level.props().iter().enumerate() {
        writeln!(scene, "{}", marker(format!("Prop{number}"), "props", prop.cell))?;
        writeln!(scene, "metadata/degrees = {}", prop.degrees)?;
        write_text("tag", Some(&prop.tag), scene)?;
        write_text("model", prop.model.as_deref(), scene)?;
    }
    Ok(())
}

fn marker(name: &str, group: &str, cell: Cell, level: &Level) -> String {
    let [x, y] = pixels(cell, level.region());
    format!(
        "\n[node name=\"{name}\" type=\"Marker2D\" parent=\".\" groups=[\"{group}\"]]\nposition = Vector2({x}, {y})"
    )
}

fn write_text(key: &str, text: Option<&str>, scene: &mut impl Write) -> fmt::Result {
    write_value(key, text.map(quoted), scene)
}

fn write_value(key: &str, value: Option<impl Display>, scene: &mut impl Write) -> fmt::Result {
    value.map_or(Ok(()), |value| writeln!(scene, "metadata/{key} = {value}"))
}

/// A string, quoted and escaped for a scene file.
fn quoted(text: &str) -> String {
    let escaped = in_lines(text).replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n");
    format!("\"{escaped}\"")
}
