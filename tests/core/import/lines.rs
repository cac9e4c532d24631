//! Measures an imported level against the lines that its author drew.

use std::collections::{BTreeMap, BTreeSet};

use undercroft::glam::{IVec2, Vec2};
use undercroft::layout::{Boundary, Gate, Region};
use undercroft::{Cell, Level};

pub type Segment = [Vec2; 2];

/// The mean and the greatest distance between two sets of lines, in cells.
#[derive(Debug)]
pub struct Gap {
    pub mean: f32,
    pub worst: f32,
}

pub fn centre(cell: Cell) -> Vec2 {
    Vec2::new(cell.x as f32, cell.y as f32) + 0.5
}

pub fn distance([from, to]: Segment, point: Vec2) -> f32 {
    let share = (point - from).dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE);
    from.lerp(to, share.clamp(0.0, 1.0)).distance(point)
}

pub fn segments(line: &[Vec2]) -> Vec<Segment> {
    line.array_windows().copied().collect()
}

/// A regular polygon with a corner to the north. It ends with its first point.
pub fn polygon(middle: Vec2, radius: f32, corners: u16) -> Vec<Vec2> {
    let turn = |nth: u16| f32::from(nth % corners) * std::f32::consts::TAU / f32::from(corners);
    (0..=corners).map(|nth| middle - Vec2::from_angle(turn(nth)).perp() * radius).collect()
}

/// The walls and gates of `level`.
pub fn walls(level: &Level) -> Vec<Segment> {
    let sides = level.wall_edges().into_iter().chain(level.gates().iter().map(Gate::side));
    sides.map(|side| level.wall_ends(side)).collect()
}

/// How far the points of `lines` that `count` are from `others`.
pub fn gap(lines: &[Segment], others: &[Segment], count: impl Fn(Vec2) -> bool) -> Gap {
    let (mut sum, mut length, mut worst) = (0.0, 0.0, 0.0_f32);
    for &[from, to] in lines {
        let steps = (4.0 * from.distance(to)).ceil();
        let points = (0..steps as u32).map(|step| from.lerp(to, (step as f32 + 0.5) / steps));
        for point in points.filter(|&point| count(point)) {
            let gap = others.iter().map(|&other| distance(other, point)).fold(f32::MAX, f32::min);
            let weight = from.distance(to) / steps;
            (sum, length, worst) = (sum + gap * weight, length + weight, worst.max(gap));
        }
    }
    Gap { mean: sum / length, worst }
}

/// The cells outside outer doors. A gate needs floor on both sides, so the importer adds them.
pub fn doorsteps(level: &Level) -> BTreeSet<Cell> {
    let has_gate = |cell: &Cell| cell.sides().into_iter().any(|side| level.gate_on(side).is_some());
    parts(level).into_iter().filter(|part| part.iter().all(has_gate)).flatten().collect()
}

/// The parts into which walls and gates divide the floor.
fn parts(level: &Level) -> Vec<Vec<Cell>> {
    let open = |cell: Cell| {
        let sides = cell.sides().into_iter().filter(|&side| level.boundary(side) == Boundary::Open);
        sides.map(|side| side.beyond()).collect()
    };
    connected(level.floor_cells().collect(), open)
}

fn connected(mut left: BTreeSet<Cell>, beside: impl Fn(Cell) -> Vec<Cell>) -> Vec<Vec<Cell>> {
    let mut parts = Vec::new();
    while let Some(first) = left.pop_first() {
        let (mut part, mut done) = (vec![first], 0);
        while let Some(&cell) = part.get(done) {
            part.extend(beside(cell).into_iter().filter(|next| left.remove(next)));
            done += 1;
        }
        parts.push(part);
    }
    parts
}

/// Checks that two cells are joined, with every gate shut, just if `drawn` does not part them.
#[track_caller]
pub fn assert_same_ways(level: &Level, drawn: &[Segment], name: &str) {
    const DOTS: i32 = 5;
    let dot_at = |point: Vec2| Cell::from((point * DOTS as f32).floor().as_ivec2().to_array());
    let size = IVec2::new(level.width() as i32, level.height() as i32).as_vec2();
    let mut free =
        BTreeSet::from_iter(Region::between(dot_at(Vec2::ONE), dot_at(size - 1.1)).cells());
    for &line in drawn {
        for dot in Region::between(dot_at(line[0]), dot_at(line[1])).grown(1).cells() {
            if distance(line, centre(dot) / DOTS as f32) < 0.51 / DOTS as f32 {
                free.remove(&dot);
            }
        }
    }
    let areas = connected(free, |dot| dot.neighbours().into()).into_iter().enumerate();
    let area_of = areas.flat_map(|(area, dots)| dots.into_iter().map(move |dot| (dot, area)));
    let (area_of, doorsteps) = (BTreeMap::from_iter(area_of), doorsteps(level));
    let mut seen = BTreeSet::new();
    for part in parts(level).into_iter().filter(|part| !doorsteps.contains(&part[0])) {
        let areas = part.iter().filter_map(|&cell| area_of.get(&dot_at(centre(cell))));
        // A narrow way is kept open through a cell whose centre may be in a boulder.
        let mut areas = Vec::from_iter(areas);
        areas.sort_unstable();
        let areas = Vec::from_iter(
            areas.chunk_by(|a, b| a == b).filter(|cells| cells.len() > 1).map(|cells| cells[0]),
        );
        assert!(areas.len() <= 1, "{name}: a leak out of the floor at {}", part[0]);
        assert!(areas.iter().all(|&area| seen.insert(area)), "{name}: no way to {}", part[0]);
    }
}
