//! From a recipe to a layout. Each generator lays out rooms and the passages between them; the
//! same passes then give roles, gates and keys.

mod automaton;
mod boss_gate;
mod caves;
mod corridors;
mod gates;
mod generation;
mod keep;
mod lines;
mod locks;
mod outline;
mod roles;
mod rooms;

use crate::layout::Layout;
use crate::recipe::{Generator, Recipe, RecipeError, Setting};
use generation::{Attempt, Generation};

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
    /// The gates stand.
    Gates,
    /// The keys lie in their rooms.
    Keys,
    /// `keep` has put windows in some of its walls.
    Windows,
}

impl Pass {
    /// The number of its stream of random numbers. Every released layout depends on these, so a
    /// new pass takes a new number.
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
        }
    }
}

/// Why there is no layout.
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
        /// What there is too much of.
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
}

/// Generates the layout that `recipe` describes.
pub fn generate(recipe: &Recipe) -> Result<Layout, GenerateError> {
    search(recipe).map(|(_, layout)| layout)
}

/// As [`generate`], but shows `observer` the layout so far after each pass.
pub fn generate_observed(
    recipe: &Recipe,
    mut observer: impl FnMut(Pass, &Layout),
) -> Result<Layout, GenerateError> {
    // Only the attempt that succeeds is worth watching, so it is found first and then run again.
    let (attempt, _) = search(recipe)?;
    run(Generation::new(recipe, attempt, Some(&mut observer)))
        .map_err(|short| too_small(recipe, short))
}

/// Tries ever smaller rooms until all that was asked for fits. Nearly always the first try does.
fn search(recipe: &Recipe) -> Result<(Attempt, Layout), GenerateError> {
    recipe.validate()?;
    let mut short = Setting::Rooms;
    for attempt in Attempt::all(recipe) {
        match run(Generation::new(recipe, attempt, None)) {
            Ok(layout) => return Ok((attempt, layout)),
            Err(setting) => short = setting,
        }
    }
    Err(too_small(recipe, short))
}

/// Runs every pass, or names the setting that could not be met.
fn run(mut work: Generation) -> Result<Layout, Setting> {
    match work.recipe.generator {
        Generator::Rooms => rooms::lay_out(&mut work)?,
        Generator::Lines => lines::lay_out(&mut work),
        Generator::Caves => caves::lay_out(&mut work)?,
        Generator::Keep => keep::lay_out(&mut work)?,
    }
    let route = roles::assign(&mut work)?;
    let locks = locks::choose(&work, &route)?;
    boss_gate::widen(&mut work, route.boss)?;
    gates::place(&mut work, &route, &locks);
    locks::lay_keys(&mut work, &locks);
    roles::number_rooms(&mut work, &route);
    work.finished(Pass::Keys);
    Ok(work.layout)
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
        (Setting::Loops, _) if counted => "lower `loops` or raise `rooms`",
        (Setting::Loops, _) => "lower `loops` or raise `size`",
        _ if counted => "lower `rooms` or raise `size`",
        _ => "raise `size`",
    };
    let wanted = recipe.get(setting).unwrap_or(2);
    GenerateError::TooSmall { setting, wanted, width: recipe.width, height: recipe.height, remedy }
}
