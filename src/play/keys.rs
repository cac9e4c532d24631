//! The keys that a character carries, and which gates they open.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::kit::Kit;
use crate::layout::{Gate, KeyId};

/// The keys that someone carries. A key opens every gate of its lock, and is never used up.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy::prelude::Component))]
pub struct KeyRing(Vec<KeyId>);

/// Why a gate stays shut. It displays as words for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// It needs this key.
    #[error("it needs key {}", .0.label())]
    NeedsKey(KeyId),
    /// It is a one-way gate, and the character is on the wrong side.
    #[error("it opens only from the other side")]
    WrongSide,
    /// It seals the boss room, and the fight is not over.
    #[error("it is sealed until the boss falls")]
    Sealed,
}

impl KeyRing {
    /// The keys, in the order in which they were added.
    pub fn keys(&self) -> &[KeyId] {
        &self.0
    }

    /// Whether it has this key.
    pub fn has(&self, key: KeyId) -> bool {
        self.0.contains(&key)
    }

    /// Adds a key. Returns whether it is new.
    pub fn add(&mut self, key: KeyId) -> bool {
        let is_new = !self.has(key);
        self.0.extend(is_new.then_some(key));
        is_new
    }

    /// Removes a key. Returns whether it was there.
    pub fn remove(&mut self, key: KeyId) -> bool {
        self.0.extract_if(.., |held| *held == key).count() > 0
    }

    /// Whether its holder may open `gate`, standing at `position`.
    pub fn try_gate(&self, gate: &Gate, position: Vec3, kit: &Kit) -> Result<(), Refusal> {
        let from_gate = position - gate.middle(kit.cell_size());
        self.try_from_side(gate, from_gate.dot(gate.facing.to_world()) <= 0.0)
    }

    pub(super) fn try_from_side(&self, gate: &Gate, is_in_doorway: bool) -> Result<(), Refusal> {
        if gate.is_one_way && !is_in_doorway {
            return Err(Refusal::WrongSide);
        }
        gate.key.filter(|&key| !self.has(key)).map_or(Ok(()), |key| Err(Refusal::NeedsKey(key)))
    }
}

impl FromIterator<KeyId> for KeyRing {
    fn from_iter<I: IntoIterator<Item = KeyId>>(keys: I) -> Self {
        let mut ring = Self::default();
        for key in keys {
            ring.add(key);
        }
        ring
    }
}
