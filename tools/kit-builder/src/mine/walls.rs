//! Hewn rock with its shoring and its seams, its crags and corners, and the lantern.

use glam::{Vec3, vec3};

use super::*;
use crate::kit::Piece;
use crate::model::*;
use crate::parts::*;

/// The depth of the rock's face, give or take its roughness.
const FACE: f32 = 0.28;

/// Half of a wall's section, from the floor to the crest: depth, height, and the paint above.
const SECTION: [(f32, f32, Paint); 7] = [
    (0.38, 0.0, DARK_ROCK),
    (0.27, 0.45, ROCK),
    (0.27, 1.0, Paint::matt(0xa38d7c)),
    (0.25, 1.5, ROCK),
    (0.27, 2.0, Paint::matt(0x827a80)),
    (0.36, 2.3, CREST),
    (0.24, HEIGHT + 0.06, CREST),
];

pub fn pieces() -> Vec<Piece> {
    let wall = |name, seed, feature: Shape| {
        Piece::new("wall", name, rock_face(CELL, seed) + feature.at(0.0, 0.0, FACE))
    };
    let mut pieces = vec![
        wall("wall_rock_a", 1, outcrops(1)).weight(6),
        wall("wall_rock_b", 2, outcrops(2)).weight(6),
        wall("wall_shored", 3, shoring()).weight(6),
        wall("wall_boarded", 4, shoring() + lagging()).weight(2),
        wall("wall_gold_seam", 5, gold_seam()).weight(2),
        wall("wall_crystals", 6, crystal_seam()),
        Piece::new("post", "post", crag()),
        Piece::new("torch", "torch_lantern", hung_lantern()).flame([0.0, 1.7, 0.36]).pinned(),
    ];
    // Stouter than the walls by as much as they are rough.
    let section = SECTION.map(|(half, y, paint)| (half + 0.06, y * 1.03, paint));
    pieces.extend(corners(0.47, &section, |shape| shape.fade(0.72, 0.0, 1.5)));
    pieces
}

/// A length of rock. Its ends keep to the section, so that any two lengths meet.
pub fn rock_face(length: f32, seed: u64) -> Shape {
    let dice = &mut Dice::new(seed);
    let back = SECTION.iter().rev().map(|&(z, y, _)| (-z, y));
    let section: Vec<Point> = SECTION.iter().map(|&(z, y, _)| (z, y)).chain(back).collect();
    let columns = (length / 0.6).ceil() as u32;
    let row = |&(z, y): &Point| {
        let point = |(column, x): (usize, f32)| {
            let rough = if column == 0 || column == columns as usize { 0.0 } else { 1.0 };
            let rise = if y == 0.0 {
                0.0
            } else if y > 2.2 {
                0.06
            } else {
                0.15
            };
            vec3(x, y, z) + vec3(dice.within(0.17), dice.within(rise), dice.within(0.07)) * rough
        };
        spaced(columns + 1, length / columns as f32).enumerate().map(point).collect()
    };
    let rows: Vec<Vec<Vec3>> = section.iter().map(row).collect();
    let faces = skin(&rows, |band| dice.tint(SECTION[band.min(section.len() - 2 - band)].2));
    let end = each(SECTION.windows(2), |pair| {
        let [(z0, y0, paint), (z1, y1, _)] = [pair[0], pair[1]];
        decal(&[(-z0, y0), (z0, y0), (z1, y1), (-z1, y1)], paint)
    });
    (faces + end.turn(90.0).at(length / 2.0, 0.0, 0.0).mirrored()).fade(0.72, 0.0, 1.5)
}

/// Boulders that stick out of the face, clear of where a lantern hangs.
fn outcrops(seed: u64) -> Shape {
    let dice = &mut Dice::new(seed);
    let stones = each([(-0.7, 1.55), (0.65, 0.95), (-0.25, 0.55)], |(x, y)| {
        let (width, y) = (dice.between(0.4, 0.65), y + dice.within(0.2));
        rock(width, 0.2, width * 0.65, ROCK.shade(1.2), dice).tilt(90.0).at(x, y, -0.07)
    });
    stones.stretch(if seed.is_multiple_of(2) { -1.0 } else { 1.0 }, 1.0, 1.0).fade(0.72, 0.0, 1.5)
}

fn shoring() -> Shape {
    let prop = block(0.24, 2.1, 0.24, TIMBER).at(0.85, 0.0, 0.0)
        + strut([0.82, 1.6, 0.0], [0.42, 2.1, 0.0], 0.15, OLD_TIMBER)
        + rivet(0.05, IRON).at(0.85, 2.17, 0.15);
    (prop.mirrored() + block(2.2, 0.26, 0.3, TIMBER).up(2.04))
        .at(0.0, 0.0, 0.01)
        .fade(0.75, 0.0, 1.5)
}

fn lagging() -> Shape {
    let dice = &mut Dice::new(2);
    each([0.3, 0.6, 0.92], |y| {
        cuboid(1.6, 0.25, 0.14, dice.tint(OLD_TIMBER)).roll(dice.within(3.0)).up(y)
    })
}

fn gold_seam() -> Shape {
    let dice = &mut Dice::new(3);
    each(spaced(7, 0.28), |x| {
        let size = dice.between(0.16, 0.3);
        rock(size, 0.2, size, GOLD, dice).tilt(90.0).at(
            x,
            1.0 + x * 0.45 + dice.within(0.18),
            -0.07,
        )
    })
}

fn crystal_seam() -> Shape {
    let cluster = each(
        [(-35.0, 0.45, CRYSTAL), (0.0, 0.62, LIT_CRYSTAL), (38.0, 0.4, CRYSTAL)],
        |(lean, size, paint)| {
            crystal(paint).stretch(1.3, 1.0, 1.0).scale(size).tilt(16.0).roll(lean)
        },
    );
    cluster.clone().at(-0.55, 0.4, 0.0) + cluster.scale(0.75).at(0.7, 1.25, 0.02)
}

fn crag() -> Shape {
    let dice = &mut Dice::new(4);
    let outline = chamfered(&rectangle((-0.47, -0.47), (0.47, 0.47)), || 0.16);
    let levels =
        [(1.05, 0.0), (0.9, 0.55), (0.9, 1.3), (0.88, 2.0), (1.04, 2.3), (0.98, 2.58), (0.6, 2.74)];
    let rows = rough_rings(&outline, &levels, 2.78, |_| [0.03, 0.06], dice);
    skin(&rows, |band| dice.tint([DARK_ROCK, ROCK, ROCK, ROCK, CREST][band.min(4)]))
        .fade(0.72, 0.0, 1.5)
}

pub fn lantern() -> Shape {
    lathe(&[(0.0, 0.0), (0.15, 0.0), (0.15, 0.06), (0.0, 0.06)], 6, IRON)
        + lathe(&[(0.11, 0.06), (0.165, 0.18), (0.1, 0.36)], 6, BRIGHT_FIRE)
        + lathe(&[(0.168, 0.165), (0.168, 0.19)], 6, IRON)
        + lathe(&[(0.0, 0.33), (0.125, 0.33), (0.05, 0.46), (0.0, 0.46)], 6, RUST)
        + ring(0.05, 0.025, 4, IRON).up(0.5)
}

fn hung_lantern() -> Shape {
    cuboid(0.18, 0.5, 0.14, OLD_TIMBER).at(0.0, 1.66, 0.02)
        + cuboid(0.08, 0.08, 0.46, IRON).at(0.0, 2.02, 0.21)
        + lantern().scale(1.25).at(0.0, 1.38, 0.36)
}
