//! Colliders for the Avian physics engine.

mod shapes;

use std::collections::{BTreeMap, BTreeSet};

use avian3d::prelude::{ColliderDisabled, RigidBody};
use bevy::prelude::*;
use rayon::prelude::*;

use super::gate::{Leaf, Moving};
use super::groundwork::{Fitting, Physics};
use super::patch::{Blueprint, Patch};
use super::{Dungeon, DungeonSystems, GateState, piece};
use crate::assembly::ColliderKind;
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

/// Fills the opening of a gate while it is quite shut, whatever the shape of its leaves.
#[derive(Component)]
struct Barrier;

/// The entities that each patch of one dungeon has put below the root, and below its gates.
#[derive(Component, Default)]
struct Fitted(BTreeMap<Patch, Vec<Entity>>);

impl Plugin for DungeonPhysicsPlugin {
    fn build(&self, app: &mut App) {
        let follow_gates = follow_gates.in_set(DungeonSystems::Animate);
        app.insert_resource(Physics(fit))
            .add_systems(Update, follow_gates.after(super::levels::report_status));
    }
}

fn fit(blueprint: &Blueprint, patches: BTreeSet<Patch>) -> Fitting {
    let shapes = |patch: Patch| (patch, Shapes::of(blueprint, patch.region()));
    let made: Vec<_> = patches.into_par_iter().map(shapes).collect();
    let map = blueprint.layout.region().grown(1);
    Box::new(move |mut entity| {
        let (root, mut fitted) = (entity.id(), entity.take::<Fitted>().unwrap_or_default());
        let world = entity.into_world_mut();
        let is_retired = |patch: &Patch, _: &mut _| {
            patch.region().intersection(map).is_none()
                || made.binary_search_by_key(patch, |it| it.0).is_ok()
        };
        for old in fitted.0.extract_if(.., is_retired).flat_map(|(_, entities)| entities) {
            // That of a gate may have gone with it.
            _ = world.try_despawn(old);
        }
        for (patch, Shapes { fixed, gates }) in made {
            let mut entities = Vec::new();
            for (kind, shape) in fixed {
                let named = (Name::new("Colliders"), DungeonCollider(kind));
                entities.push(world.spawn((named, ChildOf(root), shape)).id());
            }
            entities.extend(gates.into_iter().filter_map(|gate| spawn_gate(world, root, gate)));
            fitted.0.insert(patch, entities);
        }
        world.entity_mut(root).insert(fitted);
    })
}

fn spawn_gate(world: &mut World, root: Entity, shapes: GateShapes) -> Option<Entity> {
    let GateShapes { placed, barrier, leaves } = shapes;
    let (gate, pose) = world.get::<Dungeon>(root)?.marks.carrier(&placed)?;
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
type Stirred = (With<GateState>, Or<(Added<Moving>, Changed<Children>)>);

fn follow_gates(
    mut commands: Commands,
    mut stopped: RemovedComponents<Moving>,
    stirred: Query<Entity, Stirred>,
    gates: Query<(&GateState, Has<Moving>)>,
    children: Query<&Children>,
    parts: Query<(Has<Barrier>, &RigidBody), With<DungeonCollider>>,
) {
    for gate in stopped.read().chain(&stirred) {
        let Ok((&state, is_moving)) = gates.get(gate) else { continue };
        // Only a kinematic body wakes what it runs into, and a static one costs nothing.
        let wanted = if is_moving { RigidBody::Kinematic } else { RigidBody::Static };
        for part in children.iter_descendants(gate) {
            let Ok((is_barrier, &body)) = parts.get(part) else { continue };
            if is_barrier && state == GateState::Closed && !is_moving {
                commands.entity(part).try_remove::<ColliderDisabled>();
            } else if is_barrier {
                // Avian takes the replacing of this for its removal.
                commands.entity(part).try_insert_if_new(ColliderDisabled);
            } else if body != wanted {
                commands.entity(part).try_insert(wanted);
            }
        }
    }
}
