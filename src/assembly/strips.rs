//! Assembles a level in strips of rows, to use little memory and several cores.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver};

use super::{Assembly, Options, strips};
use crate::kit::Kit;
use crate::layout::{Cell, Level, MAX_PLOT_SIDE, Region};

/// The rows of a strip. The last takes what is left over, so a small map is a single strip.
const ROWS: i32 = 32;
// A plot, which is dressed in one go, must reach no further than the next strip.
const _: () = assert!(MAX_PLOT_SIDE <= ROWS);
/// More threads than this would only use memory, since one thread has to write what they assemble.
const MAX_THREADS: usize = 4;

/// The pieces of one band of rows, across the map's full width.
pub(crate) struct Strip {
    pub region: Region,
    pub assembly: Assembly,
    /// The fraction of the level that is done after this strip.
    pub done: f32,
}

impl Strip {
    /// Calls `visit` with each strip from north to south, while other threads assemble the next.
    pub fn for_each<E>(
        level: &Level,
        kit: &Kit,
        options: Options,
        mut visit: impl FnMut(Self) -> Result<(), E>,
    ) -> Result<(), E> {
        let regions = regions_of(level);
        let assemble = |nth: usize| {
            let (region, done) = (regions[nth], (nth + 1) as f32 / regions.len() as f32);
            let mut for_next_strip = Vec::new();
            let assembly =
                Assembly::of_part(level, kit, options, region, Some(&mut for_next_strip));
            (Self { region, assembly, done }, for_next_strip)
        };
        let ahead = rayon::current_num_threads().min(MAX_THREADS);
        rayon::in_place_scope_fifo(|scope| {
            let mut started = (0..regions.len()).map(|nth| {
                let (sender, receiver) = mpsc::channel();
                scope.spawn_fifo(move |_| _ = sender.send(assemble(nth)));
                receiver
            });
            let (mut pending, mut from_north) =
                (VecDeque::from_iter(started.by_ref().take(ahead)), Vec::new());
            while let Some((mut strip, for_next_strip)) = pending.pop_front().and_then(wait_for) {
                pending.extend(started.next());
                strip.assembly.pieces.extend(std::mem::replace(&mut from_north, for_next_strip));
                visit(strip)?;
            }
            Ok(())
        })
    }

    /// The squares that the strips of `level` are cut into, in reading order.
    pub fn squares(level: &Level) -> Vec<Region> {
        let last = strip_count(level.width()) - 1;
        let square = |Region { min, max }, nth| Region {
            min: if nth == 0 { min } else { Cell::new(nth * ROWS, min.y) },
            max: if nth == last { max } else { Cell::new((nth + 1) * ROWS - 1, max.y) },
        };
        let strips = regions_of(level).into_iter();
        strips.flat_map(|strip| (0..=last).map(move |nth| square(strip, nth))).collect()
    }

    /// The column and row of the square that `cell` is in, when strips are cut into squares.
    pub fn square_of(cell: Cell, level: &Level) -> (i32, i32) {
        let nth = |along: i32, cells| (along / ROWS).min(strip_count(cells) - 1);
        (nth(cell.x, level.width()), nth(cell.y, level.height()))
    }
}

/// Waits for a job's result; `None` if it panics. A thread of the pool runs jobs meanwhile, since
/// it may be the only thread, as in a browser.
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

fn strip_count(cells: u32) -> i32 {
    (cells as i32 / ROWS).max(1)
}

/// Strips begin at multiples of [`ROWS`]. The first and the last also take the rock round the map.
fn regions_of(level: &Level) -> Vec<Region> {
    let (map, count) = (level.region().grown(1), strip_count(level.height()));
    let (min, max) = (Cell::new(map.min.x, 0), Cell::new(map.max.x, count * ROWS - 1));
    let mut regions = strips(Region { min, max }, ROWS);
    regions[0].min = map.min;
    regions[count as usize - 1].max = map.max;
    regions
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
            let mut pieces =
                Vec::from_iter(assembly.pieces.iter().map(|placed| format!("{placed:?}")));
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
