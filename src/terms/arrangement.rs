//! Arrangements: a few props that belong together, such as a table with its seats. Each part is
//! placed beside another and by tag, so an arrangement works in a kit of any proportions.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Names, in_any_case};

/// The most copies of one part.
const MAX_COUNT: u8 = 32;

/// An `[[arrangement]]` table, or one of its parts. Lengths are in cells.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Arrangement {
    /// A part has none.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// Its main prop has the first of these tags that the kit has a model for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tag: Option<Names>,
    /// The name of the model that it is, in a kit that has one of that name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    /// In place of `tag`: it is the first of these arrangements that the kit can make.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arrangement: Option<Names>,
    /// Where a part goes.
    #[serde(deserialize_with = "in_any_case", skip_serializing_if = "Option::is_none")]
    pub place: Option<Place>,
    /// Exactly where a part stands: to the right of the main prop's middle, and in front of it. With
    /// the place `on` it is on top of what is there, and with any other on the floor.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<[f32; 2]>,
    /// How many copies of a part there are. For a whole arrangement, the most in one room.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u8>,
    /// The chance of each copy of a part, in percent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chance: Option<u8>,
    /// Whether the arrangement is left out if this part cannot be placed.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub required: bool,
    /// The space between a part and its main prop, or between an arrangement and its wall.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gap: Option<f32>,
    /// How far a part at the side is moved forward.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forward: Option<f32>,
    /// The bare floor between two copies of an arrangement: across the room, and along it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spacing: Option<[f32; 2]>,
    /// Its rotation, anticlockwise in degrees.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<f32>,
    /// The most degrees by which it is turned further, at random.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub askew: Option<f32>,
    /// The height that a smaller model is enlarged to, in wall heights.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height: Option<f32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Self>,
}

// `fault` refuses NaN.
impl Eq for Arrangement {}

/// Where a part goes, from the main prop. Left and right are as seen from in front of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Place {
    /// On its top, if that is bare.
    On,
    /// Along its sides and facing it, as seats are.
    Around,
    Left,
    Right,
    /// The same on its left and on its right.
    Sides,
    Front,
    Behind,
    /// On the wall behind it: one over it, or two beside it.
    Wall,
    /// Piled against it and on it, in ever smaller sizes.
    Heap,
    /// Strewn over the floor before it, ever further apart.
    Trail,
    /// In a circle round it, facing it.
    Ring,
    /// End to end before it, as rugs are.
    Runner,
}

impl Arrangement {
    /// Whether it is only a name, which leaves the rest to the kit.
    pub fn is_bare(&self) -> bool {
        self.tag.is_none() && self.arrangement.is_none() && self.parts.is_empty()
    }

    pub fn is_on_top(&self) -> bool {
        self.place == Some(Place::On)
    }

    /// What is wrong with its own keys, leaving aside its parts and the names that it uses.
    pub(super) fn fault(&self, is_part: bool) -> Option<String> {
        if self.tag.is_some() == self.arrangement.is_some() {
            return Some("it needs either a `tag` or an `arrangement`".into());
        } else if self.arrangement.is_some() && !self.parts.is_empty() {
            return Some("`parts` go with a `tag`, and not with an `arrangement`".into());
        } else if is_part && self.place.is_none() {
            return Some("a part needs a `place`, such as \"on\", \"around\" or \"sides\"".into());
        } else if !is_part && self.place.is_some() {
            return Some("only a part has a `place`; a purpose says where the whole goes".into());
        }
        let [across, along] = self.spacing.map_or([None; 2], |both| both.map(Some));
        let ranges: [(_, _, RangeInclusive<f32>); 11] = [
            ("at", self.at.map(|at| at[0]), -8.0..=8.0),
            ("at", self.at.map(|at| at[1]), -8.0..=8.0),
            ("count", self.count.map(f32::from), 1.0..=MAX_COUNT.into()),
            ("chance", self.chance.map(f32::from), 0.0..=100.0),
            ("gap", self.gap, 0.0..=8.0),
            ("forward", self.forward, -8.0..=8.0),
            ("spacing", across, 0.0..=8.0),
            ("spacing", along, 0.0..=8.0),
            ("turn", self.turn, -360.0..=360.0),
            ("askew", self.askew, 0.0..=180.0),
            ("height", self.height, 0.0..=1.4),
        ];
        ranges.into_iter().find_map(|(key, value, range)| {
            let value = value.filter(|value| !range.contains(value))?;
            let (min, max) = range.into_inner();
            Some(format!("`{key}` is {value}, but it must be from {min} to {max}"))
        })
    }
}
