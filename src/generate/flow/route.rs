//! Edge routing: an A* search for the passages that can leave a node's doors, cheapest first.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::drawing::{Drawing, Route};
use super::footprint::doors_among;
use crate::layout::{Cell, Facing, Region, Side};

/// The cost of one cell of passage. All other costs in a flow are relative to this.
pub(super) const STEP_COST: i32 = 10;
const TURN_COST: i32 = 8;
/// The cost of a door in a cell that already has one.
const SHARED_CELL_COST: i32 = 25;

/// A search state: the far end of a partial passage.
#[derive(Clone, Copy)]
pub(super) struct Tip {
    /// The first of the sides across the end, facing forward.
    pub front: Side,
    pub cost: i32,
    /// The passage's length in cells.
    pub length: i32,
    /// The cells since the last turn. The passage may turn once this equals its width.
    run: u8,
    /// Its index in `Search::tips`, and that of the previous tip.
    index: usize,
    parent: Option<usize>,
}

pub(super) struct Search {
    width: u8,
    /// The target of the A* heuristic, if there is one.
    goal: Option<Region>,
    tips: Vec<Tip>,
    open: BinaryHeap<(Reverse<i32>, usize)>,
    seen: HashSet<(Side, u8)>,
}

impl Search {
    /// Starts at every door by which `edge` may leave `node`.
    pub fn new(drawing: &Drawing, node: usize, edge: usize, goal: Option<Region>) -> Self {
        let (width, (tips, open, seen)) = (drawing.graph.edges[edge].width, Default::default());
        let mut search = Self { width, goal, tips, open, seen };
        for (front, cost) in doors(drawing, node, edge) {
            search.add(Tip { front, cost, length: 0, run: 0, index: 0, parent: None });
        }
        search
    }

    fn add(&mut self, tip: Tip) {
        let (cell, index) = (tip.front.beyond(), self.tips.len());
        let gap = |Region { min, max }| {
            (min.x - cell.x).max(cell.x - max.x).max(0)
                + (min.y - cell.y).max(cell.y - max.y).max(0)
        };
        self.open.push((Reverse(tip.cost + STEP_COST * self.goal.map_or(0, gap)), index));
        self.tips.push(Tip { index, ..tip });
    }

    fn row(&self, first: Side) -> impl Iterator<Item = Cell> + use<> {
        (0..self.width).map(move |lane| first.along(lane.into()).cell)
    }

    /// The passage from `node`, where the search began, to `tip`.
    pub fn route_to(&self, tip: Tip, node: usize, ends: [usize; 2]) -> Route {
        let tips =
            Vec::from_iter(std::iter::successors(Some(tip), |tip| Some(self.tips[tip.parent?])));
        let (first, dug) = (tips[tips.len() - 1], &tips[..tips.len() - 1]);
        let mut cells = Vec::from_iter(dug.iter().flat_map(|tip| self.row(tip.front)));
        cells.sort_unstable();
        cells.dedup();
        let doors = ends.map(|end| if end == node { first.front } else { tip.front.flipped() });
        Route { cells, doors, cost: tip.cost }
    }

    /// The next cheapest tip, over the cells that pass `is_free`.
    pub fn next(&mut self, is_free: impl Fn(Cell) -> bool) -> Option<Tip> {
        let tip = loop {
            let tip = self.tips[self.open.pop()?.1];
            if self.seen.insert((tip.front, tip.run)) {
                break tip;
            }
        };
        let (Tip { front, cost, length, run, .. }, width) = (tip, self.width);
        let (ahead, parent) = (front.beyond().side(front.facing), Some(tip.index));
        if self.row(ahead).all(is_free) {
            let (cost, run) = (cost + STEP_COST, (run + 1).min(width));
            self.add(Tip { front: ahead, cost, length: length + 1, run, parent, ..tip });
        }
        if run == width {
            // A wide passage turns within the last square of its floor.
            let (last, (dx, dy)) = (i32::from(width) - 1, front.facing.delta());
            let Region { min, max } =
                Region::between(front.cell.offset(-dx * last, -dy * last), front.along(last).cell);
            for facing in [front.facing.left(), front.facing.right()] {
                let first = match facing {
                    Facing::North | Facing::West => min,
                    Facing::East => Cell::new(max.x, min.y),
                    Facing::South => Cell::new(min.x, max.y),
                };
                let front = first.side(facing);
                self.add(Tip { front, cost: cost + TURN_COST, run: run - 1, parent, ..tip });
            }
        }
        Some(tip)
    }
}

/// Each door by which `edge` may leave `node`, with its cost.
fn doors(drawing: &Drawing, node: usize, edge: usize) -> Vec<(Side, i32)> {
    let (Some(placement), Some(opening)) =
        (&drawing.placements[node], drawing.opening_for(node, edge))
    else {
        return Vec::new();
    };
    let others = Vec::from_iter(
        drawing.edges_of(node).iter().filter_map(|&other| drawing.door(node, other)),
    );
    let (width, (dx, dy)) = (drawing.graph.edges[edge].width, placement.offset);
    let cost = |door: Side| {
        let is_crowded = others.iter().any(|other| other.cell == door.cell);
        placement.footprint.door_cost(door.cell.offset(-dx, -dy).side(door.facing), width)
            + SHARED_CELL_COST * i32::from(is_crowded)
    };
    doors_among(&opening.ports, width).into_iter().map(|door| (door, cost(door))).collect()
}

/// The cheapest passage for `edge`, whose nodes are both placed, if it costs at most `limit`.
pub(super) fn join(
    drawing: &Drawing,
    edge: usize,
    limit: i32,
    is_free: impl Fn(Cell) -> bool,
) -> Option<Route> {
    let ends @ [from, to] = drawing.graph.edges[edge].ends;
    let goals = doors(drawing, to, edge);
    let goal = Region::around(goals.iter().map(|(door, _)| door.cell))?;
    let mut search = Search::new(drawing, from, edge, Some(goal));
    let (mut best, mut limit) = (None, limit);
    while search.open.peek().is_some_and(|&(Reverse(least), _)| least <= limit)
        && let Some(tip) = search.next(&is_free)
    {
        let door = goals.iter().find(|(door, _)| *door == tip.front.flipped());
        if let Some(cost) = door.map(|(_, cost)| tip.cost + cost).filter(|&cost| cost <= limit) {
            (best, limit) = (Some(Tip { cost, ..tip }), cost - 1);
        }
    }
    best.map(|tip| search.route_to(tip, from, ends))
}
