//! Makes any flow planar, by giving a vertex to each place where two of its links must cross.

use std::collections::{BTreeSet, VecDeque};

use petgraph::unionfind::UnionFind;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::blocks::{Edge, blocks};
use super::faces::faces;
use super::order::Order;
use crate::recipe::flow::Flow;

/// Each takes two flights of stairs, and a level has only so many.
pub(super) const MOST_CROSSINGS: usize = 60;
/// How many ways to uncross a flow are tried, if each has only a few crossings.
const TRIES: usize = 6;
const FEW: usize = 12;

/// The links of a flow as strings of vertices, no two of which cross between their vertices.
#[derive(Clone)]
pub(super) struct Strings {
    /// The rooms come first. Each of the others is a bend in one link, or a crossing of two.
    pub vertices: usize,
    /// For each link, from one of its rooms to the other. It is empty while the link is left out.
    pub strings: Vec<Vec<usize>>,
    /// The links that had to cross others, in order, each with those others.
    pub crossers: Vec<(usize, Vec<usize>)>,
}

impl Strings {
    /// With as few crossings as are found. It gives up once past [`MOST_CROSSINGS`].
    pub fn of(flow: &Flow, rng: &mut ChaCha8Rng) -> Self {
        let (mut vertices, mut seen) = (flow.rooms.len(), BTreeSet::new());
        let strings = flow.links.iter().map(|link| {
            let [from, to] = link.ends;
            // A second link between two rooms goes by a bend, to be told from the first.
            let bend = (!seen.insert([from.min(to), from.max(to)])).then_some(vertices);
            vertices += usize::from(bend.is_some());
            [from].into_iter().chain(bend).chain([to]).collect()
        });
        let strings = strings.collect();
        let whole = Self { vertices, strings, crossers: Vec::new() };
        if whole.is_planar() {
            return whole;
        }
        let mut best = whole.uncrossed(flow, rng);
        for _ in 1..TRIES {
            if (2..=FEW).contains(&best.crossings()) {
                best = std::cmp::min_by_key(best, whole.uncrossed(flow, rng), Self::crossings);
            }
        }
        best
    }

    pub fn crossings(&self) -> usize {
        self.crossers.iter().map(|(_, crossed)| crossed.len()).sum()
    }

    /// Each edge, with its link.
    fn edges(&self) -> (Vec<Edge>, Vec<usize>) {
        let strings = self.strings.iter().enumerate();
        strings
            .flat_map(|(link, string)| string.windows(2).map(move |it| ([it[0], it[1]], link)))
            .unzip()
    }

    fn is_planar(&self) -> bool {
        let (edges, _) = self.edges();
        blocks(self.vertices, &edges).into_iter().all(|block| {
            faces(self.vertices, &Vec::from_iter(block.into_iter().map(|it| edges[it]))).is_some()
        })
    }

    /// Puts in the links of a spanning tree, then as many others as stay planar, then the rest.
    fn uncrossed(&self, flow: &Flow, rng: &mut ChaCha8Rng) -> Self {
        let mut links = Vec::from_iter(0..self.strings.len());
        links.shuffle(rng);
        links.sort_by_key(|&link| self.strings[link].len());
        let mut joined = UnionFind::new(self.vertices);
        let (mut kept, mut rest): (Vec<_>, Vec<_>) = links
            .into_iter()
            .partition(|&it| joined.union(flow.links[it].ends[0], flow.links[it].ends[1]));
        let mut left_out = Vec::new();
        while !rest.is_empty() && left_out.len() <= MOST_CROSSINGS {
            let counts = Vec::from_iter(1..=rest.len());
            let fit = counts
                .partition_point(|&count| self.only(&[&kept, &rest[..count]].concat()).is_planar());
            kept.extend(rest.drain(..fit));
            left_out.extend((!rest.is_empty()).then(|| rest.remove(0)));
        }
        let mut strings = self.only(&kept);
        for link in left_out {
            if strings.crossings() <= MOST_CROSSINGS {
                strings.thread(link, &self.strings[link], rng);
            }
        }
        strings
    }

    fn only(&self, links: &[usize]) -> Self {
        let mut strings = vec![Vec::new(); self.strings.len()];
        links.iter().for_each(|&link| strings[link] = self.strings[link].clone());
        Self { strings, vertices: self.vertices, crossers: Vec::new() }
    }

    /// Adds a link, across as few edges as one drawing of the rest allows.
    fn thread(&mut self, link: usize, whole: &[usize], rng: &mut ChaCha8Rng) {
        let (edges, links) = self.edges();
        let order = Order::of(&vec![0; self.vertices], &edges, rng).expect("no two strings cross");
        let (mut string, mut crossed) = (vec![whole[0]], Vec::new());
        for edge in way_across(&order.rotation, &edges, [whole[0], whole[whole.len() - 1]]) {
            let other = &mut self.strings[links[edge]];
            let before = other.iter().position(|&vertex| vertex == edges[edge][0]).unwrap_or(0);
            other.insert(before + 1, self.vertices);
            string.push(self.vertices);
            crossed.push(links[edge]);
            self.vertices += 1;
        }
        string.extend(&whole[1..]);
        self.strings[link] = string;
        self.crossers.extend((!crossed.is_empty()).then_some((link, crossed)));
    }
}

/// The fewest edges that must be crossed from one vertex to another, from face to face.
fn way_across(rotation: &[Vec<usize>], edges: &[Edge], [from, to]: Edge) -> Vec<usize> {
    // A dart is an edge and the vertex that it leaves. Each is on one face.
    let reversed =
        |(edge, tail): (usize, usize)| (edge, edges[edge][usize::from(edges[edge][0] == tail)]);
    let onward = |dart| {
        let (edge, head) = reversed(dart);
        let place = rotation[head].iter().position(|&it| it == edge).unwrap_or(0);
        (rotation[head][(place + 1) % rotation[head].len()], head)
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
