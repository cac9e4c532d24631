//! What each room is furnished as.

use rand::seq::SliceRandom;
use strum::VariantArray;

use super::Purpose;
use super::stock::{Stock, Stocks, Use};
use crate::assembly::dice;
use crate::kit::{Kit, Role};
use crate::layout::{Cell, Facing, Level, PartitionKind, Room, RoomRole};
use crate::terms::{PurposeRule, is_same_name};

/// The purposes of plain rooms, and what a kit needs one of to furnish each.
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

/// About the distance between neighbouring rooms, in cells.
const DISTRICT: i32 = 7;
/// The same between rooms of up to [`SMALL_ROOM`] cells.
const SMALL_DISTRICT: i32 = 2;
const SMALL_ROOM: usize = 12;
/// A room of up to this many cells has no space for rows of seats or pillars.
const CLOSET: usize = 6;
/// The fewest windows of a courtyard. They are in more than one of its walls.
const COURTYARD_WINDOWS: usize = 4;
/// The fewest gates of a room whose walls are too broken for beds, shelves or stores.
const THOROUGHFARE_GATES: usize = 3;

impl Purpose {
    /// What `room` is furnished as: what its designer chose, or one of the purposes that `kit` has
    /// the props for. For one that a kit or a recipe defines, this is the purpose that it is like.
    pub fn of(level: &Level, kit: &Kit, room: &Room) -> Self {
        let stock = Stock::of(kit, kit.room_kit_of(Some(room)));
        Choice::of(level, kit, room, &stock).base.unwrap_or(Self::Hall)
    }

    /// Likewise for each room of `layout`.
    pub(crate) fn of_each(level: &Level, kit: &Kit) -> Vec<Self> {
        let stocks = Stocks::of(kit);
        let base = |room| Choice::of(level, kit, room, stocks.for_room(Some(room))).base;
        level.rooms().iter().map(|room| base(room).unwrap_or(Self::Hall)).collect()
    }

    /// The name of what each room of `layout` is furnished as, be it built in or not.
    pub fn names(level: &Level, kit: &Kit) -> Vec<String> {
        let stocks = Stocks::of(kit);
        let name = |room| Choice::of(level, kit, room, stocks.for_room(Some(room))).name();
        level.rooms().iter().map(name).collect()
    }

    /// Likewise of one room.
    pub fn name_of(level: &Level, kit: &Kit, room: &Room) -> String {
        Choice::of(level, kit, room, &Stock::of(kit, kit.room_kit_of(Some(room)))).name()
    }

    /// The name of every purpose that a room of `layout` could be given.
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
    /// What its designer called it.
    stated: Option<&'a str>,
}

impl<'a> Choice<'a> {
    pub fn of(level: &'a Level, kit: &'a Kit, room: &'a Room, stock: &Stock) -> Self {
        let stated = room.details().purpose.as_deref();
        let (base, mut rule) = match (stated, room.role) {
            (Some(name), _) => (Purpose::named(name), None),
            (None, RoomRole::Start) => (Some(Purpose::Entrance), None),
            (None, RoomRole::Boss) => (Some(Purpose::BossHall), None),
            (None, RoomRole::Treasure) => (Some(Purpose::Treasury), None),
            (None, RoomRole::Plain) if is_courtyard(level, room) => {
                (Some(Purpose::Courtyard), None)
            }
            (None, RoomRole::Plain) => deal(level, kit, room, stock),
        };
        let is_called = |it: &&PurposeRule| match stated {
            Some(name) => is_same_name(&it.name, name),
            None => base.is_some() && Purpose::named(&it.name) == base,
        };
        rule = rule.or_else(|| rules(level, kit).filter(|it| !it.is_bare()).find(is_called));
        Self { base: rule.map_or(base, PurposeRule::base), rule, stated }
    }

    fn name(self) -> String {
        let own = self
            .rule
            .map(|rule| rule.name.as_str())
            .or(self.stated.filter(|_| self.base.is_none()));
        own.map_or_else(|| self.base.unwrap_or(Purpose::Hall).to_string(), str::to_owned)
    }
}

/// The purposes that are data. Of two with one name, the recipe's is used unless it is only a name.
fn rules<'a>(level: &'a Level, kit: &'a Kit) -> impl Iterator<Item = &'a PurposeRule> {
    let (recipe, kit) = (&level.design.decor, &kit.decor);
    let own = recipe.purposes.iter().filter(|it| !it.is_bare() || kit.purpose(&it.name).is_none());
    own.chain(
        kit.purposes.iter().filter(|it| recipe.purpose(&it.name).is_none_or(PurposeRule::is_bare)),
    )
}

/// Dealing a deck across the map keeps neighbours different, which dice would not.
fn deal<'a>(
    level: &'a Level,
    kit: &'a Kit,
    room: &Room,
    stock: &Stock,
) -> (Option<Purpose>, Option<&'a PurposeRule>) {
    use Purpose::*;
    let (is_closet, is_thoroughfare) = (room.cells.len() <= CLOSET, is_thoroughfare(level, room));
    let suits = |purpose: &Purpose| {
        !(is_closet && matches!(purpose, DiningHall | Shrine | Hall))
            && (!is_thoroughfare || matches!(purpose, DiningHall | GuardRoom | Hall))
    };
    let stocked = PLAIN.iter().filter(|(_, needs)| needs.iter().any(|&used| stock.has(used)));
    let mut deck = Vec::from_iter(stocked.map(|it| it.0).filter(suits).map(|it| (Some(it), None)));
    for rule in rules(level, kit).filter(|rule| !rule.is_bare()) {
        match rule.random != Some(false) {
            true if rule.is_built_in() => {}
            true => deck.push((None, Some(rule))),
            false => deck.retain(|card| card.0.is_none() || card.0 != Purpose::named(&rule.name)),
        }
    }
    deck.shuffle(&mut dice::for_dungeon(level.seed_of(Some(room)), Role::Key));
    let stride = if deck.len() > 6 { 3 } else { 2 };
    let district = if room.cells.len() <= SMALL_ROOM { SMALL_DISTRICT } else { DISTRICT };
    let Cell { x, y } = level.dressing_cell(room.center);
    let card = i64::from(x.div_euclid(district)) + stride * i64::from(y.div_euclid(district));
    card.checked_rem_euclid(deck.len() as i64).map_or((Some(Hall), None), |it| deck[it as usize])
}

fn is_thoroughfare(level: &Level, room: &Room) -> bool {
    let Some(plot) = room.single_plot().filter(|_| room.cells.len() > CLOSET) else { return false };
    let by_gates = level.gates_in(plot.grown(1)).flat_map(|it| [it.cell, it.side().beyond()]);
    let is_inside = |&cell: &Cell| level.room_at(cell).is_some_and(|it| it.id == room.id);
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
        && windows.iter().filter(|&&it| it > 0).count() > 1
}
