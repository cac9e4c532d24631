//! Rasterizes a canvas and encodes it as PNG.

use glam::{IVec2, Vec2, Vec3};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{RgbImage, Rgba, RgbaImage};
use tiny_skia::{
    FillRule, LineCap, LineJoin, Mask, Paint, PathBuilder, PixmapMut, Stroke, Transform,
};

use super::path::Step;
use super::{Canvas, Color, FULL_LIGHT, Pen, Shape};

/// Filling a path takes time quadratic in its edges, so lines are drawn in batches.
const LINES_PER_PATH: usize = 16;

impl Canvas {
    /// The picture as a PNG file.
    pub fn png(&self) -> Vec<u8> {
        self.enlarged_png(1.0)
    }

    /// The same, `scale` times as large.
    pub fn enlarged_png(&self, scale: f32) -> Vec<u8> {
        let mut file = Vec::new();
        let encoder =
            PngEncoder::new_with_quality(&mut file, CompressionType::Default, FilterType::Up);
        self.pixels(scale).write_with_encoder(encoder).expect("a picture in memory can be encoded");
        file
    }

    /// The picture, `scale` times as large. Images and light keep their own scale.
    pub fn pixels(&self, scale: f32) -> RgbaImage {
        let size = (self.size() * scale).round().max(Vec2::ONE).as_uvec2();
        let mut picture = RgbaImage::from_pixel(size.x, size.y, opaque(self.background));
        View { corner: Vec2::ZERO, scale, mask: None }.draw(&mut picture, &self.shapes);
        picture
    }
}

/// Where shapes go on the picture, and the part of it that they may cover.
#[derive(Clone, Copy)]
struct View<'a> {
    corner: Vec2,
    scale: f32,
    mask: Option<&'a Mask>,
}

impl View<'_> {
    fn draw(self, picture: &mut RgbaImage, shapes: &[Shape]) {
        for shape in shapes {
            match shape {
                Shape::Rects(rects, color) => {
                    rects.iter().for_each(|&rect| self.fill_rect(picture, rect, *color));
                }
                Shape::Fill(path, color, opacity) => {
                    self.fill(picture, self.traced(&path.0), *color, *opacity);
                }
                Shape::Stroke(path, pen) => self.stroke(picture, &path.0, *pen),
                Shape::Text(line, origin, color) => {
                    for glyph in &line.glyphs {
                        let outline = glyph.font.outline(glyph.id, line.size);
                        let view = Self { corner: self.pixel(*origin + glyph.at), ..self };
                        self.fill(picture, view.traced(&outline.0), *color, 1.0);
                    }
                }
                Shape::Clipped(path, shapes) => {
                    if let Some(mask) = self.narrowed(picture, &path.0) {
                        View { mask: Some(&mask), ..self }.draw(picture, shapes);
                    }
                }
                Shape::Inset(other, corner, scale) => {
                    let view =
                        Self { corner: self.pixel(*corner), scale: self.scale * scale, ..self };
                    view.draw(picture, &other.shapes);
                }
                Shape::Image(corner, image) => self.overlay(picture, image, *corner),
                Shape::Light(map, scale) => light(picture, map, *scale),
            }
        }
    }

    fn pixel(self, point: Vec2) -> Vec2 {
        self.corner + point * self.scale
    }

    fn traced(self, steps: &[Step]) -> Option<tiny_skia::Path> {
        let mut path = PathBuilder::new();
        for &step in steps {
            match step {
                Step::Move(at) => path.move_to(self.pixel(at).x, self.pixel(at).y),
                Step::Line(at) => path.line_to(self.pixel(at).x, self.pixel(at).y),
                Step::Curve(points) => {
                    let [a, b, end] = points.map(|point| self.pixel(point));
                    path.cubic_to(a.x, a.y, b.x, b.y, end.x, end.y);
                }
                Step::Close => path.close(),
            }
        }
        path.finish()
    }

    /// The mask for what is inside both this view's and `steps`.
    fn narrowed(self, picture: &RgbaImage, steps: &[Step]) -> Option<Mask> {
        let mut mask = Mask::new(picture.width(), picture.height())?;
        mask.fill_path(&self.traced(steps)?, FillRule::Winding, true, Transform::identity());
        for (own, outer) in mask.data_mut().iter_mut().zip(self.mask.map_or(&[][..], Mask::data)) {
            *own = *outer.min(own);
        }
        Some(mask)
    }

    fn fill_rect(self, picture: &mut RgbaImage, [corner, size]: [Vec2; 2], color: Color) {
        let [min, max] = [corner, corner + size].map(|at| self.pixel(at).round().as_uvec2());
        let max = max.min(picture.dimensions().into());
        for y in min.y..max.y {
            (min.x..max.x).for_each(|x| picture.put_pixel(x, y, opaque(color)));
        }
    }

    fn stroke(self, picture: &mut RgbaImage, steps: &[Step], pen: Pen) {
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let style =
            Stroke { width: pen.width * self.scale, line_cap, line_join, ..Stroke::default() };
        // A line that shows through would be darker where two batches overlap.
        let (most, mut count) = (if pen.opacity < 1.0 { usize::MAX } else { LINES_PER_PATH }, 0);
        let is_in_batch = |_: &Step, next: &Step| {
            let begins = matches!(next, Step::Move(_));
            count += usize::from(begins);
            !begins || count % most != 0
        };
        for batch in steps.chunk_by(is_in_batch) {
            let outline = self.traced(batch).and_then(|path| path.stroke(&style, 1.0));
            self.fill(picture, outline, pen.color, pen.opacity);
        }
    }

    fn fill(
        self,
        picture: &mut RgbaImage,
        path: Option<tiny_skia::Path>,
        color: Color,
        opacity: f32,
    ) {
        let ((width, height), [r, g, b]) = (picture.dimensions(), color);
        // The picture is opaque, so its pixels are premultiplied as they are.
        if let Some((mut pixels, path)) = PixmapMut::from_bytes(picture, width, height).zip(path) {
            let mut paint = Paint::default();
            paint.set_color_rgba8(r, g, b, (opacity * 255.0) as u8);
            pixels.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), self.mask);
        }
    }

    fn overlay(self, picture: &mut RgbaImage, image: &RgbaImage, corner: IVec2) {
        let [own, whole] =
            [image, picture].map(|of| IVec2::new(of.width() as i32, of.height() as i32));
        let (min, max) = (corner.max(IVec2::ZERO), (corner + own).min(whole));
        let (from, to) = (image.as_chunks::<4>().0, picture.as_chunks_mut::<4>().0);
        let mask = self.mask.map(Mask::data);
        for y in min.y..max.y {
            for x in min.x..max.x {
                let at = (y * whole.x + x) as usize;
                let over = from[((y - corner.y) * own.x + x - corner.x) as usize];
                let share = u32::from(over[3]) * mask.map_or(255, |mask| u32::from(mask[at])) / 255;
                for part in 0..3 {
                    let sum =
                        u32::from(over[part]) * share + u32::from(to[at][part]) * (255 - share);
                    to[at][part] = (sum / 255) as u8;
                }
            }
        }
    }
}

fn opaque([r, g, b]: Color) -> Rgba<u8> {
    Rgba([r, g, b, 255])
}

/// Multiplies `picture` by a light map, which is blended between its own pixels.
fn light(picture: &mut RgbaImage, map: &RgbImage, scale: f32) {
    let between = |pixel: u32, count: u32| {
        let at = ((pixel as f32 + 0.5) / scale - 0.5).clamp(0.0, count as f32 - 1.0);
        (at as u32, (at as u32 + 1).min(count - 1), at.fract())
    };
    let factor = |x, y| Vec3::from(map[(x, y)].0.map(f32::from)) / f32::from(FULL_LIGHT);
    let columns = Vec::from_iter((0..picture.width()).map(|x| between(x, map.width())));
    for (y, row) in (0..).zip(picture.rows_mut()) {
        let (above, below, share) = between(y, map.height());
        let factors = (0..map.width()).map(|x| factor(x, above).lerp(factor(x, below), share));
        let factors = Vec::from_iter(factors);
        for (Rgba(pixel), &(left, right, share)) in row.zip(&columns) {
            let Vec3 { x, y, z } = factors[left as usize].lerp(factors[right as usize], share);
            let lit = |part: u8, by: f32| (f32::from(part) * by) as u8;
            *pixel = [lit(pixel[0], x), lit(pixel[1], y), lit(pixel[2], z), 255];
        }
    }
}
