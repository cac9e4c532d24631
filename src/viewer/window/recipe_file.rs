//! Hot reload of a recipe: generates the dungeon again when the recipe's file is saved.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use undercroft::Recipe;

use super::idle::Signal;
use super::{Document, DocumentAction, Notice, Step, Waker};
use crate::program::source::read_recipe;
use crate::viewer::platform::{self, Watcher};

/// The recipe file that is open, if any. Replace it to watch another, or none.
#[derive(Resource, Default)]
pub struct RecipeFile {
    path: Option<PathBuf>,
    /// The recipe as it was last read.
    read: Option<Recipe>,
    watcher: Option<Watcher>,
    was_saved: Signal,
}

impl RecipeFile {
    pub fn at(path: Option<PathBuf>) -> Self {
        Self { read: path.as_ref().and_then(|path| read_recipe(path).ok()), path, ..default() }
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }
}

pub fn plugin(app: &mut App) {
    let follow = follow.run_if(resource_changed::<RecipeFile>);
    app.add_systems(Update, (follow, reload).chain().in_set(Step::Act));
}

fn follow(mut commands: Commands, mut file: ResMut<RecipeFile>, waker: Res<Waker>) {
    let Some(path) = file.path.as_ref().filter(|_| file.watcher.is_none()) else { return };
    match platform::watch(path, None, file.was_saved.sender(&waker)) {
        Ok(watcher) => file.watcher = Some(watcher),
        Err(failure) => commands.trigger(Notice::Error(format!(
            "This recipe will not reload by itself ({}). Open it again to reload it.",
            failure.message()
        ))),
    }
}

/// A recipe that is broken leaves the dungeon as it is.
fn reload(mut commands: Commands, mut file: ResMut<RecipeFile>, document: Res<Document>) {
    let Some(path) = file.path().filter(|_| file.was_saved.take()) else {
        return;
    };
    match read_recipe(path) {
        Ok(new) => {
            let old = file.read.replace(new.clone()).unwrap_or_default();
            commands.trigger(Notice::None);
            let recipe = with_changes(new, &old, &document.recipe);
            if recipe != document.recipe {
                commands.trigger(DocumentAction::Generate(recipe));
            }
        }
        Err(failure) => commands.trigger(Notice::from(failure)),
    }
}

/// A three-way merge: `new`, but with the seed, size and settings of `now` wherever the file has not
/// changed since `old`. Those may have come from flags, or from the panel.
fn with_changes(mut new: Recipe, old: &Recipe, now: &Recipe) -> Recipe {
    if new.seed == old.seed {
        new.seed = now.seed;
    }
    if new.theme == old.theme && new.generator == now.generator {
        new.theme.clone_from(&now.theme);
    }
    if [old.generator, now.generator] == [new.generator; 2] {
        if (new.width, new.height) == (old.width, old.height) {
            (new.width, new.height) = (now.width, now.height);
        }
        for &setting in new.generator.settings() {
            if new.get(setting) == old.get(setting) {
                // The value comes from a recipe of the same generator, which took it.
                _ = new.set(setting, now.get(setting));
            }
        }
    }
    new
}
