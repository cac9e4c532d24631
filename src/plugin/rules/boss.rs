//! Runs the boss fight of [`play`](crate::play) on the gates' entities.

use bevy::prelude::*;

use super::{Adventurer, Whereabouts};
use crate::layout::RoomRole;
use crate::play::{Arena, BossFight};
use crate::plugin::gate::Moving;
use crate::plugin::{DungeonRoom, Dungeons, GateState};

/// Raised on the boss room when its [`BossFight`] changes.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BossFightChanged {
    /// The room.
    pub entity: Entity,
    /// How the fight stands now.
    pub fight: BossFight,
}

#[derive(Component, Default)]
pub(super) struct Seal {
    /// While the fight is on, each gate that keeps the room shut, and its state before.
    gates: Vec<(Entity, GateState)>,
    announced: BossFight,
}

impl Seal {
    pub fn holds(&self, gate: Entity) -> bool {
        self.gates.iter().any(|held| held.0 == gate)
    }
}

/// An edit may give a room's entity another role. A fight that loses its room is over.
pub(super) fn follow_role(
    inserted: On<Insert, DungeonRoom>,
    mut commands: Commands,
    rooms: Query<(&DungeonRoom, Option<&Seal>)>,
) {
    match rooms.get(inserted.entity) {
        Ok((room, None)) if room.role == RoomRole::Boss => {
            commands.entity(inserted.entity).try_insert((BossFight::Waiting, Seal::default()));
        }
        Ok((room, Some(seal))) if room.role != RoomRole::Boss => {
            for &(gate, state) in &seal.gates {
                commands.entity(gate).try_insert(state);
            }
            commands.entity(inserted.entity).try_remove::<(BossFight, Seal)>();
        }
        _ => {}
    }
}

pub(super) fn run_fights(
    mut commands: Commands,
    mut fights: Query<(&mut BossFight, &mut Seal)>,
    adventurers: Query<(&Adventurer, &Whereabouts)>,
    mut gates: Query<(&mut GateState, Has<Moving>)>,
    dungeons: Dungeons,
) {
    for found in dungeons.all() {
        let dungeon = found.dungeon;
        let Some(arena) = Arena::of(&dungeon.layout, dungeon.kit()) else { continue };
        let Some(entity) = dungeon.room_entity(arena.level_index, arena.room.id) else { continue };
        let Ok((mut fight, mut seal)) = fights.get_mut(entity) else { continue };
        let party = Vec::from_iter(adventurers.iter().filter_map(|(adventurer, whereabouts)| {
            Some((whereabouts.stance_in(found.root)?, found.local_length(adventurer.radius)))
        }));
        let is_moving =
            |&(gate, _): &(Entity, _)| gates.get(gate).is_ok_and(|(_, is_moving)| is_moving);
        let next = arena.next(*fight, &party, !seal.gates.iter().any(is_moving));
        fight.set_if_neq(next);

        let before = std::mem::replace(&mut seal.announced, next);
        if next.is_on() && !before.is_on() {
            for gate in arena
                .gates()
                .filter_map(|gate| dungeon.gate_entity(gate.side().on(arena.level_index)))
            {
                if let Ok((mut state, _)) = gates.get_mut(gate) {
                    seal.gates.push((gate, std::mem::replace(&mut *state, GateState::Closed)));
                }
            }
        } else if !next.is_on() {
            for (gate, old_state) in seal.gates.drain(..) {
                if let Ok((mut state, _)) = gates.get_mut(gate) {
                    *state = old_state;
                }
            }
        }
        if before != next {
            commands.trigger(BossFightChanged { entity, fight: next });
        }
    }
}
