//! The shore of water. It is not stored, but follows from which cells are wet.

use glam::Vec2;

use super::sector::sectors;
use super::{Outline, Sector, Shift};
use crate::layout::{Cell, Side, Vertex};

/// How far the corner of a pool is pulled in along each axis, in cells. That turns a staircase of
/// cells into a straight line.
const ROUNDING: f32 = 0.25;
/// How far a straight shore bulges onto the land, and the most by which any part of one wavers.
const BULGE: f32 = 0.08;
const WAVER: f32 = 0.09;

impl Outline<'_> {
    /// Where a corner of a wet cell is. At a wall, a gate or a step it is that of the floor.
    pub fn shore_point(self, vertex: Vertex) -> Vec2 {
        vertex.on_grid().as_vec2() + self.shore_shift(vertex).in_cells()
    }

    /// The sectors between the walls and shores at `vertex`.
    pub fn shore_sectors(self, vertex: Vertex) -> impl Iterator<Item = Sector> + use<> {
        let divides = |arm: Side| {
            self.level.has_wall(arm) || self.is_wet(arm.cell) != self.is_wet(arm.beyond())
        };
        sectors(vertex, vertex.arms().map(divides), |vertex| self.shore_shift(vertex))
    }

    fn is_wet(self, cell: Cell) -> bool {
        self.level.water().binary_search(&cell).is_ok()
    }

    fn shore_shift(self, vertex: Vertex) -> Shift {
        let level = self.level;
        let is_open = |arm: Side| level.is_passable(arm) && level.gate_on(arm).is_none();
        if !vertex.arms().into_iter().all(is_open) || !level.is_even_at(vertex) {
            return self.shift(vertex);
        }
        let wet = vertex.cells().into_iter().filter(|&cell| self.is_wet(cell));
        let toward_water: Vec2 =
            wet.clone().map(|cell| cell.centre() - vertex.on_grid().as_vec2()).sum();
        let pull = match wet.count() {
            _ if toward_water == Vec2::ZERO => return Shift::NONE,
            1 => 2.0 * ROUNDING,
            2 => -BULGE,
            _ => -2.0 * ROUNDING,
        };
        Shift::nearest(toward_water * pull + waver(level.dressing_cell(vertex.south_east())))
    }
}

/// An offset that looks random, and is always the same at one place.
fn waver(place: Cell) -> Vec2 {
    const MIXERS: [i32; 2] = [0x2c1b_3c6d, 0x297a_2d39];
    let mixed = place.x.wrapping_mul(MIXERS[0]) ^ place.y.wrapping_mul(MIXERS[1]);
    let [x, y, ..] = (mixed ^ mixed >> 15).wrapping_mul(MIXERS[0]).to_be_bytes();
    (Vec2::new(x.into(), y.into()) / f32::from(u8::MAX) * 2.0 - 1.0) * WAVER
}
