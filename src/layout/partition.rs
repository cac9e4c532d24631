//! Partitions: thin walls and windows between two floor cells. No other wall is stored.

use serde::{Deserialize, Serialize};

use super::{Facing, Level, Region, Side, SparseGrid};

/// What a partition is.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::Display,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum PartitionKind {
    /// Blocks movement and sight.
    Wall,
    /// Blocks movement, but not sight or light.
    Window,
}

/// A wall or a window on the side that two floor cells share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Partition {
    /// The side that it stands on, which faces east or south.
    pub side: Side,
    /// Whether it is a wall or a window.
    pub kind: PartitionKind,
}

/// The partitions of one level: what is east of each cell, and what is south of it.
pub(crate) type Partitions = SparseGrid<[Option<PartitionKind>; 2]>;

const STORED: [Facing; 2] = [Facing::East, Facing::South];

impl Side {
    /// The same side, expressed so that it faces east or south.
    #[inline]
    pub const fn canonical(self) -> Self {
        match self.facing {
            Facing::East | Facing::South => self,
            Facing::North | Facing::West => self.flipped(),
        }
    }
}

impl Level {
    /// Whether the level has any partition.
    #[inline]
    pub fn has_partitions(&self) -> bool {
        self.partitions.count() > 0
    }

    /// Every partition, in the order of their sides.
    pub fn partitions(&self) -> impl Iterator<Item = Partition> {
        self.partitions_in(self.region())
    }

    /// The partitions east and south of the cells of `region`, in the same order.
    pub fn partitions_in(&self, region: Region) -> impl Iterator<Item = Partition> {
        let cells = self.has_partitions().then(|| self.floor_in(region)).into_iter().flatten();
        let sides = cells.flat_map(|cell| STORED.map(|facing| cell.side(facing)));
        sides.filter_map(|side| Some(Partition { side, kind: self.partition_on(side)? }))
    }

    /// The partition on `side`, from either of its cells.
    #[inline]
    pub fn partition_on(&self, side: Side) -> Option<PartitionKind> {
        self.has_partitions().then_some(())?;
        let Side { cell, facing } = side.canonical();
        self.partitions.at(cell)[usize::from(facing == Facing::South)]
    }

    /// Sets or clears the partition between two floor cells, and returns the previous one.
    #[inline]
    pub(crate) fn set_partition(
        &mut self,
        side: Side,
        kind: Option<PartitionKind>,
    ) -> Option<PartitionKind> {
        let Side { cell, facing } = side.canonical();
        let mut kinds = self.partitions.at(cell);
        let old = std::mem::replace(&mut kinds[usize::from(facing == Facing::South)], kind);
        self.partitions.set(cell, kinds, self.size());
        old
    }

    /// Whether a partition meets either end of `side`, as with a door in a thin wall.
    pub(crate) fn is_among_partitions(&self, side: Side) -> bool {
        let mut meeting = side.meeting().into_iter().flatten();
        self.has_partitions() && meeting.any(|other| self.partition_on(other).is_some())
    }
}
