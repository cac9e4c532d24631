//! The empty nodes that mark places.

use glam::Vec3;

use super::GlbWriter;
use super::node::{Extras, Node};
use crate::play::{self, PlacedMarker};

impl GlbWriter<'_> {
    /// Adds an empty node for each spawn point, marker and note.
    pub(super) fn marks(&mut self, has_player: bool) -> Vec<u32> {
        let (layout, kit) = (self.layout, self.kit);
        let spawns = [
            ("player", layout.start().filter(|_| has_player)),
            ("boss", layout.boss_room().map(|room| room.center)),
        ];
        let spawns = spawns.into_iter().filter_map(|(spawn, cell)| {
            let (cell, name) = (cell?, format!("spawn_{spawn}"));
            Some((name, layout.position_of(cell, kit), Extras::Spawn { spawn, cell }))
        });
        let notes = (1..).zip(layout.notes()).map(|(nth, note)| {
            (
                format!("note_{nth}"),
                layout.position_of(note.cell, kit),
                Extras::Note {
                    note: &note.text,
                    number: note.number.unwrap_or(nth),
                    cell: note.cell,
                },
            )
        });
        let markers = play::markers(layout, self.level.unwrap_or(0), kit, self.options.assembly);
        let markers = (1..).zip(&markers).map(|(nth, marker)| {
            let PlacedMarker { cell, position, room, depth, .. } = *marker;
            let extras = Extras::Marker { marker: &marker.name, cell, in_room: room, depth };
            (format!("marker_{nth}"), position, extras)
        });
        let add = |(name, position, extras): (String, Vec3, Extras)| {
            self.file.node(Node {
                name: &self.on_level(name),
                translation: position + self.lowering(),
                extras: Some(extras),
                ..Node::default()
            })
        };
        spawns.chain(markers).chain(notes).map(add).collect()
    }
}
