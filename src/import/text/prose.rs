//! Tells writing from drawing. Walls and floor repeat a few symbols, and words do not.

use std::collections::BTreeSet;

use super::Legend;
use crate::import::error::{Fault, malformed};

/// So many lines are enough to tell by.
const MOST_LINES: usize = 2000;
/// Writing has at least this many different letters. Fewer could be a map's kinds of wall.
const FEWEST_LETTERS: usize = 10;
/// A word has at least this many different letters.
const FEWEST_IN_A_WORD: usize = 3;
/// The least share of writing that is in words, in percent of its characters. Spaces aside, a map's
/// labels are less than this.
const IN_WORDS: usize = 30;

/// Whether `lines` are prose, source code or the like. What `legend` names is no letter.
pub(super) fn is_writing(lines: &[&str], legend: &Legend) -> bool {
    let (mut letters, mut in_words, mut all) = (BTreeSet::new(), 0, 0);
    for line in lines.iter().take(MOST_LINES) {
        all += line.chars().filter(|it| !it.is_whitespace()).count();
        for run in line.split(|it: char| !it.is_alphabetic() || legend.names(it)) {
            let run = Vec::from_iter(run.chars());
            if is_word(&run) {
                in_words += run.len();
                letters.extend(run.into_iter().flat_map(char::to_lowercase));
            }
        }
    }
    letters.len() >= FEWEST_LETTERS && in_words * 100 >= all * IN_WORDS
}

/// No word has one letter three times running.
fn is_word(letters: &[char]) -> bool {
    letters.len() >= FEWEST_IN_A_WORD
        && letters.chunk_by(|a, b| a == b).all(|run| run.len() < 3)
        && BTreeSet::from_iter(letters).len() >= FEWEST_IN_A_WORD
}

pub(super) fn no_map() -> Fault {
    malformed!(
        "this is not a map: it reads as words, and no walls are drawn round any floor. A text map \
         has `#` for rock and `.` for floor, or else needs a --legend"
    )
}
