//! Finds a map among the titles, comments and other maps of a text file.

use std::collections::BTreeSet;
use std::ops::Range;

use super::conventions::is_line_art;
use crate::import::error::{Fault, malformed};
use crate::layout::{MAX_SIDE, SizeError};

/// A file may hold a collection of maps, but a file with more lines than this is not one.
const MAX_LINES: usize = 16 * MAX_SIDE as usize;
/// A file with more bytes than this can only be a single map, so it has a lower limit on lines.
const LARGE: usize = 4 << 20;
const MAX_LINES_IF_LARGE: usize = MAX_SIDE as usize + 64;
/// In bytes: enough for a spreadsheet's longest row.
const MAX_LINE_BYTES: usize = 16 * MAX_SIDE as usize;
/// Fewer rows than this cannot enclose any floor.
pub(super) const MIN_ROWS: usize = 3;

/// The lines of `text`, without the blank ones at its end.
pub(super) fn of(text: &str) -> Result<Vec<&str>, Fault> {
    let limit = if text.len() > LARGE { MAX_LINES_IF_LARGE } else { MAX_LINES };
    let mut lines: Vec<_> = text.lines().take(limit + 1).collect();
    if lines.len() > limit {
        return Err(malformed!(
            "it has over {limit} lines, but each side must be from 1 to {MAX_SIDE} cells"
        ));
    }
    while lines.pop_if(|line| line.trim().is_empty()).is_some() {}
    if let Some(line) = lines.iter().map(|line| line.trim_end()).find(|l| l.len() > MAX_LINE_BYTES)
    {
        SizeError::check(line.chars().count() as u64, lines.len() as u64)?;
    }
    Ok(lines)
}

/// Refuses a drawing whose middle line is too long.
pub(super) fn check_width(lines: &[&str]) -> Result<(), SizeError> {
    let width = lines.get(lines.len() / 2).map_or(0, |line| line.trim_end().chars().count());
    if width > MAX_SIDE as usize {
        SizeError::check(width as u64, lines.len() as u64)
    } else {
        Ok(())
    }
}

/// The rows of one map.
pub(super) struct Block<'a> {
    pub rows: Vec<&'a str>,
    /// Counted from 0.
    pub first_line: usize,
    pub context: Context,
}

/// The kind of text that a map was found in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Context {
    /// A vault (level fragment) from Dungeon Crawl Stone Soup, which has its own symbols.
    Vault,
    /// Another game's level file, which marks these lines as its map.
    LevelFile,
    Other,
}

/// The first map in `lines`, if one stands out from the prose.
pub(super) fn map_among<'a>(
    lines: &[&'a str],
    is_known: impl Fn(char) -> bool,
) -> Option<Block<'a>> {
    let rows: Vec<_> = lines.iter().map(|line| unquoted(line)).collect();
    let marked = between_marks(lines);
    let context = match &marked {
        Some(_) if lines.iter().any(|line| line.starts_with("NAME:")) => Context::Vault,
        Some(range) if !lines[range.start - 1].contains("```") => Context::LevelFile,
        _ => Context::Other,
    };
    let range = marked.or_else(|| between_prose(&rows, is_known))?;
    let blank = rows[range.clone()].iter().take_while(|row| row.trim().is_empty()).count();
    let first_line = range.start + blank;
    Some(Block { rows: rows[first_line..range.end].to_vec(), first_line, context })
}

/// Strips the quotation marks and comma from a row that was copied from source code.
fn unquoted(line: &str) -> &str {
    let literal = line.trim().trim_end_matches(',');
    let inside =
        |quote| literal.strip_prefix(quote)?.strip_suffix(quote).filter(|row| !row.contains(quote));
    inside('"').or(inside('\'')).unwrap_or(line)
}

/// The lines that a NetHack or Crawl level file, or Markdown, marks as a map.
fn between_marks(lines: &[&str]) -> Option<Range<usize>> {
    let closing_mark = |line: &str| match line.trim() {
        "MAP" => Some("ENDMAP"),
        line if line.contains("map") && line.ends_with("[[") => Some("]]"),
        line => line.strip_prefix("```")?.chars().all(char::is_alphanumeric).then_some("```"),
    };
    let (start, mark) =
        (1..).zip(lines).find_map(|(next, line)| Some((next, closing_mark(line)?)))?;
    Some(start..start + lines[start..].iter().position(|line| line.trim().starts_with(mark))?)
}

/// The first large run of lines with no prose in it.
fn between_prose(lines: &[&str], is_known: impl Fn(char) -> bool) -> Option<Range<usize>> {
    // Wall and floor symbols repeat in runs, and the letters of words do not.
    let mut in_runs = BTreeSet::new();
    for line in lines {
        let characters: Vec<_> = line.chars().collect();
        let runs = characters.chunk_by(|a, b| a == b).filter(|run| run.len() >= 3);
        in_runs.extend(runs.map(|run| run[0]));
    }
    let is_drawn =
        |c: char| in_runs.contains(&c) || is_known(c) || "|-".contains(c) || is_line_art(c);
    let width = |at: usize| lines.get(at).map(|line| line.trim_end().chars().count());
    let is_prose: Vec<_> = (0..lines.len())
        .map(|at| {
            let is_in_line = [at.wrapping_sub(1), at + 1].map(width) == [width(at); 2];
            let is_header = is_size(lines[at])
                && width(at) < width(at + 1)
                && width(at.wrapping_sub(1)) != width(at + 1);
            is_header || (reads_as_words(lines[at].trim(), is_drawn) && !is_in_line)
        })
        .collect();
    if !is_prose.contains(&true) {
        return Some(0..lines.len());
    }
    let runs = runs_of(lines.len(), |at| !is_prose[at] && !lines[at].trim().is_empty());
    let runs: Vec<_> = runs.into_iter().filter(|run| run.len() >= MIN_ROWS).collect();
    let size = |run: &Range<usize>| run.clone().filter_map(width).sum::<usize>();
    let largest = runs.iter().map(size).max()?;
    // A collection's first map may be small, but a heading's ornament is smaller still.
    runs.into_iter().find(|run| size(run) * 30 >= largest)
}

fn reads_as_words(line: &str, is_drawn: impl Fn(char) -> bool + Copy) -> bool {
    let is_comment = line.starts_with(';') || line.starts_with("// ");
    let ends_array = matches!(line.trim_end_matches([',', ';']), "]" | "}" | ")");
    let mut words = line.split(|c: char| !c.is_alphanumeric());
    let has_word = words.any(|word| word.chars().filter(|&c| !is_drawn(c)).count() >= 3);
    let is_walled = line.starts_with(is_drawn) && line.ends_with(is_drawn);
    let marks = line.chars().filter(|c| !c.is_whitespace());
    let is_sparse = marks.clone().filter(|&c| is_drawn(c)).count() * 2 < marks.count();
    let is_spaced = line.contains(' ');
    is_comment
        || ends_array
        || (is_sparse && line.contains(char::is_alphanumeric) && !is_walled)
        || (has_word && is_spaced && (is_sparse || !is_walled))
}

/// Whether `line` is a width and height, as many level files begin with.
fn is_size(line: &str) -> bool {
    let mut numbers = line.split([' ', '\t', ',', 'x']).filter(|field| !field.is_empty());
    let is_side = |field: &str| field.parse().is_ok_and(|side: u32| side <= MAX_SIDE);
    (1..=3).contains(&numbers.clone().count()) && numbers.all(is_side)
}

/// The ranges of consecutive indices below `count` that pass `test`.
pub(super) fn runs_of(count: usize, mut test: impl FnMut(usize) -> bool) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for at in (0..count).filter(|&at| test(at)) {
        match runs.last_mut() {
            Some(run) if run.end == at => run.end += 1,
            _ => runs.push(at..at + 1),
        }
    }
    runs
}
