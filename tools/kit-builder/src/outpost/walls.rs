//! Thin panelled bulkheads, their columns and corners, and the wall lamp.

use glam::Vec3;

use super::*;
use crate::kit::Piece;
use crate::parts::corners;

/// The depth of the core, to which the panels are fixed.
const CORE: f32 = 0.1;
pub const CAP: f32 = HEIGHT - 0.3;

pub fn pieces() -> Vec<Piece> {
    let wall = |name, feature: Shape| {
        Piece::new("wall", name, bulkhead() + feature.at(0.0, 0.0, CORE + 0.034))
    };
    let vent = panel(0.7, 0.6, ALLOY) + slots(0.52, 4).at(0.0, 0.0, 0.035);
    let chevrons = each(spaced(3, 0.2), |x| {
        decal(&[(0.06, 0.0), (0.16, 0.0), (0.0, 0.2), (-0.1, 0.2)], ORANGE).at(x, 0.0, 0.0)
    });
    let mut pieces = vec![
        wall("wall_plain", Shape::default()).weight(10),
        wall(
            "wall_marked",
            (chevrons.clone() + chevrons.stretch(1.0, -1.0, 1.0)).at(1.05, 1.8, 0.0),
        )
        .weight(3),
        wall("wall_vents", vent.at(1.05, 1.95, 0.0).mirrored()).weight(3),
        wall("wall_pipes", pipes()).weight(2),
        wall("wall_terminal", terminal()).weight(2),
        Piece::new("post", "post", column()),
        Piece::new("torch", "torch_lamp", lamp()).flame([0.0, 2.1, 0.36]).pinned(),
    ];
    let section = [
        (0.24, 0.0, FRAME),
        (0.24, 0.15, FRAME),
        (0.16, 0.34, ALLOY),
        (0.16, 0.97, ORANGE),
        (0.16, 1.13, ALLOY),
        (0.16, CAP, FRAME),
        (0.245, CAP + 0.09, ALLOY.shade(1.2)),
        (0.245, CAP + 0.22, ALLOY.shade(1.2)),
        (0.17, HEIGHT + 0.035, ALLOY.shade(1.2)),
    ];
    pieces.extend(corners(0.42, &section, |shape| shape.fade(0.75, 0.0, 2.0)));
    pieces
}

/// A section of (depth, height) points, run along the whole cell.
fn rail(section: &[Point], paint: Paint) -> Shape {
    prism(section, CELL, paint).turn(90.0)
}

pub fn skirting(length: f32) -> Shape {
    let section =
        [(-0.22, 0.0), (0.22, 0.0), (0.22, 0.14), (CORE, 0.32), (-CORE, 0.32), (-0.22, 0.14)];
    rail(&section, FRAME).stretch(length / CELL, 1.0, 1.0)
}

fn bulkhead() -> Shape {
    let face = |upper: Paint, band: Paint| {
        let bays = each(spaced(3, 1.05), |x| panel(1.0, 1.36, upper).at(x, 1.87, 0.0));
        let dado = each(spaced(2, 1.58), |x| panel(1.53, 0.56, ALLOY).at(x, 0.63, 0.0));
        (bays + dado + patch(CELL, 0.16, band).at(0.0, 1.05, 0.01)).at(0.0, 0.0, CORE)
    };
    let strip = relief(&rectangle((-1.1, 0.2), (1.1, 0.27)), 0.05, 0.01, STRIP).at(0.0, 0.0, 0.14);
    let core = cuboid(CELL, CAP - 0.32, CORE * 2.0, FRAME.shade(1.4)).up(0.32);
    let body =
        core + skirting(CELL) + face(HULL, ORANGE) + face(ALLOY.shade(1.2), FRAME).turn(180.0);
    body.without(Vec3::NEG_Y).fade(0.75, 0.0, 2.0) + strip + cap()
}

/// The rail along the top of one cell of wall.
pub fn cap() -> Shape {
    let section = [
        (-CORE, 0.0),
        (CORE, 0.0),
        (0.23, 0.1),
        (0.23, 0.21),
        (0.16, 0.3),
        (-0.16, 0.3),
        (-0.23, 0.21),
        (-0.23, 0.1),
    ];
    let inlay = each(spaced(2, 1.6), |x| {
        relief(&lozenge(1.3, 0.12, 0.03), 0.02, 0.015, TRACE).at(x, 0.0, 0.0)
    });
    (rail(&section, ALLOY.shade(1.2)) + inlay.tilt(-90.0).up(0.3)).up(CAP)
}

fn pipes() -> Shape {
    let pipe = |x: f32, radius: f32, paint| {
        let collars = each([0.6, 2.1], |y| cylinder(radius + 0.025, 0.1, 6, FRAME).up(y));
        (lathe(&[(radius, 0.15), (radius, CAP + 0.08)], 6, paint) + collars).at(x, 0.0, 0.01)
    };
    pipe(-1.15, 0.08, TEAL) + pipe(-0.9, 0.06, YELLOW) + pipe(1.1, 0.08, ALLOY)
}

fn terminal() -> Shape {
    let keys = each(spaced(3, 0.2).zip([ORANGE, TEAL, FRAME]), |(x, paint)| {
        patch(0.14, 0.08, paint).at(x, -0.44, 0.0)
    });
    (screen(0.62, 0.48) + keys).at(-1.05, 1.9, 0.0)
}

fn column() -> Shape {
    let section = |width: f32, height: f32, paint| {
        prism(&lozenge(width, width, 0.08), height, paint).tilt(90.0).up(height / 2.0)
    };
    let strips = patch(0.08, 1.3, STRIP).at(0.0, 1.65, 0.275).around(4);
    (section(0.64, 0.45, FRAME) + section(0.54, CAP, ALLOY)).fade(0.75, 0.0, 2.0)
        + strips
        + block(0.66, 0.5, 0.66, ALLOY.shade(1.2)).up(CAP - 0.06)
        + panel(0.42, 0.42, ORANGE).tilt(-90.0).up(CAP + 0.44)
}

fn lamp() -> Shape {
    block(0.8, 0.26, 0.14, FRAME).at(0.0, 2.1, 0.07)
        + block(0.62, 0.14, 0.14, LAMP).at(0.0, 2.14, 0.14)
}
