//! Writes a dungeon's title and story, names its keys and notable rooms, and gives about every
//! second room a note. Whatever an author has written stays.

use std::collections::{BTreeMap, BTreeSet};

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::amend;
use super::cast::Cast;
use super::facts::{self, Claim, RoomKey};
use super::scribe::Scribe;
use crate::layout::{KeyId, Layout, Level, Note, RoomRole};
use crate::recipe::theme::{Fact, RoomRule, Words};

/// A note with this many sentences gets no more than those that it must have.
const ENOUGH_SENTENCES: usize = 3;
/// How many times a name is drawn, to find one that no other room or key has.
const NAME_TRIES: usize = 4;

pub(super) fn write(layout: &mut Layout, cast: &Cast, words: &Words, rng: ChaCha8Rng) {
    let mut scribe = Scribe::new(words, rng);
    let top = layout.level_mut(0);
    let (title, story) =
        (scribe.sentence(&words.titles, &[]), scribe.sentence(&words.stories, &[]));
    top.title = top.title.take().or(title);
    top.design.story = top.design.story.take().or(story);
    let key_names = name_keys(layout, words, &mut scribe);
    let noted = choose_rooms(layout, cast, &mut scribe);
    let mentioned = noted.iter().flat_map(|room| &room.claims).filter_map(|claim| claim.place);
    // Names may run out, so the rooms that other notes point to have them first.
    name_rooms(layout, cast, &mentioned.collect(), &mut scribe);
    name_rooms(layout, cast, &noted.iter().map(|room| room.key).collect(), &mut scribe);

    let mut numbers = Vec::from_iter(layout.iter().map(numbers_of_notes));
    for Noted { key: (index, id), rule, claims } in noted {
        let mut sentences = Vec::from_iter(rule.and_then(|rule| scribe.sentence(&rule.notes, &[])));
        for claim in claims {
            let patterns = words.facts.get(&claim.fact).map_or(&[][..], Vec::as_slice);
            sentences.extend(scribe.sentence(patterns, &slots(claim, layout, &key_names)));
        }
        if !sentences.is_empty() {
            // A note has its room's number, unless the map's author has used that.
            let taken = &mut numbers[index];
            let next = taken.last().map_or(1, |last| last.saturating_add(1));
            let number = Some(id.0 + 1).filter(|own| !taken.contains(own)).unwrap_or(next);
            taken.insert(number);
            let (cell, text) = (layout[index][id].center, sentences.join(" "));
            layout.level_mut(index).notes.push(Note {
                cell,
                text,
                number: Some(number),
                is_from_theme: true,
            });
        }
    }
}

/// A room that gets a note.
struct Noted<'a> {
    key: RoomKey,
    rule: Option<&'a RoomRule>,
    claims: Vec<Claim>,
}

/// The rooms that a game master must be told of, and then others until half have notes.
fn choose_rooms<'a>(layout: &Layout, cast: &'a Cast, scribe: &mut Scribe) -> Vec<Noted<'a>> {
    let (mut ways, mut written) = (facts::of_ways(layout), BTreeSet::new());
    for (index, level) in layout.iter().enumerate() {
        written.extend(
            level.notes().iter().filter_map(|note| Some((index, level.room_at(note.cell)?.id))),
        );
    }
    let mut rooms = Vec::new();
    for (site, rule) in cast.iter().filter(|(site, _)| !written.contains(&(site.level, site.id))) {
        let key = (site.level, site.id);
        let mut claims = ways.remove(&key).unwrap_or_default();
        claims.extend(facts::of_room(&layout[site.level], site.room(layout)));
        let is_vital = site.role == RoomRole::Boss || claims.iter().any(Claim::is_vital);
        let is_notable = claims.iter().any(|claim| is_telling(claim.fact));
        let has_words = rule.is_some_and(|rule| !rule.notes.is_empty()) || !claims.is_empty();
        let noted = Noted { key, rule, claims: shortened(claims) };
        rooms.extend(has_words.then_some(((!is_vital, !is_notable), noted)));
    }
    rooms.shuffle(&mut scribe.rng);
    rooms.sort_by_key(|&(rank, _)| rank);
    let vital = rooms.partition_point(|&((is_optional, _), _)| !is_optional);
    rooms.truncate(cast.sites.len().div_ceil(2).saturating_sub(written.len()).max(vital));
    rooms.sort_by_key(|(_, room)| room.key);
    rooms.into_iter().map(|(_, room)| room).collect()
}

/// Whether it makes a room worth a note.
fn is_telling(fact: Fact) -> bool {
    matches!(fact, Fact::Pool | Fact::Flooded | Fact::Lock | Fact::StairsUp | Fact::StairsDown)
}

/// Tells of each key's locks once, and leaves out what matters least if there are too many claims for a short note.
fn shortened(claims: BTreeSet<Claim>) -> Vec<Claim> {
    let (mut claims, mut keys) = (Vec::from_iter(claims), BTreeSet::new());
    claims.retain(|claim| claim.fact != Fact::Lock || keys.insert(claim.key));
    claims.sort_by_key(|claim| (!claim.is_vital(), !is_telling(claim.fact)));
    claims.truncate(claims.partition_point(Claim::is_vital).max(ENOUGH_SENTENCES - 1));
    claims.sort_unstable();
    claims
}

fn numbers_of_notes(level: &Level) -> BTreeSet<u32> {
    (1..).zip(level.notes()).map(|(nth, note)| note.number.unwrap_or(nth)).collect()
}

/// Returns what each key is called in a note: its name, or else its label.
fn name_keys<'a>(
    layout: &mut Layout,
    words: &'a Words,
    scribe: &mut Scribe<'a>,
) -> BTreeMap<KeyId, String> {
    let names = layout.iter().flat_map(|level| level.design.key_names.values().cloned());
    let (mut taken, mut all) = (BTreeSet::from_iter(names), BTreeMap::new());
    for index in 0..layout.count() {
        let level = layout.level_mut(index);
        for id in level.keys.iter().map(|key| key.id) {
            let names = &mut level.design.key_names;
            if !names.contains_key(&id) {
                names.extend(
                    new_name(&mut taken, || scribe.write(&words.keys, &[])).map(|name| (id, name)),
                );
            }
            let name = names.get(&id).map(|name| name.strip_suffix(" key").unwrap_or(name));
            all.insert(id, name.map_or_else(|| id.label(), str::to_owned));
        }
    }
    all
}

fn name_rooms<'a>(
    layout: &mut Layout,
    cast: &'a Cast,
    notable: &BTreeSet<RoomKey>,
    scribe: &mut Scribe<'a>,
) {
    let names = layout.iter().flat_map(Level::rooms).filter_map(|room| room.name());
    let mut taken = BTreeSet::from_iter(names.map(str::to_owned));
    for (site, rule) in cast.iter().filter(|(site, _)| notable.contains(&(site.level, site.id))) {
        if let Some(rule) = rule.filter(|_| site.room(layout).name().is_none()) {
            let name = new_name(&mut taken, || scribe.sentence(&rule.names, &[]));
            amend(layout.level_mut(site.level).room_mut(site.id), |details| details.name = name);
        }
    }
}

fn new_name(taken: &mut BTreeSet<String>, draw: impl FnMut() -> Option<String>) -> Option<String> {
    let mut names = std::iter::from_fn(draw).take(NAME_TRIES);
    names.find(|name| !name.trim().is_empty() && taken.insert(name.clone()))
}

/// What the map puts in the slots of a claim's patterns. Those supply the "the" before a place.
fn slots(
    claim: Claim,
    layout: &Layout,
    key_names: &BTreeMap<KeyId, String>,
) -> Vec<(&'static str, String)> {
    let place = claim.place.map(|(level, id)| {
        let details = layout[level][id].details();
        match details.name.as_deref() {
            Some(name) => name.trim_start_matches("the ").trim_start_matches("The ").to_owned(),
            None => details.purpose.as_deref().unwrap_or("room").to_owned(),
        }
    });
    let side = claim.side.map(|side| side.to_string());
    let key = claim.key.and_then(|key| key_names.get(&key).cloned());
    let all = [("side", side), ("key", key), ("place", place)];
    all.into_iter().filter_map(|(slot, value)| Some((slot, value?))).collect()
}
