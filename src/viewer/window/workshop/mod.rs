//! The kit workshop: see every model of a kit's folder, choose and adjust its pieces, and save the
//! manifest.

pub mod chooser;
mod draft;
pub mod gallery;
mod piece;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use undercroft::Kit;
use undercroft::kit::{Draft, KitError, ModelId, Slot};

use super::{KitList, MainDungeon, Notice, Pointer, Step, TaskKind, Tasks, on_click};
use crate::program::room_kits::is_built_in;

use draft::KitDraft;
use gallery::Gallery;

/// What a picture is of.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Model(ModelId),
    Chosen(Slot),
    Alternative(Slot, Vec<ModelId>),
}

type Thumbnails = super::interface::thumbnails::Thumbnails<Subject>;

/// Saves the manifest of each kit that has unsaved changes.
#[derive(Event, Clone)]
pub struct SaveManifests;

#[derive(Resource, Default)]
pub struct Workshop {
    /// The user's own kits, by their paths in the kit list.
    drafts: BTreeMap<PathBuf, KitDraft>,
    /// Present while the gallery is open.
    gallery: Option<Gallery>,
}

impl Workshop {
    /// A task that reads a kit's files again, if that kit has been opened.
    pub fn reloader(&self, kit: &Path) -> Option<impl FnOnce() -> Result<Kit, KitError> + use<>> {
        Some(self.drafts.get(kit)?.reloader())
    }

    /// The manifests that have changes to save.
    pub fn unsaved(&self) -> impl Iterator<Item = PathBuf> {
        self.drafts.values().filter(|edited| !edited.is_saved).map(|edited| edited.manifest.clone())
    }

    /// The text of those manifests.
    pub fn unsaved_texts(&self) -> impl Iterator<Item = String> {
        self.drafts.values().filter(|edited| !edited.is_saved).map(KitDraft::to_toml)
    }

    /// Whether the gallery is open, in which case all typing is for it.
    pub fn has_keyboard(&self) -> bool {
        self.gallery.is_some()
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Workshop>()
        .add_systems(Startup, open_first)
        .add_systems(Update, (choose_clicked, apply_changes).chain().in_set(Step::Act))
        .add_observer(save);
}

fn choose_clicked(
    pointer: Res<Pointer>,
    dungeon: MainDungeon,
    kit_list: Res<KitList>,
    mut workshop: ResMut<Workshop>,
) {
    if let Some(placed) = pointer.piece.filter(|_| pointer.clicked)
        && let Some(edited) = workshop.drafts.get_mut(&kit_list.current)
    {
        edited.choose(dungeon.kit().piece(placed.piece));
    }
}

fn apply_changes(
    mut commands: Commands,
    mut workshop: ResMut<Workshop>,
    mut kit_list: ResMut<KitList>,
    mut tasks: ResMut<Tasks>,
    mut notice: ResMut<Notice>,
) {
    let kit = kit_list.current.clone();
    let Some(edited) = workshop.drafts.get_mut(&kit) else { return };
    if !tasks.is_running(TaskKind::Kit)
        && let Some(work) = edited.next_task()
    {
        notice.forget_error();
        kit_list.load(kit, &mut tasks, work);
    }
    if let Some(notice) = edited.notice.take() {
        commands.trigger(notice);
    }
}

fn save(_: On<SaveManifests>, mut commands: Commands, mut workshop: ResMut<Workshop>) {
    for edited in workshop.drafts.values_mut().filter(|edited| !edited.is_saved) {
        commands.trigger(match edited.save() {
            Ok(()) => Notice::saved(&edited.manifest),
            Err(failure) => failure.into(),
        });
    }
}

/// Loads one of the user's kits with all its models, and puts it on screen.
pub fn open(kit: PathBuf, kit_list: &mut KitList, tasks: &mut Tasks) {
    kit_list.wanted = kit.clone();
    let path = kit.clone();
    let open = move || Draft::open(path).map(KitDraft::new);
    tasks.try_start(TaskKind::Kit, open, move |edited, world| {
        let loaded = edited.kit.clone();
        world.resource_mut::<Workshop>().drafts.insert(kit.clone(), edited);
        world.resource_scope(|world, mut tasks: Mut<Tasks>| {
            world.resource_mut::<KitList>().load(kit, &mut tasks, move || Ok(loaded));
        });
    });
}

/// The kit that the window opens with is on screen already.
fn open_first(kit_list: Res<KitList>, mut tasks: ResMut<Tasks>) {
    let (kit, path) = (kit_list.current.clone(), kit_list.current.clone());
    if !is_built_in(&kit) {
        let open = move || Draft::open(path).map(KitDraft::new);
        tasks.try_start(TaskKind::Workshop, open, move |edited, world| {
            world.resource_mut::<Workshop>().drafts.entry(kit).or_insert(edited);
        });
    }
}

pub fn section(
    InMut(ui): InMut<Ui>,
    mut commands: Commands,
    workshop: ResMut<Workshop>,
    kit_list: Res<KitList>,
) {
    let Workshop { drafts, gallery } = workshop.into_inner();
    let Some(edited) = drafts.get_mut(&kit_list.current) else {
        if is_built_in(&kit_list.current) {
            ui.small("A built-in kit cannot be changed. Add your own with +, or drop its folder on the window.");
        }
        return;
    };
    ui.horizontal(|ui| {
        let models = format!("All {} models…", edited.cards.len());
        if ui.selectable_label(gallery.is_some(), models).clicked() {
            *gallery = gallery.is_none().then(Gallery::default);
        }
        let save = ui.add_enabled(!edited.is_saved, egui::Button::new("Save kit.toml"));
        on_click(save, &mut commands, SaveManifests);
    });
    if ui.add_enabled_ui(edited.is_ready(), |ui| piece::controls(ui, edited)).inner {
        *gallery = Some(Gallery::default());
    }
}
