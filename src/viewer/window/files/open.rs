//! Opening maps, recipes and kits, which are dropped on the window or chosen in a dialog.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::{Dialog, PathChoice, ask_for_path};
use crate::program::Failure;
use crate::viewer::dropped::Dropped;
use crate::viewer::platform::{self, DialogKind, HAS_DISK};
use crate::viewer::window::document::MapFiles;
use crate::viewer::window::kits::UseKit;
use crate::viewer::window::{DocumentAction, Notice, Step, TaskKind, Tasks, widgets};

/// Asks the user what to open.
#[derive(Event, Clone)]
pub struct OpenFiles;

/// Opens a map, a recipe or a kit, whichever each path is. Several maps are the levels of one
/// dungeon, in the order of their names.
#[derive(Event, Clone)]
struct OpenPaths(Vec<PathBuf>);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, open_dropped.in_set(Step::Input))
        .add_observer(ask)
        .add_observer(open_paths);
}

fn ask(_: On<OpenFiles>, mut commands: Commands, mut tasks: ResMut<Tasks>) {
    if HAS_DISK {
        commands.insert_resource(Dialog::Open(String::new()));
    } else {
        browse(DialogKind::Files, &mut tasks);
    }
}

pub(super) fn dialog(
    (InMut(ui), InMut(typed)): (InMut<Ui>, InMut<String>),
    mut commands: Commands,
    mut tasks: ResMut<Tasks>,
) {
    ui.heading("Open");
    widgets::advice(
        ui,
        "A saved dungeon, a recipe, another program's map, or a kit's folder or zip. You can also drop any of those on the window.",
    );
    match ask_for_path(ui, typed, "Its path", "Open") {
        Some(PathChoice::Typed(path)) => commands.trigger(OpenPaths(vec![path])),
        Some(PathChoice::Browse) => browse(DialogKind::Files, &mut tasks),
        None => {}
    }
}

fn open_dropped(mut commands: Commands, mut drops: MessageReader<FileDragAndDrop>) {
    let dropped = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    });
    let paths = Vec::from_iter(dropped);
    if !paths.is_empty() {
        commands.trigger(OpenPaths(paths));
    }
}

fn open_paths(open: On<OpenPaths>, mut commands: Commands) {
    let Dropped { kits, maps, is_choice } = Dropped::sort(&open.0);
    let files = MapFiles { paths: maps, has_kit: !kits.is_empty(), ..default() };
    for kit in kits {
        commands.trigger(UseKit(kit));
    }
    if is_choice {
        commands.insert_resource(Dialog::Map(files));
    } else if !files.paths.is_empty() {
        commands.trigger(DocumentAction::Open(files));
    }
}

/// Opens what the user chooses in a dialog.
pub fn browse(kind: DialogKind, tasks: &mut Tasks) {
    tasks.start_async(TaskKind::Dialog, async move || platform::choose(kind).await, open_chosen);
}

pub fn open_chosen(chosen: Result<Vec<PathBuf>, Failure>, world: &mut World) {
    match chosen {
        Ok(paths) if paths.is_empty() => world.trigger(nothing_chosen()),
        Ok(paths) => world.trigger(OpenPaths(paths)),
        Err(failure) => world.trigger(Notice::from(failure)),
    }
}

/// On a desktop, a dialog that could not open looks the same as one that was cancelled.
pub(super) fn nothing_chosen() -> Notice {
    if !HAS_DISK {
        return Notice::None;
    }
    Notice::Done("Nothing was chosen. You can also type a path.".into())
}
