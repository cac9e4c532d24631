//! The document: the open layout, its undo history and its files.
//!
//! Every change to the layout is made here, and then sent to the screen by [`ShowChanges`]. Saving,
//! exporting and checking read the document, never the entities on screen.

mod actions;
mod pins;
mod question;

use std::path::PathBuf;

use bevy::prelude::*;
use heck::ToKebabCase;
use undercroft::edit::{DirtyRegions, EditError, History, LevelEdit};
use undercroft::import::Imported;
use undercroft::plugin::{
    Dungeon, DungeonFailed, DungeonKit, DungeonReady, DungeonStatus, DungeonSystems,
};
use undercroft::{Layout, Recipe};

pub use actions::{DocumentAction, EarlierSeed, MapFiles, Reroll, Save, UseSeed};
use pins::has_pins;
pub use question::ask;

use super::files::names::FileNames;
use super::{KitList, MainRoot, Notice};
use crate::program::{Failure, output};

/// The most letters of a title that a file is named with.
const MAX_STEM: usize = 48;

/// Copies the document's layout to the screen, and rebuilds these regions. Gates move without any.
#[derive(Event)]
pub struct ShowChanges(pub DirtyRegions);

/// Raised when a new layout or kit is on screen, and nothing more is loading.
#[derive(Event)]
pub struct Loaded {
    pub is_new_layout: bool,
}

/// What is known of edits that were made before the history began, as when a page is reloaded.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct EarlierEdits {
    pub is_edited: bool,
    pub is_unsaved: bool,
}

/// Several edits that are one undo step.
#[derive(Clone, Copy, PartialEq)]
pub enum Transaction {
    /// Each edit adds to those before it, as a brush's do.
    Stroke,
    /// A run of typing in the field with this id.
    Typing(u64),
    /// Each step takes the place of the one before it.
    Drag,
}

#[derive(Resource)]
pub struct Document {
    layout: Layout,
    history: History,
    /// What the open transaction is for, if there is one.
    open: Option<Transaction>,
    /// The edits of the drag that is under way, and how they went.
    dragged: Option<(Vec<LevelEdit>, Result<(), EditError>)>,
    /// The layout as it was when the current walk began.
    before_walk: Option<Layout>,
    /// The recipe in the panel: that of the dungeon on screen, or of the one being generated.
    pub recipe: Recipe,
    /// The seeds before the current one, oldest first.
    pub earlier_seeds: Vec<u64>,
    pub names: FileNames,
    /// From the importer or the generator.
    pub warnings: Vec<String>,
    earlier_edits: EarlierEdits,
    pending: Pending,
    /// Whether a new layout is on screen that the document has not adopted yet.
    is_outdated: bool,
    /// The action that waits for the user's answer about unsaved edits.
    question: Option<DocumentAction>,
}

/// What goes with the layout that was asked for last. The document adopts them together.
#[derive(Default)]
struct Pending {
    names: FileNames,
    warnings: Vec<String>,
    earlier_edits: EarlierEdits,
}

impl Document {
    /// For a window that opens on `map`, read from `file`.
    pub fn new(map: &Imported, file: Option<PathBuf>, earlier_edits: EarlierEdits) -> Self {
        let (names, warnings) = (FileNames::of(map, file), map.warnings.clone());
        Self {
            layout: map.layout.clone(),
            history: default(),
            open: None,
            dragged: None,
            before_walk: None,
            recipe: map.layout[0].recipe().cloned().unwrap_or_default(),
            earlier_seeds: Vec::new(),
            names: names.clone(),
            warnings: warnings.clone(),
            earlier_edits,
            pending: Pending { names, warnings, earlier_edits },
            is_outdated: false,
            question: None,
        }
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// The layout with the name of its kit, and without the gate changes of a walk.
    pub fn layout_to_save(&self, kit_list: &KitList) -> Layout {
        let mut layout = self.before_walk.as_ref().unwrap_or(&self.layout).clone();
        kit_list.name_kit_in(&mut layout);
        layout
    }

    /// Makes an edit as one undo step.
    pub fn edit(&mut self, edit: LevelEdit) -> Result<DirtyRegions, EditError> {
        self.step(|history, layout| history.apply(layout, edit))
    }

    /// Replaces the whole layout, as one undo step.
    pub fn replace(&mut self, new: Layout) -> DirtyRegions {
        self.step(|history, layout| history.replace(layout, new))
    }

    pub fn undo(&mut self) -> DirtyRegions {
        self.step(History::undo).unwrap_or_default()
    }

    pub fn redo(&mut self) -> DirtyRegions {
        self.step(History::redo).unwrap_or_default()
    }

    /// Makes a change outside any transaction. If it brings another recipe, the panel shows that.
    fn step<R>(&mut self, change: impl FnOnce(&mut History, &mut Layout) -> R) -> R {
        self.commit();
        self.end_walk();
        let old_recipe = self.layout[0].recipe().cloned();
        let result = change(&mut self.history, &mut self.layout);
        if self.layout[0].recipe() != old_recipe.as_ref() {
            self.use_layouts_recipe();
        }
        result
    }

    /// Commits any transaction of another kind, and starts one of this.
    fn begin(&mut self, kind: Transaction) {
        if self.open != Some(kind) {
            self.commit();
            self.history.begin();
            self.open = Some(kind);
        }
    }

    /// Adds an edit to a stroke or to a run of typing.
    pub fn apply(&mut self, kind: Transaction, edit: LevelEdit) -> Result<DirtyRegions, EditError> {
        self.begin(kind);
        self.history.apply(&mut self.layout, edit)
    }

    /// Makes `edits`, all or none, in place of those of the drag's last step.
    pub fn drag(&mut self, edits: Vec<LevelEdit>) -> Result<DirtyRegions, EditError> {
        self.begin(Transaction::Drag);
        let outcome = self.history.update(&mut self.layout, edits.clone());
        self.dragged = Some((edits, outcome.as_ref().map(drop).map_err(|why| *why)));
        outcome
    }

    /// How the drag's last step went, if it had these edits.
    pub fn has_dragged(&self, edits: &[LevelEdit]) -> Option<Result<(), EditError>> {
        self.dragged.as_ref().filter(|(last, _)| last == edits).map(|&(_, outcome)| outcome)
    }

    /// Why the drag's last step was refused, if it was.
    pub fn last_refusal(&self) -> Option<EditError> {
        self.dragged.as_ref()?.1.err()
    }

    pub fn commit(&mut self) {
        self.history.commit();
        (self.open, self.dragged) = (None, None);
    }

    /// Takes back the open stroke or drag, and leaves no undo step. Typing is kept.
    pub fn cancel(&mut self) -> DirtyRegions {
        if matches!(self.open, Some(Transaction::Typing(_))) {
            self.commit();
        }
        (self.open, self.dragged) = (None, None);
        self.history.cancel(&mut self.layout)
    }

    /// Lets `change` open and close gates, which is no undo step. Returns whether it did.
    pub fn change_gates(&mut self, change: impl FnOnce(&mut Layout)) -> bool {
        // Levels are shared and copied on write, so one that was not written to keeps its address.
        let before = self.layout.clone();
        change(&mut self.layout);
        before.iter().zip(self.layout.iter()).any(|(old, new)| !std::ptr::eq(old, new))
    }

    /// Remembers the gates, for [`end_walk`](Self::end_walk) to restore.
    pub fn begin_walk(&mut self) {
        self.before_walk = Some(self.layout.clone());
    }

    pub fn end_walk(&mut self) {
        if let Some(layout) = self.before_walk.take() {
            self.layout = layout;
        }
    }

    /// Whether closing it would lose nothing.
    pub fn is_saved(&self) -> bool {
        self.history.is_saved() && !self.earlier_edits.is_unsaved
    }

    /// Whether it differs from what its recipe or its file gave.
    pub fn is_edited(&self) -> bool {
        self.earlier_edits.is_edited || self.history.can_undo()
    }

    /// Whether another seed gives another floor plan. For a map from a file it gives only other
    /// furniture, unless that map was generated and has pinned rooms.
    pub fn is_generated(&self) -> bool {
        self.layout[0].recipe().is_some() && (self.names.map().is_none() || has_pins(&self.layout))
    }

    /// The recipe that gives exactly this dungeon, if one does.
    pub fn pure_recipe(&self) -> Option<&Recipe> {
        self.layout[0].recipe().filter(|_| self.names.map().is_none() && !self.is_edited())
    }

    /// The file that a plain save writes.
    pub fn save_path(&self) -> PathBuf {
        self.names.save_path(&self.stem())
    }

    /// The name of its files, without an extension.
    pub fn stem(&self) -> String {
        self.names.stem().unwrap_or_else(|| match self.layout[0].recipe() {
            Some(_) => match &self.recipe.theme {
                Some(theme) => format!("{}-{}", theme.name(), self.recipe.seed),
                None => format!("{}-{}", self.recipe.generator, self.recipe.seed),
            },
            None => {
                let title = String::from_iter(
                    self.layout[0].title().unwrap_or_default().chars().take(MAX_STEM),
                );
                Some(title.to_kebab_case())
                    .filter(|stem| !stem.is_empty())
                    .unwrap_or("untitled".into())
            }
        })
    }

    /// Starts afresh with the layout that was asked for.
    fn adopt(&mut self, layout: Layout) {
        Pending { names: self.names, warnings: self.warnings, earlier_edits: self.earlier_edits } =
            std::mem::take(&mut self.pending);
        self.layout = layout;
        (self.history, self.open, self.dragged, self.before_walk) = default();
        self.use_layouts_recipe();
    }

    fn use_layouts_recipe(&mut self) {
        if let Some(recipe) = self.layout[0].recipe() {
            self.recipe = recipe.clone();
        }
    }

    fn save(&mut self, path: PathBuf, kit_list: &KitList) -> Result<Notice, Failure> {
        self.names.allow(&path)?;
        output::save(&path, self.layout_to_save(kit_list).to_json_at(&path).as_bytes())?;
        self.commit();
        self.history.mark_saved();
        self.earlier_edits.is_unsaved = false;
        let notice = Notice::saved(&path);
        self.names.note_save(path);
        Ok(notice)
    }
}

pub fn plugin(app: &mut App) {
    app.add_plugins((actions::plugin, pins::plugin))
        .add_systems(Update, (finish_loading.after(DungeonSystems::Animate), name_window))
        .add_observer(show_changes)
        .add_observer(note_new_layout)
        // The old dungeon stays, so its seed and settings come back into the panel.
        .add_observer(|_: On<DungeonFailed>, mut document: ResMut<Document>| {
            document.use_layouts_recipe()
        });
}

fn show_changes(
    changes: On<ShowChanges>,
    document: Res<Document>,
    mut dungeon: Single<&mut Dungeon, With<MainRoot>>,
) {
    if !document.is_outdated {
        dungeon.edit(|shown| {
            *shown = document.layout.clone();
            changes.0.clone()
        });
    }
}

fn note_new_layout(
    ready: On<DungeonReady>,
    root: Single<Entity, With<MainRoot>>,
    mut document: ResMut<Document>,
) {
    document.is_outdated |= ready.new_layout && ready.entity == *root;
}

/// Adopts a new layout once nothing is loading. Until then a newer request may be under way.
fn finish_loading(
    mut commands: Commands,
    root: Single<(&Dungeon, &DungeonStatus, Ref<DungeonKit>), With<MainRoot>>,
    mut document: ResMut<Document>,
    mut is_new_kit: Local<bool>,
) {
    let (dungeon, status, kit) = root.into_inner();
    *is_new_kit |= kit.is_changed();
    if matches!(status, DungeonStatus::Loading { .. }) {
        return;
    }
    let is_new_layout = std::mem::take(&mut document.is_outdated);
    if is_new_layout {
        document.adopt(dungeon.layout().clone());
    }
    if std::mem::take(&mut *is_new_kit) || is_new_layout {
        commands.trigger(Loaded { is_new_layout });
    }
}

fn name_window(document: Res<Document>, mut window: Single<&mut Window>) {
    let title =
        format!("{}{} - Undercroft", document.stem(), if document.is_saved() { "" } else { "*" });
    if window.title != title {
        window.title = title;
    }
}

#[cfg(test)]
mod tests;
