//! The small rooms that line the halls and passages of a keep, and the closets behind them.

use rand::RngExt;

use super::site::{Kind, SideRow, Site};
use crate::generate::generation::one_of;
use crate::layout::Facing;

/// The shortest and longest side of a chamber, and the sizes that are chosen from.
const MIN_SIDE: i32 = 2;
const MAX_SIDE: i32 = 4;
const SIZES: [[i32; 2]; 8] = [[2, 2], [2, 3], [2, 3], [3, 2], [3, 2], [3, 3], [3, 3], [4, 2]];

/// The chance in ten that a place gets a chamber: beside a hall or passage, and behind a chamber.
const CHAMBER_CHANCE: u32 = 8;
const CLOSET_CHANCE: u32 = 1;

pub(super) fn add(site: &mut Site) {
    let skeleton = site.parts.len();
    line_all(site, 1..skeleton, CHAMBER_CHANCE);
    line_all(site, skeleton..site.parts.len(), CLOSET_CHANCE);
    // To reach a requested number of rooms, line every wall, then the new rooms' walls, and so on.
    let mut done = 1;
    while site.asked.is_some() && done < site.parts.len() {
        let next = done..site.parts.len();
        done = next.end;
        line_all(site, next, 10);
    }
}

fn line_all(site: &mut Site, parts: std::ops::Range<usize>, tenths: u32) {
    for part in parts {
        let (room, kind) = site.parts[part];
        for facing in Facing::ALL {
            // A courtyard is always surrounded by chambers.
            if kind != Kind::Chamber || site.rng.random_ratio(tenths, 10) {
                let is_sure = matches!(kind, Kind::Courtyard | Kind::Chamber);
                line(site, SideRow::of(room, facing), if is_sure { 10 } else { tenths });
            }
        }
    }
}

/// Puts chambers side by side along `wall`. The first and the last may reach past its ends.
fn line(site: &mut Site, wall: SideRow, tenths: u32) {
    let mut at = -1;
    while at < wall.length && !site.is_full() {
        let fits = |steps: &i32| {
            let first = wall.first.along(at + steps).beyond();
            site.is_free_at(first) && site.is_free_at(first.step(wall.first.facing))
        };
        let free = (0..=MAX_SIDE).take_while(fits).count() as i32;
        if free < MIN_SIDE {
            at += free + 1;
            continue;
        }
        let is_squeezed = site.work.attempt.squeeze > 1;
        let [width, depth] =
            if is_squeezed { [MIN_SIDE; 2] } else { one_of(&SIZES, &mut site.rng) };
        // A leftover gap of one cell would be too narrow for the next chamber.
        let width = if free <= (width + 1).min(MAX_SIDE) { free } else { width };
        if site.rng.random_ratio(tenths, 10)
            && let Some(door) = site.door_in(wall, at, width)
        {
            let front = wall.part(at, width);
            site.add(front.rectangle(fitted_depth(site, front, depth)), Kind::Chamber);
            site.work.dig(door.into());
        }
        at += width;
    }
}

/// The `wanted` depth, or less if there is no space, or one more if that fills a one-cell gap.
fn fitted_depth(site: &Site, front: SideRow, wanted: i32) -> i32 {
    let is_free = |depth: &i32| site.is_free(front.ahead(depth - 1).rectangle(1));
    let free = (MIN_SIDE + 1..=wanted + 2).take_while(is_free).last().unwrap_or(MIN_SIDE);
    if free == wanted + 1 { free } else { free.min(wanted) }
}
