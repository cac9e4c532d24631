//! Assigns Watabou's columns, which stand on corners of cells or in a ring, to a cell each.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;

use crate::import::parsed::cell_under;
use crate::layout::{Cell, Region};

/// How many cells a column may move each way, to find one that is free.
const MAX_MOVE: i32 = 2;
/// For this many rounds, a cell that two columns both want goes to neither.
const FAIR_ROUNDS: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Column {
    /// In cells. Whole numbers are the corners of cells.
    pub at: DVec2,
    pub room: Option<Region>,
}

/// A free cell for each column that can have one. If two columns want the same cell, at first
/// neither gets it, so that a ring stays symmetric.
pub(super) fn cells(mut columns: Vec<Column>, is_free: impl Fn(Cell) -> bool) -> BTreeSet<Cell> {
    let mut taken = BTreeSet::new();
    for round in 0..FAIR_ROUNDS {
        let wanted =
            Vec::from_iter(columns.iter().map(|column| column.choices(&is_free).nth(round)));
        let mut claims = BTreeMap::<Cell, usize>::new();
        wanted.iter().flatten().for_each(|&cell| *claims.entry(cell).or_default() += 1);
        let mut wanted = wanted.into_iter();
        columns.retain(|_| {
            !wanted.next().flatten().is_some_and(|cell| claims[&cell] == 1 && taken.insert(cell))
        });
    }
    for column in columns {
        taken.extend(column.choices(&is_free).find(|cell| !taken.contains(cell)));
    }
    taken
}

impl Column {
    /// The free cells of its room, best first: its usual one, then the nearest, then the outermost.
    fn choices<F: Fn(Cell) -> bool>(self, is_free: &F) -> impl Iterator<Item = Cell> + use<F> {
        let usual = self.usual_cell();
        let room = self.room.unwrap_or(usual.into());
        let middle = (middle_of(room.min) + middle_of(room.max)) / 2.0;
        // In thousandths of a cell, as the file has them, so that mirrored columns agree.
        let distance = |cell, from: DVec2| (middle_of(cell).distance(from) * 1000.0).round() as i64;
        let near = Region::from(usual).grown(MAX_MOVE).intersection(room);
        let mut cells = Vec::from_iter(near.into_iter().flat_map(Region::cells));
        cells.retain(|&cell| is_free(cell));
        cells
            .sort_by_key(|&cell| (cell != usual, distance(cell, self.at), -distance(cell, middle)));
        cells.into_iter()
    }

    /// The default cell. A column on a corner moves toward the middle of its room or, if that would
    /// fill the aisle, toward the wall. Rows then stay symmetric.
    fn usual_cell(self) -> Cell {
        let Some(room) = self.room else { return cell_under(self.at) };
        let moved = |along: f64, min: i32, length: i32| {
            let is_past_middle = along > f64::from(min) + f64::from(length) / 2.0;
            if is_past_middle == (length > 4) { along.ceil() - 1.0 } else { along }
        };
        let x = moved(self.at.x, room.min.x, room.width());
        cell_under(DVec2::new(x, moved(self.at.y, room.min.y, room.height())))
    }
}

fn middle_of(cell: Cell) -> DVec2 {
    DVec2::new(cell.x.into(), cell.y.into()) + 0.5
}
