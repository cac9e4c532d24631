//! The levels that go into one file.

use crate::layout::{Layout, Level};

/// One level of a layout, or all of them.
#[derive(Clone, Copy)]
pub(super) struct Selection<'a> {
    pub layout: &'a Layout,
    /// The one level that is selected, if the layout has several.
    pub only: Option<usize>,
}

impl<'a> Selection<'a> {
    pub fn all(layout: &'a Layout) -> Self {
        Self { layout, only: None }
    }

    pub fn one(layout: &'a Layout, level: usize) -> Self {
        Self { layout, only: (layout.count() > 1).then_some(level) }
    }

    /// A selection of each of its levels.
    pub fn each(self) -> Vec<Self> {
        let levels = self.only.map_or(0..self.layout.count(), |only| only..only + 1);
        levels.map(|level| Self::one(self.layout, level)).collect()
    }

    /// Its levels, each with its number if the layout has several.
    pub fn levels(self) -> Vec<(Option<usize>, &'a Level)> {
        self.each().into_iter().map(|one| (one.only, one.level())).collect()
    }

    /// Its first level.
    pub fn level(self) -> &'a Level {
        &self.layout[self.only.unwrap_or(0)]
    }

    /// The number of its first level, if the layout has several.
    pub fn level_number(self) -> Option<usize> {
        (self.layout.count() > 1).then_some(self.only.unwrap_or(0))
    }

    /// Its title, with the number of its first level if the layout has several.
    pub fn title(self) -> Option<String> {
        match (self.level().title().or(self.layout[0].title()), self.level_number()) {
            (Some(title), Some(number)) => Some(format!("Level {number}: {title}")),
            (None, Some(number)) => Some(format!("Level {number}")),
            (title, None) => title.map(str::to_owned),
        }
    }

    /// The selected levels, as a layout of their own.
    pub fn to_layout(self) -> Layout {
        self.only.and_then(|only| self.layout.alone(only).ok()).unwrap_or(self.layout.clone())
    }
}
