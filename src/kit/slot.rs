//! The four pieces that decide how a kit's dungeon looks.

use super::Role;
use super::fit::first_max;
use super::manifest::{Entry, Manifest};
use crate::layout::GateKind;

/// One of the four pieces that decide how a kit's dungeon looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Slot {
    /// The main wall.
    Wall,
    /// The main floor.
    Floor,
    /// The ordinary door.
    Door,
    /// The gate of the boss room.
    #[strum(to_string = "boss gate")]
    BossGate,
}

impl Slot {
    pub(super) const ALL: [Self; 4] = [Self::Wall, Self::Floor, Self::Door, Self::BossGate];

    pub(super) fn role(self) -> Role {
        match self {
            Self::Wall => Role::Wall,
            Self::Floor => Role::Floor,
            Self::Door | Self::BossGate => Role::Gate,
        }
    }

    pub(super) fn kind(self) -> Option<GateKind> {
        match self {
            Self::Wall | Self::Floor => None,
            Self::Door => Some(GateKind::Door),
            Self::BossGate => Some(GateKind::Boss),
        }
    }

    /// The entry that fills it. `None` if a fallback does.
    pub(super) fn entry_in(self, manifest: &Manifest) -> Option<&Entry> {
        let entries = manifest.entries(self.role())?;
        let Some(kind) = self.kind() else { return first_max(entries, |entry| entry.precedence()) };
        let named = entries.iter().filter(|entry| entry.kinds.contains(&kind));
        let for_any = || entries.iter().find(|entry| entry.kinds.is_empty() && !entry.is_wide());
        match self {
            Self::BossGate => first_max(named, |entry| entry.width().into()).or_else(for_any),
            _ => named.into_iter().find(|entry| !entry.is_wide()).or_else(for_any),
        }
    }
}
