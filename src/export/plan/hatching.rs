//! The hatching that shows rock behind a wall: small patches of strokes, each at its own angle.

use glam::{IVec2, Vec2};

use super::colors::HATCHING;
use super::floor::Plan;
use crate::canvas::Canvas;
use crate::layout::{Cell, Neighbours};

/// Patches along the side of a cell.
const PATCHES: i32 = 3;
/// The offsets of a patch's strokes from its middle, as fractions of its side.
const STROKES: [f32; 3] = [-0.33, 0.0, 0.33];
/// The width of a stroke, in cells.
const STROKE_WIDTH: f32 = 0.022;
/// Of this many patches in the second row from the floor, one is drawn. That makes the edge ragged.
const SPARSE: u32 = 2;

impl Plan<'_> {
    pub(super) fn draw_hatching(&self, canvas: &mut Canvas) {
        let (level, side) = (self.level, self.scale / PATCHES as f32);
        let is_floor = |patch: IVec2| {
            level.is_floor(self.outline.cell_at((patch.as_vec2() + 0.5) / PATCHES as f32))
        };
        let is_within = |patch: IVec2, rows: i32| {
            let ways = [IVec2::X * rows, IVec2::Y * rows, IVec2::new(rows, 1), IVec2::new(1, rows)];
            let turned = |way: IVec2| [way, way.perp(), -way, -way.perp()];
            ways.into_iter().flat_map(turned).any(|way| is_floor(patch + way))
        };
        let is_covered = |patch: IVec2| {
            let corners = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|to| patch + to);
            let is_on_floor = |corner: &IVec2| {
                level.is_floor(self.outline.cell_at(corner.as_vec2() / PATCHES as f32))
            };
            is_floor(patch) && corners.iter().all(is_on_floor)
        };
        let mut strokes = Vec::new();
        let has_rock = |&cell: &Cell| {
            level.is_wall_tile(cell, Neighbours::Eight) || self.outline.is_warped(cell)
        };
        for cell in self.region.cells().filter(has_rock) {
            for place in (0..PATCHES * PATCHES).map(|at| IVec2::new(at % PATCHES, at / PATCHES)) {
                let patch = IVec2::new(cell.x, cell.y) * PATCHES + place;
                let roll = hash(patch);
                let is_by_a_wall =
                    is_within(patch, 1) || is_within(patch, 2) && roll.is_multiple_of(SPARSE);
                if is_by_a_wall && !is_covered(patch) {
                    let middle =
                        self.center(cell) - self.scale / 2.0 + (place.as_vec2() + 0.5) * side;
                    // Neighbouring patches are roughly at right angles.
                    let degrees = (roll >> 8) % 70 + (patch.x + patch.y).rem_euclid(2) as u32 * 90;
                    let along = Vec2::from_angle((degrees as f32 + 10.0).to_radians());
                    strokes
                        .extend(STROKES.map(|at| stroke(along, at).map(|end| middle + end * side)));
                }
            }
        }
        canvas.lines(strokes, STROKE_WIDTH * self.scale.max(32.0), HATCHING);
    }
}

/// The part of a line in a unit square, given its direction and its offset from the middle.
fn stroke(along: Vec2, aside: f32) -> [Vec2; 2] {
    let through = along.perp() * aside;
    let to_edges = [-0.5, 0.5].map(|edge| (edge - through) / along);
    let (near, far) = (to_edges[0].min(to_edges[1]), to_edges[0].max(to_edges[1]));
    [near.max_element(), far.min_element()].map(|length| through + along * length)
}

/// A hash of the patch's position, used as a random number.
pub(super) fn hash(patch: IVec2) -> u32 {
    let mixed =
        (patch.x as u32).wrapping_mul(0x9e37_79b1) ^ (patch.y as u32).wrapping_mul(0x85eb_ca77);
    (mixed ^ mixed >> 15).wrapping_mul(0xc2b2_ae3d) >> 12
}
