//! Measures, truncates and wraps text in a monospaced font.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef};
use unicode_linebreak::{BreakClass, BreakOpportunity, break_property, linebreaks};

/// How wide each column is, as a fraction of the text's size.
pub(crate) const CHARACTER_WIDTH: f32 = 0.602;

pub(super) const FONT_FILE: &[u8] = epaint_default_fonts::HACK_REGULAR;

pub(super) fn font() -> &'static FontRef<'static> {
    static FONT: LazyLock<FontRef> =
        LazyLock::new(|| FontRef::try_from_slice(FONT_FILE).expect("it is a font"));
    &FONT
}

/// Whether the font can draw `character` in a PNG or a PDF. If not, it appears as a box.
pub(crate) fn has_glyph(character: char) -> bool {
    character.is_control() || font().glyph_id(character).0 != 0
}

/// Chinese, Japanese and Korean characters and emoji take two columns.
pub(super) fn columns_of(character: char) -> usize {
    use BreakClass::{
        ConditionalJapaneseStarter, EmojiBase, HangulLvSyllable, HangulLvtSyllable, Ideographic,
    };
    match break_property(character.into()) {
        Ideographic
        | ConditionalJapaneseStarter
        | HangulLvSyllable
        | HangulLvtSyllable
        | EmojiBase => 2,
        // CJK punctuation and full-width forms.
        _ if matches!(character, '\u{3000}'..='\u{30ff}' | '\u{ff01}'..='\u{ff60}') => 2,
        _ => 1,
    }
}

pub(crate) fn columns(words: &str) -> usize {
    words.chars().map(columns_of).sum()
}

/// `words` on one line, without the characters that XML forbids.
pub(crate) fn printable(words: &str) -> String {
    words.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}

/// `words`, cut short with an ellipsis if they are wider than `width` at this text size.
pub(crate) fn fitted(words: &str, size: f32, width: f32) -> String {
    let max_columns = (width / (size * CHARACTER_WIDTH)) as usize;
    if columns(words) <= max_columns {
        return words.to_owned();
    }
    let mut used = 1;
    let fits = |&character: &char| {
        used += columns_of(character);
        used <= max_columns
    };
    words.chars().take_while(fits).chain(['…']).collect()
}

/// Wraps `words` to `width` at this text size, keeping line breaks. Returns at least one line.
pub(crate) fn wrapped(words: &str, size: f32, width: f32) -> Vec<String> {
    let max_columns = (width / (size * CHARACTER_WIDTH)) as usize;
    let (mut lines, mut line) = (Vec::new(), String::new());
    let (mut start, mut used) = (0, 0);
    let words = words.trim();
    for (end, opportunity) in linebreaks(words) {
        let word = &words[start..end];
        let mut must_break = used + columns(word.trim_end()) > max_columns;
        for character in word.chars() {
            // A word that is longer than a line is broken anywhere.
            must_break |= used + columns_of(character) > max_columns && !character.is_whitespace();
            if std::mem::take(&mut must_break) && used > 0 {
                lines.push(std::mem::take(&mut line));
                used = 0;
            }
            line.push(character);
            used += columns_of(character);
        }
        if opportunity == BreakOpportunity::Mandatory && end < words.len() {
            lines.push(std::mem::take(&mut line));
            used = 0;
        }
        start = end;
    }
    lines.push(line);
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}
