//! Generates a layout from a recipe. Each generator lays out rooms and passages, and shared passes
//! then add stairs, roles, gates, keys, shapes and relief. In a flow, the designer chooses most of those.
//! A theme then gives the rooms their purposes, water and words.

mod attempt;
mod automaton;
mod bitmap;
mod boss_gate;
mod caves;
mod corridors;
mod flow;
mod gaps;
mod gates;
mod generation;
mod keep;
mod lines;
mod locks;
mod natural;
mod outline;
mod passage;
mod relief;
mod roles;
mod rooms;
mod shapes;
mod stairs;
mod theme;
mod water;

use std::cell::RefCell;
use std::sync::Arc;

use crate::layout::{Layout, Level};
use crate::recipe::flow::Flow;
use crate::recipe::{Generator, Recipe, RecipeError, Setting};
pub use flow::FlowError;
use generation::{Attempt, Generation, Observer};
pub(crate) use natural::wear_cave;
pub use shapes::RoomShape;
pub(crate) use theme::take_hints;
pub use theme::{apply_theme, theme_warnings};

/// One step of generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Pass {
    /// `lines` has marked its tiles.
    Lines,
    /// `caves` has scattered rock.
    Noise,
    /// `caves` has run one round of its automaton.
    Smoothing,
    /// The rooms are laid out.
    Rooms,
    /// Corridors join the rooms.
    Corridors,
    /// More corridors close cycles.
    Loops,
    /// `lines` has opened a doorway between each pair of neighbours.
    Doorways,
    /// The start, boss and treasure rooms are chosen.
    Roles,
    /// The gates are placed.
    Gates,
    /// The keys are placed.
    Keys,
    /// `keep` has put windows in some of its walls.
    Windows,
    /// Stairs join the levels.
    Stairs,
    /// Some floor is raised or sunk.
    Relief,
    /// Some rooms have round or slanted walls.
    Shapes,
    /// Caves have their flowing walls and their pools.
    Weathering,
    /// A theme has given the rooms their purposes, water, windows and words.
    Purposes,
}

impl Pass {
    /// The id of the pass's random stream. Stored recipes depend on these ids, so a new pass must
    /// take a new one.
    fn stream(self) -> u64 {
        match self {
            Self::Lines => 0,
            Self::Noise => 1,
            Self::Smoothing => 2,
            Self::Rooms => 3,
            Self::Corridors => 4,
            Self::Loops => 5,
            Self::Doorways => 6,
            Self::Roles => 7,
            Self::Gates => 8,
            Self::Keys => 9,
            Self::Windows => 10,
            Self::Stairs => 11,
            Self::Relief => 12,
            Self::Weathering => 13,
            Self::Shapes => 14,
            Self::Purposes => 15,
        }
    }
}

/// Why generation failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The recipe is not valid.
    #[error(transparent)]
    Recipe(#[from] RecipeError),
    /// The map is too small for what was asked.
    #[error(
        "{wanted} {} do not fit in {width}x{height} cells with these settings; {remedy}",
        if *setting == Setting::BossGateWidth { "cells of boss gate" } else { setting.name() }
    )]
    #[non_exhaustive]
    TooSmall {
        /// The setting that could not be met.
        setting: Setting,
        /// How many were asked for.
        wanted: u32,
        /// The width of the map.
        width: u32,
        /// The height of the map.
        height: u32,
        /// The settings to change.
        remedy: &'static str,
    },
    /// A flow asks for the impossible.
    #[error(transparent)]
    Flow(#[from] FlowError),
}

/// Generates the dungeon that `recipe` describes, with all its levels.
pub fn generate(recipe: &Recipe) -> Result<Layout, GenerateError> {
    floor(recipe, recipe.flow(), None).map(|layout| completed(layout, recipe))
}

/// The dungeon of `recipe`, or of its settings and another `flow`, before it is [`completed`].
pub(crate) fn floor(
    recipe: &Recipe,
    flow: Option<&Flow>,
    observer: Option<Observer>,
) -> Result<Layout, GenerateError> {
    recipe.validate()?;
    match &recipe.theme {
        Some(theme) => theme::best_floor(recipe, theme.rules(), flow, observer),
        None => build(recipe, flow, 0, observer),
    }
}

/// Adds the words of `recipe` to a finished floor, and all that its theme has for the rooms.
pub(crate) fn completed(mut layout: Layout, recipe: &Recipe) -> Layout {
    let top = layout.level_mut(0);
    (top.title, top.design.story) = (recipe.title.clone(), recipe.story.clone());
    if let Some(theme) = &recipe.theme {
        theme::complete(&mut layout, recipe, theme.rules());
    }
    layout
}

/// As [`generate`], but calls `observer` with each level and its index after each pass. The lowest
/// level is laid out first.
pub fn generate_observed(
    recipe: &Recipe,
    observer: impl FnMut(usize, Pass, &Level),
) -> Result<Layout, GenerateError> {
    let observer = RefCell::new(observer);
    let observer = |index, pass, level: &Level| observer.borrow_mut()(index, pass, level);
    let layout = completed(floor(recipe, recipe.flow(), Some(&observer))?, recipe);
    for (index, level) in layout.iter().enumerate().rev().filter(|_| recipe.theme.is_some()) {
        observer(index, Pass::Purposes, level);
    }
    Ok(layout)
}

/// Runs the generator. Each `round` gives another floor for the same seed.
fn build(
    recipe: &Recipe,
    flow: Option<&Flow>,
    round: u32,
    observer: Option<Observer>,
) -> Result<Layout, GenerateError> {
    recipe.validate()?;
    if let Some(flow) = flow {
        return flow::generate(recipe, flow, observer);
    }
    let (attempts, work) = search(recipe, round)?;
    if observer.is_none() {
        return Ok(layout_of(work));
    }
    // The observer should see only successful attempts, so they are found first and then replayed.
    let mut attempts = Vec::from_iter(attempts.into_iter().map(std::iter::once));
    let work = stack(recipe, &mut attempts, observer).and_then(|(_, work)| finish(work));
    work.map(layout_of).map_err(|unmet| too_small(recipe, unmet))
}

fn layout_of(work: Generation) -> Layout {
    Layout { levels: work.into_levels().map(Arc::new).collect() }
}

/// Tries ever smaller rooms until everything fits, which the first attempt nearly always does. Also
/// returns the successful attempt for each level, lowest first.
fn search(recipe: &Recipe, round: u32) -> Result<(Vec<Attempt>, Generation<'_>), GenerateError> {
    let storeys = 0..recipe.effective(Setting::Levels);
    let mut attempts = Vec::from_iter(storeys.map(|_| Attempt::all(recipe, round).peekable()));
    loop {
        let stacked = stack(recipe, &mut attempts, None);
        match stacked.and_then(|(made, work)| Ok((made, finish(work)?))) {
            Ok(found) => return Ok(found),
            Err(unmet) if attempts.iter_mut().any(|left| left.peek().is_none()) => {
                return Err(too_small(recipe, unmet));
            }
            Err(_) => {}
        }
    }
}

/// Lays out each level, from the lowest up, with the next of its `attempts` that succeeds.
fn stack<'a>(
    recipe: &'a Recipe,
    attempts: &mut [impl Iterator<Item = Attempt>],
    observer: Option<Observer<'a>>,
) -> Result<(Vec<Attempt>, Generation<'a>), Setting> {
    let (mut made, mut whole) = (Vec::new(), None::<Generation>);
    for (storey, attempts) in attempts.iter_mut().enumerate() {
        let mut laid = Err(Setting::Rooms);
        while laid.is_err()
            && let Some(attempt) = attempts.next()
        {
            laid = lay_out(Generation::new(recipe, storey, attempt, observer), storey == 0);
        }
        let work = laid?;
        made.push(work.attempt);
        match &mut whole {
            Some(whole) => whole.stack(work),
            None => whole = Some(work),
        }
    }
    Ok((made, whole.ok_or(Setting::Levels)?))
}

/// The rooms and passages of one level, or the setting that could not be met.
fn lay_out(mut work: Generation, is_lowest: bool) -> Result<Generation, Setting> {
    match work.recipe.generator {
        Generator::Rooms => rooms::lay_out(&mut work)?,
        Generator::Lines => lines::lay_out(&mut work),
        Generator::Caves => caves::lay_out(&mut work)?,
        Generator::Keep => keep::lay_out(&mut work)?,
        Generator::Flow => unreachable!("a flow has passes of its own"),
    }
    if work.graph.node_count() < 2 {
        return Err(Setting::Rooms);
    }
    if is_lowest {
        let boss = roles::boss(&work)?;
        work.boss = Some(boss);
        let needs_arena = work.recipe.theme.is_some() && work.recipe.generator != Generator::Keep;
        if needs_arena
            && !theme::arena::rebuild(&mut work, boss)
            && work.attempt.rejects_dull_layouts()
        {
            return Err(Setting::Rooms);
        }
    }
    Ok(work)
}

/// Runs the passes that work on the whole dungeon.
fn finish(mut work: Generation) -> Result<Generation, Setting> {
    let boss = work.boss.ok_or(Setting::Rooms)?;
    stairs::join(&mut work, boss)?;
    let route = roles::assign(&mut work, boss)?;
    let locks = locks::choose(&work, &route)?;
    boss_gate::widen(&mut work, boss)?;
    gates::place(&mut work, &route, &locks);
    locks::lay_keys(&mut work, &locks);
    roles::number_rooms(&mut work, &route);
    work.finished(Pass::Keys);
    if work.recipe.theme.is_some() {
        theme::arena::shape(&mut work.level, work.recipe);
        theme::entrance::mark(work.storey_mut(work.storeys() - 1));
    }
    shapes::add(&mut work);
    relief::shape(&mut work);
    if work.recipe.generator == Generator::Caves {
        caves::weather(&mut work);
    }
    Ok(work)
}

fn too_small(recipe: &Recipe, setting: Setting) -> GenerateError {
    let counted = recipe.get(Setting::Rooms).is_some();
    let remedy = match (setting, recipe.generator) {
        (Setting::Locks, Generator::Rooms | Generator::Keep) if counted => {
            "lower `locks` or `loops`, or raise `rooms`"
        }
        (Setting::Locks, Generator::Lines) => "lower `locks` or `room-tile`, or raise `size`",
        (Setting::Locks, _) => "lower `locks` or raise `size`",
        (Setting::BossGateWidth, _) => "lower `boss-gate-width` or raise `size`",
        (Setting::Levels, _) => "raise `size`, to make room for stairs",
        (Setting::Loops, _) if counted => "lower `loops` or raise `rooms`",
        (Setting::Loops, _) => "lower `loops` or raise `size`",
        _ if counted => "lower `rooms` or raise `size`",
        _ => "raise `size`",
    };
    let wanted = recipe.get(setting).unwrap_or(2);
    GenerateError::TooSmall { setting, wanted, width: recipe.width, height: recipe.height, remedy }
}
