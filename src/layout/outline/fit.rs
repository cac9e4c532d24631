//! Fits the outline to given lines: a circle, an octagon, or the walls that a map's author drew.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;

use super::{Shift, nearest_on};
use crate::layout::{Cell, Level, Region, Vertex};

/// A vertex that is further than this many cells from every line stays where it is.
const REACH: f32 = 0.9;
/// Where a line turns by more than the angle of this cosine, about 25 degrees, it has a corner.
const CORNER: f32 = 0.9;
/// Slabs that are shorter than this push their ends apart. It is the length of those on a diagonal.
const SHORT_SLAB: f32 = 0.72;
const SPACING_ROUNDS: usize = 12;
/// How often a point is moved onto its line and back into reach of its vertex.
const PROJECTIONS: usize = 3;

/// A vertex on its way to the lines.
struct Mover {
    at: Vec2,
    /// The segments that are in its reach.
    segments: Vec<[Vec2; 2]>,
    /// 1 along each axis on which it may move, and 0 along the other.
    freedom: Vec2,
}

impl Level {
    /// Moves the vertices of walls onto the nearest of these polylines, as far as the outline's
    /// rules let them. Only those that `may_move` do. A closed line ends with its first point.
    pub(crate) fn fit_walls(
        &mut self,
        lines: &[Vec<Vec2>],
        may_move: impl Fn(&Self, Vertex) -> bool,
    ) {
        let mut movers = self.movers(lines, may_move);
        self.keep_junctions_in_line(&mut movers);
        for (&cell, mover) in &mut movers {
            mover.at = mover.settled(cell, mover.at);
        }
        take_corners(&mut movers, lines);
        for _ in 0..SPACING_ROUNDS {
            self.space_evenly(&mut movers);
        }
        for (&cell, mover) in &movers {
            let vertex = Vertex::north_west_of(cell);
            self.set_shift(vertex, Shift::nearest(mover.at - home(cell)));
        }
        if let Some(region) = Region::around(movers.into_keys()) {
            self.straighten_faults(region.grown(1));
        }
    }

    /// The vertices that are in reach of `lines`, each named by the cell to its south-east.
    fn movers(
        &self,
        lines: &[Vec<Vec2>],
        may_move: impl Fn(&Self, Vertex) -> bool,
    ) -> BTreeMap<Cell, Mover> {
        let mut movers = BTreeMap::<Cell, Mover>::new();
        let longest = (self.width() + self.height()) as f32;
        for &segment in lines.iter().flat_map(|line| line.array_windows()) {
            let [from, to] = segment;
            let steps = from.distance(to).ceil().clamp(1.0, 2.0 * longest);
            let along = (0..=steps as u32).map(|step| from.lerp(to, step as f32 / steps));
            let near =
                along.flat_map(|point| Region::from(Cell::under(point + 0.5)).grown(1).cells());
            for cell in BTreeSet::from_iter(near) {
                let (at, vertex) = (home(cell), Vertex::north_west_of(cell));
                let is_in_reach = nearest_on(segment, at).distance(at) <= REACH;
                if is_in_reach && self.may_shift(vertex) && may_move(self, vertex) {
                    let new = Mover { at, segments: Vec::new(), freedom: Vec2::ONE };
                    movers.entry(cell).or_insert(new).segments.push(segment);
                }
            }
        }
        movers
    }

    /// Where a straight wall runs into a moving one, their vertex only slides along the straight one.
    fn keep_junctions_in_line(&self, movers: &mut BTreeMap<Cell, Mover>) {
        for cell in Vec::from_iter(movers.keys().copied()) {
            let ends = Vec::from_iter(self.far_ends(cell));
            let fixed = Vec::from_iter(ends.iter().filter(|end| !movers.contains_key(end)));
            if let ([_, _, _], &[stem]) = (&ends[..], &fixed[..]) {
                let freedom = (home(*stem) - home(cell)).abs();
                movers.entry(cell).and_modify(|mover| mover.freedom = freedom);
            }
        }
    }

    /// The other ends of the walls that meet at a vertex.
    fn far_ends(&self, vertex: Cell) -> impl Iterator<Item = Cell> {
        let walls =
            Vertex::north_west_of(vertex).arms().into_iter().filter(|&arm| self.has_wall(arm));
        walls.map(|wall| Vertex::at_ends_of(wall)[0].south_east())
    }

    /// Slides vertices along their lines, away from neighbours that are too near.
    fn space_evenly(&self, movers: &mut BTreeMap<Cell, Mover>) {
        let position = |cell: Cell| {
            let unmoved = || self.outline().point(Vertex::north_west_of(cell));
            movers.get(&cell).map_or_else(unmoved, |mover| mover.at)
        };
        let pushed = |(&cell, mover): (&Cell, &Mover)| {
            let ends = Vec::from_iter(self.far_ends(cell));
            let [before, after] = ends[..] else { return mover.at };
            // Its two slabs may have no length, but its neighbours still show which way the wall runs.
            let onward = (position(after) - position(before)).normalize_or_zero();
            let lack = |end: Cell| (SHORT_SLAB - position(end).distance(mover.at)).max(0.0);
            match lack(before) - lack(after) {
                0.0 => mover.at,
                push => mover.settled(cell, mover.at + onward * push / 2.0),
            }
        };
        let next = Vec::from_iter(movers.iter().map(pushed));
        for (mover, at) in movers.values_mut().zip(next) {
            mover.at = at;
        }
    }
}

impl Mover {
    /// The point near `from` that is closest to its lines, of those that the vertex can get to.
    fn settled(&self, cell: Cell, from: Vec2) -> Vec2 {
        (0..PROJECTIONS).fold(from, |point, _| {
            let on_lines = self.segments.iter().map(|&segment| nearest_on(segment, point));
            let nearest = on_lines.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)));
            within_reach(cell, self.at + (nearest.unwrap_or(point) - self.at) * self.freedom)
        })
    }
}

/// Fixes the nearest vertex at each corner and each end of `lines`, so that they stay sharp.
fn take_corners(movers: &mut BTreeMap<Cell, Mover>, lines: &[Vec<Vec2>]) {
    for corner in lines.iter().flat_map(|line| corners(line)) {
        let gap = |cell: &Cell| home(*cell).distance(corner);
        let near = Region::from(Cell::under(corner + 0.5)).grown(1).cells();
        let nearest =
            near.filter(|cell| movers.contains_key(cell)).min_by(|a, b| gap(a).total_cmp(&gap(b)));
        // A corner that is too far for its vertex to reach is cut off.
        let is_reached = |cell: &Cell| within_reach(*cell, corner).distance(corner) < 1.0 - REACH;
        if let Some(cell) = nearest.filter(is_reached) {
            movers.entry(cell).and_modify(|mover| {
                mover.at = within_reach(cell, mover.at + (corner - mover.at) * mover.freedom);
                mover.freedom = Vec2::ZERO;
            });
        }
    }
}

fn corners(line: &[Vec2]) -> impl Iterator<Item = Vec2> {
    let is_closed = line.len() > 2 && line.first() == line.last();
    let round_the_start = is_closed.then(|| [line[line.len() - 2], line[0], line[1]]);
    let turns = line.array_windows().copied().chain(round_the_start);
    let sharp = turns
        .filter(|&[a, b, c]| (b - a).normalize_or_zero().dot((c - b).normalize_or_zero()) < CORNER);
    let ends = [line.first(), line.last()].into_iter().flatten().filter(move |_| !is_closed);
    sharp.map(|[_, corner, _]| corner).chain(ends.copied())
}

/// The place on the grid of the vertex north-west of `cell`.
fn home(cell: Cell) -> Vec2 {
    Vertex::north_west_of(cell).on_grid().as_vec2()
}

fn within_reach(cell: Cell, point: Vec2) -> Vec2 {
    point.clamp(home(cell) - Shift::MAX, home(cell) + Shift::MAX)
}
