//! A game with no window or renderer, which keeps what the plugin tells it.

use std::path::Path;
use std::time::Duration;

use bevy::ecs::query::{QueryData, ReadOnlyQueryData};
use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings};
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use undercroft::Recipe;
use undercroft::plugin::{
    Dungeon, DungeonFailed, DungeonPlugin, DungeonReady, DungeonStatus, GateChanged, GateState,
};

#[derive(Resource, Default)]
pub struct Heard {
    pub ready: Vec<DungeonReady>,
    pub failures: Vec<String>,
    pub gates: Vec<(Entity, GateState)>,
}

#[derive(Deref, DerefMut)]
pub struct Game(App);

pub fn recipe(seed: u64) -> Recipe {
    let mut recipe = Recipe::default();
    recipe.seed = seed;
    recipe
}

impl Game {
    pub fn new() -> Self {
        Self::with_assets(Path::new("assets"))
    }

    pub fn with_assets(folder: &Path) -> Self {
        let mut app = App::new();
        let assets = AssetPlugin { file_path: folder.to_string_lossy().into(), ..default() };
        app.add_plugins((MinimalPlugins, TransformPlugin, assets, DungeonPlugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)))
            .init_resource::<Heard>()
            .add_observer(|it: On<DungeonReady>, mut heard: ResMut<Heard>| heard.ready.push(*it))
            .add_observer(|it: On<DungeonFailed>, mut heard: ResMut<Heard>| {
                heard.failures.push(it.message.clone())
            })
            .add_observer(|it: On<GateChanged>, mut heard: ResMut<Heard>| {
                heard.gates.push((it.entity, it.state))
            });
        // Two systems whose order is not fixed fail every test.
        app.edit_schedule(Update, |schedule| {
            schedule.set_build_settings(ScheduleBuildSettings {
                ambiguity_detection: LogLevel::Error,
                ..default()
            });
        });
        app.finish();
        app.cleanup();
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
