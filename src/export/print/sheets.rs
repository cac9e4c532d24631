//! A map for miniatures, at one inch to a square, on sheets that are laid edge to edge. Lengths are
//! in points.

use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2};

use super::cuts;
use crate::canvas::{Align, Canvas, Line, Path, Pen, Style};
use crate::export::battle::Stage;
use crate::export::plan::{INK, Plan, RED, WHITE, black_and_white, corner_of, size_of};
use crate::export::{ExportError, Job, Selection};
use crate::layout::{Cell, Region};

const INCH: f32 = 72.0;
/// The least paper that is left round the squares of a sheet.
const MARGIN: f32 = 0.5 * INCH;
/// How far the picture runs on past the cut, so that a wall on it is whole.
const BLEED: f32 = 7.0;
/// How far from a sheet's corner its cutting marks begin and end.
const MARK: [f32; 2] = [9.0, 20.0];
const TEXT: f32 = 8.5;

/// A guide to laying out the sheets of one level, and then those, unless there are more than `most`.
pub(super) fn of(selection: Selection, job: Job, most: usize) -> Result<Vec<Canvas>, ExportError> {
    let (squares, paper) = (selection.layout[0].squares_per_cell(), job.options.paper.size());
    let sheet = ((paper.as_vec2() - 2.0 * MARGIN) / INCH).as_ivec2();
    if selection.level().floor_count() * squares.pow(2) as usize
        > most * sheet.element_product() as usize
    {
        return Err(ExportError::TooManyPages);
    }
    let stage = Stage::of(selection, job);
    let plan = Plan {
        things: &stage.things,
        squares,
        ..Plan::new(&stage.plan, Vec2::ZERO, INCH * squares as f32)
    };
    let pieces = cuts::of(&floor_squares(&plan), sheet);
    if pieces.len() > most {
        return Err(ExportError::TooManyPages);
    }
    let mut picture = Canvas::new((size_of(plan.region) * plan.scale).as_uvec2(), WHITE);
    plan.draw(&mut picture);
    if job.options.black_and_white {
        picture.recolor(black_and_white);
    }
    let set = Set {
        picture: Arc::new(picture),
        pieces,
        paper,
        title: selection.title().unwrap_or_default(),
    };
    Ok([set.guide()].into_iter().chain((0..set.pieces.len()).map(|nth| set.sheet(nth))).collect())
}

/// The squares that have any floor, counted from the corner of the plan.
fn floor_squares(plan: &Plan) -> Vec<Cell> {
    /// A wall covers floor that reaches less far into a square than this share of it.
    const UNDER_THE_WALL: f32 = 0.06;
    let (level, squares) = (plan.level, plan.squares as i32);
    let is_floor = |square: &Cell| {
        let corners = [Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)];
        let points =
            corners.map(|way| (square.centre() + way * (0.5 - UNDER_THE_WALL)) / squares as f32);
        points
            .into_iter()
            .any(|at| level.is_floor(plan.outline.cell_at(corner_of(plan.region) + at)))
    };
    let near =
        plan.region.cells().filter(|&cell| level.is_floor(cell) || plan.outline.is_warped(cell));
    let first_squares = near
        .map(|cell| Cell::under((cell.centre().floor() - corner_of(plan.region)) * squares as f32));
    let all = first_squares
        .flat_map(|min| Region { min, max: min.offset(squares - 1, squares - 1) }.cells());
    all.filter(is_floor).collect()
}

/// The sheets of one level.
struct Set {
    picture: Arc<Canvas>,
    /// The squares of each.
    pieces: Vec<Region>,
    paper: UVec2,
    title: String,
}

impl Set {
    /// A page that is turned on its side if something of this `size` is wider than it is tall.
    fn page_for(&self, size: Vec2) -> Canvas {
        Canvas::new(
            if size.x > size.y { UVec2::new(self.paper.y, self.paper.x) } else { self.paper },
            WHITE,
        )
    }

    fn sheet(&self, nth: usize) -> Canvas {
        let piece = self.pieces[nth];
        let size = size_of(piece) * INCH;
        let mut canvas = self.page_for(size);
        // On a whole eighth of an inch, so that the grid falls evenly on a printer's dots.
        let corner = ((canvas.size() - size) / 2.0 / (INCH / 8.0)).round() * (INCH / 8.0);
        let (origin, middle) = (corner - corner_of(piece) * INCH, corner + size / 2.0);
        let window = Path::between(corner - BLEED, corner + size + BLEED);
        canvas.clipped(window, |canvas| canvas.inset(&self.picture, origin, 1.0));
        for outward in [Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)] {
            let mark = |way: Vec2| MARK.map(|far| middle + outward * (size / 2.0 + way * far));
            canvas.stroke(Path::lines([Vec2::X, Vec2::Y].map(mark)), Pen::new(0.6, INK));
        }
        for way in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
            let moved =
                Region { min: piece.min.offset(way.x, way.y), max: piece.max.offset(way.x, way.y) };
            for (other, &beside) in
                self.pieces.iter().enumerate().filter(|&(other, _)| other != nth)
            {
                if let Some(edge) = beside.intersection(moved) {
                    let at = origin + (corner_of(edge) + size_of(edge) / 2.0) * INCH;
                    let at = at - way.as_vec2() * (INCH / 2.0 - BLEED - 0.8 * TEXT);
                    canvas.write(name(other, TEXT), at, Align::Center, RED);
                }
            }
        }
        // It is inside the cut, so that a loose piece can be told from the others.
        canvas.fill(Path::circle(corner + TEXT, 0.8 * TEXT), WHITE);
        canvas.write(name(nth, TEXT), corner + TEXT, Align::Center, RED);
        canvas
    }

    /// The whole map, small, with the outline and the name of each sheet.
    fn guide(&self) -> Canvas {
        let (whole, mut canvas) = (self.picture.size(), self.page_for(self.picture.size()));
        let (space, middle) = (canvas.size() - Vec2::new(2.0, 4.0) * MARGIN, canvas.size() / 2.0);
        let scale = (space / whole).min_element().min(0.5);
        let corner = middle - whole * scale / 2.0;
        canvas.inset(&self.picture, corner, scale);
        for (nth, &piece) in self.pieces.iter().enumerate() {
            let (min, size) =
                (corner + corner_of(piece) * INCH * scale, size_of(piece) * INCH * scale);
            canvas.stroke(Path::between(min, min + size), Pen::new(0.9, RED));
            let letters = (size.min_element() / 3.0).clamp(7.0, 16.0);
            canvas.shade(Path::circle(min + size / 2.0, 0.8 * letters), WHITE, 0.85);
            canvas.write(name(nth, letters), min + size / 2.0, Align::Center, RED);
        }
        let title = Line::fitted(&self.title, Style::Title, 2.0 * TEXT, space.x);
        canvas.write(title, middle.with_y(MARGIN), Align::Center, INK);
        let words = "Print at 100%, cut at the marks, and lay the sheets out so. Each edge has the number of its neighbour.";
        canvas.text(words, middle.with_y(MARGIN + 2.6 * TEXT), 1.1 * TEXT, Align::Center, INK);
        canvas
    }
}

fn name(nth: usize, size: f32) -> Line {
    Line::new(&(nth + 1).to_string(), Style::Bold, size)
}
