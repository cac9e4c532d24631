//! Writes canvases as the pages of a PDF. A pixel is a point, of which 72 make an inch.

mod font;

use std::collections::BTreeSet;
use std::io::Write;
use std::sync::Arc;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use font::{EM, Subset};
use glam::Vec2;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::writers::Resources;
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str, TextStr};

use super::path::Step;
use super::{Canvas, Color, Line, Path, Shape, round2};

/// Returns the bytes of a PDF file. Backgrounds are not painted.
pub(crate) fn pdf(pages: &[Canvas]) -> Vec<u8> {
    let mut shared = Shared::default();
    let contents = Vec::from_iter(pages.iter().map(|page| {
        let mut content = Content::new();
        // A PDF measures upward from the foot of the page.
        content.transform([1.0, 0.0, 0.0, -1.0, 0.0, page.size().y]);
        shared.stream(content, page)
    }));

    let (mut file, mut ids) = (Pdf::new(), Ref::new(1));
    let [catalog, tree] = [(); 2].map(|()| ids.bump());
    let [page_ids, font_ids, inset_ids] = [pages.len(), shared.fonts.len(), shared.insets.len()]
        .map(|count| Vec::from_iter((0..count).map(|_| ids.bump())));
    // A print that is shrunk to fit would not have squares of one inch.
    let mut root = file.catalog(catalog);
    root.pages(tree).viewer_preferences().pair(Name(b"PrintScaling"), Name(b"None"));
    drop(root);
    file.pages(tree).kids(page_ids.iter().copied()).count(pages.len() as i32);
    for (nth, (picture, stream)) in shared.insets.iter().enumerate() {
        let mut form = file.form_xobject(inset_ids[nth], stream);
        form.bbox(bounds(picture)).filter(Filter::FlateDecode);
        shared.list(form.resources(), &font_ids, &inset_ids[..nth]);
    }
    for ((canvas, stream), id) in pages.iter().zip(contents).zip(page_ids) {
        let content = ids.bump();
        file.stream(content, &stream).filter(Filter::FlateDecode);
        let mut page = file.page(id);
        page.parent(tree).media_box(bounds(canvas)).contents(content);
        shared.list(page.resources(), &font_ids, &inset_ids);
    }
    for (subset, id) in shared.fonts.iter().zip(font_ids) {
        subset.embed(&mut file, id, &mut ids);
    }
    file.finish()
}

/// What the pages refer to by name.
#[derive(Default)]
struct Shared {
    fonts: Vec<Subset>,
    /// Each with its packed stream. One that is inside another comes before it.
    insets: Vec<(Arc<Canvas>, Vec<u8>)>,
    /// In percent.
    opacities: BTreeSet<usize>,
}

impl Shared {
    fn list(&self, mut resources: Resources, fonts: &[Ref], insets: &[Ref]) {
        let list = |mut dictionary: pdf_writer::Dict, kind, ids: &[Ref]| {
            for (nth, id) in ids.iter().enumerate() {
                dictionary.pair(Name(&name(kind, nth)), id);
            }
        };
        list(resources.fonts(), 'F', fonts);
        list(resources.x_objects(), 'X', insets);
        let mut states = resources.ext_g_states();
        for &percent in &self.opacities {
            let mut state = states.insert(Name(&name('A', percent))).dict();
            state
                .pair(Name(b"CA"), percent as f32 / 100.0)
                .pair(Name(b"ca"), percent as f32 / 100.0);
        }
    }

    fn stream(&mut self, mut content: Content, canvas: &Canvas) -> Vec<u8> {
        content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
        self.draw(&mut content, &canvas.shapes);
        deflated(&content.finish())
    }

    fn draw(&mut self, content: &mut Content, shapes: &[Shape]) {
        for shape in shapes {
            content.save_state();
            match shape {
                Shape::Rects(rects, color) => {
                    self.choose(content, *color, 1.0);
                    for [at, size] in rects {
                        content.rect(round2(at.x), round2(at.y), round2(size.x), round2(size.y));
                    }
                    content.fill_nonzero();
                }
                Shape::Fill(path, color, opacity) => {
                    self.choose(content, *color, *opacity);
                    trace(content, path).fill_nonzero();
                }
                Shape::Stroke(path, pen) => {
                    self.choose(content, pen.color, pen.opacity);
                    trace(content.set_line_width(round2(pen.width)), path).stroke();
                }
                Shape::Text(line, origin, color) => {
                    self.choose(content, *color, 1.0);
                    self.write(content, line, *origin);
                }
                Shape::Clipped(path, shapes) => {
                    self.draw(trace(content, path).clip_nonzero().end_path(), shapes);
                }
                Shape::Inset(picture, corner, scale) => {
                    let known = self.insets.iter().position(|inset| Arc::ptr_eq(&inset.0, picture));
                    let nth = known.unwrap_or_else(|| {
                        let stream = self.stream(Content::new(), picture);
                        self.insets.push((picture.clone(), stream));
                        self.insets.len() - 1
                    });
                    content.transform([*scale, 0.0, 0.0, *scale, corner.x, corner.y]);
                    content.x_object(Name(&name('X', nth)));
                }
                Shape::Image(..) | Shape::Light(..) => {}
            }
            content.restore_state();
        }
    }

    /// Sets the paint for both fills and strokes.
    fn choose(&mut self, content: &mut Content, color: Color, opacity: f32) {
        let [r, g, b] = color.map(|part| f32::from(part) / 255.0);
        content.set_fill_rgb(r, g, b).set_stroke_rgb(r, g, b);
        if opacity < 1.0 {
            let percent = (opacity * 100.0).round() as usize;
            self.opacities.insert(percent);
            content.set_parameters(Name(&name('A', percent)));
        }
    }

    fn write(&mut self, content: &mut Content, line: &Line, origin: Vec2) {
        let (mut coded, mut is_legible) = (Vec::new(), true);
        for (place, glyph) in line.glyphs.iter().enumerate() {
            let known = self.fonts.iter().position(|subset| subset.font.name == glyph.font.name);
            let font = known.unwrap_or(self.fonts.len());
            self.fonts.extend(known.is_none().then(|| Subset::of(&glyph.font)));
            let (code, is_right) =
                self.fonts[font].code(glyph.id, &line.words[glyph.letters.clone()]);
            is_legible &=
                is_right && (place == 0 || line.glyphs[place - 1].letters != glyph.letters);
            coded.push((font, code, glyph));
        }
        // Where glyphs and letters do not pair off, the words are stated for searching and copying.
        if !is_legible {
            let mut span = content.begin_marked_content_with_properties(Name(b"Span"));
            span.properties().actual_text(TextStr(&line.words));
        }
        content.begin_text();
        for run in coded.chunk_by(|a, b| a.0 == b.0 && a.2.at.y == b.2.at.y) {
            let (font, _, first) = run[0];
            let (start, mut reached) = (origin + first.at, first.at.x);
            content.set_font(Name(&name('F', font)), line.size);
            content.set_text_matrix([1.0, 0.0, 0.0, -1.0, round2(start.x), round2(start.y)]);
            let mut shown = content.show_positioned();
            let mut items = shown.items();
            for (_, code, glyph) in run {
                let back = ((reached - glyph.at.x) / line.size * EM).round();
                if back != 0.0 {
                    items.adjust(back);
                }
                items.show(Str(code));
                reached += (glyph.font.advance(glyph.id) - back / EM) * line.size;
            }
        }
        content.end_text();
        if !is_legible {
            content.end_marked_content();
        }
    }
}

fn name(kind: char, number: usize) -> Vec<u8> {
    format!("{kind}{number}").into()
}

fn bounds(canvas: &Canvas) -> Rect {
    Rect::new(0.0, 0.0, canvas.size().x, canvas.size().y)
}

fn trace<'a>(content: &'a mut Content, path: &Path) -> &'a mut Content {
    for step in &path.0 {
        match *step {
            Step::Move(at) => content.move_to(round2(at.x), round2(at.y)),
            Step::Line(at) => content.line_to(round2(at.x), round2(at.y)),
            Step::Curve(points) => {
                let [a, b, end] = points.map(|point| point.map(round2));
                content.cubic_to(a.x, a.y, b.x, b.y, end.x, end.y)
            }
            Step::Close => content.close_path(),
        };
    }
    content
}

fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("memory can be written to")
}
