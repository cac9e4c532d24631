//! Writes a canvas as SVG.

use std::fmt::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::Vec2;
use quick_xml::escape::escape;

use super::{Canvas, Color, Shape, Text, hex, png, round2};

impl Canvas {
    /// Writes the picture as an SVG file.
    pub fn write_svg(&self, svg: &mut impl Write) -> fmt::Result {
        let [width, height] = self.size.to_array();
        writeln!(
            svg,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Hack, 'DejaVu Sans Mono', Menlo, Consolas, monospace">"#
        )?;
        writeln!(svg, r#"<rect width="{width}" height="{height}" {}/>"#, fill(self.background))?;
        self.shapes.iter().try_for_each(|shape| write_shape(svg, shape))?;
        writeln!(svg, "</svg>")
    }
}

fn write_shape(svg: &mut impl Write, shape: &Shape) -> fmt::Result {
    match shape {
        Shape::Rects(rects, _) if rects.is_empty() => Ok(()),
        Shape::Rects(rects, color) => {
            write!(svg, r#"<path {} d=""#, fill(*color))?;
            for [at, size] in rects {
                let [x, y, width, height] = [at.x, at.y, size.x, size.y].map(round2);
                write!(svg, "M{x} {y}h{width}v{height}h-{width}z")?;
            }
            writeln!(svg, r#""/>"#)
        }
        Shape::Quads(quads, _) if quads.is_empty() => Ok(()),
        Shape::Quads(quads, color) => {
            write!(svg, r#"<path {} d=""#, fill(*color))?;
            quads
                .iter()
                .try_for_each(|quad| write_points(svg, quad).and_then(|()| write!(svg, "z")))?;
            writeln!(svg, r#""/>"#)
        }
        Shape::Polylines(lines, ..) if lines.is_empty() => Ok(()),
        Shape::Polylines(lines, width, color) => {
            write!(svg, r#"<path {} d=""#, stroke(*width, *color))?;
            lines.iter().try_for_each(|line| write_points(svg, line))?;
            writeln!(svg, r#""/>"#)
        }
        Shape::Polygon(corners, color) => {
            write!(svg, r#"<polygon {} points=""#, fill(*color))?;
            corners.iter().try_for_each(|at| write!(svg, "{},{} ", round2(at.x), round2(at.y)))?;
            writeln!(svg, r#""/>"#)
        }
        Shape::Disc(center, radius, color) => {
            let [x, y, radius] = [center.x, center.y, *radius].map(round2);
            writeln!(svg, r#"<circle {} cx="{x}" cy="{y}" r="{radius}"/>"#, fill(*color))
        }
        Shape::Lines(lines, ..) if lines.is_empty() => Ok(()),
        Shape::Lines(lines, width, color) => {
            write!(svg, r#"<path {} d=""#, stroke(*width, *color))?;
            for [from, to] in lines {
                let [x, y, dx, dy] = [from.x, from.y, to.x - from.x, to.y - from.y].map(round2);
                write!(svg, "M{x} {y}l{dx} {dy}")?;
            }
            writeln!(svg, r#""/>"#)
        }
        Shape::Text(Text { words, origin, size, color }) => {
            let [x, y, size] = [origin.x, origin.y, *size].map(round2);
            let (fill, words) = (fill(*color), escape(words.as_str()));
            writeln!(svg, r#"<text {fill} x="{x}" y="{y}" font-size="{size}">{words}</text>"#)
        }
        Shape::Image(at, image) => {
            let (x, y, (width, height)) = (at.x, at.y, image.dimensions());
            let data = BASE64_STANDARD.encode(png::encode(image));
            writeln!(
                svg,
                r#"<image x="{x}" y="{y}" width="{width}" height="{height}" href="data:image/png;base64,{data}"/>"#
            )
        }
    }
}

fn write_points(svg: &mut impl Write, points: &[Vec2]) -> fmt::Result {
    let verbs = std::iter::once('M').chain(std::iter::repeat('L'));
    verbs
        .zip(points)
        .try_for_each(|(verb, at)| write!(svg, "{verb}{} {}", round2(at.x), round2(at.y)))
}

fn stroke(width: f32, color: Color) -> String {
    format!(r#"fill="none" stroke="{}" stroke-width="{}""#, hex(color), round2(width))
}

fn fill(color: Color) -> String {
    format!(r#"fill="{}""#, hex(color))
}
