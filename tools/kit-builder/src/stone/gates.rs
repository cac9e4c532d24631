//! Arched doors and windows, the portcullis, and the keys to them.

use super::walls::{CAP, cap, plinth, prison_bars};
use super::*;
use crate::kit::Piece;
use crate::model::*;
use crate::parts::*;

/// Half the width of a door, and the height at which its arch springs.
const RADIUS: f32 = 0.8;
const SPRING: f32 = 1.54;
/// Where the masonry beside the arch begins, behind its dressed stones.
const PIER: f32 = RADIUS + 0.08;

pub fn pieces() -> Vec<Piece> {
    let door = |name, leaf: Shape| {
        Piece::new("gate", name, archway()).swings(
            "door",
            leaf.at(0.0, 0.0, 0.2),
            [0.06 - RADIUS, 0.0, 0.28],
            -90,
        )
    };
    let handle = ring(0.1, 0.035, 6, STEEL).at(RADIUS - 0.3, 1.1, 0.085).two_faced();
    let lock = padlock().stretch(1.2, 1.2, 0.8).at(0.0, 1.1, 0.08).two_faced();
    let trefoil = each([0.0, 120.0, 240.0], |angle| ring(0.085, 0.06, 6, KEY).up(0.1).roll(angle));
    vec![
        door("door", leaf(WOOD, IRON) + handle),
        door("door_locked", leaf(DARK_WOOD, STEEL) + lock).serves("locked"),
        Piece::new("gate", "portcullis", gatehouse()).serves("boss").slides(
            "bars",
            bars(),
            [0.0, 2.05, 0.0],
        ),
        Piece::new("window", "window", window()).pinned(),
        Piece::new("window", "window_bars", prison_bars()).weight(0).into_made(),
        Piece::new("key", "key_round", warded_key(ring(0.16, 0.08, 10, KEY))),
        Piece::new("key", "key_trefoil", warded_key(trefoil)),
    ]
}

fn archway() -> Shape {
    let dice = &mut Dice::new(1);
    let mortar = STONE.shade(0.7);
    let pier = prism(&rectangle((RADIUS + 0.05, 0.0), (CELL / 2.0, CAP)), 0.44, mortar);
    let facing = each(
        [(0.0, 0.5, PIER), (0.5, 1.0, PIER), (1.0, 1.5, PIER), (1.5, 2.0, PIER), (2.0, CAP, 0.7)],
        |(bottom, top, from)| {
            relief(&rectangle((from, bottom), (CELL / 2.0, top)), 0.04, 0.04, dice.tint(STONE))
                .at(0.0, 0.0, 0.22)
        },
    );
    let spandrels = arch(RADIUS + 0.05, 1.0, 7, |wedge| {
        let (right, left) = (wedge[0], wedge[3]);
        let top = CAP - SPRING;
        prism(&[right, (right.0, top), (left.0, top), left], 0.44, mortar)
    });
    let mut dressed = |outline: &[Point]| {
        let paint = dice.tint(PALE_STONE);
        prism(outline, 0.52, paint.shade(0.8))
            + relief(outline, 0.05, 0.035, paint).at(0.0, 0.0, 0.26).two_faced()
    };
    let jamb = each([(0.0, 0.36), (1.0, 0.27), (2.0, 0.36)], |(course, width)| {
        let (bottom, top) = (course * SPRING / 3.0, (course + 1.0) * SPRING / 3.0);
        dressed(&rectangle((RADIUS, bottom), (RADIUS + width, top)))
    });
    let head = (arch(RADIUS, RADIUS + 0.22, 7, dressed) + spandrels).up(SPRING);
    let foot = plinth(0.4).at(CELL / 2.0 - 0.2, 0.0, 0.0);
    ((pier + facing.two_faced() + jamb + foot).mirrored() + head)
        .without_soles()
        .fade(0.68, 0.0, 1.8)
        + cap(dice)
}

/// The archway, walled up to the waist and barred above that.
fn window() -> Shape {
    const SILL: f32 = 1.0;
    let dice = &mut Dice::new(3);
    let stones = each([(0.44, -0.2), (0.7, 0.25)], |(y, joint)| {
        each([(-RADIUS, joint), (joint, RADIUS)], |(from, to)| {
            relief(&rectangle((from, y), (to, y + 0.26)), 0.04, 0.04, dice.tint(STONE))
                .at(0.0, 0.0, 0.2)
        })
    });
    let parapet = cuboid(RADIUS * 2.0, SILL - 0.04, 0.4, STONE.shade(0.62))
        + stones.two_faced()
        + plinth(CELL - 0.8).stretch(1.0, 1.0, 0.99)
        + block(RADIUS * 2.0 + 0.3, 0.14, 0.72, PALE_STONE).up(SILL - 0.06);
    let bars = each(spaced(3, 0.4), |x| cuboid(0.06, 1.3, 0.06, IRON).at(x, SILL, 0.0))
        + cuboid(RADIUS * 2.0, 0.06, 0.08, IRON).up(SPRING);
    archway() + parapet.without_soles().fade(0.68, 0.0, 1.8) + bars
}

fn leaf(wood: Paint, metal: Paint) -> Shape {
    let top = |x: f32| SPRING + 0.04 + (RADIUS * RADIUS - x * x).max(0.04).sqrt();
    let straps = each([0.4, 1.5], |y| {
        let rivets = each(spaced(4, 0.38), |x| rivet(0.045, STEEL).at(x, 0.08, 0.08));
        (cuboid(2.0 * RADIUS - 0.08, 0.16, 0.16, metal) + rivets.two_faced()).up(y)
    });
    boarding(RADIUS * 2.0, 6, top, wood).fade(0.75, 0.0, 2.0) + straps
}

/// Two towers, and a battlemented wall between them that is tall enough to take the raised bars.
fn gatehouse() -> Shape {
    let dice = &mut Dice::new(2);
    // The towers stop short of the ends, where they would make the corner posts swell.
    let tower = each(0..5, |i| {
        let depth = [1.12, 1.04][i % 2];
        block(0.42, 0.86, depth, dice.tint(STONE)).at(0.98, 0.86 * i as f32, 0.0)
    });
    let core = cuboid(0.34, 4.3, 0.84, DARK_STONE).at(0.98, 0.0, 0.0)
        + cuboid(0.4, HEIGHT, 0.52, STONE).at(1.3, 0.0, 0.0);
    let turret =
        block(0.54, 0.4, 1.24, COPING) + spike(0.36, 0.7, 4, RED).stretch(1.0, 1.0, 1.7).up(0.4);
    let corbel = prism(&[(0.8, 2.05), (0.8, 2.5), (0.5, 2.5), (0.5, 2.38)], 0.7, PALE_STONE);
    let storey = block(1.9, 0.36, 0.86, PALE_STONE).up(2.48)
        + cuboid(1.9, 1.5, 0.6, DARK_STONE).up(2.8)
        + block(1.5, 0.28, 0.86, STONE).up(4.24)
        + each(spaced(3, 0.48), |x| block(0.32, 0.3, 0.7, STONE).at(x, 4.5, 0.0));
    let banner = decal(&[(0.0, 2.86), (0.62, 3.1), (0.62, 4.25), (-0.62, 4.25), (-0.62, 3.1)], RED);
    let emblem = banner.fade(0.6, 2.8, 4.0).at(0.0, 0.0, 0.32) + horned_skull().at(0.0, 3.56, 0.34);
    let sides = (tower + core + turret.at(0.98, 4.3, 0.0) + corbel).mirrored();
    (sides + storey + emblem.two_faced()).without_soles().fade(0.68, 0.0, 1.8)
}

fn bars() -> Shape {
    let uprights = each(spaced(6, 0.26), |x| {
        (cuboid(0.1, 2.3, 0.08, STEEL.shade(0.35)) + spike(0.08, 0.22, 4, STEEL).roll(180.0))
            .at(x, 0.22, 0.0)
    });
    uprights + each([0.5, 1.05, 1.6, 2.15], |y| cuboid(1.9, 0.11, 0.13, IRON).up(y))
}
