//! Opening, saving and exporting files, by drag-and-drop or from the panel.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::{self, Context, Ui};
use undercroft::export::{self, Format};
use undercroft::plugin::Dungeon;

use super::document::{MapFiles, Save};
use super::export::ExportSettings;
use super::file_names::ExportKind;
use super::kits::UseKit;
use super::{Document, DocumentAction, KitList, MainDungeon, Notice, Step, TaskKind, Tasks, theme};
use crate::program::Failure;
use crate::program::inputs::refuse_to_replace;
use crate::viewer::dropped::Dropped;
use crate::viewer::platform::{self, DialogKind, HAS_DISK};

/// Opens a map, a recipe or a kit, whichever each path is. Several maps are the levels of one
/// dungeon, in the order of their names.
#[derive(Event, Clone)]
struct OpenPaths(Vec<PathBuf>);

/// Writes a file: a save if there is no format, and otherwise an export.
#[derive(Clone)]
pub struct WriteFile(PathBuf, Option<Format>);

/// A question that the user must answer before a file is read or written.
#[derive(Resource)]
pub enum Question {
    Layer(MapFiles, Vec<String>),
    /// A folder has several maps, of which one is to be opened.
    Map(MapFiles),
    Replace(PathBuf, WriteFile),
}

/// The panel's fields. Each takes a typed path, since not every desktop has a file dialog.
#[derive(Resource, Default)]
pub struct FileForm {
    open: String,
    save: String,
    export: String,
    settings: ExportSettings,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<FileForm>()
        .add_systems(Update, open_dropped.in_set(Step::Input))
        .add_observer(open_paths);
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
        commands.insert_resource(Question::Map(files));
    } else if !files.paths.is_empty() {
        commands.trigger(DocumentAction::Open(files));
    }
}

fn write(
    In(WriteFile(path, format)): In<WriteFile>,
    mut commands: Commands,
    dungeon: MainDungeon,
    (form, document, kit_list): (Res<FileForm>, Res<Document>, Res<KitList>),
    mut tasks: ResMut<Tasks>,
) {
    if let Err(refusal) = allow(&path, &document, &dungeon) {
        return commands.trigger(Notice::from(refusal));
    }
    let Some(format) = format else { return commands.trigger(Save(Some(path))) };
    let layout = document.layout_to_save(&kit_list);
    let (kit, mut settings) = (dungeon.kit().clone(), form.settings);
    let ceiling = settings.options.assembly.ceiling;
    settings.options.assembly = dungeon.options();
    settings.options.assembly.ceiling = ceiling;
    let kind = ExportKind { format, is_for_players: settings.options.player };
    let files = export::paths(&path, format, &layout, &settings.options);
    let mut warnings = export::warnings(format, &layout, Some(&kit), &settings.options);
    warnings.extend(export::warnings_about_files(&path, format, &layout, &settings.options));
    if let Err(refusal) = files.iter().try_for_each(|file| allow(file, &document, &dungeon)) {
        return commands.trigger(Notice::from(refusal));
    }
    let advance = tasks.watch_export();
    let work =
        async move || settings.write(&path, format, &layout, &kit, advance).await.map(|()| path);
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

pub fn section(
    InMut(ui): InMut<Ui>,
    mut commands: Commands,
    mut form: ResMut<FileForm>,
    document: Res<Document>,
    dungeon: MainDungeon,
    mut tasks: ResMut<Tasks>,
) {
    let asked = if HAS_DISK {
        path_row(ui, &mut form.open, Path::new("a map, recipe or kit"), "Open")
    } else {
        ui.button("Open a map, recipe or zipped kit…").clicked().then_some(PathChoice::Dialog)
    };
    match asked {
        Some(PathChoice::Path(path)) if !form.open.trim().is_empty() => {
            commands.trigger(OpenPaths(vec![path]))
        }
        Some(_) => browse(DialogKind::Files, &mut tasks),
        None => {}
    }
    let suggested = document.save_path();
    let save =
        path_row(ui, &mut form.save, &suggested, "Save").map(|asked| (asked, suggested, None));
    ui.separator();
    let FileForm { export: typed, settings, .. } = &mut *form;
    settings.show(ui, typed, document.layout()[0].squares_per_cell());
    let kind = ExportKind { format: settings.format(), is_for_players: settings.options.player };
    let suggested = document.names.export_path(&document.stem(), kind);
    let asked = path_row(ui, typed, &suggested, "Export");
    settings.follow_name(typed);
    let export = asked.map(|asked| (asked, suggested, Some(settings.format())));

    match save.or(export) {
        Some((PathChoice::Path(mut path), _, format)) => {
            let wanted = format.unwrap_or(Format::Json);
            if Format::from_path(&path) != Some(wanted) {
                path.add_extension(wanted.extension());
            }
            let job = WriteFile(path.clone(), format);
            let paths = |format| export::paths(&path, format, document.layout(), &settings.options);
            let files = format.map_or_else(|| vec![path.clone()], paths);
            let is_for_players = format.is_some() && kind.is_for_players;
            let is_in_the_way = |file: &PathBuf| {
                document.names.is_unrelated_file(file, is_for_players)
                    && allow(file, &document, &dungeon).is_ok()
            };
            match files.into_iter().find(is_in_the_way) {
                Some(file) => commands.insert_resource(Question::Replace(file, job)),
                None => commands.run_system_cached_with(write, job),
            }
        }
        Some((PathChoice::Dialog, suggested, format)) => {
            let choose = move || platform::choose_save_path(&suggested);
            tasks.start(TaskKind::Dialog, choose, move |path, world| match path {
                Some(path) => _ = world.run_system_cached_with(write, WriteFile(path, format)),
                None => world.trigger(nothing_chosen()),
            });
        }
        None => {}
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
fn nothing_chosen() -> Notice {
    if !HAS_DISK {
        return Notice::None;
    }
    Notice::Done(
        "Nothing was chosen. You can also type a path under \"Open, save, export\".".into(),
    )
}

enum PathChoice {
    Path(PathBuf),
    Dialog,
}

/// A field for a path, a button that acts on it, and one that browses. Empty means `suggested`.
fn path_row(ui: &mut Ui, typed: &mut String, suggested: &Path, verb: &str) -> Option<PathChoice> {
    let row = ui.horizontal(|ui| {
        let field = egui::TextEdit::singleline(typed).id(egui::Id::new(verb));
        let field = ui.add(field.hint_text(suggested.to_string_lossy()).desired_width(132.0));
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        let act =
            ui.add(egui::Button::new(verb).min_size(egui::vec2(54.0, 0.0))).clicked() || entered;
        let browse = HAS_DISK && ui.button("…").on_hover_text("Browse").clicked();
        // A path copied from a file manager often comes in quotes.
        let path = typed.trim().trim_matches('"');
        act.then(|| PathChoice::Path(if path.is_empty() { suggested.into() } else { path.into() }))
            .or(browse.then_some(PathChoice::Dialog))
    });
    row.inner
}

/// Shows the dialog for the pending question, if there is one.
pub fn ask(InRef(context): InRef<Context>, mut commands: Commands, question: If<Res<Question>>) {
    let dialog = egui::Modal::new("question".into()).show(context, |ui| {
        match &**question {
            Question::Layer(files, layers) => {
                ui.heading("Which layer is the floor?");
                for layer in layers {
                    if theme::answer(ui, layer) {
                        let mut files = files.clone();
                        files.options.floor_layer = Some(layer.clone());
                        commands.trigger(DocumentAction::Open(files));
                    }
                }
            }
            Question::Map(files) => {
                ui.heading("Which map?");
                egui::ScrollArea::vertical().show(ui, |ui| {
                    for path in &files.paths {
                        let above = path.ancestors().nth(2).unwrap_or(Path::new(""));
                        let name = path.strip_prefix(above).unwrap_or(path);
                        if theme::answer(ui, &name.to_string_lossy()) {
                            let files = MapFiles { paths: vec![path.clone()], ..files.clone() };
                            commands.trigger(DocumentAction::Open(files));
                        }
                    }
                });
            }
            Question::Replace(file, job) => {
                ui.heading(format!("Replace {}?", file.display()));
                if theme::answer(ui, "Replace") {
                    commands.run_system_cached_with(write, job.clone());
                }
            }
        }
        theme::answer(ui, "Cancel");
    });
    if dialog.should_close() {
        commands.remove_resource::<Question>();
    }
}
