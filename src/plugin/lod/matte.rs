//! The material of low-detail patches. Far away, highlights and small lamps do not show, and leaving them out
//! makes each pixel several times cheaper than under `StandardMaterial`.

use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::{ShaderRef, load_shader_library};

/// A picture under ambient, directional and baked light.
#[derive(Asset, AsBindGroup, Clone, TypePath)]
pub(in crate::plugin) struct Matte {
    #[texture(0)]
    #[sampler(1)]
    pub picture: Handle<Image>,
    pub alpha_mode: AlphaMode,
}

impl Material for Matte {
    fn fragment_shader() -> ShaderRef {
        "embedded://undercroft/plugin/lod/matte.wgsl".into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        self.alpha_mode
    }
}

pub(in crate::plugin) fn plugin(app: &mut App) {
    if app.get_sub_app(RenderApp).is_some() {
        load_shader_library!(app, "matte.wgsl");
        app.add_plugins(MaterialPlugin::<Matte>::default());
    } else {
        app.init_asset::<Matte>();
    }
}
