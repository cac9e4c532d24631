//! Numbers the rooms and notes of a dungeon, the same way for its page, its key and its battle maps.

mod order;

use std::collections::{BTreeMap, BTreeSet};

use crate::layout::{Cell, Layout, Level, Note, Place, Room, RoomId};

/// A room, a note, or a room with its note.
#[derive(Clone, Copy)]
pub(super) struct Numbered<'a> {
    pub number: u32,
    pub room: Option<&'a Room>,
    pub note: Option<&'a Note>,
}

impl Numbered<'_> {
    /// Where it is.
    pub fn cell(self) -> Cell {
        self.room.map(|room| room.center).or(self.note.map(|note| note.cell)).unwrap_or_default()
    }
}

/// The numbers of a dungeon. They run through all its levels in the order of play, except that those
/// which the author of an imported map gave are kept.
pub(super) struct Numbers<'a> {
    layout: &'a Layout,
    levels: Vec<Vec<Numbered<'a>>>,
    of_rooms: BTreeMap<(usize, RoomId), u32>,
}

impl<'a> Numbers<'a> {
    pub fn of(layout: &'a Layout) -> Self {
        let (turns, mut taken) = (order::of_play(layout), BTreeSet::new());
        let (mut levels, mut waiting) = (vec![Vec::new(); layout.count()], Vec::new());
        for (index, level) in layout.iter().enumerate() {
            for entry in proposed(level, layout[0].recipe().is_none()) {
                match entry.number > 0 && taken.insert(entry.number) {
                    true => levels[index].push(entry),
                    false => waiting.push((index, entry)),
                }
            }
        }
        let turn = |level: usize, room: &Room| turns.get(&(level, room.id)).copied();
        waiting.sort_by_key(|(level, entry)| {
            entry.room.and_then(|room| turn(*level, room)).unwrap_or(usize::MAX)
        });
        let free = (1..u32::MAX).filter(|number| !taken.contains(number));
        for ((level, entry), number) in waiting.into_iter().zip(free) {
            levels[level].push(Numbered { number, ..entry });
        }
        let mut of_rooms = BTreeMap::new();
        for (index, entries) in levels.iter_mut().enumerate() {
            entries.sort_by_key(|entry| entry.number);
            of_rooms.extend(
                entries.iter().filter_map(|entry| Some(((index, entry.room?.id), entry.number))),
            );
        }
        Self { layout, levels, of_rooms }
    }

    /// The rooms and notes of one level, by number.
    pub fn on(&self, level: usize) -> &[Numbered<'a>] {
        &self.levels[level]
    }

    /// The number of the room that holds `place`.
    pub fn at(&self, Place { level, cell }: Place) -> Option<u32> {
        self.of_rooms.get(&(level, self.layout[level].room_at(cell)?.id)).copied()
    }

    /// That number or, from a passage, that of the nearest room which is not `behind`.
    pub fn nearest(&self, place: Place, behind: Cell) -> Option<u32> {
        let (mut found, mut seen) = (self.at(place), BTreeSet::from([place.cell, behind]));
        self.layout[place.level].flood([place.cell], |side| {
            let is_new = found.is_none() && seen.insert(side.beyond());
            found = found.or_else(|| self.at(side.beyond().on(place.level)).filter(|_| is_new));
            is_new
        });
        found
    }
}

/// All that needs a number on `level`, each with its author's number or else 0. An author who numbers
/// the noted rooms by their ids, as donjon does, means the same for the others.
fn proposed(level: &Level, is_imported: bool) -> Vec<Numbered<'_>> {
    let own_number = |room: &Room| room.id.0 + 1;
    let (mut all, mut noted) = (Vec::new(), BTreeSet::new());
    for (place, note) in (1..).zip(level.notes()) {
        let room = level.room_at(note.cell).filter(|room| noted.insert(room.id));
        let number =
            if is_imported && !note.is_from_theme { note.number.unwrap_or(place) } else { 0 };
        all.push(Numbered { number, room, note: Some(note) });
    }
    let mut authored = all.iter().filter(|entry| entry.number > 0).peekable();
    let is_by_id = authored.peek().is_some()
        && authored.all(|entry| entry.room.is_none_or(|room| own_number(room) == entry.number));
    // An unnamed room of one cell is only the stairs in a corridor, which no author numbers.
    let needs_number = |room: &&Room| room.cells.len() > 1 || room.name().is_some();
    for room in level.rooms().iter().filter(|room| !noted.contains(&room.id)).filter(needs_number) {
        let number = if is_by_id { own_number(room) } else { 0 };
        all.push(Numbered { number, room: Some(room), note: None });
    }
    all
}
