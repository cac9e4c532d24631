//! Opens other programs' maps. The floor is kept exactly; rooms, a boss room and gates are worked
//! out where the file does not give them.

mod boss;
mod donjon;
mod draft;
mod error;
mod flood;
mod gates;
mod legend;
mod movingai;
mod recognise;
mod rooms;
mod text;
mod tiled;
mod watabou;

use std::ops::RangeInclusive;
use std::path::Path;

use error::Fault;
pub use error::ImportError;
pub use legend::{Legend, LegendError};

use crate::files;
use crate::layout::Layout;

/// The extensions that maps usually have, in lower case, for a file dialog.
pub const EXTENSIONS: &[&str] = &["json", "txt", "tsv", "tmx", "tmj", "map"];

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
    /// Plain text, one character to a cell.
    Text,
    /// Watabou's One Page Dungeon JSON.
    Watabou,
    /// donjon's JSON or TSV.
    Donjon,
    /// A Tiled map, as XML or JSON.
    Tiled,
    /// A MovingAI benchmark map.
    MovingAi,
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
}

/// A map that has been read.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Imported {
    /// The map.
    pub layout: Layout,
    /// What its user should know: floor that cannot be reached, things that are not shown.
    pub warnings: Vec<String>,
}

impl From<Layout> for Imported {
    fn from(layout: Layout) -> Self {
        Self { layout, warnings: Vec::new() }
    }
}

/// Reads a text map in the default [`Legend`].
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
    let options = Options { from: Some(Format::Text), ..Options::default() };
    Ok(read("text map", map.as_bytes(), &options)?.layout)
}

/// Reads the map at `path`, with any Tiled tilesets that it refers to.
pub fn open(path: &Path, options: &Options) -> Result<Imported, ImportError> {
    let bytes = std::fs::read(path).map_err(Fault::from);
    let imported = bytes.and_then(|bytes| parse(&bytes, path.parent(), options));
    imported.map_err(|fault| ImportError { file: path.display().to_string(), fault })
}

/// Reads a map from memory. Errors call it `name`.
pub fn read(name: &str, bytes: &[u8], options: &Options) -> Result<Imported, ImportError> {
    parse(bytes, None, options).map_err(|fault| ImportError { file: name.to_owned(), fault })
}

fn parse(bytes: &[u8], folder: Option<&Path>, options: &Options) -> Result<Imported, Fault> {
    let text = files::decode(bytes);
    // Spreadsheets on the Mac end lines with a lone carriage return.
    let text = &*if text.contains('\n') { text } else { text.replace('\r', "\n").into() };
    let mut imported = match options.from.map_or_else(|| recognise::format_of(text), Ok)? {
        Format::Layout => {
            let (layout, warnings) = Layout::read_json(text)?;
            Imported { layout, warnings }
        }
        Format::Text => text::read(text, &options.legend)?.finish()?,
        Format::Watabou => watabou::read(text)?.finish()?,
        Format::Donjon => donjon::read(text)?.finish()?,
        Format::Tiled => tiled::read(text, folder, options)?.finish()?,
        Format::MovingAi => movingai::read(text)?.finish()?,
    };
    let problems = imported.layout.problems();
    imported.warnings.extend(problems.iter().take(MOST_PROBLEMS).map(ToString::to_string));
    if problems.len() > MOST_PROBLEMS {
        imported.warnings.push(format!("and {} more problems", problems.len() - MOST_PROBLEMS));
    }
    Ok(imported)
}
