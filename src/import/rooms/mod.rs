//! Divides an imported map into rooms, and chooses the start room and the boss room.

mod boss;
mod find;

use std::collections::BTreeSet;

use super::parsed::ParsedMap;
use super::parts::{cells_where, parts, take_connected};
use crate::layout::{
    BuildError, Cell, Grid, LayoutBuilder, Level, NO_ROOM, Room, RoomId, RoomRole, most_central,
};

/// Adds the rooms to `builder`, which has the map's floor. Returns why, if there is no boss room.
pub(super) fn add(
    builder: &mut LayoutBuilder,
    map: &ParsedMap,
) -> Result<Option<boss::NoBoss>, BuildError> {
    let entrance = main_entrance(builder.level(), map);
    let mut rooms = find::rooms(builder.level(), map, entrance);
    // The entrance is a room by itself, so that the entrance steps are built exactly there.
    rooms.add(entrance.to_vec());
    let boss = map.bosses.first().copied();
    let start = map.starts.first().or(entrance.first()).copied();
    let start = start.unwrap_or_else(|| rooms.off_columns(rooms.likely_start(boss), map));
    if let Some(room) = rooms.marked(start) {
        let room = &mut rooms.list[room.dense_index()];
        (room.role, room.center) = (RoomRole::Start, start);
    }
    let no_boss = boss::choose(&mut rooms, map, start).err();
    for Room { role, center, cells, .. } in rooms.list {
        let room = builder.room(role, cells)?;
        builder.center(room, center)?;
    }
    Ok(no_boss)
}

/// The cells of the best entrance to the largest connected area. Empty if a start is marked.
fn main_entrance<'a>(level: &Level, map: &'a ParsedMap) -> &'a [Cell] {
    if map.entrances.is_empty() || !map.starts.is_empty() {
        return &[];
    }
    let largest = BTreeSet::from_iter(Rooms::new(level).largest_part().into_iter().flatten());
    let leads_in = |cells: &&Vec<Cell>| cells.iter().all(|cell| largest.contains(cell));
    map.entrances.iter().find(leads_in).map_or(&[], Vec::as_slice)
}

/// Rooms that are still being shaped. Their cells are in no order.
struct Rooms<'a> {
    /// The level so far, which has floor but no rooms.
    level: &'a Level,
    room_of: Grid<u32>,
    list: Vec<Room>,
}

impl<'a> Rooms<'a> {
    fn new(level: &'a Level) -> Self {
        let room_of = Grid::new(level.width(), level.height(), NO_ROOM);
        Self { level, room_of, list: Vec::new() }
    }

    fn at(&self, cell: Cell) -> Option<&Room> {
        self.list.get(self.room_of.get(cell)? as usize)
    }

    /// The cells that are one step's walk from `cell`.
    fn beside(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<'a> {
        let level = self.level;
        cell.sides().into_iter().filter(|&side| level.is_passable(side)).map(|side| side.beyond())
    }

    fn floor_where(&self, test: impl Fn(Cell) -> bool) -> Grid<bool> {
        cells_where(&self.room_of, |cell| self.level.is_floor(cell) && test(cell))
    }

    /// The connected components of `set`, by walking.
    fn parts(&self, set: Grid<bool>) -> impl Iterator<Item = Vec<Cell>> + use<'a> {
        let level = self.level;
        parts(set, |side| level.is_passable(side))
    }

    fn largest_part(&self) -> Option<Vec<Cell>> {
        self.parts(self.floor_where(|_| true)).max_by_key(|part| (part.len(), part[0]))
    }

    fn take_connected(&self, set: &mut Grid<bool>, from: Cell) -> Vec<Cell> {
        take_connected(set, from, |side| self.level.is_passable(side))
    }

    /// Makes a plain room of `cells`, which must be in no other room. `None` if there are no cells.
    fn add(&mut self, mut cells: Vec<Cell>) -> Option<&mut Room> {
        cells.sort_unstable();
        let (id, center) = (RoomId(self.list.len() as u32), most_central(&cells)?);
        cells.iter().for_each(|&cell| self.room_of[cell] = id.0);
        self.list.push(Room::new(id, RoomRole::Plain, center, cells));
        self.list.last_mut()
    }

    /// Adds a corridor cell to a room.
    fn annex(&mut self, room: RoomId, cell: Cell) {
        self.room_of[cell] = room.0;
        self.list[room.dense_index()].cells.push(cell);
    }

    /// The room that a mark refers to: the one it is in, or the one it is a one-cell dead end of,
    /// as stairs often are.
    fn room_of_mark(&self, mark: Cell) -> Option<RoomId> {
        let off = || match Vec::from_iter(self.beside(mark))[..] {
            [way] => self.at(way).filter(|room| room.role == RoomRole::Plain),
            _ => None,
        };
        self.at(mark).or_else(off).map(|room| room.id)
    }

    /// Returns the room that a mark refers to, adding the mark's cell to it or making a new room.
    fn marked(&mut self, mark: Cell) -> Option<RoomId> {
        let Some(room) = self.room_of_mark(mark) else {
            return self.add(vec![mark]).map(|room| room.id);
        };
        if self.at(mark).is_none() {
            self.annex(room, mark);
        }
        Some(room)
    }

    /// `cell` or, if a column stands there, a free one beside it.
    fn off_columns(&self, cell: Cell, map: &ParsedMap) -> Cell {
        let mut near = std::iter::once(cell).chain(self.beside(cell));
        near.find(|cell| !map.columns.contains(cell)).unwrap_or(cell)
    }

    /// The centre of the topmost room in the largest connected area or, if the boss is marked in
    /// that room, of the room farthest from the boss.
    fn likely_start(&self, boss: Option<Cell>) -> Cell {
        let largest = self.largest_part().unwrap_or(vec![Cell::default()]);
        let top = largest.iter().find_map(|&cell| self.at(cell));
        let Some(boss) = boss else { return top.map_or(largest[0], |room| room.center) };
        let boss_room = self.room_of_mark(boss);
        if let Some(room) = top.filter(|room| Some(room.id) != boss_room) {
            return room.center;
        }
        if top.is_none() && largest[0] != boss {
            return largest[0];
        }
        let mut away = self.take_connected(&mut self.floor_where(|_| true), boss);
        away.retain(|&cell| self.at(cell).is_none_or(|room| Some(room.id) != boss_room));
        let farthest = away.iter().rev().find_map(|&cell| self.at(cell));
        let anywhere = away.last().copied().or(top.map(|room| room.center));
        farthest.map(|room| room.center).or(anywhere).unwrap_or(boss)
    }
}
