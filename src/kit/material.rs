//! Materials and textures, as read once from a kit's files.

use std::sync::Arc;

use glam::{Vec3, Vec4};

use crate::color::from_srgb;
use crate::layout::KeyId;

/// A glTF metallic-roughness material. Colours are linear.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// Its name in the file.
    pub name: String,
    /// Multiplies the base colour texture and the vertex colours.
    pub base_color: Vec4,
    /// The base colour, in sRGB.
    pub base_color_texture: Option<Arc<Texture>>,
    /// From 0 for stone to 1 for metal.
    pub metallic: f32,
    /// From 0 for a mirror to 1 for chalk.
    pub roughness: f32,
    /// Roughness in green, and metalness in blue.
    pub metallic_roughness_texture: Option<Arc<Texture>>,
    /// A tangent-space normal map.
    pub normal_texture: Option<Arc<Texture>>,
    /// Multiplies the X and Y of the normal map's normals.
    pub normal_scale: f32,
    /// Ambient occlusion, in red.
    pub occlusion_texture: Option<Arc<Texture>>,
    /// How much of the occlusion is applied, from 0 to 1.
    pub occlusion_strength: f32,
    /// The light that it emits, multiplied by its emissive strength.
    pub emissive: Vec3,
    /// Multiplies `emissive`; in sRGB.
    pub emissive_texture: Option<Arc<Texture>>,
    /// What its alpha means.
    pub alpha: Alpha,
    /// Whether back faces are drawn.
    pub double_sided: bool,
    /// Whether it ignores lights. This is false unless the manifest has `unlit = true`.
    pub unlit: bool,
    /// The UV set of each of [`TextureSlot::ALL`].
    pub(super) uv_sets: [usize; TextureSlot::ALL.len()],
}

/// What a material uses a texture for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TextureSlot {
    /// [`Material::base_color_texture`].
    BaseColor,
    /// [`Material::normal_texture`].
    Normal,
    /// [`Material::emissive_texture`].
    Emissive,
    /// [`Material::metallic_roughness_texture`].
    MetallicRoughness,
    /// [`Material::occlusion_texture`].
    Occlusion,
}

impl TextureSlot {
    /// UV sets are numbered in this order. Many engines read only two, and make tangents from the
    /// first, so the most visible textures come first.
    pub(crate) const ALL: [Self; 5] =
        [Self::BaseColor, Self::Normal, Self::Emissive, Self::MetallicRoughness, Self::Occlusion];

    fn place(self) -> usize {
        Self::ALL.iter().take_while(|&&slot| slot != self).count()
    }
}

impl Material {
    /// The most that a renderer should make of [`metallic`](Self::metallic). A pure metal shows only
    /// reflections, and a dungeon has no sky to reflect.
    pub const MAX_METALLIC: f32 = 0.4;

    /// The material of a key and of the marks of its lock. It glows a little, to show in the dark.
    pub fn of_key(key: KeyId) -> Self {
        let color = from_srgb(key.color());
        Self {
            base_color: color.extend(1.0),
            emissive: color * 0.6,
            metallic: 0.0,
            roughness: 0.5,
            ..Self::default()
        }
    }

    /// The texture in one slot.
    pub fn texture(&self, slot: TextureSlot) -> Option<&Arc<Texture>> {
        match slot {
            TextureSlot::BaseColor => self.base_color_texture.as_ref(),
            TextureSlot::Normal => self.normal_texture.as_ref(),
            TextureSlot::Emissive => self.emissive_texture.as_ref(),
            TextureSlot::MetallicRoughness => self.metallic_roughness_texture.as_ref(),
            TextureSlot::Occlusion => self.occlusion_texture.as_ref(),
        }
    }

    /// Which [`Mesh::uv_set`](super::Mesh::uv_set) a texture uses. The base colour uses set 0.
    pub fn uv_set(&self, slot: TextureSlot) -> usize {
        self.uv_sets[slot.place()]
    }

    pub(super) fn texture_mut(&mut self, slot: TextureSlot) -> &mut Option<Arc<Texture>> {
        match slot {
            TextureSlot::BaseColor => &mut self.base_color_texture,
            TextureSlot::Normal => &mut self.normal_texture,
            TextureSlot::Emissive => &mut self.emissive_texture,
            TextureSlot::MetallicRoughness => &mut self.metallic_roughness_texture,
            TextureSlot::Occlusion => &mut self.occlusion_texture,
        }
    }

    pub(super) fn set_texture(&mut self, slot: TextureSlot, texture: Arc<Texture>, uv_set: usize) {
        *self.texture_mut(slot) = Some(texture);
        self.uv_sets[slot.place()] = uv_set;
    }

    /// Removes a texture. If it masked the glowing or metal areas, the material then has none.
    pub(super) fn lose_texture(&mut self, slot: TextureSlot) {
        *self.texture_mut(slot) = None;
        match slot {
            TextureSlot::Emissive => self.emissive = Vec3::ZERO,
            TextureSlot::MetallicRoughness => self.metallic = 0.0,
            TextureSlot::BaseColor | TextureSlot::Normal | TextureSlot::Occlusion => {}
        }
    }

    /// A lit version of an unlit material, in the same colours. Its other factors are meaningless,
    /// and glTF's defaults would make it metal.
    pub(super) fn lit(&self) -> Self {
        if !self.unlit {
            return self.clone();
        }
        Self {
            name: self.name.clone(),
            base_color: self.base_color,
            base_color_texture: self.base_color_texture.clone(),
            alpha: self.alpha,
            double_sided: self.double_sided,
            ..Self::default()
        }
    }
}

impl Default for Material {
    /// Matt white.
    fn default() -> Self {
        Self {
            name: String::new(),
            base_color: Vec4::ONE,
            base_color_texture: None,
            metallic: 0.0,
            roughness: 0.9,
            metallic_roughness_texture: None,
            normal_texture: None,
            normal_scale: 1.0,
            occlusion_texture: None,
            occlusion_strength: 1.0,
            emissive: Vec3::ZERO,
            emissive_texture: None,
            alpha: Alpha::Opaque,
            double_sided: false,
            unlit: false,
            uv_sets: Default::default(),
        }
    }
}

/// What a material's alpha means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alpha {
    /// Alpha is ignored.
    Opaque,
    /// A pixel whose alpha is below this cutoff is not drawn.
    Mask(f32),
    /// Alpha is opacity.
    Blend,
}

/// An image and how to sample it. Equal textures in one kit share one `Arc`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Texture {
    /// The PNG or JPEG file, as the kit has it. A WebP is converted to PNG.
    pub encoded: Vec<u8>,
    /// Its width in pixels.
    pub width: u32,
    /// Its height in pixels.
    pub height: u32,
    /// Its pixels, row by row, four bytes each.
    pub rgba: Vec<u8>,
    /// Whether it uses nearest-neighbour filtering.
    pub nearest: bool,
    /// The wrap mode along U and along V.
    pub wrap: [Wrap; 2],
}

/// What lies past the edge of a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrap {
    /// The texture repeats.
    Repeat,
    /// The texture repeats, mirrored each time.
    Mirror,
    /// The edge pixel continues.
    Clamp,
}
