//! A map at one inch to a square, cut into sheets that are laid edge to edge.

use glam::{IVec2, Vec2};

use super::{Book, INCH, MAX_PAGES, TEXT};
use crate::canvas::{Align, Canvas, Inset, Page, fitted};
use crate::export::plan::{self, INK, WHITE};
use crate::export::{ExportError, Options, Selection};
use crate::layout::Region;

/// The squares on one sheet. They fit A4 and Letter alike, with a margin that any printer leaves.
const TILE: IVec2 = IVec2::new(7, 10);
/// How far from a sheet's corner its alignment marks begin and end.
const MARK: [f32; 2] = [3.0, 18.0];
const MARK_WIDTH: f32 = 0.6;

impl Book {
    /// Adds the sheets of one level that are not empty, and then a guide to laying them out.
    pub(super) fn add_tiles(
        &mut self,
        selection: Selection,
        options: &Options,
    ) -> Result<(), ExportError> {
        let (level, region) = (selection.level(), plan::shown(selection.level()));
        let squares = selection.layout[0].squares_per_cell() as i32;
        let count = (IVec2::new(region.width(), region.height()) * squares + TILE - 1) / TILE;
        // A wall reaches into the square behind it, and a slanted one up to half a cell further.
        let reach = 1 + if level.is_square() { 0 } else { (squares + 1) / 2 };
        let has_floor = |place: &IVec2| {
            let corners = [place * TILE - reach, (place + 1) * TILE - 1 + reach];
            let [min, max] = corners.map(|square| {
                let cell = square.div_euclid(IVec2::splat(squares));
                region.min.offset(cell.x, cell.y)
            });
            level.floor_in(Region { min, max }).next().is_some()
        };
        let all = (0..count.y).flat_map(|y| (0..count.x).map(move |x| IVec2::new(x, y)));
        let places = Vec::from_iter(all.filter(has_floor));
        if self.pages.len() + places.len() > MAX_PAGES {
            return Err(ExportError::TooManyPages);
        }
        self.pictures.push(plan::bare(selection, INCH, options));
        let title = selection.title().unwrap_or_default();
        places.iter().try_for_each(|&place| self.add(self.tile(place, &places, &title)))?;
        self.add(self.guide(&places, &title))
    }

    fn tile(&self, place: IVec2, places: &[IVec2], title: &str) -> Page {
        let (mut canvas, size) = (Canvas::new(self.paper, WHITE), TILE.as_vec2() * INCH);
        // On a whole eighth of an inch, so that the grid falls evenly on a printer's dots.
        let corner = ((canvas.size() - size) / 2.0 / (INCH / 8.0)).round() * (INCH / 8.0);
        for outward in [IVec2::ONE, IVec2::NEG_ONE, IVec2::new(1, -1), IVec2::new(-1, 1)] {
            let (outward, middle) = (outward.as_vec2(), corner + size / 2.0);
            let mark = |way: Vec2| MARK.map(|far| middle + outward * (size / 2.0 + way * far));
            canvas.lines([Vec2::X, Vec2::Y].map(mark), MARK_WIDTH, INK);
        }
        for way in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
            if places.contains(&(place + way)) {
                let beyond = size / 2.0 + Vec2::new(1.6, 0.9) * TEXT;
                let at = corner + size / 2.0 + way.as_vec2() * beyond;
                canvas.text(&name(place + way), at, 0.8 * TEXT, Align::Center, INK);
            }
        }
        let heading = fitted(&format!("{}  {title}", name(place)), TEXT, size.x / 2.0 - 3.0 * TEXT);
        canvas.text(&heading, corner + Vec2::new(0.6, -0.9) * TEXT, TEXT, Align::Left, INK);
        let inset = Inset {
            picture: self.pictures.len() - 1,
            corner: corner - place.as_vec2() * size,
            scale: 1.0,
            window: [corner, size],
        };
        Page { canvas, inset: Some(inset) }
    }

    /// The whole map, small, with the outline and the name of each sheet.
    fn guide(&self, places: &[IVec2], title: &str) -> Page {
        let mut page = self.page_with_the_last_picture();
        let Some(Inset { corner, scale, window: [_, whole], .. }) = page.inset else { return page };
        let size = TILE.as_vec2() * INCH * scale;
        for &place in places {
            let min = corner + place.as_vec2() * size;
            let max = (min + size).min(corner + whole);
            let (right, left) = (max.with_y(min.y), min.with_y(max.y));
            let outline = [[min, right], [right, max], [max, left], [left, min]];
            page.canvas.lines(outline, MARK_WIDTH, INK);
            let letters = TEXT.min(size.x / 4.0);
            page.canvas.rect(min + MARK_WIDTH, Vec2::new(2.2, 1.4) * letters, WHITE);
            let at = min + Vec2::new(0.3, 0.8) * letters;
            page.canvas.text(&name(place), at, letters, Align::Left, INK);
        }
        let words = format!("Print at 100%, cut at the marks, and lay the sheets out so.  {title}");
        let words = fitted(words.trim(), TEXT, page.canvas.size().x - INCH);
        let at = Vec2::new(page.canvas.size().x / 2.0, corner.y - TEXT);
        page.canvas.text(&words, at, TEXT, Align::Center, INK);
        page
    }
}

/// The name of a sheet: a letter for its column and a number for its row, as in a spreadsheet.
fn name(place: IVec2) -> String {
    let letter = |number: i32| char::from(b'A' + (number % 26) as u8);
    let first = (place.x >= 26).then(|| letter(place.x / 26 - 1));
    format!("{}{}{}", String::from_iter(first), letter(place.x), place.y + 1)
}
