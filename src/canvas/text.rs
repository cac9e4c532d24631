//! Shapes text in any script, and breaks it into lines.

use std::ops::Range;
use std::sync::Arc;

use cosmic_text::{Align, AttrsList, LayoutGlyph, LayoutLine, Wrap};
use glam::Vec2;

use super::fonts::{Font, Shaped, Style};

/// No line has room for more letters than this, so the rest need not be measured.
const LONGEST_LINE: usize = 1000;

#[derive(Clone)]
pub(super) struct Glyph {
    pub font: Arc<Font>,
    /// It is 0 if no font has the letter.
    pub id: u16,
    /// From the start of the line's baseline.
    pub at: Vec2,
    /// The bytes of the line's words that it stands for.
    pub letters: Range<usize>,
}

/// One line of text, ready to be drawn.
#[derive(Clone, Default)]
pub(crate) struct Line {
    pub(super) words: String,
    pub(super) glyphs: Vec<Glyph>,
    pub width: f32,
    pub size: f32,
}

impl Line {
    pub fn new(words: &str, style: Style, size: f32) -> Self {
        let lines = Words::new([(style, &*printable(words))]).lines(size, f32::MAX);
        lines.into_iter().next().unwrap_or(Self { size, ..Self::default() })
    }

    /// The same, cut short with an ellipsis if it is wider than `width`.
    pub fn fitted(words: &str, style: Style, size: f32, width: f32) -> Self {
        Self::new(&shortened(words, style, size, width), style, size)
    }

    fn of(paragraph: &str, shaped: &Shaped, mut line: LayoutLine, size: f32) -> Self {
        let is_blank = |glyph: &LayoutGlyph| paragraph[glyph.start..glyph.end].trim().is_empty();
        let inked = || line.glyphs.iter().filter(|glyph| !is_blank(glyph));
        let start = inked().map(|glyph| glyph.start).min().unwrap_or(0);
        let end = inked().map(|glyph| glyph.end).max().unwrap_or(0);
        let left = inked().map(|glyph| glyph.x).reduce(f32::min).unwrap_or(0.0);
        let right = inked().map(|glyph| glyph.x + glyph.w).reduce(f32::max).unwrap_or(0.0);
        line.glyphs.retain(|glyph| start <= glyph.start && glyph.end <= end);
        line.glyphs.sort_by(|a, b| a.x.total_cmp(&b.x));
        let placed = |glyph: &LayoutGlyph| {
            let offset = Vec2::new(glyph.x_offset, -glyph.y_offset) * size;
            Some(Glyph {
                font: shaped.fonts.get(&glyph.font_id)?.clone(),
                id: glyph.glyph_id,
                at: Vec2::new(glyph.x - left, glyph.y) + offset,
                letters: glyph.start - start..glyph.end - start,
            })
        };
        let glyphs = line.glyphs.iter().filter_map(placed).collect();
        Self { words: paragraph[start..end].into(), glyphs, width: right - left, size }
    }
}

/// Paragraphs in several styles. They are shaped once, and can then be set at any size and width.
pub(crate) struct Words(Vec<(String, Shaped)>);

impl Words {
    /// Joins `parts` end to end. Each line break in them begins a paragraph.
    pub fn new<'a>(parts: impl IntoIterator<Item = (Style, &'a str)>) -> Self {
        let blank = || (String::new(), AttrsList::new(&Style::Regular.attributes()));
        let (mut paragraphs, mut last) = (Vec::new(), blank());
        for (style, words) in parts {
            for (nth, piece) in words.split('\n').enumerate() {
                if nth > 0 {
                    paragraphs.push(std::mem::replace(&mut last, blank()));
                }
                let start = last.0.len();
                last.0 += &printable(piece);
                last.1.add_span(start..last.0.len(), &style.attributes());
            }
        }
        let written =
            paragraphs.into_iter().chain([last]).filter(|(words, _)| !words.trim().is_empty());
        let shaped = |(words, styles): (String, AttrsList)| {
            let shaped = Shaped::new(&words, &styles);
            (words, shaped)
        };
        Self(written.map(shaped).collect())
    }

    /// Its lines at this text size. A word that is longer than `width` is broken anywhere.
    pub fn lines(&self, size: f32, width: f32) -> Vec<Line> {
        let width = Some(width).filter(|&width| width < f32::MAX);
        let of_paragraph = |(words, shaped): &(String, Shaped)| {
            let lines = shaped.line.layout(size, width, Wrap::WordOrGlyph, Some(Align::Left), None);
            Vec::from_iter(lines.into_iter().map(|line| Line::of(words, shaped, line, size)))
        };
        self.0.iter().flat_map(of_paragraph).filter(|line| !line.glyphs.is_empty()).collect()
    }
}

/// The letters of `words` that no font has.
pub(crate) fn missing_letters(words: &str) -> Vec<char> {
    let mut letters = Vec::new();
    if !words.is_ascii() {
        for (words, shaped) in Words::new([(Style::Regular, words)]).0 {
            letters
                .extend(shaped.missing().flat_map(|glyph| words[glyph.start..glyph.end].chars()));
        }
    }
    // These only join or vary the letters beside them.
    letters.retain(|letter| !matches!(letter, '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}'));
    letters
}

/// `words` on one line, without the characters that XML forbids.
pub(crate) fn printable(words: &str) -> String {
    let is_odd = |letter| matches!(letter, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}');
    words.replace(|letter: char| letter.is_control() || is_odd(letter), " ")
}

/// `words`, cut short with an ellipsis if they are wider than `width` at this text size.
pub(crate) fn fitted(words: &str, size: f32, width: f32) -> String {
    shortened(words, Style::Regular, size, width)
}

fn shortened(words: &str, style: Style, size: f32, width: f32) -> String {
    let fits = |words: &str| Line::new(words, style, size).width <= width;
    let ends = Vec::from_iter(words.char_indices().map(|(at, _)| at).take(LONGEST_LINE));
    if ends.len() < LONGEST_LINE && fits(words) {
        return words.to_owned();
    }
    let cut = |end: usize| format!("{}…", words[..end].trim_end());
    let count = ends.partition_point(|&end| fits(&cut(end)));
    cut(count.checked_sub(1).map_or(0, |last| ends[last]))
}
