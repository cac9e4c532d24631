//! Wooden furniture.

use super::*;
use crate::model::*;

/// The height of a table's top.
pub const TABLE: f32 = 0.9;

/// Boards side by side, along X, with their tops at height 0.
pub fn planks(length: f32, width: f32, count: u32, wood: Paint) -> Shape {
    let (mut dice, board) = (Dice::new(count.into()), width / count as f32);
    each(spaced(count, board), |z| {
        block(length + dice.within(0.04), 0.13, board, dice.tint(wood)).at(0.0, -0.13, z)
    })
}

/// Four legs, at the corners of a rectangle.
pub fn legs(length: f32, width: f32, height: f32, thickness: f32, paint: Paint) -> Shape {
    let leg = cuboid(thickness, height, thickness, paint);
    leg.at(length / 2.0, 0.0, width / 2.0).mirrored().two_faced()
}

pub fn table(length: f32, width: f32, wood: Paint) -> Shape {
    planks(length, width, 3, wood).up(TABLE)
        + legs(length - 0.4, width - 0.3, TABLE - 0.1, 0.17, DARK_WOOD)
        + cuboid(length - 0.4, 0.16, width - 0.3, DARK_WOOD).up(TABLE - 0.28)
}

pub fn stool(wood: Paint) -> Shape {
    lathe(&[(0.0, 0.42), (0.31, 0.42), (0.31, 0.51), (0.27, 0.55), (0.0, 0.55)], 8, wood)
        + strut([0.23, 0.02, 0.0], [0.14, 0.45, 0.0], 0.09, DARK_WOOD).around(3)
}

/// A mattress with a pillow and a turned-down blanket, with its head at -Z.
pub fn bedclothes(width: f32, length: f32, blanket: Paint) -> Shape {
    block(width, 0.2, length, LINEN.shade(0.85))
        + block(width + 0.07, 0.25, length * 0.62, blanket).at(0.0, 0.0, length * 0.2)
        + block(width + 0.1, 0.28, 0.24, blanket.shade(1.45)).at(0.0, 0.0, length * -0.1)
        + block(width * 0.66, 0.16, 0.4, LINEN).tilt(10.0).at(0.0, 0.19, 0.26 - length / 2.0)
}

/// Open shelves, with each row's goods standing on its shelf.
pub fn shelves(width: f32, wood: Paint, rows: [Shape; 3]) -> Shape {
    let back = each(spaced(5, width / 5.0), |x| {
        relief(
            &rectangle((x - width / 10.0, 0.0), (x + width / 10.0, 2.0)),
            0.03,
            0.02,
            wood.shade(1.1),
        )
    });
    let side = block(0.12, 2.05, 0.56, wood).at(width / 2.0, 0.0, 0.0);
    let rows = each(rows.into_iter().zip([0.2, 0.8, 1.4]), |(goods, y)| {
        (cuboid(width, 0.08, 0.5, wood).up(-0.08) + goods).up(y)
    });
    side.mirrored()
        + rows
        + cuboid(width, 2.0, 0.03, wood.shade(0.4)).at(0.0, 0.0, -0.2)
        + back.turn(180.0).at(0.0, 0.0, -0.215)
        + block(width + 0.22, 0.12, 0.6, wood).up(2.0)
}

/// A carpet made of rectangles, each within the last by its margin.
pub fn carpet(length: f32, width: f32, borders: &[(f32, Paint)]) -> Shape {
    each(borders.iter().enumerate(), |(layer, &(margin, paint))| {
        let (x, y) = (length / 2.0 - margin, width / 2.0 - margin);
        relief(&rectangle((-x, -y), (x, y)), 0.03 + 0.005 * layer as f32, 0.01, paint).tilt(-90.0)
    })
}

pub fn stump() -> Shape {
    lathe(&[(0.33, 0.0), (0.27, 0.14), (0.27, 0.5)], 7, DARK_WOOD).faceted()
        + cylinder(0.27, 0.01, 7, PALE_WOOD).up(0.5)
        + cylinder(0.14, 0.016, 7, Paint::matt(0xd1a16e)).up(0.5)
}

/// A long seat without a back.
pub fn bench(wood: Paint) -> Shape {
    let trestle = block(0.16, 0.42, 0.42, DARK_WOOD).at(0.75, 0.0, 0.0);
    planks(2.0, 0.52, 2, wood).up(0.53)
        + trestle.mirrored()
        + cuboid(1.5, 0.1, 0.08, DARK_WOOD).up(0.16)
}
