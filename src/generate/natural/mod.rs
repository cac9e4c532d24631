//! Makes the floor that is marked as cave look natural. Cells, rooms and gates stay as they are.

mod pools;
mod survey;
mod swell;
mod walls;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::layout::{Level, Room};

/// It comes after gates, stairs and relief, since walls stay straight at those.
/// Only the rooms that `may_be_wet` get pools.
pub(super) fn weather(level: &mut Level, may_be_wet: impl Fn(&Room) -> bool, rng: &mut ChaCha8Rng) {
    if level.has_cave() {
        walls::wear(level, rng);
        pools::fill(level, may_be_wet, rng);
    }
}

/// Gives a cave that was drawn in cells a flowing outline.
pub(crate) fn wear_cave(level: &mut Level) {
    walls::wear(level, &mut ChaCha8Rng::seed_from_u64(level.dressing_seed()));
}
