//! An ear decomposition of a planar graph, ordered from the inside out: whatever is still to be
//! drawn lies outside what has been drawn. A loop encloses nothing, or only finished parts.

use std::collections::BTreeMap;

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::blocks::{Endpoints, blocks};
use super::faces::{Face, faces};

pub(super) struct Decomposition {
    /// The vertex that is placed before any ear.
    pub first: usize,
    pub ears: Vec<Ear>,
    /// The rotation system: for each vertex, its edges in cyclic order.
    pub rotation: Vec<Vec<usize>>,
}

/// A path of new vertices, and the edges that then close loops.
#[derive(Default)]
pub(super) struct Ear {
    /// Pairs of an edge and the new vertex that it leads to.
    pub path: Vec<(usize, usize)>,
    pub joins: Vec<usize>,
}

struct Block {
    faces: Vec<Face>,
    vertices: Vec<usize>,
    /// The cut vertex that attaches it to its parent block.
    entry: usize,
    /// The number of vertices in it and its descendants, and whether any of them is on a loop.
    size: usize,
    leads_to_a_loop: bool,
}

impl Decomposition {
    /// Decomposes a connected graph whose vertices are on these `levels`, upper levels first where
    /// possible. Returns `None` if the graph is not planar.
    pub fn of(levels: &[usize], edges: &[Endpoints], rng: &mut ChaCha8Rng) -> Option<Self> {
        let mut all = Vec::new();
        for mut own in blocks(levels.len(), edges) {
            own.shuffle(rng);
            let mut faces =
                faces(levels.len(), &Vec::from_iter(own.iter().map(|&edge| edges[edge])))?;
            faces.shuffle(rng);
            let mut vertices = faces.concat();
            vertices.sort_unstable();
            vertices.dedup();
            let (size, leads_to_a_loop) = (vertices.len() - 1, own.len() > 1);
            all.push(Block { faces, vertices, entry: 0, size, leads_to_a_loop });
        }
        all.shuffle(rng);
        let darts =
            edges.iter().enumerate().flat_map(|(edge, &[a, b])| [([a, b], edge), ([b, a], edge)]);
        let mut planner = Planner {
            levels,
            edges: darts.collect(),
            blocks: all,
            children: vec![Vec::new(); levels.len()],
            fans: vec![Vec::new(); levels.len()],
            ears: Vec::new(),
        };
        let first = planner.grow_all();
        let Planner { ears, mut fans, .. } = planner;
        fans.iter_mut().filter_map(|fans| fans.get_mut(1..)).for_each(|fans| fans.shuffle(rng));
        Some(Self { first, ears, rotation: fans.into_iter().map(|fans| fans.concat()).collect() })
    }
}

struct Planner<'a> {
    levels: &'a [usize],
    edges: BTreeMap<Endpoints, usize>,
    blocks: Vec<Block>,
    /// For each vertex, the child blocks attached to it.
    children: Vec<Vec<usize>>,
    /// For each vertex, its edges in each block. Later blocks all lie in one corner of the first.
    fans: Vec<Vec<Vec<usize>>>,
    ears: Vec<Ear>,
}

impl Planner<'_> {
    /// Begins with the top level's largest block, and returns the first vertex.
    fn grow_all(&mut self) -> usize {
        let mut blocks_at = vec![Vec::new(); self.levels.len()];
        for (index, block) in self.blocks.iter().enumerate() {
            block.vertices.iter().for_each(|&vertex| blocks_at[vertex].push(index));
        }
        let root = (0..self.blocks.len()).max_by_key(|&index| {
            let vertices = &self.blocks[index].vertices;
            let is_on_top = vertices.iter().any(|&vertex| self.levels[vertex] == 0);
            let degree: usize = vertices.iter().map(|&vertex| blocks_at[vertex].len()).sum();
            (is_on_top, vertices.len(), degree)
        });
        let Some(root) = root else { return 0 };
        self.root_block_tree(root, &blocks_at);
        let (first, waiting) = self.grow_block(root, None);
        self.grow(waiting);
        first
    }

    fn root_block_tree(&mut self, root: usize, blocks_at: &[Vec<usize>]) {
        let (mut found, mut next) = (vec![(root, root)], 0);
        while let Some(&(block, _)) = found.get(next) {
            next += 1;
            for vertex in self.blocks[block].vertices.clone() {
                if block == root || vertex != self.blocks[block].entry {
                    self.children[vertex] =
                        blocks_at[vertex].iter().copied().filter(|&other| other != block).collect();
                    for &child in &self.children[vertex] {
                        self.blocks[child].entry = vertex;
                        found.push((child, block));
                    }
                }
            }
        }
        for &(child, parent) in found[1..].iter().rev() {
            self.blocks[parent].size += self.blocks[child].size;
            self.blocks[parent].leads_to_a_loop |= self.blocks[child].leads_to_a_loop;
        }
    }

    /// Adds these blocks and their descendants. Loops come first, while there is still space.
    fn grow(&mut self, mut waiting: Vec<usize>) {
        while let Some(next) = (0..waiting.len()).min_by_key(|&index| {
            let Block { vertices, leads_to_a_loop, .. } = &self.blocks[waiting[index]];
            (vertices.iter().map(|&vertex| self.levels[vertex]).max(), !leads_to_a_loop)
        }) {
            let block = waiting.remove(next);
            waiting.extend(self.grow_block(block, Some(self.blocks[block].entry)).1);
        }
    }

    /// Adds one block, face by face. Returns its first vertex, and the children on its outer face.
    fn grow_block(&mut self, block: usize, entry: Option<usize>) -> (usize, Vec<usize>) {
        let mut faces = std::mem::take(&mut self.blocks[block].faces);
        let turns =
            BTreeMap::from_iter(faces.iter().flat_map(corners).map(|[a, b, c]| ([b, a], c)));
        let has_entry = |face: &Face| entry.is_none_or(|entry| face.contains(&entry));
        let outer = (0..faces.len()).filter(|&face| has_entry(&faces[face]));
        let outer =
            faces.swap_remove(outer.max_by_key(|&face| self.weight(&faces[face])).unwrap_or(0));
        let inner = (0..faces.len()).filter(|&face| has_entry(&faces[face]));
        let inner = inner.min_by_key(|&face| faces[face].len()).map(|face| faces.remove(face));

        let mut walk = inner.clone().unwrap_or(outer.clone());
        let first = walk.iter().position(|&vertex| Some(vertex) == entry).unwrap_or(0);
        walk.rotate_left(first);
        let first = walk[0];
        let mut built =
            Built { age: vec![None; self.levels.len()], edges: vec![false; self.edges.len()] };
        walk.extend(inner.map(|_| first));
        self.add_ear(&walk, &mut built);
        while let Some((face, (walk, enclosed))) = (faces.iter().enumerate())
            .filter_map(|(index, face)| Some((index, self.ear_of(face, &built)?)))
            .min_by_key(|(_, (walk, _))| {
                (walk.len(), built.age[walk[0]].max(built.age[walk[walk.len() - 1]]))
            })
        {
            for corner in
                corners(&faces.remove(face)).filter(|corner| enclosed.contains(&corner[1]))
            {
                self.add_fan(corner, &turns);
                self.grow(self.children[corner[1]].clone());
            }
            self.add_ear(&walk, &mut built);
        }
        corners(&outer).for_each(|corner| self.add_fan(corner, &turns));
        let outside = outer.iter().filter(|&&vertex| Some(vertex) != entry);
        (first, outside.flat_map(|&vertex| &self.children[vertex]).copied().collect())
    }

    /// The number of vertices on a face or attached to it. The heaviest face is made the outer one,
    /// since a loop has to go round all that is inside it.
    fn weight(&self, face: &Face) -> usize {
        let children = face.iter().flat_map(|&vertex| &self.children[vertex]);
        face.len() + children.map(|&block| self.blocks[block].size).sum::<usize>()
    }

    /// If `face` shares one unbroken path with what is built, returns the rest of its boundary, and
    /// the vertices that adding that ear encloses.
    fn ear_of(&self, face: &Face, built: &Built) -> Option<(Vec<usize>, Vec<usize>)> {
        let has = |from, to| built.edges[self.edges[&[from, to]]];
        let end = corners(face).position(|[a, b, c]| has(a, b) && !has(b, c))?;
        let mut walk =
            Vec::from_iter(face.iter().copied().cycle().skip(end + 1).take(face.len() + 1));
        let last = 1 + walk[1..].iter().position(|&vertex| built.age[vertex].is_some())?;
        let is_one_stretch =
            last < face.len() && walk[last..].windows(2).all(|pair| has(pair[0], pair[1]));
        walk.pop();
        is_one_stretch.then(|| {
            let enclosed = walk.split_off(last + 1);
            (walk, enclosed)
        })
    }

    fn add_ear(&mut self, walk: &[usize], built: &mut Built) {
        let (mut ear, now) = (Ear::default(), self.ears.len());
        built.age[walk[0]].get_or_insert(now);
        for pair in walk.windows(2) {
            let (edge, next) = (self.edges[&[pair[0], pair[1]]], pair[1]);
            built.edges[edge] = true;
            match built.age[next] {
                Some(_) => ear.joins.push(edge),
                None => ear.path.push((edge, next)),
            }
            built.age[next].get_or_insert(now);
        }
        match self.ears.last_mut().filter(|_| ear.path.is_empty()) {
            Some(last) => last.joins.extend(ear.joins),
            None => self.ears.push(ear),
        }
    }

    /// Records a block's edges at the middle vertex of a corner, in cyclic order from side to side.
    fn add_fan(&mut self, [last, vertex, first]: [usize; 3], turns: &BTreeMap<Endpoints, usize>) {
        let round = std::iter::successors(Some(first), |&next| {
            (next != last).then(|| turns[&[vertex, next]])
        });
        self.fans[vertex].push(round.map(|next| self.edges[&[vertex, next]]).collect());
    }
}

/// The part of one block that is already in ears.
struct Built {
    /// For each vertex, the index of the ear that added it.
    age: Vec<Option<usize>>,
    edges: Vec<bool>,
}

/// Each three vertices in a row, beginning with those round the second.
fn corners(face: &Face) -> impl Iterator<Item = [usize; 3]> {
    (0..face.len()).map(|first| [0, 1, 2].map(|step| face[(first + step) % face.len()]))
}
