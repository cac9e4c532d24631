//! Escape routing: for each unrouted edge, a path of free cells from its node to the outside of the
//! drawing. The paths are disjoint, and are found as a maximum flow with a capacity of 1 per cell.
//!
//! A move that would leave an edge with no escape path is never made. So a node can always be
//! placed at the far end of its path, and two edges that must meet have their paths side by side.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::budget::CLEARED_PER_SEARCHED;
use super::drawing::{Drawing, Opening};
use super::footprint::doors_among;
use super::offset_grid::OffsetGrid;
use crate::layout::{Cell, Region};

/// A vertex of the flow network: an opening (a source) or a cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Vertex {
    Opening(u32),
    Cell(Cell),
}

/// One step of the search for an augmenting path.
#[derive(Clone, Copy)]
struct Step {
    vertex: Vertex,
    /// The index of the previous step.
    previous: usize,
    /// The cell that the path enters from the previous step. `None` frees that step's own cell.
    enters: Option<Cell>,
}

pub(super) struct Escapes {
    pub openings: Vec<Opening>,
    /// For each cell on a path, its predecessor. Paths end at the border.
    from: OffsetGrid<Option<Vertex>>,
    ends: Vec<Cell>,
    /// For each cell, the last search that visited it.
    seen: OffsetGrid<u16>,
}

impl Escapes {
    /// Finds paths to `margin` cells past the drawing. The error is a node that is enclosed.
    pub fn find(drawing: &Drawing, margin: i32) -> Result<Self, usize> {
        let (area, openings) = (drawing.bounds().grown(margin), drawing.openings());
        let mut wanted = Vec::new();
        for (number, Opening { node, edges, ports }) in (0..).zip(&openings) {
            let widths = edges.iter().map(|&edge| drawing.graph.edges[edge].width);
            let count: usize = widths.clone().map(usize::from).sum();
            if count > ports.len() || doors_among(ports, widths.max().unwrap_or(1)).is_empty() {
                return Err(*node);
            }
            wanted.extend(std::iter::repeat_n((number, *node), count));
        }
        drawing.budget.add((area.width() * area.height()) as u64 / CLEARED_PER_SEARCHED);
        let (from, seen) = (OffsetGrid::new(area, None), OffsetGrid::new(area, 0));
        let mut paths = Self { openings, from, ends: Vec::new(), seen };
        for (opening, node) in wanted {
            paths.add(opening, drawing).ok_or(node)?;
        }
        Ok(paths)
    }

    pub fn count(&self) -> usize {
        self.ends.len()
    }

    pub fn area(&self) -> Region {
        self.from.region
    }

    /// Adds a path from an opening, rerouting others if need be. Also fails once the work budget is
    /// spent, which ends the attempt.
    fn add(&mut self, opening: u32, drawing: &Drawing) -> Option<()> {
        if drawing.budget.is_spent() {
            return None;
        }
        let (Region { min, max }, search) = (self.area(), self.ends.len() as u16 + 1);
        let to_border = |vertex| match vertex {
            Vertex::Cell(Cell { x, y }) => (x - min.x).min(max.x - x).min(y - min.y).min(max.y - y),
            Vertex::Opening(_) => 1,
        };
        let mut steps = vec![Step { vertex: Vertex::Opening(opening), previous: 0, enters: None }];
        let (mut open, mut seen_openings) = (BinaryHeap::from([(Reverse(1), 0)]), vec![opening]);
        let mut onward = Vec::new();
        while let Some((Reverse(distance), current)) = open.pop() {
            drawing.budget.add(1);
            if distance == 0 {
                self.augment(&steps, current);
                return Some(());
            }
            match steps[current].vertex {
                Vertex::Opening(index) => {
                    let ports = &self.openings[index as usize].ports;
                    onward.extend(ports.iter().map(|port| Some(port.beyond())));
                }
                Vertex::Cell(cell) => {
                    let free = cell.neighbours().into_iter().filter(|&next| drawing.is_free(next));
                    onward.extend(free.map(Some).chain([None]));
                }
            }
            for enters in onward.drain(..) {
                // Entering a cell of another path displaces that path from its previous cell.
                let vertex = match (enters, steps[current].vertex) {
                    (Some(cell), _) => self.previous(cell).or(Some(Vertex::Cell(cell))),
                    (None, Vertex::Cell(cell)) => self.previous(cell),
                    (None, Vertex::Opening(_)) => None,
                };
                let Some(vertex) = vertex else { continue };
                match vertex {
                    Vertex::Cell(cell) if self.seen.get(cell) != Some(search) => {
                        self.seen.set(cell, search)
                    }
                    Vertex::Opening(index) if !seen_openings.contains(&index) => {
                        seen_openings.push(index)
                    }
                    _ => continue,
                }
                open.push((Reverse(to_border(vertex)), steps.len()));
                steps.push(Step { vertex, previous: current, enters });
            }
        }
        None
    }

    fn augment(&mut self, steps: &[Step], mut current: usize) {
        self.ends.extend(steps[current].enters);
        let mut entered = Vec::new();
        while current > 0 {
            let Step { previous, enters, .. } = steps[current];
            match (enters, steps[previous].vertex) {
                (Some(cell), vertex) => entered.push((cell, vertex)),
                (None, Vertex::Cell(cell)) => self.from.set(cell, None),
                (None, Vertex::Opening(_)) => {}
            }
            current = previous;
        }
        entered.into_iter().for_each(|(cell, vertex)| self.from.set(cell, Some(vertex)));
    }

    fn previous(&self, cell: Cell) -> Option<Vertex> {
        self.from.get(cell).flatten()
    }

    /// A mask of the cells on the escape paths of all edges other than `edges`.
    pub fn except(&self, edges: &[usize], drawing: &Drawing) -> OffsetGrid<bool> {
        let mut paths = vec![Vec::new(); self.openings.len()];
        for &end in &self.ends {
            let mut cells = vec![end];
            loop {
                match self.previous(cells[cells.len() - 1]) {
                    Some(Vertex::Cell(cell)) => cells.push(cell),
                    Some(Vertex::Opening(opening)) => break paths[opening as usize].push(cells),
                    None => unreachable!("a path leads back to its opening"),
                }
            }
        }
        let mut is_escape = OffsetGrid::new(self.area(), false);
        for (opening, mut paths) in self.openings.iter().zip(paths) {
            paths.sort_by_cached_key(|path| {
                opening.ports.iter().position(|port| Some(&port.beyond()) == path.last())
            });
            let width =
                |&edge: &usize| std::iter::repeat_n(edge, drawing.graph.edges[edge].width.into());
            let owned = opening.edges.iter().flat_map(width).zip(paths);
            let others = owned.filter(|(edge, _)| !edges.contains(edge));
            others.flat_map(|(_, cells)| cells).for_each(|cell| is_escape.set(cell, true));
        }
        is_escape
    }
}
