//! Finds an imported map's rooms: those that its file names or, failing that, the open spaces
//! between its doors and narrow passages.

use super::Rooms;
use crate::import::parsed::ParsedMap;
use crate::import::parts::{cells_where, count, parts};
use crate::layout::{Cell, Grid, Level, Region, RoomId, Side};

/// How wide a space must be to count as a room. Maps are drawn at different scales, so the others
/// are tried when the first leaves a map nearly all one room.
const ROOM_WIDTHS: [i32; 4] = [3, 2, 4, 6];

/// The rooms of `map`, whose floor is already in `level`. The cells of `entrance` are left out.
pub(super) fn rooms<'a>(level: &'a Level, map: &ParsedMap, entrance: &[Cell]) -> Rooms<'a> {
    let mut open = map.floor.clone();
    entrance.iter().for_each(|&cell| open[cell] = false);
    map.doors.keys().filter(|_| !map.is_finished).for_each(|&door| open[door] = false);
    if !map.rooms.is_empty() {
        named_rooms(level, map, open)
    } else if level.has_partitions() || !map.side_doors.is_empty() {
        thin_walled_rooms(level, map, &open)
    } else {
        thick_walled_rooms(level, map, &open)
    }
}

/// Rooms in a map with thin walls: spaces at least two cells wide, which end at walls, doors and
/// one-cell gaps.
fn thin_walled_rooms<'a>(level: &'a Level, map: &ParsedMap, open: &Grid<bool>) -> Rooms<'a> {
    let is_bare = |side: Side| {
        let is_open = |cell| open.get(cell) == Some(true);
        is_open(side.cell)
            && is_open(side.beyond())
            && level.is_passable(side)
            && !map.side_doors.contains_key(&side.canonical())
    };
    // A side is broad if it is inside an open 2x2 square.
    let is_broad = |side: Side| {
        is_bare(side) && side.meeting().iter().any(|way| way.iter().all(|&side| is_bare(side)))
    };
    let broad = cells_where(open, |cell| cell.sides().into_iter().any(is_broad));
    let mut rooms = Rooms::new(level);
    for cells in parts(broad, is_broad) {
        rooms.add(cells);
    }
    rooms
}

/// The rooms that the file names. A cell that two rooms claim goes to the first.
fn named_rooms<'a>(level: &'a Level, map: &ParsedMap, mut open: Grid<bool>) -> Rooms<'a> {
    let mut rooms = Rooms::new(level);
    for given in &map.rooms {
        let unclaimed = given.cells.iter().copied().filter(|&cell| std::mem::take(&mut open[cell]));
        if let Some(room) = rooms.add(unclaimed.collect()) {
            room.role = given.role;
            room.center = given.center.filter(|at| room.cells.contains(at)).unwrap_or(room.center);
        }
    }
    rooms
}

/// Rooms in a map with thick walls. `open` is the floor without its doors.
fn thick_walled_rooms<'a>(level: &'a Level, map: &ParsedMap, open: &Grid<bool>) -> Rooms<'a> {
    let find = |width| {
        let mut rooms = Rooms::new(level);
        let mut spaces = wide_spaces(open, &map.floor, width);
        let cave = boss_cave(&rooms, &spaces, open, map);
        cave.into_iter().flatten().for_each(|cell| spaces[cell] = true);
        for cells in rooms.parts(spaces) {
            rooms.add(cells);
        }
        annex_alcoves(&mut rooms, open);
        add_closets(&mut rooms, open, map);
        rooms
    };
    let mut best = find(ROOM_WIDTHS[0]);
    for &width in &ROOM_WIDTHS[1..] {
        if is_divided(&best, map) && !is_mostly_one_room(&best) {
            break;
        }
        let other = find(width);
        let is_better = !is_divided(&best, map) || other.list.len() > 2 * best.list.len();
        if is_better && is_divided(&other, map) {
            best = other;
        }
    }
    best
}

fn is_mostly_one_room(rooms: &Rooms) -> bool {
    let floor = rooms.level.floor_count();
    rooms.list.iter().any(|room| room.cells.len() * 2 > floor)
}

/// Whether the start and the boss can have a room each.
fn is_divided(rooms: &Rooms, map: &ParsedMap) -> bool {
    let marked = |marks: &[Cell]| marks.first().map(|&cell| rooms.room_of[cell]);
    let together = marked(&map.starts).is_some_and(|room| Some(room) == marked(&map.bosses));
    rooms.list.len() > 1 && !together
}

/// The cells of `open` that lie in an open square of this width. A lone pillar does not break up a
/// square, so a pillared hall is one room.
fn wide_spaces(open: &Grid<bool>, floor: &Grid<bool>, width: i32) -> Grid<bool> {
    let is_pillar = |cell: Cell| {
        let mut around = cell.neighbours().into_iter().chain(cell.diagonals());
        width > 2 && !floor[cell] && around.all(|cell| open.get(cell) == Some(true))
    };
    // The side, up to `width`, of the largest open square that ends at each cell.
    let mut sides = Grid::new(open.width(), open.height(), 0_u8);
    let mut covered = Grid::new(open.width(), open.height(), false);
    for cell in open.region().cells().filter(|&cell| open[cell] || is_pillar(cell)) {
        let side = |dx, dy| sides.get(cell.offset(dx, dy)).unwrap_or(0);
        sides[cell] = (side(-1, 0).min(side(0, -1)).min(side(-1, -1)) + 1).min(width as u8);
        if sides[cell] == width as u8 {
            let square = Region::between(cell, cell.offset(1 - width, 1 - width));
            square.cells().for_each(|cell| covered[cell] = open[cell]);
        }
    }
    covered
}

/// The area that doors close off around the boss mark, if it is a cave: the mark is not in a
/// rectangular chamber, and the area is mostly that chamber or only a small part of the map. Narrow
/// places do not divide a cave into rooms, as they do a building.
fn boss_cave(
    rooms: &Rooms,
    spaces: &Grid<bool>,
    open: &Grid<bool>,
    map: &ParsedMap,
) -> Option<Vec<Cell>> {
    let (&start, &boss) = (map.starts.first()?, map.bosses.first()?);
    let (chamber, cave) = (
        rooms.take_connected(&mut spaces.clone(), boss),
        rooms.take_connected(&mut open.clone(), boss),
    );
    let is_ragged = Region::around(chamber.iter().copied())
        .is_none_or(|bounds| bounds.cells().count() > chamber.len());
    let floor = count(open);
    let is_one_place = chamber.len() * 3 > cave.len() || cave.len() * 2 < floor;
    (is_ragged && is_one_place && !cave.contains(&start)).then_some(cave)
}

/// Grows each room into its alcoves and the mouths of its passages, as long as that leaves it fewer
/// entrances. What remains of a passage meets the room squarely, where a gate can stand.
fn annex_alcoves(rooms: &mut Rooms, open: &Grid<bool>) {
    let is_free = |rooms: &Rooms, cell| open.get(cell) == Some(true) && rooms.at(cell).is_none();
    let mut pending: Vec<_> = open.region().cells().filter(|&cell| is_free(rooms, cell)).collect();
    while let Some(cell) = pending.pop() {
        if let Some(room) = is_free(rooms, cell).then(|| room_for(rooms, open, cell)).flatten() {
            rooms.annex(room, cell);
            pending.extend(cell.neighbours().into_iter().chain(cell.diagonals()));
        }
    }
}

/// The only room beside `cell`, if adding the cell to it closes more entrances than it opens.
fn room_for(rooms: &Rooms, open: &Grid<bool>, cell: Cell) -> Option<RoomId> {
    let room_at = |cell| rooms.at(cell).map(|room| room.id);
    let room = rooms.beside(cell).find_map(room_at)?;
    let touches = |cell: Cell| rooms.beside(cell).any(|next| room_at(next) == Some(room));
    let mut gain = 0;
    for next in rooms.beside(cell) {
        gain += match room_at(next) {
            Some(other) if other != room => return None,
            Some(_) => 1,
            None if !open[next] || touches(next) => 0,
            None => -1,
        };
    }
    (gain > 0).then_some(room)
}

/// Makes a room of each compact space that doors close off but that is narrower than a room.
fn add_closets(rooms: &mut Rooms, open: &Grid<bool>, map: &ParsedMap) {
    for cells in rooms.parts(open.clone()) {
        let Some(bounds) = Region::around(cells.iter().copied()) else { continue };
        let (short, long) =
            (bounds.width().min(bounds.height()), bounds.width().max(bounds.height()));
        let is_filled = cells.len() as i32 * 5 > short * long * 4;
        let holds = |marks: &[Cell]| marks.first().is_some_and(|mark| cells.contains(mark));
        let is_room = (short > 1 && long <= short * 3) || holds(&map.starts) != holds(&map.bosses);
        if is_filled && is_room && cells.iter().all(|&cell| rooms.at(cell).is_none()) {
            rooms.add(cells);
        }
    }
}
