//! The lines of the cells on empty ground, which are shown while a tool is at work.

use bevy::asset::RenderAssetUsages;
use bevy::light::NotShadowCaster;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use bevy_panorbit_camera::PanOrbitCamera;

use super::{CurrentLevel, Guides, Step};
use crate::viewer::stage::CELL;

/// How many cells it reaches from the middle of the view. It fades out toward that.
const RADIUS: i32 = 32;
const OPACITY: f32 = 0.05;
/// How far below the floor it lies, in cells.
const DEPTH: f32 = 0.03;

#[derive(Component)]
struct Grid;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, follow_the_view.after(Step::Act));
}

fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let corners = (-RADIUS..RADIUS)
        .flat_map(|x| (-RADIUS..RADIUS).map(move |z| vec3(x as f32, 0.0, z as f32)));
    let points = Vec::from_iter(
        corners.flat_map(|corner| [corner, corner + Vec3::X, corner, corner + Vec3::Z]),
    );
    let fade = |point: &Vec3| {
        [0.75, 0.72, 1.0, OPACITY * (1.0 - (point.length() / RADIUS as f32).powi(2)).max(0.0)]
    };
    let mesh = Mesh::new(PrimitiveTopology::LineList, RenderAssetUsages::RENDER_WORLD)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, Vec::from_iter(points.iter().map(fade)))
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, vec![Vec3::Y; points.len()])
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, points);
    let material = StandardMaterial { unlit: true, alpha_mode: AlphaMode::Blend, ..default() };
    let look = (Mesh3d(meshes.add(mesh)), MeshMaterial3d(materials.add(material)));
    commands.spawn((Name::new("Grid"), Grid, look, NotShadowCaster, Visibility::Hidden));
}

fn follow_the_view(
    grid: Single<(&mut Transform, &mut Visibility), With<Grid>>,
    orbit: Option<Single<&PanOrbitCamera>>,
    guides: Res<Guides>,
    current: CurrentLevel,
) {
    let (mut transform, mut visibility) = grid.into_inner();
    let is_blank = current.level().rooms().len() == 1 && current.level().recipe().is_none();
    let focus = orbit.map(|orbit| orbit.target_focus).filter(|_| guides.has_grid || is_blank);
    visibility.set_if_neq(if focus.is_some() { Visibility::Inherited } else { Visibility::Hidden });
    if let Some(focus) = focus {
        let corner = ((focus / CELL).round() + 0.5).with_y(-DEPTH) * CELL;
        transform.set_if_neq(Transform::from_translation(corner).with_scale(Vec3::splat(CELL)));
    }
}
