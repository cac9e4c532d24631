//! Numbers that describe a layout, for comparing seeds.

use std::ops::Index;

use strum::{Display, EnumCount, EnumString, VariantArray};

use super::path::Search;
use super::{GateKind, Layout, Level, RoomGraph, RoomId, RoomRole, Steps};

/// One thing that can be counted about a layout. Gates are taken as open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, EnumCount, VariantArray)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Metric {
    /// Rooms of every role.
    Rooms,
    /// Independent cycles in the room graph.
    Loops,
    /// The fewest passages from the start room to the boss room, or 0 if there is no way.
    BossDepth,
    /// The fewest steps from the centre of the start room to that of the boss room, or 0.
    CriticalPath,
    /// Rooms with one way out, other than the start and boss rooms.
    DeadEnds,
    /// Treasure rooms.
    Treasures,
    /// Secret gates.
    Secrets,
    /// Gates of every kind. A wide gate counts once.
    Gates,
    /// Locks, each of which has one key.
    Locks,
    /// The cells of the boss room.
    BossCells,
    /// Floor cells.
    FloorCells,
    /// Wall edges, each of which gets one slab.
    WallPieces,
}

/// The value of every [`Metric`] for one layout. Index it by the metric.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Metrics([u32; Metric::COUNT]);

impl Index<Metric> for Metrics {
    type Output = u32;

    fn index(&self, metric: Metric) -> &u32 {
        &self.0[metric as usize]
    }
}

impl Layout {
    /// Counts every [`Metric`] for the whole dungeon. Stairs are a passage like any other.
    pub fn metrics(&self) -> Metrics {
        let graph = RoomGraph::of_layout(self);
        let search = Search { layout: self, steps: Steps::Orthogonal, is_open: Level::is_passable };
        let path = self.start().zip(self.boss()).and_then(|(start, boss)| search.path(start, boss));
        let steps_to_boss = path.map(|path| path.len() as u32 - 1);
        let rooms = || self.iter().flat_map(|level| &level.rooms);
        let gates = || self.iter().flat_map(|level| level.gates()).filter(|gate| gate.is_first());
        let total = |of: fn(&Level) -> usize| self.iter().map(of).sum();
        let count = |metric| match metric {
            Metric::Rooms => rooms().count(),
            Metric::Loops => graph.loops(),
            Metric::BossDepth => graph.boss_depth().unwrap_or(0) as usize,
            Metric::CriticalPath => steps_to_boss.unwrap_or(0) as usize,
            Metric::DeadEnds => (rooms().zip(0..))
                .filter(|(room, _)| !matches!(room.role, RoomRole::Start | RoomRole::Boss))
                .filter(|&(_, id)| graph.is_dead_end(RoomId(id)))
                .count(),
            Metric::Treasures => rooms().filter(|room| room.role == RoomRole::Treasure).count(),
            Metric::Secrets => gates().filter(|gate| gate.kind == GateKind::Secret).count(),
            Metric::Gates => gates().count(),
            Metric::Locks => total(|level| level.keys.len()),
            Metric::BossCells => {
                total(|level| level.boss_room().map_or(0, |boss| boss.cells.len()))
            }
            Metric::FloorCells => total(Level::floor_count),
            Metric::WallPieces => total(|level| level.wall_edges_in(level.region()).count()),
        };
        Metrics(std::array::from_fn(|index| count(Metric::VARIANTS[index]) as u32))
    }
}
