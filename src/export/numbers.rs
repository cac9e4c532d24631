//! Numbers the rooms and notes of a level, the same way for its plan and for its key.

use std::collections::BTreeSet;

use crate::layout::{Level, Note, Room};

/// A room, a note, or a room with its note.
#[derive(Clone, Copy)]
pub(super) struct Numbered<'a> {
    pub number: u32,
    pub room: Option<&'a Room>,
    pub note: Option<&'a Note>,
}

/// The rooms and notes of `level`, by number. A note keeps its author's number, and gives it to its
/// room. Any other room has its id plus 1 if the notes agree, and otherwise the lowest free number.
pub(super) fn of(level: &Level) -> Vec<Numbered<'_>> {
    let own_number = |room: &Room| room.id.0 + 1;
    let (mut all, mut taken, mut noted) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
    let mut unnumbered = Vec::new();
    for (place, note) in (1..).zip(level.notes()) {
        let room = level.room_at(note.cell).filter(|room| noted.insert(room.id));
        let entry = Numbered { number: note.number.unwrap_or(place), room, note: Some(note) };
        if taken.insert(entry.number) { all.push(entry) } else { unnumbered.push(entry) }
    }
    let agree =
        all.iter().all(|entry| entry.room.is_none_or(|room| own_number(room) == entry.number));
    // An unnamed room of one cell is only the stairs in a corridor, which no author numbers.
    let needs_number = |room: &&Room| room.cells.len() > 1 || room.name().is_some();
    for room in level.rooms().iter().filter(|room| !noted.contains(&room.id)).filter(needs_number) {
        let entry = Numbered { number: own_number(room), room: Some(room), note: None };
        if agree && taken.insert(entry.number) { all.push(entry) } else { unnumbered.push(entry) }
    }
    let free = (1..u32::MAX).filter(|number| !taken.contains(number));
    let rest = unnumbered.into_iter().zip(free);
    all.extend(rest.map(|(entry, number)| Numbered { number, ..entry }));
    all.sort_by_key(|entry| entry.number);
    all
}
