//! Draws the graph in the order of its ear decomposition: for each ear, places its nodes one after
//! another and then routes the edges that close its loops.

use std::rc::Rc;

use rand_chacha::ChaCha8Rng;

use super::cost::{Request, crowding};
use super::decomposition::{Decomposition, Ear};
use super::drawing::{Drawing, Move, Placement};
use super::escapes::Escapes;
use super::footprint::Footprint;
use super::place::NodePlacer;
use super::route;
use crate::generate::generation::one_of;

/// How far escape paths usually reach past the drawing's bounding box.
pub(super) const MARGIN: i32 = 10;
/// How many times an ear that closes a loop is drawn, to keep the cheapest.
pub(super) const LOOP_TRIES: usize = 4;

pub(super) struct EarPlacer<'a> {
    pub drawing: Drawing<'a>,
    pub footprints: Vec<Vec<Rc<Footprint>>>,
    pub rng: ChaCha8Rng,
    /// The largest allowed width and height, in cells.
    pub limit: (i32, i32),
    /// Whether a level may lie under finished ones. Escape paths then no longer guarantee success.
    pub may_stack: bool,
}

/// The node at which drawing could not continue.
pub(super) type Stuck = usize;

impl<'a> EarPlacer<'a> {
    pub fn grow(mut self, order: &Decomposition) -> Result<Drawing<'a>, Stuck> {
        let cheapest = self.footprints[order.first].iter().filter(|option| option.cost == 0);
        let footprint = one_of(&Vec::from_iter(cheapest), &mut self.rng).clone();
        self.drawing.apply(Move::Place(order.first, Placement { footprint, offset: (0, 0) }));
        for ear in &order.ears {
            let tries = if ear.joins.is_empty() { 1 } else { LOOP_TRIES.min(ear.path.len()) };
            let (mark, mut results) = (self.drawing.mark(), Vec::new());
            for _ in 0..tries {
                let cost = self.draw_ear(ear);
                let moves = self.drawing.undo_to(mark);
                results.push(cost.map(|cost| (cost, moves)));
            }
            results.sort_by_key(|result| result.as_ref().map_or(i32::MAX, |(cost, _)| *cost));
            results.swap_remove(0)?.1.into_iter().for_each(|step| self.drawing.apply(step));
            if self.may_stack {
                self.drawing.clear_finished_levels();
            }
        }
        Ok(self.drawing)
    }

    /// Draws one ear, and returns its cost.
    fn draw_ear(&mut self, ear: &Ear) -> Result<i32, Stuck> {
        let (mark, last) = (self.drawing.mark(), ear.path[ear.path.len() - 1].1);
        let ends_here = |edge: &usize| self.drawing.graph.edges[*edge].ends.contains(&last);
        let closing = Vec::from_iter(ear.joins.iter().copied().take_while(ends_here));
        for (index, &(edge, node)) in ear.path.iter().enumerate() {
            let request =
                Request { edge, node, closing: &closing, remaining: ear.path.len() - 1 - index };
            let moves = NodePlacer::of(self, request)?.moves()?;
            moves.into_iter().for_each(|step| self.drawing.apply(step));
        }
        for &edge in &ear.joins {
            if self.drawing.routes[edge].is_none() {
                self.join(edge)?;
            }
        }
        let escapes = Escapes::find(&self.drawing, 1)?;
        Ok(self.drawing.cost_since(mark) + crowding(&self.drawing, &escapes))
    }

    /// Routes an edge by the shortest way or, if that blocks an escape path, between those paths.
    fn join(&mut self, edge: usize) -> Result<(), Stuck> {
        let (mark, drawing) = (self.drawing.mark(), &mut self.drawing);
        let escapes = Escapes::find(drawing, MARGIN)?;
        let is_escape = escapes.except(&[edge], drawing);
        for avoids_escapes in [false, true] {
            let is_free = |cell| {
                is_escape.get(cell).is_some_and(|on_path| !(on_path && avoids_escapes))
                    && drawing.is_free(cell)
            };
            let Some(route) = route::join(drawing, edge, i32::MAX, is_free) else { continue };
            drawing.apply(Move::Route(edge, route));
            if Escapes::find(drawing, 1).is_ok() {
                return Ok(());
            }
            drawing.undo_to(mark);
        }
        Err(drawing.graph.edges[edge].ends[0])
    }
}
