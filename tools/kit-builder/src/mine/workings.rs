//! The miners' tools, what they dig out, and what they found down there.

use super::*;
use crate::kit::Piece;
use crate::model::*;
use crate::parts::*;

pub fn pieces() -> Vec<Piece> {
    let dice = &mut Dice::new(1);
    let strongbox = chest(TEAL, STEEL.shade(0.7), 60.0) + ore(GOLD).stretch(0.9, 0.8, 0.6).up(0.52);
    let nuggets = stones(4, DARK_ROCK, dice) + ore(GOLD).scale(1.1).up(0.3);
    let picks = pickaxe().up(-0.6).roll(35.0).at(0.0, 0.0, 0.06)
        + shovel().up(-0.65).roll(145.0).at(0.0, 0.0, 0.13);
    vec![
        Piece::prop("storage", "cart_coal", cart(Paint::matt(0x4a4a58))),
        Piece::prop("treasure", "cart_gold", cart(GOLD)),
        Piece::prop("treasure", "chest_ore", strongbox.scale(0.9)),
        Piece::prop("treasure", "gold_ore", nuggets),
        Piece::prop("treasure", "gold_ingots", ingots()),
        Piece::hanging("hanging_tools", (placard(0.8, OLD_TIMBER) + picks).up(1.4)),
        Piece::hanging("hanging_sign", warning().up(1.45)),
        Piece::hanging("hanging_rope", rope().up(1.45)),
        Piece::hanging("banner_teal", guild_banner(TEAL)),
        Piece::hanging("banner_red", guild_banner(RED)),
        Piece::prop("pillar", "pillar_timber", pit_prop().stretch(1.2, 1.0, 1.2)),
        Piece::prop("pillar", "pillar_rock", rock_column()),
        Piece::prop("shrine", "shrine_crystal", great_crystal()),
        Piece::prop("shrine", "statue_idol", idol()),
        Piece::prop("rubble", "rubble", stones(6, ROCK, dice)).weight(2),
        Piece::prop("rubble", "rubble_stalagmites", stalagmites().stretch(1.0, 0.75, 1.0)),
        Piece::prop(
            "rubble",
            "rubble_crystals",
            stones(3, DARK_ROCK, dice).scale(0.8)
                + crystals(4, LIT_CRYSTAL, CRYSTAL).scale(0.44).up(0.2),
        ),
        Piece::prop("rubble", "rubble_mushrooms", mushrooms()),
    ]
}

pub fn pickaxe() -> Shape {
    let point =
        prism(&[(0.0, 1.02), (0.22, 1.0), (0.44, 0.88), (0.26, 1.09), (0.0, 1.17)], 0.07, STEEL);
    cuboid(0.07, 1.2, 0.06, PALE_WOOD) + point.mirrored() + cuboid(0.13, 0.18, 0.1, IRON).up(1.0)
}

pub fn shovel() -> Shape {
    prism(&[(0.0, 0.0), (0.15, 0.12), (0.15, 0.4), (-0.15, 0.4), (-0.15, 0.12)], 0.04, STEEL)
        + cuboid(0.06, 0.95, 0.06, PALE_WOOD).up(0.3)
        + cuboid(0.22, 0.06, 0.07, OLD_TIMBER).up(1.24)
}

/// A heap of lumps, about a metre across.
fn ore(paint: Paint) -> Shape {
    let dice = &mut Dice::new(2);
    let lumps = each(0..6, |i| {
        rock(0.42, 0.28, 0.42, paint, dice).at(0.32, 0.0, 0.0).turn(60.0 * i as f32)
    });
    lumps + rock(0.6, 0.45, 0.6, paint, dice)
}

/// A loaded cart on a length of track.
fn cart(load: Paint) -> Shape {
    let square =
        |profile: &[Point], paint| lathe(profile, 4, paint).faceted().stretch(1.4, 1.0, 0.95);
    let tub = square(&[(0.0, 0.34), (0.48, 0.34), (0.62, 0.95)], RUST)
        + square(
            &[(0.6, 0.92), (0.67, 0.92), (0.67, 1.03), (0.57, 1.03), (0.57, 0.9)],
            STEEL.shade(0.6),
        )
        + square(&[(0.58, 0.92), (0.0, 0.95)], load.shade(0.5));
    let wheel = lathe(
        &[(0.0, 0.0), (0.2, 0.0), (0.2, 0.09), (0.14, 0.09), (0.12, 0.05), (0.0, 0.12)],
        8,
        IRON,
    );
    let track = each(spaced(3, 0.55), |x| cuboid(0.22, 0.07, 1.05, OLD_TIMBER).at(x, 0.0, 0.0))
        + cuboid(1.55, 0.07, 0.07, STEEL.shade(0.6)).at(0.0, 0.07, 0.38).two_faced();
    track
        + tub
        + wheel.tilt(90.0).at(0.32, 0.33, 0.34).mirrored().two_faced()
        + ore(load).stretch(1.1, 0.9, 0.72).up(0.92)
}

fn ingots() -> Shape {
    let ingot = relief(&rectangle((-0.13, -0.28), (0.13, 0.28)), 0.15, 0.035, GOLD).tilt(-90.0);
    let stack = each(0..3, |layer| {
        each(spaced(3 - layer, 0.28), |x| ingot.clone().at(x, 0.15 * layer as f32, 0.0))
    });
    (planks(1.1, 0.8, 3, OLD_TIMBER) + stack).up(0.13)
}

/// A board that is thick enough to stand clear of rough rock.
fn placard(width: f32, paint: Paint) -> Shape {
    each(spaced(2, 0.27), |y| block(width, 0.27, 0.14, paint).at(0.0, y - 0.135, 0.0))
}

fn warning() -> Shape {
    let triangle =
        decal(&circle(0.36, 3), RED) + decal(&circle(0.24, 3), LINEN).at(0.0, 0.0, 0.004);
    let mark = patch(0.05, 0.13, SOOT).up(0.04) + patch(0.05, 0.04, SOOT).up(-0.07);
    (placard(1.0, TIMBER).scale(1.2) + (triangle + mark.at(0.0, 0.0, 0.008)).at(0.0, -0.08, 0.09))
        .roll(4.0)
}

fn rope() -> Shape {
    let coils = each([(0.3, 0.1, 1.0), (0.26, 0.16, 0.8)], |(radius, z, shade)| {
        ring(radius, 0.08, 10, CANVAS.shade(shade)).stretch(0.8, 1.25, 1.0).at(0.0, 0.1 - radius, z)
    });
    block(0.9, 0.22, 0.14, OLD_TIMBER).up(0.05)
        + coils
        + cuboid(0.07, 0.07, 0.26, IRON).at(0.0, 0.06, 0.12)
}

fn guild_banner(cloth: Paint) -> Shape {
    let ragged = [(0.0, 0.85), (0.42, 0.62), (0.42, 2.0), (-0.42, 2.0), (-0.42, 0.62)];
    let pick = pickaxe().up(-0.65).stretch(0.5, 0.55, 0.2);
    let device = decal(&circle(0.33, 8), cloth.shade(0.3))
        + each([(30.0, 0.01), (-30.0, 0.02)], |(angle, z)| {
            pick.clone().roll(angle).at(0.0, 0.0, z)
        });
    (prism(&ragged, 0.03, cloth).fade(0.7, 0.6, 1.8) + device.at(0.0, 1.45, 0.02))
        .at(0.0, 0.0, 0.12)
        + block(1.05, 0.12, 0.18, OLD_TIMBER).at(0.0, 1.94, 0.09)
}

fn rock_column() -> Shape {
    let dice = &mut Dice::new(6);
    let boulders = each([(1.15, 0.0), (0.95, 0.6), (0.8, 1.2), (0.72, 1.75)], |(width, y)| {
        rock(width, 0.85, width, ROCK.shade(1.25), dice).up(y)
    });
    let cluster = crystals(3, LIT_CRYSTAL, CRYSTAL).scale(0.4).tilt(22.0).at(0.0, 0.45, 0.34);
    boulders + cluster.clone() + cluster.turn(140.0).up(0.6)
}

fn pit_prop() -> Shape {
    let head = planks(0.95, 0.95, 3, TIMBER).up(2.42);
    rock(0.95, 0.35, 0.95, DARK_ROCK, &mut Dice::new(3))
        + block(0.38, 2.3, 0.38, TIMBER)
        + each([0.5, 1.5], |y| cuboid(0.42, 0.13, 0.42, IRON).up(y))
        + strut([0.14, 1.8, 0.0], [0.38, 2.32, 0.0], 0.14, OLD_TIMBER).around(4)
        + head
}

fn great_crystal() -> Shape {
    stones(8, DARK_ROCK, &mut Dice::new(4)).stretch(1.3, 1.0, 1.1)
        + crystals(9, LIT_CRYSTAL, CRYSTAL).scale(1.15).up(0.3)
}

/// A great stone head with crystal eyes.
fn idol() -> Shape {
    let stone = Paint::matt(0x8fa39b);
    let side = block(0.5, 0.16, 0.24, stone.shade(0.8)).roll(12.0).at(0.3, 1.12, 0.46)
        + patch(0.26, 0.15, LIT_CRYSTAL).at(0.3, 1.02, 0.505)
        + block(0.2, 0.6, 0.3, stone).at(0.66, 0.6, 0.0)
        + ring(0.14, 0.06, 6, GOLD).at(0.72, 0.5, 0.05);
    let teeth = each(spaced(4, 0.16), |x| cuboid(0.12, 0.12, 0.05, GOLD).at(x, 0.36, 0.5));
    let crown = block(1.3, 0.2, 1.1, GOLD)
        + each(spaced(3, 0.45), |x| spike(0.2, 0.4, 4, GOLD).at(x, 0.2, 0.36));
    let head = block(1.2, 1.7, 1.0, stone)
        + side.mirrored()
        + block(0.24, 0.5, 0.24, stone.shade(1.15)).tilt(-12.0).at(0.0, 0.62, 0.54)
        + patch(0.72, 0.24, SOOT).at(0.0, 0.37, 0.505)
        + teeth
        + crown.up(1.42);
    block(1.9, 0.3, 1.5, DARK_ROCK)
        + head.at(0.0, 0.28, -0.1)
        + candle(0.25).at(0.76, 0.3, 0.56).mirrored()
}

fn stalagmites() -> Shape {
    each([(0.0, -0.1, 1.3), (0.35, 0.15, 0.8), (-0.3, 0.2, 0.55)], |(x, z, height)| {
        let profile = [(0.3, 0.0), (0.17, 0.35), (0.12, 0.7), (0.0, 1.0)];
        lathe(&profile, 5, ROCK.shade(1.2))
            .faceted()
            .scale(height)
            .turn(height * 90.0)
            .at(x, 0.0, z)
    })
}

fn mushrooms() -> Shape {
    let mushroom = lathe(&[(0.1, 0.0), (0.06, 0.5)], 5, LINEN)
        + lathe(&[(0.0, 0.46), (0.32, 0.44), (0.24, 0.62), (0.0, 0.7)], 7, Paint::matt(0xb565d9));
    each([(0.0, -0.1, 1.1), (0.36, 0.16, 0.7), (-0.28, 0.22, 0.5)], |(x, z, size)| {
        mushroom.clone().scale(size).at(x, 0.0, z)
    })
}
