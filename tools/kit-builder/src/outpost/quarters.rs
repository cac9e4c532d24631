//! Where the crew eats, sleeps and stows its cargo.

use super::*;
use crate::kit::Piece;
use crate::parts::*;

pub fn pieces() -> Vec<Piece> {
    let stack =
        container(TEAL).stretch(1.3, 0.8, 1.05) + container(ORANGE).scale(0.66).turn(20.0).up(0.8);
    let drums = drum(YELLOW).at(0.32, 0.0, 0.15) + drum(TEAL).at(-0.36, 0.0, -0.2);
    let trays = each([-0.65, 0.6], |x| tray().at(x, 0.0, 0.28)).around(2) + seedling().scale(0.7);
    let samples = flasks().at(0.55, 0.0, -0.1) + laptop().turn(15.0).at(-0.35, 0.0, 0.0);
    let pad = [(0.0, FRAME), (0.12, ORANGE), (0.22, TEAL.shade(0.5))];
    let emblem = decal(&circle(0.75, 6), HULL.shade(0.7))
        + decal(&circle(0.58, 6), FRAME).at(0.0, 0.0, 0.004);
    vec![
        Piece::prop("storage", "crate", container(ORANGE).scale(1.1)).weight(2),
        Piece::prop("storage", "crate_long", container(HULL.shade(0.8)).stretch(1.6, 0.85, 1.0))
            .weight(2),
        Piece::prop("storage", "crates_stacked", stack),
        Piece::prop("storage", "barrel", drum(RED).scale(1.2)),
        Piece::prop("storage", "barrels", drums),
        Piece::prop("table", "table_mess", counter(2.6) + trays.up(TABLE)).weight(2),
        Piece::prop("table", "table_lab", counter(1.9) + samples.up(TABLE)),
        Piece::prop("table", "table_plain", counter(2.3)),
        Piece::prop(
            "seat",
            "chair",
            swivel() + block(0.6, 0.6, 0.14, ORANGE).tilt(-8.0).at(0.0, 0.58, -0.25),
        )
        .weight(2),
        Piece::prop("seat", "stool", swivel()),
        Piece::prop("bed", "bed_teal", berth(TEAL).scale(1.1)),
        Piece::prop("bed", "bed_orange", berth(ORANGE).scale(1.1)),
        Piece::prop("shelf", "shelf_lockers", lockers()),
        Piece::prop("shelf", "shelf_plants", hydroponics()),
        Piece::prop("clutter", "laptop", laptop()),
        Piece::prop("clutter", "flasks", flasks()),
        Piece::prop("clutter", "plant", seedling()),
        Piece::prop(
            "clutter",
            "medical_kit",
            block(0.46, 0.3, 0.24, GREEN) + cross().scale(0.5).at(0.0, 0.15, 0.125),
        ),
        Piece::hanging(
            "hanging_first_aid",
            (block(0.7, 0.7, 0.18, ORANGE).up(-0.35) + cross().at(0.0, 0.0, 0.095))
                .at(0.0, 1.75, 0.09),
        ),
        Piece::hanging("banner", pennant()),
        Piece::rug("rug", carpet(3.6, 2.4, &pad) + emblem.tilt(-90.0).up(0.045)),
    ]
}

/// A cargo box, one metre each way.
fn container(paint: Paint) -> Shape {
    let label = panel(0.5, 0.36, HULL) + slots(0.3, 2).at(0.0, 0.0, 0.035);
    let side = label.at(0.0, 0.5, 0.46) + block(0.2, 1.0, 0.2, FRAME).at(0.4, 0.0, 0.4);
    block(0.92, 0.94, 0.92, paint)
        + side.around(4)
        + panel(0.52, 0.52, paint.shade(0.7)).tilt(-90.0).up(0.94)
}

fn drum(paint: Paint) -> Shape {
    let rim =
        lathe(&[(0.33, 0.0), (0.37, 0.0), (0.37, 0.12), (0.29, 0.12), (0.29, 0.07)], 10, FRAME);
    cylinder(0.34, 0.96, 10, paint)
        + each([0.0, 0.88], |y| rim.clone().up(y))
        + lathe(&[(0.346, 0.42), (0.346, 0.6)], 10, HULL)
        + cylinder(0.07, 0.04, 6, HULL).at(0.12, 0.96, 0.0)
}

fn counter(length: f32) -> Shape {
    let top = |grow: f32, thickness: f32, paint| {
        prism(&lozenge(length + grow, 1.2 + grow, 0.2), thickness, paint).tilt(90.0)
    };
    let leg = block(0.2, TABLE - 0.1, 0.5, FRAME) + block(0.34, 0.1, 0.9, FRAME);
    top(-0.1, 0.1, HULL).up(TABLE - 0.05)
        + top(0.0, 0.1, TEAL).up(TABLE - 0.075)
        + leg.at(length / 2.0 - 0.45, 0.0, 0.0).mirrored()
}

fn tray() -> Shape {
    cuboid(0.56, 0.03, 0.36, FRAME)
        + cuboid(0.2, 0.08, 0.24, ORANGE).at(-0.13, 0.02, 0.0)
        + cuboid(0.12, 0.07, 0.12, GREEN).at(0.08, 0.02, 0.07)
        + cylinder(0.055, 0.2, 6, RED).at(0.19, 0.02, -0.07)
}

fn laptop() -> Shape {
    cuboid(0.56, 0.04, 0.38, FRAME)
        + slots(0.44, 2).tilt(-90.0).up(0.044)
        + (screen(0.44, 0.26) + cuboid(0.54, 0.38, 0.02, FRAME).at(0.0, -0.19, -0.01))
            .up(0.2)
            .tilt(-15.0)
            .at(0.0, 0.03, -0.19)
}

fn flasks() -> Shape {
    let flask = |liquid| {
        lathe(&[(0.13, 0.0), (0.07, 0.17)], 6, liquid)
            + lathe(&[(0.07, 0.17), (0.04, 0.24), (0.045, 0.36), (0.0, 0.36)], 6, HULL)
    };
    flask(Paint::matt(0x6fe04a)).at(-0.12, 0.0, 0.0)
        + flask(Paint::matt(0xe04ac0)).scale(0.8).at(0.14, 0.0, 0.08)
}

fn leaves() -> Shape {
    let leaf = lathe(&[(0.02, 0.0), (0.1, 0.22), (0.0, 0.5)], 3, Paint::matt(0x5cc455)).faceted();
    leaf.clone().tilt(38.0).scale(0.85).around(4) + leaf
}

fn seedling() -> Shape {
    lathe(&[(0.13, 0.0), (0.18, 0.24), (0.0, 0.24)], 6, ORANGE) + leaves().up(0.2)
}

fn cross() -> Shape {
    patch(0.42, 0.14, HULL) + each([-0.14, 0.14], |y| patch(0.14, 0.14, HULL).up(y))
}

fn swivel() -> Shape {
    lathe(&[(0.3, 0.0), (0.28, 0.05), (0.06, 0.12), (0.06, 0.44)], 8, FRAME)
        + block(0.62, 0.16, 0.6, ORANGE).up(0.42)
}

fn berth(blanket: Paint) -> Shape {
    let head = block(1.4, 1.2, 0.22, HULL) + patch(0.9, 0.07, STRIP).at(0.0, 1.02, 0.115);
    block(1.1, 0.2, 2.0, RUBBER)
        + block(1.36, 0.28, 2.3, ALLOY).up(0.14)
        + head.at(0.0, 0.0, -1.15)
        + bedclothes(1.1, 2.05, blanket).up(0.38)
}

fn lockers() -> Shape {
    let doors = each(spaced(3, 0.6).zip([TEAL, ORANGE, TEAL]), |(x, paint)| {
        let details = slots(0.3, 3).up(0.55) + patch(0.06, 0.24, HULL).at(0.15, -0.05, 0.0);
        (panel(0.54, 1.8, paint) + details.at(0.0, 0.0, 0.035)).at(x, 1.08, 0.3)
    });
    block(1.95, 2.1, 0.6, ALLOY) + doors
}

fn hydroponics() -> Shape {
    let trough = block(1.8, 0.24, 0.55, HULL)
        + patch(1.6, 0.36, DARK_WOOD.shade(0.5)).tilt(-90.0).up(0.244)
        + each(spaced(3, 0.52), |x| leaves().turn(x * 70.0).at(x, 0.22, 0.04));
    let grow_light = patch(1.6, 0.07, Paint::glow(0xe05cff, 3)).at(0.0, 0.84, -0.215);
    each([0.15, 1.1], |y| (trough.clone() + grow_light.clone()).up(y))
        + cuboid(1.8, 2.05, 0.06, FRAME).at(0.0, 0.0, -0.25)
        + block(0.12, 2.1, 0.4, ALLOY).at(0.93, 0.0, -0.1).mirrored()
}

fn pennant() -> Shape {
    let planet =
        decal(&circle(0.22, 10), HULL) + patch(0.7, 0.06, YELLOW).roll(22.0).at(0.0, 0.0, 0.004);
    let cloth = prism(
        &[(-0.45, 0.85), (0.45, 1.2), (0.45, 2.4), (-0.45, 2.4)],
        0.03,
        Paint::matt(0x4478d4),
    );
    (cloth + planet.at(0.0, 1.8, 0.02)).at(0.0, 0.0, 0.08)
        + block(1.06, 0.12, 0.14, FRAME).at(0.0, 2.36, 0.07)
}
