//! The dungeon that the tools work on, and the one way by which they change it.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use undercroft::edit::{Disturbed, Edit, EditError, History, LevelsEdit};
use undercroft::plugin::{Dungeon, DungeonStack, DungeonStatus};
use undercroft::{Layout, Level};

use super::MapShifted;
use super::locks::Locks;
use crate::viewer::stage::Storeys;
use crate::viewer::window::WorkingShown;
use crate::viewer::window::document::Document;
use crate::viewer::window::errand::{Errand, Errands};
use crate::viewer::window::notice::Notice;
use crate::viewer::window::survey::LayoutChanged;

/// The working dungeon while it is on screen, and its history.
#[derive(SystemParam)]
pub struct Easel<'w, 's> {
    commands: Commands<'w, 's>,
    whole: Single<'w, 's, (&'static mut DungeonStack, &'static DungeonStatus)>,
    working: Single<'w, 's, Entity, WorkingShown>,
    dungeons: Query<'w, 's, &'static mut Dungeon>,
    storeys: Res<'w, Storeys>,
    document: ResMut<'w, Document>,
    errands: Res<'w, Errands>,
    notice: Res<'w, Notice>,
}

impl Easel<'_, '_> {
    pub fn level(&self) -> usize {
        self.storeys.current
    }

    pub fn dungeon(&self) -> Option<&Dungeon> {
        self.dungeons.get(*self.working).ok()
    }

    pub fn layout(&self) -> Option<&Level> {
        Some(self.dungeon()?.layout())
    }

    pub fn levels(&self) -> Option<Layout> {
        self.whole.0.levels(&self.dungeons.as_readonly())
    }

    /// Makes an edit of the current level.
    pub fn edit(&mut self, edit: Edit) {
        self.apply(LevelsEdit::On(self.level(), edit));
    }

    /// Makes several edits of the current level, as one step of undo.
    pub fn edit_as_one(&mut self, edits: Vec<Edit>) {
        let level = self.level();
        let mut edits = edits.into_iter().map(|edit| LevelsEdit::On(level, edit));
        let Some(first) = edits.next() else { return };
        self.change(|history, levels| {
            let mut disturbed = history.apply(levels, first)?;
            for edit in edits {
                disturbed.extend(history.extend(levels, edit).unwrap_or_default());
            }
            Ok(disturbed)
        });
    }

    pub fn apply(&mut self, edit: LevelsEdit) {
        self.change(|history, levels| history.apply(levels, edit));
    }

    /// An edit to a layout that is about to be replaced would be lost without a question, so none
    /// is made until this holds.
    pub fn is_ready(&self) -> bool {
        !matches!(self.whole.1, DungeonStatus::Loading { .. })
            && ![Errand::Open, Errand::Reroll].into_iter().any(|it| self.errands.is_running(it))
    }

    pub fn change(
        &mut self,
        change: impl FnOnce(&mut History, &mut Layout) -> Result<Disturbed, EditError>,
    ) {
        if !self.is_ready() {
            return;
        }
        let (Document { history, recipe, .. }, commands) =
            (&mut *self.document, &mut self.commands);
        let before = history.origin();
        self.whole.0.edit(&mut self.dungeons, |levels| {
            let (old, locks) = (levels.recipe().cloned(), Locks::of(levels));
            let result = change(history, levels);
            // A reroll round pinned rooms is a step like any other.
            if let Some(new) = levels.recipe().filter(|&new| Some(new) != old.as_ref()) {
                *recipe = new.clone();
            }
            let refusal = result.as_ref().err().map(|error| Notice::Error(error.to_string()));
            match refusal.or_else(|| locks.lost_in(levels).map(Notice::Warning)) {
                Some(notice) => commands.trigger(notice),
                None if matches!(*self.notice, Notice::Warning(_)) => {}
                None => commands.trigger(Notice::None),
            }
            result.unwrap_or_default()
        });
        let after = history.origin();
        if after != before {
            commands.trigger(MapShifted(IVec2::new(after.x - before.x, after.y - before.y)));
        }
        commands.trigger(LayoutChanged);
    }
}
