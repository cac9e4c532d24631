//! Holes in the rock: doorways shut with stakes, a window, the boss's maw, and the keys.

use glam::{Vec2, Vec3, vec2};

use super::growths::{dripstone_column, stalagmite};
use super::walls::{CLEFT, SADDLE, weathered};
use super::*;
use crate::kit::Piece;
use crate::model::*;
use crate::parts::*;

/// Half the width of a doorway, its height, and how much is cut off its upper corners.
const HALF: f32 = 0.78;
const LINTEL: f32 = 2.3;
const HAUNCH: f32 = 0.35;
/// The height of the rock over the boss's gate, which takes the raised bars.
const BROW: f32 = 5.2;

pub fn pieces() -> Vec<Piece> {
    let door = |name, leaf: Shape| {
        let hinge = [0.06 - HALF, 0.0, 0.28];
        Piece::new("gate", name, doorway()).into_made().swings(
            "door",
            leaf.at(0.0, 0.0, 0.18),
            hinge,
            -90,
        )
    };
    let lock = padlock().stretch(1.2, 1.2, 0.8).at(0.0, 1.05, 0.11).two_faced();
    let claws = each([-40.0, 0.0, 40.0], |angle| spike(0.06, 0.2, 4, KEY).up(0.13).roll(angle));
    vec![
        door("door", stakes(POLE)),
        door("door_locked", stakes(DARK_WOOD) + lock).serves("locked"),
        boss_gate("gate_boss", 1).pinned(),
        boss_gate("gate_boss_2", 2).wide(2),
        boss_gate("gate_boss_3", 3).wide(3),
        Piece::new("window", "window", window()).into_made(),
        Piece::new("key", "key_claw", warded_key(ring(0.13, 0.08, 6, KEY) + claws)),
        Piece::new("key", "key_shard", warded_key(ring(0.17, 0.09, 3, KEY).roll(180.0))),
    ]
}

/// Rock that fills so many `cells` round an opening. Its middle rises to `top`.
fn archway(cells: u32, (half, lintel): Point, top: f32, thickness: f32) -> Shape {
    let dice = &mut Dice::new(cells.into());
    let end = cells as f32 * CELL / 2.0;
    // Each spoke runs from the edge of the opening to the edge of the rock.
    let mut right = vec![
        [vec2(half, 0.0), vec2(end, 0.0)],
        [vec2(half, 0.7), vec2(end, 0.8)],
        [vec2(half, 1.4), vec2(end, 1.8)],
        [vec2(half, lintel - HAUNCH), vec2(end, SADDLE)],
        [vec2(half - HAUNCH, lintel), vec2(half + 0.25, top - 0.15)],
    ];
    let between = (1..cells).rev().map(|nth| (half - HAUNCH) * nth as f32 / cells as f32);
    right.extend(between.map(|x| [vec2(x, lintel), vec2(x, top + dice.between(-0.1, 0.35))]));
    let left = right.iter().rev().map(|spoke| spoke.map(|point| point * vec2(-1.0, 1.0)));
    let crown = [vec2(0.0, lintel), vec2(0.1, top + 0.3)];
    let spokes: Vec<[Vec2; 2]> = right.iter().copied().chain([crown]).chain(left).collect();
    let rings =
        [(0.0, CLEFT), (0.2, thickness), (0.5, thickness - 0.04), (0.8, thickness), (1.0, CLEFT)];
    let front = rings.into_iter();
    let back = rings.into_iter().rev().map(|(share, z)| (share, -z));
    let ring = |(share, z): Point| {
        let stray = if share == 0.0 || share == 1.0 { 0.0 } else { 1.0 };
        let point = |&[inner, outer]: &[Vec2; 2]| {
            let at = inner.lerp(outer, share + dice.within(0.07) * stray);
            at.extend(z + dice.within(0.05) * stray)
        };
        spokes.iter().rev().map(point).collect()
    };
    let rows: Vec<Vec<Vec3>> = front.chain(back).chain([rings[0]]).map(ring).collect();
    weathered(skin(&rows, |_| dice.tint(ROCK)).topped(CREST, 0.6))
}

fn doorway() -> Shape {
    archway(1, (HALF, LINTEL), SADDLE + 0.3, 0.4)
}

/// Stakes that are lashed over a hide.
fn stakes(wood: Paint) -> Shape {
    let dice = &mut Dice::new(2);
    let top = |x: f32| LINTEL + 0.03 - (x.abs() + HAUNCH - HALF).max(0.0);
    let edge = [HALF, HALF - HAUNCH, HAUNCH - HALF, -HALF].map(|x| (x, top(x)));
    let hide =
        prism(&[&[(-HALF, 0.0), (HALF, 0.0)], &edge[..]].concat(), 0.04, DARK_WOOD.shade(0.4));
    let poles = each(spaced(7, 0.22), |x| {
        let profile = [(0.1, 0.0), (0.105, top(x) - 0.25), (0.0, top(x) - 0.02)];
        lathe(&profile, 5, dice.tint(wood))
            .turn(dice.within(36.0))
            .stretch(1.0, 1.0, 0.8)
            .at(x, 0.0, 0.0)
    });
    let lashings = each([(0.5, 3.0), (1.55, -4.0)], |(y, lean)| {
        cuboid(1.44, 0.1, 0.2, STRAW.shade(0.8)).roll(lean).up(y)
    });
    hide + poles + lashings
}

/// The doorway, half choked with rock and barred by dripstone.
fn window() -> Shape {
    let dice = &mut Dice::new(3);
    let sill = lump(&[(1.0, 0.0), (0.95, 0.7), (0.8, 1.0), (0.0, 1.08)], 8, 0.06, ROCK, dice);
    let core = cuboid(2.0 * HALF + 0.1, 0.85, 0.4, ROCK.shade(0.7)).without(Vec3::NEG_Y);
    let bars = each([-0.3, 0.28], |x| dripstone_column(0.17, 1.5, dice).at(x, 0.9, 0.0));
    doorway() + sill.stretch(1.05, 1.0, 0.42) + core + bars
}

/// A crag like a beast's head, whose mouth is barred with tusks.
fn boss_gate(name: &'static str, cells: u32) -> Piece {
    let dice = &mut Dice::new(6);
    let (half, lintel) =
        if cells == 1 { (0.8, 2.6) } else { (cells as f32 * CELL / 2.0 - 1.1, 3.0) };
    let fangs = each(spaced(2 * cells + 1, (half - 0.1) / cells as f32), |x| {
        let length = 0.7 + 0.4 * x.abs() / half;
        stalagmite(length, 0.24, dice).roll(180.0).tilt(-22.0).at(x, lintel + 0.55, 0.27)
    });
    let size = 0.9 + 0.45 * cells.min(2) as f32;
    let face = horned_skull().scale(size).at(0.0, lintel + 1.15, 0.48) + fangs;
    let frame = archway(cells, (half, lintel), BROW, 0.48) + face.two_faced();
    let count = (half * 2.0 / 0.3).round() as u32;
    let tusks = each(spaced(count, 0.3), |x| {
        lathe(&[(0.0, 0.0), (0.085, 0.55), (0.1, lintel + 0.05)], 5, dice.tint(LINEN).shade(0.8))
            .at(x, 0.0, 0.0)
    });
    let rails = each([0.7, 1.45, 2.2], |y| cuboid(half * 2.0 + 0.1, 0.13, 0.24, DARK_WOOD).up(y));
    Piece::new("gate", name, frame).serves("boss").slides("bars", tusks + rails, [0.0, 2.05, 0.0])
}
