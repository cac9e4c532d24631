//! The plan of one level: its floor, partitions, rooms, gates and keys.

use std::collections::BTreeMap;

use super::{
    Cell, Design, Facing, Flight, GateList, Grid, Key, MAX_SIDE, Partitions, Region, Relief,
    RememberedKit, Room, Shift, SparseGrid,
};
use crate::recipe::Recipe;

/// The value of [`Level::room_of`] for corridor and rock.
pub(crate) const NO_ROOM: u32 = u32::MAX;

/// How many squares of five feet a cell may be across, on a tabletop.
pub const SQUARES_PER_CELL: std::ops::RangeInclusive<u32> = 1..=8;
/// A cell is about 3 m, or ten feet.
pub(crate) const USUAL_SQUARES_PER_CELL: u32 = 2;

/// The floor, partitions, rooms, gates and keys of one level.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub(crate) floor: Grid<bool>,
    pub(crate) partitions: Partitions,
    /// How far each vertex is off the grid, stored at the cell to its south-east.
    pub(super) shifts: SparseGrid<Shift>,
    /// Which floor is natural rock.
    pub(super) cave: SparseGrid<bool>,
    /// The heights of raised and sunken floors.
    pub(crate) relief: Relief,
    /// Flights of stairs, sorted.
    pub(crate) flights: Vec<Flight>,
    /// Cells with water, sorted.
    pub(crate) water: Vec<Cell>,
    /// The id of each cell's room, or [`NO_ROOM`].
    pub(crate) room_of: Grid<u32>,
    pub(crate) rooms: Vec<Room>,
    pub(crate) gates: GateList,
    /// Sorted by id.
    pub(crate) keys: Vec<Key>,
    /// Cells with a free-standing column, sorted.
    pub(crate) columns: Vec<Cell>,
    /// The columns that are off the centres of their cells.
    pub(crate) column_shifts: BTreeMap<Cell, Shift>,
    pub(crate) notes: Vec<Note>,
    /// What a designer placed or wrote: props, markers, key names and the story.
    pub(crate) design: Design,
    pub(crate) title: Option<String>,
    pub(crate) dressing_seed: u64,
    /// The present coordinates of the cell that was (0, 0) before the map grew west or north.
    pub(crate) dressing_origin: Cell,
    pub(crate) recipe: Option<Recipe>,
    pub(crate) kit: RememberedKit,
    pub(crate) squares_per_cell: u32,
}

/// Text that a map's author attached to a place.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Note {
    /// The place.
    pub cell: Cell,
    /// The author's words.
    pub text: String,
    /// The author's number for it, if that differs from its position in the list, counted from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub number: Option<u32>,
    /// Whether a theme wrote it, and writes it again when the dungeon is rerolled round its room.
    #[serde(default, rename = "from_theme", skip_serializing_if = "std::ops::Not::not")]
    pub is_from_theme: bool,
}

impl Note {
    /// A note of an author's own.
    pub(crate) fn new(cell: Cell, text: impl Into<String>, number: Option<u32>) -> Self {
        Self { cell, text: text.into(), number, is_from_theme: false }
    }
}

/// A width or height of zero, or over [`MAX_SIDE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the size is {width}x{height} cells, but each side must be from 1 to {MAX_SIDE}")]
pub struct SizeError {
    width: u64,
    height: u64,
}

impl SizeError {
    /// Checks a size against the limit, before any memory is allocated for it.
    pub(crate) fn check(width: u64, height: u64) -> Result<(), Self> {
        let allowed = 1..=u64::from(MAX_SIDE);
        let fits = allowed.contains(&width) && allowed.contains(&height);
        if fits { Ok(()) } else { Err(Self { width, height }) }
    }
}

impl Level {
    /// A level of solid rock.
    pub(crate) fn new(width: u32, height: u32) -> Result<Self, SizeError> {
        SizeError::check(width.into(), height.into())?;
        Ok(Self {
            floor: Grid::new(width, height, false),
            partitions: Partitions::default(),
            shifts: SparseGrid::default(),
            cave: SparseGrid::default(),
            relief: Relief::default(),
            flights: Vec::new(),
            water: Vec::new(),
            room_of: Grid::new(width, height, NO_ROOM),
            rooms: Vec::new(),
            gates: GateList::default(),
            keys: Vec::new(),
            columns: Vec::new(),
            column_shifts: BTreeMap::new(),
            notes: Vec::new(),
            design: Design::default(),
            title: None,
            dressing_seed: 0,
            dressing_origin: Cell::default(),
            recipe: None,
            kit: RememberedKit::default(),
            squares_per_cell: USUAL_SQUARES_PER_CELL,
        })
    }

    /// The number of columns of cells.
    pub fn width(&self) -> u32 {
        self.floor.width()
    }

    /// The number of rows of cells.
    pub fn height(&self) -> u32 {
        self.floor.height()
    }

    pub(super) fn size(&self) -> [u32; 2] {
        [self.width(), self.height()]
    }

    /// The whole map.
    pub fn region(&self) -> Region {
        self.floor.region()
    }

    /// Whether `cell` is floor. Off the map is rock.
    #[inline]
    pub fn is_floor(&self, cell: Cell) -> bool {
        self.floor.get(cell) == Some(true)
    }

    /// Every floor cell, in reading order.
    pub fn floor_cells(&self) -> impl Iterator<Item = Cell> {
        self.floor_in(self.region())
    }

    /// How many floor cells there are.
    pub(crate) fn floor_count(&self) -> usize {
        self.floor.values().iter().filter(|&&is_floor| is_floor).count()
    }

    /// The floor cells in `region`, in reading order.
    pub fn floor_in(&self, region: Region) -> impl Iterator<Item = Cell> {
        let empty = Region { min: Cell::new(1, 1), max: Cell::new(0, 0) };
        region.intersection(self.region()).unwrap_or(empty).cells().filter(|&cell| self.floor[cell])
    }

    /// Whether `cell` is in a 2x2 square of floor with no wall in it, unlike a corridor cell.
    pub(crate) fn is_open_floor(&self, cell: Cell) -> bool {
        Facing::ALL.into_iter().any(|facing| {
            let turn = facing.right();
            let (ahead, beside) = (cell.step(facing), cell.step(turn));
            let ring = [cell.side(facing), cell.side(turn), ahead.side(turn), beside.side(facing)];
            ring.into_iter().all(|side| self.is_passable(side))
        })
    }

    /// The floor cells on which the map's author put a column.
    pub fn columns(&self) -> &[Cell] {
        &self.columns
    }

    /// The notes of the map's author.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The map's title, if its author gave one.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The author's introduction to the dungeon, if there is one.
    pub fn story(&self) -> Option<&str> {
        self.design.story.as_deref()
    }

    /// The recipe that it was generated from, if it was.
    pub fn recipe(&self) -> Option<&Recipe> {
        self.recipe.as_ref()
    }

    /// How many squares of five feet a cell is across, on a tabletop: two, or one for a map that
    /// was drawn in squares. The top level's value applies to the whole dungeon.
    pub fn squares_per_cell(&self) -> u32 {
        self.squares_per_cell
    }

    /// The seed that chooses piece variants and props.
    pub fn dressing_seed(&self) -> u64 {
        self.dressing_seed
    }

    /// Changes the piece variants and props. The floor, rooms, gates and keys stay as they are.
    pub(crate) fn set_dressing_seed(&mut self, seed: u64) {
        self.dressing_seed = seed;
    }
}
