//! Finds straight passages between rooms that face each other, and digs some of them.

use rand::seq::SliceRandom;

use super::Pass;
use super::draft::{Draft, Passage};
use crate::layout::{Cell, Facing, Layout, NO_ROOM};

/// Every gap of up to `reach` cells between two rooms. The shortest come first, in
/// random order.
pub(super) fn candidates(draft: &Draft, reach: i32, pass: Pass) -> Vec<Passage> {
    let layout = &draft.layout;
    let mut by_length = vec![Vec::new(); reach as usize + 1];
    let mut consider = |last: &mut (u32, i32), room: u32, cell: Cell, facing: Facing| {
        let along = if facing == Facing::East { cell.x } else { cell.y };
        let length = along - last.1 - 1;
        if last.0 != room && last.0 != NO_ROOM && length <= reach {
            let passage =
                Passage { first: cell.step(facing.opposite()), facing: facing.opposite(), length };
            by_length[length as usize].push(passage);
        }
        *last = (room, along);
    };
    // The room last seen in each column, and where.
    let mut above = vec![(NO_ROOM, 0); layout.width() as usize];
    for (y, row) in (0..).zip(layout.room_of.rows(layout.region())) {
        let mut behind = (NO_ROOM, 0);
        for (x, (&room, above)) in (0..).zip(row.iter().zip(&mut above)) {
            if room != NO_ROOM {
                consider(&mut behind, room, Cell::new(x, y), Facing::East);
                consider(above, room, Cell::new(x, y), Facing::South);
            }
        }
    }
    let mut rng = draft.rng(pass);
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

/// Digs up to `wanted` passages between rooms that are already connected, and says how many.
pub(super) fn dig_loops(draft: &mut Draft, candidates: &[Passage], wanted: u32) -> u32 {
    let mut dug = 0;
    // A triangle of rooms is a dull loop, so those come last.
    for allow_triangles in [false, true] {
        for &passage in candidates {
            if dug == wanted {
                return dug;
            }
            let [from, to] = draft.rooms_of(passage);
            let graph = &draft.graph;
            let too_close = |room| room == to || !allow_triangles && graph.contains_edge(room, to);
            if is_clear(&draft.layout, passage) && !graph.neighbors(from).any(too_close) {
                draft.dig(passage);
                dug += 1;
            }
        }
    }
    dug
}
