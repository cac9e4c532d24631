//! A scene for Foundry VTT. Version 13 finds its picture under `background`, and 14 under `levels`.

use std::path::Path;

use glam::IVec2;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::scale::FEET_TO_A_SQUARE;
use super::{Light, Map, is_opaque};
use crate::canvas::hex;
use crate::export::lines::{in_cells, span};
use crate::export::numbers::{self, Numbered};
use crate::layout::{Boundary, Gate, GateKind, PartitionKind::Window, Shift};

const LEVEL: &str = "defaultLevel0000";
/// The first stable build of version 13. Foundry migrates a scene from the version that it names, or
/// else from before 10, and refuses one from a later version than its own.
const CORE_VERSION: &str = "13.341";
const ESCAPED_IN_A_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');
/// The width and the height of a note, and the size of its letters, in squares.
const NOTE_SIZE: [f32; 3] = [3.0, 2.0, 0.2];

// Foundry's numbers for what a wall stops, what kind of door it is, and that door's state.
const LETS_THROUGH: u8 = 0;
const STOPS: u8 = 20;
const DOOR: u8 = 1;
const SECRET_DOOR: u8 = 2;
const CLOSED: u8 = 0;
const LOCKED: u8 = 2;

pub(super) fn write(map: &Map, name: &str, picture: &Path) -> Vec<u8> {
    let picture = picture.file_name().unwrap_or_default().to_string_lossy();
    let background = json!({ "src": utf8_percent_encode(&picture, ESCAPED_IN_A_PATH).to_string() });
    let solid = map.lines(is_opaque);
    let clear =
        map.lines(|boundary| matches!(boundary, Boundary::Ledge | Boundary::Partition(Window)));
    let walls = (solid.into_iter().map(|ends| wall(map, ends, STOPS)))
        .chain(clear.into_iter().map(|ends| wall(map, ends, LETS_THROUGH)))
        .chain(map.gates().map(|gate| door(map, gate)));
    let notes = numbers::of(&map.level).into_iter().filter_map(|numbered| note(map, numbered));
    let scene = json!({
        "name": name,
        "width": map.size().x,
        "height": map.size().y,
        "padding": 0,
        "grid": { "type": 1, "size": map.scale.pixels_per_square, "distance": FEET_TO_A_SQUARE, "units": "ft" },
        "tokenVision": true,
        "background": background,
        "levels": [{
            "_id": LEVEL,
            "name": name,
            "elevation": { "bottom": 0, "top": 20 },
            "background": background,
        }],
        "walls": Vec::from_iter(walls),
        "lights": Vec::from_iter(map.lights.iter().map(|source| light(map, source))),
        "drawings": Vec::from_iter(notes),
        "_stats": { "coreVersion": CORE_VERSION },
    });
    format!("{scene:#}\n").into()
}

/// A wall whose ends are given in steps.
fn wall(map: &Map, ends: [IVec2; 2], senses: u8) -> Value {
    let [from, to] =
        ends.map(|end| (in_cells(end) * map.scale.pixels_per_cell() as f32).round().as_ivec2());
    json!({
        "c": [from.x, from.y, to.x, to.y],
        "move": STOPS,
        "sight": senses,
        "light": senses,
        "sound": senses,
        "door": 0,
        "ds": CLOSED,
        "levels": [LEVEL],
    })
}

fn door(map: &Map, gate: &Gate) -> Value {
    let is_locked = gate.kind == GateKind::Locked || gate.key.is_some() || gate.is_one_way;
    let senses = if gate.kind == GateKind::Portcullis { LETS_THROUGH } else { STOPS };
    let mut door = wall(map, span(gate).map(|end| end * Shift::STEPS), senses);
    door["door"] = if gate.is_secret() { SECRET_DOOR } else { DOOR }.into();
    door["ds"] = if is_locked { LOCKED } else { CLOSED }.into();
    door
}

fn light(map: &Map, light: &Light) -> Value {
    let at = (light.position * map.scale.pixels_per_cell() as f32).round().as_ivec2();
    let dim = light.range * (map.scale.squares_per_cell * FEET_TO_A_SQUARE) as f32;
    // The picture has the flame's colour already, so the light adds little.
    let config =
        json!({ "dim": dim, "bright": dim / 2.0, "color": hex(light.color), "alpha": 0.1 });
    json!({ "x": at.x, "y": at.y, "config": config, "levels": [LEVEL] })
}

/// A note as a hidden drawing, which only the game master sees. Foundry's own map notes are visible
/// to all unless each has a journal entry, and a scene's file cannot hold those.
fn note(map: &Map, Numbered { number, note, .. }: Numbered) -> Option<Value> {
    let (note, scale) = (note?, map.scale.pixels_per_cell() as f32);
    let [width, height, letters] =
        NOTE_SIZE.map(|squares| (squares * map.scale.pixels_per_square as f32) as i32);
    let middle = |along: i32| ((along as f32 + 0.5) * scale) as i32;
    Some(json!({
        "x": middle(note.cell.x) - width / 2,
        "y": middle(note.cell.y) - height / 2,
        "shape": { "type": "r", "width": width, "height": height },
        "strokeWidth": 0,
        "text": format!("{number}. {}", note.text),
        // Foundry's own limits.
        "fontSize": letters.clamp(8, 256),
        "hidden": true,
        "levels": [LEVEL],
    }))
}
