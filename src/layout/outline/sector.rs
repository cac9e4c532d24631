//! The walls that meet at a vertex divide the plan around it into sectors. Floors are cut to these.

use glam::{IVec2, Vec2};

use super::{Outline, Shift};
use crate::layout::{Side, Vertex};

/// The part of the plan between two rays, in the steps of a [`Shift`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Wedge {
    /// Where the rays begin, from the vertex's place on the grid.
    pub apex: IVec2,
    /// The directions of the rays. The wedge runs clockwise from the first to the second.
    pub rays: [IVec2; 2],
}

/// Some neighbouring cells at one vertex, with nothing between them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sector {
    /// Which of the vertex's [`cells`](Vertex::cells) it has.
    pub has_cell: [bool; 4],
    /// Its shape, unless it goes all the way round.
    pub wedge: Option<Wedge>,
}

impl Outline<'_> {
    /// The sectors between the walls at `vertex`, those of rock too.
    pub fn sectors(self, vertex: Vertex) -> impl Iterator<Item = Sector> + use<> {
        let is_wall = vertex.arms().map(|arm| self.level.has_wall(arm));
        sectors(vertex, is_wall, |vertex| self.shift(vertex))
    }
}

/// The sectors between those of the arms of `vertex` that `divide`.
pub(super) fn sectors<F: Fn(Vertex) -> Shift>(
    vertex: Vertex,
    divides: [bool; 4],
    shift: F,
) -> std::iter::Flatten<std::array::IntoIter<Option<Sector>, 4>> {
    let mut found = [None; 4];
    if divides.iter().filter(|&&divides| divides).count() < 2 {
        found[0] = Some(Sector { has_cell: [true; 4], wedge: None });
        return found.into_iter().flatten();
    }
    let (arms, apex) = (vertex.arms(), shift(vertex).in_steps());
    let ray = |arm: Side| {
        let along = IVec2::from(arm.facing.left().delta()) * Shift::STEPS;
        along + shift(Vertex::at_ends_of(arm)[0]).in_steps() - apex
    };
    // Each arm leads from the cell with its own index to the next one.
    for first in (0..4).filter(|&arm| divides[arm]) {
        let count = (1..4).find(|on| divides[(first + on) % 4]).unwrap_or(4);
        let has_cell = std::array::from_fn(|cell| (cell + 3 - first) % 4 < count);
        let rays = [first, (first + count) % 4].map(|arm| ray(arms[arm]));
        found[first] = Some(Sector { has_cell, wedge: Some(Wedge { apex, rays }) });
    }
    found.into_iter().flatten()
}

/// Whether `direction` is met in turning clockwise from the first of `rays` to the second.
pub(super) fn is_between([first, second]: [Vec2; 2], direction: Vec2) -> bool {
    let (is_past, is_short) = (first.perp_dot(direction) >= 0.0, direction.perp_dot(second) > 0.0);
    if first.perp_dot(second) >= 0.0 { is_past && is_short } else { is_past || is_short }
}

impl Wedge {
    /// Whether it holds a point, which is in the units of its apex.
    pub fn contains(self, point: IVec2) -> bool {
        is_between(self.rays.map(|ray| ray.as_vec2()), (point - self.apex).as_vec2())
    }
}
