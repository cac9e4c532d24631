//! The kit workshop: see every model of a kit's folder, choose and adjust its pieces, and save the
//! manifest.

mod bench;
pub mod gallery;
mod piece;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use undercroft::Kit;
use undercroft::kit::{Draft, KitError};

use super::errand::{Errand, Errands};
use super::kits::Shelf;
use super::notice::Notice;
use super::pointer::Pointer;
use super::{MainDungeon, Step};
use crate::program::Failure;
use crate::program::room_kits::is_built_in;
use crate::viewer::platform;
use bench::Bench;
use gallery::Gallery;

/// Saves the manifest of each kit that has unsaved changes.
#[derive(Event, Clone)]
pub struct SaveManifests;

#[derive(Resource, Default)]
pub struct Workshop {
    /// The kits that have been taken in, by their paths on the shelf.
    benches: BTreeMap<PathBuf, Bench>,
    /// Present while it is open.
    gallery: Option<Gallery>,
}

impl Workshop {
    /// The work that reads a kit's files again, if that kit has been taken in.
    pub fn reloader(&self, kit: &Path) -> Option<impl FnOnce() -> Result<Kit, KitError> + use<>> {
        Some(self.benches.get(kit)?.reloader())
    }

    /// The manifests that have changes to save.
    pub fn unsaved(&self) -> impl Iterator<Item = PathBuf> {
        self.benches.values().filter(|bench| !bench.is_saved).map(|bench| bench.manifest.clone())
    }

    /// What those manifests would hold.
    pub fn unsaved_texts(&self) -> impl Iterator<Item = String> {
        self.benches.values().filter(|bench| !bench.is_saved).map(Bench::to_toml)
    }

    /// Whether the gallery is open, in which case all typing is for it.
    pub fn has_keyboard(&self) -> bool {
        self.gallery.is_some()
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Workshop>()
        .add_systems(Update, (choose_clicked, apply_changes).chain().in_set(Step::Act))
        .add_observer(save);
}

fn choose_clicked(
    pointer: Res<Pointer>,
    dungeon: MainDungeon,
    shelf: Res<Shelf>,
    mut workshop: ResMut<Workshop>,
) {
    if let Some(placed) = pointer.piece.filter(|_| pointer.clicked)
        && let Some(bench) = workshop.benches.get_mut(&shelf.current)
    {
        bench.choose(dungeon.kit().piece(placed.piece));
    }
}

fn apply_changes(
    mut workshop: ResMut<Workshop>,
    mut shelf: ResMut<Shelf>,
    mut errands: ResMut<Errands>,
    mut notice: ResMut<Notice>,
) {
    let kit = shelf.current.clone();
    if let Some(bench) = workshop.benches.get_mut(&kit).filter(|_| !errands.is_running(Errand::Kit))
        && let Some(work) = bench.next_work()
    {
        notice.forget_error();
        shelf.load(kit, &mut errands, work);
    }
}

fn save(_: On<SaveManifests>, mut commands: Commands, mut workshop: ResMut<Workshop>) {
    for bench in workshop.benches.values_mut().filter(|bench| !bench.is_saved) {
        commands.trigger(match bench.save() {
            Ok(()) => Notice::Done(format!("Saved {}", platform::whereabouts(&bench.manifest))),
            Err(failure) => failure.into(),
        });
    }
}

fn take_in(kit: PathBuf, errands: &mut Errands) {
    let path = kit.clone();
    let open = move || Draft::open(path).map(Bench::new);
    errands.start(Errand::Workshop, open, move |bench, world| match bench {
        Ok(bench) => {
            let mut workshop = world.resource_mut::<Workshop>();
            workshop.benches.insert(kit, bench);
            workshop.gallery = Some(Gallery::default());
        }
        Err(error) => world.trigger(Notice::from(Failure::from(error))),
    });
}

pub fn section(
    InMut(ui): InMut<Ui>,
    mut commands: Commands,
    workshop: ResMut<Workshop>,
    shelf: Res<Shelf>,
    mut errands: ResMut<Errands>,
) {
    let Workshop { benches, gallery } = workshop.into_inner();
    let Some(bench) = benches.get_mut(&shelf.current) else {
        if is_built_in(&shelf.current) {
            ui.small("A built-in kit cannot be changed. Add your own with +, or drop its folder on the window.");
        } else if ui.button("Edit this kit").clicked() {
            take_in(shelf.current.clone(), &mut errands);
        }
        return;
    };
    ui.horizontal(|ui| {
        let models = format!("All {} models…", bench.cards.len());
        if ui.selectable_label(gallery.is_some(), models).clicked() {
            *gallery = gallery.is_none().then(Gallery::default);
        }
        if ui.button(if bench.is_saved { "Save kit.toml" } else { "Save kit.toml *" }).clicked() {
            bench.is_saved = false;
            commands.trigger(SaveManifests);
        }
    });
    if ui.add_enabled_ui(bench.is_ready(), |ui| piece::controls(ui, bench)).inner {
        *gallery = Some(Gallery::default());
    }
}
