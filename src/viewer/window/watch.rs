//! Reloading a kit when its manifest, a model or a texture is saved.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use bevy::prelude::*;
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use undercroft::kit::Location;

use super::Step;
use super::errand::{Errand, Errands};
use super::idle::Waker;
use super::kits::{Shelf, UseKit};
use super::notice::Notice;
use crate::program::Failure;

/// One save is several writes. It is over when none has come for this long.
const QUIET: Duration = Duration::from_millis(100);
const EXTENSIONS: [&str; 7] = ["toml", "glb", "gltf", "bin", "png", "jpg", "jpeg"];

#[derive(Resource, Default)]
struct Watch {
    /// The kit, and where its files were when it was last looked for.
    kit: PathBuf,
    location: Option<Location>,
    watcher: Option<RecommendedWatcher>,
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
        move || start(&location, on_save),
        |watcher, world| match watcher {
            Ok(watcher) => world.resource_mut::<Watch>().watcher = Some(watcher),
            Err(failure) => world.trigger(Notice::Error(format!(
                "This kit will not reload by itself ({}). Click its name to reload it.",
                failure.message()
            ))),
        },
    );
}

/// Calls `on_save` after each save, until the watcher is dropped.
fn start(
    location: &Location,
    on_save: impl Fn() + Send + 'static,
) -> Result<RecommendedWatcher, Failure> {
    let mut watcher = watcher(is_kit_file, on_save)?;
    // Editors save by replacing a file, so it is the manifest's folder that is watched.
    let root = location.root.canonicalize()?;
    let home = std::path::absolute(&location.manifest)?.with_file_name("").canonicalize()?;
    if !home.starts_with(&root) {
        watcher.watch(&home, RecursiveMode::NonRecursive)?;
    }
    watcher.watch(&root, RecursiveMode::Recursive)?;
    Ok(watcher)
}

/// One that calls `on_save` after each save of a file that `matters`, once it is told where to watch.
pub fn watcher(
    matters: impl Fn(&Path) -> bool + Send + 'static,
    on_save: impl Fn() + Send + 'static,
) -> notify::Result<RecommendedWatcher> {
    let (sender, writes) = mpsc::channel();
    std::thread::spawn(move || report_saves(&writes, on_save));
    notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        // Loading reads the files, and that is reported too.
        let is_write = |event: &notify::Event| !matches!(event.kind, EventKind::Access(_));
        if event.is_ok_and(|event| is_write(&event) && event.paths.iter().any(|it| matters(it))) {
            _ = sender.send(());
        }
    })
}

fn report_saves(writes: &Receiver<()>, on_save: impl Fn()) {
    while writes.recv().is_ok() {
        while writes.recv_timeout(QUIET).is_ok() {}
        on_save();
    }
}

fn is_kit_file(path: &Path) -> bool {
    path.extension().is_some_and(|it| EXTENSIONS.iter().any(|known| it.eq_ignore_ascii_case(known)))
}
