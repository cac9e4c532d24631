//! Rasterizes a canvas and encodes it as PNG.

use ab_glyph::Font;
use glam::Vec2;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{Pixel, Rgba, RgbaImage, imageops};
use tiny_skia::{FillRule, Paint, Path, PathBuilder, PixmapMut, Stroke, Transform};

use super::text::{columns_of, font};
use super::{CHARACTER_WIDTH, Canvas, Color, MITRE_LIMIT, Shape, Text};

/// Filling a path takes time quadratic in its edges, so lines are drawn in batches.
const LINES_PER_PATH: usize = 16;

impl Canvas {
    /// The picture as a PNG file.
    pub fn png(&self) -> Vec<u8> {
        let mut picture = RgbaImage::from_pixel(self.size.x, self.size.y, opaque(self.background));
        for shape in &self.shapes {
            match shape {
                Shape::Rects(rects, color) => {
                    rects.iter().for_each(|&rect| fill_rect(&mut picture, rect, *color));
                }
                Shape::Quads(quads, color) => {
                    quads.iter().for_each(|quad| paint(&mut picture, polygon(quad), *color, false));
                }
                Shape::Polylines(lines, width, color) => {
                    // Pieces overlap by a segment, so that each joint is whole in one of them.
                    for line in lines {
                        for from in (0..line.len() - 1).step_by(LINES_PER_PATH) {
                            let piece = &line[from..line.len().min(from + LINES_PER_PATH + 2)];
                            fill(&mut picture, stroked(polygon(piece), *width), *color);
                        }
                    }
                }
                Shape::Polygon(corners, color) => fill(&mut picture, polygon(corners), *color),
                Shape::Disc(at, radius, color) => {
                    fill(&mut picture, PathBuilder::from_circle(at.x, at.y, *radius), *color);
                }
                Shape::Lines(lines, width, color) => {
                    for batch in lines.chunks(LINES_PER_PATH) {
                        fill(&mut picture, stroked(segments(batch), *width), *color);
                    }
                }
                Shape::Text(text) => write(&mut picture, text),
                Shape::Image(at, image) => {
                    imageops::overlay(&mut picture, image, at.x as i64, at.y as i64);
                }
            }
        }
        encode(&picture)
    }
}

pub(super) fn encode(picture: &RgbaImage) -> Vec<u8> {
    let mut file = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut file, CompressionType::Default, FilterType::Up);
    picture.write_with_encoder(encoder).expect("a picture in memory can be encoded");
    file
}

fn opaque([r, g, b]: Color) -> Rgba<u8> {
    Rgba([r, g, b, 255])
}

/// Snaps to whole pixels, so that neighbours meet without a seam.
fn fill_rect(picture: &mut RgbaImage, [corner, size]: [Vec2; 2], color: Color) {
    let min = corner.round().as_uvec2();
    let max = (corner + size).round().as_uvec2().min(picture.dimensions().into());
    for y in min.y..max.y {
        (min.x..max.x).for_each(|x| picture.put_pixel(x, y, opaque(color)));
    }
}

fn polygon(corners: &[Vec2]) -> Option<Path> {
    let (first, others) = corners.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(first.x, first.y);
    others.iter().for_each(|corner| path.line_to(corner.x, corner.y));
    path.finish()
}

fn segments(lines: &[[Vec2; 2]]) -> Option<Path> {
    let mut path = PathBuilder::new();
    for [from, to] in lines {
        path.move_to(from.x, from.y);
        path.line_to(to.x, to.y);
    }
    path.finish()
}

fn stroked(path: Option<Path>, width: f32) -> Option<Path> {
    path?.stroke(&Stroke { width, miter_limit: MITRE_LIMIT, ..Stroke::default() }, 1.0)
}

fn fill(picture: &mut RgbaImage, path: Option<Path>, color: Color) {
    paint(picture, path, color, true);
}

fn paint(picture: &mut RgbaImage, path: Option<Path>, [r, g, b]: Color, anti_alias: bool) {
    let (width, height) = picture.dimensions();
    // The picture is opaque, so its pixels are premultiplied as they are.
    if let Some((mut pixels, path)) = PixmapMut::from_bytes(picture, width, height).zip(path) {
        let mut paint = Paint { anti_alias, ..Paint::default() };
        paint.set_color_rgba8(r, g, b, 255);
        pixels.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
    }
}

fn write(picture: &mut RgbaImage, text: &Text) {
    let font = font();
    let scale = text.size * font.height_unscaled() / font.units_per_em().unwrap_or(1.0);
    let [r, g, b] = text.color;
    let mut column = 0;
    for character in text.words.chars() {
        let at =
            (text.origin.x + column as f32 * text.size * CHARACTER_WIDTH, text.origin.y.round());
        column += columns_of(character);
        let glyph = font.glyph_id(character).with_scale_and_position(scale, at);
        let Some(outline) = font.outline_glyph(glyph) else { continue };
        let corner = outline.px_bounds().min;
        outline.draw(|x, y, coverage| {
            let x = x.wrapping_add_signed(corner.x as i32);
            let y = y.wrapping_add_signed(corner.y as i32);
            if let Some(pixel) = picture.get_pixel_mut_checked(x, y) {
                pixel.blend(&Rgba([r, g, b, (coverage * 255.0) as u8]));
                pixel[3] = 255;
            }
        });
    }
}
