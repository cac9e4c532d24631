//! A hero walks to the boss room. The gate shuts behind them, and opens when the boss falls.

use bevy::prelude::*;
use undercroft::layout::{GateKind, RoomRole, Steps};
use undercroft::plugin::{
    Dungeon, DungeonGate, DungeonLayout, DungeonPlugin, DungeonSystems, GateChanged, GateState,
    SpawnPoint,
};

const SPEED: f32 = 6.0;

#[derive(Component)]
struct Hero;

#[derive(Component)]
struct Boss {
    health: f32,
}

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, DungeonPlugin))
        .add_systems(Startup, setup)
        .add_systems(
            Update,
            (walk, fight, work_gates, follow).chain().before(DungeonSystems::Spawn),
        )
        .add_observer(enter)
        .add_observer(|gate: On<GateChanged>| info!("a gate is now {:?}", gate.state))
        .run();
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn(DungeonLayout::Asset(assets.load("maps/crypt.txt")));
    commands.spawn(Camera3d::default());
}

/// Stands a figure on each spawn point.
fn enter(
    added: On<Add, SpawnPoint>,
    points: Query<(&SpawnPoint, &Transform)>,
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) -> Result {
    let (point, &place) = points.get(added.entity)?;
    let mut figure = |size: f32, color: Color| {
        let body = Mesh::from(Capsule3d::new(size * 0.4, size)).translated_by(Vec3::Y * size);
        (Mesh3d(meshes.add(body)), MeshMaterial3d(materials.add(color)), place)
    };
    if *point == SpawnPoint::Boss {
        commands.spawn((Boss { health: 1.0 }, figure(1.8, Color::srgb(0.8, 0.1, 0.1))));
    } else {
        commands.spawn((Hero, figure(0.9, Color::WHITE)));
    }
    Ok(())
}

/// Heads for the boss and, once it has fallen, for home. Closed gates block the path.
fn walk(
    dungeon: Single<&Dungeon>,
    mut hero: Single<&mut Transform, With<Hero>>,
    boss: Query<&Transform, (With<Boss>, Without<Hero>)>,
    time: Res<Time>,
) {
    let layout = dungeon.layout();
    let goal = boss.iter().next().map(|boss| dungeon.cell_at(boss.translation)).or(layout.start());
    let path = goal.and_then(|goal| {
        layout.shortest_path(dungeon.cell_at(hero.translation), goal, Steps::Orthogonal)
    });
    if let Some([_, next, _, ..]) = path.as_deref() {
        hero.translation =
            hero.translation.move_towards(dungeon.position_of(*next), SPEED * time.delta_secs());
    }
}

fn fight(
    mut commands: Commands,
    dungeon: Single<&Dungeon>,
    boss: Single<(Entity, &mut Boss, &mut Transform)>,
    time: Res<Time>,
) {
    let (entity, mut boss, mut body) = boss.into_inner();
    if dungeon.layout().is_boss_sealed() {
        boss.health -= time.delta_secs() / 4.0;
        body.scale = Vec3::splat(0.3 + 0.7 * boss.health);
    }
    if boss.health <= 0.0 {
        commands.entity(entity).despawn();
    }
}

/// The boss gates are shut for as long as the hero and a living boss share the room.
fn work_gates(
    dungeon: Single<&Dungeon>,
    hero: Single<&Transform, With<Hero>>,
    boss: Query<&Boss>,
    mut gates: Query<(&DungeonGate, &mut GateState)>,
) {
    let room = dungeon.layout().room_at(dungeon.cell_at(hero.translation));
    let is_trapped = room.is_some_and(|room| room.role == RoomRole::Boss) && !boss.is_empty();
    for (_, mut state) in gates.iter_mut().filter(|(gate, _)| gate.kind == GateKind::Boss) {
        state.set_if_neq(if is_trapped { GateState::Closed } else { GateState::Open });
    }
}

fn follow(
    hero: Single<&Transform, With<Hero>>,
    mut camera: Single<&mut Transform, (With<Camera>, Without<Hero>)>,
) {
    **camera = Transform::from_translation(hero.translation + Vec3::new(9.0, 17.0, 11.0))
        .looking_at(hero.translation, Vec3::Y);
}
