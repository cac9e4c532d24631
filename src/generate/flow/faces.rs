//! Draws one block in the plane, or finds that it cannot be, by the method of Demoucron, Malgrange
//! and Pertuiset: what is not drawn yet falls into fragments, and a path of the fragment with the
//! fewest faces to choose from cuts one of those in two.

use std::collections::VecDeque;

use super::blocks::{Edge, neighbours};

/// The vertices round a face, in order. Two faces go along the edge between them opposite ways.
pub(super) type Face = Vec<usize>;

/// The faces of the block that has these `edges`, unless it is not planar. A single edge has one.
pub(super) fn faces(count: usize, edges: &[Edge]) -> Option<Vec<Face>> {
    let [a, b] = edges[0];
    let mut drawing = Drawing {
        edges,
        neighbours: neighbours(count, edges),
        faces: vec![vec![a, b]],
        faces_at: vec![Vec::new(); count],
        is_drawn: vec![false; edges.len()],
    };
    (drawing.faces_at[a], drawing.faces_at[b], drawing.is_drawn[0]) = (vec![0], vec![0], true);
    while let Some(fragment) = drawing.fragments().into_iter().min_by_key(|it| it.faces.len()) {
        // Keeping to one large face leaves the others small, and so the loops tight.
        let face = fragment.faces.iter().copied().max_by_key(|&it| drawing.faces[it].len())?;
        drawing.cut(face, &drawing.path_from(fragment.first));
    }
    Some(drawing.faces)
}

struct Drawing<'a> {
    edges: &'a [Edge],
    neighbours: Vec<Vec<(usize, usize)>>,
    faces: Vec<Face>,
    /// For each vertex, the faces that it is on. One that is not drawn has none.
    faces_at: Vec<Vec<usize>>,
    is_drawn: Vec<bool>,
}

/// A connected part of what is not drawn, which hangs between vertices that are.
struct Fragment {
    /// One of its edges that has a drawn end.
    first: usize,
    /// The faces on which all those vertices are.
    faces: Vec<usize>,
}

impl Drawing<'_> {
    fn has(&self, vertex: usize) -> bool {
        !self.faces_at[vertex].is_empty()
    }

    fn fragments(&self) -> Vec<Fragment> {
        let (mut fragments, mut is_taken) = (Vec::new(), self.is_drawn.clone());
        for (first, ends) in self.edges.iter().enumerate() {
            let Some(&foot) = ends.iter().find(|&&end| !is_taken[first] && self.has(end)) else {
                continue;
            };
            let (mut faces, mut pending) = (self.faces_at[foot].clone(), ends.to_vec());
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
            // One with no choice is as urgent as any.
            if faces.len() < 2 {
                return vec![Fragment { first, faces }];
            }
            fragments.push(Fragment { first, faces });
        }
        fragments
    }

    /// A shortest path that leaves the drawing by the edge `first`, and meets it again elsewhere.
    fn path_from(&self, first: usize) -> Vec<usize> {
        let [a, b] = self.edges[first];
        let (foot, second) = if self.has(a) { (a, b) } else { (b, a) };
        let mut before = vec![None; self.faces_at.len()];
        before[second] = Some(foot);
        let mut pending = VecDeque::from([second]);
        while let Some(vertex) = pending.pop_front() {
            if self.has(vertex) {
                return std::iter::successors(Some(vertex), |&it| before[it]).collect();
            }
            for &(next, _) in self.neighbours[vertex].iter().filter(|(next, _)| *next != foot) {
                if before[next].is_none() {
                    before[next] = Some(vertex);
                    pending.push_back(next);
                }
            }
        }
        unreachable!("no fragment of a block hangs from one vertex")
    }

    /// Draws `path` across a face on which both its ends are.
    fn cut(&mut self, face: usize, path: &[usize]) {
        let (mut ring, inner) = (std::mem::take(&mut self.faces[face]), &path[1..path.len() - 1]);
        ring.iter().for_each(|&vertex| self.faces_at[vertex].retain(|&it| it != face));
        let place = |ring: &[usize], vertex| ring.iter().position(|&it| it == vertex).unwrap_or(0);
        let first = place(&ring, path[0]);
        ring.rotate_left(first);
        let last = place(&ring, path[path.len() - 1]);
        self.faces[face] = ring[..=last].iter().chain(inner.iter().rev()).copied().collect();
        self.faces.push(ring[last..].iter().chain(&ring[..1]).chain(inner).copied().collect());
        for face in [face, self.faces.len() - 1] {
            self.faces[face].iter().for_each(|&vertex| self.faces_at[vertex].push(face));
        }
        for pair in path.windows(2) {
            let edge = self.neighbours[pair[0]].iter().find(|(next, _)| *next == pair[1]);
            edge.into_iter().for_each(|&(_, edge)| self.is_drawn[edge] = true);
        }
    }
}
