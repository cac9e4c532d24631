//! What each room is furnished as.

use rand::seq::SliceRandom;

use super::stock::Use;
use crate::assembly::dice;
use crate::kit::{Kit, Role};
use crate::layout::{Cell, Facing, Layout, PartitionKind, Room, RoomRole};

/// What a room is furnished as. It displays as a few plain words, such as `dining hall`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Purpose {
    /// The start room, with stairs.
    Entrance,
    /// The boss room, with pillars, banners and a throne or hoard.
    #[strum(to_string = "boss hall")]
    BossHall,
    /// A treasure room.
    Treasury,
    /// Barrels and crates.
    #[strum(to_string = "store room")]
    StoreRoom,
    /// Rows of beds.
    Barracks,
    /// Long tables with seats.
    #[strum(to_string = "dining hall")]
    DiningHall,
    /// Shelves and reading tables.
    Library,
    /// An altar with lights, and seats that face it.
    Shrine,
    /// Small tables and supplies.
    #[strum(to_string = "guard room")]
    GuardRoom,
    /// Rubble and broken things.
    Ruin,
    /// Pillars and banners, and what every room is if the kit has nothing else.
    Hall,
    /// A room with windows all round: lights and stores about a centrepiece.
    Courtyard,
}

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
    /// What `room` is furnished as: one of the purposes that `kit` has the props for.
    pub fn of(layout: &Layout, kit: &Kit, room: &Room) -> Self {
        Self::choose(layout, room, |used| {
            kit.pieces().iter().any(|it| Use::of(it, kit) == Some(used))
        })
    }

    pub(super) fn choose(layout: &Layout, room: &Room, has: impl Fn(Use) -> bool) -> Self {
        match room.role {
            RoomRole::Start => Self::Entrance,
            RoomRole::Boss => Self::BossHall,
            RoomRole::Treasure => Self::Treasury,
            RoomRole::Plain if is_courtyard(layout, room) => Self::Courtyard,
            RoomRole::Plain => {
                // Dealing a deck across the map keeps neighbours different, which dice would not.
                let mut deck = PLAIN.to_vec();
                deck.retain(|(_, needs)| needs.iter().any(|&used| has(used)));
                if room.cells.len() <= CLOSET {
                    deck.retain(|(it, _)| {
                        !matches!(it, Self::DiningHall | Self::Shrine | Self::Hall)
                    });
                }
                if is_thoroughfare(layout, room) {
                    deck.retain(|(it, _)| {
                        matches!(it, Self::DiningHall | Self::GuardRoom | Self::Hall)
                    });
                }
                deck.shuffle(&mut dice::for_room(
                    layout.dressing_seed(),
                    Cell::default(),
                    Role::Key,
                ));
                let stride = if deck.len() > 6 { 3 } else { 2 };
                let district =
                    if room.cells.len() <= SMALL_ROOM { SMALL_DISTRICT } else { DISTRICT };
                let card =
                    (room.center.x / district + stride * (room.center.y / district)) as usize;
                card.checked_rem(deck.len()).map_or(Self::Hall, |card| deck[card].0)
            }
        }
    }
}

fn is_thoroughfare(layout: &Layout, room: &Room) -> bool {
    let sides = room.cells.iter().flat_map(|cell| Facing::ALL.map(|facing| cell.side(facing)));
    room.cells.len() > CLOSET
        && room.single_plot().is_some()
        && sides.filter_map(|side| layout.gate_on(side)).count() >= THOROUGHFARE_GATES
}

fn is_courtyard(layout: &Layout, room: &Room) -> bool {
    if !layout.has_partitions() || room.cells.len() <= CLOSET || room.single_plot().is_none() {
        return false;
    }
    let windows = Facing::ALL.map(|facing| {
        let kinds = room.cells.iter().filter_map(|cell| layout.partition_on(cell.side(facing)));
        kinds.filter(|&kind| kind == PartitionKind::Window).count()
    });
    windows.iter().sum::<usize>() >= COURTYARD_WINDOWS
        && windows.iter().filter(|&&it| it > 0).count() > 1
}
