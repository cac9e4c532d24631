//! A fine raster of sample points ("dots"), on which each line blocks the steps between dots that
//! it crosses. A flood fill then cannot leak through a line, at any angle.

use std::collections::BTreeMap;

use glam::{DVec2, IVec2, Vec2};

use super::Drawing;
use super::strokes::{Stroke, cell_under};
use crate::layout::{Cell, Facing, Grid, Region, Side, flood};

/// The number of dots along the side of a cell. It is odd, so that one dot is at the middle.
pub(super) const DOTS: i32 = 5;
/// Lines that miss each other by up to this many cells are taken to meet.
const NEAR_MISS: f32 = 0.14;
/// Lines are offset by this many dots, so that none passes exactly through a dot.
const NUDGE: DVec2 = DVec2::new(0.001_37, 0.000_71);

/// The area that reaches the raster's edge.
pub(super) const OUTSIDE: u32 = 0;
/// The label of a dot that is in no area yet.
pub(super) const UNLABELLED: u32 = u32::MAX;

/// A dot's coordinates. A step from a dot to its neighbour is a `Side`.
pub(super) type Dot = Cell;

pub(super) struct Raster {
    /// The cells that it covers: the map and all its lines, with a margin.
    pub cells: Region,
    /// Whether the step east from each dot is blocked, and the step south.
    blocked: Grid<[bool; 2]>,
}

impl Raster {
    pub fn of(drawing: &Drawing) -> Self {
        let strokes = || drawing.walls.iter().chain(&drawing.portals);
        let ends = || strokes().flat_map(|stroke| [stroke.0, stroke.1]);
        let cells = ends().map(|end| cell_under(end).into()).fold(drawing.map, Region::union);
        let mut raster = Self::blank(cells.grown(2));
        strokes().for_each(|&stroke| raster.trace(stroke));
        let mut counts = BTreeMap::<_, usize>::new();
        let bits = |end: Vec2| end.to_array().map(f32::to_bits);
        ends().for_each(|end| *counts.entry(bits(end)).or_default() += 1);
        for end in ends().filter(|&end| counts[&bits(end)] == 1) {
            for way in [Vec2::X, Vec2::Y] {
                raster.trace(Stroke(end - way * NEAR_MISS, end + way * NEAR_MISS));
            }
        }
        raster
    }

    pub fn blank(cells: Region) -> Self {
        let [width, height] = [cells.width(), cells.height()].map(|side| (side * DOTS) as u32);
        Self { cells, blocked: Grid::new(width, height, [false; 2]) }
    }

    /// One `value` for each dot.
    pub fn grid<T: Copy>(&self, value: T) -> Grid<T> {
        Grid::new(self.blocked.width(), self.blocked.height(), value)
    }

    pub fn trace(&mut self, stroke: Stroke) {
        // In this space the dots are at whole numbers.
        let [from, to] = [stroke.0, stroke.1].map(|end| self.in_dots(end).as_dvec2() - 0.5 + NUDGE);
        for (axis, other) in [(0, 1), (1, 0)] {
            let (low, high) = (from[other].min(to[other]), from[other].max(to[other]));
            for row in low.ceil() as i32..high.ceil() as i32 {
                let crossing =
                    from.lerp(to, (f64::from(row) - from[other]) / (to[other] - from[other]));
                let mut dot = IVec2::splat(row);
                dot[axis] = crossing[axis].floor() as i32;
                self.blocked[Dot::new(dot.x, dot.y)][axis] = true;
            }
        }
    }

    /// Whether `step` stays on the raster, and crosses no line.
    pub fn is_free(&self, step: Side) -> bool {
        let Side { cell, facing } = step.canonical();
        self.blocked.get(step.beyond()).is_some()
            && !self.blocked[cell][usize::from(facing == Facing::South)]
    }

    /// Whether no line passes next to `dot`.
    pub fn is_bare(&self, dot: Dot) -> bool {
        dot.sides().into_iter().all(|step| self.is_free(step))
    }

    /// Whether no line runs between the middles of the two cells of `side`.
    pub fn is_clear(&self, side: Side) -> bool {
        let (middle, (dx, dy)) = (self.middle_of(side.cell), side.facing.delta());
        (0..DOTS).all(|nth| self.is_free(middle.offset(dx * nth, dy * nth).side(side.facing)))
    }

    pub fn dot_at(&self, point: Vec2) -> Dot {
        cell_under(self.in_dots(point))
    }

    pub fn dots_of(&self, cells: Region) -> Region {
        let [min, max] = [cells.min, cells.max].map(|cell| self.middle_of(cell));
        Region { min, max }.grown(DOTS / 2)
    }

    pub fn middle_of(&self, cell: Cell) -> Dot {
        let from = self.cells.min;
        Dot::new((cell.x - from.x) * DOTS, (cell.y - from.y) * DOTS).offset(DOTS / 2, DOTS / 2)
    }

    fn in_dots(&self, point: Vec2) -> Vec2 {
        (point - Vec2::new(self.cells.min.x as f32, self.cells.min.y as f32)) * DOTS as f32
    }
}

/// Flood fill: labels the reachable `UNLABELLED` dots as `area`, and returns their number.
pub(super) fn fill(
    area_of: &mut Grid<u32>,
    from: Dot,
    area: u32,
    is_free: impl Fn(Side) -> bool,
) -> usize {
    let mut count = 1;
    area_of[from] = area;
    flood([from], |step| {
        let is_new = area_of.get(step.beyond()) == Some(UNLABELLED) && is_free(step);
        if is_new {
            area_of[step.beyond()] = area;
            count += 1;
        }
        is_new
    });
    count
}
