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
        Transform::from_xyz(60.0, 65.0, 90.0).looking_at(Vec3::new(42.0, 0.0, 39.0), Vec3::Y);
    commands.spawn((Camera3d::default(), view));
}
