//! Watabou's columns stand on the corners of cells, or in a ring. A layout has each in a cell of its own.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;

use crate::layout::{Cell, Region};

/// How many cells a column may move each way, to find one that is free.
const FARTHEST: i32 = 2;
/// How many of its likeliest cells a column gives up if another wants them too.
const FAIR_ROUNDS: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Column {
    /// In cells. Whole numbers are the corners of cells.
    pub at: DVec2,
    pub room: Option<Region>,
}

/// A cell that `is_free` for each column that can have one. Where two want one cell, neither gets
/// it at first, so that a ring stays symmetric.
pub(super) fn cells(mut columns: Vec<Column>, is_free: impl Fn(Cell) -> bool) -> BTreeSet<Cell> {
    let mut taken = BTreeSet::new();
    for round in 0..FAIR_ROUNDS {
        let wishes = Vec::from_iter(columns.iter().map(|it| it.choices(&is_free).nth(round)));
        let mut claims = BTreeMap::<Cell, usize>::new();
        wishes.iter().flatten().for_each(|&cell| *claims.entry(cell).or_default() += 1);
        let mut wishes = wishes.into_iter();
        columns.retain(|_| {
            !wishes.next().flatten().is_some_and(|cell| claims[&cell] == 1 && taken.insert(cell))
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
        let near = Region::from(usual).grown(FARTHEST).intersection(room);
        let mut cells = Vec::from_iter(near.into_iter().flat_map(Region::cells));
        cells.retain(|&cell| is_free(cell));
        cells.sort_by_key(|&it| (it != usual, distance(it, self.at), -distance(it, middle)));
        cells.into_iter()
    }

    /// From a corner it moves toward the middle of its room or, where that would fill the aisle,
    /// toward the wall. So rows stay symmetric.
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

pub(super) fn cell_under(point: DVec2) -> Cell {
    point.floor().as_ivec2().to_array().into()
}

fn middle_of(cell: Cell) -> DVec2 {
    DVec2::new(cell.x.into(), cell.y.into()) + 0.5
}
