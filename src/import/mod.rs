//! Imports other programs' maps. The floor is kept exactly. Rooms, a boss room and gates are
//! inferred where the file does not give them.

mod design;
mod donjon;
mod embedded;
mod error;
mod foreign;
mod gates;
mod imported;
mod input;
mod movingai;
mod narrow;
mod parsed;
mod parts;
mod recognise;
mod relief;
mod rooms;
mod shapes;
mod stack;
mod text;
mod tiled;
mod uvtt;
mod watabou;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::path::Path;

pub(crate) use embedded::embed;
use error::Fault;
pub use error::ImportError;
pub use imported::Imported;
pub use input::MAX_BYTES;
use parsed::Depth;
pub(crate) use relief::arrow_for;
pub(crate) use text::thin::HEADING as THIN_WALLS;
pub use text::{Legend, LegendError};

use crate::layout::{Layout, Level, LevelError, RoomRole};
use crate::recipe::MAX_LEVELS;

/// The extensions that maps usually have, in lower case, for a file dialog.
pub const EXTENSIONS: &[&str] =
    &["json", "txt", "tsv", "tmx", "tmj", "map", "csv", "dd2vtt", "uvtt", "df2vtt"];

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
    /// Text with thin walls, whose characters alternate between cells and the sides between them.
    Thin,
    /// Universal VTT, from Dungeondraft, Dungeon Alchemist or DungeonFog.
    Uvtt,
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

/// Reads a text map in the default [`Legend`]. Any other character is an error, whereas [`read`]
/// guesses its meaning and warns. A map whose first line is `thin walls` is in [`Format::Thin`].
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
    let imported = read(map, legend).and_then(|map| map.finish(Depth::Lowest));
    Ok(imported.map_err(|fault| ImportError { file: "text map".to_owned(), fault })?.layout)
}

/// Reads the map at `path`, with any Tiled tilesets and templates that it refers to.
///
/// A file of more than 256 MiB is refused, or of more than 1 GiB if it is a saved layout.
pub fn open(path: &Path, options: &Options) -> Result<Imported, ImportError> {
    open_file(path, options, Depth::Lowest).map(Imported::validated)
}

/// Stacks the maps at `paths` into one dungeon, from the top down. Each is joined to the one above
/// by stairs, and a warning says where that could not be done.
pub fn stack(paths: &[impl AsRef<Path>], options: &Options) -> Result<Imported, ImportError> {
    if let [only] = paths {
        return open(only.as_ref(), options);
    }
    let names = Vec::from_iter(paths.iter().map(|path| path.as_ref().display().to_string()));
    let blame =
        |fault| ImportError { file: error::listed(names.iter().map(String::as_str)), fault };
    if !(1..=MAX_LEVELS as usize).contains(&paths.len()) {
        return Err(blame(Fault::Malformed(LevelError::Count(paths.len()).to_string())));
    }
    let (mut parts, mut warnings, mut files) = (Vec::new(), Vec::new(), Vec::new());
    let mut numbers = Vec::new();
    for (path, name) in paths.iter().zip(names.iter().cloned()) {
        let depth = if parts.len() + 1 < paths.len() { Depth::Upper } else { Depth::Lowest };
        let map = open_file(path.as_ref(), options, depth)?;
        warnings.extend(map.warnings.iter().map(|warning| format!("{name}: {warning}")));
        files.extend(map.files);
        numbers.push(map.level_number);
        let Imported { layout, has_marked_end, frame, .. } = map;
        parts.push(stack::Part { name, layout, has_marked_end, frame });
    }
    let layout = match as_exported(&parts, &numbers) {
        Some(layout) => layout,
        None => stack::stack(parts, &mut warnings).map_err(blame)?,
    };
    Ok(Imported { warnings, files, ..layout.into() }.validated())
}

/// The parts unchanged, if they are consecutive levels of one export and still form one dungeon.
/// `numbers` are their level indices in that export.
fn as_exported(parts: &[stack::Part], numbers: &[Option<usize>]) -> Option<Layout> {
    let first = numbers[0]?;
    let is_in_order =
        numbers.iter().enumerate().all(|(nth, &number)| number == first.checked_add(nth));
    let layout = Layout::of(parts.iter().map(|part| part.layout.levels[0].clone())).ok()?;
    let joined = BTreeSet::from_iter(layout.stairs().map(|stairs| stairs.top.level));
    let keys = Vec::from_iter(layout.iter().flat_map(Level::keys).map(|key| key.id));
    let count =
        |role| layout.iter().flat_map(Level::rooms).filter(|room| room.role == role).count();
    let is_one_dungeon = is_in_order
        && joined.len() + 1 == layout.count()
        && BTreeSet::from_iter(&keys).len() == keys.len()
        && count(RoomRole::Start) < 2
        && count(RoomRole::Boss) < 2;
    is_one_dungeon.then_some(layout)
}

/// Reads a map from memory, under the limits of [`open`]. Errors call it `name`.
pub fn read(name: &str, bytes: &[u8], options: &Options) -> Result<Imported, ImportError> {
    let imported =
        input::check(bytes, options.from).and_then(|()| parse(bytes, None, options, Depth::Lowest));
    imported.map(Imported::validated).map_err(|fault| ImportError { file: name.to_owned(), fault })
}

fn open_file(path: &Path, options: &Options, depth: Depth) -> Result<Imported, ImportError> {
    let bytes = input::read(path, options.from);
    let imported = bytes.and_then(|bytes| parse(&bytes, path.parent(), options, depth));
    let mut imported =
        imported.map_err(|fault| ImportError { file: path.display().to_string(), fault })?;
    imported.files.insert(0, path.to_owned());
    Ok(imported)
}

fn parse(
    bytes: &[u8],
    folder: Option<&Path>,
    options: &Options,
    depth: Depth,
) -> Result<Imported, Fault> {
    let text = &*input::text_of(bytes);
    let parsed = match options.from.map_or_else(|| recognise::format_of(text), Ok)? {
        Format::Layout => {
            let (mut layout, warnings) = Layout::read_json(text)?;
            if let Some(folder) = folder {
                layout.find_kit_from(folder);
            }
            let can_save_over = warnings.is_empty();
            return Ok(Imported { can_save_over, warnings, has_marked_end: true, ..layout.into() });
        }
        Format::Text => text::read(text, &options.legend)?,
        Format::Watabou => {
            let mut map = watabou::read(text)?;
            map.design.squares_per_cell = Some(1);
            map
        }
        Format::Donjon => donjon::read(text)?,
        Format::Tiled => tiled::read(text, folder, options)?,
        Format::Thin => text::thin::read(text, &options.legend)?,
        Format::Uvtt => return embedded::read(text, depth),
        Format::MovingAi => movingai::read(text)?,
    };
    let level_number = parsed.design.level;
    Ok(Imported { level_number, ..parsed.finish(depth)? })
}
