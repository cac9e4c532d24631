//! Candidates in the order of their ranking costs. One more word in a name costs about 1.

use std::ops::Deref;

const MAX_TRIED: usize = 5;
/// An item that costs this much more than the best one is worse than a fallback.
const MAX_EXTRA_COST: f32 = 6.0;

/// As a list, it is only the few that are worth a trial, cheapest first.
pub(super) struct Ranking<T> {
    items: Vec<T>,
    costs: Vec<f32>,
    tried: usize,
}

impl<T> Ranking<T> {
    pub fn of(all: impl IntoIterator<Item = T>, cost: impl Fn(&T) -> f32) -> Self {
        let mut costed: Vec<_> = all.into_iter().map(|item| (cost(&item), item)).collect();
        costed.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (costs, items): (Vec<_>, _) = costed.into_iter().unzip();
        let tried = costs.iter().take(MAX_TRIED).filter(|&&cost| cost < costs[0] + MAX_EXTRA_COST);
        Self { tried: tried.count(), items, costs }
    }

    /// Every item, with its cost.
    pub fn costed(&self) -> impl Iterator<Item = (&T, f32)> {
        self.items.iter().zip(self.costs.iter().copied())
    }
}

impl<T> Deref for Ranking<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items[..self.tried]
    }
}

impl<T> IntoIterator for Ranking<T> {
    type Item = T;
    type IntoIter = std::iter::Take<std::vec::IntoIter<T>>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.into_iter().take(self.tried)
    }
}
