//! Hierarchical A*: finds which tiles (free rectangles) a path goes through. A large map has too
//! many to search, so a route is first found among zones, and then among the tiles of those zones.
//!
//! In a maze the straight line is a poor estimate of distance. So each zone stores its distance
//! from a few landmarks (the ALT heuristic). The difference between two zones' distances is a much
//! better estimate, and closing a gate never makes it too large.

use std::collections::BTreeMap;

use glam::{IVec2, Vec2};

use super::free_space::FreeSpace;
use super::graph::{Graph, Portal};
use super::tiles::CELL;

/// The side, in cells, of the squares that zones lie within.
const SQUARE: i32 = 8;
const LANDMARKS: usize = 16;
/// Along a route of up to this many cells all tiles are searched, and so the path is the shortest.
const NEAR: f32 = 24.0;
/// The weights of the heuristic (weighted A*): among zones, and among the tiles of a longer route.
/// The path is then a few percent longer, and is found several times sooner.
const ZONE_WEIGHT: f32 = 1.1;
const TILE_WEIGHT: f32 = 2.0;

/// A point in a tile.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub tile: u32,
    pub point: IVec2,
}

/// A zone is the tiles of one square that are joined with no gate between them, or those of a gate.
pub(super) struct Zones {
    of_tile: Vec<u32>,
    /// One tile of each zone.
    tiles: Vec<u32>,
    graph: Graph,
    /// For each zone of the largest connected component, its distance from each landmark.
    distances: Vec<[f32; LANDMARKS]>,
}

impl Zones {
    pub fn new(space: &FreeSpace) -> Self {
        let kind = |tile| {
            let tile = space.tile(tile);
            (tile.cell.x / SQUARE, tile.cell.y / SQUARE, tile.gate)
        };
        let parts = space.graph.parts(|portal| kind(portal.from) == kind(portal.to));
        let tiles =
            Vec::from_iter((0..parts.len() as u32).filter(|&tile| parts[tile as usize] == tile));
        let of_tile =
            Vec::from_iter(parts.iter().map(|part| tiles.partition_point(|own| own < part) as u32));

        let mut borders = BTreeMap::<_, Vec<Portal>>::new();
        for portal in &space.graph.portals {
            let [from, to] = [portal.from, portal.to].map(|tile| of_tile[tile as usize]);
            if from != to {
                borders.entry((from, to, portal.toward)).or_default().push(Portal {
                    from,
                    to,
                    ..*portal
                });
            }
        }
        let graph =
            Graph::new(tiles.len(), borders.into_values().map(|all| all[all.len() / 2]).collect());
        let distances = landmark_distances(&graph, |zone| space.tile(tiles[zone]).rect.middle());
        Self { of_tile, tiles, graph, distances }
    }

    /// The portals from `start` to `goal`, through only those gates that it `may_enter`.
    pub fn corridor<'a>(
        &self,
        space: &'a FreeSpace,
        (start, goal): (Spot, Spot),
        may_enter: impl Fn(&Portal) -> bool,
    ) -> Option<Vec<&'a Portal>> {
        let (from, to) = (start.point.as_vec2(), goal.point.as_vec2());
        let [first, last] = [start, goal].map(|spot| self.of_tile[spot.tile as usize]);
        let route = self.graph.route((first, from), last, |portal| {
            let pairs =
                self.distances[portal.to as usize].iter().zip(&self.distances[last as usize]);
            let apart = pairs.map(|(here, there)| (here - there).abs()).fold(0.0, f32::max);
            may_enter(&Portal { to: self.tiles[portal.to as usize], ..*portal })
                .then(|| ZONE_WEIGHT * portal.middle().distance(to).max(apart))
        })?;

        // For each zone of the route: where it is left, and how far the goal is from there.
        let (mut exits, mut exit) = (vec![None; self.tiles.len()], (to, 0.0));
        for portal in route.iter().rev() {
            exits[portal.to as usize] = Some(exit);
            exit = (portal.middle(), exit.1 + exit.0.distance(portal.middle()));
        }
        exits[first as usize] = Some(exit);
        let is_near = exit.1 + exit.0.distance(from) < NEAR * CELL as f32;
        space.graph.route((start.tile, from), goal.tile, |portal| {
            let along_route = || {
                let (exit, beyond) = exits[self.of_tile[portal.to as usize] as usize]?;
                Some(TILE_WEIGHT * (portal.middle().distance(exit) + beyond))
            };
            let to_go = if is_near { Some(portal.middle().distance(to)) } else { along_route() };
            to_go.filter(|_| may_enter(portal))
        })
    }
}

/// Each zone's distances from the landmarks, which are chosen to be as far apart as possible.
fn landmark_distances(graph: &Graph, middle_of: impl Fn(usize) -> Vec2) -> Vec<[f32; LANDMARKS]> {
    let (count, islands) = (graph.len(), graph.parts(|_| true));
    let (mut distances, mut sizes) = (vec![[0.0; LANDMARKS]; count], vec![0; count]);
    for &island in &islands {
        sizes[island as usize] += 1;
    }
    let mut next = (0..count).max_by_key(|&zone| sizes[islands[zone] as usize]);
    for nth in 0..LANDMARKS {
        let Some(landmark) = next else { break };
        let note = |zone: u32, distance| {
            distances[zone as usize][nth] = distance;
            false
        };
        graph.explore((landmark as u32, middle_of(landmark)), |_| Some(0.0), note);
        next = (0..count).max_by_key(|&zone| {
            distances[zone][..=nth].iter().map(|distance| *distance as u32).min()
        });
    }
    distances
}
