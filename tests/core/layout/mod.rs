//! What follows from any layout, tried on small maps drawn by hand.

mod audit;
mod builder;
mod graph;
mod json;
mod paths;
mod tiles;

use serde_json::{Value, json};
use undercroft::{Cell, Layout};

/// The JSON of a drawing. `#` is rock; `S`, `B` and `R` are the centres of the start, the boss and a
/// plain room; `a` to `c` are keys; anything else is floor.
fn sketch(rows: &[&str], gates: Value) -> Value {
    let (mut rooms, mut keys) = (Vec::new(), Vec::new());
    for (y, row) in rows.iter().enumerate() {
        for (x, mark) in row.chars().enumerate() {
            let room = |role| json!({ "id": rooms.len(), "role": role, "center": [x, y] });
            match mark {
                'S' => rooms.push(room("start")),
                'B' => rooms.push(room("boss")),
                'R' => rooms.push(room("plain")),
                'a'..='c' => keys.push(json!({ "id": mark as u8 - b'a', "cell": [x, y] })),
                _ => {}
            }
        }
    }
    let floor: Vec<_> = rows.iter().map(|row| row.replace(|mark| mark != '#', ".")).collect();
    json!({
        "format": "undercroft", "version": 1, "width": rows[0].len(), "height": rows.len(),
        "rows": floor, "rooms": rooms, "gates": gates, "keys": keys,
    })
}

fn drawn(rows: &[&str], gates: Value) -> Layout {
    Layout::from_json(sketch(rows, gates).to_string()).unwrap()
}

fn gate(x: i32, y: i32, facing: &str, kind: &str, key: Option<u32>) -> Value {
    json!({ "cell": [x, y], "facing": facing, "kind": kind, "key": key })
}

fn at(x: i32, y: i32) -> Cell {
    Cell::new(x, y)
}
