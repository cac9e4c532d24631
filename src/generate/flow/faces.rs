//! Finds a planar embedding of one biconnected block, by the algorithm of Demoucron, Malgrange and
//! Pertuiset. The edges not yet embedded form fragments. At each step, a path from the fragment
//! with the fewest admissible faces splits one of those faces in two.

use std::collections::VecDeque;

use super::blocks::{Endpoints, neighbours};

/// The vertices round a face, in order. Adjacent faces traverse their shared edge in opposite ways.
pub(super) type Face = Vec<usize>;

/// The faces of the block with these `edges`, or `None` if it is not planar. One edge has one face.
pub(super) fn faces(count: usize, edges: &[Endpoints]) -> Option<Vec<Face>> {
    let [a, b] = edges[0];
    let mut embedding = Embedding {
        edges,
        neighbours: neighbours(count, edges),
        faces: vec![vec![a, b]],
        faces_at: vec![Vec::new(); count],
        is_embedded: vec![false; edges.len()],
    };
    (embedding.faces_at[a], embedding.faces_at[b], embedding.is_embedded[0]) =
        (vec![0], vec![0], true);
    while let Some(fragment) =
        embedding.fragments().into_iter().min_by_key(|fragment| fragment.faces.len())
    {
        // Always splitting the largest face leaves the others small, which keeps loops short.
        let face =
            fragment.faces.iter().copied().max_by_key(|&face| embedding.faces[face].len())?;
        embedding.split(face, &embedding.path_from(fragment.first));
    }
    Some(embedding.faces)
}

struct Embedding<'a> {
    edges: &'a [Endpoints],
    neighbours: Vec<Vec<(usize, usize)>>,
    faces: Vec<Face>,
    /// For each vertex, the faces that it is on. Empty until the vertex is embedded.
    faces_at: Vec<Vec<usize>>,
    is_embedded: Vec<bool>,
}

/// A connected set of edges that are not yet embedded, attached to vertices that are.
struct Fragment {
    /// One of its edges that has an embedded end.
    first: usize,
    /// The admissible faces: those that contain all its attachment vertices.
    faces: Vec<usize>,
}

impl Embedding<'_> {
    fn has(&self, vertex: usize) -> bool {
        !self.faces_at[vertex].is_empty()
    }

    fn fragments(&self) -> Vec<Fragment> {
        let (mut fragments, mut is_taken) = (Vec::new(), self.is_embedded.clone());
        for (first, ends) in self.edges.iter().enumerate() {
            let Some(&anchor) = ends.iter().find(|&&end| !is_taken[first] && self.has(end)) else {
                continue;
            };
            let (mut faces, mut pending) = (self.faces_at[anchor].clone(), ends.to_vec());
            is_taken[first] = true;
            while let Some(vertex) = pending.pop() {
                if self.has(vertex) {
                    faces.retain(|face| self.faces_at[vertex].contains(face));
                    continue;
                }
                for &(next, edge) in &self.neighbours[vertex] {
                    pending.extend((!std::mem::replace(&mut is_taken[edge], true)).then_some(next));
                }
            }
            // A fragment with no choice of face goes next, so the others need not be found.
            if faces.len() < 2 {
                return vec![Fragment { first, faces }];
            }
            fragments.push(Fragment { first, faces });
        }
        fragments
    }

    /// A shortest path that leaves the embedding by the edge `first`, and rejoins it elsewhere.
    fn path_from(&self, first: usize) -> Vec<usize> {
        let [a, b] = self.edges[first];
        let (anchor, second) = if self.has(a) { (a, b) } else { (b, a) };
        let mut before = vec![None; self.faces_at.len()];
        before[second] = Some(anchor);
        let mut pending = VecDeque::from([second]);
        while let Some(vertex) = pending.pop_front() {
            if self.has(vertex) {
                return std::iter::successors(Some(vertex), |&vertex| before[vertex]).collect();
            }
            for &(next, _) in self.neighbours[vertex].iter().filter(|(next, _)| *next != anchor) {
                if before[next].is_none() {
                    before[next] = Some(vertex);
                    pending.push_back(next);
                }
            }
        }
        unreachable!("no fragment of a block hangs from one vertex")
    }

    /// Splits `face` in two along `path`, whose ends are both on that face.
    fn split(&mut self, face: usize, path: &[usize]) {
        let (mut ring, inner) = (std::mem::take(&mut self.faces[face]), &path[1..path.len() - 1]);
        ring.iter().for_each(|&vertex| self.faces_at[vertex].retain(|&other| other != face));
        let index_in =
            |ring: &[usize], vertex| ring.iter().position(|&other| other == vertex).unwrap_or(0);
        let first = index_in(&ring, path[0]);
        ring.rotate_left(first);
        let last = index_in(&ring, path[path.len() - 1]);
        self.faces[face] = ring[..=last].iter().chain(inner.iter().rev()).copied().collect();
        self.faces.push(ring[last..].iter().chain(&ring[..1]).chain(inner).copied().collect());
        for face in [face, self.faces.len() - 1] {
            self.faces[face].iter().for_each(|&vertex| self.faces_at[vertex].push(face));
        }
        for pair in path.windows(2) {
            let edge = self.neighbours[pair[0]].iter().find(|(next, _)| *next == pair[1]);
            if let Some(&(_, edge)) = edge {
                self.is_embedded[edge] = true;
            }
        }
    }
}
