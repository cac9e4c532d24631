//! Raises and sinks the floors of rooms. This pass changes neither the floor plan
//! nor which rooms are connected.

use std::collections::BTreeMap;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::generation::{Generation, one_of};
use super::{Pass, shapes, water};
use crate::layout::{Cell, Facing, Level, Region, Room, RoomRole, Side, Vertex};
use crate::recipe::Setting;

/// Rooms with fewer cells stay flat.
const MIN_ROOM_CELLS: usize = 6;
/// The shortest room that gets a dais of one row, a dais of two rows, and a terrace.
const MIN_DAIS_LENGTH: i32 = 3;
const MIN_DEEP_DAIS_LENGTH: i32 = 5;
const MIN_TERRACE_LENGTH: i32 = 6;
/// The fewest cells of a room with a pit.
const MIN_PIT_CELLS: usize = 16;
/// In a room at least this wide, a dais stands clear of the side walls.
const WIDE_ROOM: i32 = 5;

/// New heights for some cells.
type Heights = Vec<(Cell, i8)>;

pub(super) fn shape(work: &mut Generation) {
    let percent = work.recipe.effective(Setting::Relief);
    if percent == 0 {
        return;
    }
    let (mut rng, is_themed) = (work.rng(Pass::Relief), work.theme().is_some());
    for storey in 0..work.storeys() {
        shape_level(work.storey_mut(storey), percent, is_themed, &mut rng);
    }
    work.finished(Pass::Relief);
}

/// In a level that `is_themed`, the boss room's dais is opposite its gate, or there is none.
pub(super) fn shape_level(level: &mut Level, percent: u32, is_themed: bool, rng: &mut ChaCha8Rng) {
    for index in 0..level.rooms.len() {
        let room = &level.rooms[index];
        let is_wanted = room.role == RoomRole::Boss || rng.random_ratio(percent, 100);
        let shape = is_wanted.then(|| heights_for(level, room, is_themed, rng)).flatten();
        for (cell, height) in shape.unwrap_or_default() {
            level.set_floor_height(cell, height);
        }
    }
}

/// A room with stairs or water stays flat, and so does the start room, which has the entrance.
fn heights_for(
    level: &Level,
    room: &Room,
    is_themed: bool,
    rng: &mut ChaCha8Rng,
) -> Option<Heights> {
    if room.role == RoomRole::Start
        || room.cells.len() < MIN_ROOM_CELLS
        || water::is_wet(level, room)
    {
        return None;
    }
    // `for_each` compiles to plain nested loops, which `collect` does not.
    let mut ways = Vec::with_capacity(room.cells.len());
    level.ways_into(room).for_each(|way| ways.push(way));
    if ways.iter().any(|way| level.is_flight(way.cell)) {
        return None;
    }
    let sculptor = Sculptor { level, room, ways };
    let away = one_of(&sculptor.ways, rng).facing;
    if is_themed && room.role == RoomRole::Boss {
        return sculptor.dais(away);
    }
    let dais = || [away, away.left(), away.right()].into_iter().find_map(|end| sculptor.dais(end));
    let heights = match if room.role == RoomRole::Boss { 0 } else { rng.random_range(0..6_u32) } {
        0 => dais(),
        1 => sculptor.terrace(away).or_else(dais),
        2 | 3 => sculptor.pit().or_else(dais).or_else(|| sculptor.sunken()),
        _ => sculptor.sunken(),
    };
    heights
        .or_else(|| shapes::is_shaped(level, room).then(|| dais().or_else(|| sculptor.podium()))?)
}

/// The cells to sink with the whole of `room`, if it can be sunk.
pub(super) fn sunken_cells(level: &Level, room: &Room) -> Option<Vec<Cell>> {
    let sculptor = Sculptor { level, room, ways: level.ways_into(room).collect() };
    Some(sculptor.sunken()?.into_iter().map(|(cell, _)| cell).collect())
}

struct Sculptor<'a> {
    level: &'a Level,
    room: &'a Room,
    ways: Vec<Side>,
}

impl Sculptor<'_> {
    fn has(&self, cell: Cell) -> bool {
        self.level.room_of.get(cell) == Some(self.room.id.0)
    }

    /// Whether steps up to `cell` would be in the way of a door.
    fn is_by_a_door(&self, cell: Cell) -> bool {
        self.ways.iter().any(|way| Region::from(way.beyond()).grown(1).contains(cell))
    }

    /// Walls must be straight where the height changes, so `heights` must leave curves alone.
    fn unless_at_a_curve(&self, heights: Heights) -> Option<Heights> {
        let level = self.level;
        if level.is_square() {
            return Some(heights);
        }
        let new = BTreeMap::from_iter(heights.iter().copied());
        let height = |cell: &Cell| new.get(cell).copied().unwrap_or(level.floor_height(*cell));
        let spoils = |(cell, own): (&Cell, &i8)| {
            let bent = Vertex::around(*cell).into_iter().filter(|&at| level.outline().is_bent(at));
            bent.flat_map(Vertex::cells).any(|next| level.is_floor(next) && height(&next) != *own)
        };
        (!new.iter().any(spoils)).then_some(heights)
    }

    /// The rows at one `end` of the room, and the room's length. `None` if a door is beside them.
    fn end(&self, end: Facing, extra_rows: i32) -> Option<(Vec<Cell>, i32)> {
        let (dx, dy) = end.delta();
        let along = |cell: &Cell| cell.x * dx + cell.y * dy;
        let places = self.room.cells.iter().map(along);
        let (last, first) = (places.clone().max()?, places.min()?);
        let length = last - first + 1;
        let rows = extra_rows + if length >= MIN_DEEP_DAIS_LENGTH { 2 } else { 1 };
        let is_at_end = |cell: &Cell| along(cell) > last - rows;
        let cells = Vec::from_iter(self.room.cells.iter().copied().filter(is_at_end));
        let is_free = !cells.iter().any(|&cell| self.is_by_a_door(cell));
        (length >= MIN_DAIS_LENGTH && cells.len() > 1 && is_free).then_some((cells, length))
    }

    /// Raises one end. In a wide room, low floor remains on both sides of the dais.
    fn dais(&self, end: Facing) -> Option<Heights> {
        let (mut cells, length) = self.end(end, 0)?;
        let across = |cell: &Cell| if end.delta().0 == 0 { cell.x } else { cell.y };
        let (first, last) = (cells.iter().map(across).min()?, cells.iter().map(across).max()?);
        if last - first + 1 >= WIDE_ROOM {
            cells.retain(|cell| (first + 1..last).contains(&across(cell)));
        }
        let raised = |cells: Vec<Cell>| {
            self.unless_at_a_curve(cells.into_iter().map(|cell| (cell, 1)).collect())
        };
        // An apse is raised as a whole, with its steps where the walls are straight.
        raised(cells).or_else(|| (0..length / 2).find_map(|more| raised(self.end(end, more)?.0)))
    }

    /// Raises the middle, clear of all walls.
    fn podium(&self) -> Option<Heights> {
        let bounds = Region::around(self.room.cells.iter().copied())?;
        let is_clear = |middle: &Region| {
            middle.grown(1).cells().all(|cell| self.has(cell))
                && !middle.cells().any(|cell| self.is_by_a_door(cell))
        };
        let smaller = (1..).map(|inset| bounds.grown(-inset));
        let mut sizes = smaller.take_while(|middle| middle.width().min(middle.height()) > 1);
        Some(sizes.find(is_clear)?.cells().map(|cell| (cell, 1)).collect())
    }

    /// Raises one end by two steps, behind a rail, with a stair in the middle.
    fn terrace(&self, end: Facing) -> Option<Heights> {
        let (cells, length) = self.end(end, 0)?;
        let bounds = Region::around(cells.iter().copied())?;
        let before = cells.iter().map(|cell| cell.step(end.opposite()));
        let front = Vec::from_iter(before.filter(|&cell| !bounds.contains(cell)));
        let steps = front[front.len() / 2];
        let suits = length >= MIN_TERRACE_LENGTH
            && bounds.cells().count() == cells.len()
            && front.len() >= 3
            && front.iter().all(|&cell| self.has(cell) && self.has(cell.step(end.opposite())))
            && !self.is_by_a_door(steps);
        let heights = cells.into_iter().map(|cell| (cell, 2)).chain([(steps, 1)]);
        suits.then(|| self.unless_at_a_curve(heights.collect()))?
    }

    /// Sinks the middle by one step, and the middle of that by another.
    fn pit(&self) -> Option<Heights> {
        if self.room.cells.len() < MIN_PIT_CELLS {
            return None;
        }
        let first = interior(&self.room.cells);
        let second = interior(&first);
        let deepened = second.into_iter().map(|cell| (cell, -2));
        (!first.is_empty())
            .then(|| first.into_iter().map(|cell| (cell, -1)).chain(deepened).collect())
    }

    /// Sinks the whole room. The steps go in the passages where possible, or else inside the doors.
    fn sunken(&self) -> Option<Heights> {
        let level = self.level;
        let is_plain_passage = |way: &&Side| {
            let (onward, flanks) =
                (way.cell.side(way.facing.opposite()), [way.facing.left(), way.facing.right()]);
            let is_plain = |cell| level.room_at(cell).is_none() && !level.is_landing(cell);
            [way.cell, onward.beyond()].into_iter().all(is_plain)
                && [**way, onward]
                    .iter()
                    .all(|&side| level.is_passable(side) && level.gate_on(side).is_none())
                && flanks.iter().all(|&flank| level.has_wall(way.cell.side(flank)))
        };
        let passages = self.ways.iter().filter(is_plain_passage).map(|way| way.cell);
        let cells = self.room.cells.iter().copied().chain(passages);
        let is_alone = self.ways.iter().all(|way| level.floor_height(way.cell) == 0);
        is_alone.then(|| self.unless_at_a_curve(cells.map(|cell| (cell, -1)).collect()))?
    }
}

/// The cells that are in a 2x2 square with a border of other `cells` all round. `cells` is sorted.
pub(super) fn interior(cells: &[Cell]) -> Vec<Cell> {
    let has = |cells: &[Cell], region: Region| {
        region.cells().all(|cell| cells.binary_search(&cell).is_ok())
    };
    let square = |min: Cell| Region { min, max: min.offset(1, 1) };
    let squares = cells.iter().map(|&min| square(min)).filter(|square| has(cells, square.grown(1)));
    let mut middle = Vec::from_iter(squares.flat_map(Region::cells));
    middle.sort_unstable();
    middle.dedup();
    middle
}
