//! What the user can ask of the document as a whole: reroll, generate, open, save and quit.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy::window::WindowCloseRequested;
use rand::RngExt;
use undercroft::edit::Edit;
use undercroft::import::{self, Imported};
use undercroft::plugin::DungeonLayout;
use undercroft::{Layout, Recipe};

use super::pins::{RerollAroundPins, has_pins};
use super::{Document, EarlierEdits, Pending};
use crate::program::Failure;
use crate::program::source::{Source, is_recipe, read_recipe};
use crate::viewer::platform;
use crate::viewer::window::editor::MakeEdit;
use crate::viewer::window::files::names::FileNames;
use crate::viewer::window::kits::UseKit;
use crate::viewer::window::recipe_file::RecipeFile;
use crate::viewer::window::{
    KitList, MainRoot, Notice, Step, TaskKind, Tasks, Tool, Workshop, files,
};

/// Generates the recipe again with this seed. A map from a file keeps its floor, and is refurnished.
#[derive(Event, Clone)]
pub struct UseSeed(pub u64);

/// [`UseSeed`] with a random seed.
#[derive(Event, Clone)]
pub struct Reroll;

/// Goes back to the seed before this one.
#[derive(Event, Clone)]
pub struct EarlierSeed;

/// An action that would discard the edits. If any are unsaved, the user is asked first.
#[derive(Event, Clone)]
pub enum DocumentAction {
    Generate(Recipe),
    Open(MapFiles),
    Blank,
    Quit,
}

/// What is to be opened, and how.
#[derive(Clone, Default)]
pub struct MapFiles {
    /// One file, or the levels of a dungeon from the top down.
    pub paths: Vec<PathBuf>,
    pub options: import::Options,
    /// Whether a kit came with them, to be used in place of any that they were saved with.
    pub has_kit: bool,
    /// Whether it is the draft of edits that were never saved.
    pub is_draft: bool,
}

/// Saves the layout: to this file, or else to the last one. The first save asks for a name.
#[derive(Event, Clone, Default)]
pub struct Save(pub Option<PathBuf>);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, quit_on_request.in_set(Step::Input))
        .add_observer(reroll)
        .add_observer(use_seed)
        .add_observer(earlier_seed)
        .add_observer(confirm)
        .add_observer(save);
}

pub(super) fn reroll(_: On<Reroll>, mut commands: Commands, document: Res<Document>) {
    // Seeds are short enough to remember, and never the same twice in a row.
    const SEEDS: u64 = 1_000_000;
    let step = rand::make_rng::<rand_chacha::ChaCha8Rng>().random_range(1..SEEDS);
    commands.trigger(UseSeed((document.recipe.seed % SEEDS + step) % SEEDS));
}

pub(super) fn use_seed(seed: On<UseSeed>, mut commands: Commands, mut document: ResMut<Document>) {
    if !document.is_generated() {
        let old_seed = document.layout()[0].dressing_seed();
        document.earlier_seeds.push(old_seed);
        return commands.trigger(MakeEdit(Edit::Refurnish(seed.0)));
    }
    let mut recipe = document.recipe.clone();
    document.earlier_seeds.push(std::mem::replace(&mut recipe.seed, seed.0));
    commands.trigger(DocumentAction::Generate(recipe));
}

fn earlier_seed(_: On<EarlierSeed>, mut commands: Commands, mut document: ResMut<Document>) {
    if let Some(seed) = document.earlier_seeds.pop() {
        commands.trigger(UseSeed(seed));
        // `UseSeed` pushes the seed that it replaces, which going back must not do.
        commands
            .queue(|world: &mut World| _ = world.resource_mut::<Document>().earlier_seeds.pop());
    }
}

fn quit_on_request(mut commands: Commands, mut requests: MessageReader<WindowCloseRequested>) {
    if requests.read().count() > 0 {
        commands.trigger(DocumentAction::Quit);
    }
}

pub(super) fn confirm(
    action: On<DocumentAction>,
    mut commands: Commands,
    mut document: ResMut<Document>,
    workshop: Res<Workshop>,
) {
    if let DocumentAction::Generate(recipe) = &*action
        && let Err(refusal) = platform::allow_recipe(recipe)
    {
        commands.trigger(Notice::from(refusal));
    } else if let DocumentAction::Generate(recipe) = &*action
        && has_pins(document.layout())
    {
        commands.trigger(RerollAroundPins(document.layout().clone(), recipe.clone()));
    } else if unsaved_files(&action, &document, &workshop).is_empty() {
        commands.run_system_cached_with(perform, action.clone());
    } else {
        document.question = Some(action.clone());
    }
}

/// The files with unsaved changes that `action` would lose. Only quitting loses a kit's changes.
pub(super) fn unsaved_files(
    action: &DocumentAction,
    document: &Document,
    workshop: &Workshop,
) -> Vec<PathBuf> {
    let layout = (!document.is_saved()).then(|| document.save_path());
    let kits = workshop.unsaved().filter(|_| matches!(action, DocumentAction::Quit));
    layout.into_iter().chain(kits).collect()
}

pub(super) fn perform(
    In(action): In<DocumentAction>,
    mut commands: Commands,
    root: Single<Entity, With<MainRoot>>,
    mut document: ResMut<Document>,
    (mut tasks, mut kit_list): (ResMut<Tasks>, ResMut<KitList>),
    recipe_file: Res<RecipeFile>,
) {
    let root = *root;
    commands.trigger(Notice::None);
    tasks.cancel(TaskKind::Reroll);
    match action {
        DocumentAction::Generate(recipe) => {
            tasks.cancel(TaskKind::Open);
            kit_list.missing = None;
            let names = FileNames::of_recipe(recipe_file.path());
            document.pending = Pending { names, warnings: recipe.warnings(), ..default() };
            document.recipe = recipe.clone();
            commands.entity(root).insert(DungeonLayout::from(recipe));
        }
        DocumentAction::Blank => {
            tasks.cancel(TaskKind::Open);
            (document.pending, kit_list.missing) = default();
            commands.insert_resource(RecipeFile::default());
            commands.insert_resource(Tool::ROOM);
            commands.entity(root).insert(DungeonLayout::from(Layout::blank()));
        }
        DocumentAction::Open(asked) => {
            let MapFiles { paths, options, .. } = asked.clone();
            let then = move |opened, world: &mut World| finish_opening(opened, asked, root, world);
            tasks.start(TaskKind::Open, move || open(&paths, &options), then);
        }
        DocumentAction::Quit => _ = commands.write_message(AppExit::Success),
    }
}

/// If the user must choose a Tiled layer, the error lists the layers.
type Opened = Result<Imported, (Failure, Vec<String>)>;

fn finish_opening(opened: Opened, asked: MapFiles, root: Entity, world: &mut World) {
    let map = match opened {
        Ok(map) => map,
        Err((failure, layers)) => {
            if !layers.is_empty() {
                world.insert_resource(files::Dialog::Layer(asked, layers, String::new()));
            }
            return world.trigger(Notice::from(failure));
        }
    };
    let saved_kit = map.layout[0].saved_kit().filter(|_| !asked.has_kit);
    if let Some(kit) = world.resource_mut::<KitList>().switch_to(saved_kit) {
        world.trigger(UseKit(kit));
    }
    let file = asked.paths.into_iter().next();
    world.insert_resource(RecipeFile::at(file.clone().filter(|path| is_recipe(path))));
    world.resource_mut::<Document>().pending = match file.as_ref().filter(|_| asked.is_draft) {
        Some(draft) => {
            platform::discard_draft(draft);
            let earlier_edits = EarlierEdits { is_edited: true, is_unsaved: true };
            Pending { names: FileNames::of_draft(draft), earlier_edits, ..default() }
        }
        None => Pending { names: FileNames::of(&map, file), warnings: map.warnings, ..default() },
    };
    world.entity_mut(root).insert(DungeonLayout::from(map.layout));
}

/// Reads a map or a recipe.
fn open(paths: &[PathBuf], options: &import::Options) -> Opened {
    if let [path] = paths
        && is_recipe(path)
    {
        let generated = read_recipe(path).and_then(|recipe| {
            let loaded =
                platform::allow_recipe(&recipe).and_then(|()| Source::Recipe(recipe).load());
            loaded.map_err(|why| Failure::in_file(path, why.message()))
        });
        return generated.map_err(|failure| (failure, Vec::new()));
    }
    let map = import::stack(paths, options)
        .map_err(|error| (Failure::Job(error.to_string()), error.layers().to_vec()))?;
    let (top, count) = (&map.layout[0], map.layout.count() as u32);
    platform::allow_size(top.width(), top.height(), count).map_err(|why| (why, Vec::new()))?;
    Ok(map)
}

fn save(
    save: On<Save>,
    mut commands: Commands,
    kit_list: Res<KitList>,
    mut document: ResMut<Document>,
) {
    if save.0.is_none() && !document.names.has_been_saved() {
        return commands.insert_resource(files::Dialog::save(&document));
    }
    let path = save.0.clone().unwrap_or_else(|| document.save_path());
    commands.trigger(document.save(path, &kit_list).unwrap_or_else(Notice::from));
}
