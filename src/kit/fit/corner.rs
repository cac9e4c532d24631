//! Fits corner pieces. It finds their arms (the stubs of wall), puts the point where those cross on
//! the grid vertex, and cuts them short so that each wall edge still has room for its own wall.

use glam::{Affine3A, Vec2, Vec3};

use super::shell::rise;
use super::{GridMetrics, StatedFit};
use crate::kit::cut::{shortened, split};
use crate::kit::shape::{Shape, Span};
use crate::kit::solid::{between_heights, clip};
use crate::kit::{Bounds, CornerShape, Fit, Mesh};

/// The lengths that are tried for an arm, in cells from the vertex.
const ARMS: [f32; 6] = [0.1, 0.15, 0.19, 0.24, 0.3, 0.36];
/// The fractions of the height at which arms are looked for: above any base, and below any cap.
const SHAFT: Span = Span { from: 0.3, to: 0.75 };
/// In cells: the length that counts as an arm's end, and how much thicker than a wall it may be.
const END: f32 = 0.02;
const MAX_THICKER: f32 = 0.13;
/// The turns that bring +Z, +X, -Z and -X to +Z.
const TURNS: [f32; 4] = [0.0, -90.0, 180.0, 90.0];

/// Where the arms of a model end.
pub(in crate::kit) struct Arms {
    /// For each of [`TURNS`], the X of the middle of the arm that it brings to +Z, if there is one.
    middles: [Option<f32>; 4],
}

impl Arms {
    /// Finds the arms: the sides of the bounding box at which the model is no wider than a wall.
    pub fn of(shape: &Shape, grid: GridMetrics) -> Self {
        let thickest = grid.body().length() + MAX_THICKER * grid.cell;
        let middles = TURNS.map(|turn| {
            let turned = shape.turned(Vec3::Y * turn);
            let shaft = turned.between(turned.bounds.y().part(SHAFT))?;
            let end = breadth_beyond(&turned, shaft.max.z - END * grid.cell)?;
            let is_slim = end.length() < thickest && end.length() < 0.75 * shaft.size().x;
            is_slim.then_some(end.middle())
        });
        Self { middles }
    }

    /// The corner shape that the arms form, and the rotation that gives its standard orientation.
    pub fn shape(&self) -> Option<(CornerShape, Vec3)> {
        (0..4).find_map(|turn| {
            let shape = match [0, 1, 2, 3].map(|arm| self.middles[(turn + arm) % 4].is_some()) {
                [true, true, false, false] => CornerShape::Bend,
                [true, true, false, true] => CornerShape::Tee,
                [true, true, true, true] => CornerShape::Cross,
                _ => return None,
            };
            Some((shape, Vec3::Y * TURNS[turn]))
        })
    }

    /// Where the arms along +Z and +X cross.
    fn crossing(&self) -> Option<Vec2> {
        Some(Vec2::new(self.middles[0]?, -self.middles[1]?))
    }
}

/// The extent along X of the part of `shape` that is past `z`, without its base and cap.
fn breadth_beyond(shape: &Shape, z: f32) -> Option<Span> {
    let heights = shape.bounds.y().part(SHAFT);
    let parts = shape.triangles.iter().flat_map(|triangle| {
        let beyond = clip(triangle, |point| point.z - z);
        between_heights(&beyond, heights.from..heights.to)
    });
    Bounds::around(parts).map(|bounds| bounds.x())
}

/// The fit and the shape of a corner piece. `named` is the manifest's shape. If the walls are
/// `two_faced`, one bend serves as both an inner and an outer corner.
pub(super) fn fit(
    stated: StatedFit,
    named: Option<CornerShape>,
    meshes: &[Mesh],
    grid: GridMetrics,
    two_faced: bool,
) -> Result<(Fit, CornerShape), &'static str> {
    let model = Shape::of(meshes);
    let at_scale = |shape: &Shape| {
        shape.moved(Affine3A::from_scale(stated.scale.unwrap_or(Vec3::splat(grid.unit))))
    };
    let found = Arms::of(&at_scale(&model), grid).shape();
    let shape = match (named, found) {
        (Some(named), _) => named,
        (None, Some((CornerShape::Bend, turn))) if !two_faced => drawn_side(meshes, turn),
        (None, Some((shape, _))) => shape,
        (None, None) => {
            return Err("no two arms as thick as the walls were found in it; give it a `shape`, \
                        and a `rotation` and `offset` that lay its arms along +X and +Z");
        }
    };
    let joint = if shape == CornerShape::Outer { -grid.joint } else { grid.joint };
    let fit = stated
        .turn(&model, |_| found.map_or(Vec3::ZERO, |(_, turn)| turn))
        .scale(|scaled| Vec3::splat(grid.unit).with_y(rise(scaled.size().y, grid.unit, grid)))
        .offset(|scaled| {
            let level = Arms::of(scaled, grid).crossing().map_or(Vec2::ZERO, |at| joint - at);
            Vec3::new(level.x, -scaled.bounds.min.y, level.y)
        });
    Ok((fit, shape))
}

/// Whether a bend, after `turn`, is meant to be seen from between its arms or from outside them.
fn drawn_side(meshes: &[Mesh], turn: Vec3) -> CornerShape {
    const MIN_RATIO: f32 = 1.5;
    let turned = Shape::of(meshes).turned(turn);
    let areas =
        turned.triangles.iter().map(|&[a, b, c]| (b - a).cross(c - a).dot(Vec3::ONE.with_y(0.0)));
    let (inward, outward) = areas.fold((0.0, 0.0), |(inward, outward), area: f32| {
        (inward + area.max(0.0), outward + (-area).max(0.0))
    });
    if outward > inward * MIN_RATIO { CornerShape::Outer } else { CornerShape::Inner }
}

/// A fitted corner, with its arms cut at the shortest length past which they are plain wall.
pub(super) fn with_short_arms(
    mut meshes: Vec<Mesh>,
    shape: CornerShape,
    grid: GridMetrics,
    wall: Span,
) -> Vec<Mesh> {
    const TOLERANCE: f32 = 0.01;
    let wall = if shape == CornerShape::Outer { wall.mirrored() } else { wall };
    let (from, to) = (wall.from - TOLERANCE * grid.cell, wall.to + TOLERANCE * grid.cell);
    let is_straight = |&arm: &f32| {
        let beyond = Shape::of(&split(&meshes, Vec3::X, arm).1).bounds;
        arm > to.max(-from) && from <= beyond.min.z && beyond.max.z <= to
    };
    let arms = ARMS.map(|arm| arm * grid.cell);
    let arm = arms.into_iter().find(is_straight).unwrap_or(arms[ARMS.len() - 1]);
    for outward in [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z] {
        meshes = shortened(&meshes, outward, arm);
    }
    Mesh::merged(meshes, Affine3A::IDENTITY)
}
