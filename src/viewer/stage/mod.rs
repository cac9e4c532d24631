//! The stage: the 3D scene around a dungeon, with its scale, camera, moonlight and backdrop.

mod backdrop;
mod level_view;
mod pins;
mod quality;
mod shot;

use bevy::camera::ScalingMode;
use bevy::light::CascadeShadowConfigBuilder;
use bevy::prelude::*;
use undercroft::Kit;
use undercroft::plugin::{Dungeon, DungeonLevel, DungeonPlugin, DungeonReady, DungeonSystems};

pub use backdrop::Backdrop;
pub use level_view::{Arrangement, LevelView};
pub use pins::PIN_COLORS;
pub use quality::Quality;
pub use shot::{Frame, Shot};

/// The side of a cell on stage. Each dungeon is scaled to it, so that a change of kit leaves the
/// camera, the overlays and the pointer's maths as they were.
pub const CELL: f32 = 3.0;

/// In radians. A narrow field of view keeps walls nearly parallel.
pub const FIELD_OF_VIEW: f32 = 0.5;

/// Marks the camera that looks at the stage.
#[derive(Component)]
#[require(Camera3d, Projection = perspective(FIELD_OF_VIEW))]
pub struct StageCamera;

pub fn plugin(app: &mut App) {
    app.add_plugins((DungeonPlugin, backdrop::plugin, pins::plugin, level_view::plugin))
        .insert_resource(ClearColor(Color::srgb_u8(17, 16, 23)))
        .add_systems(Startup, (spawn_moon, quality::cluster_on_cpu))
        .add_systems(Update, (quality::apply.before(DungeonSystems::Load), aim_moon))
        .add_observer(adopt_kit);
}

/// The transform that makes the cells of `kit` [`CELL`] wide.
pub fn scale_for(kit: &Kit) -> Transform {
    Transform::from_scale(Vec3::splat(CELL / kit.cell_size()))
}

pub fn perspective(fov: f32) -> Projection {
    Projection::Perspective(PerspectiveProjection { fov, far: 1e6, ..default() })
}

/// The projection for a walk.
pub fn first_person() -> Projection {
    let lens = PerspectiveProjection { fov: 1.15, near: 0.03, far: 400.0, ..default() };
    Projection::Perspective(lens)
}

/// An orthographic projection. With its scale set to a distance, it shows as much as the perspective
/// one does from that distance.
pub fn orthographic(depth: f32) -> OrthographicProjection {
    let scaling_mode =
        ScalingMode::FixedVertical { viewport_height: 2.0 * (FIELD_OF_VIEW / 2.0).tan() };
    OrthographicProjection { scaling_mode, far: depth, ..OrthographicProjection::default_3d() }
}

fn spawn_moon(mut commands: Commands) {
    commands.spawn((Name::new("Moon"), DirectionalLight { illuminance: 800.0, ..default() }));
}

fn adopt_kit(
    ready: On<DungeonReady>,
    mut roots: Query<(&Dungeon, &mut Transform)>,
    mut moon: Single<&mut DirectionalLight>,
    mut ambient: ResMut<GlobalAmbientLight>,
) {
    let Ok((dungeon, mut transform)) = roots.get_mut(ready.entity) else { return };
    *transform = scale_for(dungeon.kit());
    // The kit chooses the hue, but not the brightness.
    let hue = dungeon.kit().lighting().ambient;
    let hue = hue / hue.max_element().max(1e-3);
    ambient.color = LinearRgba::from_vec3(hue.lerp(Vec3::ONE, 0.35)).into();
    ambient.brightness = 120.0;
    moon.color = LinearRgba::from_vec3(hue.lerp(Vec3::ONE, 0.7)).into();
}

/// Keeps the moon high over the camera's shoulder, and its shadow map on what is in view.
fn aim_moon(
    mut commands: Commands,
    camera: Single<(Ref<GlobalTransform>, &Projection), With<StageCamera>>,
    moon: Single<Entity, With<DirectionalLight>>,
    levels: Query<&GlobalTransform, With<DungeonLevel>>,
) {
    let (camera, projection) = &*camera;
    if !camera.is_changed() {
        return;
    }
    let (yaw, ..) = camera.rotation().to_euler(EulerRot::YXZ);
    let distance = camera.translation().y.abs() / (-camera.forward().y).max(0.05);
    let depth = match projection {
        Projection::Orthographic(lens) => lens.scale,
        _ => distance,
    } * 0.6
        + 4.0 * CELL
        + levels.iter().map(|level| level.translation().y.abs()).fold(0.0, f32::max);
    let cascades = CascadeShadowConfigBuilder {
        num_cascades: 1,
        minimum_distance: (distance - depth).max(0.1),
        maximum_distance: distance + depth,
        ..default()
    };
    let rotation = Quat::from_euler(EulerRot::YXZ, yaw - 1.3, -1.0, 0.0);
    commands.entity(*moon).insert((Transform::from_rotation(rotation), cascades.build()));
}
