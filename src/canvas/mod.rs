//! A 2D vector canvas. Shapes are recorded once, then written as PNG, SVG or PDF.

mod pdf;
mod png;
mod svg;
mod text;

use glam::{UVec2, Vec2};
use image::RgbaImage;
pub(crate) use pdf::{Inset, Page, pdf};
pub(crate) use text::{CHARACTER_WIDTH, columns, fitted, has_glyph, printable, wrapped};

/// An sRGB colour.
pub(crate) type Color = [u8; 3];

/// A joint that would be longer than this many times the width of its line is bevelled. It is the
/// default of SVG.
const MITRE_LIMIT: f32 = 4.0;

/// Which part of a line of text is at the point given.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Align {
    Left,
    Center,
}

enum Shape {
    /// Each is a top-left corner and a size.
    Rects(Vec<[Vec2; 2]>, Color),
    /// Each is four corners, clockwise.
    Quads(Vec<[Vec2; 4]>, Color),
    Polygon(Vec<Vec2>, Color),
    Disc(Vec2, f32, Color),
    /// Line segments, each given by its two ends, and their width.
    Lines(Vec<[Vec2; 2]>, f32, Color),
    /// Lines through many points, with mitred joints, and their width.
    Polylines(Vec<Vec<Vec2>>, f32, Color),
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

    pub fn size(&self) -> Vec2 {
        self.size.as_vec2()
    }

    /// Changes every colour but those of images.
    pub fn recolor(&mut self, change: impl Fn(Color) -> Color) {
        self.background = change(self.background);
        for shape in &mut self.shapes {
            match shape {
                Shape::Rects(_, color)
                | Shape::Quads(_, color)
                | Shape::Polylines(.., color)
                | Shape::Polygon(_, color)
                | Shape::Disc(.., color)
                | Shape::Lines(.., color)
                | Shape::Text(Text { color, .. }) => *color = change(*color),
                Shape::Image(..) => {}
            }
        }
    }

    pub fn rect(&mut self, corner: Vec2, size: Vec2, color: Color) {
        self.rects([[corner, size]], color);
    }

    /// Fills rectangles, each a top-left corner and a size, with no seams between them.
    pub fn rects(&mut self, rects: impl IntoIterator<Item = [Vec2; 2]>, color: Color) {
        self.shapes.push(Shape::Rects(rects.into_iter().collect(), color));
    }

    /// Fills quadrilaterals, each clockwise, with no seams between them. So in a PNG their edges are
    /// not smoothed.
    pub fn quads(&mut self, quads: impl IntoIterator<Item = [Vec2; 4]>, color: Color) {
        self.shapes.push(Shape::Quads(quads.into_iter().collect(), color));
    }

    pub fn polygon(&mut self, corners: impl IntoIterator<Item = Vec2>, color: Color) {
        self.shapes.push(Shape::Polygon(corners.into_iter().collect(), color));
    }

    pub fn disc(&mut self, center: Vec2, radius: f32, color: Color) {
        self.shapes.push(Shape::Disc(center, radius, color));
    }

    /// Strokes straight lines, each given by its two ends.
    pub fn lines(&mut self, lines: impl IntoIterator<Item = [Vec2; 2]>, width: f32, color: Color) {
        self.shapes.push(Shape::Lines(lines.into_iter().collect(), width, color));
    }

    /// Strokes lines that each run through two or more points.
    pub fn polylines(
        &mut self,
        lines: impl IntoIterator<Item = Vec<Vec2>>,
        width: f32,
        color: Color,
    ) {
        self.shapes.push(Shape::Polylines(lines.into_iter().collect(), width, color));
    }

    /// Writes one line, with the middle of its capitals at the height of `at`.
    pub fn text(&mut self, words: &str, at: Vec2, size: f32, align: Align, color: Color) {
        let words = printable(words);
        let width = text::columns(&words) as f32 * size * CHARACTER_WIDTH;
        let left = if align == Align::Center { -width / 2.0 } else { 0.0 };
        let origin = at + Vec2::new(left, size * 0.365);
        self.shapes.push(Shape::Text(Text { words, origin, size, color }));
    }

    /// Lays `image` over the picture, one pixel to a pixel. A PDF has no images.
    pub fn image(&mut self, corner: Vec2, image: RgbaImage) {
        self.shapes.push(Shape::Image(corner, image));
    }
}

/// A colour as `#rrggbb`.
pub(crate) fn hex([r, g, b]: Color) -> String {
    format!("#{r:02x}{g:02x}{b:02x}")
}

/// Rounds a length to two decimals, to keep files small.
fn round2(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}
