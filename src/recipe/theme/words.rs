//! A theme's words: lists of patterns, in which a `{slot}` stands for an entry of another list.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use strum::{Display, VariantArray};
use toml::{Table, Value};

use super::Theme;
use crate::terms::{Decor, did_you_mean, is_same_name, letters, list};

/// The most bytes that a pattern may grow to, and the most lists within lists.
const MAX_LENGTH: usize = 2000;
const MAX_NESTING: usize = 8;

/// Something that is true of a room, and that a note can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Fact {
    Round,
    Octagon,
    Apse,
    Dais,
    Pool,
    Flooded,
    Entrance,
    StairsUp,
    StairsDown,
    /// A key lies here, and opens the way to a room.
    Key,
    /// A key lies here, and no room is known to be behind its lock.
    LooseKey,
    /// A way out is locked.
    Lock,
    /// A wall of this room has a secret door into another.
    Secret,
    /// A passage leads from this room to a secret door.
    SecretPassage,
    /// A wall of this room has a secret door that no other note tells of.
    SecretExit,
}

impl Fact {
    /// The slots that the map fills in its patterns.
    pub fn slots(self) -> &'static [&'static str] {
        match self {
            Self::Apse | Self::Dais | Self::Entrance | Self::SecretExit => &["side"],
            Self::Key => &["key", "place"],
            Self::LooseKey => &["key"],
            Self::Lock => &["side", "key", "place"],
            Self::Secret | Self::SecretPassage => &["side", "place"],
            _ => &[],
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Words {
    pub titles: Vec<String>,
    pub stories: Vec<String>,
    /// The names of keys.
    pub keys: Vec<String>,
    /// By the [`letters`] of their names.
    lists: BTreeMap<String, List>,
    pub facts: BTreeMap<Fact, Vec<String>>,
    /// For each purpose, the words in a name or a note that suggest it, as [`spaced`] gives them.
    hints: BTreeMap<String, Vec<String>>,
}

#[derive(Clone, Debug)]
pub(crate) struct List {
    pub entries: Vec<String>,
    /// Whether one entry is drawn for the whole dungeon.
    pub is_lore: bool,
}

/// A stretch of a pattern.
pub(crate) enum Part<'a> {
    Text(&'a str),
    /// The [`letters`] of a slot's name.
    Slot(String),
}

/// The parts of `pattern`. A brace that has no partner is text.
pub(crate) fn parts(mut pattern: &str) -> impl Iterator<Item = Part<'_>> {
    std::iter::from_fn(move || {
        if let Some((name, rest)) = pattern.strip_prefix('{').and_then(|open| open.split_once('}'))
        {
            pattern = rest;
            return Some(Part::Slot(letters(name).collect()));
        }
        let first = pattern.chars().next()?.len_utf8();
        let end = pattern[first..].find('{').map_or(pattern.len(), |brace| first + brace);
        let (text, rest) = pattern.split_at(end);
        pattern = rest;
        Some(Part::Text(text))
    })
}

impl Words {
    pub(super) const KEYS: [&str; 7] =
        ["titles", "stories", "key-names", "lore", "words", "facts", "hints"];

    /// The words that every theme begins with.
    pub fn shared() -> &'static Self {
        static SHARED: LazyLock<Words> = LazyLock::new(|| {
            let mut table = Theme::SHARED_WORDS.parse().expect("the shared words are TOML");
            Words::default()
                .with(&mut table, &Decor::default())
                .expect("the shared words are valid")
        });
        &SHARED
    }

    /// These words, with the lists that are taken out of `table` in place of those of their names.
    pub(super) fn with(mut self, table: &mut Table, decor: &Decor) -> Result<Self, String> {
        let own = [&mut self.titles, &mut self.stories, &mut self.keys];
        for (key, patterns) in Self::KEYS.into_iter().zip(own) {
            if let Some(value) = table.remove(key) {
                *patterns = strings(key, value)?;
            }
        }
        for (key, is_lore) in [("words", false), ("lore", true)] {
            for (name, entries) in lists(table, key)? {
                if entries.is_empty() {
                    return Err(format!("`{key}.{name}` is an empty list"));
                }
                self.lists.insert(letters(&name).collect(), List { entries, is_lore });
            }
        }
        for (name, patterns) in lists(table, "facts")? {
            let fact = Fact::VARIANTS.iter().find(|fact| is_same_name(&fact.to_string(), &name));
            let unknown = || format!("unknown fact `{name}`; there are {}", list(Fact::VARIANTS));
            self.facts.insert(*fact.ok_or_else(unknown)?, patterns);
        }
        for (purpose, words) in lists(table, "hints")? {
            let purpose = decor.purpose_name(&purpose).map_err(|why| format!("[hints]: {why}"))?;
            let words = words.iter().map(|word| spaced(word).trim_end().to_owned());
            self.hints.insert(purpose, words.filter(|word| !word.is_empty()).collect());
        }
        Ok(self)
    }

    pub fn list(&self, slot: &str) -> Option<&List> {
        self.lists.get(slot)
    }

    /// The purpose that the earliest telling word of `text` suggests. A word may be in the plural.
    pub fn hint(&self, text: &str) -> Option<&str> {
        let text = spaced(text);
        let place = |word: &String| {
            let is_whole = |&(at, _): &(usize, &str)| {
                [" ", "s ", "es "].iter().any(|end| text[at + word.len()..].starts_with(end))
            };
            Some((text.match_indices(word.as_str()).find(is_whole)?.0, !word.len()))
        };
        let found = self.hints.iter().filter_map(|(purpose, words)| {
            Some((words.iter().filter_map(place).min()?, purpose.as_str()))
        });
        Some(found.min()?.1)
    }

    /// Refuses a slot that nothing fills, and a pattern that grows without end, here or in `others`.
    pub(super) fn check<'a>(
        &'a self,
        others: impl Iterator<Item = &'a String>,
    ) -> Result<(), String> {
        let plain = self.titles.iter().chain(&self.stories).chain(&self.keys).chain(others);
        let facts =
            self.facts.iter().flat_map(|(fact, all)| all.iter().map(|one| (one, fact.slots())));
        let mut lengths = BTreeMap::new();
        for (pattern, given) in plain.map(|pattern| (pattern, &[][..])).chain(facts) {
            let length = self.longest(pattern, given, 0, &mut lengths);
            length.map_err(|why| format!("the pattern {pattern:?}: {why}"))?;
        }
        Ok(())
    }

    /// The most bytes that `pattern` can grow to, without the slots that are `given` by the map.
    fn longest(
        &self,
        pattern: &str,
        given: &[&str],
        nesting: usize,
        lengths: &mut BTreeMap<(String, usize), usize>,
    ) -> Result<usize, String> {
        if nesting > MAX_NESTING {
            return Err(format!("a list names itself, or lists are over {MAX_NESTING} deep"));
        }
        let mut length = 0;
        for part in parts(pattern) {
            length += match part {
                Part::Text(text) if text.contains(['{', '}']) => {
                    return Err(format!("a brace in {pattern:?} has no partner"));
                }
                Part::Text(text) => text.len(),
                Part::Slot(slot) if given.contains(&&*slot) => 1,
                Part::Slot(slot) => match lengths.get(&(slot.clone(), nesting)) {
                    Some(&known) => known,
                    None => {
                        let list = self.list(&slot).ok_or_else(|| self.unknown(&slot, given))?;
                        let longest = list.entries.iter().try_fold(1, |most, entry| {
                            self.longest(entry, &[], nesting + 1, lengths).map(|own| own.max(most))
                        })?;
                        *lengths.entry((slot, nesting)).or_insert(longest)
                    }
                },
            };
            if length > MAX_LENGTH {
                return Err(format!("it can grow past the limit of {MAX_LENGTH} letters"));
            }
        }
        Ok(length)
    }

    fn unknown(&self, slot: &str, given: &[&str]) -> String {
        let known = self.lists.keys().map(String::as_str).chain(given.iter().copied());
        format!("no list in [words] or [lore] is called `{slot}`{}", did_you_mean(slot, known))
    }
}

/// The words of `text` in lower case, with one space on each side of each.
fn spaced(text: &str) -> String {
    let words =
        text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.fold(" ".to_owned(), |all, word| all + &word.to_lowercase() + " ")
}

fn strings(key: &str, value: Value) -> Result<Vec<String>, String> {
    let names = value.try_into::<crate::terms::Names>();
    names
        .map(|names| names.to_vec())
        .map_err(|_| format!("`{key}` must be a list of words in quotes"))
}

/// Removes the table of lists under `key`.
fn lists(table: &mut Table, key: &str) -> Result<Vec<(String, Vec<String>)>, String> {
    let list =
        |(name, value)| Ok((String::clone(&name), strings(&format!("{key}.{name}"), value)?));
    match table.remove(key) {
        None => Ok(Vec::new()),
        Some(Value::Table(lists)) => lists.into_iter().map(list).collect(),
        Some(_) => Err(format!("`{key}` must be a table of lists, under the heading [{key}]")),
    }
}
