//! Torchlight. Every flame is baked into one block of voxels, in which walls and closed gates
//! cast shadows, and whose cost on screen does not depend on the number of flames. It reaches the
//! pieces as an irradiance volume, or through their materials. A few real lamps near the camera add
//! highlights and shadows.

mod bake;
mod baked;
mod lamps;
mod materials;
mod palette;
mod shading;

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::renderer::RenderDevice;
use bevy::render::settings::WgpuFeatures;

pub(super) use baked::{BakedLight, bake_light};
pub(super) use lamps::place_lamps;
pub(super) use materials::plugin;

use super::dungeon::SpawnedLevel;
use super::models::Models;
use super::{Dungeon, DungeonLevel};
use crate::assembly::Placed;
use crate::kit::sketch::Sketch;
use crate::kit::{Bounds, Kit, Role, Tag};
use crate::layout::{Cell, Level};

/// How the flames of the dungeon below this root light it. One on a [`DungeonLevel`] overrides it there.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DungeonLight {
    /// Multiplies all its light. At 0 there is none, and a game lights the dungeon itself.
    pub brightness: f32,
    /// How many flames near the camera also get a point light.
    pub lamps: usize,
    /// How many of those cast shadows.
    pub shadows: usize,
    /// Whether the baked light is put in the pieces' materials, in place of an irradiance volume.
    ///
    /// Bevy has no such volumes in a browser, so there this is the default. It is also used,
    /// whatever is set, for a dungeon with more levels than the adapter has volumes. Each mesh of a piece then
    /// has a copy of its `StandardMaterial` under another type, and a game's own meshes get only lamps.
    pub in_materials: bool,
    /// Whether those copies take only the baked light, the ambient light and one directional light,
    /// with no shadows. In software that is twice as fast.
    pub lean_shading: bool,
}

impl Default for DungeonLight {
    fn default() -> Self {
        let in_materials = cfg!(target_arch = "wasm32");
        Self { brightness: 1.0, lamps: 8, shadows: 0, in_materials, lean_shading: false }
    }
}

/// Finds all that the lighting of a level depends on, from that level's entity.
#[derive(SystemParam)]
pub(super) struct LitLevels<'w, 's> {
    levels: Query<'w, 's, (&'static DungeonLevel, &'static ChildOf)>,
    dungeons: Query<'w, 's, &'static Dungeon>,
    lights: Query<'w, 's, &'static DungeonLight>,
    device: Option<Res<'w, RenderDevice>>,
}

struct LitLevel<'a> {
    level: &'a Arc<Level>,
    spawned: &'a SpawnedLevel,
    models: &'a Models,
    light: DungeonLight,
}

impl LitLevels<'_, '_> {
    fn get(&self, entity: Entity) -> Option<LitLevel<'_>> {
        let (&index, root) = self.levels.get(entity).ok()?;
        let Dungeon { layout, levels, models, .. } = self.dungeons.get(root.parent()).ok()?;
        let mut light = *self.lights.get(entity).or(self.lights.get(root.parent())).ok()?;
        light.in_materials |=
            self.device.as_deref().is_some_and(|device| layout.count() > max_volumes(device));
        Some(LitLevel {
            level: layout.levels.get(*index)?,
            spawned: levels.get(*index)?,
            models,
            light,
        })
    }
}

/// How many irradiance volumes Bevy can light one view from. Without texture arrays it would light
/// every level with the first volume.
fn max_volumes(device: &RenderDevice) -> usize {
    let texture_arrays = WgpuFeatures::TEXTURE_BINDING_ARRAY
        | WgpuFeatures::SAMPLED_TEXTURE_AND_STORAGE_BUFFER_ARRAY_NON_UNIFORM_INDEXING;
    if device.features().contains(texture_arrays) { 7 } else { 1 }
}

/// The flames of a patch, and the furniture that shades its floor.
#[derive(Default)]
pub(super) struct Fixtures {
    flames: Vec<Flame>,
    furniture: Vec<Bounds>,
}

#[derive(Clone, Copy)]
struct Flame {
    cell: Cell,
    position: Vec3,
    strength: f32,
}

impl Fixtures {
    pub fn among<'a>(pieces: impl Iterator<Item = &'a Placed>, kit: &Kit) -> Self {
        let mut fixtures = Self::default();
        for placed in pieces.filter(|placed| matches!(placed.role, Role::Torch | Role::Prop)) {
            let piece = kit.piece(placed.piece);
            if let Some(flame) = placed.light(kit) {
                // A candle is less than a torch, and even a brazier, being so near the floor, needs less.
                let size = piece.bounds.size().max_element() / kit.cell_size();
                let strength =
                    if placed.role == Role::Torch { 1.0 } else { (size * 2.5).clamp(0.2, 0.7) };
                fixtures.flames.push(Flame {
                    cell: placed.cell,
                    position: placed.transform().transform_point3(flame),
                    strength,
                });
            }
            let casts = |tag| !matches!(tag, Tag::Hanging | Tag::Rug | Tag::Clutter);
            if placed.facing.is_none() && piece.tag.is_some_and(casts) {
                fixtures.furniture.push(piece.bounds.transformed(placed.transform()));
            }
        }
        fixtures
    }

    /// Only the flames, for a patch in which no furniture is drawn.
    pub fn without_furniture(self) -> Self {
        Self { flames: self.flames, furniture: Vec::new() }
    }
}

/// How much brighter than usual a kit is lit. Dark textures would otherwise be unreadable.
pub(super) fn gain_for(kit: &Kit) -> f32 {
    /// The share of light that the darkest floor reflects and is still easy to read.
    const READABLE: f32 = 0.2;
    const MAX_GAIN: f32 = 2.0;
    const SAMPLES: u32 = 16;
    let Some(floor) = kit.in_role(Role::Floor).next() else { return 1.0 };
    let mut sketch = Sketch::framing(UVec2::splat(SAMPLES), floor.bounds, Vec3::Y);
    floor.posed(0.0).for_each(|(mesh, pose)| sketch.draw(mesh, pose));
    let seen = (0..SAMPLES * SAMPLES).filter_map(|at| sketch.at(at % SAMPLES, at / SAMPLES));
    let shares: Vec<f32> =
        seen.map(|pixel| LinearRgba::from_vec3(pixel.color).luminance()).collect();
    let wanted = READABLE * shares.len() as f32 / shares.iter().sum::<f32>();
    if wanted > 1.0 { wanted.min(MAX_GAIN) } else { 1.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_dark_floor_gets_more_light() {
        let gain_with = |share: f32| {
            let mut kit = Kit::built_in("stone").unwrap();
            for mesh in &mut Arc::make_mut(&mut kit.pieces)[0].meshes {
                mesh.colors.clear();
                mesh.material = default();
                Arc::make_mut(&mut mesh.material).base_color = Vec3::splat(share).extend(1.0);
            }
            (gain_for(&kit) * 100.0).round() / 100.0
        };
        assert_eq!([0.9, 0.21, 0.125, 0.0].map(gain_with), [1.0, 1.0, 1.6, 2.0]);
    }
}
