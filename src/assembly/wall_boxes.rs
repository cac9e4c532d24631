//! A cache of the bounding boxes of placed walls, by cell. Each wall is beside several plots of
//! furniture, each of which would otherwise compute its box again.

use super::{Anchor, Placed, Shell};
use crate::kit::Bounds;
use crate::layout::{ByCell, Cell, Region, Vertex};

pub(super) struct WallBoxes(ByCell<Bounds>);

impl WallBoxes {
    /// `walls` must be all the walls of `region`, with their posts and corners.
    pub fn new(walls: &[Placed], region: Region, shell: &Shell) -> Self {
        let near_map = region.intersection(shell.level.region().grown(1));
        let walls = Vec::from_iter(walls.iter().filter(|wall| has_tight_box(wall)));
        let cells = Vec::from_iter(walls.iter().map(|wall| wall.cell.into()));
        let bounds = |number: usize, _| box_of(walls[number], shell);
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
                None => {
                    let row = Region::between(first, Cell::new(max.x, first.y));
                    shell.place_walls(row, &mut others);
                    shell.place_upper_walls(row, &mut others);
                }
            }
        }
        boxes.extend(
            others.iter().filter(|wall| has_tight_box(wall)).map(|wall| box_of(wall, shell)),
        );
        boxes
    }
}

/// The box of a wall or a joint. That of a joint holds its footing too, which is wider; and that of an
/// upper post reaches down to where a dais would bring furniture up to it.
fn box_of(wall: &Placed, shell: &Shell) -> Bounds {
    if let (true, Anchor::Vertex(cell)) = (wall.is_upper, wall.anchor) {
        let Bounds { min, max } = wall.bounds(shell.kit);
        let floors = Vertex::north_west_of(cell).cells().map(|cell| shell.ground(cell));
        return Bounds { min: min.with_y(min.y - floors.into_iter().fold(0.0, f32::max)), max };
    }
    let may_have_one = shell.level.has_relief() && matches!(wall.anchor, Anchor::Vertex(_));
    let footing = may_have_one.then(|| shell.footing(wall)).flatten();
    let own = wall.bounds(shell.kit);
    footing.map_or(own, |footing| own.union(footing.bounds(shell.kit)))
}

/// Slanted slabs are left out, since their boxes would hold much floor, and so are upper ones.
fn has_tight_box(wall: &Placed) -> bool {
    wall.facing.is_none() || !wall.is_upper && !wall.is_turned()
}
