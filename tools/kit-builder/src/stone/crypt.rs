//! Where the castle buries its dead, and what it prays to.

use super::splendour::dais;
use super::*;
use crate::kit::Piece;
use crate::model::*;
use crate::parts::*;

const JADE: Paint = Paint::matt(0x5fa593);

pub fn pieces() -> Vec<Piece> {
    vec![
        Piece::special("shrine", "sarcophagus_knight", tomb_chest() + (lid() + effigy()).up(RIM)),
        Piece::special("shrine", "sarcophagus_open", open_tomb()),
        Piece::special("shrine", "coffin", coffin()),
        Piece::special("storage", "urn", urn()),
        Piece::prop("rubble", "skull_pile", skull_pile()),
        Piece::hanging("cobweb", cobweb()).weight(0),
        Piece::special("seat", "pew", pew()),
        Piece::special("shrine", "idol", idol()).flame([0.0, 1.5, 1.0]),
    ]
}

/// The height of a sarcophagus without its lid.
const RIM: f32 = 0.8;

/// A hollow, panelled chest on a plinth.
fn tomb_chest() -> Shape {
    let panel = |width: f32| {
        let outline = chamfered(&rectangle((-width / 2.0, 0.28), (width / 2.0, 0.68)), || 0.07);
        relief(&outline, 0.03, 0.02, DARK_STONE)
    };
    let side = block(2.3, RIM - 0.14, 0.18, STONE).at(0.0, 0.14, 0.45)
        + each(spaced(3, 0.7), |x| panel(0.54).at(x, 0.0, 0.54));
    let end =
        block(0.9, RIM - 0.15, 0.18, STONE).at(0.0, 0.14, 1.05) + panel(0.66).at(0.0, 0.0, 1.14);
    block(1.32, 0.2, 2.54, DARK_STONE) + side.two_faced().turn(90.0) + end.two_faced()
}

fn lid() -> Shape {
    block(1.22, 0.18, 2.44, DARK_STONE.shade(1.15))
}

/// A knight who lies on a lid, with his sword on his breast.
fn effigy() -> Shape {
    let marble = PALE_STONE.shade(1.35);
    let visor = patch(0.24, 0.05, SOOT) + patch(0.05, 0.18, SOOT).at(0.0, -0.08, 0.003);
    let side = block(0.24, 0.2, 0.92, marble).at(0.14, 0.0, 0.46)
        + block(0.2, 0.36, 0.15, marble).at(0.14, 0.0, 0.96)
        + ball(0.16, 4, marble).at(0.35, 0.14, -0.5)
        + strut([0.39, 0.12, -0.5], [0.38, 0.16, -0.14], 0.15, marble)
        + strut([0.4, 0.18, -0.12], [0.04, 0.32, -0.36], 0.13, marble);
    let knight = block(0.74, 0.12, 0.42, RED.shade(0.7)).at(0.0, 0.0, -0.9)
        + block(0.36, 0.3, 0.4, marble).at(0.0, 0.08, -0.86)
        + visor.tilt(-90.0).at(0.0, 0.384, -0.9)
        + block(0.6, 0.27, 0.72, marble).at(0.0, 0.0, -0.28)
        + side.mirrored()
        + sword().scale(0.95).tilt(93.0).at(0.0, 0.35, -0.5);
    knight.up(0.18)
}

/// Its lid has been dragged across its foot.
fn open_tomb() -> Shape {
    let cross = cuboid(0.14, 0.03, 1.3, PALE_STONE)
        + cuboid(0.66, 0.035, 0.14, PALE_STONE).at(0.0, 0.0, -0.25);
    let broken =
        block(1.22, 0.18, 1.1, DARK_STONE.shade(1.15)) + cross.stretch(1.0, 1.0, 0.65).up(0.18);
    tomb_chest()
        + patch(0.8, 2.0, SOOT.shade(2.0)).tilt(-90.0).up(0.58)
        + skeleton().at(0.0, 0.58, -0.1)
        + broken.turn(20.0).at(0.06, RIM, 0.72)
}

fn coffin() -> Shape {
    let outline = [(-0.27, -1.1), (0.27, -1.1), (0.5, 0.5), (0.28, 1.1), (-0.28, 1.1), (-0.5, 0.5)];
    let lid = prism(&outline, 0.06, DARK_WOOD)
        + relief(&outline, 0.1, 0.09, WOOD.shade(0.8)).at(0.0, 0.0, 0.03);
    let cross = cuboid(0.1, 0.03, 0.9, GOLD).at(0.0, 0.0, -0.2)
        + cuboid(0.46, 0.035, 0.1, GOLD).at(0.0, 0.0, -0.4);
    prism(&outline, 0.44, DARK_WOOD.shade(0.7)).tilt(-90.0).stretch(0.92, 1.0, 0.96).up(0.22)
        + lid.tilt(-90.0).up(0.47)
        + cross.up(0.6)
}

fn urn() -> Shape {
    let clay = Paint::matt(0x7f9c9a);
    lathe(&[(0.24, 0.0), (0.22, 0.08), (0.13, 0.15), (0.35, 0.52)], 8, clay)
        + lathe(&[(0.35, 0.52), (0.37, 0.66)], 8, GOLD)
        + lathe(
            &[(0.37, 0.66), (0.17, 0.84), (0.24, 0.92), (0.05, 1.02), (0.08, 1.1), (0.0, 1.14)],
            8,
            clay,
        )
}

/// A web that hangs from the top of a wall, and its spider.
fn cobweb() -> Shape {
    let silk = Paint::matt(0xe8ecf0);
    let thread = |from: glam::Vec2, to: glam::Vec2| {
        let across = (to - from).normalize().perp() * 0.014;
        decal(&[from - across, to - across, to + across, from + across].map(Point::from), silk)
    };
    let spoke = |nth: u32| direction(190.0 + 32.0 * nth as f32);
    let spokes = each(0..6, |nth| thread(spoke(nth) * 0.02, spoke(nth) * 1.1));
    let rounds = each([0.3, 0.6, 0.92], |out| {
        each(0..5, |nth| {
            let (from, to) = (spoke(nth) * out, spoke(nth + 1) * out);
            let sag = from.midpoint(to) * 0.9;
            thread(from, sag) + thread(sag, to)
        })
    });
    let legs = each([-35.0, -12.0, 12.0, 35.0], |angle| patch(0.42, 0.022, SOOT).roll(angle));
    let spider = legs + ball(0.09, 5, SOOT);
    (spokes + rounds.at(0.0, 0.0, 0.004) + spider.at(0.25, -0.62, 0.03)).at(0.0, 2.42, 0.09)
}

fn pew() -> Shape {
    let end = [(-0.3, 0.0), (0.3, 0.0), (0.3, 0.72), (-0.08, 0.8), (-0.16, 1.22), (-0.34, 1.22)];
    let end = prism(&[&end[3..], &end[..3]].concat(), 0.12, DARK_WOOD).turn(-90.0);
    end.at(1.1, 0.0, 0.0).mirrored()
        + block(2.12, 0.12, 0.52, WOOD).at(0.0, 0.4, 0.02)
        + block(2.0, 0.07, 0.4, RED.shade(0.7)).at(0.0, 0.51, 0.05)
        + block(2.12, 0.5, 0.1, WOOD).at(0.0, 0.64, -0.25)
}

/// A horned god, who sits cross-legged before a halo with a bowl of fire in his lap.
fn idol() -> Shape {
    let limb = |from, to, thickness| strut(from, to, thickness, JADE);
    let side = block(1.15, 0.42, 0.52, JADE).turn(20.0).at(0.48, 0.0, 0.36)
        + ball(0.28, 6, JADE).at(0.66, 1.32, -0.1)
        + limb([0.7, 1.3, -0.1], [0.9, 0.72, 0.1], 0.3)
        + limb([0.92, 0.74, 0.02], [0.3, 0.56, 0.55], 0.25)
        + cuboid(0.38, 0.12, 0.4, GOLD).roll(18.0).at(0.8, 0.96, 0.0)
        + patch(0.18, 0.09, FIRE).roll(14.0).at(0.15, 1.94, 0.275)
        + prism(&[(0.5, 2.3), (0.24, 2.26), (0.28, 2.02), (0.68, 2.18), (0.62, 2.68)], 0.16, LINEN)
            .at(0.0, 0.0, -0.05);
    let body = lathe(&[(0.62, 0.0), (0.46, 0.65), (0.68, 1.25), (0.5, 1.5), (0.0, 1.58)], 8, JADE);
    let head = block(0.66, 0.7, 0.64, JADE.shade(1.2))
        + cuboid(0.72, 0.14, 0.7, GOLD).up(0.54)
        + patch(0.32, 0.07, SOOT).at(0.0, 0.15, 0.325);
    let collar = relief(&[(0.0, -0.36), (0.36, 0.0), (-0.36, 0.0)], 0.06, 0.02, GOLD);
    let halo = prism(&circle(1.0, 10), 0.12, GOLD.shade(0.8))
        + decal(&circle(0.82, 10), RED.shade(0.45)).at(0.0, 0.0, 0.065);
    let bowl =
        lathe(&[(0.14, 0.0), (0.38, 0.22), (0.0, 0.18)], 7, GOLD) + fire().scale(0.5).up(0.18);
    let god = body.faceted().stretch(1.0, 1.0, 0.66).at(0.0, 0.0, -0.1)
        + side.mirrored()
        + head.at(0.0, 1.54, -0.05)
        + collar.at(0.0, 1.38, 0.31)
        + halo.at(0.0, 1.75, -0.58)
        + bowl.at(0.0, 0.42, 0.6);
    dais(3.0, 2.3) + block(2.3, 0.22, 1.6, DARK_STONE).up(0.36) + god.at(0.0, 0.58, -0.08)
}
