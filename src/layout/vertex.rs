//! Grid vertices, where walls meet.

use glam::IVec2;

use super::{Cell, Facing, Level, Side};

/// The grid vertex at the clockwise end of a cell's side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Vertex(pub Side);

impl Vertex {
    #[inline]
    pub fn north_west_of(cell: Cell) -> Self {
        Self(cell.side(Facing::West))
    }

    /// The corners of `cell`, clockwise from the north-east.
    #[inline]
    pub fn around(cell: Cell) -> [Self; 4] {
        cell.sides().map(Self)
    }

    /// The vertices that a floor cell owns: those at which it is the first floor in reading order.
    pub fn of(level: &Level, cell: Cell) -> impl Iterator<Item = Self> {
        let is_rock = |dx, dy| !level.is_floor(cell.offset(dx, dy));
        let (west, north) = (is_rock(-1, 0), is_rock(0, -1));
        // Clockwise from the north-east.
        let is_first = [north && is_rock(1, -1), true, west, west && north && is_rock(-1, -1)];
        let owned = Facing::ALL.into_iter().filter(move |&facing| is_first[facing as usize]);
        owned.map(move |facing| Self(cell.side(facing)))
    }

    /// The two ends of `side`: the left one, then the right.
    #[inline]
    pub fn at_ends_of(side: Side) -> [Self; 2] {
        [side.flipped(), side].map(Self)
    }

    /// The same vertex, described from the cell that owns it.
    pub fn as_owned(self, level: &Level) -> Self {
        let on_floor = self.arms().into_iter().filter(|arm| level.is_floor(arm.cell));
        on_floor.min().map_or(self, Self)
    }

    /// The four cells around it, clockwise.
    #[inline]
    pub fn cells(self) -> [Cell; 4] {
        let Side { cell, facing } = self.0;
        [cell, cell.step(facing), cell.step(facing).step(facing.right()), cell.step(facing.right())]
    }

    /// The cell that has it as its north-west corner.
    #[inline]
    pub fn south_east(self) -> Cell {
        let (dx, dy) = [(1, 0), (1, 1), (0, 1), (0, 0)][self.0.facing as usize];
        self.0.cell.offset(dx, dy)
    }

    /// The four sides that meet here. Each leads from one cell to the next, clockwise, and so runs
    /// from the vertex toward the left of its facing.
    #[inline]
    pub fn arms(self) -> [Side; 4] {
        let (cells, ahead) = (self.cells(), self.0.facing);
        let facings = [ahead, ahead.right(), ahead.opposite(), ahead.left()];
        std::array::from_fn(|i| cells[i].side(facings[i]))
    }

    /// Its place on the grid, as a point of the outline.
    #[inline]
    pub fn on_grid(self) -> IVec2 {
        <[i32; 2]>::from(self.south_east()).into()
    }
}
