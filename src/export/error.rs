//! Why an export fails.

use std::io;
use std::path::PathBuf;

use super::battle::scale;
use super::{Format, glb, print};
use crate::layout::{LevelError, SQUARES_PER_CELL};
use crate::scene;

/// Why a dungeon could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// [`Format::Glb`] was asked for without a kit.
    #[error("a GLB needs a kit")]
    NoKit,
    /// The dungeon does not fit the format.
    #[error(
        "a GLB holds at most {} floor cells and 4 GiB; export a smaller dungeon",
        glb::MAX_FLOOR
    )]
    TooLarge,
    /// The dungeon is too large for [`Target::Godot`](super::Target::Godot).
    #[error(
        "a GLB for Godot holds at most {} floor cells; export a smaller dungeon",
        scene::MAX_FLOOR
    )]
    TooLargeForGodot,
    /// A file could not be written. Any existing file is unchanged.
    #[error("cannot write {}: {cause}", path.display())]
    Write {
        /// The file.
        path: PathBuf,
        /// The system's error.
        cause: io::Error,
    },
    /// [`Options::level`](super::Options::level) names none of the levels.
    #[error(transparent)]
    Level(#[from] LevelError),
    /// One file of a 2D format was asked for, but the dungeon has several levels.
    #[error("the dungeon has {count} levels, and one {format} file holds only one; name a level")]
    #[non_exhaustive]
    SeveralLevels {
        /// The format.
        format: Format,
        /// How many levels there are.
        count: usize,
    },
    /// A battle map would be too large, or too coarse.
    #[error(
        "a battle map of {width}x{height} cells cannot have {pixels_per_cell} pixels to a cell: it needs at least {}, or {} to a square for Foundry, and may have {} million in all",
        scale::MIN_PIXELS_PER_CELL,
        scale::MIN_SQUARE_IN_FOUNDRY,
        scale::MAX_PIXELS / 1_000_000
    )]
    #[non_exhaustive]
    Scale {
        /// The map's width in cells.
        width: u32,
        /// The map's height in cells.
        height: u32,
        /// The scale that was asked for, or else the minimum.
        pixels_per_cell: u32,
    },
    /// [`Options::squares_per_cell`](super::Options::squares_per_cell) is out of its range.
    #[error("a cell is from 1 to {} squares across, not {}", SQUARES_PER_CELL.end(), .0)]
    SquaresPerCell(u32),
    /// The players' map was asked for, of a level that they know nothing about.
    #[error("all of level {0} is behind secret doors, so the players have no map of it")]
    SecretLevel(usize),
    /// The picture that was given for a battle map has the wrong size.
    #[error("the picture is not of the battle map's size")]
    Picture,
    /// A PDF would be too long.
    #[error("a PDF has at most {} pages; print one level, or only its map", print::MAX_PAGES)]
    TooManyPages,
    /// [`Format::Markdown`] or [`Pages::Key`](super::Pages::Key) was asked for with [`Options::player`](super::Options::player).
    #[error("the key is all for the game master, so there is none for the players")]
    KeyForPlayers,
    /// Markers were asked for without a kit, which is needed to keep them clear of props.
    #[error("markers keep clear of a kit's props, and so need a kit")]
    MarkersNeedAKit,
    /// The writer that was given to [`write`](super::write) failed.
    #[error("cannot write: {0}")]
    Stream(#[from] io::Error),
    /// [`Packing::Instanced`](super::Packing::Instanced) was asked for with [`Target::Godot`](super::Target::Godot).
    #[error("Godot cannot read instances; merge the rooms instead")]
    InstancesForGodot,
    /// [`Packing::Merged`](super::Packing::Merged) would pass the format's limit.
    #[error(
        "merged rooms hold a copy of every piece, and these would pass a GLB's 4 GiB; use instances, or export a smaller dungeon"
    )]
    TooLargeToMerge,
}
