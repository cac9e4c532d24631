//! The cells, and the torture chamber.

use crate::kit::Piece;
use crate::model::*;
use crate::parts::*;

pub fn pieces() -> Vec<Piece> {
    let blanket = lump(
        &[(0.56, 0.0), (0.42, 0.15), (0.0, 0.2)],
        6,
        0.12,
        Paint::matt(0x7d6f86),
        &mut Dice::new(1),
    )
    .stretch(0.9, 1.0, 1.15)
    .at(0.0, 0.1, 0.25);
    let pillow = ball(0.16, 6, Paint::matt(0xd1b27c)).stretch(2.0, 0.7, 1.2).at(0.0, 0.24, -0.6);
    vec![
        Piece::special("shelf", "cage", cage(IRON, IRON.shade(0.7))),
        Piece::hanging("hanging_chains", chains()).weight(0),
        Piece::prop("bed", "bed_straw", straw(1.3, 2.2) + blanket + pillow).weight(0).pinned(),
        Piece::special("shrine", "stocks", stocks()),
        Piece::special("table", "torture_rack", rack()),
        Piece::special("rubble", "skeleton", skeleton()),
    ]
}

/// A chain of so many links that hangs from the origin, and ends in a cuff.
fn chain(links: u32) -> Shape {
    const PITCH: f32 = 0.25;
    let steel = STEEL.shade(0.85);
    let flat = lathe(&[(0.085, 0.0), (0.06, 0.025), (0.035, 0.0)], 6, steel)
        .tilt(90.0)
        .stretch(1.0, 1.3, 1.0);
    let link = flat.up(-0.08) + cuboid(0.035, 0.17, 0.08, steel.shade(0.7)).up(-0.29);
    each(0..links, |i| link.clone().up(-PITCH * i as f32))
        + ring(0.11, 0.06, 6, steel).up(-PITCH * links as f32 - 0.11)
}

fn chains() -> Shape {
    each([(-0.6, 3, 8.0), (0.0, 2, 0.0), (0.6, 4, -5.0)], |(x, links, swing)| {
        let plate = relief(&circle(0.16, 4), 0.06, 0.02, IRON.shade(0.6));
        (plate + chain(links).roll(swing).at(0.0, 0.0, 0.08)).at(x, 2.15, 0.0)
    })
}

/// A pillory on a platform.
fn stocks() -> Shape {
    let holes = decal(&circle(0.16, 8), SOOT)
        + decal(&circle(0.085, 6), SOOT).at(0.42, 0.0, 0.0).mirrored();
    let boards = each([(-0.28, 0.9), (0.005, 1.1)], |(y, shade)| {
        block(1.5, 0.275, 0.14, WOOD.shade(shade)).up(y)
    });
    let post = block(0.18, 1.6, 0.24, DARK_WOOD)
        + strut([0.0, 0.02, 0.42], [0.0, 0.55, 0.06], 0.1, DARK_WOOD).two_faced();
    planks(1.8, 1.15, 3, WOOD.shade(0.75)).up(0.13)
        + post.at(0.72, 0.13, 0.0).mirrored()
        + (boards + holes.at(0.0, 0.0, 0.074).two_faced()).up(1.3)
        + padlock().scale(0.6).at(0.72, 1.25, 0.15)
}

/// A bench with a roller at each end, and its last occupant.
fn rack() -> Shape {
    let roller = cylinder(0.13, 1.3, 6, WOOD).up(-0.65).tilt(90.0).at(1.18, 0.9, 0.0);
    let ropes = (cuboid(0.42, 0.04, 0.04, STRAW).at(0.98, 0.86, 0.18)
        + cylinder(0.15, 0.12, 6, STRAW).tilt(90.0).at(1.18, 0.9, 0.12))
    .two_faced();
    let wheel = ring(0.3, 0.07, 8, IRON)
        + each([0.0, 60.0, 120.0], |angle| {
            cuboid(0.06, 0.95, 0.06, PALE_WOOD).up(-0.475).roll(angle)
        });
    legs(2.3, 0.95, 0.75, 0.17, DARK_WOOD)
        + block(2.7, 0.2, 0.15, DARK_WOOD).at(0.0, 0.68, 0.5).two_faced()
        + cuboid(2.0, 0.1, 0.9, DARK_WOOD.shade(0.55)).up(0.68)
        + disc(0.3, 7, RED.shade(0.45)).stretch(1.6, 1.0, 1.0).at(0.1, 0.784, 0.08)
        + (roller + ropes).mirrored()
        + wheel.at(1.18, 0.9, 0.66)
        + skeleton().turn(90.0).up(0.78)
}
