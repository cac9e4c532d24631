//! What marks out the station's morgue, workshop, galley, brig and armoury.

use super::*;
use crate::kit::Piece;
use crate::parts::*;

pub fn pieces() -> Vec<Piece> {
    vec![
        Piece::special("shrine", "tomb_cryopod", cryopod()),
        Piece::special("shelf", "forge_fabricator", fabricator()).flame([0.0, 1.4, 0.6]),
        Piece::special("shrine", "anvil_robot_arm", robot_arm()),
        Piece::special("shelf", "hearth_galley", galley()).flame([0.0, 1.5, 0.5]),
        Piece::special("shrine", "well_coolant", coolant_well()),
        Piece::special("shelf", "cage_brig", brig()),
        Piece::special("shelf", "weapon_rack", rifle_rack()),
        Piece::prop("seat", "bench", padded_bench()).unturned(),
    ]
}

fn cryopod() -> Shape {
    let shell = prism(&lozenge(1.2, 2.5, 0.3), 0.5, HULL).at(0.0, 0.0, 0.45)
        + relief(&lozenge(1.2, 2.5, 0.3), 0.16, 0.12, HULL).at(0.0, 0.0, 0.7);
    let sleeper = decal(&circle(0.15, 6), RUBBER).up(0.62)
        + decal(&[(-0.13, -0.6), (0.13, -0.6), (0.25, 0.42), (-0.25, 0.42)], RUBBER);
    let glass = relief(&lozenge(0.8, 1.7, 0.2), 0.08, 0.06, TRACE) + sleeper.at(0.0, 0.0, 0.085);
    block(1.0, 0.24, 2.2, FRAME)
        + (shell + glass.at(0.0, 0.14, 0.86) + panel(0.5, 0.2, ORANGE).at(0.0, -0.92, 0.86))
            .tilt(-90.0)
}

fn fabricator() -> Shape {
    let tower = block(0.36, 2.2, 0.7, ORANGE) + slots(0.22, 5).at(0.0, 1.5, 0.354);
    block(2.2, 0.8, 1.3, FRAME)
        + hazard(1.8, 0.18).at(0.0, 0.5, 0.654)
        + tower.at(0.95, 0.0, -0.32).mirrored()
        + cuboid(1.6, 1.3, 0.1, RUBBER).at(0.0, 0.8, -0.58)
        + block(1.6, 0.3, 0.5, HULL).at(0.0, 1.85, -0.35)
        + block(0.34, 0.26, 0.8, ALLOY).at(0.0, 1.72, -0.05)
        + cuboid(0.05, 0.7, 0.05, AMBER).at(0.0, 1.05, 0.2)
        + patch(1.3, 0.8, AMBER).tilt(-90.0).at(0.0, 0.805, 0.14)
        + cylinder(0.24, 0.26, 6, ALLOY).at(0.0, 0.8, 0.2)
}

fn robot_arm() -> Shape {
    let joint = |x, y| cylinder(0.15, 0.3, 6, FRAME).up(-0.15).tilt(90.0).at(x, y, 0.0);
    block(1.4, 0.6, 0.85, FRAME)
        + hazard(1.1, 0.14).at(0.0, 0.36, 0.43)
        + joint(-0.42, 0.7)
        + strut([-0.42, 0.7, 0.0], [-0.25, 1.5, 0.0], 0.2, YELLOW)
        + joint(-0.25, 1.5)
        + strut([-0.25, 1.5, 0.0], [0.35, 1.2, 0.0], 0.16, YELLOW)
        + spike(0.1, 0.4, 4, AMBER).roll(180.0).at(0.35, 1.16, 0.0)
        + block(0.5, 0.14, 0.45, HULL).at(0.35, 0.6, 0.0)
}

fn galley() -> Shape {
    let oven = panel(0.9, 0.56, RUBBER) + patch(0.66, 0.28, AMBER).at(0.0, -0.02, 0.035);
    let hobs = each([-0.8, -0.3], |x| disc(0.19, 8, ALARM).at(x, 0.955, 0.14));
    let pot = cylinder(0.2, 0.28, 8, STEEL) + disc(0.16, 8, ORANGE).up(0.284);
    block(2.3, 0.86, 0.9, HULL)
        + block(2.36, 0.1, 0.96, FRAME).up(0.85)
        + oven.at(-0.55, 0.45, 0.45)
        + panel(0.9, 0.56, TEAL).at(0.55, 0.45, 0.45)
        + hobs
        + pot.at(0.25, 0.95, 0.1)
        + (plate(0.22) + loaf().up(0.02)).at(0.8, 0.95, 0.14)
        + cuboid(2.3, 1.0, 0.08, TEAL).at(0.0, 0.95, -0.41)
        + block(2.3, 0.45, 0.42, HULL).at(0.0, 1.85, -0.24)
        + slots(0.9, 2).at(-0.55, 2.07, -0.026)
}

fn coolant_well() -> Shape {
    let pipe = cuboid(0.2, 1.4, 0.2, TEAL).at(0.9, 0.0, 0.0)
        + block(0.62, 0.24, 0.24, TEAL).at(0.72, 1.3, 0.0)
        + cuboid(0.09, 0.75, 0.09, STRIP).at(0.5, 0.56, 0.0);
    lathe(&[(1.0, 0.0), (1.0, 0.2), (0.9, 0.3), (0.9, 0.62)], 8, FRAME).faceted()
        + lathe(&[(0.9, 0.62), (0.96, 0.66), (0.92, 0.8), (0.7, 0.8), (0.7, 0.55)], 8, HULL)
            .faceted()
        + disc(0.72, 8, TRACE).up(0.58)
        + pipe.mirrored()
}

fn brig() -> Shape {
    let (x, z) = (1.05, 0.75);
    let beams = |length: f32| {
        each([0.5, 0.9, 1.3, 1.7], |y| cuboid(length, 0.04, 0.04, ALARM).up(y))
            + each([0.0, 2.05], |y| cuboid(length, 0.14, 0.12, FRAME).up(y))
    };
    let side = block(0.2, 2.25, 0.2, HULL).at(x, 0.0, z).two_faced()
        + beams(2.0 * z).turn(90.0).at(x, 0.0, 0.0);
    side.mirrored()
        + beams(2.0 * x).at(0.0, 0.0, z)
        + block(1.8, 0.36, 0.7, ALLOY).at(0.0, 0.0, -0.36)
        + block(1.7, 0.1, 0.6, ORANGE).at(0.0, 0.35, -0.36)
}

fn rifle_rack() -> Shape {
    let rifle = cuboid(0.15, 0.36, 0.08, ORANGE)
        + cuboid(0.13, 0.52, 0.1, RUBBER).up(0.36)
        + cuboid(0.17, 0.09, 0.06, RUBBER).at(0.14, 0.46, 0.0)
        + cuboid(0.05, 0.42, 0.05, FRAME).up(0.88)
        + patch(0.04, 0.3, STRIP).at(0.0, 0.64, 0.054);
    block(1.9, 0.36, 0.6, FRAME)
        + block(1.9, 1.6, 0.16, HULL).at(0.0, 0.34, -0.22)
        + hazard(1.6, 0.14).at(0.0, 0.18, 0.304)
        + each(spaced(4, 0.42), |x| rifle.clone().tilt(-7.0).at(x, 0.36, 0.08))
}

fn padded_bench() -> Shape {
    block(0.16, 0.38, 0.44, FRAME).at(0.75, 0.0, 0.0).mirrored()
        + block(2.0, 0.1, 0.56, HULL).up(0.36)
        + block(0.92, 0.1, 0.48, ORANGE).at(0.48, 0.45, 0.0).mirrored()
}
