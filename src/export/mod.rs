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
mod numbers;
mod options;
mod plan;
mod print;
mod text;
mod tiles;

use std::path::{Path, PathBuf};
use std::{fmt, io};

pub use battle::BattleMap;
pub use error::ExportError;
pub use format::Format;
use glam::Quat;
pub use levels::{battle_maps, levels_to_bytes, paths, save_levels, warnings};
pub use options::{Options, Paper, Target};
pub use plan::contact_sheet;
use tiles::TileMap;

use crate::files::write_atomically;
use crate::kit::Kit;
use crate::layout::{Layout, Levels};

/// What the tile maps call their tileset, unless another file has that name.
const TILESET: &str = "undercroft-tiles";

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
    encode(format, Subject::Layout(layout), kit, options, &tileset_name(1))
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
    let mut made = Vec::new();
    for (path, subject) in files {
        if format.is_battle_map() {
            let map = battle::Map::of(*subject, kit, options)?;
            made.extend(map.files(path, format, &map.drawn()));
        } else {
            made.push((path.clone(), encode(format, *subject, kit, options, &tileset)?));
        }
    }
    for (path, bytes) in &made {
        write_atomically(path, bytes).map_err(|cause| failed(path, cause))?;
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
        Format::Png => plan::page(subject, plan::Sheet::png(options)).png(),
        Format::Svg => plan::page(subject, plan::Sheet::svg(options)).svg().into(),
        Format::Dot => dot::write(subject)?.into(),
        Format::Uvtt | Format::Foundry => {
            let map = battle::Map::of(subject, kit, options)?;
            map.files(Path::new("dungeon"), format, &map.drawn()).swap_remove(0).1
        }
        Format::Pdf => print::write(subject, kit, options)?,
        Format::Markdown if options.player => return Err(ExportError::KeyForPlayers),
        Format::Markdown => key::markdown(&key::of(subject, kit)).into(),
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
