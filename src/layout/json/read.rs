//! Reads one level of layout JSON. [`LayoutBuilder`] validates it, and errors name the JSON field.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::outline::{self, ColumnRecord, EdgeRecord};
use super::{
    FORMAT, GateRecord, HEIGHT_MARKS, KeyRecord, NEWEST, PartitionRecord, RoomRecord, Run,
};
use crate::layout::{
    BuildError, Cell, Finish, Flight, Gate, HEIGHTS, KeyId, LayoutBuilder, Level, MAX_GATE_WIDTH,
    Marker, Note, Prop, SizeError,
};
use crate::recipe::{Recipe, Seed};
use crate::terms::{Arrangement, PurposeRule, TagRule};

/// Keys that an export writes, but that are ignored without a warning when it is read.
const DERIVED_KEYS: [&str; 10] = [
    "format",
    "version",
    "doorways",
    "critical_path",
    "rooms[].depth",
    "models",
    "pieces",
    "furnished_as",
    "placed_markers",
    "geometry",
];

/// Why some JSON is not a layout.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum JsonError {
    /// The file comes from a later release.
    #[error("the layout is version {0}, newer than this Undercroft reads; update Undercroft")]
    Newer(u64),
    /// The size is past the limit.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// Anything else. The message names the field.
    #[error("{0}")]
    Invalid(String),
}

/// Returns [`JsonError::Invalid`] unless the condition holds.
macro_rules! require {
    ($condition:expr, $($words:tt)*) => {
        if !$condition {
            return Err(JsonError::Invalid(format!($($words)*)));
        }
    };
}
pub(super) use require;

/// Parsed before the rest, since a file of a newer version may have any structure.
#[derive(Deserialize)]
#[serde(expecting = "an Undercroft layout")]
pub(super) struct Header {
    format: String,
    pub version: u64,
    #[serde(skip)]
    pub levels: Option<Vec<IgnoredAny>>,
}

impl Header {
    pub fn read(text: &str) -> Result<Self, JsonError> {
        #[derive(Deserialize)]
        struct Wrapped {
            levels: Option<Vec<IgnoredAny>>,
        }
        let Self { format, version, .. } = parse(text, |_| ())?;
        require!(format == FORMAT, "format: it is {format:?}, but must be {FORMAT:?}");
        require!(version > 0, "version: it is 0, but the first is 1");
        if version > NEWEST {
            return Err(JsonError::Newer(version));
        }
        let may_be_wrapped = text.contains("\"levels\"");
        let levels = if may_be_wrapped { parse::<Wrapped>(text, |_| ())?.levels } else { None };
        Ok(Self { format, version, levels })
    }
}

#[derive(Deserialize)]
pub(super) struct File {
    /// `width` and `height` default to the size of `rows`.
    width: Option<u64>,
    height: Option<u64>,
    rows: Vec<String>,
    #[serde(default)]
    heights: Vec<String>,
    #[serde(default)]
    flights: Vec<Flight>,
    #[serde(default)]
    water: Vec<Cell>,
    #[serde(default)]
    cave: Vec<Run>,
    #[serde(default)]
    wall_edges: Vec<EdgeRecord>,
    #[serde(default)]
    column_positions: Vec<ColumnRecord>,
    #[serde(default)]
    partitions: Vec<PartitionRecord>,
    #[serde(default)]
    pub rooms: Vec<RoomRecord>,
    #[serde(default)]
    pub gates: Vec<GateRecord>,
    #[serde(default)]
    pub keys: Vec<KeyRecord>,
    #[serde(default)]
    columns: Vec<Cell>,
    #[serde(default)]
    pub notes: Vec<Note>,
    #[serde(default)]
    pub markers: Vec<Marker>,
    #[serde(default)]
    pub props: Vec<Prop>,
    #[serde(default)]
    pub by_hand: Vec<Cell>,
    #[serde(default)]
    pub finishes: Vec<Finish>,
    #[serde(default)]
    pub purposes: Vec<PurposeRule>,
    #[serde(default)]
    pub arrangements: Vec<Arrangement>,
    #[serde(default)]
    pub tags: Vec<TagRule>,
    pub title: Option<String>,
    pub story: Option<String>,
    #[serde(default)]
    pub dressing_seed: Seed,
    #[serde(default)]
    pub dressing_origin: Cell,
    pub recipe: Option<Recipe>,
    pub squares_per_cell: Option<u32>,
    #[serde(default)]
    pub kit: serde_json::Value,
}

/// Parses a file, with a warning for each unknown key.
pub(super) fn parse_known<T: DeserializeOwned>(text: &str) -> Result<(T, Vec<String>), JsonError> {
    let mut unknown = BTreeSet::new();
    let file = parse(text, |key| _ = unknown.insert(name_of(&key)))?;
    let warnings = (unknown.into_iter())
        .filter(|key| !DERIVED_KEYS.contains(&key.trim_start_matches("levels[].")))
        .map(|key| format!("`{key}` is not a key of a layout, so it is ignored; is it misspelt?"));
    Ok((file, warnings.collect()))
}

impl File {
    fn size(&self) -> (u64, u64) {
        let first_row = || self.rows.first().map_or(0, |row| row.chars().count() as u64);
        (self.width.unwrap_or_else(first_row), self.height.unwrap_or(self.rows.len() as u64))
    }

    /// Builds the level. Its gates may need its own keys, or those `elsewhere` on other levels.
    pub fn into_level(self, version: u64, elsewhere: &BTreeSet<KeyId>) -> Result<Level, JsonError> {
        let (width, height) = self.size();
        SizeError::check(width, height)?;
        let mut builder = LayoutBuilder::new(width as u32, height as u32)?;
        self.add_floor(&mut builder)?;
        for (index, &PartitionRecord { cell, facing, kind }) in self.partitions.iter().enumerate() {
            let added = builder.partition(cell.side(facing), kind);
            added.map_err(|why| in_list("partitions", index, why))?;
        }
        for (index, key) in self.keys.iter().enumerate() {
            builder.key(key.id, key.cell).map_err(|error| in_list("keys", index, error))?;
        }
        for (index, record) in self.gates.iter().enumerate() {
            let &GateRecord { cell, facing, kind, key, open, one_way, secret, .. } = record;
            let gate = Gate::new(cell.side(facing), kind, key);
            let gate = if one_way { gate.one_way() } else { gate };
            let gate = Gate { open: open.unwrap_or(gate.open), was_secret: secret, ..gate };
            let is_known = key.is_some_and(|key| elsewhere.contains(&key));
            let added = if is_known { builder.gate_for_any_key(gate) } else { builder.gate(gate) };
            added.map_err(|error| in_list("gates", index, error))?;
        }
        self.add_rooms(&mut builder)?;
        for &cell in &self.columns {
            builder.column(cell).map_err(|error| invalid("columns", error))?;
        }
        for &cell in &self.water {
            builder.water(cell).map_err(|error| invalid("water", error))?;
        }
        for cell in self.cave.iter().copied().flat_map(cells_of) {
            builder.cave(cell).map_err(|error| invalid("cave", error))?;
        }
        self.add_heights(&mut builder)?;
        let mut level = builder.build_level().map_err(|error| invalid("heights", error))?;
        self.join_gates(&mut level, version)?;
        for (index, &flight) in self.flights.iter().enumerate() {
            let field = format_args!("flights[{index}]");
            level.check_flight(flight).map_err(|error| invalid(field, error))?;
            level.add_flight(flight);
        }
        outline::read_walls(&self.wall_edges, &mut level)?;
        outline::read_columns(&self.column_positions, &mut level)?;
        self.finish(level)
    }

    /// From version 2 on, gates in a row that are alike and state no `width` are one gate.
    fn join_gates(&self, level: &mut Level, version: u64) -> Result<(), JsonError> {
        let side = |gate: &GateRecord| gate.cell.side(gate.facing);
        let stated: BTreeMap<_, _> =
            self.gates.iter().filter_map(|gate| Some((side(gate), gate.width?))).collect();
        level.join_gates(|side| stated.get(&side).copied().or((version == 1).then_some(1)));
        for (index, gate) in self.gates.iter().enumerate() {
            let Some(width) = gate.width else { continue };
            let field = format_args!("gates[{index}].width");
            if !(1..=MAX_GATE_WIDTH).contains(&width) {
                return Err(invalid(field, BuildError::GateWidth(width)));
            }
            require!(
                level.gate_on(side(gate)).is_some_and(|joined| joined.width == width),
                "{field}: it is {width}, which takes that many gates in a row, each with the same \
                 `facing`, `kind`, `key` and `width`, and with nothing ending between them"
            );
        }
        Ok(())
    }

    fn add_floor(&self, builder: &mut LayoutBuilder) -> Result<(), JsonError> {
        let (rows, width, height) = (&self.rows, self.size().0 as usize, self.size().1 as usize);
        require!(rows.len() == height, "rows: there are {}, but `height` is {height}", rows.len());
        for (y, row) in (0..).zip(rows) {
            let length = row.chars().count();
            require!(length == width, "rows[{y}]: it has {length} cells, but `width` is {width}");
            if let Some(mark) = row.chars().find(|mark| !matches!(mark, '.' | '#')) {
                let why = format!("{mark:?} is neither '.' for floor nor '#' for rock");
                return Err(invalid(format_args!("rows[{y}]"), why));
            }
            let floor = (0..).zip(row.chars()).filter(|&(_, mark)| mark == '.');
            let cells = floor.map(|(x, _)| Cell::new(x, y));
            builder.floor(cells).map_err(|why| invalid("rows", why))?;
        }
        require!(builder.level().start().is_some(), "rows: there is no floor; mark it with '.'");
        Ok(())
    }

    fn add_heights(&self, builder: &mut LayoutBuilder) -> Result<(), JsonError> {
        let (count, (width, height)) = (self.heights.len() as u64, self.size());
        require!(count == 0 || count == height, "heights: there are {count} rows, not {height}");
        for (y, row) in (0..).zip(&self.heights) {
            let (field, length) = (format!("heights[{y}]"), row.chars().count() as u64);
            require!(length == width, "{field}: it has {length} cells, not {width}");
            for (x, mark) in (0..).zip(row.chars()).filter(|(_, mark)| !".#0".contains(*mark)) {
                let Some((height, _)) = HEIGHTS.zip(HEIGHT_MARKS).find(|entry| entry.1 == mark)
                else {
                    let why = "is no height; use '1' and '2' for raised, 'a' and 'b' for sunken";
                    return Err(invalid(field, format_args!("{mark:?} {why}, and '.' for level")));
                };
                builder.height(Cell::new(x, y), height).map_err(|why| invalid(&field, why))?;
            }
        }
        Ok(())
    }

    fn add_rooms(&self, builder: &mut LayoutBuilder) -> Result<(), JsonError> {
        let mut records: Vec<_> = self.rooms.iter().enumerate().collect();
        records.sort_by_key(|(_, record)| record.id);
        for pair in records.windows(2) {
            let (index, id) = (pair[1].0, pair[1].1.id);
            require!(pair[0].1.id != id, "rooms[{index}].id: another room has the id {}", id.0);
        }
        for (index, RoomRecord { role, center, runs, .. }) in records {
            let fault = |field: &str, error| {
                let field = if matches!(error, BuildError::SecondRoom(_)) { "role" } else { field };
                invalid(format_args!("rooms[{index}].{field}"), error)
            };
            let centered = match runs {
                Some(runs) => {
                    let room = builder.room(*role, runs.iter().copied().flat_map(cells_of));
                    builder.center(room.map_err(|error| fault("runs", error))?, *center)
                }
                None => builder.room_around(*role, *center),
            };
            centered.map_err(|error| fault("center", error))?;
        }
        Ok(())
    }
}

/// The builder's error for one of the `partitions`, `keys` or `gates`, with the field at fault.
fn in_list(list: &str, index: usize, error: BuildError) -> JsonError {
    let field = match error {
        BuildError::NotFloor(_) => ".cell",
        BuildError::Wall(_) => ".facing",
        BuildError::NoSuchKey(_) => ".key",
        BuildError::SecondKey(_) => ".id",
        _ => "",
    };
    invalid(format_args!("{list}[{index}]{field}"), error)
}

pub(super) fn invalid(field: impl std::fmt::Display, why: impl std::fmt::Display) -> JsonError {
    JsonError::Invalid(format!("{field}: {why}"))
}

fn cells_of((x, y, length): Run) -> impl Iterator<Item = Cell> {
    (0..length).map(move |along| Cell::new(x, y).offset(along.into(), 0))
}

/// A key's path without indices, so that a mistake in every item of a list is reported once.
fn name_of(key: &serde_ignored::Path) -> String {
    use serde_ignored::Path::*;
    match key {
        Root => String::new(),
        Map { parent: Root, key } => key.clone(),
        Map { parent, key } => format!("{}.{key}", name_of(parent)),
        Seq { parent, .. } => format!("{}[]", name_of(parent)),
        Some { parent } | NewtypeStruct { parent } | NewtypeVariant { parent } => name_of(parent),
    }
}

fn parse<'a, T: Deserialize<'a>>(
    text: &'a str,
    mut ignored: impl FnMut(serde_ignored::Path),
) -> Result<T, JsonError> {
    let invalid = |error: &dyn std::error::Error| JsonError::Invalid(error.to_string());
    let mut json = serde_json::Deserializer::from_str(text);
    let watched = serde_ignored::Deserializer::new(&mut json, &mut ignored);
    let value = serde_path_to_error::deserialize(watched).map_err(|error| invalid(&error))?;
    json.end().map_err(|error| invalid(&error))?;
    Ok(value)
}
