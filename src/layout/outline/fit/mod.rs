//! Fits the outline to given lines: a circle, an octagon, or the walls that a map's author drew.
//!
//! Each vertex goes to the nearest point of the lines. Some then take the lines' corners, the others
//! spread out between those, and all are eased away from the centres of floor cells.

mod corners;
mod easing;
mod mover;

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;
use mover::{Mover, distance};

use super::Shift;
use crate::layout::{Cell, Level, Region, Vertex};

/// A vertex that is further than this many cells from every line stays where it is.
const REACH: f32 = 0.9;
/// A vertex heeds only this many segments, which bounds the work on a scribble.
const MAX_SEGMENTS: usize = 48;
/// Slabs that are shorter than this push their ends apart. It is the length of those on a diagonal.
const SHORT_SLAB: f32 = 0.72;
/// The same for a vertex of a wall along the grid, which should stay at home if it can.
const SHORT_SQUARE_SLAB: f32 = 0.5;
const SPACING_ROUNDS: usize = 12;
/// Along a segment of more cells than this, the eye would see the steps of a shift as a wobble.
const LONG_SEGMENT: f32 = 2.0;

/// The vertices that are being fitted. Each is named by the cell to its south-east.
struct Fit<'a> {
    level: &'a Level,
    movers: BTreeMap<Cell, Mover>,
}

impl Level {
    /// Moves the vertices of walls onto the nearest of these polylines, as far as the outline's
    /// rules let them. Only those that `may_move` do. A closed line ends with its first point.
    pub(crate) fn fit_walls(
        &mut self,
        lines: &[Vec<Vec2>],
        may_move: impl Fn(&Self, Vertex) -> bool,
    ) {
        let mut fit = Fit::new(self, lines, may_move);
        fit.keep_junctions_in_line();
        fit.step(|_, mover| mover.settled(mover.at));
        fit.step(Fit::on_the_best_line);
        fit.take_corners();
        (0..SPACING_ROUNDS).for_each(|_| fit.step(Fit::spaced));
        fit.ease();
        let shifts = Vec::from_iter(fit.movers.iter().map(|(&cell, mover)| (cell, shift(mover))));
        for &(cell, shift) in &shifts {
            self.set_shift(Vertex::north_west_of(cell), shift);
        }
        if let Some(region) = Region::around(shifts.iter().map(|&(cell, _)| cell)) {
            self.straighten_faults(region.grown(1));
        }
    }
}

impl<'a> Fit<'a> {
    /// Begins with the vertices that are in reach of `lines`, each at its place on the grid.
    fn new(
        level: &'a Level,
        lines: &[Vec<Vec2>],
        may_move: impl Fn(&Level, Vertex) -> bool,
    ) -> Self {
        let mut movers = BTreeMap::<Cell, Mover>::new();
        let longest = (level.width() + level.height()) as f32;
        for &segment in lines.iter().flat_map(|line| line.array_windows()) {
            let [from, to] = segment;
            let steps = from.distance(to).ceil().clamp(1.0, 2.0 * longest);
            let along = (0..=steps as u32).map(|step| from.lerp(to, step as f32 / steps));
            let near =
                along.flat_map(|point| Region::from(Cell::under(point + 0.5)).grown(1).cells());
            for cell in BTreeSet::from_iter(near) {
                let vertex = Vertex::north_west_of(cell);
                let is_in_reach = distance(segment, vertex.on_grid().as_vec2()) <= REACH;
                if is_in_reach && level.may_shift(vertex) && may_move(level, vertex) {
                    let mover = movers.entry(cell).or_insert_with(|| Mover::new(vertex, level));
                    if mover.segments.len() < MAX_SEGMENTS {
                        mover.add(segment);
                    }
                }
            }
        }
        // A wall along the grid ends at a vertex, wherever its line does.
        movers.retain(|_, mover| !mover.is_square || mover.ends.len() > 1);
        Self { level, movers }
    }

    /// Where a vertex is now, whether it moves or not.
    fn position(&self, vertex: Cell) -> Vec2 {
        let unmoved = || self.level.outline().point(Vertex::north_west_of(vertex));
        self.movers.get(&vertex).map_or_else(unmoved, |mover| mover.at)
    }

    /// Moves every vertex at once, so that a symmetrical shape stays so.
    fn step(&mut self, next: impl Fn(&Self, &Mover) -> Vec2) {
        let next = Vec::from_iter(self.movers.values().map(|mover| next(self, mover)));
        for (mover, at) in self.movers.values_mut().zip(next) {
            mover.at = at;
        }
    }

    /// Where a straight wall runs into a moving one, their vertex only slides along the straight one.
    fn keep_junctions_in_line(&mut self) {
        let freedom = |mover: &Mover| {
            let fixed =
                Vec::from_iter(mover.ends.iter().filter(|end| !self.movers.contains_key(end)));
            match (&mover.ends[..], &fixed[..]) {
                ([_, _, _], &[&stem]) => {
                    (Vertex::north_west_of(stem).on_grid().as_vec2() - mover.home).abs()
                }
                _ => Vec2::ONE,
            }
        };
        let freedoms = Vec::from_iter(self.movers.values().map(freedom));
        for (mover, freedom) in self.movers.values_mut().zip(freedoms) {
            mover.freedom = freedom;
        }
    }

    /// Slides a vertex along its line, away from a neighbour that is too near.
    fn spaced(&self, mover: &Mover) -> Vec2 {
        let (&[before, after], false) = (&mover.ends[..], mover.is_corner) else { return mover.at };
        let [before, after] = [before, after].map(|end| self.position(end));
        // Its two slabs may have no length, but its neighbours still show which way the wall runs.
        let onward = (after - before).normalize_or_zero();
        let short = if mover.is_square { SHORT_SQUARE_SLAB } else { SHORT_SLAB };
        let lack = |end: Vec2| (short - end.distance(mover.at)).max(0.0);
        match lack(before) - lack(after) {
            0.0 => mover.at,
            push => mover.settled(mover.at + onward * push / 2.0),
        }
    }
}

/// The shift of a vertex. On a long wall it may slide by a step or two, so as to keep in line.
fn shift(mover: &Mover) -> Shift {
    /// How much less a slide along the wall matters than a step across it.
    const SLIDING: f32 = 0.1;
    let (offset, [from, to]) = (mover.at - mover.home, mover.nearest_segment(mover.at));
    let nearest = Shift::nearest(offset);
    if mover.is_corner || mover.freedom != Vec2::ONE || from.distance(to) <= LONG_SEGMENT {
        return nearest;
    }
    let along = (to - from).normalize();
    let error = |shift: &Shift| {
        let error = shift.in_cells() - offset;
        error.perp_dot(along).abs() + SLIDING * error.length()
    };
    let slid = |steps: f32| Shift::nearest(offset + along * steps / Shift::STEPS as f32);
    let choices = [0.0, -0.5, 0.5, -1.0, 1.0, -1.5, 1.5, -2.0, 2.0].map(slid);
    choices.into_iter().min_by(|a, b| error(a).total_cmp(&error(b))).unwrap_or(nearest)
}
