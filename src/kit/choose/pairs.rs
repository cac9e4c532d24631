//! Pairs a gate's leaf (the part that moves) with the frames whose openings it fits.

use glam::Vec3;

use super::gates::GatePlan;
use super::{Candidate, Dimensions, mismatch, shortlist};
use crate::kit::fit::frame::Opening;
use crate::kit::names::GATE;

// Ranking costs of a pair, which are added to those of its frame and its leaf.
const IN_TWO_FILES: f32 = 1.0;
const FALLBACK_FRAME: f32 = 6.0;
const PER_ASPECT: f32 = 4.0;
const PER_OUTLINE: f32 = 12.0;

pub(super) struct FrameModel<'a> {
    pub model: &'a Candidate,
    pub opening: Opening,
    /// The open fraction of the top of the opening's bounding box. It is lower for an arch.
    pub top_fill: f32,
    /// The area of the opening, as a fraction of a wall's.
    pub area: f32,
    pub cost: f32,
}

pub(super) struct LeafModel<'a> {
    pub model: &'a Candidate,
    pub size: Vec3,
    /// The fraction of the top of its bounding box that it fills. It is lower for an arched door.
    pub top_fill: f32,
    pub barred: bool,
    pub cost: f32,
}

impl<'a> LeafModel<'a> {
    /// Plans for this leaf in the frames that fit it best, and in a doorway cut from the wall.
    pub fn plans(&self, frames: &[FrameModel<'a>], dims: Dimensions) -> Vec<GatePlan<'a>> {
        /// A model that is not named as a gate counts as a leaf only if its misfit is below this.
        const MAX_MISFIT: f32 = 1.5;
        const FRAMES_TRIED: usize = 3;
        let is_named = self.model.words.any(GATE);
        let plan = |frame: Option<&'a Candidate>, leaves, area, cost: f32| GatePlan {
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
            (is_named || misfit < MAX_MISFIT)
                .then(|| plan(Some(frame.model), count, frame.area, frame.cost + misfit))
        });
        let mut plans = shortlist(pairs, |plan| plan.cost);
        plans.truncate(FRAMES_TRIED);
        let area = (self.size.x * self.size.y / (dims.cell * dims.height)).min(0.5);
        plans.extend(is_named.then(|| plan(None, 1, area, FALLBACK_FRAME)));
        plans
    }

    /// How badly the leaf fits an opening in size and outline, and how many copies are needed.
    fn misfit(&self, frame: &FrameModel) -> (f32, usize) {
        let (size, wanted) = (self.size, frame.opening);
        let aspect = |count: usize| {
            mismatch(size.x * count as f32 / size.y, wanted.x.length() / wanted.y.length())
        };
        let count = if aspect(2) < aspect(1) { 2 } else { 1 };
        let outline = if self.barred { 0.0 } else { (self.top_fill - frame.top_fill).abs() };
        let height = mismatch(size.y, wanted.y.length()).min(0.5);
        ((aspect(count) + height) * PER_ASPECT + outline * PER_OUTLINE, count)
    }
}
