//! Fills in the slots of a theme's patterns.

use std::collections::{BTreeMap, HashMap};

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::recipe::theme::{Part, Words, parts};

pub(super) struct Scribe<'a> {
    words: &'a Words,
    pub rng: ChaCha8Rng,
    /// What is left of each list, by its address. No entry comes twice before all have come once.
    decks: HashMap<*const String, Vec<&'a str>>,
    /// The entry that each list of lore has given.
    lore: BTreeMap<String, String>,
}

impl<'a> Scribe<'a> {
    pub fn new(words: &'a Words, rng: ChaCha8Rng) -> Self {
        Self { words, rng, decks: HashMap::new(), lore: BTreeMap::new() }
    }

    /// One of `patterns`, filled in, unless there is none. The `given` slots are taken as they are.
    pub fn write(&mut self, patterns: &'a [String], given: &[(&str, String)]) -> Option<String> {
        let deck = self.decks.entry(patterns.first()?).or_default();
        if deck.is_empty() {
            deck.extend(patterns.iter().map(String::as_str));
            deck.shuffle(&mut self.rng);
        }
        let mut text = String::new();
        for part in parts(deck.pop()?) {
            match part {
                Part::Text(own) => text += own,
                Part::Slot(slot) => match given.iter().find(|(name, _)| *name == slot) {
                    Some((_, value)) => text += value,
                    None => text += &self.entry(slot)?,
                },
            }
        }
        Some(text)
    }

    /// As [`Self::write`], with a capital letter, and `None` if that is blank.
    pub fn sentence(&mut self, patterns: &'a [String], given: &[(&str, String)]) -> Option<String> {
        let text = self.write(patterns, given)?;
        let mut letters = text.trim().chars();
        Some(letters.next()?.to_uppercase().chain(letters).collect())
    }

    fn entry(&mut self, slot: String) -> Option<String> {
        if let Some(known) = self.lore.get(&slot) {
            return Some(known.clone());
        }
        let list = self.words.list(&slot)?;
        let entry = self.write(&list.entries, &[])?;
        if list.is_lore {
            self.lore.insert(slot, entry.clone());
        }
        Some(entry)
    }
}
