//! Tells a part, such as a chest's lid or a bed's cover, from a whole thing.

use std::collections::BTreeMap;

use glam::{Vec3, Vec3Swizzles};

use crate::kit::model::{Model, Node};
use crate::kit::names::Words;
use crate::kit::{Bounds, Tag};

/// After the name of a thing, these always name a part of it, or one length of a longer one.
const PARTS: &str =
    "lid cover blanket sheet mattress corner edge inner outer segment middle center centre";
/// These do if the model is flat or thin: a `bookcase_doors` may be a bookcase that has doors.
const FLAT_PARTS: &str =
    "top bottom base cap door drawer leg handle back side panel cushion pillow";
/// Pillars are stacked from these.
const DRUMS: &str = "top mid bottom base cap";
/// These explain why a thing is lower than its namesake.
const LOWER: &str = "low short flat small mini half floor ground broken damaged";
/// A flat or thin model's least side is under this share of its greatest.
const FLAT: f32 = 0.22;
/// A `top` is a lid if it is under this share as high as it is long.
const LID_HIGH: f32 = 0.45;
/// A lid is off the middle of what it covers, and off its top, by less than this share of its size.
const LID_PLAY: f32 = 0.3;
/// A part is under this share of the whole thing's height, and over this share of its length.
const PART_HIGH: f32 = 0.48;
const PART_LONG: f32 = 0.55;

pub(in crate::kit) struct Thing<'a> {
    pub model: &'a Model,
    pub words: &'a Words,
    pub bounds: Bounds,
    /// What it is taken for.
    pub tag: Option<Tag>,
}

/// For each of a kit's things, why it seems to be only a part, as a clause.
pub(in crate::kit) fn why_parts(things: &[Thing]) -> Vec<Option<String>> {
    let by_name: BTreeMap<_, _> = things.iter().rev().map(|thing| (thing.words, thing)).collect();
    let why = |thing: &Thing| {
        let tag = thing.tag?;
        let by_place = || {
            let whole = by_name.get(&thing.words.without_last());
            moves(thing).or_else(|| tops_off(thing, whole?)).or_else(|| rests_on_namesake(thing))
        };
        // Small things and heaps come in any size, and are put anywhere.
        let is_furniture =
            !matches!(tag, Tag::Clutter | Tag::Light | Tag::Rubble | Tag::Rug | Tag::Hanging);
        named_so(thing, tag).or_else(|| is_furniture.then(by_place)?)
    };
    things.iter().map(why).collect()
}

fn named_so(Thing { words, bounds, .. }: &Thing, tag: Tag) -> Option<String> {
    let (after, size) = (words.after_noun(), bounds.size());
    let is_flat = size.min_element() < size.max_element() * FLAT
        || (after.any("top") && size.y < size.max_element() * LID_HIGH);
    let is_bulky_kind = !matches!(tag, Tag::Hanging | Tag::Rug | Tag::Rubble);
    let lists =
        [(PARTS, true), (FLAT_PARTS, is_flat && is_bulky_kind), (DRUMS, tag == Tag::Pillar)];
    let mut named =
        lists.into_iter().filter(|(_, applies)| *applies).flat_map(|(list, _)| after.shared(list));
    let word = words.shared("lid").pop().or_else(|| named.next())?;
    Some(format!("\"{word}\" in its name says that it is only a part"))
}

fn moves(Thing { model, .. }: &Thing) -> Option<String> {
    let is_moved = model.id.node.is_some() && model.nodes()[0].movement.is_some();
    let has_body = || model.other_nodes().any(|node| !node.meshes.is_empty());
    (is_moved && has_body()).then(|| "an animation moves it, as a part of another model".into())
}

/// Whether it is called after `whole` and is about as long, but much lower.
fn tops_off(thing: &Thing, whole: &Thing) -> Option<String> {
    let (last, [ours, theirs]) = (thing.words.last(), [thing, whole].map(|it| it.bounds.size()));
    let long = |size: Vec3| size.xz().max_element();
    let is_part = whole.tag == thing.tag
        && !last.any(LOWER)
        && last.tags().is_empty()
        && ours.y < theirs.y * PART_HIGH
        && long(ours) > long(theirs) * PART_LONG;
    is_part
        .then(|| format!("it is called after {}, and is only a layer of it", whole.model.id.name()))
}

/// Whether it is a node that lies on a larger one, and both are called the same kind of thing.
fn rests_on_namesake(Thing { model, words, bounds, tag }: &Thing) -> Option<String> {
    let size = bounds.size();
    let carries = |node: &&Node| {
        let points = node.meshes.iter().flat_map(|mesh| mesh.positions.iter().copied());
        Bounds::around(points).is_some_and(|below| {
            let shift = (below.center() - bounds.center()).xz().abs();
            let overlap = below.max.y - bounds.min.y;
            shift.cmplt(size.xz() * LID_PLAY).all()
                && overlap.abs() < size.y * LID_PLAY
                && size.y < below.size().y
        })
    };
    let is_namesake = |node: &&Node| {
        words.tags().is_empty() || Words::of(&node.name).tags().first() == tag.as_ref()
    };
    let body = model.other_nodes().filter(is_namesake).find(carries)?;
    Some(format!("it lies on {}, as a lid does", body.name))
}
