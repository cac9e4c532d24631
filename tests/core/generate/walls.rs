//! Measures where the walls of a level really run, from their ends alone.

use std::collections::BTreeMap;

use undercroft::Level;
use undercroft::glam::Vec2;
use undercroft::layout::{Cell, Region, Room};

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

/// For each vertex, by the bits of its position, the slabs that leave it.
fn rays(level: &Level) -> BTreeMap<[u32; 2], Vec<Vec2>> {
    let mut rays = BTreeMap::<_, Vec<Vec2>>::new();
    for [from, to] in level.wall_edges().into_iter().map(|wall| level.wall_ends(wall)) {
        for (at, other) in [(from, to), (to, from)] {
            rays.entry(at.to_array().map(f32::to_bits)).or_default().push(other - at);
        }
    }
    rays
}

/// By how many degrees the wall turns at each vertex at which just two slabs meet.
pub fn turns(level: &Level) -> Vec<f32> {
    let pairs = rays(level).into_values().filter(|rays| rays.len() == 2);
    pairs.map(|rays| rays[0].angle_to(-rays[1]).abs().to_degrees()).collect()
}

/// The ends of the walls of `room`, from the centre of its first cell.
pub fn outline_of(level: &Level, room: &Room) -> Vec<[Vec2; 2]> {
    let is_own = |cell| room.cells.contains(&cell) || level.flight_at(cell).is_some();
    let sides =
        room.cells.iter().flat_map(|cell| cell.sides()).filter(|side| !is_own(side.beyond()));
    sides.map(|side| level.wall_ends(side).map(|end| end - centre(room.cells[0]))).collect()
}

fn is_slanted([from, to]: [Vec2; 2]) -> bool {
    from.x != to.x && from.y != to.y
}

pub fn is_shaped(level: &Level, room: &Room) -> bool {
    outline_of(level, room).into_iter().any(is_slanted)
}

/// Whether all the walls of `room` end on one circle, to a twentieth of its radius.
pub fn is_round(level: &Level, room: &Room) -> bool {
    let ends = Vec::from_iter(outline_of(level, room).into_iter().flatten());
    let middle = ends.iter().sum::<Vec2>() / ends.len() as f32;
    let radius = ends[0].distance(middle);
    ends.iter().all(|end| (end.distance(middle) / radius - 1.0).abs() < 0.05)
}

/// A curve that something has dented, or a straight wall that one has bent, has slabs that are
/// longer than a cell or meet at a sharp angle.
pub fn assert_curves_are_whole(level: &Level) {
    assert!(clearance(level) >= 0.2, "a wall is {} from a centre", clearance(level));
    for (at, rays) in rays(level) {
        let at = Vec2::from(at.map(f32::from_bits));
        if at.fract() != Vec2::ZERO {
            let [first, second] = rays[..] else { panic!("a junction at {at}") };
            assert!(first.normalize().dot(second.normalize()) < -0.7, "a kink at {at}");
            assert!(
                rays.iter().all(|slab| (0.65..=1.01).contains(&slab.length())),
                "a slab at {at}"
            );
        }
    }
}
