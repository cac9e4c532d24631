//! The three graphics quality presets.

use bevy::anti_alias::fxaa::Fxaa;
use bevy::anti_alias::smaa::Smaa;
use bevy::camera::Hdr;
use bevy::core_pipeline::prepass::{DepthPrepass, NormalPrepass};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::light::cluster::{ClusterConfig, GlobalClusterSettings};
use bevy::light::{DirectionalLightShadowMap, ShadowFilteringMethod};
use bevy::pbr::ScreenSpaceAmbientOcclusion;
use bevy::post_process::bloom::Bloom;
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use undercroft::plugin::{DungeonLight, DungeonView};

use super::StageCamera;
use crate::viewer::platform::IS_WEBGL;

/// How much the picture may cost.
#[derive(
    Resource, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum, strum::Display,
)]
#[strum(serialize_all = "lowercase")]
pub enum Quality {
    /// Baked light only; for software rendering
    Low,
    /// Adds shadows, bloom and lamps; for integrated graphics
    Medium,
    /// Adds ambient occlusion and torch shadows; for a graphics card
    High,
}

impl Quality {
    /// The level that suits an adapter.
    pub fn for_adapter(adapter: &RenderAdapterInfo) -> Self {
        match adapter.device_type {
            wgpu::DeviceType::DiscreteGpu => Self::High,
            wgpu::DeviceType::Cpu => Self::Low,
            _ => Self::Medium,
        }
    }
}

/// So few lights need only one cluster, and clustering on the GPU would lag a frame behind.
pub fn cluster_on_cpu(mut settings: ResMut<GlobalClusterSettings>) {
    settings.gpu_clustering = None;
}

pub fn apply(
    mut commands: Commands,
    quality: Res<Quality>,
    camera: Single<(Entity, Ref<StageCamera>)>,
    mut moon: Single<&mut DirectionalLight>,
    mut dungeons: Query<(&mut DungeonView, &mut DungeonLight)>,
) {
    for (mut view, mut light) in &mut dungeons {
        if quality.is_changed() || light.is_added() {
            (view.stand_ins_below, light.lamps, light.shadows) = match *quality {
                Quality::Low => (20.0, 0, 0),
                Quality::Medium => (12.0, 8, 0),
                Quality::High => (8.0, 16, if IS_WEBGL { 1 } else { 4 }),
            };
            (light.in_materials, light.lean_shading) = (true, *quality == Quality::Low);
            view.hide_unseen = true;
        }
    }
    if !quality.is_changed() && !camera.1.is_added() {
        return;
    }
    moon.shadow_maps_enabled = *quality > Quality::Low;
    let size = if *quality == Quality::High { 4096 } else { 2048 };
    commands.insert_resource(DirectionalLightShadowMap { size });
    let mut camera = commands.entity(camera.0);
    camera
        .remove::<(Fxaa, Smaa, Bloom, ScreenSpaceAmbientOcclusion, DepthPrepass, NormalPrepass)>();
    camera.insert((Hdr, Msaa::Off, ClusterConfig::Single, Tonemapping::KhronosPbrNeutral));
    camera.insert(ShadowFilteringMethod::Gaussian);
    let bloom = Bloom { intensity: 0.1, ..Bloom::NATURAL };
    match *quality {
        // A software adapter pays for the shadow filter even where there are no shadows.
        Quality::Low => camera.insert((Fxaa::default(), ShadowFilteringMethod::Hardware2x2)),
        Quality::High if !IS_WEBGL => {
            camera.insert((Smaa::default(), bloom, ScreenSpaceAmbientOcclusion::default()))
        }
        _ => camera.insert((Smaa::default(), bloom)),
    };
}
