//! The JSON that Watabou's One Page Dungeon exports.

mod columns;

use std::collections::BTreeSet;

use columns::Column;
use glam::DVec2;
use serde::Deserialize;
use serde_json::Value;

use super::error::{Fault, from_json, malformed};
use super::parsed::{ParsedMap, ParsedRoom, cell_under, span};
use super::shapes::Figure;
use crate::layout::{Cell, Facing, GateKind, Grid, NO_ROOM, Region, Side, Slope};

#[derive(Deserialize)]
struct File {
    title: Option<String>,
    story: Option<String>,
    rects: Vec<Rect>,
    #[serde(default)]
    doors: Vec<Door>,
    #[serde(default)]
    notes: Vec<Note>,
    #[serde(default)]
    columns: Vec<Point>,
    #[serde(default)]
    water: Vec<Point>,
}

/// A room, a corridor or a door's cell.
#[derive(Deserialize)]
struct Rect {
    x: i32,
    y: i32,
    w: u32,
    h: u32,
    #[serde(default)]
    rotunda: bool,
    #[serde(default)]
    ending: bool,
}

#[derive(Deserialize)]
struct Door {
    x: i32,
    y: i32,
    #[serde(rename = "type", default)]
    kind: u32,
}

#[derive(Deserialize)]
struct Note {
    text: String,
    pos: Point,
    /// Its number on the author's map, as a string.
    #[serde(rename = "ref", default)]
    label: Value,
}

impl Note {
    fn number(&self) -> Option<u32> {
        self.label.as_str().map_or(self.label.to_string(), str::to_owned).trim().parse().ok()
    }
}

/// A position in cells. Whole numbers are the corners of cells.
#[derive(Clone, Copy, Deserialize)]
struct Point {
    x: f64,
    y: f64,
}

const ENTRANCE: u32 = 3;
const STAIRS_DOWN: u32 = 8;
const STEPS: u32 = 9;

/// How many times over rects may cover the map. Real ones barely overlap; this bounds the work.
const MAX_OVERLAP: u64 = 8;

impl Door {
    /// Openings, arches and stairs have no gate.
    fn gate(&self) -> Option<GateKind> {
        match self.kind {
            0 | 2 | ENTRANCE | STAIRS_DOWN | STEPS => None,
            4 => Some(GateKind::Portcullis),
            5 | 7 => Some(GateKind::Locked),
            6 => Some(GateKind::Secret),
            _ => Some(GateKind::Door),
        }
    }
}

pub(super) fn read(text: &str) -> Result<ParsedMap, Fault> {
    let mut file: File = from_json(text)?;
    let rects: Vec<_> = file.rects.iter().filter(|rect| rect.w > 0 && rect.h > 0).collect();
    let (left, width) = span(rects.iter().map(|rect| (rect.x, rect.w))).ok_or(Fault::NoFloor)?;
    let (top, height) = span(rects.iter().map(|rect| (rect.y, rect.h))).ok_or(Fault::NoFloor)?;
    // Stairs out of a rotunda may need one more cell.
    let margin = u8::from(rects.iter().any(|rect| rect.rotunda));
    let [left, top] = [left, top].map(|first| first.saturating_sub(margin.into()));
    let [width, height] = [width, height].map(|length| length + 2 * u64::from(margin));
    let mut map = ParsedMap::new(width, height)?;
    if rects.iter().map(|rect| u64::from(rect.w * rect.h)).sum::<u64>()
        > MAX_OVERLAP * width * height
    {
        return Err(malformed!("rects: they cover the map more than {MAX_OVERLAP} times over"));
    }
    let cell_at = |x: i32, y: i32| Cell::new(x.saturating_sub(left), y.saturating_sub(top));

    let (mut rooms, mut rotundas) = (Vec::new(), Vec::new());
    for rect in rects {
        let min = cell_at(rect.x, rect.y);
        let region = Region { min, max: min.offset(rect.w as i32 - 1, rect.h as i32 - 1) };
        region.cells().for_each(|cell| map.floor[cell] = true);
        rotundas.extend(rect.rotunda.then_some(region));
        if rect.ending || (rect.w > 1 && rect.h > 1) {
            rooms.push(region);
            map.rooms.push(ParsedRoom::plain(region.cells().collect()));
        }
        map.bosses.extend(rect.ending.then(|| min.offset(rect.w as i32 / 2, rect.h as i32 / 2)));
    }
    rotundas.into_iter().for_each(|room| map.inscribe(room, Figure::Circle));
    for (door, kind) in file.doors.iter().filter_map(|door| Some((door, door.gate()?))) {
        map.add_door(cell_at(door.x, door.y), kind);
    }
    for door in file.doors.iter().filter(|door| [STAIRS_DOWN, STEPS].contains(&door.kind)) {
        let cell = cell_at(door.x, door.y);
        let ways =
            Vec::from_iter(Facing::ALL.into_iter().filter(|&to| map.is_floor(cell.step(to))));
        match (door.kind, &ways[..]) {
            (STAIRS_DOWN, [back]) => {
                add_stairs(&mut map, cell.side(back.opposite()));
            }
            _ => map.relief.steps.push(cell),
        }
    }
    // A dungeon may have a back door too. The main entrance is the one at the origin.
    let entrances = file.doors.iter().filter(|door| door.kind == ENTRANCE);
    let entrance = entrances.min_by_key(|door| (door.x, door.y) != (0, 0));
    map.starts.extend(entrance.map(|door| cell_at(door.x, door.y)));

    let shifted = |at: Point| DVec2::new(at.x - f64::from(left), at.y - f64::from(top));
    let mut room_of = Grid::new(map.floor.width(), map.floor.height(), NO_ROOM);
    // Backward, so that a cell in two rooms is left to the first.
    rooms.iter().enumerate().rev().for_each(|(index, &room)| room_of.fill(room, index as u32));
    let mut spots = Vec::from_iter(file.columns.iter().map(|&at| shifted(at)));
    spots.sort_by(|a, b| a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x)));
    spots.dedup();
    spots.retain(|&at| map.is_floor(cell_under(at)));
    let room_at = |at| rooms.get(room_of[cell_under(at)] as usize).copied();
    let columns = Vec::from_iter(spots.iter().map(|&at| Column { at, room: room_at(at) }));
    let door_cells: BTreeSet<_> = file.doors.iter().map(|door| cell_at(door.x, door.y)).collect();
    let is_by_a_door = |cell: Cell| cell.neighbours().iter().any(|at| door_cells.contains(at));
    map.shapes.columns = columns::cells(columns, |cell| map.is_floor(cell) && !is_by_a_door(cell));
    map.columns.extend(map.shapes.columns.iter().map(|&(cell, _)| cell));
    if map.columns.len() < file.columns.len() {
        let (kept, all) = (map.columns.len(), file.columns.len());
        map.warnings.push(format!("only {kept} of the {all} columns have a free cell of floor"));
    }
    map.relief.water = file.water.iter().map(|&at| cell_under(shifted(at))).collect();
    if !file.water.is_empty() && !map.relief.water.iter().any(|&cell| map.is_floor(cell)) {
        map.not_shown.push("water");
    }
    file.notes.sort_by_cached_key(|note| note.number().unwrap_or(u32::MAX));
    for note in file.notes {
        let number = note.number();
        map.add_note(cell_under(shifted(note.pos)), note.text, number);
    }
    (map.title, map.design.story) = (file.title, file.story);
    Ok(map)
}

/// Adds stairs down in a door's cell, which run toward its side `onward`. Walls stay straight near
/// stairs, so those out of a rotunda go one cell further on, if there is rock for them.
fn add_stairs(map: &mut ParsedMap, onward: Side) {
    let (back, further) = (onward.cell.step(onward.facing.opposite()), onward.beyond());
    let is_rock = |cell: Cell| cell == onward.cell || !map.is_floor(cell);
    let goes_further = map.shapes.mouths.contains(&back)
        && !map.doors.contains_key(&onward.cell)
        && map.floor.region().contains(further)
        && Region::from(further).grown(1).cells().all(is_rock);
    let cell = if goes_further { further } else { onward.cell };
    map.floor[cell] = true;
    map.relief.flights.insert(cell, (onward.facing, Slope::Down));
}
