//! Finds the straight gaps between rooms that face each other, where passages could be dug.

use rand::seq::SliceRandom;

use super::Pass;
use super::generation::{Generation, Passage};
use crate::layout::{Cell, Facing, Level, NO_ROOM};

/// For each length, the gaps of that length in random order.
pub(super) struct Gaps(Vec<Vec<GapStart>>);

/// The side of a room's cell at which a gap begins. Kept compact, as a large map has millions.
#[derive(Clone, Copy, Default)]
struct GapStart {
    x: u16,
    y: u16,
    is_north: bool,
}

impl Gaps {
    /// Every gap of up to `reach` cells between two rooms, if it passes `suits`.
    pub fn find(
        work: &Generation,
        reach: i32,
        pass: Pass,
        suits: impl Fn(&Level, Passage) -> bool,
    ) -> Self {
        let (level, mut rng) = (&work.level, work.rng(pass));
        let mut by_length = vec![Vec::new(); reach as usize + 1];
        let mut starts = vec![GapStart::default(); 2 * level.width() as usize];
        let rows = || level.room_of.rows(level.region());
        for (y, (above, row)) in (1..).zip(rows().zip(rows().skip(1))) {
            // Branchless: each side is written and then kept or overwritten. Rooms never touch and
            // `NO_ROOM` is the largest id, so a room begins wherever the id falls.
            let mut kept = 0;
            for (x, (&[west, room], &north)) in (1..).zip(row.array_windows().zip(&above[1..])) {
                starts[kept] = GapStart { x, y, is_north: false };
                kept += usize::from(room < west);
                starts[kept] = GapStart { x, y, is_north: true };
                kept += usize::from(room < north);
            }
            for &start in &starts[..kept] {
                by_length[start.length(level, reach) as usize].push(start);
            }
            by_length[0].clear();
        }
        for (length, starts) in (0..).zip(&mut by_length) {
            starts.retain(|start| suits(level, start.passage(length)));
            starts.shuffle(&mut rng);
        }
        Self(by_length)
    }

    /// The gaps as passages, shortest first.
    pub fn iter(&self) -> impl Iterator<Item = Passage> + Clone {
        (0..).zip(&self.0).flat_map(|(length, gaps)| gaps.iter().map(move |at| at.passage(length)))
    }
}

impl GapStart {
    /// The number of cells to the next room, or 0 if there is no other room within `reach`.
    fn length(self, level: &Level, reach: i32) -> i32 {
        let (cell, facing) = self.origin();
        let rooms = level.room_of.seen_from(cell, facing);
        let to_edge = if self.is_north { cell.y } else { cell.x };
        let (mut length, mut room) = (0, NO_ROOM);
        // Goes from far to near, so that the nearest room is kept without a branch.
        for between in (1..to_edge.min(reach + 1)).rev() {
            let beyond = rooms.at(between + 1, 0);
            let (found, kept) = ((between, beyond), (length, room));
            (length, room) = std::hint::select_unpredictable(beyond != NO_ROOM, found, kept);
        }
        // A gap back into its own room leads nowhere.
        length * i32::from(room != rooms.at(0, 0))
    }

    fn origin(self) -> (Cell, Facing) {
        let facing = if self.is_north { Facing::North } else { Facing::West };
        (Cell::new(self.x.into(), self.y.into()), facing)
    }

    fn passage(self, length: i32) -> Passage {
        let (cell, facing) = self.origin();
        Passage::new(cell.step(facing), facing, length)
    }
}
