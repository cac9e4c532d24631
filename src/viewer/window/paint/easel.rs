//! The dungeon that the tools work on, and the one way by which they change it.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use undercroft::edit::{Disturbed, Edit, EditError, LevelsEdit, LevelsHistory};
use undercroft::plugin::{Dungeon, DungeonStack, DungeonStatus};
use undercroft::{Layout, Levels};

use super::MapShifted;
use crate::viewer::stage::Storeys;
use crate::viewer::window::WorkingShown;
use crate::viewer::window::document::Document;
use crate::viewer::window::errand::{Errand, Errands};
use crate::viewer::window::notice::Notice;
use crate::viewer::window::survey::LayoutChanged;

/// The working dungeon while it is on screen, and its history.
#[derive(SystemParam)]
pub(super) struct Easel<'w, 's> {
    commands: Commands<'w, 's>,
    whole: Single<'w, 's, (&'static mut DungeonStack, &'static DungeonStatus)>,
    working: Single<'w, 's, Entity, WorkingShown>,
    dungeons: Query<'w, 's, &'static mut Dungeon>,
    storeys: Res<'w, Storeys>,
    document: ResMut<'w, Document>,
    errands: Res<'w, Errands>,
}

impl Easel<'_, '_> {
    pub fn level(&self) -> usize {
        self.storeys.current
    }

    pub fn layout(&self) -> Option<&Layout> {
        Some(self.dungeons.get(*self.working).ok()?.layout())
    }

    /// Makes an edit of the current level.
    pub fn edit(&mut self, edit: Edit) {
        self.apply(LevelsEdit::On(self.level(), edit));
    }

    pub fn apply(&mut self, edit: LevelsEdit) {
        self.change(|history, levels| history.apply(levels, edit));
    }

    pub fn change(
        &mut self,
        change: impl FnOnce(&mut LevelsHistory, &mut Levels) -> Result<Disturbed, EditError>,
    ) {
        // An edit to a layout that is about to be replaced would be lost without a question.
        if matches!(self.whole.1, DungeonStatus::Loading { .. })
            || self.errands.is_running(Errand::Open)
        {
            return;
        }
        let (history, commands) = (&mut self.document.history, &mut self.commands);
        let before = history.origin();
        self.whole.0.edit(&mut self.dungeons, |levels| {
            let result = change(history, levels);
            let refusal = result.as_ref().err().map(|error| Notice::Error(error.to_string()));
            commands.trigger(refusal.unwrap_or(Notice::None));
            result.unwrap_or_default()
        });
        let after = history.origin();
        if after != before {
            commands.trigger(MapShifted(IVec2::new(after.x - before.x, after.y - before.y)));
        }
        commands.trigger(LayoutChanged);
    }
}
