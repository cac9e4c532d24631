//! A cache of the bounding boxes of placed walls, by cell. Each wall is beside several plots of
//! furniture, each of which would otherwise compute its box again.

use super::{Placed, Shell};
use crate::kit::{Bounds, Role};
use crate::layout::{ByCell, Cell, Region};

pub(super) struct WallBoxes(ByCell<Bounds>);

impl WallBoxes {
    /// `walls` must be all the walls of `region`, with their posts and corners.
    pub fn new(walls: &[Placed], region: Region, shell: &Shell) -> Self {
        let near_map = region.intersection(shell.level.region().grown(1));
        let walls = Vec::from_iter(walls.iter().filter(|wall| has_tight_box(wall)));
        let cells = Vec::from_iter(walls.iter().map(|wall| wall.cell.into()));
        let bounds = |number: usize, _| walls[number].bounds(shell.kit);
        Self(ByCell::new(near_map.unwrap_or(region.min.into()), &cells, bounds))
    }

    /// The boxes of the walls, with their trim, and of their joints, in and around `region`. Any
    /// that are not in the cache are computed.
    pub fn around(&self, region: Region, shell: &Shell) -> Vec<Bounds> {
        let Region { min, max } = region.grown(1);
        let mut boxes = Vec::with_capacity(4 * (region.width() + region.height() + 4) as usize);
        let mut others = Vec::new();
        for first in (min.y..max.y + 1).map(|y| Cell::new(min.x, y)) {
            match self.0.row(first, max.x) {
                Some(row) => boxes.extend(row),
                None => shell
                    .place_walls(Region::between(first, Cell::new(max.x, first.y)), &mut others),
            }
        }
        boxes.extend(
            others.iter().filter(|wall| has_tight_box(wall)).map(|wall| wall.bounds(shell.kit)),
        );
        boxes
    }
}

/// Slanted slabs are left out, since their boxes would hold much floor.
fn has_tight_box(wall: &Placed) -> bool {
    wall.role != Role::Wall || !wall.is_turned()
}
