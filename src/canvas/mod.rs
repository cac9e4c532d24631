//! A 2D vector canvas. Shapes are recorded once, then written as PNG, SVG or PDF.

mod fonts;
mod path;
mod pdf;
mod png;
mod svg;
mod text;

use std::sync::Arc;

pub(crate) use fonts::Style;
use glam::{IVec2, UVec2, Vec2};
use image::{RgbImage, RgbaImage};
pub(crate) use path::Path;
pub(crate) use pdf::pdf;
pub(crate) use text::{Line, Words, fitted, missing_letters, printable};

/// An sRGB colour.
pub(crate) type Color = [u8; 3];

/// The value at which a [light map](Canvas::light) leaves a colour as it is.
pub(crate) const FULL_LIGHT: u8 = 128;

/// Which part of a line of text is at the point given.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Align {
    Left,
    Center,
}

/// How a line is drawn. Its joints and its ends are round.
#[derive(Clone, Copy)]
pub(crate) struct Pen {
    pub width: f32,
    pub color: Color,
    pub opacity: f32,
}

impl Pen {
    pub fn new(width: f32, color: Color) -> Self {
        Self { width, color, opacity: 1.0 }
    }
}

enum Shape {
    /// Each is a top-left corner and a size.
    Rects(Vec<[Vec2; 2]>, Color),
    /// The inside of a path by the non-zero rule, and the opacity.
    Fill(Path, Color, f32),
    Stroke(Path, Pen),
    /// A line of text, and where its baseline starts.
    Text(Line, Vec2, Color),
    Clipped(Path, Vec<Shape>),
    /// Another canvas without its background, the place of its top-left corner, and its scale.
    Inset(Arc<Canvas>, Vec2, f32),
    Image(IVec2, Arc<RgbaImage>),
    /// A light map, and how many pixels one of its own covers.
    Light(RgbImage, f32),
}

/// A picture, measured from its top-left corner in pixels, which in a PDF are points. Later shapes
/// cover earlier ones.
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

    /// Changes every colour but those of images and insets.
    pub fn recolor(&mut self, change: fn(Color) -> Color) {
        self.background = change(self.background);
        let mut pending = Vec::from_iter(&mut self.shapes);
        while let Some(shape) = pending.pop() {
            match shape {
                Shape::Rects(_, color)
                | Shape::Fill(_, color, _)
                | Shape::Stroke(_, Pen { color, .. })
                | Shape::Text(.., color) => *color = change(*color),
                Shape::Clipped(_, shapes) => pending.extend(shapes),
                Shape::Inset(..) | Shape::Image(..) | Shape::Light(..) => {}
            }
        }
    }

    /// Fills rectangles, each a top-left corner and a size. In a PNG they snap to whole pixels and
    /// are not clipped, so that any number of them are quick to draw and leave no seams.
    pub fn rects(&mut self, rects: impl IntoIterator<Item = [Vec2; 2]>, color: Color) {
        let rects = Vec::from_iter(rects);
        self.shapes.extend((!rects.is_empty()).then_some(Shape::Rects(rects, color)));
    }

    pub fn fill(&mut self, path: Path, color: Color) {
        self.shade(path, color, 1.0);
    }

    /// Fills `path` so that what is under it shows through.
    pub fn shade(&mut self, path: Path, color: Color, opacity: f32) {
        self.shapes.extend((!path.is_empty()).then_some(Shape::Fill(path, color, opacity)));
    }

    pub fn stroke(&mut self, path: Path, pen: Pen) {
        self.shapes.extend((!path.is_empty()).then_some(Shape::Stroke(path, pen)));
    }

    /// Fills `path`, and draws a line round it.
    pub fn outlined(&mut self, path: Path, color: Color, pen: Pen) {
        self.fill(path.clone(), color);
        self.stroke(path, pen);
    }

    /// Keeps what `draw` adds inside `path`.
    pub fn clipped(&mut self, path: Path, draw: impl FnOnce(&mut Self)) {
        let first = self.shapes.len();
        draw(self);
        let shapes = self.shapes.split_off(first);
        if !path.is_empty() && !shapes.is_empty() {
            self.shapes.push(Shape::Clipped(path, shapes));
        }
    }

    /// Writes `line`, with the middle of its capitals at the height of `at`.
    pub fn write(&mut self, line: Line, at: Vec2, align: Align, color: Color) {
        let left = if align == Align::Center { -line.width / 2.0 } else { 0.0 };
        let origin = at + Vec2::new(left, line.size * fonts::CAPITAL_HEIGHT / 2.0);
        self.shapes.extend((!line.glyphs.is_empty()).then_some(Shape::Text(line, origin, color)));
    }

    /// Writes plain words on one line.
    pub fn text(&mut self, words: &str, at: Vec2, size: f32, align: Align, color: Color) {
        self.write(Line::new(words, Style::Regular, size), at, align, color);
    }

    /// Draws `picture` with its top-left corner at `corner`. A PDF stores it once, however many
    /// pages show it.
    pub fn inset(&mut self, picture: &Arc<Self>, corner: Vec2, scale: f32) {
        self.shapes.push(Shape::Inset(picture.clone(), corner, scale));
    }

    /// Lays `image` over the picture, one pixel to a pixel. Only a PNG shows it.
    pub fn image(&mut self, corner: Vec2, image: impl Into<Arc<RgbaImage>>) {
        self.shapes.push(Shape::Image(corner.round().as_ivec2(), image.into()));
    }

    /// Multiplies the picture so far by `map`, enlarged `scale` times. Only a PNG shows it.
    pub fn light(&mut self, map: RgbImage, scale: f32) {
        self.shapes.push(Shape::Light(map, scale));
    }
}

/// A colour as `#rrggbb`.
pub(crate) fn hex([r, g, b]: Color) -> String {
    format!("#{r:02x}{g:02x}{b:02x}")
}

/// The colour that is `share` of the way from `from` to `to`.
pub(crate) fn mixed(from: Color, to: Color, share: f32) -> Color {
    let part = |nth: usize| f32::from(from[nth]) * (1.0 - share) + f32::from(to[nth]) * share;
    [0, 1, 2].map(|nth| part(nth).round() as u8)
}

/// How light a colour looks, from 0 to 255.
pub(crate) fn lightness([r, g, b]: Color) -> u8 {
    ((30 * u32::from(r) + 59 * u32::from(g) + 11 * u32::from(b)) / 100) as u8
}

/// Rounds a length to two decimals, to keep files small.
fn round2(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}
