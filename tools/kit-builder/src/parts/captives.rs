//! Cages, and what is left of those who were kept in them.

use glam::Vec3;

use super::*;
use crate::model::*;

/// A skeleton on its back, with its head at -Z.
pub fn skeleton() -> Shape {
    let bone = |from, to| strut(from, to, 0.065, LINEN);
    let ribs = each([(-0.42, 0.4), (-0.3, 0.42), (-0.18, 0.34)], |(z, width)| {
        cuboid(width, 0.12, 0.06, LINEN).at(0.0, 0.0, z)
    });
    let limbs =
        bone([0.25, 0.04, -0.44], [0.31, 0.04, 0.14]) + bone([0.1, 0.04, 0.12], [0.15, 0.04, 0.85]);
    skull().tilt(-65.0).at(0.0, 0.13, -0.52)
        + ribs
        + cuboid(0.06, 0.08, 0.6, LINEN).at(0.0, 0.0, -0.24)
        + cuboid(0.3, 0.1, 0.14, LINEN).at(0.0, 0.0, 0.07)
        + limbs.mirrored()
}

/// A cell with no back or roof, to stand against a wall. Its door is in the front.
pub fn cage(bars: Paint, frame: Paint) -> Shape {
    const HIGH: f32 = 2.1;
    let (x, z) = (1.05, 0.75);
    let bar = cuboid(0.06, HIGH + 0.1, 0.06, bars).without(Vec3::Y)
        + spike(0.07, 0.16, 4, bars).up(HIGH + 0.1);
    let side = each(spaced(4, 0.3), |z| bar.clone().at(x, 0.0, z))
        + each([0.12, HIGH - 0.14], |y| cuboid(0.1, 0.12, 2.0 * z, frame).at(x, y, 0.0))
        + block(0.15, HIGH + 0.1, 0.15, frame).at(x, 0.0, z).two_faced();
    let front = each(spaced(6, 0.3), |x| bar.clone().at(x, 0.0, 0.0))
        + each([0.12, HIGH - 0.14], |y| cuboid(2.0 * x, 0.12, 0.1, frame).up(y))
        + cuboid(0.9, 0.1, 0.1, frame).at(0.58, 1.0, 0.0)
        + block(0.26, 0.3, 0.14, GOLD).at(0.18, 0.9, 0.0);
    let bedding = straw(1.15, 1.9) + skull().turn(-60.0).at(0.0, 0.16, 0.45);
    side.mirrored() + front.at(0.0, 0.0, z) + bedding.turn(90.0).at(0.0, 0.0, -0.12)
}

pub fn skull_pile() -> Shape {
    let dice = &mut Dice::new(1);
    let tier = |count: u32, out: f32, y: f32, dice: &mut Dice| {
        each(0..count, |i| {
            skull()
                .roll(dice.within(14.0))
                .tilt(-18.0)
                .at(0.0, y, out)
                .turn(360.0 * i as f32 / count as f32 + y * 150.0)
        })
    };
    spike(0.5, 0.6, 6, LINEN.shade(0.35))
        + tier(6, 0.42, 0.04, dice)
        + tier(3, 0.22, 0.29, dice)
        + tier(1, 0.03, 0.55, dice)
}
