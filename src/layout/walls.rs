//! The wall rule. Only floor is stored, so walls cannot disagree with it.

use super::{Facing, Layout, Region, Side};

/// A side of a floor cell whose neighbour is not floor. Each one gets one wall slab.
pub type WallEdge = Side;

impl Layout {
    /// Every wall edge: rows top to bottom, cells left to right, then north, east, south, west.
    pub fn wall_edges(&self) -> Vec<WallEdge> {
        let mut edges = Vec::with_capacity(self.floor_count());
        // `for_each` compiles to plain nested loops, which `collect` does not.
        self.wall_edges_in(self.region()).for_each(|edge| edges.push(edge));
        edges
    }

    /// The wall edges of the floor cells in `region`, in the same order.
    pub fn wall_edges_in(&self, region: Region) -> impl Iterator<Item = WallEdge> {
        self.floor_in(region)
            .flat_map(|cell| Facing::ALL.map(|facing| cell.side(facing)))
            .filter(|side| !self.is_floor(side.beyond()))
    }

    /// Whether `side` is a wall edge.
    pub fn is_wall_edge(&self, side: Side) -> bool {
        self.is_floor(side.cell) && !self.is_floor(side.beyond())
    }
}
