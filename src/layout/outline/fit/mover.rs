//! One vertex on its way to the lines.

use glam::Vec2;

use crate::layout::{Cell, Level, Shift, Vertex, nearest_on};

/// How often a point is moved onto its line and back into reach of its vertex.
const PROJECTIONS: usize = 3;

pub(super) struct Mover {
    pub vertex: Vertex,
    /// Its place on the grid, and where it is now.
    pub home: Vec2,
    pub at: Vec2,
    /// The other ends of the walls that meet at it.
    pub ends: Vec<Cell>,
    /// The segments that are in its reach. There is at least one.
    pub segments: Vec<[Vec2; 2]>,
    /// 1 along each axis on which it may move, and 0 along the other.
    pub freedom: Vec2,
    /// Whether it holds a corner of the lines, and so does not slide along them.
    pub is_corner: bool,
    /// Whether a line runs along the grid through its home. It is never eased off that line.
    pub is_square: bool,
}

impl Mover {
    pub fn new(vertex: Vertex, level: &Level) -> Self {
        let walls = vertex.arms().into_iter().filter(|&arm| level.has_wall(arm));
        let home = vertex.on_grid().as_vec2();
        Self {
            vertex,
            home,
            at: home,
            ends: walls.map(|wall| Vertex::at_ends_of(wall)[0].south_east()).collect(),
            segments: Vec::new(),
            freedom: Vec2::ONE,
            is_corner: false,
            is_square: false,
        }
    }

    pub fn add(&mut self, segment @ [from, to]: [Vec2; 2]) {
        let is_along_the_grid = (from.cmpeq(self.home) & to.cmpeq(self.home)).any();
        let is_near = self.ends.len() == 1 || distance(segment, self.home) < Shift::MAX / 2.0;
        self.is_square |= is_along_the_grid && is_near;
        self.segments.push(segment);
    }

    pub fn nearest_segment(&self, point: Vec2) -> [Vec2; 2] {
        let gaps = self.segments.iter().map(|&segment| (distance(segment, point), segment));
        gaps.min_by(|a, b| a.0.total_cmp(&b.0)).map_or([point; 2], |(_, segment)| segment)
    }

    pub fn on_lines(&self, point: Vec2) -> Vec2 {
        nearest_on(self.nearest_segment(point), point)
    }

    /// The nearest point to `goal` that it can get to.
    pub fn toward(&self, goal: Vec2) -> Vec2 {
        let point = self.home + (goal - self.home) * self.freedom;
        point.clamp(self.home - Shift::MAX, self.home + Shift::MAX)
    }

    /// The point near its home that is closest to `segment`, of those that it can get to.
    pub fn settled_on(&self, segment: [Vec2; 2]) -> Vec2 {
        (0..PROJECTIONS).fold(self.home, |point, _| self.toward(nearest_on(segment, point)))
    }

    /// The point near `from` that is closest to its lines, of those that it can get to.
    pub fn settled(&self, from: Vec2) -> Vec2 {
        (0..PROJECTIONS).fold(from, |point, _| self.toward(self.on_lines(point)))
    }
}

pub(super) fn distance(segment: [Vec2; 2], point: Vec2) -> f32 {
    nearest_on(segment, point).distance(point)
}
