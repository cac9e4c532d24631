//! What kind of prop a model is. Its name suggests tags, and its geometry takes the first that it
//! is built for. Proportions count for more than sizes, since kits differ in how tall a wall is.

mod build;
mod parts;

use super::Tag;
use super::names::{BLOCKOUT, FLOOR, GATE, WALL, Words};
use super::shape::Shape;
pub(super) use build::Build;
pub(super) use parts::{Thing, why_parts};

pub(super) const MOUNTED: &str = "wall mounted mount sconce bracket hanging";
/// What belongs to the building or grows outside it, whatever else it is called.
const NOT_FURNITURE: &str = "railing barrier fence ceiling chandelier roof window tower house bridge \
                             trap pressure pulley tree extinguisher hydrant";
const BROKEN: &str = "broken damaged ruined fallen destroyed";

// Sizes are in cells across, and in wall heights up.
/// A wall or a floor that has the thing on it, as `wall_banner` may be.
const WALL_ACROSS: f32 = 0.9;
const FLOOR_ACROSS: f32 = 0.45;
/// Furniture that is under this size is a toy or a model of it.
const MINIATURE: f32 = 0.12;
/// A computer that is under this size stands on a desk.
const DESKTOP: f32 = 0.35;
/// Shelves that are lower than this, or whose foot is higher than that, are on a wall.
const LOW_SHELVES: f32 = 0.3;
const RAISED: f32 = 0.1;
const PILLAR_HIGH: f32 = 0.6;
const STAIRS_HIGH: std::ops::Range<f32> = 0.4..1.4;
const STAIRS_ACROSS: f32 = 1.1;
const RUBBLE_ACROSS: f32 = 1.2;
const RUBBLE_HIGH: f32 = 0.7;

/// A cell and a wall, in the model's own units.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub cell: f32,
    pub height: f32,
}

/// A model's tag, or why it would make a poor prop. `None` if it is not named as one.
pub(super) fn tag(words: &Words, shape: &Shape, room: Room) -> Option<Result<Tag, String>> {
    let across = shape.size().x.max(shape.size().z) / room.cell;
    let is_shell = (words.any(WALL) && across > WALL_ACROSS)
        || (words.any(FLOOR) && across > FLOOR_ACROSS && !words.any("bed rug carpet lamp"))
        || (words.any(GATE) && !words.after_noun().any(GATE));
    let tags = Some(words.tags()).filter(|tags| !tags.is_empty() && !is_shell)?;
    if let Some(word) = words.shared(NOT_FURNITURE).first() {
        return Some(Err(format!("\"{word}\" in its name says that it is no furniture")));
    }
    if words.any(BLOCKOUT) {
        return Some(Err("it is a block-out, not finished art".into()));
    }
    let build = Build::of(shape);
    let prop = Prop { words, build: &build, across, high: shape.size().y / room.height };
    let is_raised = shape.bounds.min.y > room.height * RAISED;
    let tags: Vec<_> = tags.into_iter().map(|tag| prop.narrowed(tag, is_raised)).collect();
    Some(match tags.iter().find(|&&tag| prop.fault(tag).is_none()) {
        Some(&tag) => Ok(tag),
        None => Err(format!("its name suggests the tag {}, but {}", tags[0], prop.fault(tags[0])?)),
    })
}

struct Prop<'a> {
    words: &'a Words,
    build: &'a Build,
    across: f32,
    high: f32,
}

impl Prop<'_> {
    /// The tag for a thing of that name at this size and in this state.
    fn narrowed(&self, tag: Tag, is_raised: bool) -> Tag {
        let Self { words, across, high, .. } = *self;
        let on_wall = is_raised
            || words.any(MOUNTED)
            || words.any("upper")
            || (words.any("shelf shelves") && high < LOW_SHELVES);
        match tag {
            Tag::Shelf if words.any("computer terminal") && across.max(high) < DESKTOP => {
                Tag::Clutter
            }
            Tag::Shelf if on_wall => Tag::Hanging,
            Tag::Table | Tag::Seat | Tag::Bed | Tag::Storage if words.any("broken") => Tag::Rubble,
            Tag::Pillar if words.any(BROKEN) && self.fault(Tag::Pillar).is_some() => Tag::Rubble,
            Tag::Table | Tag::Bed | Tag::Shrine | Tag::Shelf if across.max(high) < MINIATURE => {
                Tag::Clutter
            }
            tag => tag,
        }
    }

    /// What is wrong with it as a thing of this tag.
    fn fault(&self, tag: Tag) -> Option<&'static str> {
        let Self { words, build, across, high } = *self;
        let unless = |sound: bool, fault| (!sound).then_some(fault);
        let own = match tag {
            Tag::Storage if words.any("trunk") => {
                unless(build.is_box() && !words.any("stump log"), "it is a tree's trunk, not a box")
            }
            Tag::Storage => {
                unless(build.holds_things(), "it is too thin or too flat to hold anything")
            }
            Tag::Table => unless(build.has_table_top(), "it has no broad, level top"),
            Tag::Seat => unless(build.can_be_sat_on(), "it has nothing to sit on"),
            Tag::Bed => unless(build.can_be_lain_on(), "it has nothing to lie on"),
            Tag::Treasure if words.any("chest") => {
                unless(build.holds_things(), "it is too flat for a chest")
            }
            Tag::Treasure => unless(build.is_heap(across), "it is a single coin, to be picked up"),
            Tag::Hanging => {
                let stands = words.any("stand standing") || build.is_on_a_pole();
                let is_shelf = words.tags().contains(&Tag::Shelf);
                return unless(is_shelf || build.is_thin(), "it is too deep to hang on a wall")
                    .or(unless(is_shelf || !stands, "it stands on a pole or a foot"));
            }
            Tag::Pillar => {
                unless(high > PILLAR_HIGH && build.is_slender(), "it is not tall and slender")
            }
            Tag::Shelf => unless(!build.is_plate(), "it is a flat panel"),
            Tag::Shrine => unless(!build.is_flat(), "it lies flat on the ground"),
            Tag::Light if words.any("torch") => {
                unless(build.has_foot(), "it has no foot to stand on")
            }
            Tag::Light => unless(!words.any(MOUNTED), "it is made to hang"),
            Tag::Clutter => {
                let is_loose = !words.any(MOUNTED) && !build.is_upright_plate();
                return unless(is_loose, "it is made to hang");
            }
            Tag::Rubble => {
                return unless(
                    across < RUBBLE_ACROSS && high < RUBBLE_HIGH,
                    "it would fill a cell",
                );
            }
            Tag::Rug => return unless(build.is_flat(), "it does not lie flat"),
            Tag::Stairs => {
                let is_flight = STAIRS_HIGH.contains(&high) && across < STAIRS_ACROSS;
                return unless(is_flight, "it is not about one cell long and as high as a wall")
                    .or(unless(build.has_treads(), "it has no treads"));
            }
        };
        own.or(unless(build.stands(), "it would not stand on the floor"))
    }
}
