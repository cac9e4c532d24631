//! Rerolling a dungeon round its pinned rooms.

use super::graft;
use crate::generate::{GenerateError, generate, generate_flow};
use crate::layout::{Cell, Layout, Level, Marker, Note, Prop, Region, Room, RoomId};
use crate::recipe::Recipe;
use crate::recipe::flow::{Flow, Shape};

/// As many seeds are tried as make this many cells, within these bounds.
const CELLS_TRIED: u32 = 1_000_000;
const TRIES: (u32, u32) = (6, 300);
/// From one seed that is tried to the next. Neighbouring seeds must not try the same ones.
const SEED_STEP: u64 = 0x9e37_79b9_7f4a_7c15;

/// Why a dungeon could not be rerolled round its pinned rooms.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RerollError {
    /// The recipe gives no dungeon.
    #[error(transparent)]
    Generate(#[from] GenerateError),
    /// The recipe has no room of this name, or not its level.
    #[error("{0} is pinned, but the recipe has no place for it; unpin it")]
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

/// Generates `recipe`, and keeps the pinned rooms of `levels` with all that is in them but keys and
/// stairs. They stay in their places, except in a flow, where each keeps its shape and doors and
/// goes wherever its links lead. [`History::replace`](super::History::replace) makes the
/// result a step that can be undone.
pub fn reroll(layout: &Layout, recipe: &Recipe) -> Result<Layout, RerollError> {
    let mut old = layout.clone();
    let mut pinned = Vec::new();
    for (index, level) in layout.iter().enumerate() {
        let own = level.rooms().iter().filter(|room| room.details().is_pinned);
        pinned.extend(own.map(|room| Pinned { level: index, id: room.id }));
        if pinned.last().is_some_and(|it| it.level == index) {
            level.flights().iter().for_each(|&flight| old.level_mut(index).remove_flight(flight));
        }
    }
    match recipe.flow() {
        _ if pinned.is_empty() => Ok(generate(recipe)?),
        Some(flow) => in_a_flow((layout, &old), &pinned, recipe, flow),
        None => in_place(&old, &pinned, recipe),
    }
}

/// The first dungeon that takes the rooms with all its locks, or else the first that takes them at all.
fn in_place(old: &Layout, pinned: &[Pinned], recipe: &Recipe) -> Result<Layout, RerollError> {
    let cells = recipe.width.saturating_mul(recipe.height).saturating_mul(old.count() as u32);
    let (mut trial, mut best) = (recipe.clone(), None);
    for _ in 0..(CELLS_TRIED / cells.max(1)).clamp(TRIES.0, TRIES.1) {
        let fresh = generate(&trial)?;
        if let Some(it) = pinned.iter().find(|it| it.level >= fresh.count()) {
            return Err(RerollError::NoPlace(called(it.room(old))));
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
    let mut places = Vec::new();
    for it in pinned {
        let room = it.room(old);
        let place = place_in(flow, old, room).ok_or_else(|| RerollError::NoPlace(called(room)))?;
        let doors = whole[it.level].ways_into(it.room(whole)).map(|way| way.flipped()).collect();
        fixed.rooms[place].shape =
            Some(Shape { cells: room.cells.clone(), doors, ..Shape::default() });
        fixed.rooms[place].stated.note = None;
        places.push(place);
    }
    let mut layout = generate_flow(recipe, &fixed).or_else(|_| {
        // Its links have changed, or will not go round it in the order of its doors.
        for &place in &places {
            fixed.rooms[place].shape.iter_mut().for_each(|shape| shape.doors.clear());
        }
        generate_flow(recipe, &fixed)
    })?;
    let homes = places.iter().filter_map(|&place| {
        let name = &flow.rooms[place].stated.name;
        layout.iter().enumerate().find_map(|(level, it)| Some((level, it.room_named(name)?.id)))
    });
    for (it, (level, id)) in pinned.iter().zip(Vec::from_iter(homes)) {
        copy_contents(&old[it.level], it.room(old), layout.level_mut(level), id);
    }
    Ok(layout)
}

/// Which room of `flow` this is. Those that have been renamed are matched in order.
fn place_in(flow: &Flow, old: &Layout, room: &Room) -> Option<usize> {
    let by_name =
        |room: &Room| flow.rooms.iter().position(|it| room.name() == Some(&it.stated.name));
    let is_missing = |&place: &usize| {
        old.iter().all(|it| it.room_named(&flow.rooms[place].stated.name).is_none())
    };
    let mut renamed = old.iter().flat_map(Level::rooms).filter(|it| by_name(it).is_none());
    by_name(room).or_else(|| {
        (0..flow.rooms.len()).filter(is_missing).nth(renamed.position(|it| std::ptr::eq(it, room))?)
    })
}

/// Gives the room `id` of `new`, which has the shape of `room`, all else that that has.
pub(super) fn copy_contents(old: &Level, room: &Room, new: &mut Level, id: RoomId) {
    let (from, to) = (room.cells[0], new[id].cells[0]);
    let moved = |cell: Cell| cell.offset(to.x - from.x, to.y - from.y);
    let has = |cell: &Cell| room.cells.binary_search(cell).is_ok();
    let mut details = room.details().clone();
    details.dressing_seed = Some(old.seed_of(Some(room)));
    details.leads_on |= new[id].details().leads_on;
    new.room_mut(id).set_details(details);
    new.room_mut(id).center = moved(room.center);
    room.cells
        .iter()
        .for_each(|&cell| _ = new.set_floor_height(moved(cell), old.floor_height(cell)));
    let walls =
        Region::around(room.cells.iter().copied()).into_iter().flat_map(|it| old.partitions_in(it));
    for wall in walls.filter(|it| has(&it.side.cell) && has(&it.side.beyond())) {
        new.set_partition(moved(wall.side.cell).side(wall.side.facing), Some(wall.kind));
    }
    for (old, new) in [(&old.columns, &mut new.columns), (&old.water, &mut new.water)] {
        new.extend(old.iter().copied().filter(has).map(moved));
        new.sort_unstable();
    }
    let notes = old.notes().iter().filter(|it| has(&it.cell));
    new.notes.extend(notes.map(|it| Note {
        cell: moved(it.cell),
        number: Some(id.0 + 1),
        ..it.clone()
    }));
    let design = &mut new.design;
    design
        .props
        .extend(old.props_with(room.center).map(|it| Prop { cell: moved(it.cell), ..it.clone() }));
    design.props.sort_by_key(|prop| prop.cell);
    let markers = old.markers().iter().filter(|it| has(&it.cell));
    design.markers.extend(markers.map(|it| Marker { cell: moved(it.cell), ..it.clone() }));
    design.markers.sort();
}

impl Pinned {
    pub fn room<'a>(&self, layout: &'a Layout) -> &'a Room {
        &layout[self.level][self.id]
    }
}

fn called(room: &Room) -> String {
    room.name().map_or_else(|| format!("room {}", room.id.0 + 1), |name| format!("`{name}`"))
}
