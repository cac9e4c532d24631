//! Generating again when the recipe's file is saved.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bevy::prelude::*;
use undercroft::Recipe;

use super::Step;
use super::document::{Document, Leave};
use super::idle::Waker;
use super::notice::Notice;
use crate::program::source::read_recipe;
use crate::viewer::platform::{self, Watcher};

/// The recipe file that is open, if any. Replace it to watch another, or none.
#[derive(Resource, Default)]
pub struct RecipeFile {
    path: Option<PathBuf>,
    /// What it held when it was last read.
    read: Option<Recipe>,
    watcher: Option<Watcher>,
    was_saved: Arc<AtomicBool>,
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
    let (was_saved, waker) = (file.was_saved.clone(), waker.clone());
    let on_save = move || {
        was_saved.store(true, Ordering::Relaxed);
        waker.wake();
    };
    match platform::watch(path, None, on_save) {
        Ok(watcher) => file.watcher = Some(watcher),
        Err(failure) => commands.trigger(Notice::Error(format!(
            "This recipe will not reload by itself ({}). Open it again to reload it.",
            failure.message()
        ))),
    }
}

/// A recipe that is broken leaves the dungeon as it is.
fn reload(mut commands: Commands, mut file: ResMut<RecipeFile>, document: Res<Document>) {
    let Some(path) = file.path().filter(|_| file.was_saved.swap(false, Ordering::Relaxed)) else {
        return;
    };
    match read_recipe(path) {
        Ok(new) => {
            let old = file.read.replace(new.clone()).unwrap_or_default();
            commands.trigger(Notice::None);
            let recipe = with_changes(new, &old, &document.recipe);
            if recipe != document.recipe {
                commands.trigger(Leave::Generate(recipe));
            }
        }
        Err(failure) => commands.trigger(Notice::from(failure)),
    }
}

/// `new`, but with the seed, the size and the settings of `now` wherever it is the same as `old`.
/// Those may have come from flags, or from the panel.
fn with_changes(mut new: Recipe, old: &Recipe, now: &Recipe) -> Recipe {
    if new.seed == old.seed {
        new.seed = now.seed;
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
