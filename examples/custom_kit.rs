//! A kit and a map from the game's own `assets/`, beside a second dungeon under its own transform.

use bevy::prelude::*;
use undercroft::plugin::{
    Dungeon, DungeonFailed, DungeonKit, DungeonLayout, DungeonPlugin, DungeonReady,
};

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, DungeonPlugin))
        .add_systems(Startup, setup)
        .add_observer(announce)
        .add_observer(|failed: On<DungeonFailed>| error!("no dungeon: {}", failed.message))
        .run();
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) {
    let map = DungeonLayout::Asset(assets.load("maps/crypt.txt"));
    commands.spawn((map.clone(), DungeonKit::Asset(assets.load("kits/mine/kit.toml"))));

    let beside = Transform::from_xyz(62.0, 0.0, 36.0).with_rotation(Quat::from_rotation_y(1.2));
    commands.spawn((map, DungeonKit::from("outpost"), beside.with_scale(Vec3::splat(0.6))));

    let view =
        Transform::from_xyz(42.0, 60.0, 75.0).looking_at(Vec3::new(42.0, 0.0, 16.0), Vec3::Y);
    commands.spawn((Camera3d::default(), view));
}

fn announce(ready: On<DungeonReady>, dungeons: Query<&Dungeon>) -> Result {
    let dungeon = dungeons.get(ready.entity)?;
    let rooms: usize = dungeon.layout().iter().map(|level| level.rooms().len()).sum();
    info!("{rooms} rooms, built from `{}`", dungeon.kit().name());
    Ok(())
}
