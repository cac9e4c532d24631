//! What a theme's dungeon stands in, which its battle maps show round it.

use strum::EnumString;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub(crate) enum Ground {
    #[default]
    Rock,
    Earth,
    Grass,
    Sand,
}

impl Ground {
    /// What lies under it, round the lower levels.
    pub fn below(self) -> Self {
        if self == Self::Grass { Self::Earth } else { Self::Rock }
    }
}
