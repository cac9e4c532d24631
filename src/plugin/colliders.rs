//! The hook for a physics engine. Its colliders are made by the job that builds the pieces, and so
//! arrive in the same frame.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::patch::{Blueprint, Patch};
use crate::assembly::Assembly;
use crate::layout::Region;

/// Spawns the colliders of one patch below the entity of its level, and returns their entities.
pub(super) type SpawnColliders = Box<dyn FnOnce(&mut World, Entity) -> Vec<Entity> + Send + Sync>;

/// A physics engine's part: it makes the colliders of a patch from its assembly, in the background.
#[derive(Resource, Clone, Copy)]
pub(super) struct Physics(pub fn(&Blueprint, Patch, &Assembly) -> SpawnColliders);

/// The collider entities of each patch of one level.
#[derive(Component, Default)]
struct PatchColliders(BTreeMap<Patch, Vec<Entity>>);

/// Gives some patches of `level` new colliders, and removes those of patches that are off the `map`.
pub(super) fn replace(
    mut level: EntityWorldMut,
    map: Region,
    new: BTreeMap<Patch, SpawnColliders>,
) {
    let (entity, mut patches) = (level.id(), level.take::<PatchColliders>().unwrap_or_default());
    let world = level.into_world_mut();
    let is_outdated = |patch: &Patch, _: &mut _| {
        new.contains_key(patch) || patch.region().intersection(map).is_none()
    };
    for old in patches.0.extract_if(.., is_outdated).flat_map(|(_, entities)| entities) {
        // A gate's collider may have been despawned with the gate.
        _ = world.try_despawn(old);
    }
    patches.0.extend(new.into_iter().map(|(patch, spawn)| (patch, spawn(world, entity))));
    world.entity_mut(entity).insert(patches);
}
