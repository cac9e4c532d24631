//! Scales a level up by two, for file formats in which a wall takes a whole cell.
//!
//! Cell `(x, y)` becomes `(2x + 1, 2y + 1)`. Its sides are the four cells beside that one, and its
//! corners the four diagonal ones.

use super::{Cell, Facing, Gate, Grid, Level, NO_ROOM, Partitions, Region, RoomId, Side};

impl Cell {
    /// This cell's coordinates in the widened level.
    pub(crate) fn widened(self) -> Self {
        Self::new(self.x.saturating_mul(2), self.y.saturating_mul(2)).offset(1, 1)
    }

    /// The one, two or four original cells that this cell of a widened level lies in or between.
    pub(crate) fn narrowed(self) -> Region {
        let (before, after) = (self.offset(-1, -1), self);
        let halved = |cell: Self| Self::new(cell.x.div_euclid(2), cell.y.div_euclid(2));
        Region { min: halved(before), max: halved(after) }
    }
}

impl Side {
    /// The cell that this side becomes in the widened level.
    pub(crate) fn widened(self) -> Cell {
        self.cell.widened().step(self.facing)
    }
}

impl Level {
    /// Whether `tile` is floor in the widened level: it is on floor here, and no wall touches it.
    pub(crate) fn is_widened_floor(&self, tile: Cell) -> bool {
        let cells = tile.narrowed();
        let sides =
            cells.cells().flat_map(|cell| [cell.side(Facing::East), cell.side(Facing::South)]);
        self.is_floor(cells.min)
            && sides.filter(|side| cells.contains(side.beyond())).all(|side| self.is_passable(side))
    }

    /// A flat copy at twice the scale, with rock for partitions. It may exceed the size limit.
    pub(crate) fn widened(&self) -> Self {
        let (width, height) = (2 * self.width() + 1, 2 * self.height() + 1);
        let mut wide = Self {
            floor: Grid::new(width, height, false),
            room_of: Grid::new(width, height, NO_ROOM),
            partitions: Partitions::default(),
            relief: Default::default(),
            shifts: Default::default(),
            cave: Default::default(),
            column_shifts: Default::default(),
            flights: Vec::new(),
            ..self.clone()
        };
        for room in &mut wide.rooms {
            room.cells.clear();
        }
        wide.move_marks(Cell::widened);
        for tile in wide.region().cells().filter(|&tile| self.is_widened_floor(tile)) {
            wide.floor[tile] = true;
            let id = self.room_of[tile.narrowed().min];
            if id != NO_ROOM && tile.narrowed().cells().all(|cell| self.room_of[cell] == id) {
                wide.room_of[tile] = id;
                wide.room_mut(RoomId(id)).cells.push(tile);
            }
        }
        let tiles = self.gates.iter().flat_map(|gate| {
            let side = gate.side().widened().side(gate.facing);
            // A wide gate also takes the corners between its sides.
            let corner = (!gate.is_first()).then(|| side.along(-1));
            corner.into_iter().chain([side]).map(|side| Gate { cell: side.cell, ..*gate })
        });
        wide.set_gates(tiles.collect());
        wide
    }
}
