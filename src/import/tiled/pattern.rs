//! Infers the floor of a Tiled map from the pattern of its tiles, when no name or class helps.

use std::collections::{BTreeMap, BTreeSet};

use super::guess::Selection;
use super::layers::{Layer, Layers};
use super::names::LayerKind;
use crate::import::error::Fault;
use crate::import::parts::{Space, cells_where, count, is_mostly_connected, members};
use crate::layout::{Cell, Grid};

/// The most rings of wall tiles that are peeled off: the outside, a rim and a face.
const MAX_WALL_THICKNESS: usize = 3;

fn drawn(layers: &Layers) -> impl DoubleEndedIterator<Item = &Layer> {
    layers.with_tiles().filter(|layer| layer.is_visible && layer.purpose != LayerKind::Decoration)
}

/// The topmost layer of unknown purpose that looks like walls: lines, or a fill out to the map's
/// edge, round an empty space.
pub(super) fn wall_layer(layers: &Layers) -> Result<Option<Selection<'_>>, Fault> {
    for layer in drawn(layers).rev().filter(|layer| layer.purpose == LayerKind::Unknown) {
        let cells = layers.cells(layer)?;
        let mut inside = layers.grid(false);
        let spaces = Space::all(&cells).into_iter().filter(Space::is_walled_in);
        spaces.flat_map(|space| space.cells).for_each(|cell| inside[cell] = true);
        let is_set = |cell| cells.get(cell) == Some(true);
        let is_thin =
            members(&cells).filter(|&cell| begins_block(cell, is_set)).count() * 2 < count(&cells);
        let is_on_edge = |cell: &Cell| !cells.region().grown(-1).contains(*cell);
        let fills_edge =
            cells.region().cells().filter(is_on_edge).all(|cell| cells[cell] || inside[cell]);
        let is_roomy = count(&inside) * if fills_edge { 5 } else { 2 } >= count(&cells);
        if (is_thin || fills_edge) && is_roomy && is_mostly_connected(&inside) {
            return Ok(Some(Selection { cells, layers: vec![layer] }));
        }
    }
    Ok(None)
}

/// For a map with walls and floor in the same layers: peels wall tiles off from the outside until
/// the commonest floor tile is reached. Returns what is left, and the ids of its tiles.
pub(super) fn floor_tiles(layers: &Layers) -> Result<Option<(Selection<'_>, String)>, Fault> {
    // A missing tileset may well say which tiles are floor, so ask the user instead of guessing.
    if !layers.tilesets.all_loaded {
        return Ok(None);
    }
    let mut top = layers.grid(0);
    for layer in drawn(layers) {
        layers.visit(layer, |cell, id| top[cell] = id)?;
    }
    let uses = tally(&top, |_| true);
    let mut walls = BTreeSet::from([0]);
    let outer = frontier(&top, &walls);
    let blocks = tally(&top, |cell| begins_block(cell, |other| top.get(other) == Some(top[cell])));
    let inner = uses.keys().copied().filter(|id| share(&outer, *id) < 0.1);
    let main = inner.max_by_key(|id| (blocks.get(id), uses[id]));
    // A single kind of tile on an empty map must be the floor, since it did not look like walls.
    let is_alone = uses.len() == 1 && top.values().contains(&0);
    if !is_alone {
        let Some(main) = main else { return Ok(None) };
        for _ in 0..MAX_WALL_THICKNESS {
            let exposed = frontier(&top, &walls);
            if share(&exposed, main) > 0.25 {
                break;
            }
            let is_wall = |id: &u32| {
                *id != main && (exposed[id] * 3 >= uses[id] || share(&exposed, *id) > 0.25)
            };
            walls.extend(exposed.keys().copied().filter(is_wall));
        }
    }
    let cells = cells_where(&top, |cell| !walls.contains(&top[cell]));
    let open_edge: f32 =
        outer.keys().filter(|id| !walls.contains(id)).map(|&id| share(&outer, id)).sum();
    let is_roomy = count(&cells) * 5 >= uses.values().sum();
    let is_clear = (is_alone || open_edge < 0.1) && is_roomy && is_mostly_connected(&cells);
    let ids = uses.keys().filter(|id| !walls.contains(id)).map(u32::to_string);
    let ids = Vec::from_iter(ids).join(",");
    Ok(is_clear.then(|| (Selection { cells, layers: drawn(layers).collect() }, ids)))
}

/// Whether `cell` is the north-west corner of a square of four that pass `test`.
fn begins_block(cell: Cell, test: impl Fn(Cell) -> bool) -> bool {
    [cell.offset(1, 0), cell.offset(0, 1), cell.offset(1, 1)].into_iter().all(test)
}

/// How many of the cells that pass `test` have each tile.
fn tally(tiles: &Grid<u32>, test: impl Fn(Cell) -> bool) -> BTreeMap<u32, usize> {
    let mut uses = BTreeMap::new();
    for cell in tiles.region().cells().filter(|&cell| tiles[cell] != 0 && test(cell)) {
        *uses.entry(tiles[cell]).or_default() += 1;
    }
    uses
}

/// The tiles that touch `walls` or the edge of the map, even at a corner.
fn frontier(tiles: &Grid<u32>, walls: &BTreeSet<u32>) -> BTreeMap<u32, usize> {
    let open = cells_where(tiles, |cell| !walls.contains(&tiles[cell]));
    let is_wall = |cell| open.get(cell) != Some(true);
    tally(tiles, |cell| {
        open[cell] && cell.neighbours().into_iter().chain(cell.diagonals()).any(is_wall)
    })
}

/// The fraction of `tally` that has the tile `id`.
fn share(tally: &BTreeMap<u32, usize>, id: u32) -> f32 {
    tally.get(&id).map_or(0.0, |&uses| uses as f32 / tally.values().sum::<usize>() as f32)
}
