//! Reloading a kit when its manifest, a model or a texture is saved.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bevy::prelude::*;
use undercroft::kit::Location;

use super::Step;
use super::errand::{Errand, Errands};
use super::idle::Waker;
use super::kits::{Shelf, UseKit};
use super::notice::Notice;
use crate::viewer::platform::{self, Watcher};

#[derive(Resource, Default)]
struct Watch {
    /// The kit, and where its files were when it was last looked for.
    kit: PathBuf,
    location: Option<Location>,
    watcher: Option<Watcher>,
    was_saved: Arc<AtomicBool>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Watch>().add_systems(
        Update,
        (reload, follow_shelf.run_if(resource_changed::<Shelf>)).chain().in_set(Step::Act),
    );
}

fn reload(mut commands: Commands, watch: Res<Watch>) {
    if watch.was_saved.swap(false, Ordering::Relaxed) {
        commands.trigger(UseKit(watch.kit.clone()));
    }
}

/// Watches the kit that was last asked for. A saved manifest may have moved its root.
fn follow_shelf(
    shelf: Res<Shelf>,
    mut watch: ResMut<Watch>,
    mut errands: ResMut<Errands>,
    waker: Res<Waker>,
) {
    // While a manifest is broken the last watch stays, and sees it mended.
    let Ok(location) = Location::of(&shelf.wanted) else { return };
    if (&watch.kit, &watch.location) == (&shelf.wanted, &location) {
        return;
    }
    *watch = Watch { kit: shelf.wanted.clone(), location: location.clone(), ..default() };
    let Some(location) = location else { return errands.cancel(Errand::Watch) };
    let (was_saved, waker) = (watch.was_saved.clone(), waker.clone());
    let on_save = move || {
        was_saved.store(true, Ordering::Relaxed);
        waker.wake();
    };
    errands.start(
        Errand::Watch,
        move || platform::watch(&location.manifest, Some(&location.root), on_save),
        |watcher, world| match watcher {
            Ok(watcher) => world.resource_mut::<Watch>().watcher = Some(watcher),
            Err(failure) => world.trigger(Notice::Error(format!(
                "This kit will not reload by itself ({}). Click its name to reload it.",
                failure.message()
            ))),
        },
    );
}
