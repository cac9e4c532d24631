//! The primitive changes from which edits are made. Applying one records its inverse, for undo, and
//! the dirty regions, whose pieces must be reassembled.

use std::mem;
use std::ops::Range;
use std::sync::Arc;

use super::dirty::Dirty;
use crate::layout::{
    Cell, Finish, Flight, Gate, Key, KeyId, Level, Marker, NO_ROOM, Note, PartitionKind, Prop,
    Region, Room, RoomDetails, RoomId, RoomRole, Shift, Side, Vertex,
};
use crate::terms::Decor;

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
    /// Adds a room with no cells.
    AddRoom(Room),
    /// Removes a room with no cells.
    RemoveRoom(RoomId),
    Gate(Side, Option<Gate>),
    Partition(Side, Option<PartitionKind>),
    Key(KeyId, Option<Cell>),
    Column(Cell, bool),
    ColumnShift(Cell, Shift),
    Water(Cell, bool),
    Cave(Cell, bool),
    Shift(Vertex, Shift),
    Height(Cell, i8),
    /// Adds or removes a flight on corridor cells.
    Flight(Flight, bool),
    DressingSeed(u64),
    /// Makes this region, which holds all the floor, the whole map.
    Bounds(Region),
    Details(RoomId, RoomDetails),
    /// Replaces the props of one cell.
    Props(Cell, Vec<Prop>),
    /// Replaces the markers of one cell. They must be sorted.
    Markers(Cell, Vec<Marker>),
    /// Replaces the finishes of one cell. They must be sorted.
    Finishes(Cell, Vec<Finish>),
    /// Says whether a cell of corridor is furnished by hand.
    ByHand(Cell, bool),
    KeyName(KeyId, Option<String>),
    /// Replaces this range of the list of notes.
    Notes(Range<usize>, Vec<Note>),
    Title(Option<String>),
    Story(Option<String>),
    Decor(Arc<Decor>),
}

/// A level being changed, with the inverse changes and dirty regions so far.
pub(super) struct Changes<'a> {
    level: &'a mut Level,
    inverse: Vec<Change>,
    dirty: Dirty,
}

impl<'a> Changes<'a> {
    pub fn to(level: &'a mut Level) -> Self {
        Self { level, inverse: Vec::new(), dirty: Dirty::default() }
    }

    pub fn level(&self) -> &Level {
        self.level
    }

    /// The inverse changes, to be applied last to first, and the dirty regions.
    pub fn finish(self) -> (Vec<Change>, Vec<Region>) {
        (self.inverse, self.dirty.0)
    }

    pub fn make(&mut self, change: Change) {
        if let Change::Key(id, None) = change
            && self.level.key_name(id).is_some()
        {
            self.make(Change::KeyName(id, None));
        }
        // Plots change shape with their rooms, so both the old ones and the new are dirty.
        self.dirty.mark(self.level, &change);
        let inverse = change.make(self.level);
        self.dirty.mark(self.level, &inverse);
        self.inverse.push(inverse);
    }

    /// Straightens the walls in `region` that may no longer be as slanted as they are.
    pub fn straighten_faults(&mut self, region: Region) {
        for (vertex, old) in self.level.straighten_faults(region) {
            let inverse = Change::Shift(vertex, old);
            self.dirty.mark(self.level, &inverse);
            self.inverse.push(inverse);
        }
    }

    pub fn make_all(&mut self, changes: impl IntoIterator<Item = Change>) {
        for change in changes {
            self.make(change);
        }
    }
}

impl Change {
    /// Makes this change and returns its inverse.
    fn make(self, level: &mut Level) -> Self {
        match self {
            Self::Floor(cells, floor) => {
                level.floor.set_each(&cells, floor);
                Self::Floor(cells, !floor)
            }
            Self::Join(id, cells) => {
                level.room_of.set_each(&cells, id.0);
                let own = &mut level.room_mut(id).cells;
                let span = span(own, &cells);
                let mut merged = [&own[span.clone()], &cells].concat();
                merged.sort();
                own.splice(span, merged);
                Self::Leave(id, cells)
            }
            Self::Leave(id, cells) => {
                level.room_of.set_each(&cells, NO_ROOM);
                let own = &mut level.room_mut(id).cells;
                let span = span(own, &cells);
                own.extract_if(span, |cell| cells.binary_search(cell).is_ok()).for_each(drop);
                Self::Join(id, cells)
            }
            Self::Role(id, role) => {
                Self::Role(id, mem::replace(&mut level.room_mut(id).role, role))
            }
            Self::Center(id, cell) => {
                Self::Center(id, mem::replace(&mut level.room_mut(id).center, cell))
            }
            Self::AddRoom(room) => {
                let id = room.id;
                put(&mut level.rooms, |room| room.id, id, Some(room));
                Self::RemoveRoom(id)
            }
            Self::RemoveRoom(id) => Self::AddRoom(level.rooms.remove(level.room_index(id))),
            Self::Gate(side, gate) => Self::Gate(side, level.gates.put(side, gate)),
            Self::Partition(side, kind) => Self::Partition(side, level.set_partition(side, kind)),
            Self::Key(id, cell) => {
                let old = put(&mut level.keys, |key| key.id, id, cell.map(|cell| Key { id, cell }));
                Self::Key(id, old.map(|key| key.cell))
            }
            Self::Column(cell, stands) => {
                let old = put(&mut level.columns, |&cell| cell, cell, stands.then_some(cell));
                Self::Column(cell, old.is_some())
            }
            Self::Water(cell, is_wet) => {
                let old = put(&mut level.water, |&cell| cell, cell, is_wet.then_some(cell));
                Self::Water(cell, old.is_some())
            }
            Self::ColumnShift(cell, shift) => {
                Self::ColumnShift(cell, level.set_column_shift(cell, shift))
            }
            Self::Cave(cell, is_cave) => Self::Cave(cell, level.set_cave(cell, is_cave)),
            Self::Shift(vertex, shift) => Self::Shift(vertex, level.set_shift(vertex, shift)),
            Self::Height(cell, height) => Self::Height(cell, level.set_floor_height(cell, height)),
            Self::Flight(flight, stands) => {
                level.set_flight(flight, stands);
                Self::Flight(flight, !stands)
            }
            Self::DressingSeed(seed) => {
                Self::DressingSeed(mem::replace(&mut level.dressing_seed, seed))
            }
            Self::Bounds(bounds) => Self::Bounds(level.set_bounds_keeping_dressing(bounds)),
            Self::Details(id, details) => {
                Self::Details(id, level.room_mut(id).set_details(details))
            }
            Self::Props(cell, props) => {
                let all = &mut level.design.props;
                Self::Props(cell, replace_in_cell(all, |prop| prop.cell, cell, props))
            }
            Self::Markers(cell, markers) => {
                let all = &mut level.design.markers;
                Self::Markers(cell, replace_in_cell(all, |marker| marker.cell, cell, markers))
            }
            Self::Finishes(cell, finishes) => {
                let all = &mut level.design.finishes;
                Self::Finishes(cell, replace_in_cell(all, |finish| finish.cell, cell, finishes))
            }
            Self::Title(title) => Self::Title(mem::replace(&mut level.title, title)),
            Self::Story(story) => Self::Story(mem::replace(&mut level.design.story, story)),
            Self::Decor(decor) => Self::Decor(mem::replace(&mut level.design.decor, decor)),
            Self::ByHand(cell, is_so) => {
                let old = put(&mut level.design.by_hand, |&cell| cell, cell, is_so.then_some(cell));
                Self::ByHand(cell, old.is_some())
            }
            Self::KeyName(id, Some(name)) => {
                Self::KeyName(id, level.design.key_names.insert(id, name))
            }
            Self::KeyName(id, None) => Self::KeyName(id, level.design.key_names.remove(&id)),
            Self::Notes(range, notes) => {
                let new = range.start..range.start + notes.len();
                Self::Notes(new, level.notes.splice(range, notes).collect())
            }
        }
    }
}

/// The range of a room's sorted cells that `cells` fall in, found by binary search.
fn span(own: &[Cell], cells: &[Cell]) -> Range<usize> {
    own.partition_point(|cell| Some(cell) < cells.first())
        ..own.partition_point(|cell| Some(cell) <= cells.last())
}

/// Replaces the items of one cell in a sorted list, and returns those that were there.
fn replace_in_cell<T>(
    list: &mut Vec<T>,
    cell_of: fn(&T) -> Cell,
    cell: Cell,
    items: Vec<T>,
) -> Vec<T> {
    let range = list.partition_point(|item| cell_of(item) < cell)
        ..list.partition_point(|item| cell_of(item) <= cell);
    list.splice(range, items).collect()
}

/// Sets or clears the item for `key` in a sorted list, and returns the one that was there.
fn put<T, K: Ord>(list: &mut Vec<T>, key_of: fn(&T) -> K, key: K, item: Option<T>) -> Option<T> {
    let range = match list.binary_search_by_key(&key, key_of) {
        Ok(index) => index..index + 1,
        Err(index) => index..index,
    };
    list.splice(range, item).next()
}
