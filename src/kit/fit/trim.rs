//! Brings a wall or a floor to the `length` that its manifest entry states.

use glam::{Affine3A, Vec3};

use super::StatedFit;
use super::facing::front_on;
use crate::kit::manifest::Entry;
use crate::kit::shape::Shape;
use crate::kit::{Fit, Mesh, Role, cut};

const MAX_COPIES: f32 = 8.0;

/// A wall, repeated if it is much too short and with both ends cut off; or a square from the middle of a floor.
pub(super) fn trimmed(role: Role, meshes: Vec<Mesh>, entry: &Entry) -> Vec<Mesh> {
    let Some(length) = entry.length else { return meshes };
    let (stated, shape) = (StatedFit::from(entry), Shape::of(&meshes));
    if role == Role::Floor {
        let turned = stated.turn(&shape, |_| Vec3::ZERO);
        let middle = turned.shape.bounds.center();
        let cut = |meshes, axis| cut_along(meshes, turned.fit, axis, middle.dot(axis), length);
        return [Vec3::X, Vec3::Z].into_iter().fold(meshes, cut);
    }
    let turned = stated.turn(&shape, front_on);
    let own = turned.shape.length();
    let count = (length / own.length()).round().clamp(1.0, MAX_COPIES);
    let along = Fit::turn(turned.fit.rotation).inverse().transform_vector3(Vec3::X);
    let copies = (0..count as u8).flat_map(|nth| {
        let shift = (f32::from(nth) - (count - 1.0) / 2.0) * own.length();
        Mesh::merged(meshes.clone(), Affine3A::from_translation(along * shift))
    });
    cut_along(copies.collect(), turned.fit, Vec3::X, own.middle(), length)
}

/// Keeps `length` around `middle`, along an axis of the model as `fit` turns it.
fn cut_along(meshes: Vec<Mesh>, fit: Fit, axis: Vec3, middle: f32, length: f32) -> Vec<Mesh> {
    /// The cuts are this fraction further in, to remove end faces that would z-fight with a neighbour's.
    const SPARE: f32 = 1e-5;
    let along = Fit::turn(fit.rotation).inverse().transform_vector3(axis);
    let half = length * (0.5 - SPARE);
    let (meshes, _) = cut::split(&meshes, along, middle + half);
    cut::split(&meshes, along, middle - half).1
}
