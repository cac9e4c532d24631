//! A thousand rerolls with physics: how long each takes, and whether anything piles up.
//! Run it with `cargo bench --all-features --profile dev --bench physics`.

use std::time::Instant;

use avian3d::collider_tree::ColliderTrees;
use avian3d::prelude::*;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use undercroft::Recipe;
use undercroft::plugin::{DungeonLayout, DungeonPhysicsPlugin, DungeonPlugin, DungeonStatus};

/// The seeds go round, so that counts can be compared exactly.
const SEEDS: u64 = 100;
const ROUNDS: u64 = 10;

fn main() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, AssetPlugin::default()))
        .add_plugins((PhysicsPlugins::default(), DungeonPlugin, DungeonPhysicsPlugin))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    app.finish();
    app.cleanup();
    let root = app.world_mut().spawn_empty().id();
    for round in 1..=ROUNDS {
        let start = Instant::now();
        for seed in 0..SEEDS {
            let mut recipe = Recipe::new(undercroft::recipe::Generator::Rooms);
            recipe.seed = seed;
            app.world_mut().entity_mut(root).insert(DungeonLayout::from(recipe));
            app.update();
            while app.world().get(root) != Some(&DungeonStatus::Idle) {
                app.update();
            }
            app.update();
        }
        let world = app.world_mut();
        let colliders = world.query::<&Collider>().iter(world).count();
        let trees = world.resource::<ColliderTrees>().iter_trees();
        println!(
            "after {:>4} rerolls: {colliders} colliders, {} in Avian's trees, {} entities; {:.1?} each",
            round * SEEDS,
            trees.map(|tree| tree.proxies.len()).sum::<usize>(),
            world.entities().count_spawned(),
            start.elapsed() / SEEDS as u32,
        );
    }
}
