//! What smiths and cooks work with, and what draws water.

use super::*;
use crate::model::*;

/// An anvil on a stump, with a hammer and a hot bar on it. Its horn is toward +X.
pub fn anvil() -> Shape {
    let iron = Paint::metal(0x6c7789);
    let waist = [(0.0, 0.14), (-0.33, 0.0), (0.33, 0.0)];
    let horn = lathe(&[(0.125, 0.0), (0.1, 0.2), (0.0, 0.48)], 6, iron).roll(-90.0);
    let body = prism(&waist, 0.4, iron)
        + block(0.34, 0.3, 0.24, iron).up(0.04)
        + block(0.82, 0.24, 0.34, iron).at(-0.07, 0.28, 0.0)
        + patch(0.72, 0.25, STEEL).tilt(-90.0).at(-0.07, 0.524, 0.0)
        + horn.at(0.3, 0.4, 0.0);
    let work = cuboid(0.42, 0.04, 0.08, FIRE).turn(12.0).at(0.06, 0.526, 0.0);
    stump().stretch(1.45, 0.85, 1.3)
        + (body + work).up(0.44)
        + hammer().tilt(-22.0).at(-0.2, 0.0, 0.56)
}

/// A hammer that stands on its handle.
pub fn hammer() -> Shape {
    cuboid(0.06, 0.6, 0.06, PALE_WOOD) + block(0.3, 0.17, 0.16, STEEL.shade(0.7)).up(0.55)
}

/// A bed of glowing coals.
pub fn coals(width: f32, depth: f32) -> Shape {
    let dice = &mut Dice::new(7);
    let lumps = each(0..10, |i| {
        let coal = spike(0.13, 0.12, 4, if i % 3 == 0 { BRIGHT_FIRE } else { SOOT.shade(2.0) });
        let (x, z) = ((i % 5) as f32 / 5.0 - 0.4, [-0.24, 0.24][i / 5]);
        coal.turn(dice.within(45.0)).at(x * width, 0.0, (z + dice.within(0.12)) * depth)
    });
    patch(width, depth, FIRE).tilt(-90.0).up(0.01) + lumps
}

/// Bellows that lie level and blow toward -X.
pub fn bellows() -> Shape {
    let pear = [(0.0, -0.06), (0.5, -0.3), (0.76, -0.2), (0.76, 0.2), (0.5, 0.3), (0.0, 0.06)];
    let board = prism(&pear, 0.05, PALE_WOOD).tilt(-90.0)
        + cuboid(0.24, 0.05, 0.08, DARK_WOOD).at(0.84, -0.025, 0.0);
    let bag = prism(&pear, 1.0, LEATHER).tilt(-90.0).stretch(0.92, 1.0, 0.88).map(|vertex| {
        vertex.position.y = (vertex.position.y + 0.5) * vertex.position.x * 0.44;
    });
    board.clone()
        + bag
        + board.roll(24.0).up(0.03)
        + cuboid(0.3, 0.09, 0.09, GOLD).at(-0.1, -0.03, 0.0)
}

/// A pot of stew, one metre across.
pub fn cauldron() -> Shape {
    let profile = [
        (0.0, 0.1),
        (0.34, 0.14),
        (0.5, 0.42),
        (0.42, 0.7),
        (0.49, 0.78),
        (0.39, 0.78),
        (0.38, 0.66),
    ];
    let bits = each([(GREEN, 20.0), (LINEN, 150.0), (MEAT, 260.0)], |(paint, angle)| {
        spike(0.08, 0.06, 4, paint).at(0.19, 0.68, 0.0).turn(angle)
    });
    lathe(&profile, 9, IRON.shade(0.75))
        + disc(0.39, 9, Paint::matt(0xf0962e)).up(0.68)
        + bits
        + strut([0.34, 0.02, 0.0], [0.26, 0.24, 0.0], 0.09, IRON).around(3)
}

/// A joint of meat that stands on its thick end, with the bone upward.
pub fn ham() -> Shape {
    lathe(&[(0.0, 0.0), (0.16, 0.06), (0.19, 0.22), (0.05, 0.5)], 6, MEAT)
        + cuboid(0.06, 0.18, 0.06, LINEN).up(0.46)
}

/// The posts, roller, crank and bucket over a well whose wall is this far from its middle.
pub fn windlass(radius: f32) -> Shape {
    let level = |shape: Shape, length: f32| shape.up(-length / 2.0).roll(90.0).up(1.75);
    let crank = cuboid(0.06, 0.36, 0.07, IRON).at(radius + 0.16, 1.44, 0.0)
        + cuboid(0.22, 0.07, 0.07, PALE_WOOD).at(radius + 0.27, 1.44, 0.0);
    block(0.17, 1.5, 0.2, DARK_WOOD).at(radius, 0.5, 0.0).mirrored()
        + level(cylinder(0.09, 2.0 * radius + 0.3, 6, WOOD), 2.0 * radius + 0.3)
        + level(cylinder(0.15, 0.5, 6, STRAW), 0.5)
        + crank
        + cuboid(0.035, 0.5, 0.035, STRAW).at(0.0, 1.22, 0.12)
        + bucket().at(0.0, 0.96, 0.12)
}
