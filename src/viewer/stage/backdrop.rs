//! A soft glow under the dungeon, so that it does not float in black.

use bevy::asset::embedded_asset;
use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use undercroft::plugin::Dungeon;

use super::CELL;

#[derive(Component)]
pub struct Backdrop;

/// The glow fills the picture, so it has a very cheap shader.
#[derive(Asset, AsBindGroup, Clone, TypePath)]
struct Glow {
    #[uniform(0)]
    color: LinearRgba,
}

impl Material for Glow {
    fn fragment_shader() -> ShaderRef {
        "embedded://undercroft/viewer/stage/backdrop.wgsl".into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Blend
    }

    /// Drawn before the other transparent things, all of which are above it.
    fn depth_bias(&self) -> f32 {
        -1e6
    }
}

pub fn plugin(app: &mut App) {
    embedded_asset!(app, "backdrop.wgsl");
    app.add_plugins(MaterialPlugin::<Glow>::default())
        .add_systems(Startup, spawn)
        .add_systems(Update, fit);
}

fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<Glow>>,
) {
    let mesh = Mesh3d(meshes.add(Plane3d::new(Vec3::Y, Vec2::ONE)));
    let material = MeshMaterial3d(materials.add(Glow { color: Srgba::rgb_u8(47, 41, 62).into() }));
    commands.spawn((Name::new("Backdrop"), Backdrop, mesh, material, NotShadowCaster));
}

/// Puts the backdrop below the lowest level, and below any stairwell in that level.
fn fit(
    dungeons: Query<&Dungeon>,
    poses: Query<&GlobalTransform>,
    mut backdrop: Single<&mut Transform, With<Backdrop>>,
) {
    let bottoms = dungeons.iter().filter_map(|dungeon| {
        let lowest = dungeon.layout().count() - 1;
        let (level, pose) = (&dungeon.layout()[lowest], poses.get(dungeon.level_entity(lowest)?));
        let well = if level.is_flat() { 0.0 } else { dungeon.kit().wall_height() };
        Some((pose.ok()?.transform_point(Vec3::NEG_Y * well).y, level.region()))
    });
    let Some((bottom, region)) = bottoms.min_by(|a, b| a.0.total_cmp(&b.0)) else { return };
    let corner = region.max.to_world(CELL);
    let middle = Transform::from_translation((corner / 2.0).with_y(bottom - CELL / 2.0));
    backdrop.set_if_neq(middle.with_scale(Vec3::splat(corner.length() * 0.85 + CELL)));
}
