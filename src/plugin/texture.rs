//! Converts a kit's textures to Bevy images, with mip levels.

use bevy::asset::RenderAssetUsages;
use bevy::image::{ImageAddressMode, ImageFilterMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use image::RgbaImage;

use crate::kit::{Texture, Wrap};

/// How a texture's numbers are read. Bevy's materials have no strength for normals or occlusion,
/// so that is worked into the pixels; it is in hundredths, so that equal ones share an image.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Meaning {
    Color,
    Data,
    Normals(i32),
    Occlusion(i32),
}

impl Meaning {
    pub fn normals(scale: f32) -> Self {
        Self::Normals((scale * 100.0).round() as i32)
    }

    pub fn occlusion(strength: f32) -> Self {
        Self::Occlusion((strength * 100.0).round() as i32)
    }

    /// Converts a glTF pixel to the one that Bevy shows the same way.
    fn apply(self, [r, g, b, a]: [u8; 4]) -> [u8; 4] {
        match self {
            Self::Color | Self::Data | Self::Normals(100) => [r, g, b, a],
            Self::Normals(scale) => {
                let normal = Vec3::from([r, g, b].map(f32::from)) / 127.5 - 1.0;
                let scaled = (normal.xy() * scale as f32 / 100.0).extend(normal.z);
                let bytes = ((scaled.normalize_or(Vec3::Z) + 1.0) * 127.5).round();
                [bytes.x as u8, bytes.y as u8, bytes.z as u8, a]
            }
            Self::Occlusion(strength) => {
                [255.0.lerp(f32::from(r), strength as f32 / 100.0).round() as u8, g, b, a]
            }
        }
    }
}

/// A kit's texture. Colours are sRGB; normals and other data are not.
pub(super) fn from_kit(texture: &Texture, meaning: Meaning) -> Image {
    let [address_mode_u, address_mode_v] = texture.wrap.map(|wrap| match wrap {
        Wrap::Repeat => ImageAddressMode::Repeat,
        Wrap::Mirror => ImageAddressMode::MirrorRepeat,
        Wrap::Clamp => ImageAddressMode::ClampToEdge,
    });
    let mag_filter =
        if texture.nearest { ImageFilterMode::Nearest } else { ImageFilterMode::Linear };
    let sampler = ImageSamplerDescriptor {
        address_mode_u,
        address_mode_v,
        mag_filter,
        ..ImageSamplerDescriptor::linear()
    };
    let bytes = texture.rgba.as_chunks().0.iter().flat_map(|&pixel| meaning.apply(pixel));
    let pixels = RgbaImage::from_raw(texture.width, texture.height, bytes.collect());
    let mut image = with_mipmaps(pixels.unwrap_or_else(|| RgbaImage::new(1, 1)), u32::MAX, sampler);
    if meaning != Meaning::Color {
        image.texture_descriptor.format = TextureFormat::Rgba8Unorm;
    }
    image
}

/// An sRGB image with up to `max_mips` mip levels, so that it does not shimmer
/// from afar.
pub(super) fn with_mipmaps(
    pixels: RgbaImage,
    max_mips: u32,
    sampler: ImageSamplerDescriptor,
) -> Image {
    let size =
        Extent3d { width: pixels.width(), height: pixels.height(), depth_or_array_layers: 1 };
    let levels = size.max_mips(TextureDimension::D2).min(max_mips);
    let halved = |level: &RgbaImage| {
        Some(image::imageops::thumbnail(
            level,
            (level.width() / 2).max(1),
            (level.height() / 2).max(1),
        ))
    };
    let chain: Vec<_> = std::iter::successors(Some(pixels), halved)
        .take(levels as usize)
        .map(RgbaImage::into_raw)
        .collect();

    let mut image = Image::new_uninit(
        size,
        TextureDimension::D2,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::RENDER_WORLD,
    );
    image.data = Some(chain.concat());
    image.texture_descriptor.mip_level_count = levels;
    image.sampler = ImageSampler::Descriptor(sampler);
    image
}

#[cfg(test)]
mod tests {
    use super::Meaning;

    #[test]
    fn strength_flattens_normals_and_lightens_occlusion() {
        let leaning = [218, 128, 218, 255];
        assert_eq!(Meaning::normals(1.0).apply(leaning), leaning);
        assert_eq!(Meaning::normals(0.0).apply(leaning), [128, 128, 255, 255]);
        assert_eq!(Meaning::normals(0.5).apply(leaning), [185, 128, 242, 255]);
        assert_eq!(Meaning::occlusion(0.5).apply([55, 1, 2, 3]), [155, 1, 2, 3]);
    }
}
