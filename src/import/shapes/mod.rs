//! What an imported map has off its grid: the lines of its walls, its columns' places, and caves.

mod inscribed;

use std::collections::BTreeSet;

use glam::Vec2;
pub(super) use inscribed::Figure;

use crate::generate;
use crate::layout::{Cell, Level, Shift, Vertex, flood};

/// What is off the grid by less than this many cells was meant to be on it.
pub(super) const WOBBLE: f32 = 0.08;
/// The most cells of line that are fitted. Each segment counts as at least one.
const MAX_LENGTH: f32 = 200_000.0;

#[derive(Default)]
pub(super) struct ParsedShapes {
    /// The author's walls, as polylines.
    pub lines: Vec<Vec<Vec2>>,
    /// The cell of each column, and how far the column is from its centre.
    pub columns: Vec<(Cell, Vec2)>,
    /// The cells by which round and polygonal rooms are entered.
    pub mouths: BTreeSet<Cell>,
    /// How many such rooms there are.
    rooms: usize,
    /// Whether the whole map is a natural cave.
    pub is_cave: bool,
}

impl ParsedShapes {
    pub fn move_cells(&mut self, moved: impl Fn(Cell) -> Cell) {
        let by = moved(Cell::default()).centre() - Cell::default().centre();
        self.lines.iter_mut().flatten().for_each(|point| *point += by);
        self.columns.iter_mut().for_each(|(cell, _)| *cell = moved(*cell));
        self.mouths = self.mouths.iter().map(|&cell| moved(cell)).collect();
    }

    /// Shapes `level`, whose gates, stairs and heights must be final. Returns a warning, if any.
    pub fn add_to(self, level: &mut Level) -> Option<String> {
        for (cell, offset) in self.columns {
            if offset.abs().max_element() >= WOBBLE && level.is_floor(cell) {
                level.set_column_shift(cell, Shift::nearest(offset));
            }
        }
        if self.is_cave {
            for cell in Vec::from_iter(level.floor_cells()) {
                level.set_cave(cell, true);
            }
            generate::wear_cave(level);
        }
        let segments = self.lines.iter().flat_map(|line| line.array_windows());
        if segments.map(|[from, to]| from.distance(*to).max(1.0)).sum::<f32>() > MAX_LENGTH {
            return Some(format!(
                "its walls are over {MAX_LENGTH} cells long in all, so those that slant or curve are shown as steps"
            ));
        }
        if !self.lines.is_empty() {
            level.fit_walls(&self.lines, |_, _| true);
            remove_wobble(level);
        }
        None
    }
}

/// Puts back on the grid each stretch of wall that nowhere leaves it by more than a wobble.
fn remove_wobble(level: &mut Level) {
    let shifted = Vec::from_iter(level.shifted_vertices());
    let mut wobbles = BTreeSet::new();
    let mut meant = Vec::new();
    for (vertex, shift) in shifted {
        match shift.in_cells().abs().max_element() < WOBBLE {
            true => _ = wobbles.insert(vertex.south_east()),
            false => meant.push(vertex.south_east()),
        }
    }
    // The vertices are named by cells, so a step between two of them runs along a side.
    flood(meant, |step| {
        let arms = Vertex::north_west_of(step.cell).arms();
        let mut along = arms.into_iter().filter(|arm| arm.facing.left() == step.facing);
        along.any(|arm| level.has_wall(arm)) && wobbles.remove(&step.beyond())
    });
    for cell in wobbles {
        level.set_shift(Vertex::north_west_of(cell), Shift::NONE);
    }
    level.straighten_all_faults();
}
