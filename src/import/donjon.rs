//! The JSON and the TSV that donjon's dungeon generator exports. Its cells are ten feet across, as
//! Undercroft's are.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::error::{Fault, from_json, malformed};
use super::parsed::{ParsedMap, ParsedRoom, numbered};
use super::shapes::Figure;
use crate::layout::{GateKind, MAX_SIDE, Region, most_central};

#[derive(Deserialize)]
struct File {
    cell_bit: Bits,
    cells: Vec<Vec<u32>>,
    // These vary in shape from file to file, and the floor does not depend on them.
    #[serde(default)]
    settings: Value,
    #[serde(default)]
    details: Value,
    #[serde(default)]
    rooms: Value,
    #[serde(default)]
    corridor_features: Value,
    #[serde(default)]
    wandering_monsters: Value,
}

/// The bitmask of each kind of cell.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Bits {
    room: u32,
    corridor: u32,
    room_id: u32,
    door: u32,
    trapped: u32,
    portcullis: u32,
    locked: u32,
    secret: u32,
    stair_up: u32,
    stair_down: u32,
}

pub(super) fn read(text: &str) -> Result<ParsedMap, Fault> {
    if text.trim_start().starts_with('{') { read_json(text) } else { read_tsv(text) }
}

fn read_json(text: &str) -> Result<ParsedMap, Fault> {
    let file: File = from_json(text)?;
    let bits = &file.cell_bit;
    let width = file.cells.iter().map(Vec::len).max().ok_or(Fault::NoFloor)?;
    let mut map = ParsedMap::new(width as u64, file.cells.len() as u64)?;
    let gates = [
        (bits.door | bits.trapped, GateKind::Door),
        (bits.portcullis, GateKind::Portcullis),
        (bits.locked, GateKind::Locked),
        (bits.secret, GateKind::Secret),
    ];
    let mut rooms = BTreeMap::<u32, Vec<_>>::new();
    let mut seen = 0;
    for (cell, &value) in numbered(&file.cells) {
        seen |= value;
        map.floor[cell] = value & (bits.room | bits.corridor) != 0;
        if value & bits.room != 0 && value & bits.room_id != 0 {
            let id = (value & bits.room_id) >> bits.room_id.trailing_zeros();
            rooms.entry(id).or_default().push(cell);
        }
        for (_, kind) in gates.into_iter().filter(|(mask, _)| value & mask != 0) {
            map.add_door(cell, kind);
        }
        map.starts.extend((value & bits.stair_up != 0).then_some(cell));
    }
    for (number, cells) in rooms {
        let room = &file.rooms[number as usize];
        let square = Region::around(cells.iter().copied())
            .filter(|square| (square.width() * square.height()) as usize == cells.len());
        if let Some((square, figure)) = square.zip(figure(room)) {
            map.inscribe(square, figure);
        }
        let summary = room["contents"]["summary"].as_str();
        if let Some((text, cell)) =
            summary.filter(|&text| text != "Empty").zip(most_central(&cells))
        {
            map.add_note(cell, text.to_owned(), Some(number));
        }
        map.rooms.push(ParsedRoom::plain(cells));
    }
    map.shapes.is_cave = file.settings["dungeon_layout"] == "Cavernous";
    map.title = file.settings["name"].as_str().map(str::to_owned);
    map.design.story = file.details["history"].as_str().map(str::to_owned);
    let has = |table: &Value| table.as_object().is_some_and(|table| !table.is_empty());
    map.not_shown.extend((seen & bits.stair_down != 0).then_some("stairs down"));
    map.not_shown.extend((seen & bits.trapped != 0).then_some("traps"));
    map.not_shown.extend(has(&file.corridor_features).then_some("corridor features"));
    map.not_shown.extend(has(&file.wandering_monsters).then_some("wandering monsters"));
    Ok(map)
}

/// The shape in which a room is drawn, unless it is square. Its cells fill the square all the same.
fn figure(room: &Value) -> Option<Figure> {
    let corners = &room["polygon"];
    let corners = corners.as_u64().or_else(|| corners.as_str()?.parse().ok());
    match room["shape"].as_str()? {
        "circle" => Some(Figure::Circle),
        "polygon" => Some(Figure::Polygon(corners?.try_into().ok()?)),
        _ => None,
    }
}

/// Whether `text` is donjon's TSV. Other tables use `F` for floor too, but they also write their
/// walls, which donjon leaves empty.
pub(super) fn is_tsv(text: &str) -> bool {
    const SAMPLE_SIZE: usize = 1 << 16;
    let Some(separator) = separator(text) else { return false };
    let rows = text.lines().take(MAX_SIDE as usize).filter(|line| line.contains(separator));
    let cells = rows.flat_map(|row| fields(row, separator).take(MAX_SIDE as usize));
    let (mut floor, mut unknown) = (0, 0);
    for field in cells.filter(|field| !field.is_empty()).take(SAMPLE_SIZE) {
        floor += usize::from(field == "F");
        unknown += usize::from(TsvCell::of(field).is_none());
    }
    floor > 4 * unknown
}

enum TsvCell {
    Floor,
    Door(GateKind),
    StairsUp,
    StairsDown,
}

impl TsvCell {
    fn of(field: &str) -> Option<Self> {
        // A door's last letter is the side of its cell that it is drawn on.
        match field.to_ascii_uppercase().trim_end_matches(['T', 'B', 'L', 'R']) {
            "F" | "SU" => Some(Self::Floor),
            "SD" | "SDD" => Some(Self::StairsDown),
            "SUU" => Some(Self::StairsUp),
            "D" => Some(Self::Door(GateKind::Door)),
            "DP" => Some(Self::Door(GateKind::Portcullis)),
            "DS" => Some(Self::Door(GateKind::Secret)),
            _ => None,
        }
    }
}

/// donjon writes tabs, but a spreadsheet may have saved the file again.
fn separator(text: &str) -> Option<char> {
    ['\t', ';', ','].into_iter().find(|&separator| text.contains(separator))
}

fn fields(line: &str, separator: char) -> impl Iterator<Item = &str> {
    line.split(separator).map(|field| field.trim().trim_matches('"'))
}

fn read_tsv(text: &str) -> Result<ParsedMap, Fault> {
    let separator = separator(text).unwrap_or('\t');
    let rows = text.trim_end_matches(['\r', '\n', ' ']).lines().map(|line| fields(line, separator));
    let width = rows.clone().map(Iterator::count).max().ok_or(Fault::NoFloor)?;
    let mut map = ParsedMap::new(width as u64, rows.clone().count() as u64)?;
    let mut has_stairs_down = false;
    for (cell, field) in numbered(rows).filter(|(_, field)| !field.is_empty()) {
        map.floor[cell] = true;
        match TsvCell::of(field) {
            Some(TsvCell::Floor) => {}
            Some(TsvCell::StairsDown) => has_stairs_down = true,
            Some(TsvCell::StairsUp) => map.starts.push(cell),
            Some(TsvCell::Door(kind)) => map.add_door(cell, kind),
            None => {
                let (line, column) = (cell.y + 1, cell.x + 1);
                return Err(malformed!(
                    "line {line}, column {column}: {field:.40?} is none of donjon's cells: F, a \
                     door such as DT, DSL or DPR, or stairs such as SU or SDD. For any other \
                     spreadsheet, add --from text"
                ));
            }
        }
    }
    map.not_shown.extend(has_stairs_down.then_some("stairs down"));
    Ok(map)
}
