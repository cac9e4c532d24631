//! A scene for Foundry VTT. One of a single level suits version 13, which finds its picture under
//! `background`. From version 14 a scene has `levels`, and so holds the whole dungeon.

use std::path::Path;

use glam::{IVec2, Vec2};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::scale::FEET_TO_A_SQUARE;
use super::{Light, Map, is_opaque, pictures_beside};
use crate::canvas::hex;
use crate::export::Selection;
use crate::export::format::split_name;
use crate::export::key::capital;
use crate::export::lines::in_cells;
use crate::export::numbers::{Numbered, Numbers};
use crate::export::plan::{corner_of, size_of};
use crate::layout::{Boundary, Cell, Flight, Gate, GateKind, PartitionKind::Window, Room, Slope};

const FIRST_LEVEL: &str = "defaultLevel0000";
/// The first stable builds of versions 13 and 14. Foundry migrates a scene from the version that it
/// names, or else from before 10, and refuses one from a later version than its own.
const VERSION_FOR_ONE_LEVEL: &str = "13.341";
const VERSION_FOR_SEVERAL: &str = "14.359";
const ESCAPED_IN_A_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');
/// The width and the height of a note, and the size of its letters, in squares.
const NOTE_SIZE: [f32; 3] = [4.0, 2.0, 0.2];
const FEET_TO_A_LEVEL: i32 = 20;

// Foundry's numbers for what a wall stops, what kind of door it is, and that door's state.
const LETS_THROUGH: u8 = 0;
const STOPS: u8 = 20;
const DOOR: u8 = 1;
const SECRET_DOOR: u8 = 2;
const CLOSED: u8 = 0;
const LOCKED: u8 = 2;
/// Its number for showing a token's name to whoever owns it, which is the game master.
const NAME_FOR_OWNER: u8 = 40;

/// The scene at `path`, with a map for each level of `selection`.
pub(super) fn write(maps: &[Map], selection: Selection, path: &Path) -> Vec<u8> {
    let (numbers, name) = (Numbers::of(selection.layout), name(selection, path));
    let floors = Vec::from_iter(maps.iter().enumerate().map(|(index, map)| Floor { map, index }));
    let backgrounds = Vec::from_iter(pictures_beside(path, maps.len()).iter().map(|picture| {
        let picture = picture.file_name().unwrap_or_default().to_string_lossy();
        json!({ "src": utf8_percent_encode(&picture, ESCAPED_IN_A_PATH).to_string() })
    }));
    let levels = floors.iter().zip(&backgrounds).map(|(floor, background)| {
        json!({
            "_id": level_id(floor.index),
            "name": if maps.len() > 1 { format!("Level {}", floor.index) } else { name.clone() },
            "elevation": { "bottom": floor.elevation(), "top": floor.elevation() + FEET_TO_A_LEVEL },
            "background": background,
        })
    });
    let of_all =
        |list: &dyn Fn(Floor) -> Vec<Value>| Vec::from_iter(floors.iter().copied().flat_map(list));
    let scene = json!({
        "name": name,
        "width": maps[0].size().x,
        "height": maps[0].size().y,
        "padding": 0,
        "grid": { "type": 1, "size": maps[0].scale.pixels_per_square, "distance": FEET_TO_A_SQUARE, "units": "ft" },
        "tokenVision": true,
        "background": backgrounds[0],
        "levels": Vec::from_iter(levels),
        "initialLevel": FIRST_LEVEL,
        "walls": of_all(&|floor| floor.walls()),
        "lights": of_all(&|floor| floor.map.lights.iter().map(|light| floor.light(light)).collect()),
        "drawings": of_all(&|floor| floor.notes(&numbers)),
        "tokens": of_all(&|floor| floor.things()),
        "regions": of_all(&|floor| if floor.index + 1 < maps.len() { floor.stairs_down() } else { Vec::new() }),
        "_stats": { "coreVersion": if maps.len() > 1 { VERSION_FOR_SEVERAL } else { VERSION_FOR_ONE_LEVEL } },
    });
    format!("{scene:#}\n").into()
}

/// Without a title a scene is named after its file, so that those of two dungeons can be told apart.
fn name(selection: Selection, path: &Path) -> String {
    let title = selection.level().title().or(selection.layout[0].title());
    match (title, selection.only) {
        (Some(_), Some(_)) => selection.title().unwrap_or_default(),
        (Some(title), None) => title.into(),
        (None, _) => split_name(path).0.to_string_lossy().into(),
    }
}

/// Every id has 16 letters and digits.
fn level_id(index: usize) -> String {
    if index == 0 { FIRST_LEVEL.into() } else { format!("undercroftLv{index:04}") }
}

/// One level of a scene.
#[derive(Clone, Copy)]
struct Floor<'a> {
    map: &'a Map,
    index: usize,
}

impl Floor<'_> {
    fn elevation(self) -> i32 {
        -FEET_TO_A_LEVEL * self.index as i32
    }

    /// Converts a length from cells.
    fn pixels(self, cells: Vec2) -> IVec2 {
        (cells * self.map.scale.pixels_per_cell() as f32).round().as_ivec2()
    }

    fn walls(self) -> Vec<Value> {
        let map = self.map;
        let pillars = map
            .pillars()
            .flat_map(|corners| [0, 1, 2, 3].map(|nth| [corners[nth], corners[nth + 1]]));
        let clear =
            map.lines(|boundary| matches!(boundary, Boundary::Ledge | Boundary::Partition(Window)));
        (map.lines(is_opaque)
            .into_iter()
            .chain(pillars)
            .map(|ends| self.wall(ends, STOPS, [0, CLOSED])))
        .chain(clear.into_iter().map(|ends| self.wall(ends, LETS_THROUGH, [0, CLOSED])))
        .chain(map.gates().map(|(gate, ends)| self.door(gate, ends)))
        .chain(map.entrance().map(|ends| self.wall(ends, STOPS, [DOOR, CLOSED])))
        .collect()
    }

    /// A wall whose ends are given in steps.
    fn wall(self, ends: [IVec2; 2], senses: u8, [door, state]: [u8; 2]) -> Value {
        let [from, to] = ends.map(|end| self.pixels(in_cells(end)));
        json!({
            "c": [from.x, from.y, to.x, to.y],
            "move": STOPS,
            "sight": senses,
            "light": senses,
            "sound": senses,
            "door": door,
            "ds": state,
            "levels": [level_id(self.index)],
        })
    }

    fn door(self, gate: &Gate, ends: [IVec2; 2]) -> Value {
        let is_locked = gate.kind == GateKind::Locked || gate.key.is_some() || gate.is_one_way;
        let senses = if gate.kind == GateKind::Portcullis { LETS_THROUGH } else { STOPS };
        let door = if gate.is_secret() { SECRET_DOOR } else { DOOR };
        self.wall(ends, senses, [door, if is_locked { LOCKED } else { CLOSED }])
    }

    fn light(self, light: &Light) -> Value {
        let at = self.pixels(self.map.on_picture(light.position));
        let dim = light.range * (self.map.scale.squares_per_cell * FEET_TO_A_SQUARE) as f32;
        // The picture has the flame's colour already, so the light adds little.
        let config =
            json!({ "dim": dim, "bright": dim / 2.0, "color": hex(light.color), "alpha": 0.1 });
        json!({ "x": at.x, "y": at.y, "elevation": self.elevation(), "config": config, "levels": [level_id(self.index)] })
    }

    /// The story, and each room's number, name and note, as hidden drawings. Foundry's own map notes
    /// are visible to all unless each has a journal entry, and a scene's file cannot hold those.
    fn notes(self, numbers: &Numbers) -> Vec<Value> {
        let map = self.map;
        let [width, height, letters] =
            NOTE_SIZE.map(|squares| (squares * map.scale.pixels_per_square as f32) as i32);
        let drawing = |corner: IVec2, width: i32, text: &str| {
            json!({
                "x": corner.x,
                "y": corner.y,
                "elevation": self.elevation(),
                "shape": { "type": "r", "width": width, "height": height },
                "strokeWidth": 0,
                "text": text,
                // Foundry's own limits.
                "fontSize": letters.clamp(8, 256),
                "hidden": true,
                "levels": [level_id(self.index)],
            })
        };
        let of_room = |&entry: &Numbered| {
            let name = entry.room.and_then(Room::name).map(capital);
            let words =
                Vec::from_iter(name.into_iter().chain(entry.note.map(|note| note.text.clone())));
            let middle = self.pixels(map.on_picture(entry.cell().centre()));
            let text = format!("{}. {}", entry.number, words.join("\n"));
            drawing(middle - IVec2::new(width, height) / 2, width, text.trim_end())
        };
        let story =
            map.source.story().map(|story| drawing(IVec2::ZERO, map.size().x as i32, story));
        numbers.on(map.level_number.unwrap_or(0)).iter().map(of_room).chain(story).collect()
    }

    /// The keys, the markers and the treasure, as hidden tokens with Foundry's own icons.
    fn things(self) -> Vec<Value> {
        let (level, mut tokens) = (&self.map.source, Vec::new());
        for key in level.keys() {
            let name = level.key_name(key.id).map(|name| format!(" ({name})")).unwrap_or_default();
            tokens.push(self.token(
                key.cell,
                &format!("Key {}{name}", key.id.label()),
                "item-bag",
                key.id.color(),
            ));
        }
        let (entrance, white) = (level.entrance(), [u8::MAX; 3]);
        for marker in level.markers().iter().filter(|marker| !marker.is_at(entrance)) {
            let icon = match &*marker.name {
                "enemy" | "boss" => "skull",
                "loot" => "chest",
                "trap" => "trap",
                _ => "circle",
            };
            tokens.push(self.token(marker.cell, &marker.name, icon, white));
        }
        let hoards = self.map.stage.hoards.iter().filter(|_| !self.map.options.player);
        tokens.extend(hoards.map(|&cell| self.token(cell, "Treasure", "coins", white)));
        tokens
    }

    fn token(self, cell: Cell, name: &str, icon: &str, tint: [u8; 3]) -> Value {
        let scale = self.map.scale;
        let to_middle = (scale.squares_per_cell / 2 * scale.pixels_per_square) as i32;
        let at = self.pixels(self.map.on_picture(cell.centre().floor())) + to_middle;
        json!({
            "name": name,
            "x": at.x,
            "y": at.y,
            "elevation": self.elevation(),
            "width": 1,
            "height": 1,
            "texture": { "src": format!("icons/svg/{icon}.svg"), "tint": hex(tint) },
            "displayName": NAME_FOR_OWNER,
            "hidden": true,
            "level": level_id(self.index),
        })
    }

    /// A region on each flight to the next level, which takes a token from one level to the other.
    fn stairs_down(self) -> Vec<Value> {
        let region = |flight: &Flight| {
            let corner = self.map.on_picture(corner_of(flight.region()));
            let [at, size] = [corner, size_of(flight.region())].map(|cells| self.pixels(cells));
            json!({
                "name": "Stairs",
                "shapes": [{ "type": "rectangle", "x": at.x, "y": at.y, "width": size.x, "height": size.y }],
                "levels": [level_id(self.index), level_id(self.index + 1)],
                "behaviors": [{ "type": "changeLevel" }],
            })
        };
        let flights = self.map.source.flights().iter();
        flights
            .filter(|flight| flight.is_joined && flight.slope == Slope::Down)
            .map(region)
            .collect()
    }
}
