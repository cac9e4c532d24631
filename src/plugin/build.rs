//! The one path by which pieces reach the screen. A background job builds each patch that is
//! missing, stale or at the wrong detail, and all of them replace the old ones in a single frame.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use bevy::ecs::world::CommandQueue;
use bevy::prelude::*;

use super::chore::{self, Chore};
use super::cutaway::Cutaway;
use super::detail::{self, Eye, MainCamera};
use super::groundwork::{Groundwork, Order, Physics};
use super::marks::Marks;
use super::models::{ModelStore, Models};
use super::patch::{Blueprint, CHUNK, Content, Detail, Patch, Shown, Summary, TILE};
use super::source::Loading;
use super::stand_in::{self, Matt};
use super::{
    Dungeon, DungeonLevel, DungeonOptions, DungeonReady, DungeonScenes, DungeonView, piece,
};
use crate::layout::Level;

/// The building work of one root.
#[derive(Component, Default)]
pub(super) struct Builder {
    /// Loaded, but not on screen yet.
    new_layout: Option<Arc<Level>>,
    new_models: Option<Arc<Models>>,
    job: Option<Job>,
    /// What the last plan was made for.
    planned: Option<(Option<Eye>, DungeonView, DungeonScenes, Cutaway)>,
}

type Built = Vec<(Patch, Content, Summary)>;

struct Job {
    task: Chore<(Built, Option<Groundwork>)>,
    blueprint: Blueprint,
    plan: BTreeMap<Patch, Detail>,
    /// Whether it brings a new layout, kit or options, and not just new detail.
    is_new_dungeon: bool,
    /// The task holds this weakly, and stops early if the job is dropped.
    done: Arc<AtomicUsize>,
}

impl Builder {
    pub fn use_layout(&mut self, layout: Arc<Level>) {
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
        Some(job.done.load(Ordering::Relaxed) as f32 / job.plan.len() as f32)
    }
}

impl Job {
    fn start(
        blueprint: Blueprint,
        plan: BTreeMap<Patch, Detail>,
        (work, order): (Vec<(Patch, Detail)>, Order),
        is_new_dungeon: bool,
    ) -> Self {
        let done = Arc::new(AtomicUsize::new(0));
        let (progress, for_task) = (Arc::downgrade(&done), blueprint.clone());
        let task = Chore::start(async move {
            let build = |(patch, detail)| {
                progress.upgrade()?.fetch_add(1, Ordering::Relaxed);
                let (content, summary) = for_task.build(patch, detail);
                Some((patch, content, summary))
            };
            let built = chore::for_each(work, build).await;
            (built, progress.upgrade().and_then(|_| order.carry_out(&for_task)))
        });
        Self { task, blueprint, plan, is_new_dungeon, done }
    }
}

type Root<'a> = (
    Entity,
    &'a mut Builder,
    Option<&'a mut Dungeon>,
    &'a Loading,
    (&'a DungeonOptions, &'a DungeonView, &'a DungeonScenes),
    (&'a GlobalTransform, Option<&'a DungeonLevel>),
);

pub(super) fn start_builds(
    mut roots: Query<Root>,
    camera: MainCamera,
    physics: Option<Res<Physics>>,
) {
    for (root, mut builder, mut dungeon, loading, settings, (transform, level)) in &mut roots {
        let (&DungeonOptions(options), view, scenes) = settings;
        let current = dungeon.as_deref();
        let is_new = builder.new_layout.is_some()
            || builder.new_models.is_some()
            || current.is_some_and(|it| it.options != options);
        // A layout and a kit that were asked for together appear together.
        if builder.is_busy() || (is_new && loading.is_busy()) {
            continue;
        }
        let layout = builder.new_layout.as_ref().or(current.map(|it| &it.layout));
        let models = builder.new_models.as_ref().or(current.map(|it| &it.models));
        let (Some(layout), Some(models)) = (layout.cloned(), models.cloned()) else { continue };

        let eye = camera.eye(transform);
        let cutaway = Cutaway::seen_by(eye, view);
        let before = builder.planned.replace((eye, view.clone(), scenes.clone(), cutaway));
        if !is_new && before == builder.planned && current.is_none_or(|it| it.stale.is_empty()) {
            continue;
        }
        let (stale, mut changed) = dungeon.as_mut().map_or_else(default, |dungeon| {
            let Dungeon { stale, edited, .. } = dungeon.bypass_change_detection();
            (std::mem::take(stale), std::mem::take(edited))
        });
        changed.extend(is_new.then(|| layout.region().grown(1)));
        let stale: BTreeSet<Patch> = stale
            .into_iter()
            .flat_map(|region| {
                [CHUNK, TILE].into_iter().flat_map(move |side| Patch::covering(region, side))
            })
            .collect();

        let rehidden =
            before.as_ref().is_none_or(|it| it.1.hidden != view.hidden || it.2 != *scenes);
        let recut = before.is_none_or(|(.., old)| old != cutaway);
        let shown = dungeon.as_ref().filter(|_| !is_new && !rehidden).map(|it| &it.shown);
        let is_current = |patch: &Patch, detail: Detail| {
            shown.and_then(|shown| shown.get(patch)).is_some_and(|shown| shown.detail == detail)
                && !stale.contains(patch)
                && !(recut && matches!(detail, Detail::Boxes(_)))
        };
        let plan = detail::plan(&layout, models.kit.cell_size(), eye, view);
        let work: Vec<_> = plan
            .iter()
            .map(|(&patch, &detail)| (patch, detail))
            .filter(|(patch, detail)| !is_current(patch, *detail))
            .collect();
        // An edit that shrinks the map may leave nothing to build, but patches to take away.
        if !work.is_empty() || !stale.is_empty() {
            let (hidden, scenes) = (view.hidden.clone(), scenes.clone());
            let blueprint = Blueprint { layout, models, options, hidden, cutaway, scenes, root };
            let (level, physics) = (level.map_or(0, |it| **it), physics.as_deref().copied());
            let order = Order { level, changed, physics };
            builder.job = Some(Job::start(blueprint, plan, (work, order), is_new));
        }
    }
}

pub(super) fn finish_builds(
    mut outer: Commands,
    mut roots: Query<(Entity, &mut Builder, Option<&mut Dungeon>)>,
    mut levels: Query<(&DungeonLevel, &mut Transform)>,
    mut store: ModelStore,
) {
    let deadline = chore::deadline();
    for (root, mut builder, dungeon) in &mut roots {
        let Some((built, groundwork)) =
            builder.job.as_mut().and_then(|job| job.task.result(deadline))
        else {
            continue;
        };
        let Some(Job { blueprint, plan, is_new_dungeon, .. }) = builder.job.take() else {
            continue;
        };
        // These wait until the root has its `Dungeon`, which those who observe them may ask for.
        let mut queue = CommandQueue::default();
        let (mut commands, mut first) = (outer.rebound_to(&mut queue), None);
        let dungeon = match dungeon {
            Some(dungeon) => dungeon.into_inner(),
            None => first.insert(Dungeon::empty(&blueprint)),
        };

        // The layout may have been edited while the job ran, so it is taken only if it is new.
        let new_layout = builder.new_layout.take().map(|layout| dungeon.layout = layout).is_some();
        builder.new_models = None;
        if new_layout {
            dungeon.markers.update(&mut commands, root, Vec::new());
            dungeon.marks.clear(&mut commands);
            dungeon.layouts += 1;
        }
        if is_new_dungeon {
            (dungeon.models, dungeon.options) = (blueprint.models.clone(), blueprint.options);
            dungeon.reshapings += 1;
            if let Ok((level, mut transform)) = levels.get_mut(root) {
                transform.translation.y = dungeon.kit().floor_of_level(**level);
            }
        }
        dungeon.revision += 1;

        let rebuilt: BTreeSet<Patch> = built.iter().map(|(patch, ..)| *patch).collect();
        let retired = dungeon
            .shown
            .extract_if(.., |patch, _| rebuilt.contains(patch) || !plan.contains_key(patch));
        retired
            .flat_map(|(_, shown)| shown.entities)
            .for_each(|entity| commands.entity(entity).try_despawn());

        let mut carried = Vec::new();
        for (patch, content, summary) in built {
            let entity = commands
                .spawn((
                    Name::new("Patch"),
                    ChildOf(root),
                    Transform::default(),
                    Visibility::default(),
                ))
                .id();
            let on_marks =
                fill(&mut commands.entity(entity), patch, content, &blueprint, &mut store);
            carried.extend(on_marks.into_iter().map(|placed| (patch, placed)));
            dungeon
                .shown
                .insert(patch, Shown { detail: plan[&patch], entities: vec![entity], summary });
        }
        // Gates come after the walls.
        if is_new_dungeon {
            dungeon.marks.update(&mut commands, root, &dungeon.layout, &dungeon.models.kit);
        }
        for (patch, placed) in carried {
            if let (Some((carrier, pose)), Some(shown)) =
                (dungeon.marks.carrier(&placed), dungeon.shown.get_mut(&patch))
                && commands.get_entity(carrier).is_ok()
            {
                shown.entities.push(piece::spawn(&mut commands, carrier, pose, placed, &blueprint));
            }
        }

        let (markers, colliders) = groundwork.map(|it| (it.markers, it.colliders)).unzip();
        markers.into_iter().for_each(|all| dungeon.markers.update(&mut commands, root, all));
        dungeon.markers.dress(&mut commands, &blueprint.scenes);

        if let Some(dungeon) = first {
            outer.entity(root).insert(dungeon);
        }
        outer.append(&mut queue);
        if let Some(fitting) = colliders.flatten() {
            outer.entity(root).queue_silenced(fitting);
        }
        if is_new_dungeon {
            outer.trigger(DungeonReady { entity: root, new_layout });
        }
    }
}

/// Puts a patch's content on its entity. Returns the pieces that belong on a gate or key instead.
fn fill(
    entity: &mut EntityCommands,
    patch: Patch,
    content: Content,
    blueprint: &Blueprint,
    store: &mut ModelStore,
) -> Vec<crate::assembly::Placed> {
    match content {
        Content::Pieces(pieces) => {
            let (carried, loose) = pieces.into_iter().partition::<Vec<_>, _>(Marks::carries);
            let parent = entity.id();
            for placed in loose {
                piece::spawn(entity.commands_mut(), parent, Transform::IDENTITY, placed, blueprint);
            }
            return carried;
        }
        Content::Boxes(None) => {}
        Content::Boxes(Some(mesh)) => {
            entity.insert((
                Mesh3d(store.meshes.add(mesh)),
                MeshMaterial3d(blueprint.models.boxes.clone()),
            ));
        }
        Content::Picture(image) => {
            let material = Matt { picture: store.images.add(image), alpha_mode: AlphaMode::Blend };
            let mesh = stand_in::picture_mesh(patch.region(), blueprint.models.kit.cell_size());
            entity.insert((
                Mesh3d(store.meshes.add(mesh)),
                MeshMaterial3d(store.matts.add(material)),
            ));
        }
    }
    Vec::new()
}
