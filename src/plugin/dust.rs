//! The dust that a boss gate throws up as it slams shut.

use std::f32::consts::TAU;

use bevy::light::{NotShadowCaster, NotShadowReceiver};
use bevy::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::detail::MainCamera;
use super::gate::{GateSlammed, Openness};
use super::{Dungeon, DungeonGate};

/// How many puffs rise from one side of a gate, and for how many seconds.
const PUFFS: usize = 18;
const LIFETIME: f32 = 1.8;
/// Paler than any floor, or it would be lost in the plain light before the gate.
const COLOR: Color = Color::srgba(0.9, 0.87, 0.82, 0.75);

/// The dust of one side of a gate. Its children are puffs, and its unit is one cell.
#[derive(Component)]
pub(super) struct Cloud {
    age: f32,
    material: Handle<StandardMaterial>,
}

/// A soft disc that faces the camera.
#[derive(Component)]
pub(super) struct Puff {
    from: Vec3,
    to: Vec3,
    radius: f32,
}

pub(super) fn raise_dust(
    slammed: On<GateSlammed>,
    mut commands: Commands,
    gates: Query<(&DungeonGate, &Openness)>,
    dungeons: Query<&Dungeon>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let Ok((gate, openness)) = gates.get(slammed.entity) else { return };
    let Ok(dungeon) = dungeons.get(openness.root) else { return };
    let disc = Mesh3d(meshes.add(soft_disc()));
    let material = materials.add(StandardMaterial {
        base_color: COLOR,
        alpha_mode: AlphaMode::Blend,
        unlit: true,
        ..default()
    });
    let mut cloud = commands.spawn((
        (Name::new("Dust"), Cloud { age: 0.0, material: material.clone() }),
        (Transform::from_scale(Vec3::splat(dungeon.kit().cell_size())), Visibility::default()),
        ChildOf(slammed.entity),
    ));
    let mut rng = ChaCha8Rng::seed_from_u64((gate.side.cell.x + gate.side.cell.y) as u64);
    for nth in 0..PUFFS {
        let from = vec3((nth as f32 + 0.5) / PUFFS as f32 - 0.5, 0.04, 0.0);
        // Every other puff rolls out on the far side of the gate.
        let out = rng.random_range(0.15..0.75) * if nth % 2 == 0 { 1.0 } else { -1.0 };
        let to = from + vec3(from.x * 0.4, rng.random_range(0.08..0.4), out);
        cloud.with_child((
            Puff { from, to, radius: rng.random_range(0.2..0.38) },
            (disc.clone(), MeshMaterial3d(material.clone()), Transform::from_scale(Vec3::ZERO)),
            (NotShadowCaster, NotShadowReceiver),
        ));
    }
}

pub(super) fn settle_dust(
    mut commands: Commands,
    time: Res<Time>,
    camera: MainCamera,
    mut clouds: Query<(Entity, &mut Cloud, &Children, &GlobalTransform)>,
    mut puffs: Query<(&Puff, &mut Transform)>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    for (entity, mut cloud, children, pose) in &mut clouds {
        cloud.age += time.delta_secs();
        let share = cloud.age / LIFETIME;
        if share >= 1.0 {
            commands.entity(entity).try_despawn();
            continue;
        }
        if let Some(mut material) = materials.get_mut(&cloud.material) {
            material.base_color.set_alpha(COLOR.alpha() * (1.0 - share).powi(2));
        }
        let spread = EaseFunction::QuarticOut.sample_clamped(share);
        let away = camera.eye(pose).map_or(Vec3::NEG_Z, |eye| eye.forward());
        let mut puffs = puffs.iter_many_mut(children);
        while let Some((puff, mut transform)) = puffs.fetch_next() {
            *transform = Transform::from_translation(puff.from.lerp(puff.to, spread))
                .with_scale(Vec3::splat(puff.radius * (0.3 + 0.7 * spread)))
                .looking_to(away, Vec3::Y);
        }
    }
}

/// A disc of radius 1 that faces +Z, and fades from its middle to its rim.
fn soft_disc() -> Mesh {
    const SIDES: u32 = 12;
    let rim = (0..SIDES).map(|nth| Vec2::from_angle(nth as f32 / SIDES as f32 * TAU).extend(0.0));
    let positions = Vec::from_iter(rim.chain([Vec3::ZERO]));
    let color = |at: &Vec3| Vec3::ONE.extend(f32::from(*at == Vec3::ZERO));
    super::material::mesh(&crate::kit::Mesh {
        colors: positions.iter().map(color).collect(),
        normals: vec![Vec3::Z; positions.len()],
        indices: (0..SIDES).flat_map(|nth| [SIDES, nth, (nth + 1) % SIDES]).collect(),
        positions,
        ..default()
    })
}
