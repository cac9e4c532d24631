//! Relief: floor that is raised or sunk within its level, and the water that lies on it.
//!
//! Walls keep their place whatever the floor does. Between two cells that are one height apart
//! there are steps, and between any that are further apart a ledge.

use std::ops::RangeInclusive;

use super::{Cell, Facing, Flight, Gate, Level, Side, SparseGrid};

/// The heights that a floor cell may have. Each is a sixth of a wall above the last.
pub const HEIGHTS: RangeInclusive<i8> = -2..=2;

/// The sentinel height that marks the cells of a flight of stairs.
const FLIGHT: i8 = i8::MIN;

/// The floor heights of one level.
pub(crate) type Relief = SparseGrid<i8>;

impl Level {
    /// The height of the floor of `cell`, which is one of [`HEIGHTS`]. It is 0 for rock and stairs.
    #[inline]
    pub fn floor_height(&self, cell: Cell) -> i8 {
        Some(self.relief.at(cell)).filter(|&height| height != FLIGHT).unwrap_or(0)
    }

    /// Whether the level has neither relief nor a flight of stairs.
    #[inline]
    pub fn is_flat(&self) -> bool {
        self.relief.count() == 0
    }

    /// Whether any floor is raised or sunk.
    pub fn has_relief(&self) -> bool {
        self.relief.count() > self.flights.iter().map(|flight| usize::from(flight.length)).sum()
    }

    /// Whether steps lead up from the cell of `side` to the one beyond it.
    pub fn has_steps_up(&self, side: Side) -> bool {
        self.floor_height(side.beyond()) > self.floor_height(side.cell) && self.is_passable(side)
    }

    /// Whether steps climb to `cell` and go on up from it at a right angle.
    pub(crate) fn has_turning_steps(&self, cell: Cell) -> bool {
        Facing::ALL.into_iter().any(|up| {
            let is_climbed_to = |from| self.has_steps_up(cell.side(from).flipped());
            self.has_steps_up(cell.side(up))
                && [up.left(), up.right()].into_iter().any(is_climbed_to)
        })
    }

    /// The floor cells that are under water, in reading order. One can wade through it.
    pub fn water(&self) -> &[Cell] {
        &self.water
    }

    #[inline]
    pub(crate) fn is_flight(&self, cell: Cell) -> bool {
        self.relief.at(cell) == FLIGHT
    }

    /// Whether the two floor cells of `side` are too far apart in height to be walked between.
    #[inline]
    pub(crate) fn drops_at(&self, side: Side) -> bool {
        match (self.relief.at(side.cell), self.relief.at(side.beyond())) {
            (FLIGHT, _) => {
                self.flight_at(side.cell).is_none_or(|flight| !flight.leads_across(side))
            }
            (_, FLIGHT) => self.drops_at(side.flipped()),
            (here, there) => here.abs_diff(there) > 1,
        }
    }

    /// Whether the level has a ledge that is not beside a flight. This reads the whole map.
    pub(crate) fn has_terraces(&self) -> bool {
        let cells = self.has_relief().then(|| self.floor_cells()).into_iter().flatten();
        let mut sides = cells.flat_map(|cell| [cell.side(Facing::East), cell.side(Facing::South)]);
        sides.any(|side| {
            self.is_ledge(side) && !self.is_flight(side.cell) && !self.is_flight(side.beyond())
        })
    }

    /// The height of the sill of a gate on `side`: that of the higher of its two cells.
    pub(crate) fn sill_height(&self, side: Side) -> i8 {
        self.floor_height(side.cell).max(self.floor_height(side.beyond()))
    }

    /// Whether `gate` stands on a ledge, or at another height than the first of its sides.
    pub(crate) fn is_on_uneven_floor(&self, gate: &Gate) -> bool {
        self.is_ledge(gate.side())
            || self.sill_height(gate.side()) != self.sill_height(gate.first_side())
    }

    /// Sets the height of a floor cell that is not in a flight, and returns the previous height.
    pub(crate) fn set_floor_height(&mut self, cell: Cell, height: i8) -> i8 {
        self.relief.set(cell, height, self.size())
    }

    pub(super) fn mark_flight(&mut self, flight: Flight, stands: bool) {
        for cell in flight.cells() {
            self.set_floor_height(cell, if stands { FLIGHT } else { 0 });
        }
    }
}
