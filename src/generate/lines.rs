//! The `lines` generator: bent lines mark tiles on a coarse grid, the marked tiles are divided into
//! rectangular rooms, and every room has a door to each of its neighbours.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::Pass;
use super::generation::{Attempt, Generation, Passage, one_of};
use crate::layout::{Cell, Facing, Grid, NO_ROOM, Region};
use crate::recipe::Setting;

/// Where the coarse grid lies on the map. A tile is named by a [`Cell`] of that grid.
#[derive(Clone, Copy)]
struct Tiling {
    origin: Cell,
    side: i32,
}

impl Tiling {
    /// The floor of a room on `tiles`: all their cells but for a border of wall.
    fn floor(self, tiles: Region) -> Region {
        let corner = |tile: Cell| self.origin.offset(tile.x * self.side, tile.y * self.side);
        Region { min: corner(tiles.min), max: corner(tiles.max.offset(1, 1)).offset(-1, -1) }
            .grown(-1)
    }

    fn tile_at(self, cell: Cell) -> Cell {
        let (x, y) = (cell.x - self.origin.x, cell.y - self.origin.y);
        Cell::new(x.div_euclid(self.side), y.div_euclid(self.side))
    }

    /// The way through the two borders on the east or the south of `tile`.
    fn passage(self, tile: Cell, facing: Facing) -> Passage {
        let (dx, dy) = facing.delta();
        let Region { min, max } = self.floor(tile.into());
        let (middle, beyond) =
            (min.offset((self.side - 2) / 2, (self.side - 2) / 2), max.offset(1, 1));
        let first = Cell::new(dx * beyond.x + dy * middle.x, dy * beyond.y + dx * middle.y);
        Passage::new(first, facing, 2)
    }
}

pub(super) fn lay_out(work: &mut Generation) {
    let side = work.recipe.effective(Setting::RoomTile);
    let centring = |cells: u32| (cells % side / 2) as i32;
    let origin = Cell::new(centring(work.recipe.width), centring(work.recipe.height));
    let tiling = Tiling { origin, side: side as i32 };

    let marked = draw_lines(work);
    work.preview(Pass::Lines, |cell| marked.get(tiling.tile_at(cell)) == Some(true));
    let rooms = divide(work, marked);
    for &tiles in &rooms {
        work.add_rectangle(tiling.floor(tiles));
    }
    work.finished(Pass::Rooms);
    open_doorways(work, tiling, &rooms);
    work.finished(Pass::Doorways);
}

/// Each line runs from a marked tile to an unmarked one, so it joins what exists and adds to it.
fn draw_lines(work: &Generation) -> Grid<bool> {
    let mut rng = work.rng(Pass::Lines);
    let (columns, rows, wanted) = work.recipe.tiles();
    let mut is_marked = Grid::new(columns, rows, false);
    let mut targets: Vec<Cell> = is_marked.region().cells().collect();
    targets.shuffle(&mut rng);
    let mut marked = vec![targets[0]];
    is_marked[targets[0]] = true;
    for target in targets {
        let mut pen = if is_marked[target] { target } else { one_of(&marked, &mut rng) };
        while pen != target && marked.len() < wanted as usize {
            pen = match (target.x - pen.x).signum() {
                0 => pen.offset(0, (target.y - pen.y).signum()),
                dx => pen.offset(dx, 0),
            };
            if !std::mem::replace(&mut is_marked[pen], true) {
                marked.push(pen);
            }
        }
        if marked.len() == wanted as usize {
            break;
        }
    }
    is_marked
}

/// Covers the `free` tiles with rectangles of up to three tiles a side.
fn divide(work: &Generation, mut free: Grid<bool>) -> Vec<Region> {
    const SPANS: [i32; 8] = [1, 1, 1, 1, 2, 2, 2, 3];
    let mut rng = work.rng(Pass::Rooms);
    let squeeze = work.attempt.squeeze;
    let spans = &SPANS[..SPANS.len() - (squeeze * 4 / Attempt::MAX_SQUEEZE) as usize];
    let mut rooms =
        Vec::from_iter(outlying_square(&free).filter(|_| squeeze < Attempt::MAX_SQUEEZE));
    rooms.iter().for_each(|&room| free.fill(room, false));
    for tile in free.region().cells() {
        if !free[tile] {
            continue;
        }
        let mut room = Region::from(tile);
        let mut extents = [(1, 0), (0, 1)].map(|axis| (axis, one_of(spans, &mut rng)));
        extents.rotate_left(usize::from(rng.random::<bool>()));
        // The two axes take turns, so that a room is square where it can be.
        for span in 2..=3 {
            for ((dx, dy), _) in extents.into_iter().filter(|&(_, max_span)| span <= max_span) {
                let larger = Region { min: tile, max: room.max.offset(dx, dy) };
                if larger.cells().all(|tile| free.get(tile) == Some(true)) {
                    room = larger;
                }
            }
        }
        free.fill(room, false);
        rooms.push(room);
    }
    rooms
}

/// The two by two block of tiles nearest a corner of the map: a likely boss room.
fn outlying_square(free: &Grid<bool>) -> Option<Region> {
    let last = free.region().max;
    let squares = free.region().cells().map(|min| Region { min, max: min.offset(1, 1) });
    squares
        .filter(|square| square.cells().all(|tile| free.get(tile) == Some(true)))
        .min_by_key(|Region { min, max }| min.x.min(last.x - max.x) + min.y.min(last.y - max.y))
}

fn open_doorways(work: &mut Generation, tiling: Tiling, rooms: &[Region]) {
    let mut rng = work.rng(Pass::Doorways);
    let mut ways = Vec::new();
    for &Region { min, max } in rooms {
        for (facing, edge) in
            [(Facing::East, Cell::new(max.x, min.y)), (Facing::South, Cell::new(min.x, max.y))]
        {
            ways.clear();
            ways.extend(Region { min: edge, max }.cells().map(|tile| {
                let passage = tiling.passage(tile, facing);
                (work.level.room_of.get(passage.cell(passage.length)).unwrap_or(NO_ROOM), passage)
            }));
            for shared in ways.chunk_by(|a, b| a.0 == b.0).filter(|shared| shared[0].0 != NO_ROOM) {
                work.dig(one_of(shared, &mut rng).1);
            }
        }
    }
}
