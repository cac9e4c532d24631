//! Opens other programs' maps. The floor is kept exactly; rooms, a boss room and gates are worked
//! out where the file does not give them.

mod donjon;
mod error;
mod gates;
mod input;
mod movingai;
mod narrow;
mod parsed;
mod parts;
mod recognise;
mod rooms;
mod text;
mod tiled;
mod watabou;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use error::Fault;
pub use error::ImportError;
pub use input::MAX_BYTES;
pub(crate) use text::thin::HEADING as THIN_WALLS;
pub use text::{Legend, LegendError};

use crate::layout::Layout;

/// The extensions that maps usually have, in lower case, for a file dialog.
pub const EXTENSIONS: &[&str] = &["json", "txt", "tsv", "tmx", "tmj", "map", "csv"];

/// Past this many, a map's problems are only counted.
const MOST_PROBLEMS: usize = 8;

/// A kind of map file.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Format {
    /// Undercroft's own layout JSON.
    Layout,
    /// Plain text, one character to a cell, or a spreadsheet, one field to a cell.
    Text,
    /// Watabou's One Page Dungeon JSON.
    Watabou,
    /// donjon's JSON or TSV.
    Donjon,
    /// A Tiled map, as XML or JSON.
    Tiled,
    /// A MovingAI benchmark map.
    MovingAi,
    /// Text with thin walls, in which cells and their sides take turns.
    Thin,
}

/// How to read a map, where the file alone does not say.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The file's format. By default it is recognised from the content.
    pub from: Option<Format>,
    /// What the characters of a text map mean.
    pub legend: Legend,
    /// The tile layer of a Tiled map that holds the floor.
    pub floor_layer: Option<String>,
    /// The global ids of a Tiled map's floor tiles. An empty cell is 0.
    pub floor_tiles: Vec<RangeInclusive<u32>>,
    /// Other layers that hold floor, such as stairs and bridges.
    pub more_floor_layers: Vec<String>,
    /// The layers of a Tiled map, of tiles or of objects, whose cells are taken out of the floor.
    pub wall_layers: Vec<String>,
    /// The global ids of the tiles whose cells are taken out of the floor.
    pub wall_tiles: Vec<RangeInclusive<u32>>,
}

/// A map that has been read.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Imported {
    /// The map.
    pub layout: Layout,
    /// What its user should know: floor that cannot be reached, things that are not shown.
    pub warnings: Vec<String>,
    /// Every file that was read from disk: the map, then its tilesets and templates.
    pub files: Vec<PathBuf>,
    /// Whether the map is a saved layout that was read whole, so that saving the layout over it
    /// loses nothing.
    pub can_save_over: bool,
}

impl From<Layout> for Imported {
    fn from(layout: Layout) -> Self {
        Self { layout, warnings: Vec::new(), files: Vec::new(), can_save_over: false }
    }
}

/// Reads a text map in the default [`Legend`]. Any other character is an error: [`read`] guesses
/// what they mean, and says so. A map whose first line is `thin walls` is in [`Format::Thin`].
///
/// ```
/// let layout = undercroft::import::text(
///     "#########\n\
///      #<..#...#\n\
///      #...+..>#\n\
///      #...#...#\n\
///      #########",
/// )?;
/// assert_eq!((layout.rooms().len(), layout.gates().len()), (2, 1));
/// # Ok::<(), undercroft::import::ImportError>(())
/// ```
pub fn text(map: &str) -> Result<Layout, ImportError> {
    let (map, legend) = (&*input::text_of(map.as_bytes()), &Legend::default());
    let read = if text::thin::has_heading(map) { text::thin::read } else { text::read_exactly };
    let parsed = read(map, legend);
    let imported = parsed.and_then(parsed::ParsedMap::finish);
    Ok(imported.map_err(|fault| ImportError { file: "text map".to_owned(), fault })?.layout)
}

/// Reads the map at `path`, with any Tiled tilesets and templates that it refers to.
///
/// A file of more than 256 MiB is refused, or of more than 1 GiB if it is a saved layout.
pub fn open(path: &Path, options: &Options) -> Result<Imported, ImportError> {
    let bytes = input::read(path, options.from);
    let imported = bytes.and_then(|bytes| parse(&bytes, path.parent(), options));
    let mut imported =
        imported.map_err(|fault| ImportError { file: path.display().to_string(), fault })?;
    imported.files.insert(0, path.to_owned());
    Ok(imported)
}

/// Reads a map from memory, under the limits of [`open`]. Errors call it `name`.
pub fn read(name: &str, bytes: &[u8], options: &Options) -> Result<Imported, ImportError> {
    let imported = input::check(bytes, options.from).and_then(|()| parse(bytes, None, options));
    imported.map_err(|fault| ImportError { file: name.to_owned(), fault })
}

fn parse(bytes: &[u8], folder: Option<&Path>, options: &Options) -> Result<Imported, Fault> {
    let text = &*input::text_of(bytes);
    let mut imported = match options.from.map_or_else(|| recognise::format_of(text), Ok)? {
        Format::Layout => {
            let (layout, warnings) = Layout::read_json(text)?;
            Imported { can_save_over: warnings.is_empty(), warnings, ..layout.into() }
        }
        Format::Text => text::read(text, &options.legend)?.finish()?,
        Format::Watabou => watabou::read(text)?.finish()?,
        Format::Donjon => donjon::read(text)?.finish()?,
        Format::Tiled => tiled::read(text, folder, options)?.finish()?,
        Format::Thin => text::thin::read(text, &options.legend)?.finish()?,
        Format::MovingAi => movingai::read(text)?.finish()?,
    };
    let problems = imported.layout.problems();
    imported.warnings.extend(problems.iter().take(MOST_PROBLEMS).map(ToString::to_string));
    if problems.len() > MOST_PROBLEMS {
        imported.warnings.push(format!("and {} more problems", problems.len() - MOST_PROBLEMS));
    }
    Ok(imported)
}
