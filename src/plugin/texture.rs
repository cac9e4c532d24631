//! Pixels into Bevy images.

use bevy::asset::RenderAssetUsages;
use bevy::image::{ImageAddressMode, ImageFilterMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use image::RgbaImage;

use crate::kit::{Texture, Wrap};

/// A kit's texture. Colours are sRGB; normals and other data are not.
pub(super) fn from_kit(texture: &Texture, is_color: bool) -> Image {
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
    let pixels = RgbaImage::from_raw(texture.width, texture.height, texture.rgba.clone());
    let mut image = with_mipmaps(pixels.unwrap_or_else(|| RgbaImage::new(1, 1)), u32::MAX, sampler);
    if !is_color {
        image.texture_descriptor.format = TextureFormat::Rgba8Unorm;
    }
    image
}

/// An sRGB image with up to `most_levels` sizes, each half the last, so that it does not shimmer
/// from afar.
pub(super) fn with_mipmaps(
    pixels: RgbaImage,
    most_levels: u32,
    sampler: ImageSamplerDescriptor,
) -> Image {
    let size =
        Extent3d { width: pixels.width(), height: pixels.height(), depth_or_array_layers: 1 };
    let levels = size.max_mips(TextureDimension::D2).min(most_levels);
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
