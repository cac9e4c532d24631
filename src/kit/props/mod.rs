//! Decides what kind of prop a model is. Its name suggests tags, and it gets the first one that its
//! geometry suits. Proportions matter more than sizes, since kits differ in how tall a wall is.

mod parts;
mod proportions;

use super::Tag;
use super::names::{BLOCKOUT, FLOOR, GATE, WALL, Words};
use super::shape::{Dimensions, Shape};
pub(super) use parts::{BASE, LID, PropModel, why_parts};
pub(super) use proportions::Proportions;

pub(super) const MOUNTED: &str = "wall mounted mount sconce bracket hanging";
/// Words for parts of the building and for outdoor things. They rule a model out as a prop.
const NOT_FURNITURE: &str = "railing barrier fence ceiling chandelier roof window tower house bridge \
                             trap pressure pulley tree extinguisher hydrant vault";
const BROKEN: &str = "broken damaged ruined fallen destroyed";

// Widths are in cells, and heights are in wall heights.

/// A model this wide is a wall or a floor with the prop on it, as `wall_banner` may be.
const WALL_ACROSS: f32 = 0.9;
const FLOOR_ACROSS: f32 = 0.45;
/// Furniture that is under this size is a toy or a model of it.
const MINIATURE: f32 = 0.12;
/// A computer that is under this size stands on a desk.
const DESKTOP: f32 = 0.35;
/// Shelves lower than `LOW_SHELVES`, or whose base is above `RAISED`, hang on a wall.
const LOW_SHELVES: f32 = 0.3;
const RAISED: f32 = 0.1;
/// A forge, a well or the like that is under this size is a tool or a trinket that is named after it.
const MIN_FIXTURE: f32 = 0.15;
const PILLAR_HIGH: f32 = 0.6;
const STAIRS_HIGH: std::ops::Range<f32> = 0.4..1.4;
const STAIRS_ACROSS: f32 = 1.1;
const RUBBLE_ACROSS: f32 = 1.2;
const RUBBLE_HIGH: f32 = 0.7;

/// A model's tag, or why it would make a poor prop. `None` if it is not named as one.
pub(super) fn tag(words: &Words, shape: &Shape, dims: Dimensions) -> Option<Result<Tag, String>> {
    let across = shape.size().x.max(shape.size().z) / dims.cell;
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
    let build = Proportions::of(shape);
    let prop = Prop { words, build: &build, across, high: shape.size().y / dims.height };
    let is_raised = shape.bounds.min.y > dims.height * RAISED;
    let tags: Vec<_> = tags.into_iter().map(|tag| prop.corrected(tag, is_raised)).collect();
    Some(match tags.iter().find(|&&tag| prop.fault(tag).is_none()) {
        Some(&tag) => Ok(tag),
        None => Err(format!("its name suggests the tag {}, but {}", tags[0], prop.fault(tags[0])?)),
    })
}

struct Prop<'a> {
    words: &'a Words,
    build: &'a Proportions,
    across: f32,
    high: f32,
}

impl Prop<'_> {
    /// Corrects a tag for the model's size and condition. A broken table is rubble, for example.
    fn corrected(&self, tag: Tag, is_raised: bool) -> Tag {
        let Self { words, across, high, .. } = *self;
        let on_wall = is_raised
            || words.any(MOUNTED)
            || words.any("upper")
            || (words.any("shelf shelves") && high < LOW_SHELVES);
        match tag {
            Tag::Shelf if words.any("computer terminal") && across.max(high) < DESKTOP => {
                Tag::Clutter
            }
            Tag::Shelf | Tag::Shrine if words.is_special() => tag,
            Tag::Shelf if on_wall => Tag::Hanging,
            Tag::Table | Tag::Seat | Tag::Bed | Tag::Storage if words.any("broken") => Tag::Rubble,
            Tag::Pillar if words.any(BROKEN) && self.fault(Tag::Pillar).is_some() => Tag::Rubble,
            Tag::Table | Tag::Bed | Tag::Shrine | Tag::Shelf if across.max(high) < MINIATURE => {
                Tag::Clutter
            }
            tag => tag,
        }
    }

    /// More faults for the props that only some purposes have, whose words mean other things too.
    fn special_fault(&self, tag: Tag) -> Option<&'static str> {
        let Self { words, build, across, high } = *self;
        let (holds, fault) = match tag {
            Tag::Hanging => (build.is_upright(), "it lies on the ground"),
            Tag::Rubble if words.any("skeleton") => {
                (build.is_lying(), "it is a figure on its feet")
            }
            Tag::Rubble => (!words.any("ball orb"), "it did not grow there"),
            Tag::Shelf | Tag::Shrine if words.any("hanging") => (false, "it is made to hang"),
            Tag::Shrine if words.any("dummy target armour armor") => {
                (!build.is_lying() && high > MIN_FIXTURE, "it does not stand as a person does")
            }
            Tag::Shelf | Tag::Shrine => (across.max(high) > MIN_FIXTURE, "it is too small"),
            _ => return None,
        };
        (!holds).then_some(fault)
    }

    /// Why the model does not suit this tag, or `None` if it does.
    fn fault(&self, tag: Tag) -> Option<&'static str> {
        let Self { words, build, across, high } = *self;
        let require = |holds: bool, fault| (!holds).then_some(fault);
        if let Some(fault) = words.is_special().then(|| self.special_fault(tag)).flatten() {
            return Some(fault);
        }
        let own = match tag {
            Tag::Storage if words.any("trunk") => require(
                build.is_box() && !words.any("stump log"),
                "it is a tree's trunk, not a box",
            ),
            Tag::Storage => {
                require(build.holds_things(), "it is too thin or too flat to hold anything")
            }
            Tag::Table => require(build.has_table_top(), "it has no broad, level top"),
            Tag::Seat => require(build.can_be_sat_on(), "it has nothing to sit on"),
            Tag::Bed => require(build.can_be_lain_on(), "it has nothing to lie on"),
            Tag::Treasure if words.any("chest") => {
                require(build.holds_things(), "it is too flat for a chest")
            }
            Tag::Treasure => require(build.is_heap(across), "it is a single coin, to be picked up"),
            Tag::Hanging => {
                let stands =
                    words.any("stand standing") || (build.is_on_a_pole() && !words.is_special());
                let is_shelf = words.tags().contains(&Tag::Shelf);
                return require(is_shelf || build.is_thin(), "it is too deep to hang on a wall")
                    .or(require(is_shelf || !stands, "it stands on a pole or a foot"));
            }
            Tag::Pillar => {
                require(high > PILLAR_HIGH && build.is_slender(), "it is not tall and slender").or(
                    require(
                        !words.any("half quarter") && !build.is_halved(),
                        "it is half of one, made to stand against a wall",
                    ),
                )
            }
            Tag::Shelf => require(!build.is_plate(), "it is a flat panel"),
            Tag::Shrine => require(!build.is_flat(), "it lies flat on the ground"),
            Tag::Light if words.any("torch") => {
                require(build.has_foot(), "it has no foot to stand on")
            }
            Tag::Light => require(!words.any(MOUNTED), "it is made to hang"),
            Tag::Clutter => {
                let is_loose = !words.any(MOUNTED) && !build.is_upright_plate();
                return require(is_loose, "it is made to hang");
            }
            Tag::Rubble => {
                let is_small = across < RUBBLE_ACROSS && high < RUBBLE_HIGH;
                return require(is_small, "it would fill a cell");
            }
            Tag::Arrangement => return None,
            Tag::Rug => return require(build.is_flat(), "it does not lie flat"),
            Tag::Stairs => {
                let is_flight = STAIRS_HIGH.contains(&high) && across < STAIRS_ACROSS;
                return require(is_flight, "it is not about one cell long and as high as a wall")
                    .or(require(build.has_treads(), "it has no treads"));
            }
        };
        own.or(require(build.stands(), "it would not stand on the floor"))
    }
}
