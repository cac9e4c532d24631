//! The tries that are made at a recipe, each less choosy than the last.

use crate::recipe::Recipe;

/// One try at a recipe.
#[derive(Clone, Copy, Debug)]
pub(super) struct Attempt {
    pub number: u32,
    /// How many tries are made before the squeeze tightens.
    per_squeeze: u32,
    /// From 0 to [`Attempt::TIGHTEST`]: how far to give up large rooms for the sake of many.
    pub squeeze: u32,
}

impl Attempt {
    pub const TIGHTEST: u32 = 4;

    /// Whether a layout that is sound but dull should be thrown away for another try.
    pub fn rejects_dull_layouts(self) -> bool {
        self.squeeze == 0 && self.number + 1 < self.per_squeeze
    }

    /// Gives way from `usual` down to `least` as the squeeze tightens.
    pub fn yielding(self, usual: u32, least: u32) -> u32 {
        usual - usual.saturating_sub(least) * self.squeeze / Self::TIGHTEST
    }

    /// Small maps are cheap and vary most from try to try, so they get the most tries.
    pub fn all(recipe: &Recipe) -> impl Iterator<Item = Self> {
        let tries = (1_000_000 / (recipe.width * recipe.height)).clamp(Self::TIGHTEST + 1, 1000);
        let per_squeeze = (tries / (Self::TIGHTEST + 1)).min(12);
        (0..tries).map(move |number| Self {
            number,
            per_squeeze,
            squeeze: (number / per_squeeze).min(Self::TIGHTEST),
        })
    }
}
