//! The game master's key: the story, and then a numbered description of each room on the plan.

mod exits;
mod markdown;

use std::collections::{BTreeMap, BTreeSet};

pub(super) use markdown::markdown;

use super::Selection;
use super::numbers::{self, Numbered};
use crate::assembly::Purpose;
use crate::kit::Kit;
use crate::layout::{Cell, KeyId, Layout, Level, Place, Room, RoomId, RoomRole};

/// A list of more places than this ends with a count of the others.
const MAX_LISTED: usize = 12;

/// One part of a key. Its words are plain text.
pub(super) enum Block {
    Title(String),
    Level(String),
    Entry(String),
    /// What the author wrote, which may have several lines.
    Prose(String),
    /// A label and its text.
    Fact(String, String),
}

pub(super) fn of(selection: Selection, kit: Option<&Kit>) -> Vec<Block> {
    let layout = selection.layout;
    let index = Index::of(layout);
    let mut exits = exits::of(&index);
    let mut blocks = vec![Block::Title(layout[0].title().unwrap_or("Dungeon").into())];
    blocks.extend(layout[0].story().map(|story| Block::Prose(story.into())));
    for one in selection.each() {
        let (level_number, level) = (one.level_number().unwrap_or(0), one.level());
        if one.level_number().is_some() {
            let own = level.title().filter(|_| level_number > 0).map(|title| format!(": {title}"));
            blocks.push(Block::Level(format!("Level {level_number}{}", own.unwrap_or_default())));
            let story = level.story().filter(|_| level_number > 0);
            blocks.extend(story.map(|story| Block::Prose(story.into())));
        }
        let purposes = kit.map(|kit| Purpose::names(level, kit));
        let mut contents = index.contents(level_number);
        for &Numbered { number, room, note } in &index.numbered[level_number] {
            let purpose = |room: &Room| match &purposes {
                Some(all) => Some(all[level.room_index(room.id)].clone()),
                None => room.details().purpose.clone(),
            };
            let name = room.and_then(|room| room.name().map(str::to_owned).or(purpose(room)));
            let plain = if room.is_some() { "room" } else { "note" };
            let name = capital(name.as_deref().unwrap_or(plain));
            blocks.push(Block::Entry(format!("{number}. {name}")));
            blocks.extend(note.map(|note| Block::Prose(note.text.clone())));
            let Some(room) = room else { continue };
            let role = (room.role != RoomRole::Plain).then(|| format!("{} room", room.role));
            let about = Vec::from_iter(purpose(room).into_iter().chain(role)).join("; ");
            blocks.extend((!about.is_empty()).then(|| Block::Fact("Purpose".into(), about)));
            blocks.extend(exits.remove(&(level_number, room.id)).unwrap_or_default());
            blocks.extend(contents.remove(&Some(room.id)).unwrap_or_default());
        }
        if !contents.is_empty() {
            blocks.push(Block::Entry("In the passages".into()));
            blocks.extend(contents.into_values().flatten());
        }
    }
    blocks
}

/// Looks up the numbers and names by which the key refers to rooms and keys.
struct Index<'a> {
    layout: &'a Layout,
    numbered: Vec<Vec<Numbered<'a>>>,
    numbers: BTreeMap<(usize, RoomId), u32>,
    keys: BTreeMap<KeyId, Place>,
}

impl<'a> Index<'a> {
    fn of(layout: &'a Layout) -> Self {
        let numbered = Vec::from_iter(layout.iter().map(numbers::of));
        let (mut numbers, mut keys) = (BTreeMap::new(), BTreeMap::new());
        for (level_number, level) in layout.iter().enumerate() {
            let rooms = numbered[level_number]
                .iter()
                .filter_map(|entry| Some(((level_number, entry.room?.id), entry.number)));
            numbers.extend(rooms);
            keys.extend(level.keys().iter().map(|key| (key.id, key.cell.on(level_number))));
        }
        Self { layout, numbered, numbers, keys }
    }

    fn number(&self, Place { level, cell }: Place) -> Option<u32> {
        self.numbers.get(&(level, self.layout[level].room_at(cell)?.id)).copied()
    }

    /// What `place` is called in the section about level `from`.
    fn place(&self, place: Place, from: usize) -> String {
        let Place { level, cell } = place;
        let name = self
            .number(place)
            .map_or(format!("the passage at {cell}"), |number| format!("room {number}"));
        if level == from { name } else { format!("{name} of level {level}") }
    }

    /// A list of `count` places, as it is worded in the section about level `from`.
    fn places(&self, places: impl Iterator<Item = Place>, count: usize, from: usize) -> String {
        let mut places = Vec::from_iter(places.take(MAX_LISTED));
        places.sort_by_key(|&place| (place.level, self.number(place)));
        let bare = places
            .iter()
            .map(|&place| Some(self.number(place).filter(|_| place.level == from)?.to_string()));
        let (noun, mut names) = match bare.collect::<Option<Vec<_>>>().filter(|_| count > 1) {
            Some(numbers) => ("rooms ", numbers),
            None => ("", places.iter().map(|&place| self.place(place, from)).collect()),
        };
        names.extend((count > MAX_LISTED).then(|| format!("{} more", count - MAX_LISTED)));
        match &names[..] {
            [first @ .., last] if count > 1 => format!("{noun}{} and {last}", first.join(", ")),
            _ => names.concat(),
        }
    }

    fn key(&self, id: KeyId) -> String {
        let name = self.keys.get(&id).and_then(|place| self.layout[place.level].key_name(id));
        name.map_or(id.label(), |name| format!("{} ({name})", id.label()))
    }

    /// The keys and the markers of one level, by the room that they are in.
    fn contents(&self, level_number: usize) -> BTreeMap<Option<RoomId>, Vec<Block>> {
        let (level, mut contents) = (&self.layout[level_number], BTreeMap::<_, Vec<_>>::new());
        let room = |cell: Cell| level.room_at(cell).map(|room| room.id);
        for key in level.keys() {
            let fact =
                Block::Fact(format!("Key {}", self.key(key.id)), self.opens(key.id, level_number));
            contents.entry(room(key.cell)).or_default().push(fact);
        }
        let mut markers = BTreeMap::<_, BTreeMap<&str, usize>>::new();
        let entrance = level.entrance();
        if let Some(wall) = entrance {
            let fact =
                Block::Fact(capital(&wall.facing.to_string()), "the way in from outside".into());
            contents.entry(room(wall.cell)).or_default().insert(0, fact);
        }
        for marker in level.markers().iter().filter(|marker| !marker.is_at(entrance)) {
            *markers.entry(room(marker.cell)).or_default().entry(&marker.name).or_default() += 1;
        }
        for (room, counts) in markers {
            let names = counts.into_iter().map(|(name, count)| match count {
                1 => name.to_owned(),
                _ => format!("{name} ({count})"),
            });
            let fact = Block::Fact("Markers".into(), Vec::from_iter(names).join(", "));
            contents.entry(room).or_default().push(fact);
        }
        contents
    }

    fn opens(&self, id: KeyId, from: usize) -> String {
        let guarded = |(level_number, level): (usize, &'a Level)| {
            let gates =
                level.gates().iter().filter(move |gate| gate.key == Some(id) && gate.is_first());
            let center = |cell| level.room_at(cell).map_or(cell, |room| room.center);
            gates.map(move |gate| center(gate.side().beyond()).on(level_number))
        };
        let places = BTreeSet::from_iter(self.layout.iter().enumerate().flat_map(guarded));
        match places.len() {
            0 => "opens nothing".into(),
            count => format!("opens the way into {}", self.places(places.into_iter(), count, from)),
        }
    }
}

fn capital(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
