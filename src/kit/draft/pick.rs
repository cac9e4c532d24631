//! Puts the model that a person picked in a slot, and leaves all else to be chosen around it.

use toml_edit::{Item, value};

use super::document::{Document, List, set};
use super::edit::Mode;
use super::{Alternative, Draft, text};
use crate::kit::manifest::Entry;
use crate::kit::{KitError, Role, Slot};
use crate::layout::GateKind;

impl Draft {
    /// Fills `slot` with one of the alternatives of its [`Choice`](super::Choice). A wall or a floor
    /// brings its own variants, in place of the old one's.
    pub fn pick(&mut self, slot: Slot, alternative: &Alternative) -> Result<(), KitError> {
        if alternative.models.is_empty() {
            return Err(
                self.wrong(format!("the {} is there for want of a model", alternative.name))
            );
        }
        let document = match slot.kind() {
            Some(kind) => self.with_gate(slot, kind, alternative.entry.clone())?,
            None => self.with_main(slot, &alternative.entry)?,
        };
        self.accept(document)
    }

    fn with_main(&self, slot: Slot, picked: &Entry) -> Result<Document, KitError> {
        let role = slot.role();
        let (complete, library) = (&self.now.complete, &self.library);
        let mut entries =
            self.catalog.with_variants((role, picked), complete, library, self.validator);
        let mut document = self.document(&self.now.text)?;
        // What was added is now among `entries`.
        for list in [List::Stated(role), List::Added(role)] {
            for index in (0..document.tables(list).len()).rev() {
                document.remove(list, index);
            }
        }
        document.drop_if_empty(role);
        // The model that was wrong must not come back as a variant, nor with a family of its own.
        let old = slot.entry_in(&self.now.complete).filter(|old| !old.has_model_of(picked));
        if let Some(old) = old.and_then(|old| entries.iter().find(|new| new.has_model_of(old))) {
            let old = old.clone();
            entries.retain(|new| {
                !new.has_model_of(&old) && (old.family.is_none() || new.family != old.family)
            });
        }
        for entry in &entries {
            document.push(List::Stated(role), text::table(entry));
        }
        Ok(document)
    }

    fn with_gate(&self, slot: Slot, kind: GateKind, picked: Entry) -> Result<Document, KitError> {
        // A boss gate is only added, so that the doors are still chosen to suit the wall.
        let is_added = slot == Slot::BossGate && self.now.stated.entries(Role::Gate).is_none();
        let (mut document, target) = match is_added {
            true => (self.document(&self.now.text)?, List::Added(Role::Gate)),
            false => (self.prepared(Role::Gate, Mode::Pin)?, List::Stated(Role::Gate)),
        };
        let old = slot.entry_in(&self.now.complete);
        // An ordinary door serves every kind that no other gate lists, and so does its successor.
        let kinds = match slot {
            Slot::Door => old.map(|old| old.kinds.clone()).unwrap_or_default(),
            _ => vec![kind],
        };
        let taken = Vec::from_iter(kinds.iter().map(ToString::to_string));
        for list in [List::Stated(Role::Gate), List::Added(Role::Gate)] {
            for index in (0..document.tables(list).len()).rev() {
                let gate = document.tables(list).swap_remove(index);
                let is_wide =
                    gate.get("width").and_then(Item::as_integer).is_some_and(|cells| cells > 1);
                let own = gate.get("kinds").and_then(Item::as_array).cloned().unwrap_or_default();
                let mut left = own.clone();
                left.retain(|kind| !taken.iter().any(|taken| kind.as_str() == Some(taken)));
                if own.is_empty() != taken.is_empty() || (is_wide && slot == Slot::Door) {
                    continue;
                }
                if left.is_empty() {
                    document.remove(list, index);
                } else if left.len() < own.len() {
                    set(gate, "kinds", value(left));
                }
            }
        }
        document.drop_if_empty(Role::Gate);
        document.push(target, text::table(&Entry { kinds, ..picked }));
        Ok(document)
    }
}
