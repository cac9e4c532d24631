//! Writes plain text, in the importer's default legend. A level with partitions or terraces is
//! drawn with thin walls. Heights are not written.

use std::collections::BTreeMap;

use crate::import::{THIN_WALLS, arrow_for};
use crate::layout::{Boundary, Cell, Facing, Flight, GateKind, Level, PartitionKind, Region, Side};

/// A placeholder byte for a cell of a flight.
const ARROW: u8 = 0;

pub(super) fn write(level: &Level) -> Vec<u8> {
    let text = if is_thin(level) { with_thin_walls(level) } else { cell_by_cell(level) };
    if level.flights().is_empty() {
        return text;
    }
    // Arrows take more than a byte, so they replace their placeholders last, in reading order.
    let arrows_of = |&flight: &Flight| flight.cells().map(move |cell| (cell, arrow_for(flight)));
    let cells = level.flights().iter().flat_map(arrows_of);
    let mut arrows = BTreeMap::from_iter(cells).into_values();
    let character =
        |byte| if byte == ARROW { arrows.next().unwrap_or('.') } else { char::from(byte) };
    String::from_iter(text.into_iter().map(character)).into()
}

pub(super) fn is_thin(level: &Level) -> bool {
    level.has_partitions() || level.has_terraces()
}

fn cell_by_cell(level: &Level) -> Vec<u8> {
    let line = level.width() as usize + 1;
    let mut text = Vec::with_capacity(line * level.height() as usize);
    for row in level.floor.rows(level.region()) {
        text.extend(row.iter().map(|&is_floor| if is_floor { b'.' } else { b'#' }));
        text.push(b'\n');
    }
    let gates = level.gates().iter().map(|gate| (gate.cell, b'+'));
    let flights = level.flights().iter().flat_map(|flight| flight.cells());
    for (cell, character) in marks(level).chain(gates).chain(flights.map(|cell| (cell, ARROW))) {
        text[cell.y as usize * line + cell.x as usize] = character;
    }
    text
}

fn with_thin_walls(level: &Level) -> Vec<u8> {
    let last = level.region().max.widened().offset(1, 1);
    let marks = Vec::from_iter(marks(level));
    let mut text = format!("{THIN_WALLS}\n").into_bytes();
    for tile in (Region { min: Cell::default(), max: last }).cells() {
        let Region { min, max } = tile.narrowed();
        text.push(match (min.x < max.x, min.y < max.y) {
            (false, false) if !level.is_floor(min) => b'#',
            (false, false) if level.is_flight(min) => ARROW,
            (false, false) => marks.iter().find(|mark| mark.0 == min).map_or(b'.', |mark| mark.1),
            (true, false) => on_side(level, min.side(Facing::East), b'|'),
            (false, true) => on_side(level, min.side(Facing::South), b'-'),
            (true, true) if level.is_widened_floor(tile) => b' ',
            (true, true) if level.floor_in(tile.narrowed()).next().is_none() => b'#',
            (true, true) => b'+',
        });
        text.extend((tile.x == last.x).then_some(b'\n'));
    }
    text
}

fn on_side(level: &Level, side: Side, wall: u8) -> u8 {
    match level.boundary(side) {
        Boundary::Rock => b'#',
        Boundary::Open => b' ',
        Boundary::Wall | Boundary::Partition(PartitionKind::Wall) => wall,
        Boundary::Ledge if level.is_flight(side.cell) || level.is_flight(side.beyond()) => b' ',
        Boundary::Partition(PartitionKind::Window) | Boundary::Ledge => b':',
        Boundary::Gate(gate) if gate.is_secret() => b'S',
        Boundary::Gate(gate) => match gate.kind {
            GateKind::Locked => b'L',
            _ => b'D',
        },
    }
}

fn marks(level: &Level) -> impl Iterator<Item = (Cell, u8)> {
    let rooms = [(level.start_room(), b'<'), (level.boss_room(), b'>')];
    rooms.into_iter().filter_map(|(room, mark)| Some((room?.center, mark)))
}
