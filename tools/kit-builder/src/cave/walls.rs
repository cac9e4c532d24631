//! Walls of crags with clefts between them, the pillar at their joints, and the torch.
//!
//! Every wall ends in a cleft, so a joint at any angle or height looks like one more.

use glam::{Vec3, vec3};

use super::growths::crystal_cluster;
use super::*;
use crate::kit::Piece;
use crate::model::*;
use crate::parts::*;

/// Half the thickness of the rock at a cleft, and its height there.
pub const CLEFT: f32 = 0.25;
pub const SADDLE: f32 = HEIGHT + 0.05;
/// A crag's face from its foot up: depth, height, and how far that height may stray.
const FACE: [(f32, f32, f32); 4] =
    [(0.5, 0.0, 0.0), (0.42, 0.6, 0.28), (0.37, 1.35, 0.28), (0.41, 2.1, 0.22)];
/// The paint of each band of a crag, from its foot to its top.
const STRATA: [Paint; 6] = [ROCK.shade(0.8), ROCK, Paint::matt(0x918b83), ROCK, ROCK, CREST];

pub fn pieces() -> Vec<Piece> {
    let wall = |name, shape| Piece::new("wall", name, shape).into_made();
    vec![
        wall("wall_rock_a", crags(&[-0.55, 0.6], 1)),
        wall("wall_rock_b", crags(&[0.45], 2)),
        wall("wall_rock_c", crags(&[-0.8, 0.4], 3)),
        wall("wall_rock_d", crags(&[-0.5], 4)),
        wall("wall_rock_e", crags(&[-0.4, 0.75], 5)),
        wall("wall_rock_mossy", crags(&[-0.6], 6).topped(MOSS, 0.72) + brackets()),
        wall("wall_rock_crystals", crags(&[0.6], 7) + vein()),
        Piece::new("post", "post", pillar()),
        Piece::new("torch", "torch", torch()).flame([0.0, 2.1, 0.36]).pinned(),
    ]
}

/// One cell of wall, which is split at each of `clefts`.
fn crags(clefts: &[f32], seed: u64) -> Shape {
    let dice = &mut Dice::new(seed);
    let ends = [&[-CELL / 2.0], clefts, &[CELL / 2.0]].concat();
    let lines = Vec::from_iter(ends.iter().map(|&x| cleft(x, dice)));
    let faces = each(lines.windows(2), |pair| crag(&pair[0], &pair[1], dice));
    let end = decal(&rectangle((-CLEFT, 0.0), (CLEFT, SADDLE)), ROCK).turn(90.0);
    weathered(faces + end.at(CELL / 2.0, 0.0, 0.0).mirrored())
}

/// The line of a cleft, up the front and down the back. It is straight at the end of a wall.
fn cleft(x: f32, dice: &mut Dice) -> Vec<Vec3> {
    let stray = if x.abs() < CELL / 2.0 { 1.0 } else { 0.0 };
    let mut side = |way: f32| {
        let lean = dice.within(0.2);
        let face = FACE.map(|(_, y, _)| {
            vec3(x + (lean * (SADDLE - y) + dice.within(0.16)) * stray, y, CLEFT * way)
        });
        [&face[..], &[vec3(x, SADDLE, CLEFT * way), vec3(x, SADDLE, 0.1 * way)]].concat()
    };
    let front = side(1.0);
    front.into_iter().chain(side(-1.0).into_iter().rev()).collect()
}

/// The rock that bulges and rises between two clefts.
fn crag(left: &[Vec3], right: &[Vec3], dice: &mut Dice) -> Shape {
    let is_broad = right[0].x - left[0].x > 1.4;
    let ribs: &[f32] = if is_broad { &[0.13, 0.5, 0.87] } else { &[0.22, 0.78] };
    let (top, slope) = (SADDLE + dice.between(0.12, 0.75), dice.within(0.5));
    let level = |nth: usize| nth.min(left.len() - 1 - nth);
    let row = |nth: usize| {
        let (depth, y, stray) = match level(nth) {
            4 => (0.41, top - 0.3, 0.1),
            5 => (0.2, top, 0.16),
            low => FACE[low],
        };
        let (depth, y) = (depth + dice.within(0.06), y + dice.within(stray));
        let rib = |&share: &f32| {
            let on_line = left[nth].lerp(right[nth], share + dice.within(0.06));
            let rise = if nth == 0 || nth == left.len() - 1 {
                0.0
            } else {
                slope * (share - 0.5) + dice.within(stray / 2.0)
            };
            vec3(on_line.x, y + rise, (depth + dice.within(0.06)).min(0.52).copysign(on_line.z))
        };
        [vec![left[nth]], ribs.iter().map(rib).collect(), vec![right[nth]]].concat()
    };
    let rows = Vec::from_iter((0..left.len()).map(row));
    let shade = 1.0 + dice.within(0.1);
    skin(&rows, |band| STRATA[band.min(left.len() - 2 - band)].shade(shade + dice.within(0.09)))
        .topped(CREST, 0.7)
}

/// Darkens rock toward the floor, and deep in its clefts.
pub fn weathered(rock: Shape) -> Shape {
    rock.fade(0.72, 0.0, 1.6).map(|vertex| {
        let is_in_cleft =
            vertex.position.z.abs() < CLEFT + 0.01 && vertex.position.y < SADDLE + 0.01;
        vertex.color *= if is_in_cleft { 0.7 } else { 1.0 };
    })
}

/// Shelves of fungus, clear of where a torch hangs.
fn brackets() -> Shape {
    let shelf = lathe(&[(0.0, -0.07), (0.2, 0.0), (0.0, 0.06)], 6, CLAY);
    each([(0.7, 0.9, 1.1), (0.92, 1.12, 0.8), (0.62, 1.3, 0.65)], |(x, y, size)| {
        shelf.clone().scale(size).at(x, y, 0.34)
    })
}

fn vein() -> Shape {
    crystal_cluster(3).scale(0.42).stretch(1.0, 1.0, 0.55).tilt(7.0).at(0.62, 0.2, 0.33)
}

fn pillar() -> Shape {
    let dice = &mut Dice::new(4);
    let outline = chamfered(&rectangle((-0.52, -0.52), (0.52, 0.52)), || 0.17);
    let levels = [
        (1.12, 0.0),
        (1.02, 0.55),
        (0.93, 1.35),
        (0.97, 2.15),
        (1.03, 3.0),
        (0.85, 3.5),
        (0.45, 3.66),
    ];
    let rows = rough_rings(&outline, &levels, 3.68, |girth| [0.04, 0.2 * girth], dice);
    skin(&rows, |band| dice.tint(STRATA[band.min(5)])).topped(CREST, 0.7).fade(0.72, 0.0, 1.6)
}

/// A brand that is wedged behind a knob of rock. The knob is deep enough to reach into a cleft.
fn torch() -> Shape {
    let knob = lump(&[(0.22, 0.0), (0.17, 0.26), (0.0, 0.36)], 5, 0.1, ROCK, &mut Dice::new(1));
    let brand = lathe(&[(0.0, 0.0), (0.04, 0.02), (0.06, 0.5)], 5, POLE)
        + lathe(&[(0.06, 0.42), (0.11, 0.48), (0.11, 0.62), (0.0, 0.64)], 5, DARK_WOOD.shade(0.5));
    knob.tilt(90.0).at(0.0, 1.5, -0.14)
        + brand.tilt(20.0).at(0.0, 1.38, 0.1)
        + fire().scale(0.48).at(0.0, 1.93, 0.31)
}
