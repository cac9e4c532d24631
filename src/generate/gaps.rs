//! Finds the straight gaps between rooms that face each other, where passages could be dug.

use rand::seq::SliceRandom;

use super::Pass;
use super::generation::{Generation, Passage};
use crate::layout::{Cell, Facing, Level, NO_ROOM};

/// For each length, the gaps of that length in random order.
pub(super) struct Gaps(Vec<Vec<Mouth>>);

/// The side of a room's cell at which a gap begins. A large map has millions, so it is small.
#[derive(Clone, Copy, Default)]
struct Mouth {
    x: u16,
    y: u16,
    is_north: bool,
}

impl Gaps {
    /// Every gap of up to `reach` cells between two rooms that `suits`.
    pub fn find(
        work: &Generation,
        reach: i32,
        pass: Pass,
        suits: impl Fn(&Level, Passage) -> bool,
    ) -> Self {
        let (level, mut rng) = (&work.level, work.rng(pass));
        let mut by_length = vec![Vec::new(); reach as usize + 1];
        let mut mouths = vec![Mouth::default(); 2 * level.width() as usize];
        let rows = || level.room_of.rows(level.region());
        for (y, (above, row)) in (1..).zip(rows().zip(rows().skip(1))) {
            // Each side is written down and then kept or not, since no processor can guess which.
            // Rooms never touch and `NO_ROOM` is the largest number, so one begins where that falls.
            let mut kept = 0;
            for (x, (&[west, room], &north)) in (1..).zip(row.array_windows().zip(&above[1..])) {
                mouths[kept] = Mouth { x, y, is_north: false };
                kept += usize::from(room < west);
                mouths[kept] = Mouth { x, y, is_north: true };
                kept += usize::from(room < north);
            }
            for &mouth in &mouths[..kept] {
                by_length[mouth.length(level, reach) as usize].push(mouth);
            }
            by_length[0].clear();
        }
        for (length, mouths) in (0..).zip(&mut by_length) {
            mouths.retain(|mouth| suits(level, mouth.passage(length)));
            mouths.shuffle(&mut rng);
        }
        Self(by_length)
    }

    /// The shortest come first.
    pub fn iter(&self) -> impl Iterator<Item = Passage> + Clone {
        (0..).zip(&self.0).flat_map(|(length, all)| all.iter().map(move |it| it.passage(length)))
    }
}

impl Mouth {
    /// How many cells lie between it and another room, or 0 if there is none within `reach`.
    fn length(self, level: &Level, reach: i32) -> i32 {
        let (cell, facing) = self.place();
        let rooms = level.room_of.seen_from(cell, facing);
        let to_edge = if self.is_north { cell.y } else { cell.x };
        let (mut length, mut room) = (0, NO_ROOM);
        // From far to near, so that the nearest room is kept with no branch to guess.
        for between in (1..to_edge.min(reach + 1)).rev() {
            let beyond = rooms.at(between + 1, 0);
            (length, room) = std::hint::select_unpredictable(
                beyond != NO_ROOM,
                (between, beyond),
                (length, room),
            );
        }
        // A gap back into its own room leads nowhere.
        length * i32::from(room != rooms.at(0, 0))
    }

    fn place(self) -> (Cell, Facing) {
        let facing = if self.is_north { Facing::North } else { Facing::West };
        (Cell::new(self.x.into(), self.y.into()), facing)
    }

    fn passage(self, length: i32) -> Passage {
        let (cell, facing) = self.place();
        Passage::new(cell.step(facing), facing, length)
    }
}
