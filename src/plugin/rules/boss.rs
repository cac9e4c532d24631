//! The boss gates shut once the players are inside, and never on them.

use bevy::prelude::*;

use super::whereabouts::Standing;
use super::{Adventurer, Whereabouts};
use crate::assembly::Shell;
use crate::layout::{Gate, GateKind, Level, Room, RoomRole};
use crate::plugin::gate::Moving;
use crate::plugin::{Dungeon, DungeonRoom, Dungeons, GateState};

/// How much further from the gates than they need be the players are before those start to shut,
/// in cells. Without it, a step back would open them again.
const MARGIN: f32 = 0.2;

/// How the fight in the boss room stands. It is on that room's entity. Set it to [`Won`](Self::Won)
/// when the boss falls; the rules set the others.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[require(Seal)]
#[non_exhaustive]
pub enum BossFight {
    /// Not every [`Adventurer`] of this dungeon is inside and clear of the gates. A fight comes
    /// back to this if all are taken out of the room, as when they die.
    #[default]
    Waiting,
    /// The gates are shutting. They open again if an adventurer gets in their way.
    Closing,
    /// They are shut, and open for no one.
    Sealed,
    /// They are open again, and stay so.
    Won,
}

impl BossFight {
    pub(super) fn is_on(self) -> bool {
        matches!(self, Self::Closing | Self::Sealed)
    }
}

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
    put: On<Insert, DungeonRoom>,
    mut commands: Commands,
    rooms: Query<(&DungeonRoom, Option<&Seal>)>,
) {
    match rooms.get(put.entity) {
        Ok((room, None)) if room.role == RoomRole::Boss => {
            commands.entity(put.entity).try_insert(BossFight::Waiting);
        }
        Ok((room, Some(seal))) if room.role != RoomRole::Boss => {
            seal.gates
                .iter()
                .for_each(|&(gate, state)| _ = commands.entity(gate).try_insert(state));
            commands.entity(put.entity).try_remove::<(BossFight, Seal)>();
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
    for whole in dungeons.all() {
        let party = Vec::from_iter(adventurers.iter().filter_map(|(adventurer, whereabouts)| {
            let at = whereabouts.standing.filter(|at| at.root == whole.root)?;
            Some((at, whole.local_length(adventurer.radius)))
        }));
        for &(level, dungeon) in &whole.parts {
            let Some(room) = dungeon.layout.boss_room() else { continue };
            let Some(entity) = dungeon.room_entity(room.id) else { continue };
            let Ok((mut fight, mut seal)) = fights.get_mut(entity) else { continue };
            let arena = Arena { level, dungeon, room };
            let is_at_rest = !seal.gates.iter().any(|it| gates.get(it.0).is_ok_and(|it| it.1));
            let next = arena.next(*fight, &party, is_at_rest);
            fight.set_if_neq(next);

            let before = std::mem::replace(&mut seal.announced, next);
            if next.is_on() && !before.is_on() {
                let own = arena.gates().into_iter().filter_map(|it| dungeon.gate_entity(it.side()));
                let shut = |it| {
                    Some((
                        it,
                        std::mem::replace(&mut *gates.get_mut(it).ok()?.0, GateState::Closed),
                    ))
                };
                seal.gates = own.filter_map(shut).collect();
            } else if !next.is_on() {
                for (gate, state) in std::mem::take(&mut seal.gates) {
                    gates.get_mut(gate).into_iter().for_each(|mut it| *it.0 = state);
                }
            }
            if before != next {
                commands.trigger(BossFightChanged { entity, fight: next });
            }
        }
    }
}

struct Arena<'a> {
    level: Entity,
    dungeon: &'a Dungeon,
    room: &'a Room,
}

impl Arena<'_> {
    /// `party` has each adventurer of the dungeon, with its radius.
    fn next(&self, fight: BossFight, party: &[(Standing, f32)], is_at_rest: bool) -> BossFight {
        let all_are_clear = |margin: f32| {
            let margin = margin * self.dungeon.kit().cell_size();
            !party.is_empty() && party.iter().all(|(at, radius)| self.is_clear(at, radius + margin))
        };
        match fight {
            BossFight::Waiting if all_are_clear(MARGIN) => BossFight::Closing,
            BossFight::Closing if !all_are_clear(0.0) => BossFight::Waiting,
            BossFight::Closing if is_at_rest => BossFight::Sealed,
            BossFight::Sealed if !party.iter().any(|(at, _)| self.holds(at)) => BossFight::Waiting,
            unchanged => unchanged,
        }
    }

    /// Whether one is in the room, and `distance` from all that its gates pass through.
    fn is_clear(&self, at: &Standing, distance: f32) -> bool {
        self.has_inside(at) && {
            let shell = Shell::new(&self.dungeon.layout, self.dungeon.kit());
            let mut reaches = self.gates().into_iter().flat_map(|gate| shell.reach_of(gate));
            reaches.all(|it| {
                at.position.clamp(it.min, it.max).xz().distance(at.position.xz()) > distance
            })
        }
    }

    fn has_inside(&self, at: &Standing) -> bool {
        at.level == self.level && self.room.cells.binary_search(&at.place.cell).is_ok()
    }

    /// A block gate's leaf is in the middle of its doorway, so one may be shut in there too.
    fn holds(&self, at: &Standing) -> bool {
        self.has_inside(at)
            || at.level == self.level && self.gates().iter().any(|gate| gate.cell == at.place.cell)
    }

    /// Those of its own ways in, and any other boss gates unless more rooms lie behind it.
    fn gates(&self) -> Vec<&Gate> {
        let layout: &Level = &self.dungeon.layout;
        let is_own = |cell| layout.room_at(cell).is_some_and(|room| room.id == self.room.id);
        let seals = |gate: &&Gate| {
            is_own(gate.cell) != is_own(gate.side().beyond())
                || gate.kind == GateKind::Boss && !self.room.details().leads_on
        };
        layout.gates().iter().filter(seals).collect()
    }
}
