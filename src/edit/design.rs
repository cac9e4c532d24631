//! Edits to what a designer adds to a plan: details of rooms, notes, props, keys and markers.

use std::collections::{BTreeMap, BTreeSet};

use super::EditError;
use super::change::{Change, Changes};
use crate::layout::{BuildError, Cell, KeyId, Level, Marker, Note, Prop, RoomDetails, RoomId};

pub(super) fn describe(changes: &mut Changes, id: RoomId, details: RoomDetails) {
    let [name, purpose, kit] =
        [&details.name, &details.purpose, &details.kit].map(|it| tidy(it.as_deref()?));
    let details = RoomDetails { name, purpose, kit, ..details };
    if *changes.level()[id].details() != details {
        changes.make(Change::Details(id, details));
    }
}

fn amend(changes: &mut Changes, id: RoomId, change: impl FnOnce(&mut RoomDetails)) {
    let mut details = changes.level()[id].details().clone();
    change(&mut details);
    describe(changes, id, details);
}

/// `text` without the blanks round it, unless it is all blank.
fn tidy(text: &str) -> Option<String> {
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}

/// A new note takes the number of its room, as on a plan, unless another note has that.
pub(super) fn write_note(changes: &mut Changes, cell: Cell, text: &str) -> Result<(), EditError> {
    let (level, text) = (changes.level(), tidy(text));
    let notes = level.notes();
    if let Some(place) = notes.iter().position(|note| note.cell == cell) {
        if text.as_ref() != Some(&notes[place].text) {
            let new = text.map(|text| Note { text, ..notes[place].clone() });
            replace_note(changes, place, new);
        }
    } else if let Some(text) = text {
        check_floor(level, cell)?;
        let taken =
            BTreeSet::from_iter((1..).zip(notes).map(|(at, note)| note.number.unwrap_or(at)));
        let own = level.room_at(cell).map(|room| room.id.0 + 1).filter(|it| !taken.contains(it));
        let number = own.or(Some(taken.last().map_or(1, |last| last.saturating_add(1))));
        changes.make(Change::Notes(notes.len()..notes.len(), vec![Note { cell, text, number }]));
    }
    Ok(())
}

/// Moves the notes on the `lost` cells, which are sorted, to `refuge`. With none, they go.
pub(super) fn rescue_notes(
    changes: &mut Changes,
    lost: &[Cell],
    refuge: impl Fn(&Level, Cell) -> Option<Cell>,
) {
    for place in (0..changes.level().notes().len()).rev() {
        let (level, note) = (changes.level(), &changes.level().notes()[place]);
        if lost.binary_search(&note.cell).is_ok() {
            let moved = refuge(level, note.cell).map(|cell| Note { cell, ..note.clone() });
            replace_note(changes, place, moved);
        }
    }
}

/// If it is taken away, those after it keep their numbers.
fn replace_note(changes: &mut Changes, place: usize, new: Option<Note>) {
    let notes = changes.level().notes();
    let numbered = |(at, it): (u32, &Note)| Note { number: it.number.or(Some(at)), ..it.clone() };
    changes.make(match new {
        Some(note) => Change::Notes(place..place + 1, vec![note]),
        None => {
            let after = (1..).zip(notes).skip(place + 1).map(numbered);
            Change::Notes(place..notes.len(), after.collect())
        }
    });
}

pub(super) fn furnish(
    changes: &mut Changes,
    cell: Cell,
    mut props: Vec<Prop>,
) -> Result<(), EditError> {
    let level = changes.level();
    for prop in props.iter_mut().filter(|prop| !prop.is_in_its_cell()) {
        prop.move_to(prop.point());
    }
    props.iter().map(|prop| prop.cell).chain([cell]).try_for_each(|it| check_floor(level, it))?;
    let hangs_in_the_air = |prop: &&Prop| {
        prop.is_hanging() && level.wall_of(prop).is_none() && !level.props().contains(prop)
    };
    if let Some(prop) = props.iter().find(hangs_in_the_air) {
        return Err(EditError::NoWall(prop.cell));
    }
    let mut cells = BTreeMap::from_iter(level.props_with(cell).map(|it| (it.cell, Vec::new())));
    for prop in props {
        let there = || level.props_in(prop.cell.into()).cloned().collect();
        cells.entry(prop.cell).or_insert_with(there).push(prop);
    }
    cells.retain(|&cell, props| !level.props_in(cell.into()).eq(&*props));
    match level.room_at(cell).map(|room| room.id) {
        Some(id) => amend(changes, id, |details| details.is_furnished_by_hand = true),
        None if level.is_furnished_by_hand(cell) => {}
        None => changes.make(Change::ByHand(cell, true)),
    }
    cells.into_iter().for_each(|(cell, props)| changes.make(Change::Props(cell, props)));
    Ok(())
}

pub(super) fn redress(changes: &mut Changes, id: RoomId, seed: u64) {
    let level = changes.level();
    let props = level.props_with(level[id].center);
    for cell in BTreeSet::from_iter(props.map(|prop| prop.cell)) {
        changes.make(Change::Props(cell, Vec::new()));
    }
    amend(changes, id, |it| (it.dressing_seed, it.is_furnished_by_hand) = (Some(seed), false));
}

/// A pinned room keeps the seed that it has, and any other takes the new one.
pub(super) fn refurnish(changes: &mut Changes, seed: u64) {
    let level = changes.level();
    if seed == level.dressing_seed() {
        return;
    }
    let rooms = level.rooms().iter().filter(|room| room.details.is_some());
    let seeds =
        rooms.map(|room| (room.id, room.details().is_pinned.then(|| level.seed_of(Some(room)))));
    for (id, own) in Vec::from_iter(seeds) {
        amend(changes, id, |details| details.dressing_seed = own);
    }
    changes.make(Change::DressingSeed(seed));
}

pub(super) fn place_key(
    changes: &mut Changes,
    id: KeyId,
    cell: Cell,
    name: Option<String>,
) -> Result<(), EditError> {
    check_floor(changes.level(), cell)?;
    if !changes.level().keys().iter().any(|key| (key.id, key.cell) == (id, cell)) {
        changes.make(Change::Key(id, Some(cell)));
    }
    if let Some(name) = name.as_deref().map(tidy)
        && name.as_deref() != changes.level().key_name(id)
    {
        changes.make(Change::KeyName(id, name));
    }
    Ok(())
}

pub(super) fn set_markers(
    changes: &mut Changes,
    cell: Cell,
    names: Vec<String>,
) -> Result<(), EditError> {
    check_floor(changes.level(), cell)?;
    let mut markers =
        Vec::from_iter(names.iter().filter_map(|it| Some(Marker { cell, name: tidy(it)? })));
    markers.sort();
    if !changes.level().markers().iter().filter(|it| it.cell == cell).eq(&markers) {
        changes.make(Change::Markers(cell, markers));
    }
    Ok(())
}

/// Takes the props and markers from a cell that is to be rock or stairs.
pub(super) fn clear(changes: &mut Changes, cell: Cell) {
    let design = &changes.level().design;
    let found = [
        (design.props.binary_search_by_key(&cell, |it| it.cell), Change::Props(cell, Vec::new())),
        (
            design.markers.binary_search_by_key(&cell, |it| it.cell),
            Change::Markers(cell, Vec::new()),
        ),
        (design.by_hand.binary_search(&cell), Change::ByHand(cell, false)),
    ];
    found
        .into_iter()
        .filter(|(place, _)| place.is_ok())
        .for_each(|(_, change)| changes.make(change));
}

fn check_floor(level: &Level, cell: Cell) -> Result<(), BuildError> {
    match (level.is_floor(cell), level.is_flight(cell)) {
        (false, _) => Err(BuildError::NotFloor(cell)),
        (true, true) => Err(BuildError::OnFlight(cell)),
        (true, false) => Ok(()),
    }
}
