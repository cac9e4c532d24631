//! Walls as whole cells, for 2D maps and for kits whose walls are blocks.

use super::{Cell, Facing, Level, Region};

/// Which neighbours of a rock cell are searched for floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Neighbours {
    /// Those that share a side. Outer corners are left as notches.
    Four,
    /// Those that share a side or a corner.
    #[default]
    Eight,
}

/// How a wall tile is drawn in art whose walls are two tiles high.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum WallTileKind {
    /// It has floor directly south of it, so its front is seen.
    Face,
    /// Any other.
    Top,
}

impl Level {
    /// Every wall tile, in reading order. Floor on the edge of the map has wall tiles just off it.
    pub fn wall_tiles(&self, rule: Neighbours) -> Vec<Cell> {
        self.wall_tiles_in(self.region().grown(1), rule).collect()
    }

    /// The wall tiles in `region`, in reading order.
    pub(crate) fn wall_tiles_in(
        &self,
        region: Region,
        rule: Neighbours,
    ) -> impl Iterator<Item = Cell> {
        let near_map = region.intersection(self.region().grown(1));
        let cells = near_map.into_iter().flat_map(Region::cells);
        cells.filter(move |&cell| self.is_wall_tile(cell, rule))
    }

    /// Whether `cell` is rock with floor among its neighbours.
    pub fn is_wall_tile(&self, cell: Cell, rule: Neighbours) -> bool {
        let any_floor = |cells: [Cell; 4]| cells.into_iter().any(|cell| self.is_floor(cell));
        !self.is_floor(cell)
            && (any_floor(cell.neighbours())
                || rule == Neighbours::Eight && any_floor(cell.diagonals()))
    }

    /// How `cell` is drawn, if it is a wall tile under the 8-neighbour rule.
    pub fn wall_tile_kind(&self, cell: Cell) -> Option<WallTileKind> {
        let is_face = self.is_floor(cell.step(Facing::South));
        let kind = if is_face { WallTileKind::Face } else { WallTileKind::Top };
        self.is_wall_tile(cell, Neighbours::Eight).then_some(kind)
    }

    /// The corner cells that are wall tiles under the 8-neighbour rule but not under the 4.
    pub fn notches(&self) -> Vec<Cell> {
        let mut tiles = self.wall_tiles(Neighbours::Eight);
        tiles.retain(|&cell| !self.is_wall_tile(cell, Neighbours::Four));
        tiles
    }
}
