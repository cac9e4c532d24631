//! The usual rules of a dungeon, for a game that wants them.

mod boss;
mod keys;
mod whereabouts;

use bevy::prelude::*;

pub use boss::BossFightChanged;
pub use keys::{GateAnswered, KeyTaken, OpenGate};
pub use whereabouts::{RoomEntered, RoomLeft, Whereabouts};

use super::DungeonSystems;
use crate::play::{KeyRing, Seen};

/// Enforces keys, tells who is in which room, and shuts the boss gates. Each rule needs a
/// component, and an [`Adventurer`] has them all:
///
/// | An entity with | Does this |
/// |---|---|
/// | [`Whereabouts`] | Raises [`RoomEntered`] and [`RoomLeft`] |
/// | That and a [`KeyRing`] | Takes the keys that it walks to, and may ask to [`OpenGate`] with them |
/// | [`Adventurer`] | Fills its [`Seen`], and starts the [`BossFight`](crate::play::BossFight) |
pub struct DungeonRulesPlugin;

/// A player. When its dungeon gets a new layout, it loses its keys and forgets what it has seen.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Whereabouts, KeyRing, Seen)]
#[non_exhaustive]
pub struct Adventurer {
    /// How far its body reaches from its origin, in metres. No boss gate shuts within that.
    pub radius: f32,
    /// How far it sees, in metres.
    pub sight: f32,
}

impl Adventurer {
    /// One of this radius, who sees for 30 metres.
    pub fn new(radius: f32) -> Self {
        Self { radius, sight: 30.0 }
    }
}

impl Plugin for DungeonRulesPlugin {
    fn build(&self, app: &mut App) {
        let rules =
            (whereabouts::locate, whereabouts::update_seen, keys::take_keys, boss::run_fights);
        app.add_systems(Update, rules.chain().in_set(DungeonSystems::Rules))
            .add_observer(keys::answer)
            .add_observer(boss::follow_role);
    }
}
