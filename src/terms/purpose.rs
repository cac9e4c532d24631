//! The purposes that Undercroft knows how to furnish a room for.

/// What a room is furnished as. It displays as a few plain words, such as `dining hall`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Purpose {
    /// The start room, with stairs.
    Entrance,
    /// The boss room, with pillars, banners and a throne or hoard.
    #[strum(to_string = "boss hall")]
    BossHall,
    /// A treasure room.
    Treasury,
    /// Barrels and crates.
    #[strum(to_string = "store room")]
    StoreRoom,
    /// Rows of beds.
    Barracks,
    /// Long tables with seats.
    #[strum(to_string = "dining hall")]
    DiningHall,
    /// Shelves and reading tables.
    Library,
    /// An altar with lights, and seats that face it.
    Shrine,
    /// Small tables and supplies.
    #[strum(to_string = "guard room")]
    GuardRoom,
    /// Rubble and broken things.
    Ruin,
    /// Pillars and banners, and what every room is if the kit has nothing else.
    Hall,
    /// A room with windows all round: lights and stores about a centrepiece.
    Courtyard,
    /// Boulders and loose stones: a natural cave that nobody lives in.
    Cavern,
}

impl Purpose {
    /// Finds a purpose by name, ignoring case, spaces, hyphens and underscores.
    pub(crate) fn named(name: &str) -> Option<Self> {
        super::variant_named(name)
    }
}
