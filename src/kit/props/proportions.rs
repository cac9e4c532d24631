//! Measures a model's proportions, to tell what kind of prop it can be. Scale does not matter here.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::kit::shape::{Shape, Span};

/// Horizontal surfaces within this fraction of a model's height count as one.
const LEVEL: f32 = 0.03;
/// The fraction of its height that counts as its base.
const FOOT: f32 = 0.08;
/// How far its centre of mass may lie outside its base, as a fraction of its width.
const OVERHANG: f32 = 0.15;
/// The fractions of its height at which to look for a pole.
const POLE: Span = Span { from: 0.1, to: 0.35 };
/// A pole is narrower than this fraction of the flag on it.
const POLE_WIDTH: f32 = 0.3;
/// Where the width of its bottom is measured, as a fraction of its height.
const BOTTOM: f32 = 0.015;
/// The minimum ratio of bottom width to waist width, for a bare pole and for a flared foot.
const UNTAPERED: f32 = 0.9;
const FOOT_FLARE: f32 = 1.5;

// Ratios of one side to another.
const PLATE: f32 = 0.1;
const FLAT: f32 = 0.13;
const NARROW: f32 = 0.25;
const SHALLOW: f32 = 0.3;
const THIN: f32 = 0.45;
const HALVED: f32 = 0.6;
const SLENDER: f32 = 1.5;
const LOG: f32 = 2.0;

// Fractions of the bounding box that are covered. A disc covers 0.79.
const BULKY_COVER: f32 = 0.42;
const BROAD_COVER: f32 = 0.55;
const SQUARE_COVER: f32 = 0.85;

// The level fraction of the top: the minimum for a table with things on it, and for a coin.
const BARE_TOP: f32 = 0.25;
const COIN_TOP: f32 = 0.5;
/// The minimum width of a heap, in cells.
const HEAP_ACROSS: f32 = 0.12;

pub(in crate::kit) struct Proportions {
    /// Its longer and its shorter horizontal side, and its height.
    long: f32,
    short: f32,
    high: f32,
    /// The fraction of its bounding box that it covers, seen from the side, the end and above.
    side_cover: f32,
    end_cover: f32,
    top_cover: f32,
    /// The largest fraction of its top that is at one height, and that height.
    level_share: f32,
    level_height: f32,
    /// Its width at the very bottom, and its smallest width a little higher up.
    bottom_width: f32,
    waist_width: f32,
    /// Whether the centroid of its surface is above its base.
    is_balanced: bool,
}

impl Proportions {
    pub fn of(shape: &Shape) -> Self {
        let quarter = shape.turned(Vec3::Y * 90.0);
        let (side, end) =
            if shape.size().x >= shape.size().z { (shape, &quarter) } else { (&quarter, shape) };
        let (size, ground) = (side.size(), side.bounds.min.y);
        let above = side.tipped().scan();
        let mut tops: Vec<_> = above.hits().map(|[_, top]| top.z - ground).collect();
        tops.sort_unstable_by(f32::total_cmp);
        let level_with =
            |first: usize| tops[first..].partition_point(|top| top - tops[first] <= size.y * LEVEL);
        let level = (0..tops.len()).max_by_key(|&first| level_with(first));
        let width =
            |share: f32| side.row(ground + size.y * share).into_iter().map(Span::length).sum();
        Self {
            long: size.x,
            short: size.z,
            high: size.y,
            side_cover: side.scan().cover(),
            end_cover: end.scan().cover(),
            top_cover: above.cover(),
            level_share: level.map_or(0.0, |first| level_with(first) as f32 / tops.len() as f32),
            level_height: level.map_or(0.0, |first| tops[first]),
            bottom_width: width(BOTTOM),
            waist_width: POLE.steps(10).map(width).fold(f32::INFINITY, f32::min),
            is_balanced: is_balanced(shape),
        }
    }

    pub fn stands(&self) -> bool {
        self.is_balanced
    }

    /// Whether it lies flat, like a rug.
    pub fn is_flat(&self) -> bool {
        self.high < self.short * FLAT
    }

    /// Whether it is thin, like a picture or a shield with swords behind it.
    pub fn is_thin(&self) -> bool {
        self.short < self.long.max(self.high) * THIN
    }

    /// Whether it is very thin, like a cupboard door.
    pub fn is_plate(&self) -> bool {
        self.short.min(self.high) < self.long.max(self.high) * PLATE
    }

    /// Whether it is higher than it is deep, as whatever hangs on a wall is.
    pub fn is_upright(&self) -> bool {
        self.high > self.short
    }

    /// Whether it is much longer than it is high, like a body on the ground.
    pub fn is_lying(&self) -> bool {
        self.high < self.long * HALVED
    }

    pub fn is_upright_plate(&self) -> bool {
        self.short < self.high * PLATE
    }

    pub fn is_slender(&self) -> bool {
        self.high > self.long * SLENDER
    }

    /// Whether it is much wider than it is deep, like a pillar that is sunk into a wall.
    pub fn is_halved(&self) -> bool {
        self.short < self.long * HALVED
    }

    /// Whether it is bulky, like a barrel, a sack or a stack of crates.
    pub fn holds_things(&self) -> bool {
        let is_bulky = self.side_cover.min(self.end_cover) > BULKY_COVER;
        is_bulky
            && self.high > self.short * SHALLOW
            && self.short > self.long.max(self.high) * NARROW
    }

    /// Whether it is square from above, and not tall or long. That rules out a stump or a log.
    pub fn is_box(&self) -> bool {
        self.holds_things()
            && self.top_cover > SQUARE_COVER
            && self.high < self.long
            && self.long < self.short * LOG
    }

    /// Whether it has a broad, level top that things can stand on.
    pub fn has_table_top(&self) -> bool {
        let is_broad = self.top_cover > BROAD_COVER && self.level_share > BARE_TOP;
        is_broad
            && self.level_height > self.high * SHALLOW
            && self.level_height < self.long * SLENDER
            && !self.is_flat()
    }

    /// Whether it is broad enough to have treads. That rules out a handrail, or a pair of them.
    pub fn has_treads(&self) -> bool {
        self.top_cover > BROAD_COVER && self.short > self.long * NARROW
    }

    pub fn can_be_sat_on(&self) -> bool {
        self.top_cover > BULKY_COVER && self.high > self.short * SHALLOW && !self.is_plate()
    }

    pub fn can_be_lain_on(&self) -> bool {
        self.top_cover > BROAD_COVER && !self.is_slender() && !self.is_thin_and_tall()
    }

    /// Whether it is thin and tall, like a headboard.
    fn is_thin_and_tall(&self) -> bool {
        self.short < self.long * NARROW && self.short < self.high
    }

    /// Whether it is bulky, or a mound on the floor. `across` is its width in cells.
    pub fn is_heap(&self, across: f32) -> bool {
        let is_bulky = self.short.min(self.high) > self.long.max(self.high) * THIN;
        // A coin is as thick at its rim as in its middle.
        let is_mound = self.high < self.short
            && across > HEAP_ACROSS
            && self.short > self.long * THIN
            && self.level_share < COIN_TOP;
        is_bulky || is_mound
    }

    /// A banner that ends in a point narrows all the way down, and a pole does not.
    pub fn is_on_a_pole(&self) -> bool {
        self.waist_width < self.long * POLE_WIDTH
            && self.bottom_width >= self.waist_width * UNTAPERED
    }

    pub fn has_foot(&self) -> bool {
        self.bottom_width > self.waist_width * FOOT_FLARE && self.bottom_width > self.long * THIN
    }
}

fn is_balanced(shape: &Shape) -> bool {
    let (ground, size) = (shape.bounds.min.y, shape.size());
    let (mut moment, mut area) = (Vec2::ZERO, 0.0);
    for &[a, b, c] in &shape.triangles {
        let weight = (b - a).cross(c - a).length();
        moment += (a + b + c).xz() / 3.0 * weight;
        area += weight;
    }
    let foot =
        shape.between(Span { from: ground, to: ground + size.y * FOOT }).unwrap_or(shape.bounds);
    let (middle, margin) = (moment / area, size.xz() * OVERHANG + size.max_element() * 1e-3);
    middle.cmpge(foot.min.xz() - margin).all() && middle.cmple(foot.max.xz() + margin).all()
}
