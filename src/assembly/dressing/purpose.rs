//! What each room is furnished as.

use rand::seq::IndexedRandom;

use super::stock::Use;
use crate::assembly::dice;
use crate::kit::{Kit, Role};
use crate::layout::{Layout, Room, RoomRole};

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
}

/// The purposes of plain rooms, how often each is chosen, and what a kit needs one of to furnish it.
const PLAIN: [(Purpose, u32, &[Use]); 8] = [
    (Purpose::StoreRoom, 4, &[Use::Storage]),
    (Purpose::Barracks, 4, &[Use::Bed]),
    (Purpose::DiningHall, 4, &[Use::Seat]),
    (Purpose::Library, 3, &[Use::Shelf]),
    (Purpose::Shrine, 2, &[Use::Shrine, Use::Candle]),
    (Purpose::GuardRoom, 3, &[Use::Table]),
    (Purpose::Ruin, 1, &[Use::Rubble]),
    (Purpose::Hall, 2, &[Use::Pillar]),
];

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
            RoomRole::Plain => {
                let mut rng = dice::for_room(layout.dressing_seed(), room.center, Role::Key);
                let possible = |needs: &[Use]| needs.iter().any(|&used| has(used));
                let chosen = PLAIN.choose_weighted(&mut rng, |(_, weight, needs)| {
                    weight * u32::from(possible(needs))
                });
                chosen.map_or(Self::Hall, |(purpose, ..)| *purpose)
            }
        }
    }
}
