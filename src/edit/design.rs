//! Edits to what a designer adds to a plan: details of rooms, notes, props, keys and markers.

use std::collections::{BTreeMap, BTreeSet};

use super::EditError;
use super::change::{Change, Changes};
use crate::layout::{BuildError, Cell, KeyId, Level, Marker, Note, Prop, RoomDetails, RoomId};
use crate::terms::{Arrangement, Decor, Names, Place, is_same_name};

pub(super) fn describe(changes: &mut Changes, id: RoomId, details: RoomDetails) {
    let [name, purpose, kit] =
        [&details.name, &details.purpose, &details.kit].map(|text| trimmed(text.as_deref()?));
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

/// `text` without surrounding whitespace, or `None` if that leaves nothing.
pub(super) fn trimmed(text: &str) -> Option<String> {
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}

/// A new note takes the number that its room has on a printed plan, unless another note has it.
pub(super) fn write_note(changes: &mut Changes, cell: Cell, text: &str) -> Result<(), EditError> {
    let (level, text) = (changes.level(), trimmed(text));
    let notes = level.notes();
    if let Some(index) = notes.iter().position(|note| note.cell == cell) {
        if text.as_ref() != Some(&notes[index].text) {
            let new = text.map(|text| Note::new(cell, text, notes[index].number));
            replace_note(changes, index, new);
        }
    } else if let Some(text) = text {
        check_floor(level, cell)?;
        let numbers = (1..).zip(notes).map(|(nth, note)| note.number.unwrap_or(nth));
        let taken = BTreeSet::from_iter(numbers);
        let own =
            level.room_at(cell).map(|room| room.id.0 + 1).filter(|number| !taken.contains(number));
        let number = own.or(Some(taken.last().map_or(1, |last| last.saturating_add(1))));
        changes.make(Change::Notes(notes.len()..notes.len(), vec![Note::new(cell, text, number)]));
    }
    Ok(())
}

/// Moves the notes on the sorted `lost` cells to `destination`, or deletes them if it gives `None`.
pub(super) fn move_notes(
    changes: &mut Changes,
    lost: &[Cell],
    destination: impl Fn(&Level, Cell) -> Option<Cell>,
) {
    for index in (0..changes.level().notes().len()).rev() {
        let (level, note) = (changes.level(), &changes.level().notes()[index]);
        if lost.binary_search(&note.cell).is_ok() {
            let moved = destination(level, note.cell).map(|cell| Note { cell, ..note.clone() });
            replace_note(changes, index, moved);
        }
    }
}

/// Replaces or deletes a note. After a deletion, the later notes keep their numbers.
fn replace_note(changes: &mut Changes, index: usize, new: Option<Note>) {
    let notes = changes.level().notes();
    let numbered =
        |(nth, note): (u32, &Note)| Note { number: note.number.or(Some(nth)), ..note.clone() };
    changes.make(match new {
        Some(note) => Change::Notes(index..index + 1, vec![note]),
        None => {
            let after = (1..).zip(notes).skip(index + 1).map(numbered);
            Change::Notes(index..notes.len(), after.collect())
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
    props.iter().try_for_each(|prop| check_floor(level, prop.cell))?;
    check_floor(level, cell)?;
    let lacks_a_wall = |prop: &&Prop| {
        prop.is_hanging() && level.wall_of(prop).is_none() && !level.props().contains(prop)
    };
    if let Some(prop) = props.iter().find(lacks_a_wall) {
        return Err(EditError::NoWall(prop.cell));
    }
    let mut cells = BTreeMap::from_iter(level.props_with(cell).map(|prop| (prop.cell, Vec::new())));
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
    changes.make_all(cells.into_iter().map(|(cell, props)| Change::Props(cell, props)));
    Ok(())
}

pub(super) fn redress(changes: &mut Changes, id: RoomId, seed: u64) {
    let level = changes.level();
    let props = level.props_with(level[id].center);
    let cells = BTreeSet::from_iter(props.map(|prop| prop.cell));
    changes.make_all(cells.into_iter().map(|cell| Change::Props(cell, Vec::new())));
    amend(changes, id, |room| {
        (room.dressing_seed, room.is_furnished_by_hand) = (Some(seed), false)
    });
}

/// Sets the dressing seed. A pinned room keeps the seed that it has.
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

/// Saves `props` as an arrangement whose parts stand exactly where they do.
pub(super) fn save_arrangement(
    changes: &mut Changes,
    name: &str,
    props: &[Prop],
) -> Result<(), EditError> {
    let rule = |prop: &Prop| Arrangement {
        tag: Some(Names::One(prop.tag.clone())),
        model: prop.model.clone(),
        turn: (prop.degrees != 0).then_some((prop.degrees % 360).into()),
        ..Arrangement::default()
    };
    let mut decor = Decor::clone(&changes.level().design.decor);
    decor.arrangements.retain(|old| !is_same_name(&old.name, name));
    let mut props = props.to_vec();
    props.sort_by_key(|prop| prop.lift);
    if let Some((main, others)) = props.split_first() {
        let part = |prop: &Prop| Arrangement {
            place: Some(if prop.lift > 0 { Place::On } else { Place::Around }),
            at: Some((((prop.point() - main.point()) * Prop::UNIT).round() / Prop::UNIT).into()),
            ..rule(prop)
        };
        let parts = others.iter().map(part).collect();
        decor.arrangements.push(Arrangement { name: name.trim().into(), parts, ..rule(main) });
    }
    decor.check().map_err(|_| EditError::BadArrangement)?;
    if decor != *changes.level().design.decor {
        changes.make(Change::Decor(decor.into()));
    }
    Ok(())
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
    if let Some(name) = name.as_deref().map(trimmed)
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
        Vec::from_iter(names.iter().filter_map(|name| Some(Marker { cell, name: trimmed(name)? })));
    markers.sort();
    if !changes.level().markers().iter().filter(|marker| marker.cell == cell).eq(&markers) {
        changes.make(Change::Markers(cell, markers));
    }
    Ok(())
}

/// Removes the props, markers and finishes from a cell that is about to become rock or stairs.
pub(super) fn clear(changes: &mut Changes, cell: Cell) {
    let design = &changes.level().design;
    let props = design.props.binary_search_by_key(&cell, |prop| prop.cell);
    let markers = design.markers.binary_search_by_key(&cell, |marker| marker.cell);
    let by_hand = design.by_hand.binary_search(&cell);
    let has_finishes = !changes.level().finishes_of(cell).is_empty();
    changes.make_all(has_finishes.then(|| Change::Finishes(cell, Vec::new())));
    changes.make_all(props.map(|_| Change::Props(cell, Vec::new())));
    changes.make_all(markers.map(|_| Change::Markers(cell, Vec::new())));
    changes.make_all(by_hand.map(|_| Change::ByHand(cell, false)));
}

fn check_floor(level: &Level, cell: Cell) -> Result<(), BuildError> {
    match (level.is_floor(cell), level.is_flight(cell)) {
        (false, _) => Err(BuildError::NotFloor(cell)),
        (true, true) => Err(BuildError::OnFlight(cell)),
        (true, false) => Ok(()),
    }
}
