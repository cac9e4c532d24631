//! Eases walls away from the centres of floor cells. Where a line passes too near to one, the wall
//! must leave it; its neighbours then follow, so that it bows gently and does not wobble.

use glam::Vec2;

use super::Fit;
use super::mover::Mover;
use crate::layout::outline::rules::MIN_CLEARANCE;
use crate::layout::{Side, Vertex};

/// The rule's clearance, with room for the rounding of shifts.
const CLEARANCE: f32 = MIN_CLEARANCE + 0.024;
/// The share of its neighbours' distance from the lines that a vertex takes on.
const FOLLOWING: f32 = 0.9;
/// A neighbour that is further than this from the lines is not followed.
const MAX_FOLLOWED: f32 = 0.13;
const ROUNDS: usize = 4;

impl Fit<'_> {
    pub(super) fn ease(&mut self) {
        for _ in 0..ROUNDS {
            self.step(Self::cleared);
            self.step(Self::following);
        }
        (0..ROUNDS).for_each(|_| self.step(Self::cleared));
    }

    fn following(&self, mover: &Mover) -> Vec2 {
        if mover.is_corner || mover.is_square || mover.ends.len() != 2 {
            return mover.at;
        }
        let stray = |mover: &Mover| mover.at - mover.on_lines(mover.at);
        let others = mover.ends.iter().filter_map(|end| self.movers.get(end)).map(stray);
        let mean = others.filter(|stray| stray.length() <= MAX_FOLLOWED).sum::<Vec2>() / 2.0;
        let (own, followed) = (stray(mover), mean * FOLLOWING);
        if followed.length() > own.length() {
            mover.toward(mover.at - own + followed)
        } else {
            mover.at
        }
    }

    /// Moves a vertex outward, if a side that ends at it comes too near to the centre of its cell.
    fn cleared(&self, mover: &Mover) -> Vec2 {
        let push = |side: Side| {
            let [left, right] = Vertex::at_ends_of(side).map(|end| self.position(end.south_east()));
            let inward = (right - left).perp().normalize_or_zero();
            inward * ((side.cell.centre() - left).dot(inward) - CLEARANCE).min(0.0)
        };
        if mover.at == mover.home && mover.is_square {
            return mover.at;
        }
        let sides = mover.vertex.arms().into_iter().flat_map(|arm| [arm, arm.flipped()]);
        let pushes = sides.filter(|side| self.level.is_floor(side.cell)).map(push);
        let (sum, most) = pushes
            .fold((Vec2::ZERO, 0.0_f32), |(sum, most), push| (sum + push, most.max(push.length())));
        mover.toward(mover.at + sum.clamp_length_max(most))
    }
}
