//! Keeps each level's baked light in step with its layout, its gates and the camera.

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::light::{IrradianceVolume, LightProbe};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

use super::{DungeonLight, LitLevel, LitLevels, looks_sealed};
use crate::layout::{Cell, Level, Region};
use crate::light::{self, Bake, FULL_SCALE, LAYERS, MAX_PER_CELL, Palette};
use crate::plugin::detail::{Eye, MainCamera};
use crate::plugin::task::{self, BackgroundTask};

/// The most voxels along either side.
const MAX_VOXELS: i32 = 320;
/// At Bevy's default exposure, this much light shows a surface in its own colour.
const WHITE: f32 = 1000.0;

/// The baked light of one level.
#[derive(Component, Default)]
pub(in crate::plugin) struct BakedLight {
    volume: Option<Entity>,
    pub(super) voxels: Option<Voxels>,
    task: Option<BackgroundTask<(Image, Transform)>>,
    /// What the latest bake was for: the level's revision, the cells lit, and the settings.
    baked_for: Option<(u64, Region, DungeonLight)>,
}

/// What the latest bake made.
#[derive(Clone, PartialEq)]
pub(super) struct Voxels {
    /// Each bake replaces this image. Bevy lights nothing from a new handle in its first frame.
    pub image: Handle<Image>,
    /// How many times that has been done.
    pub revision: u64,
    /// The box that they fill, on the level.
    pub pose: Transform,
    pub intensity: f32,
}

impl BakedLight {
    pub fn is_baking(&self) -> bool {
        self.task.is_some()
    }
}

pub(in crate::plugin) fn bake_light(
    mut commands: Commands,
    mut levels: Query<(Entity, &mut BakedLight, &GlobalTransform)>,
    lit: LitLevels,
    camera: MainCamera,
    mut images: ResMut<Assets<Image>>,
) {
    let deadline = task::deadline();
    for (entity, mut baked, transform) in &mut levels {
        let Some(LitLevel { level, spawned, models, light }) = lit.get(entity) else { continue };
        if let Some((texture, pose)) = baked.task.as_mut().and_then(|task| task.result(deadline)) {
            let (image, revision) = match baked.voxels.take() {
                Some(old) => (old.image, old.revision + 1),
                None => (images.reserve_handle(), 0),
            };
            // It fails only for a handle that has been dropped.
            _ = images.insert(&image, texture);
            let intensity = WHITE * FULL_SCALE * light.brightness * models.gain;
            if !light.in_materials {
                let volume = *baked.volume.get_or_insert_with(|| {
                    commands
                        .spawn((Name::new("Torchlight"), LightProbe::new(), ChildOf(entity)))
                        .id()
                });
                let probe = IrradianceVolume { voxels: image.clone(), intensity, ..default() };
                commands.entity(volume).try_insert((probe, pose));
            }
            (baked.task, baked.voxels) = (None, Some(Voxels { image, revision, pose, intensity }));
        }
        if let Some(volume) =
            baked.volume.take_if(|_| light.in_materials || light.brightness <= 0.0)
        {
            commands.entity(volume).try_despawn();
        }
        if light.brightness <= 0.0 {
            *baked = BakedLight::default();
            continue;
        }
        let window = window(level, models.kit.cell_size(), camera.eye(transform));
        let wanted = Some((spawned.revision, window, light));
        if baked.task.is_none() && baked.baked_for != wanted {
            baked.baked_for = wanted;
            let near = spawned
                .patches
                .iter()
                .filter(|(patch, _)| patch.region().intersection(window).is_some());
            let fixtures: Vec<_> = near.map(|(_, patch)| patch.summary.fixtures.clone()).collect();
            let (level, kit, rotation) = (level.clone(), models.kit.clone(), transform.rotation());
            let is_sealed = looks_sealed(&level, spawned.has_boss_gate_moved);
            baked.task = Some(BackgroundTask::start(async move {
                let per_cell = (MAX_VOXELS / window.width().max(window.height())).min(MAX_PER_CELL);
                let palette = Palette::new(&level, &kit, is_sealed);
                let bake = Bake::new(palette, window, per_cell).turned(rotation);
                let mut voxels = bake.begin();
                for fixtures in &fixtures {
                    bake.add(fixtures, &mut voxels);
                    task::pause().await;
                }
                bake.finish(&mut voxels);
                task::pause().await;
                let pose = Transform::from_translation(voxels.bounds.center());
                (encode(&voxels), pose.with_scale(voxels.bounds.size()))
            }));
        }
    }
}

/// The cells to light: the whole map if that fits the budget, or else a square around what the
/// camera looks at. The square moves in steps, so that orbiting does not bake at every frame.
fn window(level: &Level, cell_size: f32, eye: Option<Eye>) -> Region {
    const SMALLEST: i32 = MAX_VOXELS / 4;
    let map = level.region().grown(1);
    let Some((subject, half_view)) = eye.map(|eye| eye.subject()) else { return map };
    let cells_seen = 5.0 * half_view / cell_size;
    let side = (0..8)
        .map(|doublings| SMALLEST << doublings)
        .find(|&side| side as f32 >= cells_seen)
        .unwrap_or(i32::MAX);
    if side >= map.width().max(map.height()) {
        return map;
    }
    let middle = Cell::from_world(subject, cell_size);
    let start = |middle: i32, min: i32, max: i32| {
        let step = side / 8;
        ((middle.clamp(min, max) + step / 2).div_euclid(step) * step - side / 2)
            .min(max - side + 1)
            .max(min)
    };
    let corner =
        Cell::new(start(middle.x, map.min.x, map.max.x), start(middle.y, map.min.y, map.max.y));
    Region::between(corner, corner.offset(side - 1, side - 1)).intersection(map).unwrap_or(map)
}

/// Lays the voxels out as Bevy reads them: an axis in each third of the depth, and its two
/// directions in the two halves of the height.
fn encode(voxels: &light::Voxels) -> Image {
    let ((width, height), mut texels) = (voxels.size(), Vec::new());
    for (axis, y) in (0..3).flat_map(|axis| (0..height).map(move |y| (axis, y))) {
        for (sign, layer) in (0..2).flat_map(|sign| (0..LAYERS).map(move |layer| (sign, layer))) {
            for x in 0..width {
                let packed = (voxels.light(x, y, layer, axis * 2 + sign) * 1023.0).as_uvec3();
                texels.extend((packed.x | packed.y << 10 | packed.z << 20).to_le_bytes());
            }
        }
    }
    let size = Extent3d { width, height: 2 * LAYERS as u32, depth_or_array_layers: 3 * height };
    let mut image = Image::new(
        size,
        TextureDimension::D3,
        texels,
        TextureFormat::Rgb10a2Unorm,
        RenderAssetUsages::RENDER_WORLD,
    );
    image.sampler = ImageSampler::linear();
    image
}
