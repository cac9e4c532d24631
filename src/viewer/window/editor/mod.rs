//! The editor: the system parameter through which every tool reads and changes the document.

mod locks;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::Ui;
use undercroft::assembly::Options;
use undercroft::edit::{DirtyRegions, Edit, EditError};
use undercroft::plugin::{Dungeon, DungeonStatus};
use undercroft::{Kit, Layout, Level};

use super::document::{ShowChanges, Transaction};
use super::interface::field::Field;
use super::{Document, LayoutChanged, MainDungeon, MainRoot, Notice, Preview, TaskKind, Tasks};
use crate::viewer::stage::LevelView;
use locks::Locks;

#[derive(Event, Clone)]
pub struct Undo;

#[derive(Event, Clone)]
pub struct Redo;

/// Makes an edit that needs no pointer.
#[derive(Event, Clone)]
pub struct MakeEdit(pub Edit);

/// The map has grown or shrunk in the west or north, which added this offset to every cell's
/// coordinates. The camera and the plan move by as much, so that the floor appears to stand still.
#[derive(Event, Clone)]
pub struct MapShifted(pub IVec2);

pub fn plugin(app: &mut App) {
    app.add_observer(|edit: On<MakeEdit>, mut editor: Editor| _ = editor.edit(edit.0.clone()))
        .add_observer(|_: On<Undo>, mut commands: Commands, mut editor: Editor| {
            commands.trigger(Notice::None);
            editor.change(|document| Ok(document.undo()));
        })
        .add_observer(|_: On<Redo>, mut editor: Editor| {
            _ = editor.change(|document| Ok(document.redo()))
        });
}

#[derive(SystemParam)]
pub struct Editor<'w, 's> {
    commands: Commands<'w, 's>,
    document: ResMut<'w, Document>,
    dungeon: MainDungeon<'w, 's>,
    status: Single<'w, 's, &'static DungeonStatus, With<MainRoot>>,
    previews: Query<'w, 's, &'static Dungeon, With<Preview>>,
    level_view: Res<'w, LevelView>,
    tasks: Res<'w, Tasks>,
    notice: Res<'w, Notice>,
}

impl Editor<'_, '_> {
    pub fn layout(&self) -> &Layout {
        self.document.layout()
    }

    /// The index of the current level.
    pub fn index(&self) -> usize {
        self.level_view.current_in(self.layout())
    }

    pub fn level(&self) -> &Level {
        &self.layout()[self.index()]
    }

    pub fn kit(&self) -> &Kit {
        self.dungeon.kit()
    }

    pub fn options(&self) -> Options {
        self.dungeon.options()
    }

    /// Edits the current level, as one undo step. Returns whether the edit was accepted.
    pub fn edit(&mut self, edit: Edit) -> bool {
        self.edit_on(self.index(), edit)
    }

    pub fn edit_on(&mut self, level: usize, edit: Edit) -> bool {
        self.change(|document| document.edit(edit.on(level)))
    }

    /// Makes all of `edits` or none, as one undo step.
    pub fn edit_all(&mut self, edits: Vec<Edit>) {
        let edits = Vec::from_iter(edits.into_iter().map(|edit| edit.on(self.index())));
        self.commit();
        self.change(|document| document.drag(edits));
        self.document.commit();
    }

    /// Adds `edits` to the pointer's stroke, up to the first that is refused.
    pub fn stroke(&mut self, edits: impl IntoIterator<Item = Edit>) {
        let level = self.index();
        _ = edits.into_iter().all(|edit| {
            self.change(|document| document.apply(Transaction::Stroke, edit.on(level)))
        });
    }

    /// Shows the pointer's drag as these `edits`, which are of the layout as it was before that drag.
    /// If they are refused, its last good step stays, and it is for the tool to say why.
    pub fn drag(&mut self, edits: impl IntoIterator<Item = Edit>) -> Result<(), EditError> {
        let edits = Vec::from_iter(edits.into_iter().map(|edit| edit.on(self.index())));
        match self.document.has_dragged(&edits) {
            Some(outcome) => outcome,
            None if self.is_ready() => self.try_change(|document| document.drag(edits)),
            None => Ok(()),
        }
    }

    /// Shows a field for some text of the current level, which is `now`. Each keystroke is made an
    /// `edit` at once, so that a save never misses one, and a run of typing is one undo step.
    pub fn text(
        &mut self,
        ui: &mut Ui,
        field: Field,
        now: Option<&str>,
        edit: impl FnOnce(String) -> Edit,
    ) {
        let (text, typed) = ui
            .add_enabled_ui(self.is_ready(), |ui| field.show_text(ui, now.unwrap_or_default()))
            .inner;
        if typed.is_changed {
            let edit = edit(text).on(self.index());
            self.change(|document| document.apply(Transaction::Typing(field.id().value()), edit));
        }
    }

    /// Ends the stroke or the drag, which is then one undo step.
    pub fn commit(&mut self) {
        if let Some(why) = self.document.last_refusal() {
            self.tell(Notice::Error(why.to_string()));
        }
        self.document.commit();
    }

    /// Shows a notice about the edit just made, which that edit does not clear.
    pub fn tell(&mut self, notice: Notice) {
        self.commands.trigger(notice);
    }

    /// Takes the stroke or the drag back.
    pub fn cancel(&mut self) {
        self.change(|document| Ok(document.cancel()));
    }

    /// Whether edits are accepted. One to a layout that is about to be replaced would be lost
    /// without a question, and one behind a preview would not be seen.
    pub fn is_ready(&self) -> bool {
        !matches!(*self.status, DungeonStatus::Loading { .. })
            && !self.tasks.is_running(TaskKind::Open)
            && !self.tasks.is_running(TaskKind::Reroll)
            && self.previews.is_empty()
    }

    /// Changes the document, updates the screen, and tells the user of an error or a lost key.
    /// Returns whether the change was accepted.
    pub fn change(
        &mut self,
        change: impl FnOnce(&mut Document) -> Result<DirtyRegions, EditError>,
    ) -> bool {
        let outcome = self.is_ready().then(|| self.try_change(change));
        if let Some(Err(error)) = outcome {
            self.commands.trigger(Notice::Error(error.to_string()));
        }
        outcome == Some(Ok(()))
    }

    fn try_change(
        &mut self,
        change: impl FnOnce(&mut Document) -> Result<DirtyRegions, EditError>,
    ) -> Result<(), EditError> {
        let (before, locks) = (self.document.history().origin(), Locks::of(self.layout()));
        let dirty = change(&mut self.document)?;
        self.commands.trigger(ShowChanges(dirty));
        match locks.lost_in(self.layout()) {
            Some(warning) => self.commands.trigger(Notice::Warning(warning)),
            None if matches!(*self.notice, Notice::Warning(_)) => {}
            None => self.commands.trigger(Notice::None),
        }
        let after = self.document.history().origin();
        if after != before {
            self.commands.trigger(MapShifted(IVec2::new(after.x - before.x, after.y - before.y)));
        }
        self.commands.trigger(LayoutChanged);
        Ok(())
    }
}
