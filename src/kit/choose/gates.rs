//! Chooses gates: models that have both frame and leaf, or else a frame and a leaf that fits it.

use super::walls::is_straight;
use super::{Candidate, Module, best, mismatch, penalty};
use crate::kit::fit::facing::through_z;
use crate::kit::fit::frame::{Opening, take_apart};
use crate::kit::fit::is_barred;
use crate::kit::fit::shell::Panel;
use crate::kit::manifest::{Entries, Entry, LeafEntry};
use crate::kit::names::{ACCENT, GATE, WALL, Words};
use crate::kit::shape::{Shape, Span};
use crate::layout::GateKind;

const NOT_GATE: &str =
    "window corner split crossing trap trapdoor floor barricade fence broken handle knob secret";

/// A gate that could be made, and how much it leaves to be desired.
struct Plan {
    entry: Entry,
    barred: bool,
    cost: f32,
}

impl Plan {
    /// Whether its frame or a leaf has one of these words in its name.
    fn is_called(&self, words: &str) -> bool {
        let leaves = self.entry.leaves().iter().map(|leaf| (&leaf.node, &leaf.file));
        let mut names = leaves
            .chain([(&self.entry.node, &self.entry.file)])
            .filter_map(|(node, file)| node.as_ref().or(file.as_ref())?.rsplit('/').next());
        names.any(|name| Words::of(name).any(words))
    }
}

struct Frame<'a> {
    model: &'a Candidate,
    opening: Opening,
    /// How much of the opening's head is open, which is less for an arch.
    outline: f32,
    cost: f32,
}

struct Leaf<'a> {
    model: &'a Candidate,
    shape: Shape,
}

#[derive(Default)]
struct Stock<'a> {
    whole: Vec<Plan>,
    frames: Vec<Frame<'a>>,
    leaves: Vec<Leaf<'a>>,
}

pub(super) fn choose(all: &[Candidate], module: Module) -> Vec<Entry> {
    let eligible =
        || all.iter().filter(|model| model.words.tag().is_none() && !model.words.any(NOT_GATE));
    let mut plans = Stock::of(eligible().filter(|model| model.words.any(GATE)), module).plans();
    if plans.is_empty() {
        let unnamed =
            eligible().filter(|model| model.words.any(WALL) || !model.words.mean_something());
        // With no name to go on, it must at least be about as big as a door.
        let sized =
            unnamed.filter(|model| (0.5..2.2).contains(&(model.shape.size().y / module.height)));
        plans = Stock::of(sized, module).plans();
    }
    plans.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    let cheapest = plans.first().map_or(0.0, |plan| plan.cost);
    plans.retain(|plan| plan.cost < cheapest + 5.0);

    let mut take = |suits: fn(&Plan) -> bool| Some(plans.remove(plans.iter().position(suits)?));
    let door =
        take(|plan| !plan.barred && !plan.is_called("boss lock locked")).or_else(|| take(|_| true));
    let locked = take(|plan| plan.is_called("lock locked"));
    let boss = take(|plan| plan.is_called("boss"))
        .or_else(|| take(|plan| plan.barred))
        .or_else(|| take(|_| true));
    let locked = locked.or_else(|| take(|plan| !plan.barred));
    let uses = [(door, None), (boss, Some(GateKind::Boss)), (locked, Some(GateKind::Locked))];
    uses.into_iter()
        .filter_map(|(plan, kind)| Some(Entry { kinds: Vec::from_iter(kind), ..plan?.entry }))
        .collect()
}

impl<'a> Stock<'a> {
    fn of(models: impl Iterator<Item = &'a Candidate>, module: Module) -> Self {
        let mut stock = Self::default();
        models.for_each(|model| stock.add(model, module));
        stock
    }

    fn add(&mut self, model: &'a Candidate, module: Module) {
        let rotation = through_z(&model.shape);
        let shape = model.shape.turned(rotation);
        let size = shape.size();
        let length = Panel::of(&shape).length.length();
        if !(module.blocks || is_straight(&shape, length.max(size.y))) || size.y < size.x * 0.3 {
            return;
        }
        let passable = |opening: &Opening| {
            opening.x.length() > length * 0.22
                && opening.y.length() > size.y.min(length * module.height / module.cell) * 0.5
                && opening.y.from < shape.bounds.min.y + size.y * 0.06
        };
        let cost = model.complexity()
            + penalty(model.words.any(ACCENT), 1.0)
            + (mismatch(length, module.cell) + mismatch(size.y, module.height)).min(1.0) * 3.0;
        if let Some(opening) = Opening::of(&shape).filter(passable) {
            let outline = 1.0 - shape.scan_within(opening.x, head(opening.y)).cover();
            return self.frames.push(Frame { model, opening, outline, cost });
        }
        let nodes = model.parts();
        // A leaf of planks within a rim would come apart too, but it is smaller than a wall.
        let could_be_whole =
            nodes.len() > 1 || length > module.cell * 0.85 || model.words.any(WALL);
        let turned = |meshes| Shape::of(meshes).turned(rotation);
        let apart = could_be_whole.then(|| take_apart(&nodes, rotation)).flatten();
        if let Some((frame, leaves)) = &apart
            && Opening::of(&turned(Vec::from_iter(frame))).as_ref().is_some_and(passable)
        {
            let barred = is_barred(&turned(leaves.iter().flat_map(|leaf| &leaf.meshes).collect()));
            self.whole.push(Plan { entry: model.entry(), barred, cost });
        } else if size.z < size.y * 0.35
            && !model.words.any(WALL)
            && (model.words.any(GATE) || size.x < size.y * 0.8)
        {
            self.leaves.push(Leaf { model, shape });
        }
    }

    fn plans(self) -> Vec<Plan> {
        let Self { whole: mut plans, frames, leaves } = self;
        let plainest = best(&frames, |frame| frame.cost);
        for leaf in &leaves {
            let frame = best(&frames, |frame| frame.cost + frame.misfit(leaf).0);
            let (misfit, count) = frame.map_or((4.0, 1), |frame| frame.misfit(leaf));
            if frame.is_none() && !leaf.model.words.any(GATE) {
                continue;
            }
            let Entry { file, node, .. } = leaf.model.entry();
            let entries =
                Entries(Some(vec![LeafEntry { file, node, ..LeafEntry::default() }; count]));
            plans.push(Plan {
                entry: Entry {
                    leaf: entries,
                    ..frame.map(|frame| frame.model.entry()).unwrap_or_default()
                },
                barred: is_barred(&leaf.shape),
                cost: frame.map_or(2.0, |frame| frame.cost)
                    + misfit
                    + leaf.model.complexity() / 4.0
                    + 1.0,
            });
        }
        if let Some(frame) = plainest.filter(|_| plans.is_empty()) {
            // Each gets a fallback leaf.
            plans.extend([false, true].map(|barred| Plan {
                entry: frame.model.entry(),
                barred,
                cost: frame.cost,
            }));
        }
        plans
    }
}

impl Frame<'_> {
    /// How badly a leaf suits the opening in size and outline, and how many of it are needed.
    fn misfit(&self, leaf: &Leaf) -> (f32, usize) {
        let (size, wanted) = (leaf.shape.size(), self.opening);
        let aspect = |count: usize| {
            mismatch(size.x * count as f32 / size.y, wanted.x.length() / wanted.y.length())
        };
        let count = if aspect(2) < aspect(1) { 2 } else { 1 };
        let outline = if is_barred(&leaf.shape) {
            0.0
        } else {
            (leaf.shape.scan_within(leaf.shape.bounds.x(), head(leaf.shape.bounds.y())).cover()
                - self.outline)
                .abs()
        };
        (
            (aspect(count) + mismatch(size.y, wanted.y.length()).min(0.5)) * 4.0 + outline * 12.0,
            count,
        )
    }
}

/// The top of a doorway, where an arch differs from a lintel.
fn head(heights: Span) -> Span {
    Span { from: heights.to - heights.length() * 0.15, ..heights }
}
