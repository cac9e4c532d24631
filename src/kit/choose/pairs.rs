//! Pairs a leaf with the frames whose openings it suits.

use glam::Vec3;

use super::gates::Plan;
use super::{Candidate, Module, mismatch, shortlist};
use crate::kit::fit::frame::Opening;
use crate::kit::names::GATE;

// What a pair loses by each shortcoming, beside those of its frame and its leaf.
const IN_TWO_FILES: f32 = 1.0;
const MADE_FRAME: f32 = 6.0;
const PER_ASPECT: f32 = 4.0;
const PER_OUTLINE: f32 = 12.0;

pub(super) struct Frame<'a> {
    pub model: &'a Candidate,
    pub opening: Opening,
    /// How much of the opening's head is open, which is less for an arch.
    pub outline: f32,
    /// The share of a wall that its opening takes.
    pub area: f32,
    pub cost: f32,
}

pub(super) struct Leaf<'a> {
    pub model: &'a Candidate,
    pub size: Vec3,
    /// How much of its head it fills.
    pub outline: f32,
    pub barred: bool,
    pub cost: f32,
}

impl<'a> Leaf<'a> {
    /// It, in the frames that suit it best, and in a doorway cut from the wall.
    pub fn plans(&self, frames: &[Frame<'a>], module: Module) -> Vec<Plan<'a>> {
        /// Without a name, only a close fit says that it is a leaf.
        const CLOSE: f32 = 1.5;
        const FRAMES_TRIED: usize = 3;
        let is_named = self.model.words.any(GATE);
        let plan = |frame: Option<&'a Candidate>, leaves, area, cost: f32| Plan {
            frame,
            leaf: Some(self.model),
            leaves,
            has_own_leaf: true,
            barred: self.barred,
            area,
            cost: cost + self.cost + IN_TWO_FILES,
        };
        let pairs = frames.iter().filter_map(|frame| {
            let (misfit, count) = self.misfit(frame);
            (is_named || misfit < CLOSE)
                .then(|| plan(Some(frame.model), count, frame.area, frame.cost + misfit))
        });
        let mut plans = shortlist(pairs, |plan| plan.cost);
        plans.truncate(FRAMES_TRIED);
        let area = (self.size.x * self.size.y / (module.cell * module.height)).min(0.5);
        plans.extend(is_named.then(|| plan(None, 1, area, MADE_FRAME)));
        plans
    }

    /// How badly it suits an opening in size and outline, and how many of it are needed.
    fn misfit(&self, frame: &Frame) -> (f32, usize) {
        let (size, wanted) = (self.size, frame.opening);
        let aspect = |count: usize| {
            mismatch(size.x * count as f32 / size.y, wanted.x.length() / wanted.y.length())
        };
        let count = if aspect(2) < aspect(1) { 2 } else { 1 };
        let outline = if self.barred { 0.0 } else { (self.outline - frame.outline).abs() };
        let height = mismatch(size.y, wanted.y.length()).min(0.5);
        ((aspect(count) + height) * PER_ASPECT + outline * PER_OUTLINE, count)
    }
}
