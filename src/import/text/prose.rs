//! Tells prose from a map. Walls and floor repeat a few symbols, and words do not.

use std::collections::BTreeSet;

use super::Legend;
use crate::import::error::{Fault, malformed};

/// Only this many lines are examined.
const MAX_LINES: usize = 2000;
/// Prose has at least this many different letters. Fewer could be a map's kinds of wall.
const MIN_LETTERS: usize = 10;
/// A word has at least this many different letters.
const MIN_WORD_LETTERS: usize = 3;
/// In prose, at least this percentage of the non-space characters is in words. A map's labels stay
/// below it.
const MIN_PERCENT_IN_WORDS: usize = 30;

/// Whether `lines` are prose or source code. Characters in `legend` do not count as letters.
pub(super) fn is_writing(lines: &[&str], legend: &Legend) -> bool {
    let (mut letters, mut in_words, mut all) = (BTreeSet::new(), 0, 0);
    for line in lines.iter().take(MAX_LINES) {
        all += line.chars().filter(|c| !c.is_whitespace()).count();
        for run in line.split(|c: char| !c.is_alphabetic() || legend.names(c)) {
            let run = Vec::from_iter(run.chars());
            if is_word(&run) {
                in_words += run.len();
                letters.extend(run.into_iter().flat_map(char::to_lowercase));
            }
        }
    }
    letters.len() >= MIN_LETTERS && in_words * 100 >= all * MIN_PERCENT_IN_WORDS
}

/// No word has the same letter three times in a row.
fn is_word(letters: &[char]) -> bool {
    letters.len() >= MIN_WORD_LETTERS
        && letters.chunk_by(|a, b| a == b).all(|run| run.len() < 3)
        && BTreeSet::from_iter(letters).len() >= MIN_WORD_LETTERS
}

pub(super) fn no_map() -> Fault {
    malformed!(
        "this is not a map: it reads as words, and no walls are drawn round any floor. A text map \
         has `#` for rock and `.` for floor, or else needs a --legend"
    )
}
