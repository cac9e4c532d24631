//! Loads the kits that individual rooms ask for, and adds them to the kit on screen.

use bevy::prelude::*;
use undercroft::plugin::{DungeonKit, DungeonStatus};

use super::kits::put_on_screen;
use super::{KitList, MainDungeon, MainRoot, Notice, Revision, Step, TaskKind, Tasks};
use crate::program::Failure;
use crate::program::room_kits::{RoomKit, not_found};

#[derive(Resource)]
pub struct RoomKits {
    /// From the command line. Every kit in the kit list is available too.
    given: Vec<RoomKit>,
    /// The names that failed to load, and have been reported.
    refused: Vec<String>,
}

impl RoomKits {
    pub fn new(given: Vec<RoomKit>) -> Self {
        Self { given, refused: Vec::new() }
    }

    pub fn available(&self, kit_list: &KitList) -> Vec<RoomKit> {
        let listed = kit_list.kits().iter().map(|path| RoomKit::at(path));
        self.given.iter().cloned().chain(listed).collect()
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, load_missing.after(Step::Act));
}

fn load_missing(
    mut commands: Commands,
    dungeon: MainDungeon,
    status: Single<(&DungeonStatus, Ref<DungeonKit>), With<MainRoot>>,
    (kit_list, revision): (Res<KitList>, Res<Revision>),
    mut kits: ResMut<RoomKits>,
    mut tasks: ResMut<Tasks>,
    mut seen: Local<u64>,
) {
    if kit_list.is_changed() {
        // A kit that was missing or broken may be in the list now.
        kits.refused.clear();
    }
    let is_busy = tasks.is_running(TaskKind::Kit) || tasks.is_running(TaskKind::RoomKit);
    let is_loading = status.1.is_changed() || matches!(status.0, DungeonStatus::Loading { .. });
    if is_busy || is_loading || *seen == revision.0 {
        return;
    }
    *seen = revision.0;
    let mut wanted = Vec::new();
    for name in dungeon.kit().missing_room_kits(dungeon.layout()) {
        match RoomKit::find(&name, &kits.available(&kit_list)) {
            _ if kits.refused.contains(&name) => {}
            Some(found) => wanted.push(found),
            None => {
                commands.trigger(Notice::Error(not_found(&name)));
                kits.refused.push(name);
            }
        }
    }
    if wanted.is_empty() {
        return;
    }
    let names = Vec::from_iter(wanted.iter().map(|kit| kit.name.clone()));
    let kit = dungeon.kit().clone();
    let work = move || wanted.iter().try_fold(kit, |kit, other| other.add_to(&kit));
    tasks.start(TaskKind::RoomKit, work, |kit, world| match kit {
        Ok(kit) => put_on_screen(kit, world),
        Err(error) => {
            world.resource_mut::<RoomKits>().refused.extend(names);
            world.trigger(Notice::from(Failure::from(error)));
        }
    });
}
