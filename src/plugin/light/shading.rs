//! The materials that can add baked light, and how much of their shaders is compiled.

use std::marker::PhantomData;

use bevy::mesh::{MeshVertexBufferLayoutRef, UvChannel};
use bevy::pbr::{
    ExtendedMaterial, MaterialExtension, MaterialExtensionKey, MaterialExtensionPipeline,
};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError,
};
use bevy::shader::ShaderRef;

use crate::plugin::lod::Matte;

/// A material that has a shader which can add baked light.
pub(super) trait Lightable: Material<Data: PartialEq + Eq + std::hash::Hash + Copy> {
    /// Whether a game can use this material for its own meshes, which must not be changed.
    const IS_PUBLIC: bool;

    fn shader() -> ShaderRef;

    /// How little of that shader will do for it.
    fn leanest(&self) -> Shading {
        Shading::Lean
    }
}

/// How much of a shader is compiled.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Shading {
    Full,
    /// See [`DungeonLight::lean_shading`](super::DungeonLight::lean_shading).
    Lean,
    /// The same, for a material with only a colour texture, and for one with none.
    Textured,
    Untextured,
}

impl Shading {
    fn definitions(self) -> &'static [&'static str] {
        match self {
            Self::Full => &["BAKED_LIGHT"],
            Self::Lean => &["BAKED_LIGHT", "LEAN"],
            Self::Textured => &["BAKED_LIGHT", "LEAN", "PLAIN_SURFACE", "COLOR_TEXTURE"],
            Self::Untextured => &["BAKED_LIGHT", "LEAN", "PLAIN_SURFACE"],
        }
    }
}

impl<M: Lightable> From<&Baked<M>> for Shading {
    fn from(baked: &Baked<M>) -> Self {
        baked.shading
    }
}

impl Lightable for StandardMaterial {
    const IS_PUBLIC: bool = true;

    fn shader() -> ShaderRef {
        "embedded://undercroft/plugin/light/standard.wgsl".into()
    }

    fn leanest(&self) -> Shading {
        let maps = [
            &self.emissive_texture,
            &self.metallic_roughness_texture,
            &self.normal_map_texture,
            &self.occlusion_texture,
            &self.depth_map,
        ];
        let is_plain = maps.iter().all(|map| map.is_none())
            && (&self.base_color_channel, self.uv_transform) == (&UvChannel::Uv0, default());
        match (is_plain, &self.base_color_texture) {
            (false, _) => Shading::Lean,
            (true, Some(_)) => Shading::Textured,
            (true, None) => Shading::Untextured,
        }
    }
}

impl Lightable for Matte {
    const IS_PUBLIC: bool = false;

    fn shader() -> ShaderRef {
        Self::fragment_shader()
    }
}

pub(super) type Lit<M> = ExtendedMaterial<M, Baked<M>>;

/// What `baked.wgsl` reads.
#[derive(Asset, AsBindGroup, Clone, TypePath)]
#[bind_group_data(Shading)]
pub(super) struct Baked<M: Lightable> {
    #[uniform(100)]
    pub voxels_from_world: Mat4,
    #[uniform(100)]
    pub intensity: f32,
    #[texture(101, dimension = "3d")]
    #[sampler(102)]
    pub voxels: Option<Handle<Image>>,
    pub shading: Shading,
    pub base: PhantomData<M>,
}

impl<M: Lightable> MaterialExtension for Baked<M> {
    fn fragment_shader() -> ShaderRef {
        M::shader()
    }

    fn specialize(
        _: &MaterialExtensionPipeline,
        pipeline: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: MaterialExtensionKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        if let Some(fragment) = &mut pipeline.fragment {
            fragment
                .shader_defs
                .extend(key.bind_group_data.definitions().iter().map(|&name| name.into()));
        }
        Ok(())
    }
}
