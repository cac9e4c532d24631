//! Flat pictures. Shapes are recorded once, then written as PNG or as SVG.

mod png;
mod svg;
mod text;

use glam::{UVec2, Vec2};
use image::RgbaImage;
pub(crate) use text::{CHARACTER_WIDTH, fitted, printable, wrapped};

/// An sRGB colour.
pub(crate) type Color = [u8; 3];

/// Which part of a line of text is at the point given.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Align {
    Left,
    Center,
}

enum Shape {
    /// Each is a top-left corner and a size.
    Rects(Vec<[Vec2; 2]>, Color),
    Polygon(Vec<Vec2>, Color),
    Disc(Vec2, f32, Color),
    Text(Text),
    Image(Vec2, RgbaImage),
}

struct Text {
    words: String,
    /// Where the baseline starts.
    origin: Vec2,
    size: f32,
    color: Color,
}

/// A picture, measured in pixels from its top-left corner. Later shapes cover earlier ones.
pub(crate) struct Canvas {
    size: UVec2,
    background: Color,
    shapes: Vec<Shape>,
}

impl Canvas {
    pub fn new(size: UVec2, background: Color) -> Self {
        Self { size: size.max(UVec2::ONE), background, shapes: Vec::new() }
    }

    pub fn rect(&mut self, corner: Vec2, size: Vec2, color: Color) {
        self.rects([[corner, size]], color);
    }

    /// Fills rectangles, each a top-left corner and a size, with no seams between them.
    pub fn rects(&mut self, rects: impl IntoIterator<Item = [Vec2; 2]>, color: Color) {
        self.shapes.push(Shape::Rects(rects.into_iter().collect(), color));
    }

    pub fn polygon(&mut self, corners: impl IntoIterator<Item = Vec2>, color: Color) {
        self.shapes.push(Shape::Polygon(corners.into_iter().collect(), color));
    }

    pub fn disc(&mut self, center: Vec2, radius: f32, color: Color) {
        self.shapes.push(Shape::Disc(center, radius, color));
    }

    /// Writes one line, with the middle of its capitals at the height of `at`.
    pub fn text(&mut self, words: &str, at: Vec2, size: f32, align: Align, color: Color) {
        let words = printable(words);
        let width = text::columns(&words) as f32 * size * CHARACTER_WIDTH;
        let left = if align == Align::Center { -width / 2.0 } else { 0.0 };
        let origin = at + Vec2::new(left, size * 0.365);
        self.shapes.push(Shape::Text(Text { words, origin, size, color }));
    }

    /// Lays `image` over the picture, one pixel to a pixel.
    pub fn image(&mut self, corner: Vec2, image: RgbaImage) {
        self.shapes.push(Shape::Image(corner, image));
    }
}
