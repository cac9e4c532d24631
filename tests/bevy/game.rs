//! A game with no window or renderer, which keeps what the plugin tells it.

use std::path::Path;
use std::time::Duration;

use bevy::ecs::query::{QueryData, ReadOnlyQueryData};
use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings, SingleThreadedExecutor};
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use undercroft::play::{self, KeyRing};
use undercroft::plugin::{
    Dungeon, DungeonFailed, DungeonPlugin, DungeonReady, DungeonStatus, Dungeons, GateChanged,
    GateState, NoPath, SpawnPoint,
};
use undercroft::recipe::{Generator, Recipe, Setting};

#[derive(Resource, Default)]
pub struct Heard {
    pub ready: Vec<DungeonReady>,
    pub failures: Vec<String>,
    pub gates: Vec<(Entity, GateState)>,
}

#[derive(Deref, DerefMut)]
pub struct Game(App);

pub fn recipe(seed: u64) -> Recipe {
    let mut recipe = Recipe::new(Generator::Rooms);
    recipe.seed = seed;
    recipe
}

/// Two levels, with relief and two locks. The seed chooses the generator too, and whether it has shapes.
pub fn adventure(seed: u64) -> Recipe {
    let generators = [Generator::Keep, Generator::Rooms, Generator::Lines, Generator::Caves];
    let mut recipe = Recipe::new(generators[seed as usize % generators.len()]);
    recipe.seed = seed;
    for (setting, value) in [(Setting::Levels, 2), (Setting::Relief, 50), (Setting::Locks, 2)] {
        recipe.set(setting, Some(value)).unwrap();
    }
    if seed % 8 >= 4 && recipe.generator != Generator::Caves {
        recipe.set(Setting::Shapes, Some(60)).unwrap();
    }
    recipe
}

impl Game {
    pub fn new() -> Self {
        Self::with_assets(Path::new("assets"))
    }

    pub fn with_assets(folder: &Path) -> Self {
        Self::with(folder, |_| ())
    }

    /// One with the rules and, if the feature is on, the physics. A frame is one step of that.
    pub fn in_play() -> Self {
        Self::with(Path::new("assets"), |app| {
            app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
                .insert_resource(Time::<Fixed>::from_hz(40.0))
                .add_plugins(undercroft::plugin::DungeonRulesPlugin);
            #[cfg(feature = "avian")]
            app.add_plugins((
                avian3d::PhysicsPlugins::default(),
                undercroft::plugin::DungeonPhysicsPlugin,
            ));
        })
    }

    fn with(folder: &Path, add_more: impl FnOnce(&mut App)) -> Self {
        let mut app = App::new();
        let assets = AssetPlugin { file_path: folder.to_string_lossy().into(), ..default() };
        app.add_plugins((MinimalPlugins, TransformPlugin, assets, DungeonPlugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)))
            .init_resource::<Heard>()
            .add_observer(|event: On<DungeonReady>, mut heard: ResMut<Heard>| {
                heard.ready.push(*event)
            })
            .add_observer(|event: On<DungeonFailed>, mut heard: ResMut<Heard>| {
                heard.failures.push(event.message.clone())
            })
            .add_observer(|event: On<GateChanged>, mut heard: ResMut<Heard>| {
                heard.gates.push((event.entity, event.state))
            });
        add_more(&mut app);
        // Two systems whose order is not fixed fail every test.
        app.edit_schedule(Update, |schedule| {
            schedule.set_build_settings(ScheduleBuildSettings {
                ambiguity_detection: LogLevel::Error,
                ..default()
            });
        });
        app.finish();
        app.cleanup();
        // A frame is so little work here that handing it to other threads takes longer.
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        Self(app)
    }

    /// Spawns a dungeon, and runs until it is all there.
    pub fn build(&mut self, root: impl Bundle) -> Entity {
        let root = self.world_mut().spawn(root).id();
        self.settle();
        root
    }

    /// Changes an entity, and runs until the plugin has caught up.
    pub fn set(&mut self, entity: Entity, change: impl Bundle) {
        self.world_mut().entity_mut(entity).insert(change);
        self.settle();
    }

    pub fn settle(&mut self) {
        self.run_until(|game| {
            game.all::<&DungeonStatus>().iter().all(|status| **status == DungeonStatus::Idle)
        });
    }

    /// Runs until `is_done` has held for a few frames.
    pub fn run_until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        let mut held = 0;
        for _ in 0..200_000 {
            self.update();
            held = if is_done(self) { held + 1 } else { 0 };
            match held {
                0 => std::thread::sleep(Duration::from_millis(1)),
                3 => return,
                _ => {}
            }
        }
        panic!("the plugin never finished");
    }

    /// Runs one system, and gives its result.
    pub fn ask<T: 'static, M>(&mut self, system: impl IntoSystem<(), T, M>) -> T {
        self.world_mut().run_system_once(system).unwrap()
    }

    /// The path for a body, once paths have been prepared.
    pub fn path(
        &mut self,
        ends: [Vec3; 2],
        radius: f32,
        keys: &KeyRing,
    ) -> Result<play::Path, NoPath> {
        loop {
            let keys = keys.clone();
            match self.ask(move |dungeons: Dungeons| {
                Some(dungeons.path_with_keys(ends[0], ends[1], radius, &keys))
            }) {
                Some(Err(NoPath::Preparing)) => std::thread::sleep(Duration::from_millis(1)),
                found => return found.unwrap(),
            }
        }
    }

    pub fn position(&self, entity: Entity) -> Vec3 {
        self.world().get::<GlobalTransform>(entity).unwrap().translation()
    }

    pub fn spawn_point(&mut self, which: SpawnPoint) -> Vec3 {
        let all = self.all::<(&SpawnPoint, &GlobalTransform)>();
        all.iter().find(|point| *point.0 == which).unwrap().1.translation()
    }

    pub fn dungeon(&self, root: Entity) -> &Dungeon {
        self.world().get(root).expect("a dungeon has been built")
    }

    pub fn heard(&self) -> &Heard {
        self.world().resource()
    }

    pub fn all<D: ReadOnlyQueryData + bevy::ecs::query::ReleaseStateQueryData>(
        &mut self,
    ) -> Vec<<D as QueryData>::Item<'_, 'static>> {
        let mut query = self.world_mut().query::<D>();
        query.iter(self.0.world()).map(D::release_state).collect()
    }
}
