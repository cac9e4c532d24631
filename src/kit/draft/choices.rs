//! What a kit has as its wall, floor, door and boss gate, and what it could have instead.

use super::Draft;
use super::picture::Subject;
use crate::kit::choose::Contender;
use crate::kit::manifest::Entry;
use crate::kit::{ModelId, Piece, Slot};

/// A choice is close if an unused model costs less than this more, where a word in a name costs 1.
const CLOSE: f32 = 0.75;
const MAX_RUNNERS_UP: usize = 3;

/// What fills a [`Slot`], and what else could.
#[derive(Clone)]
#[non_exhaustive]
pub struct Choice {
    /// The piece that it is about.
    pub slot: Slot,
    /// What fills it now. That may be a fallback.
    pub chosen: Alternative,
    /// The next best few.
    pub runners_up: Vec<Alternative>,
    /// All the kit's other models, the likeliest first.
    pub others: Vec<Alternative>,
    /// Whether Undercroft chose it, and the first runner-up was about as good.
    pub is_close: bool,
}

/// One way to fill a [`Slot`]. It is cheap to clone, and may be sent to another thread.
#[derive(Clone)]
#[non_exhaustive]
pub struct Alternative {
    /// A short name, from its model and any separate leaf.
    pub name: String,
    /// The files and nodes that it is made of. Empty for a fallback.
    pub models: Vec<ModelId>,
    pub(super) entry: Entry,
    subject: Subject,
}

impl Alternative {
    /// A square picture, `side` pixels wide (1 to 1024), as rows of sRGBA bytes.
    pub fn thumbnail(&self, side: u32) -> Option<Vec<u8>> {
        self.subject.picture(side)
    }

    fn new(entry: &Entry, subject: Subject) -> Self {
        let mut models =
            Vec::from_iter(entry.models().map(|(file, node)| ModelId::new(file, node)));
        models.dedup();
        let name = Vec::from_iter(models.iter().map(ModelId::name)).join(" + ");
        Self { name, models, entry: entry.clone(), subject }
    }
}

impl Draft {
    /// The wall, the floor, the door and the boss gate, each with its alternatives.
    pub fn choices(&self) -> Vec<Choice> {
        let contenders = self.catalog.contenders(&self.now.complete, &self.library);
        let choice = |(slot, contenders)| self.choice(slot, contenders);
        Slot::ALL.into_iter().zip(contenders).filter_map(choice).collect()
    }

    fn choice(&self, slot: Slot, mut contenders: Vec<Contender>) -> Option<Choice> {
        let own = slot.entry_in(&self.now.complete);
        let is_chosen =
            |other: &mut Contender| own.is_some_and(|own| own.has_models_of(&other.entry));
        let cost = contenders.extract_if(.., is_chosen).last().and_then(|chosen| chosen.cost);
        // A model that only stands in, as the door may for the boss gate, beat none of the others.
        let cost = cost.or(own.map(|_| f32::INFINITY));

        for other in &mut contenders {
            let models = || other.entry.models().map(|(file, node)| ModelId::new(file, node));
            let is_own = |model: ModelId| {
                own.is_some_and(|own| own.models().any(|(file, node)| model.is(file, node)))
            };
            // The chosen gate's frame alone, or its leaf alone, is no other gate.
            other.is_likely &=
                !models().all(is_own) && !models().any(|model| self.now.stated.excludes(&model));
        }
        // A variant, or the gate of another kind, is in the dungeon already, and so lost nothing.
        let used = self.now.complete.entries(slot.role()).unwrap_or_default();
        let is_rival = |other: &Contender| {
            other.is_likely
                && other.cost.zip(cost).is_some_and(|(theirs, ours)| theirs < ours + CLOSE)
                && !used.iter().any(|used| used.has_models_of(&other.entry))
        };
        contenders.sort_by_key(|other| (!is_rival(other), !other.is_likely));
        let is_close = self.is_guessed(slot) && contenders.first().is_some_and(is_rival);

        let likely = contenders.iter().take(MAX_RUNNERS_UP).filter(|other| other.is_likely).count();
        let mut all = contenders.iter().filter_map(|other| self.alternative(slot, &other.entry));
        let runners_up = all.by_ref().take(likely).collect();
        let piece = self.piece_in(slot)?;
        let subject = Subject::Piece(self.now.kit.clone(), piece.id);
        let mut chosen = Alternative::new(own.unwrap_or(&Entry::default()), subject);
        if own.is_none() {
            chosen.name.clone_from(&piece.name);
        }
        Some(Choice { slot, chosen, runners_up, others: all.collect(), is_close })
    }

    fn is_guessed(&self, slot: Slot) -> bool {
        let (stated, own) = (&self.now.stated, slot.entry_in(&self.now.complete));
        let is_added = |own| stated.additions(slot.role()).iter().any(|added| added.amends(own));
        stated.entries(slot.role()).is_none() && !own.is_some_and(is_added)
    }

    fn piece_in(&self, slot: Slot) -> Option<&Piece> {
        let mut pieces = self.now.kit.in_role(slot.role());
        if let Some(own) = slot.entry_in(&self.now.complete) {
            let entries = self.now.complete.entries(slot.role())?;
            return pieces.nth(entries.iter().position(|entry| std::ptr::eq(entry, own))?);
        }
        let is_named = |piece: &&Piece| slot.kind().is_some_and(|kind| piece.kinds.contains(&kind));
        pieces.clone().find(is_named).or_else(|| pieces.find(|piece| piece.kinds.is_empty()))
    }

    fn alternative(&self, slot: Slot, entry: &Entry) -> Option<Alternative> {
        let models = entry.models().map(|(file, node)| self.library.model(file, node).ok());
        let (mut models, finisher) = (models.collect::<Option<Vec<_>>>()?, self.library.finisher());
        let frame = entry.file.is_some().then(|| models.remove(0));
        let subject = match slot {
            Slot::Floor => Subject::Floor(frame?, finisher),
            _ => Subject::Upright { frame, leaves: models, finisher },
        };
        Some(Alternative::new(entry, subject))
    }
}
