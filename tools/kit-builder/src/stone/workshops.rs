//! The smithy, the kitchen and the armoury.

use super::*;
use crate::kit::Piece;
use crate::model::*;
use crate::parts::*;

const BRICK: Paint = Paint::matt(0xb8705a);
const COPPER: Paint = Paint::metal(0xe08a4e);

pub fn pieces() -> Vec<Piece> {
    vec![
        Piece::special("shelf", "forge", forge()).flame([0.0, 1.35, 0.35]),
        Piece::special("shrine", "anvil", anvil().scale(1.1)),
        Piece::special("shrine", "grindstone", grindstone()),
        Piece::special("storage", "trough", trough()),
        Piece::hanging("hanging_tools", tools()).weight(0),
        Piece::special("shelf", "hearth", hearth()).flame([0.0, 0.9, 0.7]),
        Piece::special("storage", "cauldron", cauldron()),
        Piece::special(
            "table",
            "table_kitchen",
            table(2.3, 1.15, PALE_WOOD) + chopping().up(TABLE),
        ),
        Piece::hanging("hanging_pans", pans()).weight(0),
        Piece::special("shrine", "armour_stand", armour_stand()),
        Piece::special("shrine", "dummy", dummy()),
        Piece::hanging("shield_round", round_shield()),
    ]
}

/// Four sloping sides, from a rectangle of this size up to one `taper` times as large.
fn hood(width: f32, depth: f32, height: f32, taper: f32, paint: Paint) -> Shape {
    cuboid(width, height, depth, paint)
        .map(|vertex| {
            if vertex.position.y > 0.0 {
                vertex.position.x *= taper;
                vertex.position.z = (vertex.position.z + depth / 2.0) * 0.7 - depth / 2.0;
            }
        })
        .faceted()
}

/// The hood covers only the back of the coals, so that they are seen from above.
fn forge() -> Shape {
    let dice = &mut Dice::new(1);
    let base = each(0..2, |course| {
        each(spaced(3 - course, 1.8 / (3 - course) as f32), |x| {
            block(1.8 / (3 - course) as f32, 0.38, 1.3, dice.tint(DARK_STONE)).at(
                x,
                0.38 * course as f32,
                0.0,
            )
        })
    });
    let kerb = block(0.2, 0.18, 1.36, STONE).at(0.84, 0.74, 0.0).mirrored()
        + block(1.5, 0.17, 0.18, STONE).at(0.0, 0.74, 0.58);
    let iron = IRON.shade(0.85);
    let flue = block(1.7, 1.1, 0.2, SOOT.shade(3.0)).at(0.0, 0.74, -0.55)
        + cuboid(1.76, 0.14, 0.76, STEEL.shade(0.5)).at(0.0, 1.7, -0.27)
        + hood(1.68, 0.7, 0.55, 0.4, iron).at(0.0, 1.84, -0.3)
        + cuboid(0.66, 0.38, 0.48, iron).at(0.0, 2.38, -0.41)
        + patch(0.5, 0.32, SOOT).tilt(-90.0).at(0.0, 2.765, -0.41);
    let blade =
        cuboid(0.1, 0.04, 0.5, BRIGHT_FIRE) + cuboid(0.06, 0.05, 0.5, STEEL).at(0.0, 0.0, 0.45);
    (base
        + kerb
        + flue
        + coals(1.46, 0.96).at(0.0, 0.8, 0.02)
        + fire().scale(0.55).at(-0.15, 0.8, 0.0)
        + blade.turn(15.0).at(0.35, 0.92, 0.12)
        + block(0.4, 0.62, 0.5, DARK_WOOD).at(1.4, 0.0, 0.1)
        + bellows().at(0.95, 0.64, 0.1))
    .at(-0.1, 0.0, 0.0)
}

fn grindstone() -> Shape {
    let wheel = lathe(
        &[(0.0, -0.11), (0.44, -0.11), (0.48, -0.06), (0.48, 0.06), (0.44, 0.11), (0.0, 0.11)],
        10,
        PALE_STONE,
    );
    let frame = cuboid(1.25, 0.13, 0.11, WOOD).at(0.0, 0.58, 0.22)
        + strut([0.58, 0.02, 0.32], [0.45, 0.6, 0.22], 0.11, DARK_WOOD).mirrored();
    let crank = cuboid(0.08, 0.08, 0.76, IRON).up(0.71)
        + cuboid(0.07, 0.3, 0.06, IRON).at(0.0, 0.74, 0.38)
        + cuboid(0.08, 0.08, 0.24, PALE_WOOD).at(0.0, 0.98, 0.5);
    wheel.tilt(90.0).up(0.75)
        + frame.two_faced()
        + crank
        + sword().scale(0.75).tilt(-16.0).at(-0.38, 0.0, 0.5)
}

fn trough() -> Shape {
    let band = cuboid(0.1, 0.5, 0.04, IRON).at(0.45, 0.04, 0.36);
    block(1.5, 0.56, 0.11, WOOD).at(0.0, 0.0, 0.3).two_faced()
        + block(0.12, 0.62, 0.78, DARK_WOOD).at(0.72, 0.0, 0.0).mirrored()
        + band.mirrored().two_faced()
        + patch(1.4, 0.56, WATER).tilt(-90.0).up(0.46)
}

/// A rail on the wall, for things that hang below the origin.
fn rail_with(things: Shape) -> Shape {
    (block(2.0, 0.16, 0.12, DARK_WOOD).at(0.0, -0.04, 0.06) + things.at(0.0, 0.0, 0.14)).up(2.1)
}

fn tools() -> Shape {
    let tongs = (strut([0.12, -0.95, 0.0], [-0.08, -0.12, 0.0], 0.05, STEEL)
        + strut([-0.08, -0.14, 0.0], [-0.01, 0.02, 0.0], 0.05, STEEL))
    .mirrored();
    let shoe = arch(0.09, 0.16, 4, |wedge| prism(wedge, 0.04, STEEL))
        + cuboid(0.07, 0.13, 0.04, STEEL).at(0.125, -0.13, 0.0).mirrored();
    rail_with(
        hammer().scale(1.3).roll(180.0).at(-0.68, 0.02, 0.0)
            + tongs.at(-0.2, 0.0, 0.0)
            + hammer().roll(180.0).at(0.24, 0.02, 0.0)
            + shoe.clone().at(0.7, -0.16, 0.0)
            + shoe.at(0.7, -0.58, -0.08),
    )
}

fn pans() -> Shape {
    let pan = |radius: f32, paint: Paint| {
        let dish = lathe(
            &[
                (radius * 0.8, 0.0),
                (radius, 0.1),
                (radius * 0.85, 0.1),
                (radius * 0.75, 0.02),
                (0.0, 0.02),
            ],
            8,
            paint,
        );
        dish.tilt(90.0).at(0.0, -0.35 - radius, -0.04) + cuboid(0.06, 0.42, 0.04, IRON).up(-0.38)
    };
    let herbs = spike(0.15, 0.5, 5, GREEN).up(-0.58) + cuboid(0.03, 0.2, 0.03, STRAW).up(-0.16);
    rail_with(
        pan(0.27, COPPER).at(-0.7, 0.0, 0.0)
            + pan(0.19, STEEL.shade(0.6)).at(-0.2, 0.0, 0.0)
            + herbs.at(0.2, 0.0, 0.03)
            + ham().scale(1.25).at(0.66, -0.8, 0.1),
    )
}

/// The fire is built out on the hearthstone, so that it and its pot are seen from above.
fn hearth() -> Shape {
    let dice = &mut Dice::new(2);
    let jamb = each(0..3, |i| {
        block([0.42, 0.34][i % 2], 0.48, 0.7, dice.tint(BRICK)).at(
            0.95,
            0.12 + 0.48 * i as f32,
            -0.3,
        )
    });
    let shelf = plate(0.17).tilt(75.0).at(-0.35, 0.17, 0.0)
        + plate(0.17).tilt(75.0).at(0.05, 0.17, 0.0)
        + jug(BLUE).scale(0.7).at(0.85, 0.0, 0.0);
    let logs = each([-25.0, 30.0], |angle| cuboid(1.1, 0.13, 0.14, DARK_WOOD).turn(angle));
    let flames =
        each([-0.42, 0.42], |x| fire().scale(0.62).at(x, 0.06, 0.0)) + disc(0.5, 7, FIRE).up(0.01);
    block(2.4, 0.14, 1.4, DARK_STONE).at(0.0, 0.0, 0.05)
        + jamb.mirrored()
        + cuboid(1.7, 1.5, 0.14, SOOT.shade(2.0)).at(0.0, 0.1, -0.57)
        + block(2.44, 0.22, 0.82, DARK_WOOD).at(0.0, 1.54, -0.24)
        + hood(2.0, 0.54, 1.0, 0.55, BRICK).at(0.0, 1.76, -0.38)
        + shelf.at(0.0, 1.76, 0.02)
        + (logs + flames + cauldron().scale(0.8).up(0.16)).at(0.0, 0.14, 0.28)
}

fn chopping() -> Shape {
    let cleaver = cuboid(0.32, 0.17, 0.03, STEEL.shade(1.3))
        + cuboid(0.2, 0.05, 0.05, DARK_WOOD).at(0.25, 0.11, 0.0);
    let carrot =
        spike(0.055, 0.34, 4, Paint::matt(0xf08428)) + spike(0.06, 0.14, 3, GREEN).roll(180.0);
    let carrots = each([(0.0, 10.0), (0.13, -5.0), (0.26, -25.0)], |(x, angle)| {
        carrot.clone().tilt(90.0).turn(angle).at(x, 0.05, 0.0)
    });
    block(0.95, 0.07, 0.62, DARK_WOOD).at(-0.45, 0.0, 0.12)
        + ham().roll(-80.0).at(-0.85, 0.22, 0.02)
        + cleaver.turn(-15.0).at(-0.35, 0.06, 0.3)
        + carrots.at(0.25, 0.0, 0.1)
        + ball(0.16, 6, Paint::matt(0x8cc860)).at(0.88, 0.14, 0.2)
        + loaf().turn(20.0).at(0.25, 0.0, -0.32)
        + cheese().at(0.82, -0.02, -0.3)
}

fn armour_stand() -> Shape {
    let plate = Paint::metal(0xc4cedb);
    let side = ball(0.17, 6, plate).at(0.36, 1.5, 0.0)
        + strut([0.4, 1.45, 0.0], [0.46, 0.95, 0.05], 0.14, plate)
        + block(0.19, 0.72, 0.2, plate).at(0.14, 0.14, 0.0)
        + block(0.19, 0.12, 0.32, IRON).at(0.14, 0.14, 0.07);
    let cuirass =
        lathe(&[(0.33, 0.78), (0.22, 1.08), (0.34, 1.42), (0.22, 1.6), (0.0, 1.62)], 8, plate)
            + lathe(&[(0.25, 1.02), (0.25, 1.12)], 8, GOLD);
    let helm = lathe(&[(0.18, 0.0), (0.19, 0.24), (0.11, 0.36), (0.0, 0.39)], 8, plate)
        + cuboid(0.24, 0.05, 0.1, SOOT).at(0.0, 0.18, 0.14)
        + block(0.08, 0.2, 0.4, RED).at(0.0, 0.33, -0.05);
    let halberd = cuboid(0.05, 2.0, 0.05, PALE_WOOD)
        + spike(0.05, 0.25, 4, STEEL).up(2.0)
        + prism(&[(0.0, 1.78), (0.26, 1.64), (0.26, 2.02), (0.0, 1.9)], 0.03, STEEL);
    block(0.95, 0.14, 0.7, DARK_WOOD)
        + side.mirrored()
        + cuirass.stretch(1.0, 1.0, 0.75)
        + helm.up(1.6)
        + halberd.at(0.46, 0.1, 0.14)
}

fn dummy() -> Shape {
    let sacking = Paint::matt(0xd1b27c);
    let target =
        each([(0.21, RED, 0.0), (0.14, LINEN, 0.004), (0.07, RED, 0.008)], |(radius, paint, z)| {
            decal(&circle(radius, 8), paint).at(0.0, 1.12, 0.265 + z)
        });
    block(0.9, 0.12, 0.16, DARK_WOOD)
        + block(0.16, 0.13, 0.9, DARK_WOOD)
        + cuboid(0.12, 1.5, 0.12, WOOD)
        + cuboid(1.3, 0.1, 0.1, WOOD).up(1.28)
        + block(0.58, 0.72, 0.52, sacking).up(0.76)
        + lathe(&[(0.34, 0.55), (0.2, 0.8)], 7, STRAW)
        + target
        + ball(0.21, 6, sacking).up(1.68)
        + lathe(&[(0.27, 1.72), (0.19, 1.78), (0.14, 1.92), (0.0, 1.96)], 6, STEEL.shade(0.7))
        + buckler(BLUE).scale(0.6).at(-0.6, 1.25, 0.06)
        + cuboid(0.08, 0.75, 0.04, PALE_WOOD).roll(-10.0).at(0.56, 1.15, 0.07)
}

/// A round shield, facing +Z.
fn buckler(field: Paint) -> Shape {
    let quarters = each([45.0, 225.0], |angle| {
        decal(&[(0.0, 0.0), (0.26, 0.26), (0.0, 0.37), (-0.26, 0.26)], LINEN).roll(angle)
    });
    relief(&circle(0.46, 10), 0.06, 0.02, STEEL.shade(0.7))
        + (decal(&circle(0.39, 10), field) + quarters.at(0.0, 0.0, 0.004)).at(0.0, 0.0, 0.064)
        + lathe(&[(0.12, 0.06), (0.08, 0.13), (0.0, 0.15)], 6, GOLD).tilt(90.0)
}

/// A buckler over crossed axes.
fn round_shield() -> Shape {
    let axe = cuboid(0.06, 1.5, 0.05, DARK_WOOD).up(-0.75)
        + prism(&[(0.0, 0.52), (0.3, 0.36), (0.34, 0.58), (0.28, 0.8), (0.0, 0.68)], 0.04, STEEL);
    (axe.roll(-42.0).at(0.0, 0.0, 0.03).mirrored() + buckler(GREEN).at(0.0, 0.0, 0.06)).up(1.65)
}
