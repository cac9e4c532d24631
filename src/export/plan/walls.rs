//! Draws walls and windows on a plan. Those on the grid are rectangles, so that they stay crisp,
//! and those that slant are strokes along the outline.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;

use super::colors::{INK, SHADOW, WINDOW};
use super::floor::{DETAILED, Plan, direction};
use crate::canvas::{Canvas, Color};
use crate::export::lines::{self, windows};
use crate::layout::{Boundary, Facing, Neighbours, Side, Vertex, WallEdge};

/// The thickness of a wall, and the length of a window's pane, in cells.
const THICKNESS: f32 = 0.14;
const PANE: f32 = 0.6;
/// Below this many pixels to a cell, a wall fills the rock cell behind it.
const MIN_SCALE: f32 = 4.0;
/// A plan with more wall edges has a plain band behind them, since hatching would swell its file.
const MAX_HATCHED: usize = 10_000;
/// A mitre reaches at most this many times as far as the band that it turns.
const MAX_MITRE: f32 = 2.0;

impl Plan<'_> {
    /// Shades the rock behind the walls. The floor is drawn later, and covers what strays onto it.
    pub(super) fn draw_rock(&self, canvas: &mut Canvas) {
        if self.scale < DETAILED {
            return;
        }
        let edges = self.edges_against_rock();
        if self.scale >= 2.0 * DETAILED && edges.len() <= MAX_HATCHED {
            self.draw_hatching(canvas);
        } else {
            self.draw_band(canvas, &edges, (self.scale * 0.5).ceil(), SHADOW);
        }
    }

    pub(super) fn draw_walls(&self, canvas: &mut Canvas) {
        let (level, outline) = (self.level, self.outline);
        if self.scale < MIN_SCALE {
            canvas.rects(self.runs(|cell| level.is_wall_tile(cell, Neighbours::Eight)), INK);
        } else {
            let depth = (self.scale * THICKNESS).round();
            self.draw_band(canvas, &self.edges_against_rock(), depth, INK);
        }
        let depth = self.partition_depth();
        let sides = level.partitions().map(|partition| partition.side);
        let (slanted, square): (Vec<_>, Vec<_>) = sides.partition(|&side| outline.is_slanted(side));
        let strips = square.into_iter().map(|side| self.strip(side, self.scale + depth, depth));
        canvas.rects(strips, INK);
        let slabs = Vec::from_iter(slanted.into_iter().map(|side| lines::slab(outline, side)));
        let stroke = |chain: Vec<_>| {
            let points = chain.into_iter().map(|point| self.pixel(lines::in_cells(point)));
            lengthened(points.collect(), depth / 2.0)
        };
        canvas.polylines(lines::chains(&slabs).into_iter().map(stroke), depth, INK);
    }

    pub(super) fn draw_windows(&self, canvas: &mut Canvas) {
        let (slanted, square): (Vec<_>, Vec<_>) =
            windows(self.level).partition(|&side| self.outline.is_slanted(side));
        let frame = (self.scale >= DETAILED).then(|| (2.0 * self.pen(), INK));
        for (rim, color) in frame.into_iter().chain([(0.0, WINDOW)]) {
            let (length, depth) = ((self.scale * PANE).round() + rim, self.partition_depth() + rim);
            canvas.rects(square.iter().map(|&side| self.strip(side, length, depth)), color);
            let pane = |&side: &Side| {
                let [left, right] = self.outline.ends(side).map(|end| self.pixel(end));
                let half = (right - left) * PANE / 2.0 + (right - left).normalize() * rim / 2.0;
                [left.midpoint(right) - half, left.midpoint(right) + half]
            };
            canvas.lines(slanted.iter().map(pane), depth, color);
        }
    }

    fn edges_against_rock(&self) -> Vec<WallEdge> {
        let mut edges = self.level.wall_edges();
        edges.retain(|edge| !self.level.is_floor(edge.beyond()));
        edges
    }

    fn partition_depth(&self) -> f32 {
        (self.scale * THICKNESS).round().max(self.scale.min(2.0) / 2.0)
    }

    /// Draws a band, `depth` pixels wide, on the rock's side of `edges`.
    fn draw_band(&self, canvas: &mut Canvas, edges: &[WallEdge], depth: f32, color: Color) {
        let is_bent =
            |edge: Side| Vertex::at_ends_of(edge).into_iter().any(|end| self.outline.is_bent(end));
        let (bent, square): (Vec<_>, Vec<_>) = edges.iter().partition(|&&edge| is_bent(edge));
        canvas.rects(square.into_iter().map(|edge| self.behind(edge, depth)), color);
        let outward = |edge: Side| -self.outline.inward(edge) * depth / 2.0;
        let joint = |&[before, after]: &[Side; 2]| {
            let mean = outward(before).midpoint(outward(after));
            let stretch = (depth / 2.0 / mean.length()).min(MAX_MITRE);
            self.pixel(self.outline.ends(before)[1]) + mean * stretch * stretch
        };
        let stroke = |row: Vec<Side>| {
            let end =
                |edge: Side, end: usize| self.pixel(self.outline.ends(edge)[end]) + outward(edge);
            let (first, last) = (row[0], row[row.len() - 1]);
            let joints = row.array_windows().map(joint);
            if first == last && row.len() > 1 {
                // Its ends overlap, or a seam would show between them.
                let [from, to] = [0.4, 0.6].map(|share| end(first, 0).lerp(end(first, 1), share));
                [from].into_iter().chain(joints).chain([to]).collect()
            } else {
                // It ends on the grid, where it must reach as far as a rectangle would.
                let past = |edge: Side, to: Facing| self.overhang(edge, to, depth) * direction(to);
                let from = end(first, 0) + past(first, first.facing.left());
                let to = end(last, 1) + past(last, last.facing.right());
                [from].into_iter().chain(joints).chain([to]).collect()
            }
        };
        canvas.polylines(self.rows(&bent).into_iter().map(stroke), depth, color);
    }

    /// Puts `edges` in rows, each from left to right. A closed row ends with its first edge.
    fn rows(&self, edges: &[WallEdge]) -> Vec<Vec<WallEdge>> {
        let mut next = BTreeMap::from_iter(edges.iter().map(|&edge| (edge, self.next_edge(edge))));
        let followers = BTreeSet::from_iter(next.values().copied());
        let heads = edges.iter().filter(|edge| !followers.contains(edge));
        let mut rows = Vec::new();
        for &first in heads.chain(edges) {
            let (mut row, mut edge) = (Vec::new(), first);
            while let Some(after) = next.remove(&edge) {
                row.push(std::mem::replace(&mut edge, after));
            }
            if !row.is_empty() {
                row.extend((edge == first).then_some(first));
                rows.push(row);
            }
        }
        rows
    }

    /// The edge against rock that goes on from the right end of `edge`.
    fn next_edge(&self, edge: WallEdge) -> WallEdge {
        let [_, [inner, ahead, outer]] = edge.meeting();
        let meets_rock = |side: &Side| !self.level.is_floor(side.beyond());
        [inner, ahead].into_iter().find(meets_rock).unwrap_or(outer.flipped())
    }

    /// A strip along the middle of `side`.
    fn strip(&self, side: Side, length: f32, depth: f32) -> [Vec2; 2] {
        let size = direction(side.onward()) * length + direction(side.facing) * depth;
        [(self.middle(side) - size / 2.0 + 0.01).round(), size]
    }

    /// A strip on the rock's side of a wall edge.
    fn behind(&self, edge: Side, depth: f32) -> [Vec2; 2] {
        let end = |to: Facing| direction(to) * (self.scale / 2.0 + self.overhang(edge, to, depth));
        let a = self.middle(edge) + end(edge.facing.left());
        let b = self.middle(edge) + end(edge.facing.right()) + direction(edge.facing) * depth;
        [a.min(b), (a - b).abs()]
    }

    /// How far a band runs on past one end of `edge`, so as to fill the corner of a room.
    fn overhang(&self, edge: Side, to: Facing, depth: f32) -> f32 {
        let is_corner = self.level.has_wall(edge.cell.side(to))
            && self.level.boundary(edge.beyond().side(to)) == Boundary::Rock;
        if is_corner { depth } else { 0.0 }
    }
}

/// A polyline with each of its ends moved out `by` so much.
fn lengthened(mut points: Vec<Vec2>, by: f32) -> Vec<Vec2> {
    let last = points.len() - 1;
    for (end, next) in [(0, 1), (last, last - 1)] {
        let outward = (points[end] - points[next]).normalize_or_zero();
        points[end] += outward * by;
    }
    points
}
