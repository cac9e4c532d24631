//! Measures and ranks walls, which must be solid, straight and upright.

use std::ops::Range;

use glam::{Vec3, Vec3Swizzles};

use super::module::Module;
use super::reasons::{Reasons, percent, reject_if, reject_named};
use super::{Candidate, Ranking, mismatch, penalty};
use crate::kit::fit::facing::front_on;
use crate::kit::fit::parts::{GateParts, Part, sort_parts};
use crate::kit::fit::shell::Panel;
use crate::kit::manifest::{Entry, WallKind};
use crate::kit::names::{ACCENT, GATE, PARTIAL, TORCH, WALL};
use crate::kit::shape::{Shape, Span};
use crate::kit::{Alpha, Role, Tag};

const NOT_WALL: &str = "window fence railing roof trim cover decal secret hidden";
/// Words for a wall that stands outdoors, and is no room's.
const OUTDOOR: &str = "garden hedge yard retaining";
/// The ratios of height to length that a wall may have, and those that most walls have.
const UPRIGHT: Range<f32> = 0.15..4.0;
const USUAL: Range<f32> = 0.55..1.7;
/// The ratios at which a wall's own length makes a cell that a person can use.
const CELL_SIZED: Range<f32> = 0.3..2.1;
/// The fraction of its face that a wall must cover. A backing sheet is added behind small cracks.
const MIN_COVER: f32 = 0.9;
/// The covered fraction at which a wall counts as having no holes.
const SOLID: f32 = 0.995;
/// The largest mismatch at which two lengths, or two heights, count as equal.
const SAME_LENGTH: f32 = 0.02;
const SAME_HEIGHT: f32 = 0.06;

pub(super) struct Wall<'a> {
    pub model: &'a Candidate,
    /// The rotation that lays it along X, with its front toward +Z.
    pub rotation: Vec3,
    /// Its length in a cell: its model's, unless it `is_resized`.
    pub length: f32,
    /// Whether its model is so narrow that it is repeated, or so long that only a part is used.
    is_resized: bool,
    pub height: f32,
    pub thickness: f32,
    /// How far anything sticks out of its face, above its base.
    pub relief: f32,
    pub block: bool,
    /// Whether it has no holes.
    pub solid: bool,
}

impl<'a> Wall<'a> {
    fn of(model: &'a Candidate) -> Result<Self, String> {
        /// The minimum [`squareness`] of a block.
        const SQUARE: f32 = 0.85;
        /// What fills more of its length than this is a panel between two posts, and no door.
        const MAX_DOOR: f32 = 0.7;
        let rotation = front_on(&model.shape);
        let shape = model.shape.turned(rotation);
        let panel = Panel::of_wall(&shape);
        let (length, height, block) =
            (panel.length.length(), panel.height.length(), panel.is_block());
        reject_if(
            !UPRIGHT.contains(&(height / length)),
            format!("it is {height:.2} high and {length:.2} long, which is out of proportion"),
        )?;
        reject_if(
            panel.cover < MIN_COVER,
            format!("{} of it is open", percent(1.0 - panel.cover)),
        )?;
        reject_if(
            !block && !is_straight(&shape, panel),
            "it is bent, or has another wall joined to it",
        )?;
        reject_if(
            block && squareness(&shape) < SQUARE,
            "it is as thick as a block, but not square",
        )?;
        let is_open_ended =
            block && Panel::of_wall(&shape.turned(Vec3::Y * 90.0)).cover < MIN_COVER;
        reject_if(is_open_ended, "it is as thick as a block, but open from the side")?;
        // A doorway with its door shut looks solid too.
        let parts = Part::all_of(&model.model, &[]);
        let is_door = |gate: GateParts| {
            let leaves = Shape::of(gate.leaves.iter().flat_map(|leaf| &leaf.meshes));
            leaves.turned(rotation).size().x < length * MAX_DOOR
        };
        reject_if(
            parts.len() > 1 && sort_parts(&parts, rotation).is_some_and(is_door),
            "it has a door in it",
        )?;
        let resized = cell_length(length, height).filter(|_| !block && model.words.any(WALL));
        Ok(Self {
            model,
            rotation,
            length: resized.unwrap_or(if block { shape.size().x } else { length }),
            is_resized: resized.is_some(),
            height,
            thickness: panel.body.length(),
            relief: shape.above_plinth().to - panel.body.to,
            block,
            solid: is_solid(&shape, panel),
        })
    }

    /// Like [`of`](Self::of), for a model that is not named as a wall. `large` is the width of the
    /// kit's larger models.
    fn by_shape(model: &'a Candidate, module: &Module, large: f32) -> Result<Self, String> {
        /// The fraction of its rectangle that it must fill. This rules out a rounded gravestone.
        const MIN_FILL: f32 = 0.97;
        /// The minimum length, as a fraction of `large`.
        const MIN_LENGTH: f32 = 0.6;
        let size = model.shape.size();
        let width = size.xz().max_element();
        let on_grid = module.is_on_grid(width);
        reject_if(!on_grid && width < large * MIN_LENGTH, "it is too small")?;
        reject_if(size.y < width * USUAL.start, "it is too low")?;
        let wall = Self::of(model)?;
        let shape = model.shape.turned(wall.rotation);
        let outline = shape.scan_within(shape.length(), shape.closed_height()).cover();
        reject_if(!wall.solid || outline < MIN_FILL, "it is not a solid oblong")?;
        Ok(wall)
    }

    pub fn entry(&self) -> Entry {
        Entry { length: self.is_resized.then_some(self.length), ..self.model.entry() }
    }

    /// Whether it was modelled in the proportions that most walls have.
    fn is_usual(&self) -> bool {
        !self.is_resized && USUAL.contains(&(self.height / self.length))
    }

    pub fn same_size(&self, other: &Self) -> bool {
        self.block == other.block
            && mismatch(self.length, other.length) < SAME_LENGTH
            && mismatch(self.height, other.height) < SAME_HEIGHT
    }

    /// Whether it is a whole wall of a room, in the size that the rest of the kit is made for.
    fn is_sound(&self, module: &Module) -> bool {
        self.solid
            && self.is_usual()
            && (!module.has_floors() || module.is_on_grid(self.length))
            && module.suits_a_person(self.height)
            && !self.model.words.any(PARTIAL)
            && !self.model.words.any(OUTDOOR)
    }

    /// Roughly how many models have the same bounding box, as its variants and doorways do.
    fn same_size_count(&self, all: &[Candidate]) -> f32 {
        /// A model whose size differs by this fraction of the length counts as a half.
        const NEAR: f32 = 0.02;
        let measures = |model: &Candidate| {
            let size = model.shape.size();
            Vec3::new(size.xz().max_element(), size.y, size.xz().min_element())
        };
        let own = measures(self.model);
        let likeness = |other: &Candidate| {
            let apart = |own: Vec3| (measures(other) - own).abs().max_element() / (own.x * NEAR);
            1.0 / (1.0 + apart(own).min(apart(own.with_y(self.height))).powi(2))
        };
        all.iter().map(likeness).sum()
    }

    /// Whether it has glass, or most of its top edge is well below its highest point.
    pub fn looks_like_a_window(&self) -> bool {
        const SHOULDERS: f32 = 0.85;
        let has_glass = self.model.model.meshes().any(|mesh| mesh.material.alpha == Alpha::Blend);
        has_glass || (!self.block && self.height < self.model.shape.size().y * SHOULDERS)
    }

    /// Whether a block has its detail on one side only, so that its other sides would look bare.
    fn is_lopsided(&self) -> bool {
        const OFF_CENTRE: f32 = 0.05;
        let (shape, corners) = (&self.model.shape, self.model.shape.triangles.as_flattened());
        let detail = corners.iter().sum::<Vec3>() / corners.len() as f32;
        self.block && (detail - shape.bounds.center()).xz().length() > self.length * OFF_CENTRE
    }
}

/// The length to repeat or cut a wall to, if its own would make a cell too narrow or too vast.
fn cell_length(length: f32, height: f32) -> Option<f32> {
    match height / length {
        ratio if CELL_SIZED.contains(&ratio) => None,
        ratio if ratio > 1.0 => Some(length * (ratio / USUAL.end).ceil()),
        _ => Some(height),
    }
}

/// How far a model reaches into the corners of its bounding box, seen from above: 1 for a square,
/// and 0.71 for a round tower.
fn squareness(shape: &Shape) -> f32 {
    let diagonal = shape.turned(Vec3::Y * 45.0).above_plinth().length();
    let (size, depth) = (shape.length().length(), shape.above_plinth().length());
    diagonal * std::f32::consts::SQRT_2 / (size + depth)
}

/// Whether a wall has no holes.
pub(super) fn is_solid(shape: &Shape, Panel { length, height, .. }: Panel) -> bool {
    /// The parts of its length and its height that leave out toothed ends and a ragged top.
    const MIDDLE: Span = Span { from: 0.06, to: 0.94 };
    const BELOW_TOP: Span = Span { from: 0.0, to: 0.9 };
    shape.scan_within(length.part(MIDDLE), height.part(BELOW_TOP)).cover() > SOLID
}

/// Whether a wall or a frame has no other wall joined to it.
pub(super) fn is_straight(shape: &Shape, panel: Panel) -> bool {
    /// Its depth must be under `SHALLOW` lengths, or exceed its body's by under `TRIM` lengths.
    const SHALLOW: f32 = 0.48;
    const TRIM: f32 = 0.12;
    let (depth, length) = (shape.above_plinth().length(), panel.length.length());
    depth < length * SHALLOW || depth < panel.body.length() + length * TRIM
}

/// Whether its name says that it is a prop.
pub(super) fn is_furniture(model: &Candidate) -> bool {
    model.words.tag().is_some_and(|tag| tag != Tag::Rubble)
}

/// Rejects a model that is not named as a wall and nothing else.
fn named_as_wall(model: &Candidate) -> Result<(), String> {
    reject_if(is_furniture(model), "its name is also that of a prop")?;
    [GATE, TORCH, NOT_WALL].into_iter().try_for_each(|words| reject_named(model, words))
}

/// The models that could be walls: those with a wall's name and, unless one of them suits the
/// kit's module, those with a wall's shape.
pub(super) fn measure<'a>(module: &Module<'a>, reasons: &mut Reasons) -> Vec<Wall<'a>> {
    let all = module.all;
    let mut walls = reasons.measure_all(
        Role::Wall,
        all.iter().filter(|model| model.words.any(WALL)),
        |model| named_as_wall(model).and_then(|()| Wall::of(model)),
    );
    if walls.iter().any(|wall| wall.is_sound(module)) {
        return walls;
    }
    let mut widths: Vec<_> =
        all.iter().map(|model| model.shape.size().xz().max_element()).collect();
    widths.sort_by(f32::total_cmp);
    let large = widths.get(widths.len() * 4 / 5).copied().unwrap_or_default();
    let others = all.iter().filter(|model| match model.words.any(WALL) {
        true => named_as_wall(model).is_err(),
        false => !model.words.has_known_word() || model.words.any("tile brick stones rock"),
    });
    let has_named = !walls.is_empty();
    let mut shaped = reasons.measure_all(Role::Wall, others, |model| {
        reject_named(model, GATE)?;
        reject_named(model, if model.words.any(WALL) { "window secret hidden" } else { NOT_WALL })?;
        let wall = Wall::by_shape(model, module, large)?;
        reject_if(has_named && !wall.is_sound(module), "it does not suit the kit's other pieces")?;
        Ok(wall)
    });
    // A scene's many crates would otherwise outvote its one wall.
    if shaped.iter().any(|wall| wall.is_sound(module)) {
        shaped.retain(|wall| wall.is_sound(module));
    }
    walls.extend(shaped);
    if !walls.is_empty() || module.has_floors() {
        return walls;
    }
    // With nothing else to build from, even a crate can be a block wall.
    all.iter().filter_map(|model| Wall::of(model).ok()).filter(|wall| wall.block).collect()
}

/// The walls that are worth a trial as the main one, best first.
pub(super) fn ranked<'a>(
    walls: &'a [Wall<'a>],
    module: &Module,
    kind: Option<WallKind>,
) -> Ranking<&'a Wall<'a>> {
    const SLIGHT: f32 = 0.5;
    const DECORATED: f32 = 1.0;
    const OFF_THE_GRID: f32 = 2.5;
    const ODD_HEIGHT: f32 = 3.0;
    const FRAGMENT: f32 = 4.0;
    const CRACKED: f32 = 5.0;
    const NOT_AS_STATED: f32 = 20.0;
    let counts = Vec::from_iter(walls.iter().map(|wall| wall.same_size_count(module.all)));
    Ranking::of(walls, |wall| {
        let words = &wall.model.words;
        // Artists often make lettered variants of the plain wall, to hide repetition.
        let namesakes = walls.iter().zip(&counts).filter(|(other, _)| other.model.words == *words);
        // Such variants share their count, so that the plainest of them comes first.
        let variants = namesakes.clone().filter(|(other, _)| {
            std::ptr::eq(*other, *wall) || (!words.is_empty() && other.same_size(wall))
        });
        let same_size = variants.map(|(_, &count)| count).fold(1.0, f32::max);
        let (has_tile, has_tiles) =
            (module.is_tiled(wall.length, 1.0), module.is_on_grid(wall.length));
        wall.model.complexity() - same_size.ln() - module.support(wall)
            + penalty(namesakes.count() == 1, SLIGHT)
            + penalty(!words.any(WALL) || named_as_wall(wall.model).is_err(), DECORATED)
            + penalty(!module.suits_a_person(wall.height) || words.any(OUTDOOR), FRAGMENT)
            + penalty(wall.block, SLIGHT)
            + penalty(wall.is_lopsided(), DECORATED)
            + penalty(words.any(ACCENT), DECORATED)
            + penalty(!words.any(WALL) && wall.looks_like_a_window(), OFF_THE_GRID)
            + penalty(!has_tile, if has_tiles { DECORATED } else { OFF_THE_GRID })
            + penalty(!wall.is_usual(), ODD_HEIGHT)
            + penalty(words.any(PARTIAL), FRAGMENT)
            + penalty(!wall.solid, CRACKED)
            + penalty(
                kind.is_some_and(|kind| wall.block != (kind == WallKind::Blocks)),
                NOT_AS_STATED,
            )
    })
}
