//! Decides which space characters of a text map are floor. A space may be floor, the outside, or
//! solid rock between rooms, and one map often uses it for two of these.

use super::conventions::is_floor_symbol;
use super::drawing::{BLANK, Drawing};
use super::legend::Meaning;
use crate::import::parts::{Space, cells_where};
use crate::layout::{Cell, Grid};

/// A blank area smaller than this that touches floor is floor, whatever else surrounds it.
const POCKET: usize = 6;

/// Turns enclosed spaces into floor, and returns whether there were any. `cells` has the meanings
/// of all other symbols.
pub(super) fn fill(cells: &mut Grid<Meaning>, drawing: &Drawing, has_floor_symbol: bool) -> bool {
    let drawn = cells_where(cells, |cell| drawing.at(cell).is_some_and(|symbol| symbol != BLANK));
    let spaces = if has_floor_symbol {
        let mut spaces = Space::all(&drawn);
        spaces.retain(|space| space.is_walled_in() && is_part_of_floor(space, cells, drawing));
        spaces
    } else {
        Space::inside(&drawn)
    };
    spaces.iter().flat_map(|space| &space.cells).for_each(|&cell| cells[cell] = Meaning::Floor);
    !spaces.is_empty()
}

/// Whether `space` opens onto the drawn floor, and is not just rock that unwalled corridors run
/// round.
fn is_part_of_floor(space: &Space, cells: &Grid<Meaning>, drawing: &Drawing) -> bool {
    let (mut walls, mut dots, mut others) = (0, 0, 0);
    let is_drawn = |cell: &Cell| drawing.at(*cell).is_some_and(|symbol| symbol != BLANK);
    for next in space.cells.iter().flat_map(|cell| cell.neighbours()).filter(is_drawn) {
        match cells[next] {
            Meaning::Rock => walls += 1,
            _ if is_floor_symbol(drawing.text_at(next)) => dots += 1,
            _ => others += 1,
        }
    }
    dots + others > 0 && (walls + others >= dots || space.cells.len() < POCKET)
}
