//! The layout being worked on: where it came from, its edits, and never losing them unasked.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy::window::WindowCloseRequested;
use bevy_egui::egui::{self, Context};
use rand::RngExt;
use undercroft::edit::History;
use undercroft::import::{self, Imported};
use undercroft::plugin::{Dungeon, DungeonLayout, DungeonReady};
use undercroft::{Layout, Recipe};

use super::errand::{Errand, Errands};
use super::notice::Notice;
use super::workshop::{SaveManifests, Workshop};
use super::{Step, Working, files};
use crate::program::source::{Source, is_recipe};
use crate::program::{Failure, output};

/// Generates the current recipe again, with a new seed.
#[derive(Event, Clone)]
pub struct Reroll;

/// Something that would discard the edits. If there are any, the user is asked first.
#[derive(Event, Clone)]
pub enum Leave {
    Generate(Recipe),
    Open(PathBuf, import::Options),
    Quit,
}

/// Saves the layout: to this file, or else to the last one, or else to a new one.
#[derive(Event, Clone, Default)]
pub struct Save(pub Option<PathBuf>);

#[derive(Resource)]
pub struct Document {
    /// The recipe in the panel. If it failed, it is not the one on screen.
    pub recipe: Recipe,
    pub history: History,
    /// The map file that is open, if any, and what its importer had to say.
    pub opened: Option<PathBuf>,
    pub warnings: Vec<String>,
    /// Where it was last saved.
    pub saved_as: Option<PathBuf>,
    /// What `opened` and `warnings` become once the layout that was asked for has arrived.
    arriving: (Option<PathBuf>, Vec<String>),
    /// What waits for the user's answer about unsaved edits.
    question: Option<Leave>,
}

impl Document {
    pub fn new(layout: &Layout, file: Option<PathBuf>, warnings: Vec<String>) -> Self {
        let recipe = layout.recipe().cloned().unwrap_or_default();
        Self {
            recipe,
            history: default(),
            opened: None,
            warnings: default(),
            saved_as: None,
            arriving: (file, warnings),
            question: None,
        }
    }

    /// The file that a plain save writes.
    pub fn save_path(&self) -> PathBuf {
        self.saved_as.clone().unwrap_or_else(|| files::unused_name(&self.stem(), "json"))
    }

    /// What its files are called, without an extension.
    pub fn stem(&self) -> String {
        let stem = self.saved_as.as_deref().or(self.opened.as_deref()).and_then(Path::file_stem);
        stem.map_or_else(
            || format!("{}-{}", self.recipe.generator, self.recipe.seed),
            |stem| stem.to_string_lossy().into(),
        )
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (quit_on_request.in_set(Step::Input), name_window))
        .add_observer(reroll)
        .add_observer(leave)
        .add_observer(adopt_layout)
        .add_observer(save);
}

fn reroll(_: On<Reroll>, mut commands: Commands, document: Res<Document>) {
    let mut recipe = document.recipe.clone();
    // Short enough to remember, and never the same twice running.
    recipe.seed = (recipe.seed % 1_000_000
        + rand::make_rng::<rand_chacha::ChaCha8Rng>().random_range(1..1_000_000))
        % 1_000_000;
    commands.trigger(Leave::Generate(recipe));
}

fn quit_on_request(mut commands: Commands, mut requests: MessageReader<WindowCloseRequested>) {
    if requests.read().count() > 0 {
        commands.trigger(Leave::Quit);
    }
}

fn leave(
    leave: On<Leave>,
    mut commands: Commands,
    mut document: ResMut<Document>,
    workshop: Res<Workshop>,
) {
    if unsaved_files(&leave, &document, &workshop).is_empty() {
        commands.run_system_cached_with(go, leave.clone());
    } else {
        document.question = Some(leave.clone());
    }
}

/// Where the edits that `leave` would discard belong. Edited kits last until the window closes.
fn unsaved_files(leave: &Leave, document: &Document, workshop: &Workshop) -> Vec<PathBuf> {
    let layout = (!document.history.is_saved()).then(|| document.save_path());
    layout.into_iter().chain(workshop.unsaved().filter(|_| matches!(leave, Leave::Quit))).collect()
}

fn go(
    In(leave): In<Leave>,
    mut commands: Commands,
    working: Single<Entity, With<Working>>,
    mut document: ResMut<Document>,
    mut errands: ResMut<Errands>,
) {
    let working = *working;
    commands.trigger(Notice::None);
    match leave {
        Leave::Generate(recipe) => {
            errands.cancel(Errand::Open);
            (document.recipe, document.arriving) = (recipe.clone(), default());
            commands.entity(working).insert(DungeonLayout::from(recipe));
        }
        Leave::Open(path, options) => {
            let file = path.clone();
            errands.start(
                Errand::Open,
                move || open(&file, &options),
                move |opened, world| match opened {
                    Ok(Imported { layout, warnings, .. }) => {
                        world.resource_mut::<Document>().arriving = (Some(path), warnings);
                        world.entity_mut(working).insert(DungeonLayout::from(layout));
                    }
                    Err((failure, layers)) => {
                        world.trigger(Notice::from(failure));
                        if !layers.is_empty() {
                            world.insert_resource(files::Question::Layer(path, layers));
                        }
                    }
                },
            );
        }
        Leave::Quit => _ = commands.write_message(AppExit::Success),
    }
}

/// Reads a map or a recipe. A failure comes with the layers to choose from, if that would mend it.
fn open(path: &Path, options: &import::Options) -> Result<Imported, (Failure, Vec<String>)> {
    if is_recipe(path) {
        return Source::of_file(path, default())
            .and_then(|source| source.load())
            .map_err(|failure| (failure, Vec::new()));
    }
    import::open(path, options)
        .map_err(|error| (Failure::Job(error.to_string()), error.layers().to_vec()))
}

fn adopt_layout(
    ready: On<DungeonReady>,
    working: Query<&Dungeon, With<Working>>,
    mut document: ResMut<Document>,
) {
    let Some(dungeon) = working.get(ready.entity).ok().filter(|_| ready.new_layout) else { return };
    (document.opened, document.warnings) = std::mem::take(&mut document.arriving);
    (document.history, document.saved_as) = (default(), None);
    if let Some(recipe) = dungeon.layout().recipe() {
        document.recipe = recipe.clone();
    }
}

fn save(
    save: On<Save>,
    mut commands: Commands,
    dungeon: Single<&Dungeon, With<Working>>,
    mut document: ResMut<Document>,
) {
    let path = save.0.clone().unwrap_or_else(|| document.save_path());
    commands.trigger(write(&path, dungeon.layout(), &mut document).unwrap_or_else(Notice::from));
}

fn write(path: &Path, layout: &Layout, document: &mut Document) -> Result<Notice, Failure> {
    output::save(path, layout.to_json().as_bytes())?;
    document.history.mark_saved();
    document.saved_as = Some(path.into());
    Ok(Notice::Done(format!("Saved {}", std::path::absolute(path)?.display())))
}

fn name_window(document: Res<Document>, mut window: Single<&mut Window>) {
    let title = format!(
        "{}{} - Undercroft",
        document.stem(),
        if document.history.is_saved() { "" } else { "*" }
    );
    if window.title != title {
        window.title = title;
    }
}

/// Asks what to do with unsaved edits, when something waits on the answer.
pub fn ask(
    InRef(context): InRef<Context>,
    mut commands: Commands,
    mut document: ResMut<Document>,
    workshop: Res<Workshop>,
) {
    let Some(leave) = document.question.clone() else { return };
    let dialog = egui::Modal::new("unsaved".into()).show(context, |ui| {
        ui.heading("Save your edits first?");
        for file in unsaved_files(&leave, &document, &workshop) {
            ui.label(format!("They would be saved as {}.", file.display()));
        }
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            if ui.button("Save").clicked() {
                if !document.history.is_saved() {
                    commands.trigger(Save::default());
                }
                if matches!(leave, Leave::Quit) {
                    commands.trigger(SaveManifests);
                }
                // If the save failed there are still edits, and the question comes again.
                commands.trigger(leave.clone());
                ui.close();
            }
            if ui.button("Discard edits").clicked() {
                commands.run_system_cached_with(go, leave);
                ui.close();
            }
            if ui.button("Cancel").clicked() {
                ui.close();
            }
        });
    });
    if dialog.should_close() {
        document.question = None;
    }
}
