//! Trodden earth, decking and bare bedrock, and the roof over them.

use glam::vec3;

use super::*;
use crate::kit::Piece;
use crate::model::*;
use crate::parts::*;

const EARTH: Paint = Paint::matt(0xa89884);
const WORN_STONE: Paint = Paint::matt(0xaba49b);
const DECK: Paint = Paint::matt(0x94816f);
const BEDROCK: Paint = Paint::matt(0x9297a0);

pub fn pieces() -> Vec<Piece> {
    let floor = |name, shape| Piece::new("floor", name, shape);
    let deck = |seed| floorboards(CELL, 6, DECK, &mut Dice::new(seed));
    vec![
        floor("floor_earth_a", earth(1, 1)).pinned().weight(5),
        floor("floor_earth_b", earth(2, 3)).pinned().weight(5),
        floor("floor_earth_c", earth(3, 5)).pinned().weight(3),
        floor("floor_earth_stony", earth(4, 8)).pinned(),
        floor("floor_wood_a", deck(3)).family("wood"),
        floor("floor_wood_b", deck(4)).family("wood"),
        floor("floor_rock_a", bedrock(1)).family("rock"),
        floor("floor_rock_b", bedrock(2)).family("rock"),
        floor("floor_rock_c", bedrock(3)).family("rock"),
        Piece::new("ceiling", "ceiling", ceiling()),
    ]
}

/// Ground with shallow hollows, level at its edges, and with flat stones trodden into it.
fn earth(seed: u64, stones: u32) -> Shape {
    let dice = &mut Dice::new(seed);
    let grid = lattice(CELL, 4, 0.2, dice);
    let mut sunk = |&(x, y): &Point| {
        vec3(
            x,
            if on_edge(CELL, x) || on_edge(CELL, y) { 0.0 } else { dice.between(-0.04, -0.005) },
            -y,
        )
    };
    let rows: Vec<Vec<_>> = grid.iter().map(|row| row.iter().map(&mut sunk).collect()).collect();
    let ground = skin(&rows, |_| EARTH.shade(dice.between(0.93, 1.07))).fade(0.9, -0.04, 0.0);
    let stones = each(0..stones, |i| {
        let stone = relief(
            &circle(dice.between(0.16, 0.42), 5),
            0.052 + 0.001 * i as f32,
            0.05,
            dice.tint(WORN_STONE),
        );
        let angle = 137.5 * i as f32 + 70.0 * seed as f32;
        stone
            .stretch(1.0, 0.75, 1.0)
            .tilt(-90.0)
            .turn(dice.within(90.0))
            .at(dice.between(0.45, 0.82), -0.05, 0.0)
            .turn(angle)
    });
    bedding(CELL, -0.01, EARTH.shade(0.6)).without(glam::Vec3::Y) + ground + stones
}

fn bedrock(seed: u64) -> Shape {
    let dice = &mut Dice::new(seed);
    let grid = lattice(CELL, 3, 0.2, dice);
    let slabs = each(0..9, |i| {
        let (x, y) = (i % 3, i / 3);
        let outline = [grid[y][x], grid[y][x + 1], grid[y + 1][x + 1], grid[y + 1][x]];
        paver(&chamfered(&outline, || dice.pick(&[0.0, 0.1, 0.18])), dice.tint(BEDROCK))
    });
    bedding(CELL, -JOINT, EARTH.shade(0.6)) + slabs
}

fn ceiling() -> Shape {
    (cuboid(CELL, 0.14, 0.26, OLD_TIMBER) + cuboid(CELL, 0.12, CELL, ROCK).up(0.14))
        .up(HEIGHT - 0.14)
}
