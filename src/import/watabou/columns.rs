//! Assigns Watabou's columns, which stand on corners of cells or in a ring, to a cell each. A column
//! can stand anywhere in its cell, so it keeps its place if it gets a cell that it touches.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec2, Vec2};

use crate::import::parsed::cell_under;
use crate::layout::{Cell, Region};

/// How many cells a column may move each way, to find one that is free.
const MAX_MOVE: i32 = 2;
/// In each round, a column may take a cell that is this many thousandths of a cell from its place.
const MISSES: [i64; 5] = [0, 80, 160, 320, i64::MAX];
/// How many other columns one may ask to make room.
const MAX_ASKED: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Column {
    /// In cells. Whole numbers are the corners of cells.
    pub at: DVec2,
    pub room: Option<Region>,
}

/// A free cell for each column that can have one, with the column's offset from its centre.
pub(super) fn cells(mut columns: Vec<Column>, is_free: impl Fn(Cell) -> bool) -> Vec<(Cell, Vec2)> {
    let mut taken = BTreeMap::new();
    for miss in MISSES {
        let choices = |column: Column| column.choices(miss, &is_free);
        columns.retain(|&column| !place(column, &choices, &mut taken, &mut BTreeSet::new()));
    }
    let offset = |(cell, column): (Cell, Column)| (cell, (column.at - middle_of(cell)).as_vec2());
    taken.into_iter().map(offset).collect()
}

/// Gives `column` one of its choices, if need be by moving another column to one of its own.
fn place(
    column: Column,
    choices: &impl Fn(Column) -> Vec<Cell>,
    taken: &mut BTreeMap<Cell, Column>,
    asked: &mut BTreeSet<Cell>,
) -> bool {
    let own = choices(column);
    let cell = own.iter().find(|cell| !taken.contains_key(cell)).or_else(|| {
        own.iter().find(|&&cell| {
            asked.len() < MAX_ASKED
                && asked.insert(cell)
                && place(taken[&cell], choices, taken, asked)
        })
    });
    cell.inspect(|&&cell| _ = taken.insert(cell, column)).is_some()
}

impl Column {
    /// The free cells of its room that it misses by `most` or less, nearest first.
    fn choices(self, most: i64, is_free: impl Fn(Cell) -> bool) -> Vec<Cell> {
        let usual = self.usual_cell();
        // In thousandths of a cell, as the file has them, so that mirrored columns agree.
        let miss = |cell| {
            let outside = ((middle_of(cell) - self.at).abs() - 0.5).max(DVec2::ZERO);
            (outside.length() * 1000.0).round() as i64
        };
        let near =
            Region::from(usual).grown(MAX_MOVE).intersection(self.room.unwrap_or(usual.into()));
        let mut cells = Vec::from_iter(near.into_iter().flat_map(Region::cells));
        cells.retain(|&cell| miss(cell) <= most && is_free(cell));
        cells.sort_by_key(|&cell| (miss(cell), cell != usual));
        cells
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
