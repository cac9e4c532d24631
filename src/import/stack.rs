//! Stacks the maps of several files into one dungeon. Each is joined to the one above at their own
//! stairs, or else at the upper's end and the lower's start, and is moved so that those line up.
//! Floors of one drawing are not moved: their stairs go wherever both have room.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::DVec2;

use super::error::{Fault, malformed};
use super::parts::take_connected;
use crate::layout::{
    Cell, Flight, GateKind, Grid, KeyId, Layout, Level, LevelError, Region, RoomRole, SizeError,
    Slope, USUAL_FLIGHT,
};
use crate::recipe::MAX_LEVELS;

/// How many floor cells around a mark are tried as landings.
const MAX_LANDINGS_TRIED: usize = 48;
/// A temporary margin of rock round each map, so that stairs can be cut outward.
const MARGIN: i32 = USUAL_FLIGHT as i32 + 1;

/// The part of a drawing that a file shows. Files with the same frame are floors of one building.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Frame {
    /// Its origin and its size, as the file has them.
    pub picture: [DVec2; 2],
    /// The cell of the map that is at the picture's north-west corner.
    pub corner: Cell,
}

/// The levels of one file.
pub(super) struct Part {
    pub name: String,
    pub layout: Layout,
    /// Whether the file marks its boss room.
    pub has_marked_end: bool,
    pub frame: Option<Frame>,
}

struct Storey {
    level: Level,
    /// The map's original bounds, without the margin.
    own: Region,
    /// Its offset on the common grid.
    shift: Cell,
    frame: Option<Frame>,
}

pub(super) fn stack(parts: Vec<Part>, warnings: &mut Vec<String>) -> Result<Layout, Fault> {
    let count = parts.iter().map(|part| part.layout.count()).sum();
    if count > MAX_LEVELS as usize {
        return Err(malformed!("{}", LevelError::Count(count)));
    }
    let mut stack: Vec<Storey> = Vec::new();
    let mut above: Option<(String, bool)> = None;
    for Part { name, layout, has_marked_end, frame } in parts {
        let mut added =
            Vec::from_iter(layout.levels.into_iter().map(|level| Storey::new(level, frame)));
        renumber_keys(&mut added, &stack)?;
        if let (Some(upper), Some((upper_name, is_marked))) = (stack.last_mut(), &above) {
            let has_stairs =
                *is_marked || unjoined_flights(&upper.level, Slope::Down).next().is_some();
            if let Some(landing) = join_in_place(upper, &mut added[0]) {
                warnings.push(format!(
                    "{upper_name} and {name} have one size and origin, so they stay in line, with stairs where both have room, at {landing}"
                ));
            } else {
                // An entrance may have no room for stairs before its door, so next try past gates.
                match [false, true].into_iter().find_map(|past| join(upper, &mut added[0], past)) {
                Some(_) if has_stairs => {}
                Some(landing) => warnings.push(format!(
                    "{upper_name} has no stairs down marked, so those to {name} are put in its last room, at {landing}"
                )),
                None => warnings.push(format!(
                    "no stairs join {upper_name} to {name}: they need an end in the upper map (`>` in text) and a start in the lower (`<`), with two cells of rock or of open floor beside each"
                )),
                }
            }
            let shift = added[0].shift;
            for storey in &mut added {
                storey.shift = shift;
                clear_role(&mut storey.level, RoomRole::Start);
            }
            stack.iter_mut().for_each(|storey| clear_role(&mut storey.level, RoomRole::Boss));
        }
        stack.extend(added);
        above = Some((name, has_marked_end));
    }
    on_one_grid(stack, warnings)
}

impl Storey {
    fn new(level: Arc<Level>, frame: Option<Frame>) -> Self {
        let mut level = Arc::unwrap_or_clone(level);
        level.recipe = None;
        let own = level.set_bounds(level.region().grown(MARGIN));
        Self { level, own, shift: Cell::default(), frame }
    }

    /// Its frame, on the common grid.
    fn shifted_frame(&self) -> Option<Frame> {
        self.frame
            .map(|frame| Frame { corner: frame.corner.offset(self.shift.x, self.shift.y), ..frame })
    }
}

fn renumber_keys(added: &mut [Storey], before: &[Storey]) -> Result<(), Fault> {
    let ids = |storeys: &[Storey]| {
        BTreeSet::from_iter(storeys.iter().flat_map(|storey| &storey.level.keys).map(|key| key.id))
    };
    let (taken, own) = (ids(before), ids(added));
    let Some(last) = taken.last().filter(|_| !taken.is_disjoint(&own)) else { return Ok(()) };
    let fits = own
        .last()
        .is_some_and(|highest| highest.0.checked_add(last.0).is_some_and(|sum| sum < u32::MAX));
    if !fits {
        return Err(malformed!("the ids of the keys are too large to be told apart; lower them"));
    }
    for Storey { level, .. } in added {
        let needed = level.gates.iter_mut().filter_map(|gate| gate.key.as_mut());
        needed
            .chain(level.keys.iter_mut().map(|key| &mut key.id))
            .for_each(|id| *id = KeyId(id.0 + last.0 + 1));
    }
    Ok(())
}

/// As [`join`], for two floors of one drawing. The stairs go as near as possible to the upper's
/// end. They avoid the boss room below if they can, and next the rock round the building.
fn join_in_place(upper: &mut Storey, lower: &mut Storey) -> Option<Cell> {
    let (top, bottom) = upper.frame.zip(lower.frame).filter(|(a, b)| a.picture == b.picture)?;
    let (dx, dy) = (bottom.corner.x - top.corner.x, bottom.corner.y - top.corner.y);
    let (above, below) = (&upper.level, &lower.level);
    let up = |down: Flight| Flight { landing: down.end().offset(dx, dy), ..down.other_end() };
    let end = above.boss_room().map(|room| room.center).or(above.start());
    let end = end.or(above.flights().first().map(|flight| flight.landing))?;
    let reached = BTreeSet::from_iter(walk(below, below.start()?));
    let sides = walk(above, end).into_iter().flat_map(|cell| cell.sides());
    let fits = |&down: &Flight| {
        reached.contains(&up(down).landing)
            && above.has_room_for(down, false)
            && below.has_room_for(up(down), false)
    };
    let penalty = |&down: &Flight| {
        let is_by_the_boss =
            below.room_at(up(down).landing).is_some_and(|room| room.role == RoomRole::Boss);
        let dents = dents_a_wall(above, down) || dents_a_wall(below, up(down));
        (is_by_the_boss, !above.is_floor(down.cell(1)), !below.is_floor(up(down).cell(1)), dents)
    };
    let mut best = None;
    for down in sides.map(|side| Flight::new(side, USUAL_FLIGHT, Slope::Down)) {
        if best.is_none_or(|best| penalty(&down) < penalty(&best)) && fits(&down) {
            best = Some(down);
        }
    }
    let down = best?;
    upper.level.add_flight(down);
    lower.level.add_flight(up(down));
    lower.shift = upper.shift.offset(-dx, -dy);
    Some(down.landing.offset(-MARGIN, -MARGIN))
}

/// Whether a slanted or round wall would have to be straightened for `flight`.
fn dents_a_wall(level: &Level, flight: Flight) -> bool {
    level.outline().is_warped_in(flight.region())
}

/// The cells that can be walked to, nearest first.
fn walk(level: &Level, from: Cell) -> Vec<Cell> {
    take_connected(&mut Grid::new(level.width(), level.height(), true), from, |side| {
        level.is_passable(side)
    })
}

/// Joins two levels with stairs. Returns the top landing, in the upper file's coordinates.
fn join(upper: &mut Storey, lower: &mut Storey, past_gates: bool) -> Option<Cell> {
    lower.shift = upper.shift;
    let lines_up =
        |down: &Flight| unjoined_flights(&lower.level, Slope::Up).any(|up| up == down.other_end());
    let ready = unjoined_flights(&upper.level, Slope::Down).find(lines_up);
    let down = ready.or_else(|| {
        let (mut above, mut below) = (upper.level.clone(), lower.level.clone());
        let end = above.boss_room().map(|room| room.center);
        let downs = candidate_flights(&mut above, Slope::Down, end, false);
        let start = below.start();
        let ups = candidate_flights(&mut below, Slope::Up, start, past_gates);
        let pairs = (0..).zip(&downs).flat_map(|down| (0..).zip(&ups).map(move |up| (down, up)));
        let (_, down, up) = pairs
            .filter(|((_, down), (_, up))| down.facing == up.facing.opposite())
            .map(|((a, &down), (b, &up))| ((up != down.other_end(), a + b), down, up))
            .min()?;
        above.add_flight(down);
        below.add_flight(up);
        (upper.level, lower.level) = (above, below);
        lower.shift = upper.shift.offset(down.end().x - up.landing.x, down.end().y - up.landing.y);
        Some(down)
    })?;
    Some(down.landing.offset(-MARGIN, -MARGIN))
}

/// The flights that are not yet joined to another level.
fn unjoined_flights(level: &Level, slope: Slope) -> impl Iterator<Item = Flight> {
    level.flights().iter().copied().filter(move |flight| flight.slope == slope && !flight.is_joined)
}

/// Possible flights, best first: in place of the map's own, which is removed, or else near `mark`.
fn candidate_flights(
    level: &mut Level,
    slope: Slope,
    mark: Option<Cell>,
    past_gates: bool,
) -> Vec<Flight> {
    let own = unjoined_flights(level, slope).next();
    if let Some(flight) = own {
        level.remove_flight(flight);
    }
    let mut near = Vec::from_iter(own.map(|flight| flight.landing).or(mark));
    level.flood(near.clone(), |side| {
        let is_new = near.len() < MAX_LANDINGS_TRIED
            && (past_gates || level.gate_on(side).is_none())
            && !near.contains(&side.beyond());
        if is_new {
            near.push(side.beyond());
        }
        is_new
    });
    let usual = |from| Flight::new(from, USUAL_FLIGHT, slope);
    let in_place = own
        .map(|flight| usual(flight.entry()))
        .filter(|&flight| level.check_flight(flight).is_ok() && !level.is_floor(flight.cell(2)));
    let sides = near.into_iter().flat_map(|cell| cell.sides());
    let mut nearby =
        Vec::from_iter(sides.map(usual).filter(|&flight| level.has_room_for(flight, false)));
    nearby.sort_by_key(|&flight| dents_a_wall(level, flight));
    in_place.into_iter().chain(nearby).collect()
}

/// Makes the room that has `role` a plain one. For the boss room, boss gates become doors too.
fn clear_role(level: &mut Level, role: RoomRole) {
    for room in level.rooms.iter_mut().filter(|room| room.role == role) {
        room.role = RoomRole::Plain;
    }
    for gate in
        level.gates.iter_mut().filter(|gate| gate.kind == GateKind::Boss && role == RoomRole::Boss)
    {
        let plain = gate.key.map_or(GateKind::Door, |_| GateKind::Locked);
        *gate = gate.changed_to(if gate.is_secret() { GateKind::Secret } else { plain }, gate.key);
    }
}

fn on_one_grid(stack: Vec<Storey>, warnings: &mut Vec<String>) -> Result<Layout, Fault> {
    let moved = |region: Region, by: Cell| Region {
        min: region.min.offset(by.x, by.y),
        max: region.max.offset(by.x, by.y),
    };
    let needed = stack.iter().map(|Storey { level, own, shift, .. }| {
        let flights = level.flights().iter().map(|flight| flight.region().grown(1));
        moved(flights.fold(*own, Region::union), *shift)
    });
    let grid = needed.reduce(Region::union).ok_or(Fault::NoFloor)?;
    SizeError::check(grid.width() as u64, grid.height() as u64)?;
    let frame = stack[0].shifted_frame();
    let is_one_drawing =
        frame.is_some() && stack.iter().all(|storey| storey.shifted_frame() == frame);
    let levels =
        stack.into_iter().enumerate().map(|(index, Storey { mut level, own, shift, .. })| {
            let Cell { x, y } = own.min.offset(shift.x - grid.min.x, shift.y - grid.min.y);
            if (x, y) != (0, 0) && !is_one_drawing { warnings.push(format!("level {index} is moved {x} cells east and {y} south, so that the stairs line up")); }
            level.straighten_all_faults();
            level.set_bounds(moved(grid, Cell::new(-shift.x, -shift.y)));
            level
        });
    Layout::of(levels).map_err(|error| malformed!("{error}"))
}
