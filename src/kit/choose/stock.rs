//! Sorts the models that could be gates into frames, leaves and whole gates, and plans each gate
//! that can be made of them.

use std::ops::Range;

use super::gates::Plan;
use super::pairs::{Frame, Leaf};
use super::reasons::{Reasons, unless, unless_called};
use super::walls::is_straight;
use super::{Candidate, Module, mismatch, penalty};
use crate::kit::Role;
use crate::kit::fit::breach::{applied_door, portcullis};
use crate::kit::fit::facing::{front_on, through_z};
use crate::kit::fit::frame::Opening;
use crate::kit::fit::is_barred;
use crate::kit::fit::parts::{Part, take_apart};
use crate::kit::fit::shell::Panel;
use crate::kit::names::{ACCENT, BLOCKOUT, GATE, PARTIAL, WALL};
use crate::kit::shape::{Shape, Span};
const NOT_GATE: &str =
    "window corner split tsplit crossing trap trapdoor floor barricade broken handle knob secret";
/// The heights that a gate may have, in walls, if no name vouches for it.
const DOOR_SIZED: Range<f32> = 0.5..2.2;

// What a plan loses by each shortcoming. A cost of 1 is about one more word in a name.
const DECORATED: f32 = 1.0;
const FRAGMENT: f32 = 2.0;
const CUT_OPEN: f32 = 2.0;
const MADE_LEAF: f32 = 5.0;
const NAMED_AS_WALL: f32 = 2.0;
const PER_SIZE: f32 = 3.0;
const PER_THICKNESS: f32 = 2.0;
const PER_FOREIGN_MATERIAL: f32 = 2.0;
const PER_LEAF_WORD: f32 = 0.25;
const PER_GAP: f32 = 10.0;

enum Item<'a> {
    Frame(Frame<'a>),
    Leaf(Leaf<'a>),
    Whole(Plan<'a>),
}

/// What a gate has to go with.
struct Setting<'a> {
    module: Module,
    wall: Option<&'a Candidate>,
    thickness: f32,
}

pub(super) fn plans<'a>(
    all: &'a [Candidate],
    module: Module,
    wall: Option<&Candidate>,
    reasons: &mut Reasons,
) -> Vec<Plan<'a>> {
    let thickness =
        wall.map_or(0.0, |wall| wall.shape.turned(front_on(&wall.shape)).scan().body().length());
    let setting = Setting { module, wall, thickness };
    let is_likely = |model: &&Candidate| {
        let (words, size) = (&model.words, model.shape.size());
        let is_sized = DOOR_SIZED.contains(&(size.y / module.height));
        let is_nameless = !words.mean_something() && !setting.has_names();
        words.any(GATE) || (is_sized && words.tag().is_none() && (words.any(WALL) || is_nameless))
    };
    let (mut frames, mut leaves, mut plans) = (Vec::new(), Vec::new(), Vec::new());
    for item in reasons.sift(Role::Gate, all.iter().filter(is_likely), |it| setting.sort(it)) {
        match item {
            Item::Frame(frame) => frames.push(frame),
            Item::Leaf(leaf) => leaves.push(leaf),
            Item::Whole(plan) => plans.push(plan),
        }
    }
    for leaf in &leaves {
        plans.extend(leaf.plans(&frames, module));
    }
    plans.extend(frames.iter().map(|frame| Plan {
        has_own_leaf: false,
        ..Plan::of(frame.model, frame.area, frame.cost + MADE_LEAF)
    }));
    plans
}

impl Setting<'_> {
    fn sort<'a>(&self, model: &'a Candidate) -> Result<Item<'a>, String> {
        /// Its least height for its width, and the greatest thickness of a leaf for its height.
        const LOW: f32 = 0.3;
        const THIN: f32 = 0.35;
        /// Without a name, a leaf must be this much narrower than it is high.
        const NARROW: f32 = 0.8;
        /// From this many cells long, one mesh may hold both frame and leaf.
        const WALL_SIZED: f32 = 0.85;
        unless_called(model, NOT_GATE)?;
        let (words, module) = (&model.words, self.module);
        if let Some(tag) = words.tag() {
            return Err(format!("its name is also that of a prop, tagged {tag}"));
        }
        let rotation = through_z(&model.shape);
        let shape = model.shape.turned(rotation);
        let (size, panel) = (shape.size(), Panel::of(&shape));
        let span = Span { from: 0.0, to: panel.length.length().max(size.y) };
        unless(
            !module.blocks && !is_straight(&shape, Panel { length: span, ..panel }),
            "it is bent, or has another wall joined to it",
        )?;
        unless(size.y < size.x * LOW, "it is too low for its width")?;

        let cost = self.frame_cost(model, panel);
        let area = |opening: Opening| {
            opening.x.length() * opening.y.length()
                / (panel.length.length().max(module.cell) * size.y.max(module.height))
        };
        let parts = Part::all_of(&model.model, &[]);
        let is_animated = parts.iter().any(|part| part.motion.is_some());
        if let Some(opening) = self.way_through(&shape).filter(|_| !is_animated) {
            let outline = 1.0 - shape.scan_within(opening.x, head(opening.y)).cover();
            return Ok(Item::Frame(Frame { model, opening, outline, area: area(opening), cost }));
        }
        // A leaf of planks within a rim would come apart too, but it is smaller than a wall.
        let is_plain_wall = words.any(WALL) && !words.any(GATE);
        let may_hold_leaf = parts.len() > 1
            || (!is_plain_wall
                && (words.any(WALL) || panel.length.length() > module.cell * WALL_SIZED));
        let apart =
            may_hold_leaf.then(|| take_apart(&parts, rotation)).flatten().map(|it| (it, 0.0));
        let applied =
            || (words.any(GATE) && may_hold_leaf).then(|| applied_door(&parts, rotation))?;
        let apart =
            apart.or_else(|| Some((portcullis(&parts, rotation).or_else(applied)?, CUT_OPEN)));
        if let Some((apart, extra)) = apart
            && let Some(opening) = self.way_through(&Shape::of(&apart.frame).turned(rotation))
        {
            let leaf =
                Shape::of(apart.leaves.iter().flat_map(|leaf| &leaf.meshes)).turned(rotation);
            self.could_be_leaf(&leaf, &shape)?;
            let plan = Plan::of(model, area(opening), cost + extra + gaps(&leaf));
            return Ok(Item::Whole(Plan {
                barred: is_barred(&leaf),
                leaves: apart.leaves.len(),
                ..plan
            }));
        }
        let is_leaf = size.z < size.y * THIN
            && !words.any(WALL)
            && (words.any(GATE) || is_animated || size.x < size.y * NARROW);
        unless(
            !is_leaf,
            "it has no opening that a body could pass, nor a leaf that comes out of one",
        )?;
        let outline = shape.scan_within(shape.bounds.x(), head(shape.bounds.y())).cover();
        let cost = words.details().count() as f32 * PER_LEAF_WORD
            + gaps(&shape)
            + penalty(words.any(PARTIAL), FRAGMENT);
        Ok(Item::Leaf(Leaf { model, size, outline, barred: is_barred(&shape), cost }))
    }

    /// Refuses what came out of a model if it is most of that model, or as large as a wall.
    fn could_be_leaf(&self, leaf: &Shape, whole: &Shape) -> Result<(), String> {
        const NEARLY: f32 = 0.9;
        const DEEP: f32 = 0.6;
        let (size, module) = (leaf.size(), self.module);
        let fills = |width: f32, height: f32| size.x > width * NEARLY && size.y > height * NEARLY;
        let is_as_wall = fills(module.cell, module.height)
            && size.x < module.cell / NEARLY
            && size.y < module.height / NEARLY;
        let is_wall = (is_as_wall || (size.y >= whole.size().y && size.x > whole.size().x * DEEP))
            && !is_barred(leaf);
        unless(is_wall || size.z > size.x * DEEP, "what shuts it is really a wall")
    }

    /// The opening of a frame, if it would let a body through once the frame is one cell wide.
    fn way_through(&self, frame: &Shape) -> Option<Opening> {
        /// Shares of the frame's length and height.
        const WIDE: f32 = 0.22;
        const HIGH: f32 = 0.5;
        const SILL: f32 = 0.06;
        let (length, height) = (frame.length().length(), frame.size().y);
        Opening::of(frame).filter(|opening| {
            opening.x.length() > length * WIDE
                && opening.y.length()
                    > height.min(length * self.module.height / self.module.cell) * HIGH
                && opening.y.from < frame.bounds.min.y + height * SILL
        })
    }

    /// How little a frame looks like the wall with a doorway in it.
    fn frame_cost(&self, model: &Candidate, panel: Panel) -> f32 {
        /// In cells, once it is scaled to the wall.
        const MUCH_THICKER: f32 = 0.25;
        let (words, module) = (&model.words, self.module);
        let size = mismatch(panel.length.length(), module.cell)
            + mismatch(panel.height.length(), module.height);
        let beyond = |ours: &Candidate, theirs: Option<&Candidate>| {
            ours.words.details().filter(|word| !theirs.is_some_and(|it| it.words.any(word))).count()
                as f32
        };
        let thicker = panel.body.length()
            / panel.length.length().max(module.cell.min(panel.height.length()))
            - self.thickness / module.cell;
        let unlike = self.wall.map_or(0.0, |wall| {
            beyond(wall, Some(model))
                + (thicker.abs() / MUCH_THICKER).min(1.0) * PER_THICKNESS
                + foreign_share(model, wall) * PER_FOREIGN_MATERIAL
        });
        beyond(model, self.wall)
            + unlike
            + size.min(1.0) * PER_SIZE
            + penalty(words.any(ACCENT) || words.any(BLOCKOUT), DECORATED)
            + penalty(words.any(PARTIAL) || words.any("fence"), FRAGMENT)
            + penalty(words.any(WALL) && !words.any(GATE), NAMED_AS_WALL)
    }

    /// In a kit whose names mean something, a model that is not named as a gate is seldom one.
    fn has_names(&self) -> bool {
        self.wall.is_none_or(|wall| wall.words.any(WALL))
    }
}

/// The cost of what can be seen through a leaf that is not bars, and so looks unfinished.
fn gaps(leaf: &Shape) -> f32 {
    /// An arched door fills this much of its box.
    const ARCHED: f32 = 0.9;
    penalty(!is_barred(leaf), (ARCHED - leaf.scan().cover()).max(0.0) * PER_GAP)
}

/// The share of a model's surface whose materials `wall` does not have.
fn foreign_share(model: &Candidate, wall: &Candidate) -> f32 {
    let (mut foreign, mut all) = (0.0, f32::MIN_POSITIVE);
    for mesh in model.model.meshes() {
        let area: f32 = mesh.triangles().map(|[a, b, c]| (b - a).cross(c - a).length()).sum();
        let is_shared = wall.model.meshes().any(|it| it.material.name == mesh.material.name);
        (foreign, all) = (foreign + penalty(!is_shared, area), all + area);
    }
    foreign / all
}

/// The top of a doorway, where an arch differs from a lintel.
fn head(heights: Span) -> Span {
    const SHARE: f32 = 0.15;
    Span { from: heights.to - heights.length() * SHARE, ..heights }
}
