//! Draws one level from above, in ink, at any scale.

mod coarse;
mod colors;
mod contact_sheet;
mod contour;
mod gates;
mod hatching;
mod labels;
mod legend;
mod marks;
mod relief;
mod symbols;
mod water;
mod wear;

use colors::{EARTH, GRID};
pub(super) use colors::{INK, PAPER, RED, WHITE, black_and_white, room_color};
pub use contact_sheet::contact_sheet;
pub(super) use gates::{Opening, draw_arrow};
use glam::{IVec2, Vec2};
pub(super) use hatching::{HATCHING_DEPTH, rolls};
pub(super) use labels::{Labels, SMALLEST_TEXT};
pub(super) use legend::Legend;

use super::furniture::Thing;
use crate::canvas::{Canvas, Path, Pen};
use crate::layout::{Cell, Level, Outline, Region};

/// Below this many pixels to a cell, symbols and lettering would only be noise.
pub(super) const DETAILED: f32 = 4.5;

/// A plan with more floor has no hatching or cracks, which would swell its file.
const MAX_ORNATE: usize = 20_000;

// Widths, in [units](unit_at).
const WALL: f32 = 0.23;
const FINE: f32 = 0.055;
const SHADOW: f32 = 0.3;
const SHADOW_OPACITY: f32 = 0.19;

/// The region that a plan shows: the floor and its walls, without the rock beyond them.
pub(super) fn shown(level: &Level) -> Region {
    Region::around(level.floor_cells()).map_or(level.region(), |floor| floor.grown(1))
}

/// What widths and symbols are measured in at this scale. It grows more slowly, so that a small plan
/// can be read and a large one is not clumsy.
pub(super) fn unit_at(scale: f32) -> f32 {
    scale.sqrt() * scale.sqrt().sqrt()
}

pub(super) fn size_of(region: Region) -> Vec2 {
    IVec2::new(region.width(), region.height()).as_vec2()
}

/// The north-west corner of `region`, as a point of the outline.
pub(super) fn corner_of(region: Region) -> Vec2 {
    region.min.centre().floor()
}

/// One level, and where it goes on a canvas.
#[derive(Clone, Copy)]
pub(super) struct Plan<'a> {
    pub level: &'a Level,
    pub outline: Outline<'a>,
    /// Whether round and rough walls are curves. If not, they run straight, as a tabletop's do.
    pub is_curved: bool,
    pub things: &'a [Thing],
    /// The cells that are shown.
    pub region: Region,
    /// Where their north-west corner goes.
    pub corner: Vec2,
    /// Pixels to a cell.
    pub scale: f32,
    /// How many squares of the grid a cell is across. With 0 there is no grid.
    pub squares: u32,
}

impl<'a> Plan<'a> {
    /// The [`shown`] part of `level`, with no furniture and a square to a cell.
    pub fn new(level: &'a Level, corner: Vec2, scale: f32) -> Self {
        let (outline, region) = (level.outline(), shown(level));
        Self { level, outline, is_curved: true, things: &[], region, corner, scale, squares: 1 }
    }

    /// Draws all but the lettering, the keys and the markers.
    pub fn draw(&self, canvas: &mut Canvas) {
        if self.scale < DETAILED {
            return self.draw_coarsely(canvas);
        }
        let (floor, walls) = (self.floor(), self.walls());
        self.draw_rock(canvas, &floor);
        canvas.fill(floor.clone(), WHITE);
        canvas.clipped(floor, |canvas| {
            canvas.fill(self.area(self.level.cave_cells(), |cell| self.level.is_cave(cell)), EARTH);
            self.draw_water(canvas);
            canvas.stroke(Path::lines(self.grid()), Pen::new(0.75 * self.fine().width, GRID));
            if self.is_ornate() {
                self.draw_wear(canvas);
            }
            self.draw_relief(canvas);
            let depth = SHADOW * self.unit();
            let shadow = Pen { opacity: SHADOW_OPACITY, ..Pen::new(1.5 * depth, INK) };
            canvas.stroke(walls.mapped(|point| point + 0.6 * depth), shadow);
            self.draw_furniture(canvas);
        });
        canvas.stroke(walls, Pen::new(WALL * self.unit(), INK));
        self.draw_openings(canvas);
    }

    fn is_ornate(&self) -> bool {
        self.level.floor_count() <= MAX_ORNATE
    }

    pub fn unit(&self) -> f32 {
        unit_at(self.scale)
    }

    pub fn fine(&self) -> Pen {
        Pen::new(FINE * self.unit(), INK)
    }

    /// Where a point of the outline is on the canvas.
    pub fn pixel(&self, point: Vec2) -> Vec2 {
        self.corner + (point - corner_of(self.region)) * self.scale
    }

    pub fn center(&self, cell: Cell) -> Vec2 {
        self.pixel(self.outline.middle_of(cell))
    }

    /// The lines of the grid, right across the region.
    pub fn grid(&self) -> impl Iterator<Item = [Vec2; 2]> {
        let (corner, size) = (self.corner, size_of(self.region) * self.scale);
        let step = self.scale / self.squares.max(1) as f32;
        let counts = size_of(self.region).as_uvec2() * self.squares;
        [(Vec2::X, counts.x), (Vec2::Y, counts.y)].into_iter().flat_map(move |(across, count)| {
            let starts = (1..count).map(move |nth| corner + across * step * nth as f32);
            starts.map(move |start| [start, start + size * (1.0 - across)])
        })
    }
}
