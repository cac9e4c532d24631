//! Places that are joined by portals, and A* among them. A place is a tile, or a zone of tiles.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{IVec2, Vec2};
use petgraph::unionfind::UnionFind;

use crate::layout::Facing;

/// Stands for the portal by which the first place is entered.
const FIRST: u32 = u32::MAX;

/// A way from one place to the next. The way back is another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Portal {
    pub from: u32,
    pub to: u32,
    pub toward: Facing,
    /// Its ends, to one who goes through it.
    pub left: IVec2,
    pub right: IVec2,
    /// Whether it leads into the tiles of a gate.
    pub enters_gate: bool,
}

impl Portal {
    pub fn middle(&self) -> Vec2 {
        (self.left + self.right).as_vec2() / 2.0
    }
}

#[derive(Default)]
pub(super) struct Graph {
    /// In the order of the places that they lead out of.
    pub portals: Vec<Portal>,
    /// For each place, where its portals begin; and then where the last end.
    firsts: Vec<u32>,
}

impl Graph {
    pub fn new(places: usize, portals: Vec<Portal>) -> Self {
        let mut firsts = vec![0; places + 1];
        portals.iter().for_each(|portal| firsts[portal.from as usize + 1] += 1);
        (0..places).for_each(|place| firsts[place + 1] += firsts[place]);
        Self { portals, firsts }
    }

    pub fn len(&self) -> usize {
        self.firsts.len() - 1
    }

    pub fn ways_out(&self, place: u32) -> &[Portal] {
        &self.portals
            [self.firsts[place as usize] as usize..self.firsts[place as usize + 1] as usize]
    }

    /// For each place, one place of the part that it is in, if only some portals are `joints`.
    pub fn parts(&self, joints: impl Fn(&Portal) -> bool) -> Vec<u32> {
        let mut parts = UnionFind::new(self.len());
        self.portals.iter().filter(|it| joints(it)).for_each(|it| _ = parts.union(it.from, it.to));
        parts.into_labeling()
    }

    /// The portals from a point of one place to another place. `to_go` guesses how far that is from
    /// a portal, unless the portal is not to be used.
    pub fn route(
        &self,
        start: (u32, Vec2),
        goal: u32,
        to_go: impl Fn(&Portal) -> Option<f32>,
    ) -> Option<Vec<&Portal>> {
        let entries = self.explore(start, to_go, |place, _| place == goal);
        let entry = |place: u32| self.portals.get(entries[place as usize].checked_sub(1)? as usize);
        let mut route = Vec::from_iter(std::iter::successors(entry(goal), |it| entry(it.from)));
        route.reverse();
        (entries[goal as usize] != 0).then_some(route)
    }

    /// Tells `is_done` of each place that it reaches, and how far that was. Returns for each place
    /// the portal by which it came, counted from 1.
    pub fn explore(
        &self,
        start: (u32, Vec2),
        to_go: impl Fn(&Portal) -> Option<f32>,
        mut is_done: impl FnMut(u32, f32) -> bool,
    ) -> Vec<u32> {
        let mut entries = vec![0; self.len()];
        // Lengths are never negative, so their bits are in the same order as they are.
        let mut open = BinaryHeap::from([(Reverse(0), FIRST, 0.0_f32.to_bits())]);
        while let Some((_, entry, gone)) = open.pop() {
            let portal = self.portals.get(entry as usize - 1);
            let (place, at) = portal.map_or(start, |portal| (portal.to, portal.middle()));
            if entries[place as usize] != 0 {
                continue;
            }
            entries[place as usize] = entry;
            let gone = f32::from_bits(gone);
            if is_done(place, gone) {
                break;
            }
            for (entry, portal) in (self.firsts[place as usize] + 1..).zip(self.ways_out(place)) {
                if entries[portal.to as usize] == 0
                    && let Some(to_go) = to_go(portal)
                {
                    let gone = gone + at.distance(portal.middle());
                    open.push((Reverse((gone + to_go).to_bits()), entry, gone.to_bits()));
                }
            }
        }
        entries
    }
}
