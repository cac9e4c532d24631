//! The one numbering of a level, which its plan and its key share.

use std::collections::BTreeSet;

use crate::layout::{Level, Note, Room};

/// A room, a note, or a room with its note.
#[derive(Clone, Copy)]
pub(super) struct Numbered<'a> {
    pub number: u32,
    pub room: Option<&'a Room>,
    pub note: Option<&'a Note>,
}

/// In the order of their numbers. A note keeps its author's, and gives it to its room. Every other
/// room has its id plus 1 if the notes agree with that, and otherwise the least that is free.
pub(super) fn of(level: &Level) -> Vec<Numbered<'_>> {
    let own_number = |room: &Room| room.id.0 + 1;
    let (mut all, mut taken, mut noted) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
    let mut unnumbered = Vec::new();
    for (place, note) in (1..).zip(level.notes()) {
        let room = level.room_at(note.cell).filter(|room| noted.insert(room.id));
        let it = Numbered { number: note.number.unwrap_or(place), room, note: Some(note) };
        if taken.insert(it.number) { all.push(it) } else { unnumbered.push(it) }
    }
    let agree = all.iter().all(|it| it.room.is_none_or(|room| own_number(room) == it.number));
    // A bare room of one cell is only the stairs in a corridor, which no author numbers.
    let is_worth_one = |room: &&Room| room.cells.len() > 1 || room.name().is_some();
    for room in level.rooms().iter().filter(|it| !noted.contains(&it.id)).filter(is_worth_one) {
        let it = Numbered { number: own_number(room), room: Some(room), note: None };
        if agree && taken.insert(it.number) { all.push(it) } else { unnumbered.push(it) }
    }
    let free = (1..u32::MAX).filter(|number| !taken.contains(number));
    all.extend(unnumbered.into_iter().zip(free).map(|(it, number)| Numbered { number, ..it }));
    all.sort_by_key(|it| it.number);
    all
}
