//! Turns the sides of cells into straight line segments. Their ends are corners of cells, and (0,
//! 0) is the map's north-west corner.

use glam::IVec2;

use crate::layout::{Cell, Facing, Gate, Level, PartitionKind, Region, Side};

/// The sides on which windows stand.
pub(super) fn windows(level: &Level) -> impl Iterator<Item = Side> {
    let windows = level.partitions().filter(|partition| partition.kind == PartitionKind::Window);
    windows.map(|window| window.side)
}

/// The two ends of `side`, the west or north one first.
pub(super) fn ends(side: Side) -> [IVec2; 2] {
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
