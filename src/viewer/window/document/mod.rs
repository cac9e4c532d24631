//! The layout being worked on: where it came from, its edits, and never losing them unasked.

mod question;

use std::path::PathBuf;

use bevy::prelude::*;
use bevy::window::WindowCloseRequested;
use rand::RngExt;
use undercroft::edit::History;
use undercroft::import::{self, Imported};
use undercroft::plugin::{DungeonFailed, DungeonLevels, LevelsReady};
use undercroft::{Layout, Level, Recipe};

pub use question::ask;

use super::design::{RerollRound, has_pins};
use super::errand::{Errand, Errands};
use super::kits::{Shelf, UseKit};
use super::levels::Stack;
use super::names::Names;
use super::notice::Notice;
use super::paint::Refurnish;
use super::recipe_file::RecipeFile;
use super::workshop::Workshop;
use super::{Step, Whole, files};
use crate::program::source::{Source, is_recipe, read_recipe};
use crate::program::{Failure, output};
use crate::viewer::platform;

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

/// The edits that a layout had before its history began, as when a page is loaded again.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Past {
    pub is_edited: bool,
    pub is_unsaved: bool,
}

#[derive(Resource, Default)]
pub struct Document {
    /// The recipe in the panel: that of the dungeon on screen, or of the one being generated.
    pub recipe: Recipe,
    /// The seeds that it has had, oldest first.
    pub earlier_seeds: Vec<u64>,
    pub history: History,
    pub names: Names,
    /// Whether it began as a blank map.
    is_blank: bool,
    /// What the importer had to say.
    pub warnings: Vec<String>,
    pub past: Past,
    arriving: Arriving,
    /// What waits for the user's answer about unsaved edits.
    question: Option<Leave>,
}

/// What a document takes on once the layout that was asked for has arrived.
#[derive(Default)]
struct Arriving {
    names: Names,
    warnings: Vec<String>,
    past: Past,
}

impl Document {
    /// For a window that opens on `map`, read from `file`.
    pub fn new(map: &Imported, file: Option<PathBuf>, past: Past) -> Self {
        let recipe = map.layout.recipe().cloned().unwrap_or_default();
        let arriving =
            Arriving { names: Names::of(map, file), warnings: map.warnings.clone(), past };
        Self { recipe, arriving, ..default() }
    }

    /// Whether nothing would be lost with it.
    pub fn is_saved(&self) -> bool {
        self.history.is_saved() && !self.past.is_unsaved
    }

    /// Whether it differs from what its recipe or its file gave.
    pub fn is_edited(&self) -> bool {
        self.past.is_edited || self.history.can_undo()
    }

    /// Whether another seed gives other floor. For a map from a file it gives only other furniture,
    /// unless that is a generated one with pinned rooms.
    pub fn is_generated(&self, levels: &Layout) -> bool {
        levels.recipe().is_some() && (self.names.map().is_none() || has_pins(levels))
    }

    /// The file that a plain save writes.
    pub fn save_path(&self) -> PathBuf {
        self.names.save_path(&self.stem())
    }

    /// What its files are called, without an extension.
    pub fn stem(&self) -> String {
        let generated = || format!("{}-{}", self.recipe.generator, self.recipe.seed);
        self.names
            .stem()
            .unwrap_or_else(|| if self.is_blank { "untitled".into() } else { generated() })
    }

    /// Begins again, on the layout that was asked for.
    fn adopt(&mut self, levels: &Layout) {
        Arriving { names: self.names, warnings: self.warnings, past: self.past } =
            std::mem::take(&mut self.arriving);
        self.history = default();
        self.is_blank = levels.recipe().is_none() && self.names.map().is_none();
        if let Some(recipe) = levels.recipe() {
            self.recipe = recipe.clone();
        }
    }

    fn save(&mut self, levels: &Layout, path: PathBuf) -> Result<Notice, Failure> {
        self.names.allow(&path)?;
        output::save(&path, levels.to_json_at(&path).as_bytes())?;
        self.history.mark_saved();
        self.past.is_unsaved = false;
        let notice = Notice::Done(format!("Saved {}", platform::whereabouts(&path)));
        self.names.note_save(path);
        Ok(notice)
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (quit_on_request.in_set(Step::Input), name_window))
        .add_observer(reroll)
        .add_observer(use_seed)
        .add_observer(earlier_seed)
        .add_observer(leave)
        .add_observer(adopt_layout)
        .add_observer(forget_refused_recipe)
        .add_observer(save);
}

fn reroll(_: On<Reroll>, mut commands: Commands, document: Res<Document>) {
    // Short enough to remember, and never the same twice running.
    const SEEDS: u64 = 1_000_000;
    let step = rand::make_rng::<rand_chacha::ChaCha8Rng>().random_range(1..SEEDS);
    commands.trigger(UseSeed((document.recipe.seed % SEEDS + step) % SEEDS));
}

fn use_seed(
    seed: On<UseSeed>,
    mut commands: Commands,
    mut document: ResMut<Document>,
    stack: Option<Stack>,
) {
    let levels = stack.and_then(|stack| stack.levels());
    // While a map is still being built, only its name says that it is one.
    let is_generated = |levels| document.is_generated(levels);
    if !levels.as_ref().map_or(document.names.map().is_none(), is_generated) {
        document.earlier_seeds.extend(levels.map(|levels| levels[0].dressing_seed()));
        return commands.trigger(Refurnish(seed.0));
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

fn leave(
    leave: On<Leave>,
    mut commands: Commands,
    mut document: ResMut<Document>,
    workshop: Res<Workshop>,
    stack: Option<Stack>,
) {
    let levels = stack.and_then(|stack| stack.levels()).filter(has_pins);
    if let Leave::Generate(recipe) = &*leave
        && let Err(refusal) = platform::allow_recipe(recipe)
    {
        commands.trigger(Notice::from(refusal));
    } else if let (Leave::Generate(recipe), Some(levels)) = (&*leave, levels) {
        commands.trigger(RerollRound(levels, recipe.clone()));
    } else if unsaved_files(&leave, &document, &workshop).is_empty() {
        commands.run_system_cached_with(go, leave.clone());
    } else {
        document.question = Some(leave.clone());
    }
}

/// Where the edits that `leave` would discard belong. Edited kits last until the window closes.
fn unsaved_files(leave: &Leave, document: &Document, workshop: &Workshop) -> Vec<PathBuf> {
    let layout = (!document.is_saved()).then(|| document.save_path());
    layout.into_iter().chain(workshop.unsaved().filter(|_| matches!(leave, Leave::Quit))).collect()
}

fn go(
    In(leave): In<Leave>,
    mut commands: Commands,
    working: Single<Entity, With<Whole>>,
    mut document: ResMut<Document>,
    (mut errands, mut shelf): (ResMut<Errands>, ResMut<Shelf>),
    recipe_file: Res<RecipeFile>,
) {
    let working = *working;
    commands.trigger(Notice::None);
    errands.cancel(Errand::Reroll);
    match leave {
        Leave::Generate(recipe) => {
            errands.cancel(Errand::Open);
            shelf.awaited = None;
            let names = Names::of_recipe(recipe_file.path());
            document.arriving = Arriving { names, warnings: recipe.warnings(), ..default() };
            document.recipe = recipe.clone();
            commands.entity(working).insert(DungeonLevels::from(recipe));
        }
        Leave::Blank => {
            errands.cancel(Errand::Open);
            (document.arriving, shelf.awaited) = default();
            commands.insert_resource(RecipeFile::default());
            commands.entity(working).insert(DungeonLevels::from(Layout::blank()));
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
                        world.entity_mut(working).insert(DungeonLevels::from(map.layout));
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

fn adopt_layout(ready: On<LevelsReady>, stack: Stack, mut document: ResMut<Document>) {
    if let Some(levels) = stack.levels().filter(|_| ready.new_levels) {
        document.adopt(&levels);
    }
}

/// The dungeon stays, so its own seed and settings come back into the panel.
fn forget_refused_recipe(_: On<DungeonFailed>, stack: Stack, mut document: ResMut<Document>) {
    if let Some(recipe) = stack.levels().as_ref().and_then(Layout::recipe) {
        document.recipe = recipe.clone();
    }
}

fn save(
    save: On<Save>,
    mut commands: Commands,
    (stack, shelf): (Stack, Res<Shelf>),
    mut document: ResMut<Document>,
) {
    let path = save.0.clone().unwrap_or_else(|| document.save_path());
    let Some(mut levels) = stack.levels() else { return };
    shelf.name_kit_in(&mut levels);
    commands.trigger(document.save(&levels, path).unwrap_or_else(Notice::from));
}

fn name_window(document: Res<Document>, mut window: Single<&mut Window>) {
    let title =
        format!("{}{} - Undercroft", document.stem(), if document.is_saved() { "" } else { "*" });
    if window.title != title {
        window.title = title;
    }
}

#[cfg(test)]
mod tests;
