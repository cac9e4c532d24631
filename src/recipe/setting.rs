//! The generators and their settings, in one table for the command line, viewer and recipe files.

use std::ops::RangeInclusive;

use strum::{Display, EnumCount, IntoStaticStr, VariantArray};

use super::MAX_LEVELS;

/// An algorithm that lays out the floor.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Generator {
    /// Rooms of varied shape, joined by short corridors.
    Rooms,
    /// Rectangular rooms packed on a coarse grid, with a door to every neighbour.
    Lines,
    /// Natural caverns, joined by tunnels.
    Caves,
    /// A building: small rooms that share their walls, off halls, passages and courtyards.
    #[default]
    Keep,
    /// A designer's own rooms, and the links between them. They come from a recipe file; without
    /// any, it lays out the first of the [presets](super::Recipe::PRESETS).
    Flow,
}

impl Generator {
    /// The settings that it takes.
    pub fn settings(self) -> &'static [Setting] {
        use Setting::*;
        match self {
            Self::Rooms | Self::Keep => {
                &[Rooms, Loops, Locks, Doors, BossGateWidth, Levels, Relief, Shapes]
            }
            Self::Lines => &[Fill, RoomTile, Locks, Doors, BossGateWidth, Levels, Relief, Shapes],
            Self::Caves => &[Rock, Smoothing, Cavern, Locks, BossGateWidth, Levels, Relief],
            Self::Flow => &[Locks, Doors, BossGateWidth, Levels, Relief, Shapes],
        }
    }

    /// This generator's default for `setting`, or `None` if that depends on the size of the map.
    pub fn default_value(self, setting: Setting) -> Option<u32> {
        match (self, setting) {
            (Self::Keep, Setting::Doors) => Some(80),
            (Self::Keep, Setting::BossGateWidth) => Some(2),
            (Self::Keep, Setting::Relief) => Some(40),
            (Self::Flow, Setting::Doors) => Some(0),
            _ => setting.default_value(),
        }
    }
}

/// A numeric setting of a generator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumCount, VariantArray)]
#[non_exhaustive]
pub enum Setting {
    /// The number of rooms.
    Rooms,
    /// The number of cycles in the room graph.
    Loops,
    /// The percentage of the coarse grid that is rooms.
    Fill,
    /// The side of one tile of the coarse grid, in cells.
    RoomTile,
    /// The percentage of rock in the noise that the automaton starts from.
    Rock,
    /// The number of rounds of the automaton.
    Smoothing,
    /// The rough width of a cavern, in cells.
    Cavern,
    /// The number of locks. In a flow they are added to the designer's own.
    Locks,
    /// The percentage of ordinary passages that have a door.
    Doors,
    /// The number of cells that each boss gate spans.
    BossGateWidth,
    /// The number of levels. `rooms` and `loops` are per level, and `locks` is for the whole
    /// dungeon. A flow uses only as many levels as it needs.
    Levels,
    /// The percentage of rooms whose floor is raised or sunk, of those that are large enough.
    Relief,
    /// The percentage of rooms that are round or octagonal, or have an apse or cut corners, as far
    /// as they can.
    Shapes,
}

struct Row {
    name: &'static str,
    range: RangeInclusive<u32>,
    default: Option<u32>,
    help: &'static str,
}

impl Setting {
    /// Its name as a flag and as a key of a recipe file.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// One line on what it does.
    pub fn help(self) -> &'static str {
        self.row().help
    }

    /// The values that it may take on a large enough map.
    pub fn range(self) -> RangeInclusive<u32> {
        self.row().range
    }

    /// The default, or `None` if that depends on the size of the map. A generator may override it:
    /// see [`Generator::default_value`].
    pub fn default_value(self) -> Option<u32> {
        self.row().default
    }

    fn row(self) -> Row {
        let (name, range, default, help) = match self {
            Self::Rooms => ("rooms", 2..=1_000_000, None, "Number of rooms"),
            Self::Loops => ("loops", 0..=1_000_000, None, "Number of cycles among the rooms"),
            Self::Fill => ("fill", 1..=100, Some(70), "Percent of the tiles that are rooms"),
            Self::RoomTile => ("room-tile", 4..=256, Some(5), "Cells along one room tile"),
            Self::Rock => ("rock", 20..=50, Some(41), "Percent of rock before smoothing"),
            Self::Smoothing => ("smoothing", 1..=10, Some(3), "Rounds of the cellular automaton"),
            Self::Cavern => ("cavern", 8..=256, Some(12), "Rough width of a cavern, in cells"),
            Self::Locks => ("locks", 0..=1_000_000, Some(0), "Number of locks, each with its key"),
            Self::Doors => ("doors", 0..=100, Some(45), "Percent of passages that have a door"),
            Self::BossGateWidth => {
                ("boss-gate-width", 1..=3, Some(1), "Cells across the boss gate")
            }
            Self::Levels => {
                ("levels", 1..=MAX_LEVELS, Some(1), "Number of levels, joined by stairs")
            }
            Self::Relief => {
                ("relief", 0..=100, Some(0), "Percent of rooms that are raised or sunk")
            }
            Self::Shapes => {
                ("shapes", 0..=100, Some(0), "Percent of rooms with round or slanted walls")
            }
        };
        Row { name, range, default, help }
    }
}

impl std::fmt::Display for Setting {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name())
    }
}
