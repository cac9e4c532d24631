//! Draws one level from above, at any scale: its floor and walls, then the other layers in order.

use glam::Vec2;

use super::colors::{EARTH, GRID, INK, WHITE, room_color};
use super::gates::draw_key;
use crate::canvas::{Align, Canvas, Color};
use crate::layout::{Cell, Facing, Level, Outline, Region, RoomRole, Side};

/// Below this many pixels to a cell, the grid and lettering would only be noise.
pub(super) const DETAILED: f32 = 10.0;

/// One level, and where it goes on a canvas.
pub(super) struct Plan<'a> {
    pub level: &'a Level,
    pub outline: Outline<'a>,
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
            let at = self.pixel(self.outline.middle_of(key.cell));
            draw_key(canvas, at, self.scale.max(6.0), key.id);
        }
    }

    pub(super) fn draw_floor(&self, canvas: &mut Canvas) {
        let level = self.level;
        self.draw_rock(canvas);
        self.fill(canvas, WHITE, |cell| level.is_floor(cell));
        let has_role = |cell, role| level.room_at(cell).is_some_and(|room| room.role == role);
        self.fill(canvas, room_color(RoomRole::Plain), |cell| has_role(cell, RoomRole::Plain));
        if level.has_cave() {
            self.fill(canvas, EARTH, |cell| level.is_cave(cell));
        }
        for role in [RoomRole::Treasure, RoomRole::Start, RoomRole::Boss] {
            self.fill(canvas, room_color(role), |cell| has_role(cell, role));
        }
        if self.scale >= 2.0 * DETAILED {
            self.draw_stones(canvas);
        }
        self.draw_water(canvas);
    }

    /// Draws all that stands on the floor, except gates and keys.
    pub(super) fn draw_building(&self, canvas: &mut Canvas) {
        self.draw_relief(canvas);
        self.draw_walls(canvas);
        self.draw_windows(canvas);
        self.draw_entrance(canvas);
        for &column in self.level.columns() {
            canvas.disc(self.pixel(self.level.column_position(column)), self.scale * 0.2, INK);
        }
        if self.scale >= DETAILED {
            self.draw_props_and_markers(canvas);
        }
    }

    /// The width of a fine line.
    pub(super) fn pen(&self) -> f32 {
        (self.scale / self.squares as f32 / 48.0).round().max(1.0)
    }

    /// Where a point of the outline is on the canvas.
    pub(super) fn pixel(&self, point: Vec2) -> Vec2 {
        let min = self.region.min;
        self.corner + (point - Vec2::new(min.x as f32, min.y as f32)) * self.scale
    }

    pub(super) fn center(&self, cell: Cell) -> Vec2 {
        self.pixel(cell.centre())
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
