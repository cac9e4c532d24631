//! What the user can ask of the document as a whole: reroll, generate, open, save and quit.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy::window::WindowCloseRequested;
use rand::RngExt;
use undercroft::edit::Edit;
use undercroft::import::{self, Imported};
use undercroft::plugin::DungeonLayout;
use undercroft::{Layout, Recipe};

use super::{Arriving, Document};
use crate::program::Failure;
use crate::program::source::{Source, is_recipe, read_recipe};
use crate::viewer::platform;
use crate::viewer::window::design::{RerollRound, has_pins};
use crate::viewer::window::errand::{Errand, Errands};
use crate::viewer::window::kits::{Shelf, UseKit};
use crate::viewer::window::names::Names;
use crate::viewer::window::notice::Notice;
use crate::viewer::window::paint::MakeEdit;
use crate::viewer::window::recipe_file::RecipeFile;
use crate::viewer::window::workshop::Workshop;
use crate::viewer::window::{MainRoot, Step, files};

/// Generates the recipe again with this seed. A map from a file keeps its floor, and is refurnished.
#[derive(Event, Clone)]
pub struct UseSeed(pub u64);

/// The same, with a random seed.
#[derive(Event, Clone)]
pub struct Reroll;

/// Goes back to the seed before this one.
#[derive(Event, Clone)]
pub struct EarlierSeed;

/// Something that would discard the edits. If there are any, the user is asked first.
#[derive(Event, Clone)]
pub enum Leave {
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
}

/// Saves the layout: to this file, or else to the last one, or else to a new one.
#[derive(Event, Clone, Default)]
pub struct Save(pub Option<PathBuf>);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, quit_on_request.in_set(Step::Input))
        .add_observer(reroll)
        .add_observer(use_seed)
        .add_observer(earlier_seed)
        .add_observer(leave)
        .add_observer(save);
}

pub(super) fn reroll(_: On<Reroll>, mut commands: Commands, document: Res<Document>) {
    // Short enough to remember, and never the same twice running.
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
    commands.trigger(Leave::Generate(recipe));
}

fn earlier_seed(_: On<EarlierSeed>, mut commands: Commands, mut document: ResMut<Document>) {
    if let Some(seed) = document.earlier_seeds.pop() {
        commands.trigger(UseSeed(seed));
        // Going back leaves no seed to come back to.
        commands
            .queue(|world: &mut World| _ = world.resource_mut::<Document>().earlier_seeds.pop());
    }
}

fn quit_on_request(mut commands: Commands, mut requests: MessageReader<WindowCloseRequested>) {
    if requests.read().count() > 0 {
        commands.trigger(Leave::Quit);
    }
}

pub(super) fn leave(
    leave: On<Leave>,
    mut commands: Commands,
    mut document: ResMut<Document>,
    workshop: Res<Workshop>,
) {
    if let Leave::Generate(recipe) = &*leave
        && let Err(refusal) = platform::allow_recipe(recipe)
    {
        commands.trigger(Notice::from(refusal));
    } else if let Leave::Generate(recipe) = &*leave
        && has_pins(document.layout())
    {
        commands.trigger(RerollRound(document.layout().clone(), recipe.clone()));
    } else if unsaved_files(&leave, &document, &workshop).is_empty() {
        commands.run_system_cached_with(go, leave.clone());
    } else {
        document.question = Some(leave.clone());
    }
}

/// Where the edits that `leave` would discard belong. Edited kits last until the window closes.
pub(super) fn unsaved_files(
    leave: &Leave,
    document: &Document,
    workshop: &Workshop,
) -> Vec<PathBuf> {
    let layout = (!document.is_saved()).then(|| document.save_path());
    layout.into_iter().chain(workshop.unsaved().filter(|_| matches!(leave, Leave::Quit))).collect()
}

pub(super) fn go(
    In(leave): In<Leave>,
    mut commands: Commands,
    root: Single<Entity, With<MainRoot>>,
    mut document: ResMut<Document>,
    (mut errands, mut shelf): (ResMut<Errands>, ResMut<Shelf>),
    recipe_file: Res<RecipeFile>,
) {
    let root = *root;
    commands.trigger(Notice::None);
    errands.cancel(Errand::Reroll);
    match leave {
        Leave::Generate(recipe) => {
            errands.cancel(Errand::Open);
            shelf.awaited = None;
            let names = Names::of_recipe(recipe_file.path());
            document.arriving = Arriving { names, warnings: recipe.warnings(), ..default() };
            document.recipe = recipe.clone();
            commands.entity(root).insert(DungeonLayout::from(recipe));
        }
        Leave::Blank => {
            errands.cancel(Errand::Open);
            (document.arriving, shelf.awaited) = default();
            commands.insert_resource(RecipeFile::default());
            commands.entity(root).insert(DungeonLayout::from(Layout::blank()));
        }
        Leave::Open(asked) => {
            let MapFiles { paths, options, .. } = asked.clone();
            errands.start(
                Errand::Open,
                move || open(&paths, &options),
                move |opened, world| match opened {
                    Ok(map) => {
                        let saved = map.layout.saved_kit().filter(|_| !asked.has_kit);
                        if let Some(kit) = world.resource_mut::<Shelf>().ask_for(saved) {
                            world.trigger(UseKit(kit));
                        }
                        let recipe = asked.paths.first().filter(|path| is_recipe(path)).cloned();
                        world.insert_resource(RecipeFile::at(recipe));
                        let names = Names::of(&map, asked.paths.into_iter().next());
                        world.resource_mut::<Document>().arriving =
                            Arriving { names, warnings: map.warnings, ..default() };
                        world.entity_mut(root).insert(DungeonLayout::from(map.layout));
                    }
                    Err((failure, layers)) => {
                        world.trigger(Notice::from(failure));
                        if !layers.is_empty() {
                            world.insert_resource(files::Question::Layer(asked, layers));
                        }
                    }
                },
            );
        }
        Leave::Quit => _ = commands.write_message(AppExit::Success),
    }
}

/// Reads a map or a recipe. A failure comes with the layers to choose from, if that would mend it.
fn open(paths: &[PathBuf], options: &import::Options) -> Result<Imported, (Failure, Vec<String>)> {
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
    let (top, levels) = (&map.layout[0], map.layout.count() as u32);
    platform::allow_size(top.width(), top.height(), levels).map_err(|why| (why, Vec::new()))?;
    Ok(map)
}

fn save(save: On<Save>, mut commands: Commands, shelf: Res<Shelf>, mut document: ResMut<Document>) {
    let path = save.0.clone().unwrap_or_else(|| document.save_path());
    commands.trigger(document.save(path, &shelf).unwrap_or_else(Notice::from));
}
