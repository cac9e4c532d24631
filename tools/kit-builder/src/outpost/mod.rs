//! `outpost`: a far station of white panels, orange trim and strips of light.

mod facilities;
mod floors;
mod gates;
mod machines;
mod quarters;
mod stairs;
mod walls;

use crate::glb::Shading;
use crate::kit::Kit;
use crate::model::*;

const CELL: f32 = 3.2;
const HEIGHT: f32 = 2.9;

const HULL: Paint = Paint::matt(0xd3dae2);
const ALLOY: Paint = Paint::matt(0x8794a8);
const FRAME: Paint = Paint::matt(0x58657f);
const RUBBER: Paint = Paint::matt(0x272d3d);
const ORANGE: Paint = Paint::matt(0xf5862b);
const YELLOW: Paint = Paint::matt(0xf7c531);
const TEAL: Paint = Paint::matt(0x2aa7b0);
const STRIP: Paint = Paint::glow(0x14b0ff, 3);
/// Dim, since it runs along the top of every wall.
const TRACE: Paint = Paint::glow(0x22a6e0, 1);
const LAMP: Paint = Paint::glow(0xd6f0ff, 4);
const ALARM: Paint = Paint::glow(0xff1e14, 3);
const AMBER: Paint = Paint::glow(0xff9410, 3);
const SCREEN: Paint = Paint::glow(0x14608f, 1);

pub fn kit() -> Kit {
    let pieces = [
        floors::pieces(),
        walls::pieces(),
        gates::pieces(),
        stairs::pieces(),
        quarters::pieces(),
        machines::pieces(),
        facilities::pieces(),
    ];
    Kit {
        name: "outpost",
        cell_size: CELL,
        wall_height: HEIGHT,
        scale: 1.0,
        light: [
            ("torch", 0xffe0b8),
            ("ambient", 0xb4c8ff),
            ("boss", 0xdaa6f5),
            ("sealed", 0xff2620),
        ],
        shading: Shading::Smooth,
        pieces: pieces.into_iter().flatten().collect(),
    }
}

/// The outline of a rectangle around the origin, with its corners cut off.
fn lozenge(width: f32, height: f32, cut: f32) -> Vec<Point> {
    chamfered(&rectangle((-width / 2.0, -height / 2.0), (width / 2.0, height / 2.0)), || cut)
}

/// A raised panel around the origin, facing +Z.
fn panel(width: f32, height: f32, paint: Paint) -> Shape {
    relief(&lozenge(width, height, width.min(height) * 0.12), 0.03, 0.02, paint)
}

/// A band of warning stripes around the origin, facing +Z.
fn hazard(width: f32, height: f32) -> Shape {
    let half = height / 2.0;
    let stripe = decal(&[(-height, -half), (0.0, -half), (height, half), (0.0, half)], RUBBER);
    let stripes = each(spaced((width / height / 2.0) as u32, height * 2.0), |x| {
        stripe.clone().at(x, 0.0, 0.005)
    });
    patch(width, height, YELLOW) + stripes
}

/// A grille of slots around the origin, facing +Z.
fn slots(width: f32, count: u32) -> Shape {
    each(spaced(count, 0.11), |y| patch(width, 0.055, RUBBER).up(y))
}

/// A lit screen with a bar chart on it, around the origin, facing +Z.
fn screen(width: f32, height: f32) -> Shape {
    let bars = each(spaced(5, 0.16).zip([0.3, 0.55, 0.4, 0.7, 0.5]), |(x, value)| {
        patch(0.09, value, STRIP).at(x, value / 2.0 - 0.35, 0.005)
    });
    panel(width + 0.14, height + 0.14, RUBBER)
        + (patch(1.0, 1.0, SCREEN) + bars).stretch(width, height, 1.0).at(0.0, 0.0, 0.035)
}
