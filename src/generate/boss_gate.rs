//! Widens the passages into the boss room, for gates of more than one cell.

use super::generation::{Generation, Node, Passage};
use crate::layout::{Cell, Level, PartitionKind, Room, RoomId, Side, most_central};
use crate::recipe::Setting;

pub(super) fn widen(work: &mut Generation, boss: Node) -> Result<(), Setting> {
    let width = work.recipe.effective(Setting::BossGateWidth) as u8;
    let narrow = work.graph.edge_indices().filter(|&edge| {
        let ends = work.graph.edge_endpoints(edge);
        work.graph[edge].width < width && ends.is_some_and(|(from, to)| from == boss || to == boss)
    });
    for edge in Vec::from_iter(narrow) {
        let (passage, rooms) = (work.graph[edge], work.rooms_of(work.graph[edge]));
        let rooms = rooms.map(|room| RoomId(room.index() as u32));
        let options = (1 - i32::from(width)..=0).filter_map(|shift| {
            let first = passage.first.side(passage.facing).along(shift).cell;
            Widening::of(&work.level, passage, Passage { first, width, ..passage }, rooms)
        });
        let best =
            options.min_by_key(|option| option.cost(&work.level)).ok_or(Setting::BossGateWidth)?;
        work.graph[edge] = best.passage;
        best.dig(&mut work.level);
    }
    Ok(())
}

/// One way to widen a passage.
struct Widening {
    passage: Passage,
    rooms: [RoomId; 2],
    /// The cells to dig. A cell at an end of the passage comes with the room that it joins.
    dug: Vec<(Cell, Option<RoomId>)>,
}

impl Widening {
    /// `None` if the wider passage would run into floor, or off the map.
    fn of(level: &Level, old: Passage, passage: Passage, rooms: [RoomId; 2]) -> Option<Self> {
        let mut dug = Vec::new();
        for lane in passage.lanes().filter(|lane| lane.first != old.first) {
            for steps in -1..=lane.length {
                let cell = lane.cell(steps);
                let room =
                    [-1, lane.length].iter().position(|&end| end == steps).map(|end| rooms[end]);
                if room.is_some() && level.room_at(cell).map(|room| room.id) == room {
                    continue;
                }
                if level.is_floor(cell) || !level.region().grown(-1).contains(cell) {
                    return None;
                }
                dug.push((cell, room));
            }
        }
        Some(Self { passage, rooms, dug })
    }

    /// The sides on which the new floor would break into floor that it is not meant to meet.
    fn breaches<'a>(&'a self, level: &'a Level) -> impl Iterator<Item = Side> {
        self.dug.iter().flat_map(move |&(cell, room)| {
            cell.sides().into_iter().filter(move |side| {
                let (next, beyond) =
                    (side.beyond(), level.room_at(side.beyond()).map(|room| room.id));
                let is_along = side.onward() == self.passage.ends()[0].onward();
                let is_meant = self.passage.cells().any(|cell| cell == next)
                    || beyond.is_some_and(|id| match room {
                        Some(own) => id == own,
                        None => is_along && self.rooms.contains(&id),
                    });
                level.is_floor(next) && !is_meant
            })
        })
    }

    fn cost(&self, level: &Level) -> (usize, usize) {
        (self.breaches(level).count(), self.dug.len())
    }

    fn dig(self, level: &mut Level) {
        let breaches = Vec::from_iter(self.breaches(level));
        for (cell, room) in self.dug {
            level.floor[cell] = true;
            if let Some(id) = room {
                level.room_of[cell] = id.0;
                let Room { cells, center, .. } = level.room_mut(id);
                cells.insert(cells.partition_point(|&other| other < cell), cell);
                *center = most_central(cells).unwrap_or(cell);
            }
        }
        for side in breaches {
            level.set_partition(side, Some(PartitionKind::Wall));
        }
    }
}
