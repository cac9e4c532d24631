//! Builds a one-level layout part by part, and validates each part.

use std::collections::BTreeMap;

use glam::Vec2;

use super::{
    BuildError, Cell, Flight, Gate, HEIGHTS, Key, KeyId, Layout, Level, MAX_GATE_WIDTH, NO_ROOM,
    Note, PartitionKind, Room, RoomId, RoomRole, Side, SizeError, most_central,
};

/// Builds a [`Layout`] from a program's own data. Add the floor first, and a key before its gates.
///
/// A call that fails changes nothing. The result is valid, but may have [`Layout::problems`].
///
/// ```
/// use undercroft::layout::{Gate, GateKind, LayoutBuilder, Region, RoomRole};
/// use undercroft::{Cell, Facing};
///
/// let hall = Region::between(Cell::new(1, 1), Cell::new(3, 3));
/// let lair = Region::between(Cell::new(5, 1), Cell::new(7, 3));
/// let doorway = Cell::new(4, 2);
///
/// let mut builder = LayoutBuilder::new(9, 5)?;
/// builder.floor(hall.cells().chain(lair.cells()).chain([doorway]))?;
/// builder.room(RoomRole::Start, hall.cells())?;
/// builder.room(RoomRole::Boss, lair.cells())?;
/// builder.gate(Gate::new(doorway.side(Facing::East), GateKind::Boss, None))?;
/// assert_eq!(builder.build()?.problems(), []);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct LayoutBuilder {
    level: Level,
    /// Keyed by [`Side::canonical`].
    gates: BTreeMap<Side, Gate>,
    keys: BTreeMap<KeyId, Cell>,
    /// The centres of the rooms whose cells are found by a flood fill in `build`.
    unbounded: Vec<Cell>,
    heights: Vec<(Cell, i8)>,
    flights: Vec<Flight>,
    wall_ends: Vec<(Side, [Vec2; 2])>,
}

impl LayoutBuilder {
    /// Begins with solid rock.
    pub fn new(width: u32, height: u32) -> Result<Self, SizeError> {
        Ok(Self {
            level: Level::new(width, height)?,
            gates: BTreeMap::new(),
            keys: BTreeMap::new(),
            unbounded: Vec::new(),
            heights: Vec::new(),
            flights: Vec::new(),
            wall_ends: Vec::new(),
        })
    }

    /// Makes `cells` floor.
    pub fn floor(&mut self, cells: impl IntoIterator<Item = Cell>) -> Result<(), BuildError> {
        let cells = Vec::from_iter(cells);
        if let Some(&cell) = cells.iter().find(|&&cell| !self.level.region().contains(cell)) {
            return Err(BuildError::OffMap(cell));
        }
        self.level.floor.set_each(&cells, true);
        Ok(())
    }

    /// Makes a room of `cells`, which must be floor. Ids count up from 0 in the order of the calls.
    pub fn room(
        &mut self,
        role: RoomRole,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Result<RoomId, BuildError> {
        let is_unique = matches!(role, RoomRole::Start | RoomRole::Boss);
        if is_unique && self.level.rooms.iter().any(|room| room.role == role) {
            return Err(BuildError::SecondRoom(role));
        }
        let id = self.level.next_room_id();
        let mut own = Vec::new();
        for cell in cells {
            if let Err(error) = self.check_free(cell) {
                self.level.room_of.set_each(&own, NO_ROOM);
                return Err(error);
            }
            self.level.room_of[cell] = id.0;
            own.push(cell);
        }
        own.sort_unstable();
        let center = most_central(&own).ok_or(BuildError::EmptyRoom)?;
        self.level.rooms.push(Room::new(id, role, center, own));
        Ok(id)
    }

    /// Makes a room of the open floor around `center`, up to gates, corridors and other rooms.
    pub(crate) fn room_around(&mut self, role: RoomRole, center: Cell) -> Result<(), BuildError> {
        self.room(role, [center])?;
        self.unbounded.push(center);
        Ok(())
    }

    /// Moves the centre of `room`, which is otherwise the cell nearest to its middle.
    pub fn center(&mut self, room: RoomId, center: Cell) -> Result<(), BuildError> {
        if self.level.room_at(center).is_none_or(|found| found.id != room) {
            return Err(BuildError::OutsideRoom(center));
        }
        self.level.room_mut(room).center = center;
        Ok(())
    }

    /// Puts a key on a floor cell.
    pub fn key(&mut self, id: KeyId, cell: Cell) -> Result<(), BuildError> {
        self.check_floor(cell)?;
        if self.keys.contains_key(&id) {
            return Err(BuildError::SecondKey(id));
        }
        self.keys.insert(id, cell);
        Ok(())
    }

    /// Puts a wall or a window between two floor cells.
    pub fn partition(&mut self, side: Side, kind: PartitionKind) -> Result<(), BuildError> {
        self.check_floor(side.beyond())?;
        self.check_open(side)?;
        self.level.set_partition(side, Some(kind));
        Ok(())
    }

    /// Puts a gate between two floor cells.
    pub fn gate(&mut self, gate: Gate) -> Result<(), BuildError> {
        self.check_open(gate.side())?;
        if let Some(id) = gate.key.filter(|id| !self.keys.contains_key(id)) {
            return Err(BuildError::NoSuchKey(id));
        }
        self.gate_for_any_key(gate)
    }

    /// Adds a gate without checking that its key exists, since the key may be on another level.
    pub(crate) fn gate_for_any_key(&mut self, gate: Gate) -> Result<(), BuildError> {
        self.check_open(gate.side())?;
        self.gates.insert(gate.side().canonical(), gate);
        Ok(())
    }

    /// Adds one gate across `width` sides: that of `gate`, and the next ones east or south of it.
    pub fn wide_gate(&mut self, gate: Gate, width: u8) -> Result<(), BuildError> {
        if !(1..=MAX_GATE_WIDTH).contains(&width) {
            return Err(BuildError::GateWidth(width));
        }
        gate.row(width).try_for_each(|part| self.check_open(part.side()))?;
        gate.row(width).try_for_each(|part| self.gate(part))
    }

    /// Puts a column on a floor cell.
    pub fn column(&mut self, cell: Cell) -> Result<(), BuildError> {
        self.check_floor(cell)?;
        self.level.columns.push(cell);
        Ok(())
    }

    /// Raises or sinks a floor cell, to one of [`HEIGHTS`].
    pub fn height(&mut self, cell: Cell, height: i8) -> Result<(), BuildError> {
        self.check_floor(cell)?;
        if !HEIGHTS.contains(&height) {
            return Err(BuildError::Height(height));
        }
        self.heights.push((cell, height));
        Ok(())
    }

    /// Puts a floor cell under water.
    pub fn water(&mut self, cell: Cell) -> Result<(), BuildError> {
        self.check_floor(cell)?;
        self.level.water.push(cell);
        Ok(())
    }

    /// Makes a floor cell part of a natural cave.
    pub fn cave(&mut self, cell: Cell) -> Result<(), BuildError> {
        self.check_floor(cell)?;
        self.level.set_cave(cell, true);
        Ok(())
    }

    /// Slants a wall, by giving its [two ends](Level::wall_ends). The walls that meet it there
    /// follow. It is validated by [`Self::build`].
    pub fn wall_ends(&mut self, wall: Side, ends: [Vec2; 2]) {
        self.wall_ends.push((wall, ends));
    }

    /// Adds a flight of stairs that leads out of the dungeon. It is validated by [`Self::build`].
    /// For stairs between two levels, use [`Layout::add_stairs`].
    pub fn flight(&mut self, flight: Flight) {
        self.flights.push(flight.joined(false));
    }

    /// Attaches text to a place.
    pub fn note(&mut self, cell: Cell, text: impl Into<String>) {
        self.level.notes.push(Note::new(cell, text, None));
    }

    /// Adds a note that keeps its own number.
    pub(crate) fn numbered_note(&mut self, note: Note) {
        self.level.notes.push(note);
    }

    /// Gives the map a title.
    pub fn title(&mut self, title: impl Into<String>) {
        self.level.title = Some(title.into());
    }

    /// Sets the introduction that is printed before the list of rooms.
    pub fn story(&mut self, story: impl Into<String>) {
        self.level.design.story = Some(story.into());
    }

    /// Sets the seed that chooses piece variants and props.
    pub(crate) fn dressing_seed(&mut self, seed: u64) {
        self.level.dressing_seed = seed;
    }

    /// The floor, partitions and rooms so far. Gates and keys are added only in [`Self::build`].
    pub(crate) fn level(&self) -> &Level {
        &self.level
    }

    /// Fails if there is no floor, a wide gate is incomplete, or a flight or a slanted wall does not fit.
    pub fn build(self) -> Result<Layout, BuildError> {
        self.build_level().map(Layout::from)
    }

    pub(crate) fn build_level(self) -> Result<Level, BuildError> {
        let Self { mut level, gates, keys, unbounded, heights, flights, wall_ends } = self;
        level.start().ok_or(BuildError::NoFloor)?;
        level.set_gates(gates.into_values().collect());
        if let Some(broken) =
            level.gates.iter().find(|gate| gate.width > 1 && !level.is_whole(gate))
        {
            return Err(BuildError::BrokenGate(broken.first_side()));
        }
        level.keys = keys.into_iter().map(|(id, cell)| Key { id, cell }).collect();
        for cells in [&mut level.columns, &mut level.water] {
            cells.sort_unstable();
            cells.dedup();
        }
        if !unbounded.is_empty() {
            level.spread_rooms(unbounded);
        }
        for (cell, height) in heights {
            level.set_floor_height(cell, height);
        }
        for flight in flights {
            level.check_flight(flight)?;
            level.add_flight(flight);
        }
        let at_fault = |(nth, why): (usize, _)| BuildError::Outline(wall_ends[nth].0, why);
        level.set_wall_ends(&wall_ends).map_err(at_fault)?;
        match level.gates.iter().find(|gate| level.is_on_uneven_floor(gate)) {
            Some(gate) => Err(BuildError::GateOnLedge(gate.side())),
            None => Ok(level),
        }
    }

    fn check_floor(&self, cell: Cell) -> Result<(), BuildError> {
        if self.level().is_floor(cell) { Ok(()) } else { Err(BuildError::NotFloor(cell)) }
    }

    fn check_open(&self, side: Side) -> Result<(), BuildError> {
        self.check_floor(side.cell)?;
        if !self.level.is_passable(side) {
            Err(BuildError::Wall(side))
        } else if self.gates.contains_key(&side.canonical()) {
            Err(BuildError::SecondGate(side))
        } else {
            Ok(())
        }
    }

    fn check_free(&self, cell: Cell) -> Result<(), BuildError> {
        self.check_floor(cell)?;
        if self.level.room_of[cell] == NO_ROOM { Ok(()) } else { Err(BuildError::InRoom(cell)) }
    }
}

impl Level {
    /// Grows rooms from `centers` until they meet a gate, a corridor or each other.
    fn spread_rooms(&mut self, centers: Vec<Cell>) {
        let mut room_of = self.room_of.clone();
        let mut gained = Vec::new();
        self.flood(centers, |side| {
            let next = side.beyond();
            let joins = room_of[next] == NO_ROOM
                && self.is_open_floor(next)
                && self.gate_on(side).is_none();
            if joins {
                room_of[next] = room_of[side.cell];
                gained.push(next);
            }
            joins
        });
        gained.sort_unstable();
        for cell in gained {
            let cells = &mut self.rooms[room_of[cell] as usize].cells;
            cells.insert(cells.partition_point(|&own| own < cell), cell);
        }
        self.room_of = room_of;
    }
}
