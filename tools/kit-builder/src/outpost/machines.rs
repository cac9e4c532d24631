//! What keeps the station running, what it guards, and what has broken.

use super::*;
use crate::kit::Piece;
use crate::parts::*;

const PLASMA: Paint = Paint::glow(0x24e04a, 3);
const VIOLET: Paint = Paint::glow(0x9a30ff, 3);

pub fn pieces() -> Vec<Piece> {
    vec![
        Piece::prop("shelf", "console", console()).weight(2),
        Piece::prop("shelf", "rack_servers", servers()),
        Piece::prop("treasure", "chest", strongbox()).weight(2),
        Piece::prop("treasure", "treasure_power_cells", power_cells()),
        Piece::prop("treasure", "treasure_specimen", plinth(0.55) + specimen().up(0.5)),
        Piece::hanging(
            "hanging_screen",
            (block(1.4, 0.95, 0.08, FRAME).up(-0.475) + screen(1.16, 0.7).at(0.0, 0.0, 0.04))
                .at(0.0, 1.85, 0.04),
        )
        .weight(2),
        Piece::hanging("hanging_fan", fan().up(1.85)),
        Piece::prop("pillar", "pillar", pillar().stretch(1.15, 1.0, 1.15)),
        Piece::prop("pillar", "pedestal", plinth(0.5).stretch(1.0, 1.7, 1.0)),
        Piece::prop("shrine", "shrine_reactor", reactor().scale(1.2)),
        Piece::prop("shrine", "shrine_hologram", hologram().scale(1.25)),
        Piece::prop("light", "lamp_standing", standing_lamp().stretch(1.35, 1.0, 1.35))
            .flame([0.0, 1.75, 0.0]),
        Piece::prop("rubble", "debris_panels", fallen_panels()),
        Piece::prop("rubble", "debris_robot", broken_robot()),
    ]
}

fn console() -> Shape {
    let desk = prism(
        &[(-0.35, 0.0), (0.2, 0.0), (0.45, 0.7), (0.45, 0.82), (-0.1, 1.05), (-0.35, 1.05)],
        2.0,
        ALLOY,
    );
    let keys = each(spaced(6, 0.26).zip([AMBER, STRIP, HULL, HULL, ALARM, STRIP]), |(x, paint)| {
        patch(0.16, 0.16, paint).at(x, 0.0, 0.035)
    });
    let monitor = block(0.94, 0.74, 0.1, FRAME).up(-0.37) + screen(0.74, 0.52).at(0.0, 0.0, 0.05);
    desk.turn(-90.0).fade(0.7, 0.0, 1.0)
        + block(0.14, 1.1, 0.84, ORANGE).at(1.03, 0.0, 0.05).mirrored()
        + (panel(1.8, 0.42, RUBBER) + keys).tilt(-67.3).at(0.0, 0.935, 0.175)
        + each([-0.49, 0.49], |x| monitor.clone().turn(x * -16.0).at(x, 1.41, -0.2))
}

fn servers() -> Shape {
    let dice = &mut Dice::new(1);
    let racks = each(spaced(2, 0.88), |x| {
        let units = each(spaced(5, 0.37), |y| {
            let lights = each([0.14, 0.26], |x| {
                patch(0.07, 0.07, dice.pick(&[STRIP, PLASMA, AMBER])).at(x, 0.0, 0.0)
            });
            (panel(0.72, 0.32, ALLOY)
                + (lights + slots(0.3, 2).at(-0.13, 0.0, 0.0)).at(0.0, 0.0, 0.035))
            .up(y)
        });
        (block(0.86, 2.15, 0.7, FRAME.shade(1.6)) + units.at(0.0, 1.1, 0.35)).at(x, 0.0, 0.0)
    });
    racks
        + slots(1.4, 4).tilt(-90.0).up(2.154)
        + slots(0.56, 12).at(0.44, 1.2, 0.354).mirrored().turn(180.0)
}

fn strongbox() -> Shape {
    block(1.3, 0.46, 0.8, FRAME)
        + cuboid(1.22, 0.1, 0.74, AMBER).up(0.44)
        + block(1.3, 0.28, 0.8, Paint::matt(0x7a55c8)).up(0.52)
        + block(0.18, 0.85, 0.88, GOLD).at(0.42, 0.0, 0.0).mirrored()
        + block(0.24, 0.3, 0.08, RUBBER).at(0.0, 0.34, 0.41)
}

fn power_cells() -> Shape {
    let cell = lathe(&[(0.11, 0.0), (0.11, 0.45)], 6, PLASMA)
        + each([0.0, 0.45], |y| cylinder(0.15, 0.12, 6, GOLD).up(y));
    block(1.25, 0.24, 0.85, FRAME)
        + each(spaced(3, 0.38), |x| cell.clone().at(x, 0.22, 0.19)).two_faced()
}

/// An eight-sided base, half a metre high.
fn plinth(radius: f32) -> Shape {
    let top = radius * 0.85;
    lathe(&[(radius, 0.0), (radius, 0.16), (top, 0.3)], 8, FRAME).faceted()
        + lathe(&[(top, 0.3), (top, 0.36)], 8, STRIP)
        + lathe(&[(top, 0.36), (top, 0.46), (top - 0.06, 0.5), (0.0, 0.5)], 8, HULL).faceted()
}

fn specimen() -> Shape {
    crystal(VIOLET).scale(0.9)
        + crystal(Paint::matt(0x9a63e0)).scale(0.55).tilt(32.0).at(0.0, 0.0, 0.08).around(4)
}

fn fan() -> Shape {
    let blades = each(0..5, |i| {
        decal(&[(0.0, 0.0), (0.14, 0.33), (-0.08, 0.35)], ALLOY).roll(72.0 * i as f32)
    });
    relief(&lozenge(1.0, 1.0, 0.14), 0.08, 0.02, FRAME)
        + (ring(0.41, 0.08, 10, YELLOW)
            + decal(&circle(0.4, 10), RUBBER)
            + blades.at(0.0, 0.0, 0.01))
        .at(0.0, 0.0, 0.09)
}

fn pillar() -> Shape {
    let ribs = block(0.26, 2.0, 0.16, HULL).at(0.0, 0.45, 0.27).around(4);
    let head = lathe(
        &[(0.36, 2.3), (0.52, 2.55), (0.52, 2.8), (0.44, 2.88), (0.0, 2.88)],
        8,
        FRAME.shade(1.3),
    )
    .faceted();
    plinth(0.56)
        + lathe(&[(0.26, 0.5), (0.26, 2.4)], 8, SCREEN)
        + ribs
        + head
        + cylinder(0.26, 0.02, 8, ORANGE).up(2.88)
}

fn reactor() -> Shape {
    let claw = prism(
        &[(0.85, 1.0), (0.62, 0.45), (0.95, 0.3), (1.1, 1.0), (1.0, 2.1), (0.8, 2.1)],
        0.24,
        ORANGE,
    ) + strut([0.92, 2.05, 0.0], [0.4, 2.55, 0.0], 0.2, ALLOY);
    let coils = each([0.95, 1.45, 1.95], |y| ring(0.47, 0.13, 8, FRAME).tilt(90.0).up(y));
    plinth(1.2)
        + lathe(&[(0.38, 0.5), (0.38, 2.4)], 8, VIOLET)
        + coils
        + claw.around(4).turn(45.0)
        + lathe(&[(0.0, 2.35), (0.58, 2.35), (0.58, 2.65), (0.3, 2.85), (0.0, 2.85)], 8, HULL)
            .faceted()
}

fn hologram() -> Shape {
    let orbit = ring(0.85, 0.04, 14, STRIP) + ball(0.11, 5, AMBER).at(0.85, 0.0, 0.0);
    let planet = ball(0.52, 8, Paint::glow(0x2b9be0, 2)) + orbit.tilt(72.0).roll(18.0);
    plinth(1.15).stretch(1.0, 1.6, 1.0)
        + cylinder(0.78, 0.03, 8, RUBBER).up(0.8)
        + cylinder(0.6, 0.04, 8, SCREEN).up(0.8)
        + planet.up(1.65)
}

fn standing_lamp() -> Shape {
    lathe(
        &[(0.32, 0.0), (0.3, 0.1), (0.07, 0.24), (0.07, 0.85), (0.17, 0.95), (0.0, 0.95)],
        6,
        FRAME,
    ) + lathe(&[(0.12, 0.95), (0.12, 1.5)], 6, LAMP)
        + cylinder(0.17, 0.08, 6, ORANGE).up(1.5)
}

fn fallen_panels() -> Shape {
    block(0.95, 0.08, 0.7, ALLOY).turn(20.0)
        + block(0.8, 0.08, 0.6, HULL).roll(18.0).turn(-25.0).at(0.1, 0.16, 0.05)
        + cylinder(0.1, 1.0, 6, TEAL).up(-0.5).tilt(90.0).turn(-15.0).at(0.45, 0.1, 0.05)
        + block(0.26, 0.2, 0.26, ORANGE).turn(35.0).at(-0.45, 0.0, 0.45)
}

fn broken_robot() -> Shape {
    let head = block(0.44, 0.34, 0.36, HULL)
        + patch(0.3, 0.14, RUBBER).at(0.0, 0.19, 0.184)
        + patch(0.07, 0.07, ALARM).at(0.07, 0.19, 0.188);
    block(0.6, 0.42, 0.7, YELLOW).turn(25.0).at(-0.2, 0.0, -0.15)
        + head.roll(12.0).turn(-20.0).at(0.38, 0.04, 0.25)
        + strut([-0.3, 0.3, 0.1], [-0.5, 0.06, 0.5], 0.11, FRAME)
        + strut([0.0, 0.3, -0.3], [0.3, 0.65, -0.4], 0.11, FRAME)
}
