//! What layout JSON holds, and in which order.

use std::path::Path;

use super::writer::JsonWriter;
use super::{GateRecord, HEIGHT_MARKS, KeyRecord, KitRecord, PartitionRecord, RoomRecord, Run};
use crate::layout::{
    Cell, Design, HEIGHTS, Key, KeyId, Layout, Partition, Room, USUAL_SQUARES_PER_CELL,
};
use crate::recipe::{Recipe, Seed};

impl Layout {
    /// The layout as JSON. [`Layout::from_json`] gives back an equal layout or, if this is one of
    /// several levels, what [`Levels::alone`](crate::layout::Levels::alone) does.
    pub fn to_json(&self) -> String {
        JsonWriter::to_string(|json| {
            self.write_json(json);
            self.write_kit(json, Path::new(""));
        })
    }

    /// Adds the kit that it remembers, for a file at `path`.
    pub(crate) fn write_kit(&self, json: &mut JsonWriter, path: &Path) {
        if let Some(kit) = self.saved_kit() {
            let (path, cell_size) = (kit.path_from(path), kit.cell_size);
            json.field("kit", KitRecord { name: &kit.name, path, cell_size });
        }
    }

    /// Adds the keys of a file of this layout.
    pub(crate) fn write_json(&self, json: &mut JsonWriter) {
        json.version(self.lowest_version());
        self.write_keys(json, false);
    }

    /// One of several levels leaves its stairs to the file, and may need keys that it lacks.
    pub(crate) fn write_keys(&self, json: &mut JsonWriter, is_one_of_several: bool) {
        let version = if is_one_of_several { 2 } else { self.lowest_version() };
        let is_there = |id: &KeyId| {
            is_one_of_several || self.keys.binary_search_by_key(id, |key| key.id).is_ok()
        };
        self.title.iter().for_each(|title| json.field("title", title));
        self.recipe.iter().for_each(|recipe| json.field("recipe", recipe));
        json.field("dressing_seed", Seed(self.dressing_seed));
        if self.dressing_origin != Cell::default() {
            json.field("dressing_origin", self.dressing_origin);
        }
        if self.squares_per_cell != USUAL_SQUARES_PER_CELL {
            json.field("squares_per_cell", self.squares_per_cell);
        }
        json.field("width", self.width());
        json.field("height", self.height());
        let text = |row: &[bool]| -> String {
            row.iter().map(|&floor| if floor { '.' } else { '#' }).collect()
        };
        json.list("rows", self.floor.rows(self.region()).map(text));
        if self.has_partitions() {
            let record = |Partition { side, kind }| PartitionRecord {
                cell: side.cell,
                facing: side.facing,
                kind,
            };
            json.list("partitions", self.partitions().map(record));
        }
        if self.has_relief() {
            let mark = |cell| match self.floor[cell] {
                true => HEIGHT_MARKS[(self.floor_height(cell) - HEIGHTS.start()) as usize],
                false => '#',
            };
            let row =
                |y| String::from_iter((0..self.width() as i32).map(|x| mark(Cell::new(x, y))));
            json.list("heights", (0..self.height() as i32).map(row));
        }
        let own = self.flights.iter().filter(|flight| !(is_one_of_several && flight.is_joined));
        if own.clone().next().is_some() {
            json.list("flights", own);
        }
        if !self.water.is_empty() {
            json.list("water", &self.water);
        }
        self.write_rooms(json);
        json.list(
            "gates",
            self.gates.iter().map(|gate| GateRecord {
                cell: gate.cell,
                facing: gate.facing,
                kind: gate.kind,
                key: gate.key.filter(is_there),
                open: Some(gate.open),
                width: (version > 1).then_some(gate.width),
                one_way: gate.is_one_way,
                secret: gate.was_secret,
            }),
        );
        let name = |id| self.key_name(id).map(str::to_owned);
        json.list(
            "keys",
            self.keys.iter().map(|&Key { id, cell }| KeyRecord { id, cell, name: name(id) }),
        );
        json.list("columns", &self.columns);
        json.list("notes", &self.notes);
        self.design.write(json);
        json.list("wall_edges", self.wall_edges_in(self.region()));
    }

    /// The lowest version that holds all of this layout. Readers pass over keys that they do not
    /// know, so only a higher version stops an older release from dropping new data.
    fn lowest_version(&self) -> u64 {
        // Every field is named, so that whoever adds one must say which version holds it.
        let Self {
            floor: _,
            room_of: _,
            rooms,
            partitions: _,
            relief: _,
            flights: _,
            water,
            gates,
            keys: _,
            columns: _,
            notes: _,
            design,
            title: _,
            dressing_seed: _,
            dressing_origin,
            recipe,
            kit: _,
            squares_per_cell: _,
        } = self;
        let is_newer = self.has_partitions()
            || !self.is_flat()
            || !water.is_empty()
            || *dressing_origin != Cell::default()
            || gates.iter().any(|gate| gate.width > 1 || gate.is_one_way || gate.was_secret)
            || *design != Design::default()
            || rooms.iter().any(|room| room.details.is_some())
            || recipe.as_ref().map(Recipe::lowest_version) > Some(1);
        if is_newer { 2 } else { 1 }
    }

    fn write_rooms(&self, json: &mut JsonWriter) {
        let places = self.places();
        let graph = crate::layout::RoomGraph::new(self, &places);
        let record = |room: &Room| RoomRecord::of(room, graph.depth(room.id), runs(&room.cells));
        json.list("rooms", self.rooms.iter().map(record));
        json.field("critical_path", graph.critical_path());
        json.list("doorways", self.doorways_among(&places, &graph));
    }
}

fn runs(cells: &[Cell]) -> Vec<Run> {
    let stretches = cells.chunk_by(|a, b| a.offset(1, 0) == *b);
    stretches.map(|run| (run[0].x, run[0].y, run.len() as u16)).collect()
}
