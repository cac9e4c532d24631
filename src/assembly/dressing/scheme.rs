//! The table of which furniture goes where, for each built-in room purpose.

use super::Purpose;
use super::catalog::Use;
use super::features::Feature;
use super::focus::Focus;
use super::interior::Middle;

/// How rooms of one purpose are furnished. Features are drawn at random from the lists.
pub(super) struct Scheme {
    /// The room's focal point.
    pub focus: Option<Focus>,
    /// What lines the walls, and the gap between two of them, in widths of one.
    pub rows: Option<(Use, f32)>,
    pub hangings: Option<Use>,
    pub middle: Option<Middle>,
    pub corners: &'static [Feature],
    pub walls: &'static [Feature],
    /// The fraction of the places along the walls that get a feature.
    pub fullness: f32,
}

impl Scheme {
    /// With no purpose, a room has only banners.
    pub fn of(purpose: Option<Purpose>) -> Self {
        use Feature::*;
        use Use::{Banner, Ornament};
        let plain = |hangings, middle, corners, walls| Self {
            focus: None,
            rows: None,
            hangings: Some(hangings),
            middle: Some(middle),
            corners,
            walls,
            fullness: 0.8,
        };
        let grand = |focus, middle, corners, walls| Self {
            focus: Some(focus),
            ..plain(Banner, middle, corners, walls)
        };
        let Some(purpose) = purpose else {
            return Self { middle: None, ..plain(Banner, Middle::Tables, &[], &[]) };
        };
        match purpose {
            Purpose::Entrance => {
                let walls = &[Stores, Stores, SideTable, Lights];
                grand(Focus::Stairs, Middle::Colonnade, &[Stores], walls)
            }
            Purpose::BossHall => Self {
                fullness: 0.5,
                ..grand(Focus::Throne, Middle::Nave, &[Hoard, Lights, Lights], &[Lights])
            },
            Purpose::Treasury => Self {
                fullness: 0.6,
                ..grand(Focus::Hoard, Middle::Hoards, &[Hoard, Stores], &[Lights, Stores])
            },
            Purpose::Shrine => {
                grand(Focus::Altar, Middle::Pews, &[Lights], &[Lights, Lights, Shelves])
            }
            Purpose::StoreRoom => Self {
                fullness: 1.0,
                ..plain(Ornament, Middle::Stores, &[Stores], &[Stores, Stores, Stores, Shelves])
            },
            Purpose::DiningHall => {
                plain(Banner, Middle::LongTables, &[Stores], &[Stores, SideTable, Shelves])
            }
            Purpose::GuardRoom => {
                let walls = &[Stores, Stores, SideTable, Shelves, Cot];
                plain(Ornament, Middle::Tables, &[Stores], walls)
            }
            Purpose::Ruin => plain(
                Ornament,
                Middle::Rubble,
                &[Rubble, Rubble, Stores],
                &[Rubble, Rubble, Stores],
            ),
            Purpose::Hall => {
                plain(Banner, Middle::Colonnade, &[Stores], &[SideTable, Stores, Stores, Shelves])
            }
            Purpose::Courtyard => Self {
                fullness: 0.6,
                ..plain(Banner, Middle::Monument, &[Lights, Stores], &[Stores, Rubble])
            },
            Purpose::Cavern => Self {
                hangings: None,
                fullness: 0.9,
                ..plain(Ornament, Middle::Boulders, &[Rubble], &[Rubble])
            },
            Purpose::Barracks => Self {
                rows: Some((Use::Bed, 0.9)),
                fullness: 0.5,
                ..plain(Ornament, Middle::Tables, &[Stores], &[Stores, Shelves, SideTable])
            },
            Purpose::Library => Self {
                rows: Some((Use::Shelf, 0.02)),
                ..plain(Banner, Middle::Stacks, &[Lights], &[Shelves, SideTable])
            },
        }
    }

    /// This scheme in a cave, which has no banners, and boulders in place of a colonnade.
    pub fn in_a_cave(self) -> Self {
        let is_built = matches!(self.middle, Some(Middle::Colonnade | Middle::Nave));
        let cavern = Self::of(Some(Purpose::Cavern));
        if is_built {
            Self { focus: self.focus, ..cavern }
        } else {
            Self { hangings: None, ..self }
        }
    }
}
