//! Undoes the widening of a Tiled export. Tiled has no thin walls, so the export doubles the scale
//! and gives each side and corner of a cell a tile of its own.

use std::collections::BTreeSet;

use super::parsed::ParsedMap;
use super::parts::members;
use crate::layout::{Cell, Facing, Gate, Grid, PartitionKind, Side};

impl ParsedMap {
    /// Halves the scale, unless edits to the map would be lost. Returns whether it did. `windows`
    /// are the rock tiles that stand for windows.
    pub(super) fn narrow(&mut self, windows: &BTreeSet<Cell>) -> bool {
        let is_whole =
            |tile: Cell| tile.narrowed().cells().all(|cell| self.is_floor(cell.widened()));
        let is_between = |gate: &Gate| gate.cell.narrowed().cells().count() > 1;
        let (width, height) = (self.floor.width() / 2, self.floor.height() / 2);
        let has_gate = BTreeSet::from_iter(self.gates.iter().map(|gate| gate.cell));
        let is_lossless = self.is_finished
            && members(&self.floor).all(is_whole)
            && self.gates.iter().all(is_between)
            && self.doors.keys().all(|door| has_gate.contains(door));
        if !is_lossless || width == 0 || height == 0 {
            return false;
        }

        let mut floor = Grid::new(width, height, false);
        floor.region().cells().for_each(|cell| floor[cell] = self.floor[cell.widened()]);
        let sides =
            members(&floor).flat_map(|cell| [cell.side(Facing::East), cell.side(Facing::South)]);
        let walled = sides
            .filter(|side| floor.get(side.beyond()) == Some(true) && !self.floor[side.widened()]);
        let kind = |side: Side| match windows.contains(&side.widened()) {
            true => PartitionKind::Window,
            false => PartitionKind::Wall,
        };
        let partitions = walled.map(|side| (side, kind(side))).collect();

        // Each gate moves back to its doorway cell. A wide gate's tiles on corners are dropped.
        let doorway = |side: Side| side.cell.step(side.facing.opposite()).side(side.facing);
        let is_cell = |tile: Cell| tile.narrowed().min.widened() == tile;
        self.gates.iter_mut().for_each(|gate| gate.cell = doorway(gate.side()).cell);
        self.gates.retain(|gate| is_cell(gate.cell));
        self.gate_widths = (self.gate_widths.iter().map(|(&side, &width)| (doorway(side), width)))
            .filter(|(side, _)| is_cell(side.cell))
            .collect();
        self.doors.clear();
        self.relief.flights.retain(|&tile, _| is_cell(tile));
        self.rooms.iter_mut().for_each(|room| room.cells.retain(|&tile| is_cell(tile)));
        self.move_marks(|tile| tile.narrowed().max);
        (self.floor, self.partitions) = (floor, partitions);
        true
    }
}
