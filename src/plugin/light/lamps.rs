//! The budget of real point lights, spent on the flames nearest to the camera.

use bevy::prelude::*;

use super::{LitLevel, LitLevels, looks_sealed};
use crate::layout::{Cell, Region};
use crate::light::{Flame, Palette};
use crate::plugin::DungeonLevel;
use crate::plugin::detail::MainCamera;

/// Beyond this many cells from the camera, the baked light is all that shows.
const MAX_DISTANCE: f32 = 14.0;

/// A point light, with its rank by distance from the camera.
#[derive(Component)]
pub(in crate::plugin) struct Lamp(usize);

pub(in crate::plugin) fn place_lamps(
    mut commands: Commands,
    levels: Query<(Entity, &GlobalTransform), With<DungeonLevel>>,
    lit: LitLevels,
    mut lamps: Query<(Entity, &Lamp, &ChildOf, &mut PointLight, &mut Transform)>,
    camera: MainCamera,
) {
    for (parent, pose) in &levels {
        let Some(level) = lit.get(parent) else { continue };
        let eye = camera.eye(pose).filter(|_| level.light.brightness > 0.0);
        let mut wanted =
            eye.map_or_else(Vec::new, |eye| nearest(level, eye.position, pose.scale().x));
        for (entity, lamp, _, mut light, mut transform) in
            lamps.iter_mut().filter(|lamp| lamp.2.parent() == parent)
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
            commands.spawn((Name::new("Lamp"), Lamp(rank), lamp, ChildOf(parent)));
        }
    }
}

/// The lamps for a camera at `eye`, nearest first. `scale` is the dungeon's in the world.
fn nearest(
    LitLevel { level, spawned, models, light: settings }: LitLevel,
    eye: Vec3,
    scale: f32,
) -> Vec<Option<(PointLight, Transform)>> {
    let cell_size = models.kit.cell_size();
    let around = Region::from(Cell::from_world(eye, cell_size)).grown(MAX_DISTANCE as i32);
    let near =
        spawned.patches.iter().filter(|(patch, _)| patch.region().intersection(around).is_some());
    let flames = near.flat_map(|(_, patch)| &patch.summary.fixtures.flames);
    let mut flames: Vec<(f32, &Flame)> = flames
        .map(|flame| (flame.position.distance(eye) / cell_size, flame))
        .filter(|(distance, _)| *distance < MAX_DISTANCE)
        .collect();
    flames.sort_by(|a, b| a.0.total_cmp(&b.0));
    // A lamp with no shadow would shine through a partition.
    let mut ranks = 0..;
    flames.retain(|(_, flame)| {
        let mut near = level.partitions_in(Region::from(flame.cell).grown(1));
        ranks.next() < Some(settings.shadows) || near.next().is_none()
    });

    // A lamp fades out as the first flame without one comes as near, so none pops.
    let edge = flames.get(settings.lamps).map_or(MAX_DISTANCE, |(distance, _)| *distance);
    let palette =
        Palette::new(level, &models.kit, looks_sealed(level, spawned.has_boss_gate_moved));
    let (metres, brightness) = (cell_size * scale, settings.brightness * models.gain);
    let lamp = |(rank, &(distance, flame)): (usize, &(f32, &Flame))| {
        let fade = ((edge - distance) / 2.0).min(1.0);
        let light = PointLight {
            color: LinearRgba::from_vec3(palette.at(flame.cell).flame).into(),
            intensity: 5500.0 * metres * metres * flame.strength * fade * brightness,
            // Rock is a cell thick, so a lamp with no shadow cannot light the room behind it.
            range: metres * 1.3,
            radius: metres * 0.03,
            shadow_maps_enabled: rank < settings.shadows,
            ..default()
        };
        // Off the wall and clear of its own holder.
        let position = flame.position.move_towards(
            flame.cell.to_world(cell_size).with_y(flame.position.y),
            0.12 * cell_size,
        );
        Some((light, Transform::from_translation(position + Vec3::Y * 0.06 * cell_size)))
    };
    flames.iter().take(settings.lamps).enumerate().map(lamp).collect()
}
