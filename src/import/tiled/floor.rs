//! Which cells of a Tiled map are floor.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::model::Layer;
use super::{Class, Tiles};
use crate::import::Options;
use crate::import::draft::Draft;
use crate::import::error::Fault;
use crate::layout::{Cell, Grid};

pub(super) fn lay(tiles: &Tiles, options: &Options, draft: &mut Draft) -> Result<(), Fault> {
    let is_told = options.floor_layer.is_some() || !options.floor_tiles.is_empty();
    let problem =
        if is_told { as_told(tiles, options, &mut draft.floor)? } else { guess(tiles, draft)? };
    problem.map_or(Ok(()), |problem| Err(ask(&problem, tiles)?))
}

/// Lays the floor that the options name, or says why not.
fn as_told(
    tiles: &Tiles,
    options: &Options,
    floor: &mut Grid<bool>,
) -> Result<Option<String>, Fault> {
    let mut layers = tiles.layers.clone();
    if let Some(name) = &options.floor_layer {
        let is_exact = layers.iter().any(|layer| layer.name == *name);
        let folded = name.to_lowercase();
        layers.retain(|l| if is_exact { l.name == *name } else { l.name.to_lowercase() == folded });
        if layers.is_empty() {
            return Ok(Some(format!("no tile layer is called {name:?}")));
        }
    }
    let listed = |id| options.floor_tiles.iter().any(|range| range.contains(&id));
    // Where empty cells are the floor, a cell must be empty in every layer.
    if listed(0) {
        floor.region().cells().for_each(|cell| floor[cell] = true);
    }
    for layer in layers {
        tiles.visit(layer, |cell, id| match id {
            0 => {}
            _ if listed(id) || options.floor_tiles.is_empty() => floor[cell] = true,
            _ => floor[cell] &= !listed(0),
        })?;
    }
    Ok((count(floor) == 0).then(|| "no cell has those tiles".to_owned()))
}

/// Lays the floor that the file makes plain, or says why not.
fn guess(tiles: &Tiles, draft: &mut Draft) -> Result<Option<String>, Fault> {
    let unclear = Some("the map does not say which tiles are floor".to_owned());
    let named = |words: [&str; 2]| {
        let has_word = |layer: &&Layer| words.iter().any(|w| layer.name.to_lowercase().contains(w));
        tiles.layers.iter().copied().filter(has_word).collect::<Vec<_>>()
    };
    let floor = &mut draft.floor;
    tiles.visit_classes(|cell, class| floor[cell] |= class == Class::Floor)?;
    let mut guessed = None;
    if count(floor) == 0 {
        let [layer] = named(["floor", "ground"])[..] else { return Ok(unclear) };
        tiles.visit(layer, |cell, id| floor[cell] |= id != 0)?;
        guessed = Some(layer);
    }
    let before = count(floor);
    let mut remove = |cell: Cell, is_solid: bool| floor[cell] &= !is_solid;
    if tiles.classes.values().any(|&class| class == Class::Solid) {
        tiles.visit_classes(|cell, class| remove(cell, class == Class::Solid))?;
    } else {
        for walls in named(["wall", "collision"]) {
            tiles.visit(walls, |cell, id| remove(cell, id != 0))?;
        }
    }
    let (after, everything) = (count(floor), floor.region().cells().count());
    // A layer that is set everywhere has its walls drawn in it.
    if after == 0 || (guessed.is_some() && after == everything) {
        return Ok(unclear);
    }
    draft.warnings.extend(guessed.map(|Layer { name, .. }| {
        let less = if after < before { ", less the cells with walls on them" } else { "" };
        format!("the floor is taken from the layer {name:?}{less}; --floor-layer or --floor-tiles chooses otherwise")
    }));
    Ok(None)
}

fn count(floor: &Grid<bool>) -> usize {
    floor.region().cells().filter(|&cell| floor[cell]).count()
}

/// The error that lists each layer with its commonest tiles, and asks which are floor.
fn ask(problem: &str, tiles: &Tiles) -> Result<Fault, Fault> {
    let mut question = format!(
        "{problem}. Name the layer that holds only floor with --floor-layer NAME, or list the \
         floor's tile ids with --floor-tiles, as in 5,12-14. The tile layers are:"
    );
    for layer in &tiles.layers {
        let mut uses = BTreeMap::<u32, usize>::new();
        tiles.visit(layer, |_, id| *uses.entry(id).or_default() += 1)?;
        uses.remove(&0);
        let total: usize = uses.values().sum();
        let mut uses = Vec::from_iter(uses);
        uses.sort_by_key(|&(_, times)| Reverse(times));
        let commonest = uses.iter().take(12).map(|(id, times)| format!("{id} (x{times})"));
        let commonest = commonest.collect::<Vec<_>>().join(", ");
        question += &format!("\n  {:?}: {total} set", layer.name);
        question.extend((total > 0).then(|| format!(", most often {commonest}")));
    }
    let layers = tiles.layers.iter().map(|layer| layer.name.clone()).collect();
    Ok(Fault::WhichFloor { question, layers })
}
