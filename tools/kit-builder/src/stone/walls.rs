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
        wall("wall_cracked", 6, 0.0, crack()).weight(0),
        Piece::new("wall", "wall_niche", niches()).weight(0).into_made(),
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

/// A crack that forks on its way down, and the stones that it has shaken loose.
fn crack() -> Shape {
    let line = |points: &[(f32, f32, f32)]| {
        each(points.windows(2), |pair| {
            let [(x0, y0, wide0), (x1, y1, wide1)] = [pair[0], pair[1]];
            decal(
                &[(x1 - wide1, y1), (x1 + wide1, y1), (x0 + wide0, y0), (x0 - wide0, y0)],
                SOOT.shade(1.5),
            )
        })
    };
    let main = line(&[
        (0.7, CAP, 0.1),
        (0.42, 2.05, 0.07),
        (0.66, 1.6, 0.11),
        (0.3, 1.15, 0.13),
        (0.5, 0.8, 0.06),
        (0.34, 0.42, 0.02),
    ]);
    let forks = line(&[(0.3, 1.15, 0.08), (-0.25, 1.0, 0.1), (-0.5, 0.6, 0.01)])
        + line(&[(0.66, 1.6, 0.05), (1.05, 1.3, 0.06), (1.1, 1.0, 0.01)]);
    let loose = each([(0.1, 0.3), (0.62, 0.22)], |(x, size)| {
        rock(size * 1.4, size, 0.16, STONE, &mut Dice::new(3)).at(x, 0.0, 0.06)
    });
    main.at(0.0, 0.0, 0.008) + forks.at(0.0, 0.0, 0.004) + loose
}

/// Two tiers of burial niches, with a pier between them for a torch.
fn niches() -> Shape {
    const BACK: f32 = -0.04;
    let dice = &mut Dice::new(7);
    let mut stone = |(left, bottom): Point, (right, top): Point, paint| {
        relief(&rectangle((left, bottom), (right, top)), FACE - BACK, 0.02, dice.tint(paint))
            .at(0.0, 0.0, BACK)
    };
    let piers = each([(-HALF, -1.22), (-0.16, 0.16), (1.22, HALF)], |(left, right)| {
        stone((left, PLINTH), (right, 1.44), STONE) + stone((left, 1.44), (right, CAP), STONE)
    });
    let sills = each([(PLINTH, 0.62), (1.3, 1.54), (2.22, CAP)], |(bottom, top)| {
        stone((0.16, bottom), (1.22, top), PALE_STONE)
    });
    let eyes = decal(&circle(0.055, 4), SOOT).at(0.07, 0.2, 0.184).mirrored();
    let head = relief(
        &[(-0.09, 0.0), (0.09, 0.0), (0.18, 0.17), (0.13, 0.35), (-0.13, 0.35), (-0.18, 0.17)],
        0.18,
        0.025,
        LINEN,
    ) + eyes;
    let bone = patch(0.6, 0.06, LINEN) + patch(0.09, 0.14, LINEN).at(0.3, 0.0, 0.003).mirrored();
    let remains = each(
        [(-0.9, 0.62), (0.44, 0.62), (0.9, 0.62), (-0.94, 1.54), (-0.48, 1.54), (0.94, 1.54)],
        |(x, y)| head.clone().at(x, y, 0.08),
    ) + each([(-0.46, 0.84, 38.0), (0.48, 1.76, -38.0)], |(x, y, lean)| {
        bone.clone().scale(0.8).roll(lean).at(x, y, 0.2)
    });
    let core = cuboid(CELL, CAP, CORE + BACK, STONE.shade(0.62))
        .without(Vec3::Y)
        .without(Vec3::Z)
        .at(0.0, 0.0, (BACK - CORE) / 2.0);
    let dark = patch(CELL, CAP, SOOT.shade(2.0)).at(0.0, CAP / 2.0, BACK);
    let masonry =
        core + dark + plinth(CELL) + piers + sills.mirrored() + courses(0.0, dice).turn(180.0);
    masonry.without_soles().fade(0.68, 0.0, 1.8) + remains + cap(dice)
}

/// Bars from the floor to the lintel, between two piers.
pub fn prison_bars() -> Shape {
    const PIER: f32 = 0.36;
    let dice = &mut Dice::new(8);
    let rise = (CAP - PLINTH) / 4.0;
    let quoins = each(0..4, |course| {
        block(PIER, rise, FACE * 2.0, dice.tint(STONE)).up(PLINTH + rise * course as f32)
    });
    let pier = plinth(PIER)
        + quoins
        + cuboid(PIER, CAP, CORE * 2.0, STONE.shade(0.62)).without(Vec3::Y).stretch(0.98, 1.0, 1.0);
    let span = CELL - 2.0 * PIER;
    let bars = each(spaced(8, 0.27), |x| cuboid(0.07, CAP, 0.07, IRON).at(x, 0.0, 0.0))
        + each([0.3, 1.2, 2.1], |y| cuboid(span + 0.04, 0.11, 0.12, IRON.shade(0.8)).up(y));
    let sill = cuboid(span + 0.04, 0.1, 0.4, DARK_STONE);
    (pier.at(HALF - PIER / 2.0, 0.0, 0.0).mirrored() + sill).without_soles().fade(0.68, 0.0, 1.8)
        + bars.without_soles()
        + cap(dice)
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
