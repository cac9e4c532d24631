//! The outline: where the walls really run.
//!
//! The grid stays, and its vertices move. A vertex at which walls meet may be shifted by up to half
//! a cell each way, and each slab runs between its two vertices. So each cell is a quadrilateral,
//! and has the same neighbours, rooms and gates as if it were a square.
//!
//! Points are in cells, with whole numbers at the corners: cell (4, 2) spans (4, 2) to (5, 3).

mod fit;
mod march;
mod polyline;
mod rules;
mod sector;
mod shift;
mod shore;

use glam::{IVec2, Vec2};

pub(crate) use march::March;
pub(crate) use polyline::simplified;
pub use rules::OutlineError;
pub(crate) use sector::{Sector, Wedge};
pub(crate) use shift::Shift;

use super::{Cell, Facing, Level, Region, Side, Vertex, WallEdge};

/// How far from the walls the [middle](Outline::middle_of) of a cell is kept, in cells.
const MIDDLE_CLEARANCE: f32 = 0.35;

/// The shape of one level's cells.
#[derive(Clone, Copy)]
pub(crate) struct Outline<'a> {
    level: &'a Level,
    /// Whether every vertex is at its place on the grid.
    is_square: bool,
}

impl Level {
    /// The left and the right end of a wall, as seen from its cell. They are in cells, with whole
    /// numbers at the cells' corners, and are off those where the wall is slanted, round or rough.
    pub fn wall_ends(&self, edge: WallEdge) -> [Vec2; 2] {
        self.outline().ends(edge)
    }

    /// Whether every wall runs along the side of a cell.
    #[inline]
    pub fn is_square(&self) -> bool {
        self.shifts.count() == 0
    }

    /// Where the column of `cell` stands, in the units of [`Self::wall_ends`].
    pub fn column_position(&self, cell: Cell) -> Vec2 {
        cell.centre() + self.column_shifts.get(&cell).map_or(Vec2::ZERO, |shift| shift.in_cells())
    }

    /// Moves the column of `cell` from its centre, and returns the previous shift.
    pub(crate) fn set_column_shift(&mut self, cell: Cell, shift: Shift) -> Shift {
        let old = self.column_shifts.remove(&cell).unwrap_or_default();
        self.column_shifts.extend((shift != Shift::NONE).then_some((cell, shift)));
        old
    }

    #[inline]
    pub(crate) fn outline(&self) -> Outline<'_> {
        Outline { level: self, is_square: self.is_square() }
    }

    /// Moves a vertex of the map, and returns its previous shift. The caller must then see that the
    /// outline keeps its [rules](Self::straighten_faults).
    pub(crate) fn set_shift(&mut self, vertex: Vertex, shift: Shift) -> Shift {
        self.shifts.set(vertex.south_east(), shift, self.size().map(|cells| cells + 1))
    }

    /// Every vertex that is off the grid, with its shift.
    pub(crate) fn shifted_vertices(&self) -> impl Iterator<Item = (Vertex, Shift)> {
        self.shifts.iter().map(|(cell, shift)| (Vertex::north_west_of(cell), shift))
    }
}

impl Cell {
    /// The centre of this cell's square, as a point of the outline.
    #[inline]
    pub(crate) fn centre(self) -> Vec2 {
        Vec2::new(self.x as f32, self.y as f32) + 0.5
    }

    /// The cell whose square holds a point of the outline.
    #[inline]
    pub(crate) fn under(point: Vec2) -> Self {
        point.floor().as_ivec2().to_array().into()
    }
}

impl<'a> Outline<'a> {
    /// The same level with every wall on the side of its cell, for what cannot show a slant.
    pub fn squared(self) -> Self {
        Self { is_square: true, ..self }
    }

    #[inline]
    pub fn is_square(self) -> bool {
        self.is_square
    }

    #[inline]
    pub fn shift(self, vertex: Vertex) -> Shift {
        if self.is_square { Shift::NONE } else { self.level.shifts.at(vertex.south_east()) }
    }

    #[inline]
    pub fn point(self, vertex: Vertex) -> Vec2 {
        vertex.on_grid().as_vec2() + self.shift(vertex).in_cells()
    }

    /// The left and the right end of a side, as seen from its cell.
    #[inline]
    pub fn ends(self, side: Side) -> [Vec2; 2] {
        Vertex::at_ends_of(side).map(|end| self.point(end))
    }

    /// The corners of a cell, clockwise from the north-east.
    pub fn corners(self, cell: Cell) -> [Vec2; 4] {
        Vertex::around(cell).map(|corner| self.point(corner))
    }

    /// The unit vector that points across a side, into its cell.
    pub fn inward(self, side: Side) -> Vec2 {
        let [left, right] = self.ends(side);
        (right - left).perp().normalize_or_zero()
    }

    /// Whether either end of `side` is off the grid.
    #[inline]
    pub fn is_slanted(self, side: Side) -> bool {
        !self.is_square && Vertex::at_ends_of(side).iter().any(|&end| self.is_shifted(end))
    }

    /// Whether any corner of `cell` is off the grid.
    #[inline]
    pub fn is_warped(self, cell: Cell) -> bool {
        !self.is_square && Vertex::around(cell).iter().any(|&corner| self.is_shifted(corner))
    }

    /// Whether a slanted wall ends at `vertex`.
    #[inline]
    pub fn is_bent(self, vertex: Vertex) -> bool {
        if self.is_square {
            return false;
        }
        // Only a vertex at which walls meet is ever shifted.
        let at = vertex.south_east();
        let is_shifted = |cell| self.level.shifts.at(cell) != Shift::NONE;
        let has_wall = |dx, dy, facing| self.level.has_wall(at.offset(dx, dy).side(facing));
        is_shifted(at)
            || is_shifted(at.offset(1, 0)) && has_wall(0, 0, Facing::North)
            || is_shifted(at.offset(-1, 0)) && has_wall(-1, 0, Facing::North)
            || is_shifted(at.offset(0, 1)) && has_wall(0, 0, Facing::West)
            || is_shifted(at.offset(0, -1)) && has_wall(0, -1, Facing::West)
    }

    #[inline]
    pub fn is_shifted(self, vertex: Vertex) -> bool {
        self.shift(vertex) != Shift::NONE
    }

    /// Whether any vertex of the cells of `region` is off the grid.
    pub fn is_warped_in(self, region: Region) -> bool {
        let mut vertices = Region { max: region.max.offset(1, 1), ..region }.cells();
        !self.is_square && vertices.any(|cell| self.level.shifts.at(cell) != Shift::NONE)
    }

    /// The cell, floor or rock, whose quadrilateral holds `point`.
    pub fn cell_at(self, point: Vec2) -> Cell {
        let square = Cell::under(point);
        if !self.is_warped(square) {
            return square;
        }
        // No vertex moves by more than half a cell, so only the sides at the nearest one matter.
        let vertex = Vertex::north_west_of(Cell::under(point + 0.5));
        let (apex, arms) = (self.point(vertex), vertex.arms());
        let along = |arm: usize| self.ends(arms[arm % 4])[0] - apex;
        let holds = |&nth: &usize| sector::is_between([along(nth + 3), along(nth)], point - apex);
        (0..4).find(holds).map_or(square, |nth| arms[nth].cell)
    }

    /// A point of a floor cell at which there is room to stand: its centre, moved away from any
    /// slanted wall that comes close.
    pub fn middle_of(self, cell: Cell) -> Vec2 {
        if !self.is_warped(cell) {
            return cell.centre();
        }
        let walls = cell.sides().into_iter().filter(|&side| self.level.has_wall(side));
        walls.fold(cell.centre(), |middle, wall| {
            let inward = self.inward(wall);
            let clearance = (middle - self.ends(wall)[0]).dot(inward);
            middle + inward * (MIDDLE_CLEARANCE - clearance).max(0.0)
        })
    }
}

/// The point of the segment between `ends` that is nearest to `point`.
pub(crate) fn nearest_on([a, b]: [Vec2; 2], point: Vec2) -> Vec2 {
    let share = (point - a).dot(b - a) / a.distance_squared(b).max(f32::MIN_POSITIVE);
    a + (b - a) * share.clamp(0.0, 1.0)
}

impl Facing {
    /// The unit vector that points this way on the plan.
    #[inline]
    pub(crate) fn on_plan(self) -> Vec2 {
        IVec2::from(self.delta()).as_vec2()
    }
}
