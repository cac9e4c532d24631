//! Fits torches, keys and props. They keep their size, unless it makes no sense beside the walls.

use std::ops::RangeInclusive;

use glam::{Vec3, Vec3Swizzles};

use super::facing::{forward, front_on, half_turn, lean, lengthwise, plate};
use super::{Grid, Stated, standing};
use crate::kit::manifest::Entry;
use crate::kit::model::Model;
use crate::kit::names::Words;
use crate::kit::shape::{Shape, Span};
use crate::kit::{Fit, Mesh, Piece, Role, Tag};

/// The height of a torch's top, as a share of the wall's.
pub(in crate::kit) const TORCH_TOP: f32 = 0.76;

pub(super) fn tag(role: Role, entry: &Entry, model: &Model) -> Option<Tag> {
    entry.tag.or_else(|| Words::of(model.id.name()).tag()).filter(|_| role == Role::Prop)
}

/// The kit's own scale, or the nearest that puts `size` within `sensible`.
fn sized(size: f32, sensible: RangeInclusive<f32>, grid: Grid) -> Vec3 {
    Vec3::splat((size * grid.unit).clamp(*sensible.start(), *sensible.end()) / size)
}

/// The offset that hangs a shape on the wall's face, with its top at this height.
fn hung(shape: &Shape, top: f32) -> Vec3 {
    let bounds = shape.bounds;
    Vec3::new(
        -bounds.center().x,
        top - bounds.max.y,
        clearance(shape, shape.size().z) - bounds.min.z,
    )
}

/// How far off a wall or floor something this thick must be, so as not to flicker against it.
fn clearance(shape: &Shape, thickness: f32) -> f32 {
    (shape.size().max_element() * 0.004 - thickness).max(0.0)
}

/// `glow` is the middle of its glowing part, if it has one.
pub(super) fn torch(stated: Stated, shape: &Shape, glow: Option<Vec3>, grid: Grid) -> Fit {
    // Its flame is away from the wall, its plate is against it, and its top usually leans out.
    let turn = |shape: &Shape| {
        let flame = glow.map(|glow| (glow - shape.bounds.center()).xz() / shape.size().xz());
        let clues =
            [flame, plate(shape).map(|side| -side), Some(lean(shape))].into_iter().flatten();
        let mut clear = clues.filter(|out| out.abs().max_element() > 0.04);
        clear.next().map_or_else(|| front_on(shape), forward)
    };
    let room = grid.height.min(grid.cell);
    stated
        .turn(shape, turn)
        .scale(|shape| sized(shape.size().max_element(), room * 0.1..=room * 0.5, grid))
        .offset(|shape| hung(shape, grid.height * TORCH_TOP))
}

pub(super) fn key(stated: Stated, shape: &Shape, grid: Grid) -> Fit {
    let turn =
        |shape: &Shape| [Vec3::Y * 90.0, Vec3::X * 90.0, Vec3::ZERO][shape.size().min_position()];
    stated
        .turn(shape, turn)
        .scale(|shape| sized(shape.size().max_element(), grid.cell * 0.12..=grid.cell * 0.35, grid))
        .offset(|shape| -shape.bounds.center())
}

pub(super) fn prop(tag: Tag, stated: Stated, shape: &Shape, grid: Grid) -> Fit {
    stated
        .turn(shape, |shape| prop_turn(tag, shape))
        .scale(|shape| prop_scale(tag, shape, grid))
        .offset(|shape| match tag {
            Tag::Hanging => {
                hung(shape, (grid.height * 0.62 + shape.size().y / 2.0).min(grid.height * 0.92))
            }
            _ => standing(shape) + Vec3::Y * clearance(shape, shape.size().y),
        })
}

fn prop_turn(tag: Tag, shape: &Shape) -> Vec3 {
    match tag {
        Tag::Hanging | Tag::Shelf => front_on(shape),
        // A backrest, or the top step, is the high end.
        Tag::Seat | Tag::Stairs if lean(shape).abs().max_element() > 0.2 => forward(-lean(shape)),
        Tag::Bed => {
            let size = shape.size();
            let along = if size.x > size.z { Vec3::Y * 90.0 } else { Vec3::ZERO };
            if lean(&shape.turned(along)).y > 0.1 { half_turn(along) } else { along }
        }
        Tag::Table | Tag::Seat | Tag::Treasure => lengthwise(shape),
        _ => Vec3::ZERO,
    }
}

fn prop_scale(tag: Tag, shape: &Shape, grid: Grid) -> Vec3 {
    // The most that it may take up: cells across, walls high, cells deep.
    let most = Vec3::from(match tag {
        Tag::Hanging => [0.9, 0.85, 0.25],
        Tag::Stairs => [1.0, 1.3, 1.0],
        Tag::Pillar => [0.6, 1.15, 0.6],
        Tag::Rug => [2.0, 0.05, 2.0],
        Tag::Table | Tag::Shrine => [1.5, 1.2, 1.5],
        Tag::Clutter => [0.35, 0.35, 0.35],
        Tag::Rubble => [0.8, 0.4, 0.8],
        _ => [1.0, 1.0, 1.0],
    }) * Vec3::new(grid.cell, grid.height, grid.cell);
    let share = (shape.size() / most).max_element();
    sized(share, 0.06..=1.0, grid)
}

/// Where a torch or a lamp burns: in its glowing part, or else at its top.
pub(super) fn flame(piece: &Piece) -> Option<Vec3> {
    if piece.role != Role::Torch && piece.tag != Some(Tag::Light) {
        return None;
    }
    let whole = Shape::of(&piece.meshes);
    let top = whole.bounds.max.y;
    let tip = whole.between(Span { from: top - whole.size().y * 0.1, to: top })?;
    let [x, z] = tip.center().xz().into();
    Some(glow(&piece.meshes).unwrap_or(Vec3::new(x, top, z)))
}

/// The middle of the meshes that give off light, unless all or none do.
pub(super) fn glow<'a>(meshes: impl IntoIterator<Item = &'a Mesh>) -> Option<Vec3> {
    let (lit, dark): (Vec<_>, Vec<_>) =
        meshes.into_iter().partition(|mesh| mesh.material.emissive != Vec3::ZERO);
    (!lit.is_empty() && !dark.is_empty()).then(|| Shape::of(lit).bounds.center())
}
