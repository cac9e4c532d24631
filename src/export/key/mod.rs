//! The game master's key: the story, and then a numbered description of each room on the plan.

mod exits;
mod markdown;

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;
pub(super) use markdown::markdown;

use super::battle::scale::FEET_TO_A_SQUARE;
use super::furniture;
use super::numbers::{Numbered, Numbers};
use super::{Job, Selection};
use crate::assembly::Purpose;
use crate::layout::{Cell, KeyId, Layout, Level, Place, Room, RoomId, RoomRole};

/// A list of more places than this ends with a count of the others.
const MAX_LISTED: usize = 12;

/// One part of a key. Its words are plain text.
pub(super) enum Block {
    Title(String),
    Level(String),
    /// A heading, with the number that it has on the map.
    Entry(Option<u32>, String),
    /// What the author wrote of the dungeon, and of one place. Each may have several lines.
    Story(String),
    Note(String),
    /// A label and its text.
    Fact(String, String),
}

pub(super) fn of(selection: Selection, numbers: &Numbers, job: Job) -> Vec<Block> {
    let (layout, kit) = (selection.layout, job.kit);
    let index = Index::of(layout, numbers);
    let mut exits = exits::of(&index);
    let mut blocks = vec![Block::Title(title_of(layout).unwrap_or("Dungeon".into()))];
    blocks.extend(layout[0].story().map(|story| Block::Story(story.into())));
    for one in selection.each() {
        let (level_number, level) = (one.level_number().unwrap_or(0), one.level());
        if one.level_number().is_some() {
            let own = level.title().filter(|_| level_number > 0).map(|title| format!(": {title}"));
            blocks.push(Block::Level(format!("Level {level_number}{}", own.unwrap_or_default())));
            let story = level.story().filter(|_| level_number > 0);
            blocks.extend(story.map(|story| Block::Story(story.into())));
        }
        let purposes = kit.map(|kit| Purpose::names(level, kit));
        let mut furniture = furniture::in_words(level, &job.furniture(one));
        let mut contents = index.contents(level_number);
        for &Numbered { number, room, note } in numbers.on(level_number) {
            let purpose = |room: &Room| match &purposes {
                Some(all) => Some(all[level.room_index(room.id)].clone()),
                None => room.details().purpose.clone(),
            };
            let name = room.and_then(|room| room.name().map(str::to_owned).or(purpose(room)));
            let plain = if room.is_some() { "room" } else { "note" };
            let name = capital(name.as_deref().unwrap_or(plain));
            blocks.push(Block::Entry(Some(number), name));
            blocks.extend(note.map(|note| Block::Note(note.text.clone())));
            let Some(room) = room else { continue };
            let role = (room.role != RoomRole::Plain).then(|| format!("{} room", room.role));
            let about = Vec::from_iter(purpose(room).into_iter().chain(role)).join("; ");
            blocks.extend((!about.is_empty()).then(|| Block::Fact("Purpose".into(), about)));
            blocks.push(Block::Fact(
                "Size".into(),
                size_in_words(level, room, layout[0].squares_per_cell()),
            ));
            let things = furniture.remove(&room.id);
            blocks.extend(things.map(|things| Block::Fact("Contents".into(), things.join(", "))));
            blocks.extend(exits.remove(&(level_number, room.id)).unwrap_or_default());
            blocks.extend(contents.remove(&Some(room.id)).unwrap_or_default());
        }
        if !contents.is_empty() {
            blocks.push(Block::Entry(None, "In the passages".into()));
            blocks.extend(contents.into_values().flatten());
        }
    }
    blocks
}

/// Looks up the numbers and names by which the key refers to rooms and keys.
struct Index<'a> {
    layout: &'a Layout,
    numbers: &'a Numbers<'a>,
    keys: BTreeMap<KeyId, Place>,
}

impl<'a> Index<'a> {
    fn of(layout: &'a Layout, numbers: &'a Numbers) -> Self {
        let of_level = |(index, level): (usize, &'a Level)| {
            level.keys().iter().map(move |key| (key.id, key.cell.on(index)))
        };
        Self { layout, numbers, keys: layout.iter().enumerate().flat_map(of_level).collect() }
    }

    /// What `place` is called in the section about level `from`.
    fn place(&self, place: Place, from: usize) -> String {
        let Place { level, cell } = place;
        let name = self
            .numbers
            .at(place)
            .map_or(format!("the passage at {cell}"), |number| format!("room {number}"));
        if level == from { name } else { format!("{name} of level {level}") }
    }

    /// A list of `count` places, as it is worded in the section about level `from`.
    fn places(&self, places: impl Iterator<Item = Place>, count: usize, from: usize) -> String {
        let mut places = Vec::from_iter(places.take(MAX_LISTED));
        places.sort_by_key(|&place| (place.level, self.numbers.at(place)));
        let bare = places.iter().map(|&place| {
            Some(self.numbers.at(place).filter(|_| place.level == from)?.to_string())
        });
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
        if let Some(wall) = level.entrance() {
            let fact =
                Block::Fact(capital(&wall.facing.to_string()), "the way in from outside".into());
            contents.entry(room(wall.cell)).or_default().insert(0, fact);
        }
        for (room, names) in markers_in_words(level) {
            contents.entry(room).or_default().push(Block::Fact("Markers".into(), names));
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

/// The dungeon's title or, without one, the name of its boss room.
pub(super) fn title_of(layout: &Layout) -> Option<String> {
    let boss = layout.boss().and_then(|boss| layout.room_at(boss)?.name());
    let named = |name: &str| Vec::from_iter(name.split_whitespace().map(capital)).join(" ");
    layout[0].title().map(str::to_owned).or(boss.map(named))
}

/// The markers of `level`, by the room that they are in.
pub(super) fn markers_in_words(level: &Level) -> BTreeMap<Option<RoomId>, String> {
    let (entrance, mut counts) = (level.entrance(), BTreeMap::<_, BTreeMap<&str, usize>>::new());
    for marker in level.markers().iter().filter(|marker| !marker.is_at(entrance)) {
        let room = level.room_at(marker.cell).map(|room| room.id);
        *counts.entry(room).or_default().entry(&marker.name).or_default() += 1;
    }
    let counted = |(name, count): (&str, usize)| {
        if count == 1 { name.to_owned() } else { format!("{name} ({count})") }
    };
    counts
        .into_iter()
        .map(|(room, names)| (room, Vec::from_iter(names.into_iter().map(counted)).join(", ")))
        .collect()
}

/// Such as "30 by 20 ft", from west to east and from north to south.
fn size_in_words(level: &Level, room: &Room, squares: u32) -> String {
    let corners = || room.cells.iter().flat_map(|&cell| level.outline().corners(cell));
    let size = corners().fold(Vec2::MIN, Vec2::max) - corners().fold(Vec2::MAX, Vec2::min);
    let is_plain = size.element_product() == room.cells.len() as f32;
    let feet = (size * squares as f32).round().as_uvec2() * FEET_TO_A_SQUARE;
    format!("{} by {} ft{}", feet.x, feet.y, if is_plain { "" } else { " at its widest" })
}

pub(super) fn capital(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
