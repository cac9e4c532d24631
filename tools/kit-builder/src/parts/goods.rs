//! Things that are stored, eaten and hoarded.

use super::*;
use crate::model::*;

pub fn barrel(wood: Paint) -> Shape {
    let staves = [(0.4, 0.0), (0.5, 0.36), (0.5, 0.79), (0.4, 1.15), (0.34, 1.15), (0.34, 1.08)];
    let hoop =
        lathe(&[(0.43, 0.17), (0.475, 0.17), (0.51, 0.3), (0.46, 0.3)], 10, STEEL.shade(0.7));
    let head = decal(&circle(0.41, 10), wood.shade(1.1)).tilt(-90.0);
    let seams =
        each(spaced(2, 0.22), |z| patch(0.66, 0.02, DARK_WOOD).tilt(-90.0).at(0.0, 0.005, z));
    let ends = (head + seams).up(1.08) + hoop;
    lathe(&staves, 10, wood).faceted() + ends.clone() + ends.roll(180.0).up(1.15)
}

/// A braced crate, one metre each way.
pub fn wooden_crate(boards: Paint, battens: Paint) -> Shape {
    let panel = each(spaced(3, 0.26).zip([1.0, 0.88, 1.08]), |(y, shade)| {
        patch(0.8, 0.24, boards.shade(shade)).up(y)
    });
    let brace = relief(&rectangle((-0.53, -0.07), (0.53, 0.07)), 0.03, 0.01, battens).roll(45.0);
    let rails = each([0.0, 0.86], |y| cuboid(0.72, 0.14, 0.14, battens).at(0.0, y, 0.43));
    let corner = cuboid(0.14, 1.0, 0.14, battens).at(0.43, 0.0, 0.43);
    let side = (panel.clone() + brace).at(0.0, 0.5, 0.456) + rails + corner;
    cuboid(0.9, 0.95, 0.9, boards.shade(0.5)) + side.around(4) + panel.tilt(-90.0).up(0.956)
}

pub fn sack(cloth: Paint) -> Shape {
    let body = [(0.26, 0.0), (0.38, 0.16), (0.36, 0.46), (0.2, 0.68), (0.09, 0.74)];
    lathe(&body, 7, cloth)
        + lathe(&[(0.08, 0.74), (0.19, 0.92), (0.0, 0.86)], 7, cloth.shade(1.1))
        + lathe(&[(0.125, 0.71), (0.125, 0.78), (0.0, 0.78)], 7, DARK_WOOD)
}

pub fn sacks(cloth: Paint) -> Shape {
    sack(cloth).at(-0.3, 0.0, -0.15)
        + sack(cloth.shade(0.8)).scale(0.85).at(0.33, 0.0, -0.1)
        + sack(LINEN.shade(0.85)).scale(0.65).at(0.03, 0.0, 0.34)
}

pub fn bottle(glass: Paint) -> Shape {
    let profile = [(0.08, 0.0), (0.11, 0.08), (0.1, 0.2), (0.04, 0.28), (0.04, 0.36)];
    lathe(&profile, 6, glass) + lathe(&[(0.05, 0.36), (0.05, 0.42), (0.0, 0.42)], 4, PALE_WOOD)
}

pub fn mug(paint: Paint) -> Shape {
    lathe(&[(0.09, 0.0), (0.08, 0.2)], 6, paint)
        + lathe(&[(0.08, 0.2), (0.0, 0.24)], 6, LINEN)
        + cuboid(0.08, 0.11, 0.03, paint).at(0.11, 0.04, 0.0)
}

pub fn plate(radius: f32) -> Shape {
    lathe(&[(radius * 0.7, 0.0), (radius, 0.05), (0.0, 0.015)], 8, STEEL.shade(1.2))
}

pub fn loaf() -> Shape {
    ball(0.1, 6, Paint::matt(0xe0a04e)).stretch(2.0, 0.9, 1.1).up(0.08)
}

pub fn cheese() -> Shape {
    prism(&[(-0.16, 0.0), (0.16, -0.12), (0.16, 0.12)], 0.13, Paint::matt(0xffd45a))
        .tilt(90.0)
        .up(0.09)
}

pub fn candle(height: f32) -> Shape {
    lathe(&[(0.07, 0.0), (0.06, height), (0.0, height)], 5, LINEN)
        + lathe(&[(0.0, 0.0), (0.045, 0.06), (0.0, 0.18)], 4, BRIGHT_FIRE).up(height)
}

/// A book lying flat, with its spine toward +Z.
pub fn book(cover: Paint) -> Shape {
    cuboid(0.4, 0.1, 0.28, cover) + cuboid(0.41, 0.06, 0.26, LINEN).at(0.0, 0.02, -0.02)
}

pub fn skull() -> Shape {
    let eye = decal(&circle(0.045, 5), SOOT).at(0.065, 0.15, 0.153);
    block(0.3, 0.25, 0.3, LINEN).up(0.05)
        + cuboid(0.17, 0.08, 0.14, LINEN).at(0.0, 0.0, 0.08)
        + eye.mirrored()
}

pub fn bones() -> Shape {
    let knuckle = cuboid(0.09, 0.08, 0.14, LINEN).at(0.28, 0.0, 0.0);
    let bone = cuboid(0.5, 0.06, 0.06, LINEN) + knuckle.mirrored();
    skull().scale(1.2).turn(20.0).at(-0.2, 0.0, -0.15)
        + bone.clone().turn(25.0).at(0.15, 0.0, 0.25)
        + bone.roll(8.0).turn(-50.0).at(0.25, 0.05, 0.18)
}

/// A cut gem or a crystal, one metre high.
pub fn crystal(paint: Paint) -> Shape {
    lathe(&[(0.12, 0.0), (0.2, 0.7), (0.0, 1.0)], 5, paint).faceted()
}

/// A mound of coins, with loose ones lying on it.
pub fn coins(radius: f32, loose: u32) -> Shape {
    let dice = &mut Dice::new(5);
    let mound = lathe(&[(1.0, 0.0), (0.62, 0.2), (0.3, 0.46), (0.0, 0.54)], 9, GOLD.shade(0.8));
    let coins = each(0..loose, |i| {
        let out = dice.between(0.15, 0.9);
        let coin = lathe(&[(0.1, -0.02), (0.1, 0.03), (0.0, 0.03)], 6, dice.tint(GOLD));
        let (y, z) = (radius * 0.6 * (1.0 - out) + 0.03, radius * out);
        coin.tilt(dice.between(5.0, 40.0)).at(0.0, y, z).turn(i as f32 * 137.5)
    });
    mound.scale(radius) + coins
}

/// A chest, with its lid raised by this many degrees.
pub fn chest(wood: Paint, metal: Paint, lid_angle: f32) -> Shape {
    let curve = [(-0.4, 0.0), (0.4, 0.0), (0.36, 0.2), (0.17, 0.34), (-0.17, 0.34), (-0.36, 0.2)];
    let band = prism(&curve, 0.14, metal).stretch(1.08, 1.1, 1.0).at(0.0, -0.005, 0.5);
    let lid = (prism(&curve, 1.2, wood).fade(0.75, 0.0, 0.3) + band.two_faced()).turn(90.0)
        + block(0.2, 0.26, 0.08, GOLD).at(0.0, -0.12, 0.43);
    block(1.2, 0.52, 0.8, wood)
        + cuboid(0.14, 0.5, 0.86, metal).at(0.5, 0.0, 0.0).mirrored()
        + cuboid(1.24, 0.08, 0.84, metal).up(0.45)
        + patch(1.08, 0.68, wood.shade(0.3)).tilt(-90.0).up(0.534)
        + lid.at(0.0, 0.0, 0.4).tilt(-lid_angle).at(0.0, 0.54, -0.4)
}

/// One large stone among smaller ones.
pub fn stones(count: u32, paint: Paint, dice: &mut Dice) -> Shape {
    let small = each(0..count, |i| {
        let size = dice.between(0.22, 0.5);
        let out = dice.between(0.42, 0.62);
        rock(size, size * 0.7, size, paint, dice).at(out, 0.0, 0.0).turn(i as f32 * 137.5)
    });
    rock(0.85, 0.6, 0.75, paint, dice) + small
}

pub fn bucket() -> Shape {
    lathe(&[(0.16, 0.0), (0.22, 0.36), (0.19, 0.36), (0.18, 0.26)], 8, STEEL.shade(0.7))
        + spike(0.19, 0.01, 8, BLUE).up(0.27)
}

pub fn jug(paint: Paint) -> Shape {
    let profile = [(0.11, 0.0), (0.21, 0.18), (0.19, 0.32), (0.09, 0.41), (0.13, 0.48)];
    lathe(&profile, 7, paint) + lathe(&[(0.13, 0.48), (0.0, 0.42)], 7, paint.shade(0.25))
}

/// One glowing crystal, with dimmer ones leaning away from it.
pub fn crystals(count: u32, lit: Paint, dim: Paint) -> Shape {
    let dice = &mut Dice::new(count.into());
    let lesser = each(0..count, |i| {
        let shard = crystal(dice.tint(dim)).scale(dice.between(0.7, 1.3));
        shard.tilt(dice.between(18.0, 42.0)).at(0.0, 0.0, 0.2).turn(137.5 * i as f32)
    });
    crystal(lit).stretch(1.3, 1.8, 1.3).roll(5.0) + lesser
}
