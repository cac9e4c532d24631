//! Writes a dungeon for other programs, and as plans for people.

mod dot;
mod glb;
mod json;
mod levels;
mod plan;
mod text;
mod tiles;

use std::path::{Path, PathBuf};
use std::{fmt, io};

use glam::Quat;
pub use levels::{levels_to_bytes, paths, save_levels};
pub use plan::contact_sheet;
use strum::VariantArray;
use tiles::TileMap;

use crate::assembly;
use crate::files::write_atomically;
use crate::kit::Kit;
use crate::layout::{Layout, Levels, LevelsError, Neighbours};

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
    /// The rooms and the links between them, for Graphviz.
    #[strum(to_string = "dot", serialize = "gv")]
    Dot,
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
            Self::Dot => "dot",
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
    /// The one of several levels that is to be written. By default all are.
    pub level: Option<usize>,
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
    /// [`Options::level`] names none of the levels.
    #[error(transparent)]
    Level(#[from] LevelsError),
    /// One file of a 2D format was asked for.
    #[error("the dungeon has {count} levels, and one {format} file holds only one; name a level")]
    #[non_exhaustive]
    SeveralLevels {
        /// The format.
        format: Format,
        /// How many levels there are.
        count: usize,
    },
}

/// The bytes of one file. A tile map refers to `undercroft-tiles.png`, which only [`save`] writes.
pub fn to_bytes(
    format: Format,
    layout: &Layout,
    kit: Option<&Kit>,
    options: &Options,
) -> Result<Vec<u8>, ExportError> {
    encode(format, Subject::Layout(layout), kit, options, &tileset_name(1))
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
    save_all(&[(path.to_owned(), Subject::Layout(layout))], format, kit, options)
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

    /// All the levels of its dungeon. Their 2D maps are drawn alike, so that they line up.
    fn dungeon(self) -> Vec<&'a Layout> {
        match self {
            Self::Layout(layout) => vec![layout],
            Self::Level(levels, _) | Self::Levels(levels) => levels.all(),
        }
    }
}

/// No file is written until all have been made.
fn save_all(
    files: &[(PathBuf, Subject)],
    format: Format,
    kit: Option<&Kit>,
    options: &Options,
) -> Result<(), ExportError> {
    let failed = |path: &Path, cause| ExportError::Write { path: path.to_owned(), cause };
    let tileset = match files.first().filter(|_| format.has_tileset()) {
        Some((path, _)) => save_tileset(path).map_err(|cause| failed(path, cause))?,
        None => String::new(),
    };
    let encoded = files.iter().map(|&(_, subject)| encode(format, subject, kit, options, &tileset));
    for ((path, _), bytes) in files.iter().zip(encoded.collect::<Result<Vec<_>, _>>()?) {
        write_atomically(path, &bytes).map_err(|cause| failed(path, cause))?;
        if format == Format::Glb && options.target == Target::Godot {
            glb::save_import_settings(path)?;
        }
    }
    Ok(())
}

fn encode(
    format: Format,
    subject: Subject,
    kit: Option<&Kit>,
    options: &Options,
    tileset: &str,
) -> Result<Vec<u8>, ExportError> {
    let rule = options.walls;
    Ok(match format {
        Format::Glb => glb::write(subject, kit.ok_or(ExportError::NoKit)?, options)?,
        Format::Json => json::write(subject, kit, options.assembly)?,
        Format::Text => text::write(subject.layout()),
        Format::Png => plan::page(subject, plan::LONGEST_PNG).png(),
        Format::Svg => plan::page(subject, f32::INFINITY).svg().into(),
        Format::Dot => dot::write(subject)?.into(),
        Format::Tmx => {
            let map = TileMap::of(subject);
            fmt::from_fn(|f| tiles::tmx::write(&map, rule, tileset, f)).to_string().into()
        }
        Format::Godot => {
            let map = TileMap::of(subject);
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
