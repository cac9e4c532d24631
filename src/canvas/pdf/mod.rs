//! Writes canvases as the pages of a PDF. A pixel is a point, of which 72 make an inch.

mod font;

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use font::FontEncoder;
use glam::Vec2;
use pdf_writer::types::LineCapStyle;
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str};

use super::{Canvas, Color, MITRE_LIMIT, Shape, round2};

const FONT: Name = Name(b"Font");
const PICTURE: Name = Name(b"Picture");

/// One page. Its canvas is drawn over its inset.
pub(crate) struct Page {
    pub canvas: Canvas,
    pub inset: Option<Inset>,
}

/// Part of a shared picture, which the file stores once however many pages show it.
pub(crate) struct Inset {
    /// The index in the list of pictures.
    pub picture: usize,
    /// The position of the picture's top-left corner, which may be off the page.
    pub corner: Vec2,
    pub scale: f32,
    /// The clip rectangle on the page, as a top-left corner and a size.
    pub window: [Vec2; 2],
}

/// Returns the bytes of a PDF file. Backgrounds are not painted.
pub(crate) fn pdf(pictures: &[Canvas], pages: &[Page]) -> Vec<u8> {
    let (mut file, mut ids, mut encoder) = (Pdf::new(), Ref::new(1), FontEncoder::default());
    let [catalog, tree, font] = [(); 3].map(|()| ids.bump());
    let picture_ids = Vec::from_iter(pictures.iter().map(|_| ids.bump()));
    let page_ids = Vec::from_iter(pages.iter().map(|_| ids.bump()));
    // A print that is shrunk to fit would not have cells of one inch.
    let mut root = file.catalog(catalog);
    root.pages(tree).viewer_preferences().pair(Name(b"PrintScaling"), Name(b"None"));
    drop(root);
    file.pages(tree).kids(page_ids.iter().copied()).count(pages.len() as i32);

    for (picture, &id) in pictures.iter().zip(&picture_ids) {
        let mut content = Content::new();
        draw(&mut content, picture, &mut encoder);
        let stream = deflated(&content.finish());
        let mut form = file.form_xobject(id, &stream);
        form.bbox(bounds(picture)).filter(Filter::FlateDecode);
        form.resources().fonts().pair(FONT, font);
    }
    for (Page { canvas, inset }, &id) in pages.iter().zip(&page_ids) {
        let (mut content, content_id) = (Content::new(), ids.bump());
        // A PDF measures upward from the foot of the page.
        content.transform([1.0, 0.0, 0.0, -1.0, 0.0, canvas.size().y]);
        if let &Some(Inset { corner, scale, window: [at, size], .. }) = inset {
            content.save_state().rect(at.x, at.y, size.x, size.y).clip_nonzero().end_path();
            content.transform([scale, 0.0, 0.0, scale, corner.x, corner.y]);
            content.x_object(PICTURE).restore_state();
        }
        draw(&mut content, canvas, &mut encoder);
        file.stream(content_id, &deflated(&content.finish())).filter(Filter::FlateDecode);
        let mut page = file.page(id);
        let mut resources = page.parent(tree).media_box(bounds(canvas)).resources();
        resources.fonts().pair(FONT, font);
        let pictures = inset.iter().map(|inset| (PICTURE, picture_ids[inset.picture]));
        resources.x_objects().pairs(pictures);
        drop(resources);
        page.contents(content_id);
    }
    encoder.embed(&mut file, font, &mut ids);
    file.finish()
}

fn bounds(canvas: &Canvas) -> Rect {
    Rect::new(0.0, 0.0, canvas.size().x, canvas.size().y)
}

fn draw(content: &mut Content, canvas: &Canvas, encoder: &mut FontEncoder) {
    let shares = |color: Color| color.map(|part| f32::from(part) / 255.0);
    let fill_with = |content: &mut Content, color| {
        let [r, g, b] = shares(color);
        content.set_fill_rgb(r, g, b);
    };
    let stroke_with = |content: &mut Content, width, cap, color| {
        let [r, g, b] = shares(color);
        content.set_stroke_rgb(r, g, b).set_line_width(width).set_line_cap(cap);
    };
    let stroke = |content: &mut Content, lines: &[[Vec2; 2]], width, cap, color| {
        stroke_with(content, width, cap, color);
        lines.iter().for_each(|ends| trace(content, ends));
        content.stroke();
    };
    for shape in &canvas.shapes {
        match shape {
            Shape::Rects(rects, color) if !rects.is_empty() => {
                fill_with(content, *color);
                for [at, size] in rects {
                    content.rect(round2(at.x), round2(at.y), round2(size.x), round2(size.y));
                }
                content.fill_nonzero();
            }
            Shape::Polygon(corners, color) if !corners.is_empty() => {
                fill_with(content, *color);
                trace(content, corners);
                content.fill_nonzero();
            }
            Shape::Quads(quads, color) if !quads.is_empty() => {
                fill_with(content, *color);
                quads.iter().for_each(|quad| trace(content, quad));
                content.fill_nonzero();
            }
            Shape::Polylines(lines, width, color) if !lines.is_empty() => {
                stroke_with(content, *width, LineCapStyle::ButtCap, *color);
                content.set_miter_limit(MITRE_LIMIT);
                lines.iter().for_each(|line| trace(content, line));
                content.stroke();
            }
            // A line of no length, with round ends.
            Shape::Disc(at, radius, color) => {
                stroke(content, &[[*at; 2]], 2.0 * radius, LineCapStyle::RoundCap, *color);
            }
            Shape::Lines(lines, width, color) if !lines.is_empty() => {
                stroke(content, lines, *width, LineCapStyle::ButtCap, *color);
            }
            Shape::Text(text) => {
                fill_with(content, text.color);
                content.begin_text().set_font(FONT, text.size);
                content.set_text_matrix([1.0, 0.0, 0.0, -1.0, text.origin.x, text.origin.y]);
                content.show(Str(&encoder.encode(&text.words))).end_text();
            }
            Shape::Rects(..)
            | Shape::Quads(..)
            | Shape::Polygon(..)
            | Shape::Lines(..)
            | Shape::Polylines(..)
            | Shape::Image(..) => {}
        }
    }
}

fn trace(content: &mut Content, points: &[Vec2]) {
    content.move_to(round2(points[0].x), round2(points[0].y));
    for point in &points[1..] {
        content.line_to(round2(point.x), round2(point.y));
    }
}

fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("memory can be written to")
}
