//! Arches and doorways that are drawn in the layer of the walls, over the floor that runs through them.

use std::collections::BTreeSet;

use super::guess::Found;
use super::layers::Layers;
use super::words::{Class, Purpose};
use crate::import::error::Fault;
use crate::import::parts::{cells_where, parts, touching};
use crate::layout::{Cell, Facing, Grid, Region};

/// The most cells across an arch, and through it.
const LARGEST: i32 = 3;

/// The cells of `walls` that are arches: a few tiles that no plain wall has, which lie over the
/// `ground` in a line of wall, between floors that nothing else joins.
pub(super) fn cells(
    layers: &Layers,
    ground: &Grid<bool>,
    walls: &Found,
) -> Result<Vec<Cell>, Fault> {
    let mut plain = BTreeSet::new();
    for layer in &walls.layers {
        layers.visit(layer, |cell, id| plain.extend((!ground[cell]).then_some(id)))?;
    }
    // What the map itself calls solid is so, however it is drawn.
    if plain.is_empty() || walls.layers.iter().any(|layer| !layer.objects.is_empty()) {
        return Ok(Vec::new());
    }
    let mut odd = cells_where(ground, |cell| ground[cell] && walls.cells[cell]);
    for layer in &walls.layers {
        layers.visit(layer, |cell, id| {
            odd[cell] &= layer.purpose != Purpose::Collision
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
        let is_small = bounds.width().max(bounds.height()) <= LARGEST;
        (is_small && bounds.cells().count() == part.len()).then_some(bounds)
    });
    let lanes = arches.flat_map(|arch| {
        [Facing::South, Facing::East].map(|along| way_through(arch, along, &part_of))
    });
    Ok(lanes.flatten().collect())
}

/// The cells of `arch` by which one would walk `along` from one part of the floor to another.
fn way_through(arch: Region, along: Facing, part_of: &Grid<Option<u32>>) -> Vec<Cell> {
    let part_past = |cell: Cell, facing| {
        let mut onward = std::iter::successors(Some(cell), |it| Some(it.step(facing)));
        part_of.get(onward.find(|&it| !arch.contains(it))?)?
    };
    let joins = |&cell: &Cell| {
        let ends = part_past(cell, along).zip(part_past(cell, along.opposite()));
        ends.is_some_and(|(ahead, behind)| ahead != behind)
    };
    arch.cells().filter(joins).collect()
}
