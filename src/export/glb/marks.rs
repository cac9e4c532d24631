//! The empty nodes that mark spawn points, markers and notes.

use std::collections::HashMap;

use glam::Vec3;

use super::GlbWriter;
use super::names::short;
use super::node::{Extras, Node};
use crate::play::{self, PlacedMarker};

impl GlbWriter<'_> {
    /// Adds an empty node for each spawn point, marker and note. Each is named for its cell, so
    /// what a user has attached to it stays there when others are added.
    pub(super) fn marks(&mut self, has_player: bool) -> Vec<u32> {
        let (level, kit) = (self.level, self.kit);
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
        let level_number = self.level_number.unwrap_or(0);
        let markers = play::markers_of_level(level, level_number, kit, self.options.assembly);
        let markers = markers.iter().map(|marker| {
            let PlacedMarker { cell, position, room, depth, .. } = *marker;
            let extras = Extras::Marker { marker: &marker.name, cell, in_room: room, depth };
            // With `at` before the numbers, a name like `cart wheel` is not a Godot import hint.
            (format!("marker_{}_at_{}_{}", short(&marker.name), cell.x, cell.y), position, extras)
        });
        let mut counts = HashMap::<String, u32>::new();
        let add = |(mut name, position, extras): (String, Vec3, Extras)| {
            let count = counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
            if *count > 1 {
                name += &format!("_{count}");
            }
            self.file.node(Node {
                name: &self.on_level(name),
                translation: position + self.level_offset(),
                extras: Some(extras),
                ..Node::default()
            })
        };
        spawns.chain(markers).chain(notes).map(add).collect()
    }
}
