//! Detects models that are only a part of a prop, such as a chest's lid or a bed's cover.

use std::collections::BTreeMap;

use glam::{Vec3, Vec3Swizzles};

use crate::kit::model::{Model, Node};
use crate::kit::names::Words;
use crate::kit::{Bounds, Tag};

/// After a prop's noun, these words always mean a part of it, or one section of a longer prop.
const PARTS: &str = "lid cover blanket sheet mattress corner edge inner outer segment middle center centre \
     piece part fragment shard chunk stave hoop";
/// Words for the two halves of a container.
pub(in crate::kit) const LID: &str = "lid top cover";
pub(in crate::kit) const BASE: &str = "bottom base body";
/// These mean a part only if the model is flat or thin: `bookcase_doors` may be a whole bookcase.
const FLAT_PARTS: &str =
    "top bottom base cap door drawer leg handle back side panel cushion pillow";
/// Words for the sections that a pillar is stacked from.
const SECTIONS: &str = "top mid bottom base cap";
/// Words that explain why a model is lower than another of the same name.
const LOWER: &str = "low short flat small mini half floor ground broken damaged";
/// A flat or thin model's shortest side is under this fraction of its longest.
const FLAT: f32 = 0.22;
/// A `top` is a lid if its height is under this fraction of its length.
const LID_HIGH: f32 = 0.45;
/// How far a lid may be from the centre and the top of what it covers, as a fraction of its size.
const LID_TOLERANCE: f32 = 0.3;
/// A part is under this fraction of the whole prop's height, and over this fraction of its length.
const PART_HIGH: f32 = 0.48;
const PART_LONG: f32 = 0.55;

pub(in crate::kit) struct PropModel<'a> {
    pub model: &'a Model,
    pub words: &'a Words,
    pub bounds: Bounds,
    /// The tag that it is assumed to have.
    pub tag: Option<Tag>,
}

/// For each model, why it seems to be only a part, as a clause. `None` if it seems whole.
pub(in crate::kit) fn why_parts(props: &[PropModel]) -> Vec<Option<String>> {
    let by_name: BTreeMap<_, _> = props.iter().rev().map(|prop| (prop.words, prop)).collect();
    let why = |prop: &PropModel| {
        let tag = prop.tag?;
        let by_place = || {
            let whole = by_name.get(&prop.words.without_last());
            is_animated(prop)
                .or_else(|| is_layer_of(prop, whole?))
                .or_else(|| is_top_of(prop, props))
                .or_else(|| is_fragment(prop, props))
                .or_else(|| lies_on_another(prop))
        };
        // Small props and heaps come in any size and position, so only their names count.
        let is_furniture =
            !matches!(tag, Tag::Clutter | Tag::Light | Tag::Rubble | Tag::Rug | Tag::Hanging);
        named_as_part(prop, tag).or_else(|| is_furniture.then(by_place)?)
    };
    props.iter().map(why).collect()
}

fn named_as_part(PropModel { words, bounds, .. }: &PropModel, tag: Tag) -> Option<String> {
    let (after, size) = (words.after_noun(), bounds.size());
    let is_flat = size.min_element() < size.max_element() * FLAT
        || (after.any("top") && size.y < size.max_element() * LID_HIGH);
    let is_bulky_kind = !matches!(tag, Tag::Hanging | Tag::Rug | Tag::Rubble);
    let lists =
        [(PARTS, true), (FLAT_PARTS, is_flat && is_bulky_kind), (SECTIONS, tag == Tag::Pillar)];
    let mut named =
        lists.into_iter().filter(|(_, applies)| *applies).flat_map(|(list, _)| after.shared(list));
    let word = words.shared("lid").pop().or_else(|| named.next())?;
    Some(format!("\"{word}\" in its name says that it is only a part"))
}

fn is_animated(PropModel { model, .. }: &PropModel) -> Option<String> {
    let is_moved = model.id.node.is_some() && model.nodes()[0].movement.is_some();
    let has_body = || model.other_nodes().any(|node| !node.meshes.is_empty());
    (is_moved && has_body()).then(|| "an animation moves it, as a part of another model".into())
}

/// A reason, if the model is named after `whole` and is about as long, but much lower.
fn is_layer_of(prop: &PropModel, whole: &PropModel) -> Option<String> {
    let (ours, theirs) = (prop.bounds.size(), whole.bounds.size());
    let last = prop.words.last();
    let long = |size: Vec3| size.xz().max_element();
    let is_part = whole.tag == prop.tag
        && !last.any(LOWER)
        && last.tags().is_empty()
        && ours.y < theirs.y * PART_HIGH
        && long(ours) > long(theirs) * PART_LONG;
    is_part
        .then(|| format!("it is called after {}, and is only a layer of it", whole.model.id.name()))
}

/// A reason, if the model is named as the top of another that is named as a bottom.
fn is_top_of(prop: &PropModel, all: &[PropModel]) -> Option<String> {
    let stem = prop.words.any(LID).then(|| prop.words.without(LID))?;
    let base = all.iter().find(|base| base.words.any(BASE) && base.words.without(BASE) == stem)?;
    Some(format!("it is the top of {}", base.model.id.name()))
}

/// A reason, if the model is one of a heap of nodes that are named after a far more detailed one,
/// as the staves of a barrel that is made to burst are.
fn is_fragment(prop: &PropModel, all: &[PropModel]) -> Option<String> {
    const MORE_DETAILED: usize = 4;
    const MIN_NEIGHBOURS: usize = 2;
    let id = &prop.model.id;
    id.node.as_ref()?;
    let namesakes = all.iter().filter(|other| {
        other.words == prop.words && other.model.id.file == id.file && other.model.id != *id
    });
    let detail =
        |prop: &PropModel| prop.model.meshes().map(|mesh| mesh.indices.len()).sum::<usize>();
    let whole = namesakes.clone().find(|whole| detail(whole) > detail(prop) * MORE_DETAILED)?;
    namesakes.filter(|other| other.bounds.touches(prop.bounds)).nth(MIN_NEIGHBOURS - 1)?;
    Some(format!("it is one of the fragments of {}", whole.model.id.name()))
}

/// A reason, if the model is a node that lies on a larger one whose name gives the same tag.
fn lies_on_another(PropModel { model, words, bounds, tag }: &PropModel) -> Option<String> {
    let size = bounds.size();
    let carries = |node: &&Node| {
        let points = node.meshes.iter().flat_map(|mesh| mesh.positions.iter().copied());
        Bounds::around(points).is_some_and(|below| {
            let shift = (below.center() - bounds.center()).xz().abs();
            let overlap = below.max.y - bounds.min.y;
            shift.cmplt(size.xz() * LID_TOLERANCE).all()
                && overlap.abs() < size.y * LID_TOLERANCE
                && size.y < below.size().y
        })
    };
    let has_same_tag = |node: &&Node| {
        words.tags().is_empty() || Words::of(&node.name).tags().first() == tag.as_ref()
    };
    let body = model.other_nodes().filter(has_same_tag).find(carries)?;
    Some(format!("it lies on {}, as a lid does", body.name))
}
