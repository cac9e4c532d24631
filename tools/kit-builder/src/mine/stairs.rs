//! Steps that are cut in the rock and shod with planks, and a timber fence.

use glam::Vec3;

use super::*;
use crate::kit::Piece;
use crate::model::*;
use crate::parts::*;

pub fn pieces() -> Vec<Piece> {
    vec![
        Piece::new("stairs", "flight", flight(CELL)),
        Piece::prop("stairs", "stairs", flight(0.7 * CELL)),
        Piece::new("rail", "fence", rail()),
    ]
}

fn flight(width: f32) -> Shape {
    let dice = &mut Dice::new(5);
    treads(CELL, HEIGHT, |tread| {
        let plank = block(width * dice.between(0.9, 0.98), 0.09, tread.depth, dice.tint(TIMBER));
        let peg = cuboid(0.09, 0.2, 0.05, OLD_TIMBER).at(
            width * 0.33,
            tread.top - 0.29,
            tread.depth / 2.0 - 0.03,
        );
        let rock = cuboid(width, tread.top - 0.09, tread.depth - 0.04, dice.tint(DARK_ROCK));
        plank.up(tread.top - 0.09) + peg.mirrored() + rock.without(Vec3::NEG_Y).at(0.0, 0.0, -0.02)
    })
}

fn rail() -> Shape {
    let (dice, half) = (&mut Dice::new(9), CELL / 2.0);
    let stakes = each(spaced(2, half), |x| block(0.13, 0.78, 0.15, OLD_TIMBER).at(x, 0.0, 0.0));
    let bars = each([0.28, 0.6], |y| cuboid(CELL, 0.11, 0.07, dice.tint(TIMBER)).up(y));
    stakes + bars + strut([-half / 2.0, 0.12, 0.0], [half / 2.0, 0.62, 0.0], 0.055, OLD_TIMBER)
}
