//! Limits the work of drawing a flow, nearly all of which is finding escape paths. Work is counted,
//! not timed, so that a recipe has the same outcome on every machine.

use std::cell::Cell;

use super::decomposition::Decomposition;
use super::ears::LOOP_TRIES;
use super::graph::Graph;
use crate::recipe::flow::Flow;

/// The budget for one flow, in cells searched: about a minute.
const MAX_WORK: u64 = 400_000_000;
/// The highest estimate that is worth trying. A 200-room flow with every possible loop has a fifth.
const MAX_ESTIMATE: u64 = 1_000_000_000;
/// Clearing this many cells is as much work as searching one.
pub(super) const CLEARED_PER_SEARCHED: u64 = 16;
/// The typical area of a node with no fixed shape, with its share of passages and rock.
const USUAL_AREA: u64 = 30;

/// The work spent on one flow, over all attempts.
#[derive(Default)]
pub(super) struct Budget(Cell<u64>);

impl Budget {
    pub fn add(&self, cells: u64) {
        self.0.set(self.0.get() + cells);
    }

    pub fn is_spent(&self) -> bool {
        self.0.get() > MAX_WORK
    }
}

/// Estimates whether drawing in this `order` would take too long. For each node, every unrouted
/// edge needs an escape path across the whole drawing, and may reroute all the others.
pub(super) fn is_too_slow(flow: &Flow, graph: &Graph, order: &Decomposition) -> bool {
    let area_of = |node: usize| {
        let shape = flow.rooms.get(node).and_then(|room| room.shape.as_ref());
        shape.map_or(USUAL_AREA, |shape| USUAL_AREA.max(shape.cells.len() as u64))
    };
    let width_of = |edge: usize| u64::from(graph.edges[edge].width);
    let total_width = |node: usize| order.rotation[node].iter().copied().map(width_of).sum::<u64>();
    let (mut area, mut waiting) = (area_of(order.first), total_width(order.first));
    let mut estimate = 0;
    for ear in &order.ears {
        let tries = if ear.joins.is_empty() { 1 } else { LOOP_TRIES.min(ear.path.len()) } as u64;
        for &(edge, node) in &ear.path {
            area += area_of(node);
            waiting = waiting + total_width(node) - 2 * width_of(edge);
            estimate += tries * waiting * waiting * area.isqrt();
        }
        waiting -= ear.joins.iter().map(|&edge| 2 * width_of(edge)).sum::<u64>();
    }
    estimate > MAX_ESTIMATE
}
