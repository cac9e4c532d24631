//! Makes gates of walls that have no way through, but show where it would be.

use glam::{Affine3A, Vec3, Vec3Swizzles};

use super::frame::Opening;
use super::parts::{Apart, Part};
use super::{heaviest, is_barred};
use crate::kit::shape::{Shape, Span};
use crate::kit::{Fit, Mesh, cut};

/// Makes a gate of a wall with a large barred window: the sill is cut out, and the bars are drawn
/// down to the floor.
pub(in crate::kit) fn portcullis(parts: &[Part], rotation: Vec3) -> Option<Apart> {
    /// Shares of the wall's length and height: the least width and top, and the highest sill.
    const WIDE: f32 = 0.4;
    const HIGH: f32 = 0.65;
    const SILL: f32 = 0.3;
    /// A wall that covers this much has no such window.
    const SOLID: f32 = 0.9;
    let turn = Fit { rotation, ..Fit::default() }.transform();
    let whole = Part::joined(parts).moved(turn);
    let all = Shape::of(&whole.meshes);
    if all.scan().cover() > SOLID {
        return None;
    }
    let islands: Vec<_> = whole.islands().map(|it| (Shape::of(&it.meshes), it)).collect();
    let (wall, _) = heaviest(&islands, |(shape, _)| shape.size().x * shape.size().y)?;
    let (foot, size) = (all.bounds.min.y, all.size());
    let window = Opening::at(wall, foot + size.y / 2.0)?;
    if window.x.length() < size.x * WIDE
        || window.y.to < foot + size.y * HIGH
        || window.y.from > foot + size.y * SILL
    {
        return None;
    }
    let is_bar = |shape: &Shape| {
        let middle = shape.bounds.center();
        shape.size().z < wall.size().z / 2.0
            && window.x.contains(middle.x)
            && window.y.contains(middle.y)
    };
    let [bars, frame] = [true, false].map(|wanted| {
        let some = islands.iter().filter(|(shape, _)| is_bar(shape) == wanted);
        Vec::from_iter(some.flat_map(|(_, part)| part.meshes.clone()))
    });
    let grille = Some(Shape::of(&bars))
        .filter(|it| it.size().y > window.y.length() / 2.0 && is_barred(it))?
        .bounds;

    let way = Opening { x: window.x, y: Span { from: foot - size.y, to: window.y.middle() } };
    let (mut frame, sill) = cut::punch(&frame, &way.corners());
    frame.extend(cut::cap(&sill, Vec3::X, window.x.from));
    frame.extend(cut::cap(&sill, Vec3::NEG_X, -window.x.to));
    let top = Affine3A::from_translation(Vec3::Y * grille.max.y);
    let longer = Affine3A::from_scale(Vec3::ONE.with_y((grille.max.y - foot) / grille.size().y));
    Some(Apart {
        frame: Mesh::merged(frame, turn.inverse()),
        leaves: vec![Part::of(bars).moved(turn.inverse() * top * longer * top.inverse())],
    })
}

/// Makes a gate of a solid wall with a door stuck on it: the wall behind the door is cut out.
pub(in crate::kit) fn applied_door(parts: &[Part], rotation: Vec3) -> Option<Apart> {
    /// Shares of the wall's length and height that a door may have, and its highest foot.
    const WIDE: Span = Span { from: 0.25, to: 0.7 };
    const HIGH: Span = Span { from: 0.5, to: 0.95 };
    const STEP: f32 = 0.06;
    const SOLID: f32 = 0.8;
    /// The door overlaps the hole, which is this share of it.
    const HOLE: f32 = 0.98;
    let turn = Fit { rotation, ..Fit::default() }.transform();
    let whole = Part::joined(parts).moved(turn);
    let all = Shape::of(&whole.meshes).bounds;
    let islands: Vec<_> = whole.islands().map(|it| (Shape::of(&it.meshes), it)).collect();
    if all.size().x < all.size().y / 2.0 {
        return None;
    }
    let is_door = |shape: &&Shape| {
        let share = shape.size() / all.size();
        WIDE.contains(share.x)
            && HIGH.contains(share.y)
            && shape.bounds.min.y < all.min.y + all.size().y * STEP
            && shape.bounds.x().contains(all.center().x)
            && shape.scan().cover() > SOLID
    };
    let door = heaviest(islands.iter().map(|it| &it.0).filter(is_door), |it| it.size().x)?;
    let face = door.bounds.grown(door.size() * 1e-3);
    let is_on_door =
        |shape: &Shape| face.x().holds(shape.bounds.x()) && face.y().holds(shape.bounds.y());
    let [leaf, wall] = [true, false].map(|wanted| {
        let some = islands.iter().filter(|(shape, _)| is_on_door(shape) == wanted);
        Vec::from_iter(some.flat_map(|(_, part)| part.meshes.clone()))
    });

    let foot = door.bounds.center().xy().with_y(door.bounds.min.y);
    let corners = door.triangles.as_flattened().iter().map(|it| foot.lerp(it.xy(), HOLE));
    let below = corners.clone().map(|it| it.with_y(all.min.y - all.size().y));
    let outline = cut::hull(corners.chain(below).collect());
    let (mut frame, hole) = cut::punch(&wall, &outline);
    for (from, to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let inward = (to - from).perp().normalize().extend(0.0);
        frame.extend(cut::cap(&hole, inward, inward.dot(from.extend(0.0))));
    }
    Some(Apart {
        frame: Mesh::merged(frame, turn.inverse()),
        leaves: vec![Part::of(leaf).moved(turn.inverse())],
    })
}
