//! The list of kits, and swapping one for another.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use undercroft::Kit;
use undercroft::kit::KitError;
use undercroft::plugin::{Dungeon, DungeonKit};

use super::Working;
use super::errand::{Errand, Errands};
use super::notice::Notice;
use super::panel::theme;
use super::workshop::Workshop;
use crate::program::Failure;
use crate::program::room_kits::RoomKit;
use crate::viewer::platform::Wanted;

const LONGEST_LABEL: usize = 28;

/// Moves on to the next kit of the list.
#[derive(Event, Clone)]
pub struct NextKit;

/// Loads a kit, or loads it again, and adds it to the list if it is new and good.
#[derive(Event, Clone)]
pub struct UseKit(pub PathBuf);

/// The kits on offer: the built-in ones, and the user's.
#[derive(Resource)]
pub struct Shelf {
    kits: Vec<PathBuf>,
    /// The kit on screen.
    pub current: PathBuf,
    /// The kit last asked for. It differs while it loads, and if it is broken.
    pub wanted: PathBuf,
    cell_size: Option<f32>,
}

impl Shelf {
    /// The first of `given` is on screen.
    pub fn new(given: Vec<PathBuf>, cell_size: Option<f32>) -> Self {
        let current = given.first().cloned().unwrap_or_default();
        let mut shelf = Self { kits: Vec::new(), wanted: current.clone(), current, cell_size };
        given
            .into_iter()
            .chain(Kit::BUILT_IN.iter().map(PathBuf::from))
            .for_each(|kit| shelf.add(kit));
        shelf
    }

    pub fn kits(&self) -> &[PathBuf] {
        &self.kits
    }

    fn add(&mut self, kit: PathBuf) {
        if !self.kits.contains(&kit) {
            self.kits.push(kit);
        }
    }

    /// Loads a kit in the background, and puts it on screen as the one at `path`.
    pub fn load(
        &mut self,
        path: PathBuf,
        errands: &mut Errands,
        load: impl FnOnce() -> Result<Kit, KitError> + Send + 'static,
    ) {
        let cell_size = self.cell_size;
        self.wanted = path.clone();
        errands.cancel(Errand::RoomKit);
        let work = move || {
            load()
                .and_then(|kit| cell_size.map_or(Ok(kit.clone()), |size| kit.with_cell_size(size)))
        };
        errands.start(Errand::Kit, work, move |kit, world| match kit {
            Ok(kit) => _ = world.run_system_cached_with(put_on_screen, (path, kit)),
            Err(error) => world.trigger(Notice::from(Failure::from(error))),
        });
    }
}

pub fn plugin(app: &mut App) {
    app.add_observer(next_kit).add_observer(use_kit);
}

fn next_kit(_: On<NextKit>, mut commands: Commands, shelf: Res<Shelf>) {
    let at = shelf.kits.iter().position(|kit| *kit == shelf.wanted).map_or(0, |at| at + 1);
    commands.trigger(UseKit(shelf.kits[at % shelf.kits.len()].clone()));
}

/// A kit that is in the workshop keeps its unsaved changes.
fn use_kit(
    kit: On<UseKit>,
    mut shelf: ResMut<Shelf>,
    workshop: Res<Workshop>,
    mut errands: ResMut<Errands>,
) {
    let path = kit.0.clone();
    match workshop.reloader(&path) {
        Some(reload) => shelf.load(path, &mut errands, reload),
        None => shelf.load(path.clone(), &mut errands, move || Kit::open(path)),
    }
}

fn put_on_screen(
    In((path, kit)): In<(PathBuf, Kit)>,
    mut shelf: ResMut<Shelf>,
    mut shown: Query<&mut DungeonKit>,
    mut notice: ResMut<Notice>,
) {
    shelf.add(path.clone());
    shelf.current = path;
    shown.iter_mut().for_each(|mut shown| *shown = kit.clone().into());
    if matches!(*notice, Notice::Error(_)) {
        *notice = Notice::None;
    }
}

fn label(kit: &Path) -> String {
    RoomKit::at(kit).name.chars().take(LONGEST_LABEL).collect()
}

pub fn section(
    InMut(ui): InMut<Ui>,
    mut commands: Commands,
    shelf: Res<Shelf>,
    dungeon: Single<&Dungeon, With<Working>>,
    mut errands: ResMut<Errands>,
) {
    ui.horizontal_wrapped(|ui| {
        ui.label("Kit");
        for kit in &shelf.kits {
            if ui.selectable_label(*kit == shelf.current, label(kit)).clicked() {
                commands.trigger(UseKit(kit.clone()));
            }
        }
        if ui
            .button("+")
            .on_hover_text("Add a folder of glTF files, or drop one, or its zip, on the window")
            .clicked()
        {
            super::files::browse(Wanted::Folder, &mut errands);
        }
    });
    let warnings = dungeon.kit().warnings();
    if !warnings.is_empty() {
        let summary =
            bevy_egui::egui::RichText::new(format!("Warnings about this kit ({})", warnings.len()))
                .small()
                .color(theme::ACCENT);
        ui.collapsing(summary, |ui| warnings.iter().for_each(|warning| _ = ui.small(warning)));
    }
}
