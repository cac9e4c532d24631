//! Writing a file, as a save or as an export, and asking first if that would replace another.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use undercroft::export::{self, Format};
use undercroft::plugin::Dungeon;

use super::names::ExportKind;
use super::open::nothing_chosen;
use super::settings::ExportSettings;
use super::{Dialog, PathChoice, ask_for_path};
use crate::program::Failure;
use crate::program::inputs::refuse_to_replace;
use crate::viewer::platform;
use crate::viewer::window::document::Save;
use crate::viewer::window::{Document, KitList, MainDungeon, Notice, TaskKind, Tasks, widgets};

/// Writes a file: an export with these settings, or else a save.
#[derive(Clone)]
pub struct WriteFile(PathBuf, Option<ExportSettings>);

pub(super) fn dialog(
    (InMut(ui), InMut(typed)): (InMut<Ui>, InMut<String>),
    mut commands: Commands,
    document: Res<Document>,
) {
    ui.heading("Save");
    widgets::advice(ui, "The file holds the whole dungeon, and names its kit.");
    if let Some(choice) = ask_for_path(ui, typed, "A name", "Save") {
        commands.run_system_cached_with(write_chosen, (choice, document.save_path(), None));
    }
}

/// Writes to the path that was typed, or to one from the system's dialog, which begins at `suggested`.
pub(super) fn write_chosen(
    In((choice, suggested, settings)): In<(PathChoice, PathBuf, Option<ExportSettings>)>,
    mut commands: Commands,
    (document, dungeon): (Res<Document>, MainDungeon),
    mut tasks: ResMut<Tasks>,
) {
    let PathChoice::Typed(mut path) = choice else {
        let choose = move || platform::choose_save_path(&suggested);
        return tasks.start(TaskKind::Dialog, choose, move |path, world| match path {
            Some(path) => _ = world.run_system_cached_with(write, WriteFile(path, settings)),
            None => world.trigger(nothing_chosen()),
        });
    };
    let wanted = settings.map_or(Format::Json, |settings| settings.format);
    if Format::from_path(&path) != Some(wanted) {
        path.add_extension(wanted.extension());
    }
    let paths = |settings: ExportSettings| {
        export::paths(&path, wanted, document.layout(), &settings.options)
    };
    let is_for_players = settings.is_some_and(|settings| settings.options.player);
    let is_in_the_way = |file: &PathBuf| {
        document.names.is_unrelated_file(file, is_for_players)
            && allow(file, &document, &dungeon).is_ok()
    };
    match settings.map_or_else(|| vec![path.clone()], paths).into_iter().find(is_in_the_way) {
        Some(file) => commands.insert_resource(Dialog::Replace(file, WriteFile(path, settings))),
        None => commands.run_system_cached_with(write, WriteFile(path, settings)),
    }
}

pub(super) fn write(
    In(WriteFile(path, settings)): In<WriteFile>,
    mut commands: Commands,
    dungeon: MainDungeon,
    (document, kit_list): (Res<Document>, Res<KitList>),
    mut tasks: ResMut<Tasks>,
) {
    if let Err(refusal) = allow(&path, &document, &dungeon) {
        return commands.trigger(Notice::from(refusal));
    }
    let Some(settings) = settings else { return commands.trigger(Save(Some(path))) };
    let layout = document.layout_to_save(&kit_list);
    let (kit, format) = (dungeon.kit().clone(), settings.format);
    let kind = ExportKind { format, is_for_players: settings.options.player };
    let files = export::paths(&path, format, &layout, &settings.options);
    let mut warnings = export::warnings(format, &layout, Some(&kit), &settings.options);
    warnings.extend(export::warnings_about_files(&path, format, &layout, &settings.options));
    if let Err(refusal) = files.iter().try_for_each(|file| allow(file, &document, &dungeon)) {
        return commands.trigger(Notice::from(refusal));
    }
    let advance = tasks.watch_export();
    let work = async move || settings.write(&path, &layout, &kit, advance).await.map(|()| path);
    tasks.start_async(TaskKind::Export, work, move |done, world| {
        match done.and_then(|path| Ok((platform::deliver(&path, &files)?, path))) {
            Ok((location, path)) => {
                let whose = if kind.is_for_players { "the players' " } else { "" };
                let done = format!("Exported {whose}{location}");
                world.trigger(Notice::Done([vec![done], warnings].concat().join("; ")));
                let names = &mut world.resource_mut::<Document>().names;
                for file in files.into_iter().chain([path]) {
                    names.note_export(kind, file);
                }
            }
            Err(failure) => world.trigger(Notice::from(failure)),
        }
    });
}

/// Refuses to write over the map that is open, or over a file of its kit.
fn allow(path: &Path, document: &Document, dungeon: &Dungeon) -> Result<(), Failure> {
    document.names.allow(path)?;
    refuse_to_replace(path, dungeon.kit().files())
}
