//! Chooses each room's family of walls. Gates, windows and posts belong to the main family, so only
//! rooms that have few gates get another.

use std::cell::RefCell;
use std::collections::HashMap;

use foldhash::fast::FixedState;
use rand::RngExt;

use super::dice;
use crate::kit::{Kit, Role};
use crate::layout::{Cell, GateKind, Level, Room, RoomId, RoomRole};

const MAX_GATES: usize = 2;
/// The chance that a room which may have another family gets one.
const OTHER_FAMILY: f64 = 0.6;

pub(super) struct WallFamilies<'a> {
    level: &'a Level,
    count: usize,
    /// A cache of each room's family.
    of_rooms: RefCell<HashMap<RoomId, usize, FixedState>>,
}

impl<'a> WallFamilies<'a> {
    pub fn new(level: &'a Level, kit: &Kit) -> Self {
        Self { level, count: kit.wall_families(None).len(), of_rooms: RefCell::default() }
    }

    /// The index of the family that is seen from the first of `cells` that has another than the
    /// main one, or else 0.
    #[inline]
    pub fn at(&self, cells: impl IntoIterator<Item = Cell>) -> usize {
        if self.count < 2 {
            return 0;
        }
        let rooms = cells.into_iter().filter_map(|cell| self.level.room_at(cell));
        let cached = |room: &Room| {
            *self.of_rooms.borrow_mut().entry(room.id).or_insert_with(|| self.choose(room))
        };
        rooms.map(cached).find(|&family| family > 0).unwrap_or(0)
    }

    fn choose(&self, room: &Room) -> usize {
        let level = self.level;
        let may_differ = room.role != RoomRole::Boss && !level.is_cave(room.center);
        let Some(plot) = room.single_plot().filter(|_| may_differ) else {
            return 0;
        };
        let is_inside = |cell: Cell| level.room_at(cell).is_some_and(|own| own.id == room.id);
        let gates = level.gates_in(plot.grown(1)).filter(|gate| {
            // A gate that fills its doorway is seen from both ends of it.
            is_inside(gate.cell)
                || [gate.facing, gate.facing.opposite()]
                    .iter()
                    .any(|&way| is_inside(gate.cell.step(way)))
        });
        let kinds = Vec::from_iter(gates.map(|gate| gate.kind));
        // A secret door would show in a wall of another family.
        if kinds.len() > MAX_GATES || kinds.contains(&GateKind::Secret) {
            return 0;
        }
        let mut rng = dice::for_room(level, Some(room), Role::Wall);
        let other = rng.random_range(1..self.count as u32) as usize;
        if rng.random_bool(OTHER_FAMILY) { other } else { 0 }
    }
}
