//! Lanes: for each tie that is still to be dug, a way of its own from its piece to open ground.
//!
//! No move is made that would leave a tie without one, and that is why a flow never gets stuck: a
//! piece can always stand at the far end of its lane, and two ties that are to meet have their lanes
//! side by side. Lanes are a maximum flow, in which each cell carries one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::form::doors_among;
use super::ground::{Ground, Opening};
use super::patch::Patch;
use super::work::CLEARED_PER_SEARCHED;
use crate::layout::{Cell, Facing, Region};

/// Where a lane is, or comes from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Node {
    Opening(u32),
    Cell(Cell),
}

/// How a search came to a node.
#[derive(Clone, Copy)]
struct Arrival {
    node: Node,
    /// The place of the arrival before, in the search's list.
    before: usize,
    /// The cell that the lane is to enter from there. With none, that node's own cell is given up.
    enters: Option<Cell>,
}

pub(super) struct Lanes {
    pub openings: Vec<Opening>,
    /// For each cell of a lane, what it comes from. Lanes end at the border.
    from: Patch<Option<Node>>,
    ends: Vec<Cell>,
    /// For each cell, the last search that came to it.
    seen: Patch<u16>,
}

impl Lanes {
    /// Lanes that reach `margin` cells past all that stands; or else a piece that is hemmed in.
    pub fn find(ground: &Ground, margin: i32) -> Result<Self, usize> {
        let (area, openings) = (ground.bounds().grown(margin), ground.openings());
        let mut wanted = Vec::new();
        for (number, Opening { piece, ties, ports }) in (0..).zip(&openings) {
            let widths = ties.iter().map(|&tie| ground.net.ties[tie].width);
            let count: usize = widths.clone().map(usize::from).sum();
            if count > ports.len() || doors_among(ports, widths.max().unwrap_or(1)).is_empty() {
                return Err(*piece);
            }
            wanted.extend(std::iter::repeat_n((number, *piece), count));
        }
        ground.work.add((area.width() * area.height()) as u64 / CLEARED_PER_SEARCHED);
        let (from, seen) = (Patch::new(area, None), Patch::new(area, 0));
        let mut lanes = Self { openings, from, ends: Vec::new(), seen };
        for (opening, piece) in wanted {
            lanes.add(opening, ground).ok_or(piece)?;
        }
        Ok(lanes)
    }

    pub fn count(&self) -> usize {
        self.ends.len()
    }

    pub fn area(&self) -> Region {
        self.from.region
    }

    /// Finds one more lane from an opening, and moves others aside for it if need be. There is
    /// none once the work is over its limit, which ends the try.
    fn add(&mut self, opening: u32, ground: &Ground) -> Option<()> {
        if ground.work.is_over_the_limit() {
            return None;
        }
        let (Region { min, max }, search) = (self.area(), self.ends.len() as u16 + 1);
        let to_border = |node| match node {
            Node::Cell(it) => (it.x - min.x).min(max.x - it.x).min(it.y - min.y).min(max.y - it.y),
            Node::Opening(_) => 1,
        };
        let mut arrivals = vec![Arrival { node: Node::Opening(opening), before: 0, enters: None }];
        let (mut open, mut seen_openings) = (BinaryHeap::from([(Reverse(1), 0)]), vec![opening]);
        let mut onward = Vec::new();
        while let Some((Reverse(distance), place)) = open.pop() {
            ground.work.add(1);
            if distance == 0 {
                self.take(&arrivals, place);
                return Some(());
            }
            match arrivals[place].node {
                Node::Opening(it) => {
                    onward.extend(
                        self.openings[it as usize].ports.iter().map(|it| Some(it.beyond())),
                    );
                }
                Node::Cell(cell) => {
                    let next = Facing::ALL.into_iter().map(|facing| cell.step(facing));
                    onward.extend(next.filter(|&it| ground.is_free(it)).map(Some).chain([None]));
                }
            }
            for enters in onward.drain(..) {
                // To enter a cell of another lane is to take its place, and look on from before it.
                let node = match (enters, arrivals[place].node) {
                    (Some(cell), _) => self.before(cell).or(Some(Node::Cell(cell))),
                    (None, Node::Cell(cell)) => self.before(cell),
                    (None, Node::Opening(_)) => None,
                };
                match node {
                    Some(Node::Cell(it)) if self.seen.get(it) != Some(search) => {
                        self.seen.set(it, search)
                    }
                    Some(Node::Opening(it)) if !seen_openings.contains(&it) => {
                        seen_openings.push(it)
                    }
                    _ => continue,
                }
                open.extend(node.map(|node| (Reverse(to_border(node)), arrivals.len())));
                arrivals.extend(node.map(|node| Arrival { node, before: place, enters }));
            }
        }
        None
    }

    fn take(&mut self, arrivals: &[Arrival], mut place: usize) {
        self.ends.extend(arrivals[place].enters);
        let mut entered = Vec::new();
        while place > 0 {
            let Arrival { before, enters, .. } = arrivals[place];
            match (enters, arrivals[before].node) {
                (Some(cell), node) => entered.push((cell, node)),
                (None, Node::Cell(cell)) => self.from.set(cell, None),
                (None, Node::Opening(_)) => {}
            }
            place = before;
        }
        entered.into_iter().for_each(|(cell, node)| self.from.set(cell, Some(node)));
    }

    fn before(&self, cell: Cell) -> Option<Node> {
        self.from.get(cell).flatten()
    }

    /// Whether each cell is in the lane of a tie that is not one of these.
    pub fn except(&self, ties: &[usize], ground: &Ground) -> Patch<bool> {
        let mut lanes = vec![Vec::new(); self.openings.len()];
        for &end in &self.ends {
            let mut cells = vec![end];
            loop {
                match self.before(cells[cells.len() - 1]) {
                    Some(Node::Cell(cell)) => cells.push(cell),
                    Some(Node::Opening(opening)) => break lanes[opening as usize].push(cells),
                    None => unreachable!("a lane leads back to its opening"),
                }
            }
        }
        let mut is_lane = Patch::new(self.area(), false);
        for (opening, mut lanes) in self.openings.iter().zip(lanes) {
            let port = |lane: &Vec<Cell>| {
                opening.ports.iter().position(|it| Some(&it.beyond()) == lane.last())
            };
            lanes.sort_by_cached_key(port);
            let width = |&tie: &usize| std::iter::repeat_n(tie, ground.net.ties[tie].width.into());
            let others =
                opening.ties.iter().flat_map(width).zip(lanes).filter(|it| !ties.contains(&it.0));
            others.flat_map(|(_, cells)| cells).for_each(|cell| is_lane.set(cell, true));
        }
        is_lane
    }
}
