//! Hot reload of a kit: loads it again when its manifest, a model or a texture is saved.

use std::path::PathBuf;

use bevy::prelude::*;
use undercroft::kit::Location;

use super::idle::Signal;
use super::kits::UseKit;
use super::{KitList, Notice, Step, TaskKind, Tasks, Waker};
use crate::viewer::platform::{self, HAS_DISK, Watcher};

#[derive(Resource, Default)]
struct Watch {
    /// The kit, and where its files were when it was last looked for.
    kit: PathBuf,
    location: Option<Location>,
    watcher: Option<Watcher>,
    was_saved: Signal,
}

pub fn plugin(app: &mut App) {
    let watch_kit = watch_kit.run_if(resource_changed::<KitList>);
    app.init_resource::<Watch>().add_systems(Update, (reload, watch_kit).chain().in_set(Step::Act));
}

fn reload(mut commands: Commands, watch: Res<Watch>) {
    if watch.was_saved.take() {
        commands.trigger(UseKit(watch.kit.clone()));
    }
}

/// Watches the kit that was last asked for. A saved manifest may have moved its root.
fn watch_kit(
    kit_list: Res<KitList>,
    watch: Res<Watch>,
    mut tasks: ResMut<Tasks>,
    waker: Res<Waker>,
) {
    if !HAS_DISK {
        return;
    }
    let (kit, old) = (kit_list.wanted.clone(), (watch.kit.clone(), watch.location.clone()));
    let on_save = watch.was_saved.sender(&waker);
    // Finding the location may read the directory of a large zip file.
    let work = move || {
        // While the manifest is invalid the old watcher stays, and notices when it is fixed.
        let new =
            Location::of(&kit).ok().map(|location| (kit, location)).filter(|new| *new != old)?;
        let start = |files: &Location| platform::watch(&files.manifest, Some(&files.root), on_save);
        Some((new.1.as_ref().map(start).transpose(), new))
    };
    tasks.start(TaskKind::Watch, work, |found, world| {
        let Some((watcher, (kit, location))) = found else { return };
        let watcher = watcher.unwrap_or_else(|failure| {
            world.trigger(Notice::Error(format!(
                "This kit will not reload by itself ({}). Click its name to reload it.",
                failure.message()
            )));
            None
        });
        let mut watch = world.resource_mut::<Watch>();
        (watch.kit, watch.location, watch.watcher) = (kit, location, watcher);
    });
}
