//! The water that a designer gives the rooms of a flow.

use super::build::Builder;
use crate::generate::water;
use crate::recipe::flow::{Mark, Water};

impl Builder<'_> {
    /// Water that is drawn in a room's shape comes before what its `water` says.
    pub fn add_water(&mut self) {
        let mut wet = vec![Vec::new(); self.layout.count()];
        for (index, stated) in
            self.flow.rooms.iter().enumerate().filter(|(_, room)| room.states_water())
        {
            let (placement, on) = (self.placement(index), self.room_levels[index]);
            let level = self.layout.level_mut(on);
            let Some(room) = placement.floor().next().and_then(|cell| level.room_at(cell)) else {
                continue;
            };
            let marks =
                placement.footprint.shape.marks.iter().filter(|(_, mark)| *mark == Mark::Water);
            let mut drawn = Vec::from_iter(marks.map(|(cell, _)| placement.place(*cell)));
            drawn.sort_unstable();
            let cells = match stated.stated.water {
                _ if !drawn.is_empty() => water::off_curves(level, drawn),
                Some(Water::Pool) => water::pool(level, room),
                Some(Water::Flooded) => water::flood(level, room),
                Some(Water::None) | None => Vec::new(),
            };
            water::pour(level, room.id, cells, &mut wet[on]);
        }
        for (index, wet) in wet.into_iter().enumerate() {
            water::settle(self.layout.level_mut(index), wet);
        }
    }
}
