//! Sets the game master's key in two columns. Lengths are in points.

use glam::UVec2;

use super::MAX_PAGES;
use crate::canvas::{Canvas, Line, Style, Words};
use crate::export::ExportError;
use crate::export::key::Block as Part;
use crate::export::page::flow::{Block, Column, pour};
use crate::export::plan::WHITE;

const MARGIN: f32 = 48.0;
const GUTTER: f32 = 20.0;
const COLUMNS: usize = 2;
const TEXT: f32 = 9.5;
/// No page holds more parts than this, so a key with too many is refused before it is set.
const MAX_PARTS_TO_A_PAGE: usize = 120;

pub(super) fn pages(parts: &[Part], paper: UVec2) -> Result<Vec<Canvas>, ExportError> {
    if parts.len() > MAX_PAGES * MAX_PARTS_TO_A_PAGE {
        return Err(ExportError::TooManyPages);
    }
    let far = paper.as_vec2() - MARGIN;
    let pitch = (far.x - MARGIN + GUTTER) / COLUMNS as f32;
    let blocks = Vec::from_iter(parts.iter().map(|part| block(part, pitch - GUTTER)));
    let column =
        |nth| Column { left: MARGIN + (nth % COLUMNS) as f32 * pitch, top: MARGIN, bottom: far.y };
    let rows =
        pour(&blocks, (0..MAX_PAGES * COLUMNS).map(column)).ok_or(ExportError::TooManyPages)?;
    let pages = rows.chunk_by(|a, b| a.column / COLUMNS == b.column / COLUMNS).map(|rows| {
        let mut canvas = Canvas::new(paper, WHITE);
        rows.iter().for_each(|row| row.draw(&mut canvas, &blocks));
        canvas
    });
    Ok(pages.collect())
}

fn block(part: &Part, width: f32) -> Block {
    // The size of its text, its indent, and the space above it and kept below it, as multiples of `TEXT`.
    let (words, measures) = match part {
        Part::Title(words) => (Words::new([(Style::Title, &**words)]), [2.0, 0.0, 0.0, 0.0]),
        Part::Level(words) => (Words::new([(Style::Title, &**words)]), [1.5, 0.0, 1.8, 6.0]),
        Part::Entry(_, name) => (Words::new([(Style::Bold, &**name)]), [1.15, 2.2, 0.9, 2.5]),
        Part::Story(words) => (Words::new([(Style::Italic, &**words)]), [1.05, 0.0, 0.4, 0.0]),
        Part::Note(words) => (Words::new([(Style::Regular, &**words)]), [1.0, 2.2, 0.15, 0.0]),
        Part::Fact(label, words) => {
            let parts = [(Style::Italic, &**label), (Style::Italic, ": "), (Style::Regular, words)];
            (Words::new(parts), [0.95, 2.2, 0.12, 0.0])
        }
    };
    let [size, indent, space_above, space_kept] = measures.map(|times| times * TEXT);
    let label = match part {
        Part::Entry(Some(number), _) => Some(Line::new(&number.to_string(), Style::Bold, size)),
        _ => None,
    };
    Block { label, lines: words.lines(size, width - indent), indent, space_above, space_kept }
}
