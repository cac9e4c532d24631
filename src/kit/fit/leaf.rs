//! Hangs a gate's leaves so that they shut its opening, and decides how they move.

use glam::{Affine3A, Vec3};

use super::facing::{front_on, half_turn};
use super::frame::Part;
use super::{Grid, Stated};
use crate::kit::manifest::LeafEntry;
use crate::kit::shape::Shape;
use crate::kit::{Bounds, Fit, Leaf, Mesh, Motion, Piece, Walls};

/// Whether much can be seen through a leaf.
pub(in crate::kit) fn is_barred(leaf: &Shape) -> bool {
    leaf.scan().cover() < 0.75
}

/// A leaf in its model's space, and what the manifest says of it.
pub(super) struct Loose {
    pub part: Part,
    pub entry: LeafEntry,
}

pub(super) fn hang(leaves: Vec<Loose>, frame: &Piece, opening: Bounds, grid: Grid) -> Vec<Leaf> {
    let shapes: Vec<_> = leaves.iter().map(|leaf| Shape::of(&leaf.part.meshes)).collect();
    let together =
        shapes.iter().map(|shape| shape.moved(frame.fit.transform()).bounds).reduce(Bounds::union);
    let in_place = together.filter(|&together| shuts(together, opening));
    let count = leaves.len();
    let hang_one = |(index, (leaf, shape)): (usize, (Loose, Shape))| {
        let stated = Stated::from(&leaf.entry);
        let transform = match in_place {
            Some(together) if stated.rotation.or(stated.scale).or(stated.offset).is_none() => {
                stretch(together, opening) * frame.fit.transform()
            }
            _ => fit(stated, &shape, share(opening, index, count), index > 0).transform(),
        };
        let motion =
            motion(&leaf, transform, &shape.moved(transform), opening, frame.bounds.max.y, grid);
        Leaf { meshes: Mesh::merged(leaf.part.meshes, transform), motion }
    };
    leaves.into_iter().zip(shapes).enumerate().map(hang_one).collect()
}

/// Whether leaves were modelled shut in their frame, give or take a gap.
fn shuts(leaves: Bounds, opening: Bounds) -> bool {
    let size = opening.size();
    let short = (leaves.min - opening.min).max(opening.max - leaves.max) / size;
    let over = (opening.min - leaves.min).max(leaves.max - opening.max) / size;
    let square_on = leaves.size().z < size.x * 0.6;
    let near = (leaves.center().z - opening.center().z).abs() < size.z / 2.0 + size.x * 0.15;
    short.x.max(short.y) < 0.2 && over.x.max(over.y) < 0.35 && square_on && near
}

/// Grows leaves just enough to close any gap at the sides and the top.
fn stretch(leaves: Bounds, opening: Bounds) -> Affine3A {
    let wanted = leaves.union(opening);
    let scale = (wanted.size() / leaves.size()).with_z(1.0);
    Affine3A::from_translation((wanted.min - leaves.min * scale).with_z(0.0))
        * Affine3A::from_scale(scale)
}

/// The part of the opening that one of several leaves shuts.
fn share(opening: Bounds, index: usize, count: usize) -> Bounds {
    let edge = |index: usize| opening.min.x + opening.size().x * index as f32 / count as f32;
    Bounds { min: opening.min.with_x(edge(index)), max: opening.max.with_x(edge(index + 1)) }
}

/// Fits a leaf that was modelled apart from its frame. The second of a pair is turned about.
fn fit(stated: Stated, shape: &Shape, opening: Bounds, second: bool) -> Fit {
    let turn = |shape: &Shape| {
        let rotation = front_on(shape);
        let hinged_left = handle(&shape.turned(rotation)) >= 0.0;
        if second && hinged_left { half_turn(rotation) } else { rotation }
    };
    // It reaches a little into the frame, so that no light shows around it.
    let wanted = opening.size() * Vec3::new(1.02, 1.01, 1.0);
    let scale = |shape: &Shape| {
        let scale = wanted / shape.size();
        scale.with_z(scale.x.min(scale.y))
    };
    stated.turn(shape, turn).scale(scale).offset(|shape| {
        let middle =
            shape.bounds.center().with_y(shape.bounds.min.y).with_z(shape.scan().body().middle());
        opening.center().with_y(opening.min.y) - middle
    })
}

/// How far right of the leaf's middle its thickest part is. That is the handle, if it has one.
fn handle(leaf: &Shape) -> f32 {
    let middle = leaf.scan().body().middle();
    let corners = leaf.triangles.as_flattened();
    let out = |corner: &Vec3| (corner.z - middle).abs();
    let furthest = corners.iter().map(out).fold(0.0, f32::max);
    let tips =
        Bounds::around(corners.iter().filter(|corner| out(corner) > furthest * 0.9).copied());
    let off_centre = tips.map_or(0.0, |tips| tips.center().x - leaf.bounds.center().x);
    if off_centre.abs() > leaf.size().x * 0.1 { off_centre } else { 0.0 }
}

fn motion(
    leaf: &Loose,
    transform: Affine3A,
    shape: &Shape,
    opening: Bounds,
    frame_top: f32,
    grid: Grid,
) -> Motion {
    let LeafEntry { slide, swing, hinge, .. } = leaf.entry;
    if let Some(slide) = slide {
        return Motion::Slide { travel: transform.transform_vector3(slide) };
    }
    let bounds = shape.bounds;
    let is_half = bounds.size().x < opening.size().x * 0.7;
    let in_a_tunnel = opening.size().z > bounds.size().x * 0.8 && grid.walls == Walls::Blocks;
    if swing.is_none() && hinge.is_none() && (in_a_tunnel || (!is_half && is_barred(shape))) {
        // It rises if the frame above can hide it. If not it sinks, rather than stand in the sky.
        let lift = opening.size().y * 0.9;
        let up = if bounds.max.y + lift <= frame_top {
            lift
        } else {
            -bounds.max.y - grid.height * 0.01
        };
        return Motion::Slide { travel: Vec3::Y * up };
    }
    let off_centre = bounds.center().x - opening.center().x;
    let on_an_edge = |pivot: &Vec3| {
        let along = (pivot.x - bounds.center().x) / bounds.size().x;
        let outer = !is_half || along * off_centre > 0.0;
        (0.38..0.53).contains(&along.abs())
            && outer
            && (pivot.z - bounds.center().z).abs() <= bounds.size().z * 0.6
    };
    let in_gate = |point| transform.transform_point3(point);
    let hinge = hinge
        .map(in_gate)
        .or(leaf.part.pivot.map(in_gate).filter(on_an_edge))
        .unwrap_or_else(|| {
            let left = if is_half { off_centre < 0.0 } else { handle(shape) >= 0.0 };
            Vec3::new(
                if left { bounds.min.x } else { bounds.max.x },
                0.0,
                shape.scan().body().middle(),
            )
        });
    let toward_room = (hinge.x - bounds.center().x).signum();
    Motion::Swing {
        hinge: hinge.with_y(0.0),
        angle: swing.map_or(90.0, f32::abs).to_radians() * toward_room,
    }
}
