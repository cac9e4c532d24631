//! The one path by which pieces reach the screen. A background job builds each patch that is
//! missing, stale or at the wrong level of detail, and all of them replace the old ones in one frame.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use bevy::ecs::world::CommandQueue;
use bevy::prelude::*;

use super::colliders::Physics;
use super::cutaway::Cutaway;
use super::detail::{self, Eye, MainCamera};
use super::dungeon::level_pose;
use super::level_job::{BuiltLevel, LevelJob};
use super::models::{ModelStore, Models};
use super::patch::{Blueprint, CHUNK, Detail, Patch, TILE};
use super::source::Loading;
use super::task::{self, BackgroundTask};
use super::{Dungeon, DungeonOptions, DungeonReady, DungeonScenes, DungeonView};
use crate::layout::Layout;

/// The building work of one root.
#[derive(Component, Default)]
pub(super) struct Builder {
    /// Loaded, but not on screen yet.
    new_layout: Option<Layout>,
    new_models: Option<Arc<Models>>,
    job: Option<Job>,
    /// The settings that the last job was planned for, and how the camera saw each level then.
    settings: Option<(DungeonView, DungeonScenes)>,
    views: BTreeMap<usize, (Option<Eye>, Cutaway)>,
}

struct Job {
    task: BackgroundTask<Vec<BuiltLevel>>,
    /// Whether it brings a new layout, kit or options, and not just new detail.
    is_new_dungeon: bool,
    /// How many patches it has built. The task holds this weakly, and stops if the job is dropped.
    done: Arc<AtomicUsize>,
    total: usize,
}

impl Builder {
    pub fn use_layout(&mut self, layout: Layout) {
        (self.new_layout, self.job) = (Some(layout), None);
    }

    pub fn use_models(&mut self, models: Arc<Models>) {
        (self.new_models, self.job) = (Some(models), None);
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub fn progress_of_new_dungeon(&self) -> Option<f32> {
        let job = self.job.as_ref().filter(|job| job.is_new_dungeon)?;
        Some(job.done.load(Ordering::Relaxed) as f32 / job.total as f32)
    }
}

impl Job {
    fn start(levels: Vec<LevelJob>, is_new_dungeon: bool) -> Self {
        let (done, total) = (Arc::new(AtomicUsize::new(0)), levels.iter().map(LevelJob::len).sum());
        let progress = Arc::downgrade(&done);
        let task = BackgroundTask::start(async move {
            let mut built = Vec::new();
            for level in levels {
                built.extend(level.run(&progress).await);
            }
            built
        });
        Self { task, is_new_dungeon, done, total }
    }
}

type Settings<'a> = (&'a DungeonOptions, &'a DungeonView, &'a DungeonScenes);

pub(super) fn start_builds(
    mut roots: Query<(Entity, &mut Builder, &Loading, Settings, &GlobalTransform)>,
    mut dungeons: Query<&mut Dungeon>,
    poses: Query<&GlobalTransform>,
    camera: MainCamera,
    physics: Option<Res<Physics>>,
) {
    for (root, mut builder, loading, (&DungeonOptions(options), view, scenes), root_pose) in
        &mut roots
    {
        let mut dungeon = dungeons.get_mut(root).ok();
        let current = dungeon.as_deref();
        let is_new = builder.new_layout.is_some()
            || builder.new_models.is_some()
            || current.is_some_and(|dungeon| dungeon.options != options);
        // A layout and a kit that were asked for together appear together.
        if builder.is_busy() || (is_new && loading.is_busy()) {
            continue;
        }
        let layout = builder.new_layout.as_ref().or(current.map(|dungeon| &dungeon.layout));
        let models = builder.new_models.as_ref().or(current.map(|dungeon| &dungeon.models));
        let (Some(layout), Some(models)) = (layout.cloned(), models.cloned()) else { continue };

        let before = builder.settings.replace((view.clone(), scenes.clone()));
        let settings_changed = before != builder.settings;
        let redraws_all = is_new
            || before
                .is_none_or(|(old, old_scenes)| old.hidden != view.hidden || old_scenes != *scenes);
        let mut jobs = Vec::new();
        for (index, level) in layout.levels.into_iter().enumerate() {
            let mut spawned = dungeon
                .as_mut()
                .and_then(|dungeon| dungeon.bypass_change_detection().levels.get_mut(index));
            // A game may have moved a level that is on screen.
            let pose = spawned.as_ref().and_then(|level| poses.get(level.entity).ok().copied());
            let eye = camera.eye(&pose.unwrap_or(*root_pose * level_pose(index, &models.kit)));
            let cutaway = Cutaway::seen_by(eye, view);
            let old_view = builder.views.insert(index, (eye, cutaway));
            let (stale, mut edited) = spawned.as_mut().map_or_else(default, |level| {
                (std::mem::take(&mut level.stale), std::mem::take(&mut level.edited))
            });
            if !is_new && !settings_changed && stale.is_empty() && old_view == Some((eye, cutaway))
            {
                continue;
            }
            edited.extend(is_new.then(|| level.region().grown(1)));

            let patches_of = |region| {
                [CHUNK, TILE].into_iter().flat_map(move |side| Patch::covering(region, side))
            };
            let stale = BTreeSet::from_iter(stale.into_iter().flat_map(patches_of));
            let cutaway_changed = old_view.is_none_or(|(_, old)| old != cutaway);
            let on_screen = spawned.filter(|_| !redraws_all).map(|level| &level.patches);
            let is_up_to_date = |patch: &Patch, detail: Detail| {
                on_screen
                    .and_then(|patches| patches.get(patch))
                    .is_some_and(|old| old.detail == detail)
                    && !stale.contains(patch)
                    && !(cutaway_changed && matches!(detail, Detail::Boxes(_)))
            };
            let plan = detail::plan(&level, models.kit.cell_size(), eye, view);
            let outdated = plan.iter().filter(|&(patch, &detail)| !is_up_to_date(patch, detail));
            let to_draw = BTreeSet::from_iter(outdated.map(|(&patch, _)| patch));
            // An edit that shrinks the map may leave nothing to draw, but patches to take away.
            if !to_draw.is_empty() || !stale.is_empty() {
                let (models, hidden, scenes) =
                    (models.clone(), view.hidden.clone(), scenes.clone());
                let blueprint = Blueprint {
                    root,
                    level_index: index,
                    level,
                    models,
                    options,
                    hidden,
                    cutaway,
                    scenes,
                };
                jobs.push(LevelJob::new(
                    blueprint,
                    plan,
                    to_draw,
                    &edited,
                    physics.as_deref().copied(),
                ));
            }
        }
        if !jobs.is_empty() {
            builder.job = Some(Job::start(jobs, is_new));
        }
    }
}

pub(super) fn finish_builds(
    mut outer: Commands,
    mut roots: Query<(Entity, &mut Builder, Option<&mut Dungeon>, &GlobalTransform)>,
    mut store: ModelStore,
) {
    let deadline = task::deadline();
    for (root, mut builder, dungeon, root_pose) in &mut roots {
        let Some(job) = &mut builder.job else { continue };
        let Some(levels) = job.task.result(deadline) else { continue };
        let is_new_dungeon = job.is_new_dungeon;
        (builder.job, builder.new_models) = (None, None);
        let Some(Blueprint { models, options, .. }) =
            levels.first().map(|level| level.blueprint.clone())
        else {
            continue;
        };

        // The layout may have been edited while the job ran, so it is taken only if it is new.
        let (new_layout, mut first) = (builder.new_layout.take(), None);
        let dungeon = match (dungeon, &new_layout) {
            (Some(dungeon), _) => dungeon.into_inner(),
            (None, Some(layout)) => {
                first.insert(Dungeon::new(layout.clone(), models.clone(), options))
            }
            (None, None) => continue,
        };
        // These commands wait until the root has its `Dungeon`, which their observers may ask for.
        let mut queue = CommandQueue::default();
        let mut commands = outer.rebound_to(&mut queue);
        if let Some(layout) = &new_layout {
            dungeon.layout = layout.clone();
            dungeon.generation += 1;
            for level in &mut dungeon.levels {
                level.markers.update(&mut commands, level.entity, Vec::new());
                level.objects.clear(&mut commands);
                level.has_boss_gate_moved = false;
            }
        }
        if is_new_dungeon {
            (dungeon.models, dungeon.options, dungeon.navigators) = (models, options, default());
            let old_count = dungeon.levels.len();
            dungeon.match_levels(&mut commands, root, root_pose);
            for (index, level) in dungeon.levels.iter_mut().enumerate() {
                commands.entity(level.entity).try_insert(level_pose(index, &dungeon.models.kit));
                if index >= old_count {
                    (level.stale, level.edited) = default();
                }
            }
        }
        for level in levels {
            level.spawn(&mut commands, dungeon, is_new_dungeon, &mut store);
        }

        if let Some(dungeon) = first {
            outer.entity(root).insert(dungeon);
        }
        outer.append(&mut queue);
        if is_new_dungeon {
            outer.trigger(DungeonReady { entity: root, new_layout: new_layout.is_some() });
        }
    }
}
