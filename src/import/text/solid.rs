//! Finds symbols that must really be rock: solid blocks of doors, and marks embedded in rock.

use super::drawing::{BLANK, Drawing};
use super::legend::Meaning;
use super::symbols::is_gap;
use crate::import::parts::{cells_where, count, members, parts, touching};
use crate::layout::{Cell, Grid, Region};

/// The most cells of a double door in a thick wall, or of a pocket of ore.
const SMALL: usize = 4;

/// Reinterprets each block of `+` that cannot be a door. Returns a warning if there was one.
pub(super) fn settle_doors(cells: &mut Grid<Meaning>, drawing: &Drawing) -> Option<String> {
    drawing.find("+")?;
    let is_plus = |cell| cells[cell] == Meaning::Door && drawing.text_at(cell) == "+";
    let pluses = cells_where(cells, is_plus);
    let floor = cells_where(cells, |cell| cells[cell] != Meaning::Rock && !pluses[cell]);
    let beside = |part: &[Cell]| Vec::from_iter(part.iter().flat_map(|cell| cell.neighbours()));
    let on_edge =
        |part: &[Cell]| beside(part).iter().filter(|cell| drawing.at(**cell).is_none()).count();
    let is_solid = |part: &Vec<Cell>| {
        let is_amid_others = |&cell: &Cell| {
            Region::from(cell).grown(1).cells().all(|near| pluses.get(near) == Some(true))
        };
        let leads_nowhere = || beside(part).iter().all(|&cell| floor.get(cell) != Some(true));
        let is_outer_wall = || on_edge(part) > (cells.width() + cells.height()) as usize;
        part.len() > SMALL
            && (part.iter().any(is_amid_others) || leads_nowhere() || is_outer_wall())
    };
    let solid = Vec::from_iter(parts(pluses.clone(), touching).filter(is_solid).flatten());
    // If the block is walled in and there is almost no other floor, `+` is the floor symbol.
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

/// The `unknown` symbols that are embedded in rock, like ore: at least half of their cells are
/// enclosed by rock, and none is in the open or in a passage.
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
            cells.get(next).is_some_and(|meaning| meaning != Meaning::Rock)
                && drawing.at(next) != Some(symbol)
        };
        let open_sides = || cell.neighbours().into_iter().filter(is_open).count();
        if shut_in[symbol] > 0 && (open_sides() > 2 || open_sides() == 2 && is_gap(cells, cell)) {
            shut_in[symbol] = 0;
        }
    }
    let is_embedded = |&symbol: &usize| has_floor && shut_in[symbol] * 2 >= drawing.counts[symbol];
    drawing.used().filter(is_embedded).collect()
}
