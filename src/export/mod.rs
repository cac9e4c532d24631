//! Writes a dungeon for other programs, and as plans for people.

mod glb;
mod json;
mod plan;
mod text;
mod tiles;

use std::path::{Path, PathBuf};
use std::{fmt, io};

use glam::Quat;
pub use plan::contact_sheet;
use strum::VariantArray;
use tiles::TileMap;

use crate::assembly;
use crate::files::write_atomically;
use crate::kit::Kit;
use crate::layout::{Layout, Neighbours};

/// What the tile maps call their tileset, unless another file has that name.
const TILESET: &str = "undercroft-tiles";

/// A kind of file that can be written.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Format {
    /// The dressed dungeon as binary glTF. It needs a kit.
    Glb,
    /// The layout and, given a kit, the placed pieces.
    Json,
    /// Plain text: one character to a cell and, if there are partitions, one to a side.
    #[strum(to_string = "text", serialize = "txt")]
    Text,
    /// A plan, in pixels.
    Png,
    /// A plan, in shapes.
    Svg,
    /// A Tiled map.
    Tmx,
    /// A Godot 4 scene with a `TileMapLayer`.
    #[strum(to_string = "godot", serialize = "tscn")]
    Godot,
}

impl Format {
    /// The extension of its files, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Glb => "glb",
            Self::Json => "json",
            Self::Text => "txt",
            Self::Png => "png",
            Self::Svg => "svg",
            Self::Tmx => "tmx",
            Self::Godot => "tscn",
        }
    }

    /// The format that a file's extension names, in either case.
    pub fn from_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        Self::VARIANTS.iter().copied().find(|f| extension.eq_ignore_ascii_case(f.extension()))
    }

    /// Whether its files refer to a tileset image beside them.
    pub fn has_tileset(self) -> bool {
        matches!(self, Self::Tmx | Self::Godot)
    }
}

/// The program that a GLB is meant for.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Target {
    /// Any that reads glTF. Lights are in candela.
    #[default]
    Generic,
    /// Godot 4's editor: adds collision and navigation hints, and gives lights in Godot's energy.
    Godot,
}

/// Choices for an export. Each format ignores those that do not concern it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// Props and ceiling, for the formats that hold pieces.
    pub assembly: assembly::Options,
    /// The program that a GLB is meant for.
    pub target: Target,
    /// Which rock cells of a tile map are walls.
    pub walls: Neighbours,
}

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
        glb::MOST_FLOOR
    )]
    TooLarge,
    /// A file could not be written. Any old one is as it was.
    #[error("cannot write {}: {cause}", path.display())]
    Write {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
}

/// The bytes of one file. A tile map refers to `undercroft-tiles.png`, which only [`save`] writes.
pub fn to_bytes(
    format: Format,
    layout: &Layout,
    kit: Option<&Kit>,
    options: &Options,
) -> Result<Vec<u8>, ExportError> {
    encode(format, layout, kit, options, &tileset_name(1))
}

/// Writes the file at `path` in one step, so that a failure leaves any old one as it was.
///
/// A tile map gets its tileset beside it, as `undercroft-tiles.png` or, if a different file has
/// that name, under the next free number. A GLB for [`Target::Godot`] gets Godot's import
/// settings beside it, as `NAME.glb.import`, unless that file exists.
pub fn save(
    path: &Path,
    format: Format,
    layout: &Layout,
    kit: Option<&Kit>,
    options: &Options,
) -> Result<(), ExportError> {
    let failed = |cause| ExportError::Write { path: path.to_owned(), cause };
    let tileset =
        if format.has_tileset() { save_tileset(path).map_err(failed)? } else { String::new() };
    write_atomically(path, &encode(format, layout, kit, options, &tileset)?).map_err(failed)?;
    if format == Format::Glb && options.target == Target::Godot {
        glb::save_import_settings(path)?;
    }
    Ok(())
}

fn encode(
    format: Format,
    layout: &Layout,
    kit: Option<&Kit>,
    options: &Options,
    tileset: &str,
) -> Result<Vec<u8>, ExportError> {
    let rule = options.walls;
    Ok(match format {
        Format::Glb => glb::write(layout, kit.ok_or(ExportError::NoKit)?, options)?,
        Format::Json => json::write(layout, kit, options.assembly),
        Format::Text => text::write(layout),
        Format::Png => plan::page(layout, plan::LONGEST_PNG).png(),
        Format::Svg => plan::page(layout, f32::INFINITY).svg().into(),
        Format::Tmx => {
            let map = TileMap::of(layout);
            fmt::from_fn(|f| tiles::tmx::write(&map, rule, tileset, f)).to_string().into()
        }
        Format::Godot => {
            let map = TileMap::of(layout);
            fmt::from_fn(|f| tiles::godot::write(&map, rule, tileset, f)).to_string().into()
        }
    })
}

fn tileset_name(number: u32) -> String {
    if number == 1 { format!("{TILESET}.png") } else { format!("{TILESET}-{number}.png") }
}

/// Sees to it that the tileset is beside `map`, and gives its name there.
fn save_tileset(map: &Path) -> io::Result<String> {
    let image = tiles::tileset_png();
    for name in (1..u32::MAX).map(tileset_name) {
        let path = map.with_file_name(&name);
        if path.symlink_metadata().is_err() {
            return write_atomically(&path, &image).map(|()| name);
        }
        if path.is_file() && std::fs::read(&path).is_ok_and(|found| found == image) {
            return Ok(name);
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}

/// `turn` without the rounding noise that a half turn leaves where it should have zeros.
fn tidy(turn: Quat) -> Quat {
    Quat::from_array(turn.to_array().map(|part| if part.abs() < 1e-6 { 0.0 } else { part }))
}
