//! Writes a dungeon for other programs, and as plans for people.

mod battle;
mod dot;
mod error;
mod format;
mod furniture;
mod glb;
mod job;
mod json;
mod key;
mod lines;
mod look;
mod numbers;
mod options;
mod output;
mod page;
mod plan;
mod players;
mod preview;
mod print;
mod selection;
mod text;
mod tiles;
mod warnings;

pub use battle::BattleMap;
pub use error::ExportError;
pub use format::Format;
use glam::Quat;
use job::Job;
pub use options::{Options, Packing, Pages, Paper, Target};
pub use output::{battle_maps, paths, save, save_observed, to_bytes, write};
pub use plan::contact_sheet;
pub use players::furnished_for_players;
pub use preview::{Preview, file_name, preview};
use selection::Selection;
pub use warnings::{warning_for_blocks, warning_for_players, warnings, warnings_about_files};

/// A rotation without the rounding noise that a half turn leaves where it should have zeros.
fn tidy(turn: Quat) -> Quat {
    Quat::from_array(turn.to_array().map(|part| if part.abs() < 1e-6 { 0.0 } else { part }))
}
