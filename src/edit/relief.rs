//! Raising and sinking floor, and putting in and taking out flights.

use std::collections::BTreeSet;

use super::change::{Change, Changes};
use super::{EditError, design};
use crate::layout::{
    BuildError, Cell, Facing, Flight, HEIGHTS, Level, PartitionKind, Side, most_central,
};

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
    let sides = cells.iter().flat_map(|cell| Facing::ALL.map(|facing| cell.side(facing)));
    for gate in sides.filter_map(|side| level.gate_on(side)) {
        let side = gate.side();
        let across = gate.sides().flat_map(|it| [it.cell, it.beyond()]).map(new);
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

/// Why `flight` cannot be put in by hand.
pub(super) fn check_flight(level: &Level, flight: Flight) -> Result<(), EditError> {
    let is_ring = |&cell: &Cell| !level.is_floor(cell) && !level.region().grown(-1).contains(cell);
    match flight.cells().find(is_ring) {
        Some(cell) => Err(EditError::OuterRing(cell)),
        None => Ok(level.check_flight(flight)?),
    }
}

/// Puts in a flight that has been checked.
pub(super) fn add_flight(changes: &mut Changes, flight: Flight) {
    let walls = Vec::from_iter(changes.level().walls_to_keep(flight));
    for cell in flight.cells() {
        strip(changes, cell);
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
                design::rescue_notes(changes, &[cell], |_, _| Some(center));
            }
        }
    }
    walls.into_iter().for_each(|it| changes.make(Change::Partition(it, Some(PartitionKind::Wall))));
    changes.make(Change::Flight(flight, true));
}

/// Leaves the cells of a flight as floor: that of the room in which it stood, or else corridor.
pub(super) fn remove_flight(changes: &mut Changes, flight: Flight) {
    changes.make(Change::Flight(flight, false));
    if let Some(id) = changes.level().room_around(flight) {
        changes.make(Change::Join(id, flight.region().cells().collect()));
    }
}

/// Takes from `cells`, which are sorted, all that only floor can have: flights, height and water.
pub(super) fn clear(changes: &mut Changes, cells: &[Cell]) {
    let is_lost = |flight: &Flight| {
        flight.cells().chain([flight.landing]).any(|cell| cells.binary_search(&cell).is_ok())
    };
    let lost = Vec::from_iter(changes.level().flights().iter().copied().filter(is_lost));
    lost.into_iter().for_each(|flight| remove_flight(changes, flight));
    for &cell in cells {
        strip(changes, cell);
        if changes.level().floor_height(cell) != 0 {
            changes.make(Change::Height(cell, 0));
        }
    }
}

/// Takes away the water, and what a designer has put there.
fn strip(changes: &mut Changes, cell: Cell) {
    design::clear(changes, cell);
    if changes.level().water().binary_search(&cell).is_ok() {
        changes.make(Change::Water(cell, false));
    }
}
