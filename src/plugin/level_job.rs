//! One level's share of a build: what is made in the background, and how that is then spawned.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Weak;
use std::sync::atomic::{AtomicUsize, Ordering};

use bevy::prelude::*;

use super::colliders::{self, Physics, SpawnColliders};
use super::lod::{self, Matte};
use super::models::ModelStore;
use super::objects::Objects;
use super::patch::{Blueprint, CHUNK, Content, Detail, Patch, SpawnedPatch, Summary};
use super::{Dungeon, piece, task};
use crate::assembly::{Assembly, Placed};
use crate::layout::Region;
use crate::play::{self, PlacedMarker};

pub(super) struct LevelJob {
    blueprint: Blueprint,
    /// Every patch that the level is to have, and those of them that have to be drawn.
    plan: BTreeMap<Patch, Detail>,
    to_draw: BTreeSet<Patch>,
    /// The patches that need new colliders, however far away the camera is.
    to_collide: BTreeSet<Patch>,
    physics: Option<Physics>,
    /// Whether more has changed than the view.
    is_edited: bool,
}

pub(super) struct BuiltLevel {
    pub blueprint: Blueprint,
    plan: BTreeMap<Patch, Detail>,
    patches: BTreeMap<Patch, (Content, Summary)>,
    /// If it was edited: its new colliders, and all its markers, since an edit in one room changes
    /// how deep the others lie.
    edited: Option<(BTreeMap<Patch, SpawnColliders>, Vec<PlacedMarker>)>,
}

impl LevelJob {
    pub fn new(
        blueprint: Blueprint,
        plan: BTreeMap<Patch, Detail>,
        to_draw: BTreeSet<Patch>,
        edited: &[Region],
        physics: Option<Physics>,
    ) -> Self {
        let regions = edited.iter().filter(|_| physics.is_some());
        let to_collide = regions.flat_map(|&region| Patch::covering(region, CHUNK)).collect();
        Self { blueprint, plan, to_draw, to_collide, physics, is_edited: !edited.is_empty() }
    }

    /// How many patches it assembles.
    pub fn len(&self) -> usize {
        self.to_draw.union(&self.to_collide).count()
    }

    /// Counts each patch in `progress`, and gives up if that has been dropped.
    pub async fn run(self, progress: &Weak<AtomicUsize>) -> Option<BuiltLevel> {
        let Blueprint { level, level_index, models, options, .. } = &self.blueprint;
        // One assembly serves both the meshes and the colliders of a patch.
        let build = |patch: Patch| {
            progress.upgrade()?.fetch_add(1, Ordering::Relaxed);
            let assembly = Assembly::of_region(level, &models.kit, *options, patch.region());
            let drawn = self
                .to_draw
                .contains(&patch)
                .then(|| self.blueprint.draw(patch, self.plan[&patch], &assembly));
            let physics = self.physics.filter(|_| self.to_collide.contains(&patch));
            Some((
                patch,
                drawn,
                physics.map(|Physics(make)| make(&self.blueprint, patch, &assembly)),
            ))
        };
        let (mut patches, mut colliders) = (BTreeMap::new(), BTreeMap::new());
        let all = self.to_draw.union(&self.to_collide).copied().collect();
        for (patch, drawn, shapes) in task::filter_map(all, build).await {
            patches.extend(drawn.map(|drawn| (patch, drawn)));
            colliders.extend(shapes.map(|shapes| (patch, shapes)));
        }
        progress.upgrade()?;
        let edited = self.is_edited.then(|| {
            (colliders, play::markers_of_level(level, *level_index, &models.kit, *options))
        });
        Some(BuiltLevel { blueprint: self.blueprint, plan: self.plan, patches, edited })
    }
}

impl BuiltLevel {
    /// Puts its patches in the place of the old ones.
    pub fn spawn(
        self,
        commands: &mut Commands,
        dungeon: &mut Dungeon,
        is_new_dungeon: bool,
        store: &mut ModelStore,
    ) {
        let Self { blueprint, plan, patches, edited } = self;
        let index = blueprint.level_index;
        // An edit may have removed the level while the job ran.
        let Some(level) = dungeon.levels.get_mut(index) else { return };
        level.revision += 1;
        let is_replaced =
            |patch: &Patch, _: &mut _| patches.contains_key(patch) || !plan.contains_key(patch);
        for old in level.patches.extract_if(.., is_replaced).flat_map(|(_, old)| old.entities) {
            commands.entity(old).try_despawn();
        }
        let mut on_objects = Vec::new();
        for (patch, (content, summary)) in patches {
            let mut entity = commands.spawn((
                Name::new("Patch"),
                ChildOf(level.entity),
                Transform::default(),
                Visibility::default(),
            ));
            let left = fill(&mut entity, patch, content, &blueprint, store);
            on_objects.extend(left.into_iter().map(|placed| (patch, placed)));
            level.patches.insert(
                patch,
                SpawnedPatch { detail: plan[&patch], entities: vec![entity.id()], summary },
            );
        }

        // Gates come after the walls.
        if is_new_dungeon {
            dungeon.update_objects(commands, blueprint.root, index);
        }
        let level = &mut dungeon.levels[index];
        for (patch, placed) in on_objects {
            if let Some((parent, pose)) = level.objects.parent_of(&placed)
                && let Some(patch) = level.patches.get_mut(&patch)
                && commands.get_entity(parent).is_ok()
            {
                patch.entities.push(piece::spawn(
                    commands,
                    (parent, pose),
                    placed,
                    None,
                    &blueprint,
                ));
            }
        }
        if let Some((colliders, markers)) = edited {
            level.markers.update(commands, level.entity, markers);
            let map = blueprint.level.region().grown(1);
            commands.entity(level.entity).queue_silenced(move |level: EntityWorldMut| {
                colliders::replace(level, map, colliders)
            });
        }
        level.markers.update_scenes(commands, &blueprint.scenes);
    }
}

/// Puts a patch's content on its entity. Returns the pieces that belong on a gate or key instead.
fn fill(
    entity: &mut EntityCommands,
    patch: Patch,
    content: Content,
    blueprint: &Blueprint,
    store: &mut ModelStore,
) -> Vec<Placed> {
    match content {
        Content::Pieces(pieces, cut) => {
            let cut = cut.into_parts(&blueprint.models, &mut store.meshes);
            let (on_objects, loose) = pieces.into_iter().partition::<Vec<_>, _>(Objects::own_piece);
            let parent = entity.id();
            for placed in loose {
                let (commands, cut) = (entity.commands_mut(), cut.of(&placed));
                piece::spawn(commands, (parent, Transform::IDENTITY), placed, cut, blueprint);
            }
            return on_objects;
        }
        Content::Boxes(None) => {}
        Content::Boxes(Some(mesh)) => {
            entity.insert((
                Mesh3d(store.meshes.add(mesh)),
                MeshMaterial3d(blueprint.models.boxes.clone()),
            ));
        }
        Content::Picture(image) => {
            let material = Matte { picture: store.images.add(image), alpha_mode: AlphaMode::Blend };
            let mesh = lod::picture_mesh(patch.region(), blueprint.models.kit.cell_size());
            entity.insert((
                Mesh3d(store.meshes.add(mesh)),
                MeshMaterial3d(store.mattes.add(material)),
            ));
        }
    }
    Vec::new()
}
