//! Traces the floor, and any part of it, as loops. Round and rough walls become curves through the
//! vertices of the outline.

use std::collections::HashSet;

use foldhash::fast::FixedState;
use glam::Vec2;

use super::Plan;
use crate::canvas::Path;
use crate::layout::{Cell, Side, Vertex};

/// The cosine of the sharpest turn that is smoothed: in a built wall 40°, so that an octagon keeps its
/// corners, and in a cave 100°.
const BUILT_TURN: f32 = 0.766;
const CAVE_TURN: f32 = -0.17;

/// The edge of the area that `cells` make up, and for which `has` is true. A loop runs clockwise
/// round the area, and anticlockwise round a hole in it.
pub(super) fn loops(
    cells: impl Iterator<Item = Cell>,
    has: impl Fn(Cell) -> bool,
) -> Vec<Vec<Side>> {
    let next = |Side { cell, facing }: Side| {
        let along = cell.step(facing.right());
        match (has(along), has(along.step(facing))) {
            (false, _) => cell.side(facing.right()),
            (true, false) => along.side(facing),
            (true, true) => along.step(facing).side(facing.left()),
        }
    };
    let (mut seen, mut loops) = (HashSet::with_hasher(FixedState::default()), Vec::new());
    for first in cells.flat_map(Cell::sides).filter(|side| !has(side.beyond())) {
        let sides = std::iter::successors(Some(first), |&side| Some(next(side)));
        let sides = Vec::from_iter(sides.take_while(|&side| seen.insert(side)));
        loops.extend((!sides.is_empty()).then_some(sides));
    }
    loops
}

impl Plan<'_> {
    pub fn floor(&self) -> Path {
        self.area(self.level.floor_cells(), |cell| self.level.is_floor(cell))
    }

    /// The walls against rock, and the partitions.
    pub fn walls(&self) -> Path {
        let thin = self.level.partitions().map(|partition| {
            let mut path = Path::line([self.ends(partition.side)[0]]);
            self.follow(&mut path, partition.side);
            path
        });
        [self.floor()].into_iter().chain(thin).collect()
    }

    /// The outline of an area, which is given as for [`loops`].
    pub fn area(&self, cells: impl Iterator<Item = Cell>, has: impl Fn(Cell) -> bool) -> Path {
        loops(cells, has).iter().map(|sides| self.traced(sides)).collect()
    }

    /// The rock that has floor all round it, in patches of at most so many `cells`.
    pub fn pockets(&self, cells: i32) -> Path {
        // Summed round a loop, this is the area inside it, and is negative for a hole.
        let swept = |side: &Side| side.facing.delta().0 * side.cell.x.max(side.beyond().x);
        let is_pocket = |sides: &&Vec<Side>| (-cells..0).contains(&sides.iter().map(swept).sum());
        let edges = loops(self.level.floor_cells(), |cell| self.level.is_floor(cell));
        edges.iter().filter(is_pocket).map(|sides| self.traced(sides)).collect()
    }

    fn traced(&self, sides: &[Side]) -> Path {
        let mut path = Path::line([self.ends(sides[0])[0]]);
        for (nth, &side) in sides.iter().enumerate() {
            let is_in_line = |next: &Side| {
                next.facing == side.facing
                    && !self.outline.is_slanted(side)
                    && !self.outline.is_slanted(*next)
            };
            if !sides.get(nth + 1).is_some_and(is_in_line) {
                self.follow(&mut path, side);
            }
        }
        path.close();
        path
    }

    /// The left and the right end of `side` on the canvas.
    pub fn ends(&self, side: Side) -> [Vec2; 2] {
        self.outline.ends(side).map(|end| self.pixel(end))
    }

    /// Continues `path` along `side`, to its right end.
    pub(super) fn follow(&self, path: &mut Path, side: Side) {
        let [from, to] = self.ends(side);
        if self.is_curved && self.outline.is_slanted(side) && self.level.has_wall(side) {
            let [back, on] = [0, 1].map(|end| self.heading(side, end) * from.distance(to) / 3.0);
            path.curve_to([from - back, to - on, to]);
        } else {
            path.line_to(to);
        }
    }

    /// The direction in which a slanted wall runs out through one of its ends.
    fn heading(&self, wall: Side, end: usize) -> Vec2 {
        let (vertex, ends) = (Vertex::at_ends_of(wall)[end], self.outline.ends(wall));
        let (own, own_length) = (ends[end] - ends[1 - end]).normalize_and_length();
        let is_other =
            |arm: &Side| self.level.has_wall(*arm) && arm.canonical() != wall.canonical();
        let onward = |arm: Side| (self.outline.ends(arm)[0] - ends[end]).normalize_and_length();
        let others = vertex.arms().into_iter().filter(is_other).map(onward);
        let straightest = others.max_by(|a, b| own.dot(a.0).total_cmp(&own.dot(b.0)));
        let is_cave = vertex.cells().into_iter().any(|cell| self.level.is_cave(cell));
        match straightest
            .filter(|(way, _)| own.dot(*way) > if is_cave { CAVE_TURN } else { BUILT_TURN })
        {
            Some((way, length)) => (own * length + way * own_length).normalize_or(own),
            None => own,
        }
    }
}
