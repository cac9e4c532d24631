//! Timber doorways and hatches, the iron-bound gates to the deep workings, and the keys to them.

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
        boss_gate("gate_boss", 1),
        boss_gate("gate_boss_2", 2).wide(2),
        boss_gate("gate_boss_3", 3).wide(3),
        Piece::new("window", "window", hatch()).pinned(),
        Piece::new("key", "key_cog", warded_key(cog)),
        Piece::new("key", "key_diamond", warded_key(ring(0.18, 0.09, 4, KEY).roll(45.0))),
    ]
}

fn boss_gate(name: &'static str, cells: u32) -> Piece {
    // A wider gate is taller too.
    let (half, tall) =
        if cells == 1 { (0.75, 1.0) } else { (cells as f32 * CELL / 2.0 - 0.85, 1.2) };
    let frame = flanks(half + 0.2, cells)
        + headframe(half).stretch(1.0, tall, 1.0)
        + wheels(half, cells.min(2)).up(4.0 * tall);
    let grille = grille(half).stretch(1.0, tall, 1.0);
    Piece::new("gate", name, frame).serves("boss").slides("grille", grille, [0.0, 1.9, 0.0])
}

/// The doorway, boarded up to the waist and barred above that.
fn hatch() -> Shape {
    let bars = each(spaced(3, 0.3), |x| cuboid(0.05, 1.0, 0.05, RUST).at(x, 1.0, 0.0));
    doorway()
        + boarding(HALF * 2.0, 5, |_| 0.92, TIMBER).stretch(1.0, 1.0, 3.0).fade(0.75, 0.0, 1.5)
        + block(HALF * 2.0 + 0.1, 0.14, 0.6, OLD_TIMBER).up(0.9)
        + bars
}

/// The rock to each side of an opening this far from the middle of so many cells.
fn flanks(from: f32, cells: u32) -> Shape {
    let length = cells as f32 * CELL / 2.0 - from;
    rock_face(length, 7).at(from + length / 2.0, 0.0, 0.0).mirrored()
}

fn doorway() -> Shape {
    let jamb = block(0.28, LINTEL + 0.04, 0.82, OLD_TIMBER).at(HALF + 0.14, 0.0, 0.0);
    let bolts = rivet(0.06, IRON).at(HALF + 0.14, LINTEL + 0.16, 0.45).two_faced();
    let boards = each(spaced(5, 0.36).zip([1.0, 0.85, 1.1, 0.9, 1.0]), |(x, shade)| {
        block(0.35, 0.22, 0.84, OLD_TIMBER.shade(shade)).at(x, LINTEL + 0.3, 0.0)
    });
    flanks(HALF + 0.2, 1)
        + (jamb + bolts).mirrored().fade(0.75, 0.0, 1.5)
        + block(2.1, 0.32, 0.9, TIMBER).up(LINTEL)
        + boards
}

fn leaf(boards: Paint, ledges: Paint) -> Shape {
    boarding(HALF * 2.0, 5, |_| LINTEL, boards).fade(0.75, 0.0, 1.5)
        + each([0.3, 1.55], |y| cuboid(1.14, 0.18, 0.19, ledges).up(y))
        + strut([-0.45, 0.42, 0.0], [0.45, 1.6, 0.0], 0.16, ledges)
}

/// A timber tower over an opening that reaches `half` from the middle.
fn headframe(half: f32) -> Shape {
    let leg = block(0.3, 4.0, 0.3, OLD_TIMBER)
        + each([0.0, 1.2, 3.3], |y| cuboid(0.34, 0.24, 0.34, IRON).up(y));
    let beams = each([2.1, 3.85], |y| block(half * 2.0 + 0.9, 0.3, 0.38, TIMBER).up(y));
    let reach = half + 0.05;
    let braces = strut([-reach, 2.38, -0.05], [reach, 3.88, -0.05], 0.16, OLD_TIMBER)
        + strut([reach, 2.38, -0.05], [-reach, 3.88, -0.05], 0.14, OLD_TIMBER);
    let sign = prism(&circle(0.58, 8), 0.08, RED.shade(0.7)) + horned_skull().at(0.0, -0.04, 0.04);
    let face = leg.at(half + 0.15, 0.0, 0.0).mirrored() + beams + braces + sign.at(0.0, 3.12, 0.1);
    let cheek = cuboid(0.2, 2.5, 0.5, DARK_ROCK).at(half + 0.13, 0.0, 0.0);
    (face.at(0.0, 0.0, 0.3).two_faced() + cheek.mirrored()).fade(0.75, 0.0, 1.5)
}

/// The winding wheels that lift the grille.
fn wheels(half: f32, count: u32) -> Shape {
    let spokes =
        each([0.0, 60.0, 120.0], |angle| cuboid(0.08, 1.1, 0.08, IRON).up(-0.55).roll(angle));
    let wheel =
        ring(0.58, 0.15, 12, RUST) + spokes + cylinder(0.13, 0.9, 6, IRON).up(-0.45).tilt(90.0);
    each(spaced(count, half * 2.0 / count as f32), |x| wheel.clone().at(x, 0.28, 0.0))
}

fn grille(half: f32) -> Shape {
    let count = (half * 2.0 / 0.26).round() as u32;
    let bars = each(spaced(count, 0.26), |x| {
        (cuboid(0.09, 1.95, 0.08, RUST) + spike(0.09, 0.2, 4, STEEL).roll(180.0)).at(x, 0.2, 0.0)
    });
    let rivets = each(spaced(6, half / 3.0), |x| rivet(0.05, STEEL).at(x, 0.1, 0.07)).two_faced();
    let band = cuboid(half * 2.0 + 0.1, 0.2, 0.14, IRON) + rivets;
    bars + each([0.4, 1.1, 1.8], |y| band.clone().up(y))
}
