//! Works out what the symbols of a text map mean, from custom and from where they stand.

use super::drawing::{BLANK, Drawing};
use super::legend::{Legend, Meaning, spelled};
use super::lines::{FEWEST_ROWS, is_line_art};
use super::{blanks, settle_inside};
use crate::import::parts::{Outline, cells_where, count, hangs_together};
use crate::layout::{Cell, Facing, Grid};

/// A symbol that is drawn fewer times than this is a mark, not a kind of wall.
const FEWEST_WALLS: usize = 3;

pub(super) struct Guess {
    pub cells: Grid<Meaning>,
    /// The guesses, written as a legend.
    pub legend: String,
}

/// What each cell means, unless the drawing does not look like a map.
pub(super) fn meanings(drawing: &Drawing, legend: &Legend, is_vault: bool) -> Option<Guess> {
    let is_damaged = ["\t", "\u{fffd}"].iter().any(|text| drawing.find(text).is_some());
    if is_damaged || (drawing.cells.height().min(drawing.cells.width()) as usize) < FEWEST_ROWS {
        return None;
    }
    let told = legend.meanings(&drawing.symbols);
    let mut symbols = Symbols::new(drawing, told.clone());
    if is_vault {
        symbols.assume(in_a_vault);
    }
    let has_corridors = symbols.find_line_walls();
    symbols.assume(by_custom);
    let is_customary = symbols.total(Meaning::Rock) > 0 || symbols.total(Meaning::Floor) > 0;
    let has_floor_symbol = symbols.total(Meaning::Floor) > 0;
    symbols.find_other_walls();
    let outer_wall = symbols.outline_with(Meaning::Rock);
    let is_walled = outer_wall * 3 >= symbols.on_outline.iter().sum::<usize>() * 2;
    let explained = symbols.total(Meaning::Rock) + symbols.total(Meaning::Floor);
    symbols.find_marks();

    let mut cells = Grid::new(drawing.cells.width(), drawing.cells.height(), Meaning::Rock);
    for (cell, symbol) in
        drawing.each().filter(|&(_, symbol)| symbol != BLANK || told[BLANK].is_some())
    {
        cells[cell] = symbols.meanings[symbol].unwrap_or(Meaning::Floor);
    }
    settle_inside(&mut cells, drawing);
    if told[BLANK].is_none() {
        let may_be_floor = !has_corridors && !is_vault && symbols.total(Meaning::Rock) > 0;
        let is_floor = may_be_floor && blanks::fill(&mut cells, drawing, has_floor_symbol);
        symbols.meanings[BLANK] = Some(if is_floor { Meaning::Inside } else { Meaning::Rock });
    }
    symbols.find_doors(&mut cells);
    if told.iter().zip(&drawing.symbols).all(|(told, text)| told.is_none() || !"+-|".contains(text))
    {
        mend_line_walls(&mut cells, drawing);
    }

    let floor = cells_where(&cells, |cell| cells[cell] != Meaning::Rock);
    let drawn: usize = drawing.counts[BLANK + 1..].iter().sum();
    let is_plain = if is_customary {
        is_walled || explained * 2 >= drawn
    } else {
        is_walled && hangs_together(&floor)
    };
    let guessed = drawing.used().filter_map(|symbol| {
        let (text, meaning) = (&*drawing.symbols[symbol], symbols.meanings[symbol]);
        let meaning = meaning.unwrap_or(Meaning::Floor);
        (told[symbol].or(Meaning::by_default(text)) != Some(meaning)).then_some((text, meaning))
    });
    (is_plain && count(&floor) > 0).then(|| Guess { cells, legend: spelled(guessed) })
}

/// A meaning for every symbol, as a start for a legend that the user corrects.
pub(super) fn rough_meanings(drawing: &Drawing, known: &[Option<Meaning>]) -> Vec<Meaning> {
    let mut symbols = Symbols::new(drawing, known.to_vec());
    symbols.assume(by_custom);
    symbols.find_other_walls();
    // With one symbol and blanks that it does not wall in, the symbol is the floor.
    if symbols.open().next().is_none() && symbols.total(Meaning::Floor) == 0 {
        let mut meanings = vec![Meaning::Floor; known.len()];
        meanings[BLANK] = Meaning::Rock;
        return meanings;
    }
    symbols.meanings[BLANK].get_or_insert(Meaning::Inside);
    symbols.meanings.iter().map(|meaning| meaning.unwrap_or(Meaning::Floor)).collect()
}

pub(super) fn is_floor_symbol(text: &str) -> bool {
    matches!(text, "." | "·" | "∙" | "⋅" | "•" | "░" | "⬜" | "□")
}

fn by_custom(text: &str) -> Option<Meaning> {
    match text {
        _ if is_floor_symbol(text) => Some(Meaning::Floor),
        "■" | "⬛" | "🧱" | "＃" => Some(Meaning::Rock),
        "🚪" => Some(Meaning::Door),
        _ if text.parse().is_ok_and(is_line_art) => Some(Meaning::Rock),
        // A spreadsheet may spell its meanings out.
        _ => Meaning::by_default(text).or(text.parse().ok()),
    }
}

/// Crawl's walls, glass, trees and statues; its doors and stairs; and the cells where it is entered.
fn in_a_vault(text: &str) -> Option<Meaning> {
    match text {
        "x" | "X" | "c" | "v" | "b" | "m" | "n" | "o" | "t" | "G" => Some(Meaning::Rock),
        "=" => Some(Meaning::Door),
        "{" | "(" | "[" => Some(Meaning::Start),
        "-" | "|" | "#" => Some(Meaning::Floor),
        _ => None,
    }
}

/// What is known so far of each symbol of a drawing.
struct Symbols<'a> {
    drawing: &'a Drawing,
    meanings: Vec<Option<Meaning>>,
    /// How many of the outermost cells have each.
    on_outline: Vec<usize>,
}

impl<'a> Symbols<'a> {
    fn new(drawing: &'a Drawing, meanings: Vec<Option<Meaning>>) -> Self {
        let drawn = cells_where(&drawing.cells, |cell| drawing.text_at(cell) != " ");
        let mut on_outline = vec![0; meanings.len()];
        Outline::of(&drawn)
            .cells()
            .filter_map(|cell| drawing.at(cell))
            .for_each(|symbol| on_outline[symbol] += 1);
        Self { drawing, meanings, on_outline }
    }

    /// The symbols, other than the blank, that have no meaning yet.
    fn open(&self) -> impl Iterator<Item = usize> {
        self.drawing.used().filter(|&symbol| symbol != BLANK && self.meanings[symbol].is_none())
    }

    fn assume(&mut self, rule: impl Fn(&str) -> Option<Meaning>) {
        for symbol in Vec::from_iter(self.open()) {
            self.meanings[symbol] = rule(&self.drawing.symbols[symbol]);
        }
    }

    fn sum(&self, amounts: &[usize], meaning: Meaning) -> usize {
        let with_meaning = self.drawing.used().filter(|&s| self.meanings[s] == Some(meaning));
        with_meaning.map(|symbol| amounts[symbol]).sum()
    }

    fn total(&self, meaning: Meaning) -> usize {
        self.sum(&self.drawing.counts, meaning)
    }

    fn outline_with(&self, meaning: Meaning) -> usize {
        self.sum(&self.on_outline, meaning)
    }

    /// Finds walls that are drawn as lines, as in Rogue and NetHack. There `#` is a corridor; says
    /// whether the map has those.
    fn find_line_walls(&mut self) -> bool {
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

    /// Finds the symbols that are walls in this map, though not by custom.
    fn find_other_walls(&mut self) {
        let drawing = self.drawing;
        let (outline, area) = (self.on_outline.iter().sum::<usize>(), drawing.cells.values().len());
        for symbol in Vec::from_iter(self.open()) {
            let (outer, all) = (self.on_outline[symbol], drawing.counts[symbol]);
            let favours_outline = outer * area > all * outline;
            if outer >= FEWEST_WALLS && all >= FEWEST_WALLS && favours_outline {
                self.meanings[symbol] = Some(Meaning::Rock);
            }
        }
        let commonest = self.open().max_by_key(|&symbol| drawing.counts[symbol]);
        let Some(commonest) = commonest.filter(|&s| drawing.counts[s] >= FEWEST_WALLS) else {
            return;
        };
        if self.total(Meaning::Rock) == 0 && self.total(Meaning::Floor) > 0 {
            self.meanings[commonest] = Some(Meaning::Rock);
        }
        // Maps of numbers have one for each texture of wall. Those stand in lines; items do not.
        let mut in_lines = vec![0; self.meanings.len()];
        for (cell, symbol) in drawing.each() {
            in_lines[symbol] +=
                usize::from(cell.neighbours().iter().any(|&n| drawing.at(n) == Some(symbol)));
        }
        let is_number = |symbol: usize| drawing.symbols[symbol].parse::<i16>().is_ok();
        for symbol in Vec::from_iter(self.open()) {
            let all = drawing.counts[symbol];
            let is_wall =
                symbol != commonest && all > FEWEST_WALLS && in_lines[symbol] * 3 >= all * 2;
            if is_wall && drawing.symbols[commonest] == "0" && is_number(symbol) {
                self.meanings[symbol] = Some(Meaning::Rock);
            }
        }
    }

    /// Gives customary meanings to the letters that are drawn only once.
    fn find_marks(&mut self) {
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

    /// Makes doors of the symbols that stand only in gaps in walls, and windows of those.
    fn find_doors(&mut self, cells: &mut Grid<Meaning>) {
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
fn is_gap(cells: &Grid<Meaning>, cell: Cell) -> bool {
    let is_open = |cell| cells.get(cell).is_some_and(|meaning| meaning != Meaning::Rock);
    matches!(
        cell.neighbours().map(is_open),
        [true, false, true, false] | [false, true, false, true]
    )
}

/// Where walls are lines, a `+` may be a corner, and a stroke across a wall is an open door.
fn mend_line_walls(cells: &mut Grid<Meaning>, drawing: &Drawing) {
    use Facing::{East, North, South, West};
    let is_wall = |cell: Cell, to: Facing, text: &str| {
        drawing.text_at(cell.step(to)) == text && cells[cell.step(to)] == Meaning::Rock
    };
    let is_corner = |cell: Cell| {
        (is_wall(cell, East, "-") || is_wall(cell, West, "-"))
            && (is_wall(cell, North, "|") || is_wall(cell, South, "|"))
    };
    let is_across = |cell: Cell| match drawing.text_at(cell) {
        "|" => is_wall(cell, East, "-") && is_wall(cell, West, "-"),
        "-" => is_wall(cell, North, "|") || is_wall(cell, South, "|"),
        _ => false,
    };
    let meets_corridor =
        |cell: Cell| cell.neighbours().iter().any(|&at| drawing.text_at(at) == "#");
    let all = || cells.region().cells();
    let pluses: Vec<_> = all().filter(|&cell| drawing.text_at(cell) == "+").collect();
    let has_corners = pluses.iter().any(|&cell| is_corner(cell));
    let corners: Vec<_> =
        pluses.into_iter().filter(|&cell| has_corners && !is_gap(cells, cell)).collect();
    let doors: Vec<_> = all()
        .filter(|&cell| is_across(cell) && is_gap(cells, cell) && meets_corridor(cell))
        .collect();
    corners.into_iter().for_each(|cell| cells[cell] = Meaning::Rock);
    doors.into_iter().for_each(|cell| cells[cell] = Meaning::Door);
}
