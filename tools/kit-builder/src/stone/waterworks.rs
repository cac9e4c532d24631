//! The well and the fountain.

use super::*;
use crate::kit::Piece;
use crate::model::*;
use crate::parts::*;

pub fn pieces() -> Vec<Piece> {
    vec![
        Piece::special("shrine", "well", well()),
        Piece::special("shrine", "fountain", fountain()),
        Piece::prop("clutter", "bucket", bucket().scale(1.15)),
    ]
}

fn well() -> Shape {
    let dice = &mut Dice::new(1);
    let courses = each([(0.0, 0.0), (0.33, 22.5)], |(y, angle)| {
        let stone = rectangle((-0.33, y), (0.33, y + 0.33));
        each(0..8, |i| {
            relief(&stone, 0.06, 0.04, dice.tint(STONE))
                .at(0.0, 0.0, 0.79)
                .turn(45.0 * i as f32 + angle)
        })
    });
    courses
        + lathe(&[(0.8, 0.0), (0.8, 0.66)], 16, STONE.shade(0.6))
        + lathe(
            &[(0.8, 0.64), (0.96, 0.66), (0.96, 0.8), (0.91, 0.84), (0.66, 0.84), (0.64, 0.7)],
            8,
            PALE_STONE,
        )
        .faceted()
        + lathe(&[(0.64, 0.7), (0.64, 0.45)], 8, DARK_STONE.shade(0.5))
        + disc(0.65, 8, WATER.shade(0.6)).up(0.5)
        + windlass(0.76).up(0.2)
}

fn fountain() -> Shape {
    let spray = Paint::metal(0xa8e0f5);
    let basin = [
        (1.3, 0.0),
        (1.3, 0.12),
        (1.2, 0.16),
        (1.2, 0.42),
        (1.3, 0.46),
        (1.3, 0.58),
        (1.06, 0.58),
        (1.06, 0.4),
    ];
    let stem = [
        (0.36, 0.4),
        (0.18, 0.7),
        (0.16, 1.05),
        (0.62, 1.3),
        (0.64, 1.42),
        (0.52, 1.42),
        (0.5, 1.36),
    ];
    let finial = [(0.16, 1.36), (0.09, 1.65), (0.22, 1.8), (0.0, 1.84)];
    let stream = strut([0.5, 1.42, 0.0], [0.72, 1.36, 0.0], 0.08, spray)
        + strut([0.7, 1.38, 0.0], [0.83, 0.45, 0.0], 0.07, spray)
        + disc(0.16, 6, spray).at(0.83, 0.466, 0.0);
    lathe(&basin, 8, STONE.shade(1.1)).faceted()
        + (lathe(&stem, 8, PALE_STONE) + lathe(&finial, 8, PALE_STONE)).faceted()
        + disc(1.08, 8, WATER).up(0.46)
        + disc(0.52, 8, WATER).up(1.39)
        + stream.around(4)
        + lathe(&[(0.04, 1.82), (0.13, 2.12), (0.0, 2.22)], 5, spray)
}
