//! Sliding doors, windows, the blast doors, and the keycards for them.

use super::walls::{CAP, cap, skirting};
use super::*;
use crate::kit::Piece;
use crate::parts::*;

/// Half the width of a doorway, and its height.
const HALF: f32 = 0.82;
const LINTEL: f32 = 2.25;

pub fn pieces() -> Vec<Piece> {
    let card = prism(&lozenge(0.5, 0.74, 0.08), 0.06, KEY);
    let print = patch(0.5, 0.1, KEY.shade(0.2)).up(0.18)
        + decal(&lozenge(0.2, 0.2, 0.04), KEY.shade(0.4)).up(-0.12);
    let chip = ring(0.28, 0.12, 6, KEY)
        + prism(&circle(0.13, 6), 0.16, KEY)
        + each(0..3, |i| cuboid(0.06, 0.26, 0.06, KEY).roll(120.0 * i as f32));
    vec![
        door("door", ORANGE, STRIP),
        door("door_locked", RED.shade(0.8), AMBER).serves("locked"),
        blast_door("gate_boss", 1),
        blast_door("gate_boss_2", 2).wide(2),
        blast_door("gate_boss_3", 3).wide(3),
        Piece::new("window", "window", window()).pinned(),
        Piece::new("key", "key_card", card + print.at(0.0, 0.0, 0.034).two_faced()),
        Piece::new("key", "key_chip", chip),
    ]
}

fn blast_door(name: &'static str, cells: u32) -> Piece {
    let half = cells as f32 * CELL / 2.0 - if cells == 1 { 0.73 } else { 0.95 };
    let frame = Piece::new("gate", name, gantry(half, cells)).serves("boss");
    frame.slides("shutter", shutter(half, cells), [0.0, 2.15, 0.0])
}

/// The doorway, panelled up to the waist, with a mullion above that.
fn window() -> Shape {
    let face = panel(HALF * 2.0 - 0.16, 0.56, HULL).up(0.63)
        + patch(HALF * 2.0, 0.06, STRIP).at(0.0, 0.97, 0.005);
    let dado = cuboid(HALF * 2.0, 1.05, 0.22, ALLOY)
        + face.at(0.0, 0.0, 0.11).two_faced()
        + skirting(HALF * 2.0);
    doorway(TRACE)
        + dado.fade(0.75, 0.0, 2.0)
        + block(HALF * 2.0, 0.1, 0.44, FRAME).up(1.04)
        + cuboid(0.07, LINTEL - 1.1, 0.1, FRAME).up(1.1)
}

/// Two leaves that part into the frame.
fn door(name: &'static str, paint: Paint, signal: Paint) -> Piece {
    let face = panel(0.64, 0.8, paint).at(0.43, 0.55, 0.0)
        + panel(0.64, 0.85, paint).at(0.43, 1.7, 0.0)
        + decal(&lozenge(0.3, 0.3, 0.06), SCREEN).at(0.36, 1.7, 0.034)
        + patch(0.5, 0.08, signal).at(0.3, 1.11, 0.005)
        + patch(0.04, LINTEL, RUBBER).at(0.02, LINTEL / 2.0, 0.005);
    let right = cuboid(HALF + 0.02, LINTEL + 0.02, 0.08, HULL).at(HALF / 2.0 + 0.01, 0.0, 0.0)
        + face.at(0.0, 0.0, 0.04).two_faced();
    let left = right.clone().stretch(-1.0, 1.0, 1.0);
    Piece::new("gate", name, doorway(signal)).slides("door_left", left, [-0.79, 0.0, 0.0]).slides(
        "door_right",
        right,
        [0.79, 0.0, 0.0],
    )
}

fn doorway(signal: Paint) -> Shape {
    let pocket = prism(&rectangle((HALF + 0.1, 0.0), (CELL / 2.0, CAP)), 0.24, ALLOY)
        + panel(0.4, 2.1, HULL).at(1.34, 1.4, 0.12).two_faced()
        + skirting(0.54).at(CELL / 2.0 - 0.27, 0.0, 0.0);
    let knee = LINTEL - 0.25;
    let surround = prism(&rectangle((HALF, 0.0), (HALF + 0.3, knee)), 0.56, FRAME)
        + prism(
            &[
                (HALF, knee),
                (HALF + 0.3, knee),
                (HALF + 0.3, LINTEL + 0.1),
                (HALF, CAP + 0.04),
                (HALF - 0.25, CAP + 0.04),
                (HALF - 0.25, LINTEL),
            ],
            0.56,
            FRAME,
        );
    let lights = patch(0.07, 1.3, signal).at(HALF + 0.15, 1.2, 0.285).mirrored()
        + patch(0.8, 0.1, signal).at(0.0, 2.44, 0.285);
    let head = prism(&rectangle((0.25 - HALF, LINTEL), (HALF - 0.25, CAP + 0.04)), 0.56, FRAME);
    ((pocket + surround).mirrored() + head).fade(0.75, 0.0, 2.0) + lights.two_faced() + cap()
}

/// Two buttresses, and the housing that takes the raised shutter.
fn gantry(half: f32, cells: u32) -> Shape {
    let section = [
        (-0.56, 0.0),
        (0.56, 0.0),
        (0.56, 0.7),
        (0.42, 1.1),
        (0.42, 4.5),
        (0.25, 4.8),
        (-0.25, 4.8),
        (-0.42, 4.5),
        (-0.42, 1.1),
        (-0.56, 0.7),
    ];
    let trim = patch(0.12, 2.9, ALARM).at(0.0, 2.8, 0.425) + hazard(0.4, 0.1).at(0.0, 0.4, 0.565);
    let beacon =
        cylinder(0.2, 0.1, 8, RUBBER) + lathe(&[(0.15, 0.1), (0.13, 0.3), (0.0, 0.36)], 8, ALARM);
    let buttress =
        prism(&section, 0.4, FRAME.shade(1.4)).turn(90.0) + trim.two_faced() + beacon.up(4.8);
    let length = cells as f32 * CELL / 2.0 - half - 0.33;
    let stub = cuboid(length, CAP, 0.24, ALLOY)
        + skirting(length)
        + cap().stretch(length / CELL, 1.0, 1.0);
    let stub = stub.at(half + 0.33 + length / 2.0, 0.0, 0.0);
    let blades = each(0..3, |i| {
        decal(&[(0.0, 0.0), (0.22, 0.4), (-0.22, 0.4)], RUBBER).up(0.06).roll(120.0 * i as f32)
    });
    let sign = relief(&circle(0.66, 6), 0.06, 0.03, YELLOW) + blades.at(0.0, 0.0, 0.065);
    let face = panel(half * 2.0 - 0.1, 1.6, HULL).up(3.66)
        + sign.at(0.0, 3.66, 0.03)
        + hazard(half * 2.0 + 0.06, 0.22).at(0.0, 2.62, 0.005);
    let housing =
        cuboid(half * 2.0 + 0.24, 2.25, 0.56, ALLOY).up(2.42) + face.at(0.0, 0.0, 0.28).two_faced();
    (buttress.at(half + 0.2, 0.0, 0.0) + stub).mirrored().fade(0.75, 0.0, 2.0) + housing
}

fn shutter(half: f32, cells: u32) -> Shape {
    let lock = ring(0.36, 0.14, 8, FRAME) + relief(&circle(0.22, 8), 0.07, 0.04, ALARM);
    let plates = each(spaced(2 * cells, half / cells as f32), |x| {
        each([0.8, 1.9], |y| panel(half / cells as f32 - 0.09, 0.95, RED).at(x, y, 0.0))
    });
    let face =
        plates + lock.at(0.0, 1.35, 0.02) + hazard(half * 2.0 + 0.16, 0.22).at(0.0, 0.14, 0.005);
    cuboid(half * 2.0 + 0.26, 2.46, 0.2, ALLOY) + face.at(0.0, 0.0, 0.1).two_faced()
}
