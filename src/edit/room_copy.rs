//! A room apart from its level, which can be moved, turned and stretched before it is put down.

use std::collections::{BTreeMap, BTreeSet};

use super::RoomShape;
use crate::layout::{
    Boundary, Cell, Facing, Finish, Gate, Key, Level, Marker, Note, PartitionKind, Prop, Region,
    Room, RoomDetails, Shift, Side, Vertex,
};

/// A copy of a room and all that is in it, for [`Edit::PasteRoom`](super::Edit::PasteRoom).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomCopy {
    pub(super) bounds: Region,
    pub(super) center: Cell,
    pub(super) details: RoomDetails,
    /// Its floor, and any stairs that stand in it.
    pub(super) tiles: BTreeMap<Cell, Tile>,
    /// The vertices that are off the grid, each by the cell to its south-east.
    pub(super) shifts: BTreeMap<Cell, Shift>,
    /// The partitions inside it, and the windows in its walls.
    pub(super) walls: Vec<(Side, PartitionKind)>,
    /// The gates inside it, each with its sides.
    pub(super) gates: Vec<(Gate, Vec<Side>)>,
    /// Its ways out, each as a row of sides that face outward.
    pub(super) doors: Vec<Vec<Side>>,
    pub(super) entrance: Option<Side>,
    pub(super) props: Vec<Prop>,
    pub(super) markers: Vec<Marker>,
    pub(super) keys: Vec<Key>,
    pub(super) notes: Vec<Note>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Tile {
    pub height: i8,
    pub is_cave: bool,
    pub is_wet: bool,
    pub column: Option<Shift>,
    pub finishes: Vec<Finish>,
}

impl RoomCopy {
    /// Copies one of the rooms of `level`.
    pub fn of(level: &Level, room: &Room) -> Self {
        let has = |cell: Cell| room.cells.binary_search(&cell).is_ok();
        let flights =
            level.flights().iter().filter(|&&flight| level.room_around(flight) == Some(room.id));
        let cells = room.cells.iter().copied().chain(flights.flat_map(|flight| flight.cells()));
        let tiles = BTreeMap::from_iter(cells.map(|cell| (cell, Tile::at(level, cell))));
        let bounds = Region::around(tiles.keys().copied()).unwrap_or(room.center.into());

        let vertices = tiles.keys().flat_map(|&cell| Vertex::around(cell));
        let shifts = vertices.map(|vertex| (vertex.south_east(), level.outline().shift(vertex)));
        let sides = || room.cells.iter().flat_map(|cell| cell.sides());
        let walls = sides().filter_map(|side| Some((side, level.partition_on(side)?)));
        let is_own_wall = |&(side, kind): &(Side, _)| match has(side.beyond()) {
            true => side == side.canonical(),
            false => kind == PartitionKind::Window,
        };
        let gates = level.gates_in(bounds).filter(|gate| gate.is_first());
        let gates =
            gates.filter(|gate| gate.sides().all(|side| has(side.cell) && has(side.beyond())));

        let entrance = level.entrance().filter(|wall| has(wall.cell));
        let markers =
            level.markers().iter().filter(|marker| has(marker.cell) && !marker.is_at(entrance));
        let mut props =
            Vec::from_iter(level.props_in(bounds).filter(|prop| has(prop.cell)).cloned());
        for prop in props.iter_mut().filter(|prop| prop.is_hanging()) {
            if let Some(wall) =
                level.wall_of(prop).filter(|wall| wall.facing != prop.facing().opposite())
            {
                prop.look(wall.facing.opposite());
            }
        }
        let dressed_as = Some(level.dressing_cell_in(Some(room), room.center));
        Self {
            bounds,
            center: room.center,
            details: RoomDetails { dressed_as, ..room.details().clone() },
            shifts: shifts.filter(|&(_, shift)| shift != Shift::NONE).collect(),
            tiles,
            walls: walls.filter(is_own_wall).collect(),
            gates: gates.map(|gate| (*gate, gate.sides().collect())).collect(),
            doors: doors(level, level.ways_into(room).map(Side::flipped)),
            entrance,
            props,
            markers: markers.cloned().collect(),
            keys: level.keys().iter().copied().filter(|key| has(key.cell)).collect(),
            notes: level.notes().iter().filter(|note| has(note.cell)).cloned().collect(),
        }
    }

    /// An empty room.
    pub(super) fn new(bounds: Region, shape: RoomShape, details: RoomDetails) -> Self {
        let mut tiles = BTreeMap::from_iter(bounds.cells().map(|cell| (cell, Tile::default())));
        let shifts = shape.cut(bounds, &mut tiles);
        let (walls, gates, doors, entrance, props, markers, keys, notes) = Default::default();
        let center = middle_of(bounds);
        Self {
            bounds,
            center,
            details,
            tiles,
            shifts,
            walls,
            gates,
            doors,
            entrance,
            props,
            markers,
            keys,
            notes,
        }
    }

    /// The rectangle around the room.
    pub fn bounds(&self) -> Region {
        self.bounds
    }

    /// Its shape, unless that is irregular.
    pub fn shape(&self) -> Option<RoomShape> {
        let least = self.bounds.width().min(self.bounds.height()).min(u8::MAX.into()) as u8;
        let shapes = if self.tiles.values().all(|tile| tile.is_cave) {
            vec![RoomShape::Cave]
        } else {
            let rounded = (1..=(least - 1) / 2).map(RoomShape::Rounded);
            [RoomShape::Square, RoomShape::Round, RoomShape::Octagon]
                .into_iter()
                .chain(rounded)
                .collect()
        };
        // A door or a neighbour straightens some of a room's curve, so the likest shape is taken.
        let likeness = |shape: RoomShape| {
            let corners = shape.corners(self.bounds);
            let lost = Vec::from_iter(corners.iter().flat_map(|corner| corner.lost_cells()));
            let area = (self.bounds.width() * self.bounds.height()) as usize;
            let has_its_cells = self.tiles.len() + lost.len() == area
                && !lost.iter().any(|cell| self.tiles.contains_key(cell));
            let shifts = Vec::from_iter(corners.iter().flat_map(|corner| corner.shifts()));
            let is_same = |(vertex, shift): &&(Vertex, Shift)| {
                self.shifts.get(&vertex.south_east()).unwrap_or(&Shift::NONE) == shift
            };
            let same = shifts.iter().filter(is_same).count();
            let is_curved_alike = match shape {
                RoomShape::Cave => true,
                RoomShape::Square => self.shifts.is_empty(),
                _ => !self.shifts.is_empty() && 3 * same > 2 * shifts.len(),
            };
            (has_its_cells && is_curved_alike).then_some((same, shape))
        };
        shapes
            .into_iter()
            .rev()
            .filter_map(likeness)
            .max_by_key(|&(same, _)| same)
            .map(|(_, shape)| shape)
    }

    /// Turns it clockwise by quarters, and moves the north-west corner of its rectangle to `corner`.
    pub(super) fn moved(mut self, corner: Cell, quarters: u8) -> Self {
        for _ in 0..quarters % 4 {
            let Region { min, max } = self.bounds;
            let turned = |cell: Cell| min.offset(max.y - cell.y, cell.x - min.x);
            self.transform(turned, Facing::right);
            let turn = |shift: Shift| Shift::nearest(shift.in_cells().perp());
            // The vertex north-west of a cell ends up north-east of it.
            self.shifts = self
                .shifts
                .iter()
                .map(|(&cell, &shift)| (turned(cell).offset(1, 0), turn(shift)))
                .collect();
            for tile in self.tiles.values_mut() {
                tile.column = tile.column.map(turn);
            }
            for prop in &mut self.props {
                prop.offset = [-prop.offset[1], prop.offset[0]];
                prop.degrees = (prop.degrees % 360 - 90).rem_euclid(360);
            }
        }
        let min = self.bounds.min;
        let moved = |cell: Cell| corner.offset(cell.x - min.x, cell.y - min.y);
        self.transform(moved, |facing| facing);
        self.shifts = self.shifts.iter().map(|(&cell, &shift)| (moved(cell), shift)).collect();
        self
    }

    /// Fits it to `bounds` by repeating or leaving out its middle rows and columns, and gives it
    /// `shape`, if any. What is on a wall follows that wall, and the rest stays where it is if it can.
    pub(super) fn stretched(mut self, bounds: Region, shape: Option<RoomShape>) -> Self {
        let (old, old_tiles) = (self.bounds, std::mem::take(&mut self.tiles));
        let usual = old_tiles.get(&self.center).cloned().unwrap_or_default();
        let usual = Tile { column: None, finishes: Vec::new(), ..usual };
        let mut used = BTreeSet::new();
        for cell in bounds.cells() {
            let from = source(cell, bounds, old);
            if let Some(mut tile) = old_tiles.get(&from).or(shape.map(|_| &usual)).cloned() {
                if !used.insert(from) {
                    tile.finishes.retain(|finish| finish.torch.is_none());
                }
                self.tiles.insert(cell, tile);
            }
        }
        let vertices = |cells: Region| Region { max: cells.max.offset(1, 1), ..cells };
        let shift_at =
            |cell| Some((cell, *self.shifts.get(&source(cell, vertices(bounds), vertices(old)))?));
        self.shifts = match shape {
            Some(shape) => shape.cut(bounds, &mut self.tiles),
            None => vertices(bounds).cells().filter_map(shift_at).collect(),
        };

        let cells = Vec::from_iter(self.tiles.keys().copied());
        let nearest = |to: Cell, suits: &dyn Fn(Cell) -> bool| {
            let suited = cells.iter().copied().filter(|&cell| suits(cell));
            suited.min_by_key(|cell| (cell.x - to.x).pow(2) + (cell.y - to.y).pow(2)).unwrap_or(to)
        };
        let has = |cell: Cell| cells.binary_search(&cell).is_ok();
        let stand = |cell: Cell| if has(cell) { cell } else { nearest(cell, &|_| true) };
        let follow = |side: Side| {
            let Side { cell, facing } = side;
            if old_tiles.contains_key(&side.beyond()) || has(cell) && !has(side.beyond()) {
                return side;
            }
            let to = match facing {
                Facing::North => cell.offset(0, bounds.min.y - old.min.y),
                Facing::East => cell.offset(bounds.max.x - old.max.x, 0),
                Facing::South => cell.offset(0, bounds.max.y - old.max.y),
                Facing::West => cell.offset(bounds.min.x - old.min.x, 0),
            };
            nearest(to, &|cell| !has(cell.step(facing))).side(facing)
        };
        self.carry(stand, follow);
        (self.bounds, self.center) = (bounds, stand(middle_of(bounds)));
        self
    }

    fn transform(&mut self, moved: impl Fn(Cell) -> Cell, turned: impl Fn(Facing) -> Facing) {
        self.carry(&moved, |side| moved(side.cell).side(turned(side.facing)));
        self.tiles = std::mem::take(&mut self.tiles)
            .into_iter()
            .map(|(cell, tile)| (moved(cell), tile))
            .collect();
        for finish in self.tiles.values_mut().flat_map(|tile| &mut tile.finishes) {
            finish.facing = finish.facing.map(&turned);
        }
        self.bounds = Region::between(moved(self.bounds.min), moved(self.bounds.max));
        self.center = moved(self.center);
    }

    /// Moves what stands on its floor, and what is on its walls.
    fn carry(&mut self, stand: impl Fn(Cell) -> Cell, follow: impl Fn(Side) -> Side) {
        for prop in &mut self.props {
            prop.cell = match prop.is_hanging() {
                true => follow(prop.cell.side(prop.facing().opposite())).cell,
                false => stand(prop.cell),
            };
        }
        (self.markers.iter_mut().map(|marker| &mut marker.cell))
            .chain(self.keys.iter_mut().map(|key| &mut key.cell))
            .chain(self.notes.iter_mut().map(|note| &mut note.cell))
            .for_each(|cell| *cell = stand(*cell));
        (self.walls.iter_mut().map(|(side, _)| side))
            .chain(self.gates.iter_mut().flat_map(|(_, sides)| sides))
            .chain(self.doors.iter_mut().flatten())
            .chain(&mut self.entrance)
            .for_each(|side| *side = follow(*side));
    }
}

impl Tile {
    fn at(level: &Level, cell: Cell) -> Self {
        let column_shift = || level.column_shifts.get(&cell).copied().unwrap_or_default();
        Self {
            height: level.floor_height(cell),
            is_cave: level.is_cave(cell),
            is_wet: level.water().binary_search(&cell).is_ok(),
            column: level.columns().binary_search(&cell).is_ok().then(column_shift),
            finishes: level.finishes_of(cell).to_vec(),
        }
    }
}

impl RoomShape {
    /// Takes the corners off `tiles`, which fill `bounds`. Returns the shifts of its vertices.
    fn cut(self, bounds: Region, tiles: &mut BTreeMap<Cell, Tile>) -> BTreeMap<Cell, Shift> {
        let corners = self.corners(bounds);
        for cell in corners.iter().flat_map(|corner| corner.lost_cells()) {
            tiles.remove(&cell);
        }
        tiles.values_mut().for_each(|tile| tile.is_cave = self == Self::Cave);
        let shifts =
            corners.iter().filter(|_| self != Self::Cave).flat_map(|corner| corner.shifts());
        shifts.map(|(vertex, shift)| (vertex.south_east(), shift)).collect()
    }
}

/// Groups `ways` into doors: rows of sides that have one gate, or that are one gap in a wall.
pub(super) fn doors(level: &Level, ways: impl Iterator<Item = Side>) -> Vec<Vec<Side>> {
    let mut left = BTreeSet::from_iter(ways.filter(|way| !level.is_flight(way.beyond())));
    let identity = |way: Side| {
        (
            level.gate_on(way).map(Gate::first_side),
            level.room_of.get(way.cell),
            level.room_of.get(way.beyond()),
        )
    };
    let mut doors = Vec::new();
    while let Some(first) = left.pop_first() {
        let goes_on = |side: &Side| {
            let between = side.beyond().side(side.onward().opposite());
            identity(*side) == identity(first)
                && level.boundary(between) == Boundary::Open
                && left.remove(side)
        };
        doors.push(
            [first]
                .into_iter()
                .chain((1..).map(|steps| first.along(steps)).take_while(goes_on))
                .collect(),
        );
    }
    doors
}

pub(super) fn middle_of(Region { min, max }: Region) -> Cell {
    Cell::new(min.x + (max.x - min.x) / 2, min.y + (max.y - min.y) / 2)
}

/// The cell of `old` that a cell of `new` is copied from, when one is stretched into the other.
fn source(cell: Cell, new: Region, old: Region) -> Cell {
    let along = |index: i32, new: i32, old: i32| {
        let (head, kept) = (new.min(old) / 2, new.min(old));
        match index {
            _ if index < head => index,
            _ if new - index <= kept - head => old - (new - index),
            _ => head,
        }
    };
    let x = along(cell.x - new.min.x, new.width(), old.width());
    old.min.offset(x, along(cell.y - new.min.y, new.height(), old.height()))
}
