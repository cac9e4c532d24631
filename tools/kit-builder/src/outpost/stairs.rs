//! Steps with a strip of light in each riser, and a safety rail.

use glam::Vec3;

use super::*;
use crate::kit::Piece;
use crate::parts::*;

pub fn pieces() -> Vec<Piece> {
    vec![
        Piece::new("stairs", "flight", flight(CELL)),
        Piece::prop("stairs", "stairs", flight(0.7 * CELL)),
        Piece::new("rail", "safety_rail", rail()),
    ]
}

fn flight(width: f32) -> Shape {
    treads(CELL, HEIGHT, |tread| {
        let front = tread.depth / 2.0;
        let edge =
            cuboid(width * 0.12, 0.07, tread.depth, ORANGE).at(width * 0.44, tread.top - 0.07, 0.0);
        cuboid(width * 0.76, 0.07, tread.depth, ALLOY).up(tread.top - 0.07)
            + edge.mirrored()
            + cuboid(width, tread.top - 0.07, tread.depth - 0.03, FRAME)
                .without(Vec3::NEG_Y)
                .at(0.0, 0.0, -0.015)
            + patch(width * 0.6, 0.04, TRACE).at(0.0, tread.top - 0.16, front - 0.025)
    })
}

fn rail() -> Shape {
    let posts = each(spaced(3, CELL / 3.0), |x| cuboid(0.08, 0.8, 0.1, FRAME).at(x, 0.0, 0.0));
    let bars = cuboid(CELL, 0.09, 0.13, YELLOW).up(0.78) + cuboid(CELL, 0.05, 0.05, HULL).up(0.43);
    posts + bars + cuboid(CELL, 0.14, 0.06, ALLOY)
}
