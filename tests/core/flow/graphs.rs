//! Graphs to lay out, as the text of recipes.

use std::collections::BTreeSet;

use petgraph::unionfind::UnionFind;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

pub type Edges = Vec<[usize; 2]>;

/// `room` and `link` give more keys for the room and the link of each number.
pub fn recipe_with(
    edges: &[[usize; 2]],
    mut room: impl FnMut(usize) -> String,
    mut link: impl FnMut(usize) -> String,
) -> String {
    let rooms = 0..=edges.iter().flatten().copied().max().unwrap_or(0);
    let rooms = rooms.map(|nth| format!("[[room]]\nname = 'r{nth}'\n{}\n", room(nth)));
    let links = edges.iter().enumerate();
    rooms
        .chain(links.map(|(index, [a, b])| {
            format!("[[link]]\nfrom = 'r{a}'\nto = 'r{b}'\n{}\n", link(index))
        }))
        .collect()
}

pub fn recipe(edges: &[[usize; 2]]) -> String {
    recipe_with(edges, |_| String::new(), |_| String::new())
}

/// A random triangulation, thinned to a spanning tree and this `percent` of its other edges.
pub fn planar(rooms: usize, percent: u32, rng: &mut impl Rng) -> Edges {
    let mut faces = vec![[0, 1, 2], [0, 2, 1]];
    for new in 3..rooms {
        let [a, b, c] = faces.swap_remove(rng.random_range(0..faces.len()));
        faces.extend([[a, b, new], [b, c, new], [c, a, new]]);
    }
    let has = |face: &[usize; 3], a, b| {
        (0..3).any(|corner| [face[corner], face[(corner + 1) % 3]] == [a, b])
    };
    for _ in 0..3 * rooms {
        let one = rng.random_range(0..faces.len());
        faces[one].rotate_left(rng.random_range(0..3));
        let [a, b, c] = faces[one];
        let other = faces.iter().position(|face| has(face, b, a)).unwrap();
        let d = faces[other].into_iter().find(|vertex| ![a, b].contains(vertex)).unwrap();
        if c != d && !faces.iter().any(|face| has(face, c, d)) {
            (faces[one], faces[other]) = ([c, a, d], [d, b, c]);
        }
    }
    let sides = faces.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    let mut edges = Vec::from_iter(BTreeSet::from_iter(sides.filter(|[a, b]| a < b)));
    edges.shuffle(rng);
    let mut joined = UnionFind::new(rooms);
    edges.retain(|&[a, b]| joined.union(a, b) || rng.random_ratio(percent, 100));
    edges
}

pub fn grid(side: usize) -> Edges {
    let across = (0..side * side).filter(|node| node % side > 0).map(|node| [node - 1, node]);
    across.chain((side..side * side).map(|node| [node - side, node])).collect()
}

pub fn star(leaves: usize) -> Edges {
    (1..=leaves).map(|leaf| [0, leaf]).collect()
}

pub fn ring(rooms: usize) -> Edges {
    (0..rooms).map(|node| [node, (node + 1) % rooms]).collect()
}

pub fn wheel(spokes: usize) -> Edges {
    ring(spokes).into_iter().chain((0..spokes).map(|node| [node, spokes])).collect()
}

/// Every pair is linked.
pub fn complete(rooms: usize) -> Edges {
    (0..rooms).flat_map(|a| (0..a).map(move |b| [b, a])).collect()
}

/// Each of the `few` is linked to each of the `many`.
pub fn bipartite(few: usize, many: usize) -> Edges {
    (0..few).flat_map(|a| (0..many).map(move |b| [a, few + b])).collect()
}
