//! Balls fall into the start room, and bounce off its floor, walls and props.

use avian3d::prelude::*;
use bevy::prelude::*;
use undercroft::Recipe;
use undercroft::plugin::{DungeonLayout, DungeonPhysicsPlugin, DungeonPlugin, SpawnPoint};

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, PhysicsPlugins::default()))
        .add_plugins((DungeonPlugin, DungeonPhysicsPlugin))
        .add_systems(Startup, |mut commands: Commands| {
            commands.spawn(DungeonLayout::from(Recipe::default()));
        })
        .add_observer(drop_balls)
        .run();
}

fn drop_balls(
    added: On<Add, SpawnPoint>,
    points: Query<(&SpawnPoint, &Transform)>,
    mut commands: Commands,
    assets: Res<AssetServer>,
) {
    let Ok((SpawnPoint::Player, start)) = points.get(added.entity) else { return };
    let (ball, at) = (Sphere::new(0.35), start.translation);
    let paint = StandardMaterial::from(Color::srgb(0.2, 0.6, 1.0));
    let look = (Mesh3d(assets.add(ball.into())), MeshMaterial3d(assets.add(paint)));
    for nth in (0..24_u8).map(f32::from) {
        let above =
            Transform::from_translation(at + vec3(nth.sin(), 1.0 + nth / 3.0, nth.cos()) * 0.6);
        commands.spawn((RigidBody::Dynamic, Collider::from(ball), above, look.clone()));
    }
    let view = Transform::from_translation(at + vec3(4.0, 17.0, 9.0)).looking_at(at, Vec3::Y);
    commands.spawn((Camera3d::default(), view));
}
