//! What a cave's dwellers sleep on, worship, steal and leave lying about.

use super::growths::boulder;
use super::*;
use crate::kit::Piece;
use crate::model::*;
use crate::parts::*;

const OCHRE: Paint = Paint::matt(0xc2452f);

pub fn pieces() -> Vec<Piece> {
    let dice = &mut Dice::new(2);
    let open_chest = chest(DARK_WOOD, GOLD, 65.0) + coins(0.42, 7).stretch(1.2, 1.2, 0.8).up(0.53);
    let pots = jug(CLAY).scale(1.9).at(-0.2, 0.0, 0.0)
        + jug(CLAY.shade(0.7)).scale(1.3).at(0.38, 0.0, 0.2);
    let meal = ham().roll(-80.0).at(-0.5, 0.15, 0.0) + jug(CLAY).scale(0.8).at(0.5, 0.0, -0.1);
    let bedroll = bedclothes(0.95, 1.95, LEATHER).stretch(1.0, 0.8, 1.0);
    vec![
        Piece::prop("storage", "sacks", sacks(HIDE.shade(1.3))).weight(2),
        Piece::prop("storage", "barrel", barrel(POLE)),
        Piece::prop("storage", "crate", wooden_crate(POLE, DARK_WOOD).scale(0.9)),
        Piece::prop("storage", "pots", pots),
        Piece::prop("table", "table_slab", slab(2.0, dice)),
        Piece::prop("table", "table_slab_meal", slab(2.2, dice) + meal.up(TABLE)),
        Piece::prop("seat", "stool_stump", stump()).weight(2),
        Piece::prop("bed", "bedroll", bedroll).weight(2).unturned(),
        Piece::prop("bed", "nest", nest()).unturned(),
        Piece::prop("shelf", "rack_drying", drying_rack()).unturned(),
        Piece::prop("treasure", "chest", chest(POLE, IRON, 0.0)),
        Piece::prop("treasure", "chest_gold", open_chest),
        Piece::prop("treasure", "coins", coins(0.8, 16) + skull().tilt(-20.0).at(0.1, 0.32, 0.2)),
        Piece::prop("treasure", "coins_small", coins(0.42, 6)).pinned(),
        Piece::prop("light", "campfire", campfire(ROCK)).flame([0.0, 0.7, 0.0]).weight(3),
        Piece::prop("light", "candles", candle(0.36) + candle(0.22).at(0.15, 0.0, 0.06))
            .flame([0.0, 0.5, 0.0]),
        Piece::prop("clutter", "skull", skull()),
        Piece::prop("clutter", "jug", jug(CLAY)),
        Piece::prop("rubble", "bones", bones()),
        Piece::special("rubble", "bones_ribcage", ribcage()),
        Piece::special("rubble", "skeleton", skeleton()),
        Piece::special("rubble", "skull_pile", skull_pile()),
        Piece::prop("shrine", "idol", idol(dice)).unturned(),
        Piece::prop("shrine", "throne", throne(dice)).unturned(),
        Piece::special("shrine", "altar", altar(dice)),
        Piece::hanging("hanging_hide", painted_hide().at(0.0, 1.6, 0.14)),
        Piece::rug("rug_hide", pelt(HIDE.shade(0.7)).stretch(1.7, 1.9, 1.0).tilt(-90.0).turn(90.0)),
    ]
}

/// A flat stone on two others, as high as a table.
fn slab(length: f32, dice: &mut Dice) -> Shape {
    let outline = chamfered(&rectangle((-length / 2.0, -0.58), (length / 2.0, 0.58)), || {
        dice.between(0.15, 0.4)
    });
    let top = prism(&outline, 0.12, ROCK)
        + relief(&outline, 0.06, 0.06, ROCK.shade(1.35)).at(0.0, 0.0, 0.06);
    top.tilt(-90.0).up(TABLE - 0.12)
        + each([-0.27, 0.27], |x| boulder(0.75, 0.85, dice).at(x * length, 0.0, 0.0))
}

fn nest() -> Shape {
    let dice = &mut Dice::new(4);
    let bowl = lump(
        &[(0.75, 0.0), (0.92, 0.25), (0.75, 0.42), (0.5, 0.2), (0.0, 0.14)],
        9,
        0.07,
        STRAW.shade(0.75),
        dice,
    );
    let twigs = each(0..13, |i| {
        let ends = [-0.5, 0.5].map(|z| [dice.between(0.72, 0.9), dice.between(0.2, 0.48), z]);
        strut(ends[0], ends[1], 0.06, dice.tint(DARK_WOOD)).turn(27.7 * i as f32)
    });
    let egg =
        ball(0.17, 6, Paint::matt(0xcfe6dc)).stretch(1.0, 1.35, 1.0).tilt(15.0).at(0.0, 0.36, 0.2);
    bowl + twigs + egg.around(3)
}

/// An animal's skin, facing +Z.
fn pelt(paint: Paint) -> Shape {
    let half = [
        (0.0, -0.72),
        (0.2, -0.52),
        (0.55, -0.66),
        (0.4, -0.2),
        (0.4, 0.2),
        (0.58, 0.56),
        (0.2, 0.5),
        (0.0, 0.7),
    ];
    let fan = [&[(0.0, 0.0)], &half[..]].concat();
    let back = decal(&fan, paint.shade(0.7)).scale(0.55).at(0.0, 0.0, 0.006);
    (decal(&fan, paint) + back).mirrored().at(0.0, 0.0, 0.03)
}

fn painted_hide() -> Shape {
    let eye = diamond(0.5, 0.28, OCHRE) + decal(&circle(0.08, 5), SOOT).at(0.0, 0.0, 0.005);
    pelt(HIDE.shade(1.4))
        + eye.at(0.0, 0.0, 0.045)
        + each([-0.64, 0.54], |y| cuboid(1.4, 0.07, 0.16, DARK_WOOD).at(0.0, y, -0.06))
}

fn drying_rack() -> Shape {
    let trestle = strut([0.85, 0.02, 0.3], [0.85, 1.9, -0.06], 0.08, POLE).two_faced();
    let skin = pelt(HIDE).scale(0.85);
    trestle.mirrored()
        + cuboid(2.0, 0.08, 0.08, DARK_WOOD).up(1.62)
        + skin.two_faced().at(-0.3, 1.12, 0.0)
        + ham().at(0.5, 1.0, 0.0)
}

/// A curved horn that rises from the origin and bends toward -X.
fn tusk(length: f32) -> Shape {
    let straight = lathe(&[(0.1, 0.0), (0.095, 0.35), (0.065, 0.7), (0.0, 1.0)], 5, LINEN);
    let bow = |y: f32| y * (0.5 - 0.8 * y);
    straight.map(|vertex| vertex.position.x += bow(vertex.position.y)).scale(length)
}

/// What is left of some great beast.
fn ribcage() -> Shape {
    let ribs = each([(-0.5, 0.8), (-0.2, 1.0), (0.1, 0.95), (0.4, 0.7)], |(z, length)| {
        tusk(length).stretch(1.0, 1.0, 0.7).at(0.36, 0.0, z)
    });
    ribs.mirrored()
        + cuboid(0.14, 0.1, 1.5, LINEN.shade(0.85))
        + horned_skull().tilt(-60.0).at(0.0, 0.17, 0.75)
}

/// A standing stone with burning eyes, tusks and offerings.
fn idol(dice: &mut Dice) -> Shape {
    let profile = [(0.75, 0.0), (0.62, 0.9), (0.7, 1.7), (0.62, 2.4), (0.3, 2.75), (0.0, 2.8)];
    let stone = lump(&profile, 7, 0.06, DARK_ROCK.shade(1.3), dice).stretch(1.0, 1.0, 0.62);
    let eye = block(0.46, 0.16, 0.3, ROCK).roll(16.0).at(0.28, 2.08, 0.36)
        + crystal(FIRE).stretch(0.6, 0.22, 0.6).tilt(90.0).at(0.27, 1.97, 0.3);
    let teeth = each(spaced(4, 0.17), |x| spike(0.08, 0.2, 4, LINEN).roll(180.0).at(x, 1.46, 0.5));
    let side =
        eye + tusk(1.0).roll(-40.0).at(0.45, 2.25, 0.0) + skull().turn(15.0).at(0.62, 0.22, 0.55);
    let base =
        lump(&[(1.2, 0.0), (1.1, 0.24), (0.0, 0.26)], 8, 0.05, ROCK, dice).stretch(1.0, 1.0, 0.75);
    base + stone
        + side.mirrored()
        + block(0.24, 0.46, 0.3, ROCK).tilt(-12.0).at(0.0, 1.56, 0.44)
        + block(0.8, 0.4, 0.2, OCHRE.shade(0.4)).at(0.0, 1.08, 0.38)
        + teeth
        + coins(0.32, 3).at(0.0, 0.24, 0.58)
}

fn throne(dice: &mut Dice) -> Shape {
    let back = lump(
        &[(0.85, 0.0), (0.8, 1.3), (0.55, 2.1), (0.0, 2.5)],
        6,
        0.08,
        DARK_ROCK.shade(1.2),
        dice,
    );
    let base =
        lump(&[(1.3, 0.0), (1.2, 0.24), (0.0, 0.26)], 8, 0.05, ROCK, dice).stretch(1.0, 1.0, 0.8);
    let side = boulder(0.5, 1.1, dice).stretch(1.0, 1.0, 1.8).at(0.68, 0.0, 0.0)
        + skull().at(0.68, 1.0, 0.16)
        + tusk(1.7).stretch(0.8, 1.0, 0.8).roll(-14.0).at(0.75, 0.7, -0.4);
    base + back.stretch(1.0, 1.0, 0.35).at(0.0, 0.0, -0.55)
        + block(1.05, 0.55, 0.9, ROCK).up(0.2)
        + block(0.9, 0.12, 0.9, OCHRE).at(0.0, 0.72, 0.04)
        + pelt(OCHRE).scale(0.85).tilt(-6.0).at(0.0, 1.35, -0.28)
        + side.mirrored()
}

fn altar(dice: &mut Dice) -> Shape {
    let offerings = horned_skull().tilt(-30.0).at(0.0, 0.27, -0.1)
        + (candle(0.36).at(0.75, 0.0, -0.1) + candle(0.2).at(0.58, 0.0, 0.16)).mirrored()
        + disc(0.3, 7, OCHRE).at(0.1, 0.005, 0.2);
    slab(2.2, dice) + offerings.up(TABLE)
}
