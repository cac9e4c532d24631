//! Which vertices may move, and how far. Every level keeps these rules, so that gates and stairs
//! stay on straight walls, no slab is a sliver, and no passage is pinched shut.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;

use super::{Outline, Shift, nearest_on};
use crate::layout::{Cell, Level, Region, Side, Vertex};

/// The shortest slab, in cells.
const MIN_SLAB: f32 = 0.4;
/// How far inside its walls the centre of a floor cell must be.
pub(super) const MIN_CLEARANCE: f32 = 0.06;
/// The least distance between two walls across the floor, and through rock.
const MIN_PASSAGE: f32 = 0.7;
const MIN_ROCK: f32 = 0.3;
/// The share of its shift that a vertex keeps each time that it gives way, and the least shift.
const GIVING_WAY: f32 = 0.8;
const MIN_SHIFT: f32 = 0.1;

/// Why the end of a wall cannot be where it was put.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OutlineError {
    /// There is no wall on that side.
    #[error("no wall stands there")]
    NoWall,
    /// An end is too far from its corner of the cell.
    #[error("an end of a wall may be at most half a cell from its corner of the cell, each way")]
    TooFar,
    /// Two walls put one vertex in two places.
    #[error("another wall that ends at the same corner puts that corner somewhere else")]
    Disagrees,
    /// Four walls meet there.
    #[error("a corner at which four walls meet cannot move")]
    Crossing,
    /// A gate, stairs, steps or a ledge is too near.
    #[error("walls stay straight at gates, stairs, steps and ledges")]
    Fixed,
    /// A slab would be too short.
    #[error("a wall would be shorter than {MIN_SLAB} cells")]
    Sliver,
    /// A floor cell would lose its centre.
    #[error("a wall would pass over the centre of a floor cell")]
    OverCentre,
    /// Two walls would be too close.
    #[error("two walls would be under {MIN_PASSAGE} cells apart, or under {MIN_ROCK} through rock")]
    Pinched,
}

impl Level {
    /// Puts the ends of these walls at these points, which may come in either order. If that breaks
    /// a rule, the error has the index of the wall, and the level must be discarded.
    pub(crate) fn set_wall_ends(
        &mut self,
        walls: &[(Side, [Vec2; 2])],
    ) -> Result<(), (usize, OutlineError)> {
        let mut stated = BTreeMap::new();
        for (nth, &(wall, [from, to])) in walls.iter().enumerate() {
            let vertices = Vertex::at_ends_of(wall);
            let offsets =
                |ends: [Vec2; 2]| [0, 1].map(|end| ends[end] - vertices[end].on_grid().as_vec2());
            let is_near = |offset: &Vec2| offset.abs().cmple(Vec2::splat(Shift::MAX)).all();
            let mut orders = [[from, to], [to, from]].into_iter().map(offsets);
            let offsets = orders.find(|offsets| offsets.iter().all(is_near));
            let offsets = offsets.ok_or((nth, OutlineError::TooFar))?;
            if !self.has_wall(wall) {
                return Err((nth, OutlineError::NoWall));
            }
            for (vertex, shift) in vertices.into_iter().zip(offsets.map(Shift::nearest)) {
                if *stated.entry(vertex.south_east()).or_insert(shift) != shift {
                    return Err((nth, OutlineError::Disagrees));
                }
                self.set_shift(vertex, shift);
            }
        }
        let fault = |(nth, &(wall, _)): (usize, &(Side, _))| {
            Some((nth, Vertex::at_ends_of(wall).into_iter().find_map(|end| self.fault_at(end))?))
        };
        walls.iter().enumerate().find_map(fault).map_or(Ok(()), Err)
    }

    /// Whether `vertex` may leave its place on the grid at all.
    pub(crate) fn may_shift(&self, vertex: Vertex) -> bool {
        self.why_fixed(vertex).is_none()
    }

    fn why_fixed(&self, vertex: Vertex) -> Option<OutlineError> {
        let walls = || vertex.arms().into_iter().filter(|&arm| self.has_wall(arm));
        let has_gate = |side: Side| self.gate_on(side).is_some();
        // Steps run into the wall beside them, and a gate's leaf opens along it.
        let must_be_straight = |wall: Side| {
            let [across, _, other_across] = wall.meeting()[0];
            !self.is_even_at(Vertex::at_ends_of(wall)[0])
                || has_gate(across)
                || has_gate(other_across)
        };
        match walls().count() {
            0 => Some(OutlineError::NoWall),
            4 => Some(OutlineError::Crossing),
            _ => (!self.is_even_at(vertex)
                || vertex.arms().into_iter().any(has_gate)
                || walls().any(must_be_straight))
            .then_some(OutlineError::Fixed),
        }
    }

    /// Whether the floor around `vertex` is all of one height, with no stairs.
    pub(super) fn is_even_at(&self, vertex: Vertex) -> bool {
        let mut floor = vertex.cells().into_iter().filter(|&cell| self.is_floor(cell));
        let first = floor.clone().next().map_or(0, |cell| self.floor_height(cell));
        self.is_flat()
            || floor.all(|cell| !self.is_flight(cell) && self.floor_height(cell) == first)
    }

    /// The rule that `vertex` breaks where it is, if any. One that is on the grid breaks none.
    pub(crate) fn fault_at(&self, vertex: Vertex) -> Option<OutlineError> {
        let outline = self.outline();
        outline.is_shifted(vertex).then_some(())?;
        let in_cell = |arm: Side| outline.fault_in(arm);
        self.why_fixed(vertex).or_else(|| vertex.arms().into_iter().find_map(in_cell))
    }

    /// Moves each vertex of `region` that breaks a rule toward the grid, until none does. Returns
    /// those that it moved, each with the shift that it had, in the order of the moves.
    pub(crate) fn straighten_faults(&mut self, region: Region) -> Vec<(Vertex, Shift)> {
        let region = Region { max: region.max.offset(1, 1), ..region };
        let is_shifted = |&cell: &Cell| self.shifts.at(cell) != Shift::NONE;
        let all = (!self.is_square()).then(|| region.cells().filter(is_shifted));
        let (mut pending, mut moved) = (BTreeSet::from_iter(all.into_iter().flatten()), Vec::new());
        while !pending.is_empty() {
            // All give way at once, so that a symmetrical shape stays so.
            let vertices = std::mem::take(&mut pending).into_iter().map(Vertex::north_west_of);
            for vertex in Vec::from_iter(vertices.filter(|&vertex| self.fault_at(vertex).is_some()))
            {
                let less = self.outline().shift(vertex).in_cells() * GIVING_WAY;
                let goes_back = less.abs().max_element() < MIN_SHIFT || !self.may_shift(vertex);
                let shift = if goes_back { Shift::NONE } else { Shift::nearest(less) };
                moved.push((vertex, self.set_shift(vertex, shift)));
                pending.extend(Region::from(vertex.south_east()).grown(1).cells());
            }
        }
        moved
    }

    /// Mends the whole outline, after a change that paid it no heed.
    pub(crate) fn straighten_all_faults(&mut self) {
        self.straighten_faults(self.region());
    }
}

impl Outline<'_> {
    /// The rule that the vertex at the right end of `first` breaks, within the cell of `first`.
    fn fault_in(self, first: Side) -> Option<OutlineError> {
        let (level, Side { cell, facing }) = (self.level, first);
        // Side `n` ends at corner `n`, and corner 0 is the vertex in question.
        let sides =
            [facing, facing.right(), facing.opposite(), facing.left()].map(|to| cell.side(to));
        let corners = sides.map(|side| self.point(Vertex(side)));
        let is_wall = sides.map(|side| level.has_wall(side));
        let ends = |side: usize| [corners[(side + 3) % 4], corners[side]];
        let is_floor = level.is_floor(cell);

        for side in [0, 1] {
            let [left, right] = ends(side);
            let inside = (right - left).perp_dot(cell.centre() - left);
            if is_wall[side] && left.distance(right) < MIN_SLAB {
                return Some(OutlineError::Sliver);
            } else if is_floor && inside < MIN_CLEARANCE * left.distance(right) {
                return Some(OutlineError::OverCentre);
            }
        }

        // The gap from a corner to another corner, or to a side, that is not next to it.
        let has_walls =
            sides.map(|side| Vertex(side).arms().iter().any(|&arm| level.has_wall(arm)));
        let least = |from: usize, to: usize| {
            let walled = |from: usize, to: usize| {
                (1..=(to + 4 - from) % 4).all(|on| is_wall[(from + on) % 4])
            };
            let is_one_wall = walled(from, to) || walled(to, from);
            if is_floor && !is_one_wall { MIN_PASSAGE } else { MIN_ROCK }
        };
        let to_corner =
            |to: usize| has_walls[to] && corners[0].distance(corners[to]) < least(0, to);
        let to_side = |(from, side): (usize, usize)| {
            let gap = nearest_on(ends(side), corners[from]).distance(corners[from]);
            has_walls[from] && is_wall[side] && gap < least(from, side)
        };
        let pairs = [(0, 2), (0, 3), (1, 0), (2, 0), (2, 1), (3, 1)];
        ((1..4).any(to_corner) || pairs.into_iter().any(to_side)).then_some(OutlineError::Pinched)
    }
}
