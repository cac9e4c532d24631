//! Measures where the walls of a level really run, from their ends alone.

use std::collections::BTreeMap;

use undercroft::Level;
use undercroft::glam::Vec2;
use undercroft::layout::{Cell, Region};

pub fn length([from, to]: [Vec2; 2]) -> f32 {
    from.distance(to)
}

pub fn centre(cell: Cell) -> Vec2 {
    Vec2::new(cell.x as f32, cell.y as f32) + 0.5
}

fn distance([from, to]: [Vec2; 2], point: Vec2) -> f32 {
    let share = (point - from).dot(to - from) / from.distance_squared(to);
    from.lerp(to, share.clamp(0.0, 1.0)).distance(point)
}

/// The least distance from the centre of a floor cell to a wall.
pub fn clearance(level: &Level) -> f32 {
    let gaps = level.wall_edges().into_iter().flat_map(|wall| {
        let near = level.floor_in(Region::from(wall.cell).grown(1));
        near.map(move |cell| distance(level.wall_ends(wall), centre(cell)))
    });
    gaps.fold(f32::MAX, f32::min)
}

/// The least width of a passage that runs straight on through a cell.
pub fn narrowest_gap(level: &Level) -> f32 {
    let gaps = level.wall_edges().into_iter().filter_map(|wall| {
        let other = wall.cell.side(wall.facing.opposite());
        let is_open = |facing| level.is_floor(wall.cell.step(facing));
        let runs_on = is_open(wall.facing.left()) && is_open(wall.facing.right());
        let gaps = level.wall_ends(wall).map(|end| distance(level.wall_ends(other), end));
        (runs_on && level.is_wall_edge(other)).then_some(gaps)
    });
    gaps.flatten().fold(f32::MAX, f32::min)
}

/// By how many degrees the wall turns at each vertex at which just two slabs meet.
pub fn turns(level: &Level) -> Vec<f32> {
    let mut rays = BTreeMap::<_, Vec<Vec2>>::new();
    for [from, to] in level.wall_edges().into_iter().map(|wall| level.wall_ends(wall)) {
        for (at, other) in [(from, to), (to, from)] {
            rays.entry(at.to_array().map(f32::to_bits)).or_default().push(other - at);
        }
    }
    let pairs = rays.into_values().filter(|rays| rays.len() == 2);
    pairs.map(|rays| rays[0].angle_to(-rays[1]).abs().to_degrees()).collect()
}
