//! Finds arches and doorways that a Tiled map draws in its wall layer, over floor that is passable.

use std::collections::BTreeSet;

use super::guess::Selection;
use super::layers::Layers;
use super::names::{Class, LayerKind};
use crate::import::error::Fault;
use crate::import::parts::{cells_where, parts, touching};
use crate::layout::{Cell, Facing, Grid, Region};

/// The largest width or depth of an arch, in cells.
const MAX_SIDE: i32 = 3;

/// The cells of `walls` that are arches: small groups of tiles that plain walls do not use, which
/// lie over the `ground` between two areas of floor that nothing else joins.
pub(super) fn cells(
    layers: &Layers,
    ground: &Grid<bool>,
    walls: &Selection,
) -> Result<Vec<Cell>, Fault> {
    let mut plain = BTreeSet::new();
    for layer in &walls.layers {
        layers.visit(layer, |cell, id| plain.extend((!ground[cell]).then_some(id)))?;
    }
    // Whatever the map explicitly calls solid stays solid, however it is drawn.
    if plain.is_empty() || walls.layers.iter().any(|layer| !layer.objects.is_empty()) {
        return Ok(Vec::new());
    }
    let mut odd = cells_where(ground, |cell| ground[cell] && walls.cells[cell]);
    for layer in &walls.layers {
        layers.visit(layer, |cell, id| {
            odd[cell] &= layer.purpose != LayerKind::Collision
                && !plain.contains(&id)
                && !matches!(layers.tilesets.class(id), Some(Class::Wall | Class::Obstacle));
        })?;
    }
    let mut part_of = layers.grid(None);
    let floor = cells_where(ground, |cell| ground[cell] && !walls.cells[cell]);
    for (number, part) in (0_u32..).zip(parts(floor, touching)) {
        part.into_iter().for_each(|cell| part_of[cell] = Some(number));
    }
    let arches = parts(odd, touching).filter_map(|part| {
        let bounds = Region::around(part.iter().copied())?;
        let is_small = bounds.width().max(bounds.height()) <= MAX_SIDE;
        (is_small && bounds.cells().count() == part.len()).then_some(bounds)
    });
    let lanes = arches.flat_map(|arch| {
        [Facing::South, Facing::East].map(|along| way_through(arch, along, &part_of))
    });
    Ok(lanes.flatten().collect())
}

/// The cells of `arch` by which one would walk `along` from one part of the floor to another.
fn way_through(arch: Region, along: Facing, part_of: &Grid<Option<u32>>) -> Vec<Cell> {
    let part_past =
        |cell: Cell, facing| part_of.get(cell.ray(facing).find(|&next| !arch.contains(next))?)?;
    let joins = |&cell: &Cell| {
        let ends = part_past(cell, along).zip(part_past(cell, along.opposite()));
        ends.is_some_and(|(ahead, behind)| ahead != behind)
    };
    arch.cells().filter(joins).collect()
}
