//! Flagstones, floorboards and tiles, and the roof over them.

use super::*;
use crate::kit::Piece;
use crate::model::*;
use crate::parts::*;

const FLAG: Paint = Paint::matt(0xa8a398);
const BOARD: Paint = Paint::matt(0x9a8878);
const TILE: Paint = Paint::matt(0xb0afac);
const SLATE: Paint = Paint::matt(0x9fa2a8);

/// Ways to lay flagstones. Each letter is one stone.
const BONDS: [[&str; 4]; 3] = [
    ["aabc", "aadd", "effg", "hffg"],
    ["abbc", "adee", "ffee", "gghi"],
    ["aabb", "cdde", "cddf", "ghhf"],
];

pub fn pieces() -> Vec<Piece> {
    let floor = |name, shape| Piece::new("floor", name, shape);
    let boards = |seed| floorboards(CELL, 7, BOARD, &mut Dice::new(seed));
    let lozenge = decal(&circle(0.34, 4), SLATE.shade(0.6)).roll(45.0).tilt(-90.0);
    vec![
        floor("floor_flags_a", flagstones(BONDS[0], 1)).weight(8),
        floor("floor_flags_b", flagstones(BONDS[1], 2)).weight(8),
        floor("floor_flags_c", flagstones(BONDS[2], 3)).weight(8),
        floor("floor_flags_broken", broken()),
        floor("floor_wood_a", boards(1)).family("wood"),
        floor("floor_wood_b", boards(2)).family("wood"),
        floor("floor_tiled_a", tiles(1)).family("tiled").weight(4),
        floor("floor_tiled_b", tiles(2)).family("tiled").weight(4),
        floor("floor_tiled_inlaid", tiles(3) + lozenge.up(0.004)).family("tiled"),
        floor("floor_earth_a", earth(1, 1)).family("earth").pinned(),
        floor("floor_earth_b", earth(2, 4)).family("earth").pinned(),
        floor("floor_straw_a", strewn(BONDS[0], 5)).family("straw").pinned(),
        floor("floor_straw_b", strewn(BONDS[1], 6)).family("straw").pinned(),
        Piece::new("ceiling", "ceiling", ceiling()),
    ]
}

fn flagstones(bond: [&str; 4], seed: u64) -> Shape {
    let (dice, squares) = (&mut Dice::new(seed), bond.concat());
    let corner = |square: usize, far: usize| {
        let along = |steps: usize| ((steps + far) as f32 / 4.0 - 0.5) * CELL;
        (along(square % 4), along(square / 4))
    };
    let spans = ('a'..='z').filter_map(|stone| squares.find(stone).zip(squares.rfind(stone)));
    let stones = each(spans, |(first, last)| {
        let outline = rectangle(corner(first, 0), corner(last, 1));
        let worn = chamfered(&outline, || dice.pick(&[0.0, 0.0, 0.07, 0.12]));
        paver(&worn, dice.tint(FLAG))
    });
    bedding(CELL, -JOINT, FLAG.shade(0.58)) + stones
}

/// One flagstone has cracked into shards, and moss grows between them.
fn broken() -> Shape {
    let shards = [
        [(-0.72, -0.7), (0.1, -0.73), (-0.08, -0.08), (-0.73, 0.15)],
        [(0.22, -0.72), (0.72, -0.66), (0.7, 0.1), (0.06, -0.1)],
        [(-0.7, 0.27), (-0.02, 0.05), (0.12, 0.72), (-0.66, 0.72)],
    ];
    let moss = patch(1.5, 1.5, Paint::matt(0x787f62)).tilt(-90.0).up(0.01 - JOINT);
    flagstones(["aabb", "c..d", "c..d", "eeff"], 4)
        + moss
        + each(shards, |shard| paver(&shard, FLAG.shade(0.92)))
}

/// Pale tiles set on their corners, between slates.
fn tiles(seed: u64) -> Shape {
    let (dice, half) = (&mut Dice::new(seed), CELL / 2.0);
    let middle = [(0.0, -half / 2.0), (half / 2.0, 0.0), (0.0, half / 2.0), (-half / 2.0, 0.0)];
    let quarters = each([0.0, 90.0, 180.0, 270.0], |angle| {
        let corner = [(half, 0.0), (half, half), (0.0, half)];
        let border = [(half / 2.0, 0.0), (half, 0.0), (0.0, half), (0.0, half / 2.0)];
        (paver(&corner, dice.tint(SLATE)) + paver(&border, dice.tint(TILE))).turn(angle)
    });
    bedding(CELL, -JOINT, SLATE.shade(0.6)) + quarters + paver(&middle, TILE.shade(0.9))
}

fn earth(seed: u64, stones: u32) -> Shape {
    let dice = &mut Dice::new(seed);
    soil(CELL, Paint::matt(0x9d8a70), dice) + pebbles(stones, 1.1, FLAG, dice)
}

/// Grimy flagstones with straw on them.
fn strewn(bond: [&str; 4], seed: u64) -> Shape {
    let dice = &mut Dice::new(seed);
    let wisps = each(0..4, |i| {
        stalks(9, (0.26, 0.26), 0.004, dice)
            .at(dice.between(0.4, 0.9), 0.0, 0.0)
            .turn(90.0 * i as f32 + dice.within(30.0))
    });
    flagstones(bond, seed).map(|vertex| vertex.color *= 0.8) + wisps
}

fn ceiling() -> Shape {
    let joists = each(spaced(3, 1.0), |z| cuboid(CELL, 0.16, 0.24, DARK_WOOD).at(0.0, 0.0, z));
    (joists + cuboid(CELL, 0.12, CELL, STONE).up(0.16)).up(HEIGHT - 0.16)
}
