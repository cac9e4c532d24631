//! Bounds the work of laying out a flow, nearly all of which is the finding of lanes. Work is
//! counted, not timed, so that a recipe has the same outcome on every machine.

use std::cell::Cell;

use super::growth::LOOP_TRIES;
use super::net::Net;
use super::order::Order;
use crate::recipe::flow::Flow;

/// The most work for one flow, in cells that are searched: about a minute's.
const MOST_WORK: u64 = 400_000_000;
/// The highest forecast that is worth a try. Flows of 200 rooms with every loop have a fifth of it.
const HIGHEST_FORECAST: u64 = 1_000_000_000;
/// Clearing this many cells is as much work as searching one.
pub(super) const CLEARED_PER_SEARCHED: u64 = 16;
/// The floor of a piece of free size, with its share of passages and of rock.
const USUAL_AREA: u64 = 30;

/// The work that has been done on one flow, over all its tries.
#[derive(Default)]
pub(super) struct Work(Cell<u64>);

impl Work {
    pub fn add(&self, cells: u64) {
        self.0.set(self.0.get() + cells);
    }

    pub fn is_over_the_limit(&self) -> bool {
        self.0.get() > MOST_WORK
    }
}

/// Whether it is plain from the start that building in this `order` would take too long. For each
/// piece, every tie that waits needs a lane across all that stands, and may move every other for it.
pub(super) fn is_hopeless(flow: &Flow, net: &Net, order: &Order) -> bool {
    let area_of = |piece: usize| {
        let shape = flow.rooms.get(piece).and_then(|room| room.shape.as_ref());
        shape.map_or(USUAL_AREA, |shape| USUAL_AREA.max(shape.cells.len() as u64))
    };
    let lanes_of = |tie: usize| u64::from(net.ties[tie].width);
    let lanes_from =
        |piece: usize| order.rotation[piece].iter().copied().map(lanes_of).sum::<u64>();
    let (mut area, mut waiting) = (area_of(order.first), lanes_from(order.first));
    let mut forecast = 0;
    for ear in &order.ears {
        let tries = if ear.joins.is_empty() { 1 } else { LOOP_TRIES.min(ear.path.len()) } as u64;
        for &(tie, piece) in &ear.path {
            area += area_of(piece);
            waiting = waiting + lanes_from(piece) - 2 * lanes_of(tie);
            forecast += tries * waiting * waiting * area.isqrt();
        }
        waiting -= ear.joins.iter().map(|&tie| 2 * lanes_of(tie)).sum::<u64>();
    }
    forecast > HIGHEST_FORECAST
}
