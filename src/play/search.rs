//! Which tiles a path goes through: A*, guided by the distances from a few far landmarks.
//!
//! In a maze the straight line says little of how far a goal is. The difference between two tiles'
//! distances from a landmark says much more, and closing a gate never makes it too large.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec2;

use super::mesh::{Mesh, Portal};
use super::tiles::CELL;

const LANDMARKS: usize = 8;
/// What is left to go counts for this much more than what is done. A path may be that much longer
/// than the shortest, and is found many times sooner.
const HASTE: f32 = 1.1;
/// Stands for the portal by which the first tile is entered. No other number is 0.
const FIRST: u32 = u32::MAX;

/// A point in a tile.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub tile: u32,
    pub point: glam::IVec2,
}

/// For each tile of the largest island, how far it is from each landmark.
pub(super) struct Landmarks(Vec<[f32; LANDMARKS]>);

impl Landmarks {
    /// Each is as far as can be from those before it.
    pub fn new(mesh: &Mesh) -> Self {
        let count = mesh.tiles.len();
        let (mut distances, mut sizes) = (vec![[0.0; LANDMARKS]; count], vec![0; count]);
        mesh.islands.iter().for_each(|&island| sizes[island as usize] += 1);
        let mut next = (0..count).rev().max_by_key(|&tile| sizes[mesh.islands[tile] as usize]);
        for nth in 0..LANDMARKS {
            let Some(tile) = next else { break };
            let start = Spot { tile: tile as u32, point: mesh.tiles[tile].rect.min };
            let note = |tile: u32, distance| {
                distances[tile as usize][nth] = distance;
                false
            };
            explore(mesh, start, |_| true, |_| 0.0, note);
            let nearest = |tile: &usize| distances[*tile][..=nth].iter().map(|it| *it as u32).min();
            next = (0..count).max_by_key(nearest);
        }
        Self(distances)
    }

    /// The portals from `start` to `goal`, through only those gates that it `may_enter`.
    pub fn corridor<'a>(
        &self,
        mesh: &'a Mesh,
        (start, goal): (Spot, Spot),
        may_enter: impl Fn(&Portal) -> bool,
    ) -> Option<Vec<&'a Portal>> {
        let of_goal = self.0[goal.tile as usize];
        let to_go = |portal: &Portal| {
            let pairs = self.0[portal.to as usize].into_iter().zip(of_goal);
            let apart = pairs.map(|(here, there)| (here - there).abs()).fold(0.0, f32::max);
            // A tile has one distance, although its portals are up to a cell apart.
            HASTE * portal.middle().distance(goal.point.as_vec2()).max(apart - CELL as f32)
        };
        let entries = explore(mesh, start, may_enter, to_go, |tile, _| tile == goal.tile);
        let entry = |tile: u32| mesh.portals.get(entries[tile as usize].checked_sub(1)? as usize);
        let mut corridor =
            Vec::from_iter(std::iter::successors(entry(goal.tile), |it| entry(it.from)));
        corridor.reverse();
        (entries[goal.tile as usize] != 0).then_some(corridor)
    }
}

/// Tells `is_done` of each tile that it reaches, and how far that was. Returns for each tile the
/// portal by which it came, counted from 1.
fn explore(
    mesh: &Mesh,
    start: Spot,
    may_enter: impl Fn(&Portal) -> bool,
    to_go: impl Fn(&Portal) -> f32,
    mut is_done: impl FnMut(u32, f32) -> bool,
) -> Vec<u32> {
    let mut entries = vec![0; mesh.tiles.len()];
    // Lengths are never negative, so their bits are in the same order as they are.
    let mut open = BinaryHeap::from([(Reverse(0), FIRST, 0.0_f32.to_bits())]);
    while let Some((_, entry, gone)) = open.pop() {
        let (tile, at): (u32, Vec2) = match mesh.portals.get(entry as usize - 1) {
            Some(portal) => (portal.to, portal.middle()),
            None => (start.tile, start.point.as_vec2()),
        };
        if entries[tile as usize] != 0 {
            continue;
        }
        entries[tile as usize] = entry;
        let gone = f32::from_bits(gone);
        if is_done(tile, gone) {
            break;
        }
        for index in mesh.ways_out(tile) {
            let portal = &mesh.portals[index];
            if entries[portal.to as usize] == 0 && (!portal.enters_gate || may_enter(portal)) {
                let gone = gone + at.distance(portal.middle());
                let whole = gone + to_go(portal);
                open.push((Reverse(whole.to_bits()), index as u32 + 1, gone.to_bits()));
            }
        }
    }
    entries
}
