//! The smallest changes to a layout. Making one yields its inverse, and the regions that it disturbs.

use std::mem;
use std::ops::Range;

use crate::layout::{
    Cell, Flight, Gate, Key, KeyId, Layout, Marker, NO_ROOM, Note, PartitionKind, Prop, Region,
    Room, RoomDetails, RoomId, RoomRole, Side,
};

/// No placed piece depends on anything more than this many cells from its own cell or plot.
const REACH: i32 = 3;

/// Lists of cells are sorted and not empty.
#[derive(Clone, Debug)]
pub(super) enum Change {
    /// Turns rock into corridor, or corridor into rock.
    Floor(Vec<Cell>, bool),
    /// Makes corridor part of a room.
    Join(RoomId, Vec<Cell>),
    /// Makes part of a room corridor.
    Leave(RoomId, Vec<Cell>),
    Role(RoomId, RoomRole),
    Center(RoomId, Cell),
    /// Adds a room with no cells, and moves the one that has its id to the end.
    AddRoom(Room),
    /// Removes a room with no cells, and gives its id to the last one.
    RemoveRoom(RoomId),
    Gate(Side, Option<Gate>),
    Partition(Side, Option<PartitionKind>),
    Key(KeyId, Option<Cell>),
    Column(Cell, bool),
    Water(Cell, bool),
    Height(Cell, i8),
    /// Puts a flight on corridor, or leaves that bare.
    Flight(Flight, bool),
    DressingSeed(u64),
    /// Makes this region, which holds all the floor, the whole map.
    Bounds(Region),
    Details(RoomId, RoomDetails),
    /// Replaces the props of one cell.
    Props(Cell, Vec<Prop>),
    /// Likewise its markers, which are sorted.
    Markers(Cell, Vec<Marker>),
    /// Says whether a cell of corridor is furnished by hand.
    ByHand(Cell, bool),
    KeyName(KeyId, Option<String>),
    /// Replaces these places in the list of notes.
    Notes(Range<usize>, Vec<Note>),
}

/// A layout being changed, and the record of it.
pub(super) struct Changes<'a> {
    layout: &'a mut Layout,
    inverse: Vec<Change>,
    disturbed: Vec<Region>,
}

impl<'a> Changes<'a> {
    pub fn to(layout: &'a mut Layout) -> Self {
        Self { layout, inverse: Vec::new(), disturbed: Vec::new() }
    }

    /// Makes `changes` last to first, and [finishes](Self::finish).
    pub fn reverse(layout: &'a mut Layout, changes: Vec<Change>) -> (Vec<Change>, Vec<Region>) {
        let mut reversed = Self::to(layout);
        changes.into_iter().rev().for_each(|change| reversed.make(change));
        reversed.finish()
    }

    pub fn layout(&self) -> &Layout {
        self.layout
    }

    /// The changes that, made last to first, take these back; and the regions disturbed.
    pub fn finish(mut self) -> (Vec<Change>, Vec<Region>) {
        self.disturbed.sort_unstable_by_key(|region| (region.min, region.max));
        self.disturbed.dedup();
        (self.inverse, self.disturbed)
    }

    pub fn make(&mut self, change: Change) {
        if let Change::Key(id, None) = change
            && self.layout.key_name(id).is_some()
        {
            self.make(Change::KeyName(id, None));
        }
        // Plots change shape with their rooms, so both the old ones and the new are disturbed.
        self.disturb(&change);
        let inverse = change.make(self.layout);
        self.disturb(&inverse);
        self.inverse.push(inverse);
    }

    fn disturb(&mut self, change: &Change) {
        match change {
            Change::Floor(cells, _) => self.disturb_cells(cells),
            Change::Join(id, cells) | Change::Leave(id, cells) => {
                self.disturb_cells(cells);
                self.disturbed.extend(self.layout.rooms[id.index()].single_plot());
                // One column of the author's keeps all other pillars out of its room.
                if cells.iter().any(|cell| self.layout.columns.binary_search(cell).is_ok()) {
                    self.disturb_room(*id);
                }
            }
            Change::Role(id, _) | Change::Center(id, _) | Change::Details(id, _) => {
                self.disturb_room(*id)
            }
            Change::Gate(Side { cell, .. }, _) | Change::Key(_, Some(cell)) => {
                self.disturb_cells(&[*cell]);
            }
            Change::Water(cell, _)
            | Change::Height(cell, _)
            | Change::Props(cell, _)
            | Change::Markers(cell, _)
            | Change::ByHand(cell, _) => self.disturb_cells(&[*cell]),
            Change::Flight(flight, _) => self.disturb_around(flight.region()),
            Change::Partition(side, _) => {
                self.disturb_around(Region::between(side.cell, side.beyond()));
            }
            Change::Column(cell, _) => {
                self.disturb_cells(&[*cell]);
                if let Some(id) = self.layout.room_at(*cell).map(|room| room.id) {
                    self.disturb_room(id);
                }
            }
            // Rock that comes or goes in the east and south moves nothing.
            Change::Bounds(bounds) if bounds.min == Cell::default() => {}
            Change::Bounds(_) | Change::DressingSeed(_) => {
                self.disturbed.push(self.layout.region().grown(1));
            }
            Change::AddRoom(_) | Change::RemoveRoom(_) | Change::Key(_, None) => {}
            Change::KeyName(..) | Change::Notes(..) => {}
        }
    }

    fn disturb_room(&mut self, id: RoomId) {
        let cells = self.layout.rooms[id.index()].cells.iter().copied();
        Region::around(cells).into_iter().for_each(|room| self.disturb_around(room));
    }

    fn disturb_cells(&mut self, cells: &[Cell]) {
        for run in cells.chunk_by(|a, b| a.offset(1, 0) == *b) {
            self.disturb_around(Region::between(run[0], run[run.len() - 1]));
        }
    }

    fn disturb_around(&mut self, region: Region) {
        // A wide gate hangs as one, so what is near one end of it is felt at the other.
        let wide = self.layout.gates_in(region.grown(REACH)).filter(|gate| gate.width() > 1);
        let sides = wide.flat_map(Gate::sides).map(|side| side.cell.into());
        let near = sides.fold(region, Region::union).grown(REACH);
        self.disturbed.push(near);
        self.disturbed.extend(self.layout.plots_in(near).into_iter().map(|(_, plot)| plot));
    }
}

impl Change {
    /// Makes this change and returns its inverse.
    fn make(self, layout: &mut Layout) -> Self {
        match self {
            Self::Floor(cells, floor) => {
                cells.iter().for_each(|&cell| layout.floor[cell] = floor);
                Self::Floor(cells, !floor)
            }
            Self::Join(id, cells) => {
                cells.iter().for_each(|&cell| layout.room_of[cell] = id.0);
                let own = &mut layout.rooms[id.index()].cells;
                let span = span(own, &cells);
                let mut merged = [&own[span.clone()], &cells].concat();
                merged.sort();
                own.splice(span, merged);
                Self::Leave(id, cells)
            }
            Self::Leave(id, cells) => {
                cells.iter().for_each(|&cell| layout.room_of[cell] = NO_ROOM);
                let own = &mut layout.rooms[id.index()].cells;
                let span = span(own, &cells);
                own.extract_if(span, |cell| cells.binary_search(cell).is_ok()).for_each(drop);
                Self::Join(id, cells)
            }
            Self::Role(id, role) => {
                Self::Role(id, mem::replace(&mut layout.rooms[id.index()].role, role))
            }
            Self::Center(id, cell) => {
                Self::Center(id, mem::replace(&mut layout.rooms[id.index()].center, cell))
            }
            Self::AddRoom(room) => {
                let (id, last) = (room.id, layout.rooms.len());
                layout.rooms.push(room);
                layout.rooms.swap(id.index(), last);
                renumber(layout, last);
                Self::RemoveRoom(id)
            }
            Self::RemoveRoom(id) => {
                let room = layout.rooms.swap_remove(id.index());
                renumber(layout, id.index());
                Self::AddRoom(room)
            }
            Self::Gate(side, gate) => Self::Gate(side, layout.gates.put(side, gate)),
            Self::Partition(side, kind) => Self::Partition(side, layout.set_partition(side, kind)),
            Self::Key(id, cell) => {
                let old =
                    put(&mut layout.keys, |key| key.id, id, cell.map(|cell| Key { id, cell }));
                Self::Key(id, old.map(|key| key.cell))
            }
            Self::Column(cell, stands) => {
                let old = put(&mut layout.columns, |&cell| cell, cell, stands.then_some(cell));
                Self::Column(cell, old.is_some())
            }
            Self::Water(cell, is_wet) => {
                let old = put(&mut layout.water, |&cell| cell, cell, is_wet.then_some(cell));
                Self::Water(cell, old.is_some())
            }
            Self::Height(cell, height) => Self::Height(cell, layout.set_floor_height(cell, height)),
            Self::Flight(flight, stands) => {
                layout.set_flight(flight, stands);
                Self::Flight(flight, !stands)
            }
            Self::DressingSeed(seed) => {
                Self::DressingSeed(mem::replace(&mut layout.dressing_seed, seed))
            }
            Self::Bounds(bounds) => Self::Bounds(layout.set_bounds_keeping_dressing(bounds)),
            Self::Details(id, details) => {
                Self::Details(id, layout.rooms[id.index()].set_details(details))
            }
            Self::Props(cell, props) => {
                Self::Props(cell, swap(&mut layout.design.props, |it| it.cell, cell, props))
            }
            Self::Markers(cell, markers) => {
                Self::Markers(cell, swap(&mut layout.design.markers, |it| it.cell, cell, markers))
            }
            Self::ByHand(cell, is_so) => {
                let old =
                    put(&mut layout.design.by_hand, |&cell| cell, cell, is_so.then_some(cell));
                Self::ByHand(cell, old.is_some())
            }
            Self::KeyName(id, Some(name)) => {
                Self::KeyName(id, layout.design.key_names.insert(id, name))
            }
            Self::KeyName(id, None) => Self::KeyName(id, layout.design.key_names.remove(&id)),
            Self::Notes(places, notes) => {
                let new = places.start..places.start + notes.len();
                Self::Notes(new, layout.notes.splice(places, notes).collect())
            }
        }
    }
}

/// The part of a room's list that `cells` fall in. The rest, which may be vast, is not read.
fn span(own: &[Cell], cells: &[Cell]) -> Range<usize> {
    own.partition_point(|cell| Some(cell) < cells.first())
        ..own.partition_point(|cell| Some(cell) <= cells.last())
}

/// Gives the room at `index`, if there is one, that id.
fn renumber(layout: &mut Layout, index: usize) {
    if let Some(room) = layout.rooms.get_mut(index) {
        room.id = RoomId(index as u32);
        room.cells.iter().for_each(|&cell| layout.room_of[cell] = room.id.0);
    }
}

/// Replaces the items of one cell in a sorted list, and returns those that were there.
fn swap<T>(list: &mut Vec<T>, cell_of: fn(&T) -> Cell, cell: Cell, items: Vec<T>) -> Vec<T> {
    let places = list.partition_point(|it| cell_of(it) < cell)
        ..list.partition_point(|it| cell_of(it) <= cell);
    list.splice(places, items).collect()
}

/// Sets or clears the item for `key` in a sorted list, and returns the one that was there.
fn put<T, K: Ord>(list: &mut Vec<T>, key_of: fn(&T) -> K, key: K, item: Option<T>) -> Option<T> {
    let place = match list.binary_search_by_key(&key, key_of) {
        Ok(index) => index..index + 1,
        Err(index) => index..index,
    };
    list.splice(place, item).next()
}
