//! Parts of floors, stairs, doors and lights.

use glam::Vec3;

use super::*;
use crate::model::*;

/// How far paving stands above its bed.
pub const JOINT: f32 = 0.04;

/// One cell of ground, with its top at height `top`.
pub fn bedding(cell: f32, top: f32, paint: Paint) -> Shape {
    cuboid(cell, 0.2 + top, cell, paint).without(Vec3::NEG_Y).up(-0.2)
}

/// A paving stone, plate or board, with its top at height 0.
pub fn paver(outline: &[Point], paint: Paint) -> Shape {
    relief(outline, JOINT, 0.035, paint).tilt(-90.0).up(-JOINT)
}

/// One cell of floorboards, along X.
pub fn floorboards(cell: f32, count: u32, paint: Paint, dice: &mut Dice) -> Shape {
    let (half, width) = (cell / 2.0, cell / count as f32);
    let boards = each(spaced(count, width).enumerate(), |(row, middle)| {
        let joint = half * dice.between(0.15, 0.6) * [-1.0, 1.0][row % 2];
        each([(-half, joint), (joint, half)], |(from, to)| {
            let outline = rectangle((from, middle - width / 2.0), (to, middle + width / 2.0));
            paver(&outline, dice.tint(paint))
        })
    });
    bedding(cell, -JOINT, paint.shade(0.4)) + boards
}

/// One step of a flight.
pub struct Tread {
    /// From 0, at the foot.
    pub number: usize,
    pub top: f32,
    pub depth: f32,
}

/// A flight that climbs toward -Z. `make` models each step around its own middle.
pub fn treads(run: f32, rise: f32, mut make: impl FnMut(Tread) -> Shape) -> Shape {
    const COUNT: u32 = 9;
    let depth = run / COUNT as f32;
    each(spaced(COUNT, depth).enumerate(), |(number, z)| {
        let top = rise * (number + 1) as f32 / COUNT as f32;
        make(Tread { number, top, depth }).at(0.0, 0.0, -z)
    })
}

/// A stud that points toward +Z.
pub fn rivet(radius: f32, paint: Paint) -> Shape {
    spike(radius, radius * 0.7, 4, paint).tilt(90.0)
}

/// A panel of upright boards, with no gaps, boarded on both faces. `top` is its height at each X.
pub fn boarding(width: f32, count: u32, top: impl Fn(f32) -> f32, paint: Paint) -> Shape {
    let (mut dice, half) = (Dice::new(count.into()), width / count as f32 / 2.0);
    each(spaced(count, half * 2.0), |x| {
        let (left, right) = (x - half, x + half);
        let outline = [(left, 0.0), (right, 0.0), (right, top(right)), (left, top(left))];
        let face = relief(&outline, 0.025, 0.02, dice.tint(paint)).at(0.0, 0.0, 0.035);
        prism(&outline, 0.07, paint.shade(0.7)).without(Vec3::Z).without(Vec3::NEG_Z)
            + face.two_faced()
    })
}

/// A padlock around the origin.
pub fn padlock() -> Shape {
    let keyhole = decal(&circle(0.045, 6), SOOT).up(0.03) + patch(0.04, 0.1, SOOT).up(-0.06);
    block(0.36, 0.32, 0.1, GOLD).up(-0.16)
        + ring(0.11, 0.05, 8, STEEL).up(0.18)
        + keyhole.at(0.0, 0.0, 0.055)
}

/// A fire one metre high: a bright heart among licks of flame.
pub fn fire() -> Shape {
    let lick = |paint| lathe(&[(0.1, 0.0), (0.27, 0.24), (0.17, 0.55), (0.0, 1.0)], 5, paint);
    lick(BRIGHT_FIRE) + lick(FIRE).scale(0.68).roll(-12.0).at(0.14, 0.0, 0.0).around(3)
}

/// An old-fashioned key, below the given bow.
pub fn warded_key(bow: Shape) -> Shape {
    let teeth = each([-0.38, -0.22], |y| cuboid(0.17, 0.09, 0.06, KEY).at(0.11, y, 0.0));
    bow.up(0.22)
        + cylinder(0.045, 0.48, 6, KEY).up(-0.42)
        + block(0.18, 0.07, 0.12, KEY).up(-0.04)
        + teeth
}

/// The boss's emblem: a skull with horns and burning eyes, facing +Z from the XY plane.
pub fn horned_skull() -> Shape {
    let brow = chamfered(&rectangle((-0.28, -0.14), (0.28, 0.32)), || 0.12);
    let socket = decal(&[(0.03, -0.04), (0.19, -0.04), (0.21, 0.17), (0.03, 0.08)], SOOT);
    let eye = (socket + patch(0.05, 0.05, FIRE).at(0.11, 0.03, 0.005)).at(0.0, 0.0, 0.165);
    let horn = prism(&[(0.4, 0.3), (0.2, 0.26), (0.22, 0.06), (0.54, 0.2), (0.48, 0.6)], 0.1, GOLD);
    let teeth = each(spaced(3, 0.11), |x| cuboid(0.09, 0.22, 0.12, LINEN).at(x, -0.3, 0.06));
    relief(&brow, 0.16, 0.05, LINEN) + (eye + horn.at(0.0, 0.0, 0.05)).mirrored() + teeth
}
