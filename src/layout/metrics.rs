//! Numbers that describe a layout, for comparing seeds.

use std::ops::Index;

use strum::{EnumCount, VariantArray};

use super::{GateKind, Layout, RoomGraph, RoomRole};

/// One thing that can be counted about a layout. Gates are taken as open.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    strum::Display,
    strum::EnumString,
    EnumCount,
    VariantArray,
)]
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
    /// Counts every [`Metric`].
    pub fn metrics(&self) -> Metrics {
        let graph = self.room_graph();
        Metrics(std::array::from_fn(|index| self.count(Metric::VARIANTS[index], &graph) as u32))
    }

    fn count(&self, metric: Metric, graph: &RoomGraph) -> usize {
        let (rooms, boss) = (self.rooms.iter(), self.boss_room());
        let gates = self.gates.iter().filter(|gate| gate.is_first());
        match metric {
            Metric::Rooms => rooms.len(),
            Metric::Loops => graph.loops(),
            Metric::BossDepth => boss.and_then(|boss| graph.depth(boss.id)).unwrap_or(0) as usize,
            Metric::CriticalPath => {
                let steps = boss.map(|boss| self.steps_from_start()[boss.center]);
                steps.filter(|&steps| steps != u32::MAX).unwrap_or(0) as usize
            }
            Metric::DeadEnds => rooms
                .filter(|room| !matches!(room.role, RoomRole::Start | RoomRole::Boss))
                .filter(|room| graph.is_dead_end(room.id))
                .count(),
            Metric::Treasures => rooms.filter(|room| room.role == RoomRole::Treasure).count(),
            Metric::Secrets => gates.filter(|gate| gate.kind == GateKind::Secret).count(),
            Metric::Gates => gates.count(),
            Metric::Locks => self.keys.len(),
            Metric::BossCells => boss.map_or(0, |boss| boss.cells.len()),
            Metric::FloorCells => self.floor_count(),
            Metric::WallPieces => self.wall_edges_in(self.region()).count(),
        }
    }
}
