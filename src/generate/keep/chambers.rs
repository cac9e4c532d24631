//! The small rooms that line the halls and passages of a keep, and the closets behind them.

use rand::RngExt;

use super::ground::{Front, Ground, Kind};
use crate::generate::generation::one_of;
use crate::layout::Facing;

/// The sides of a chamber: the least, the most, and how they usually fall.
const LEAST: i32 = 2;
const MOST: i32 = 4;
const SIZES: [[i32; 2]; 8] = [[2, 2], [2, 3], [2, 3], [3, 2], [3, 2], [3, 3], [3, 3], [4, 2]];

/// How many places in ten get a chamber: along the skeleton, and behind another chamber.
const LINED: u32 = 8;
const CLOSETS: u32 = 1;

pub(super) fn add(ground: &mut Ground) {
    let skeleton = ground.parts.len();
    line_all(ground, 1..skeleton, LINED);
    line_all(ground, skeleton..ground.parts.len(), CLOSETS);
    // To make up a number, every wall is lined, and then the walls of what that added.
    let mut done = 1;
    while ground.asked.is_some() && done < ground.parts.len() {
        let next = done..ground.parts.len();
        done = next.end;
        line_all(ground, next, 10);
    }
}

fn line_all(ground: &mut Ground, parts: std::ops::Range<usize>, tenths: u32) {
    for part in parts {
        let (room, kind) = ground.parts[part];
        for facing in Facing::ALL {
            // A courtyard is always built round.
            if kind != Kind::Chamber || ground.rng.random_ratio(tenths, 10) {
                let is_sure = matches!(kind, Kind::Courtyard | Kind::Chamber);
                line(ground, Front::of(room, facing), if is_sure { 10 } else { tenths });
            }
        }
    }
}

/// Puts chambers side by side along `wall`. The first and the last may reach past its ends.
fn line(ground: &mut Ground, wall: Front, tenths: u32) {
    let mut at = -1;
    while at < wall.length && !ground.is_full() {
        let fits = |steps: &i32| {
            let first = wall.first.along(at + steps).beyond();
            ground.is_free_at(first) && ground.is_free_at(first.step(wall.first.facing))
        };
        let free = (0..=MOST).take_while(fits).count() as i32;
        if free < LEAST {
            at += free + 1;
            continue;
        }
        let is_squeezed = ground.work.attempt.squeeze > 1;
        let [width, depth] = if is_squeezed { [LEAST; 2] } else { one_of(&SIZES, &mut ground.rng) };
        // A gap of one cell would be of no use to the next.
        let width = if free <= (width + 1).min(MOST) { free } else { width };
        if ground.rng.random_ratio(tenths, 10)
            && let Some(door) = ground.door_in(wall, at, width)
        {
            let front = wall.part(at, width);
            ground.add(front.plot(deepened(ground, front, depth)), Kind::Chamber);
            ground.work.dig(door.into());
        }
        at += width;
    }
}

/// The `wanted` depth, or less if there is no space, or one more if that closes a slot of rock.
fn deepened(ground: &Ground, front: Front, wanted: i32) -> i32 {
    let is_free = |depth: &i32| ground.is_free(front.ahead(depth - 1).plot(1));
    let free = (LEAST + 1..=wanted + 2).take_while(is_free).last().unwrap_or(LEAST);
    if free == wanted + 1 { free } else { free.min(wanted) }
}
