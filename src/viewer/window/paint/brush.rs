//! The brush: which cells a drag covers, and the edits that paint, erase, raise or sink them.

use bevy::prelude::*;
use undercroft::edit::Edit;
use undercroft::layout::{Cell, Region, Side};

/// The map grows west or north by this many cells at a time, which leaves every piece as it is.
const GROWTH: i32 = 8;

#[derive(Resource)]
pub struct Brush {
    /// The cells under the brush, for the picture and the plan to outline.
    pub covers: Option<Region>,
    /// The sides under the pointer, for the tools that work on sides.
    pub sides: Vec<Side>,
    /// Where a drag along sides began.
    pub(super) line_from: Option<Vec2>,
    pub(super) is_rectangle: bool,
    pub(super) size: i32,
    /// What the height tool paints.
    pub(super) height: i8,
    /// During a stroke, where a rectangle began or where the brush was last.
    pub(super) stroke_from: Option<Cell>,
}

/// What a stroke paints.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum BrushMode {
    Floor,
    Rock,
    Height(i8),
}

impl Default for Brush {
    fn default() -> Self {
        Self {
            covers: None,
            sides: Vec::new(),
            line_from: None,
            is_rectangle: false,
            size: 1,
            height: 1,
            stroke_from: None,
        }
    }
}

impl Brush {
    pub(super) fn at(&self, cell: Cell) -> Region {
        let (before, after) = ((self.size - 1) / 2, self.size / 2);
        Region::between(cell.offset(-before, -before), cell.offset(after, after))
    }

    /// The cells that the brush covers on its way from `from` to `to`, with no diagonal gaps.
    pub(super) fn sweep(&self, mut from: Cell, to: Cell) -> Vec<Cell> {
        let (wide, tall) = ((to.x - from.x).abs(), (to.y - from.y).abs());
        let mut cells: Vec<Cell> = self.at(from).cells().collect();
        while from != to {
            let (dx, dy) = (to.x - from.x, to.y - from.y);
            from = if dx != 0 && dx.abs() * tall >= dy.abs() * wide {
                from.offset(dx.signum(), 0)
            } else {
                from.offset(0, dy.signum())
            };
            cells.extend(self.at(from).cells());
        }
        cells
    }
}

impl BrushMode {
    /// The edits that paint `cells`. Floor past the edge of the map makes the map larger.
    pub fn edits(self, cells: Vec<Cell>) -> Vec<Edit> {
        let floor = match (self, Region::around(cells.iter().copied())) {
            (Self::Floor, Some(floor)) => floor,
            (Self::Height(height), _) => return vec![Edit::SetHeight(cells, height)],
            _ => return vec![Edit::Erase(cells)],
        };
        let walled = floor.grown(1);
        let rounded = |edge: i32| edge.min(0).div_euclid(GROWTH) * GROWTH;
        let min = Cell::new(rounded(walled.min.x), rounded(walled.min.y));
        let renumbered = cells.into_iter().map(|cell| cell.offset(-min.x, -min.y));
        vec![Edit::Grow(Region::between(min, walled.max)), Edit::Paint(renumbered.collect())]
    }
}

#[cfg(test)]
mod tests {
    use undercroft::edit::History;

    use super::*;

    #[test]
    fn a_sweep_is_one_unbroken_line_in_every_direction() {
        let (brush, from) = (Brush::default(), Cell::new(0, 0));
        for to in Region::from(from).grown(6).cells() {
            let cells = brush.sweep(from, to);
            assert_eq!((cells[0], cells[cells.len() - 1]), (from, to));
            assert_eq!(cells.len() as i32, 1 + to.x.abs() + to.y.abs());
            assert!(cells.windows(2).all(|pair| pair[0].neighbours().contains(&pair[1])));
        }
    }

    #[test]
    fn a_wide_brush_sweeps_its_whole_width() {
        let brush = Brush { size: 4, ..default() };
        let mut cells = brush.sweep(Cell::new(5, 5), Cell::new(8, 5));
        cells.sort();
        cells.dedup();
        assert!(Region::between(Cell::new(4, 4), Cell::new(10, 7)).cells().eq(cells));
    }

    #[test]
    fn floor_past_any_edge_grows_the_map_in_one_step_of_undo() {
        let original = undercroft::import::text("####\n#..#\n####").unwrap();
        let cases = [
            (Cell::new(6, 1), (8, 3), Cell::new(6, 1)),
            (Cell::new(1, 2), (4, 4), Cell::new(1, 2)),
            (Cell::new(0, 1), (12, 3), Cell::new(8, 1)),
            (Cell::new(2, -9), (4, 19), Cell::new(2, 7)),
        ];
        for (cell, size, lands) in cases {
            let (mut layout, mut history) = (original.clone(), History::default());
            history.begin();
            for edit in BrushMode::Floor.edits(vec![cell]) {
                history.apply(&mut layout, edit).unwrap();
            }
            let level = &layout[0];
            assert_eq!((level.width(), level.height()), size);
            assert!(level.is_floor(lands) && level.floor_cells().count() == 3);
            history.undo(&mut layout);
            assert_eq!(layout, original);
        }
    }
}
