//! Writes a canvas as SVG. Letters are outlines, so that they look the same in every program, and
//! unseen text lies over them, to be searched and copied.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use glam::Vec2;
use quick_xml::escape::escape;

use super::path::Step;
use super::{Canvas, Color, Line, Path, Pen, Shape, hex, round2};

/// The text size at which a glyph's outline is stored.
const GLYPH_SIZE: f32 = 100.0;

impl Canvas {
    /// Writes the picture as an SVG file, measured in points.
    pub fn write_svg(&self, svg: &mut impl Write) -> fmt::Result {
        let [width, height] = self.size.to_array();
        writeln!(
            svg,
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}pt" height="{height}pt" viewBox="0 0 {width} {height}" stroke-linecap="round" stroke-linejoin="round" font-family="'Libertinus Serif', 'Times New Roman', serif">"#
        )?;
        writeln!(
            svg,
            r#"<rect width="{width}" height="{height}" fill="{}"/>"#,
            hex(self.background)
        )?;
        Writer { svg, glyphs: BTreeMap::new(), clips: 0 }.shapes(&self.shapes)?;
        writeln!(svg, "</svg>")
    }
}

struct Writer<'a, W> {
    svg: &'a mut W,
    /// The number of each glyph that has been defined, by its font's name and its id there.
    glyphs: BTreeMap<(&'a str, u16), usize>,
    /// How many clipping paths have been defined.
    clips: usize,
}

impl<'a, W: Write> Writer<'a, W> {
    fn shapes(&mut self, shapes: &'a [Shape]) -> fmt::Result {
        shapes.iter().try_for_each(|shape| self.shape(shape))
    }

    fn shape(&mut self, shape: &'a Shape) -> fmt::Result {
        let faint = |opacity: f32| match opacity < 1.0 {
            true => format!(r#" opacity="{}""#, round2(opacity)),
            false => String::new(),
        };
        match shape {
            Shape::Rects(rects, color) => {
                write!(self.svg, r#"<path fill="{}" d=""#, hex(*color))?;
                for [at, size] in rects {
                    let [x, y, width, height] = [at.x, at.y, size.x, size.y].map(round2);
                    write!(self.svg, "M{x} {y}h{width}v{height}h-{width}z")?;
                }
                writeln!(self.svg, r#""/>"#)
            }
            Shape::Fill(path, color, opacity) => {
                self.path(&format!(r#"fill="{}"{}"#, hex(*color), faint(*opacity)), path)
            }
            Shape::Stroke(path, Pen { width, color, opacity }) => {
                let (color, width, faint) = (hex(*color), round2(*width), faint(*opacity));
                self.path(
                    &format!(r#"fill="none" stroke="{color}" stroke-width="{width}"{faint}"#),
                    path,
                )
            }
            Shape::Text(line, origin, color) => self.text(line, *origin, *color),
            Shape::Clipped(path, shapes) => {
                self.clips += 1;
                let id = self.clips;
                write!(self.svg, r#"<clipPath id="clip{id}">"#)?;
                self.path("", path)?;
                writeln!(self.svg, r#"</clipPath><g clip-path="url(#clip{id})">"#)?;
                self.shapes(shapes).and_then(|()| writeln!(self.svg, "</g>"))
            }
            Shape::Inset(other, Vec2 { x, y }, scale) => {
                writeln!(self.svg, r#"<g transform="translate({x} {y}) scale({scale})">"#)?;
                self.shapes(&other.shapes).and_then(|()| writeln!(self.svg, "</g>"))
            }
            Shape::Image(..) | Shape::Light(..) => Ok(()),
        }
    }

    fn path(&mut self, attributes: &str, path: &Path) -> fmt::Result {
        write!(self.svg, r#"<path {attributes} d=""#)?;
        for step in &path.0 {
            let (verb, points) = match step {
                Step::Move(at) => ('M', std::slice::from_ref(at)),
                Step::Line(at) => ('L', std::slice::from_ref(at)),
                Step::Curve(points) => ('C', &points[..]),
                Step::Close => {
                    self.svg.write_char('z')?;
                    continue;
                }
            };
            for (before, at) in [verb, ' ', ' '].into_iter().zip(points) {
                write!(self.svg, "{before}{} {}", round2(at.x), round2(at.y))?;
            }
        }
        writeln!(self.svg, r#""/>"#)
    }

    /// A line with a letter that no font here has is left to the fonts of whoever opens the file.
    fn text(&mut self, line: &'a Line, origin: Vec2, color: Color) -> fmt::Result {
        let [x, y, size, width] = [origin.x, origin.y, line.size, line.width].map(round2);
        let (color, mut unseen) = (hex(color), String::new());
        if line.glyphs.iter().all(|glyph| glyph.id != 0) {
            let scale = line.size / GLYPH_SIZE;
            writeln!(
                self.svg,
                r#"<g fill="{color}" transform="translate({x} {y}) scale({scale})">"#
            )?;
            for glyph in &line.glyphs {
                let next = self.glyphs.len();
                let id = *self.glyphs.entry((&glyph.font.name, glyph.id)).or_insert(next);
                if id == next {
                    write!(self.svg, "<defs>")?;
                    self.path(
                        &format!(r#"id="g{id}""#),
                        &glyph.font.outline(glyph.id, GLYPH_SIZE),
                    )?;
                    write!(self.svg, "</defs>")?;
                }
                let Vec2 { x, y } = (glyph.at / scale).round();
                write!(self.svg, r##"<use xlink:href="#g{id}" x="{x}" y="{y}"/>"##)?;
            }
            writeln!(self.svg, "</g>")?;
            unseen = format!(r#" fill-opacity="0" textLength="{width}""#);
        }
        let words = escape(line.words.as_str());
        writeln!(
            self.svg,
            r#"<text fill="{color}" x="{x}" y="{y}" font-size="{size}"{unseen}>{words}</text>"#
        )
    }
}
