//! The straight corridors that join rooms.

use crate::layout::{Cell, Facing, Side};

/// A straight corridor from one room to another. Its first and last cells are their doorways. With
/// a length of 0 it is a gap in a shared wall.
#[derive(Clone, Copy, Debug)]
pub(super) struct Passage {
    pub first: Cell,
    pub facing: Facing,
    pub length: i32,
    /// The number of lanes, each one cell wide. The other lanes are east or south of the first.
    pub width: u8,
}

impl Passage {
    pub fn new(first: Cell, facing: Facing, length: i32) -> Self {
        Self { first, facing, length, width: 1 }
    }

    /// The cell that is `steps` along. At -1 and at `length` are the two rooms.
    #[inline]
    pub fn cell(self, steps: i32) -> Cell {
        let (dx, dy) = self.facing.delta();
        Cell::new(self.first.x + dx * steps, self.first.y + dy * steps)
    }

    /// The side of each doorway that is toward its room.
    pub fn ends(self) -> [Side; 2] {
        [self.first.side(self.facing.opposite()), self.cell(self.length - 1).side(self.facing)]
    }

    pub fn lanes(self) -> impl Iterator<Item = Self> {
        let first = move |lane: u8| self.first.side(self.facing).along(lane.into()).cell;
        (0..self.width).map(move |lane| Self::new(first(lane), self.facing, self.length))
    }

    /// The floor of all its lanes.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.lanes().flat_map(|lane| (0..lane.length).map(move |steps| lane.cell(steps)))
    }
}

impl From<Side> for Passage {
    /// A gap in the wall on `side`.
    fn from(side: Side) -> Self {
        Self::new(side.beyond(), side.facing, 0)
    }
}
