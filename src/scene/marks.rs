//! The places where a game puts its own things: spawn points, markers and notes.

use std::collections::HashMap;

use glam::Vec3;

use super::Extras;
use super::names::short;
use crate::kit::Kit;
use crate::layout::Level;
use crate::play::PlacedMarker;

/// The name, the position on `level` and the extras of each. A mark is named for its cell, so what
/// a user has attached to it stays there when others are added.
pub(crate) fn marks_of<'a>(
    level: &'a Level,
    kit: &Kit,
    markers: &'a [PlacedMarker],
    has_player: bool,
) -> Vec<(String, Vec3, Extras<'a>)> {
    let spawns = [
        ("player", level.start().filter(|_| has_player)),
        ("boss", level.boss_room().map(|room| room.center)),
    ];
    let spawns = spawns.into_iter().filter_map(|(spawn, cell)| {
        let (cell, name) = (cell?, format!("spawn_{spawn}"));
        Some((name, level.position_of(cell, kit), Extras::Spawn { spawn, cell }))
    });
    let notes = (1..).zip(level.notes()).map(|(nth, note)| {
        let (cell, number) = (note.cell, note.number.unwrap_or(nth));
        let extras = Extras::Note { note: &note.text, number, cell };
        (format!("note_{}_{}", cell.x, cell.y), level.position_of(cell, kit), extras)
    });
    let markers = markers.iter().map(|marker| {
        let PlacedMarker { cell, position, room, depth, .. } = *marker;
        let extras = Extras::Marker { marker: &marker.name, cell, in_room: room, depth };
        // With `at` before the numbers, a name like `cart wheel` is not a Godot import hint.
        (format!("marker_{}_at_{}_{}", short(&marker.name), cell.x, cell.y), position, extras)
    });
    let mut marks = Vec::from_iter(spawns.chain(markers).chain(notes));
    let mut counts = HashMap::<String, u32>::new();
    for (name, ..) in &mut marks {
        let count = counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
        if *count > 1 {
            *name += &format!("_{count}");
        }
    }
    marks
}
