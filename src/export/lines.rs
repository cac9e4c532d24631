//! Turns the sides of cells into straight line segments. (0, 0) is the map's north-west corner.
//! Points are whole numbers, so that they can be compared: cells for what is always on the grid,
//! and the steps of a [`Shift`] for what follows the outline.

use std::collections::BTreeMap;

use glam::{IVec2, Vec2};

use crate::layout::{
    Cell, Facing, Gate, Level, Outline, PartitionKind, Region, Shift, Side, Vertex, simplified,
};

/// Slabs that stray less than this many steps from one straight line are merged into it.
const IN_LINE: f32 = 1.2;

/// The sides on which windows stand.
pub(super) fn windows(level: &Level) -> impl Iterator<Item = Side> {
    let windows = level.partitions().filter(|partition| partition.kind == PartitionKind::Window);
    windows.map(|window| window.side)
}

/// The two ends of `side`, the west or north one first.
fn ends(side: Side) -> [IVec2; 2] {
    let Side { cell, facing } = side.canonical();
    let far = IVec2::new(cell.x, cell.y) + 1;
    [far - if facing == Facing::South { IVec2::X } else { IVec2::Y }, far]
}

/// The two ends of a gate's whole width, given the entry for its first side.
pub(super) fn span(gate: &Gate) -> [IVec2; 2] {
    [ends(gate.side())[0], ends(gate.side().along(i32::from(gate.width()) - 1))[1]]
}

/// Each unbroken row of the sides in and around `region` that pass `test`.
pub(super) fn runs(region: Region, test: impl Fn(Side) -> bool) -> Vec<[IVec2; 2]> {
    let Region { min, max } = region;
    let rows =
        Region { min: min.step(Facing::North), max }.cells().map(|cell| cell.side(Facing::South));
    let columns = (min.x - 1..=max.x)
        .flat_map(|x| (min.y..=max.y).map(move |y| Cell::new(x, y).side(Facing::East)));
    let (mut runs, mut last) = (Vec::<[IVec2; 2]>::new(), None);
    for side in rows.chain(columns).filter(|&side| test(side)) {
        match runs.last_mut() {
            Some([_, end]) if last == Some(side.along(-1)) => *end = ends(side)[1],
            _ => runs.push(ends(side)),
        }
        last = Some(side);
    }
    runs
}

/// The two ends of `side` on the outline, in steps, the west or north one first.
pub(super) fn slab(outline: Outline, side: Side) -> [IVec2; 2] {
    ends(side).map(|end| {
        let vertex = Vertex::north_west_of(end.to_array().into());
        end * Shift::STEPS + outline.shift(vertex).in_steps()
    })
}

/// Converts a point from steps.
pub(super) fn in_cells(point: IVec2) -> Vec2 {
    point.as_vec2() / Shift::STEPS as f32
}

/// The sides that pass `test`, as few straight lines along the outline, in steps.
pub(super) fn along(
    level: &Level,
    outline: Outline,
    test: impl Fn(Side) -> bool,
) -> Vec<[IVec2; 2]> {
    let square = runs(level.region(), |side| test(side) && !outline.is_slanted(side));
    let mut lines = Vec::from_iter(square.iter().map(|run| run.map(|end| end * Shift::STEPS)));
    if outline.is_square() {
        return lines;
    }
    let edges = level.wall_edges().into_iter().filter(|&edge| outline.is_slanted(edge));
    lines.extend(edges.filter(|&edge| test(edge)).map(|edge| slab(outline, edge)));
    // A point at which a third wall or a gate ends must stay, or light would pass through there.
    let is_junction = |point: IVec2| {
        let is_built = |arm: &Side| level.has_wall(*arm) || level.gate_on(*arm).is_some();
        let near = Region::from(Cell::under(in_cells(point))).grown(1).cells();
        let mut here =
            near.map(Vertex::north_west_of).filter(|&at| outline.point(at) == in_cells(point));
        here.any(|vertex| vertex.arms().into_iter().filter(is_built).count() > 2)
    };
    let mut merged = Vec::new();
    for chain in chains(&lines) {
        let mut stretch = vec![chain[0].as_vec2()];
        for (nth, &point) in chain.iter().enumerate().skip(1) {
            stretch.push(point.as_vec2());
            if nth + 1 == chain.len() || is_junction(point) {
                let points =
                    simplified(&std::mem::replace(&mut stretch, vec![point.as_vec2()]), IN_LINE);
                merged.extend(
                    points.array_windows().map(|ends: &[Vec2; 2]| ends.map(|end| end.as_ivec2())),
                );
            }
        }
    }
    merged
}

/// Joins lines into polylines, none of which ends where another begins.
pub(super) fn chains(lines: &[[IVec2; 2]]) -> Vec<Vec<IVec2>> {
    let mut others = BTreeMap::<[i32; 2], Vec<IVec2>>::new();
    for &[a, b] in lines {
        others.entry(a.into()).or_default().push(b);
        others.entry(b.into()).or_default().push(a);
    }
    // Start where an odd number of lines meet, so that only closed loops begin in their middle.
    let mut starts = Vec::from_iter(others.keys().copied());
    starts.sort_by_key(|start| others[start].len());
    let mut chains = Vec::new();
    for takes_loops in [false, true] {
        for start in &starts {
            while others[start].len() % 2 == 1 || takes_loops && !others[start].is_empty() {
                let (mut chain, mut at) = (vec![IVec2::from(*start)], IVec2::from(*start));
                while let Some(next) = others.get_mut(&at.to_array()).and_then(Vec::pop) {
                    others.entry(next.into()).or_default().retain(|&back| back != at);
                    chain.push(next);
                    at = next;
                }
                chains.push(chain);
            }
        }
    }
    chains
}
