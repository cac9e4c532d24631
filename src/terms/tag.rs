//! The kinds of prop that Undercroft knows how to place.

use serde::{Deserialize, Serialize};

/// What a prop is, which decides the rooms and places that it goes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[derive(strum::Display, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Tag {
    /// A barrel, crate or sack.
    Storage,
    /// A table, with its long side along X.
    Table,
    /// A chair, stool or bench. Someone sitting on it faces +Z.
    Seat,
    /// A bed, with its head at -Z.
    Bed,
    /// A chest or a heap of coins.
    Treasure,
    /// A banner, shield or wall shelf.
    Hanging,
    /// A free-standing column.
    Pillar,
    /// A bookcase, rack or console that stands with its back to a wall.
    Shelf,
    /// An altar, statue or throne: the one thing that a room looks toward.
    Shrine,
    /// A brazier, lamp or candles. It gives light.
    Light,
    /// A small thing for a table top, or beside larger things.
    Clutter,
    /// Fallen stone or other debris.
    Rubble,
    /// A carpet. It is walked over.
    Rug,
    /// The entrance steps, which rise toward -Z to the top of the start room's wall.
    Stairs,
    /// Several things that an artist has grouped, with their backs at -Z. They are placed as one.
    Arrangement,
}

impl Tag {
    /// Finds a tag by name, ignoring case.
    pub(crate) fn named(name: &str) -> Option<Self> {
        super::variant_named(name)
    }
}
