//! The boxes of the walls that have been placed, by cell. Each is beside several plots, whose
//! dressing would otherwise work it out again.

use super::{Placed, Shell};
use crate::kit::Bounds;
use crate::layout::{Cell, Region};

pub(super) struct WallBoxes {
    region: Region,
    /// In the reading order of their cells.
    boxes: Vec<Bounds>,
    /// For each cell of the region, and one more, how many come before its own.
    starts: Vec<u32>,
}

impl WallBoxes {
    /// `walls` are all those that belong to `region`, with their joints.
    pub fn new(walls: &[Placed], region: Region, shell: &Shell) -> Self {
        let region =
            region.intersection(shell.layout.region().grown(1)).unwrap_or(region.min.into());
        let mut starts = vec![0; (region.width() * region.height()) as usize + 1];
        walls.iter().for_each(|wall| starts[place_in(region, wall.cell)] += 1);
        (1..starts.len()).for_each(|cell| starts[cell] += starts[cell - 1]);
        // Each count is now the end of its cell's boxes, and is brought back to their start.
        let mut boxes = vec![Bounds::default(); walls.len()];
        for wall in walls {
            let start = &mut starts[place_in(region, wall.cell)];
            *start -= 1;
            boxes[*start as usize] = wall.bounds(shell.kit);
        }
        Self { region, boxes, starts }
    }

    /// Those of the walls, with their trim, and of their joints, in and around `region`. Any that
    /// have not been placed are worked out.
    pub fn around(&self, region: Region, shell: &Shell) -> Vec<Bounds> {
        let Region { min, max } = region.grown(1);
        let mut boxes = Vec::with_capacity(4 * (region.width() + region.height() + 4) as usize);
        let mut others = Vec::new();
        for y in min.y..max.y + 1 {
            let row = Region { min: Cell::new(min.x, y), max: Cell::new(max.x, y) };
            if self.region.contains(row.min) && self.region.contains(row.max) {
                let [first, last] = [row.min, row.max].map(|cell| place_in(self.region, cell));
                boxes.extend(
                    &self.boxes[self.starts[first] as usize..self.starts[last + 1] as usize],
                );
            } else {
                shell.place_walls(row, &mut others);
            }
        }
        boxes.extend(others.iter().map(|wall| wall.bounds(shell.kit)));
        boxes
    }
}

fn place_in(region: Region, cell: Cell) -> usize {
    ((cell.y - region.min.y) * region.width() + cell.x - region.min.x) as usize
}
