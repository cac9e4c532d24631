//! From a glTF material to ours, with its images found but not yet decoded.

use std::sync::Arc;

use glam::{Affine2, Vec3};
use gltf::json::material::AlphaMode;
use gltf::json::texture::{Info, MagFilter, WrappingMode};
use gltf::json::validation::Checked::{self, Valid};
use gltf::json::{self, Index};

use super::{File, Problem};
use crate::kit::{Alpha, Material, Texture, Wrap};

/// Which texture coordinates a material uses, and how it moves them.
#[derive(Clone, Copy, Default)]
pub(super) struct Mapping {
    pub set: u32,
    pub transform: Affine2,
}

impl File<'_> {
    pub(super) fn material(
        &self,
        index: Option<Index<json::Material>>,
    ) -> Result<(Arc<Material>, Mapping), Problem> {
        // glTF's default material is bare metal, which nobody means by leaving it out.
        let Some(index) = index else {
            return Ok((self.store.material(Material::default()), Mapping::default()));
        };
        if let Some(known) = self.materials.borrow().get(&index.value()) {
            return Ok(known.clone());
        }
        let source = self.get("material", index)?;
        let pbr = &source.pbr_metallic_roughness;
        let mapping =
            pbr.base_color_texture.as_ref().or(source.emissive_texture.as_ref()).map(mapping);
        let mapping = mapping.unwrap_or_default();
        let read = (self.store.material(self.convert(source, mapping.set)?), mapping);
        self.materials.borrow_mut().insert(index.value(), read.clone());
        Ok(read)
    }

    fn convert(&self, source: &json::Material, set: u32) -> Result<Material, Problem> {
        let pbr = &source.pbr_metallic_roughness;
        let extensions = source.extensions.as_ref();
        let strength = extensions.and_then(|all| all.emissive_strength.as_ref());
        let texture = |index: Option<_>| index.map(|index| self.texture(index)).transpose();
        let info = |info: &Option<Info>| texture(info.as_ref().map(|info| info.index));
        // A mesh keeps one set of coordinates, and baked occlusion often has a set of its own.
        let occlusion = source.occlusion_texture.as_ref().filter(|map| map.tex_coord == set);
        Ok(Material {
            name: source.name.clone().unwrap_or_default(),
            base_color: pbr.base_color_factor.0.into(),
            base_color_texture: info(&pbr.base_color_texture)?,
            metallic: pbr.metallic_factor.0,
            roughness: pbr.roughness_factor.0,
            metallic_roughness_texture: info(&pbr.metallic_roughness_texture)?,
            normal_texture: texture(source.normal_texture.as_ref().map(|map| map.index))?,
            occlusion_texture: texture(occlusion.map(|map| map.index))?,
            emissive: Vec3::from(source.emissive_factor.0)
                * strength.map_or(1.0, |strength| strength.emissive_strength.0),
            emissive_texture: info(&source.emissive_texture)?,
            alpha: match source.alpha_mode {
                Valid(AlphaMode::Mask) => Alpha::Mask(source.alpha_cutoff.map_or(0.5, |at| at.0)),
                Valid(AlphaMode::Blend) => Alpha::Blend,
                _ => Alpha::Opaque,
            },
            double_sided: source.double_sided,
            unlit: extensions.is_some_and(|all| all.unlit.is_some()),
        })
    }

    fn texture(&self, index: Index<json::Texture>) -> Result<Arc<Texture>, Problem> {
        let texture = self.get("texture", index)?;
        let sampler = texture.sampler.map(|index| self.get("sampler", index)).transpose()?;
        let nearest =
            sampler.is_some_and(|sampler| sampler.mag_filter == Some(Valid(MagFilter::Nearest)));
        let wrap =
            sampler.map_or([Wrap::Repeat; 2], |sampler| [sampler.wrap_s, sampler.wrap_t].map(wrap));
        let image = self.get("image", texture.source)?;
        let stored = match (image.buffer_view, &image.uri) {
            (Some(view), _) => self.store.texture(self.view(view)?, nearest, wrap),
            (None, Some(uri)) => self.store.texture(&self.fetch(uri)?, nearest, wrap),
            (None, None) => Err("it has no data".into()),
        };
        stored.map_err(|problem| match image.uri.as_ref().filter(|uri| !uri.starts_with("data:")) {
            Some(uri) => format!("cannot use its image {uri}: {problem}"),
            None => format!("cannot use its image {}: {problem}", texture.source),
        })
    }
}

fn mapping(info: &Info) -> Mapping {
    match info.extensions.as_ref().and_then(|all| all.texture_transform.as_ref()) {
        Some(moved) => Mapping {
            set: moved.tex_coord.unwrap_or(info.tex_coord),
            transform: Affine2::from_scale_angle_translation(
                moved.scale.0.into(),
                -moved.rotation.0,
                moved.offset.0.into(),
            ),
        },
        None => Mapping { set: info.tex_coord, ..Mapping::default() },
    }
}

fn wrap(mode: Checked<WrappingMode>) -> Wrap {
    match mode {
        Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
        Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
        _ => Wrap::Repeat,
    }
}
