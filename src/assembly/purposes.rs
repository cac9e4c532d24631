//! Finds each room's purpose, such as library or barracks, and the tables that say how it is
//! furnished. A theme or a designer states most purposes, and the rest are dealt like cards.

use std::cell::RefCell;
use std::collections::HashMap;

use foldhash::fast::FixedState;
use rand::seq::SliceRandom;
use strum::VariantArray;

use super::{Purpose, dice};
use crate::kit::{Kit, Role};
use crate::layout::{Cell, Facing, Level, PartitionKind, Room, RoomId, RoomRole};
use crate::terms::{Decor, Light, Names, PurposeRule};

/// The purposes that a plain room may be dealt: those that suit a closet, and those that need more space.
const SMALL: [Purpose; 7] = {
    use Purpose::*;
    [StoreRoom, GuardRoom, Ruin, Study, Bedroom, Armoury, Well]
};
const LARGE: [Purpose; 9] = {
    use Purpose::*;
    [Barracks, DiningHall, Library, Shrine, Hall, Kitchen, Forge, Crypt, CellBlock]
};
/// Those that suit a room with too many gates to have much unbroken wall.
const THOROUGHFARES: [Purpose; 3] = [Purpose::DiningHall, Purpose::GuardRoom, Purpose::Hall];
const THOROUGHFARE_GATES: usize = 3;

/// About the distance between neighbouring rooms, in cells.
const ROOM_SPACING: i32 = 5;
/// The same distance for rooms of up to [`SMALL_ROOM`] cells.
const SMALL_ROOM_SPACING: i32 = 2;
const SMALL_ROOM: usize = 12;
/// A room of up to this many cells has no space for rows of seats or pillars.
const CLOSET: usize = 6;
/// The fewest windows that make a courtyard. They must be in more than one of its walls.
const COURTYARD_WINDOWS: usize = 4;

impl Purpose {
    /// What `room` is furnished as. For a purpose that a kit or a recipe defines, this is the
    /// built-in one that it is `like`. The kit matters only if it defines purposes.
    pub fn of(level: &Level, kit: &Kit, room: &Room) -> Self {
        Furnishing::of(level, kit, Some(room)).base.unwrap_or(Self::Hall)
    }

    /// The name of each room's purpose, built in or not, in the order of the rooms of `level`.
    pub fn names(level: &Level, kit: &Kit) -> Vec<String> {
        level.rooms().iter().map(|room| Self::name_of(level, kit, room)).collect()
    }

    /// The name of one room's purpose, built in or not.
    pub fn name_of(level: &Level, kit: &Kit, room: &Room) -> String {
        Furnishing::of(level, kit, Some(room)).name.into()
    }

    /// The name of every purpose that a room of `level` could be given.
    pub fn all_names(level: &Level, kit: &Kit) -> Vec<String> {
        let own = own_rules(level, kit).filter(|rule| !rule.is_built_in());
        Self::VARIANTS
            .iter()
            .map(Self::to_string)
            .chain(own.map(|rule| rule.name.clone()))
            .collect()
    }
}

/// The purpose of one room, or of the corridors.
#[derive(Clone, Copy)]
pub(crate) struct Furnishing<'a> {
    pub name: &'a str,
    /// The built-in purpose that it is, or is like.
    pub base: Option<Purpose>,
    /// The tables that describe it, each of which overrides those after it: the recipe's, the kit's,
    /// and then the recipe's, the kit's and the built-in one for the purpose that it is like.
    rules: [Option<&'a PurposeRule>; 5],
    /// The light that a designer chose for the room.
    own_light: Option<Light>,
}

impl<'a> Furnishing<'a> {
    /// That of `room`, or of the corridors.
    pub fn of(level: &'a Level, kit: &'a Kit, room: Option<&'a Room>) -> Self {
        Self::with(level, kit, room, |room| implied(level, kit, room))
    }

    /// `implied` gives the purpose of a room that states none.
    fn with(
        level: &'a Level,
        kit: &'a Kit,
        room: Option<&'a Room>,
        implied: impl FnOnce(&Room) -> Card,
    ) -> Self {
        let name = match room.map(|room| room.details().purpose.as_deref().ok_or(room)) {
            None => Purpose::Passage.into(),
            Some(Ok(stated)) => stated,
            Some(Err(room)) => match implied(room) {
                Card::BuiltIn(purpose) => purpose.into(),
                Card::Own(index) => own_rules(level, kit).nth(index).map_or("", |rule| &rule.name),
            },
        };
        let own = |name| [&level.design.decor, &kit.decor].map(|decor| decor.purpose(name));
        let [recipe, of_kit] = own(name);
        let like = [recipe, of_kit].into_iter().flatten().find_map(|rule| rule.like.as_deref());
        let (built_in, base) = (Purpose::named(name), Purpose::named(like.unwrap_or(name)));
        let [recipe_base, kit_base] = like.map_or([None; 2], own);
        let usual = base.map(|base| &Decor::built_in().purposes[base as usize]);
        let spelling = recipe.or(of_kit).map(|rule| &*rule.name).or(built_in.map(Into::into));
        Self {
            name: spelling.unwrap_or(name),
            base,
            rules: [recipe, of_kit, recipe_base, kit_base, usual],
            own_light: room.and_then(|room| room.details().light),
        }
    }

    /// The value of one key.
    pub fn get<T>(&self, key: impl Fn(&'a PurposeRule) -> Option<T>) -> Option<T> {
        self.rules.into_iter().flatten().find_map(key)
    }

    /// The value of a key that lists names, or none.
    pub fn names(&self, key: impl Fn(&'a PurposeRule) -> &'a Option<Names>) -> &'a [String] {
        self.get(|rule| key(rule).as_deref()).unwrap_or_default()
    }

    pub fn light(&self) -> Light {
        self.own_light.or_else(|| self.get(|rule| rule.light)).unwrap_or_default()
    }

    pub fn is_tall(&self) -> bool {
        self.get(|rule| rule.tall) == Some(true)
    }
}

/// A purpose that a room may be dealt.
#[derive(Clone, Copy, PartialEq)]
enum Card {
    BuiltIn(Purpose),
    /// An index into [`own_rules`].
    Own(usize),
}

/// Finds the [`Furnishing`] at any cell of a level, and remembers the purposes that it has dealt.
pub(crate) struct Furnishings<'a> {
    level: &'a Level,
    kit: &'a Kit,
    known: RefCell<HashMap<RoomId, Card, FixedState>>,
}

impl<'a> Furnishings<'a> {
    pub fn new(level: &'a Level, kit: &'a Kit) -> Self {
        Self { level, kit, known: RefCell::default() }
    }

    /// That of the room at `cell`, or else of the corridors.
    pub fn at(&self, cell: Cell) -> Furnishing<'a> {
        let Self { level, kit, known } = self;
        let cached = |room: &Room| {
            *known.borrow_mut().entry(room.id).or_insert_with(|| implied(level, kit, room))
        };
        Furnishing::with(level, kit, level.room_at(cell), cached)
    }
}

/// The purposes that the recipe and the kit define, each name once.
fn own_rules<'a>(level: &'a Level, kit: &'a Kit) -> impl Iterator<Item = &'a PurposeRule> {
    let (recipe, kit) = (&level.design.decor, &kit.decor);
    let is_kept = |rule: &&PurposeRule| !rule.is_bare() || kit.purpose(&rule.name).is_none();
    let is_unclaimed =
        |rule: &&PurposeRule| recipe.purpose(&rule.name).is_none_or(PurposeRule::is_bare);
    recipe.purposes.iter().filter(is_kept).chain(kit.purposes.iter().filter(is_unclaimed))
}

/// The purpose of a room that states none.
fn implied(level: &Level, kit: &Kit, room: &Room) -> Card {
    let is_cave = level.is_cave(room.center);
    let purpose = match room.role {
        RoomRole::Start => Purpose::Entrance,
        RoomRole::Boss if is_cave => Purpose::Lair,
        RoomRole::Boss => Purpose::BossHall,
        RoomRole::Treasure => Purpose::Treasury,
        RoomRole::Plain if is_cave => Purpose::Cavern,
        RoomRole::Plain if is_courtyard(level, room) => Purpose::Courtyard,
        RoomRole::Plain => return deal(level, kit, room),
    };
    Card::BuiltIn(purpose)
}

/// Picks a purpose from a shuffled deck by the room's position. Unlike independent rolls, that
/// keeps neighbouring rooms different.
fn deal(level: &Level, kit: &Kit, room: &Room) -> Card {
    let suitable = match room.cells.len() {
        ..=CLOSET => [&SMALL[..], &[]],
        _ if is_thoroughfare(level, room) => [&THOROUGHFARES[..], &[]],
        _ => [&SMALL[..], &LARGE],
    };
    let mut deck = Vec::from_iter(suitable.into_iter().flatten().copied().map(Card::BuiltIn));
    for (index, rule) in own_rules(level, kit).enumerate() {
        match (rule.random, Purpose::named(&rule.name)) {
            (Some(false), Some(built_in)) => deck.retain(|&card| card != Card::BuiltIn(built_in)),
            (None | Some(true), None) if !rule.is_bare() => deck.push(Card::Own(index)),
            _ => {}
        }
    }
    deck.shuffle(&mut dice::for_dungeon(level.seed_of(Some(room)), Role::Key));
    let stride = if deck.len() > SMALL.len() { 5 } else { 2 };
    let spacing = if room.cells.len() <= SMALL_ROOM { SMALL_ROOM_SPACING } else { ROOM_SPACING };
    let Cell { x, y } = level.dressing_cell_in(Some(room), room.center);
    let card = i64::from(x.div_euclid(spacing)) + stride * i64::from(y.div_euclid(spacing));
    card.checked_rem_euclid(deck.len() as i64)
        .map_or(Card::BuiltIn(Purpose::Hall), |card| deck[card as usize])
}

fn is_thoroughfare(level: &Level, room: &Room) -> bool {
    let Some(plot) = room.single_plot().filter(|_| room.cells.len() > CLOSET) else { return false };
    let by_gates = level.gates_in(plot.grown(1)).flat_map(|gate| [gate.cell, gate.side().beyond()]);
    let is_inside = |&cell: &Cell| level.room_at(cell).is_some_and(|other| other.id == room.id);
    by_gates.filter(is_inside).count() >= THOROUGHFARE_GATES
}

fn is_courtyard(level: &Level, room: &Room) -> bool {
    if !level.has_partitions() || room.cells.len() <= CLOSET || room.single_plot().is_none() {
        return false;
    }
    let windows = Facing::ALL.map(|facing| {
        let kinds = room.cells.iter().filter_map(|cell| level.partition_on(cell.side(facing)));
        kinds.filter(|&kind| kind == PartitionKind::Window).count()
    });
    windows.iter().sum::<usize>() >= COURTYARD_WINDOWS
        && windows.iter().filter(|&&count| count > 0).count() > 1
}
