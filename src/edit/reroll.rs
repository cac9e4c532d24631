//! Rerolling: generates a new dungeon that keeps the pinned rooms of an old one.

use super::graft;
use crate::generate::{GenerateError, completed, floor, generate};
use crate::layout::{Cell, Layout, Level, Marker, Note, Prop, Region, Room, RoomId, Side, Vertex};
use crate::recipe::Recipe;
use crate::recipe::flow::{Flow, Shape};

/// Seeds are tried until this many cells have been generated, within the bounds of `TRIES`.
const CELLS_TRIED: u32 = 1_000_000;
const TRIES: (u32, u32) = (6, 300);
/// The step between attempts. It is large so that neighbouring seeds make different attempts.
const SEED_STEP: u64 = 0x9e37_79b9_7f4a_7c15;

/// Why a dungeon could not be rerolled round its pinned rooms.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RerollError {
    /// The recipe gives no dungeon.
    #[error(transparent)]
    Generate(#[from] GenerateError),
    /// The recipe has no room of this name, or not its level.
    #[error("{0} is pinned, but the recipe has no index for it; unpin it")]
    NoPlace(String),
    /// No dungeon that was tried could be joined to the pinned rooms.
    #[error("no sound dungeon was found round the pinned rooms; unpin some, or raise `size`")]
    Crowded,
}

/// Where a pinned room is.
pub(super) struct Pinned {
    pub level: usize,
    pub id: RoomId,
}

/// Generates `recipe`, and keeps the pinned rooms of `layout` with all their contents except keys
/// and stairs. They stay in place, except in a flow (a recipe that lists its rooms and links),
/// where each keeps its shape and doors and may move. A theme writes its notes afresh, so that they
/// are true of the new dungeon. [`History::replace`](super::History::replace)
/// makes the result a step that can be undone.
pub fn reroll(layout: &Layout, recipe: &Recipe) -> Result<Layout, RerollError> {
    let mut old = layout.clone();
    let mut pinned = Vec::new();
    for (index, level) in layout.iter().enumerate() {
        let own = level.rooms().iter().filter(|room| room.details().is_pinned);
        pinned.extend(own.map(|room| Pinned { level: index, id: room.id }));
        let has_pins = pinned.last().is_some_and(|pin| pin.level == index);
        for &flight in level.flights().iter().filter(|_| has_pins) {
            old.level_mut(index).remove_flight(flight);
        }
    }
    match recipe.flow() {
        _ if pinned.is_empty() => Ok(generate(recipe)?),
        Some(flow) => Ok(completed(in_a_flow((layout, &old), &pinned, recipe, flow)?, recipe)),
        None => Ok(completed(in_place(&old, &pinned, recipe)?, recipe)),
    }
}

/// The first attempt that keeps every door and lock, or else the first that is playable.
fn in_place(old: &Layout, pinned: &[Pinned], recipe: &Recipe) -> Result<Layout, RerollError> {
    let cells = recipe.width.saturating_mul(recipe.height).saturating_mul(old.count() as u32);
    let (mut trial, mut best) = (recipe.clone(), None);
    for _ in 0..(CELLS_TRIED / cells.max(1)).clamp(TRIES.0, TRIES.1) {
        let fresh = floor(&trial, None, None)?;
        if let Some(pin) = pinned.iter().find(|pin| pin.level >= fresh.count()) {
            return Err(RerollError::NoPlace(label(pin.room(old))));
        }
        if let Some((mut layout, is_whole)) = graft::onto(fresh, old, pinned) {
            layout.level_mut(0).recipe = Some(recipe.clone());
            if is_whole {
                return Ok(layout);
            }
            best = best.or(Some(layout));
        }
        trial.seed = trial.seed.wrapping_add(SEED_STEP);
    }
    best.ok_or(RerollError::Crowded)
}

/// `whole` is the dungeon as it is, and `old` the same without its stairs.
fn in_a_flow(
    (whole, old): (&Layout, &Layout),
    pinned: &[Pinned],
    recipe: &Recipe,
    flow: &Flow,
) -> Result<Layout, RerollError> {
    let mut fixed = flow.clone();
    let mut indices = Vec::new();
    for pin in pinned {
        let room = pin.room(old);
        let index = index_in(flow, old, room).ok_or_else(|| RerollError::NoPlace(label(room)))?;
        let doors = whole[pin.level].ways_into(pin.room(whole)).map(|way| way.flipped()).collect();
        let margin = cells_at_curves(&old[pin.level], room);
        fixed.rooms[index].shape =
            Some(Shape { cells: room.cells.clone(), doors, margin, ..Shape::default() });
        fixed.rooms[index].style = None;
        fixed.rooms[index].stated.note = None;
        fixed.rooms[index].stated.water = None;
        indices.push(index);
    }
    let mut layout = floor(recipe, Some(&fixed), None).or_else(|_| {
        // The links have changed, or cannot be routed to the old doors, so let the doors move.
        for &index in &indices {
            if let Some(shape) = &mut fixed.rooms[index].shape {
                shape.doors.clear();
                shape.margin.clear();
            }
        }
        floor(recipe, Some(&fixed), None)
    })?;
    let new_rooms = indices.iter().filter_map(|&index| {
        let name = &flow.rooms[index].stated.name;
        layout
            .iter()
            .enumerate()
            .find_map(|(index, level)| Some((index, level.room_named(name)?.id)))
    });
    for (pin, (level, id)) in pinned.iter().zip(Vec::from_iter(new_rooms)) {
        copy_contents(&old[pin.level], pin.room(old), layout.level_mut(level), id);
        level_doorways(layout.level_mut(level), id);
        layout.level_mut(level).straighten_all_faults();
    }
    Ok(layout)
}

/// The cells outside `room` that touch its walls where they are off the grid.
pub(super) fn cells_at_curves(level: &Level, room: &Room) -> Vec<Cell> {
    let vertices = room.cells.iter().flat_map(|&cell| Vertex::around(cell));
    let bent = vertices.filter(|&vertex| level.outline().is_bent(vertex));
    bent.flat_map(Vertex::cells).filter(|cell| room.cells.binary_search(cell).is_err()).collect()
}

/// Steps in a doorway would flatten a curve beside it, so they move a cell along the passage.
fn level_doorways(level: &mut Level, room: RoomId) {
    for way in Vec::from_iter(level.ways_into(&level[room])) {
        let height = level.floor_height(way.beyond());
        let is_at_a_curve = Vertex::at_ends_of(way).iter().any(|&end| level.outline().is_bent(end));
        let stays_walkable = |side: Side| {
            let is_near = level.floor_height(side.beyond()).abs_diff(height) <= 1;
            !level.is_passable(side)
                || is_near && level.gate_on(side).is_none_or(|gate| gate.width() == 1)
        };
        let is_plain = level.room_at(way.cell).is_none()
            && !level.is_landing(way.cell)
            && !level.is_flight(way.cell);
        if is_at_a_curve && is_plain && way.cell.sides().into_iter().all(stays_walkable) {
            level.set_floor_height(way.cell, height);
        }
    }
}

/// The index of `room` in `flow`, by name. Renamed rooms are matched in order.
fn index_in(flow: &Flow, old: &Layout, room: &Room) -> Option<usize> {
    let by_name =
        |room: &Room| flow.rooms.iter().position(|own| room.name() == Some(&own.stated.name));
    let is_missing = |&index: &usize| {
        old.iter().all(|level| level.room_named(&flow.rooms[index].stated.name).is_none())
    };
    let mut renamed = old.iter().flat_map(Level::rooms).filter(|room| by_name(room).is_none());
    by_name(room).or_else(|| {
        let position = renamed.position(|other| std::ptr::eq(other, room))?;
        (0..flow.rooms.len()).filter(is_missing).nth(position)
    })
}

/// Copies the details and contents of `room` to the room `id` of `new`, which has the same cells.
/// The caller must then straighten any walls that cannot be as slanted as they were.
pub(super) fn copy_contents(old: &Level, room: &Room, new: &mut Level, id: RoomId) {
    let (from, to) = (room.cells[0], new[id].cells[0]);
    let moved = |cell: Cell| cell.offset(to.x - from.x, to.y - from.y);
    let has = |cell: &Cell| room.cells.binary_search(cell).is_ok();
    let mut details = room.details().clone();
    details.dressing_seed = Some(old.seed_of(Some(room)));
    details.leads_on |= new[id].details().leads_on;
    new.room_mut(id).set_details(details);
    new.room_mut(id).center = moved(room.center);
    for &cell in &room.cells {
        new.set_floor_height(moved(cell), old.floor_height(cell));
        new.set_cave(moved(cell), old.is_cave(cell));
        new.set_column_shift(
            moved(cell),
            old.column_shifts.get(&cell).copied().unwrap_or_default(),
        );
        for (from, to) in Vertex::around(cell).into_iter().zip(Vertex::around(moved(cell))) {
            new.set_shift(to, old.outline().shift(from));
        }
    }
    let bounds = Region::around(room.cells.iter().copied());
    let walls = bounds.into_iter().flat_map(|bounds| old.partitions_in(bounds));
    for wall in walls.filter(|wall| has(&wall.side.cell) && has(&wall.side.beyond())) {
        new.set_partition(moved(wall.side.cell).side(wall.side.facing), Some(wall.kind));
    }
    new.water.retain(|cell| !has(&cell.offset(from.x - to.x, from.y - to.y)));
    for (old, new) in [(&old.columns, &mut new.columns), (&old.water, &mut new.water)] {
        new.extend(old.iter().copied().filter(has).map(moved));
        new.sort_unstable();
    }
    let notes = old.notes().iter().filter(|note| has(&note.cell));
    let number = Some(id.0 + 1);
    new.notes.extend(notes.map(|note| Note { cell: moved(note.cell), number, ..note.clone() }));
    let design = &mut new.design;
    let props = old.props_with(room.center);
    design.props.extend(props.map(|prop| Prop { cell: moved(prop.cell), ..prop.clone() }));
    design.props.sort_by_key(|prop| prop.cell);
    let markers = old.markers().iter().filter(|marker| has(&marker.cell));
    design
        .markers
        .extend(markers.map(|marker| Marker { cell: moved(marker.cell), ..marker.clone() }));
    design.markers.sort();
}

impl Pinned {
    pub fn room<'a>(&self, layout: &'a Layout) -> &'a Room {
        &layout[self.level][self.id]
    }
}

fn label(room: &Room) -> String {
    room.name().map_or_else(|| format!("room {}", room.id.0 + 1), |name| format!("`{name}`"))
}
