//! The edits of a [`Draft`]. Each changes the manifest's text, and fails if it breaks the kit.

use glam::{Quat, Vec3, Vec3Swizzles};
use toml_edit::{Array, TableLike, value};

use super::document::{Document, List, set};
use super::{Draft, State, text};
use crate::kit::manifest::Entry;
use crate::kit::{KitError, ModelId, Piece, PieceId, Role, Tag};
use crate::layout::GateKind;

/// How an edit is written when the manifest leaves the piece's role to be chosen.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    /// As an `[[add.ROLE]]` entry, so that the rest of the role is still chosen.
    Amend,
    /// By listing all the role's pieces, because the edit changes which ones are needed.
    Pin,
}

impl Draft {
    /// Adds a piece. A prop with no `tag` gets the one that its name suggests.
    pub fn add(&mut self, model: &ModelId, role: Role, tag: Option<Tag>) -> Result<(), KitError> {
        let entry = Entry {
            file: Some(model.file.clone()),
            node: model.node.clone(),
            tag,
            ..Entry::default()
        };
        if role != Role::Gate && self.entries(role).iter().any(|other| other.has_model_of(&entry)) {
            return Err(self.wrong(format!("{model} is already a {role}")));
        }
        let mut document = self.document(&self.now.text)?;
        let list = if self.is_stated(role) { List::Stated(role) } else { List::Added(role) };
        document.push(list, text::table(&entry));
        self.accept(document)
    }

    /// Takes a piece out of the kit, so that its model is not chosen for that role again.
    pub fn remove(&mut self, piece: PieceId) -> Result<(), KitError> {
        let (piece, entry) = self.entry_of(piece)?;
        let (role, model) = (piece.role, model_of(piece));
        let (Some(entry), Some(model)) = (entry, model) else {
            return Err(
                self.wrong(format!("the {} is there for want of a model; add one", piece.name))
            );
        };
        let mode = if role == Role::Gate { Mode::Pin } else { Mode::Amend };
        let mut document = self.prepared(role, mode)?;
        let indices = self.indices(&mut document, piece, entry);
        for &(list, place) in &indices {
            document.remove(list, place);
        }
        if mode == Mode::Pin || self.is_stated(role) {
            return self.accept(document);
        }
        if !indices.is_empty() {
            let without = self.build(Document(document.0.clone()))?;
            if !without.kit.in_role(role).any(|other| model_of(other).as_ref() == Some(&model)) {
                self.now = without;
                return Ok(());
            }
        }
        document.leave_out(&model);
        // A pillar may be both the post and a prop. Keep it in its other role.
        for other in self.now.kit.pieces().iter().filter(|other| other.role != role) {
            if let (_, Some(entry)) = self.entry_of(other.id)?
                && model_of(other).as_ref() == Some(&model)
                && self.indices(&mut document, other, entry).is_empty()
            {
                document.push(List::Added(other.role), text::table(entry));
            }
        }
        self.accept(document)
    }

    /// Sets what kind of prop a piece is.
    pub fn set_tag(&mut self, piece: PieceId, tag: Tag) -> Result<(), KitError> {
        self.edit(piece, Mode::Amend, |table, _| set(table, "tag", value(tag.to_string())))
    }

    /// Sets how often a piece is chosen, relative to the others that could go in its place.
    pub fn set_weight(&mut self, piece: PieceId, weight: f32) -> Result<(), KitError> {
        self.edit(piece, Mode::Amend, |table, _| set(table, "weight", value(text::exact(weight))))
    }

    /// Sets the kinds that a gate is used for. With none, it gets those that no other gate lists.
    pub fn set_kinds(&mut self, piece: PieceId, kinds: &[GateKind]) -> Result<(), KitError> {
        let kinds: Array = kinds.iter().map(ToString::to_string).collect();
        self.edit(piece, Mode::Pin, |table, _| set(table, "kinds", value(kinds.clone())))
    }

    /// Replaces the model of a piece or a fallback, and fits the new model from scratch.
    pub fn set_model(&mut self, piece: PieceId, model: &ModelId) -> Result<(), KitError> {
        let change = |table: &mut dyn TableLike, _: &Piece| {
            for key in ["node", "offset", "rotation", "scale", "flame", "leaf"] {
                table.remove(key);
            }
            set(table, "file", value(&model.file));
            if let Some(node) = &model.node {
                set(table, "node", value(node));
            }
        };
        let (piece, None) = self.entry_of(piece)? else {
            return self.edit(piece, Mode::Pin, change);
        };
        let mut document = self.prepared(piece.role, Mode::Pin)?;
        let mut table = text::table(&Entry { kinds: piece.kinds.clone(), ..Entry::default() });
        change(&mut table, piece);
        document.push(List::Stated(piece.role), table);
        self.accept(document)
    }

    /// Turns a piece about its upright axis, anticlockwise from above, then moves it, in metres.
    pub fn nudge(&mut self, piece: PieceId, offset: Vec3, degrees: f32) -> Result<(), KitError> {
        self.edit(piece, Mode::Pin, |table, piece| {
            let (mut fit, turn) = (piece.fit, Quat::from_rotation_y(degrees.to_radians()));
            if degrees != 0.0 {
                fit.rotation.y = 180.0 - (180.0 - fit.rotation.y - degrees).rem_euclid(360.0);
                let crosswise = (turn * Vec3::X).z.abs() > 0.99;
                let scale = if crosswise { fit.scale.zyx() } else { fit.scale };
                set(table, "rotation", value(text::rotation(fit.rotation)));
                // State the scale too, or it would be measured again from the turned piece.
                set(table, "scale", value(text::scale(scale)));
            }
            set(table, "offset", value(text::vector(turn * fit.offset + offset)));
        })
    }

    fn edit(
        &mut self,
        piece: PieceId,
        mode: Mode,
        change: impl Fn(&mut dyn TableLike, &Piece),
    ) -> Result<(), KitError> {
        let (piece, entry) = self.entry_of(piece)?;
        let no_model = || self.wrong(format!("the {} has no model; choose one first", piece.name));
        let (entry, role) = (entry.ok_or_else(no_model)?, piece.role);
        let mut document = self.prepared(role, mode)?;
        let mut indices = self.indices(&mut document, piece, entry);
        if indices.is_empty() {
            indices.push((List::Added(role), document.push(List::Added(role), text::table(entry))));
        }
        for (list, place) in indices {
            change(document.tables(list).swap_remove(place), piece);
        }
        self.accept(document)
    }

    /// A piece and its manifest entry. A fallback has no entry, and comes after those that do.
    pub(super) fn entry_of(&self, id: PieceId) -> Result<(&Piece, Option<&Entry>), KitError> {
        let piece = self.now.kit.pieces().get(id.0 as usize);
        let piece = piece.ok_or_else(|| self.wrong("the kit has no such piece"))?;
        let place = self.now.kit.in_role(piece.role).take_while(|other| other.id != id).count();
        Ok((piece, self.entries(piece.role).get(place)))
    }

    /// Where the text has entries for a piece: in its role's list, under `add`, both or neither.
    fn indices(&self, document: &mut Document, piece: &Piece, entry: &Entry) -> Vec<(List, usize)> {
        let before =
            self.entries(piece.role).iter().take_while(|&other| !std::ptr::eq(other, entry));
        let nth =
            before.filter(|other| (&other.file, &other.node) == (&entry.file, &entry.node)).count();
        let stated = document.find(List::Stated(piece.role), entry, nth);
        let additions = self.now.stated.additions(piece.role);
        let added = additions.iter().position(|added| added.amends(entry));
        let lists = [(List::Stated(piece.role), stated), (List::Added(piece.role), added)];
        lists.into_iter().filter_map(|(list, place)| Some((list, place?))).collect()
    }

    fn entries(&self, role: Role) -> &[Entry] {
        self.now.complete.entries(role).unwrap_or_default()
    }

    fn is_stated(&self, role: Role) -> bool {
        self.now.stated.entries(role).is_some()
    }

    /// The document to edit. For `Pin`, the role's chosen pieces are written into it first.
    pub(super) fn prepared(&self, role: Role, mode: Mode) -> Result<Document, KitError> {
        let mut text = self.now.text.clone();
        if mode == Mode::Pin && !self.is_stated(role) && !self.entries(role).is_empty() {
            text += &text::role(role, self.entries(role), &self.now.kit);
        }
        self.document(&text)
    }

    pub(super) fn document(&self, text: &str) -> Result<Document, KitError> {
        text.parse().map(Document).map_err(|error| self.wrong(error))
    }

    pub(super) fn accept(&mut self, document: Document) -> Result<(), KitError> {
        self.now = self.build(document)?;
        Ok(())
    }

    fn build(&mut self, document: Document) -> Result<State, KitError> {
        State::of(document.into_text(), &self.place, &mut self.library, self.validator)
    }
}

fn model_of(piece: &Piece) -> Option<ModelId> {
    Some(ModelId { file: piece.file.clone()?, node: piece.node.clone() })
}
