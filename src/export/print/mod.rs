//! A PDF to print: a page for each level, and after those the long key or the map to scale.

mod cuts;
mod long_key;
mod sheets;

use super::numbers::Numbers;
use super::page::{Medium, Page};
use super::plan::black_and_white;
use super::{ExportError, Job, Pages, Selection, key};
use crate::canvas::Canvas;

pub(super) const MAX_PAGES: usize = 500;

/// The pages that the options ask for.
pub(super) fn pages(selection: Selection, job: Job) -> Result<Vec<Canvas>, ExportError> {
    let (options, numbers) = (job.options, Numbers::of(selection.layout));
    if options.player && options.pages == Pages::Key {
        return Err(ExportError::KeyForPlayers);
    }
    let (mut maps, mut rest, mut needs_key) = (Vec::new(), Vec::new(), options.pages == Pages::Key);
    for level in selection.each() {
        if options.pages == Pages::Sheets || options.pages == Pages::Usual && options.player {
            rest.extend(sheets::of(level, job, MAX_PAGES.saturating_sub(rest.len()))?);
        }
        if options.pages != Pages::Sheets {
            let page = Page::of(level, &numbers, job, Medium::Paper);
            needs_key |= page.lacks_notes && options.pages == Pages::Usual;
            maps.push(page.canvas);
        }
    }
    if needs_key {
        rest.extend(long_key::pages(&key::of(selection, &numbers, job), options.paper.size())?);
    }
    if options.black_and_white {
        rest.iter_mut().for_each(|page| page.recolor(black_and_white));
    }
    maps.append(&mut rest);
    if maps.len() > MAX_PAGES { Err(ExportError::TooManyPages) } else { Ok(maps) }
}
