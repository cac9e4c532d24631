//! Chooses the floor piece of each cell. A room keeps to one family of matching floors, so that its
//! floor does not look like noise, and its purpose says which.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};

use foldhash::fast::FixedState;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::dice::{self, Dice};
use super::purposes::Furnishings;
use crate::kit::{Form, Kit, Piece, Role};
use crate::layout::{Cell, Facing, Level, Room, RoomId};

/// A family that contrasts with the main one by more than this is `RARER` times rarer.
const HIGH_CONTRAST: f32 = 0.45;
const RARER: u32 = 5;
/// A family with one of these words in its name goes only to rooms that ask for it.
const ON_REQUEST: [&str; 8] = ["wood", "plank", "earth", "dirt", "straw", "sand", "grass", "mud"];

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

    pub fn at(&self, cell: Cell, purposes: &Furnishings) -> Option<&'a Piece> {
        let roll = self.dice.roll(cell, Facing::North);
        self.choose(cell, purposes, |floors| dice::pick(floors.iter().copied(), roll))
    }

    /// The commonest floor of those that `cell` may have.
    pub fn plain_at(&self, cell: Cell, purposes: &Furnishings) -> Option<&'a Piece> {
        self.choose(cell, purposes, |floors| {
            floors.iter().copied().min_by(|a, b| b.weight.total_cmp(&a.weight))
        })
    }

    fn choose(
        &self,
        cell: Cell,
        purposes: &Furnishings,
        pick: impl FnOnce(&[&'a Piece]) -> Option<&'a Piece>,
    ) -> Option<&'a Piece> {
        let room = self.level.room_at(cell);
        let named =
            |name| self.kit.in_role_of_any_kit(Role::Floor).find(|floor| floor.name == name);
        if let Some(chosen) = self.level.floor_model(cell).and_then(named) {
            Some(chosen)
        } else if let Some(room_kit) = self.kit.room_kit_of(room) {
            let floors = self.kit.in_role_of(Some(room_kit), Role::Floor);
            let main = floors.clone().map(|piece| &piece.family).min()?;
            pick(&Vec::from_iter(floors.filter(|piece| piece.family == *main)))
        } else if self.level.is_cave(cell) {
            pick(&self.earth)
        } else {
            pick(self.families.get(room.map_or(0, |room| self.family_of(room, purposes)))?)
        }
    }

    fn family_of(&self, room: &Room, purposes: &Furnishings) -> usize {
        if self.families.len() < 2 {
            return 0;
        }
        *self.room_families.borrow_mut().entry(room.id).or_insert_with(|| {
            let wanted = purposes.at(room.center).get(|rule| rule.floor.as_deref());
            self.choose_family(room, wanted)
        })
    }

    /// A family that is named with the first of the `wanted` words that any is. An empty list means
    /// the main family. Failing those, at least half of the rooms have that too, like the corridors.
    fn choose_family(&self, room: &Room, wanted: Option<&[String]>) -> usize {
        let mut rng = dice::for_room(self.level, Some(room), Role::Floor);
        let is_named = |family: usize, word: &str| {
            let plainest = self.families[family][0];
            plainest.family.contains(word) || plainest.is_named(word)
        };
        for word in wanted.unwrap_or_default() {
            let named =
                Vec::from_iter((0..self.families.len()).filter(|&family| is_named(family, word)));
            if let Some(&family) = named.choose(&mut rng) {
                return family;
            }
        }
        let other = rng.random_range(1..self.families.len() as u32) as usize;
        let contrast = self.kit.contrast([0, other].map(|family| self.families[family][0]));
        let is_used = wanted.is_none_or(|words| !words.is_empty())
            && self.families[other].iter().any(|floor| floor.weight > 0.0)
            && !ON_REQUEST.iter().any(|word| is_named(other, word))
            && rng.random_ratio(1, if contrast > HIGH_CONTRAST { 2 * RARER } else { 2 });
        if is_used { other } else { 0 }
    }
}
