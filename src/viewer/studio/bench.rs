//! The rendering benchmark: the plugin against a baseline that spawns a glTF scene for each piece.

use std::collections::BTreeMap;
use std::f32::consts::TAU;
use std::path::Path;
use std::time::{Duration, Instant};

use bevy::asset::AssetPath;
use bevy::mesh::Indices;
use bevy::prelude::*;
use bevy::tasks::block_on;
use bevy::world_serialization::WorldInstanceReady;
use strum::VariantArray;
use undercroft::generate::generate;
use undercroft::kit::Role;
use undercroft::plugin::{Dungeon, DungeonKit, DungeonLayout, GateState};
use undercroft::{Assembly, Kit, Recipe, assembly};

use super::{Studio, Subject};
use crate::program::Failure;
use crate::viewer::stage::{self, CELL, FIELD_OF_VIEW, Shot};

/// The baseline's files must have loaded after this many steps.
const MAX_STEPS: usize = 20_000;

/// How many times a reroll and a swap are timed.
const REPEATS: usize = 5;

/// What one way of showing the dungeon cost.
pub struct Costs {
    pub pieces: usize,
    pub entities: usize,
    pub triangles: usize,
    /// Frames of a slow orbit, fastest first.
    pub frames: Vec<Duration>,
    /// Several tries, each from the request until all is drawn.
    pub reroll: Vec<Duration>,
    pub kit_swap: Vec<Duration>,
}

/// A dungeon to measure with.
pub struct Benchmark<'a> {
    pub recipe: Recipe,
    pub kit: &'a Kit,
    pub frames: usize,
}

impl Benchmark<'_> {
    fn rerolled(&self) -> Recipe {
        let mut recipe = self.recipe.clone();
        recipe.seed = recipe.seed.wrapping_add(1);
        recipe
    }
}

fn timed(work: impl FnOnce() -> Result<(), Failure>) -> Result<Duration, Failure> {
    let start = Instant::now();
    work().map(|()| start.elapsed())
}

fn timings(
    count: usize,
    mut work: impl FnMut() -> Result<(), Failure>,
) -> Result<Vec<Duration>, Failure> {
    (0..count).map(|_| timed(&mut work)).collect()
}

impl Studio {
    /// Measures the plugin. Also returns how long closing the boss gates takes to show.
    pub fn measure_plugin(&mut self, trial: &Benchmark) -> Result<(Costs, Duration), Failure> {
        let layout = generate(&trial.recipe)?;
        let shot = Shot::overview(&layout[0], trial.kit, self.frame());
        self.aim(shot);
        let root = self.show(Subject::new(layout, trial.kit, default()))?;
        block_on(self.settle(root))?;
        let frames = self.time_frames(shot, trial.frames)?;
        let (entities, triangles) = self.count_scene();
        let count = |dungeon: &Dungeon| {
            Role::VARIANTS.iter().map(|&role| dungeon.piece_count(0, role)).sum()
        };
        let pieces = self.app.world().get(root).map_or(0, count);

        let sealing = timed(|| {
            self.set_boss_gates(GateState::Closed);
            block_on(self.settle(root))
        })?;
        let reroll = timings(REPEATS, || {
            self.app.world_mut().entity_mut(root).insert(DungeonLayout::from(trial.rerolled()));
            block_on(self.settle(root))
        })?;
        let kit_swap = timings(REPEATS, || {
            self.app.world_mut().entity_mut(root).insert(DungeonKit::from(trial.kit.clone()));
            block_on(self.settle(root))
        })?;
        self.app.world_mut().despawn(root);
        Ok((Costs { pieces, entities, triangles, frames, reroll, kit_swap }, sealing))
    }

    /// The frame times of one turn on the spot in the start room, and the largest triangle count.
    pub fn measure_walk(&mut self, trial: &Benchmark) -> Result<(Vec<Duration>, usize), Failure> {
        let (layout, kit) = (generate(&trial.recipe)?, trial.kit);
        let eyes = 0.5 * kit.wall_height() * CELL / kit.cell_size();
        let focus = layout[0].start().unwrap_or_default().to_world(CELL).with_y(eyes);
        let shot = Shot { focus, yaw: 0.0, pitch: 0.0, radius: 0.0 };
        self.set_projection(stage::first_person());
        self.aim(shot);
        let mut options = assembly::Options::default();
        options.ceiling = true;
        let root = self.show(Subject::new(layout, kit, options))?;
        block_on(self.settle(root))?;
        let (mut frames, mut triangles) = (Vec::new(), 0);
        for frame in 0..trial.frames {
            self.aim(Shot { yaw: TAU * frame as f32 / trial.frames as f32, ..shot });
            frames.push(timed(|| self.step(true))?);
            triangles = triangles.max(self.count_scene().1);
        }
        self.app.world_mut().despawn(root);
        self.set_projection(stage::perspective(FIELD_OF_VIEW));
        Ok((frames, triangles))
    }

    /// The frame times with no dungeon.
    pub fn measure_empty(&mut self, frames: usize) -> Result<Vec<Duration>, Failure> {
        self.step(true)?;
        timings(frames, || self.step(true))
    }

    /// Measures the baseline, whose models are under `folder`. It has no torchlight, and its files
    /// stay loaded through the reroll and the swap; both favour it.
    pub fn measure_baseline(&mut self, trial: &Benchmark, folder: &Path) -> Result<Costs, Failure> {
        let server = self.app.world().resource::<AssetServer>().clone();
        let files = trial.kit.pieces().iter().filter_map(|piece| piece.file.clone());
        let load = |file: String| {
            let scene =
                GltfAssetLabel::Scene(0).from_asset(AssetPath::from_path_buf(folder.join(&file)));
            (file, server.load_builder().override_unapproved().load::<WorldAsset>(scene))
        };
        let scenes: BTreeMap<String, Handle<WorldAsset>> = files.map(load).collect();
        self.app
            .add_observer(|_: On<WorldInstanceReady>, mut waiting: ResMut<Waiting>| waiting.0 -= 1);

        let shot = Shot::overview(&generate(&trial.recipe)?[0], trial.kit, self.frame());
        self.aim(shot);
        let (mut root, pieces) = self.spawn_scenes(&trial.recipe, trial.kit, &scenes)?;
        let frames = self.time_frames(shot, trial.frames.min(3))?;
        let (entities, triangles) = self.count_scene();
        // A reroll and a swap are the same work here.
        let reroll = timings(REPEATS, || {
            self.app.world_mut().despawn(root);
            self.spawn_scenes(&trial.rerolled(), trial.kit, &scenes).map(|(new, _)| root = new)
        })?;
        Ok(Costs { pieces, entities, triangles, frames, kit_swap: reroll.clone(), reroll })
    }

    /// Spawns a scene for each piece, and draws them once. Returns their root and their number.
    fn spawn_scenes(
        &mut self,
        recipe: &Recipe,
        kit: &Kit,
        scenes: &BTreeMap<String, Handle<WorldAsset>>,
    ) -> Result<(Entity, usize), Failure> {
        let assembly = Assembly::new(&generate(recipe)?, kit, assembly::Options::default());
        let world = self.app.world_mut();
        let root = world.spawn((stage::scale_for(kit), Visibility::default())).id();
        let instances = assembly.pieces().iter().filter_map(|placed| {
            let piece = kit.piece(placed.piece);
            let transform =
                Transform::from_matrix((placed.transform() * piece.fit.transform()).into());
            let scene = scenes.get(piece.file.as_ref()?)?.clone();
            Some((WorldAssetRoot(scene), transform, ChildOf(root)))
        });
        let pieces = world.spawn_batch(instances).count();
        world.insert_resource(Waiting(pieces));
        for _ in 0..MAX_STEPS {
            if self.app.world().resource::<Waiting>().0 == 0 {
                return self.step(true).map(|()| (root, pieces));
            }
            self.step(false)?;
        }
        Err(Failure::Job(
            "Bevy's glTF loader did not load this kit, so there is no baseline".into(),
        ))
    }

    fn time_frames(&mut self, shot: Shot, frames: usize) -> Result<Vec<Duration>, Failure> {
        let frame = |frame: usize| {
            self.aim(Shot { yaw: shot.yaw + frame as f32 * 0.005, ..shot });
            timed(|| self.step(true))
        };
        let mut times = (0..frames).map(frame).collect::<Result<Vec<_>, _>>()?;
        times.sort();
        Ok(times)
    }

    /// The entities in the scene, and the triangles in view.
    fn count_scene(&mut self) -> (usize, usize) {
        let world = self.app.world_mut();
        let entities = world.query::<&Transform>().iter(world).count();
        let mut drawn = world.query::<(&Mesh3d, &ViewVisibility)>();
        let meshes = world.resource::<Assets<Mesh>>();
        let in_view = drawn.iter(world).filter(|(_, visibility)| visibility.get());
        let corners = |mesh: &Mesh| mesh.indices().map_or(mesh.count_vertices(), Indices::len);
        let triangles = in_view.filter_map(|(mesh, _)| Some(corners(meshes.get(mesh)?) / 3));
        (entities, triangles.sum())
    }
}

/// How many of the baseline's scenes have not spawned yet.
#[derive(Resource)]
struct Waiting(usize);
