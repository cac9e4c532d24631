//! The result of importing a map: its layout and its warnings.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::stack::Frame;
use crate::layout::{Layout, Level};

/// Further problems are counted, not listed.
const MAX_PROBLEMS: usize = 8;

/// A map that has been read.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Imported {
    /// The dungeon.
    pub layout: Layout,
    /// Warnings for the user, such as floor that cannot be reached, or things that are not shown.
    pub warnings: Vec<String>,
    /// Every file that was read from disk: the map, then its tilesets and templates.
    pub files: Vec<PathBuf>,
    /// Whether the map is one saved layout that was read whole, so that saving the layout over it
    /// loses nothing.
    pub can_save_over: bool,
    /// Whether the file marks its boss room, which is otherwise a guess.
    pub(super) has_marked_end: bool,
    /// The level's index, if Undercroft exported it as one of several.
    pub(super) level_number: Option<usize>,
    /// The part of the author's drawing that the file shows, if it says.
    pub(super) frame: Option<Frame>,
}

impl From<Layout> for Imported {
    fn from(layout: Layout) -> Self {
        Self {
            layout,
            warnings: Vec::new(),
            files: Vec::new(),
            can_save_over: false,
            has_marked_end: false,
            level_number: None,
            frame: None,
        }
    }
}

impl Imported {
    /// Adds a warning for each problem in the layout.
    pub(super) fn validated(mut self) -> Self {
        self.unlock_without_keys();
        let problems = self.layout.problems();
        self.warnings.extend(problems.iter().take(MAX_PROBLEMS).map(|(level, problem)| {
            match self.layout.count() {
                1 => problem.to_string(),
                _ => format!("on level {level}, {problem}"),
            }
        }));
        if problems.len() > MAX_PROBLEMS {
            self.warnings.push(format!("and {} more problems", problems.len() - MAX_PROBLEMS));
        }
        self
    }

    /// Removes the locks whose keys are missing, as when only some levels of a dungeon are opened.
    fn unlock_without_keys(&mut self) {
        let held = BTreeSet::from_iter(self.layout.iter().flat_map(Level::keys).map(|key| key.id));
        let needed = self.layout.iter().flat_map(Level::gates).filter_map(|gate| gate.key);
        for id in BTreeSet::from_iter(needed.filter(|id| !held.contains(id))) {
            self.warnings.push(format!(
                "key {} lies on a level that was not opened, so its gates need no key",
                id.label()
            ));
            for level in 0..self.layout.count() {
                for gate in self.layout.level_mut(level).gates.iter_mut() {
                    gate.key.take_if(|key| *key == id);
                }
            }
        }
    }
}
