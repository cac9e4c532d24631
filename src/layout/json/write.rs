//! Writes the JSON keys of one level.

use std::path::Path;

use super::outline::{ColumnRecord, EdgeRecord};
use super::writer::JsonWriter;
use super::{GateRecord, HEIGHT_MARKS, KeyRecord, KitRecord, PartitionRecord, RoomRecord, Run};
use crate::layout::{Cell, HEIGHTS, Key, Level, Partition, Room, USUAL_SQUARES_PER_CELL};
use crate::recipe::Seed;

impl Level {
    /// Writes the `kit` key, for a file at `path`.
    pub(crate) fn write_kit(&self, json: &mut JsonWriter, path: &Path) {
        if let Some(kit) = self.saved_kit() {
            let (path, cell_size) = (kit.path_from(path), kit.cell_size);
            json.field("kit", KitRecord { name: &kit.name, path, cell_size });
        }
    }

    /// Writes this level's keys. Stairs to other levels are listed once, by the whole layout.
    pub(super) fn write_keys(&self, json: &mut JsonWriter) {
        if let Some(title) = &self.title {
            json.field("title", title);
        }
        if let Some(recipe) = &self.recipe {
            json.field("recipe", recipe);
        }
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
        json.list_if_any("flights", self.flights.iter().filter(|flight| !flight.is_joined));
        json.list_if_any("water", &self.water);
        json.list_if_any("cave", runs(&Vec::from_iter(self.cave_cells())));
        self.write_rooms(json);
        let gates = self.gates.iter().map(|gate| GateRecord {
            cell: gate.cell,
            facing: gate.facing,
            kind: gate.kind,
            key: gate.key,
            open: Some(gate.open),
            width: Some(gate.width),
            one_way: gate.is_one_way,
            secret: gate.was_secret,
        });
        json.list("gates", gates);
        let name = |id| self.key_name(id).map(str::to_owned);
        let keys = self.keys.iter().map(|&Key { id, cell }| KeyRecord { id, cell, name: name(id) });
        json.list("keys", keys);
        json.list("columns", &self.columns);
        json.list_if_any("column_positions", ColumnRecord::all_of(self));
        json.list("notes", &self.notes);
        self.design.write(json);
        let edges = self.wall_edges_in(self.region());
        json.list("wall_edges", edges.map(|edge| EdgeRecord::of(edge, self)));
    }

    fn write_rooms(&self, json: &mut JsonWriter) {
        let nodes = self.graph_nodes();
        let graph = crate::layout::RoomGraph::new(self, &nodes);
        let record = |room: &Room| RoomRecord::of(room, graph.depth(room.id), runs(&room.cells));
        json.list("rooms", self.rooms.iter().map(record));
        json.field("critical_path", graph.critical_path());
        json.list("doorways", self.doorways_among(&nodes, &graph));
    }
}

fn runs(cells: &[Cell]) -> Vec<Run> {
    let stretches = cells.chunk_by(|a, b| a.offset(1, 0) == *b);
    stretches.map(|run| (run[0].x, run[0].y, run.len() as u16)).collect()
}
