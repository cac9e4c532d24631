//! The stairs, steps and water of an imported map.

use std::collections::{BTreeMap, BTreeSet};

use crate::layout::{Cell, Facing, Flight, Grid, Level, Slope};

/// The arrows that a text map draws on a flight of stairs. They point away from the landing.
const ARROWS: [(Slope, [char; 4]); 2] =
    [(Slope::Down, ['▲', '▶', '▼', '◀']), (Slope::Up, ['△', '▷', '▽', '◁'])];

pub(crate) fn arrow_for(flight: Flight) -> char {
    ARROWS[usize::from(flight.slope == Slope::Up)].1[flight.facing as usize]
}

/// The direction and slope of `arrow`, or `None` if it is not an arrow.
pub(super) fn read_arrow(arrow: char) -> Option<(Facing, Slope)> {
    ARROWS.into_iter().find_map(|(slope, arrows)| {
        Some((Facing::ALL[arrows.iter().position(|&other| other == arrow)?], slope))
    })
}

#[derive(Default)]
pub(super) struct ParsedRelief {
    /// The cells of flights, and the way that each runs from its landing.
    pub flights: BTreeMap<Cell, (Facing, Slope)>,
    /// Passage cells that have a few steps in them.
    pub steps: Vec<Cell>,
    pub water: Vec<Cell>,
}

impl ParsedRelief {
    pub fn move_cells(&mut self, moved: impl Fn(Cell) -> Cell) {
        self.flights = self.flights.iter().map(|(&cell, &way)| (moved(cell), way)).collect();
        self.steps.iter_mut().chain(&mut self.water).for_each(|cell| *cell = moved(*cell));
    }

    /// Adds the relief to `level`. Returns warnings about whatever had to be left out. Walls
    /// stay straight near steps, so those are kept away from the `mouths` of round rooms.
    pub fn add_to(self, level: &mut Level, mouths: &BTreeSet<Cell>) -> Vec<String> {
        let wet = self.water.iter().copied().filter(|&cell| level.is_floor(cell));
        level.water = BTreeSet::from_iter(wet).into_iter().collect();
        let mut warnings = Vec::new();
        for flight in self.whole_flights() {
            match level.check_flight(flight) {
                Ok(()) => level.add_flight(flight),
                Err(why) if warnings.is_empty() => {
                    warnings.push(format!("the stairs at {} are left out: {why}", flight.cell(1)));
                }
                Err(_) => {}
            }
        }
        if !self.steps.is_empty() {
            sink_beyond_steps(level, &self.steps.into_iter().collect(), mouths);
        }
        warnings
    }

    fn whole_flights(&self) -> impl Iterator<Item = Flight> {
        self.flights.iter().filter_map(|(&first, way @ &(facing, slope))| {
            let is_part = |cell: &Cell| self.flights.get(cell) == Some(way);
            let landing = Some(first.step(facing.opposite())).filter(|cell| !is_part(cell))?;
            let length = first.ray(facing).take_while(is_part).take(u8::MAX.into()).count();
            Some(Flight::new(landing.side(facing), length as u8, slope))
        })
    }
}

/// The height changes at each cell of `steps`, alternately down and up, since a map may have any
/// number of steps in a row and a level has few heights. Stairs and their landings stay at 0.
fn sink_beyond_steps(level: &mut Level, steps: &BTreeSet<Cell>, mouths: &BTreeSet<Cell>) {
    let mut sunken = Grid::new(level.width(), level.height(), None);
    let mut pending = Vec::from_iter(level.start().map(|start| (start, false)));
    while let Some((first, is_sunken)) = pending.pop() {
        if sunken[first].is_some() {
            continue;
        }
        sunken[first] = Some(is_sunken);
        level.flood([first], |side| {
            let is_new = sunken[side.beyond()].is_none();
            // The height changes on the way into a cell of steps or, after a mouth, on the way out.
            let is_late = side.cell != first && steps.contains(&side.cell);
            let is_early = steps.contains(&side.beyond()) && !mouths.contains(&side.cell);
            if is_new && (is_early || is_late) {
                pending.push((side.beyond(), !is_sunken));
                return false;
            }
            is_new && sunken[side.beyond()].replace(is_sunken).is_none()
        });
    }
    // A step up to a landing would be at the mouth of a round room, so that part is not sunk at all.
    let landings = level.flights().iter().map(|flight| flight.landing);
    let is_at_a_mouth = |cell: &Cell| cell.neighbours().iter().any(|next| mouths.contains(next));
    level.flood(landings.filter(is_at_a_mouth), |side| {
        sunken[side.beyond()].take_if(|is_sunken| *is_sunken).is_some()
    });
    for cell in level.region().cells().filter(|&cell| sunken[cell] == Some(true)) {
        if !level.is_flight(cell) && !level.is_landing(cell) {
            level.set_floor_height(cell, -1);
        }
    }
    let uneven = level.gates().iter().filter(|gate| level.is_on_uneven_floor(gate));
    for side in Vec::from_iter(uneven.flat_map(|gate| gate.sides())) {
        level.set_floor_height(side.cell, 0);
    }
}
