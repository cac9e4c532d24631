//! Earth, ledges that serve as stairs, a ridge that guards a drop, and the roof.

use glam::{Vec3, vec3};

use super::growths::stalagmite;
use super::*;
use crate::kit::Piece;
use crate::model::*;
use crate::parts::*;

const EARTH: Paint = Paint::matt(0x9d8669);

pub fn pieces() -> Vec<Piece> {
    let floor = |name, shape| Piece::new("floor", name, shape).pinned();
    vec![
        floor("floor_earth_a", earth(1, 0)).weight(6),
        floor("floor_earth_b", earth(2, 1)).weight(6),
        floor("floor_earth_c", earth(3, 0)).weight(6),
        floor("floor_earth_d", earth(4, 3)).weight(4),
        floor("floor_earth_stony", earth(5, 7)).weight(2),
        floor("floor_earth_mossy", earth(6, 2) + moss()),
        Piece::new("ceiling", "ceiling", ceiling()).pinned(),
        Piece::new("stairs", "flight", flight(CELL)),
        Piece::prop("stairs", "stairs", flight(0.7 * CELL)),
        Piece::new("rail", "ridge", ridge()),
    ]
}

fn earth(seed: u64, stones: u32) -> Shape {
    let dice = &mut Dice::new(seed);
    soil(CELL, EARTH, dice) + pebbles(stones, 1.1, Paint::matt(0x9a938a), dice)
}

fn moss() -> Shape {
    let dice = &mut Dice::new(1);
    each(
        [(0.5, -0.3, 0.3, 0.0), (0.32, 0.4, 0.1, 0.003), (0.2, 0.2, -0.6, 0.006)],
        |(radius, x, z, y)| {
            let cushion =
                relief(&circle(radius, 7), 0.05 + y, 0.08, dice.tint(Paint::matt(0x7f8a56)));
            cushion.stretch(1.0, 0.75, 1.0).tilt(-90.0).turn(dice.within(90.0)).at(x, -0.046, z)
        },
    )
}

fn ceiling() -> Shape {
    let dice = &mut Dice::new(8);
    let drips =
        each([(-0.7, 0.4, 0.3), (-0.45, 0.62, 0.18), (0.6, -0.6, 0.24)], |(x, z, length)| {
            spike(0.14, length, 5, DRIPSTONE).at(x, -0.05, z)
        });
    (soil(CELL, ROCK, dice) + drips).stretch(1.0, -1.0, 1.0).up(HEIGHT)
}

/// Each tread is a ledge with a level top and a broken edge.
fn flight(width: f32) -> Shape {
    let dice = &mut Dice::new(5);
    treads(CELL, HEIGHT, |tread| {
        let (back, foot) = (-tread.depth / 2.0, (tread.top - 0.32).max(0.0));
        let lips = Vec::from_iter(spaced(6, width / 5.0).enumerate().map(|(nth, x)| {
            let stray = if nth % 5 == 0 { 0.0 } else { 1.0 };
            (x + stray * dice.within(0.2), -back - stray * dice.between(0.0, 0.11))
        }));
        let row = |point: &dyn Fn(Point) -> Vec3| Vec::from_iter(lips.iter().copied().map(point));
        let rows = [
            row(&|(x, _)| vec3(x, foot, -back)),
            row(&|(x, z)| vec3(x, tread.top, z)),
            row(&|(x, _)| vec3(x, tread.top, back)),
        ];
        let ledge = skin(&rows, |band| dice.tint([DARK_ROCK, ROCK.shade(1.15)][band]));
        let sides = cuboid(width, tread.top, tread.depth, DARK_ROCK);
        ledge + [Vec3::Y, Vec3::NEG_Y, Vec3::Z].into_iter().fold(sides, Shape::without)
    })
}

/// A low ridge that bristles with stalagmites.
fn ridge() -> Shape {
    let dice = &mut Dice::new(9);
    let teeth =
        each(spaced(7, 0.41), |x| stalagmite(dice.between(0.62, 0.92), 0.21, dice).at(x, 0.0, 0.0));
    teeth + prism(&[(-0.14, 0.0), (0.14, 0.0), (0.0, 0.3)], CELL, DRIPSTONE.shade(0.7)).turn(90.0)
}
