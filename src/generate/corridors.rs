//! Decides which straight passages may be dug, and digs those that close loops.

use rand::RngExt;

use super::Pass;
use super::generation::{Generation, Passage};
use crate::layout::{Level, NO_ROOM};
use crate::recipe::Setting;

/// Whether `passage` enters both its rooms away from their corners.
pub(super) fn avoids_corners(level: &Level, passage: Passage) -> bool {
    let floor = level.floor.seen_from(passage.first, passage.facing);
    let is_broad = |inside| floor.at(inside, -1) & floor.at(inside, 1);
    is_broad(-1) & is_broad(passage.length)
}

/// Whether a door at either end of `passage` could stand open without shutting off floor beside it.
pub(super) fn has_room_for_doors(level: &Level, passage: Passage) -> bool {
    passage.ends().iter().all(|end| {
        let floor = level.floor.seen_from(end.beyond(), end.facing);
        [-1, 1].into_iter().all(|aside| !floor.at(0, aside) || floor.at(1, 0) && floor.at(1, aside))
    })
}

/// Whether `passage` would run through rock, with rock on both flanks and no corridor at a corner.
pub(super) fn is_clear(level: &Level, passage: Passage) -> bool {
    let Passage { first, facing, length, .. } = passage;
    let (floor, rooms) =
        (level.floor.seen_from(first, facing), level.room_of.seen_from(first, facing));
    let meets_floor = |ahead| floor.at(ahead, -1) | floor.at(ahead, 0) | floor.at(ahead, 1);
    let is_corridor = |ahead, aside| floor.at(ahead, aside) && rooms.at(ahead, aside) == NO_ROOM;
    !(0..length).any(meets_floor)
        && ![-1, length].into_iter().any(|end| is_corridor(end, -1) || is_corridor(end, 1))
}

/// Digs as many `candidates` as the recipe's `loops` asks for, or a random number if it is unset.
pub(super) fn close_loops(
    work: &mut Generation,
    candidates: impl Iterator<Item = Passage> + Clone,
    suits: impl Fn(&Generation, Passage) -> bool,
) -> Result<(), Setting> {
    let asked = work.recipe.get(Setting::Loops);
    let rooms = (work.graph.node_count() - work.corridors.len()) as u32;
    let random = work.rng(Pass::Corridors).random_range((rooms + 4) / 10..=rooms.div_ceil(4));
    // Each loop rules out some places for a lock, so later attempts dig fewer unrequested loops.
    let usual = work.attempt.relaxed(random, 0);
    let dug = dig_loops(work, candidates, asked.unwrap_or(usual), suits);
    work.finished(Pass::Loops);
    let required = asked.unwrap_or(usual.min(work.attempt.rejects_dull_layouts().into()));
    if dug < required { Err(Setting::Loops) } else { Ok(()) }
}

/// Digs up to `wanted` passages between rooms that are already connected. Returns how many.
pub(super) fn dig_loops(
    work: &mut Generation,
    candidates: impl Iterator<Item = Passage> + Clone,
    wanted: u32,
    suits: impl Fn(&Generation, Passage) -> bool,
) -> u32 {
    let mut dug = 0;
    // A triangle of rooms is a dull loop, so those come last.
    for allow_triangles in [false, true] {
        for passage in candidates.clone() {
            if dug == wanted {
                return dug;
            }
            if !suits(work, passage) {
                continue;
            }
            let [from, to] = work.rooms_of(passage);
            let graph = &work.graph;
            let too_close = |room| room == to || !allow_triangles && graph.contains_edge(room, to);
            if !graph.neighbors(from).any(too_close) && is_clear(&work.level, passage) {
                work.dig(passage);
                dug += 1;
            }
        }
    }
    dug
}
