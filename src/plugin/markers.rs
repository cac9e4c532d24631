//! An entity for each marker.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::scenes::{DungeonScenes, OwnScene};
use crate::layout::Cell;
use crate::play::PlacedMarker;

/// A place for an enemy, loot, a trap, or whatever a designer named. Its `position` is in the space of
/// its level.
///
/// The entity lasts for as long as its cell has a marker of its name. Those that the options add
/// keep clear of props, so a kit swap or an edit may take some away and bring others.
#[derive(Component, Clone, Debug, PartialEq, Deref)]
#[require(Transform, Visibility)]
pub struct DungeonMarker(PlacedMarker);

struct Spawned {
    marker: PlacedMarker,
    entity: Entity,
    scene: Option<(OwnScene, Entity)>,
}

/// The markers of one level, by their cell, their name, and a count among those that share both.
#[derive(Default)]
pub(super) struct Markers(BTreeMap<(Cell, String, usize), Spawned>);

impl Markers {
    /// Spawns, moves and despawns entities until they match `markers`. It only tries to change
    /// one, since a game may have despawned it.
    pub fn update(&mut self, commands: &mut Commands, level: Entity, markers: Vec<PlacedMarker>) {
        let mut old = std::mem::take(&mut self.0);
        for marker in markers {
            let mut identity = (marker.cell, marker.name.clone(), 0);
            while self.0.contains_key(&identity) {
                identity.2 += 1;
            }
            let parts =
                (Transform::from_translation(marker.position), DungeonMarker(marker.clone()));
            let spawned = match old.remove(&identity) {
                Some(was) if was.marker == marker => was,
                Some(was) => {
                    commands.entity(was.entity).try_insert(parts);
                    Spawned { marker, ..was }
                }
                None => {
                    let entity = commands.spawn((Name::new("Marker"), ChildOf(level), parts)).id();
                    Spawned { marker, entity, scene: None }
                }
            };
            self.0.insert(identity, spawned);
        }
        for gone in old.into_values().rev() {
            commands.entity(gone.entity).try_despawn();
        }
    }

    /// Spawns the game's scene on each marker whose scene has changed.
    pub fn update_scenes(&mut self, commands: &mut Commands, scenes: &DungeonScenes) {
        for Spawned { marker, entity, scene } in self.0.values_mut() {
            let wanted = scenes.of_marker(&marker.name);
            if scene.as_ref().map(|(scene, _)| scene) != wanted
                && commands.get_entity(*entity).is_ok()
            {
                if let Some((_, old)) = scene.take() {
                    commands.entity(old).try_despawn();
                }
                *scene = wanted.map(|new| (new.clone(), new.spawn(commands, *entity)));
            }
        }
    }
}
