//! Deck plates, gratings and clean-room tiles, and the roof over them.

use super::*;
use crate::kit::Piece;
use crate::parts::*;

const DECK: Paint = Paint::matt(0x8c9bb3);
const GRATING: Paint = Paint::matt(0x76849b);
const CLEAN: Paint = Paint::matt(0xa9b9bf);

pub fn pieces() -> Vec<Piece> {
    let floor = |name, shape| Piece::new("floor", name, shape);
    let vent = marking(patch(0.9, 0.8, FRAME.shade(1.6)) + slots(0.74, 6).at(0.0, 0.0, 0.003));
    let hatch = marking(decal(&circle(0.56, 8), YELLOW.shade(0.7)))
        + marking(decal(&circle(0.46, 8), GRATING)).up(0.003);
    vec![
        floor("floor_deck_a", deck(1)).weight(10),
        floor("floor_deck_b", deck(2)).weight(10),
        floor("floor_deck_vent", deck(3) + vent.at(0.8, 0.0, 0.8)),
        floor("floor_deck_hatch", deck(4) + hatch.at(-0.8, 0.0, 0.8)),
        floor("floor_grate_a", grating(GRATING)).family("grate"),
        floor("floor_grate_b", grating(GRATING.shade(1.12))).family("grate"),
        floor("floor_tiled_a", clean(CLEAN.shade(0.92))).family("tiled").weight(3),
        floor("floor_tiled_b", clean(TEAL.shade(0.9))).family("tiled"),
        Piece::new("ceiling", "ceiling", ceiling()),
    ]
}

/// Lays a flat design on the floor.
fn marking(design: Shape) -> Shape {
    design.tilt(-90.0).up(0.003)
}

fn deck(seed: u64) -> Shape {
    let (dice, half) = (&mut Dice::new(seed), CELL / 2.0);
    let plate = [(0.0, 0.0), (half, 0.0), (half, half - 0.26), (half - 0.26, half), (0.0, half)];
    let corner = [(half, half - 0.26), (half, half), (half - 0.26, half)];
    let quarters = each([0.0, 90.0, 180.0, 270.0], |angle| {
        let bolts = each([(0.2, 0.2), (1.4, 0.2), (0.2, 1.4)], |(x, y)| {
            patch(0.08, 0.08, GRATING).at(x, y, 0.0)
        });
        (paver(&plate, DECK.shade(dice.between(0.93, 1.07)))
            + paver(&corner, GRATING)
            + marking(bolts))
        .turn(angle)
    });
    bedding(CELL, -JOINT, FRAME) + quarters
}

fn grating(paint: Paint) -> Shape {
    let half = CELL / 2.0;
    let slots = each(spaced(6, 0.2), |y| {
        patch(1.15, 0.09, paint.shade(0.62)).at(half / 2.0, half / 2.0 + y, 0.0)
    });
    let quarter = paver(&rectangle((0.0, 0.0), (half, half)), paint) + marking(slots);
    bedding(CELL, -JOINT, RUBBER) + quarter.around(4)
}

fn clean(middle: Paint) -> Shape {
    let half = CELL / 2.0;
    let tile = [(0.0, 0.4), (0.4, 0.0), (half, 0.0), (half, half), (0.0, half)];
    bedding(CELL, -JOINT, ALLOY)
        + paver(&tile, CLEAN).around(4)
        + paver(&circle(0.4, 4), middle).turn(45.0)
}

fn ceiling() -> Shape {
    let lamp = cuboid(1.3, 0.06, 0.4, FRAME) + patch(1.1, 0.22, LAMP).tilt(90.0).up(-0.004);
    (lamp + cuboid(CELL, 0.1, CELL, ALLOY).up(0.06)).up(HEIGHT - 0.06)
}
