//! The rooms of a map: those that its file names or, failing that, the open spaces between its
//! doors and narrow passages.

use super::draft::Draft;
use super::flood::{flood, groups};
use crate::layout::{Cell, Grid, Layout, NO_ROOM, Region, RoomId, RoomRole, SizeError};

/// How wide a space must be to count as a room. Maps are drawn at different scales, so the others
/// are tried when the first leaves a map nearly all one room.
const ROOM_WIDTHS: [i32; 4] = [3, 2, 4, 6];

/// The draft's floor and rooms, all of them plain.
pub(super) fn lay_out(draft: &Draft) -> Result<Layout, SizeError> {
    let mut bare = Layout::new(draft.floor.width(), draft.floor.height())?;
    bare.floor = draft.floor.clone();
    let mut open = draft.floor.clone();
    draft.doors.keys().for_each(|&door| open[door] = false);
    if !draft.rooms.is_empty() {
        for room in &draft.rooms {
            let unclaimed = room.iter().copied().filter(|&cell| std::mem::take(&mut open[cell]));
            bare.add_room(RoomRole::Plain, unclaimed.collect());
        }
        return Ok(bare);
    }
    let find = |width| {
        let mut layout = bare.clone();
        let mut spaces = wide_spaces(&open, &draft.floor, width);
        boss_cave(&spaces, &open, draft).into_iter().flatten().for_each(|cell| spaces[cell] = true);
        for cells in groups(spaces) {
            layout.add_room(RoomRole::Plain, cells);
        }
        take_in_nooks(&mut layout, &open);
        add_closets(&mut layout, &open, draft);
        layout
    };
    let mut best = find(ROOM_WIDTHS[0]);
    for &width in &ROOM_WIDTHS[1..] {
        if is_divided(&best, draft) && !is_mostly_one_room(&best) {
            break;
        }
        let other = find(width);
        let is_better = !is_divided(&best, draft) || other.rooms.len() > 2 * best.rooms.len();
        if is_better && is_divided(&other, draft) {
            best = other;
        }
    }
    Ok(best)
}

fn is_mostly_one_room(layout: &Layout) -> bool {
    let floor = layout.floor_count();
    layout.rooms.iter().any(|room| room.cells.len() * 2 > floor)
}

/// Whether the start and the boss can have a room each.
fn is_divided(layout: &Layout, draft: &Draft) -> bool {
    let marked = |marks: &[Cell]| marks.first().map(|&cell| layout.room_of[cell]);
    let together = marked(&draft.starts).is_some_and(|room| Some(room) == marked(&draft.bosses));
    layout.rooms.len() > 1 && !together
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

/// All that doors close off around the boss mark, if that is one cave: the mark is not in a
/// square-cut chamber, and the cave is mostly that chamber or only a small part of the map. A
/// cave's narrows do not divide it, as a building's do.
fn boss_cave(spaces: &Grid<bool>, open: &Grid<bool>, draft: &Draft) -> Option<Vec<Cell>> {
    let (&start, &boss) = (draft.starts.first()?, draft.bosses.first()?);
    let (chamber, cave) = (flood(&mut spaces.clone(), boss), flood(&mut open.clone(), boss));
    let is_ragged = Region::around(chamber.iter().copied())
        .is_none_or(|bounds| bounds.cells().count() > chamber.len());
    let floor = open.region().cells().filter(|&cell| open[cell]).count();
    let is_one_place = chamber.len() * 3 > cave.len() || cave.len() * 2 < floor;
    (is_ragged && is_one_place && !cave.contains(&start)).then_some(cave)
}

/// Grows each room into its alcoves and the mouths of its passages, for as long as that leaves it
/// fewer ways in. What remains of a passage meets the room square on, where a gate can stand.
fn take_in_nooks(layout: &mut Layout, open: &Grid<bool>) {
    let is_free =
        |layout: &Layout, cell| open.get(cell) == Some(true) && layout.room_of[cell] == NO_ROOM;
    let mut pending: Vec<_> = open.region().cells().filter(|&cell| is_free(layout, cell)).collect();
    while let Some(cell) = pending.pop() {
        if let Some(room) = is_free(layout, cell).then(|| room_for(layout, open, cell)).flatten() {
            annex(layout, room, cell);
            pending.extend(cell.neighbours().into_iter().chain(cell.diagonals()));
        }
    }
    layout.rooms.iter_mut().for_each(|room| room.cells.sort_unstable());
}

/// The one room beside `cell`, if taking the cell in closes more ways into it than it opens.
fn room_for(layout: &Layout, open: &Grid<bool>, cell: Cell) -> Option<RoomId> {
    let room_at = |cell| layout.room_at(cell).map(|room| room.id);
    let room = cell.neighbours().into_iter().find_map(room_at)?;
    let touches = |cell: Cell| cell.neighbours().map(room_at).contains(&Some(room));
    let mut gain = 0;
    for next in cell.neighbours().into_iter().filter(|&next| layout.is_floor(next)) {
        gain += match room_at(next) {
            Some(other) if other != room => return None,
            Some(_) => 1,
            None if !open[next] || touches(next) => 0,
            None => -1,
        };
    }
    (gain > 0).then_some(room)
}

/// Makes a room of each compact space that doors close off, but that is too small to be found.
fn add_closets(layout: &mut Layout, open: &Grid<bool>, draft: &Draft) {
    for cells in groups(open.clone()) {
        let Some(bounds) = Region::around(cells.iter().copied()) else { continue };
        let (short, long) =
            (bounds.width().min(bounds.height()), bounds.width().max(bounds.height()));
        let is_filled = cells.len() as i32 * 5 > short * long * 4;
        let holds = |marks: &[Cell]| marks.first().is_some_and(|mark| cells.contains(mark));
        let is_room =
            (short > 1 && long <= short * 3) || holds(&draft.starts) != holds(&draft.bosses);
        if is_filled && is_room && cells.iter().all(|&cell| layout.room_of[cell] == NO_ROOM) {
            layout.add_room(RoomRole::Plain, cells);
        }
    }
}

/// Adds a corridor cell to a room. The caller sorts the room's cells afterwards.
pub(super) fn annex(layout: &mut Layout, room: RoomId, cell: Cell) {
    layout.room_of[cell] = room.0;
    layout.rooms[room.index()].cells.push(cell);
}

/// The room that a mark means: the one that it is in, or that it is a one-cell dead end of, as
/// stairs are. A mark anywhere else becomes a room by itself.
pub(super) fn marked_room(layout: &mut Layout, mark: Cell) -> Option<RoomId> {
    if let Some(room) = layout.room_at(mark) {
        return Some(room.id);
    }
    let ways: Vec<_> =
        mark.neighbours().into_iter().filter(|&cell| layout.is_floor(cell)).collect();
    match ways[..] {
        [way] if layout.room_at(way).is_some_and(|room| room.role == RoomRole::Plain) => {
            let room = RoomId(layout.room_of[way]);
            annex(layout, room, mark);
            layout.rooms[room.index()].cells.sort_unstable();
            Some(room)
        }
        _ => layout.add_room(RoomRole::Plain, vec![mark]),
    }
}

/// Names the start room, and centres it on the mark. Without a mark, it is the room
/// nearest to the top of the largest connected part.
pub(super) fn choose_start(layout: &mut Layout, mark: Option<Cell>) {
    let cell = mark.unwrap_or_else(|| {
        let largest = groups(layout.floor.clone()).map(|part| (part.len(), part[0])).max();
        let first = largest.map_or(Cell::default(), |(_, first)| first);
        let nearest = flood(&mut layout.floor.clone(), first).into_iter();
        nearest.filter_map(|cell| layout.room_at(cell)).next().map_or(first, |room| room.center)
    });
    if let Some(room) = marked_room(layout, cell) {
        let room = &mut layout.rooms[room.index()];
        (room.role, room.center) = (RoomRole::Start, cell);
    }
}
