//! Partitions: thin walls and windows between two floor cells. No other wall is stored.

use serde::{Deserialize, Serialize};

use super::{Facing, Grid, Level, Region, Side};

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

/// The partitions of one level. The grid is allocated only while there are any.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Partitions {
    /// What is east of each cell, and what is south of it.
    kinds: Option<Grid<[Option<PartitionKind>; 2]>>,
    count: usize,
}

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
    pub fn has_partitions(&self) -> bool {
        self.partitions.count > 0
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
        let kinds = self.partitions.kinds.as_ref()?;
        let Side { cell, facing } = side.canonical();
        kinds.get(cell)?[usize::from(facing == Facing::South)]
    }

    /// Sets or clears the partition between two floor cells, and returns the previous one.
    #[inline]
    pub(crate) fn set_partition(
        &mut self,
        side: Side,
        kind: Option<PartitionKind>,
    ) -> Option<PartitionKind> {
        let old = self.partition_on(side);
        if old != kind {
            let (width, height) = (self.width(), self.height());
            let (Partitions { kinds, count }, side) = (&mut self.partitions, side.canonical());
            let grid = kinds.get_or_insert_with(|| Grid::new(width, height, [None; 2]));
            grid[side.cell][usize::from(side.facing == Facing::South)] = kind;
            *count = *count + usize::from(kind.is_some()) - usize::from(old.is_some());
            kinds.take_if(|_| *count == 0);
        }
        old
    }

    /// Whether a partition meets either end of `side`, as with a door in a thin wall.
    pub(crate) fn is_among_partitions(&self, side: Side) -> bool {
        let mut meeting = side.meeting().into_iter().flatten();
        self.has_partitions() && meeting.any(|other| self.partition_on(other).is_some())
    }
}
