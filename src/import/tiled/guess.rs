//! Infers the floor of a Tiled map from the classes of its tiles and the names of its layers.

use super::layers::{Layer, Layers};
use super::names::{Class, LayerKind};
use super::options::{self, FloorResult};
use super::shape::ObjectShape;
use super::{arches, objects, pattern};
use crate::import::Options;
use crate::import::error::{Fault, listed};
use crate::import::parsed::ParsedMap;
use crate::import::parts::{Space, cells_where, count, is_mostly_connected, members};
use crate::layout::Grid;

const UNCLEAR: &str = "the map does not say which tiles are floor";

/// A set of cells, and the layers that they came from.
pub(super) struct Selection<'a> {
    pub cells: Grid<bool>,
    pub layers: Vec<&'a Layer>,
}

impl<'a> Selection<'a> {
    fn nothing(layers: &Layers) -> Self {
        Self { cells: layers.grid(false), layers: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.layers.is_empty()
    }

    /// Adds the tiles that pass `test`, from the layers that count.
    fn add(&mut self, layers: &'a Layers, test: impl Fn(&Layer, u32) -> bool) -> Result<(), Fault> {
        for layer in layers.with_tiles().filter(|layer| layer.counts()) {
            let mut is_used = false;
            layers.visit(layer, |cell, id| {
                let passes = test(layer, id);
                self.cells[cell] |= passes;
                is_used |= passes;
            })?;
            self.layers.extend(is_used.then_some(layer));
        }
        Ok(())
    }

    fn of(layers: &'a Layers, test: impl Fn(&Layer, u32) -> bool) -> Result<Self, Fault> {
        let mut found = Self::nothing(layers);
        found.add(layers, test).map(|()| found)
    }

    fn has(&self, layer: &Layer) -> bool {
        self.layers.iter().any(|other| std::ptr::eq(*other, layer))
    }

    /// The names of its layers, in the map's order.
    fn names(&self, layers: &Layers) -> String {
        listed(layers.all.iter().filter(|layer| self.has(layer)).map(|layer| &*layer.name))
    }
}

/// Sets the floor of `map` if the file makes it clear, with a warning that says how it was found.
pub(super) fn floor(
    layers: &Layers,
    options: &Options,
    map: &mut ParsedMap,
) -> Result<FloorResult, Fault> {
    let wall_layers =
        options.wall_layers.iter().flat_map(|name| options::called(layers, name)).collect();
    let given =
        options::walls(layers, options)?.map(|cells| Selection { cells, layers: wall_layers });
    let is_given = given.is_some();
    let mut walls = given.map_or_else(|| walls(layers), Ok)?;
    let classed = Selection::of(layers, |_, id| layers.tilesets.class(id) == Some(Class::Floor))?;
    let is_certain = !classed.is_empty();
    if !is_given && !is_certain && walls.is_empty() {
        walls = pattern::wall_layer(layers)?.unwrap_or(walls);
    }
    let mut floor = if is_certain { classed } else { named_floor(layers, &walls.cells)? };
    if !floor.is_empty() {
        floor.add(layers, |layer, _| layer.purpose == LayerKind::Way)?;
    }

    let has_walls = count(&walls.cells) > 0;
    // A floor layer that fills the whole map must have its walls drawn in it.
    let is_everything = count(&floor.cells) == floor.cells.values().len();
    let how = if is_certain {
        None
    } else if has_walls && floor.is_empty() {
        floor = within(layers, &walls)?;
        Some(format!("what lies within the walls of {}", walls.names(layers)))
    } else if has_walls {
        let (floor, walls) = (floor.names(layers), walls.names(layers));
        Some(format!("taken from {floor}, less the walls in {walls}"))
    } else if floor.is_empty() || is_everything {
        let Some((drawn, ids)) = pattern::floor_tiles(layers)? else {
            return Ok(Err(UNCLEAR.into()));
        };
        floor = drawn;
        Some(format!("guessed from the drawing to be the tiles {ids}"))
    } else {
        Some(format!("taken from {}", floor.names(layers)))
    };
    map.floor = cells_where(&floor.cells, |cell| floor.cells[cell] && !walls.cells[cell]);
    if count(&map.floor) == 0 {
        return Ok(Err(UNCLEAR.into()));
    }
    map.warnings.extend(how.filter(|_| !is_given).map(|how| {
        format!(
            "the floor is {how}; --floor-layer, --floor-tiles or --wall-layer chooses otherwise"
        )
    }));
    if has_walls && !is_given {
        let arches = arches::cells(layers, &floor.cells, &walls)?;
        arches.iter().for_each(|&cell| map.floor[cell] = true);
        if !arches.is_empty() {
            map.warnings.push(format!(
                "odd tiles of {} that lie over floor, between two floors, are taken for arches; \
                 --wall-layer keeps them as walls",
                walls.names(layers)
            ));
        }
    }
    map.warnings.extend(unused(layers, |layer| floor.has(layer) || walls.has(layer))?);
    Ok(Ok(()))
}

/// Finds the walls. A collision layer always counts. Beyond that, only the strongest evidence of
/// walls is used, since weaker evidence includes furniture too.
fn walls(layers: &Layers) -> Result<Selection<'_>, Fault> {
    let class = |id| layers.tilesets.class(id);
    let mut walls = Selection::of(layers, |_, id| class(id) == Some(Class::Wall))?;
    if !walls.layers.iter().any(|layer| layer.purpose == LayerKind::Wall) {
        walls.add(layers, |layer, id| {
            layer.purpose == LayerKind::Wall && class(id) != Some(Class::Floor)
        })?;
    }
    walls.add(layers, |layer, _| layer.purpose == LayerKind::Collision)?;
    if !walls.is_empty() {
        return Ok(walls);
    }
    let split_by_kind = layers.tilesets.split_by_kind();
    walls.add(layers, |_, id| {
        class(id) == Some(Class::Obstacle)
            || (split_by_kind && layers.tilesets.purpose(id) == LayerKind::Wall)
    })?;
    for layer in &layers.all {
        let is_solid = |object: &&_| {
            matches!(objects::class_of(object, layer, layers), Some(Class::Wall | Class::Obstacle))
        };
        let mut solids = layer.objects.iter().filter(is_solid).peekable();
        walls.layers.extend(solids.peek().map(|_| layer));
        for object in solids {
            let cells = ObjectShape::of(object, layer, layers).cells(layers)?;
            cells.into_iter().for_each(|cell| walls.cells[cell] = true);
        }
    }
    Ok(walls)
}

/// The floor by the names of the layers or, failing those, of the tilesets.
fn named_floor<'a>(layers: &'a Layers, walls: &Grid<bool>) -> Result<Selection<'a>, Fault> {
    for purpose in [LayerKind::Walkable, LayerKind::Floor, LayerKind::Base] {
        let floor = floor_layers(layers, purpose, walls)?;
        if !floor.is_empty() {
            return Ok(floor);
        }
    }
    let split_by_kind = layers.tilesets.split_by_kind();
    Selection::of(layers, |_, id| split_by_kind && layers.tilesets.purpose(id) == LayerKind::Floor)
}

/// The layers that have this purpose. One that fills the map is only a backdrop, if the others have
/// the shape of a floor.
fn floor_layers<'a>(
    layers: &'a Layers,
    purpose: LayerKind,
    walls: &Grid<bool>,
) -> Result<Selection<'a>, Fault> {
    let all = Selection::of(layers, |layer, _| layer.purpose == purpose)?;
    let mut shaped = Selection::nothing(layers);
    for &layer in &all.layers {
        let cells = layers.cells(layer)?;
        if count(&cells) < cells.values().len() {
            members(&cells).for_each(|cell| shaped.cells[cell] = true);
            shaped.layers.push(layer);
        }
    }
    if shaped.is_empty() || shaped.layers.len() == all.layers.len() {
        return Ok(all);
    }
    let around = members(&shaped.cells).flat_map(|cell| cell.neighbours());
    let around = around.filter(|&cell| shaped.cells.get(cell) == Some(false));
    let walled: isize = around.map(|cell| if walls[cell] { 1 } else { -1 }).sum();
    let is_floor = if count(walls) > 0 { walled > 0 } else { is_mostly_connected(&shaped.cells) };
    Ok(if is_floor { shaped } else { all })
}

/// The floor of a map that shows only where its walls are.
fn within<'a>(layers: &'a Layers, walls: &Selection) -> Result<Selection<'a>, Fault> {
    let may_be_floor = |layer: &Layer, _| {
        layer.is_visible && !matches!(layer.purpose, LayerKind::Decoration | LayerKind::Collision)
    };
    let Selection { cells: drawn, layers: mut used } = Selection::of(layers, may_be_floor)?;
    let spaces = Space::inside(&walls.cells);
    let mut inside = layers.grid(false);
    spaces.iter().flat_map(|space| &space.cells).for_each(|&cell| inside[cell] = true);
    let drawn_inside = cells_where(&inside, |cell| inside[cell] && drawn[cell]);
    let cells = if count(&drawn_inside) * 2 < count(&inside) {
        used.clear();
        inside
    } else if !spaces.is_empty()
        && spaces.iter().all(Space::is_walled_in)
        && is_mostly_connected(&drawn_inside)
        && is_significant(&drawn_inside, &drawn, &walls.cells)
    {
        drawn_inside
    } else {
        drawn
    };
    Ok(Selection { cells, layers: used })
}

/// Whether `inside` is a fair part of what is `drawn` clear of the `walls`, and not just a house in
/// a field.
fn is_significant(inside: &Grid<bool>, drawn: &Grid<bool>, walls: &Grid<bool>) -> bool {
    count(inside) * 8 >= members(drawn).filter(|&cell| !walls[cell]).count()
}

/// A warning that names each layer with something in it that had no part in the map.
fn unused(layers: &Layers, is_used: impl Fn(&Layer) -> bool) -> Result<Option<String>, Fault> {
    let mut names = Vec::new();
    for layer in layers.all.iter().filter(|layer| !is_used(layer)) {
        let mut is_lost = !layer.objects.is_empty()
            && matches!(layer.purpose, LayerKind::Wall | LayerKind::Collision);
        let is_doors = layer.purpose == LayerKind::Door && layer.counts();
        let is_mark = |id| layers.tilesets.class(id).is_some_and(Class::is_mark);
        layers.visit(layer, |_, id| is_lost |= !is_doors && !is_mark(id))?;
        names.extend(is_lost.then_some(&*layer.name));
    }
    Ok((!names.is_empty()).then(|| format!("layers that are not used: {}", listed(names))))
}
