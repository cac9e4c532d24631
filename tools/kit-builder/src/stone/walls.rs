//! Coursed walls between a plinth and a cap, their posts and corners, and the torch.

use glam::Vec3;

use super::*;
use crate::kit::Piece;
use crate::model::*;
use crate::parts::*;

const HALF: f32 = CELL / 2.0;
/// The depths of the mortar, and of the blocks' faces.
const CORE: f32 = 0.21;
const FACE: f32 = 0.26;
/// The heights between which the courses lie.
const PLINTH: f32 = 0.4;
pub const CAP: f32 = HEIGHT - 0.32;

pub fn pieces() -> Vec<Piece> {
    let wall = |name, seed, moss, feature: Shape| {
        Piece::new("wall", name, wall(seed, moss) + feature.at(0.0, 0.0, FACE))
    };
    let mut pieces = vec![
        wall("wall_plain_a", 1, 0.0, Shape::default()).weight(8),
        wall("wall_plain_b", 2, 0.0, Shape::default()).weight(8),
        wall("wall_mossy", 3, 0.7, ivy()).weight(2),
        wall("wall_timbered", 4, 0.0, timbers()).weight(2),
        wall("wall_grate", 5, 0.3, grate()),
        Piece::new("post", "post", post()),
        Piece::new("torch", "torch", torch()).flame([0.0, 2.15, 0.38]).pinned(),
    ];
    pieces.extend(corners(0.44, &quoins(), |shape| shape.fade(0.68, 0.0, 1.8)));
    pieces
}

fn wall(seed: u64, moss: f32) -> Shape {
    let dice = &mut Dice::new(seed);
    let core = cuboid(CELL, CAP, CORE * 2.0, STONE.shade(0.62)).without(Vec3::Y);
    let faces = courses(moss, dice) + courses(0.0, dice).turn(180.0);
    (core + plinth(CELL) + faces).without_soles().fade(0.68, 0.0, 1.8) + cap(dice)
}

pub fn plinth(length: f32) -> Shape {
    let section =
        [(-0.33, 0.0), (0.33, 0.0), (0.33, 0.3), (CORE, 0.44), (-CORE, 0.44), (-0.33, 0.3)];
    prism(&section, length, DARK_STONE).turn(90.0)
}

/// The section of a corner: a plinth, courses of dressed stone with a joint above each, and a cap.
fn quoins() -> Vec<Level> {
    const DRESSED: f32 = FACE + 0.025;
    let rise = (CAP - PLINTH) / 4.0;
    let mut section = vec![(0.345, 0.0, DARK_STONE), (0.345, 0.31, DARK_STONE)];
    for (course, shade) in [1.12, 1.0, 1.16, 1.04].into_iter().enumerate() {
        let foot = PLINTH + rise * course as f32;
        section.push((DRESSED, foot + 0.03, STONE.shade(shade)));
        section.push((DRESSED, foot + rise - 0.03, STONE.shade(0.6)));
    }
    let cap = [(0.395, CAP), (0.395, HEIGHT - 0.04), (0.345, HEIGHT + 0.015)];
    section.extend(cap.map(|(half, y)| (half, y, COPING)));
    section
}

/// One face of blocks. Moss takes this share of the lowest ones.
fn courses(moss: f32, dice: &mut Dice) -> Shape {
    let rise = (CAP - PLINTH) / 4.0;
    each(0..4, |course| {
        let bottom = PLINTH + rise * course as f32;
        let joints = [&[-0.5, 0.5][..], &[-1.0, 0.0, 1.0]][course % 2];
        let mut ends = vec![-HALF];
        ends.extend(joints.iter().map(|x| x + dice.within(0.16)).chain([HALF]));
        each(ends.windows(2), |ends| {
            let mossy = dice.chance(moss / (1 + course * course) as f32);
            let paint = if mossy { Paint::matt(0x8a9f86) } else { STONE };
            let paint = if dice.chance(0.12) { paint.shade(1.28) } else { dice.tint(paint) };
            let outline = rectangle((ends[0], bottom), (ends[1], bottom + rise));
            let chipped = chamfered(&outline, || if dice.chance(0.14) { 0.11 } else { 0.0 });
            relief(&chipped, FACE - CORE, 0.045, paint).at(0.0, 0.0, CORE)
        })
    })
}

/// The coping stones along the top of one cell of wall.
pub fn cap(dice: &mut Dice) -> Shape {
    let stone = |x| block(1.0, HEIGHT - CAP, 0.76, dice.tint(COPING)).at(x, CAP, 0.0);
    each(spaced(3, 1.0), stone) + cuboid(CELL, 0.3, CORE * 2.0, COPING.shade(0.5)).up(CAP)
}

fn ivy() -> Shape {
    let dice = &mut Dice::new(1);
    each([(-1.15, 6), (-0.9, 9), (-0.66, 4), (0.85, 3), (1.08, 6)], |(x, leaves)| {
        each(0..leaves, |i| {
            let leaf = [(0.0, -0.15), (0.11, 0.02), (0.0, 0.1), (-0.11, 0.02)];
            let side = [-1.0, 1.0][i % 2];
            decal(&leaf, dice.tint(MOSS)).tilt(-12.0).roll(side * 35.0).at(
                x + side * 0.05,
                CAP - 0.08 - i as f32 * 0.15,
                0.025,
            )
        })
    })
}

fn timbers() -> Shape {
    let upright = relief(&rectangle((0.78, 0.3), (1.04, CAP)), 0.11, 0.025, WOOD);
    let straps = each([0.75, 2.05], |y| cuboid(0.29, 0.12, 0.13, IRON).at(0.91, y, 0.06));
    (upright + straps).mirrored().at(0.0, 0.0, -0.03).fade(0.7, 0.0, 2.0)
}

/// A barred culvert, low enough for a torch to hang above it.
fn grate() -> Shape {
    let dice = &mut Dice::new(1);
    let mut stone = |outline: &[Point]| relief(outline, 0.08, 0.03, dice.tint(PALE_STONE));
    let surround =
        arch(0.45, 0.7, 5, &mut stone) + stone(&rectangle((0.45, -0.42), (0.7, 0.0))).mirrored();
    let dark = decal(&circle(0.52, 8), SOOT) + patch(1.0, 0.45, SOOT).at(0.0, -0.22, 0.004);
    let bars = each(spaced(3, 0.24), |x| {
        relief(&rectangle((x - 0.035, -0.45), (x + 0.035, 0.45)), 0.04, 0.02, STEEL.shade(0.5))
    });
    (surround + (dark + bars).at(0.0, 0.0, 0.008)).up(0.76).fade(0.7, 0.0, 1.8)
}

fn post() -> Shape {
    let dice = &mut Dice::new(1);
    let shaft = each(0..3, |i| block(0.8, 0.7, 0.8, dice.tint(STONE)).up(0.5 + 0.7 * i as f32));
    let core = cuboid(0.73, HEIGHT, 0.73, STONE.shade(0.6));
    let body = block(0.92, 0.54, 0.92, DARK_STONE) + shaft + core;
    let head = block(0.94, 0.46, 0.94, COPING).up(2.54);
    let boss = relief(&circle(0.48, 4), 0.09, 0.1, STONE).tilt(-90.0).up(3.0);
    body.without(Vec3::NEG_Y).fade(0.68, 0.0, 1.8) + head + boss
}

fn torch() -> Shape {
    let plate =
        relief(&chamfered(&rectangle((-0.11, 1.5), (0.11, 1.9)), || 0.06), 0.04, 0.015, IRON);
    let handle = lathe(&[(0.0, 0.0), (0.04, 0.02), (0.065, 0.5)], 6, WOOD);
    let basket = lathe(&[(0.06, 0.42), (0.13, 0.5), (0.15, 0.62), (0.0, 0.58)], 6, IRON);
    plate
        + strut([0.0, 1.66, 0.0], [0.0, 1.72, 0.22], 0.06, IRON)
        + (handle + basket).tilt(18.0).at(0.0, 1.42, 0.13)
        + fire().scale(0.48).at(0.0, 1.97, 0.32)
}
