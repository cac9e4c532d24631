//! Gates: a state that a game sets, which the layout and the leaves then follow.

use bevy::prelude::*;

use super::Dungeon;
use super::patch::{CHUNK, Detail, Patch};
use crate::kit::Motion;
use crate::layout::{Gate, GateKind, KeyId, Side};
use crate::play::gate_motion::{IMPACT, eased, seconds_to_move};

/// A gate. It stands in the middle of its side, with +Z toward the room that it guards.
///
/// A wide gate has one of these for each side. Set the [`GateState`] of any, and the others follow.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[require(Visibility)]
#[non_exhaustive]
pub struct DungeonGate {
    /// The level that it is on.
    pub level: usize,
    /// Where it stands.
    pub side: Side,
    /// What kind it is.
    pub kind: GateKind,
    /// The key that it needs. [`OpenGate`](super::OpenGate) enforces that, and setting its state does not.
    pub key: Option<KeyId>,
    /// Whether it opens only from its doorway, at -Z. That too only `OpenGate` enforces.
    pub is_one_way: bool,
}

impl DungeonGate {
    pub(super) fn new(level: usize, gate: Gate) -> Self {
        Self {
            level,
            side: gate.side(),
            kind: gate.kind,
            key: gate.key,
            is_one_way: gate.is_one_way,
        }
    }
}

/// Whether a gate can be passed. Set it to move the leaf, change the paths through
/// [`Dungeon::layout`] and raise [`GateChanged`].
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub enum GateState {
    /// It can be passed.
    Open,
    /// It blocks the step across its side.
    Closed,
}

impl GateState {
    /// The other state.
    pub fn toggled(self) -> Self {
        Self::of(self == Self::Closed)
    }

    pub(super) fn of(open: bool) -> Self {
        if open { Self::Open } else { Self::Closed }
    }

    fn openness(self) -> f32 {
        f32::from(self == Self::Open)
    }
}

/// Raised on a gate when its state changes: the layout already agrees, and the leaf starts to move.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GateChanged {
    /// The gate.
    pub entity: Entity,
    /// The root of its dungeon.
    pub dungeon: Entity,
    /// Its new state.
    pub state: GateState,
}

/// Raised on each side of a boss gate as it strikes home, which is the moment for a sound or a
/// shake of the camera.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GateSlammed {
    /// The gate.
    pub entity: Entity,
}

/// Where a gate's leaves are, from closed at 0 to open at 1, and the last state announced.
#[derive(Component)]
pub(super) struct Openness {
    /// The root of its dungeon.
    pub root: Entity,
    now: f32,
    goal: GateState,
}

impl Openness {
    pub fn at_rest(root: Entity, open: bool) -> Self {
        Self { root, now: f32::from(open), goal: GateState::of(open) }
    }
}

/// Marks a gate whose leaves are still moving.
#[derive(Component)]
pub(super) struct Moving;

/// A moving mesh of a gate.
#[derive(Component)]
pub(super) struct Leaf(Motion);

impl Leaf {
    pub fn new(motion: Motion, open: bool) -> (Self, Transform) {
        (Self(motion), Self(motion).pose(f32::from(open), false))
    }

    fn pose(&self, openness: f32, slams: bool) -> Transform {
        Transform::from_matrix(self.0.at(eased(openness, slams)).into())
    }
}

pub(super) fn record_states(
    gates: Query<(&DungeonGate, &GateState, &Openness), Changed<GateState>>,
    mut dungeons: Query<&mut Dungeon>,
) {
    for (gate, &state, openness) in &gates {
        if state != openness.goal
            && let Ok(mut dungeon) = dungeons.get_mut(openness.root)
        {
            dungeon.edit(|layout| {
                layout.set_gate_open(gate.level, gate.side, state == GateState::Open);
                Vec::new()
            });
        }
    }
}

type ChangedGate<'a> = (Entity, &'a DungeonGate, &'a GateState, &'a mut Openness);

pub(super) fn announce_changes(
    mut commands: Commands,
    mut gates: Query<ChangedGate, Changed<GateState>>,
    mut dungeons: Query<&mut Dungeon>,
) {
    for (entity, gate, &state, mut openness) in &mut gates {
        if state != openness.goal
            && let Ok(mut dungeon) = dungeons.get_mut(openness.root)
            && let Some(level) = dungeon.levels.get_mut(gate.level)
        {
            openness.goal = state;
            level.revision += 1;
            level.has_boss_gate_moved |= gate.kind == GateKind::Boss;
            // A patch at low detail has the state of its gates built into its mesh.
            let place = gate.side.cell.into();
            if Patch::covering(place, CHUNK).any(|patch| {
                level
                    .patches
                    .get(&patch)
                    .is_some_and(|patch| matches!(patch.detail, Detail::Boxes(_)))
            }) {
                level.stale.push(place);
            }
            commands.entity(entity).insert(Moving);
            commands.trigger(GateChanged { entity, dungeon: openness.root, state });
        }
    }
}

/// A gate with a new model counts too, since the model may have been built mid-swing.
type Animated = Or<(With<Moving>, Changed<Children>)>;

pub(super) fn move_leaves(
    mut commands: Commands,
    time: Res<Time>,
    mut gates: Query<(Entity, &DungeonGate, &mut Openness, Has<Moving>), Animated>,
    children: Query<&Children>,
    mut leaves: Query<(&Leaf, &mut Transform)>,
) {
    for (gate, &DungeonGate { kind, .. }, mut openness, is_moving) in &mut gates {
        let goal = openness.goal.openness();
        let (is_boss, before) = (kind == GateKind::Boss, openness.now);
        let step = time.delta_secs() / seconds_to_move(kind);
        openness.now = goal.clamp(before - step, before + step);
        if is_boss && (openness.now..before).contains(&(1.0 - IMPACT)) {
            commands.trigger(GateSlammed { entity: gate });
        }
        for part in children.iter_descendants(gate) {
            if let Ok((leaf, mut transform)) = leaves.get_mut(part) {
                transform.set_if_neq(leaf.pose(openness.now, is_boss && goal == 0.0));
            }
        }
        if is_moving && openness.now == goal {
            commands.entity(gate).remove::<Moving>();
        }
    }
}
