//! The budget of real point lights, spent on the flames nearest to the camera.

use bevy::prelude::*;

use super::{DungeonLight, Flame, Palette};
use crate::layout::Region;
use crate::plugin::Dungeon;
use crate::plugin::detail::MainCamera;

/// Beyond this many cells from the camera, the baked light is all that shows.
const FURTHEST: f32 = 14.0;

/// A point light, with its rank by distance from the camera.
#[derive(Component)]
pub(in crate::plugin) struct Lamp(usize);

pub(in crate::plugin) fn place_lamps(
    mut commands: Commands,
    roots: Query<(Entity, &Dungeon, &DungeonLight, &GlobalTransform)>,
    mut lamps: Query<(Entity, &Lamp, &ChildOf, &mut PointLight, &mut Transform)>,
    camera: MainCamera,
) {
    for (root, dungeon, settings, root_transform) in &roots {
        let eye = camera.eye(root_transform).filter(|_| settings.brightness > 0.0);
        let mut wanted = eye.map_or_else(Vec::new, |eye| {
            nearest(dungeon, settings, eye.position, root_transform.scale().x)
        });
        for (entity, lamp, _, mut light, mut transform) in
            lamps.iter_mut().filter(|lamp| lamp.2.parent() == root)
        {
            match wanted.get_mut(lamp.0).and_then(Option::take) {
                Some((new_light, new_transform)) => {
                    *light = new_light;
                    transform.set_if_neq(new_transform);
                }
                None => commands.entity(entity).despawn(),
            }
        }
        for (rank, lamp) in
            wanted.into_iter().enumerate().filter_map(|(rank, lamp)| Some((rank, lamp?)))
        {
            commands.spawn((Name::new("Lamp"), Lamp(rank), lamp, ChildOf(root)));
        }
    }
}

/// The lamps for a camera at `eye`, nearest first. `scale` is the dungeon's in the world.
fn nearest(
    dungeon: &Dungeon,
    settings: &DungeonLight,
    eye: Vec3,
    scale: f32,
) -> Vec<Option<(PointLight, Transform)>> {
    let cell_size = dungeon.kit().cell_size();
    let around = Region::from(dungeon.cell_at(eye)).grown(FURTHEST as i32);
    let near =
        dungeon.shown.iter().filter(|(patch, _)| patch.region().intersection(around).is_some());
    let flames = near.flat_map(|(_, shown)| &shown.summary.fixtures.flames);
    let mut flames: Vec<(f32, &Flame)> = flames
        .map(|flame| (flame.position.distance(eye) / cell_size, flame))
        .filter(|(distance, _)| *distance < FURTHEST)
        .collect();
    flames.sort_by(|a, b| a.0.total_cmp(&b.0));
    // A lamp with no shadow would shine through a partition.
    let mut ranks = 0..;
    flames.retain(|(_, flame)| {
        let mut near = dungeon.layout.partitions_in(Region::from(flame.cell).grown(1));
        ranks.next() < Some(settings.shadows) || near.next().is_none()
    });

    // A lamp fades out as the first flame without one comes as near, so none pops.
    let edge = flames.get(settings.lamps).map_or(FURTHEST, |(distance, _)| *distance);
    let palette = Palette::new(&dungeon.layout, dungeon.kit());
    let (metres, brightness) = (cell_size * scale, settings.brightness * dungeon.models.gain);
    let lamp = |(rank, &(distance, flame)): (usize, &(f32, &Flame))| {
        let fade = ((edge - distance) / 2.0).min(1.0);
        let light = PointLight {
            color: LinearRgba::from_vec3(palette.flame(flame.cell, &dungeon.layout)).into(),
            intensity: 5500.0 * metres * metres * flame.strength * fade * brightness,
            // Rock is a cell thick, so a lamp with no shadow cannot light the room behind it.
            range: metres * 1.3,
            radius: metres * 0.03,
            shadow_maps_enabled: rank < settings.shadows,
            ..default()
        };
        // Off the wall and clear of its own holder.
        let position = flame.position.move_towards(
            dungeon.position_of(flame.cell).with_y(flame.position.y),
            0.12 * cell_size,
        );
        Some((light, Transform::from_translation(position + Vec3::Y * 0.06 * cell_size)))
    };
    flames.iter().take(settings.lamps).enumerate().map(lamp).collect()
}
