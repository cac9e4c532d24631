//! A whole level, a strip at a time: in little memory, and on several cores.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::sync::mpsc::{self, Receiver};

use super::{Assembly, Options};
use crate::kit::Kit;
use crate::layout::{Cell, Level, Region, WHOLE_SIDE};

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
        level: &Level,
        kit: &Kit,
        options: Options,
        mut visit: impl FnMut(Self) -> Result<(), E>,
    ) -> Result<(), E> {
        let (map, count) = (level.region().grown(1), bands(level.height()));
        let assemble = |band: i32| {
            let rows = band_of(band, count, map.min.y..=map.max.y);
            let min = Cell::new(map.min.x, *rows.start());
            let region = Region { min, max: Cell::new(map.max.x, *rows.end()) };
            let mut southward = Vec::new();
            let assembly = Assembly::of_part(level, kit, options, region, Some(&mut southward));
            (Self { region, assembly, done: (band + 1) as f32 / count as f32 }, southward)
        };
        let ahead = rayon::current_num_threads().min(MOST_AT_ONCE);
        rayon::in_place_scope_fifo(|scope| {
            let mut started = (0..count).map(|band| {
                let (sender, receiver) = mpsc::channel();
                scope.spawn_fifo(move |_| _ = sender.send(assemble(band)));
                receiver
            });
            let (mut pending, mut from_north) =
                (VecDeque::from_iter(started.by_ref().take(ahead)), Vec::new());
            while let Some((mut strip, southward)) = pending.pop_front().and_then(wait_for) {
                pending.extend(started.next());
                strip.assembly.pieces.extend(std::mem::replace(&mut from_north, southward));
                visit(strip)?;
            }
            Ok(())
        })
    }

    /// Which of the strip's squares `cell` is in, as a column and a row of them.
    pub fn square_of(cell: Cell, level: &Level) -> (i32, i32) {
        let nth = |along: i32, cells| (along / ROWS).min(bands(cells) - 1);
        (nth(cell.x, level.width()), nth(cell.y, level.height()))
    }
}

/// What a job sends, unless it panics. A thread of the pool does jobs meanwhile, since it may be the
/// only one, as in a browser.
fn wait_for<T>(receiver: Receiver<T>) -> Option<T> {
    loop {
        if let Ok(sent) = receiver.try_recv() {
            return Some(sent);
        }
        if rayon::yield_now() != Some(rayon::Yield::Executed) {
            return receiver.recv().ok();
        }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::generate;
    use crate::recipe::{Generator, Recipe};

    #[test]
    fn a_strip_has_the_pieces_of_its_region_even_if_the_caller_is_the_only_thread() {
        let kit = Kit::built_in("mine").unwrap();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        let options = Options { ceiling: true, ..Options::default() };
        let sorted = |assembly: Assembly| {
            let mut pieces = Vec::from_iter(assembly.pieces.iter().map(|it| format!("{it:?}")));
            pieces.sort();
            pieces
        };
        for generator in [Generator::Rooms, Generator::Caves, Generator::Keep] {
            let mut recipe = Recipe::new(generator);
            (recipe.width, recipe.height) = (30, 130);
            let (level, mut count) = (generate(&recipe).unwrap(), 0);
            let compare = |Strip { region, assembly, .. }| {
                count += 1;
                let alone = Assembly::of_region(&level, &kit, options, region);
                (sorted(assembly) == sorted(alone)).then_some(()).ok_or(region)
            };
            assert_eq!(pool.install(|| Strip::for_each(&level, &kit, options, compare)), Ok(()));
            assert_eq!(count, 4);
        }
    }
}
