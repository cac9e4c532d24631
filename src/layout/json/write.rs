//! Writes layout JSON with one record to a line, so that it reads and compares well.

use serde::Serialize;

use super::{FORMAT, GateRecord, PartitionRecord, RoomRecord, Run};
use crate::layout::{Cell, Layout, Partition};
use crate::recipe::{Recipe, Seed};

impl Layout {
    /// The layout as JSON. [`Layout::from_json`] gives back an equal layout.
    pub fn to_json(&self) -> String {
        self.json_writer().finish()
    }

    /// The layout's JSON object, still open for more keys.
    pub(crate) fn json_writer(&self) -> JsonWriter {
        let mut json = JsonWriter(Vec::new());
        json.field("format", FORMAT);
        let version = self.lowest_version();
        json.field("version", version);
        self.title.iter().for_each(|title| json.field("title", title));
        self.recipe.iter().for_each(|recipe| json.field("recipe", recipe));
        json.field("dressing_seed", Seed(self.dressing_seed));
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
        self.write_rooms(&mut json);
        json.list(
            "gates",
            self.gates.iter().map(|gate| GateRecord {
                cell: gate.cell,
                facing: gate.facing,
                kind: gate.kind,
                key: gate.key,
                open: Some(gate.open),
                width: (version > 1).then_some(gate.width),
            }),
        );
        json.list("keys", &self.keys);
        json.list("columns", &self.columns);
        json.list("notes", &self.notes);
        json.list("wall_edges", self.wall_edges_in(self.region()));
        json
    }

    /// The lowest version that holds all of this layout. Readers pass over keys that they do not
    /// know, so only a higher version stops an older release from dropping new data.
    fn lowest_version(&self) -> u64 {
        // Every field is named, so that whoever adds one must say which version holds it.
        let Self {
            floor: _,
            room_of: _,
            rooms: _,
            partitions: _,
            gates,
            keys: _,
            columns: _,
            notes: _,
            title: _,
            dressing_seed: _,
            recipe,
        } = self;
        let is_newer = self.has_partitions()
            || gates.iter().any(|gate| gate.width > 1)
            || recipe.as_ref().map(Recipe::lowest_version) > Some(1);
        if is_newer { 2 } else { 1 }
    }

    fn write_rooms(&self, json: &mut JsonWriter) {
        let places = self.places();
        let graph = crate::layout::RoomGraph::new(self, &places);
        json.list(
            "rooms",
            self.rooms.iter().map(|room| RoomRecord {
                id: room.id,
                role: room.role,
                center: room.center,
                depth: graph.depth(room.id),
                runs: Some(runs(&room.cells)),
            }),
        );
        json.field("critical_path", graph.critical_path());
        json.list("doorways", self.doorways_among(&places, &graph));
    }
}

fn runs(cells: &[Cell]) -> Vec<Run> {
    let stretches = cells.chunk_by(|a, b| a.offset(1, 0) == *b);
    stretches.map(|run| (run[0].x, run[0].y, run.len() as u16)).collect()
}

/// A JSON object that is being written.
pub(crate) struct JsonWriter(Vec<u8>);

impl JsonWriter {
    /// Adds a key whose value takes one line.
    pub fn field(&mut self, key: &str, value: impl Serialize) {
        self.key(key);
        self.value(value);
    }

    /// Adds a key whose value is a list, with a line for each item.
    pub fn list(&mut self, key: &str, items: impl IntoIterator<Item: Serialize>) {
        self.key(key);
        self.0.push(b'[');
        let empty = self.0.len();
        items.into_iter().for_each(|item| {
            self.0.extend_from_slice(if self.0.len() == empty { b"\n    " } else { b",\n    " });
            self.value(item);
        });
        self.0.extend_from_slice(if self.0.len() == empty { b"]" } else { b"\n  ]" });
    }

    pub fn finish(mut self) -> String {
        self.0.extend_from_slice(b"\n}\n");
        String::from_utf8(self.0).expect("JSON is UTF-8")
    }

    fn key(&mut self, key: &str) {
        self.0.extend_from_slice(if self.0.is_empty() { b"{\n  " } else { b",\n  " });
        self.value(key);
        self.0.extend_from_slice(b": ");
    }

    fn value(&mut self, value: impl Serialize) {
        serde_json::to_writer(&mut self.0, &value).expect("plain data can be written to memory");
    }
}
