//! Drawing and erasing partitions, and putting gates in walls.

use std::collections::BTreeSet;

use super::change::{Change, Changes};
use super::{EditError, floor, gates, rooms};
use crate::layout::{Boundary, BuildError, Gate, Level, MAX_GATE_WIDTH, PartitionKind, Side};

pub(super) fn draw(
    changes: &mut Changes,
    mut sides: Vec<Side>,
    kind: PartitionKind,
) -> Result<(), EditError> {
    let level = changes.level();
    let Some(&first) = sides.first() else { return Ok(()) };
    sides.retain(|side| level.is_floor(side.cell) && level.is_floor(side.beyond()));
    if sides.is_empty() {
        return Err(EditError::NotBetweenFloor(first));
    }
    let is_on_stairs = |side: Side| level.is_flight(side.cell) && !level.drops_at(side);
    sides.retain(|&side| !is_on_stairs(side) && !is_on_stairs(side.flipped()));
    let drawn: BTreeSet<Side> = sides.into_iter().map(Side::canonical).collect();
    for &side in &drawn {
        gates::cut_out(changes, side);
        gates::split_at_ends(changes, side);
        if changes.level().partition_on(side) != Some(kind) {
            changes.make(Change::Partition(side, Some(kind)));
        }
    }
    rooms::divide(changes, drawn.iter().map(|side| side.cell));
    Ok(())
}

pub(super) fn erase(changes: &mut Changes, sides: impl IntoIterator<Item = Side>) {
    for side in sides {
        if changes.level().partition_on(side).is_some() {
            changes.make(Change::Partition(side, None));
        }
    }
}

pub(super) fn toggle_gate(changes: &mut Changes, side: Side) -> Result<(), EditError> {
    let level = changes.level();
    let side = if level.is_floor(side.cell) { side } else { side.flipped() };
    // A doorway that is dug through rock has the height 0.
    let far = if level.is_floor(side.beyond()) { side } else { side.beyond().side(side.facing) };
    let is_steep = |side: Side| {
        level.drops_at(side) || level.is_flight(side.cell) || level.is_flight(side.beyond())
    };
    let side = match level.boundary(side) {
        Boundary::Gate(gate) => {
            gates::remove(changes, gate);
            return Ok(());
        }
        Boundary::Ledge => return Err(BuildError::GateOnLedge(side).into()),
        _ if is_steep(side) || is_steep(far) => return Err(BuildError::GateOnLedge(side).into()),
        Boundary::Partition(_) => {
            erase(changes, [side]);
            side
        }
        Boundary::Open if level.has_barriers_at_both_ends(side) => side,
        Boundary::Wall if level.is_floor(side.beyond().step(side.facing)) => {
            floor::dig_doorway(changes, side);
            side.beyond().side(side.facing)
        }
        Boundary::Open | Boundary::Rock => return Err(EditError::NotInAWall(side)),
        Boundary::Wall => return Err(EditError::LeadsNowhere(side)),
    };
    gates::split_at_ends(changes, side);
    let row = widened(changes.level(), side);
    let row = row.unwrap_or_else(|| vec![gates::for_side(changes.level(), side)]);
    gates::put(changes, row);
    rooms::divide(changes, [side.cell]);
    Ok(())
}

/// The entries of the gate beside `side`, widened to span `side` too.
fn widened(level: &Level, side: Side) -> Option<Vec<Gate>> {
    [-1, 1].into_iter().find_map(|steps| {
        let next = *level.gate_on(side.along(steps))?;
        let own = next.side().along(-steps);
        let first = own.min(next.first_side());
        let is_clear = level.can_span_next_side(own.min(next.side()));
        (is_clear && next.width() < MAX_GATE_WIDTH)
            .then(|| Gate { cell: first.cell, ..next }.row(next.width() + 1).collect())
    })
}
