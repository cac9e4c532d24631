//! Chooses a torch, keys and props, and explains why other models with such names are not used.

use strum::VariantArray;

use super::{Candidate, Dimensions, best, lids, penalty};
use crate::kit::manifest::{Entries, Entry};
use crate::kit::names::{KEY, TORCH};
use crate::kit::props::{self, MOUNTED, Proportions};
use crate::kit::{Manifest, ModelId, Role, Tag};

const MAX_KEYS: usize = 4;
const MAX_PER_TAG: usize = 64;
/// Props with the same noun share this total weight, so that a banner in forty colours does not
/// crowd out a single shield.
const WEIGHT_PER_NAME: usize = 4;
/// A torch that is wider than this many cells is a wall with a torch on it.
const MAX_TORCH_WIDTH: f32 = 0.8;

// Ranking costs. For scale, each word of a name costs 1.
const NO_BRACKET: f32 = 3.0;
const NO_FLAME: f32 = 2.0;
const BARE_TREADS: f32 = 1.5;

pub(super) fn torch(all: &[Candidate], dims: Dimensions) -> Vec<Entry> {
    let suits = |model: &&Candidate| is_named_torch(model) && torch_fault(model, dims).is_none();
    let cost = |model: &&Candidate| {
        model.complexity()
            + penalty(!model.words.any(MOUNTED), NO_BRACKET)
            + penalty(!model.words.any(TORCH), NO_FLAME)
            + penalty(model.words.any("unlit off empty extinguished"), NO_FLAME)
    };
    best(all.iter().filter(suits), cost).map(Candidate::entry).into_iter().collect()
}

fn is_named_torch(Candidate { words, .. }: &Candidate) -> bool {
    words.any(TORCH) || (words.any("light lamp lantern") && words.any(MOUNTED))
}

fn torch_fault(
    Candidate { words, shape, .. }: &Candidate,
    dims: Dimensions,
) -> Option<&'static str> {
    let size = shape.size();
    if size.x.max(size.z) >= dims.cell.max(size.y) * MAX_TORCH_WIDTH {
        Some("it is as wide as a wall, so it is more than a torch")
    } else if words.any("floor standing stand ceiling")
        || (!words.any(MOUNTED) && Proportions::of(shape).has_foot())
    {
        Some("it is not made to hang on a wall")
    } else {
        None
    }
}

pub(super) fn keys(all: &[Candidate]) -> Vec<Entry> {
    all.iter().filter(|model| is_key(model)).take(MAX_KEYS).map(Candidate::entry).collect()
}

fn is_key(Candidate { words, .. }: &Candidate) -> bool {
    words.any(KEY) && !words.any("ring hole stone board pad door rack reader")
}

/// Whether `manifest` already uses the model in a role that rules it out as a prop. A post may also
/// be a free-standing pillar, and stairs may also be the entrance.
pub(super) fn is_taken(model: &Candidate, manifest: &Manifest) -> bool {
    let roles = Role::VARIANTS
        .iter()
        .filter(|role| !matches!(role, Role::Post | Role::Prop | Role::Stairs));
    let entries = roles.filter_map(|&role| manifest.entries(role)).flatten();
    entries.flat_map(Entry::models).any(|(file, node)| model.model.id.is(file, node))
}

pub(super) fn props(unused: &[&Candidate], dims: Dimensions) -> Vec<Entry> {
    let mut tagged: Vec<_> =
        unused.iter().filter_map(|&model| Some((tag(model, dims)?.ok()?, model))).collect();
    tagged.sort_by(|(a, first), (b, second)| {
        a.cmp(b).then(first.complexity().total_cmp(&second.complexity()))
    });
    let mut entries = Vec::new();
    for same in tagged.chunk_by(|(a, _), (b, _)| a == b) {
        let (tag, models) = (same[0].0, same.iter().map(|&(_, model)| model));
        let models: Vec<_> = match tag {
            // One dungeon has one kind of stairs.
            Tag::Stairs => best(models, |model| stairs_cost(model)).into_iter().collect(),
            _ => models.take(MAX_PER_TAG).collect(),
        };
        for model in &models {
            let noun = model.words.noun();
            let alike = models.iter().filter(|other| other.words.noun() == noun).count();
            let alike = if tag == Tag::Arrangement { 1 } else { alike };
            let share = WEIGHT_PER_NAME as f32 / alike as f32;
            let weight = match model.words.is_special() {
                true => Some(0.0),
                false => (share < 1.0).then(|| (share * 100.0).round() / 100.0),
            };
            let has_lid = matches!(tag, Tag::Treasure | Tag::Storage | Tag::Shrine);
            let parts = has_lid.then(|| lids::parts_of(model, unused));
            let part = Entries(parts.filter(|parts| !parts.is_empty()));
            entries.push(Entry { tag: Some(tag), weight, part, ..model.entry() });
        }
    }
    entries
}

/// Penalises stairs that are only treads, since those would float in the air.
fn stairs_cost(model: &Candidate) -> f32 {
    model.complexity() + penalty(!Proportions::of(&model.shape).stands(), BARE_TREADS)
}

fn tag(model: &Candidate, dims: Dimensions) -> Option<Result<Tag, String>> {
    if model.is_arrangement() {
        return Some(Ok(Tag::Arrangement));
    }
    let tag = props::tag(&model.words, &model.shape, dims)?;
    Some(model.why_part.clone().map_or(tag, Err))
}

/// Why a model is not used as a prop, torch or key. `None` if its name suggests none of them.
pub(super) fn why_not(model: &Candidate, dims: Dimensions, chosen: &Manifest) -> Option<String> {
    let rivals = |role, tag: Option<Tag>| -> Vec<String> {
        let entries = chosen.entries(role).unwrap_or_default().iter();
        let models =
            entries.filter(|entry| entry.tag == tag).filter_map(|entry| entry.models().next());
        models.map(|(file, node)| ModelId::new(file, node).name().to_owned()).collect()
    };
    let unnamed =
        |role| format!("the manifest lists each {role}, and not this; see [[add.{role}]]");
    if is_named_torch(model) {
        let rival = rivals(Role::Torch, None).first().map(|name| format!("the torch is {name}"));
        let fault = torch_fault(model, dims).map(String::from);
        return fault.or(rival).or_else(|| Some(unnamed(Role::Torch)));
    }
    if is_key(model) {
        let is_full = rivals(Role::Key, None).len() == MAX_KEYS;
        return Some(if is_full {
            format!("the kit has {MAX_KEYS} keys")
        } else {
            unnamed(Role::Key)
        });
    }
    Some(match tag(model, dims)? {
        Err(fault) => fault,
        Ok(tag) => match &rivals(Role::Prop, Some(tag))[..] {
            [stairs] if tag == Tag::Stairs => format!("a dungeon has one kind of stairs, {stairs}"),
            all if all.len() == MAX_PER_TAG => {
                format!("{MAX_PER_TAG} plainer props are tagged {tag}")
            }
            _ => unnamed(Role::Prop),
        },
    })
}
