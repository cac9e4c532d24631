//! Symbols that stand where only rock could: a solid block of doors, and marks that rock shuts in.

use super::drawing::{BLANK, Drawing};
use super::legend::Meaning;
use super::symbols::is_gap;
use crate::import::parts::{cells_where, count, members, parts, touching};
use crate::layout::{Cell, Grid, Region};

/// A double door in a thick wall has this many cells, and a pocket of ore no more.
const SMALL: usize = 4;

/// Gives another meaning to each mass of `+` that can be no door, and says what was done.
pub(super) fn settle_doors(cells: &mut Grid<Meaning>, drawing: &Drawing) -> Option<String> {
    drawing.find("+")?;
    let is_plus = |cell| cells[cell] == Meaning::Door && drawing.text_at(cell) == "+";
    let pluses = cells_where(cells, is_plus);
    let floor = cells_where(cells, |cell| cells[cell] != Meaning::Rock && !pluses[cell]);
    let beside = |part: &[Cell]| Vec::from_iter(part.iter().flat_map(|cell| cell.neighbours()));
    let on_edge =
        |part: &[Cell]| beside(part).iter().filter(|it| drawing.at(**it).is_none()).count();
    let is_solid = |part: &Vec<Cell>| {
        let is_amid_others = |&cell: &Cell| {
            Region::from(cell).grown(1).cells().all(|it| pluses.get(it) == Some(true))
        };
        let leads_nowhere = || beside(part).iter().all(|&it| floor.get(it) != Some(true));
        let is_outer_wall = || on_edge(part) > (cells.width() + cells.height()) as usize;
        part.len() > SMALL
            && (part.iter().any(is_amid_others) || leads_nowhere() || is_outer_wall())
    };
    let solid = Vec::from_iter(parts(pluses.clone(), touching).filter(is_solid).flatten());
    // Walled in, with next to no other floor, it is what the floor is drawn with.
    let is_floor = on_edge(&solid) == 0 && solid.len() > SMALL * count(&floor);
    let meaning = if is_floor { Meaning::Floor } else { Meaning::Rock };
    match is_floor {
        true => members(&pluses).for_each(|cell| cells[cell] = meaning),
        false => solid.iter().for_each(|&cell| cells[cell] = meaning),
    }
    (!solid.is_empty()).then(|| {
        format!("a solid block of `+` is read as {meaning}, not as doors; --legend says otherwise")
    })
}

/// The symbols among the `unknown` that stand in the rock, as ore does: at least half of their
/// cells are shut in by it, and none is in the open or in a passage.
pub(super) fn in_the_rock(
    cells: &Grid<Meaning>,
    drawing: &Drawing,
    unknown: impl Fn(usize) -> bool,
) -> Vec<usize> {
    let mark_at = |cell| drawing.at(cell).filter(|&symbol| symbol != BLANK && unknown(symbol));
    let mut shut_in = vec![0; drawing.symbols.len()];
    let mut has_floor = false;
    for part in parts(cells_where(cells, |cell| cells[cell] != Meaning::Rock), touching) {
        if part.len() <= SMALL && part.iter().all(|&cell| mark_at(cell).is_some()) {
            part.into_iter().filter_map(mark_at).for_each(|symbol| shut_in[symbol] += 1);
        } else {
            has_floor = true;
        }
    }
    for (cell, symbol) in drawing.each() {
        let is_open = |&next: &Cell| {
            cells.get(next).is_some_and(|it| it != Meaning::Rock)
                && drawing.at(next) != Some(symbol)
        };
        let open_sides = || cell.neighbours().into_iter().filter(is_open).count();
        if shut_in[symbol] > 0 && (open_sides() > 2 || open_sides() == 2 && is_gap(cells, cell)) {
            shut_in[symbol] = 0;
        }
    }
    drawing.used().filter(|&it| has_floor && shut_in[it] * 2 >= drawing.counts[it]).collect()
}
