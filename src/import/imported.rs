//! What reading a map gives.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::stack::Frame;
use crate::layout::{Layout, Level};

/// Past this many, a map's problems are only counted.
const MOST_PROBLEMS: usize = 8;

/// A map that has been read.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Imported {
    /// The dungeon.
    pub layout: Layout,
    /// What its user should know: floor that cannot be reached, things that are not shown.
    pub warnings: Vec<String>,
    /// Every file that was read from disk: the map, then its tilesets and templates.
    pub files: Vec<PathBuf>,
    /// Whether the map is one saved layout that was read whole, so that saving the layout over it
    /// loses nothing.
    pub can_save_over: bool,
    /// Whether the author said where it ends, so that the boss room is no guess.
    pub(super) has_marked_end: bool,
    /// Its number, if Undercroft wrote it as one level of several.
    pub(super) level_number: Option<usize>,
    /// The part of its author's drawing that it shows, if the file says.
    pub(super) frame: Option<Frame>,
}

impl From<Layout> for Imported {
    fn from(layout: Layout) -> Self {
        let (warnings, files) = Default::default();
        Self {
            layout,
            warnings,
            files,
            can_save_over: false,
            has_marked_end: false,
            level_number: None,
            frame: None,
        }
    }
}

impl Imported {
    /// With a warning for each of its problems.
    pub(super) fn audited(mut self) -> Self {
        self.unlock_without_keys();
        let problems = self.layout.problems();
        self.warnings.extend(problems.iter().take(MOST_PROBLEMS).map(|(level, problem)| {
            match self.layout.count() {
                1 => problem.to_string(),
                _ => format!("on level {level}, {problem}"),
            }
        }));
        if problems.len() > MOST_PROBLEMS {
            self.warnings.push(format!("and {} more problems", problems.len() - MOST_PROBLEMS));
        }
        self
    }

    /// A level may have been opened without the one that holds its keys.
    fn unlock_without_keys(&mut self) {
        let held = BTreeSet::from_iter(self.layout.iter().flat_map(Level::keys).map(|key| key.id));
        let needed = self.layout.iter().flat_map(Level::gates).filter_map(|gate| gate.key);
        for id in BTreeSet::from_iter(needed.filter(|id| !held.contains(id))) {
            self.warnings.push(format!(
                "key {} lies on a level that was not opened, so its gates need no key",
                id.label()
            ));
            for level in 0..self.layout.count() {
                let gates = self.layout.level_mut(level).gates.iter_mut();
                gates.for_each(|gate| _ = gate.key.take_if(|own| *own == id));
            }
        }
    }
}
