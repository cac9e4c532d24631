//! Chooses a torch, keys and props, mostly by their names.

use super::{Candidate, Module, best};
use crate::kit::manifest::Entry;
use crate::kit::names::{BLOCKOUT, FLOOR, GATE, KEY, TORCH, WALL};
use crate::kit::{Manifest, Role, Tag};

const MOUNTED: &str = "wall mounted mount sconce bracket hanging";
const MAX_KEYS: usize = 4;
const MAX_PER_TAG: usize = 48;

pub(super) fn torch(all: &[Candidate], module: Module) -> Vec<Entry> {
    let suits = |model: &&Candidate| {
        let (words, size) = (&model.words, model.shape.size());
        let lights = words.any(TORCH) || (words.any("light lamp lantern") && words.any(MOUNTED));
        // Not a whole wall that has a torch on it.
        lights
            && !words.any("floor standing stand ceiling")
            && size.x.max(size.z) < module.cell.max(size.y) * 0.8
    };
    let cost = |model: &&Candidate| {
        let bonus = |words, bonus: f32| if model.words.any(words) { bonus } else { 0.0 };
        model.complexity() - bonus(MOUNTED, 3.0) - bonus(TORCH, 2.0) + bonus("unlit off empty", 2.0)
    };
    best(all.iter().filter(suits), cost).map(Candidate::entry).into_iter().collect()
}

pub(super) fn keys(all: &[Candidate]) -> Vec<Entry> {
    let is_key = |model: &&Candidate| {
        model.words.any(KEY) && !model.words.any("ring hole stone board pad door")
    };
    all.iter().filter(is_key).take(MAX_KEYS).map(Candidate::entry).collect()
}

/// Whether it has a role already. A post may stand free as a pillar too.
pub(super) fn is_taken(model: &Candidate, manifest: &Manifest) -> bool {
    let roles = [Role::Floor, Role::Wall, Role::Gate, Role::Ceiling, Role::Torch, Role::Key];
    roles
        .into_iter()
        .filter_map(|role| manifest.entries(role))
        .flatten()
        .any(|entry| model.is(entry))
}

pub(super) fn props(spare: &[&Candidate], module: Module) -> Vec<Entry> {
    let mut tagged: Vec<_> =
        spare.iter().filter_map(|&model| Some((tag(model, module)?, model))).collect();
    tagged.sort_by(|(a, first), (b, second)| {
        a.cmp(b).then(first.complexity().total_cmp(&second.complexity()))
    });
    let plainest = tagged.chunk_by(|(a, _), (b, _)| a == b).flat_map(|same| {
        // One dungeon has one kind of stairs.
        same.iter().take(if same[0].0 == Tag::Stairs { 1 } else { MAX_PER_TAG })
    });
    let entry = |&(tag, model): &(Tag, &Candidate)| {
        // A banner in forty colours should not crowd out the one shield.
        let noun = model.words.details().next();
        let alike = tagged
            .iter()
            .filter(|(its, other)| *its == tag && other.words.details().next() == noun)
            .count();
        let weight = (alike > 4).then(|| ((400.0 / alike as f32).round() / 100.0).max(0.01));
        Entry { tag: Some(tag), weight, ..model.entry() }
    };
    plainest.map(entry).collect()
}

/// What its name says it is, corrected by its size. `None` if it would make a poor prop.
fn tag(model: &Candidate, module: Module) -> Option<Tag> {
    let (words, size) = (&model.words, model.shape.size());
    let (across, high) = (size.x.max(size.z) / module.cell, size.y / module.height);
    let is_shell = (words.any(WALL) && across > 0.9)
        || (words.any(FLOOR) && across > 0.45 && !words.any("bed rug carpet lamp"));
    let is_part = words.any("lid corner railing barrier fence ceiling chandelier trap")
        || words.any(GATE)
        || words.any(BLOCKOUT);
    let on_wall = words.any(MOUNTED) || model.shape.bounds.min.y > module.height * 0.1;
    let tag = match words.tag().filter(|_| !is_shell && !is_part)? {
        Tag::Shelf if on_wall || high < 0.3 => Tag::Hanging,
        Tag::Table | Tag::Seat | Tag::Bed | Tag::Storage if words.any("broken") => Tag::Rubble,
        Tag::Table | Tag::Bed | Tag::Shrine if across.max(high) < 0.12 => Tag::Clutter,
        tag => tag,
    };
    let suits = match tag {
        Tag::Pillar => high > 0.6 && size.y > size.x.max(size.z) * 1.5,
        Tag::Stairs => (0.4..1.4).contains(&high) && across < 1.1,
        Tag::Rubble => across < 1.2 && high < 0.7,
        // A lone coin is modelled on its edge, to be picked up.
        Tag::Treasure => {
            size.min_element() > size.max_element() * 0.3
                || size.y < size.x.min(size.z) && across > 0.12
        }
        Tag::Light => !words.any(MOUNTED),
        _ => true,
    };
    suits.then_some(tag)
}
