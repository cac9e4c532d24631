//! A PDF to print: the game master's maps and key, or the players' map across many sheets.

mod tiles;

use glam::{UVec2, Vec2};

use super::key::{self, Block};
use super::plan::{self, INK, Sheet, WHITE};
use super::{ExportError, Options, Paper, Selection};
use crate::canvas::{Align, Canvas, Inset, Page, pdf, wrapped};
use crate::kit::Kit;

pub(super) const MAX_PAGES: usize = 500;

// Lengths are in points.
const INCH: f32 = 72.0;
const MARGIN: f32 = 0.5 * INCH;
const TEXT_MARGIN: f32 = 0.75 * INCH;
const TEXT: f32 = 9.5;
/// The distance from one line to the next, as a multiple of the font size.
const LEADING: f32 = 1.4;

pub(super) fn write(
    selection: Selection,
    kit: Option<&Kit>,
    options: &Options,
) -> Result<Vec<u8>, ExportError> {
    let paper = match options.paper {
        Paper::A4 => UVec2::new(595, 842),
        Paper::Letter => UVec2::new(612, 792),
    };
    let mut book = Book { paper, pictures: Vec::new(), pages: Vec::new() };
    if options.player {
        selection.each().into_iter().try_for_each(|level| book.add_tiles(level, options))?;
    } else {
        // The key is laid out first, since that shows soonest if there are too many pages.
        book.add_key(&key::of(selection, kit))?;
        let key = std::mem::take(&mut book.pages);
        for level in selection.each() {
            book.add_map(plan::page(level, Sheet::print(options)))?;
        }
        key.into_iter().try_for_each(|page| book.add(page))?;
    }
    Ok(pdf(&book.pictures, &book.pages))
}

struct Book {
    paper: UVec2,
    pictures: Vec<Canvas>,
    pages: Vec<Page>,
}

impl Book {
    fn add(&mut self, page: Page) -> Result<(), ExportError> {
        self.pages.push(page);
        if self.pages.len() > MAX_PAGES { Err(ExportError::TooManyPages) } else { Ok(()) }
    }

    fn add_map(&mut self, map: Canvas) -> Result<(), ExportError> {
        self.pictures.push(map);
        self.add(self.page_with_the_last_picture())
    }

    /// A page with the last picture as large as fits, in landscape if that helps.
    fn page_with_the_last_picture(&self) -> Page {
        let picture = self.pictures.len() - 1;
        let size = self.pictures[picture].size();
        let paper =
            if size.x > size.y { UVec2::new(self.paper.y, self.paper.x) } else { self.paper };
        let scale = ((paper.as_vec2() - 2.0 * MARGIN) / size).min_element().min(1.0);
        let corner = (paper.as_vec2() - size * scale) / 2.0;
        let inset = Inset { picture, corner, scale, window: [corner, size * scale] };
        Page { canvas: Canvas::new(paper, WHITE), inset: Some(inset) }
    }

    fn add_key(&mut self, blocks: &[Block]) -> Result<(), ExportError> {
        let far = self.paper.as_vec2() - TEXT_MARGIN;
        let (mut canvas, mut y) = (Canvas::new(self.paper, WHITE), TEXT_MARGIN);
        for block in blocks {
            // The font size, the space above, and how many lines must follow on the same page.
            let (words, size, space, kept) = match block {
                Block::Title(words) => (words.clone(), 2.0 * TEXT, 0.0, 0.0),
                Block::Level(words) => (words.clone(), 1.6 * TEXT, 2.0 * TEXT, 5.0),
                Block::Entry(words) => (words.clone(), 1.25 * TEXT, 1.1 * TEXT, 2.0),
                Block::Prose(words) => (words.clone(), TEXT, 0.3 * TEXT, 0.0),
                Block::Fact(label, words) => (format!("{label}: {words}"), TEXT, 0.0, 0.0),
            };
            let is_fact = matches!(block, Block::Fact(..));
            let left = TEXT_MARGIN + if is_fact { 1.5 * TEXT } else { 0.0 };
            y += space;
            for (row, line) in wrapped(&words, size, far.x - left).iter().enumerate() {
                if y + (size + kept * TEXT) * LEADING > far.y {
                    let full = std::mem::replace(&mut canvas, Canvas::new(self.paper, WHITE));
                    self.add(Page { canvas: full, inset: None })?;
                    y = TEXT_MARGIN;
                }
                let at = Vec2::new(left, y + size * LEADING / 2.0);
                if is_fact && row == 0 {
                    canvas.disc(at - Vec2::X * TEXT, 0.14 * TEXT, INK);
                }
                canvas.text(line, at, size, Align::Left, INK);
                y += size * LEADING;
            }
            if matches!(block, Block::Title(_) | Block::Level(_)) {
                canvas.lines([[Vec2::new(left, y), Vec2::new(far.x, y)]], 0.6, INK);
                y += 0.5 * TEXT;
            }
        }
        self.add(Page { canvas, inset: None })
    }
}
