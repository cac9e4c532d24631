//! Reads layout JSON, and checks every part of it against the floor.

use std::collections::{BTreeSet, VecDeque};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{FORMAT, GateRecord, RoomRecord, Run, VERSION};
use crate::layout::{
    Cell, Facing, Gate, Key, Layout, NO_ROOM, Note, Room, RoomId, RoomRole, SizeError,
};
use crate::recipe::{Recipe, Seed};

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

/// Read on its own first, since the rest of a newer file may have any shape.
#[derive(Deserialize)]
#[serde(expecting = "an Undercroft layout")]
struct Header {
    format: String,
    version: u64,
}

#[derive(Deserialize)]
struct File {
    width: u64,
    height: u64,
    rows: Vec<String>,
    #[serde(default)]
    rooms: Vec<RoomRecord>,
    #[serde(default)]
    gates: Vec<GateRecord>,
    #[serde(default)]
    keys: Vec<Key>,
    #[serde(default)]
    columns: BTreeSet<Cell>,
    #[serde(default)]
    notes: Vec<Note>,
    title: Option<String>,
    #[serde(default)]
    dressing_seed: Seed,
    recipe: Option<Recipe>,
}

impl Layout {
    /// Reads layout JSON. What follows from the floor, such as `wall_edges`, is not read. A room
    /// without `runs` takes the open floor around its centre.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, JsonError> {
        let text = crate::files::decode(json.as_ref());
        let Header { format, version } = parse(&text)?;
        require!(format == FORMAT, "format: it is {format:?}, but must be {FORMAT:?}");
        if version > VERSION {
            return Err(JsonError::Newer(version));
        }
        require!(version == VERSION, "version: it is {version}, but must be {VERSION}");

        let file: File = parse(&text)?;
        SizeError::check(file.width, file.height)?;
        let mut layout = Self::new(file.width as u32, file.height as u32)?;
        layout.read_floor(&file.rows)?;
        layout.read_keys(file.keys)?;
        layout.read_gates(&file.gates)?;
        layout.read_rooms(file.rooms)?;
        for &cell in &file.columns {
            require!(layout.is_floor(cell), "columns: {cell} is not floor");
        }
        Ok(Self {
            columns: file.columns.into_iter().collect(),
            notes: file.notes,
            title: file.title,
            dressing_seed: file.dressing_seed.0,
            recipe: file.recipe,
            ..layout
        })
    }

    fn read_floor(&mut self, rows: &[String]) -> Result<(), JsonError> {
        let (width, height) = (self.width() as usize, self.height() as usize);
        require!(rows.len() == height, "rows: there are {}, but `height` is {height}", rows.len());
        for (y, row) in (0..).zip(rows) {
            let length = row.chars().count();
            require!(length == width, "rows[{y}]: it has {length} cells, but `width` is {width}");
            for (x, mark) in (0..).zip(row.chars()) {
                require!(
                    matches!(mark, '.' | '#'),
                    "rows[{y}]: {mark:?} is neither '.' for floor nor '#' for rock"
                );
                self.floor[Cell::new(x, y)] = mark == '.';
            }
        }
        require!(self.start().is_some(), "rows: there is no floor; mark it with '.'");
        Ok(())
    }

    fn read_keys(&mut self, mut keys: Vec<Key>) -> Result<(), JsonError> {
        let mut ids = BTreeSet::new();
        for (index, Key { id, cell }) in keys.iter().enumerate() {
            require!(self.is_floor(*cell), "keys[{index}].cell: {cell} is not floor");
            require!(ids.insert(*id), "keys[{index}].id: another key has the id {}", id.0);
        }
        keys.sort_unstable_by_key(|key| key.id);
        self.keys = keys;
        Ok(())
    }

    fn read_gates(&mut self, records: &[GateRecord]) -> Result<(), JsonError> {
        let mut sides = BTreeSet::new();
        let mut gates = Vec::new();
        for (index, &GateRecord { cell, facing, kind, key, open }) in records.iter().enumerate() {
            let side = cell.side(facing);
            require!(self.is_floor(cell), "gates[{index}].cell: {cell} is not floor");
            require!(
                self.is_floor(side.beyond()),
                "gates[{index}].facing: there is a wall {facing} of {cell}"
            );
            require!(
                sides.insert(side.min(side.flipped())),
                "gates[{index}]: another gate stands {facing} of {cell}"
            );
            if let Some(id) = key {
                let exists = self.keys.binary_search_by_key(&id, |key| key.id).is_ok();
                require!(exists, "gates[{index}].key: `keys` has no key with the id {}", id.0);
            }
            let gate = Gate::new(side, kind, key);
            gates.push(Gate { open: open.unwrap_or(gate.open), ..gate });
        }
        self.set_gates(gates);
        Ok(())
    }

    fn read_rooms(&mut self, records: Vec<RoomRecord>) -> Result<(), JsonError> {
        let mut records: Vec<_> = records.into_iter().enumerate().collect();
        records.sort_by_key(|(_, record)| record.id);
        for pair in records.windows(2) {
            let (index, id) = (pair[1].0, pair[1].1.id);
            require!(pair[0].1.id != id, "rooms[{index}].id: another room has the id {}", id.0);
        }
        for role in [RoomRole::Start, RoomRole::Boss] {
            let count = records.iter().filter(|(_, record)| record.role == role).count();
            require!(count <= 1, "rooms: {count} have the role `{role}`, but only one may");
        }
        let mut unbounded = VecDeque::new();
        for (index, RoomRecord { role, center, runs, .. }) in records {
            let id = RoomId(self.rooms.len() as u32);
            require!(self.is_floor(center), "rooms[{index}].center: {center} is not floor");
            unbounded.extend(runs.is_none().then_some(center));
            let field = if runs.is_some() { "runs" } else { "center" };
            for cell in runs.unwrap_or(vec![(center.x, center.y, 1)]).into_iter().flat_map(cells_of)
            {
                require!(self.is_floor(cell), "rooms[{index}].{field}: {cell} is not floor");
                require!(
                    self.room_of[cell] == NO_ROOM,
                    "rooms[{index}].{field}: {cell} is already in a room"
                );
                self.room_of[cell] = id.0;
            }
            require!(
                self.room_of[center] == id.0,
                "rooms[{index}].center: {center} is not among its `runs`"
            );
            self.rooms.push(Room { id, role, center, cells: Vec::new() });
        }
        self.spread_rooms(unbounded);
        for cell in self.region().cells() {
            if let Some(room) = self.rooms.get_mut(self.room_of[cell] as usize) {
                room.cells.push(cell);
            }
        }
        Ok(())
    }

    /// Grows rooms from `frontier` until they meet a gate, a corridor or each other.
    fn spread_rooms(&mut self, mut frontier: VecDeque<Cell>) {
        while let Some(cell) = frontier.pop_front() {
            for side in Facing::ALL.map(|facing| cell.side(facing)) {
                let next = side.beyond();
                if self.is_open_floor(next)
                    && self.room_of[next] == NO_ROOM
                    && self.gate_on(side).is_none()
                {
                    self.room_of[next] = self.room_of[cell];
                    frontier.push_back(next);
                }
            }
        }
    }

    /// Whether `cell` is part of a two by two square of floor, as no corridor cell is.
    fn is_open_floor(&self, cell: Cell) -> bool {
        Facing::ALL.into_iter().any(|facing| {
            let (ahead, turn) = (cell.step(facing), facing.right());
            [cell, ahead, ahead.step(turn), cell.step(turn)]
                .into_iter()
                .all(|cell| self.is_floor(cell))
        })
    }
}

fn cells_of((x, y, length): Run) -> impl Iterator<Item = Cell> {
    (0..length).map(move |along| Cell::new(x, y).offset(along.into(), 0))
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, JsonError> {
    let invalid = |error: &dyn std::error::Error| JsonError::Invalid(error.to_string());
    let mut json = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut json).map_err(|error| invalid(&error))?;
    json.end().map_err(|error| invalid(&error))?;
    Ok(value)
}
