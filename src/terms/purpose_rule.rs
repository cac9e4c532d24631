//! A `[[purpose]]` table: how the rooms of one purpose are furnished, floored and lit.

use serde::{Deserialize, Serialize};

use super::{Names, Purpose, in_any_case};

/// Each place in the room names arrangements or tags. What is left out comes from the built-in
/// purpose that it is based on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PurposeRule {
    pub name: String,
    /// The built-in purpose that supplies the keys left out here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub like: Option<String>,
    /// What stands at the wall that faces the way in. The first that fits is used, as in the next four.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub focus: Option<Names>,
    /// What stands alone in the middle.
    #[serde(alias = "center", skip_serializing_if = "Option::is_none")]
    pub centre: Option<Names>,
    /// What lines the walls.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rows: Option<Names>,
    /// What stands in rows or rings on the open floor.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub middle: Option<Names>,
    /// What only one such room of a themed dungeon has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub once: Option<Names>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hangings: Option<Names>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub corners: Option<Names>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub walls: Option<Names>,
    /// How many of `corners` and `walls` a room of usual size gets. Otherwise, as many as fit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub groups: Option<u8>,
    /// What lies here and there on the floor.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scatter: Option<Names>,
    /// Whether pillars stand down the room, if it is large enough.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pillars: Option<bool>,
    /// Whether `middle` leaves an aisle to the focus.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aisle: Option<bool>,
    /// Whether its walls are half as high again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tall: Option<bool>,
    /// Words in the names of the floors that suit it, the best first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub floor: Option<Names>,
    /// Words in the names of the walls and windows that suit it, such as `niche` or `bars`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bays: Option<Names>,
    /// The last word in the names of its banners and rugs, the best first.
    #[serde(alias = "color", skip_serializing_if = "Option::is_none")]
    pub colour: Option<Names>,
    #[serde(default, deserialize_with = "in_any_case", skip_serializing_if = "Option::is_none")]
    pub light: Option<Light>,
    /// The colour that its light takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub glow: Option<Srgb>,
    /// Whether rooms that ask for no purpose may get this one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub random: Option<bool>,
}

/// How a room is lit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Light {
    /// By torches all round.
    #[default]
    Warm,
    /// By a pale light from nowhere, and few flames.
    Cold,
    /// By a flame or two, and otherwise just enough to see by.
    Dark,
}

/// A colour that is written as `"#rrggbb"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Srgb(pub [u8; 3]);

impl TryFrom<String> for Srgb {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let is_hex =
            |digits: &&str| digits.len() == 6 && digits.bytes().all(|b| b.is_ascii_hexdigit());
        let digits = text.trim().strip_prefix('#').filter(is_hex);
        let number = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let wrong = || format!("{text:?} is no colour; write one such as \"#ffb060\"");
        let [_, red, green, blue] = number.ok_or_else(wrong)?.to_be_bytes();
        Ok(Self([red, green, blue]))
    }
}

impl From<Srgb> for String {
    fn from(Srgb([red, green, blue]): Srgb) -> Self {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

impl PurposeRule {
    /// Whether it overrides a built-in purpose.
    pub fn is_built_in(&self) -> bool {
        Purpose::named(&self.name).is_some()
    }

    /// Whether it is only a name, which leaves the rest to the kit.
    pub fn is_bare(&self) -> bool {
        *self == Self { name: self.name.clone(), random: self.random, ..Self::default() }
    }

    /// The arrangements and tags that it names.
    pub fn furniture(&self) -> impl Iterator<Item = &String> {
        let Self { focus, centre, rows, middle, once, hangings, corners, walls, scatter, .. } =
            self;
        let places = [focus, centre, rows, middle, once, hangings, corners, walls, scatter];
        places.into_iter().flatten().flat_map(|names| names.iter())
    }
}
