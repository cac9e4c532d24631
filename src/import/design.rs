//! What a designer added, as a map that Undercroft wrote has it.

use std::collections::BTreeMap;

use crate::layout::{Cell, KeyId, Layout, Marker, RoomDetails};

#[derive(Default)]
pub(super) struct ParsedDesign {
    /// Each with a cell of its room.
    pub details: Vec<(Cell, RoomDetails)>,
    pub markers: Vec<Marker>,
    pub key_names: BTreeMap<KeyId, String>,
    pub story: Option<String>,
}

impl ParsedDesign {
    pub fn cells_mut(&mut self) -> impl Iterator<Item = &mut Cell> {
        let markers = self.markers.iter_mut().map(|marker| &mut marker.cell);
        self.details.iter_mut().map(|(cell, _)| cell).chain(markers)
    }

    pub fn add_to(mut self, layout: &mut Layout) {
        for (cell, details) in self.details {
            if let Some(id) = layout.room_at(cell).map(|room| room.id) {
                layout.rooms[id.index()].set_details(details);
            }
        }
        self.markers.retain(|marker| layout.is_floor(marker.cell));
        self.markers.sort();
        layout.design.story = self.story.filter(|story| !story.trim().is_empty());
        self.key_names.retain(|&id, _| layout.has_key(id));
        (layout.design.markers, layout.design.key_names) = (self.markers, self.key_names);
    }
}
