//! Keeps a dungeon's baked light in step with its layout, its gates and the camera.

use bevy::light::{IrradianceVolume, LightProbe};
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};

use super::DungeonLight;
use super::bake::{Bake, FULL_SCALE, MOST_VOXELS};
use crate::layout::{Cell, Region};
use crate::plugin::Dungeon;
use crate::plugin::detail::{Eye, MainCamera};

/// At Bevy's default exposure, this much light shows a surface in its own colour.
const WHITE: f32 = 1000.0;

/// The baked light of one root.
#[derive(Component, Default)]
pub(in crate::plugin) struct Glow {
    volume: Option<Entity>,
    /// Each bake replaces this image. Bevy lights nothing from a new handle in its first frame.
    voxels: Option<Handle<Image>>,
    task: Option<Task<(Image, Transform)>>,
    /// What the latest bake was for: the dungeon's revision, the cells lit, and the settings.
    baked: Option<(u64, Region, DungeonLight)>,
}

impl Glow {
    pub fn is_baking(&self) -> bool {
        self.task.is_some()
    }
}

pub(in crate::plugin) fn bake_glow(
    mut commands: Commands,
    mut roots: Query<(Entity, &mut Glow, &Dungeon, &DungeonLight, &GlobalTransform)>,
    camera: MainCamera,
    mut images: ResMut<Assets<Image>>,
) {
    for (root, mut glow, dungeon, &light, transform) in &mut roots {
        if let Some((image, pose)) = glow.task.as_mut().and_then(check_ready) {
            glow.task = None;
            let volume = *glow.volume.get_or_insert_with(|| {
                commands.spawn((Name::new("Torchlight"), LightProbe::new(), ChildOf(root))).id()
            });
            let voxels = glow.voxels.get_or_insert_with(|| images.reserve_handle()).clone();
            // It fails only for a handle that has been dropped.
            _ = images.insert(&voxels, image);
            let intensity = WHITE * FULL_SCALE * light.brightness * dungeon.models.gain;
            commands
                .entity(volume)
                .try_insert((IrradianceVolume { voxels, intensity, ..default() }, pose));
        }
        if light.brightness <= 0.0 {
            glow.volume.into_iter().for_each(|volume| commands.entity(volume).try_despawn());
            *glow = Glow::default();
            continue;
        }
        let window = window(dungeon, camera.eye(transform));
        let wanted = Some((dungeon.revision, window, light));
        if glow.task.is_none() && glow.baked != wanted {
            glow.baked = wanted;
            let near = dungeon
                .shown
                .iter()
                .filter(|(patch, _)| patch.region().intersection(window).is_some());
            let fixtures: Vec<_> = near.map(|(_, shown)| shown.summary.fixtures.clone()).collect();
            let (layout, kit, rotation) =
                (dungeon.layout.clone(), dungeon.kit().clone(), transform.rotation());
            glow.task =
                Some(AsyncComputeTaskPool::get().spawn(async move {
                    Bake::new(&layout, &kit, window).run(&fixtures, rotation)
                }));
        }
    }
}

/// The cells to light: the whole map if that fits the budget, or else a square around what the
/// camera looks at. The square moves in steps, so that orbiting does not bake at every frame.
fn window(dungeon: &Dungeon, eye: Option<Eye>) -> Region {
    const SMALLEST: i32 = MOST_VOXELS / 4;
    let map = dungeon.layout.region().grown(1);
    let Some((subject, half_view)) = eye.map(|eye| eye.subject()) else { return map };
    let cells_seen = 5.0 * half_view / dungeon.kit().cell_size();
    let side = (0..8)
        .map(|doublings| SMALLEST << doublings)
        .find(|&side| side as f32 >= cells_seen)
        .unwrap_or(i32::MAX);
    if side >= map.width().max(map.height()) {
        return map;
    }
    let middle = dungeon.cell_at(subject);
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
