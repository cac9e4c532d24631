//! The purposes that Undercroft knows how to furnish a room for.

use strum::{Display, IntoStaticStr, VariantArray};

/// What a room is furnished as. It displays as a few plain words, such as `dining hall`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Purpose {
    /// The start room, with the way in.
    Entrance,
    /// A boss room with a throne.
    #[strum(to_string = "boss hall")]
    BossHall,
    /// A hoard.
    Treasury,
    /// Barrels and crates.
    #[strum(to_string = "store room")]
    StoreRoom,
    /// Rows of beds.
    Barracks,
    /// Long tables with seats.
    #[strum(to_string = "dining hall")]
    DiningHall,
    /// Bookcases and reading tables.
    Library,
    /// An altar, and seats that face it.
    Shrine,
    /// A table, and arms.
    #[strum(to_string = "guard room")]
    GuardRoom,
    /// Rubble and broken things.
    Ruin,
    /// Pillars and banners.
    Hall,
    /// An open place round a fountain or a statue.
    Courtyard,
    /// A natural cave that nobody lives in.
    Cavern,
    /// Tombs.
    Crypt,
    /// Heaps of bones.
    Ossuary,
    /// Cages and chains.
    #[strum(to_string = "cell block")]
    CellBlock,
    /// A rack, stocks and a fire.
    #[strum(to_string = "torture chamber")]
    TortureChamber,
    /// A hearth and a table to work at.
    Kitchen,
    /// A forge and an anvil.
    Forge,
    /// Racks of weapons.
    Armoury,
    /// A desk and books.
    Study,
    /// One good bed.
    Bedroom,
    /// A well and buckets.
    Well,
    /// Pillars in water.
    Cistern,
    /// Bedding round a fire.
    Camp,
    /// Crystals and fungus by a pool.
    Grotto,
    /// A boss room with one great tomb.
    #[strum(to_string = "great tomb")]
    GreatTomb,
    /// A boss room with an idol and its altar.
    Sanctum,
    /// A boss room with cages round a fighting floor.
    Arena,
    /// A boss room with a hoard among bones.
    Lair,
    /// Next to nothing. Corridors are furnished and lit like this.
    Passage,
}

impl Purpose {
    /// Finds a purpose by name, ignoring case, spaces, hyphens and underscores.
    pub(crate) fn named(name: &str) -> Option<Self> {
        super::variant_named(name)
    }
}
