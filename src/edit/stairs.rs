//! Adding levels, and the stairs between them.

use std::sync::Arc;

use super::levels::Work;
use super::{EditError, floor, relief};
use crate::layout::{
    Facing, Flight, Layout, LevelsError, Region, RoomRole, Side, Slope, USUAL_FLIGHT,
    dressing_seed_of,
};
use crate::recipe::MAX_LEVELS;

pub(super) fn add(work: &mut Work, level: usize, from: Side) -> Result<(), EditError> {
    let down = going_down(from);
    relief::check_flight(work.levels.known(level)?, down)?;
    let landing = down.end();
    if level + 1 == work.levels.count() {
        let room = room_at_foot(&work.levels[level], down).ok_or(EditError::OuterRing(landing))?;
        push_level(work, room)?;
    }
    work.change(level + 1, |changes| floor::paint(changes, vec![landing]))?;
    relief::check_flight(&work.levels[level + 1], down.other_end()).map_err(
        |error| match error {
            EditError::Build(why) => LevelsError::Flight(level + 1, why).into(),
            other => other,
        },
    )?;
    work.change(level, |changes| relief::add_flight(changes, down));
    work.change(level + 1, |changes| relief::add_flight(changes, down.other_end()));
    Ok(())
}

/// The stairs go as far from the way in as they can, but not into the boss room.
pub(super) fn add_level(work: &mut Work) -> Result<(), EditError> {
    let level = work.levels.count() - 1;
    let lowest = &work.levels[level];
    let rooms = lowest.rooms().iter().rev().filter(|room| room.role != RoomRole::Boss);
    let mut sides =
        rooms.flat_map(|room| &room.cells).flat_map(|it| Facing::ALL.map(|to| it.side(to)));
    let fits = |&from: &Side| {
        lowest.has_room_for(going_down(from), false)
            && room_at_foot(lowest, going_down(from)).is_some()
    };
    match (sides.find(fits), lowest.start()) {
        (Some(from), _) => add(work, level, from),
        (None, start) => {
            let room =
                Region::from(start.unwrap_or_default()).grown(1).intersection(lowest.region());
            push_level(work, room.ok_or(EditError::NoFloorLeft)?)
        }
    }
}

/// Takes away each flight whose other end has gone.
pub(super) fn remove_halves(work: &mut Work) {
    for level in 0..work.levels.count() {
        for flight in work.levels[level].flights().to_vec() {
            let other = flight.leads_to(level).and_then(|other| work.levels.get(other));
            if flight.is_joined
                && other.is_none_or(|it| !it.flights().contains(&flight.other_end()))
            {
                work.change(level, |changes| relief::remove_flight(changes, flight));
            }
        }
    }
}

fn going_down(from: Side) -> Flight {
    Flight::new(from, USUAL_FLIGHT, Slope::Down).joined(true)
}

/// Three cells by three before the foot of `down`, or as much of that as is inside the outer ring.
fn room_at_foot(upper: &Layout, down: Flight) -> Option<Region> {
    let room = Region::from(down.end().step(down.facing)).grown(1);
    room.intersection(upper.region().grown(-1)).filter(|room| room.contains(down.end()))
}

fn push_level(work: &mut Work, room: Region) -> Result<(), EditError> {
    let (top, level) = (&work.levels[0], work.levels.count());
    if level == MAX_LEVELS as usize {
        return Err(LevelsError::Count(level + 1).into());
    }
    let mut layout = Layout::new(top.width(), top.height())?;
    layout.set_dressing_seed(dressing_seed_of(level, top.dressing_seed()));
    layout.add_rectangle(RoomRole::Plain, room);
    work.push(Arc::new(layout));
    Ok(())
}
