//! Finds a kit's module: the size that its pieces share, and that suits the people it is made for.

use glam::Vec3Swizzles;

use super::floors::Tile;
use super::walls::Wall;
use super::{Candidate, mismatch, penalty};
use crate::kit::fit::shell::in_metres;
use crate::kit::names::GATE;
use crate::kit::person::PERSON;
use crate::kit::shape::Span;
use crate::kit::stature::{TOO_TALL, person_height};
use crate::kit::{Kit, Manifest, Tag};

/// The largest mismatch between a wall's length and a floor's side. Stones may stick out of either.
const ON_GRID: f32 = 0.05;
/// How high a room's wall is, in persons. A lower one is a garden's, and a higher one a castle's.
const WALL_IN_PERSONS: Span = Span { from: 0.95, to: 4.5 };
/// The sizes of cells and walls that are believed, in metres. Miniature kits have walls of 1.
const BELIEVED: Span = Span { from: 0.7, to: 12.0 };
/// Doors and furniture for a person of over this many metres show that a kit is in other units.
const GIANT: f32 = 4.5;
/// The least height of walls that have been scaled, in metres. It leaves headroom in a doorway.
const MIN_WALL: f32 = 3.0;

/// What the rest of a kit says about the size of its wall.
pub(super) struct Module<'a> {
    pub all: &'a [Candidate],
    /// The side of each floor.
    sides: Vec<f32>,
    /// A person's height, in the models' units.
    person: Option<f32>,
}

impl<'a> Module<'a> {
    pub fn of(all: &'a [Candidate], tiles: &[Tile]) -> Self {
        let whole = all.iter().filter(|model| model.why_part.is_none());
        let sizes = Vec::from_iter(whole.map(|model| (&model.words, model.shape.size())));
        let sides = tiles.iter().map(|tile| tile.side).collect();
        Self { all, sides, person: person_height(&sizes) }
    }

    pub fn has_floors(&self) -> bool {
        !self.sides.is_empty()
    }

    /// Whether this many floor tiles in a row are as long as `length`.
    pub fn is_tiled(&self, length: f32, count: f32) -> bool {
        self.sides.iter().any(|side| mismatch(side * count, length) < ON_GRID)
    }

    /// Whether one floor tile, or two, are as long as `length`.
    pub fn is_on_grid(&self, length: f32) -> bool {
        self.is_tiled(length, 1.0) || self.is_tiled(length, 2.0)
    }

    /// Whether a wall of this height could be a room's, for the kit's doors and furniture.
    pub fn suits_a_person(&self, height: f32) -> bool {
        self.person.is_none_or(|person| WALL_IN_PERSONS.contains(height / person))
    }

    /// A ranking bonus for a wall that other pieces were made for: doorways, windows and corners of
    /// its size, posts of its height, and gates that are named after it.
    pub fn support(&self, wall: &Wall) -> f32 {
        const SAME_SIZE: f32 = 0.06;
        /// A post is under this fraction of its height wide.
        const SLIM: f32 = 0.5;
        const PER_DOUBLING: f32 = 0.4;
        const HAS_GATE: f32 = 1.0;
        let goes_with = |model: &&Candidate| {
            let (size, tag) = (model.shape.size(), model.words.tag());
            let width = size.xz().max_element();
            tag.is_none_or(|tag| matches!(tag, Tag::Pillar | Tag::Stairs))
                && mismatch(size.y, wall.model.shape.size().y) < SAME_SIZE
                && (mismatch(width, wall.length) < SAME_SIZE || width < size.y * SLIM)
        };
        let details = Vec::from_iter(wall.model.words.details());
        let is_its_gate = |model: &Candidate| {
            model.words.any(GATE) && details.iter().all(|word| model.words.any(word))
        };
        let count = self.all.iter().filter(goes_with).count().max(1) as f32;
        count.log2() * PER_DOUBLING + penalty(self.all.iter().any(is_its_gate), HAS_GATE)
    }

    /// If no person would fit a wall of this length and height, a cell size in metres that mends
    /// that, and a warning.
    pub fn rescaled(&self, length: f32, height: f32) -> Option<(f32, String)> {
        let (cell, unit) = (in_metres(length), in_metres(length) / length);
        let person = self.person.filter(|_| self.suits_a_person(height));
        // Unlike a miniature kit, one whose walls are made to be stacked has full-sized furniture.
        let is_stacked = height * unit < PERSON[1]
            && self.person.is_some_and(|person| person > height * TOO_TALL);
        let is_giant = person.is_some_and(|person| person * unit > GIANT);
        let is_believed = BELIEVED.contains(height * unit) && cell <= BELIEVED.to;
        if is_believed && !is_giant && !is_stacked {
            return None;
        }
        let mended =
            length * person.map_or(0.0, |person| PERSON[1] / person).max(MIN_WALL / height);
        let mended = (mended * 2.0).round().max(1.0) / 2.0;
        let warning = format!(
            "as modelled, its cells are {cell:.2} m wide and its walls {:.2} m high, which fits no \
             person, so it is scaled to cells of {mended} m; `cell_size` in a kit.toml sets another",
            height * unit
        );
        Some((mended, warning))
    }
}

/// A warning if no person fits the kit's cells, unless `manifest` states their size.
pub(super) fn scale_warning(manifest: &Manifest, kit: &Kit) -> Option<String> {
    let (cell, height) = (kit.cell_size(), kit.wall_height());
    let is_believed = cell <= BELIEVED.to && BELIEVED.contains(height);
    (!is_believed && manifest.cell_size.or(manifest.wall_height).is_none()).then(|| {
        format!(
            "its cells are {cell} m wide and its walls {height} m high, which fits no person; \
             `cell_size` in a kit.toml scales the whole kit"
        )
    })
}
