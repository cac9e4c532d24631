//! Heuristics that infer a symbol's meaning from where it appears in a text map.

use super::conventions::{CRAWL_WALLS, is_floor_symbol, is_line_art};
use super::drawing::{BLANK, Drawing};
use super::legend::Meaning;
use crate::import::parts::{Outline, cells_where};
use crate::layout::{Cell, Grid};

/// A symbol that is drawn fewer times than this is a mark, not a kind of wall.
const MIN_WALLS: usize = 3;

/// What is known so far of each symbol of a drawing.
pub(super) struct Symbols<'a> {
    drawing: &'a Drawing,
    pub meanings: Vec<Option<Meaning>>,
    /// For each symbol, how many of the drawing's outermost cells have it.
    on_outline: Vec<usize>,
}

impl<'a> Symbols<'a> {
    pub fn new(drawing: &'a Drawing, meanings: Vec<Option<Meaning>>) -> Self {
        let drawn = cells_where(&drawing.cells, |cell| drawing.text_at(cell) != " ");
        let mut on_outline = vec![0; meanings.len()];
        for symbol in Outline::of(&drawn).cells().filter_map(|cell| drawing.at(cell)) {
            on_outline[symbol] += 1;
        }
        Self { drawing, meanings, on_outline }
    }

    /// The symbols, other than the blank, that have no meaning yet.
    pub fn unassigned(&self) -> impl Iterator<Item = usize> {
        self.drawing.used().filter(|&symbol| symbol != BLANK && self.meanings[symbol].is_none())
    }

    pub fn assume(&mut self, rule: impl Fn(&str) -> Option<Meaning>) {
        for symbol in Vec::from_iter(self.unassigned()) {
            self.meanings[symbol] = rule(&self.drawing.symbols[symbol]);
        }
    }

    fn sum(&self, amounts: &[usize], meaning: Meaning) -> usize {
        let with_meaning = self.drawing.used().filter(|&s| self.meanings[s] == Some(meaning));
        with_meaning.map(|symbol| amounts[symbol]).sum()
    }

    pub fn total(&self, meaning: Meaning) -> usize {
        self.sum(&self.drawing.counts, meaning)
    }

    /// How many symbols stand for rock, besides the blank and box drawing.
    pub fn kinds_of_wall(&self) -> usize {
        let is_wall =
            |&symbol: &usize| symbol != BLANK && self.meanings[symbol] == Some(Meaning::Rock);
        let is_line = |symbol: usize| self.drawing.symbols[symbol].parse().is_ok_and(is_line_art);
        self.drawing.used().filter(is_wall).filter(|&symbol| !is_line(symbol)).count()
    }

    /// Whether most of the outline is wall.
    pub fn is_walled(&self) -> bool {
        self.sum(&self.on_outline, Meaning::Rock) * 3 >= self.on_outline.iter().sum::<usize>() * 2
    }

    /// Finds walls that are drawn as lines, as in Rogue and NetHack, where `#` is a corridor.
    /// Returns whether the map has such corridors.
    pub fn find_line_walls(&mut self) -> bool {
        let drawing = self.drawing;
        let outline: usize = self.on_outline.iter().sum();
        let strokes =
            ["-", "_", "|"].map(|text| drawing.find(text).map_or(0, |s| self.on_outline[s]));
        if strokes[2] > 0 && strokes.iter().sum::<usize>() * 4 >= outline {
            self.assume(|text| match text {
                "-" | "|" => Some(Meaning::Rock),
                "_" if strokes[1] > strokes[0] => Some(Meaning::Rock),
                _ => None,
            });
        }
        let is_line = |text: &str| matches!(text, "-" | "|") || text.parse().is_ok_and(is_line_art);
        let (mut beside_lines, mut beside_hashes) = (0, 0);
        for (cell, _) in drawing.each().filter(|&(cell, _)| is_floor_symbol(drawing.text_at(cell)))
        {
            for text in cell.neighbours().map(|next| drawing.text_at(next)) {
                beside_lines += usize::from(is_line(text) && !is_floor_symbol(text));
                beside_hashes += usize::from(text == "#");
            }
        }
        let has_corridors = beside_lines > beside_hashes && drawing.find("#").is_some();
        if has_corridors {
            self.assume(|text| (text == "#").then_some(Meaning::Floor));
        }
        has_corridors
    }

    /// Treats as walls the symbols that are commoner on the outline than elsewhere.
    pub fn find_outer_walls(&mut self) {
        let drawing = self.drawing;
        let (outline, area) = (self.on_outline.iter().sum::<usize>(), drawing.cells.values().len());
        for symbol in Vec::from_iter(self.unassigned()) {
            let (outer, all) = (self.on_outline[symbol], drawing.counts[symbol]);
            let favours_outline = outer * area > all * outline;
            if outer >= MIN_WALLS && all >= MIN_WALLS && favours_outline {
                self.meanings[symbol] = Some(Meaning::Rock);
            }
        }
    }

    /// Finds the walls that do not reach the outline.
    pub fn find_inner_walls(&mut self) {
        let drawing = self.drawing;
        let commonest = self.unassigned().max_by_key(|&symbol| drawing.counts[symbol]);
        let Some(commonest) = commonest.filter(|&s| drawing.counts[s] >= MIN_WALLS) else {
            return;
        };
        if self.total(Meaning::Rock) == 0 && self.total(Meaning::Floor) > 0 {
            self.meanings[commonest] = Some(Meaning::Rock);
        }
        // Some maps have a number or a letter for each kind of wall. Walls form lines, and items do
        // not.
        let mut in_lines = vec![0; self.meanings.len()];
        for (cell, symbol) in drawing.each() {
            in_lines[symbol] +=
                usize::from(cell.neighbours().iter().any(|&n| drawing.at(n) == Some(symbol)));
        }
        let is_wall = |text: &&str| {
            drawing.find(text).is_some_and(|s| self.meanings[s] == Some(Meaning::Rock))
        };
        let has_letters = CRAWL_WALLS.iter().any(is_wall) && self.total(Meaning::Floor) > 0;
        let has_numbers = drawing.symbols[commonest] == "0";
        for symbol in Vec::from_iter(self.unassigned()) {
            let (text, all) = (&*drawing.symbols[symbol], drawing.counts[symbol]);
            let is_number = has_numbers && text.parse().is_ok_and(|number: i16| number != 0);
            let may_be_wall = is_number || (has_letters && CRAWL_WALLS.contains(&text));
            if may_be_wall && all > MIN_WALLS && in_lines[symbol] * 3 >= all * 2 {
                self.meanings[symbol] = Some(Meaning::Rock);
            }
        }
    }

    /// Gives the start and boss meanings to conventional letters that are drawn only once.
    pub fn find_marks(&mut self) {
        let drawing = self.drawing;
        let is_once = |text: &str| drawing.find(text).is_some_and(|s| drawing.counts[s] == 1);
        for (meaning, letters) in
            [(Meaning::Start, &["S", "P"][..]), (Meaning::Boss, &["B", "G", "E"])]
        {
            // A goal means little without a start.
            let is_wanted = self.total(meaning) == 0
                && (meaning == Meaning::Start || self.total(Meaning::Start) > 0);
            if let Some(letter) = letters.iter().find(|letter| is_wanted && is_once(letter)) {
                self.assume(|text| (text == *letter).then_some(meaning));
            }
        }
    }

    /// Turns symbols that are mostly in gaps in walls into doors, or into rock if they are windows.
    pub fn find_doors(&mut self, cells: &mut Grid<Meaning>) {
        let drawing = self.drawing;
        let mut in_gaps = vec![0; self.meanings.len()];
        for (cell, symbol) in drawing.each().filter(|&(_, s)| self.meanings[s].is_none()) {
            in_gaps[symbol] += usize::from(is_gap(cells, cell));
        }
        let is_in_gaps =
            |text: &str| drawing.find(text).is_some_and(|s| in_gaps[s] * 2 > drawing.counts[s]);
        let before = self.meanings.clone();
        self.assume(|text| match text {
            "=" | "≡" => is_in_gaps(text).then_some(Meaning::Rock),
            "S" => is_in_gaps(text).then_some(Meaning::Secret),
            "D" | "d" | "O" | "o" | "/" | "'" | "-" | "|" | "_" | "2" => {
                is_in_gaps(text).then_some(Meaning::Door)
            }
            _ => None,
        });
        for (cell, symbol) in drawing.each().filter(|&(_, s)| before[s].is_none()) {
            cells[cell] = self.meanings[symbol].unwrap_or(cells[cell]);
        }
    }
}

/// Whether `cell` has walls on two opposite sides, and floor on the others.
pub(super) fn is_gap(cells: &Grid<Meaning>, cell: Cell) -> bool {
    let is_open = |cell| cells.get(cell).is_some_and(|meaning| meaning != Meaning::Rock);
    matches!(
        cell.neighbours().map(is_open),
        [true, false, true, false] | [false, true, false, true]
    )
}
