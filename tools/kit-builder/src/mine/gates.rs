//! Timber doorways, the iron-bound gate to the deep workings, and the keys to them.

use super::walls::rock_face;
use super::*;
use crate::kit::Piece;
use crate::model::*;
use crate::parts::*;

/// Half the width of a doorway, and its height.
const HALF: f32 = 0.62;
const LINTEL: f32 = 2.0;

pub fn pieces() -> Vec<Piece> {
    let door = |name, leaf: Shape| {
        Piece::new("gate", name, doorway()).swings(
            "door",
            leaf.at(0.0, 0.0, 0.22),
            [-0.56, 0.0, 0.3],
            -90,
        )
    };
    let lock = padlock().at(0.0, 1.05, 0.15).two_faced();
    let cog = ring(0.13, 0.08, 8, KEY)
        + each(0..8, |i| cuboid(0.08, 0.08, 0.06, KEY).up(0.14).roll(45.0 * i as f32));
    vec![
        door("door", leaf(TIMBER, OLD_TIMBER)),
        door("door_locked", leaf(OLD_TIMBER, STEEL.shade(0.6)) + lock).serves("locked"),
        Piece::new("gate", "gate_boss", headframe()).serves("boss").slides(
            "grille",
            grille(),
            [0.0, 1.9, 0.0],
        ),
        Piece::new("key", "key_cog", warded_key(cog)),
        Piece::new("key", "key_diamond", warded_key(ring(0.18, 0.09, 4, KEY).roll(45.0))),
    ]
}

/// The rock to each side of an opening this far from the middle.
fn flanks(from: f32) -> Shape {
    let length = CELL / 2.0 - from;
    rock_face(length, 7).at(from + length / 2.0, 0.0, 0.0).mirrored()
}

fn doorway() -> Shape {
    let jamb = block(0.28, LINTEL + 0.04, 0.82, OLD_TIMBER).at(HALF + 0.14, 0.0, 0.0);
    let bolts = rivet(0.06, IRON).at(HALF + 0.14, LINTEL + 0.16, 0.45).two_faced();
    let boards = each(spaced(5, 0.36).zip([1.0, 0.85, 1.1, 0.9, 1.0]), |(x, shade)| {
        block(0.35, 0.22, 0.84, OLD_TIMBER.shade(shade)).at(x, LINTEL + 0.3, 0.0)
    });
    flanks(HALF + 0.2)
        + (jamb + bolts).mirrored().fade(0.75, 0.0, 1.5)
        + block(2.1, 0.32, 0.9, TIMBER).up(LINTEL)
        + boards
}

fn leaf(boards: Paint, ledges: Paint) -> Shape {
    boarding(HALF * 2.0, 5, |_| LINTEL, boards).fade(0.75, 0.0, 1.5)
        + each([0.3, 1.55], |y| cuboid(1.14, 0.18, 0.19, ledges).up(y))
        + strut([-0.45, 0.42, 0.0], [0.45, 1.6, 0.0], 0.16, ledges)
}

/// A timber tower with the winding wheel that lifts the grille.
fn headframe() -> Shape {
    let leg = block(0.3, 4.0, 0.3, OLD_TIMBER)
        + each([0.0, 1.2, 3.3], |y| cuboid(0.34, 0.24, 0.34, IRON).up(y));
    let beams = each([2.1, 3.85], |y| block(2.4, 0.3, 0.38, TIMBER).up(y));
    let braces = strut([-0.8, 2.38, -0.05], [0.8, 3.88, -0.05], 0.16, OLD_TIMBER)
        + strut([0.8, 2.38, -0.05], [-0.8, 3.88, -0.05], 0.14, OLD_TIMBER);
    let sign = prism(&circle(0.58, 8), 0.08, RED.shade(0.7)) + horned_skull().at(0.0, -0.04, 0.04);
    let face = leg.at(0.9, 0.0, 0.0).mirrored() + beams + braces + sign.at(0.0, 3.12, 0.1);
    let spokes =
        each([0.0, 60.0, 120.0], |angle| cuboid(0.08, 1.1, 0.08, IRON).up(-0.55).roll(angle));
    let wheel =
        ring(0.58, 0.15, 12, RUST) + spokes + cylinder(0.13, 0.9, 6, IRON).up(-0.45).tilt(90.0);
    let cheek = cuboid(0.2, 2.5, 0.5, DARK_ROCK).at(0.88, 0.0, 0.0);
    flanks(0.95)
        + (face.at(0.0, 0.0, 0.3).two_faced() + cheek.mirrored()).fade(0.75, 0.0, 1.5)
        + wheel.up(4.28)
}

fn grille() -> Shape {
    let bars = each(spaced(6, 0.26), |x| {
        (cuboid(0.09, 1.95, 0.08, RUST) + spike(0.09, 0.2, 4, STEEL).roll(180.0)).at(x, 0.2, 0.0)
    });
    let rivets = each(spaced(6, 0.26), |x| rivet(0.05, STEEL).at(x, 0.1, 0.07)).two_faced();
    bars + each([0.4, 1.1, 1.8], |y| (cuboid(1.6, 0.2, 0.14, IRON) + rivets.clone()).up(y))
}
