//! A map as a grid of symbols whose meanings are not yet known.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Legend;
use crate::import::error::{Fault, malformed};
use crate::import::parsed::numbered;
use crate::layout::{Cell, Grid, SizeError};

/// The symbol of a space, and of a spreadsheet's empty field.
pub(super) const BLANK: usize = 0;
/// Pads a short row.
const NOTHING: u16 = u16::MAX;
const MAX_SYMBOLS: usize = 4096;

pub(super) struct Drawing {
    /// The distinct symbols. Each is a character, or a spreadsheet's field.
    pub symbols: Vec<String>,
    /// How many cells have each symbol.
    pub counts: Vec<usize>,
    /// Indices into `symbols`.
    pub cells: Grid<u16>,
    /// The lines of the file that it covers, counted from 0.
    pub lines: Range<usize>,
    index: BTreeMap<String, u16>,
}

impl Drawing {
    pub fn new(width: usize, height: usize, lines: Range<usize>) -> Result<Self, Fault> {
        if height == 0 {
            return Err(Fault::NoFloor);
        }
        SizeError::check(width as u64, height as u64)?;
        Ok(Self {
            symbols: vec![" ".to_owned()],
            counts: vec![0],
            cells: Grid::new(width as u32, height as u32, NOTHING),
            lines,
            index: [(" ".to_owned(), BLANK as u16)].into(),
        })
    }

    /// Reads one character per cell. Trailing white space is dropped, unless `legend` names it.
    pub fn of_lines(rows: &[&str], first_line: usize, legend: &Legend) -> Result<Self, Fault> {
        let is_padding = |c: char| c.is_whitespace() && !legend.names(c);
        // Skip the variation selector that may follow an emoji.
        let characters =
            |y: usize| rows[y].trim_end_matches(is_padding).chars().filter(|&c| c != '\u{fe0f}');
        let width = (0..rows.len()).map(|y| characters(y).count()).max().unwrap_or(0);
        let mut drawing = Self::new(width, rows.len(), first_line..first_line + rows.len())?;
        for (cell, character) in numbered((0..rows.len()).map(characters)) {
            // Text pasted from a web page has no-break spaces.
            let is_space = is_padding(character) && character != '\t';
            drawing.set(cell, if is_space { ' ' } else { character }.encode_utf8(&mut [0; 4]))?;
        }
        Ok(drawing)
    }

    pub fn set(&mut self, cell: Cell, symbol: &str) -> Result<(), Fault> {
        let known = self.index.get(symbol).copied();
        let number = known.unwrap_or(self.symbols.len() as u16);
        if known.is_none() {
            if self.symbols.len() == MAX_SYMBOLS {
                return Err(malformed!("this is not a map: it has over {MAX_SYMBOLS} symbols"));
            }
            self.index.insert(symbol.to_owned(), number);
            self.symbols.push(symbol.to_owned());
            self.counts.push(0);
        }
        self.counts[usize::from(number)] += 1;
        self.cells[cell] = number;
        Ok(())
    }

    pub fn at(&self, cell: Cell) -> Option<usize> {
        self.cells.get(cell).filter(|&symbol| symbol != NOTHING).map(usize::from)
    }

    /// The text at `cell`. Off the drawing it is a space.
    pub fn text_at(&self, cell: Cell) -> &str {
        &self.symbols[self.at(cell).unwrap_or(BLANK)]
    }

    pub fn find(&self, text: &str) -> Option<usize> {
        self.index.get(text).map(|&symbol| symbol.into())
    }

    /// Each cell that has a symbol, in reading order.
    pub fn each(&self) -> impl Iterator<Item = (Cell, usize)> {
        self.cells.region().cells().filter_map(|cell| Some((cell, self.at(cell)?)))
    }

    /// The symbols that some cell has.
    pub fn used(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.symbols.len()).filter(|&symbol| self.counts[symbol] > 0)
    }
}
