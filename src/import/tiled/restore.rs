//! Reads back the objects that Undercroft's Tiled export writes, so that a level round-trips.

use std::collections::BTreeSet;

use serde::de::{DeserializeOwned, IntoDeserializer, value};

use super::layers::Layers;
use super::model::Object;
use super::shape::ObjectShape;
use crate::import::error::Fault;
use crate::import::parsed::{ParsedMap, ParsedRoom, numbered};
use crate::layout::{Cell, Gate, GateKind, Key, KeyId, Marker, RoomDetails, RoomId, RoomRole};

/// Whether Undercroft wrote this room. Other maps have loosely drawn rooms too, but with no role.
pub(super) fn is_room(object: &Object) -> bool {
    object.class == "room" && variant::<RoomRole>(object, "role").is_some()
}

/// Adds `object` to `map` if it is one of Undercroft's own, and returns whether it is.
pub(super) fn object(
    object: &Object,
    shape: &ObjectShape,
    layers: &Layers,
    map: &mut ParsedMap,
) -> Result<bool, Fault> {
    let (cell, properties) = (shape.middle(), &object.properties);
    let key = properties.get("key").map(KeyId);
    let side = variant(object, "facing").map(|facing| cell.side(facing));
    match (object.class.as_str(), key, properties.get("text"), side.zip(variant(object, "kind"))) {
        ("room", ..) if is_room(object) => {
            let room = room(object, shape, layers)?;
            let id = RoomId(properties.get("room_id").unwrap_or(map.rooms.len() as u32));
            let details = room.center.map(|center| (center, id, room.role, details(object)));
            map.design.details.extend(details);
            map.rooms.push(room);
        }
        ("level", ..) if map.is_finished => level(object, map),
        ("spawn", ..) if object.name == "start" => {
            map.design.has_start = true;
            return Ok(false);
        }
        ("marker", ..) if map.is_finished => {
            map.design.markers.push(Marker { cell, name: object.name.clone() })
        }
        ("prop", ..) if map.is_finished => {
            map.not_shown.extend((!map.not_shown.contains(&"props")).then_some("props"));
        }
        ("window", ..) if map.is_finished => {}
        ("water", ..) if map.is_finished => map.relief.water.push(cell),
        ("stairs", ..) if map.is_finished => {
            let way = variant(object, "facing").zip(variant(object, "slope"));
            let cells = shape.cells(layers)?.into_iter();
            map.relief.flights.extend(cells.filter_map(|cell| Some((cell, way?))));
        }
        ("column", ..) => map.columns.push(cell),
        ("key", Some(id), ..) => {
            map.keys.push(Key { id, cell });
            map.design.key_names.extend(properties.get("key_name").map(|name| (id, name)));
        }
        ("note", _, Some(text), _) => map.add_note(cell, text, properties.get("number")),
        // Without the rooms that they were made for, gates are placed afresh, as doors are.
        ("gate", .., Some((side, kind))) if map.is_finished => {
            let gate = Gate::new(side, kind, key);
            let gate = if properties.get("one_way") == Some(true) { gate.one_way() } else { gate };
            let open = properties.get("open").unwrap_or(gate.open);
            let was_secret = kind == GateKind::Boss && properties.get("secret") == Some(true);
            map.gates.push(Gate { open, was_secret, ..gate });
            map.gate_widths.extend(properties.get::<u8>("width").map(|width| (side, width)));
        }
        _ => return Ok(false),
    }
    Ok(true)
}

/// The wall tiles that stand for windows.
pub(super) fn windows(layers: &Layers) -> BTreeSet<Cell> {
    let objects =
        layers.all.iter().flat_map(|layer| layer.objects.iter().map(move |object| (object, layer)));
    let windows = objects.filter(|(object, _)| object.class == "window");
    windows.map(|(object, layer)| ObjectShape::of(object, layer, layers).middle()).collect()
}

/// Gives the door at `cell` the key that `object` names.
pub(super) fn lock(object: &Object, cell: Cell, map: &mut ParsedMap) {
    if let Some(door) = map.doors.get_mut(&cell).filter(|_| object.class == "gate") {
        door.key = object.properties.get("key").map(KeyId);
    }
}

/// Reads the object with the level's own properties. It comes after the rooms and the keys.
fn level(object: &Object, map: &mut ParsedMap) {
    let (properties, design) = (&object.properties, &mut map.design);
    (design.story, design.level) = (properties.get("story"), properties.get("level"));
    design.squares_per_cell = properties.get("squares_per_cell");
    let ids: String = properties.get("keys_elsewhere").unwrap_or_default();
    let Some(&cell) = map.rooms.first().and_then(|room| room.center.as_ref()) else { return };
    for id in ids.split_whitespace().filter_map(|id| id.parse().ok().map(KeyId)) {
        if map.keys.iter().all(|key| key.id != id) {
            design.keys_elsewhere.push(id);
            map.keys.push(Key { id, cell });
        }
    }
}

fn room(object: &Object, shape: &ObjectShape, layers: &Layers) -> Result<ParsedRoom, Fault> {
    let (corner, properties) = (shape.corner(), &object.properties);
    let mut cells = shape.cells(layers)?;
    if let Some(rows) = properties.get::<String>("rows") {
        let floor =
            numbered(rows.split_whitespace().map(str::chars)).filter(|&(_, mark)| mark == '.');
        cells = floor.map(|(cell, _)| corner.offset(cell.x, cell.y)).collect();
    }
    let center = properties.get("center_x").zip(properties.get("center_y"));
    // The marks say where the start and the boss are, so that they can be moved.
    let role =
        variant(object, "role").filter(|role| !matches!(role, RoomRole::Start | RoomRole::Boss));
    let center = center.map(|(x, y)| corner.offset(x, y));
    Ok(ParsedRoom { cells, role: role.unwrap_or(RoomRole::Plain), center })
}

fn details(object: &Object) -> RoomDetails {
    RoomDetails {
        name: Some(object.name.clone()).filter(|name| !name.is_empty()),
        purpose: object.properties.get("purpose"),
        kit: object.properties.get("kit"),
        is_showpiece: object.properties.get("showpiece").unwrap_or_default(),
        leads_on: object.properties.get("leads_on").unwrap_or_default(),
        ..RoomDetails::default()
    }
}

/// A property that names one of an enum's variants, as layout JSON does.
fn variant<T: DeserializeOwned>(object: &Object, name: &str) -> Option<T> {
    let text: String = object.properties.get(name)?;
    T::deserialize(IntoDeserializer::<value::Error>::into_deserializer(text)).ok()
}
