//! Chooses the floor piece of each cell. A room keeps to one family of matching floors, so that its
//! floor does not look like noise.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};

use foldhash::fast::FixedState;
use rand::RngExt;

use super::dice::{self, Dice};
use crate::kit::{Form, Kit, Piece, Role};
use crate::layout::{Cell, Facing, Level, Room, RoomId, RoomRole};

/// A family that contrasts with the main one by more than this is `RARER` times rarer.
const HIGH_CONTRAST: f32 = 0.45;
const RARER: u32 = 5;

pub(super) struct Floors<'a> {
    level: &'a Level,
    kit: &'a Kit,
    /// The main family comes first.
    families: Vec<Vec<&'a Piece>>,
    /// The floors of caves: the kit's most natural ones, or else plain earth.
    earth: Vec<&'a Piece>,
    dice: Dice<'a>,
    /// A cache of each room's family.
    room_families: RefCell<HashMap<RoomId, usize, FixedState>>,
}

impl<'a> Floors<'a> {
    pub fn new(level: &'a Level, kit: &'a Kit) -> Self {
        let mut families = BTreeMap::<_, Vec<_>>::new();
        for piece in kit.in_role(Role::Floor) {
            families.entry(&piece.family).or_default().push(piece);
        }
        let floors = kit.in_role(Role::Floor).filter(|_| level.has_cave());
        let most = floors.clone().map(|floor| floor.traits.natural).max().filter(|&most| most > 0);
        let earth = match most {
            Some(most) => floors.filter(|floor| floor.traits.natural == most).collect(),
            None => kit.formed(Form::Earth).into_iter().collect(),
        };
        Self {
            earth,
            level,
            kit,
            families: families.into_values().collect(),
            dice: Dice::new(level, Role::Floor),
            room_families: RefCell::default(),
        }
    }

    pub fn at(&self, cell: Cell) -> Option<&'a Piece> {
        let roll = self.dice.roll(cell, Facing::North);
        self.choose(cell, |floors| dice::pick(floors.iter().copied(), roll))
    }

    /// The commonest floor of those that `cell` may have.
    pub fn plain_at(&self, cell: Cell) -> Option<&'a Piece> {
        self.choose(cell, |floors| {
            floors.iter().copied().min_by(|a, b| b.weight.total_cmp(&a.weight))
        })
    }

    fn choose(
        &self,
        cell: Cell,
        pick: impl FnOnce(&[&'a Piece]) -> Option<&'a Piece>,
    ) -> Option<&'a Piece> {
        let room = self.level.room_at(cell);
        if let Some(room_kit) = self.kit.room_kit_of(room) {
            let floors = self.kit.in_role_of(Some(room_kit), Role::Floor);
            let main = floors.clone().map(|piece| &piece.family).min()?;
            pick(&Vec::from_iter(floors.filter(|piece| piece.family == *main)))
        } else if self.level.is_cave(cell) {
            pick(&self.earth)
        } else {
            pick(self.families.get(room.map_or(0, |room| self.family_of(room)))?)
        }
    }

    /// The boss room and at least half of the others have the main floor, like the corridors.
    fn family_of(&self, room: &Room) -> usize {
        if room.role == RoomRole::Boss || self.families.len() < 2 {
            return 0;
        }
        *self.room_families.borrow_mut().entry(room.id).or_insert_with(|| {
            let mut rng = dice::for_room(self.level, Some(room), Role::Floor);
            let other = rng.random_range(1..self.families.len() as u32) as usize;
            let contrasts = self.kit.contrast([0, other].map(|family| self.families[family][0]))
                > HIGH_CONTRAST;
            let is_used = rng.random_ratio(1, if contrasts { 2 * RARER } else { 2 });
            if is_used { other } else { 0 }
        })
    }
}
