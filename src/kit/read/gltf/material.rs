//! Converts a glTF material to a [`Material`], with its images found but not yet decoded.

use std::sync::Arc;

use glam::{Affine2, Vec3};
use gltf::json::extensions::texture::TextureTransform;
use gltf::json::material::{AlphaMode, NormalTexture, OcclusionTexture};
use gltf::json::texture::{Info, MagFilter, MinFilter, Sampler, WrappingMode};
use gltf::json::validation::Checked::{self, Valid};
use gltf::json::{self, Index};
use serde::Deserialize;

use super::{File, Problem, name_of};
use crate::kit::limits::MAX_IMAGE_BYTES;
use crate::kit::read::store::{Filter, lost_image};
use crate::kit::{Alpha, Material, Texture, TextureSlot, Wrap, read};

const TRANSFORM: &str = "KHR_texture_transform";

/// glTF tells UV sets apart by number.
pub(super) type Mapping = read::mapping::Mapping<u32>;
pub(super) type MappedMaterial = read::mapping::MappedMaterial<u32>;

impl File<'_> {
    pub(super) fn material(
        &self,
        index: Option<Index<json::Material>>,
    ) -> Result<MappedMaterial, Problem> {
        // glTF's default material is bare metal, which is never intended, so use matt white.
        let Some(index) = index else { return Ok(self.mapped(Material::default(), Vec::new())) };
        if let Some(known) = self.materials.borrow().get(&index.value()) {
            return Ok(known.clone());
        }
        let source = self.document.get("material", index)?;
        let (mut material, mut mappings) = (factors(source), Vec::new());
        for slot in TextureSlot::ALL {
            let Some((index, mapping)) = texture_use(source, slot) else { continue };
            match self.texture(index) {
                Ok(texture) => material.set_texture(slot, texture, mapping.index_in(&mut mappings)),
                Err(note) => {
                    material.lose_texture(slot);
                    self.notes.borrow_mut().push(note);
                }
            }
        }
        let mapped = self.mapped(material, mappings);
        self.materials.borrow_mut().insert(index.value(), mapped.clone());
        Ok(mapped)
    }

    fn mapped(&self, material: Material, mappings: Vec<Mapping>) -> MappedMaterial {
        MappedMaterial::new(self.store, material, mappings, Mapping::default())
    }

    /// A texture, or a warning that says why it is skipped.
    fn texture(&self, index: Index<json::Texture>) -> Result<Arc<Texture>, String> {
        let root = &self.document.root;
        let texture = root.get(index);
        let Some(image) = texture.and_then(|texture| root.get(texture.source)) else {
            return Err(format!(
                "texture {index} has no PNG, JPEG or WebP image, so it is left out"
            ));
        };
        let sampler = texture.and_then(|texture| root.get(texture.sampler?));
        let wrap = sampler.map_or([Wrap::Repeat; 2], |own| [own.wrap_s, own.wrap_t].map(wrap));
        let name = image.uri.as_deref().and_then(name_of).or_else(|| image.name.clone());
        let name = name.unwrap_or_else(|| format!("of texture {index}"));
        let filter = if sampler.is_some_and(is_nearest) { Filter::Nearest } else { Filter::Linear };
        let store = |bytes: &[u8]| self.store.texture(&name, bytes, filter, wrap);
        let stored = match (image.buffer_view, &image.uri) {
            (Some(view), _) => self.view(view).and_then(store),
            (None, Some(uri)) => self.fetch(uri, MAX_IMAGE_BYTES).and_then(|bytes| store(&bytes)),
            (None, None) => Err("it has no data".into()),
        };
        stored.map_err(|problem| lost_image(&name, &problem))
    }
}

/// A material without its textures.
fn factors(source: &json::Material) -> Material {
    let pbr = &source.pbr_metallic_roughness;
    let extensions = source.extensions.as_ref();
    let strength = extensions.and_then(|all| all.emissive_strength.as_ref());
    Material {
        name: source.name.clone().unwrap_or_default(),
        base_color: pbr.base_color_factor.0.into(),
        metallic: pbr.metallic_factor.0,
        roughness: pbr.roughness_factor.0,
        normal_scale: source.normal_texture.as_ref().map_or(1.0, |map| map.scale),
        occlusion_strength: source.occlusion_texture.as_ref().map_or(1.0, |map| map.strength.0),
        emissive: Vec3::from(source.emissive_factor.0)
            * strength.map_or(1.0, |strength| strength.emissive_strength.0),
        alpha: match source.alpha_mode {
            Valid(AlphaMode::Mask) => Alpha::Mask(source.alpha_cutoff.map_or(0.5, |at| at.0)),
            Valid(AlphaMode::Blend) => Alpha::Blend,
            _ => Alpha::Opaque,
        },
        double_sided: source.double_sided,
        unlit: extensions.is_some_and(|all| all.unlit.is_some()),
        ..Material::default()
    }
}

fn texture_use(
    source: &json::Material,
    slot: TextureSlot,
) -> Option<(Index<json::Texture>, Mapping)> {
    let plain = |info: &Info| {
        let transform = info.extensions.as_ref().and_then(|all| all.texture_transform.clone());
        (info.index, mapping(info.tex_coord, transform))
    };
    // The `gltf` crate reads no transform for normals or occlusion.
    let transform_in = |extensions: &serde_json::Map<_, _>| {
        TextureTransform::deserialize(extensions.get(TRANSFORM)?).ok()
    };
    let pbr = &source.pbr_metallic_roughness;
    match slot {
        TextureSlot::BaseColor => pbr.base_color_texture.as_ref().map(plain),
        TextureSlot::MetallicRoughness => pbr.metallic_roughness_texture.as_ref().map(plain),
        TextureSlot::Emissive => source.emissive_texture.as_ref().map(plain),
        TextureSlot::Normal => {
            let NormalTexture { index, tex_coord, extensions, .. } =
                source.normal_texture.as_ref()?;
            let transform = extensions.as_ref().and_then(|all| transform_in(&all.others));
            Some((*index, mapping(*tex_coord, transform)))
        }
        TextureSlot::Occlusion => {
            let OcclusionTexture { index, tex_coord, extensions, .. } =
                source.occlusion_texture.as_ref()?;
            let transform = extensions.as_ref().and_then(|all| transform_in(&all.others));
            Some((*index, mapping(*tex_coord, transform)))
        }
    }
}

fn mapping(set: u32, transform: Option<TextureTransform>) -> Mapping {
    let TextureTransform { offset, rotation, scale, tex_coord, .. } = transform.unwrap_or_default();
    let transform =
        Affine2::from_scale_angle_translation(scale.0.into(), -rotation.0, offset.0.into());
    Mapping { set: tex_coord.unwrap_or(set), transform }
}

fn is_nearest(sampler: &Sampler) -> bool {
    use MinFilter::{Nearest, NearestMipmapNearest};
    match sampler.mag_filter {
        Some(filter) => filter == Valid(MagFilter::Nearest),
        None => matches!(sampler.min_filter, Some(Valid(Nearest | NearestMipmapNearest))),
    }
}

fn wrap(mode: Checked<WrappingMode>) -> Wrap {
    match mode {
        Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
        Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
        _ => Wrap::Repeat,
    }
}
