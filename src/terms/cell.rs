//! Places on the grid: cells, their sides, and rectangles of them.

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};

/// A square of the plan. `x` runs east and `y` south. Cells sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct Cell {
    /// The column, counted from the west.
    pub x: i32,
    /// The row, counted from the north.
    pub y: i32,
}

impl Cell {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The cell `dx` columns east and `dy` rows south of this one.
    #[inline]
    pub const fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy))
    }

    /// The neighbour in one direction.
    #[inline]
    pub const fn step(self, facing: Facing) -> Self {
        let (dx, dy) = facing.delta();
        self.offset(dx, dy)
    }

    /// The four cells that share a side with this one: north, east, south, west.
    pub fn neighbours(self) -> [Self; 4] {
        Facing::ALL.map(|facing| self.step(facing))
    }

    /// The four cells that share only a corner with this one, clockwise from the north-east.
    pub fn diagonals(self) -> [Self; 4] {
        Facing::ALL.map(|facing| self.step(facing).step(facing.right()))
    }

    /// One of this cell's sides.
    pub const fn side(self, facing: Facing) -> Side {
        Side { cell: self, facing }
    }

    /// All four sides: north, east, south, west.
    #[inline]
    pub fn sides(self) -> [Side; 4] {
        Facing::ALL.map(|facing| self.side(facing))
    }

    /// This cell and those beyond it in one direction, without end.
    pub(crate) fn ray(self, facing: Facing) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), move |cell| Some(cell.step(facing)))
    }
}

impl Ord for Cell {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Cell {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<[i32; 2]> for Cell {
    fn from([x, y]: [i32; 2]) -> Self {
        Self::new(x, y)
    }
}

impl From<Cell> for [i32; 2] {
    fn from(cell: Cell) -> Self {
        [cell.x, cell.y]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// A direction on the plan. As a number, it is its index in [`Facing::ALL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[derive(strum::Display, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Facing {
    /// Toward smaller `y`; -Z in the world.
    North = 0,
    /// Toward larger `x`; +X in the world.
    East = 1,
    /// Toward larger `y`; +Z in the world.
    South = 2,
    /// Toward smaller `x`; -X in the world.
    West = 3,
}

impl Facing {
    /// Every facing, clockwise from north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The change in `x` and `y` of one step this way.
    #[inline]
    pub const fn delta(self) -> (i32, i32) {
        match self {
            Self::North => (0, -1),
            Self::East => (1, 0),
            Self::South => (0, 1),
            Self::West => (-1, 0),
        }
    }

    /// A quarter turn clockwise.
    #[inline]
    pub const fn right(self) -> Self {
        match self {
            Self::North => Self::East,
            Self::East => Self::South,
            Self::South => Self::West,
            Self::West => Self::North,
        }
    }

    /// A half turn.
    #[inline]
    pub const fn opposite(self) -> Self {
        match self {
            Self::North => Self::South,
            Self::East => Self::West,
            Self::South => Self::North,
            Self::West => Self::East,
        }
    }

    /// A quarter turn anticlockwise.
    #[inline]
    pub const fn left(self) -> Self {
        match self {
            Self::North => Self::West,
            Self::East => Self::North,
            Self::South => Self::East,
            Self::West => Self::South,
        }
    }
}

/// One side of one cell: where a wall slab or a gate stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Side {
    /// The cell that the side belongs to.
    pub cell: Cell,
    /// The direction from the cell to the side.
    pub facing: Facing,
}

impl Side {
    /// The cell across this side.
    #[inline]
    pub const fn beyond(self) -> Cell {
        self.cell.step(self.facing)
    }

    /// The same side, as the cell across it sees it.
    #[inline]
    pub const fn flipped(self) -> Self {
        self.beyond().side(self.facing.opposite())
    }

    /// The direction in which a row of such sides is counted: east or south.
    pub(crate) const fn onward(self) -> Facing {
        match self.facing {
            Facing::North | Facing::South => Facing::East,
            Facing::East | Facing::West => Facing::South,
        }
    }

    /// The side that is `steps` onward in the same row.
    pub(crate) const fn along(self, steps: i32) -> Self {
        let (dx, dy) = self.onward().delta();
        self.cell.offset(dx * steps, dy * steps).side(self.facing)
    }

    /// The three other sides that meet at its left end, and the three at its right. In each set,
    /// the middle side is the one in line with this.
    pub(crate) fn meeting(self) -> [[Self; 3]; 2] {
        [self.facing.left(), self.facing.right()].map(|end| {
            [self.cell.side(end), self.cell.step(end).side(self.facing), self.beyond().side(end)]
        })
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.cell, self.facing)
    }
}

/// A rectangle of cells, both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Region {
    /// The north-west cell.
    pub min: Cell,
    /// The south-east cell.
    pub max: Cell,
}

impl Region {
    /// The rectangle with `a` and `b` at opposite corners.
    pub fn between(a: Cell, b: Cell) -> Self {
        Self {
            min: Cell::new(a.x.min(b.x), a.y.min(b.y)),
            max: Cell::new(a.x.max(b.x), a.y.max(b.y)),
        }
    }

    /// The smallest rectangle that holds all of `cells`, if there are any.
    pub fn around(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        cells.into_iter().map(Self::from).reduce(Self::union)
    }

    /// The number of columns.
    pub const fn width(self) -> i32 {
        self.max.x - self.min.x + 1
    }

    /// The number of rows.
    pub const fn height(self) -> i32 {
        self.max.y - self.min.y + 1
    }

    /// Whether `cell` is inside.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        self.min.x <= cell.x && cell.x <= self.max.x && self.min.y <= cell.y && cell.y <= self.max.y
    }

    /// This rectangle with `by` more cells on every side.
    #[inline]
    pub const fn grown(self, by: i32) -> Self {
        Self { min: self.min.offset(-by, -by), max: self.max.offset(by, by) }
    }

    /// The smallest rectangle that holds both.
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            min: Cell::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Cell::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    /// The cells that are in both, if there are any.
    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let min = Cell::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y));
        let max = Cell::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y));
        (min.x <= max.x && min.y <= max.y).then_some(Self { min, max })
    }

    /// Every cell, in reading order.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        // Nested ranges would say the same, but take several times as long to step through.
        let next = move |cell: &Cell| match (cell.x < self.max.x, cell.y < self.max.y) {
            (true, _) => Some(Cell::new(cell.x + 1, cell.y)),
            (_, true) => Some(Cell::new(self.min.x, cell.y + 1)),
            _ => None,
        };
        std::iter::successors(self.contains(self.min).then_some(self.min), next)
    }
}

impl From<Cell> for Region {
    fn from(cell: Cell) -> Self {
        Self { min: cell, max: cell }
    }
}
