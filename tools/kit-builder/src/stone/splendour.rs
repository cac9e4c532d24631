//! What the castle shows off: banners, columns, shrines and gold. And what has fallen down.

use super::*;
use crate::kit::Piece;
use crate::model::*;
use crate::parts::*;

pub fn pieces() -> Vec<Piece> {
    let open_chest =
        chest(RED.shade(0.6), GOLD, 65.0) + coins(0.42, 9).stretch(1.2, 1.2, 0.8).up(0.53);
    let candles = candle(0.6) + candle(0.4).at(0.17, 0.0, 0.08) + candle(0.25).at(-0.08, 0.0, 0.16);
    vec![
        Piece::prop("treasure", "chest", chest(WOOD, STEEL.shade(0.7), 0.0)).weight(2),
        Piece::prop("treasure", "chest_gold", open_chest),
        Piece::prop("treasure", "coins", hoard()),
        Piece::prop("treasure", "coins_small", coins(0.42, 6) + coin_stack(0.3).at(0.36, 0.0, 0.2))
            .pinned(),
        Piece::prop("treasure", "coins_scatter", scattered_coins()).pinned(),
        Piece::hanging("banner_red", banner(RED)).weight(2),
        Piece::hanging("banner_blue", banner(BLUE)).weight(2),
        Piece::hanging("shield_and_swords", arms()),
        Piece::prop("pillar", "pillar", pillar().stretch(1.15, 1.05, 1.15)),
        Piece::prop("pillar", "pedestal", pedestal()),
        Piece::prop("shelf", "weapon_rack", weapon_rack()),
        Piece::prop("shrine", "throne", throne().scale(1.15)),
        Piece::prop("shrine", "altar", altar().scale(1.2)),
        Piece::prop("shrine", "statue", statue().scale(1.05)),
        Piece::prop("light", "brazier", brazier()).flame([0.0, 1.45, 0.0]).weight(5),
        Piece::prop("light", "candles", candles.clone()).flame([0.0, 0.75, 0.0]),
        Piece::prop(
            "light",
            "candle_single",
            lathe(&[(0.15, 0.0), (0.17, 0.05), (0.0, 0.03)], 6, GOLD) + candle(0.3).up(0.02),
        )
        .flame([0.0, 0.48, 0.0])
        .pinned(),
        Piece::prop("light", "candle_stand", pedestal() + candles.at(-0.04, 0.9, -0.06))
            .flame([0.0, 1.65, 0.0]),
        Piece::prop("rubble", "rubble", stones(5, STONE, &mut Dice::new(1))).weight(2),
        Piece::prop("rubble", "rubble_blocks", fallen_blocks()).weight(2),
        Piece::prop("rubble", "bones", bones()),
        Piece::rug("rug_red", rug(RED.shade(0.65))),
        Piece::rug("rug_blue", rug(BLUE.shade(0.5))),
        Piece::rug("rug_green", rug(GREEN.shade(0.45))),
    ]
}

fn hoard() -> Shape {
    let goblet = lathe(
        &[(0.12, 0.0), (0.03, 0.06), (0.03, 0.18), (0.14, 0.27), (0.15, 0.42), (0.0, 0.3)],
        6,
        GOLD,
    );
    let gems = each([(RED, 20.0), (BLUE, 150.0), (GREEN, 290.0)], |(gem, angle)| {
        ball(0.12, 4, gem).faceted().at(0.0, 0.28, 0.4).turn(angle)
    });
    coins(0.8, 22) + gems + goblet.roll(15.0).up(0.38)
}

fn coin_stack(height: f32) -> Shape {
    lathe(&[(0.1, 0.0), (0.1, height), (0.0, height)], 6, GOLD)
}

fn scattered_coins() -> Shape {
    let dice = &mut Dice::new(2);
    each(0..10, |i| {
        let height = [0.2, 0.04, 0.04, 0.1, 0.04][i % 5];
        coin_stack(height)
            .at(0.12 + 0.05 * i as f32 + dice.within(0.03), 0.0, 0.0)
            .turn(137.5 * i as f32)
    })
}

fn banner(cloth: Paint) -> Shape {
    let field = [(0.0, 0.62), (0.55, 0.98), (0.55, 2.3), (-0.55, 2.3), (-0.55, 0.98)];
    let inner = [(0.0, 0.73), (0.46, 1.03), (0.46, 2.3), (-0.46, 2.3), (-0.46, 1.03)];
    let device = diamond(0.56, 0.8, LINEN) + diamond(0.26, 0.38, cloth).at(0.0, 0.0, 0.005);
    let cloth = prism(&field, 0.03, BRAID)
        + decal(&inner, cloth).at(0.0, 0.0, 0.02)
        + device.at(0.0, 1.6, 0.025);
    let rod =
        cuboid(1.34, 0.1, 0.16, DARK_WOOD) + ball(0.08, 5, GOLD).at(0.7, 0.05, 0.0).mirrored();
    cloth.fade(0.7, 0.6, 2.0).at(0.0, 0.0, 0.11) + rod.at(0.0, 2.27, 0.08)
}

fn arms() -> Shape {
    let sword = sword().up(-0.75).scale(1.1).roll(42.0).at(0.0, 0.0, 0.05);
    (sword.mirrored() + shield(RED).at(0.0, 0.0, 0.08)).up(1.65)
}

fn pillar() -> Shape {
    let dice = &mut Dice::new(1);
    let drums = each(0..3, |i| {
        let drum = [(0.34, 0.0), (0.38, 0.04), (0.38, 0.6), (0.34, 0.64)];
        lathe(&drum, 8, dice.tint(STONE).shade(1.15)).faceted().up(0.46 + 0.64 * i as f32)
    });
    let flare = lathe(&[(0.5, 0.0), (0.5, 0.1), (0.35, 0.22)], 8, PALE_STONE).faceted();
    block(1.05, 0.3, 1.05, DARK_STONE)
        + flare.clone().up(0.28)
        + drums
        + flare.roll(180.0).up(2.58)
        + block(1.0, 0.24, 1.0, PALE_STONE).up(2.56)
}

fn pedestal() -> Shape {
    block(0.8, 0.2, 0.8, DARK_STONE)
        + cylinder(0.27, 0.6, 8, STONE).faceted().up(0.16)
        + block(0.72, 0.18, 0.72, PALE_STONE).up(0.72)
}

pub fn dais(width: f32, depth: f32) -> Shape {
    block(width, 0.2, depth, DARK_STONE) + block(width - 0.4, 0.22, depth - 0.4, STONE).up(0.16)
}

fn throne() -> Shape {
    let back = [(-0.52, 0.0), (0.52, 0.0), (0.6, 1.6), (0.0, 2.1), (-0.6, 1.6)];
    let back = prism(&back, 0.2, GOLD) + relief(&back, 0.2, 0.06, RED).scale(0.8).up(0.16);
    let arm = block(0.22, 0.85, 0.9, DARK_WOOD) + ball(0.14, 6, GOLD).at(0.0, 0.92, 0.34);
    let upright = block(0.22, 1.8, 0.26, DARK_WOOD) + spike(0.16, 0.45, 4, GOLD).up(1.8);
    let seat = block(1.0, 0.42, 0.85, DARK_WOOD)
        + block(0.92, 0.16, 0.8, RED).at(0.0, 0.4, 0.04)
        + (arm.at(0.58, 0.0, 0.0) + upright.at(0.66, 0.0, -0.42)).mirrored()
        + back.at(0.0, 0.1, -0.42);
    let runner = cuboid(0.9, 0.39, 0.7, RED.shade(0.8)).at(0.0, 0.0, 0.42)
        + cuboid(0.9, 0.21, 0.2, RED.shade(0.8)).at(0.0, 0.0, 0.86);
    dais(2.3, 1.9) + runner + seat.at(0.0, 0.38, -0.16)
}

fn altar() -> Shape {
    let mensa = block(1.5, 0.7, 0.7, STONE) + block(1.85, 0.2, 0.95, PALE_STONE).up(0.66);
    let cloth =
        cuboid(0.7, 0.5, 0.98, BLUE).up(0.37) + diamond(0.24, 0.3, BRAID).at(0.0, 0.6, 0.495);
    let rays = each(0..8, |i| spike(0.09, 0.22, 4, GOLD).up(0.38).roll(45.0 * i as f32));
    let sun = ring(0.34, 0.1, 8, GOLD) + rays + ball(0.17, 6, Paint::glow(0x5cc8ff, 4));
    let relic = spike(0.2, 0.4, 6, GOLD) + sun.up(0.72);
    let candles = (candle(0.4).at(0.72, 0.0, -0.15) + candle(0.24).at(0.56, 0.0, 0.14)).mirrored();
    dais(2.4, 1.6) + (mensa + cloth + (relic + candles).up(0.86)).up(0.38)
}

/// A knight who rests both hands on a sword.
fn statue() -> Shape {
    let stone = PALE_STONE;
    let body = lathe(&[(0.42, 0.0), (0.28, 0.8), (0.4, 1.25), (0.3, 1.45), (0.0, 1.5)], 8, stone);
    let arm = ball(0.2, 6, stone).at(0.42, 1.32, 0.0)
        + strut([0.45, 1.25, 0.0], [0.42, 0.98, 0.2], 0.18, stone)
        + strut([0.46, 0.98, 0.16], [0.02, 1.12, 0.44], 0.16, stone);
    let helm = lathe(&[(0.22, 0.0), (0.23, 0.3), (0.14, 0.44), (0.0, 0.48)], 8, stone)
        + patch(0.17, 0.05, SOOT).at(0.0, 0.26, 0.218)
        + patch(0.05, 0.17, SOOT).at(0.0, 0.15, 0.218)
        + block(0.08, 0.24, 0.44, GOLD).at(0.0, 0.38, -0.04);
    let knight = body.faceted().stretch(1.0, 1.0, 0.8)
        + arm.mirrored()
        + helm.up(1.44)
        + sword().roll(180.0).at(0.0, 1.25, 0.44);
    dais(1.7, 1.7)
        + block(1.05, 0.4, 1.05, DARK_STONE).up(0.36)
        + knight.scale(1.1).at(0.0, 0.75, -0.06)
}

fn brazier() -> Shape {
    let bowl =
        lathe(&[(0.1, 0.68), (0.38, 0.82), (0.47, 1.05), (0.39, 1.05), (0.36, 0.96)], 8, IRON);
    let leg = strut([0.36, 0.02, 0.0], [0.16, 0.78, 0.0], 0.09, IRON)
        + spike(0.06, 0.2, 4, STEEL).at(0.42, 1.03, 0.0);
    bowl + leg.around(4) + spike(0.38, 0.12, 8, FIRE).up(0.96) + fire().scale(0.78).up(0.98)
}

fn fallen_blocks() -> Shape {
    block(0.8, 0.4, 0.48, STONE).turn(15.0).at(-0.2, 0.0, -0.2)
        + block(0.7, 0.36, 0.44, PALE_STONE).roll(-28.0).turn(-20.0).at(0.3, 0.17, -0.02)
        + stones(3, DARK_STONE, &mut Dice::new(2)).scale(0.5).at(-0.2, 0.0, 0.35)
}

fn rug(field: Paint) -> Shape {
    let device = diamond(1.5, 1.0, BRAID.shade(0.8))
        + diamond(1.1, 0.72, field.shade(0.6)).at(0.0, 0.0, 0.004);
    carpet(3.6, 2.4, &[(0.0, field.shade(0.6)), (0.16, BRAID.shade(0.8)), (0.25, field)])
        + device.tilt(-90.0).up(0.045)
}
