//! The hatching that shows rock behind a wall: small patches of strokes, each at its own angle, that
//! butt against each other and fray at the outer edge.

use std::collections::BTreeSet;
use std::f32::consts::PI;

use glam::{IVec2, Vec2};

use super::colors::{INK, ROCK};
use super::{Plan, corner_of};
use crate::canvas::{Canvas, Path, Pen};
use crate::layout::{Cell, Region, nearest_on};

/// The distance between patches, in units. The other lengths are in patches.
const PATCH: f32 = 0.72;
/// How far a patch strays from its place in the lattice.
const JITTER: f32 = 0.28;
/// The least and the most that the middle of a patch may be from a wall.
const REACH: [f32; 2] = [0.98, 1.4];
/// The offsets of a patch's strokes from its middle, and the least and the most that they reach from it.
const STROKES: [f32; 5] = [-0.56, -0.28, 0.0, 0.28, 0.56];
const HALF_STROKE: [f32; 2] = [0.5, 0.72];
const WASH: f32 = 2.3;
/// Enclosed rock of up to this many cells is all washed, or it would look like a room.
const WASHED_POCKET: i32 = 80;

/// How far the hatching reaches from a wall, in units.
pub(in crate::export) const HATCHING_DEPTH: f32 = PATCH * (REACH[1] + HALF_STROKE[0]);

impl Plan<'_> {
    /// Shades the rock round `floor`, which is drawn later and covers what strays onto it.
    pub(super) fn draw_rock(&self, canvas: &mut Canvas, floor: &Path) {
        let side = PATCH * self.unit();
        canvas.stroke(floor.clone(), Pen::new(WASH * side, ROCK));
        canvas.fill(self.pockets(WASHED_POCKET), ROCK);
        if !self.is_ornate() {
            return;
        }
        let patches = self.patches(side / self.scale);
        let strokes = patches.iter().flat_map(|&patch| strokes(patch, &patches));
        let strokes = strokes.map(|ends| ends.map(|end| self.corner + end * side));
        canvas.stroke(Path::lines(strokes), Pen::new(0.85 * self.fine().width, INK));
    }

    /// The patches beside the walls. `side` is the distance between two, in cells.
    fn patches(&self, side: f32) -> BTreeSet<Cell> {
        let mut walls = self.level.wall_edges();
        walls.retain(|wall| !self.level.is_floor(wall.beyond()));
        let (origin, mut patches) = (corner_of(self.region), BTreeSet::new());
        for wall in walls {
            let [a, b] = self.outline.ends(wall).map(|end| (end - origin) / side);
            let near = Region::between(Cell::under(a), Cell::under(b)).grown(2);
            patches.extend(near.cells().filter(|&patch| {
                let (at, [.., roll]) = (middle(patch), rolls(patch));
                let is_floor = self.level.is_floor(self.outline.cell_at(origin + at * side));
                let reach =
                    if is_floor { 2.0 * JITTER } else { REACH[0] + roll * (REACH[1] - REACH[0]) };
                nearest_on([a, b], at).distance(at) < reach
            }));
        }
        patches
    }
}

fn middle(patch: Cell) -> Vec2 {
    let [x, y, ..] = rolls(patch);
    let stagger = Vec2::X * if patch.y % 2 == 0 { 0.25 } else { -0.25 };
    patch.centre() + stagger + (Vec2::new(x, y) * 2.0 - 1.0) * JITTER
}

/// The strokes of one patch, each cut off where another patch is nearer.
fn strokes(patch: Cell, patches: &BTreeSet<Cell>) -> impl Iterator<Item = [Vec2; 2]> {
    let (own, [_, _, turn, _]) = (middle(patch), rolls(patch));
    // Neighbours get different thirds of the half circle, so that no two look like one.
    let third = (patch.x + 2 * patch.y.rem_euclid(2) + 1).rem_euclid(3) as f32;
    let along = Vec2::from_angle((third + 0.15 + 0.7 * turn) * PI / 3.0);
    let around = Region::from(patch)
        .grown(1)
        .cells()
        .filter(|other| *other != patch && patches.contains(other));
    let others = Vec::from_iter(around.map(|other| middle(other) - own));
    (0..).zip(STROKES).filter_map(move |(nth, aside)| {
        let through = along.perp() * aside;
        let [back, on, ..] = rolls(Cell::new(patch.x * 8 + nth, -patch.y));
        let reach = |roll: f32| {
            (HALF_STROKE[0] + roll * (HALF_STROKE[1] - HALF_STROKE[0])) * (1.0 - aside * aside)
        };
        let (mut from, mut to) = (-reach(back), reach(on));
        for other in &others {
            let limit = (other.length_squared() / 2.0 - through.dot(*other)) / along.dot(*other);
            if along.dot(*other) > 0.0 { to = to.min(limit) } else { from = from.max(limit) }
        }
        (to - from > JITTER).then(|| [from, to].map(|far| own + through + along * far))
    })
}

/// Four numbers from 0 to 1 that look random, and are always the same at one place.
pub(in crate::export) fn rolls(place: Cell) -> [f32; 4] {
    let [x, y] = IVec2::new(place.x, place.y).as_uvec2().to_array();
    let mut mixed =
        x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_add(0x7f4a_7c15).wrapping_mul(0x85eb_ca77);
    for multiplier in [0xc2b2_ae3d_u32, 0x27d4_eb2f] {
        mixed = (mixed ^ mixed >> 15).wrapping_mul(multiplier);
    }
    (mixed ^ mixed >> 16).to_le_bytes().map(|byte| f32::from(byte) / 255.0)
}
