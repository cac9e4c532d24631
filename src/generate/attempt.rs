//! The attempts at generating a level. Later attempts accept smaller rooms and duller results.

use crate::recipe::Recipe;

/// One attempt at a level.
#[derive(Clone, Copy, Debug)]
pub(super) struct Attempt {
    number: u32,
    /// A theme may lay out the whole dungeon several times over.
    round: u32,
    /// How many attempts are made before `squeeze` goes up.
    per_squeeze: u32,
    /// From 0 to [`Attempt::MAX_SQUEEZE`]: how much rooms shrink so that more of them fit.
    pub squeeze: u32,
}

impl Attempt {
    pub const MAX_SQUEEZE: u32 = 4;
    const MAX_TRIES: u32 = 1000;

    /// What tells its random streams from those of every other attempt.
    pub fn id(self) -> u32 {
        self.round * Self::MAX_TRIES + self.number
    }

    /// Whether a valid but dull level should be discarded for another attempt.
    pub fn rejects_dull_layouts(self) -> bool {
        self.squeeze == 0 && self.number + 1 < self.per_squeeze
    }

    /// Interpolates from `usual` down to `min` as `squeeze` goes up.
    pub fn relaxed(self, usual: u32, min: u32) -> u32 {
        usual - usual.saturating_sub(min) * self.squeeze / Self::MAX_SQUEEZE
    }

    /// Small maps are cheap and vary most from try to try, so they get the most tries.
    pub fn all(recipe: &Recipe, round: u32) -> impl Iterator<Item = Self> {
        let tries = (1_000_000 / (recipe.width * recipe.height))
            .clamp(Self::MAX_SQUEEZE + 1, Self::MAX_TRIES);
        let per_squeeze = (tries / (Self::MAX_SQUEEZE + 1)).min(12);
        let squeeze = move |number: u32| (number / per_squeeze).min(Self::MAX_SQUEEZE);
        (0..tries).map(move |number| Self { number, round, per_squeeze, squeeze: squeeze(number) })
    }
}
