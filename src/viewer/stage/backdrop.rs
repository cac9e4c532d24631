//! A soft pool of colour under the dungeon, so that it does not float in black.

use bevy::asset::RenderAssetUsages;
use bevy::light::{NotShadowCaster, NotShadowReceiver};
use bevy::prelude::*;
use undercroft::plugin::{Dungeon, DungeonReady};

use super::CELL;

#[derive(Component)]
struct Backdrop;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_observer(fit);
}

fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut images: ResMut<Assets<Image>>,
) {
    const SIDE: u32 = 256;
    let fade = image::RgbaImage::from_fn(SIDE, SIDE, |x, y| {
        let from_middle = (UVec2::new(x, y).as_vec2() / (SIDE - 1) as f32 * 2.0 - 1.0).length();
        [47, 41, 62, (255.0 * EaseFunction::SmoothStep.sample_clamped(1.0 - from_middle)) as u8]
            .into()
    });
    let material = StandardMaterial {
        base_color_texture: Some(images.add(Image::from_dynamic(
            fade.into(),
            true,
            RenderAssetUsages::RENDER_WORLD,
        ))),
        unlit: true,
        alpha_mode: AlphaMode::Blend,
        // Drawn before the other transparent things, all of which are above it.
        depth_bias: -1e6,
        ..default()
    };
    commands.spawn((
        Name::new("Backdrop"),
        Backdrop,
        Mesh3d(meshes.add(Plane3d::new(Vec3::Y, Vec2::ONE))),
        MeshMaterial3d(materials.add(material)),
        NotShadowCaster,
        NotShadowReceiver,
    ));
}

fn fit(
    ready: On<DungeonReady>,
    dungeons: Query<&Dungeon>,
    mut backdrop: Single<&mut Transform, With<Backdrop>>,
) {
    let Ok(dungeon) = dungeons.get(ready.entity) else { return };
    let corner = dungeon.layout().region().max.to_world(CELL);
    backdrop.translation = (corner / 2.0).with_y(-CELL / 2.0);
    backdrop.scale = Vec3::splat(corner.length() * 0.85 + CELL);
}
