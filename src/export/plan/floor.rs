//! Draws one level from above, at any scale: its floor and walls, then the other layers in order.

use glam::{IVec2, Vec2};

use super::colors::{GRID, INK, SHADOW, WHITE, WINDOW, room_color};
use super::gates::draw_key;
use crate::canvas::{Align, Canvas, Color};
use crate::export::lines::{self, windows};
use crate::layout::{Boundary, Cell, Facing, Level, Neighbours, Region, RoomRole, Side};

/// Below this many pixels to a cell, the grid and lettering would only be noise.
pub(super) const DETAILED: f32 = 10.0;
/// A plan with more wall edges has a plain band behind them, since hatching would swell its file.
const MAX_HATCHED: usize = 10_000;

/// One level, and where it goes on a canvas.
pub(super) struct Plan<'a> {
    pub level: &'a Level,
    /// The level's number, if it is one of several.
    pub level_number: Option<usize>,
    /// The cells that are shown.
    pub region: Region,
    /// Where their north-west corner goes.
    pub corner: Vec2,
    /// Pixels to a cell.
    pub scale: f32,
    /// How many squares of the grid a cell is across.
    pub squares: u32,
    pub is_black_and_white: bool,
}

impl Plan<'_> {
    /// Draws every layer.
    pub fn draw(&self, canvas: &mut Canvas) {
        self.draw_floor(canvas);
        if self.scale >= DETAILED {
            self.draw_grid(canvas, GRID);
        }
        self.draw_building(canvas);
        if self.scale >= DETAILED {
            self.draw_labels(canvas);
        }
        self.draw_gates(canvas);
        for key in self.level.keys() {
            draw_key(canvas, self.center(key.cell), self.scale.max(6.0), key.id);
        }
    }

    pub(super) fn draw_floor(&self, canvas: &mut Canvas) {
        let level = self.level;
        self.fill(canvas, WHITE, |cell| level.is_floor(cell));
        for role in [RoomRole::Plain, RoomRole::Treasure, RoomRole::Start, RoomRole::Boss] {
            let has_role = |cell| level.room_at(cell).is_some_and(|room| room.role == role);
            self.fill(canvas, room_color(role), has_role);
        }
        self.draw_water(canvas);
    }

    /// Draws all that stands on the floor, except gates and keys.
    pub(super) fn draw_building(&self, canvas: &mut Canvas) {
        self.draw_relief(canvas);
        self.draw_walls(canvas);
        let depth = self.partition_depth();
        let sides = self.level.partitions().map(|partition| partition.side);
        canvas.rects(sides.map(|side| self.strip(side, self.scale + depth, depth)), INK);
        self.draw_windows(canvas);
        for &column in self.level.columns() {
            canvas.disc(self.center(column), self.scale * 0.2, INK);
        }
        if self.scale >= DETAILED {
            self.draw_props_and_markers(canvas);
        }
    }

    /// The width of a fine line.
    pub(super) fn pen(&self) -> f32 {
        (self.scale / self.squares as f32 / 48.0).round().max(1.0)
    }

    pub(super) fn center(&self, cell: Cell) -> Vec2 {
        let (dx, dy) = (cell.x - self.region.min.x, cell.y - self.region.min.y);
        self.corner + (Vec2::new(dx as f32, dy as f32) + 0.5) * self.scale
    }

    /// One rectangle for each unbroken row of the cells that pass `test`.
    pub(super) fn runs(&self, test: impl Fn(Cell) -> bool) -> Vec<[Vec2; 2]> {
        let mut runs: Vec<[Vec2; 2]> = Vec::new();
        let mut last = None;
        for cell in self.region.cells().filter(|&cell| test(cell)) {
            match runs.last_mut() {
                Some([_, size]) if last == Some(cell.step(Facing::West)) => size.x += self.scale,
                _ => runs.push([self.center(cell) - self.scale / 2.0, Vec2::splat(self.scale)]),
            }
            last = Some(cell);
        }
        runs
    }

    /// Draws a grid line between each two squares that can be walked between.
    pub(super) fn draw_grid(&self, canvas: &mut Canvas, color: Color) {
        let origin = self.center(Cell::default()) - self.scale / 2.0 - (self.pen() / 2.0).floor();
        let line = |[from, to]: [IVec2; 2]| {
            let size = ((to - from).as_vec2() * self.scale).max(Vec2::splat(self.pen()));
            [origin + from.as_vec2() * self.scale, size]
        };
        let runs = lines::runs(self.region, |side| self.level.is_passable(side));
        canvas.rects(runs.into_iter().map(line), color);
        let within =
            (1..self.squares).map(|nth| (nth as f32 * self.scale / self.squares as f32).round());
        for offset in within {
            let lines = self.level.floor_in(self.region).flat_map(|cell| {
                let corner = origin + Vec2::new(cell.x as f32, cell.y as f32) * self.scale;
                [Vec2::X, Vec2::Y].map(|across| {
                    let along = Vec2::ONE - across;
                    [corner + across * offset, along * self.scale + across * self.pen()]
                })
            });
            canvas.rects(lines, color);
        }
    }

    fn draw_walls(&self, canvas: &mut Canvas) {
        let level = self.level;
        if self.scale < 4.0 {
            return canvas
                .rects(self.runs(|cell| level.is_wall_tile(cell, Neighbours::Eight)), INK);
        }
        let mut edges = level.wall_edges();
        edges.retain(|edge| !level.is_floor(edge.beyond()));
        if self.scale >= 2.0 * DETAILED && edges.len() <= MAX_HATCHED {
            self.draw_hatching(canvas);
        } else if self.scale >= DETAILED {
            let depth = (self.scale * 0.5).ceil();
            canvas.rects(edges.iter().map(|&edge| self.behind(edge, depth)), SHADOW);
        }
        let depth = (self.scale * 0.14).round();
        canvas.rects(edges.iter().map(|&edge| self.behind(edge, depth)), INK);
    }

    fn partition_depth(&self) -> f32 {
        (self.scale * 0.14).round().max(self.scale.min(2.0) / 2.0)
    }

    pub(super) fn draw_windows(&self, canvas: &mut Canvas) {
        let (pane, depth) = ((self.scale * 0.6).round(), self.partition_depth());
        if self.scale >= DETAILED {
            let rim = 2.0 * self.pen();
            canvas.rects(
                windows(self.level).map(|side| self.strip(side, pane + rim, depth + rim)),
                INK,
            );
        }
        canvas.rects(windows(self.level).map(|side| self.strip(side, pane, depth)), WINDOW);
    }

    /// A strip along the middle of `side`.
    fn strip(&self, side: Side, length: f32, depth: f32) -> [Vec2; 2] {
        let size = direction(side.onward()) * length + direction(side.facing) * depth;
        [(self.middle(side) - size / 2.0 + 0.01).round(), size]
    }

    /// A strip on the rock's side of a wall edge, which runs on round the corners of a room.
    fn behind(&self, edge: Side, depth: f32) -> [Vec2; 2] {
        let end = |to: Facing| {
            let is_corner = self.level.has_wall(edge.cell.side(to))
                && self.level.boundary(edge.beyond().side(to)) == Boundary::Rock;
            direction(to) * (self.scale / 2.0 + if is_corner { depth } else { 0.0 })
        };
        let a = self.middle(edge) + end(edge.facing.left());
        let b = self.middle(edge) + end(edge.facing.right()) + direction(edge.facing) * depth;
        [a.min(b), (a - b).abs()]
    }

    pub(super) fn middle(&self, side: Side) -> Vec2 {
        self.center(side.cell) + direction(side.facing) * self.scale / 2.0
    }
}

pub(super) fn direction(facing: Facing) -> Vec2 {
    let (dx, dy) = facing.delta();
    Vec2::new(dx as f32, dy as f32)
}

pub(super) fn letter(canvas: &mut Canvas, label: &str, at: Vec2, scale: f32, color: Color) {
    canvas.text(label, at, scale * if label.len() > 1 { 0.48 } else { 0.56 }, Align::Center, color);
}
