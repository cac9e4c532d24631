//! Edits to the surfaces of a level: water, cave, torches, and the models of floors and walls.

use std::collections::BTreeSet;

use super::EditError;
use super::change::{Change, Changes};
use crate::generate::wear_cave;
use crate::layout::{Cell, Facing, Finish, Level, Region, Shift, Side, Vertex};

/// How many cells around new cave are looked at to shape its walls.
const CAVE_MARGIN: i32 = 3;

/// Those of `cells` that are floor and not stairs, sorted.
fn plain_floor(level: &Level, cells: Vec<Cell>) -> Vec<Cell> {
    let floor = cells.into_iter().filter(|&cell| level.is_floor(cell) && !level.is_flight(cell));
    Vec::from_iter(BTreeSet::from_iter(floor))
}

pub(super) fn set_water(changes: &mut Changes, cells: Vec<Cell>, is_wet: bool) {
    let level = changes.level();
    let mut cells = plain_floor(level, cells);
    cells.retain(|cell| level.water().binary_search(cell).is_ok() != is_wet);
    changes.make_all(cells.into_iter().map(|cell| Change::Water(cell, is_wet)));
}

pub(super) fn set_cave(changes: &mut Changes, cells: Vec<Cell>, is_cave: bool) {
    let level = changes.level();
    let mut cells = plain_floor(level, cells);
    cells.retain(|&cell| level.is_cave(cell) != is_cave);
    changes.make_all(cells.iter().map(|&cell| Change::Cave(cell, is_cave)));
    if is_cave {
        return wear(changes, &cells);
    }
    for vertex in cells.into_iter().flat_map(Vertex::around) {
        if changes.level().outline().is_shifted(vertex) {
            changes.make(Change::Shift(vertex, Shift::NONE));
        }
    }
}

/// Makes the straight walls of these cells of cave rough. The generator's pass for that is run on a
/// copy of their surroundings.
pub(super) fn wear(changes: &mut Changes, cells: &[Cell]) {
    let level = changes.level();
    let Some(near) = Region::around(cells.iter().copied()).map(|bounds| bounds.grown(CAVE_MARGIN))
    else {
        return;
    };
    let Ok(mut copy) = Level::new(near.width() as u32 + 2, near.height() as u32 + 2) else {
        return;
    };
    let local = |cell: Cell| cell.offset(1 - near.min.x, 1 - near.min.y);
    for cell in level.floor_in(near) {
        copy.floor[local(cell)] = true;
        copy.set_cave(local(cell), level.is_cave(cell));
    }
    for wall in level.partitions_in(near).filter(|wall| near.contains(wall.side.beyond())) {
        copy.set_partition(local(wall.side.cell).side(wall.side.facing), Some(wall.kind));
    }
    copy.set_dressing_seed(level.dressing_seed());
    wear_cave(&mut copy);
    for vertex in cells.iter().flat_map(|&cell| Vertex::around(cell)) {
        let (level, shift) = (
            changes.level(),
            copy.outline().shift(Vertex::north_west_of(local(vertex.south_east()))),
        );
        if shift != Shift::NONE && !level.outline().is_shifted(vertex) && level.may_shift(vertex) {
            changes.make(Change::Shift(vertex, shift));
        }
    }
}

pub(super) fn choose_floor(changes: &mut Changes, cells: Vec<Cell>, model: Option<String>) {
    for cell in plain_floor(changes.level(), cells) {
        amend(changes, cell, None, |finish| finish.model.clone_from(&model));
    }
}

pub(super) fn choose_wall(changes: &mut Changes, sides: Vec<Side>, model: Option<String>) {
    for side in sides {
        let level = changes.level();
        let side = if level.is_floor(side.cell) { side } else { side.flipped() };
        if level.has_wall(side) {
            amend(changes, side.beyond(), Some(side.facing.opposite()), |finish| {
                finish.model = None
            });
            amend(changes, side.cell, Some(side.facing), |finish| finish.model.clone_from(&model));
        }
    }
}

pub(super) fn set_torch(changes: &mut Changes, wall: Side, hangs: bool) -> Result<(), EditError> {
    let level = changes.level();
    if !level.is_floor(wall.cell) || hangs && !super::hangings::can_hold_hanging(level, wall) {
        return Err(EditError::NoWall(wall.cell));
    }
    amend(changes, wall.cell, Some(wall.facing), |finish| finish.torch = Some(hangs));
    Ok(())
}

fn amend(
    changes: &mut Changes,
    cell: Cell,
    facing: Option<Facing>,
    change: impl FnOnce(&mut Finish),
) {
    let old = changes.level().finishes_of(cell);
    let blank = Finish { cell, facing, model: None, torch: None };
    let mut own = old.iter().find(|finish| finish.facing == facing).unwrap_or(&blank).clone();
    change(&mut own);
    let others = old.iter().filter(|finish| finish.facing != facing).cloned();
    let mut new = Vec::from_iter(others.chain((own != blank).then_some(own)));
    new.sort_by_key(Finish::place);
    if new != old {
        changes.make(Change::Finishes(cell, new));
    }
}
