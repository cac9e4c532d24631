//! Chooses each room's purpose, such as library or barracks, which decides its furniture.

use rand::seq::SliceRandom;
use strum::VariantArray;

use super::Purpose;
use super::catalog::{Catalog, Catalogs, Use};
use crate::assembly::dice;
use crate::kit::{Kit, Role};
use crate::layout::{Cell, Facing, Level, PartitionKind, Room, RoomRole};
use crate::terms::{PurposeRule, is_same_name};

/// The purposes of plain rooms. To furnish each, a kit needs a prop for one of the listed uses.
const PLAIN: [(Purpose, &[Use]); 8] = [
    (Purpose::StoreRoom, &[Use::Storage]),
    (Purpose::Barracks, &[Use::Bed]),
    (Purpose::DiningHall, &[Use::Seat]),
    (Purpose::Library, &[Use::Shelf]),
    (Purpose::Shrine, &[Use::Shrine, Use::Candle]),
    (Purpose::GuardRoom, &[Use::Table]),
    (Purpose::Ruin, &[Use::Rubble]),
    (Purpose::Hall, &[Use::Pillar]),
];

/// A kit with props for only this many purposes has its deck padded with bare rooms, or its one
/// bed would make every room a barracks.
const FEW_PURPOSES: usize = 2;
const PADDED_DECK: usize = 5;

/// About the distance between neighbouring rooms, in cells.
const ROOM_SPACING: i32 = 7;
/// The same distance for rooms of up to [`SMALL_ROOM`] cells.
const SMALL_ROOM_SPACING: i32 = 2;
const SMALL_ROOM: usize = 12;
/// A room of up to this many cells has no space for rows of seats or pillars.
const CLOSET: usize = 6;
/// The fewest windows that make a courtyard. They must be in more than one of its walls.
const COURTYARD_WINDOWS: usize = 4;
/// A room with this many gates has too little unbroken wall for beds, shelves or stores.
const THOROUGHFARE_GATES: usize = 3;

impl Purpose {
    /// What `room` is furnished as: its designer's choice, or a purpose that `kit` has props for.
    /// For a purpose that a kit or a recipe defines, this is the built-in one that it is `like`.
    pub fn of(level: &Level, kit: &Kit, room: &Room) -> Self {
        let catalog = Catalog::of(kit, kit.room_kit_of(Some(room)));
        Choice::of(level, kit, room, &catalog).base.unwrap_or(Self::Hall)
    }

    /// [`Purpose::of`] each room of `level`, in the order of its rooms.
    pub(crate) fn of_each(level: &Level, kit: &Kit) -> Vec<Self> {
        Choice::of_each(level, kit).map(|choice| choice.base.unwrap_or(Self::Hall)).collect()
    }

    /// The name of each room's purpose, built in or not, in the order of the rooms of `level`.
    pub fn names(level: &Level, kit: &Kit) -> Vec<String> {
        Choice::of_each(level, kit).map(Choice::name).collect()
    }

    /// The name of one room's purpose, built in or not.
    pub fn name_of(level: &Level, kit: &Kit, room: &Room) -> String {
        Choice::of(level, kit, room, &Catalog::of(kit, kit.room_kit_of(Some(room)))).name()
    }

    /// The name of every purpose that a room of `level` could be given.
    pub fn all_names(level: &Level, kit: &Kit) -> Vec<String> {
        let own =
            rules(level, kit).filter(|rule| !rule.is_built_in()).map(|rule| rule.name.clone());
        Self::VARIANTS.iter().map(Self::to_string).chain(own).collect()
    }
}

/// The purpose of one room.
#[derive(Clone, Copy)]
pub(super) struct Choice<'a> {
    /// The built-in purpose that it is, or is like.
    pub base: Option<Purpose>,
    pub rule: Option<&'a PurposeRule>,
    /// The name that the room's designer gave it.
    stated: Option<&'a str>,
}

impl<'a> Choice<'a> {
    pub fn of(level: &'a Level, kit: &'a Kit, room: &'a Room, catalog: &Catalog) -> Self {
        let stated = room.details().purpose.as_deref();
        let (base, mut rule) = match (stated, room.role) {
            (Some(name), _) => (Purpose::named(name), None),
            (None, RoomRole::Start) => (Some(Purpose::Entrance), None),
            (None, RoomRole::Boss) => (Some(Purpose::BossHall), None),
            (None, RoomRole::Treasure) => (Some(Purpose::Treasury), None),
            (None, RoomRole::Plain) if level.is_cave(room.center) => (Some(Purpose::Cavern), None),
            (None, RoomRole::Plain) if is_courtyard(level, room) => {
                (Some(Purpose::Courtyard), None)
            }
            (None, RoomRole::Plain) => deal(level, kit, room, catalog),
        };
        let is_called = |rule: &&PurposeRule| match stated {
            Some(name) => is_same_name(&rule.name, name),
            None => base.is_some() && Purpose::named(&rule.name) == base,
        };
        rule = rule.or_else(|| rules(level, kit).filter(|rule| !rule.is_bare()).find(is_called));
        Self { base: rule.map_or(base, PurposeRule::base), rule, stated }
    }

    fn of_each(level: &'a Level, kit: &'a Kit) -> impl Iterator<Item = Self> {
        let catalogs = Catalogs::of(kit);
        let choose = move |room| Self::of(level, kit, room, catalogs.for_room(Some(room)));
        level.rooms().iter().map(choose)
    }

    fn name(self) -> String {
        let unknown = self.stated.filter(|_| self.base.is_none());
        let own = self.rule.map(|rule| rule.name.as_str()).or(unknown);
        own.map_or_else(|| self.base.unwrap_or(Purpose::Hall).to_string(), str::to_owned)
    }
}

/// The purposes that the recipe and the kit define. If both define a name, the recipe's is used,
/// unless it has only a name.
fn rules<'a>(level: &'a Level, kit: &'a Kit) -> impl Iterator<Item = &'a PurposeRule> {
    let (recipe, kit) = (&level.design.decor, &kit.decor);
    let is_kept = |rule: &&PurposeRule| !rule.is_bare() || kit.purpose(&rule.name).is_none();
    let is_unclaimed =
        |rule: &&PurposeRule| recipe.purpose(&rule.name).is_none_or(PurposeRule::is_bare);
    recipe.purposes.iter().filter(is_kept).chain(kit.purposes.iter().filter(is_unclaimed))
}

/// Picks a purpose from a shuffled deck by the room's position. Unlike independent rolls, that
/// keeps neighbouring rooms different.
fn deal<'a>(
    level: &'a Level,
    kit: &'a Kit,
    room: &Room,
    catalog: &Catalog,
) -> (Option<Purpose>, Option<&'a PurposeRule>) {
    use Purpose::*;
    let (is_closet, is_thoroughfare) = (room.cells.len() <= CLOSET, is_thoroughfare(level, room));
    let suits = |purpose: &Purpose| {
        !(is_closet && matches!(purpose, DiningHall | Shrine | Hall))
            && (!is_thoroughfare || matches!(purpose, DiningHall | GuardRoom | Hall))
    };
    let available = PLAIN.iter().filter(|(_, needs)| needs.iter().any(|&used| catalog.has(used)));
    let available = Vec::from_iter(available.map(|plain| plain.0));
    let suitable = available.iter().copied().filter(suits);
    let mut deck = Vec::from_iter(suitable.map(|purpose| (Some(purpose), None)));
    if available.len() <= FEW_PURPOSES {
        // A purpose that the kit has no props for leaves its room nearly bare.
        let bare = [Hall, StoreRoom, Ruin].into_iter().find(|bare| !available.contains(bare));
        deck.resize(PADDED_DECK, (bare, None));
    }
    for rule in rules(level, kit).filter(|rule| !rule.is_bare()) {
        match rule.random != Some(false) {
            true if rule.is_built_in() => {}
            true => deck.push((None, Some(rule))),
            false => deck.retain(|card| card.0.is_none() || card.0 != Purpose::named(&rule.name)),
        }
    }
    deck.shuffle(&mut dice::for_dungeon(level.seed_of(Some(room)), Role::Key));
    let stride = if deck.len() > 6 { 3 } else { 2 };
    let spacing = if room.cells.len() <= SMALL_ROOM { SMALL_ROOM_SPACING } else { ROOM_SPACING };
    let Cell { x, y } = level.dressing_cell(room.center);
    let card = i64::from(x.div_euclid(spacing)) + stride * i64::from(y.div_euclid(spacing));
    card.checked_rem_euclid(deck.len() as i64)
        .map_or((Some(Hall), None), |card| deck[card as usize])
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
