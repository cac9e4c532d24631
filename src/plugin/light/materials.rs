//! Baked light by way of materials: each mesh of a piece gets a copy of its material that also reads
//! the voxels of its level. See [`in_materials`](super::DungeonLight::in_materials).

use std::marker::PhantomData;

use bevy::asset::AssetEventSystems;
use bevy::pbr::ExtendedMaterial;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::erased_render_asset::prepare_erased_assets;
use bevy::render::render_asset::prepare_assets;
use bevy::render::texture::GpuImage;
use bevy::render::{Render, RenderApp};
use bevy::shader::load_shader_library;

use super::baked::{BakedLight, Voxels};
use super::shading::{Baked, Lightable, Lit, Shading};
use super::{LitLevel, LitLevels};
use crate::plugin::DungeonPiece;
use crate::plugin::lod::Matte;

/// The material that a mesh had before.
#[derive(Component)]
struct Plain<M: Lightable>(Handle<M>);

/// The copies for one level. Their meshes keep them alive.
#[derive(Component)]
struct Copies<M: Lightable> {
    by_original: HashMap<AssetId<M>, AssetId<Lit<M>>>,
    /// The light that they show, and where the level stood then.
    light: Option<(Voxels, GlobalTransform)>,
    is_lean: bool,
}

impl<M: Lightable> Copies<M> {
    fn baked(&self, base: &M) -> Baked<M> {
        let shading = if self.is_lean { base.leanest() } else { Shading::Full };
        let Some((voxels, level)) = &self.light else {
            let voxels_from_world = Mat4::IDENTITY;
            return Baked {
                voxels_from_world,
                intensity: 0.0,
                voxels: None,
                shading,
                base: PhantomData,
            };
        };
        Baked {
            voxels_from_world: (*level * voxels.pose).affine().inverse().into(),
            intensity: voxels.intensity,
            voxels: Some(voxels.image.clone()),
            shading,
            base: PhantomData,
        }
    }
}

pub(in crate::plugin) fn plugin(app: &mut App) {
    if app.get_sub_app(RenderApp).is_some() {
        load_shader_library!(app, "baked.wgsl");
        load_shader_library!(app, "lean.wgsl");
        load_shader_library!(app, "standard.wgsl");
        app.add_plugins((plugin_for::<StandardMaterial>, plugin_for::<Matte>));
    }
}

fn plugin_for<M: Lightable>(app: &mut App) {
    let systems = (follow_setting::<M>, follow_light::<M>, assign_copies::<M>);
    app.add_plugins(MaterialPlugin::<Lit<M>>::default())
        .add_systems(PostUpdate, systems.chain().before(AssetEventSystems));
    // Otherwise a copy might be bound to the voxels that a bake has just replaced.
    let in_order = (|| {})
        .after(prepare_assets::<GpuImage>)
        .before(prepare_erased_assets::<MeshMaterial3d<Lit<M>>>);
    app.sub_app_mut(RenderApp).add_systems(Render, in_order);
}

fn follow_setting<M: Lightable>(
    mut commands: Commands,
    levels: Query<Entity, With<BakedLight>>,
    lit: LitLevels,
    with_copies: Query<(), With<Copies<M>>>,
    children: Query<&Children>,
    mut meshes: Query<AnyOf<(&mut MeshMaterial3d<M>, &Plain<M>)>>,
) {
    for level in &levels {
        let Some(LitLevel { light, .. }) = lit.get(level) else { continue };
        if light.in_materials == with_copies.contains(level) {
            continue;
        }
        if light.in_materials {
            commands.entity(level).insert(Copies::<M> {
                by_original: default(),
                light: None,
                is_lean: false,
            });
        } else {
            commands.entity(level).remove::<Copies<M>>();
        }
        for entity in children.iter_descendants(level) {
            match meshes.get_mut(entity) {
                Ok((Some(mut material), _)) if light.in_materials => material.set_changed(),
                Ok((None, Some(Plain(plain)))) => {
                    let mut mesh = commands.entity(entity);
                    mesh.remove::<(Plain<M>, MeshMaterial3d<Lit<M>>)>();
                    mesh.insert(MeshMaterial3d(plain.clone()));
                }
                _ => {}
            }
        }
    }
}

fn follow_light<M: Lightable>(
    mut levels: Query<(Entity, &BakedLight, &mut Copies<M>)>,
    lit: LitLevels,
    poses: TransformHelper,
    mut materials: ResMut<Assets<Lit<M>>>,
) {
    for (level, baked, mut copies) in &mut levels {
        let Some(LitLevel { light: settings, .. }) = lit.get(level) else { continue };
        copies.by_original.retain(|_, copy| materials.contains(*copy));
        let light = baked.voxels.clone().zip(poses.compute_global_transform(level).ok());
        if (&copies.light, copies.is_lean) == (&light, settings.lean_shading) {
            continue;
        }
        (copies.light, copies.is_lean) = (light, settings.lean_shading);
        for &copy in copies.by_original.values() {
            if let Some(mut material) = materials.get_mut(copy) {
                material.extension = copies.baked(&material.base);
            }
        }
    }
}

fn assign_copies<M: Lightable>(
    mut commands: Commands,
    meshes: Query<(Entity, &MeshMaterial3d<M>), Changed<MeshMaterial3d<M>>>,
    (parents, pieces): (Query<&ChildOf>, Query<(), With<DungeonPiece>>),
    mut levels: Query<&mut Copies<M>>,
    (originals, mut materials): (Res<Assets<M>>, ResMut<Assets<Lit<M>>>),
) {
    if levels.is_empty() {
        return;
    }
    for (mesh, MeshMaterial3d(plain)) in &meshes {
        let upward = || std::iter::once(mesh).chain(parents.iter_ancestors(mesh));
        let is_ours = !M::IS_PUBLIC || upward().any(|entity| pieces.contains(entity));
        let level = upward().find(|&entity| is_ours && levels.contains(entity));
        let (Some(mut copies), Some(base)) =
            (level.and_then(|level| levels.get_mut(level).ok()), originals.get(plain))
        else {
            continue;
        };
        let known = copies.by_original.get(&plain.id());
        let copy = known.and_then(|&copy| materials.get_strong_handle(copy)).unwrap_or_else(|| {
            materials.add(ExtendedMaterial { base: base.clone(), extension: copies.baked(base) })
        });
        copies.by_original.insert(plain.id(), copy.id());
        let replaced = (MeshMaterial3d(copy), Plain(plain.clone()));
        commands.entity(mesh).try_remove::<MeshMaterial3d<M>>().try_insert(replaced);
    }
}
