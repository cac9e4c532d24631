//! The game master's key: the story, and then each number of the plan with what is there.

mod exits;
mod markdown;

use std::collections::BTreeMap;

pub(super) use markdown::markdown;

use super::Subject;
use super::numbers::{self, Numbered};
use crate::assembly::Purpose;
use crate::kit::Kit;
use crate::layout::{Cell, KeyId, Layout, Levels, Place, Room, RoomId, RoomRole};

/// A list of more places than this ends with a count of the others.
const MOST_LISTED: usize = 8;

/// One part of a key. Its words are plain text.
pub(super) enum Block {
    Title(String),
    Level(String),
    Entry(String),
    /// What the author wrote, which may have several lines.
    Prose(String),
    /// A label, and what it says.
    Fact(String, String),
}

pub(super) fn of(subject: Subject, kit: Option<&Kit>) -> Vec<Block> {
    let levels = &match subject {
        Subject::Layout(layout) => Levels::from(layout.clone()),
        Subject::Level(levels, _) | Subject::Levels(levels) => levels.clone(),
    };
    let index = Index::of(levels);
    let mut exits = exits::of(&index);
    let mut blocks = vec![Block::Title(levels[0].title().unwrap_or("Dungeon").into())];
    blocks.extend(levels[0].story().map(|story| Block::Prose(story.into())));
    for one in subject.each() {
        let (level, layout) = (one.level().unwrap_or(0), one.layout());
        if one.level().is_some() {
            let own = layout.title().filter(|_| level > 0).map(|it| format!(": {it}"));
            blocks.push(Block::Level(format!("Level {level}{}", own.unwrap_or_default())));
            blocks.extend(layout.story().filter(|_| level > 0).map(|it| Block::Prose(it.into())));
        }
        let purposes = kit.map(|kit| Purpose::names(layout, kit));
        let mut contents = index.contents(level);
        for &Numbered { number, room, note } in &index.numbered[level] {
            let purpose = |room: &Room| match &purposes {
                Some(all) => Some(all[room.id.index()].clone()),
                None => room.details().purpose.clone(),
            };
            let name = room.and_then(|room| room.name().map(str::to_owned).or(purpose(room)));
            let plain = if room.is_some() { "room" } else { "note" };
            blocks.push(Block::Entry(format!(
                "{number}. {}",
                capital(name.as_deref().unwrap_or(plain))
            )));
            blocks.extend(note.map(|note| Block::Prose(note.text.clone())));
            let Some(room) = room else { continue };
            let role = (room.role != RoomRole::Plain).then(|| format!("{} room", room.role));
            let about = Vec::from_iter(purpose(room).into_iter().chain(role)).join("; ");
            blocks.extend((!about.is_empty()).then(|| Block::Fact("Purpose".into(), about)));
            blocks.extend(exits.remove(&(level, room.id)).unwrap_or_default());
            blocks.extend(contents.remove(&Some(room.id)).unwrap_or_default());
        }
        if !contents.is_empty() {
            blocks.push(Block::Entry("In the passages".into()));
            blocks.extend(contents.into_values().flatten());
        }
    }
    blocks
}

/// Where things are, as the key names them.
struct Index<'a> {
    levels: &'a Levels,
    numbered: Vec<Vec<Numbered<'a>>>,
    numbers: BTreeMap<(usize, RoomId), u32>,
    keys: BTreeMap<KeyId, Place>,
}

impl<'a> Index<'a> {
    fn of(levels: &'a Levels) -> Self {
        let numbered = Vec::from_iter(levels.iter().map(numbers::of));
        let (mut numbers, mut keys) = (BTreeMap::new(), BTreeMap::new());
        for (level, layout) in levels.iter().enumerate() {
            let rooms =
                numbered[level].iter().filter_map(|it| Some(((level, it.room?.id), it.number)));
            numbers.extend(rooms);
            keys.extend(layout.keys().iter().map(|key| (key.id, key.cell.on(level))));
        }
        Self { levels, numbered, numbers, keys }
    }

    /// What one who reads of level `from` would call `place`.
    fn place(&self, Place { level, cell }: Place, from: usize) -> String {
        let room = self.levels[level].room_at(cell);
        let number = room.and_then(|room| self.numbers.get(&(level, room.id)));
        let name = number.map_or(format!("the passage at {cell}"), |it| format!("room {it}"));
        if level == from { name } else { format!("{name} of level {level}") }
    }

    fn key(&self, id: KeyId) -> String {
        let name = self.keys.get(&id).and_then(|it| self.levels[it.level].key_name(id));
        name.map_or(id.label(), |name| format!("{} ({name})", id.label()))
    }

    /// The keys and the markers of one level, by the room that they are in.
    fn contents(&self, level: usize) -> BTreeMap<Option<RoomId>, Vec<Block>> {
        let (layout, mut contents) = (&self.levels[level], BTreeMap::<_, Vec<_>>::new());
        let room = |cell: Cell| layout.room_at(cell).map(|room| room.id);
        for key in layout.keys() {
            let fact = Block::Fact(format!("Key {}", self.key(key.id)), self.opens(key.id, level));
            contents.entry(room(key.cell)).or_default().push(fact);
        }
        let mut markers = BTreeMap::<_, BTreeMap<&str, usize>>::new();
        for marker in layout.markers() {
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
        let guarded = |(level, layout): (usize, &'a Layout)| {
            let gates = layout.gates().iter().filter(move |it| it.key == Some(id) && it.is_first());
            gates.map(move |gate| self.place(gate.side().beyond().on(level), from))
        };
        let mut places = Vec::from_iter(self.levels.iter().enumerate().flat_map(guarded));
        places.dedup();
        match places.len() {
            0 => "opens nothing".into(),
            count => format!("opens the way into {}", listed(places.into_iter(), count)),
        }
    }
}

/// `count` things as a sentence lists them.
fn listed(things: impl Iterator<Item = String>, count: usize) -> String {
    let mut things = Vec::from_iter(things.take(MOST_LISTED));
    things.extend((count > MOST_LISTED).then(|| format!("{} more", count - MOST_LISTED)));
    match &things[..] {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => things.concat(),
    }
}

fn capital(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
