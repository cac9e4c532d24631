//! Guesses what the symbols of a text map mean, from convention and from where they are drawn.

use super::conventions::{by_convention, in_crawl_vault};
use super::drawing::{BLANK, Drawing};
use super::legend::{Legend, Meaning, legend_text};
use super::lines::MIN_ROWS;
use super::symbols::{Symbols, is_gap};
use super::{blanks, settle_inside, solid};
use crate::import::parts::{MAX_GAPS, cells_where, count, is_mostly_connected, members};
use crate::layout::{Cell, Facing, Grid, Region};

/// A confident guess needs a floor of this many cells and this width, at most this many wall
/// symbols, and either a wall all round or a conventional floor symbol in one of this many cells.
const MIN_FLOOR_CELLS: usize = 9;
const MIN_SIDE: i32 = 3;
const MAX_WALL_SYMBOLS: usize = 4;
const FLOOR_ONE_IN: usize = 5;

pub(super) struct Guess {
    pub cells: Grid<Meaning>,
    /// The guesses, written as a legend.
    pub legend: String,
    /// Whether the drawing is clearly a map, and not a document's table, diagram or ornament.
    pub is_sure: bool,
}

/// What each cell means, or `None` if the drawing does not look like a map.
pub(super) fn meanings(drawing: &Drawing, legend: &Legend, is_vault: bool) -> Option<Guess> {
    let is_damaged = ["\t", "\u{fffd}"].iter().any(|text| drawing.find(text).is_some());
    if is_damaged || (drawing.cells.height().min(drawing.cells.width()) as usize) < MIN_ROWS {
        return None;
    }
    let given = legend.meanings(&drawing.symbols);
    let mut symbols = Symbols::new(drawing, given.clone());
    if is_vault {
        symbols.assume(in_crawl_vault);
    }
    let has_corridors = symbols.find_line_walls();
    symbols.assume(by_convention);
    let is_conventional = symbols.total(Meaning::Rock) > 0 || symbols.total(Meaning::Floor) > 0;
    let dots = symbols.total(Meaning::Floor);
    let has_floor_symbol = dots > 0;
    // The other letters on the edge of a Crawl vault are its entrances.
    if !(is_vault && symbols.is_walled()) {
        symbols.find_outer_walls();
    }
    symbols.find_inner_walls();
    let is_walled = symbols.is_walled();
    let explained = symbols.total(Meaning::Rock) + symbols.total(Meaning::Floor);
    symbols.find_marks();

    let mut cells = Grid::new(drawing.cells.width(), drawing.cells.height(), Meaning::Rock);
    for (cell, symbol) in
        drawing.each().filter(|&(_, symbol)| symbol != BLANK || given[BLANK].is_some())
    {
        cells[cell] = symbols.meanings[symbol].unwrap_or(Meaning::Floor);
    }
    settle_inside(&mut cells, drawing);
    if given[BLANK].is_none() {
        let may_be_floor = !has_corridors && !is_vault && symbols.total(Meaning::Rock) > 0;
        let is_floor = may_be_floor && blanks::fill(&mut cells, drawing, has_floor_symbol);
        symbols.meanings[BLANK] = Some(if is_floor { Meaning::Inside } else { Meaning::Rock });
    }
    symbols.find_doors(&mut cells);
    let mut entries = given.iter().zip(&drawing.symbols);
    if entries.all(|(given, text)| given.is_none() || !"+-|".contains(text)) {
        fix_line_walls(&mut cells, drawing);
    }
    let is_unknown = |symbol: usize| !is_vault && symbols.meanings[symbol].is_none();
    let ores = solid::in_the_rock(&cells, drawing, is_unknown);
    ores.iter().for_each(|&symbol| symbols.meanings[symbol] = Some(Meaning::Rock));
    for (cell, _) in drawing.each().filter(|(_, symbol)| ores.binary_search(symbol).is_ok()) {
        cells[cell] = Meaning::Rock;
    }

    let floor = cells_where(&cells, |cell| cells[cell] != Meaning::Rock);
    let drawn: usize = drawing.counts[BLANK + 1..].iter().sum();
    let is_clear = match is_conventional {
        true => is_walled || explained * 2 >= drawn,
        false => is_walled && is_mostly_connected(&floor),
    };
    let guessed = drawing.used().filter_map(|symbol| {
        let (text, meaning) = (&*drawing.symbols[symbol], symbols.meanings[symbol]);
        let meaning = meaning.unwrap_or(Meaning::Floor);
        (given[symbol].or(Meaning::by_default(text)) != Some(meaning)).then_some((text, meaning))
    });
    let is_dotted = dots * FLOOR_ONE_IN >= drawn && symbols.total(Meaning::Rock) > 0;
    let is_sure = (is_dotted || has_corridors || is_walled && is_one_closed_space(&floor, drawing))
        && count(&floor) >= MIN_FLOOR_CELLS
        && symbols.kinds_of_wall() <= MAX_WALL_SYMBOLS
        && Region::around(members(&floor))
            .is_some_and(|bounds| bounds.width().min(bounds.height()) >= MIN_SIDE);
    (is_clear && count(&floor) > 0).then(|| Guess { cells, legend: legend_text(guessed), is_sure })
}

/// Whether most of `floor` is in one piece, and little of it at the edge of the drawing.
fn is_one_closed_space(floor: &Grid<bool>, drawing: &Drawing) -> bool {
    let is_at_edge = |cell: &Cell| cell.neighbours().iter().any(|&next| drawing.at(next).is_none());
    is_mostly_connected(floor) && members(floor).filter(is_at_edge).count() <= MAX_GAPS
}

/// A meaning for every symbol, as a start for a legend that the user corrects.
pub(super) fn rough_meanings(drawing: &Drawing, known: &[Option<Meaning>]) -> Vec<Meaning> {
    let mut symbols = Symbols::new(drawing, known.to_vec());
    symbols.assume(by_convention);
    symbols.find_outer_walls();
    // If there is only one symbol and it encloses no blanks, that symbol is the floor.
    if symbols.unassigned().next().is_none() && symbols.total(Meaning::Floor) == 0 {
        let mut meanings = vec![Meaning::Floor; known.len()];
        meanings[BLANK] = Meaning::Rock;
        return meanings;
    }
    symbols.meanings[BLANK].get_or_insert(Meaning::Inside);
    symbols.meanings.iter().map(|meaning| meaning.unwrap_or(Meaning::Floor)).collect()
}

/// Where walls are lines, a `+` may be a corner, and a stroke across a wall is an open door.
fn fix_line_walls(cells: &mut Grid<Meaning>, drawing: &Drawing) {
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
