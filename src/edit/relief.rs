//! Edits floor heights, and adds and removes flights of stairs.

use std::collections::BTreeSet;

use super::change::{Change, Changes};
use super::{EditError, design};
use crate::layout::{BuildError, Cell, Flight, HEIGHTS, Level, PartitionKind, Side, most_central};

pub(super) fn set_height(
    changes: &mut Changes,
    cells: Vec<Cell>,
    height: i8,
) -> Result<(), EditError> {
    let level = changes.level();
    if !HEIGHTS.contains(&height) {
        return Err(BuildError::Height(height).into());
    }
    let is_free =
        |&cell: &Cell| level.is_floor(cell) && !level.is_flight(cell) && !level.is_landing(cell);
    let cells = BTreeSet::from_iter(cells.into_iter().filter(is_free));
    let new = |cell: Cell| if cells.contains(&cell) { height } else { level.floor_height(cell) };
    let sill = |side: Side| new(side.cell).max(new(side.beyond()));
    let sides = cells.iter().flat_map(|cell| cell.sides());
    for gate in sides.filter_map(|side| level.gate_on(side)) {
        let side = gate.side();
        let across = gate.sides().flat_map(|side| [side.cell, side.beyond()]).map(new);
        let spread = across.clone().max().zip(across.min()).map_or(0, |(most, least)| most - least);
        if spread > 1 || gate.sides().any(|other| sill(other) != sill(side)) {
            return Err(BuildError::GateOnLedge(side).into());
        }
    }
    for cell in cells {
        if changes.level().floor_height(cell) != height {
            changes.make(Change::Height(cell, height));
        }
    }
    Ok(())
}

/// Checks that `flight` is valid, and that it would not dig into the map's border cells.
pub(super) fn check_flight(level: &Level, flight: Flight) -> Result<(), EditError> {
    let is_ring = |&cell: &Cell| !level.is_floor(cell) && !level.region().grown(-1).contains(cell);
    match flight.cells().find(is_ring) {
        Some(cell) => Err(EditError::OuterRing(cell)),
        None => Ok(level.check_flight(flight)?),
    }
}

/// Adds a flight that has passed `check_flight`.
pub(super) fn add_flight(changes: &mut Changes, flight: Flight) {
    let walls = Vec::from_iter(changes.level().walls_to_keep(flight));
    for cell in flight.cells() {
        clear_contents(changes, cell);
        match changes.level().room_at(cell).map(|room| room.id) {
            None if changes.level().is_floor(cell) => {}
            None => changes.make(Change::Floor(vec![cell], true)),
            Some(id) => {
                changes.make(Change::Leave(id, vec![cell]));
                let room = &changes.level()[id];
                if let Some(center) = most_central(&room.cells).filter(|_| room.center == cell) {
                    changes.make(Change::Center(id, center));
                }
                let center = changes.level()[id].center;
                design::move_notes(changes, &[cell], |_, _| Some(center));
            }
        }
    }
    let wall = Some(PartitionKind::Wall);
    changes.make_all(walls.into_iter().map(|side| Change::Partition(side, wall)));
    changes.make(Change::Flight(flight, true));
}

/// Removes a flight. Its cells join the room in which it stood, or else stay corridor.
pub(super) fn remove_flight(changes: &mut Changes, flight: Flight) {
    changes.make(Change::Flight(flight, false));
    if let Some(id) = changes.level().room_around(flight) {
        changes.make(Change::Join(id, flight.region().cells().collect()));
    }
}

/// Removes flights, heights, water, props and markers from `cells`, which must be sorted.
pub(super) fn clear(changes: &mut Changes, cells: &[Cell]) {
    let is_lost = |flight: &Flight| {
        flight.cells().chain([flight.landing]).any(|cell| cells.binary_search(&cell).is_ok())
    };
    for flight in Vec::from_iter(changes.level().flights().iter().copied().filter(is_lost)) {
        remove_flight(changes, flight);
    }
    for &cell in cells {
        clear_contents(changes, cell);
        if changes.level().floor_height(cell) != 0 {
            changes.make(Change::Height(cell, 0));
        }
    }
}

/// Removes the water, props and markers from a cell.
fn clear_contents(changes: &mut Changes, cell: Cell) {
    design::clear(changes, cell);
    if changes.level().water().binary_search(&cell).is_ok() {
        changes.make(Change::Water(cell, false));
    }
}
