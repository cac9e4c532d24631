//! Moves wall-mounted props (hangings) to another wall when an edit removes theirs.

use super::change::{Change, Changes};
use crate::layout::{Cell, Facing, Level, PartitionKind, Prop, Region, RoomId, Side};

/// A hanging in a corridor looks this many cells away for another wall.
const CORRIDOR_REACH: i32 = 4;

/// Makes `edit`, and moves each hanging that loses its wall to another. The edit must remove no room.
pub(super) fn follow_walls<R>(changes: &mut Changes, edit: impl FnOnce(&mut Changes) -> R) -> R {
    let level = changes.level();
    let hangings = level.props().iter().filter(|prop| prop.is_hanging());
    let hung = Vec::from_iter(hangings.filter_map(|prop| {
        let wall = level.wall_of(prop).filter(|&wall| can_hold_hanging(level, wall))?;
        Some((prop.clone(), wall, level.room_at(prop.cell).map(|room| room.id)))
    }));
    let result = edit(changes);
    for (prop, old, room) in hung {
        let level = changes.level();
        if !can_hold_hanging(level, old)
            && let Some(new) = nearest_wall(level, old, room)
        {
            rehang(changes, prop, old, new);
        }
    }
    result
}

pub(super) fn can_hold_hanging(level: &Level, side: Side) -> bool {
    level.has_wall(side) && level.partition_on(side) != Some(PartitionKind::Window)
}

/// The best replacement for the wall `old`, which was in `room`: one straight ahead of it if
/// possible, or else a near one with nothing on it.
fn nearest_wall(level: &Level, old: Side, room: Option<RoomId>) -> Option<Side> {
    let cells = match level.room_at(old.cell).or_else(|| level.room(room?)) {
        Some(room) => room.cells.clone(),
        None => {
            let near = level.floor_in(Region::from(old.cell).grown(CORRIDOR_REACH));
            near.filter(|&cell| level.room_at(cell).is_none() && !level.is_flight(cell)).collect()
        }
    };
    let is_taken = |wall: Side| {
        let mut props = level.props_in(wall.cell.into());
        props.any(|prop| prop.is_hanging() && level.wall_of(prop) == Some(wall))
    };
    let steps = |wall: Side, facing: Facing| {
        let step = Cell::default().step(facing);
        ((wall.cell.x - old.cell.x) * step.x + (wall.cell.y - old.cell.y) * step.y).abs()
    };
    let sides = cells.into_iter().flat_map(Cell::sides);
    sides.filter(|&side| can_hold_hanging(level, side)).min_by_key(|&wall| {
        let (aside, ahead) = (steps(wall, old.facing.right()), steps(wall, old.facing));
        (wall.facing != old.facing, aside > 0 && is_taken(wall), aside, ahead)
    })
}

fn rehang(changes: &mut Changes, mut prop: Prop, old: Side, new: Side) {
    let props_at = |changes: &Changes, cell: Cell| {
        Vec::from_iter(changes.level().props_in(cell.into()).cloned())
    };
    let mut left = props_at(changes, old.cell);
    let Some(index) = left.iter().position(|other| *other == prop) else { return };
    left.remove(index);
    changes.make(Change::Props(old.cell, left));

    // The prop keeps its offset along the wall, and is pushed right against it.
    let [right, was_right] = [new, old].map(|wall| Cell::default().step(wall.facing.right()));
    let along = prop.offset[0] * was_right.x as i16 + prop.offset[1] * was_right.y as i16;
    let toward = Cell::default().step(new.facing);
    prop.offset = [(toward.x, right.x), (toward.y, right.y)]
        .map(|(toward, right)| toward as i16 * Prop::HALF_A_CELL + right as i16 * along);
    prop.cell = new.cell;
    prop.look(new.facing.opposite());
    let mut joined = props_at(changes, new.cell);
    joined.push(prop);
    changes.make(Change::Props(new.cell, joined));
}
