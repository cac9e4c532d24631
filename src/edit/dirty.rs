//! The regions of a level whose pieces must be assembled again after some changes.

use super::change::Change;
use crate::layout::{Cell, Gate, Level, Region, RoomId, Side};

/// No placed piece depends on anything more than this many cells from its own cell, or from its
/// plot (the part of a room that is furnished together).
const REACH: i32 = 3;
/// A new region is compared with this many of the latest, so that a huge edit stays linear.
const MAX_COMPARED: usize = 32;

#[derive(Default)]
pub(super) struct Dirty(pub Vec<Region>);

impl Dirty {
    /// Adds what `change` affects in `level` as that is now.
    pub fn mark(&mut self, level: &Level, change: &Change) {
        match change {
            Change::Floor(cells, _) => self.mark_cells(level, cells),
            Change::Join(id, cells) | Change::Leave(id, cells) => {
                self.mark_cells(level, cells);
                if let Some(plot) = level[*id].single_plot() {
                    self.add(plot.grown(1));
                }
                // One column by the author turns off the automatic pillars of its whole room.
                if cells.iter().any(|cell| level.columns.binary_search(cell).is_ok()) {
                    self.mark_room(level, *id);
                }
            }
            Change::Role(id, _) | Change::Center(id, _) | Change::Details(id, _) => {
                self.mark_room(level, *id)
            }
            Change::Gate(Side { cell, .. }, _)
            | Change::Key(_, Some(cell))
            | Change::ColumnShift(cell, _)
            | Change::Water(cell, _)
            | Change::Cave(cell, _)
            | Change::Height(cell, _)
            | Change::Props(cell, _)
            | Change::Markers(cell, _)
            | Change::Finishes(cell, _)
            | Change::ByHand(cell, _) => self.mark_cells(level, &[*cell]),
            // Tall gates are lower on a level that has stairs up, wherever on it they stand.
            Change::Flight(flight, _)
                if flight.climbs_to_level_above() && !level.has_level_above() =>
            {
                self.add(level.region().grown(1));
            }
            Change::Flight(flight, _) => self.mark_around(level, flight.region()),
            Change::Partition(side, _) => {
                self.mark_around(level, Region::between(side.cell, side.beyond()));
            }
            Change::Shift(vertex, _) => {
                let south_east = vertex.south_east();
                self.mark_around(level, Region::between(south_east.offset(-1, -1), south_east));
                // A round room is furnished in rings, and is round only while all its wall is.
                for cell in vertex.cells() {
                    if let Some(id) = level.room_at(cell).map(|room| room.id) {
                        self.mark_room(level, id);
                    }
                }
            }
            Change::Column(cell, _) => {
                self.mark_cells(level, &[*cell]);
                if let Some(id) = level.room_at(*cell).map(|room| room.id) {
                    self.mark_room(level, id);
                }
            }
            // Resizing only to the east and south moves nothing.
            Change::Bounds(bounds) if bounds.min == Cell::default() => {}
            Change::Bounds(_) | Change::DressingSeed(_) | Change::Decor(_) => {
                self.add(level.region().grown(1));
            }
            Change::AddRoom(_) | Change::RemoveRoom(_) | Change::Key(_, None) => {}
            Change::KeyName(..) | Change::Notes(..) | Change::Title(_) | Change::Story(_) => {}
        }
    }

    fn mark_room(&mut self, level: &Level, id: RoomId) {
        let cells = level[id].cells.iter().copied();
        if let Some(bounds) = Region::around(cells) {
            self.mark_around(level, bounds);
        }
    }

    fn mark_cells(&mut self, level: &Level, cells: &[Cell]) {
        for run in cells.chunk_by(|a, b| a.offset(1, 0) == *b) {
            self.mark_around(level, Region::between(run[0], run[run.len() - 1]));
        }
    }

    fn mark_around(&mut self, level: &Level, region: Region) {
        // A wide gate is one piece, so a change near one end can affect the other.
        let wide = level.gates_in(region.grown(REACH)).filter(|gate| gate.width() > 1);
        let sides = wide.flat_map(Gate::sides).map(|side| side.cell.into());
        let near = sides.fold(region, Region::union).grown(REACH);
        self.add(near);
        // A room's family of walls also shows on the partitions and posts of the cells around it.
        for (_, plot) in level.plots_in(near) {
            self.add(plot.grown(1));
        }
    }

    /// Merges `region` with one that is there, unless that would take in more cells than both have.
    pub fn add(&mut self, mut region: Region) {
        let area = |region: Region| i64::from(region.width()) * i64::from(region.height());
        let recent = self.0.len().saturating_sub(MAX_COMPARED);
        while let Some(nth) = self.0[recent..]
            .iter()
            .rposition(|&other| area(other.union(region)) <= area(other) + area(region))
        {
            region = region.union(self.0.swap_remove(recent + nth));
        }
        self.0.push(region);
    }
}
