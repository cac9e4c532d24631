//! Lights a dungeon with its [baked torchlight](crate::light), which reaches the pieces as an
//! irradiance volume, or through their materials. A few real lamps near the camera add highlights
//! and shadows.

mod baked;
mod lamps;
mod materials;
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
use crate::layout::{Gate, GateKind, Level};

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

/// Whether the boss room is lit as sealed. A gate that has been locked from the start does not seal it.
fn looks_sealed(level: &Level, has_boss_gate_moved: bool) -> bool {
    let starts_shut = |gate: &Gate| gate.key.is_some() || gate.is_secret();
    let mut gates = level.gates().iter().filter(|gate| gate.kind == GateKind::Boss);
    level.is_boss_sealed() && (has_boss_gate_moved || !gates.all(starts_shut))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::recipe::{Recipe, Theme};

    #[test]
    fn a_locked_boss_gate_seals_its_room_only_once_it_has_moved() {
        for (theme, is_locked) in [("crypt", true), ("castle", false)] {
            let mut recipe = Recipe::themed(Theme::named(theme).unwrap());
            recipe.set(crate::recipe::Setting::Locks, Some(is_locked.into())).unwrap();
            let mut layout = crate::generate::generate(&recipe).unwrap();
            layout.set_all_gates_open(false);
            let looks = [false, true].map(|has_moved| looks_sealed(&layout[0], has_moved));
            assert_eq!(looks, [!is_locked, true], "{theme}");
        }
    }
}
