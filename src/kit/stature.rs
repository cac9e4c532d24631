//! Estimates how tall a person is in a kit's own units, from its doors and its furniture.

use glam::{Vec3, Vec3Swizzles};

use super::median;
use super::names::{CEILING, FLOOR, GATE, WALL, Words};

/// Furniture for a person over this many wall heights tall was not made for rooms one wall high.
pub(super) const TOO_TALL: f32 = 1.4;

/// Things that are made to a person's measure, and how high each usually is, in persons.
const FURNITURE: [(&str, f32); 8] = [
    ("table desk", 0.45),
    ("chair", 0.55),
    ("stool", 0.28),
    ("barrel keg", 0.55),
    ("crate", 0.45),
    ("chest", 0.4),
    ("vase urn amphora", 0.4),
    ("bookcase bookshelf wardrobe", 1.1),
];
const BED_LENGTH: f32 = 1.15;
const DOOR_HEIGHT: f32 = 1.35;
/// Words for the small things that go on a door or beside it.
const NOT_DOOR: &str = "handle knob hinge lock key button switch sign";

/// A person's height, judged from the name and the size of each model. `None` if none tells it.
///
/// Each kind of thing has one vote, so forty crates do not outvote a door.
pub(super) fn person_height(models: &[(&Words, Vec3)]) -> Option<f32> {
    let furniture = |nouns: &'static str| {
        let is_built_in = |words: &Words| {
            [WALL, FLOOR, CEILING, GATE, "vault"].iter().any(|list| words.any(list))
        };
        let named = models.iter().filter(move |(words, _)| {
            words.noun().is_some_and(|noun| Words::of(noun).any(nouns)) && !is_built_in(words)
        });
        named.map(|&(_, size)| size)
    };
    let doors = models.iter().filter(|(words, size)| {
        let is_upright = size.y > size.xz().max_element() / 2.0;
        words.any("door doorway") && words.tags().is_empty() && is_upright && !words.any(NOT_DOOR)
    });
    let by_height =
        FURNITURE.map(|(nouns, high)| median(furniture(nouns).map(|size| size.y / high)));
    let others = [
        median(furniture("bed").map(|size| size.xz().max_element() / BED_LENGTH)),
        median(doors.map(|(_, size)| size.y / DOOR_HEIGHT)),
    ];
    // Of two middle votes the lower wins, since props are more often exaggerated than shrunk.
    let votes = by_height.into_iter().chain(others).flatten().filter(|vote| vote.is_normal());
    median(votes.map(|vote| -vote)).map(|vote| -vote)
}
