//! Cuts a gate from a wall model that has no opening, but has a barred window or a door stuck on.

use glam::{Affine3A, Vec3, Vec3Swizzles};

use super::frame::Opening;
use super::parts::{GateParts, Part};
use super::{first_max, is_barred};
use crate::kit::shape::{Shape, Span};
use crate::kit::{Fit, Mesh, cut};

/// Makes a gate of a wall with a large barred window: the sill is cut out, and the bars are drawn
/// down to the floor.
pub(in crate::kit) fn portcullis(parts: &[Part], rotation: Vec3) -> Option<GateParts> {
    /// Fractions of the wall's length and height, which limit the window.
    const WIDTH: f32 = 0.4;
    const HEIGHT: f32 = 0.65;
    const MAX_SILL: f32 = 0.3;
    /// A wall that covers this fraction of its bounding box has no such window.
    const SOLID: f32 = 0.9;
    /// A loose stone is smaller than this fraction of the bars' height.
    const STONE: f32 = 0.2;
    let turn = Fit::turn(rotation);
    let whole = Part::joined(parts).moved(turn);
    let all = Shape::of(&whole.meshes);
    if all.scan().cover() > SOLID {
        return None;
    }
    let islands: Vec<_> = whole.islands().map(|part| (Shape::of(&part.meshes), part)).collect();
    let (wall, _) = first_max(&islands, |(shape, _)| shape.size().x * shape.size().y)?;
    let (foot, size) = (all.bounds.min.y, all.size());
    let window = Opening::at(wall, foot + size.y / 2.0)?;
    if window.x.length() < size.x * WIDTH
        || window.y.to < foot + size.y * HEIGHT
        || window.y.from > foot + size.y * MAX_SILL
    {
        return None;
    }
    let is_bar = |shape: &Shape| {
        let middle = shape.bounds.center();
        shape.size().z < wall.size().z / 2.0
            && window.x.contains(middle.x)
            && window.y.contains(middle.y)
    };
    let (_, frame) = partition(&islands, is_bar);
    // Loose stones on the sill are left out, since they would hang in the air before the bars.
    let thin = islands.iter().map(|(shape, _)| shape).filter(|shape| is_bar(shape));
    let tallest = first_max(thin, |shape| shape.size().y)?.bounds;
    let is_loose = |shape: &Shape| {
        shape.size().max_element() < tallest.size().y * STONE
            && !tallest.z().contains(shape.bounds.center().z)
            && shape.bounds.max.y < window.y.from + tallest.size().y * STONE
    };
    let (bars, _) = partition(&islands, |shape| is_bar(shape) && !is_loose(shape));
    let grille = Some(Shape::of(&bars))
        .filter(|bars| bars.size().y > window.y.length() / 2.0 && is_barred(bars))?
        .bounds;

    let way = Opening { x: window.x, y: Span { from: foot - size.y, to: window.y.middle() } };
    let (mut frame, sill) = cut::punch(&frame, &way.corners());
    frame.extend(cut::cap(&sill, Vec3::X, window.x.from));
    frame.extend(cut::cap(&sill, Vec3::NEG_X, -window.x.to));
    let top = Affine3A::from_translation(Vec3::Y * grille.max.y);
    let longer = Affine3A::from_scale(Vec3::ONE.with_y((grille.max.y - foot) / grille.size().y));
    Some(GateParts {
        frame: Mesh::merged(frame, turn.inverse()),
        leaves: vec![Part::of(bars).moved(turn.inverse() * top * longer * top.inverse())],
    })
}

/// Makes a gate of a solid wall with a door stuck on it: the wall behind the door is cut out.
pub(in crate::kit) fn stuck_on_door(parts: &[Part], rotation: Vec3) -> Option<GateParts> {
    /// Limits on the door, as fractions of the wall's length and height.
    const WIDTH: Span = Span { from: 0.25, to: 0.7 };
    const HEIGHT: Span = Span { from: 0.5, to: 0.95 };
    const MAX_FOOT: f32 = 0.06;
    const SOLID: f32 = 0.8;
    /// The hole is this fraction of the door's size, so that the door overlaps it.
    const HOLE: f32 = 0.98;
    let turn = Fit::turn(rotation);
    let whole = Part::joined(parts).moved(turn);
    let all = Shape::of(&whole.meshes).bounds;
    let islands: Vec<_> = whole.islands().map(|part| (Shape::of(&part.meshes), part)).collect();
    if all.size().x < all.size().y / 2.0 {
        return None;
    }
    let is_door = |shape: &&Shape| {
        let share = shape.size() / all.size();
        WIDTH.contains(share.x)
            && HEIGHT.contains(share.y)
            && shape.bounds.min.y < all.min.y + all.size().y * MAX_FOOT
            && shape.bounds.x().contains(all.center().x)
            && shape.scan().cover() > SOLID
    };
    let shapes = islands.iter().map(|(shape, _)| shape);
    let door = first_max(shapes.filter(is_door), |shape| shape.size().x)?;
    let face = door.bounds.grown(door.size() * 1e-3);
    let is_on_door =
        |shape: &Shape| face.x().holds(shape.bounds.x()) && face.y().holds(shape.bounds.y());
    let (leaf, wall) = partition(&islands, is_on_door);

    let foot = door.bounds.center().xy().with_y(door.bounds.min.y);
    let corners = door.triangles.as_flattened().iter().map(|point| foot.lerp(point.xy(), HOLE));
    let below = corners.clone().map(|point| point.with_y(all.min.y - all.size().y));
    let outline = cut::hull(corners.chain(below).collect());
    let frame = cut::pierced(&wall, &outline);
    Some(GateParts {
        frame: Mesh::merged(frame, turn.inverse()),
        leaves: vec![Part::of(leaf).moved(turn.inverse())],
    })
}

/// The meshes of the islands whose shape passes `test`, and the meshes of the others.
fn partition(islands: &[(Shape, Part)], test: impl Fn(&Shape) -> bool) -> (Vec<Mesh>, Vec<Mesh>) {
    let (mut passed, mut failed) = (Vec::new(), Vec::new());
    for (shape, part) in islands {
        if test(shape) { &mut passed } else { &mut failed }.extend_from_slice(&part.meshes);
    }
    (passed, failed)
}
