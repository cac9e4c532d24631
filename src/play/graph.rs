//! A graph of places joined by portals (shared edges), with A* search. A place is a rectangle of
//! free floor, or a group of those.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{IVec2, Vec2};
use petgraph::unionfind::UnionFind;

use crate::layout::Facing;

/// The entry number of the start place, which is not entered by any portal.
const FIRST: u32 = u32::MAX;

/// A directed edge from one place to the next. The opposite direction has its own portal.
#[derive(Clone, Copy, Debug)]
pub(super) struct Portal {
    pub from: u32,
    pub to: u32,
    pub toward: Facing,
    /// Its ends, as seen when going through it.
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
    /// Sorted by the place that they lead out of.
    pub portals: Vec<Portal>,
    /// For each place, the index of its first portal; and then the total count.
    firsts: Vec<u32>,
}

impl Graph {
    pub fn new(places: usize, portals: Vec<Portal>) -> Self {
        let mut firsts = vec![0; places + 1];
        for portal in &portals {
            firsts[portal.from as usize + 1] += 1;
        }
        for place in 0..places {
            firsts[place + 1] += firsts[place];
        }
        Self { portals, firsts }
    }

    pub fn len(&self) -> usize {
        self.firsts.len() - 1
    }

    pub fn ways_out(&self, place: u32) -> &[Portal] {
        &self.portals
            [self.firsts[place as usize] as usize..self.firsts[place as usize + 1] as usize]
    }

    /// Connected components, over only the portals that pass `connects`. Returns a label for each
    /// place, which is one place of its component.
    pub fn parts(&self, connects: impl Fn(&Portal) -> bool) -> Vec<u32> {
        let mut parts = UnionFind::new(self.len());
        for portal in self.portals.iter().filter(|portal| connects(portal)) {
            parts.union(portal.from, portal.to);
        }
        parts.into_labeling()
    }

    /// A*: the portals from a point of one place to the place `goal`. `to_go` estimates the
    /// distance left from a portal, or is `None` if the portal may not be used.
    pub fn route(
        &self,
        start: (u32, Vec2),
        goal: u32,
        to_go: impl Fn(&Portal) -> Option<f32>,
    ) -> Option<Vec<&Portal>> {
        let entries = self.explore(start, to_go, |place, _| place == goal);
        let entry = |place: u32| self.portals.get(entries[place as usize].checked_sub(1)? as usize);
        let mut route =
            Vec::from_iter(std::iter::successors(entry(goal), |portal| entry(portal.from)));
        route.reverse();
        (entries[goal as usize] != 0).then_some(route)
    }

    /// Searches from `start` until `is_done`, which is given each place reached and its distance,
    /// returns true. Returns for each place the portal by which it was reached, counted from 1.
    pub fn explore(
        &self,
        start: (u32, Vec2),
        to_go: impl Fn(&Portal) -> Option<f32>,
        mut is_done: impl FnMut(u32, f32) -> bool,
    ) -> Vec<u32> {
        let mut entries = vec![0; self.len()];
        // Lengths are never negative, so their bits sort in the same order as they do.
        let mut open = BinaryHeap::from([(Reverse(0), FIRST, 0.0_f32.to_bits())]);
        while let Some((_, entry, so_far)) = open.pop() {
            let portal = self.portals.get(entry as usize - 1);
            let (place, at) = portal.map_or(start, |portal| (portal.to, portal.middle()));
            if entries[place as usize] != 0 {
                continue;
            }
            entries[place as usize] = entry;
            let so_far = f32::from_bits(so_far);
            if is_done(place, so_far) {
                break;
            }
            for (entry, portal) in (self.firsts[place as usize] + 1..).zip(self.ways_out(place)) {
                if entries[portal.to as usize] == 0
                    && let Some(to_go) = to_go(portal)
                {
                    let so_far = so_far + at.distance(portal.middle());
                    open.push((Reverse((so_far + to_go).to_bits()), entry, so_far.to_bits()));
                }
            }
        }
        entries
    }
}
