//! Works out which way a model faces. The results are rotations for a [`Fit`](crate::kit::Fit). A
//! model keeps its original orientation unless the evidence is clear.

use std::collections::BTreeSet;

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use super::frame::Opening;
use super::shell::BLOCK;
use crate::kit::shape::{Shape, Span};

/// The rotation that lays the model's longer horizontal side along X.
pub(in crate::kit) fn lengthwise(shape: &Shape) -> Vec3 {
    const CLEARLY_LONGER: f32 = 1.1;
    let square = squared(shape);
    let size = shape.turned(square).size();
    if size.z > size.x * CLEARLY_LONGER { square + Vec3::Y * 90.0 } else { square }
}

/// The rotation that lays the model along X, with its decorated side toward +Z.
pub(in crate::kit) fn front_on(shape: &Shape) -> Vec3 {
    let along = lengthwise(shape);
    if shows_its_back(&shape.turned(along)) { half_turn(along) } else { along }
}

/// The rotation that points a frame's opening along Z. For a block, the length cannot tell that.
pub(in crate::kit) fn through_z(shape: &Shape) -> Vec3 {
    let usual = front_on(shape);
    let is_open = |rotation: &Vec3| Opening::of(&shape.turned(*rotation)).is_some();
    let size = shape.turned(usual).size();
    let across = Some(usual + Vec3::Y * 90.0).filter(|_| size.z > size.x * BLOCK);
    [usual].into_iter().chain(across).find(is_open).unwrap_or(usual)
}

pub(in crate::kit) fn half_turn(rotation: Vec3) -> Vec3 {
    rotation.with_y(if rotation.y > 0.0 { rotation.y - 180.0 } else { rotation.y + 180.0 })
}

/// Swaps left and right, about the plane at `x`.
pub(in crate::kit) fn mirror(x: f32) -> Affine3A {
    Affine3A::from_translation(Vec3::X * 2.0 * x) * Affine3A::from_scale(Vec3::ONE.with_x(-1.0))
}

/// The rotation that aligns a skewed model, such as a half-open door, with the nearest axis.
fn squared(shape: &Shape) -> Vec3 {
    /// The smallest rotation worth making, in degrees, and the footprint ratio it must reach.
    const MIN_ANGLE: f32 = 2.0;
    const MAX_FOOTPRINT: f32 = 0.7;
    let normals = shape.triangles.iter().map(|&[a, b, c]| (b - a).cross(c - a).zx());
    // Multiply each angle by four, so that the normals of a box's four sides add up.
    let agreed: Vec2 =
        normals.map(|normal| Vec2::from_angle(normal.to_angle() * 4.0) * normal.length()).sum();
    let turn = Vec3::Y * -(agreed.to_angle() / 4.0).to_degrees();
    let footprint = |shape: &Shape| shape.size().x * shape.size().z;
    let better = turn.y.abs() > MIN_ANGLE
        && footprint(&shape.turned(turn)) < footprint(shape) * MAX_FOOTPRINT;
    if better { turn } else { Vec3::ZERO }
}

/// Whether the side toward -Z is the one meant to be seen: it is the only side with faces, or it
/// has more surface relief and more triangles.
fn shows_its_back(shape: &Shape) -> bool {
    /// The ratios between the two sides, in area and in detail, that count as clear evidence.
    const MORE_FACES: f32 = 2.0;
    const MORE_DETAIL: f32 = 1.3;
    /// Relief added to each side, for its size, so that a flat side's triangles still count.
    const BASE_RELIEF: f32 = 0.005;
    let facing = |sign: f32| -> f32 {
        shape.triangles.iter().map(|&[a, b, c]| ((b - a).cross(c - a).z * sign).max(0.0)).sum()
    };
    let (backward, forward) = (facing(-1.0), facing(1.0));
    if backward.max(forward) > backward.min(forward) * MORE_FACES {
        return backward > forward;
    }
    let scan = shape.scan();
    let body = scan.body();
    let detail = |side: usize, depth: f32| {
        let hits = scan.hits().map(|hits| hits[side]);
        let relief =
            hits.clone().map(|hit| (hit.z - depth).abs()).sum::<f32>() / scan.rays.len() as f32;
        let seen = hits.map(|hit| hit.triangle).collect::<BTreeSet<_>>().len();
        seen as f32 * (relief + shape.size().max_element() * BASE_RELIEF)
    };
    detail(0, body.from) > detail(1, body.to) * MORE_DETAIL
}

/// How far the model's top is off centre, along X and Z, as a fraction of its size.
pub(super) fn lean(shape: &Shape) -> Vec2 {
    const TOP: f32 = 0.12;
    let bounds = shape.bounds;
    let top = shape.between(Span { from: bounds.max.y - shape.size().y * TOP, to: bounds.max.y });
    (top.unwrap_or(bounds).center() - bounds.center()).xz()
        / shape.size().xz().max(Vec2::splat(1e-9))
}

/// The rotation that brings the axis nearest to a horizontal direction to +Z.
pub(super) fn forward(direction: Vec2) -> Vec3 {
    Vec3::Y
        * match (direction.x.abs() > direction.y.abs(), direction.x > 0.0, direction.y >= 0.0) {
            (true, true, _) => -90.0,
            (true, false, _) => 90.0,
            (false, _, true) => 0.0,
            (false, _, false) => 180.0,
        }
}
