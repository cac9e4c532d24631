//! The footprints of rooms that are round, octagonal, caves or drawn with slanted walls. Each keeps
//! a margin of rock round its curves, so its doors can only be where its wall is straight.

use std::collections::BTreeSet;
use std::rc::Rc;

use glam::IVec2;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::footprint::Footprint;
use crate::generate::shapes::{Corner, Curve, Form};
use crate::layout::{Cell, Region, RoomRole, Vertex};
use crate::recipe::flow::{Shape, Slant, Style};

/// The widths of the doors of a room, and how many cells to add to them after attempts that failed.
#[derive(Clone, Copy)]
pub(super) struct Doors<'a> {
    pub widths: &'a [i32],
    pub extra_wall: i32,
}

impl Doors<'_> {
    /// The straight wall that each of the four sides needs.
    fn per_side(self) -> i32 {
        let widest = self.widths.iter().copied().max().unwrap_or(1);
        let in_a_side = (self.widths.len() as i32 + 3) / 4;
        in_a_side.max(1) * (widest + 1) - 1 + self.extra_wall
    }
}

/// The rectangle of a room that has a style and no `size`.
pub(super) fn usual_size(
    style: Style,
    role: RoomRole,
    doors: Doors,
    rng: &mut ChaCha8Rng,
) -> Shape {
    let is_grand = role == RoomRole::Boss;
    let curves = match style {
        Style::Round if role == RoomRole::Treasure && doors.per_side() == 1 => 2,
        Style::Round | Style::Cave if !is_grand => 4,
        Style::Round | Style::Cave | Style::Octagon => 6,
    };
    let side = doors.per_side() + curves.max(doors.per_side() / 2 * 2);
    let mut more = || if style == Style::Cave { rng.random_range(0..=3) } else { 0 };
    Shape::rectangle(side + more(), side + more())
}

/// The footprint of `rectangle` in this style.
pub(super) fn of_style(
    rectangle: &Shape,
    style: Style,
    doors: Doors,
    centres_doors: bool,
    rng: &mut ChaCha8Rng,
) -> Rc<Footprint> {
    let bounds = Region::around(rectangle.cells.iter().copied()).expect("a shape has floor");
    let mut corners = match style {
        Style::Round | Style::Cave => Form::Round(doors.per_side()).corners(bounds),
        Style::Octagon => Form::Octagon(doors.per_side()).corners(bounds),
    };
    if style == Style::Cave {
        // Corners of different sizes make it lopsided. Its walls are worn later, with its passages.
        for corner in &mut corners {
            corner.size = (corner.size - rng.random_range(0..=1)).max(1);
            corner.curve = if rng.random() { Curve::Diagonal } else { corner.curve };
        }
    }
    let lost = BTreeSet::from_iter(corners.iter().flat_map(|corner| corner.lost_cells()));
    let mut shape = rectangle.clone();
    shape.cells.retain(|cell| !lost.contains(cell));
    shape.margin = margin(&shape, &corners, style == Style::Octagon);
    shape.margin.extend(lost);
    corners.retain(|_| style != Style::Cave);
    Footprint::new(shape, corners, 0, centres_doors)
}

/// The footprint of a shape as it is drawn, in one pose.
pub(super) fn of_drawing(mut shape: Shape, doors: Doors, centres_doors: bool) -> Rc<Footprint> {
    let corner = |&Slant { cell, inside }: &Slant| {
        let inward = IVec2::new(inside.x - cell.x, inside.y - cell.y);
        Corner { cell, inward, size: 1, curve: Curve::Diagonal }
    };
    let corners = Vec::from_iter(shape.slants.iter().map(corner));
    let with_margin = |shape: &Shape, spares_ends| {
        let margin = [margin(shape, &corners, spares_ends), shape.margin.clone()].concat();
        Footprint::new(Shape { margin, ..shape.clone() }, corners.clone(), 0, centres_doors)
    };
    if corners.is_empty() {
        return Footprint::new(shape, corners, 0, centres_doors);
    }
    let widest = doors.widths.iter().copied().max().unwrap_or(1) as u8;
    let roomy = with_margin(&shape, true);
    if doors.extra_wall == 0 && roomy.doors(widest).len() > doors.widths.len() {
        return roomy;
    }
    // As a last resort a door may break through a slanted wall.
    shape.margin.clear();
    match doors.extra_wall {
        0 | 1 => with_margin(&shape, false),
        _ => Footprint::new(shape, corners, 0, centres_doors),
    }
}

/// The rock that touches `corners`. With `spares_ends` it keeps doors a cell away from them, as a
/// gate must be from a diagonal.
fn margin(shape: &Shape, corners: &[Corner], spares_ends: bool) -> Vec<Cell> {
    let vertices = corners.iter().flat_map(|corner| {
        let ends =
            corner.ends().into_iter().filter(|_| spares_ends && corner.curve == Curve::Diagonal);
        corner.bends().map(|(vertex, _)| vertex).chain(ends)
    });
    vertices.flat_map(Vertex::cells).filter(|&cell| !shape.has(cell)).collect()
}
