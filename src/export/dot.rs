//! Writes the graph of rooms and the links between them, in Graphviz's DOT language.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use super::plan::room_color;
use crate::canvas::{hex, printable};
use crate::layout::{Gate, GateKind, KeyId, Layout, Level, Link, Place, Room};

pub(super) fn write(layout: &Layout, dot: &mut impl Write) -> fmt::Result {
    writeln!(dot, "digraph dungeon {{")?;
    writeln!(dot, "  node [shape=box, style=\"rounded,filled\"]")?;
    writeln!(dot, "  edge [dir=none]")?;
    if let Some(title) = layout[0].title() {
        writeln!(dot, "  label={}", quoted(&[title.into()]))?;
    }
    for (index, level) in layout.iter().enumerate() {
        if layout.count() == 1 {
            write_rooms(index, level, "  ", dot)?;
        } else {
            writeln!(dot, "  subgraph cluster_{index} {{\n    label=\"level {index}\"")?;
            write_rooms(index, level, "    ", dot)?;
            writeln!(dot, "  }}")?;
        }
    }
    for (number, link) in layout.links().iter().enumerate() {
        link_lines(number, link, layout).iter().try_for_each(|line| writeln!(dot, "  {line}"))?;
    }
    writeln!(dot, "}}")
}

fn write_rooms(index: usize, level: &Level, indent: &str, dot: &mut impl Write) -> fmt::Result {
    let mut keys = BTreeMap::<_, Vec<_>>::new();
    for key in level.keys() {
        keys.entry(level.room_of[key.cell]).or_default().push(key_name(key.id, [level]));
    }
    level.rooms().iter().try_for_each(|room| {
        let node = room_node(index, room, keys.remove(&room.id.0).unwrap_or_default());
        writeln!(dot, "{indent}{node}")
    })
}

fn room_node(level: usize, room: &Room, keys: Vec<String>) -> String {
    let name = room.name().map_or_else(|| (room.id.0 + 1).to_string(), str::to_owned);
    let purpose = room.details().purpose.clone().filter(|purpose| *purpose != name);
    let label = Vec::from_iter([name].into_iter().chain(purpose).chain(keys));
    let fill = hex(room_color(room.role));
    format!("room_{level}_{} [label={}, fillcolor=\"{fill}\"]", room.id.0, quoted(&label))
}

/// One edge or, for a corridor that joins more than two rooms, a point with an edge to each.
fn link_lines(number: usize, link: &Link, layout: &Layout) -> Vec<String> {
    let node =
        |&Place { level, cell }: &Place| format!("room_{level}_{}", layout[level].room_of[cell]);
    let gate_label = |gate: &Gate| match gate.key {
        Some(key) => format!("{}, {}", gate.kind, key_name(key, layout.iter())),
        None => gate.kind.to_string(),
    };
    let label = quoted(&Vec::from_iter(link.gates.iter().map(gate_label)));
    let [from, to] = &link.rooms[..] else {
        let edges = link.rooms.iter().map(|room| format!("{} -> corridor_{number}", node(room)));
        let point = format!("corridor_{number} [shape=point, xlabel={label}]");
        return [point].into_iter().chain(edges).collect();
    };
    let any = |test: fn(&Gate) -> bool| link.gates.iter().any(test);
    let attributes = [
        (!link.gates.is_empty(), format!("label={label}")),
        (any(|gate| gate.is_one_way), "dir=forward".into()),
        (any(|gate| gate.kind == GateKind::Secret), "style=dashed".into()),
        (any(|gate| gate.key.is_some() || gate.kind == GateKind::Boss), "penwidth=2.5".into()),
    ];
    let attributes = attributes.into_iter().filter_map(|(applies, text)| applies.then_some(text));
    vec![format!("{} -> {} [{}]", node(from), node(to), Vec::from_iter(attributes).join(", "))]
}

fn key_name<'a>(id: KeyId, levels: impl IntoIterator<Item = &'a Level>) -> String {
    let name = levels.into_iter().find_map(|level| level.key_name(id));
    format!("key {}", name.map_or_else(|| id.label(), str::to_owned))
}

/// Lines of text as a quoted label. Graphviz reads both backslash escapes and HTML entities in one.
fn quoted(lines: &[String]) -> String {
    let escape = |line: &String| {
        printable(line).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
    };
    format!("\"{}\"", Vec::from_iter(lines.iter().map(escape)).join("\\n"))
}
