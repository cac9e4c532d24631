//! The keys of layout JSON that hold what a designer added. Each is left out while it is empty.

use std::sync::Arc;

use super::read::{File, JsonError, invalid};
use super::writer::JsonWriter;
use super::{RoomRecord, Run};
use crate::layout::{
    BuildError, Cell, Design, Finish, Level, Prop, RememberedKit, Room, RoomDetails,
    SQUARES_PER_CELL, SavedKit,
};
use crate::recipe::Seed;
use crate::terms::Decor;

impl RoomRecord {
    pub(super) fn of(room: &Room, depth: Option<u32>, runs: Vec<Run>) -> Self {
        let details = room.details().clone();
        Self {
            id: room.id,
            name: details.name,
            role: room.role,
            purpose: details.purpose,
            kit: details.kit,
            dressing_seed: details.dressing_seed.map(Seed),
            dressed_as: details.dressed_as,
            light: details.light,
            by_hand: details.is_furnished_by_hand,
            pinned: details.is_pinned,
            showpiece: details.is_showpiece,
            leads_on: details.leads_on,
            center: room.center,
            depth,
            runs: Some(runs),
        }
    }

    fn details(&self) -> RoomDetails {
        RoomDetails {
            name: self.name.clone(),
            purpose: self.purpose.clone(),
            kit: self.kit.clone(),
            dressing_seed: self.dressing_seed.map(|seed| seed.0),
            dressed_as: self.dressed_as,
            light: self.light,
            is_furnished_by_hand: self.by_hand,
            is_pinned: self.pinned,
            is_showpiece: self.showpiece,
            leads_on: self.leads_on,
        }
    }
}

impl Design {
    pub(super) fn write(&self, json: &mut JsonWriter) {
        if let Some(story) = &self.story {
            json.field("story", story);
        }
        json.list_if_any("markers", &self.markers);
        json.list_if_any("props", &self.props);
        json.list_if_any("by_hand", &self.by_hand);
        json.list_if_any("finishes", &self.finishes);
        json.list_if_any("purposes", &self.decor.purposes);
        json.list_if_any("arrangements", &self.decor.arrangements);
        json.list_if_any("tags", &self.decor.tags);
    }
}

impl File {
    /// Adds the design, notes, seeds and room ids to `level`, which has been built from this file.
    pub(super) fn finish(self, mut level: Level) -> Result<Level, JsonError> {
        let on_floor = |key: &str, cells: &mut dyn Iterator<Item = Cell>| {
            let Some((index, cell)) = cells.enumerate().find(|&(_, cell)| !level.is_floor(cell))
            else {
                return Ok(());
            };
            Err(invalid(format_args!("{key}[{index}]"), BuildError::NotFloor(cell)))
        };
        on_floor("markers", &mut self.markers.iter().map(|marker| marker.cell))?;
        on_floor("props", &mut self.props.iter().map(|prop| prop.cell))?;
        on_floor("by_hand", &mut self.by_hand.iter().copied())?;
        on_floor("finishes", &mut self.finishes.iter().map(|finish| finish.cell))?;
        if let Some(index) = self.props.iter().position(|prop| !prop.is_in_its_cell()) {
            let why = format!("each number is from -{0} to {0}", Prop::HALF_A_CELL);
            return Err(invalid(format_args!("props[{index}].offset"), why));
        }
        level.squares_per_cell = self.squares_per_cell.unwrap_or(level.squares_per_cell);
        if !SQUARES_PER_CELL.contains(&level.squares_per_cell) {
            let why = format!("it must be from 1 to {}", SQUARES_PER_CELL.end());
            return Err(invalid("squares_per_cell", why));
        }
        let Self { mut rooms, keys, mut markers, mut props, mut by_hand, purposes, tags, .. } =
            self;
        let decor = Decor { purposes, arrangements: self.arrangements, tags };
        decor.check().map_err(|why| invalid("purposes", why))?;
        rooms.sort_by_key(|record| record.id);
        level.set_room_ids(&Vec::from_iter(rooms.iter().map(|record| record.id)));
        for (room, record) in level.rooms.iter_mut().zip(rooms) {
            room.set_details(record.details());
        }
        markers.sort();
        props.sort_by_key(|prop| prop.cell);
        by_hand.sort_unstable();
        by_hand.dedup();
        let mut finishes = self.finishes;
        finishes.sort_by_key(Finish::place);
        finishes.dedup_by_key(|finish| finish.place());
        let key_names = keys.into_iter().filter_map(|key| Some((key.id, key.name?))).collect();
        let (story, decor) = (self.story, Arc::new(decor));
        level.design = Design { props, by_hand, markers, finishes, key_names, story, decor };
        let (notes, title, recipe) = (self.notes, self.title, self.recipe);
        level.dressing_origin = self.dressing_origin;
        let kit = RememberedKit(SavedKit::read(&self.kit));
        Ok(Level { notes, title, dressing_seed: self.dressing_seed.0, recipe, kit, ..level })
    }
}
