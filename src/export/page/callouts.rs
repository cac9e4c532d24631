//! Arranges a page with each note in the rock beside its room, which suits a map that sprawls.
//! Lengths are in points.

use glam::Vec2;

use super::Arrangement;
use super::entries::Entry;
use super::flow::{Block, Column, pour};
use super::frame::Frame;
use crate::export::plan::{HATCHING_DEPTH, corner_of, size_of, unit_at};
use crate::layout::{Cell, Grid, Level, Region};

const TEXT_SIZES: [f32; 2] = [9.6, 8.3];
const WIDTHS: [f32; 3] = [150.0, 116.0, 86.0];
/// The furthest that a note may be from its room.
const REACH: f32 = 56.0;
/// Spots are tried this far apart.
const STEP: f32 = 5.0;
/// The space between two notes.
const BETWEEN: Vec2 = Vec2::new(10.0, 7.0);
/// The space between a note and the hatching.
const CLEAR: f32 = 3.0;
/// A note would rather be this much further from its room than take another line.
const LINE_COST: f32 = 5.0;
const SHRINK: f32 = 0.95;
/// With more notes, or more cells, a reader finds a number sooner in a column.
const MAX_NOTES: usize = 32;
const MAX_CELLS: i32 = 200 * 200;

/// The arrangement in `frame` with the largest map, if its worth is at least `least_worth`.
pub(super) fn arrange(
    frame: &Frame,
    level: &Level,
    region: Region,
    entries: &[Entry],
    least_worth: f32,
) -> Option<Arrangement> {
    if entries.len() > MAX_NOTES || region.width() * region.height() > MAX_CELLS {
        return None;
    }
    let floor = Floor::of(level, region);
    let found = TEXT_SIZES
        .into_iter()
        .filter_map(|size| at_size(frame, &floor, entries, size, least_worth));
    found.max_by(|a, b| a.own_worth().total_cmp(&b.own_worth()))
}

fn at_size(
    frame: &Frame,
    floor: &Floor,
    entries: &[Entry],
    size: f32,
    least_worth: f32,
) -> Option<Arrangement> {
    let region = floor.region;
    let notes = entries.iter().map(|entry| {
        Some((entry.place?, WIDTHS.map(|width| entry.block(size, width, entry.digits()))))
    });
    let mut notes = notes.collect::<Option<Vec<_>>>()?;
    notes.sort_by(|a, b| b.1[0].height().total_cmp(&a.1[0].height()));
    let scales = std::iter::successors(Some(Arrangement::alone(frame, region).scale), |scale| {
        Some(scale * SHRINK)
    });
    scales.take_while(|&scale| Arrangement::worth(scale, size) >= least_worth).find_map(|scale| {
        let corner = frame.body[0] + (frame.body_size() - size_of(region) * scale) / 2.0;
        let mut site = Site {
            frame,
            floor,
            origin: corner - corner_of(region) * scale,
            scale,
            taken: Vec::new(),
        };
        let (mut blocks, mut rows) = (Vec::new(), Vec::new());
        for (room, shapes) in &notes {
            let (block, at) = site.take(*room, shapes)?;
            let column = Column { left: at.x, top: at.y, bottom: f32::INFINITY };
            rows.extend(pour(std::slice::from_ref(block), [column])?.into_iter().map(|mut row| {
                row.block = blocks.len();
                row
            }));
            blocks.push(block.clone());
        }
        Some(Arrangement { scale, corner, size, blocks, rows })
    })
}

/// Tells quickly whether a rectangle has any floor.
struct Floor {
    region: Region,
    /// For each vertex, how much floor lies to its north-west.
    sums: Grid<u32>,
}

impl Floor {
    fn of(level: &Level, region: Region) -> Self {
        let mut sums = Grid::new(region.width() as u32 + 1, region.height() as u32 + 1, 0);
        let porch = level.entrance().map(|wall| wall.beyond());
        for cell in region.cells() {
            let own = cell.offset(-region.min.x, -region.min.y);
            let is_taken = level.is_floor(cell) || porch == Some(cell);
            sums[own.offset(1, 1)] =
                u32::from(is_taken) + sums[own.offset(1, 0)] + sums[own.offset(0, 1)] - sums[own];
        }
        Self { region, sums }
    }

    fn is_in(&self, [min, max]: [Vec2; 2]) -> bool {
        let [min, max] = [min.floor(), max.ceil()].map(|at| {
            Cell::under((at - corner_of(self.region)).clamp(Vec2::ZERO, size_of(self.region)))
        });
        self.sums[max] + self.sums[min]
            > self.sums[Cell::new(min.x, max.y)] + self.sums[Cell::new(max.x, min.y)]
    }
}

/// A page at one scale, with the notes that have been placed on it so far.
struct Site<'a> {
    frame: &'a Frame<'a>,
    floor: &'a Floor,
    /// Where the point (0, 0) of the outline is.
    origin: Vec2,
    scale: f32,
    taken: Vec<[Vec2; 2]>,
}

impl Site<'_> {
    /// Reserves the free spot nearest to `room` for one of a note's `shapes`, and returns its top left.
    fn take<'b>(&mut self, room: Region, shapes: &'b [Block]) -> Option<(&'b Block, Vec2)> {
        let min = self.origin + corner_of(room) * self.scale;
        let max = min + size_of(room) * self.scale;
        let mut best = None::<(f32, &Block, [Vec2; 2])>;
        for block in shapes {
            let size = Vec2::new(block.width(), block.height());
            let first = (min - REACH - size).max(self.frame.body[0]);
            let last = (max + REACH).min(self.frame.body[1] - size);
            for step in
                (Region { min: Cell::default(), max: Cell::under((last - first) / STEP) }).cells()
            {
                let at = first + step.centre().floor() * STEP;
                let gap = (min - at - size).max(at - max).max(Vec2::ZERO).length();
                let off_centre = (at + size / 2.0).distance(min.midpoint(max));
                let cost = gap + off_centre / 4.0 + LINE_COST * block.lines.len() as f32;
                if gap <= REACH
                    && best.is_none_or(|best| cost < best.0)
                    && self.is_free([at, at + size])
                {
                    best = Some((cost, block, [at, at + size]));
                }
            }
        }
        let (_, block, spot) = best?;
        self.taken.push(spot);
        Some((block, spot[0]))
    }

    fn is_free(&self, [min, max]: [Vec2; 2]) -> bool {
        let clear = CLEAR + HATCHING_DEPTH * unit_at(self.scale);
        let touches = |other: &[Vec2; 2]| {
            other[0].cmplt(max + BETWEEN).all() && (min - BETWEEN).cmplt(other[1]).all()
        };
        !self.floor.is_in([min - clear, max + clear].map(|at| (at - self.origin) / self.scale))
            && !self.taken.iter().any(touches)
    }
}
