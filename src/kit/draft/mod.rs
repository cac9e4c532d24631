//! A kit's manifest while it is being edited. Edits keep the comments and the order of the file.

mod text;

use std::path::Path;

use glam::{Quat, Vec3, Vec3Swizzles};
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, TableLike, value};

use super::choose::{self, Catalog};
use super::library::Library;
use super::manifest::Entry;
use super::open::{Place, built_in_name, parse};
use super::{Judge, Kit, KitError, Manifest, ManifestError, ModelId, Piece, PieceId};

/// A kit on the disk, with a manifest that can be changed and written out again.
///
/// It writes nothing itself: save [`to_toml`](Self::to_toml) at
/// [`manifest_path`](Self::manifest_path). An edit that would break the kit is refused.
pub struct Draft {
    place: Place,
    library: Library<'static>,
    models: Vec<ModelId>,
    text: String,
    /// `text`, with the roles that it leaves out chosen.
    complete: Manifest,
    kit: Kit,
    judge: Judge,
}

impl Draft {
    /// [`open`](Self::open), with `judge` to try the pieces.
    pub(crate) fn open_with(kit: &Path, judge: Judge) -> Result<Self, KitError> {
        if built_in_name(kit).is_some() {
            return Err(KitError::file(kit, "a built-in kit cannot be edited; give a folder"));
        }
        let place = Place::find(kit)?;
        if place.bytes.is_empty() {
            return Self::for_folder_with(
                &place.root(&Manifest::default()),
                &place.manifest,
                judge,
            );
        }
        let text = crate::files::decode(&place.bytes).into_owned();
        Self::new(place, text, judge)
    }

    /// [`for_folder`](Self::for_folder), with `judge` to try the pieces.
    pub(crate) fn for_folder_with(
        folder: &Path,
        manifest_path: &Path,
        judge: Judge,
    ) -> Result<Self, KitError> {
        if !folder.is_dir() {
            return Err(Place::find(folder)
                .err()
                .unwrap_or(KitError::file(folder, "it is not a folder")));
        }
        let place = Place { manifest: manifest_path.into(), bytes: Vec::new() };
        let whole = |path: &Path| path.canonicalize().map_err(|error| KitError::file(path, error));
        let (home, folder) = (whole(&place.root(&Manifest::default()))?, whole(folder)?);
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let head = text::head(&name, folder.strip_prefix(home).unwrap_or(&folder));
        let mut draft = Self::new(place, head, judge)?;
        let body = text::body(&draft.complete, &draft.kit);
        draft.text += &body;
        Ok(draft)
    }

    fn new(place: Place, text: String, judge: Judge) -> Result<Self, KitError> {
        let stated = parse(&place.manifest, text.as_bytes())?;
        let mut library = Library::new(place.folder(&stated)?);
        let (complete, kit) = choose::kit(&stated, &mut library, &place.name(), judge)?;
        let models = Catalog::of(&mut library, &Manifest::default())
            .map(|catalog| catalog.ids())
            .unwrap_or_default();
        Ok(Self { place, library, models, text, complete, kit, judge })
    }

    /// Reads the files again. Edits that are not saved are kept, unless the manifest has changed
    /// on the disk. After an error, the draft is as it was.
    pub fn reload(&mut self) -> Result<(), KitError> {
        let saved = Place::at(self.place.manifest.clone())?;
        let text = match saved.bytes == self.place.bytes {
            true => self.text.clone(),
            false => crate::files::decode(&saved.bytes).into_owned(),
        };
        *self = Self::new(saved, text, self.judge)?;
        Ok(())
    }

    /// The kit, with the edits so far.
    pub fn kit(&self) -> Kit {
        self.kit.clone()
    }

    /// Every model below the root.
    pub fn models(&self) -> &[ModelId] {
        &self.models
    }

    /// Where the manifest is, or is to be saved.
    pub fn manifest_path(&self) -> &Path {
        &self.place.manifest
    }

    /// The manifest, with the edits so far.
    pub fn to_toml(&self) -> String {
        self.text.clone()
    }

    /// Makes a piece, or a fallback, from another model, which is fitted afresh.
    pub fn set_model(&mut self, piece: PieceId, model: &ModelId) -> Result<(), KitError> {
        self.edit(piece, |table, _| {
            for key in ["node", "offset", "rotation", "scale", "flame", "leaf"] {
                table.remove(key);
            }
            set(table, "file", value(&model.file));
            if let Some(node) = &model.node {
                set(table, "node", value(node));
            }
        })
    }

    /// Turns a piece about its upright axis, anticlockwise from above, then moves it, in metres.
    pub fn nudge(&mut self, piece: PieceId, offset: Vec3, degrees: f32) -> Result<(), KitError> {
        if let Some(Piece { file: None, name, .. }) = self.kit.pieces().get(piece.0 as usize) {
            return Err(self.wrong(format!("the {name} has no model to move; choose one first")));
        }
        self.edit(piece, |table, piece| {
            let (mut fit, turn) = (piece.fit, Quat::from_rotation_y(degrees.to_radians()));
            if degrees != 0.0 {
                fit.rotation.y = 180.0 - (180.0 - fit.rotation.y - degrees).rem_euclid(360.0);
                let crosswise = (turn * Vec3::X).z.abs() > 0.99;
                set(table, "rotation", value(text::rotation(fit.rotation)));
                // Stated too, or it would be measured anew across the turned piece.
                set(
                    table,
                    "scale",
                    value(text::scale(if crosswise { fit.scale.zyx() } else { fit.scale })),
                );
            }
            set(table, "offset", value(text::vector(turn * fit.offset + offset)));
        })
    }

    fn edit(
        &mut self,
        id: PieceId,
        change: impl FnOnce(&mut dyn TableLike, &Piece),
    ) -> Result<(), KitError> {
        let piece = self.kit.pieces().get(id.0 as usize);
        let piece = piece.ok_or_else(|| self.wrong("the kit has no such piece"))?;
        let (role, mut text) = (piece.role, self.text.clone());
        let entries = self.complete.entries(role).unwrap_or_default();
        if parse(&self.place.manifest, text.as_bytes())?.entries(role).is_none() {
            text += &text::role(role, entries, &self.kit);
        }
        let mut document: DocumentMut = text.parse().map_err(|error| self.wrong(error))?;
        // Pieces are in the order of their entries, with the fallbacks last.
        let index = self.kit.in_role(role).take_while(|other| other.id != id).count();
        let item = &mut document[&role.to_string()];
        if index >= entries.len() {
            push(item, text::table(&Entry { kinds: piece.kinds.clone(), ..Entry::default() }));
        }
        let table =
            if item.is_table_like() { Some(item) } else { item.get_mut(index.min(entries.len())) };
        change(
            table
                .and_then(Item::as_table_like_mut)
                .ok_or_else(|| self.wrong(format!("cannot edit [[{role}]]")))?,
            piece,
        );
        self.accept(document.to_string())
    }

    fn accept(&mut self, text: String) -> Result<(), KitError> {
        let stated = parse(&self.place.manifest, text.as_bytes())?;
        (self.complete, self.kit) =
            choose::kit(&stated, &mut self.library, &self.place.name(), self.judge)?;
        self.text = text;
        Ok(())
    }

    fn wrong(&self, problem: impl ToString) -> KitError {
        KitError::Manifest {
            path: self.place.manifest.clone(),
            problem: ManifestError(problem.to_string()),
        }
    }
}

/// Sets a key, and keeps any comment on it.
fn set(table: &mut dyn TableLike, key: &str, mut new: Item) {
    let old = table.entry(key).or_insert(Item::None);
    if let (Some(old), Some(new)) = (old.as_value(), new.as_value_mut()) {
        *new.decor_mut() = old.decor().clone();
    }
    *old = new;
}

/// Adds an entry to a role, however its other entries are written.
fn push(role: &mut Item, entry: Table) {
    if let Some(list) = role.as_array_mut() {
        return list.push(entry.into_inline_table());
    }
    let mut tables = match std::mem::take(role).into_table() {
        Ok(only) => ArrayOfTables::from_iter([only]),
        Err(other) => other.into_array_of_tables().unwrap_or_default(),
    };
    tables.push(entry);
    *role = Item::ArrayOfTables(tables);
}
