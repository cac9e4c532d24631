//! Brings a wall or a floor to the `length` that its manifest entry states.

use glam::{Affine3A, Vec3, Vec3Swizzles};

use super::StatedFit;
use super::facing::front_on;
use crate::kit::fallback::around;
use crate::kit::manifest::Entry;
use crate::kit::shape::{Shape, Span};
use crate::kit::{Fit, Mesh, Role, cut};

const MAX_COPIES: f32 = 8.0;

/// A wall, repeated if it is much too short and with both ends cut off; or a square of a floor.
pub(in crate::kit) fn trimmed(role: Role, meshes: Vec<Mesh>, entry: &Entry) -> Vec<Mesh> {
    let Some(length) = entry.length else { return meshes };
    let (stated, shape) = (StatedFit::from(entry), Shape::of(&meshes));
    if role == Role::Floor {
        let turned = stated.turn(&shape, |_| Vec3::ZERO);
        let middle = solid_square(&turned.shape, length).unwrap_or(turned.shape.bounds.center());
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

/// The side of a large square that can be cut from a floor, with no hole or notch in it.
pub(in crate::kit) fn widest_solid_square(floor: &Shape) -> Option<f32> {
    /// Fractions of the floor's width.
    const SIDES: [f32; 6] = [0.8, 0.65, 0.5, 0.4, 0.3, 0.2];
    let sides = SIDES.map(|share| floor.size().xz().min_element() * share);
    sides.into_iter().find(|&side| solid_square(floor, side).is_some())
}

/// The middle of a square of a floor that has no hole or notch, as near as may be to its own middle.
fn solid_square(floor: &Shape, side: f32) -> Option<Vec3> {
    /// The places that are tried lie this many sides apart, or further in a large floor.
    const STEP: f32 = 0.1;
    const MAX_EACH_WAY: f32 = 5.0;
    let places = |along: Span| {
        let slack = (along.length() - side).max(0.0);
        let each_way = (slack / 2.0 / (side * STEP)).min(MAX_EACH_WAY) as usize;
        around(along.middle(), slack).steps(2 * each_way + 1)
    };
    let (bounds, from_above) = (floor.bounds, floor.tipped());
    let row = |z: f32| places(bounds.x()).map(move |x| bounds.center().with_x(x).with_z(z));
    let mut middles = Vec::from_iter(places(bounds.z()).flat_map(row));
    middles.sort_by(|a, b| a.distance(bounds.center()).total_cmp(&b.distance(bounds.center())));
    let cover = |at: &Vec3| from_above.scan_within(around(at.x, side), around(-at.z, side)).cover();
    middles.into_iter().find(|at| cover(at) == 1.0)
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
