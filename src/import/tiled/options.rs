//! The floor of a Tiled map as the user's options name it, and the error that asks for them.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::layers::{Layer, Layers};
use super::names::{Class, LayerKind};
use super::objects;
use super::shape::ObjectShape;
use crate::import::Options;
use crate::import::error::{Fault, shell_quoted};
use crate::import::parsed::ParsedMap;
use crate::import::parts::{count, members};
use crate::layout::Grid;

/// Whether the floor was set, or else why not.
pub(super) type FloorResult = Result<(), String>;

/// Sets the floor that the options name, if they name one.
pub(super) fn floor(
    layers: &Layers,
    options: &Options,
    map: &mut ParsedMap,
) -> Result<Option<FloorResult>, Fault> {
    let names: Vec<_> = options.floor_layer.iter().chain(&options.more_floor_layers).collect();
    let is_missing = |name: &&String| !called(layers, name).any(Layer::has_tiles);
    if let Some(name) = names.iter().copied().find(is_missing) {
        return Ok(Some(Err(format!("no tile layer is called {name:?}"))));
    }
    if let Some(name) =
        options.wall_layers.iter().find(|name| called(layers, name).next().is_none())
    {
        return Ok(Some(Err(format!("no layer is called {name:?}"))));
    }
    let tiles = &options.floor_tiles;
    if names.is_empty() && tiles.is_empty() {
        return Ok(None);
    }
    let mut chosen: Vec<_> = names.iter().flat_map(|name| called(layers, name)).collect();
    if names.is_empty() {
        chosen.extend(layers.with_tiles());
    }
    // Where empty cells are the floor, a cell must be empty in every layer.
    let floor = &mut map.floor;
    *floor = layers.grid(is_listed(tiles, 0));
    for layer in &chosen {
        layers.visit(layer, |cell, id| {
            floor[cell] =
                tiles.is_empty() || is_listed(tiles, id) || (floor[cell] && !is_listed(tiles, 0));
        })?;
    }
    match walls(layers, options)? {
        Some(walls) => members(&walls).for_each(|cell| floor[cell] = false),
        None => warn_of_walls(layers, &chosen, map)?,
    }
    Ok(Some(if count(&map.floor) == 0 { Err("that leaves no floor".to_owned()) } else { Ok(()) }))
}

/// The walls that the options name, if they name any.
pub(super) fn walls(layers: &Layers, options: &Options) -> Result<Option<Grid<bool>>, Fault> {
    if options.wall_layers.is_empty() && options.wall_tiles.is_empty() {
        return Ok(None);
    }
    let mut walls = layers.grid(false);
    for layer in options.wall_layers.iter().flat_map(|name| called(layers, name)) {
        layers.visit(layer, |cell, _| walls[cell] = true)?;
        for object in &layer.objects {
            if !matches!(objects::class_of(object, layer, layers), Some(Class::Start | Class::Boss))
            {
                let cells = ObjectShape::of(object, layer, layers).cells(layers)?;
                cells.into_iter().for_each(|cell| walls[cell] = true);
            }
        }
    }
    for layer in
        layers.with_tiles().filter(|layer| layer.counts() && !options.wall_tiles.is_empty())
    {
        layers.visit(layer, |cell, id| walls[cell] |= is_listed(&options.wall_tiles, id))?;
    }
    Ok(Some(walls))
}

/// The layers called `name`, or in a group of that name. Case matters only to tell two apart.
pub(super) fn called<'a>(layers: &'a Layers, name: &'a str) -> impl Iterator<Item = &'a Layer> {
    let is_exact = layers.all.iter().any(|layer| layer.name == name);
    let folded = name.to_lowercase();
    layers.all.iter().filter(move |layer| {
        let is_in_group =
            layer.counts() && layer.groups.iter().any(|group| group.to_lowercase() == folded);
        if is_exact {
            layer.name == name
        } else {
            layer.name.to_lowercase() == folded || is_in_group
        }
    })
}

fn is_listed(ranges: &[RangeInclusive<u32>], id: u32) -> bool {
    ranges.iter().any(|range| range.contains(&id))
}

/// Warns of wall layers over the floor, since a floor that the user names is taken whole.
fn warn_of_walls(layers: &Layers, chosen: &[&Layer], map: &mut ParsedMap) -> Result<(), Fault> {
    for layer in layers.with_tiles().filter(|layer| layer.counts()) {
        let is_walls = matches!(layer.purpose, LayerKind::Wall | LayerKind::Collision);
        if !is_walls || chosen.iter().any(|other| std::ptr::eq(*other, layer)) {
            continue;
        }
        let mut covered = 0;
        layers.visit(layer, |cell, _| covered += usize::from(map.floor[cell]))?;
        if covered > 0 {
            map.warnings.push(format!(
                "the layer {:?} covers {covered} of the floor's cells; --wall-layer {} takes them out",
                layer.name,
                shell_quoted(&layer.name)
            ));
        }
    }
    Ok(())
}

/// The error that lists each layer with its commonest tiles, and asks which are floor. `failures`
/// name the external files that could not be read.
pub(super) fn ask(problem: &str, layers: &Layers, failures: &[String]) -> Result<Fault, Fault> {
    const MAX_LISTED: usize = 12;
    let causes: String = failures.iter().map(|failure| format!(", and {failure}")).collect();
    let mut question = format!(
        "{problem}{causes}. Name the layer that holds only floor with --floor-layer NAME, or list the \
         floor's tile ids with --floor-tiles, as in 5,12-14; or name the walls, with --wall-layer \
         or --wall-tiles. The tile layers are:"
    );
    for layer in layers.with_tiles() {
        let mut uses = BTreeMap::<u32, usize>::new();
        layers.visit(layer, |_, id| *uses.entry(id).or_default() += 1)?;
        let total: usize = uses.values().sum();
        let mut uses = Vec::from_iter(uses);
        uses.sort_by_key(|&(_, times)| Reverse(times));
        let commonest = uses.iter().take(MAX_LISTED).map(|(id, times)| format!("{id} (x{times})"));
        let commonest = commonest.collect::<Vec<_>>().join(", ");
        question += &format!("\n  {:?}: {total} set", layer.name);
        question.extend((total > 0).then(|| format!(", most often {commonest}")));
    }
    let layers = layers.with_tiles().map(|layer| layer.name.clone()).collect();
    Ok(Fault::WhichFloor { question, layers })
}
