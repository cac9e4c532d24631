//! The copy of a level that Undercroft embeds in the Universal VTT files that it writes, since
//! their lines cannot say what is a room, a lock or a secret door.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Imported;
use super::error::{Fault, from_json, malformed};
use super::parsed::Depth;
use super::uvtt;
use crate::layout::{Layout, Level};

#[derive(Deserialize)]
struct File {
    #[serde(default)]
    undercroft: Value,
}

#[derive(Deserialize)]
struct Lines {
    #[serde(default)]
    line_of_sight: Value,
    #[serde(default)]
    portals: Value,
}

/// The value of the `undercroft` key, for a file with these walls and portals. `index` is the
/// level's index, if it is one of several.
pub(crate) fn embed(level: &Level, index: Option<usize>, walls: &Value, portals: &Value) -> Value {
    // Base64, because Roll20 strips whatever looks like HTML from the file, and a note might.
    let level = BASE64_STANDARD.encode(level.to_level_json());
    json!({ "layout": level, "level": index, "checksum": checksum(walls, portals) })
}

/// Reads a Universal VTT file: from its embedded level if it has one, or else from its lines.
pub(super) fn read(text: &str, depth: Depth) -> Result<Imported, Fault> {
    let File { undercroft: own } = from_json(text)?;
    let Some(encoded) = own["layout"].as_str() else {
        let mut map = uvtt::read(text)?;
        // Older exports embed no level, and have one square for each cell.
        map.design.squares_per_cell = own.is_null().then_some(1);
        return map.finish(depth);
    };
    let Lines { line_of_sight, portals } = from_json(text)?;
    if own["checksum"] != checksum(&line_of_sight, &portals) {
        let mut map = read(&without_own_key(text)?, depth)?;
        let warning = "its walls or doors have been changed since Undercroft wrote it, so it is \
                       read from those alone, with a cell for each square";
        map.warnings.insert(0, warning.into());
        return Ok(map);
    }
    let json =
        BASE64_STANDARD.decode(encoded).map_err(|why| malformed!("undercroft.layout: {why}"))?;
    let level = Level::from_level_json(&String::from_utf8_lossy(&json))?;
    let index = own["level"].as_u64().map(|index| index as usize);
    Ok(Imported { level_number: index, has_marked_end: true, ..Layout::from(level).into() })
}

fn without_own_key(text: &str) -> Result<String, Fault> {
    let mut file: serde_json::Map<String, Value> = from_json(text)?;
    file.remove("undercroft");
    Ok(Value::from(file).to_string())
}

/// A checksum of the points alone, so that it survives a program that only reformats the file.
fn checksum(walls: &Value, portals: &Value) -> u32 {
    fn items(list: &Value) -> &[Value] {
        list.as_array().map_or(&[], Vec::as_slice)
    }
    let lines = items(walls).iter().chain(items(portals).iter().map(|portal| &portal["bounds"]));
    let mut sum = flate2::Crc::new();
    for along in lines.flat_map(items).flat_map(|point| [&point["x"], &point["y"]]) {
        sum.update(&along.as_f64().unwrap_or_default().to_le_bytes());
    }
    sum.sum()
}
