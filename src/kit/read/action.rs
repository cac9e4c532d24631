//! Tells from an animation's name whether it opens a door or closes it.

use crate::kit::names::Words;

/// What an animation does. Earlier variants are better evidence of opening.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Action {
    Open,
    Close,
    OpenAndClose,
    Other,
}

impl Action {
    pub fn named(name: &str) -> Self {
        let words = Words::of(name);
        match (words.any("open opening raise"), words.any("close closing shut lower")) {
            (true, false) => Self::Open,
            (false, true) => Self::Close,
            (true, true) => Self::OpenAndClose,
            (false, false) => Self::Other,
        }
    }
}
