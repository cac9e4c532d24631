//! Keys are picked up, and gates open for those who have them.

use bevy::prelude::*;

use super::Whereabouts;
use super::boss::{BossFight, Seal};
use crate::layout::{Facing, KeyId};
use crate::play::{KeyRing, Refusal};
use crate::plugin::{Dungeon, DungeonGate, DungeonKey, GateState};

/// A key is taken from its own cell or, since it may lie on a table, from this many cells away.
const REACH: f32 = 0.75;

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

#[derive(Component)]
pub(super) struct Taken;

pub(super) fn answer(
    asked: On<OpenGate>,
    mut commands: Commands,
    mut gates: Query<(&DungeonGate, &mut GateState, &ChildOf)>,
    (dungeons, rings): (Query<&Dungeon>, Query<&KeyRing>),
    fights: Query<(&BossFight, &Seal)>,
    transforms: TransformHelper,
) {
    let OpenGate { entity, by } = *asked;
    let Ok((gate, mut state, root)) = gates.get_mut(entity) else { return };
    let Ok(dungeon) = dungeons.get(root.parent()) else { return };
    let Some(gate) = dungeon.layout.gate_on(gate.side) else { return };
    let pose = |entity| transforms.compute_global_transform(entity).unwrap_or_default();
    let position = pose(by).reparented_to(&pose(root.parent())).translation;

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
    keys: Query<(Entity, &DungeonKey, &ChildOf), Without<Taken>>,
    mut holders: Query<(Entity, &Whereabouts, &mut KeyRing)>,
    dungeons: Query<&Dungeon>,
) {
    for (lying, key, root) in &keys {
        let Ok(dungeon) = dungeons.get(root.parent()) else { continue };
        let reaches = |whereabouts: &Whereabouts| {
            whereabouts.standing.filter(|at| at.level == root.parent()).is_some_and(|at| {
                let distance = at.position.xz().distance(dungeon.position_of(key.cell).xz());
                let mut sides = Facing::ALL.map(|to| key.cell.side(to)).into_iter();
                let is_beside =
                    sides.any(|it| it.beyond() == at.place.cell && dungeon.layout.can_cross(it));
                at.place.cell == key.cell
                    || is_beside && distance < REACH * dungeon.kit().cell_size()
            })
        };
        if let Some((entity, _, mut ring)) = holders.iter_mut().find(|it| reaches(it.1)) {
            ring.add(key.id);
            commands.entity(lying).insert((Taken, Visibility::Hidden));
            commands.trigger(KeyTaken { entity, key: key.id });
        }
    }
}
