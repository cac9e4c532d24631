//! A flight of dressed stone, and a balustrade.

use glam::Vec3;

use super::*;
use crate::kit::Piece;
use crate::model::*;
use crate::parts::*;

pub fn pieces() -> Vec<Piece> {
    vec![
        Piece::new("stairs", "flight", flight(CELL)),
        Piece::prop("stairs", "stairs", flight(0.7 * CELL)),
        Piece::new("rail", "balustrade", rail()),
    ]
}

/// Each tread is two slabs, whose joint is to the left and the right by turns.
fn flight(width: f32) -> Shape {
    let dice = &mut Dice::new(1);
    treads(CELL, HEIGHT, |tread| {
        let joint = width * 0.21 * [-1.0, 1.0][tread.number % 2];
        let slabs = each([(-width / 2.0, joint), (joint, width / 2.0)], |(from, to)| {
            let outline = rectangle((from, -tread.depth / 2.0), (to, tread.depth / 2.0));
            relief(&outline, 0.1, 0.025, dice.tint(PALE_STONE).shade(0.86))
                .tilt(-90.0)
                .up(tread.top - 0.1)
        });
        let riser = cuboid(width, tread.top - 0.1, tread.depth, dice.tint(DARK_STONE));
        slabs + riser.without(Vec3::NEG_Y)
    })
}

fn rail() -> Shape {
    let profile = [(0.085, 0.12), (0.055, 0.2), (0.105, 0.36), (0.05, 0.6), (0.08, 0.72)];
    let balusters = each(spaced(6, CELL / 6.0), |x| lathe(&profile, 6, STONE).at(x, 0.0, 0.0));
    cuboid(CELL, 0.13, 0.26, DARK_STONE) + balusters + cuboid(CELL, 0.12, 0.28, PALE_STONE).up(0.71)
}
