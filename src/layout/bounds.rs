//! Resizes a level, and shifts everything on it to the new origin.

use super::{Cell, Design, Gate, GateList, Grid, Level, NO_ROOM, Partition, Region, Vertex};

impl Level {
    /// Crops or extends the map to `bounds`, which must contain all the floor. Its corner becomes
    /// cell (0, 0). Returns the old map's region in the new coordinates.
    pub(crate) fn set_bounds(&mut self, bounds: Region) -> Region {
        let moved = |cell: Cell| cell.offset(-bounds.min.x, -bounds.min.y);
        let (old, width, height) = (self.region(), bounds.width() as u32, bounds.height() as u32);
        let mut floor = Grid::new(width, height, false);
        let mut room_of = Grid::new(width, height, NO_ROOM);
        for cell in self.floor_cells() {
            (floor[moved(cell)], room_of[moved(cell)]) = (true, self.room_of[cell]);
        }
        let partitions = Vec::from_iter(self.partitions());
        let heights = self.floor_cells().map(|cell| (moved(cell), self.floor_height(cell)));
        let heights = Vec::from_iter(heights.filter(|&(_, height)| height != 0));
        let (shifts, cave) = (std::mem::take(&mut self.shifts), std::mem::take(&mut self.cave));
        self.relief = Default::default();
        (self.floor, self.room_of, self.partitions) = (floor, room_of, Default::default());
        for Partition { side, kind } in partitions {
            self.set_partition(moved(side.cell).side(side.facing), Some(kind));
        }
        for (cell, shift) in shifts.iter() {
            self.set_shift(Vertex::north_west_of(moved(cell)), shift);
        }
        for (cell, _) in cave.iter() {
            self.set_cave(moved(cell), true);
        }
        self.move_marks(moved);
        for (cell, height) in heights {
            self.set_floor_height(cell, height);
        }
        for flight in self.flights.clone() {
            self.mark_flight(flight, true);
        }
        Region { min: moved(old.min), max: moved(old.max) }
    }

    /// As [`set_bounds`](Self::set_bounds), but every cell keeps its piece variants and furniture.
    pub(crate) fn set_bounds_keeping_dressing(&mut self, bounds: Region) -> Region {
        self.dressing_origin = self.dressing_origin.offset(-bounds.min.x, -bounds.min.y);
        self.set_bounds(bounds)
    }

    /// The coordinates of `cell` before the map grew west or north. Random choices of pieces and
    /// furniture hash these, so that growing the map does not change them.
    pub(crate) fn dressing_cell(&self, cell: Cell) -> Cell {
        let origin = self.dressing_origin;
        Cell::new(cell.x.wrapping_sub(origin.x), cell.y.wrapping_sub(origin.y))
    }

    /// Maps every cell coordinate that is stored outside the grids.
    pub(super) fn move_marks(&mut self, moved: impl Fn(Cell) -> Cell) {
        // Every field is named, so that whoever adds one must say how it moves.
        let Self {
            rooms,
            gates,
            keys,
            columns,
            column_shifts,
            notes,
            design: Design { props, by_hand, markers, finishes, key_names: _, story: _, decor: _ },
            flights,
            water,
            relief: _,
            shifts: _,
            cave: _,
            floor: _,
            partitions: _,
            room_of: _,
            title: _,
            dressing_seed: _,
            dressing_origin: _,
            recipe: _,
            kit: _,
            squares_per_cell: _,
        } = self;
        (rooms.iter_mut().flat_map(|room| room.cells.iter_mut().chain([&mut room.center])))
            .chain(keys.iter_mut().map(|key| &mut key.cell))
            .chain(notes.iter_mut().map(|note| &mut note.cell))
            .chain(flights.iter_mut().map(|flight| &mut flight.landing))
            .chain(props.iter_mut().map(|prop| &mut prop.cell))
            .chain(markers.iter_mut().map(|marker| &mut marker.cell))
            .chain(finishes.iter_mut().map(|finish| &mut finish.cell))
            .chain(by_hand)
            .chain(columns)
            .chain(water)
            .for_each(|cell| *cell = moved(*cell));
        *column_shifts = column_shifts.iter().map(|(&cell, &shift)| (moved(cell), shift)).collect();
        *gates = GateList::new(
            gates.iter().map(|&gate| Gate { cell: moved(gate.cell), ..gate }).collect(),
        );
    }
}
