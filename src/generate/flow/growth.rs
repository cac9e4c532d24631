//! Builds a net ear by ear: it stands each piece, and then closes the loops.

use std::rc::Rc;

use rand_chacha::ChaCha8Rng;

use super::form::Form;
use super::ground::{Ground, Move, Stand};
use super::lanes::Lanes;
use super::order::{Ear, Order};
use super::placing::Placing;
use super::route;
use super::wishes::{Errand, crowding};
use crate::generate::generation::one_of;

/// How far lanes usually reach past all that stands.
pub(super) const MARGIN: i32 = 10;
/// How often a loop of several pieces is built, to keep the best.
pub(super) const LOOP_TRIES: usize = 4;

pub(super) struct Growth<'a> {
    pub ground: Ground<'a>,
    pub forms: Vec<Vec<Rc<Form>>>,
    pub rng: ChaCha8Rng,
    /// The most cells across and down.
    pub limit: (i32, i32),
    /// Whether a level may lie under those that are finished. That voids the promise of the lanes.
    pub may_stack: bool,
}

/// The piece at which a net could not be built on.
pub(super) type Stuck = usize;

impl<'a> Growth<'a> {
    pub fn grow(mut self, order: &Order) -> Result<Ground<'a>, Stuck> {
        let forms = Vec::from_iter(self.forms[order.first].iter().filter(|form| form.cost == 0));
        let form = one_of(&forms, &mut self.rng).clone();
        self.ground.make(Move::Stand(order.first, Stand { form, by: (0, 0) }));
        for ear in &order.ears {
            let tries = if ear.joins.is_empty() { 1 } else { LOOP_TRIES.min(ear.path.len()) };
            let (mark, mut made) = (self.ground.mark(), Vec::new());
            for _ in 0..tries {
                let cost = self.ear(ear);
                let moves = self.ground.take_back(mark);
                made.push(cost.map(|cost| (cost, moves)));
            }
            made.sort_by_key(|it| it.as_ref().map_or(i32::MAX, |(cost, _)| *cost));
            made.swap_remove(0)?.1.into_iter().for_each(|step| self.ground.make(step));
            if self.may_stack {
                self.ground.clear_finished_levels();
            }
        }
        Ok(self.ground)
    }

    /// Builds one ear, and returns its cost.
    fn ear(&mut self, ear: &Ear) -> Result<i32, Stuck> {
        let (mark, last) = (self.ground.mark(), ear.path[ear.path.len() - 1].1);
        let ends_here = |tie: &usize| self.ground.net.ties[*tie].ends.contains(&last);
        let closing = Vec::from_iter(ear.joins.iter().copied().take_while(ends_here));
        for (place, &(tie, piece)) in ear.path.iter().enumerate() {
            let errand =
                Errand { tie, piece, closing: &closing, to_come: ear.path.len() - 1 - place };
            let moves = Placing::of(self, errand)?.moves()?;
            moves.into_iter().for_each(|step| self.ground.make(step));
        }
        for &tie in &ear.joins {
            if self.ground.routes[tie].is_none() {
                self.join(tie)?;
            }
        }
        let lanes = Lanes::find(&self.ground, 1)?;
        Ok(self.ground.dug_since(mark) + crowding(&self.ground, &lanes))
    }

    /// Digs a tie the shortest way or, if that would close a lane, between the lanes.
    fn join(&mut self, tie: usize) -> Result<(), Stuck> {
        let (mark, ground) = (self.ground.mark(), &mut self.ground);
        let lanes = Lanes::find(ground, MARGIN)?;
        let is_lane = lanes.except(&[tie], ground);
        for keeps_off_lanes in [false, true] {
            let is_free = |cell| {
                is_lane.get(cell).is_some_and(|it| !(it && keeps_off_lanes)) && ground.is_free(cell)
            };
            let Some(route) = route::join(ground, tie, i32::MAX, is_free) else { continue };
            ground.make(Move::Dig(tie, route));
            if Lanes::find(ground, 1).is_ok() {
                return Ok(());
            }
            ground.take_back(mark);
        }
        Err(ground.net.ties[tie].ends[0])
    }
}
