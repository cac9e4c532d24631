//! The cost of a position for a node. A good position is snug against the drawing, leaves space for
//! the nodes still to come, and leads a loop back toward its other end.

use std::collections::VecDeque;

use super::drawing::{Drawing, Opening, Placement};
use super::escapes::Escapes;
use super::offset_grid::OffsetGrid;
use super::route::STEP_COST;
use crate::layout::{Cell, Region, Side};

/// The width of a small room. A port (a side that may hold a door) needs this much space ahead.
const CLEARANCE: i32 = 3;
/// How many such usable ports each edge should have, and the cost of each missing one.
const PORTS_PER_EDGE: i32 = 4;
const MISSING_PORT_COST: i32 = 9;
/// The cost of covering a cell ahead of a port, in an opening that has no ports to spare.
const BLOCKING_COST: i32 = 8;
/// The reward for each side that touches other floor.
const SHARED_SIDE_REWARD: i32 = 3;
/// The cost of each row or column that the map gains, and of each past its size limit.
const ROW_COST: i32 = 4;
const EXCESS_ROW_COST: i32 = 60;
/// The cost of each cell by which a loop returns too early, and the widest gap that it should keep.
const TOO_NEAR_COST: i32 = 4;
const MAX_GAP: i32 = 7;
/// How far past a loop's last node distances are measured, and the gap assumed if there is no way.
const SEARCH_MARGIN: i32 = 16;
const UNREACHABLE_GAP: i32 = 60;

pub(super) struct CostModel {
    /// The cost of covering each cell, to the other edges that could use it.
    blocking: OffsetGrid<i32>,
    /// For each edge that will close a loop, a distance field from its other end.
    distances: Vec<OffsetGrid<Option<u16>>>,
    /// How many more nodes come before those edges, and how many edges will leave this node.
    remaining: i32,
    onward: i32,
    bounds: Region,
    limit: (i32, i32),
}

/// A node that is to be placed at the end of an edge.
#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    pub edge: usize,
    pub node: usize,
    /// The edges that close the node's loop, and how many more nodes come before them.
    pub closing: &'a [usize],
    pub remaining: usize,
}

impl CostModel {
    pub fn new(drawing: &Drawing, escapes: &Escapes, request: Request, limit: (i32, i32)) -> Self {
        let Request { edge, node, closing, remaining } = request;
        let own = [closing, &[edge]].concat();
        let mut blocking = OffsetGrid::new(escapes.area(), 0);
        for opening in &escapes.openings {
            let is_other = |&id: &&usize| *id != edge && (remaining > 0 || !closing.contains(id));
            let need = PORTS_PER_EDGE * opening.edges.iter().filter(is_other).count() as i32;
            let usable = Vec::from_iter(usable_ports(drawing, opening));
            let has = (usable.len() as i32).max(need).max(1);
            for cell in usable.into_iter().flat_map(cells_ahead) {
                let cost = BLOCKING_COST * need * need / (has * has);
                blocking.set(cell, blocking.get(cell).unwrap_or(0) + cost);
            }
        }
        let is_escape = (!closing.is_empty()).then(|| escapes.except(&own, drawing));
        let from = drawing.graph.edges[edge].beyond(node);
        let goal = drawing.placements[from].as_ref().map(|from| from.bounds().grown(1));
        let measured = closing.iter().take(if remaining > 0 { 1 } else { usize::MAX });
        let distances = measured.filter_map(|edge| {
            let opening = escapes.openings.iter().find(|opening| opening.edges.contains(edge))?;
            Some(distance_field(opening, goal?, is_escape.as_ref()?, drawing))
        });
        let closed = if remaining > 0 { 0 } else { closing.len() };
        let onward = (drawing.edges_of(node).len() - 1 - closed) as i32;
        let (distances, remaining) = (distances.collect(), remaining as i32);
        Self { blocking, distances, remaining, onward, bounds: drawing.bounds(), limit }
    }

    /// The cost of `placement` and an estimate for closing its loops, or `None` if it overlaps.
    pub fn costs(&self, placement: &Placement, drawing: &Drawing) -> Option<[i32; 2]> {
        if !placement.cells().all(|cell| drawing.is_free(cell)) {
            return None;
        }
        let mut cost = placement.footprint.cost
            + placement.cells().filter_map(|cell| self.blocking.get(cell)).sum::<i32>();
        let mut usable = 0;
        for &(side, is_port) in &placement.footprint.perimeter {
            let side = placement.side(side);
            if !drawing.is_free(side.beyond()) {
                cost -= SHARED_SIDE_REWARD;
            } else if is_port && self.onward > 0 {
                usable += i32::from(is_usable(drawing, side));
            }
        }
        // The side through which a node is entered is of little use to the next node.
        let missing = PORTS_PER_EDGE * self.onward + self.onward.min(2) - usable;
        cost += MISSING_PORT_COST * missing.max(0);
        cost += self.size_cost(self.bounds.union(placement.bounds())) - self.size_cost(self.bounds);
        let gap = |steps: &OffsetGrid<Option<u16>>| {
            let nearest = placement.cells().filter_map(|cell| steps.get(cell).flatten()).min();
            nearest.map_or(UNREACHABLE_GAP, i32::from)
        };
        let closing = self.distances.iter().map(|steps| self.gap_cost(gap(steps))).sum();
        Some(if self.remaining > 0 { [cost + closing, 0] } else { [cost, closing] })
    }

    fn size_cost(&self, bounds: Region) -> i32 {
        let (width, height) = (bounds.width(), bounds.height());
        let over = (width - self.limit.0).max(0) + (height - self.limit.1).max(0);
        ROW_COST * (width + height + width.max(height)) / 2 + EXCESS_ROW_COST * over
    }

    /// The cost of a gap that the loop's remaining nodes would not just about fill.
    fn gap_cost(&self, gap: i32) -> i32 {
        let least = (3 * (self.remaining - 1) / 2).min(MAX_GAP);
        let most = (CLEARANCE * self.remaining - 1).max(0);
        STEP_COST * (gap - most).max(0) + TOO_NEAR_COST * (least - gap).max(0)
    }
}

/// The estimated cost to the unrouted edges of having too few usable ports.
pub(super) fn crowding(drawing: &Drawing, escapes: &Escapes) -> i32 {
    let lacking = |opening: &Opening| {
        PORTS_PER_EDGE * opening.edges.len() as i32 - usable_ports(drawing, opening).count() as i32
    };
    escapes.openings.iter().map(|opening| MISSING_PORT_COST * lacking(opening).max(0)).sum()
}

fn usable_ports(drawing: &Drawing, opening: &Opening) -> impl Iterator<Item = Side> {
    opening.ports.iter().copied().filter(|&port| is_usable(drawing, port))
}

fn is_usable(drawing: &Drawing, port: Side) -> bool {
    cells_ahead(port).all(|cell| drawing.is_free(cell))
}

fn cells_ahead(port: Side) -> impl Iterator<Item = Cell> {
    let (dx, dy) = port.facing.delta();
    (1..=CLEARANCE).map(move |steps| Cell::new(port.cell.x + dx * steps, port.cell.y + dy * steps))
}

/// Breadth-first distances from `opening`, to a little past `goal`, crossing no escape path.
fn distance_field(
    opening: &Opening,
    goal: Region,
    is_escape: &OffsetGrid<bool>,
    drawing: &Drawing,
) -> OffsetGrid<Option<u16>> {
    let mut steps = OffsetGrid::new(is_escape.region, None);
    let mut pending = VecDeque::from_iter(opening.ports.iter().map(|port| (port.beyond(), 0)));
    let mut most = i32::MAX;
    while let Some((cell, count)) = pending.pop_front().filter(|&(_, count)| count <= most) {
        if steps.get(cell) == Some(None) && drawing.is_free(cell) {
            steps.set(cell, Some(count as u16));
            most = if goal.contains(cell) { most.min(count + SEARCH_MARGIN) } else { most };
            if is_escape.get(cell) == Some(false) {
                pending.extend(cell.neighbours().map(|next| (next, count + 1)));
            }
        }
    }
    steps
}
