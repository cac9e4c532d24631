//! Giving the kit on screen the room kits that the dungeon asks for.

use bevy::prelude::*;
use undercroft::plugin::{DungeonKit, DungeonStatus};

use super::errand::{Errand, Errands};
use super::kits::Shelf;
use super::notice::Notice;
use super::survey::Revision;
use super::{MainDungeon, MainRoot, Step};
use crate::program::Failure;
use crate::program::room_kits::{RoomKit, not_found};

#[derive(Resource)]
pub struct RoomKits {
    /// Those of the command line. Every kit on the shelf is on offer too.
    given: Vec<RoomKit>,
    /// The names that could not be had, which the user has been told of.
    refused: Vec<String>,
}

impl RoomKits {
    pub fn new(given: Vec<RoomKit>) -> Self {
        Self { given, refused: Vec::new() }
    }

    pub fn on_offer(&self, shelf: &Shelf) -> Vec<RoomKit> {
        self.given
            .iter()
            .cloned()
            .chain(shelf.kits().iter().map(|path| RoomKit::at(path)))
            .collect()
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, load_missing.after(Step::Act));
}

fn load_missing(
    mut commands: Commands,
    dungeon: MainDungeon,
    status: Single<(&DungeonStatus, Ref<DungeonKit>), With<MainRoot>>,
    (shelf, revision): (Res<Shelf>, Res<Revision>),
    mut kits: ResMut<RoomKits>,
    mut errands: ResMut<Errands>,
    mut seen: Local<u64>,
) {
    if shelf.is_changed() {
        // A kit that was missing or broken may be on the shelf now.
        kits.refused.clear();
    }
    let is_busy = [Errand::Kit, Errand::RoomKit].into_iter().any(|it| errands.is_running(it));
    if is_busy
        || status.1.is_changed()
        || matches!(status.0, DungeonStatus::Loading { .. })
        || *seen == revision.0
    {
        return;
    }
    *seen = revision.0;
    let mut wanted = Vec::new();
    for name in dungeon.kit().missing_room_kits(dungeon.layout()) {
        match RoomKit::find(&name, &kits.on_offer(&shelf)) {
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
    let (kit, names) =
        (dungeon.kit().clone(), Vec::from_iter(wanted.iter().map(|it| it.name.clone())));
    let work = move || wanted.iter().try_fold(kit, |kit, other| other.add_to(&kit));
    errands.start(Errand::RoomKit, work, |kit, world| match kit {
        Ok(kit) => world
            .query::<&mut DungeonKit>()
            .iter_mut(world)
            .for_each(|mut it| *it = kit.clone().into()),
        Err(error) => {
            world.resource_mut::<RoomKits>().refused.extend(names);
            world.trigger(Notice::from(Failure::from(error)));
        }
    });
}
