//! Keeps a dungeon's baked light in step with its layout, its gates and the camera.

use bevy::light::{IrradianceVolume, LightProbe};
use bevy::prelude::*;

use super::DungeonLight;
use super::bake::{Bake, FULL_SCALE, MOST_VOXELS};
use crate::layout::{Cell, Region};
use crate::plugin::Dungeon;
use crate::plugin::chore::{self, Chore};
use crate::plugin::detail::{Eye, MainCamera};

/// At Bevy's default exposure, this much light shows a surface in its own colour.
const WHITE: f32 = 1000.0;

/// The baked light of one root.
#[derive(Component, Default)]
pub(in crate::plugin) struct Glow {
    volume: Option<Entity>,
    pub(super) voxels: Option<Voxels>,
    task: Option<Chore<(Image, Transform)>>,
    /// What the latest bake was for: the dungeon's revision, the cells lit, and the settings.
    baked: Option<(u64, Region, DungeonLight)>,
}

/// What the latest bake made.
#[derive(Clone, PartialEq)]
pub(super) struct Voxels {
    /// Each bake replaces this image. Bevy lights nothing from a new handle in its first frame.
    pub image: Handle<Image>,
    /// How many times that has been done.
    pub edition: u64,
    /// The box that they fill, in the dungeon.
    pub pose: Transform,
    pub intensity: f32,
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
    let deadline = chore::deadline();
    for (root, mut glow, dungeon, &light, transform) in &mut roots {
        if let Some((baked, pose)) = glow.task.as_mut().and_then(|task| task.result(deadline)) {
            let (image, edition) = match glow.voxels.take() {
                Some(old) => (old.image, old.edition + 1),
                None => (images.reserve_handle(), 0),
            };
            // It fails only for a handle that has been dropped.
            _ = images.insert(&image, baked);
            let intensity = WHITE * FULL_SCALE * light.brightness * dungeon.models.gain;
            if !light.in_materials {
                let volume = *glow.volume.get_or_insert_with(|| {
                    commands.spawn((Name::new("Torchlight"), LightProbe::new(), ChildOf(root))).id()
                });
                let lit = IrradianceVolume { voxels: image.clone(), intensity, ..default() };
                commands.entity(volume).try_insert((lit, pose));
            }
            (glow.task, glow.voxels) = (None, Some(Voxels { image, edition, pose, intensity }));
        }
        if let Some(volume) = glow.volume.take_if(|_| light.in_materials || light.brightness <= 0.0)
        {
            commands.entity(volume).try_despawn();
        }
        if light.brightness <= 0.0 {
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
            glow.task = Some(Chore::start(async move {
                Bake::new(&layout, &kit, window).run(&fixtures, rotation).await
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
