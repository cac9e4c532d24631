//! Fits keys and props. They keep their size, unless it makes no sense beside the walls.

use std::ops::RangeInclusive;

use glam::{Vec3, Vec3Swizzles};

use super::facing::{forward, front_on, half_turn, lean, lengthwise};
use super::{GridMetrics, StatedFit, model_of, standing};
use crate::kit::library::Library;
use crate::kit::manifest::Entry;
use crate::kit::model::Model;
use crate::kit::names::{FIREPLACE, Traits, Words, is_arrangement, tag_in_name};
use crate::kit::props::{PropModel, why_parts};
use crate::kit::shape::{Shape, Span};
use crate::kit::stature::{TOO_TALL, person_height};
use crate::kit::{Bounds, Fit, Mesh, Piece, Role, Tag};

/// The height of a wall hanging's middle, and the maximum for its top, in wall heights.
const HANGING_MIDDLE: f32 = 0.62;
const HANGING_TOP: f32 = 0.92;
/// The minimum gap against z-fighting, as a fraction of a model's size.
const CLEARANCE: f32 = 0.004;
/// A key's length, in cells.
const KEY_SIZES: Span = Span { from: 0.12, to: 0.35 };
/// How far off centre a model's top must be, for its size, to count as a backrest or a headboard.
const BACKREST: f32 = 0.2;
const HEADBOARD: f32 = 0.1;
/// A prop that is this many times too large or too small was modelled in other units than the
/// walls. It is scaled to `USUAL_SHARE` of the maximum size for its tag.
const OTHER_UNITS: f32 = 4.0;
const USUAL_SHARE: f32 = 0.6;
/// The fraction of a torch's height that counts as its tip.
const TIP: f32 = 0.1;

pub(super) fn tag(role: Role, entry: &Entry, model: &Model) -> Option<Tag> {
    let named = || {
        let (name, words) = (model.id.name(), Words::of(model.id.name()));
        words.tag().filter(|_| !is_arrangement(name)).or_else(|| tag_in_name(name))
    };
    entry.tag.or_else(named).filter(|_| role == Role::Prop)
}

/// A warning for each prop that seems to be only a part, unless its `offset` is stated.
pub(super) fn parts_as_props(entries: &[Entry], library: &Library) -> Vec<String> {
    let load = |entry| {
        let model = model_of(entry, library).ok()?;
        Some((entry, Words::of(model.id.name()), model))
    };
    let props: Vec<_> = entries.iter().filter_map(load).collect();
    let mut things = Vec::new();
    for (entry, words, model) in &props {
        let points = model.meshes().flat_map(|mesh| mesh.positions.iter().copied());
        let tag = tag(Role::Prop, entry, model)
            .filter(|&tag| entry.offset.is_none() && tag != Tag::Arrangement);
        let bounds = Bounds::around(points).unwrap_or_default();
        things.push(PropModel { model, words, bounds, tag });
    }
    let warning = |(thing, why): (&PropModel, Option<String>)| {
        let advice = "name the whole thing, or state this one's `offset` to keep it as it is";
        Some(format!("the prop {} seems to be a part: {}; {advice}", thing.model.id, why?))
    };
    things.iter().zip(why_parts(&things)).filter_map(warning).collect()
}

/// The grid to fit furniture to. If the furniture is made for a person who is taller than the walls,
/// its unit is smaller, so that all of it shrinks alike.
pub(super) fn furniture_grid(
    props: &[Entry],
    library: &Library,
    grid: GridMetrics,
    warnings: &mut Vec<String>,
) -> GridMetrics {
    /// What such a person is scaled to, in wall heights.
    const PERSON: f32 = 0.7;
    let measure = |entry: &Entry| {
        let model = model_of(entry, library).ok().filter(|_| entry.scale.is_none())?;
        (tag(Role::Prop, entry, &model) != Some(Tag::Arrangement)).then_some(())?;
        let points = model.meshes().flat_map(|mesh| mesh.positions.iter().copied());
        Some((Words::of(model.id.name()), Bounds::around(points)?.size()))
    };
    let measured = Vec::from_iter(props.iter().filter_map(measure));
    let sizes = Vec::from_iter(measured.iter().map(|(words, size)| (words, *size)));
    let person = person_height(&sizes).map(|height| height * grid.unit / grid.height);
    let Some(person) = person.filter(|&person| person > TOO_TALL) else { return grid };
    warnings.push(format!(
        "its furniture is made for a person {person:.1} times as high as its walls, so it is scaled \
         down; a prop's `scale` sets another size"
    ));
    GridMetrics { unit: grid.unit * PERSON / person, ..grid }
}

/// The kit's own scale, or the nearest scale that puts `size` within `sensible`.
pub(super) fn sized(size: f32, sensible: RangeInclusive<f32>, grid: GridMetrics) -> Vec3 {
    Vec3::splat((size * grid.unit).clamp(*sensible.start(), *sensible.end()) / size)
}

/// The offset that hangs a shape on the wall's face, with its top at this height.
pub(super) fn hung(shape: &Shape, top: f32) -> Vec3 {
    let bounds = shape.bounds;
    Vec3::new(
        -bounds.center().x,
        top - bounds.max.y,
        clearance(shape, shape.size().z) - bounds.min.z,
    )
}

/// The gap from a wall or a floor that something this thick needs to avoid z-fighting.
fn clearance(shape: &Shape, thickness: f32) -> f32 {
    (shape.size().max_element() * CLEARANCE - thickness).max(0.0)
}

pub(super) fn key(stated: StatedFit, shape: &Shape, grid: GridMetrics) -> Fit {
    let turn =
        |shape: &Shape| [Vec3::Y * 90.0, Vec3::X * 90.0, Vec3::ZERO][shape.size().min_position()];
    let sizes = grid.cell * KEY_SIZES.from..=grid.cell * KEY_SIZES.to;
    let scale = |shape: &Shape| sized(shape.size().max_element(), sizes, grid);
    stated.turn(shape, turn).scale(scale).offset(|shape| -shape.bounds.center())
}

pub(super) fn prop(
    tag: Tag,
    stated: StatedFit,
    model: &Model,
    shape: &Shape,
    grid: GridMetrics,
) -> Fit {
    stated
        // An open lid, which is a part and not in the model, must not decide which side is long.
        .turn(shape, |_| prop_turn(tag, &Traits::of(model.id.name()), &model.shape()))
        .scale(|shape| prop_scale(tag, &Words::of(model.id.name()), shape, grid))
        .offset(|shape| match tag {
            Tag::Hanging => hung(
                shape,
                (grid.height * HANGING_MIDDLE + shape.size().y / 2.0)
                    .min(grid.height * HANGING_TOP),
            ),
            _ => standing(shape) + Vec3::Y * clearance(shape, shape.size().y),
        })
}

fn prop_turn(tag: Tag, traits: &Traits, shape: &Shape) -> Vec3 {
    // The high end of a seat or of stairs is its back.
    let has_back = lean(shape).abs().max_element() > BACKREST;
    match tag {
        Tag::Hanging | Tag::Shelf => front_on(shape),
        Tag::Seat | Tag::Stairs if has_back => forward(-lean(shape)),
        Tag::Shrine if has_back && traits.is_throne => forward(-lean(shape)),
        Tag::Bed => {
            let size = shape.size();
            let along = if size.x > size.z { Vec3::Y * 90.0 } else { Vec3::ZERO };
            if lean(&shape.turned(along)).y > HEADBOARD { half_turn(along) } else { along }
        }
        // If a chest must be turned anyway, turn its lock to the front.
        Tag::Treasure if traits.is_chest && lengthwise(shape) != Vec3::ZERO => front_on(shape),
        Tag::Table | Tag::Seat | Tag::Treasure => lengthwise(shape),
        _ => Vec3::ZERO,
    }
}

fn prop_scale(tag: Tag, words: &Words, shape: &Shape, grid: GridMetrics) -> Vec3 {
    // The maximum size as [cells, wall heights, cells], then the minimum as a fraction of that.
    let (max_size, min_share) = match tag {
        Tag::Storage if words.any("vase urn amphora basket sack bag") => ([0.6, 0.45, 0.6], 0.2),
        Tag::Storage => ([1.0, 0.85, 1.0], 0.12),
        Tag::Table => ([1.5, 0.75, 1.5], 0.2),
        Tag::Seat => ([1.0, 0.7, 1.0], 0.12),
        Tag::Bed => ([1.0, 0.85, 1.0], 0.35),
        Tag::Treasure => ([0.7, 0.6, 0.7], 0.15),
        Tag::Hanging => ([0.9, 0.85, 0.25], 0.15),
        Tag::Pillar => ([0.6, 1.15, 0.6], 0.2),
        Tag::Shelf => ([1.0, 1.0, 1.0], 0.2),
        Tag::Shrine => ([1.5, 1.2, 1.5], 0.15),
        Tag::Light => ([0.7, 0.85, 0.7], 0.06),
        Tag::Clutter => ([0.28, 0.25, 0.28], 0.12),
        Tag::Rubble => ([0.7, 0.4, 0.7], 0.1),
        Tag::Rug => ([2.0, 0.05, 2.0], 0.15),
        Tag::Stairs => ([1.0, 1.3, 1.0], 0.3),
        Tag::Arrangement => ([2.5, 1.0, 2.5], 0.1),
    };
    let max_size = Vec3::from(max_size) * Vec3::new(grid.cell, grid.height, grid.cell);
    let share = (shape.size() / max_size).max_element();
    let in_kit_units = (min_share / OTHER_UNITS..OTHER_UNITS).contains(&(share * grid.unit));
    sized(share, if in_kit_units { min_share..=1.0 } else { USUAL_SHARE..=USUAL_SHARE }, grid)
}

/// The position of a torch's or a lamp's light: its emissive part, or else its top. A hearth or a
/// forge gives light only if a part of it glows.
pub(super) fn flame(piece: &Piece) -> Option<Vec3> {
    if piece.role != Role::Torch && piece.tag != Some(Tag::Light) {
        let may_burn = piece.role == Role::Prop && Words::of(&piece.name).any(FIREPLACE);
        return may_burn.then(|| glow(&piece.meshes)).flatten();
    }
    flame_of_light(piece.meshes.iter())
}

/// The position of the highest light among the nodes of an arrangement, in the model's space.
pub(super) fn flame_in_group(model: &Model) -> Option<Vec3> {
    let nodes = model.nodes();
    let flames = nodes.iter().enumerate().filter_map(|(nth, node)| {
        let family = nodes[nth..].iter().take(1 + node.descendants);
        let meshes = family.flat_map(|node| &node.meshes);
        match tag_in_name(&node.name) {
            Some(Tag::Arrangement) => None,
            Some(Tag::Light) => flame_of_light(meshes),
            _ => Words::of(&node.name).any(FIREPLACE).then(|| glow(meshes))?,
        }
    });
    flames.max_by(|a, b| a.y.total_cmp(&b.y))
}

fn flame_of_light<'a>(meshes: impl Iterator<Item = &'a Mesh> + Clone) -> Option<Vec3> {
    let whole = Shape::of(meshes.clone());
    let top = whole.bounds.max.y;
    let tip = whole.between(Span { from: top - whole.size().y * TIP, to: top })?;
    let [x, z] = tip.center().xz().into();
    Some(glow(meshes).unwrap_or(Vec3::new(x, top, z)))
}

/// The centre of the emissive meshes. `None` if all of them or none of them are emissive.
pub(super) fn glow<'a>(meshes: impl IntoIterator<Item = &'a Mesh>) -> Option<Vec3> {
    let (lit, dark): (Vec<_>, Vec<_>) =
        meshes.into_iter().partition(|mesh| mesh.material.emissive != Vec3::ZERO);
    (!lit.is_empty() && !dark.is_empty()).then(|| Shape::of(lit).bounds.center())
}
