//! Works out what the symbols of a text map mean, from custom and from where they stand.

use super::custom::{by_custom, in_a_vault};
use super::drawing::{BLANK, Drawing};
use super::legend::{Legend, Meaning, spelled};
use super::lines::FEWEST_ROWS;
use super::symbols::{Symbols, is_gap};
use super::{blanks, settle_inside, solid};
use crate::import::parts::{MOST_GAPS, cells_where, count, hangs_together, members};
use crate::layout::{Cell, Facing, Grid, Region};

/// What a sure guess has: a floor of at least so many cells in all and each way, at most this many symbols for
/// walls, and either a wall all round or a customary floor symbol in one of so many cells.
const FEWEST_CELLS: usize = 9;
const LEAST_SIDE: i32 = 3;
const MOST_KINDS_OF_WALL: usize = 4;
const FLOOR_ONE_IN: usize = 5;

pub(super) struct Guess {
    pub cells: Grid<Meaning>,
    /// The guesses, written as a legend.
    pub legend: String,
    /// Whether it could be no table, diagram or ornament of a document.
    pub is_sure: bool,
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
    let dots = symbols.total(Meaning::Floor);
    let has_floor_symbol = dots > 0;
    // The other letters on a vault's edge are its ways in.
    if !(is_vault && symbols.is_walled()) {
        symbols.find_outer_walls();
    }
    symbols.find_inner_walls();
    let is_walled = symbols.is_walled();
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
    let is_unknown = |symbol: usize| !is_vault && symbols.meanings[symbol].is_none();
    let ores = solid::in_the_rock(&cells, drawing, is_unknown);
    ores.iter().for_each(|&symbol| symbols.meanings[symbol] = Some(Meaning::Rock));
    for (cell, _) in drawing.each().filter(|(_, symbol)| ores.binary_search(symbol).is_ok()) {
        cells[cell] = Meaning::Rock;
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
    let is_dotted = dots * FLOOR_ONE_IN >= drawn && symbols.total(Meaning::Rock) > 0;
    let is_sure = (is_dotted || has_corridors || is_walled && is_one_closed_space(&floor, drawing))
        && count(&floor) >= FEWEST_CELLS
        && symbols.kinds_of_wall() <= MOST_KINDS_OF_WALL
        && Region::around(members(&floor))
            .is_some_and(|it| it.width().min(it.height()) >= LEAST_SIDE);
    (is_plain && count(&floor) > 0).then(|| Guess { cells, legend: spelled(guessed), is_sure })
}

/// Whether most of `floor` is in one piece, and little of it at the edge of the drawing.
fn is_one_closed_space(floor: &Grid<bool>, drawing: &Drawing) -> bool {
    let is_at_edge = |cell: &Cell| cell.neighbours().iter().any(|&it| drawing.at(it).is_none());
    hangs_together(floor) && members(floor).filter(is_at_edge).count() <= MOST_GAPS
}

/// A meaning for every symbol, as a start for a legend that the user corrects.
pub(super) fn rough_meanings(drawing: &Drawing, known: &[Option<Meaning>]) -> Vec<Meaning> {
    let mut symbols = Symbols::new(drawing, known.to_vec());
    symbols.assume(by_custom);
    symbols.find_outer_walls();
    // With one symbol and blanks that it does not wall in, the symbol is the floor.
    if symbols.open().next().is_none() && symbols.total(Meaning::Floor) == 0 {
        let mut meanings = vec![Meaning::Floor; known.len()];
        meanings[BLANK] = Meaning::Rock;
        return meanings;
    }
    symbols.meanings[BLANK].get_or_insert(Meaning::Inside);
    symbols.meanings.iter().map(|meaning| meaning.unwrap_or(Meaning::Floor)).collect()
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
