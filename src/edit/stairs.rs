//! Adding levels, and the stairs between them.

use std::sync::Arc;

use super::transaction::Transaction;
use super::{EditError, floor, relief};
use crate::layout::{
    Flight, Level, LevelError, Region, RoomRole, Side, Slope, USUAL_FLIGHT, dressing_seed_of,
};
use crate::recipe::MAX_LEVELS;

pub(super) fn add(
    transaction: &mut Transaction,
    level: usize,
    from: Side,
) -> Result<(), EditError> {
    let down = going_down(from);
    relief::check_flight(transaction.layout.known(level)?, down)?;
    let landing = down.end();
    if level + 1 == transaction.layout.count() {
        let room =
            room_at_foot(&transaction.layout[level], down).ok_or(EditError::OuterRing(landing))?;
        push_level(transaction, room)?;
    }
    transaction.change(level + 1, |changes| floor::paint(changes, vec![landing]))?;
    match relief::check_flight(&transaction.layout[level + 1], down.other_end()) {
        Err(EditError::Build(why)) => return Err(LevelError::Flight(level + 1, why).into()),
        other => other?,
    }
    transaction.change(level, |changes| relief::add_flight(changes, down));
    transaction.change(level + 1, |changes| relief::add_flight(changes, down.other_end()));
    Ok(())
}

/// Adds a level. Its stairs start in the last room that has space, other than the boss room.
pub(super) fn add_level(transaction: &mut Transaction) -> Result<(), EditError> {
    let level = transaction.layout.count() - 1;
    let lowest = &transaction.layout[level];
    let rooms = lowest.rooms().iter().rev().filter(|room| room.role != RoomRole::Boss);
    let mut sides = rooms.flat_map(|room| &room.cells).flat_map(|cell| cell.sides());
    let fits = |&from: &Side| {
        lowest.has_room_for(going_down(from), false)
            && room_at_foot(lowest, going_down(from)).is_some()
    };
    match (sides.find(fits), lowest.start()) {
        (Some(from), _) => add(transaction, level, from),
        (None, start) => {
            let room =
                Region::from(start.unwrap_or_default()).grown(1).intersection(lowest.region());
            push_level(transaction, room.ok_or(EditError::NoFloorLeft)?)
        }
    }
}

/// Removes each flight whose other end has been removed.
pub(super) fn remove_orphan_flights(transaction: &mut Transaction) {
    for level in 0..transaction.layout.count() {
        for flight in transaction.layout[level].flights().to_vec() {
            let other = flight.leads_to(level).and_then(|other| transaction.layout.get(other));
            if flight.is_joined
                && other.is_none_or(|other| !other.flights().contains(&flight.other_end()))
            {
                transaction.change(level, |changes| relief::remove_flight(changes, flight));
            }
        }
    }
}

fn going_down(from: Side) -> Flight {
    Flight::new(from, USUAL_FLIGHT, Slope::Down).joined(true)
}

/// A 3x3 room at the foot of `down`, clipped to the inside of the map's outer ring.
fn room_at_foot(upper: &Level, down: Flight) -> Option<Region> {
    let room = Region::from(down.end().step(down.facing)).grown(1);
    room.intersection(upper.region().grown(-1)).filter(|room| room.contains(down.end()))
}

fn push_level(transaction: &mut Transaction, room: Region) -> Result<(), EditError> {
    let (top, index) = (&transaction.layout[0], transaction.layout.count());
    if index == MAX_LEVELS as usize {
        return Err(LevelError::Count(index + 1).into());
    }
    let mut level = Level::new(top.width(), top.height())?;
    level.set_dressing_seed(dressing_seed_of(index, top.dressing_seed()));
    level.dressing_origin = top.dressing_origin;
    level.add_rectangle(RoomRole::Plain, room);
    transaction.push_level(Arc::new(level));
    Ok(())
}
