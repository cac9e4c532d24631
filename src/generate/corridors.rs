//! Finds straight passages between rooms that face each other, and digs some of them.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::Pass;
use super::generation::{Generation, Passage};
use crate::layout::{Cell, Facing, Layout, NO_ROOM};
use crate::recipe::Setting;

/// Every gap of up to `reach` cells between two rooms that `suits`. The shortest come first, in
/// random order.
pub(super) fn candidates(
    work: &Generation,
    reach: i32,
    pass: Pass,
    suits: impl Fn(&Layout, Passage) -> bool,
) -> Vec<Passage> {
    let layout = &work.layout;
    let mut by_length = vec![Vec::new(); reach as usize + 1];

    let (rooms, width) = (layout.room_of.values(), layout.width() as usize);
    let mut look_back = |cell: Cell, facing: Facing| {
        let (stride, to_edge) = if facing == Facing::West { (1, cell.x) } else { (width, cell.y) };
        let here = cell.y as usize * width + cell.x as usize;
        let beyond = |length: i32| rooms[here - (length + 1) as usize * stride];
        let length = (1..to_edge.min(reach + 1)).find(|&length| beyond(length) != NO_ROOM);
        if let Some(length) = length.filter(|&length| beyond(length) != rooms[here]) {
            let passage = Passage { length, ..Passage::from(cell.side(facing)) };
            by_length[length as usize].extend(suits(layout, passage).then_some(passage));
        }
    };
    // Rooms never touch and `NO_ROOM` is the largest number, so a fall marks where a room begins.
    let rows = || layout.room_of.rows(layout.region());
    for (y, (above, row)) in (1..).zip(rows().zip(rows().skip(1))) {
        for (x, (&[behind, room], &above)) in (1..).zip(row.array_windows().zip(&above[1..])) {
            if room < behind {
                look_back(Cell::new(x, y), Facing::West);
            }
            if room < above {
                look_back(Cell::new(x, y), Facing::North);
            }
        }
    }
    let mut rng = work.rng(pass);
    by_length.iter_mut().for_each(|passages| passages.shuffle(&mut rng));
    by_length.concat()
}

/// Whether `passage` enters both its rooms away from their corners.
pub(super) fn avoids_corners(layout: &Layout, passage: Passage) -> bool {
    passage.ends().iter().all(|end| {
        let inside = end.beyond();
        layout.floor[inside.step(end.facing.left())]
            && layout.floor[inside.step(end.facing.right())]
    })
}

/// Whether a door at either end of `passage` could stand open without shutting off floor beside it.
pub(super) fn has_room_for_doors(layout: &Layout, passage: Passage) -> bool {
    passage.ends().iter().all(|end| {
        let (inside, ahead) = (end.beyond(), end.beyond().step(end.facing));
        [end.facing.left(), end.facing.right()].into_iter().all(|aside| {
            !layout.floor[inside.step(aside)]
                || layout.floor[ahead] && layout.floor[ahead.step(aside)]
        })
    })
}

/// Whether `passage` would run through rock, with rock on both flanks and no corridor at a corner.
pub(super) fn is_clear(layout: &Layout, passage: Passage) -> bool {
    let flanks =
        |cell: Cell| [passage.facing.left(), passage.facing.right()].map(|to| cell.step(to));
    let is_corridor = |cell: Cell| layout.floor[cell] && layout.room_of[cell] == NO_ROOM;
    let in_rock = (0..passage.length).map(|steps| passage.cell(steps)).all(|cell| {
        !layout.floor[cell] && !flanks(cell).into_iter().any(|flank| layout.floor[flank])
    });
    in_rock
        && !passage.ends().into_iter().any(|end| flanks(end.beyond()).into_iter().any(is_corridor))
}

/// Digs as many of `candidates` as the recipe asks for loops, or else some.
pub(super) fn close_loops(
    work: &mut Generation,
    candidates: &[Passage],
    suits: impl Fn(&Generation, Passage) -> bool,
) -> Result<(), Setting> {
    let asked = work.recipe.get(Setting::Loops);
    let rooms = (work.graph.node_count() - work.corridors.len()) as u32;
    let some = work.rng(Pass::Corridors).random_range((rooms + 4) / 10..=rooms.div_ceil(4));
    // Every loop spoils a few places for a lock, so loops that nobody asked for give way.
    let usual = work.attempt.yielding(some, 0);
    let dug = dig_loops(work, candidates, asked.unwrap_or(usual), suits);
    work.finished(Pass::Loops);
    let least = asked.unwrap_or(usual.min(work.attempt.rejects_dull_layouts().into()));
    if dug < least { Err(Setting::Loops) } else { Ok(()) }
}

/// Digs up to `wanted` passages between rooms that are already connected, and says how many.
pub(super) fn dig_loops(
    work: &mut Generation,
    candidates: &[Passage],
    wanted: u32,
    suits: impl Fn(&Generation, Passage) -> bool,
) -> u32 {
    let mut dug = 0;
    // A triangle of rooms is a dull loop, so those come last.
    for allow_triangles in [false, true] {
        for &passage in candidates {
            if dug == wanted {
                return dug;
            }
            if !suits(work, passage) {
                continue;
            }
            let [from, to] = work.rooms_of(passage);
            let graph = &work.graph;
            let too_close = |room| room == to || !allow_triangles && graph.contains_edge(room, to);
            if !graph.neighbors(from).any(too_close) && is_clear(&work.layout, passage) {
                work.dig(passage);
                dug += 1;
            }
        }
    }
    dug
}
