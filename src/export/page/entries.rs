//! What a page says of each room: its name, its note or else its furniture, and its keys and markers.

use std::collections::{BTreeMap, BTreeSet};

use super::flow::Block;
use crate::assembly::Purpose;
use crate::canvas::{Line, Style, Words};
use crate::export::furniture::{self, Thing};
use crate::export::key::{capital, markers_in_words};
use crate::export::numbers::{Numbered, Numbers};
use crate::kit::Kit;
use crate::layout::{Key, Layout, Region, Room};

/// How many kinds of furniture are named for a room that has no note.
const MAX_FURNITURE: usize = 3;
const MAX_LOCKS: usize = 4;

pub(super) struct Entry {
    number: Option<u32>,
    /// The cells that it is about.
    pub place: Option<Region>,
    words: Words,
}

impl Entry {
    /// One for a story that is too long to stand under the title.
    pub fn of_story(story: &str) -> Self {
        Self { number: None, place: None, words: Words::new([(Style::Italic, story)]) }
    }

    /// `digits` is the length of the longest number in its column.
    pub fn block(&self, size: f32, width: f32, digits: u32) -> Block {
        let label = self.number.map(|number| Line::new(&number.to_string(), Style::Bold, size));
        let indent = if label.is_some() { (0.52 * digits as f32 + 0.35) * size } else { 0.0 };
        let lines = self.words.lines(size, width - indent);
        Block { label, lines, indent, space_above: 0.42 * size, space_kept: 0.0 }
    }

    pub fn digits(&self) -> u32 {
        self.number.and_then(u32::checked_ilog10).map_or(1, |log| log + 1)
    }
}

/// The entries of the level with this index. A room of which there is nothing to say has none.
pub(super) fn of(
    layout: &Layout,
    index: usize,
    numbers: &Numbers,
    things: &[Thing],
    kit: Option<&Kit>,
) -> Vec<Entry> {
    let level = &layout[index];
    let (furniture, markers) = (furniture::in_words(level, things), markers_in_words(level));
    let mut keys = BTreeMap::<_, Vec<_>>::new();
    for key in level.keys() {
        keys.entry(level.room_at(key.cell).map(|room| room.id))
            .or_default()
            .push(about_key(layout, index, key, numbers));
    }
    let purpose = |room: &Room| {
        kit.map(|kit| Purpose::name_of(level, kit, room)).or(room.details().purpose.clone())
    };
    let entry = |&entry: &Numbered| {
        let Numbered { number, room, note } = entry;
        let (id, purpose) = (room.map(|room| room.id), room.and_then(purpose));
        // A purpose that was only dealt to a room may contradict what its author wrote.
        let is_stated = room.is_some_and(|room| room.details().purpose.is_some());
        let name = room
            .and_then(Room::name)
            .or(purpose.as_deref().filter(|_| is_stated || note.is_none()));
        let mut facts = Vec::new();
        if note.is_none() {
            let is_news = |purpose: &&String| {
                is_stated
                    && name
                        .is_some_and(|name| !name.to_lowercase().contains(&purpose.to_lowercase()))
            };
            facts.extend(purpose.iter().find(is_news).cloned());
            let things = id.and_then(|id| furniture.get(&id));
            facts.extend(things.map(|things| listed(things)));
        }
        facts.extend(id.and_then(|id| keys.get(&Some(id))).into_iter().flatten().cloned());
        facts.extend(
            id.and_then(|id| markers.get(&Some(id))).map(|names| format!("marked: {names}")),
        );
        let facts = String::from_iter(facts.iter().map(|fact| format!("{}. ", capital(fact))));
        let name = name.map(|name| {
            format!(
                "{}{} ",
                capital(name.trim()),
                if name.ends_with(['.', '!', '?']) { "" } else { "." }
            )
        });
        let note = note.map(|note| format!("{} ", note.text.trim()));
        let [name, note] = [name, note].map(Option::unwrap_or_default);
        let parts = [(Style::Bold, &*name), (Style::Regular, &*note), (Style::Italic, &*facts)];
        let place = room
            .and_then(|room| Region::around(room.cells.iter().copied()))
            .or(Some(entry.cell().into()));
        parts.iter().any(|part| !part.1.trim().is_empty()).then(|| Entry {
            number: Some(number),
            place,
            words: Words::new(parts),
        })
    };
    numbers.on(index).iter().filter_map(entry).collect()
}

/// The first few of `things`. No line breaks between a thing and its count.
fn listed(things: &[String]) -> String {
    let unbroken = things.iter().take(MAX_FURNITURE).map(|thing| thing.replacen(' ', "\u{a0}", 1));
    Vec::from_iter(unbroken).join(", ")
}

/// Says that `key` is here, unless its room's note does, and the rooms that it opens.
fn about_key(layout: &Layout, index: usize, key: &Key, numbers: &Numbers) -> String {
    let locks = layout.gates_with_levels().filter(|(_, gate)| gate.key == Some(key.id));
    let behind = locks
        .filter_map(|(level, gate)| numbers.nearest(gate.side().beyond().on(level), gate.cell));
    let behind =
        Vec::from_iter(BTreeSet::from_iter(behind).iter().take(MAX_LOCKS).map(u32::to_string));
    let (level, label) = (&layout[index], key.id.label());
    let (name, note) =
        (level.key_name(key.id), level.room_at(key.cell).and_then(|room| level.note_of(room)));
    let is_told =
        name.zip(note).is_some_and(|(name, note)| note.text.contains(&format!("{name} key")));
    if is_told && !behind.is_empty() {
        return format!("key {label} opens {}", behind.join(", "));
    }
    let name = name.map(|name| format!(" ({name})")).unwrap_or_default();
    let opens = if behind.is_empty() {
        String::new()
    } else {
        format!(", and opens {}", behind.join(", "))
    };
    format!("key {label}{name} is here{opens}")
}
