//! Arranges a page with its notes in columns, in the order of their numbers. They flow beside the map
//! and under it, and climb into the corners that it leaves. Lengths are in points.

use glam::Vec2;

use super::entries::Entry;
use super::flow::{Block, Column, pour};
use super::frame::Frame;
use super::{Arrangement, blocks_of};
use crate::export::plan::{SMALLEST_TEXT, size_of};
use crate::layout::{Level, Region};

const TEXT_SIZES: [f32; 5] = [9.6, 8.9, 8.3, 7.7, SMALLEST_TEXT];
/// The narrowest and the widest that a column may be, with its gutter.
const COLUMN: [f32; 2] = [128.0, 200.0];
const GUTTER: f32 = 11.0;
const UNDER_THE_MAP: f32 = 5.0;
/// A column starts higher than the others only if it gains this much.
const WORTH_CLIMBING: f32 = 60.0;
/// Each scale that is tried is this share of the one before.
const SHRINK: f32 = 0.98;

/// How far down the map reaches in each of its columns of cells, with its hatching.
pub(super) struct Skyline(Vec<i32>);

impl Skyline {
    pub fn of(level: &Level, region: Region) -> Self {
        let mut depths = vec![0; region.width() as usize];
        for cell in level.floor_cells() {
            let x = (cell.x - region.min.x) as usize;
            depths[x - 1..=x + 1]
                .iter_mut()
                .for_each(|depth| *depth = (*depth).max(cell.y - region.min.y + 2));
        }
        Self(depths)
    }

    /// The most between two distances from its west edge, in cells.
    fn between(&self, from: f32, to: f32) -> f32 {
        let span = (from as usize).min(self.0.len())..(to.ceil() as usize).min(self.0.len());
        self.0[span].iter().copied().max().unwrap_or(0) as f32
    }
}

/// The best arrangement in `frame` whose map has a scale of at least `smallest`.
pub(super) fn arrange(
    frame: &Frame,
    (region, skyline): (Region, &Skyline),
    entries: &[Entry],
    smallest: f32,
) -> Option<Arrangement> {
    let ([min, max], width) = (frame.body, frame.body_size().x);
    let largest = Arrangement::alone(frame, region).scale;
    let counts =
        ((width + GUTTER) / COLUMN[1]).ceil() as usize..=((width + GUTTER) / COLUMN[0]) as usize;
    let mut best = None::<(Arrangement, Vec<Column>)>;
    for (size, count) in TEXT_SIZES
        .into_iter()
        .flat_map(|size| counts.clone().take(3).map(move |count| (size, count)))
    {
        let pitch = (width + GUTTER) / count as f32;
        let blocks = blocks_of(entries, size, pitch - GUTTER);
        let scales = std::iter::successors(Some(largest), |scale| Some(scale * SHRINK));
        let is_better = |scale| {
            best.as_ref().is_none_or(|(best, _)| Arrangement::worth(scale, size) > best.own_worth())
        };
        let scales = scales.take_while(|&scale| scale >= smallest && is_better(scale));
        // The map is in the middle or, if that leaves more room, at the right.
        let found = scales.flat_map(|scale| [0.5, 1.0].map(|share| (scale, share))).find_map(
            |(scale, share)| {
                let corner = min + Vec2::X * (width - size_of(region).x * scale) * share;
                let mut columns = Vec::from_iter((0..count).map(|nth| {
                    let left = min.x + nth as f32 * pitch;
                    let [from, to] = [left, left + pitch - GUTTER].map(|x| (x - corner.x) / scale);
                    let depth = skyline.between(from, to);
                    Column {
                        left,
                        top: min.y + depth * scale + UNDER_THE_MAP * depth.min(1.0),
                        bottom: max.y,
                    }
                }));
                align_tops(&mut columns);
                Some((scale, corner, pour(&blocks, columns.iter().copied())?, columns))
            },
        );
        if let Some((scale, corner, rows, columns)) = found {
            best = Some((Arrangement { scale, corner, size, blocks, rows }, columns));
        }
    }
    best.map(|(arrangement, columns)| balanced(arrangement, &columns, frame, size_of(region).y))
}

fn align_tops(columns: &mut [Column]) {
    let mut by_depth = Vec::from_iter(columns);
    by_depth.sort_by(|a, b| b.top.total_cmp(&a.top));
    let mut line = f32::INFINITY;
    for column in by_depth {
        line = if line - column.top < WORTH_CLIMBING { line } else { column.top };
        column.top = line;
    }
}

/// Ends the columns as high as they can all end, and centres the whole in the frame.
fn balanced(
    mut page: Arrangement,
    columns: &[Column],
    frame: &Frame,
    rows_of_cells: f32,
) -> Arrangement {
    let pour_to = |blocks: &[Block], bottom| {
        pour(blocks, columns.iter().map(|&column| Column { bottom, ..column }))
    };
    let (mut too_high, mut enough) = (frame.body[0].y, frame.body[1].y);
    while enough - too_high > 1.0 {
        let bottom = too_high.midpoint(enough);
        match pour_to(&page.blocks, bottom) {
            Some(rows) => (page.rows, enough) = (rows, bottom),
            None => too_high = bottom,
        }
    }
    let spare =
        Vec2::Y * (frame.body[1].y - enough.max(page.corner.y + rows_of_cells * page.scale));
    page.corner += spare / 2.0;
    page.rows.iter_mut().for_each(|row| row.corner += spare / 2.0);
    page
}
