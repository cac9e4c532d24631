//! Planarization: makes a flow's graph planar by adding a dummy vertex wherever two links cross.

use std::collections::{BTreeSet, VecDeque};

use petgraph::unionfind::UnionFind;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::blocks::{Endpoints, blocks};
use super::decomposition::Decomposition;
use super::faces::faces;
use crate::recipe::flow::Flow;

/// Each crossing takes two flights of stairs, and a level has a limited number of flights.
pub(super) const MAX_CROSSINGS: usize = 60;
/// How many planarizations are compared, while the best has at most `FEW_CROSSINGS`.
const TRIES: usize = 6;
const FEW_CROSSINGS: usize = 12;

/// A planar graph in which each link of a flow is a chain of vertices.
#[derive(Clone)]
pub(super) struct Planarized {
    /// The number of vertices. Rooms come first, then dummies: a bend in one link, or a crossing.
    pub vertices: usize,
    /// For each link, its vertices from one room to the other. Empty until the link is inserted.
    pub chains: Vec<Vec<usize>>,
    /// The links that had to cross others, in order of insertion, each with the links it crosses.
    pub crossers: Vec<(usize, Vec<usize>)>,
}

impl Planarized {
    /// Planarizes `flow` with as few crossings as it finds. Gives up past [`MAX_CROSSINGS`].
    pub fn of(flow: &Flow, rng: &mut ChaCha8Rng) -> Self {
        let (mut vertices, mut seen) = (flow.rooms.len(), BTreeSet::new());
        let chains = flow.links.iter().map(|link| {
            let [from, to] = link.ends;
            // A second link between two rooms gets a bend, so that the graph stays simple.
            let bend = (!seen.insert([from.min(to), from.max(to)])).then_some(vertices);
            vertices += usize::from(bend.is_some());
            [from].into_iter().chain(bend).chain([to]).collect()
        });
        let chains = chains.collect();
        let whole = Self { vertices, chains, crossers: Vec::new() };
        if whole.is_planar() {
            return whole;
        }
        let mut best = whole.planarized(flow, rng);
        for _ in 1..TRIES {
            if (2..=FEW_CROSSINGS).contains(&best.crossings()) {
                best = std::cmp::min_by_key(best, whole.planarized(flow, rng), Self::crossings);
            }
        }
        best
    }

    pub fn crossings(&self) -> usize {
        self.crossers.iter().map(|(_, crossed)| crossed.len()).sum()
    }

    /// The edges of all chains, and the link that each edge belongs to.
    fn edges(&self) -> (Vec<Endpoints>, Vec<usize>) {
        let chains = self.chains.iter().enumerate();
        chains
            .flat_map(|(link, chain)| chain.windows(2).map(move |pair| ([pair[0], pair[1]], link)))
            .unzip()
    }

    fn is_planar(&self) -> bool {
        let (edges, _) = self.edges();
        let ends = |block: &Vec<usize>| Vec::from_iter(block.iter().map(|&edge| edges[edge]));
        blocks(self.vertices, &edges)
            .iter()
            .all(|block| faces(self.vertices, &ends(block)).is_some())
    }

    /// Takes a spanning tree, grows it to a maximal planar subgraph, then inserts the other links.
    fn planarized(&self, flow: &Flow, rng: &mut ChaCha8Rng) -> Self {
        let mut links = Vec::from_iter(0..self.chains.len());
        links.shuffle(rng);
        links.sort_by_key(|&link| self.chains[link].len());
        let mut joined = UnionFind::new(self.vertices);
        let (mut kept, mut rest): (Vec<_>, Vec<_>) = links
            .into_iter()
            .partition(|&link| joined.union(flow.links[link].ends[0], flow.links[link].ends[1]));
        let mut left_out = Vec::new();
        while !rest.is_empty() && left_out.len() <= MAX_CROSSINGS {
            let counts = Vec::from_iter(1..=rest.len());
            let fit = counts.partition_point(|&count| {
                self.subgraph(&[&kept, &rest[..count]].concat()).is_planar()
            });
            kept.extend(rest.drain(..fit));
            if !rest.is_empty() {
                left_out.push(rest.remove(0));
            }
        }
        let mut planar = self.subgraph(&kept);
        for link in left_out {
            if planar.crossings() <= MAX_CROSSINGS {
                planar.insert_link(link, &self.chains[link], rng);
            }
        }
        planar
    }

    fn subgraph(&self, links: &[usize]) -> Self {
        let mut chains = vec![Vec::new(); self.chains.len()];
        links.iter().for_each(|&link| chains[link] = self.chains[link].clone());
        Self { chains, vertices: self.vertices, crossers: Vec::new() }
    }

    /// Inserts a link across as few edges as possible, in one embedding of the other links.
    fn insert_link(&mut self, link: usize, whole: &[usize], rng: &mut ChaCha8Rng) {
        let (edges, links) = self.edges();
        let order =
            Decomposition::of(&vec![0; self.vertices], &edges, rng).expect("the graph is planar");
        let (mut chain, mut crossed) = (vec![whole[0]], Vec::new());
        for edge in edges_to_cross(&order.rotation, &edges, [whole[0], whole[whole.len() - 1]]) {
            let other = &mut self.chains[links[edge]];
            let before = other.iter().position(|&vertex| vertex == edges[edge][0]).unwrap_or(0);
            other.insert(before + 1, self.vertices);
            chain.push(self.vertices);
            crossed.push(links[edge]);
            self.vertices += 1;
        }
        chain.extend(&whole[1..]);
        self.chains[link] = chain;
        self.crossers.extend((!crossed.is_empty()).then_some((link, crossed)));
    }
}

/// The fewest edges to cross between two vertices: a breadth-first search of the dual graph.
fn edges_to_cross(
    rotation: &[Vec<usize>],
    edges: &[Endpoints],
    [from, to]: Endpoints,
) -> Vec<usize> {
    // A dart (half-edge) is an edge and the vertex that it leaves. Each dart is on one face.
    let reversed =
        |(edge, tail): (usize, usize)| (edge, edges[edge][usize::from(edges[edge][0] == tail)]);
    let onward = |dart| {
        let (edge, head) = reversed(dart);
        let index = rotation[head].iter().position(|&other| other == edge).unwrap_or(0);
        (rotation[head][(index + 1) % rotation[head].len()], head)
    };
    let mut seen = BTreeSet::new();
    let mut pending =
        VecDeque::from_iter(rotation[from].iter().map(|&edge| ((edge, from), Vec::new())));
    while let Some((mut dart, way)) = pending.pop_front() {
        while seen.insert(dart) {
            if dart.1 == to {
                return way;
            }
            pending.push_back((reversed(dart), [&way[..], &[dart.0]].concat()));
            dart = onward(dart);
        }
    }
    unreachable!("every face can be reached from every other")
}
