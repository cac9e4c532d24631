//! The colliders of slanted walls, and of the floor that bulges toward them.

use std::collections::BTreeSet;

use glam::Vec3;

use super::{Collider, ColliderKind, merged, wall_box};
use crate::assembly::{Placed, Shell};
use crate::kit::{Bounds, Span};
use crate::layout::{Region, Side, Vertex};

/// The box of `slab`, on an edge that is bent. It is mitred for its own depth, so that no corner of
/// it stands out for a body to catch on.
pub(super) fn wall(slab: &Placed, edge: Side, shell: &Shell) -> Collider {
    let bounds = wall_box(shell.kit, shell.level.partition_on(edge).is_some());
    let mitres = shell.mitres(edge, Span { from: bounds.min.z, to: bounds.max.z });
    let unscaled = Placed { scale: Vec3::ONE, ..*slab };
    let placed = shell.on_outline(unscaled, edge, mitres.map(Option::unwrap_or_default));
    Collider::turned(bounds, &placed, ColliderKind::Wall)
}

/// Boxes under the bent vertices of `region` whose floor has this height. `in_cell` is the box under
/// one cell of that floor.
pub(super) fn floors(
    shell: &Shell,
    region: Region,
    height: i8,
    in_cell: Bounds,
) -> impl Iterator<Item = Bounds> + use<> {
    let (level, size) = (shell.level, shell.kit.cell_size());
    let cells = (!shell.outline.is_square()).then(|| level.floor_in(region)).into_iter().flatten();
    let cells = cells.filter(|&cell| level.floor_height(cell) == height);
    let bent =
        cells.flat_map(|cell| Vertex::of(level, cell)).filter(|&at| shell.outline.is_bent(at));
    let to_vertex = Vec3::new(-size, 0.0, -size) / 2.0;
    let around_vertex = Bounds { min: in_cell.min + to_vertex, max: in_cell.max + to_vertex };
    merged(BTreeSet::from_iter(bent.map(Vertex::south_east)), around_vertex, size)
}
