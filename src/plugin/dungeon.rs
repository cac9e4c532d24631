//! What a game sees on the root entity: the built dungeon, its status and its events.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::*;

use super::build::Builder;
use super::cutaway::Dropping;
use super::gate::{Moving, Openness};
use super::light::BakedLight;
use super::markers::Markers;
use super::models::Models;
use super::objects::{Objects, Parents};
use super::patch::{Patch, SpawnedPatch};
use super::queries::Navigators;
use super::source::Loading;
use crate::assembly::{Assembly, Collider, Options};
use crate::edit::DirtyRegions;
use crate::kit::{Kit, Role};
use crate::layout::{Layout, LevelSide, Place, Region, RoomId};

/// The dungeon that is on screen, with all its levels. It appears on the root with the first
/// [`DungeonReady`].
///
/// Positions are in the root's own space; its `GlobalTransform` takes them to the world.
#[derive(Component)]
pub struct Dungeon {
    pub(super) layout: Layout,
    pub(super) models: Arc<Models>,
    pub(super) options: Options,
    /// From the top down.
    pub(super) levels: Vec<SpawnedLevel>,
    /// Counts the layouts that it has had.
    pub(super) generation: u64,
    pub(super) navigators: Navigators,
}

/// The parent of all that stands on one level, with that level's number. It is a child of the root,
/// lowered to its place. Hide it to look into the level below, or give it a
/// [`DungeonLight`](super::DungeonLight) of its own.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Deref)]
#[require(Transform, Visibility, BakedLight)]
pub struct DungeonLevel(usize);

/// The entities of one level.
pub(super) struct SpawnedLevel {
    pub entity: Entity,
    pub patches: BTreeMap<Patch, SpawnedPatch>,
    pub objects: Objects,
    pub markers: Markers,
    /// What has to be drawn again since the last build began, and the part of it that was edited.
    pub stale: Vec<Region>,
    pub edited: Vec<Region>,
    /// Counts builds and gate moves, which are all that changes how light falls.
    pub revision: u64,
    /// Whether a boss gate of this layout has been opened or closed.
    pub has_boss_gate_moved: bool,
}

impl Dungeon {
    /// One with no entities yet.
    pub(super) fn new(layout: Layout, models: Arc<Models>, options: Options) -> Self {
        Self { layout, models, options, levels: Vec::new(), generation: 0, navigators: default() }
    }

    /// Its layout, with the gates as they are now. A clone is cheap, and can go to another thread.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Its kit.
    pub fn kit(&self) -> &Kit {
        &self.models.kit
    }

    /// The options that it was assembled with.
    pub fn options(&self) -> Options {
        self.options
    }

    /// The middle of a cell's floor, at its height.
    pub fn position_of(&self, place: impl Into<Place>) -> Vec3 {
        self.layout.position_of(place.into(), self.kit())
    }

    /// The cell that a position is over, with its level.
    pub fn cell_at(&self, position: Vec3) -> Place {
        self.layout.place_at(position, self.kit())
    }

    /// The entity of a level, which has its [`DungeonLevel`].
    pub fn level_entity(&self, level: usize) -> Option<Entity> {
        Some(self.levels.get(level)?.entity)
    }

    /// The entity of the gate on a side. Below the top level, give `side.on(level)`.
    pub fn gate_entity(&self, side: impl Into<LevelSide>) -> Option<Entity> {
        let LevelSide { level, side } = side.into();
        self.levels.get(level)?.objects.gate(self.layout.get(level)?.gate_on(side)?.side())
    }

    /// The entity of a room of one level.
    pub fn room_entity(&self, level: usize, id: RoomId) -> Option<Entity> {
        self.levels.get(level)?.objects.room(id)
    }

    /// Merged boxes for a physics engine. They depend on the kit, so ask at each [`DungeonReady`].
    pub fn colliders(&self) -> Vec<Collider> {
        Assembly::colliders(
            &self.layout,
            self.kit(),
            self.options,
            self.layout[0].region().grown(1),
        )
    }

    /// How many pieces one level has in a role, at whatever level of detail they are drawn.
    pub fn piece_count(&self, level: usize, role: Role) -> usize {
        let patches = self.levels.get(level).into_iter().flat_map(|level| level.patches.values());
        patches.filter_map(|patch| patch.summary.counts.get(&role)).sum()
    }

    /// Changes the layout in place. `change` returns the regions whose pieces may differ, as
    /// [`History`](crate::edit::History) does, and only those are assembled again.
    pub fn edit(&mut self, change: impl FnOnce(&mut Layout) -> DirtyRegions) {
        for (level, region) in change(&mut self.layout) {
            self.navigators = default();
            // A level that is new will be built whole.
            if let Some(level) = self.levels.get_mut(level) {
                level.stale.push(region);
                level.edited.push(region);
            }
        }
        for level in &mut self.levels {
            level.objects.outdated = true;
        }
    }

    /// Spawns and despawns entities until there is one for each level of the layout.
    pub(super) fn match_levels(
        &mut self,
        commands: &mut Commands,
        root: Entity,
        root_pose: &GlobalTransform,
    ) {
        for removed in self.levels.drain(self.layout.count().min(self.levels.len())..) {
            commands.entity(removed.entity).try_despawn();
            self.navigators = default();
        }
        for index in self.levels.len()..self.layout.count() {
            let pose = level_pose(index, self.kit());
            let name = Name::new(format!("Level {index}"));
            let entity = commands
                .spawn((name, DungeonLevel(index), pose, *root_pose * pose, ChildOf(root)))
                .id();
            let whole = vec![self.layout[index].region().grown(1)];
            let (patches, objects, markers, revision) = default();
            self.levels.push(SpawnedLevel {
                entity,
                patches,
                objects,
                markers,
                stale: whole.clone(),
                edited: whole,
                revision,
                has_boss_gate_moved: false,
            });
        }
    }

    /// Brings the gates, keys, rooms and spawn points of one level in step with the layout.
    pub(super) fn update_objects(&mut self, commands: &mut Commands, root: Entity, index: usize) {
        let SpawnedLevel { entity, objects, .. } = &mut self.levels[index];
        let parents = Parents { root, level: *entity, level_index: index };
        objects.update(commands, parents, &self.layout[index], &self.models.kit);
    }
}

/// Where a level stands below the root.
pub(super) fn level_pose(index: usize, kit: &Kit) -> Transform {
    Transform::from_xyz(0.0, kit.floor_of_level(index), 0.0)
}

/// How far along the dungeon below this root is.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum DungeonStatus {
    /// A layout or kit is being prepared. Any earlier dungeon is still on screen.
    Loading {
        /// The share of the map that has been assembled, from 0 to 1.
        progress: f32,
    },
    /// The dungeon is there, but its detail, light, gates or cutaway are still changing.
    Settling,
    /// Nothing is under way.
    Idle,
}

/// Raised on the root when a new layout, kit or set of options has been spawned, on every level.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DungeonReady {
    /// The root.
    pub entity: Entity,
    /// Whether the layout is new, and with it every gate, key, room and spawn point.
    pub new_layout: bool,
}

/// Raised on the root when its layout or kit cannot be loaded. Any earlier one stays.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct DungeonFailed {
    /// The root.
    pub entity: Entity,
    /// What went wrong, in words for the user.
    pub message: String,
}

pub(super) fn follow_edits(
    mut commands: Commands,
    mut roots: Query<(Entity, &mut Dungeon, &GlobalTransform)>,
) {
    for (root, mut dungeon, pose) in &mut roots {
        if dungeon.levels.iter().any(|level| level.objects.outdated) {
            dungeon.match_levels(&mut commands, root, pose);
            for index in 0..dungeon.levels.len() {
                if dungeon.levels[index].objects.outdated {
                    dungeon.update_objects(&mut commands, root, index);
                }
            }
        }
    }
}

pub(super) fn report_status(
    mut roots: Query<(Entity, &mut DungeonStatus, &Loading, &Builder)>,
    levels: Query<(&ChildOf, &BakedLight, Has<Dropping>)>,
    moving_gates: Query<&Openness, With<Moving>>,
) {
    for (root, mut status, loading, builder) in &mut roots {
        let mut own_levels = levels.iter().filter(|(parent, ..)| parent.parent() == root);
        let is_settling = builder.is_busy()
            || own_levels.any(|(_, light, is_dropping)| light.is_baking() || is_dropping)
            || moving_gates.iter().any(|gate| gate.root == root);
        status.set_if_neq(if loading.is_busy() {
            DungeonStatus::Loading { progress: 0.0 }
        } else if let Some(progress) = builder.progress_of_new_dungeon() {
            DungeonStatus::Loading { progress }
        } else if is_settling {
            DungeonStatus::Settling
        } else {
            DungeonStatus::Idle
        });
    }
}
