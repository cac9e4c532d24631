//! What people who live underground make of boulders and poles.

use super::*;
use crate::kit::Piece;
use crate::model::*;

/// The props that rooms ask for by name, in this `stone` and this `wood`, at this `scale`.
pub fn rustic_pieces(stone: Paint, wood: Paint, scale: f32) -> Vec<Piece> {
    let special = |tag, name, shape: Shape| Piece::special(tag, name, shape.scale(scale));
    vec![
        special("shrine", "tomb_cairn", cairn(stone)),
        special("shelf", "forge", furnace(stone)).flame([0.0, 1.1 * scale, 0.4 * scale]),
        special("shrine", "anvil", anvil()),
        special("shelf", "hearth_spit", spit(stone, wood)).flame([0.0, 0.6 * scale, 0.0]),
        special("shrine", "well", spring(stone)),
        special("shelf", "cage", cage(wood, DARK_WOOD)),
        special("shelf", "weapon_rack", weapon_rack()),
        Piece::prop("seat", "bench", bench(wood).scale(scale)).unturned(),
    ]
}

pub fn campfire(stone: Paint) -> Shape {
    let dice = &mut Dice::new(1);
    let hearth =
        each(0..8, |i| rock(0.32, 0.22, 0.3, stone, dice).at(0.46, 0.0, 0.0).turn(45.0 * i as f32));
    let logs = strut([0.34, 0.06, 0.0], [0.05, 0.3, 0.0], 0.11, DARK_WOOD).around(5);
    hearth + spike(0.42, 0.06, 8, SOOT) + logs + fire().scale(0.75).up(0.12)
}

/// A slab on boulders, with a headstone and the dead one's sword.
fn cairn(stone: Paint) -> Shape {
    let dice = &mut Dice::new(3);
    let kerb = each([(-0.3, -0.55), (0.3, -0.5), (-0.32, 0.5), (0.3, 0.55)], |(x, z)| {
        rock(0.75, 0.55, 1.2, stone.shade(0.8), dice).at(x, 0.0, z)
    });
    let outline =
        [(-0.36, -1.0), (0.38, -1.05), (0.56, 0.4), (0.4, 0.95), (-0.42, 0.98), (-0.55, 0.35)];
    let lid = prism(&outline, 0.1, stone)
        + relief(&outline, 0.1, 0.07, stone.shade(1.45)).at(0.0, 0.0, 0.05);
    let head = prism(
        &[(-0.42, 0.0), (0.42, 0.0), (0.46, 1.15), (0.2, 1.5), (-0.24, 1.46), (-0.47, 1.1)],
        0.24,
        stone.shade(1.2),
    );
    let rune = patch(0.09, 0.56, SOOT).up(1.04) + patch(0.38, 0.09, SOOT).at(0.0, 1.13, 0.003);
    kerb + lid.tilt(-90.0).up(0.5)
        + (head + rune.at(0.0, 0.0, 0.124)).at(0.0, 0.0, -1.1)
        + sword().tilt(90.0).at(0.0, 0.69, -0.5)
        + skull().at(0.0, 0.65, -0.76)
}

/// A stack of rock over a bed of coals, with bellows beside it.
fn furnace(stone: Paint) -> Shape {
    let dice = &mut Dice::new(4);
    let stack = lump(
        &[(0.8, 0.0), (0.78, 1.0), (0.55, 1.7), (0.36, 2.4), (0.26, 2.4)],
        7,
        0.06,
        stone.shade(0.8),
        dice,
    );
    let mouth = decal(&circle(0.42, 7), SOOT) + decal(&circle(0.27, 7), FIRE).at(0.0, -0.1, 0.005);
    let basin = block(1.4, 0.7, 0.95, stone)
        + coals(1.05, 0.66).up(0.7)
        + fire().scale(0.5).at(0.0, 0.7, -0.05);
    (stack + disc(0.32, 7, FIRE).up(2.3)).stretch(1.0, 1.0, 0.55).at(0.0, 0.0, -0.3)
        + mouth.tilt(-8.0).at(0.0, 1.0, 0.15)
        + basin.at(0.0, 0.0, 0.36)
        + rock(0.6, 0.42, 0.6, stone, dice).at(1.1, 0.0, 0.36)
        + bellows().scale(0.8).at(0.76, 0.44, 0.36)
}

/// A roast over a fire, and a pot beside it.
fn spit(stone: Paint, wood: Paint) -> Shape {
    let trestle = strut([0.8, 0.02, 0.36], [0.8, 1.35, -0.1], 0.08, wood).two_faced();
    campfire(stone).scale(1.1)
        + trestle.mirrored()
        + cuboid(1.9, 0.06, 0.06, DARK_WOOD).up(1.12)
        + ham().stretch(1.4, 1.6, 1.4).roll(-90.0).at(-0.42, 1.14, 0.0)
        + cauldron().scale(0.65).at(1.2, 0.0, 0.2)
}

/// A ring of boulders round water, under a windlass.
fn spring(stone: Paint) -> Shape {
    let dice = &mut Dice::new(5);
    let ring =
        each(0..9, |i| rock(0.5, 0.68, 0.72, stone, dice).at(0.72, 0.0, 0.0).turn(40.0 * i as f32));
    ring + disc(0.72, 9, WATER).up(0.34) + windlass(0.74)
}
