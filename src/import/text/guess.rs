//! Works out what the symbols of a text map mean, from custom and from where they stand.

use super::custom::{by_custom, in_a_vault};
use super::drawing::{BLANK, Drawing};
use super::legend::{Legend, Meaning, spelled};
use super::lines::FEWEST_ROWS;
use super::symbols::{Symbols, is_gap};
use super::{blanks, settle_inside};
use crate::import::parts::{cells_where, count, hangs_together};
use crate::layout::{Cell, Facing, Grid};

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
