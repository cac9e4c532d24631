//! Chooses the squares of a navigation mesh: those that are all free, and where a passage is too
//! tight to have such squares, the freest line of those that are partly free. Where there is space
//! to spare, it then keeps one square further from the walls.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use glam::IVec2;
use petgraph::unionfind::UnionFind;

use super::lattice::{Lattice, Square, WHOLE};
use crate::layout::{Facing, Side};

/// An island of less than this many cells is a pocket behind furniture.
const MIN_ISLAND: f32 = 0.25;
const NO_ISLAND: u32 = u32::MAX;

/// Whether each square is part of the mesh.
pub(super) fn squares(lattice: &Lattice) -> Vec<bool> {
    let mut walkable = Vec::from_iter(lattice.cover.iter().map(|&cover| cover == WHOLE));
    for (index, level) in lattice.layout.iter().enumerate() {
        for gate in level.gates().iter().filter(|gate| gate.is_first()) {
            for square in line_through(gate.sides(), index, lattice) {
                walkable[square] = true;
            }
        }
    }
    let mut islands = Islands::of(&walkable, lattice);
    islands.remove_tiny(lattice);
    let bridges = islands.bridges(lattice);
    let mut walkable = Vec::from_iter(islands.of_square.iter().map(|&island| island != NO_ISLAND));
    for square in bridges {
        walkable[square] = true;
    }
    for side in Facing::ALL {
        trim(&mut walkable, side, lattice);
    }
    walkable
}

/// Removes a square from each edge of the mesh that faces `side`, wherever that blocks no path. An
/// agent turns before it gets to a corner, and without this margin would walk into the corner.
fn trim(walkable: &mut [bool], side: Facing, lattice: &Lattice) {
    let step =
        |walkable: &[bool], from, toward| lattice.step(from, toward).filter(|&next| walkable[next]);
    let is_on_edge = |&square: &Square| walkable[square] && step(walkable, square, side).is_none();
    for square in Vec::from_iter((0..walkable.len()).filter(is_on_edge)) {
        let behind = step(walkable, square, side.opposite());
        let has_way_round = [side.left(), side.right()].into_iter().all(|hand| {
            step(walkable, square, hand)
                .is_none_or(|next| step(walkable, next, side.opposite()).is_some())
        });
        if behind.is_some() && has_way_round && !lattice.is_by_a_key(square) {
            walkable[square] = false;
        }
    }
}

/// The freest straight line of squares through a gate and the two cells that it stands between. A
/// tight gate is kept even if a loop leads round it, since the loop may be locked.
fn line_through(sides: impl Iterator<Item = Side>, level: usize, lattice: &Lattice) -> Vec<Square> {
    let count = lattice.per_side;
    let lines = sides.map(Side::canonical).flat_map(|Side { cell, facing }| {
        let ahead = if facing == Facing::East { IVec2::X } else { IVec2::Y };
        (0..count).map(move |across| {
            let first = IVec2::new(cell.x, cell.y) * count + (IVec2::ONE - ahead) * across;
            let line = (0..2 * count).filter_map(|along| lattice.at(level, first + ahead * along));
            Vec::from_iter(line.filter(|&square| lattice.cover[square] > 0))
        })
    });
    let room =
        |line: &[Square]| line.iter().map(|&square| u32::from(lattice.cover[square])).sum::<u32>();
    lines.max_by_key(|line| (line.len(), room(line))).unwrap_or_default()
}

/// The connected components of a set of squares.
struct Islands {
    of_square: Vec<u32>,
    sizes: Vec<usize>,
}

/// How a square that is on no island is best reached from one.
#[derive(Clone, Copy)]
struct Approach {
    island: u32,
    cost: u32,
    from: Square,
}

impl Islands {
    fn of(squares: &[bool], lattice: &Lattice) -> Self {
        let (mut of_square, mut sizes) = (vec![NO_ISLAND; squares.len()], Vec::new());
        let mut pending = Vec::new();
        for first in 0..squares.len() {
            let (island, mut size) = (sizes.len() as u32, 0);
            pending.push(first);
            while let Some(square) = pending.pop() {
                if squares[square] && of_square[square] == NO_ISLAND {
                    of_square[square] = island;
                    size += 1;
                    pending.extend(lattice.neighbours(square));
                }
            }
            sizes.extend((size > 0).then_some(size));
        }
        Self { of_square, sizes }
    }

    /// Removes tiny islands. An engine would snap a body onto one, and then find no path.
    fn remove_tiny(&mut self, lattice: &Lattice) {
        let largest = self.sizes.iter().copied().max().unwrap_or(0);
        let min_size = largest.min((MIN_ISLAND * lattice.per_cell() as f32) as usize);
        for island in self.of_square.iter_mut().filter(|island| **island != NO_ISLAND) {
            if self.sizes[*island as usize] < min_size {
                *island = NO_ISLAND;
            }
        }
    }

    /// The squares of the cheapest bridges that join the islands: a minimum spanning forest.
    fn bridges(&self, lattice: &Lattice) -> Vec<Square> {
        let approaches = self.approaches(lattice);
        let reached = |square: Square| match self.of_square[square] {
            NO_ISLAND => approaches.get(&square).map(|approach| (approach.island, approach.cost)),
            island => Some((island, 0)),
        };
        let mut meetings = Vec::new();
        for (&square, here) in &approaches {
            for other in lattice.neighbours(square) {
                if let Some((island, cost)) = reached(other).filter(|found| found.0 != here.island)
                {
                    meetings.push((here.cost + cost, [here.island, island], [square, other]));
                }
            }
        }
        meetings.sort_unstable();
        let mut joined = UnionFind::new(self.sizes.len());
        meetings.retain(|&(_, [a, b], _)| joined.union(a, b));
        let way_back =
            |end| std::iter::successors(Some(end), |square| Some(approaches.get(square)?.from));
        meetings.into_iter().flat_map(|(.., ends)| ends).flat_map(way_back).collect()
    }

    /// Dijkstra's search from every island's edge at once, through the free squares on no island.
    fn approaches(&self, lattice: &Lattice) -> BTreeMap<Square, Approach> {
        let is_open =
            |&square: &Square| lattice.cover[square] > 0 && self.of_square[square] == NO_ISLAND;
        // A square with hardly any room costs twice as much as a whole one.
        let cost_of = |square: Square| 2 * u32::from(WHOLE) - u32::from(lattice.cover[square]);
        let (mut approaches, mut pending) = (BTreeMap::new(), BinaryHeap::new());
        for square in (0..self.of_square.len()).filter(is_open) {
            let shore = lattice.neighbours(square).find(|&next| self.of_square[next] != NO_ISLAND);
            let first_step = |from| Reverse((cost_of(square), square, from, self.of_square[from]));
            pending.extend(shore.map(first_step));
        }
        while let Some(Reverse((cost, square, from, island))) = pending.pop() {
            if approaches.contains_key(&square) {
                continue;
            }
            approaches.insert(square, Approach { island, cost, from });
            let onward = lattice.neighbours(square).filter(is_open);
            pending
                .extend(onward.map(|next| Reverse((cost + cost_of(next), next, square, island))));
        }
        approaches
    }
}
