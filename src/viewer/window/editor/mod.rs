//! The editor: the system parameter through which every tool reads and changes the document.

mod locks;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use undercroft::assembly::Options;
use undercroft::edit::{DirtyRegions, Edit, EditError};
use undercroft::plugin::{Dungeon, DungeonStatus};
use undercroft::{Kit, Layout, Level};

use super::document::ShowChanges;
use super::paint::MapShifted;
use super::{Document, LayoutChanged, MainDungeon, MainRoot, Notice, Preview, TaskKind, Tasks};
use crate::viewer::stage::LevelView;
use locks::Locks;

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

    /// Edits the current level, as one undo step.
    pub fn edit(&mut self, edit: Edit) {
        self.edit_on(self.index(), edit);
    }

    pub fn edit_on(&mut self, level: usize, edit: Edit) {
        self.change(|document| document.edit(edit.on(level)));
    }

    /// Starts a transaction. It ends with [`commit`](Self::commit), or with the next other change.
    pub fn begin(&mut self) {
        self.document.begin();
    }

    /// Adds edits of one level to the transaction, up to the first that is refused.
    pub fn apply(&mut self, level: usize, edits: impl IntoIterator<Item = Edit>) {
        for edit in edits {
            if !self.change(|document| document.apply(edit.on(level))) {
                break;
            }
        }
    }

    pub fn commit(&mut self) {
        self.document.commit();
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
        if !self.is_ready() {
            return false;
        }
        let (before, locks) = (self.document.history().origin(), Locks::of(self.layout()));
        match change(&mut self.document) {
            Ok(dirty) => self.commands.trigger(ShowChanges(dirty)),
            Err(error) => {
                self.commands.trigger(Notice::Error(error.to_string()));
                return false;
            }
        }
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
        true
    }
}
