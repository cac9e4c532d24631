//! Finds the outer wall in which the way in from outside is built, and marks the cell inside it.

use crate::layout::{Cell, Facing, Layout, Level, Marker, Room, Side};

/// The rock beyond an entrance is at least this many cells deep, and three wide.
const MIN_ROCK: usize = 2;
/// The shortest run of wall that has a cell on each side of the doorway.
const ROOMY_RUN: i32 = 3;

/// How well a wall suits the entrance. What matters most comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::generate) struct Merit {
    /// Whether there is nothing but rock from it to the edge of the map.
    pub is_outside: bool,
    pub is_roomy: bool,
    /// Whether it is a south or an east wall, whose outside the usual camera sees.
    pub is_seen: bool,
    is_centred: bool,
}

/// The wall of `room` that suits the entrance best, if any will do.
pub(in crate::generate) fn best_wall(level: &Level, room: &Room) -> Option<(Merit, Side)> {
    let walls = room.cells.iter().flat_map(|cell| cell.sides());
    walls.filter_map(|wall| Some((merit(level, room, wall)?, wall))).max()
}

fn merit(level: &Level, room: &Room, wall: Side) -> Option<Merit> {
    let has = |cell: Cell| level.room_of.get(cell) == Some(room.id.0);
    let is_in_run = |side: Side| {
        !level.is_floor(side.beyond())
            && has(side.cell)
            && !level.outline().is_slanted(side)
            && level.floor_height(side.cell) == 0
    };
    let is_open = |side: Side| side == wall || level.is_passable(side) && has(side.beyond());
    let is_free = is_in_run(wall)
        && wall.cell.sides().into_iter().all(is_open)
        && !level.is_landing(wall.cell)
        && level.keys().iter().all(|key| key.cell != wall.cell)
        && level.props_in(wall.cell.into()).next().is_none();
    is_free.then_some(())?;
    let [before, after] = [-1, 1]
        .map(|way| (1..).take_while(|steps| is_in_run(wall.along(way * steps))).count() as i32);
    ((before - after).abs() <= 1).then_some(())?;
    let is_rock =
        |cell: Cell| (-1..=1).all(|lane| !level.is_floor(cell.side(wall.facing).along(lane).cell));
    let ray = wall.beyond().ray(wall.facing).take_while(|&cell| level.region().contains(cell));
    let blocked_at = ray.into_iter().position(|cell| !is_rock(cell));
    blocked_at.is_none_or(|depth| depth >= MIN_ROCK).then_some(Merit {
        is_outside: blocked_at.is_none(),
        is_roomy: before + 1 + after >= ROOMY_RUN,
        is_seen: matches!(wall.facing, Facing::South | Facing::East),
        is_centred: before == after,
    })
}

/// Marks the entrance of a level that has the start room.
pub(in crate::generate) fn mark(level: &mut Level) {
    if let Some((_, wall)) = level.start_room().and_then(|room| best_wall(level, room)) {
        level.design.markers.push(Marker { cell: wall.cell, name: Marker::ENTRANCE.into() });
        level.design.markers.sort();
    }
}

/// Leaves the dungeon with one entrance, in its start room, if that has a wall for it. In a flow, one
/// that the designer has marked stays where it is.
pub(super) fn keep_marked(layout: &mut Layout, is_flow: bool) {
    for index in 0..layout.count() {
        let level = layout.level_mut(index);
        let is_sound = |cell: Cell| {
            let start = level.start_room().filter(|room| room.cells.contains(&cell));
            start.is_some_and(|room| {
                cell.sides().iter().any(|&wall| merit(level, room, wall).is_some())
            })
        };
        let (mut marked, others): (Vec<_>, Vec<_>) =
            level.markers().iter().cloned().partition(|marker| marker.name == Marker::ENTRANCE);
        if is_flow && !marked.is_empty() {
            continue;
        }
        marked.retain(|marker| is_sound(marker.cell));
        marked.truncate(1);
        let is_marked = !marked.is_empty();
        level.design.markers = [marked, others].concat();
        level.design.markers.sort();
        if !is_marked {
            mark(level);
        }
    }
}
