//! A corner of a room that is cut off or rounded: the cells that it loses, and where its wall runs.
//!
//! Places are counted from the corner into the room, along its two walls. Each vertex moves along
//! the diagonal, so that every slab is from 0.7 to 1 cell long, whatever the curve.

use glam::{IVec2, Vec2};

use crate::layout::{Cell, Region, Shift, Vertex};

/// A cell is kept if its centre is at least this far inside the arc. This and the next two are in
/// cells along each axis.
const MIN_DEPTH: f32 = 0.07;
/// How far a vertex may move toward the centre of a floor cell, so that the wall stays 0.2 clear of
/// it: anywhere, and in the middle of the corner, where the wall is at its most slanted.
const MAX_INWARD: f32 = 0.3;
const MAX_INWARD_IN_MIDDLE: f32 = 0.34;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Curve {
    Diagonal,
    /// Part of a circle that goes on past a straight stretch of so many cells.
    Arc {
        flat: i32,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Corner {
    /// The cell in the corner of the rectangle, and the diagonal step from it into the room.
    pub cell: Cell,
    pub inward: IVec2,
    /// How many cells of each wall it takes.
    pub size: i32,
    pub curve: Curve,
}

impl Corner {
    pub fn cell_at(self, place: IVec2) -> Cell {
        self.cell.offset(place.x * self.inward.x, place.y * self.inward.y)
    }

    fn vertex_at(self, place: IVec2) -> Vertex {
        let (east, south) = (i32::from(self.inward.x < 0), i32::from(self.inward.y < 0));
        Vertex::north_west_of(self.cell_at(place).offset(east, south))
    }

    /// How far inward `point` must move along each axis to be on the wall.
    fn to_wall(self, point: Vec2) -> f32 {
        let size = self.size as f32;
        match self.curve {
            Curve::Diagonal => (size - point.x - point.y) / 2.0,
            Curve::Arc { flat } => {
                let half = flat as f32 / 2.0;
                let (centre, askew) = (size + half, point.x - point.y);
                let radius_squared = centre * centre + half * half;
                centre - (point.x + point.y + (2.0 * radius_squared - askew * askew).sqrt()) / 2.0
            }
        }
    }

    fn keeps(self, place: IVec2) -> bool {
        // An arc leaves its wall in line with it, so that a gate may stand just before it.
        let begins_arc = self.curve != Curve::Diagonal
            && (place.min_element(), place.max_element()) == (0, self.size - 1);
        place.max_element() >= self.size
            || begins_arc
            || self.to_wall(place.as_vec2() + 0.5) < -MIN_DEPTH
    }

    /// The cells of its square, each with whether the room keeps it.
    pub fn cells(self) -> impl Iterator<Item = (Cell, bool)> {
        let square = Region::between(Cell::new(0, 0), Cell::new(self.size - 1, self.size - 1));
        let places = square.cells().map(|Cell { x, y }| IVec2::new(x, y));
        places.map(move |place| (self.cell_at(place), self.keeps(place)))
    }

    pub fn lost_cells(self) -> impl Iterator<Item = Cell> {
        self.cells().filter(|&(_, is_kept)| !is_kept).map(|(cell, _)| cell)
    }

    /// The two vertices at which it meets the straight walls. They do not move.
    pub fn ends(self) -> [Vertex; 2] {
        [IVec2::X, IVec2::Y].map(|along| self.vertex_at(along * self.size))
    }

    /// The vertices between its ends, each with how far it moves inward along each axis.
    pub fn bends(self) -> impl Iterator<Item = (Vertex, f32)> {
        let onward = move |&place: &IVec2| {
            let runs_on = place.x > 0 && self.keeps(place - IVec2::X);
            Some(if runs_on { place - IVec2::X } else { place + IVec2::Y })
        };
        let staircase = std::iter::successors(Some(IVec2::X * self.size), onward);
        staircase.take(2 * self.size as usize).skip(1).map(move |place| {
            let most = if place.x == place.y { MAX_INWARD_IN_MIDDLE } else { MAX_INWARD };
            (self.vertex_at(place), self.to_wall(place.as_vec2()).clamp(-Shift::MAX, most))
        })
    }

    pub fn shifts(self) -> impl Iterator<Item = (Vertex, Shift)> {
        let shift = move |inward: f32| Shift::nearest(self.inward.as_vec2() * inward);
        self.bends().map(move |(vertex, inward)| (vertex, shift(inward)))
    }
}
