//! Classifies the models that could be gates as frames, leaves (the parts that move) or whole
//! gates, and lists every gate that can be made from them.

use std::ops::Range;

use super::gates::GatePlan;
use super::pairs::{FrameModel, LeafModel};
use super::reasons::{Reasons, reject_if, reject_named};
use super::walls::is_straight;
use super::{Candidate, Dimensions, mismatch, penalty};
use crate::kit::Role;
use crate::kit::fit::cut_gate::{portcullis, stuck_on_door};
use crate::kit::fit::facing::{front_on, through_z};
use crate::kit::fit::frame::Opening;
use crate::kit::fit::is_barred;
use crate::kit::fit::parts::{Part, take_apart};
use crate::kit::fit::shell::Panel;
use crate::kit::names::{ACCENT, BLOCKOUT, GATE, PARTIAL, WALL};
use crate::kit::shape::{Shape, Span};

const NOT_GATE: &str =
    "window corner split tsplit crossing trap trapdoor floor barricade broken handle knob secret";
/// The range of heights, in wall heights, for a model that is not named as a gate.
const DOOR_SIZED: Range<f32> = 0.5..2.2;

// Ranking costs. For scale, one more word in a name costs about 1.
const DECORATED: f32 = 1.0;
const FRAGMENT: f32 = 2.0;
const CUT_OPEN: f32 = 2.0;
const FALLBACK_LEAF: f32 = 5.0;
const NOT_NAMED_GATE: f32 = 2.0;
const PER_SIZE: f32 = 3.0;
const PER_THICKNESS: f32 = 2.0;
const PER_FOREIGN_MATERIAL: f32 = 2.0;
const PER_LEAF_WORD: f32 = 0.25;
const PER_GAP: f32 = 10.0;

enum GateModel<'a> {
    Frame(FrameModel<'a>),
    Leaf(LeafModel<'a>),
    Whole(GatePlan<'a>),
}

/// The grid and the main wall, which a gate must match.
struct Context<'a> {
    dims: Dimensions,
    wall: Option<&'a Candidate>,
    thickness: f32,
}

pub(super) fn plans<'a>(
    all: &'a [Candidate],
    dims: Dimensions,
    wall: Option<&Candidate>,
    reasons: &mut Reasons,
) -> Vec<GatePlan<'a>> {
    let thickness =
        wall.map_or(0.0, |wall| wall.shape.turned(front_on(&wall.shape)).scan().body().length());
    let context = Context { dims, wall, thickness };
    let is_likely = |model: &&Candidate| {
        let (words, size) = (&model.words, model.shape.size());
        let is_sized = DOOR_SIZED.contains(&(size.y / dims.height));
        let is_nameless = !words.has_known_word() && !context.has_names();
        let may_be_wall = words.any(WALL) || is_nameless || context.is_wall_sized(model);
        // A door that was a panel of the wall would look like every other panel.
        let is_the_wall = wall.is_some_and(|wall| std::ptr::eq(wall, *model));
        words.any(GATE) || (is_sized && words.tag().is_none() && may_be_wall && !is_the_wall)
    };
    let (mut frames, mut leaves, mut plans) = (Vec::new(), Vec::new(), Vec::new());
    for item in reasons
        .measure_all(Role::Gate, all.iter().filter(is_likely), |model| context.classify(model))
    {
        match item {
            GateModel::Frame(frame) => frames.push(frame),
            GateModel::Leaf(leaf) => leaves.push(leaf),
            GateModel::Whole(plan) => plans.push(plan),
        }
    }
    for leaf in &leaves {
        plans.extend(leaf.plans(&frames, dims));
    }
    // A frame that only its size speaks for must have a leaf that fits it.
    let named = frames.iter().filter(|frame| !context.is_by_size_alone(frame.model));
    plans.extend(named.map(|frame| GatePlan {
        has_own_leaf: false,
        ..GatePlan::of(frame.model, frame.area, frame.cost + FALLBACK_LEAF)
    }));
    plans
}

impl Context<'_> {
    fn classify<'a>(&self, model: &'a Candidate) -> Result<GateModel<'a>, String> {
        /// The minimum ratio of height to width, and a leaf's maximum ratio of thickness to height.
        const MIN_ASPECT: f32 = 0.3;
        const MAX_THICKNESS: f32 = 0.35;
        /// The maximum ratio of width to height, for a leaf that is not named as one.
        const MAX_WIDTH: f32 = 0.8;
        /// A single mesh that is at least this many cells long may hold both frame and leaf.
        const WALL_SIZED: f32 = 0.85;
        reject_named(model, NOT_GATE)?;
        let (words, dims) = (&model.words, self.dims);
        if let Some(tag) = words.tag() {
            return Err(format!("its name is also that of a prop, tagged {tag}"));
        }
        let rotation = through_z(&model.shape);
        let shape = model.shape.turned(rotation);
        let (size, panel) = (shape.size(), Panel::of(&shape));
        let span = Span { from: 0.0, to: panel.length.length().max(size.y) };
        reject_if(
            !dims.blocks && !is_straight(&shape, Panel { length: span, ..panel }),
            "it is bent, or has another wall joined to it",
        )?;
        reject_if(size.y < size.x * MIN_ASPECT, "it is too low for its width")?;

        let cost = self.frame_cost(model, panel);
        let area = |opening: Opening| {
            opening.x.length() * opening.y.length()
                / (panel.length.length().max(dims.cell) * size.y.max(dims.height))
        };
        let parts = Part::all_of(&model.model, &[]);
        let is_animated = parts.iter().any(|part| part.motion.is_some());
        if let Some(opening) = self.passable_opening(&shape).filter(|_| !is_animated) {
            let has_lintel = opening.y.to < shape.bounds.max.y;
            reject_if(!has_lintel && !words.any(GATE), "it has a gap, but no lintel over it")?;
            let top_fill = 1.0 - shape.scan_within(opening.x, head(opening.y)).cover();
            return Ok(GateModel::Frame(FrameModel {
                model,
                opening,
                top_fill,
                area: area(opening),
                cost,
            }));
        }
        // A single mesh is split only if it is wall-sized, or a plank door's border would be
        // mistaken for a frame.
        let is_plain_wall = words.any(WALL) && !words.any(GATE);
        let may_hold_leaf = parts.len() > 1
            || (!is_plain_wall
                && (words.any(WALL) || panel.length.length() > dims.cell * WALL_SIZED));
        let apart = may_hold_leaf.then(|| take_apart(&parts, rotation)).flatten();
        let applied =
            || (words.any(GATE) && may_hold_leaf).then(|| stuck_on_door(&parts, rotation))?;
        let cut_open = || Some((portcullis(&parts, rotation).or_else(applied)?, CUT_OPEN));
        let apart = apart.map(|apart| (apart, 0.0)).or_else(cut_open);
        if let Some((apart, extra)) = apart
            && let Some(opening) = self.passable_opening(&Shape::of(&apart.frame).turned(rotation))
        {
            let leaf =
                Shape::of(apart.leaves.iter().flat_map(|leaf| &leaf.meshes)).turned(rotation);
            self.could_be_leaf(&leaf, &shape)?;
            let plan = GatePlan::of(model, area(opening), cost + extra + gap_cost(&leaf));
            return Ok(GateModel::Whole(GatePlan {
                barred: is_barred(&leaf),
                leaves: apart.leaves.len(),
                ..plan
            }));
        }
        // An export to OBJ puts the door of `wall_doorway` in `wall_doorway_door`.
        let is_door_alone = words.last().any("door") && size.x < dims.cell * WALL_SIZED;
        let is_narrow = size.x < size.y * MAX_WIDTH && !self.is_wall_sized(model);
        let is_leaf = size.z < size.y * MAX_THICKNESS
            && (!words.any(WALL) || is_door_alone)
            && (words.any(GATE) || is_animated || is_narrow);
        reject_if(
            !is_leaf,
            "it has no opening that a body could pass, nor a leaf that comes out of one",
        )?;
        let top_fill = shape.scan_within(shape.bounds.x(), head(shape.bounds.y())).cover();
        let cost = words.details().count() as f32 * PER_LEAF_WORD
            + gap_cost(&shape)
            + penalty(words.any(PARTIAL), FRAGMENT);
        Ok(GateModel::Leaf(LeafModel { model, size, top_fill, barred: is_barred(&shape), cost }))
    }

    /// Rejects a leaf that was split from a model if it is most of that model, or wall-sized.
    fn could_be_leaf(&self, leaf: &Shape, whole: &Shape) -> Result<(), String> {
        /// A leaf that fills this fraction of a wall's length and height is as large as one.
        const NEARLY: f32 = 0.9;
        /// A leaf's largest share of its model's width, and its largest thickness for its width.
        const MAX_SHARE: f32 = 0.6;
        const MAX_THICKNESS: f32 = 0.6;
        let (size, dims) = (leaf.size(), self.dims);
        let fills = |width: f32, height: f32| size.x > width * NEARLY && size.y > height * NEARLY;
        let is_as_wall = fills(dims.cell, dims.height)
            && size.x < dims.cell / NEARLY
            && size.y < dims.height / NEARLY;
        let is_wall = (is_as_wall
            || (size.y >= whole.size().y && size.x > whole.size().x * MAX_SHARE))
            && !is_barred(leaf);
        reject_if(is_wall || size.z > size.x * MAX_THICKNESS, "what shuts it is really a wall")
    }

    /// The frame's opening, if it is a doorway and not a niche or a slit. Fitting enlarges a small one.
    fn passable_opening(&self, frame: &Shape) -> Option<Opening> {
        /// Fractions of the frame's length and height.
        const MIN_WIDTH: f32 = 0.16;
        const MIN_HEIGHT: f32 = 0.36;
        const MAX_SILL: f32 = 0.06;
        let (length, height) = (frame.length().length(), frame.size().y);
        Opening::of(frame).filter(|opening| {
            opening.x.length() > length.min(height) * MIN_WIDTH
                && opening.y.length()
                    > height.min(length * self.dims.height / self.dims.cell) * MIN_HEIGHT
                && opening.y.from < frame.bounds.min.y + height * MAX_SILL
        })
    }

    /// A cost that grows the less a frame looks like the main wall with a doorway in it.
    fn frame_cost(&self, model: &Candidate, panel: Panel) -> f32 {
        /// The difference in thickness, in cells, at which that cost reaches its maximum.
        const MUCH_THICKER: f32 = 0.25;
        let (words, dims) = (&model.words, self.dims);
        let size = mismatch(panel.length.length(), dims.cell)
            + mismatch(panel.height.length(), dims.height);
        let extra_words = |ours: &Candidate, theirs: Option<&Candidate>| {
            ours.words
                .details()
                .filter(|word| !theirs.is_some_and(|model| model.words.any(word)))
                .count() as f32
        };
        let thicker = panel.body.length()
            / panel.length.length().max(dims.cell.min(panel.height.length()))
            - self.thickness / dims.cell;
        let unlike = self.wall.map_or(0.0, |wall| {
            extra_words(wall, Some(model))
                + (thicker.abs() / MUCH_THICKER).min(1.0) * PER_THICKNESS
                + foreign_share(model, wall) * PER_FOREIGN_MATERIAL
        });
        extra_words(model, self.wall)
            + unlike
            + size.min(1.0) * PER_SIZE
            + penalty(words.any(ACCENT) || words.any(BLOCKOUT), DECORATED)
            + penalty(words.any(PARTIAL) || words.any("fence"), FRAGMENT)
            + penalty(
                words.any(WALL) && !words.any(GATE) || self.is_by_size_alone(model),
                NOT_NAMED_GATE,
            )
    }

    /// Whether a model is as long and as high as the walls, so that it may be a doorway by any name.
    fn is_wall_sized(&self, model: &Candidate) -> bool {
        const SAME_SIZE: f32 = 0.1;
        let size = model.shape.size();
        mismatch(size.x.max(size.z), self.dims.cell) < SAME_SIZE
            && mismatch(size.y, self.dims.height) < SAME_SIZE
    }

    /// Whether a model is named as neither a gate nor a wall, in a kit whose names are meaningful.
    fn is_by_size_alone(&self, model: &Candidate) -> bool {
        self.has_names() && !model.words.any(GATE) && !model.words.any(WALL)
    }

    /// Whether the kit's names are meaningful. If so, a model without a gate's name is rarely one.
    fn has_names(&self) -> bool {
        self.wall.is_none_or(|wall| wall.words.any(WALL))
    }
}

/// The cost of holes in a leaf that is not made of bars. Such a leaf looks unfinished.
fn gap_cost(leaf: &Shape) -> f32 {
    /// An arched door fills this fraction of its bounding box.
    const ARCHED: f32 = 0.9;
    penalty(!is_barred(leaf), (ARCHED - leaf.scan().cover()).max(0.0) * PER_GAP)
}

/// The fraction of a model's surface area whose materials `wall` does not use.
fn foreign_share(model: &Candidate, wall: &Candidate) -> f32 {
    let (mut foreign, mut all) = (0.0, f32::MIN_POSITIVE);
    for mesh in model.model.meshes() {
        let area: f32 = mesh.triangles().map(|[a, b, c]| (b - a).cross(c - a).length()).sum();
        let is_shared = wall.model.meshes().any(|own| own.material.name == mesh.material.name);
        foreign += penalty(!is_shared, area);
        all += area;
    }
    foreign / all
}

/// The top part of a doorway's height, where an arch differs from a flat lintel.
fn head(heights: Span) -> Span {
    const FRACTION: f32 = 0.15;
    Span { from: heights.to - heights.length() * FRACTION, ..heights }
}
