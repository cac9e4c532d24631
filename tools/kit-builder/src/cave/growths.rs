//! What a cave has before anyone moves in: boulders, dripstone, crystals and mushrooms.

use super::*;
use crate::kit::Piece;
use crate::model::*;
use crate::parts::*;

pub fn pieces() -> Vec<Piece> {
    let dice = &mut Dice::new(1);
    let rubble = |name, shape| Piece::prop("rubble", name, shape);
    let pair =
        boulder(1.0, 0.75, dice).at(-0.25, 0.0, 0.0) + boulder(0.6, 0.42, dice).at(0.45, 0.0, 0.2);
    let mossy = boulder(1.3, 0.8, dice).topped(MOSS, 0.8);
    let geode = boulder(1.0, 0.35, dice) + crystal_cluster(5).scale(0.5).up(0.15);
    let great =
        stones(7, DARK_ROCK, dice).stretch(1.4, 1.0, 1.2) + crystal_cluster(9).scale(1.25).up(0.25);
    vec![
        rubble("boulder_large", boulder(1.7, 1.05, dice).stretch(1.0, 1.0, 0.8)).weight(3),
        rubble("boulder_mossy", mossy).weight(2),
        rubble("boulder_pair", pair).weight(3),
        rubble("boulder_small", boulder(0.65, 0.45, dice)).weight(3),
        rubble("rubble", stones(5, ROCK, dice).scale(0.8)).weight(2),
        rubble("stalagmites_small", stalagmites(1.08, dice)).weight(3),
        rubble("crystals", geode),
        rubble("mushrooms", mushrooms(RED, LINEN)),
        Piece::prop("pillar", "stalagmites_tall", stalagmites(2.4, dice).stretch(0.75, 1.0, 0.75)),
        Piece::prop("pillar", "pillar_rock", dripstone_column(0.65, 3.0, dice)),
        Piece::prop("shrine", "shrine_crystal", great).flame([0.0, 1.6, 0.6]),
        Piece::prop("light", "mushrooms_glowing", mushrooms(FOXFIRE, LINEN).scale(1.25))
            .flame([0.0, 1.2, 0.0]),
        Piece::hanging("hanging_roots", roots()),
    ]
}

pub fn boulder(width: f32, height: f32, dice: &mut Dice) -> Shape {
    let profile = [(0.42, 0.0), (0.5, 0.3), (0.44, 0.66), (0.25, 0.94), (0.0, 1.0)];
    lump(&profile, 7, 0.14, dice.tint(ROCK).shade(1.15), dice).stretch(width, height, width)
}

pub fn stalagmite(height: f32, radius: f32, dice: &mut Dice) -> Shape {
    let profile = [(1.0, 0.0), (0.62, 0.25), (0.42, 0.62), (0.0, 1.0)]
        .map(|(out, up)| (out * radius, up * height));
    lump(&profile, 5, 0.12, dice.tint(DRIPSTONE), dice)
}

fn stalagmites(tallest: f32, dice: &mut Dice) -> Shape {
    each(
        [(0.0, -0.08, 1.0), (0.27, 0.12, 0.62), (-0.24, 0.16, 0.45), (0.02, 0.3, 0.26)],
        |(x, z, size)| stalagmite(size, 0.1 + 0.18 * size, dice).at(x, 0.0, z),
    )
    .scale(tallest)
}

/// A stalagmite and a stalactite that have met.
pub fn dripstone_column(radius: f32, height: f32, dice: &mut Dice) -> Shape {
    let profile = [
        (1.0, 0.0),
        (0.68, 0.14),
        (0.5, 0.34),
        (0.34, 0.55),
        (0.5, 0.76),
        (0.85, 0.94),
        (0.6, 0.99),
        (0.0, 1.0),
    ];
    lump(
        &profile.map(|(out, up)| (out * radius, up * height)),
        7,
        0.12,
        DRIPSTONE.shade(0.85),
        dice,
    )
}

pub fn crystal_cluster(count: u32) -> Shape {
    crystals(count, LIT_AMETHYST, AMETHYST)
}

fn mushrooms(cap: Paint, stem: Paint) -> Shape {
    let spots = spike(0.05, 0.015, 4, stem).tilt(24.0).at(0.0, 0.662, 0.14).around(3);
    let mushroom = lathe(&[(0.11, 0.0), (0.06, 0.5)], 5, stem)
        + lathe(&[(0.0, 0.48), (0.35, 0.44), (0.26, 0.61), (0.0, 0.71)], 7, cap)
        + spots;
    each(
        [
            (0.0, -0.12, 1.15, 4.0),
            (0.38, 0.16, 0.7, -10.0),
            (-0.3, 0.22, 0.55, 12.0),
            (0.04, 0.38, 0.32, 0.0),
        ],
        |(x, z, size, lean)| mushroom.clone().scale(size).roll(lean).at(x, 0.0, z),
    )
}

/// Roots that have broken through the wall, with leaves on them.
fn roots() -> Shape {
    let dice = &mut Dice::new(3);
    each([(-0.5, 1.1), (-0.18, 1.6), (0.15, 0.9), (0.45, 1.35)], |(x, length)| {
        let knee = [x + dice.within(0.14), 2.5 - length * 0.45, 0.14];
        let leaves = each(0..4, |i| {
            let side = [-1.0, 1.0][i % 2];
            diamond(0.18, 0.28, dice.tint(MOSS)).tilt(-15.0).roll(side * 35.0).at(
                knee[0] + side * 0.08,
                2.3 - length * 0.2 * i as f32,
                0.2,
            )
        });
        strut([x, 2.5, 0.0], knee, 0.07, DARK_WOOD)
            + strut(knee, [x, 2.5 - length, 0.1], 0.045, DARK_WOOD)
            + leaves
    })
}
