//! The great gatehouses, two and three cells wide.

use super::walls::{CAP, plinth};
use super::*;
use crate::kit::Piece;
use crate::model::*;
use crate::parts::*;

/// The wall and tower at each end, the height of the opening, and that of the battlements.
const JAMB: f32 = 1.2;
const LINTEL: f32 = 3.0;
const TOP: f32 = 5.2;

pub fn pieces() -> Vec<Piece> {
    let gate = |(name, cells): (_, u32)| {
        let half = cells as f32 * CELL / 2.0 - JAMB;
        let piece = Piece::new("gate", name, gatehouse(half)).serves("boss").wide(cells);
        piece.slides("bars", portcullis(half), [0.0, 2.1, 0.0])
    };
    [("gatehouse_2", 2), ("gatehouse_3", 3)].map(gate).into()
}

/// Two roofed towers, and between them a storey with the boss's banner, which takes the raised bars.
fn gatehouse(half: f32) -> Shape {
    let dice = &mut Dice::new(5);
    let courses = each(0..6, |i| {
        let (width, paint) = [(0.86, STONE), (0.8, STONE.shade(1.12))][i % 2];
        block(width, 0.94, width + 0.44, dice.tint(paint)).up(0.94 * i as f32)
    });
    let slit = patch(0.12, 0.6, FIRE).at(0.0, 4.0, 0.655).two_faced();
    let roof =
        block(1.06, 0.36, 1.5, COPING) + spike(0.7, 1.15, 4, RED).stretch(1.0, 1.0, 1.45).up(0.36);
    let tower = courses + cuboid(0.7, 5.64, 1.1, DARK_STONE) + slit + roof.up(5.64);
    let end = plinth(0.4)
        + cuboid(0.4, CAP, 0.52, STONE)
        + block(0.4, HEIGHT - CAP, 0.76, COPING).up(CAP);
    let corbel = [(half, 2.1), (half, LINTEL), (half - 0.75, LINTEL), (half - 0.75, LINTEL - 0.14)];
    let side = tower.at(half + 0.43, 0.0, 0.0)
        + end.at(half + JAMB - 0.2, 0.0, 0.0)
        + prism(&corbel, 0.74, PALE_STONE);

    let merlons = (half * 2.0 / 0.72).round() as u32;
    let storey = block(half * 2.0 + 0.1, 0.42, 0.92, PALE_STONE).up(LINTEL)
        + cuboid(half * 2.0 + 0.1, TOP - LINTEL - 0.4, 0.62, DARK_STONE).up(LINTEL + 0.3)
        + block(half * 2.0, 0.3, 0.94, STONE).up(TOP - 0.2)
        + each(spaced(merlons, 0.72), |x| block(0.44, 0.4, 0.74, COPING).at(x, TOP + 0.08, 0.0));
    let cloth = |width: f32, drop: f32| {
        let top = TOP - 0.2;
        let outline =
            [(0.0, drop), (width, drop + 0.3), (width, top), (-width, top), (-width, drop + 0.3)];
        decal(&outline, RED).fade(0.6, drop, top).at(0.0, 0.0, 0.33)
    };
    let emblem = cloth(0.85, 3.44)
        + horned_skull().scale(1.35).at(0.0, 4.15, 0.35)
        + cloth(0.22, 3.8).at(half - 0.45, 0.0, 0.0).mirrored();
    (side.mirrored() + storey + emblem.two_faced()).without_soles().fade(0.68, 0.0, 1.8)
}

fn portcullis(half: f32) -> Shape {
    let count = (half * 2.0 / 0.36).round() as u32;
    let uprights = each(spaced(count, 0.36), |x| {
        (cuboid(0.13, 2.78, 0.1, STEEL.shade(0.45)) + spike(0.12, 0.3, 4, STEEL).roll(180.0))
            .at(x, 0.3, 0.0)
    });
    uprights + each([0.6, 1.25, 1.9, 2.55], |y| cuboid(half * 2.0 + 0.1, 0.14, 0.17, IRON).up(y))
}
