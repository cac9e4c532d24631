//! Colliders for the Avian physics engine.

mod shapes;

use avian3d::prelude::{ColliderDisabled, RigidBody};
use bevy::prelude::*;

use super::colliders::{Physics, SpawnColliders};
use super::gate::{Leaf, Moving};
use super::patch::{Blueprint, Patch};
use super::{Dungeon, DungeonSystems, GateState, piece};
use crate::assembly::{Assembly, ColliderKind};
use shapes::{GateShapes, Shapes};

/// Gives every dungeon its colliders, in the frame in which it appears. They follow rerolls, edits
/// and kit swaps. Add Avian's `PhysicsPlugins` too.
///
/// Stairs and steps are ramps, so that a plain capsule walks up them.
pub struct DungeonPhysicsPlugin;

/// Says what one of a dungeon's colliders stands for. Observe its being added to give it layers or
/// friction. One collider has all that is of its kind in a square of 16 cells, or a part of a gate.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Deref)]
#[require(Transform, RigidBody::Static)]
pub struct DungeonCollider(ColliderKind);

/// Fills the opening of a gate while it is fully shut, whatever the shape of its leaves.
#[derive(Component)]
struct Barrier;

impl Plugin for DungeonPhysicsPlugin {
    fn build(&self, app: &mut App) {
        let follow_gates = follow_gates.in_set(DungeonSystems::Animate);
        app.insert_resource(Physics(make_colliders))
            .add_systems(Update, follow_gates.after(super::dungeon::report_status));
    }
}

fn make_colliders(blueprint: &Blueprint, patch: Patch, assembly: &Assembly) -> SpawnColliders {
    let Shapes { fixed, gates } = Shapes::of(blueprint, patch.region(), assembly);
    let (root, level_index) = (blueprint.root, blueprint.level_index);
    Box::new(move |world, level| {
        let mut entities = Vec::new();
        for (kind, shape) in fixed {
            entities.push(
                world
                    .spawn((Name::new("Colliders"), DungeonCollider(kind), ChildOf(level), shape))
                    .id(),
            );
        }
        entities.extend(
            gates.into_iter().filter_map(|gate| spawn_gate(world, root, level_index, gate)),
        );
        entities
    })
}

fn spawn_gate(world: &mut World, root: Entity, level: usize, shapes: GateShapes) -> Option<Entity> {
    let GateShapes { placed, barrier, leaves } = shapes;
    let (gate, pose) = world.get::<Dungeon>(root)?.levels.get(level)?.objects.parent_of(&placed)?;
    let is_open = *world.get::<GateState>(gate)? == GateState::Open;
    let kind = DungeonCollider(ColliderKind::Gate(placed.side()?));
    let frame = (Name::new("Colliders"), piece::pose_below(pose, &placed), ChildOf(gate));
    let frame = world.spawn(frame).id();
    world.spawn((kind, Barrier, ChildOf(frame), barrier));
    for (motion, shape) in leaves {
        world.spawn((kind, Leaf::new(motion, is_open), ChildOf(frame), shape));
    }
    Some(frame)
}

/// A gate that has begun to move, or has been given new colliders.
type NeedsUpdate = (With<GateState>, Or<(Added<Moving>, Changed<Children>)>);

fn follow_gates(
    mut commands: Commands,
    mut stopped: RemovedComponents<Moving>,
    changed: Query<Entity, NeedsUpdate>,
    gates: Query<(&GateState, Has<Moving>)>,
    children: Query<&Children>,
    parts: Query<(Has<Barrier>, &RigidBody), With<DungeonCollider>>,
) {
    for gate in stopped.read().chain(&changed) {
        let Ok((&state, is_moving)) = gates.get(gate) else { continue };
        // Only a kinematic body wakes what it runs into, and a static one costs nothing.
        let wanted = if is_moving { RigidBody::Kinematic } else { RigidBody::Static };
        for part in children.iter_descendants(gate) {
            let Ok((is_barrier, &body)) = parts.get(part) else { continue };
            if is_barrier && state == GateState::Closed && !is_moving {
                commands.entity(part).try_remove::<ColliderDisabled>();
            } else if is_barrier {
                // Avian treats a second insert of this component as its removal.
                commands.entity(part).try_insert_if_new(ColliderDisabled);
            } else if body != wanted {
                commands.entity(part).try_insert(wanted);
            }
        }
    }
}
