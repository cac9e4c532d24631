//! Keys are picked up, and gates open for those who have them.

use bevy::prelude::*;

use super::Whereabouts;
use super::boss::Seal;
use crate::layout::KeyId;
use crate::play::{BossFight, KeyRing, Refusal};
use crate::plugin::gate::Openness;
use crate::plugin::{Dungeon, DungeonGate, GateState};

/// Trigger this to ask for a gate to open. A [`GateAnswered`] follows at once.
///
/// How near one must be is for the game to say; see [`Whereabouts::gate_in_reach`].
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct OpenGate {
    /// The gate.
    pub entity: Entity,
    /// Who asks. Its position counts, and its [`KeyRing`] if it has one.
    pub by: Entity,
}

impl OpenGate {
    /// The request of `by` to open `gate`.
    pub fn new(gate: Entity, by: Entity) -> Self {
        Self { entity: gate, by }
    }
}

/// Raised on a gate, in answer to [`OpenGate`].
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GateAnswered {
    /// The gate.
    pub entity: Entity,
    /// Who asked.
    pub by: Entity,
    /// That it is open now, or why not.
    pub result: Result<(), Refusal>,
}

/// Raised on whoever has picked up a key. The key's entity is hidden, and no one else gets it.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct KeyTaken {
    /// Who has it now.
    pub entity: Entity,
    /// Which key.
    pub key: KeyId,
}

/// Marks a key that someone has picked up.
#[derive(Component)]
pub(super) struct Taken;

pub(super) fn answer(
    asked: On<OpenGate>,
    mut commands: Commands,
    mut gates: Query<(&DungeonGate, &mut GateState, &Openness)>,
    (dungeons, rings): (Query<&Dungeon>, Query<&KeyRing>),
    fights: Query<(&BossFight, &Seal)>,
    transforms: TransformHelper,
) {
    let OpenGate { entity, by } = *asked;
    let Ok((gate, mut state, &Openness { root, .. })) = gates.get_mut(entity) else { return };
    let Ok(dungeon) = dungeons.get(root) else { return };
    let Some(gate) = dungeon.layout.get(gate.level).and_then(|level| level.gate_on(gate.side))
    else {
        return;
    };
    let pose = |entity| transforms.compute_global_transform(entity).unwrap_or_default();
    let position = pose(by).reparented_to(&pose(root)).translation;

    let result = if fights.iter().any(|(fight, seal)| fight.is_on() && seal.holds(entity)) {
        Err(Refusal::Sealed)
    } else if *state == GateState::Open {
        Ok(())
    } else {
        rings.get(by).unwrap_or(&KeyRing::default()).try_gate(gate, position, dungeon.kit())
    };
    if result.is_ok() {
        state.set_if_neq(GateState::Open);
    }
    commands.trigger(GateAnswered { entity, by, result });
}

pub(super) fn take_keys(
    mut commands: Commands,
    untaken: Query<(), Without<Taken>>,
    mut holders: Query<(Entity, &Whereabouts, &mut KeyRing)>,
    dungeons: Query<(Entity, &Dungeon)>,
) {
    let mut just_taken = Vec::new();
    for (root, dungeon) in &dungeons {
        for (holder, whereabouts, mut ring) in &mut holders {
            let Some(stance) = whereabouts.stance_in(root) else { continue };
            for key in stance.keys_in_reach(&dungeon.layout, dungeon.kit()) {
                let entity = dungeon
                    .levels
                    .get(stance.place.level)
                    .and_then(|level| level.objects.key(key.id));
                if let Some(entity) =
                    entity.filter(|&key| untaken.contains(key) && !just_taken.contains(&key))
                {
                    just_taken.push(entity);
                    ring.add(key.id);
                    commands.entity(entity).insert((Taken, Visibility::Hidden));
                    commands.trigger(KeyTaken { entity: holder, key: key.id });
                }
            }
        }
    }
}
