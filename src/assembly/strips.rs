//! A whole level, a strip at a time: in little memory, and on several cores.

use std::ops::RangeInclusive;

use super::{Assembly, Options};
use crate::kit::Kit;
use crate::layout::{Cell, Layout, Region, WHOLE_SIDE};

/// The rows of a strip. The last takes what is left over, so a small map is a single strip.
const ROWS: i32 = 32;
// A plot reaches no further than the next strip.
const _: () = assert!(WHOLE_SIDE <= ROWS);
/// More threads than this would only take memory, since one thread has to write what they assemble.
const MOST_AT_ONCE: usize = 4;

/// One band of the map's full width.
pub(crate) struct Strip {
    pub region: Region,
    pub assembly: Assembly,
    /// The share of the level that it completes.
    pub done: f32,
}

impl Strip {
    /// Shows `visit` each strip of `layout`, from north to south, while other threads assemble the next.
    pub fn for_each<E>(
        layout: &Layout,
        kit: &Kit,
        options: Options,
        mut visit: impl FnMut(Self) -> Result<(), E>,
    ) -> Result<(), E> {
        let (map, count) = (layout.region().grown(1), bands(layout.height()));
        let assemble = |band: i32| {
            let rows = band_of(band, count, map.min.y..=map.max.y);
            let min = Cell::new(map.min.x, *rows.start());
            let region = Region { min, max: Cell::new(map.max.x, *rows.end()) };
            let mut southward = Vec::new();
            let assembly = Assembly::of_part(layout, kit, options, region, Some(&mut southward));
            (Self { region, assembly, done: (band + 1) as f32 / count as f32 }, southward)
        };
        let mut from_north = Vec::new();
        let mut visit = |(mut strip, southward): (Self, _)| {
            strip.assembly.pieces.extend(std::mem::replace(&mut from_north, southward));
            visit(strip)
        };
        let (bands, mut ready) = (Vec::from_iter(0..count), Vec::new());
        for batch in bands.chunks(rayon::current_num_threads().min(MOST_AT_ONCE)) {
            let mut next = Vec::from_iter(batch.iter().map(|_| None));
            rayon::in_place_scope(|scope| {
                for (slot, &band) in next.iter_mut().zip(batch) {
                    scope.spawn(move |_| *slot = Some(assemble(band)));
                }
                ready.into_iter().flatten().try_for_each(&mut visit)
            })?;
            ready = next;
        }
        ready.into_iter().flatten().try_for_each(visit)
    }

    /// Which of the strip's squares `cell` is in, as a column and a row of them.
    pub fn square_of(cell: Cell, layout: &Layout) -> (i32, i32) {
        let nth = |along: i32, cells| (along / ROWS).min(bands(cells) - 1);
        (nth(cell.x, layout.width()), nth(cell.y, layout.height()))
    }
}

fn bands(cells: u32) -> i32 {
    (cells as i32 / ROWS).max(1)
}

/// The rows of one of `count` bands. The first and the last reach to the ends of `all`.
fn band_of(band: i32, count: i32, all: RangeInclusive<i32>) -> RangeInclusive<i32> {
    let first = if band == 0 { *all.start() } else { band * ROWS };
    first..=if band + 1 == count { *all.end() } else { (band + 1) * ROWS - 1 }
}
