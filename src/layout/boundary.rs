//! Decides what is between two neighbouring cells: a wall, a gate, a ledge or nothing. Walls are
//! not stored, but derived here from the floor.

use super::{Cell, Facing, Gate, GateKind, Level, PartitionKind, Region, Side};

/// A side of a floor cell on which a wall stands. Each one gets one wall slab.
///
/// Beyond it is rock or, if it is a partition, more floor. A partition is one wall edge, which
/// faces east or south.
pub type WallEdge = Side;

/// What stands on the side that two cells share. It is the same seen from either cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Boundary {
    /// Both cells are rock, so nothing is built.
    Rock,
    /// A wall between floor and rock.
    Wall,
    /// The floor continues, flat or by steps.
    Open,
    /// A gate, open or closed.
    Gate(Gate),
    /// A wall or a window between two floor cells.
    Partition(PartitionKind),
    /// A drop with a rail: the floor heights differ by more than one, or one cell is a flight.
    Ledge,
}

impl Level {
    /// What stands on `side`.
    #[inline]
    pub fn boundary(&self, side: Side) -> Boundary {
        match self.boundary_without_gates(side) {
            Boundary::Open => {
                self.gate_on(side).map_or(Boundary::Open, |&gate| Boundary::Gate(gate))
            }
            solid => solid,
        }
    }

    /// Skips the gate lookup, which most callers do not need in their loops over the whole map.
    #[inline]
    fn boundary_without_gates(&self, side: Side) -> Boundary {
        match self.wall_on(side) {
            Boundary::Open if !self.is_flat() && self.drops_at(side) => Boundary::Ledge,
            boundary => boundary,
        }
    }

    /// Ignores gates and floor heights, which make no difference to walls.
    #[inline(always)]
    fn wall_on(&self, side: Side) -> Boundary {
        match (self.is_floor(side.cell), self.is_floor(side.beyond())) {
            (true, true) => self.partition_on(side).map_or(Boundary::Open, Boundary::Partition),
            (false, false) => Boundary::Rock,
            _ => Boundary::Wall,
        }
    }

    /// Whether a wall or a window stands on `side`, whichever of its two cells is floor.
    #[inline]
    pub(crate) fn has_wall(&self, side: Side) -> bool {
        matches!(self.wall_on(side), Boundary::Wall | Boundary::Partition(_))
    }

    /// Whether one could walk across `side` if every gate were open.
    #[inline]
    pub(crate) fn is_passable(&self, side: Side) -> bool {
        matches!(self.boundary_without_gates(side), Boundary::Open)
    }

    #[inline]
    pub(crate) fn is_ledge(&self, side: Side) -> bool {
        !self.is_flat() && self.boundary_without_gates(side) == Boundary::Ledge
    }

    /// Whether one can walk across `side` with the gates as they are now.
    pub fn can_cross(&self, side: Side) -> bool {
        matches!(self.boundary(side), Boundary::Open | Boundary::Gate(Gate { open: true, .. }))
    }

    /// Whether one can see across `side` with the gates as they are now.
    pub fn can_see_across(&self, side: Side) -> bool {
        self.can_cross(side)
            || self.partition_on(side) == Some(PartitionKind::Window)
            || self.is_ledge(side)
            || self.gate_on(side).is_some_and(|gate| gate.kind == GateKind::Portcullis)
    }

    /// Whether `side` is a wall edge.
    #[inline(always)]
    pub fn is_wall_edge(&self, side: Side) -> bool {
        self.is_floor(side.cell) && (!self.is_floor(side.beyond()) || self.is_partition_edge(side))
    }

    #[inline(always)]
    fn is_partition_edge(&self, side: Side) -> bool {
        matches!(side.facing, Facing::East | Facing::South) && self.partition_on(side).is_some()
    }

    /// Every wall edge: rows top to bottom, cells left to right, then north, east, south, west.
    pub fn wall_edges(&self) -> Vec<WallEdge> {
        let mut edges = Vec::with_capacity(self.floor_count());
        let rock = vec![false; self.width() as usize];
        let rows =
            || std::iter::once(&rock[..]).chain(self.floor.rows(self.region())).chain([&rock[..]]);
        // Branchless, since the branch would be unpredictable: every side is written to the buffer,
        // and the cursor advances only past those that are walls.
        let mut sides = vec![Cell::default().side(Facing::North); 4 * rock.len() + 1];
        for (y, ((above, row), below)) in (0..).zip(rows().zip(rows().skip(1)).zip(rows().skip(2)))
        {
            let mut kept = 0;
            for x in (0..row.len()).filter(|&x| row[x]) {
                let mut add = |facing, is_floor_beyond: bool| {
                    let side = Cell::new(x as i32, y).side(facing);
                    sides[kept] = side;
                    kept += usize::from(!is_floor_beyond | self.is_partition_edge(side));
                };
                add(Facing::North, above[x]);
                add(Facing::East, row.get(x + 1) == Some(&true));
                add(Facing::South, below[x]);
                add(Facing::West, x > 0 && row[x - 1]);
            }
            edges.extend(&sides[..kept]);
        }
        edges
    }

    /// The wall edges of the floor cells in `region`, in the same order.
    pub fn wall_edges_in(&self, region: Region) -> impl Iterator<Item = WallEdge> {
        self.floor_in(region).flat_map(Cell::sides).filter(|&side| self.is_wall_edge(side))
    }
}
