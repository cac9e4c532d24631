//! Measures and decodes PNG, JPEG and WebP images.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, ImageReader, RgbImage, RgbaImage};
use image_webp::WebPDecoder;

use super::Problem;
use crate::kit::Texture;

/// The width and the height, from the header alone.
pub(super) fn dimensions(encoded: &[u8]) -> Result<(u32, u32), Problem> {
    if is_webp(encoded) {
        return Ok(WebPDecoder::new(Cursor::new(encoded)).map_err(not_an_image)?.dimensions());
    }
    reader(encoded)?.into_dimensions().map_err(not_an_image)
}

/// The texture with its pixels. A WebP becomes a PNG, which every program can read from an export.
pub(super) fn decode(texture: &Texture) -> Result<Texture, Problem> {
    let mut encoded = Vec::new();
    let pixels = if is_webp(&texture.encoded) {
        let pixels = decode_webp(&texture.encoded)?;
        pixels.write_to(Cursor::new(&mut encoded), ImageFormat::Png).map_err(damaged)?;
        pixels
    } else {
        encoded.clone_from(&texture.encoded);
        reader(&texture.encoded)?.decode().map_err(damaged)?
    };
    let (width, height, rgba) = (pixels.width(), pixels.height(), pixels.into_rgba8().into_raw());
    Ok(Texture { encoded, width, height, rgba, ..*texture })
}

fn decode_webp(encoded: &[u8]) -> Result<DynamicImage, Problem> {
    let mut decoder = WebPDecoder::new(Cursor::new(encoded)).map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if decoder.has_alpha() {
        let mut pixels = RgbaImage::new(width, height);
        decoder.read_image(&mut pixels).map_err(damaged)?;
        Ok(pixels.into())
    } else {
        let mut pixels = RgbImage::new(width, height);
        decoder.read_image(&mut pixels).map_err(damaged)?;
        Ok(pixels.into())
    }
}

fn is_webp(encoded: &[u8]) -> bool {
    image::guess_format(encoded).is_ok_and(|format| format == ImageFormat::WebP)
}

fn reader(encoded: &[u8]) -> Result<ImageReader<Cursor<&[u8]>>, Problem> {
    ImageReader::new(Cursor::new(encoded)).with_guessed_format().map_err(not_an_image)
}

fn not_an_image(error: impl std::fmt::Display) -> Problem {
    format!("it is not a whole PNG, JPEG or WebP ({error})")
}

fn damaged(error: impl std::fmt::Display) -> Problem {
    format!("it is damaged ({error})")
}
