//! How a model is built, as far as that tells what it can be. Nothing here depends on its scale.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::kit::shape::{Shape, Span};

/// Level surfaces within this share of a model's height count as one.
const LEVEL: f32 = 0.03;
/// The share of its height that counts as what it stands on.
const FOOT: f32 = 0.08;
/// How far its weight may lie beyond that, as a share of its width.
const OVERHANG: f32 = 0.15;
/// The heights at which a pole may show, below what it carries and above its foot.
const POLE: Span = Span { from: 0.1, to: 0.35 };
/// A pole is narrower than this share of the flag on it.
const POLE_WIDTH: f32 = 0.3;
/// Where its very bottom is measured, as a share of its height.
const BOTTOM: f32 = 0.015;
/// How much wider than a little above it the bottom of a bare pole is, and that of a foot.
const UNTAPERED: f32 = 0.9;
const FOOT_FLARE: f32 = 1.5;

// One side, as a share of another.
const PLATE: f32 = 0.1;
const FLAT: f32 = 0.13;
const NARROW: f32 = 0.25;
const SHALLOW: f32 = 0.3;
const THIN: f32 = 0.45;
const SLENDER: f32 = 1.5;
const LOG: f32 = 2.0;

// The share of its box that it covers. A disc covers 0.79.
const BULKY_COVER: f32 = 0.42;
const BROAD_COVER: f32 = 0.55;
const SQUARE_COVER: f32 = 0.85;

// The share of its top that is level: at least this much of a laid table, and of a coin.
const BARE_TOP: f32 = 0.25;
const COIN_TOP: f32 = 0.5;
/// In cells.
const HEAP_ACROSS: f32 = 0.12;

pub(in crate::kit) struct Build {
    /// Its longer and its shorter level side, and its height.
    long: f32,
    short: f32,
    high: f32,
    /// The share of its box that it covers when seen from its broad side, its end, and above.
    side_cover: f32,
    end_cover: f32,
    top_cover: f32,
    /// The share of its top that lies at one level, and that level's height above its foot.
    level_share: f32,
    level_height: f32,
    /// How much of a level line it covers at its very bottom, and at the least a little higher.
    bottom_width: f32,
    waist_width: f32,
    /// Whether the middle of its surface is over what it stands on.
    is_balanced: bool,
}

impl Build {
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

    /// Like a rug.
    pub fn is_flat(&self) -> bool {
        self.high < self.short * FLAT
    }

    /// Like a picture, or a shield with swords behind it.
    pub fn is_thin(&self) -> bool {
        self.short < self.long.max(self.high) * THIN
    }

    /// Like the door of a cupboard.
    pub fn is_plate(&self) -> bool {
        self.short.min(self.high) < self.long.max(self.high) * PLATE
    }

    pub fn is_upright_plate(&self) -> bool {
        self.short < self.high * PLATE
    }

    pub fn is_slender(&self) -> bool {
        self.high > self.long * SLENDER
    }

    /// Like a barrel, a sack or a stack of crates.
    pub fn holds_things(&self) -> bool {
        let is_bulky = self.side_cover.min(self.end_cover) > BULKY_COVER;
        is_bulky
            && self.high > self.short * SHALLOW
            && self.short > self.long.max(self.high) * NARROW
    }

    /// Square from above, and no taller than it is long. A stump is round, and a log is longer.
    pub fn is_box(&self) -> bool {
        self.holds_things()
            && self.top_cover > SQUARE_COVER
            && self.high < self.long
            && self.long < self.short * LOG
    }

    /// Things may stand on most of it.
    pub fn has_table_top(&self) -> bool {
        let is_broad = self.top_cover > BROAD_COVER && self.level_share > BARE_TOP;
        is_broad
            && self.level_height > self.high * SHALLOW
            && self.level_height < self.long * SLENDER
            && !self.is_flat()
    }

    /// A handrail has none, nor has a pair of them.
    pub fn has_treads(&self) -> bool {
        self.top_cover > BROAD_COVER && self.short > self.long * NARROW
    }

    pub fn can_be_sat_on(&self) -> bool {
        self.top_cover > BULKY_COVER && self.high > self.short * SHALLOW && !self.is_plate()
    }

    pub fn can_be_lain_on(&self) -> bool {
        self.top_cover > BROAD_COVER && !self.is_slender() && !self.is_thin_and_tall()
    }

    /// Like a headboard.
    fn is_thin_and_tall(&self) -> bool {
        self.short < self.long * NARROW && self.short < self.high
    }

    /// Bulky, or spread over the floor. `across` is in cells.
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
