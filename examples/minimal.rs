//! A dungeon in a Bevy app: one plugin and one entity.

use bevy::prelude::*;
use undercroft::Recipe;
use undercroft::plugin::{DungeonLayout, DungeonPlugin};

fn main() {
    App::new().add_plugins((DefaultPlugins, DungeonPlugin)).add_systems(Startup, setup).run();
}

fn setup(mut commands: Commands) {
    commands.spawn(DungeonLayout::from(Recipe::default()));
    let view =
        Transform::from_xyz(45.0, 52.0, 68.0).looking_at(Vec3::new(30.0, 0.0, 26.0), Vec3::Y);
    commands.spawn((Camera3d::default(), view));
}
