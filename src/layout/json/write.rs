//! What layout JSON holds, and in which order.

use std::path::Path;

use super::writer::JsonWriter;
use super::{GateRecord, HEIGHT_MARKS, KeyRecord, KitRecord, PartitionRecord, RoomRecord, Run};
use crate::layout::{Cell, HEIGHTS, Key, Level, Partition, Room, USUAL_SQUARES_PER_CELL};
use crate::recipe::Seed;

impl Level {
    /// Adds the kit that it remembers, for a file at `path`.
    pub(crate) fn write_kit(&self, json: &mut JsonWriter, path: &Path) {
        if let Some(kit) = self.saved_kit() {
            let (path, cell_size) = (kit.path_from(path), kit.cell_size);
            json.field("kit", KitRecord { name: &kit.name, path, cell_size });
        }
    }

    /// Adds the keys of this level. Stairs that join it to another are the file's to list.
    pub(super) fn write_keys(&self, json: &mut JsonWriter) {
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
        let own = self.flights.iter().filter(|flight| !flight.is_joined);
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
                key: gate.key,
                open: Some(gate.open),
                width: Some(gate.width),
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
