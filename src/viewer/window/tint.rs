//! Colour laid over the floor: each room's role, and what can be reached from the start.

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use bevy_egui::egui::Color32;
use undercroft::Cell;

use super::inspect::Overlays;
use super::{Analysis, CurrentLevel, Document, theme};
use crate::viewer::stage::CELL;

#[derive(Component)]
struct Tint;

pub fn plugin(app: &mut App) {
    let has_changed = resource_changed::<Analysis>.or_eager(resource_changed::<Overlays>);
    app.add_systems(Update, repaint.run_if(has_changed));
}

fn repaint(
    mut commands: Commands,
    current: CurrentLevel,
    (analysis, overlays, document): (Res<Analysis>, Res<Overlays>, Res<Document>),
    old: Query<Entity, With<Tint>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut images: ResMut<Assets<Image>>,
) {
    for tint in &old {
        commands.entity(tint).despawn();
    }
    // Floor that an edit has cut off is shown without being asked for.
    let joined = analysis.joined.as_ref().filter(|_| document.history().can_undo());
    let reached = analysis.reachable.as_ref().filter(|_| overlays.reachable).or(joined);
    if !overlays.roles && reached.is_none() {
        return;
    }
    let level = current.level();
    let color = |cell: Cell| -> Option<(Color32, u8)> {
        let cut_off = reached.is_some_and(|set| !set.contains(cell.on(current.index())));
        match level.room_at(cell) {
            _ if !level.is_floor(cell) => None,
            _ if cut_off => Some((theme::SEALED, 120)),
            Some(room) if overlays.roles => Some((theme::of_role(room.role), 110)),
            _ => overlays.reachable.then_some((theme::GOOD, 70)),
        }
    };
    let pixels = image::RgbaImage::from_fn(level.width(), level.height(), |x, y| {
        color(Cell::new(x as i32, y as i32))
            .map_or([0; 4], |(color, alpha)| [color.r(), color.g(), color.b(), alpha])
            .into()
    });
    let mut image = Image::from_dynamic(pixels.into(), true, RenderAssetUsages::RENDER_WORLD);
    image.sampler = ImageSampler::nearest();
    let material = StandardMaterial {
        base_color_texture: Some(images.add(image)),
        unlit: true,
        alpha_mode: AlphaMode::Blend,
        ..default()
    };
    let half_size = UVec2::new(level.width(), level.height()).as_vec2() * CELL / 2.0;
    commands.spawn((
        (Name::new("Tint"), Tint, NotShadowCaster),
        Mesh3d(meshes.add(Plane3d::new(Vec3::Y, half_size))),
        MeshMaterial3d(materials.add(material)),
        Transform::from_translation((level.region().max.to_world(CELL) / 2.0).with_y(CELL * 0.04)),
    ));
}
