//! The designer's extras (room details, markers, key names) in a map that Undercroft exported.

use std::collections::BTreeMap;

use crate::layout::{Cell, KeyId, Level, Marker, RoomDetails, RoomId, RoomRole, SQUARES_PER_CELL};

#[derive(Default)]
pub(super) struct ParsedDesign {
    /// Each room's centre, id, role and details.
    pub details: Vec<(Cell, RoomId, RoomRole, RoomDetails)>,
    pub markers: Vec<Marker>,
    pub key_names: BTreeMap<KeyId, String>,
    pub story: Option<String>,
    pub squares_per_cell: Option<u32>,
    /// The level's index, if it is one of several.
    pub level: Option<usize>,
    /// The keys that its gates need but that lie on other levels. A gate must have its key, so each
    /// is put on this level while it is built, and then removed.
    pub keys_elsewhere: Vec<KeyId>,
    /// Whether the file marks a start. A lower level has none.
    pub has_start: bool,
}

impl ParsedDesign {
    pub fn cells_mut(&mut self) -> impl Iterator<Item = &mut Cell> {
        let markers = self.markers.iter_mut().map(|marker| &mut marker.cell);
        self.details.iter_mut().map(|(cell, ..)| cell).chain(markers)
    }

    pub fn add_to(mut self, level: &mut Level) {
        let is_start_a_guess = self.level.is_some() && !self.has_start;
        level.set_room_ids(&Vec::from_iter(self.details.iter().map(|&(_, id, ..)| id)));
        for (center, _, role, details) in self.details {
            let Some(id) = level.room_at(center).map(|room| room.id) else { continue };
            let room = level.room_mut(id);
            room.set_details(details);
            if is_start_a_guess && room.role == RoomRole::Start {
                (room.role, room.center) = (role, center);
            }
        }
        level.keys.retain(|key| !self.keys_elsewhere.contains(&key.id));
        let squares = self.squares_per_cell.filter(|count| SQUARES_PER_CELL.contains(count));
        level.squares_per_cell = squares.unwrap_or(level.squares_per_cell);
        self.markers.retain(|marker| level.is_floor(marker.cell));
        self.markers.sort();
        level.design.story = self.story.filter(|story| !story.trim().is_empty());
        self.key_names.retain(|&id, _| level.has_key(id));
        (level.design.markers, level.design.key_names) = (self.markers, self.key_names);
    }
}
