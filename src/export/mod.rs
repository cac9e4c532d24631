//! Writes a dungeon for other programs, and as plans for people.

mod battle;
mod dot;
mod error;
mod format;
mod glb;
mod json;
mod key;
mod levels;
mod lines;
mod look;
mod numbers;
mod options;
mod plan;
mod players;
mod print;
mod saved_kit;
mod text;
mod tiles;
mod warnings;
mod write;

use std::path::Path;

pub use battle::BattleMap;
pub use error::ExportError;
pub use format::Format;
use glam::Quat;
pub use levels::{
    battle_maps, levels_to_bytes, paths, save_levels, save_levels_observed, write_levels,
};
pub use options::{Options, Packing, Paper, Target};
pub use plan::contact_sheet;
pub use players::furnished_for_players;
pub use warnings::{warning_for_players, warnings, warnings_about_files};
use write::Job;

use crate::kit::Kit;
use crate::layout::{Layout, Levels};

/// The bytes of one file. A tile map or a Foundry scene refers to a picture, which only [`save`] writes.
pub fn to_bytes(
    format: Format,
    layout: &Layout,
    kit: Option<&Kit>,
    options: &Options,
) -> Result<Vec<u8>, ExportError> {
    if options.changes_the_layout() {
        return levels_to_bytes(format, &layout.clone().into(), kit, options);
    }
    Job::unwatched(format, kit, options).bytes(&[Subject::Layout(layout)])
}

/// Writes the file at `path` in one step, so that a failure leaves any old one as it was.
///
/// A tile map gets its tileset beside it, as `undercroft-tiles.png` or, if a different file has
/// that name, under the next free number. A GLB for [`Target::Godot`] gets Godot's import
/// settings beside it, as `NAME.glb.import`, unless that file exists. A Foundry scene gets its
/// picture, as `NAME.foundry.png`.
pub fn save(
    path: &Path,
    format: Format,
    layout: &Layout,
    kit: Option<&Kit>,
    options: &Options,
) -> Result<(), ExportError> {
    if options.changes_the_layout() {
        return save_levels(path, format, &layout.clone().into(), kit, options);
    }
    Job::unwatched(format, kit, options).save(&[(path.to_owned(), Subject::Layout(layout))])
}

/// What one file is of.
#[derive(Clone, Copy)]
enum Subject<'a> {
    Layout(&'a Layout),
    /// One level of several.
    Level(&'a Levels, usize),
    Levels(&'a Levels),
}

impl<'a> Subject<'a> {
    /// The levels that it holds, each with its number if the dungeon has several.
    fn layouts(self) -> Vec<(Option<usize>, &'a Layout)> {
        match self {
            Self::Layout(layout) => vec![(None, layout)],
            Self::Level(levels, level) => vec![(Some(level), &levels[level])],
            Self::Levels(levels) => (0..).map(Some).zip(levels.iter()).collect(),
        }
    }

    /// The first of those.
    fn layout(self) -> &'a Layout {
        self.layouts()[0].1
    }

    fn level(self) -> Option<usize> {
        self.layouts()[0].0
    }

    /// Its title, with its level if it is one of several.
    fn title(self) -> Option<String> {
        let title = self.layout().title().or(self.dungeon()[0].title());
        match (title, self.level()) {
            (Some(title), Some(level)) => Some(format!("Level {level}: {title}")),
            (None, Some(level)) => Some(format!("Level {level}")),
            (title, None) => title.map(str::to_owned),
        }
    }

    /// Each of its levels by itself.
    fn each(self) -> Vec<Self> {
        match self {
            Self::Levels(levels) => (0..levels.count()).map(|it| Self::Level(levels, it)).collect(),
            only => vec![only],
        }
    }

    /// All the levels of its dungeon. Their 2D maps are drawn alike, so that they line up.
    fn dungeon(self) -> Vec<&'a Layout> {
        match self {
            Self::Layout(layout) => vec![layout],
            Self::Level(levels, _) | Self::Levels(levels) => levels.all(),
        }
    }
}

/// `turn` without the rounding noise that a half turn leaves where it should have zeros.
fn tidy(turn: Quat) -> Quat {
    Quat::from_array(turn.to_array().map(|part| if part.abs() < 1e-6 { 0.0 } else { part }))
}
